//! The history as the line editor sees it, in which Up and Down skip to what begins as typed.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustyline::Result;
use rustyline::history::{History, SearchDirection, SearchResult};

/// Earlier lines. The editor and its helper share them.
#[derive(Clone, Default)]
pub struct Recall(Arc<Mutex<Lines>>);

#[derive(Default)]
pub struct Lines {
    /// Oldest first.
    pub all: Vec<String>,
    /// Whether none is to be recalled for now.
    pub is_closed: bool,
    /// What the user has typed, as against recalled.
    typed: String,
    /// The line that is recalled now.
    shown: Option<usize>,
}

impl Recall {
    pub fn lines(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes the `line` that is being edited. One that was not just recalled begins a new search.
    pub fn follow(&self, line: &str) {
        let mut lines = self.lines();
        if lines.shown.is_none_or(|shown| lines.all[shown] != line) {
            (lines.typed, lines.shown) = (line.to_owned(), None);
        }
    }
}

fn found(entry: &str, idx: usize, pos: usize) -> SearchResult<'static> {
    let entry = entry.to_owned().into();
    SearchResult { entry, idx, pos }
}

impl History for Recall {
    fn get(&self, index: usize, direction: SearchDirection) -> Result<Option<SearchResult<'_>>> {
        let mut lines = self.lines();
        let Lines {
            all, typed, shown, ..
        } = &mut *lines;
        // A line that was typed many times comes once, at its latest place.
        let fits = |&at: &usize| {
            all[at].starts_with(&**typed) && all[at] != *typed && !all[at + 1..].contains(&all[at])
        };
        *shown = match direction {
            SearchDirection::Reverse => (0..shown.unwrap_or(all.len())).rfind(fits).or(*shown),
            SearchDirection::Forward => (index..all.len()).find(fits),
        };
        Ok(Some(match *shown {
            Some(at) => found(&all[at], at, 0),
            None => found(typed, all.len(), 0),
        }))
    }

    fn search(
        &self,
        term: &str,
        start: usize,
        direction: SearchDirection,
    ) -> Result<Option<SearchResult<'_>>> {
        let all = &self.lines().all;
        let holds = |at: usize| all[at].find(term).map(|pos| found(&all[at], at, pos));
        Ok(match direction {
            _ if term.is_empty() || start >= all.len() => None,
            SearchDirection::Reverse => (0..=start).rev().find_map(holds),
            SearchDirection::Forward => (start..all.len()).find_map(holds),
        })
    }

    fn add(&mut self, line: &str) -> Result<bool> {
        self.add_owned(line.to_owned())
    }

    fn add_owned(&mut self, line: String) -> Result<bool> {
        self.lines().all.push(line);
        Ok(true)
    }

    fn len(&self) -> usize {
        let lines = self.lines();
        if lines.is_closed { 0 } else { lines.all.len() }
    }

    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    // No key leads to the rest: the shell stores the history.

    fn starts_with(
        &self,
        _: &str,
        _: usize,
        _: SearchDirection,
    ) -> Result<Option<SearchResult<'_>>> {
        Ok(None)
    }

    fn set_max_len(&mut self, _: usize) -> Result<()> {
        Ok(())
    }

    fn ignore_dups(&mut self, _: bool) -> Result<()> {
        Ok(())
    }

    fn ignore_space(&mut self, _: bool) {}

    fn save(&mut self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn append(&mut self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn load(&mut self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn clear(&mut self) -> Result<()> {
        Ok(())
    }
}
