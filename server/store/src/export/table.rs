//! Pairs as Parquet, a group of rows at a time.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use super::Row;

const COLUMNS: [&str; 10] = [
    "id", "entry", "old", "new", "label", "split", "license", "evidence", "compiler", "samewise",
];
const GROUP_BYTES: usize = 8 << 20;

pub(super) struct Table<W: Write + Send> {
    file: SerializedFileWriter<W>,
    columns: [Vec<ByteArray>; COLUMNS.len()],
    bytes: usize,
}

impl<W: Write + Send> Table<W> {
    pub fn new(output: W) -> io::Result<Self> {
        let fields = COLUMNS
            .map(|it| format!("required binary {it} (STRING);"))
            .concat();
        let schema = parse_message_type(&format!("message pairs {{ {fields} }}"))?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::None);
        Ok(Self {
            file: SerializedFileWriter::new(output, Arc::new(schema), properties.build().into())?,
            columns: Default::default(),
            bytes: 0,
        })
    }

    pub fn push(&mut self, row: &Row) -> io::Result<()> {
        let (pair, evidence) = (row.pair, serde_json::to_string(&row.pair.evidence)?);
        let values: [&str; COLUMNS.len()] = [
            &pair.id,
            &pair.entry,
            &pair.old,
            &pair.new,
            row.label(),
            row.split.name(),
            row.licence,
            &evidence,
            &pair.compiler,
            &pair.samewise,
        ];
        for (column, value) in self.columns.iter_mut().zip(values) {
            self.bytes += value.len();
            column.push(value.into());
        }
        if self.bytes >= GROUP_BYTES {
            self.write_group()
        } else {
            Ok(())
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.bytes > 0 {
            self.write_group()?;
        }
        self.file.into_inner()?.flush()
    }

    fn write_group(&mut self) -> io::Result<()> {
        let mut group = self.file.next_row_group()?;
        for values in std::mem::take(&mut self.columns) {
            let mut column = group.next_column()?.expect("the schema has each");
            column
                .typed::<ByteArrayType>()
                .write_batch(&values, None, None)?;
            column.close()?;
        }
        self.bytes = 0;
        group.close()?;
        Ok(())
    }
}
