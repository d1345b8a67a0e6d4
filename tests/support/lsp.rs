//! An editor's side of the protocol, over the real server's standard input and output.
//!
//! Every message from the server must be asked for, in order. That is how a late diagnostic
//! from a cancelled check is caught.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use super::PATIENCE;
use super::project::Project;
use super::run::Guarded;

pub struct Client {
    pub(super) server: Guarded,
    messages: Receiver<Value>,
    next_id: u64,
    /// From the reply to `initialize`.
    pub capabilities: Value,
}

/// An open document, and the version last sent.
pub struct Document {
    pub uri: String,
    pub version: i64,
}

pub fn uri(path: &Path) -> String {
    Uri::from_file_path(path).unwrap().as_str().to_owned()
}

impl Client {
    /// A server that checks each edit at once.
    pub fn start(project: &Project) -> Self {
        Self::start_with(
            &mut project.samewise(&["lsp"]),
            json!({"debounceMs": 0}),
            &[],
        )
    }

    pub fn start_with(command: &mut Command, options: Value, encodings: &[&str]) -> Self {
        let capabilities = json!({"general": {"positionEncodings": encodings}});
        Self::initialize(
            command,
            json!({"capabilities": capabilities, "initializationOptions": options}),
        )
    }

    pub fn initialize(command: &mut Command, params: Value) -> Self {
        let mut server = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdout = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut stdout)).try_for_each(|read| sender.send(read))
        });

        let server = Guarded(server);
        let mut client = Self {
            server,
            messages,
            next_id: 0,
            capabilities: Value::Null,
        };
        client.capabilities = client.request("initialize", params)["result"]["capabilities"].take();
        client.notify("initialized", json!({}));
        if samewise_check::sandbox_warning().is_some() {
            client.shown_message();
        }
        client
    }

    pub fn pid(&self) -> u32 {
        self.server.0.id()
    }

    pub fn open(&mut self, uri: &str, text: &str) -> Document {
        let item = json!({"uri": uri, "languageId": "haskell", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        Document {
            uri: uri.into(),
            version: 1,
        }
    }

    /// Opens a file as it is on disk, and waits for a check that finds nothing.
    #[track_caller]
    pub fn open_clean(&mut self, project: &Project, path: &str) -> Document {
        let document = self.open(&uri(&project.path(path)), &project.read(path));
        self.expect_none(&document);
        document
    }

    /// Replaces the text between two positions, each a line and a character counted from 0.
    pub fn edit(
        &mut self,
        document: &mut Document,
        start: (u32, u32),
        end: (u32, u32),
        text: &str,
    ) {
        let position = |(line, character)| json!({"line": line, "character": character});
        let range = json!({"start": position(start), "end": position(end)});
        self.change(document, json!({"range": range, "text": text}));
    }

    pub fn replace(&mut self, document: &mut Document, text: &str) {
        self.change(document, json!({"text": text}));
    }

    #[track_caller]
    pub fn close(&mut self, document: Document) {
        self.notify(
            "textDocument/didClose",
            json!({"textDocument": {"uri": document.uri}}),
        );
        let cleared = self.notification("textDocument/publishDiagnostics");
        assert_eq!(cleared, json!({"uri": document.uri, "diagnostics": []}));
    }

    /// The next message, which must publish for the document's present version.
    #[track_caller]
    pub fn diagnostics(&mut self, document: &Document) -> Vec<Value> {
        let (version, diagnostics) = self.diagnostics_of_any_version(document);
        assert_eq!(version, document.version, "published {diagnostics:?}");
        diagnostics
    }

    #[track_caller]
    pub fn diagnostics_of_any_version(&mut self, document: &Document) -> (i64, Vec<Value>) {
        let params = self.notification("textDocument/publishDiagnostics");
        assert_eq!(params["uri"], document.uri, "published {params}");
        (
            params["version"].as_i64().unwrap(),
            params["diagnostics"].as_array().unwrap().clone(),
        )
    }

    #[track_caller]
    pub fn expect_none(&mut self, document: &Document) {
        assert_eq!(self.diagnostics(document), [] as [Value; 0]);
    }

    #[track_caller]
    pub fn expect_one(&mut self, document: &Document) -> Value {
        let mut diagnostics = self.diagnostics(document);
        assert_eq!(diagnostics.len(), 1, "published {diagnostics:?}");
        diagnostics.remove(0)
    }

    /// The text of the next message, which must be a `window/showMessage`.
    #[track_caller]
    pub fn shown_message(&mut self) -> String {
        self.notification("window/showMessage")["message"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// The whole reply, which must be the next message.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.ask(method, params);
        let reply = self.next_message();
        assert_eq!(
            reply["id"], self.next_id,
            "expected a reply to {method}, got {reply}"
        );
        reply
    }

    /// Gives the request's id.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.next_id += 1;
        self.send(json!({"id": self.next_id}), method, params);
        self.next_id
    }

    pub fn reply(&mut self, request: &Value, result: Value) {
        self.write(json!({"id": request["id"], "result": result}));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({}), method, params);
    }

    /// Leaves as the protocol says, with the server's input still open.
    #[track_caller]
    pub fn shut_down(mut self) {
        assert_eq!(
            self.request("shutdown", Value::Null).get("result"),
            Some(&Value::Null)
        );
        self.notify("exit", Value::Null);
        assert_eq!(self.wait().code(), Some(0));
    }

    pub fn close_input(&mut self) {
        drop(self.server.0.stdin.take());
    }

    /// Waits for the server to end, having said nothing more.
    #[track_caller]
    pub fn wait(mut self) -> ExitStatus {
        let status = self.server.wait();
        assert_eq!(self.messages.recv_timeout(PATIENCE).ok(), None);
        status
    }

    fn change(&mut self, document: &mut Document, change: Value) {
        document.version += 1;
        let identifier = json!({"uri": document.uri, "version": document.version});
        let params = json!({"textDocument": identifier, "contentChanges": [change]});
        self.notify("textDocument/didChange", params);
    }

    #[track_caller]
    fn notification(&mut self, method: &str) -> Value {
        let mut message = self.next_message();
        assert_eq!(message["method"], method, "got {message}");
        message["params"].take()
    }

    #[track_caller]
    pub fn next_message(&mut self) -> Value {
        self.messages
            .recv_timeout(PATIENCE)
            .expect("a message from the server")
    }

    fn send(&mut self, mut message: Value, method: &str, params: Value) {
        message["method"] = method.into();
        if !params.is_null() {
            message["params"] = params;
        }
        self.write(message);
    }

    fn write(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.server
            .0
            .stdin
            .as_mut()
            .unwrap()
            .write_all(framed.as_bytes())
            .unwrap();
    }
}

/// Anything on standard output that is not a message comes back as a string, to fail the test.
fn read_message(stdout: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut length = 0;
    loop {
        let header = stdout.lines().next()?.unwrap();
        match header.strip_prefix("Content-Length: ") {
            Some(digits) => length = digits.parse().unwrap(),
            None if header.is_empty() => break,
            None => return Some(header.into()),
        }
    }
    let mut body = vec![0; length];
    stdout.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap_or_else(|_| String::from_utf8_lossy(&body).into()))
}
