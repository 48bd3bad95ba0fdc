//! The best hint within a fixed amount of work.

use std::sync::{Mutex, PoisonError};

use super::adviser::Adviser;
use super::key::{Key, Kind};
use super::lanes::with_code;
use super::{Mode, Problem, Rating};
use crate::error::Result;
use crate::watch::Watch;
use crate::words::WordId;

/// A guess, with what comes of the best play found after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// The guess, and how it splits the candidates.
    pub rating: Rating,
    /// The guesses expected, this one included. Lost games count as played on to the end.
    pub expected: f64,
    /// The longest game from here, this guess included, if it is known.
    pub worst: Option<u32>,
    /// The chance of winning with the guesses left, if it is known.
    pub win_chance: Option<f64>,
    /// Whether `expected` is the proven optimum after this guess.
    pub exact: bool,
}

/// The best guesses found.
#[derive(Clone, Debug, PartialEq)]
pub struct Plans {
    /// Best first.
    pub plans: Vec<Plan>,
    /// Whether the first is proven optimal.
    pub proven: bool,
    /// The size of the fixed sample of candidates that shortlisted the guesses, if one was needed.
    pub sampled: Option<usize>,
}

/// Hints for positions with this many candidates are remembered: every game opens in the same one.
const FEWEST_TO_REMEMBER: usize = 1000;
const MOST_REMEMBERED: usize = 32;

/// The best `top` guesses that a fixed amount of work finds. The first does not depend on `top`.
///
/// Winning within the limit comes before the mean: strictly in a proof, and otherwise by a heavy
/// penalty on each loss. Guesses that rule nothing out are not listed.
pub fn best(problem: &Problem, top: usize, watch: &Watch) -> Result<Plans> {
    let (problem, top) = (&problem.trimmed_for(top), top.max(1));
    let search = || with_code!(problem.space, C => Adviser::<C>::best(problem, top, watch));
    if problem.candidates.len() < FEWEST_TO_REMEMBER {
        return search();
    }
    let question = Question {
        candidates: Key::of_all(Kind::Word, problem.candidates),
        allowed: Key::of_all(Kind::Guess, problem.allowed),
        mode: problem.mode,
        guesses_left: problem.guesses_left,
        top,
    };
    problem.space.recent_hints().answer(question, search)
}

/// The plan for one guess, which need not be allowed, by the method of [`best`].
pub fn appraise(problem: &Problem, guess: WordId, watch: &Watch) -> Result<Plan> {
    with_code!(problem.space, C => Adviser::<C>::appraise(problem, guess, watch))
}

/// Everything that the result of [`best`] depends on, within one space.
#[derive(PartialEq, Eq)]
struct Question {
    candidates: Key,
    allowed: Key,
    mode: Mode,
    guesses_left: Option<u32>,
    top: usize,
}

/// The last few results of [`best`] on large positions, the newest first.
#[derive(Default)]
pub(super) struct RecentHints(Mutex<Vec<(Question, Plans)>>);

impl RecentHints {
    /// The lock is not held during `search`, whose threads may pick up other calls of [`best`].
    fn answer(&self, question: Question, search: impl FnOnce() -> Result<Plans>) -> Result<Plans> {
        let hints = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, plans)) = hints().iter().find(|(asked, _)| *asked == question) {
            return Ok(plans.clone());
        }
        let plans = search()?;
        let mut hints = hints();
        hints.insert(0, (question, plans.clone()));
        hints.truncate(MOST_REMEMBERED);
        Ok(plans)
    }
}
