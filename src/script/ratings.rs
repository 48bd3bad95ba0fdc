//! Rates words before they are asked for, when a script goes through them in order.

use std::sync::{Mutex, PoisonError};

use crate::engine::Scorer;
use crate::solver::{self, Hint, Problem};
use crate::words::WordId;

/// The most words that are rated at once.
const LONGEST_RUN: usize = 256;

/// The ratings of some consecutive words against one list of secrets.
#[derive(Default)]
pub struct RatingCache(Mutex<Vec<Hint>>);

impl RatingCache {
    /// The rating of `guess`, if it is at hand.
    pub fn get(&self, guess: WordId) -> Option<Hint> {
        let run = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = guess.index().checked_sub(run.first()?.guess.index())?;
        run.get(place).copied()
    }

    /// Rates `guess`, and if it follows the last run, a run twice as long. So no more than half
    /// the work is ever wasted.
    pub fn rate(&self, problem: &Problem, guess: WordId, scorer: &Scorer) -> Hint {
        let mut run = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if run.last().is_some_and(|last| last.guess.0 + 1 == guess.0) {
            let words = (guess.0..).map(WordId).take_while(|&id| scorer.has(id));
            let words: Vec<_> = words.take(LONGEST_RUN.min(2 * run.len())).collect();
            *run = solver::rate_each(problem, &words);
        } else {
            run.clear();
            run.push(solver::rate(problem, guess));
        }
        run[0]
    }
}
