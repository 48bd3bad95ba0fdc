//! Ranks guesses when feedback may lie, as in Fibble.

use rayon::prelude::*;

use super::split::Secrets;
use super::{FINALISTS, Measure, PAIRS_PER_JOB, SMALLEST_SAMPLE, leaders, rank_within};
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::budget::Budget;
use crate::solver::log2::{ONE, log2};
use crate::solver::space::lanes::{Code, with_code};
use crate::solver::{Hint, Hints, Outcome, Problem};
use crate::words::WordId;

/// A sure win is worth this many bits besides those that it tells.
const BITS_PER_WIN: f64 = 2.0;
/// With more pairs of guess and candidate than this, only the guesses that tell most without lies
/// are rated with them. Outcomes that do not fit a byte have more lies, and get an eighth of it.
const MOST_PAIRS: usize = 16_000_000;
/// A weight is shared among the outcomes that may be shown in units of one part in this many.
const PARTS: u64 = 1 << 16;

/// The best `top` guesses when the true outcome `o` is shown as any of `shown[o]`, all equally likely.
///
/// A win is always recognised, and an outcome with no list is shown as it is. Guesses are ranked by
/// the information that what is shown gives about the secret, and by their chance of winning now.
/// Their figures are those of what is shown.
pub fn rank_noisy(
    problem: &Problem,
    shown: &[Vec<Outcome>],
    top: usize,
    watch: &Watch,
) -> Result<Hints> {
    let most_pairs = MOST_PAIRS
        / if problem.space.code_count() > 0x100 {
            8
        } else {
            1
        };
    let affordable = (most_pairs / problem.allowed.len().max(1)).max(SMALLEST_SAMPLE);
    let (mut allowed, mut sampled) = (problem.allowed.to_vec(), None);
    if problem.candidates.len() > affordable
        && allowed.len() > top.max(FINALISTS)
        && problem.guesses_left != Some(1)
    {
        let budget = Budget::unlimited(watch);
        let plain = rank_within(
            problem,
            Measure::Entropy,
            top.max(FINALISTS),
            most_pairs,
            &budget,
        )?;
        allowed = plain.hints.iter().map(|hint| hint.guess).collect();
        allowed.sort_unstable();
        sampled = plain.sampled;
    }
    let problem = &Problem {
        allowed: &allowed,
        ..*problem
    };
    let found = with_code!(problem.space, C => rank_in::<C>(problem, shown, top, watch))?;
    Ok(Hints {
        sampled: sampled.or(found.sampled),
        ..found
    })
}

fn rank_in<C: Code>(
    problem: &Problem,
    shown: &[Vec<Outcome>],
    top: usize,
    watch: &Watch,
) -> Result<Hints> {
    let bits_per_win = match problem.guesses_left {
        Some(1) => 1e12,
        _ => BITS_PER_WIN,
    };
    let worth = |hint: &Hint| hint.entropy + bits_per_win * hint.chance;
    let (hints, sampled) = leaders(
        problem,
        top,
        usize::MAX,
        |hint: &Hint| hint.guess,
        |secrets: &Secrets<C>, guesses, top| {
            let mut hints: Vec<_> = guesses.iter().copied().map(Hint::new).collect();
            let jobs = hints.par_chunks_mut(PAIRS_PER_JOB.div_ceil(secrets.len()));
            jobs.try_for_each_init(
                Default::default,
                |(outcomes, groups): &mut (_, Groups), job| {
                    for hint in job {
                        secrets.for_each_group(hint.guess, outcomes, |number, weight, size| {
                            let truth = problem.space.outcome_numbered(number);
                            let lies = shown.get(truth.0 as usize).filter(|lies| !lies.is_empty());
                            if number == problem.space.win() {
                                groups.won = weight;
                            } else {
                                groups.add(lies.map_or(&[truth], |lies| lies), weight, size);
                            }
                        });
                        *hint = groups.take_figures(problem, hint.guess);
                    }
                    watch.check()
                },
            )?;
            hints.sort_by(|left, right| worth(right).total_cmp(&worth(left)));
            hints.truncate(top);
            Ok(hints)
        },
    )?;
    Ok(Hints {
        hints,
        proven: false,
        sampled,
    })
}

/// The candidates that each shown outcome leaves, for one guess.
#[derive(Default)]
struct Groups {
    /// By outcome: the weight, in [`PARTS`], with which it is shown, and the words that it leaves.
    by_outcome: Vec<(u64, u32)>,
    filled: Vec<usize>,
    won: u64,
    /// The weighted bits that are spent on which lie is told.
    noise: u128,
}

impl Groups {
    /// Adds `size` words that have one true outcome, which is shown as any of `shown`.
    fn add(&mut self, shown: &[Outcome], weight: u64, size: u32) {
        let ways = shown.len() as u64;
        let share = (weight * PARTS / ways).max(1);
        self.noise += u128::from(share * ways) * u128::from(log2(ways));
        for outcome in shown.iter().map(|outcome| outcome.0 as usize) {
            if outcome >= self.by_outcome.len() {
                self.by_outcome.resize(outcome + 1, (0, 0));
            }
            let group = &mut self.by_outcome[outcome];
            if group.1 == 0 {
                self.filled.push(outcome);
            }
            *group = (group.0 + share, group.1 + size);
        }
    }

    /// The figures of `guess`. It is left empty for the next.
    fn take_figures(&mut self, problem: &Problem, guess: WordId) -> Hint {
        use std::mem::take;
        let win = Some((take(&mut self.won) * PARTS, 1)).filter(|&(weight, _)| weight > 0);
        let groups = (self.filled.drain(..)).map(|outcome| take(&mut self.by_outcome[outcome]));
        let bits = |weight: u64| u128::from(weight) * u128::from(log2(weight));
        let (mut hint, mut total) = (Hint::new(guess), 0);
        let (mut concentration, mut crowding) = (take(&mut self.noise), 0);
        for (weight, size) in groups.chain(win) {
            total += weight;
            concentration += bits(weight);
            crowding += u128::from(weight) * u128::from(size);
            hint.groups += 1;
            hint.largest_group = hint.largest_group.max(size);
        }
        Hint {
            chance: (problem.winning_weight(guess) * PARTS) as f64 / total as f64,
            entropy: bits(total).saturating_sub(concentration) as f64 / ONE as f64 / total as f64,
            words_left: crowding as f64 / total as f64,
            ..hint
        }
    }
}
