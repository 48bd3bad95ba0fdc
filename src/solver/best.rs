//! The best hint within a fixed amount of work.

use rayon::prelude::*;

use super::lanes::{Code, with_code};
use super::rollout::{Effort, Rollouts};
use super::search::{
    Breadth, Budget, Frame, IMPOSSIBLE, Penalty, Podium, Position, Room, Searcher, Table, Work,
};
use super::tree::Record;
use super::{Measure, Problem, Rating, Tree, rank, rate};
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

/// No proof is tried on more candidates than this.
const MOST_TO_PROVE: usize = 400;
/// In a proof, a loss outweighs any number of guesses.
const PROOF_PENALTY: Penalty = Penalty(1 << 32);
/// The work allowed for one rollout. Only a game whose guesses tell very little comes near it.
const ROLLOUT_WORK: Work = 2_000_000_000;
const FRAME_BYTES: usize = 48 << 20;

fn proof_work() -> Work {
    30 * 1_000_000
}

/// The best `top` guesses that a fixed amount of work finds. The first does not depend on `top`.
///
/// Winning within the limit comes before the mean: strictly in a proof, and otherwise by a heavy
/// penalty on each loss.
pub fn best(problem: &Problem, top: usize, watch: &Watch) -> Result<Plans> {
    let top = top.max(1);
    with_code!(problem.space, C => with_adviser::<C, _>(problem, watch, |adviser| adviser.best(top)))
}

/// The plan for one guess, which need not be allowed, by the method of [`best`].
pub fn appraise(problem: &Problem, guess: WordId, watch: &Watch) -> Result<Plan> {
    with_code!(problem.space, C => with_adviser::<C, _>(problem, watch, |adviser| adviser.appraise(guess)))
}

fn with_adviser<C: Code, T>(
    problem: &Problem,
    watch: &Watch,
    work: impl FnOnce(&Adviser<C>) -> Result<T>,
) -> Result<T> {
    let size = problem.candidates.len();
    let result = work(&Adviser {
        problem,
        watch,
        frame: &Frame::whole(problem),
        room: &Room::new(FRAME_BYTES),
        table: Table::new(if size <= MOST_TO_PROVE {
            (64 * size * size).min(1 << 20)
        } else {
            0
        }),
    });
    // An interrupted search looks like one that ran out of work, so its result is not to be used.
    watch.check().and(result)
}

struct Adviser<'a, C> {
    problem: &'a Problem<'a>,
    watch: &'a Watch,
    frame: &'a Frame<'a, C>,
    room: &'a Room,
    /// Shared by the proofs, which run one after another.
    table: Table,
}

impl<C: Code> Adviser<'_, C> {
    fn best(&self, top: usize) -> Result<Plans> {
        let mut plans = Vec::from_iter(self.proven_best());
        let (proven, mut sampled) = (!plans.is_empty(), None);
        if proven && top > 1 {
            let leader = plans[0].rating.guess;
            plans.extend(self.proven_runners_up(leader, top));
        }
        if plans.len() < top {
            sampled = self.add_rollouts(&mut plans, top)?;
        }
        plans.truncate(top);
        Ok(Plans {
            plans,
            proven,
            sampled,
        })
    }

    fn appraise(&self, guess: WordId) -> Result<Plan> {
        let proven = self.proven_best().and_then(|_| self.proven_plan(guess));
        Ok(proven.unwrap_or_else(|| self.rolled_out(&self.rollouts(), guess)))
    }

    /// Runs an exhaustive search that gives up after `work`.
    fn prove<T>(&self, work: Work, search: impl FnOnce(&Searcher, &Position<C>) -> T) -> T {
        let searcher = Searcher {
            penalty: if 1 == 1 { PROOF_PENALTY } else { Penalty(100) },
            breadth: Breadth::Full,
            budget: &Budget::of_work(work, self.watch),
            table: &self.table,
            room: self.room,
        };
        search(
            &searcher,
            &Position::start(self.frame, self.problem.guesses_left),
        )
    }

    fn proven_best(&self) -> Option<Plan> {
        if self.problem.candidates.len() > MOST_TO_PROVE {
            return None;
        }
        let podium = Podium::new(1, IMPOSSIBLE);
        self.prove(proof_work(), |searcher, start| {
            searcher.try_first_moves(start, &podium)
        })
        .ok()?;
        self.proven_plan(podium.winner()?.guess)
    }

    /// The best moves after `leader`, or as many as the work allows.
    fn proven_runners_up(&self, leader: WordId, top: usize) -> Vec<Plan> {
        let podium = Podium::new(top, IMPOSSIBLE);
        _ = self.prove(proof_work(), |searcher, start| {
            searcher.try_first_moves(start, &podium)
        });
        let guesses = podium.placings().into_iter().map(|placing| placing.guess);
        let others = guesses.filter(|&guess| guess != leader).take(top - 1);
        others.filter_map(|guess| self.proven_plan(guess)).collect()
    }

    fn proven_plan(&self, guess: WordId) -> Option<Plan> {
        let tree = self.prove(2 * proof_work(), |searcher, start| {
            searcher.tree_after(start, guess)
        });
        Some(Plan {
            exact: true,
            ..self.plan(&tree.ok()?)
        })
    }

    fn rollouts(&self) -> Rollouts<'_, C> {
        Rollouts::new(self.problem, self.frame, self.room)
    }

    /// Fills `plans` up to `top` with moves judged by narrow searches. Any plan there stays first.
    fn add_rollouts(&self, plans: &mut Vec<Plan>, top: usize) -> Result<Option<usize>> {
        let rollouts = self.rollouts();
        let add = |plans: &mut Vec<Plan>, mut guesses: Vec<WordId>, count| {
            guesses.retain(|&guess| plans.iter().all(|plan| plan.rating.guess != guess));
            guesses.truncate(count);
            let pinned = plans.len().min(1);
            let guesses = guesses.par_iter().with_max_len(1);
            plans.par_extend(guesses.map(|&guess| self.rolled_out(&rollouts, guess)));
            plans[pinned..].sort_by(|left, right| left.fault().total_cmp(&right.fault()));
        };
        let mut sampled = None;
        if plans.is_empty() {
            let (shortlist, sample) = rollouts.shortlist(self.effort().0, self.watch)?;
            sampled = sample;
            add(plans, shortlist, usize::MAX);
        }
        if plans.len() < top {
            let ranking = rank(
                self.problem,
                Measure::Entropy,
                top + plans.len(),
                self.watch,
            )?;
            let makes_progress = |rating: &&Rating| rating.groups > 1 || rating.chance > 0.0;
            let ratings = ranking.ratings.iter().filter(makes_progress);
            let guesses = ratings.map(|rating| rating.guess).collect();
            add(plans, guesses, top - plans.len());
        }
        Ok(sampled)
    }

    /// How many moves to roll out, and how thoroughly.
    fn effort(&self) -> (usize, Effort) {
        let (moves, least, extra) = match self.problem.candidates.len() {
            ..=150 => (16, 2, 10),
            151..=600 => (12, 1, 20),
            601..=2500 => (8, 1, 10),
            _ => (6, 1, 0),
        };
        (
            moves,
            Effort {
                least,
                extra,
                penalty: Penalty(100),
            },
        )
    }

    fn rolled_out(&self, rollouts: &Rollouts<C>, guess: WordId) -> Plan {
        let budget = Budget::of_work(ROLLOUT_WORK, self.watch);
        match rollouts.tree_after(guess, self.effort().1, &budget) {
            Ok(tree) => self.plan(&tree),
            Err(_) => one_at_a_time(rate(self.problem, guess)),
        }
    }

    fn plan(&self, tree: &Tree) -> Plan {
        let Record {
            weighted,
            worst,
            lost,
            ..
        } = tree.record(self.problem);
        let weight = self.problem.total_weight();
        Plan {
            rating: rate(self.problem, tree.guess),
            expected: weighted as f64 / weight as f64,
            worst: Some(worst),
            win_chance: Some((weight - lost) as f64 / weight as f64),
            exact: false,
        }
    }
}

/// The estimate of last resort: the words that a guess leaves are then tried one at a time.
fn one_at_a_time(rating: Rating) -> Plan {
    Plan {
        rating,
        expected: 1.0 + (rating.words_left + 1.0) / 2.0 - rating.chance,
        worst: None,
        win_chance: None,
        exact: false,
    }
}

impl Plan {
    /// The expected guesses with the penalty for losses: less is better.
    fn fault(&self) -> f64 {
        self.expected + f64::from(100) * (1.0 - self.win_chance.unwrap_or(0.0))
    }
}
