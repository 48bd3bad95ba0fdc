//! The best strategies that a solve has in hand, in case it is stopped.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::tree::Record;
use crate::solver::{Goal, Problem, Search, Tree};

/// Strategies that always win, with different openers, best first.
pub struct Strategies<'a> {
    problem: &'a Problem<'a>,
    search: &'a Search,
    kept: Mutex<Vec<(Tree, Record)>>,
}

impl<'a> Strategies<'a> {
    pub fn new(problem: &'a Problem<'a>, search: &'a Search) -> Self {
        Self {
            problem,
            search,
            kept: Mutex::default(),
        }
    }

    pub fn kept(&self) -> MutexGuard<'_, Vec<(Tree, Record)>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps `tree` if it always wins and is good enough.
    pub fn offer(&self, tree: &Tree) {
        let fault = |record: &Record| match self.search.goal {
            Goal::FewestGuesses => (0, record.weighted),
            Goal::ShortestWorstCase => (record.worst, record.weighted),
        };
        let (record, mut kept) = (tree.record(self.problem), self.kept());
        let place = kept.partition_point(|(_, other)| fault(other) <= fault(&record));
        if record.lost == 0
            && kept[..place]
                .iter()
                .all(|(other, _)| other.guess != tree.guess)
        {
            kept.retain(|(other, _)| other.guess != tree.guess);
            kept.insert(place, (tree.clone(), record));
            kept.truncate(self.search.places());
        }
    }
}
