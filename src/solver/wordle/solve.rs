//! Runs an exhaustive search, and keeps a good strategy in hand in case it is stopped.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::rollout::{Effort, Rollouts};
use super::search::{
    BestMoves, Breadth, Cost, Frame, IMPOSSIBLE, Move, Penalty, Position, Searcher, Table, Tried,
};
use super::symmetry::mirror_images;
use super::tree::Record;
use crate::error::Result;
use crate::solver::budget::{Budget, Stopped};
use crate::solver::space::lanes::{Code, with_code};
use crate::solver::{Goal, Limits, Line, Problem, Search, Solution, Tree, Verdict};
use crate::watch::Watch;
use crate::words::WordId;

/// How long the exhaustive search runs before it first makes way for rollouts.
const FIRST_SPELL: Duration = Duration::from_secs(10);
/// How long each step of winding up may take, once the search has been told to stop.
const GRACE: Duration = Duration::from_millis(500);
/// Rollouts stop widening here: the exhaustive search is then no slower.
const WIDEST_ROLLOUT: usize = 64;
/// A frame for a whole problem is scored on demand unless its size is in this range.
const WORTH_STORING: RangeInclusive<usize> = 16..=4000;
const LARGEST_TABLE: usize = 1 << 31;

/// A strategy, with its figures.
struct Found {
    tree: Tree,
    record: Record,
}

/// Searches for the best strategy that always wins.
///
/// When time is up, or on Ctrl-C, gives the best so far. A proven result, and its choice among
/// equal moves, depends neither on the number of threads nor on the memory allowed.
pub fn solve(problem: &Problem, search: &Search, watch: &Watch) -> Result<Verdict> {
    let problem = &problem.trimmed_for(search.top);
    Ok(with_code!(problem.space, C => Proof::<C>::run(problem, search, watch)))
}

/// The state of one call of [`solve`].
struct Proof<'a, C> {
    problem: &'a Problem<'a>,
    search: &'a Search,
    budget: &'a Budget,
    frame: &'a Frame<'a, C>,
    table: Table,
}

impl<C: Code> Proof<'_, C> {
    fn run(problem: &Problem, search: &Search, watch: &Watch) -> Verdict {
        let size = problem.candidates.len();
        // The table is cleared before use, so it is kept to what a search of this size tends to fill.
        let bytes_per_pair = if search.opener.is_some() { 1 } else { 16 };
        let wanted = (size * size * bytes_per_pair + size * 256).min(LARGEST_TABLE);
        let table_bytes = wanted.min(search.memory / 4);
        // A share is left for what is too small to count.
        let limits = Limits {
            time: search.time,
            memory: search.memory / 2,
            work: None,
        };
        let budget = &Budget::new(limits, watch);
        let mut frame = Frame::whole(problem);
        // After a given opener, all but small groups move to frames of their own.
        if search.opener.is_none() && WORTH_STORING.contains(&size) {
            frame = frame.stored(budget);
        }
        let proof = Proof::<C> {
            problem,
            search,
            budget,
            frame: &frame,
            table: Table::new(table_bytes),
        };
        proof.verdict()
    }

    /// Alternates between the exhaustive search and rollouts, in ever longer spells.
    fn verdict(&self) -> Verdict {
        let mut in_hand = Vec::new();
        let mut spell = (self.search.time).map_or(FIRST_SPELL, |time| FIRST_SPELL.min(time / 4));
        let mut breadth = 1;
        loop {
            // Each spell starts afresh, but the table remembers the work of the last.
            let mut leaders = Vec::new();
            let budget = self.budget.for_time(spell);
            match self.exhaust(&budget, &mut leaders) {
                Ok(found) if found.is_empty() => return Verdict::Unsolvable,
                Ok(found) => return self.solution(found, true),
                Err(Stopped) => {}
            }
            // Only a game too long to search stops it early, and more time would not help.
            let is_hopeless = budget.check().is_ok();
            let grace = self.budget.overtime(GRACE);
            for &(guess, limit) in &leaders {
                if let Ok(tree) = self.searcher(&grace).tree_after(&self.start(limit), guess) {
                    self.keep(tree, &mut in_hand);
                }
            }
            let needs_rollouts = leaders.is_empty() || in_hand.is_empty();
            if needs_rollouts {
                self.roll_out(&mut breadth, spell / 2, &mut in_hand);
            }
            if self.budget.check().is_err() || is_hopeless {
                return self.solution(in_hand, false);
            }
            // Once the search finds strategies of its own, rollouts have nothing to add.
            spell = spell.saturating_mul(if needs_rollouts { 3 } else { 1000 });
        }
    }

    fn searcher<'s>(&'s self, budget: &'s Budget) -> Searcher<'s> {
        Searcher {
            penalty: Penalty::FORBIDDEN,
            breadth: Breadth::Full,
            budget,
            table: &self.table,
        }
    }

    fn start(&self, limit: Option<u32>) -> Position<'_, C> {
        Position::start(self.frame, limit)
    }

    fn top(&self) -> usize {
        if self.search.opener.is_some() {
            1
        } else {
            self.search.top.max(1)
        }
    }

    /// The proven best strategies. If stopped, `leaders` has the best first moves so far, each with
    /// the limit on guesses under which it was found.
    fn exhaust(
        &self,
        budget: &Budget,
        leaders: &mut Vec<(WordId, Option<u32>)>,
    ) -> Result<Vec<Found>, Stopped> {
        let searcher = self.searcher(budget);
        let longest = self.problem.candidates.len() as u32 + 1;
        let limits = match self.search.goal {
            Goal::FewestGuesses => vec![self.problem.guesses_left],
            Goal::ShortestWorstCase => {
                let most = self
                    .problem
                    .guesses_left
                    .map_or(longest, |left| left.min(longest));
                (1..=most).map(Some).collect()
            }
        };
        // The best move is found on its own first, so that it is the same for every `top`.
        for limit in limits {
            for places in [1, self.top()] {
                if leaders.len() >= places {
                    continue;
                }
                let best = self.best(places);
                let ended = self.try_openers(&searcher, &self.start(limit), &best);
                for Tried { guess, .. } in best.moves() {
                    if leaders.len() < places && leaders.iter().all(|leader| leader.0 != guess) {
                        leaders.push((guess, limit));
                    }
                }
                ended?;
                if leaders.is_empty() {
                    break;
                }
            }
        }
        let write_out = |&(guess, limit): &(WordId, _)| {
            Ok(self.found(searcher.tree_after(&self.start(limit), guess)?))
        };
        leaders.iter().map(write_out).collect()
    }

    fn best(&self, places: usize) -> BestMoves {
        let Problem {
            space,
            candidates,
            allowed,
            ..
        } = self.problem;
        let best = BestMoves::new(places, IMPOSSIBLE);
        // Looking for symmetries reads the whole table, which pays only near the start of a game.
        let is_early = candidates.len() * 2 >= allowed.len();
        if places == 1
            && is_early
            && self.search.opener.is_none()
            && !space.is_wordle()
            && self.problem.mode == crate::solver::Mode::Normal
        {
            return best.barring(mirror_images(self.problem));
        }
        best
    }

    fn try_openers(
        &self,
        searcher: &Searcher,
        start: &Position<C>,
        best: &BestMoves,
    ) -> Result<(), Stopped> {
        let Some(guess) = self.search.opener else {
            return searcher.try_first_moves(start, best);
        };
        let cost = searcher.cost_of(start, Move::of(guess), IMPOSSIBLE)?;
        if cost < IMPOSSIBLE {
            best.offer(Tried {
                cost,
                order: 0,
                guess,
            });
        }
        Ok(())
    }

    /// Rolls out with a growing `breadth` for a `spell`, and if need be for a moment after time is up.
    fn roll_out(&self, breadth: &mut usize, spell: Duration, in_hand: &mut Vec<Found>) {
        let effort = |least| Effort {
            least,
            extra: 0,
            rescuers: 4 * least,
            penalty: Penalty::FORBIDDEN,
        };
        let mut rollouts = Rollouts::new(self.problem, self.frame, self.budget);
        let guesses = match self.search.opener {
            Some(guess) => vec![guess],
            None => (rollouts.shortlist(
                self.top().max(4),
                effort(1),
                &self.budget.overtime(Duration::MAX),
            ))
            .map_or(Vec::new(), |(guesses, _)| guesses),
        };
        let (budget, grace) = (self.budget.for_time(spell), self.budget.overtime(GRACE));
        while *breadth <= WIDEST_ROLLOUT {
            for &guess in &guesses {
                let budget = if in_hand.is_empty() && *breadth == 1 {
                    &grace
                } else {
                    &budget
                };
                match rollouts.tree_after(guess, effort(*breadth), budget) {
                    Ok(tree) => self.keep(tree, in_hand),
                    Err(Stopped) if budget.check().is_err() => return,
                    Err(Stopped) => {}
                }
            }
            // For the shortest worst case, the next round aims one guess below the best so far.
            match in_hand.first().map(|found| found.record.worst) {
                Some(worst @ 2..)
                    if self.search.goal == Goal::ShortestWorstCase
                        && rollouts.guesses_left != Some(worst - 1) =>
                {
                    rollouts.guesses_left = Some(worst - 1);
                }
                _ => *breadth *= 2,
            }
        }
    }

    fn found(&self, tree: Tree) -> Found {
        let record = tree.record(self.problem);
        Found { tree, record }
    }

    /// Adds `tree` to the best strategies in hand, if it always wins and is good enough.
    fn keep(&self, tree: Tree, in_hand: &mut Vec<Found>) {
        in_hand.extend(Some(self.found(tree)).filter(|found| found.record.lost == 0));
        in_hand.sort_by_key(|Found { record, .. }| match self.search.goal {
            Goal::FewestGuesses => (0, record.weighted),
            Goal::ShortestWorstCase => (record.worst, record.weighted),
        });
        let mut guesses = HashSet::new();
        in_hand.retain(|found| guesses.insert(found.tree.guess));
        in_hand.truncate(self.top());
    }

    fn solution(&self, mut found: Vec<Found>, proven: bool) -> Verdict {
        let mean = |cost: Cost| cost as f64 / self.problem.total_weight() as f64;
        let line = |Found { tree, record }: &Found| Line {
            guess: tree.guess,
            total: record.total,
            mean: mean(record.weighted),
            worst: record.worst,
        };
        let lines: Vec<_> = found.iter().map(line).collect();
        let Some(first) = lines.first() else {
            return match self.lower_bound() {
                IMPOSSIBLE.. => Verdict::Unsolvable,
                cost => Verdict::Undecided {
                    lower_bound: mean(cost),
                },
            };
        };
        Verdict::Solved(Solution {
            lower_bound: if proven {
                first.mean
            } else {
                mean(self.lower_bound())
            },
            lines,
            tree: found.swap_remove(0).tree,
            proven,
        })
    }

    /// The best bound on the cost that the table gives, or a scan that fits in the time of grace.
    fn lower_bound(&self) -> Cost {
        let grace = self.budget.overtime(GRACE);
        let (searcher, start) = (self.searcher(&grace), self.start(self.problem.guesses_left));
        let moves = match self.search.opener {
            Some(guess) => Ok(vec![Move::of(guess)]),
            None => searcher
                .moves_below(&start, IMPOSSIBLE)
                .map(|(moves, _)| moves),
        };
        let Ok(mut moves) = moves else {
            return start.counting_bound(Penalty::FORBIDDEN);
        };
        moves.sort_unstable_by_key(|played| played.bound);
        let mut least = IMPOSSIBLE;
        for played in moves {
            if played.bound >= least || (least < IMPOSSIBLE && grace.check().is_err()) {
                return least.min(played.bound);
            }
            least = least.min(searcher.bound_of(&start, played).max(played.bound));
        }
        least
    }
}
