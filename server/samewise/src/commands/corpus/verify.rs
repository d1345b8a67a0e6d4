//! `corpus verify`.

use anyhow::bail;
use samewise_check::Workplace;
use samewise_curate::Verification;
use samewise_store::{Item, Pair, Store};
use serde::Serialize;

use super::{find, say};
use crate::args::Options;
use crate::pool;
use crate::tally::Status;

#[derive(Default, Serialize)]
struct Totals {
    confirmed: usize,
    contradicted: usize,
    inconclusive: usize,
}

#[derive(Serialize)]
struct Failure<'a> {
    id: &'a str,
    #[serde(flatten)]
    verification: &'a Verification,
}

pub fn run(store: &mut Store, ids: &[String], options: &Options) -> anyhow::Result<Status> {
    let (mut totals, mut withdrawn, mut waiting) = (Totals::default(), vec![], vec![]);
    let mut verify = |waiting: &mut Vec<Pair>| {
        let (pairs, workplace) = (std::mem::take(waiting), Workplace::plain()?);
        pool::run(
            &pairs,
            options.jobs(1),
            |worker, pair| {
                worker.with_tools(&pair.entry, |it| {
                    it.curator(&workplace, options.budget()).verify(pair)
                })
            },
            |Pair { id, entry, .. }, verification| {
                let verification = &verification?;
                let (count, word, reason) = match verification {
                    Verification::Confirmed => {
                        totals.confirmed += 1;
                        return Ok(());
                    }
                    Verification::Contradicted(reason) => {
                        withdrawn
                            .push((id.clone(), format!("its label was withdrawn, as {reason}")));
                        (&mut totals.contradicted, "contradicted", reason)
                    }
                    Verification::Inconclusive(reason) => {
                        (&mut totals.inconclusive, "inconclusive", reason)
                    }
                };
                *count += 1;
                say(options, &Failure { id, verification }, || {
                    vec![format!("{word}  {id}  {entry}: {reason}")]
                })
            },
        )
    };
    for id in ids {
        match find(store, id)? {
            Item::Pair(found) if found.item.label.is_some() => waiting.push(found.item),
            _ => bail!("{id} is not a labelled pair, so it has no evidence to replay"),
        }
    }
    if ids.is_empty() {
        store.each_pair(|found| {
            waiting.extend(Some(found.item).filter(|it| it.label.is_some()));
            if waiting.len() < pool::MOST_ITEMS {
                Ok(())
            } else {
                verify(&mut waiting)
            }
        })?;
    }
    verify(&mut waiting)?;
    withdrawn
        .iter()
        .try_for_each(|(id, reason)| store.withdraw_label(id, reason))?;
    let Totals {
        confirmed,
        contradicted,
        inconclusive,
    } = totals;
    say(options, &totals, || {
        vec![format!(
            "{confirmed} confirmed, {contradicted} contradicted and unlabelled, {inconclusive} inconclusive"
        )]
    })?;
    Ok(match (contradicted, inconclusive) {
        (1.., _) => Status::Changed,
        (_, 1..) => Status::Undecided,
        _ => Status::Fine,
    })
}
