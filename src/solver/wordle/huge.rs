//! Hints in a game with few outcomes and too many words to roll out, such as a million codes.
//!
//! Its groups are so large that a sample tells how evenly a guess divides them, and so alike that a
//! few games tell how long all take.

use rayon::prelude::*;

use crate::error::Result;
use crate::hash::scramble;
use crate::platform::Watch;
use crate::solver::{Hint, Hints, Measure, Problem, rank, rate_each};
use crate::words::WordId;

/// With more pairs of guess and candidate than this, a position is huge.
const MOST_PAIRS: u64 = 4_000_000_000;
/// So many candidates, and as many other words, are tried as the guess.
const GUESSES: usize = 1500;
/// They are rated on so many candidates, and the best of them again on more.
const SAMPLES: [usize; 2] = [2000, 40_000];
const FINALISTS: usize = 100;
/// So many games are played out, each later move the best of a few candidates on a small sample.
const GAMES: usize = 48;
const LATER_GUESSES: usize = 48;
const LATER_SAMPLE: usize = 400;
const LONGEST: u64 = 30;

/// Whether `problem` is one for this module.
pub fn is_huge(problem: &Problem) -> bool {
    let pairs = problem.candidates.len() as u64 * problem.allowed.len() as u64;
    problem.space.has_few_outcomes() && pairs > MOST_PAIRS
}

/// About `size` of `words`. They are chosen by a hash, since codes at even steps are all alike.
fn sample(words: &[WordId], size: usize, salt: u64) -> Vec<WordId> {
    let step = (words.len() / size).max(1) as u64;
    let hashed = words
        .iter()
        .filter(|word| scramble(salt << 32 | u64::from(word.0)) <= u64::MAX / step);
    let taken = Vec::from_iter(hashed.copied());
    if taken.is_empty() {
        words.to_vec()
    } else {
        taken
    }
}

/// The `top` of `guesses` by their entropy on a sample of this `size`.
fn leaders(
    problem: &Problem,
    guesses: &[WordId],
    size: usize,
    top: usize,
    watch: &Watch,
) -> Result<Vec<WordId>> {
    let sampled = Problem {
        candidates: &sample(problem.candidates, size, 0),
        allowed: guesses,
        ..*problem
    };
    let hints = rank(&sampled, Measure::Entropy, top, watch)?.hints;
    Ok(hints.iter().map(|hint| hint.guess).collect())
}

/// The `top` guesses, followed by the `other` that is asked about.
pub fn best(problem: &Problem, top: usize, other: Option<WordId>, watch: &Watch) -> Result<Hints> {
    let mut guesses = [problem.candidates, problem.allowed]
        .map(|words| sample(words, GUESSES, 1))
        .concat();
    guesses.sort_unstable();
    guesses.dedup();
    guesses = leaders(problem, &guesses, SAMPLES[0], top.max(FINALISTS), watch)?;
    // However many are asked for, the same finalists compete for the first place.
    let rest = guesses.split_off(FINALISTS.min(guesses.len()));
    guesses = leaders(problem, &guesses, SAMPLES[1], top, watch)?;
    guesses.extend(rest.into_iter().chain(other));
    let mut hints = rate_each(problem, &guesses);

    let (leader, secrets) = (hints[0], sample(problem.candidates, GAMES, 2));
    let mean =
        guesses_for(problem, leader.guess, &secrets, 1, watch)? as f64 / secrets.len() as f64;
    for hint in &mut hints {
        // What a guess tells less than the leader is made up at the leader's rate.
        let lag = (leader.entropy - hint.entropy) / leader.entropy.max(1.0);
        *hint = Hint {
            expected: Some(mean + lag.max(0.0)),
            ..*hint
        };
    }
    Ok(Hints {
        hints,
        proven: false,
        sampled: Some(SAMPLES[0].min(problem.candidates.len())),
    })
}

/// The guesses that it takes to find each of `secrets`, summed, when `guess` is played at this `turn`.
fn guesses_for(
    problem: &Problem,
    guess: WordId,
    secrets: &[WordId],
    turn: u64,
    watch: &Watch,
) -> Result<u64> {
    let space = problem.space;
    let outcomes = space.numbers(guess, problem.candidates);
    let mut told = Vec::from_iter(
        secrets
            .iter()
            .map(|&secret| (space.number(guess, secret), secret)),
    );
    told.sort_unstable();
    let play_on = |group: &[(u32, WordId)]| {
        if group[0].1 == guess {
            return Ok(turn);
        }
        let left = problem
            .candidates
            .iter()
            .zip(&outcomes)
            .filter(|&(_, &outcome)| outcome == group[0].0);
        let left = Vec::from_iter(left.map(|(&word, _)| word));
        // A guess that hardly divides them may go on like that for thousands of turns.
        if turn >= LONGEST {
            return Ok((turn + left.len().div_ceil(2) as u64) * group.len() as u64);
        }
        let problem = Problem {
            candidates: &left,
            ..*problem
        };
        let next = leaders(
            &problem,
            &sample(&left, LATER_GUESSES, 1),
            LATER_SAMPLE,
            1,
            watch,
        )?[0];
        let secrets = Vec::from_iter(group.iter().map(|&(_, secret)| secret));
        guesses_for(&problem, next, &secrets, turn + 1, watch)
    };
    told.par_chunk_by(|left, right| left.0 == right.0)
        .map(play_on)
        .sum()
}
