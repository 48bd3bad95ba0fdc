//! Remembers the last few hints for large positions, since every game opens in the same one.

use std::sync::{Mutex, PoisonError};

use super::Problem;
use super::mode::Mode;
use crate::error::Result;
use crate::solver::Hints;
use crate::solver::key::{Key, Kind};

const FEWEST_CANDIDATES: usize = 1000;
const MOST_REMEMBERED: usize = 32;

/// Everything that a hint depends on, within one space: the two lists, the rules and `top`.
type Question = (Key, Mode, Option<u32>, usize);

/// The newest first.
#[derive(Default)]
pub(crate) struct RecentHints(Mutex<Vec<(Question, Hints)>>);

impl RecentHints {
    /// The lock is not held during `search`, whose threads may pick up other hints.
    pub fn answer(
        &self,
        problem: &Problem,
        top: usize,
        search: impl FnOnce() -> Result<Hints>,
    ) -> Result<Hints> {
        if problem.candidates.len() < FEWEST_CANDIDATES {
            return search();
        }
        let lists =
            Key::of_all(Kind::Word, problem.candidates) + Key::of_all(Kind::Guess, problem.allowed);
        let question = (lists, problem.mode, problem.guesses_left, top);
        let recent = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, hints)) = recent().iter().find(|(asked, _)| *asked == question) {
            return Ok(hints.clone());
        }
        let hints = search()?;
        let mut recent = recent();
        recent.insert(0, (question, hints.clone()));
        recent.truncate(MOST_REMEMBERED);
        Ok(hints)
    }
}
