//! Makes hints: by an exhaustive search where a fixed amount of work finishes one, else by rollouts.

use rayon::prelude::*;

use super::huge;
use super::openings::{self, Question};
use super::rollout::{Effort, MANY_GUESSES, Rollouts};
use super::search::{
    BestMoves, Breadth, Frame, IMPOSSIBLE, Penalty, Position, Searcher, Transpositions,
};
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::budget::Budget;
use crate::solver::key::{Key, Kind};
use crate::solver::space::lanes::{Code, with_code};
use crate::solver::{Hint, Hints, Limits, Measure, Mode, Problem, Tree, Work, rank, rate};
use crate::words::WordId;

/// Hints for so many candidates are kept, since every game opens in the same position.
const FEWEST_TO_KEEP: usize = 1000;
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
const ENDGAME: u32 = 2;
/// In hard and ultra mode, when even the best move loses more often than this, more moves are rolled out.
const TRAP_RISK: f64 = 0.001;
/// How many times as many.
const TRAP_BREADTH: usize = 4;

/// The best `top` guesses that a fixed amount of work finds. The first does not depend on `top`.
///
/// Winning within the limit comes before the mean: strictly in a proof, and otherwise by a heavy
/// penalty on each loss. Lost games count as played on to the end. Guesses that rule nothing out
/// are not listed.
pub fn best(problem: &Problem, top: usize, watch: &Watch) -> Result<Hints> {
    let (problem, top) = (&problem.trimmed_for(top), top.max(1));
    let answer = || openings::find_or(problem, Question::Best(top), || search(problem, top, watch));
    if problem.candidates.len() < FEWEST_TO_KEEP {
        return answer();
    }
    let lists =
        Key::of_all(Kind::Word, problem.candidates) + Key::of_all(Kind::Guess, problem.allowed);
    let question = (lists, problem.mode, problem.guesses_left, top);
    problem.space.recent_hints.try_get(question, answer)
}

/// [`best`] without the help of anything that is stored.
fn search(problem: &Problem, top: usize, watch: &Watch) -> Result<Hints> {
    if huge::is_huge(problem) {
        return huge::best(problem, top, None, watch);
    }
    with_code!(problem.space, C => Adviser::<C>::best(problem, top, watch))
}

/// The figures of one guess, which need not be allowed, by the method of [`best`].
pub fn appraise(problem: &Problem, guess: WordId, watch: &Watch) -> Result<Hint> {
    if huge::is_huge(problem) {
        return Ok(huge::best(problem, 1, Some(guess), watch)?.hints[1]);
    }
    let search = || {
        let hint = with_code!(problem.space, C => Adviser::<C>::appraise(problem, guess, watch))?;
        Ok(Hints {
            hints: vec![hint],
            proven: false,
            sampled: None,
        })
    };
    Ok(openings::find_or(problem, Question::Appraisal(guess), search)?.hints[0])
}

/// The state of one call of [`best`] or [`appraise`].
struct Adviser<'a, C> {
    problem: &'a Problem<'a>,
    budget: &'a Budget,
    frame: &'a Frame<'a, C>,
    is_uniform: bool,
    /// The penalty and the table of the exhaustive searches, which run one after another.
    penalty: Penalty,
    table: Transpositions,
}

impl<C: Code> Adviser<'_, C> {
    fn best(problem: &Problem, top: usize, watch: &Watch) -> Result<Hints> {
        Self::run(problem, watch, |adviser| {
            let mut hints = Vec::from_iter(adviser.exhaustive_best());
            if let Some(leader) = hints.first().filter(|_| top > 1) {
                hints.extend(adviser.exhaustive_runners_up(leader.guess, top));
            }
            let sampled = adviser.fill_by_rollouts(&mut hints, top)?;
            hints.truncate(top);
            let proven = hints.first().is_some_and(|plan| plan.exact);
            Ok(Hints {
                hints,
                proven,
                sampled,
            })
        })
    }

    fn appraise(problem: &Problem, guess: WordId, watch: &Watch) -> Result<Hint> {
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
        let limits = Limits {
            memory: FRAME_BYTES,
            ..Limits::default()
        };
        let result = work(&Adviser {
            problem,
            frame,
            budget: &Budget::new(limits, watch),
            is_uniform,
            penalty: if is_lenient { HEAVY } else { Penalty::STRICT },
            table: Transpositions::new((256 * frame.rows().min(1024).pow(2)).min(TABLE_BYTES)),
        });
        // An interrupted search looks like one that ran out of work, so its result is not to be used.
        watch.check().and(result)
    }

    fn exhaust<T>(&self, work: Work, search: impl FnOnce(&Searcher, &Position<C>) -> T) -> T {
        let budget = self.budget.for_work(work);
        let searcher = Searcher {
            symmetry: self.problem.symmetry(self.budget),
            ..Searcher::new(self.penalty, Breadth::Full, &budget, &self.table)
        };
        search(
            &searcher,
            &Position::start(self.frame, self.problem.guesses_left),
        )
    }

    fn exhaustive_best(&self) -> Option<Hint> {
        if self.problem.candidates.len() > MOST_TO_EXHAUST {
            return None;
        }
        let best = BestMoves::new(1, IMPOSSIBLE);
        (self.exhaust(EXHAUSTIVE_WORK, |searcher, start| {
            searcher.try_first_moves(start, &best)
        }))
        .ok()?;
        self.exhaustive_plan(best.winner()?.guess)
    }

    /// The best moves after `leader`, among as many as the work allows to be tried.
    fn exhaustive_runners_up(&self, leader: WordId, top: usize) -> Vec<Hint> {
        let best = BestMoves::new(top, IMPOSSIBLE);
        _ = self.exhaust(EXHAUSTIVE_WORK, |searcher, start| {
            searcher.try_first_moves(start, &best)
        });
        let guesses = best.moves().into_iter().map(|tried| tried.guess);
        let others = guesses.filter(|&guess| guess != leader).take(top - 1);
        others
            .filter_map(|guess| self.exhaustive_plan(guess))
            .collect()
    }

    fn exhaustive_plan(&self, guess: WordId) -> Option<Hint> {
        let tree = self.exhaust(2 * EXHAUSTIVE_WORK, |searcher, start| {
            searcher.tree_after(start, guess)
        });
        let plan = self.plan(&tree.ok()?);
        // The best plan under a milder penalty is also the best under a strict one if it never loses.
        let exact = self.penalty == Penalty::STRICT || plan.win_chance == Some(1.0);
        Some(Hint { exact, ..plan })
    }

    fn rollouts(&self) -> Rollouts<'_, C> {
        Rollouts::new(self.problem, self.frame, self.budget)
    }

    /// Fills `hints` up to `top`, leaving a first plan in its place. Returns the size of any sample.
    fn fill_by_rollouts(&self, hints: &mut Vec<Hint>, top: usize) -> Result<Option<usize>> {
        if hints.len() >= top || (self.problem.candidates.len() == 1 && !hints.is_empty()) {
            return Ok(None);
        }
        let rollouts = self.rollouts();
        let add = |hints: &mut Vec<Hint>, guesses: Vec<WordId>| {
            let settled = hints.len().min(1);
            let guesses = guesses.into_par_iter().with_max_len(1);
            hints.par_extend(guesses.map(|guess| self.rolled_out(&rollouts, guess)));
            hints[settled..].sort_by(|left, right| self.fault(left).total_cmp(&self.fault(right)));
        };
        let mut sampled = None;
        if hints.is_empty() {
            let (count, effort) = self.effort();
            let shortlist;
            (shortlist, sampled) = rollouts.shortlist(count, effort, self.budget)?;
            add(hints, shortlist);
            // The way out of a trap is often a guess that finds few letters, which looks unpromising.
            if hints.first().is_some_and(|leader| self.is_trap(leader)) {
                let (mut more, _) =
                    rollouts.shortlist(count * TRAP_BREADTH, effort, self.budget)?;
                more.retain(|&guess| hints.iter().all(|hint| hint.guess != guess));
                add(hints, more);
                hints.sort_by(|left, right| self.fault(left).total_cmp(&self.fault(right)));
            }
        }
        if hints.len() < top {
            let ranking = rank(self.problem, Measure::Entropy, top, self.budget.watch())?;
            let is_wanted = |rating: &Hint| {
                rating.groups > 1 && hints.iter().all(|plan| plan.guess != rating.guess)
            };
            let ratings = ranking
                .hints
                .into_iter()
                .filter(is_wanted)
                .take(top - hints.len());
            let guesses = ratings.map(|rating| rating.guess).collect();
            add(hints, guesses);
        }
        Ok(sampled)
    }

    /// Whether the letters that the mode makes it keep may lose the game, even after `leader`.
    fn is_trap(&self, leader: &Hint) -> bool {
        self.problem.mode != Mode::Normal
            && self.problem.space.is_wordle()
            && self.problem.candidates.len() <= MOST_TO_RESCUE
            && leader
                .win_chance
                .is_some_and(|chance| chance < 1.0 - TRAP_RISK)
    }

    /// How many moves to roll out, and how thoroughly.
    fn effort(&self) -> (usize, Effort) {
        let (moves, least, extra) = match self.problem.candidates.len() {
            ..=150 if self.problem.space.has_few_outcomes() => (10, 1, 6),
            ..=1000 if self.problem.space.has_few_outcomes() => (8, 1, 2),
            _ if self.problem.space.has_few_outcomes() => (5, 1, 0),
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

    fn rolled_out(&self, rollouts: &Rollouts<C>, guess: WordId) -> Hint {
        let roll_out = |effort, work| {
            let tree = rollouts.tree_after(guess, effort, &self.budget.for_work(work));
            tree.ok().map(|tree| self.plan(&tree))
        };
        let (size, (_, effort)) = (self.problem.candidates.len(), self.effort());
        let Some(plan) = roll_out(effort, ROLLOUT_WORK) else {
            return one_at_a_time(rate(self.problem, guess));
        };
        if plan.win_chance == Some(1.0)
            || !self.is_uniform
            || size > MOST_TO_RESCUE
            || self.frame.columns() > MANY_GUESSES
        {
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
    fn fault(&self, plan: &Hint) -> f64 {
        let penalty = self.effort().1.penalty.0 as f64;
        plan.expected.unwrap_or_default() + penalty * (1.0 - plan.win_chance.unwrap_or(0.0))
    }

    fn plan(&self, tree: &Tree) -> Hint {
        let (record, weight) = (tree.record(self.problem), self.problem.total_weight());
        Hint {
            expected: Some(record.weighted as f64 / weight as f64),
            worst: Some(record.worst),
            win_chance: Some((weight - record.lost) as f64 / weight as f64),
            ..rate(self.problem, tree.guess)
        }
    }
}

/// The estimate of last resort: the words that a guess leaves are then tried one at a time.
fn one_at_a_time(rating: Hint) -> Hint {
    Hint {
        expected: Some(1.0 + (rating.words_left + 1.0) / 2.0 - rating.chance),
        ..rating
    }
}
