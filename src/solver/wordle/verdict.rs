//! What the exact solver is asked, and what it answers.

use std::time::Duration;

use crate::solver::{Limits, Tree};
use crate::words::WordId;

/// What [`solve`](crate::solver::solve) minimises, among the strategies that always win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The expected number of guesses.
    #[default]
    FewestGuesses,
    /// The longest game, and then the expected number of guesses.
    ShortestWorstCase,
}

/// What to search for, and at what expense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    /// What to minimise.
    pub goal: Goal,
    /// The first guess, if it is given.
    pub opener: Option<WordId>,
    /// How many first guesses to rank.
    pub top: usize,
    /// When to settle for the best strategy so far.
    pub time: Option<Duration>,
    /// The most bytes that the search's tables may take.
    pub memory: usize,
}

impl Search {
    /// How many first guesses the solution lists.
    pub(super) fn places(&self) -> usize {
        if self.opener.is_some() {
            1
        } else {
            self.top.max(1)
        }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self {
            goal: Goal::default(),
            opener: None,
            top: 1,
            time: None,
            memory: Limits::default().memory,
        }
    }
}

/// A first guess, with the result of the best play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The first guess.
    pub guess: WordId,
    /// The guesses summed over the candidates, whatever their weights.
    pub total: u64,
    /// The guesses expected, by the candidates' weights.
    pub mean: f64,
    /// The longest game.
    pub worst: u32,
}

/// A strategy that always wins.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// The best first guesses, best first: one at least.
    pub lines: Vec<Line>,
    /// The strategy of the first line.
    pub tree: Tree,
    /// Whether the search was exhaustive.
    pub proven: bool,
    /// No strategy has a lower mean than this.
    pub lower_bound: f64,
}

/// What [`solve`](crate::solver::solve) found.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// A strategy always wins.
    Solved(Solution),
    /// It is proven that no strategy always wins.
    Unsolvable,
    /// The search was stopped before it found a strategy that always wins.
    Undecided {
        /// No strategy has a lower mean than this.
        lower_bound: f64,
    },
}
