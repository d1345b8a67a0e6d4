//! `corpus stats`, `list` and `show`.

use samewise_store::{Evidence, Item, Label, Origin, Pair, Program, Sighting, Store};
use serde_json::json;

use super::args::Listing;
use super::say;
use crate::args::Options;

const ID_DIGITS: usize = 12;

pub fn stats(store: &Store, options: &Options) -> anyhow::Result<()> {
    let all = store.statistics()?;
    let json = json!({"store": store.path().to_string_lossy(), "pairs": all.pairs, "programs": all.programs, "repositories": all.repositories});
    say(options, &json, || {
        let mut lines = vec![format!("store     {}", store.path().display())];
        for (heading, counts) in [("pairs", &all.pairs), ("programs", &all.programs)] {
            let parts =
                Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} {name}")));
            lines.push(format!(
                "{heading:9} {}: {}",
                counts.values().sum::<u64>(),
                parts.join(", ")
            ));
        }
        lines.extend(
            all.repositories
                .iter()
                .map(|(name, count)| format!("from      {name}: {count}")),
        );
        lines
    })
}

pub fn list(store: &Store, listing: &Listing, options: &Options) -> anyhow::Result<()> {
    let line = |id: &str, kind: &str, entry: &str, origins: &[Origin]| {
        let path = origins.first().map_or("", |it| &it.path);
        format!(
            "{}  {kind:12}  {entry}  {path}",
            id.get(..ID_DIGITS).unwrap_or(id)
        )
    };
    if listing.programs || listing.tier.is_some() {
        return store.each_program(|found| {
            let (
                Program {
                    id,
                    entry,
                    tier,
                    reason,
                    ..
                },
                origins,
            ) = (&found.item, &found.origins);
            if listing.tier.as_ref().is_some_and(|it| it != tier.name()) {
                return Ok(());
            }
            let reason = reason
                .as_ref()
                .map(|it| format!("  ({it})"))
                .unwrap_or_default();
            say(options, &found, || {
                vec![line(id, tier.name(), entry.as_deref().unwrap_or("-"), origins) + &reason]
            })
        });
    }
    store.each_pair(|found| {
        let (
            Pair {
                id, entry, label, ..
            },
            origins,
        ) = (&found.item, &found.origins);
        if listing
            .label
            .as_ref()
            .is_some_and(|it| it != Label::name_of(*label))
        {
            return Ok(());
        }
        say(options, &found, || {
            vec![line(id, Label::name_of(*label), entry, origins)]
        })
    })
}

pub fn show(item: &Item, options: &Options) -> anyhow::Result<()> {
    say(options, item, || match item {
        Item::Pair(Sighting {
            item: pair,
            origins,
        }) => {
            let mut rows = vec![
                ("pair", pair.id.clone()),
                ("entry", pair.entry.clone()),
                ("label", Label::name_of(pair.label).into()),
            ];
            rows.extend(evidence(&pair.evidence));
            rows.extend(pair.bob.as_ref().map(|it| ("bob", it.to_string())));
            page(
                rows,
                [&pair.compiler, &pair.samewise],
                origins,
                &[("old", &pair.old), ("new", &pair.new)],
            )
        }
        Item::Program(Sighting {
            item: program,
            origins,
        }) => {
            let Program {
                id,
                entry,
                tier,
                reason,
                call,
                ..
            } = program.clone();
            let rows = [
                ("program", Some(id)),
                ("entry", entry),
                ("tier", Some(tier.name().into())),
                ("reason", reason),
                ("ran", call),
            ];
            let rows = rows
                .into_iter()
                .filter_map(|it| Some((it.0, it.1?)))
                .collect();
            page(
                rows,
                [&program.compiler, &program.samewise],
                origins,
                &[("code", &program.code)],
            )
        }
    })
}

fn evidence(evidence: &Evidence) -> Vec<(&'static str, String)> {
    match evidence.clone() {
        Evidence::Proved {
            method,
            lemmas,
            assumes,
        } => [("proved", method)]
            .into_iter()
            .chain(lemmas.into_iter().map(|it| ("lemma", it)))
            .chain(assumes.into_iter().map(|it| ("assumes", it)))
            .collect(),
        Evidence::Differs { call, old, new, .. } => {
            vec![("input", call), ("was", old), ("now", new)]
        }
        Evidence::Hangs { call, side } => vec![("hangs", format!("{call}, in the {side} version"))],
        Evidence::Tested { inputs } => vec![("tested", format!("on {inputs} inputs"))],
        Evidence::Unchecked { reason } => vec![("unchecked", reason)],
    }
}

fn page(
    mut rows: Vec<(&str, String)>,
    [compiler, samewise]: [&String; 2],
    origins: &[Origin],
    texts: &[(&str, &String)],
) -> Vec<String> {
    rows.push(("checked", format!("by samewise {samewise} with {compiler}")));
    for Origin {
        repository,
        commit,
        path,
        licence,
    } in origins
    {
        let parts = [
            Some(repository),
            commit.as_ref(),
            Some(path),
            licence.as_ref(),
        ];
        rows.push((
            "from",
            Vec::from_iter(parts.into_iter().flatten().cloned()).join("  "),
        ));
    }
    let mut lines = Vec::from_iter(
        rows.into_iter()
            .map(|(name, value)| format!("{name:9} {value}")),
    );
    for (name, text) in texts {
        lines.extend([String::new(), format!("{name}:")]);
        lines.extend(text.lines().map(|it| {
            format!("    {}", it.replace('\t', "        "))
                .trim_end()
                .to_owned()
        }));
    }
    lines
}
