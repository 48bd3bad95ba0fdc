//! The best hint within a fixed amount of work.

use super::solve::greedy;
use super::{Measure, Problem, Rating, rank, rate};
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

/// The best `top` guesses that a fixed amount of work finds. The first does not depend on `top`.
pub fn best(problem: &Problem, top: usize, watch: &Watch) -> Result<Plans> {
    let ranking = rank(problem, Measure::Entropy, top, watch)?;
    let plans = ranking
        .ratings
        .iter()
        .map(|rating| appraise(problem, rating.guess, watch));
    Ok(Plans {
        plans: plans.collect::<Result<_>>()?,
        proven: false,
        sampled: ranking.sampled,
    })
}

/// The plan for one guess, which need not be allowed, by the method of [`best`].
pub fn appraise(problem: &Problem, guess: WordId, watch: &Watch) -> Result<Plan> {
    let record = greedy(problem, Some(guess), watch)?.record(problem);
    let weight = problem.total_weight() as f64;
    Ok(Plan {
        rating: rate(problem, guess),
        expected: record.weighted as f64 / weight,
        worst: Some(record.worst),
        win_chance: Some(1.0 - record.lost as f64 / weight),
        exact: false,
    })
}
