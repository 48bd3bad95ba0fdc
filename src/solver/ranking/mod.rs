//! Ranks all the allowed guesses by a measure that looks one move ahead.

pub mod noisy;
pub mod sieve;
pub mod split;

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::platform::Watch;
use crate::solver::budget::{Budget, Stopped};
use crate::solver::space::lanes::{Code, with_code};
use crate::solver::{Hints, Problem};
use crate::words::{Letter, WordId};
use split::{Secrets, Split};

/// What makes one guess better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// The most information.
    Entropy,
    /// The smallest largest group.
    Minimax,
    /// The fewest words left on average.
    Expected,
    /// The candidate whose letters are most common among the candidates.
    Frequency,
}

/// The most pairs of guess and candidate that a ranking scores, when outcomes fit a byte.
const MOST_PAIRS: usize = 240_000_000;
/// The same for wider outcomes, which take longer to score and to count.
const MOST_WIDE_PAIRS: usize = 32_000_000;
const SMALLEST_SAMPLE: usize = 256;
/// How many of the guesses that do best on a sample are rated again on all the candidates.
const FINALISTS: usize = 160;
/// The pairs in one job for a thread.
const PAIRS_PER_JOB: usize = 100_000;

/// The best `top` guesses. Ties go to a candidate, then the likelier, then the earlier word.
pub fn rank(problem: &Problem, measure: Measure, top: usize, watch: &Watch) -> Result<Hints> {
    rank_within(problem, measure, top, usize::MAX, &Budget::unlimited(watch))
}

/// The same, turning to a sample sooner if it would score more than `most_pairs`.
/// The end of the `budget` counts as an interruption.
pub(super) fn rank_within(
    problem: &Problem,
    measure: Measure,
    top: usize,
    most_pairs: usize,
    budget: &Budget,
) -> Result<Hints> {
    with_code!(problem.space, C => rank_in::<C>(problem, measure, top, most_pairs, budget))
}

fn rank_in<C: Code>(
    problem: &Problem,
    measure: Measure,
    top: usize,
    most_pairs: usize,
    budget: &Budget,
) -> Result<Hints> {
    let (splits, sampled) = if measure == Measure::Frequency {
        let guesses = by_letter_frequency(problem, top);
        (
            split_by_each(problem, &Secrets::<C>::all(problem), &guesses, budget)?,
            None,
        )
    } else {
        leaders(
            problem,
            top,
            most_pairs,
            |&(guess, _)| guess,
            |secrets: &Secrets<C>, guesses, top| {
                let mut splits = split_by_each(problem, secrets, guesses, budget)?;
                keep_best(problem, measure, &mut splits, top);
                Ok(splits)
            },
        )?
    };
    let rating = |(guess, split): &(WordId, Split)| split.rating(problem, *guess);
    Ok(Hints {
        hints: splits.par_iter().with_min_len(1024).map(rating).collect(),
        proven: false,
        sampled,
    })
}

/// The `top` of the allowed guesses by `best_of`, and the size of the sample if one was needed.
fn leaders<'a, C: Code, T>(
    problem: &Problem<'a>,
    top: usize,
    most_pairs: usize,
    guess_of: impl Fn(&T) -> WordId,
    best_of: impl Fn(&Secrets<'a, C>, &[WordId], usize) -> Result<Vec<T>>,
) -> Result<(Vec<T>, Option<usize>)> {
    let most_pairs = most_pairs.min(match size_of::<C>() {
        1 => MOST_PAIRS,
        _ => MOST_WIDE_PAIRS,
    });
    let affordable = (most_pairs / problem.allowed.len().max(1)).max(SMALLEST_SAMPLE);
    let everyone = Secrets::all(problem);
    if everyone.len() <= affordable {
        return Ok((best_of(&everyone, problem.allowed, top)?, None));
    }
    let sample = Secrets::sample(problem, affordable);
    let finalists = best_of(&sample, problem.allowed, top.max(FINALISTS))?;
    let finalists: Vec<_> = finalists.iter().map(guess_of).collect();
    Ok((best_of(&everyone, &finalists, top)?, Some(sample.len())))
}

fn split_by_each<'a, C: Code>(
    problem: &Problem<'a>,
    secrets: &Secrets<'a, C>,
    guesses: &[WordId],
    budget: &Budget,
) -> Result<Vec<(WordId, Split)>> {
    let mut splits: Vec<_> = (guesses.iter().map(|&guess| (guess, Split::default()))).collect();
    let job_size = PAIRS_PER_JOB.div_ceil(secrets.len().max(1));
    let sieve = secrets.sieve(problem.space);
    let jobs = splits.par_chunks_mut(job_size);
    jobs.try_for_each_init(Default::default, |(outcomes, trays), job| {
        budget
            .check()
            .map_err(|Stopped| Error::Interrupted)
            .map(|()| {
                for (guess, split) in job {
                    *split = match &sieve {
                        Some(sieve) => secrets.split_into(sieve.sizes(*guess, trays)),
                        None => secrets.split(*guess, outcomes),
                    };
                }
            })
    })?;
    Ok(splits)
}

fn keep_best(problem: &Problem, measure: Measure, splits: &mut Vec<(WordId, Split)>, top: usize) {
    let fault = |split: &Split| match measure {
        Measure::Entropy | Measure::Frequency => split.concentration,
        Measure::Minimax => split.largest_group.into(),
        Measure::Expected => split.crowding.into(),
    };
    let tie_break = |guess| (Reverse(problem.winning_weight(guess)), guess);
    let order = |left: &(WordId, Split), right: &(WordId, Split)| {
        (fault(&left.1).cmp(&fault(&right.1)))
            .then_with(|| tie_break(left.0).cmp(&tie_break(right.0)))
    };
    if top < splits.len() {
        splits.select_nth_unstable_by(top, order);
        splits.truncate(top);
    }
    splits.par_sort_unstable_by(order);
}

/// The `top` candidates by the summed weight of the candidates that hold each of their letters.
fn by_letter_frequency(problem: &Problem, top: usize) -> Vec<WordId> {
    let distinct_letters = |word| {
        let letters = problem.space.lexicon().letters(word);
        let first_copies = (0..letters.len()).filter(|&at| !letters[..at].contains(&letters[at]));
        first_copies.map(|at| letters[at])
    };
    let mut holders = FxHashMap::<Letter, u64>::default();
    for &word in problem.candidates {
        for letter in distinct_letters(word) {
            *holders.entry(letter).or_default() += problem.weight(word);
        }
    }
    let mut words = problem.candidates.to_vec();
    words.sort_by_cached_key(|&word| {
        let commonness: u64 = distinct_letters(word).map(|letter| holders[&letter]).sum();
        Reverse((commonness, problem.weight(word)))
    });
    words.truncate(top);
    words
}
