//! Taking results in: exported files, and text with pupils' codes in it.

use std::path::Path;

use serde::Serialize;

use crate::config::list_id;
use crate::engine::{Block, Report};
use crate::error::{Code, Result, fail};
use crate::prose::count;
use crate::shell::context::Context;
use crate::shell::event::Origin;
use crate::store::{HandedList, HandedLists, Results, code};
use crate::words::text;

/// What has been taken in.
#[derive(Serialize)]
pub struct Imported {
    /// The answers that were not there before.
    imported: usize,
    /// The sittings that were read, new or not.
    sittings: usize,
    /// Each code that could not be read, and why.
    refused: Vec<String>,
}

impl Report for Imported {
    fn blocks(&self) -> Vec<Block> {
        let (read, new) = (
            count(self.sittings, "sitting"),
            count(self.imported, "new result"),
        );
        vec![Block::text(format!("Read {read}, with {new}."))]
    }

    fn warnings(&self) -> Vec<String> {
        self.refused.clone()
    }
}

/// Stores the results in the files at `paths`: all of them, or none if one is damaged.
pub fn files(shell: &mut Context, paths: &[String]) -> Result<Imported> {
    if shell.origin == Origin::Script {
        fail!(
            "A script cannot change the results, so `results --import` is refused. Type it at the prompt."
        );
    }
    let (session, store) = (&shell.session, &mut shell.keeper.store);
    let mut lists = store.read::<HandedLists>();
    for list in [&session.words, &session.phrases].into_iter().flatten() {
        let (name, items) = (list.words.name().to_owned(), list.items());
        let entries = items.iter().map(|item| item.text.clone()).collect();
        lists
            .lists
            .entry(list_id(&items))
            .or_insert(HandedList { name, entries });
    }
    let (mut sittings, mut refused) = (Vec::new(), Vec::new());
    for path in paths {
        let text = text::read(session.platform(), Path::new(path))?;
        if text.trim_start().starts_with('{') {
            let results = Results::import(&text).map_err(|error| {
                let error = error.reworded(|cause| format!("{cause}. Nothing has been imported."));
                error.at(path).or_code(Code::File)
            })?;
            sittings.extend(results.sittings);
            continue;
        }
        let codes = code::find_all(&text, &lists);
        if codes.is_empty() {
            fail!(File: "{path} has no results, and no code such as WS1-…. Give a file from `results --export` or from the page. Nothing has been imported.");
        }
        for code in codes {
            match code {
                Ok(sitting) => sittings.push(sitting),
                Err(error) if paths.len() > 1 => refused.push(error.at(path).to_string()),
                Err(error) => refused.push(error.to_string()),
            }
        }
    }
    if sittings.is_empty() && !refused.is_empty() {
        fail!(File: "{}", refused.join("\n"));
    }
    let read = sittings.len();
    match store.import(sittings) {
        Some(imported) => Ok(Imported {
            imported,
            sittings: read,
            refused,
        }),
        None => fail!(File: "The results cannot be stored. Import them again once they can."),
    }
}
