//! Makes hints: by an exhaustive search where a fixed amount of work finishes one, else by rollouts.

use rayon::prelude::*;

use super::lanes::Code;
use super::rollout::{Effort, Rollouts};
use super::search::{
    Breadth, Budget, Frame, IMPOSSIBLE, Penalty, Podium, Position, Room, Searcher, Table, Work,
};
use super::{Measure, Mode, Plan, Plans, Problem, Rating, Tree, rank, rate};
use crate::error::Result;
use crate::watch::Watch;
use crate::words::WordId;

/// No exhaustive search is tried on more candidates than this.
const MOST_TO_EXHAUST: usize = 400;
/// The work allowed for finding the best move, and again for finding the runners-up.
const EXHAUSTIVE_WORK: Work = 30_000_000;
/// The work allowed for one rollout. Only a game whose guesses tell very little comes near it.
const ROLLOUT_WORK: Work = 2_000_000_000;
/// The work allowed, for each candidate, for a second rollout that tries harder not to lose.
const RESCUE_WORK: Work = 20_000;
const MOST_TO_RESCUE: usize = 3500;
const RESCUERS: usize = 4;
const FRAME_BYTES: usize = 48 << 20;
const TABLE_BYTES: usize = 1 << 20;

/// A loss is as bad as this many more guesses.
const HEAVY: Penalty = Penalty(50);
/// With this many guesses left or fewer, a search is strict in every mode.
const ENDGAME: u32 = 3;

/// The state of one call of [`best`](super::best) or [`appraise`](super::appraise).
pub(super) struct Adviser<'a, C> {
    problem: &'a Problem<'a>,
    watch: &'a Watch,
    frame: &'a Frame<'a, C>,
    room: &'a Room,
    is_uniform: bool,
    /// The penalty and the table of the exhaustive searches, which run one after another.
    penalty: Penalty,
    table: Table,
}

impl<C: Code> Adviser<'_, C> {
    pub fn best(problem: &Problem, top: usize, watch: &Watch) -> Result<Plans> {
        Self::run(problem, watch, |adviser| {
            let mut plans = Vec::from_iter(adviser.exhaustive_best());
            if let Some(leader) = plans.first().filter(|_| top > 1) {
                plans.extend(adviser.exhaustive_runners_up(leader.rating.guess, top));
            }
            let sampled = adviser.fill_by_rollouts(&mut plans, top)?;
            plans.truncate(top);
            let proven = plans.first().is_some_and(|plan| plan.exact);
            Ok(Plans {
                plans,
                proven,
                sampled,
            })
        })
    }

    pub fn appraise(problem: &Problem, guess: WordId, watch: &Watch) -> Result<Plan> {
        Self::run(problem, watch, |adviser| {
            let plan = (adviser.exhaustive_best()).and_then(|_| adviser.exhaustive_plan(guess));
            Ok(plan.unwrap_or_else(|| adviser.rolled_out(&adviser.rollouts(), guess)))
        })
    }

    fn run<T>(
        problem: &Problem,
        watch: &Watch,
        work: impl FnOnce(&Adviser<C>) -> Result<T>,
    ) -> Result<T> {
        let frame = &Frame::whole(problem);
        let is_uniform = Position::start(frame, None).is_uniform();
        // Early in a hard game, ruling out every obscure word's trap would cost the likely words dearly.
        let is_lenient = problem.mode != Mode::Normal
            && problem.guesses_left.is_some_and(|left| left > ENDGAME)
            && !is_uniform;
        let result = work(&Adviser {
            problem,
            watch,
            frame,
            room: &Room::new(FRAME_BYTES),
            is_uniform,
            penalty: if is_lenient { HEAVY } else { Penalty::STRICT },
            table: Table::new((256 * frame.rows().pow(2)).min(TABLE_BYTES)),
        });
        // An interrupted search looks like one that ran out of work, so its result is not to be used.
        watch.check().and(result)
    }

    fn exhaust<T>(&self, work: Work, search: impl FnOnce(&Searcher, &Position<C>) -> T) -> T {
        let searcher = Searcher {
            penalty: self.penalty,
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

    fn exhaustive_best(&self) -> Option<Plan> {
        if self.problem.candidates.len() > MOST_TO_EXHAUST {
            return None;
        }
        let podium = Podium::new(1, IMPOSSIBLE);
        (self.exhaust(EXHAUSTIVE_WORK, |searcher, start| {
            searcher.try_first_moves(start, &podium)
        }))
        .ok()?;
        self.exhaustive_plan(podium.winner()?.guess)
    }

    /// The best moves after `leader`, among as many as the work allows to be tried.
    fn exhaustive_runners_up(&self, leader: WordId, top: usize) -> Vec<Plan> {
        let podium = Podium::new(top, IMPOSSIBLE);
        _ = self.exhaust(EXHAUSTIVE_WORK, |searcher, start| {
            searcher.try_first_moves(start, &podium)
        });
        let guesses = podium.placings().into_iter().map(|placing| placing.guess);
        let others = guesses.filter(|&guess| guess != leader).take(top - 1);
        others
            .filter_map(|guess| self.exhaustive_plan(guess))
            .collect()
    }

    fn exhaustive_plan(&self, guess: WordId) -> Option<Plan> {
        let tree = self.exhaust(2 * EXHAUSTIVE_WORK, |searcher, start| {
            searcher.tree_after(start, guess)
        });
        let plan = self.plan(&tree.ok()?);
        // The best plan under a milder penalty is also the best under a strict one if it never loses.
        let exact = self.penalty == Penalty::STRICT || plan.win_chance == Some(1.0);
        Some(Plan { exact, ..plan })
    }

    fn rollouts(&self) -> Rollouts<'_, C> {
        Rollouts::new(self.problem, self.frame, self.room)
    }

    /// Fills `plans` up to `top`, leaving a first plan in its place. Returns the size of any sample.
    fn fill_by_rollouts(&self, plans: &mut Vec<Plan>, top: usize) -> Result<Option<usize>> {
        if plans.len() >= top || (self.problem.candidates.len() == 1 && !plans.is_empty()) {
            return Ok(None);
        }
        let rollouts = self.rollouts();
        let add = |plans: &mut Vec<Plan>, guesses: Vec<WordId>| {
            let settled = plans.len().min(1);
            let guesses = guesses.into_par_iter().with_max_len(1);
            plans.par_extend(guesses.map(|guess| self.rolled_out(&rollouts, guess)));
            plans[settled..].sort_by(|left, right| self.fault(left).total_cmp(&self.fault(right)));
        };
        let mut sampled = None;
        if plans.is_empty() {
            let (count, effort) = self.effort();
            let shortlist;
            (shortlist, sampled) = rollouts.shortlist(count, effort, self.watch)?;
            add(plans, shortlist);
        }
        if plans.len() < top {
            let ranking = rank(self.problem, Measure::Entropy, top, self.watch)?;
            let is_wanted = |rating: &Rating| {
                rating.groups > 1 && plans.iter().all(|plan| plan.rating.guess != rating.guess)
            };
            let ratings = ranking
                .ratings
                .into_iter()
                .filter(is_wanted)
                .take(top - plans.len());
            let guesses = ratings.map(|rating| rating.guess).collect();
            add(plans, guesses);
        }
        Ok(sampled)
    }

    /// How many moves to roll out, and how thoroughly.
    fn effort(&self) -> (usize, Effort) {
        let (moves, least, extra) = match self.problem.candidates.len() {
            ..=150 => (16, 2, 10),
            151..=600 => (12, 1, 20),
            601..=MOST_TO_RESCUE => (8, 1, 10),
            _ => (6, 1, 0),
        };
        // Rollouts lose a few obscure words by chance, which must not decide between two moves.
        let penalty = if self.is_uniform {
            Penalty::STRICT
        } else {
            HEAVY
        };
        (
            moves,
            Effort {
                least,
                extra,
                rescuers: 0,
                penalty,
            },
        )
    }

    fn rolled_out(&self, rollouts: &Rollouts<C>, guess: WordId) -> Plan {
        let roll_out = |effort, work| {
            let tree = rollouts.tree_after(guess, effort, &Budget::of_work(work, self.watch));
            tree.ok().map(|tree| self.plan(&tree))
        };
        let (size, (_, effort)) = (self.problem.candidates.len(), self.effort());
        let Some(plan) = roll_out(effort, ROLLOUT_WORK) else {
            return one_at_a_time(rate(self.problem, guess));
        };
        if plan.win_chance == Some(1.0) || !self.is_uniform || size > MOST_TO_RESCUE {
            return plan;
        }
        let rescue = Effort {
            rescuers: RESCUERS,
            ..effort
        };
        let rescued = roll_out(rescue, RESCUE_WORK * size as Work);
        rescued
            .filter(|rescued| self.fault(rescued) < self.fault(&plan))
            .unwrap_or(plan)
    }

    /// A plan's expected guesses with the penalty for its losses: less is better.
    fn fault(&self, plan: &Plan) -> f64 {
        let penalty = self.effort().1.penalty.0 as f64;
        plan.expected + penalty * (1.0 - plan.win_chance.unwrap_or(0.0))
    }

    fn plan(&self, tree: &Tree) -> Plan {
        let (record, weight) = (tree.record(self.problem), self.problem.total_weight());
        Plan {
            rating: rate(self.problem, tree.guess),
            expected: record.weighted as f64 / weight as f64,
            worst: Some(record.worst),
            win_chance: Some((weight - record.lost) as f64 / weight as f64),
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
