//! Runs an exhaustive search, and keeps a good strategy in hand in case it is stopped.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::improve::Improver;
use super::search::{
    BestMoves, Breadth, Cost, Frame, IMPOSSIBLE, Move, Observer, Penalty, Position, Searcher,
    Transpositions, Traps, Tried,
};
use super::strategies::Strategies;
use super::tree::Record;
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::budget::{Budget, Stopped};
use crate::solver::space::lanes::{Code, with_code};
use crate::solver::space::symmetry::Symmetry;
use crate::solver::{Goal, Limits, Line, Problem, Search, Solution, Tree, Verdict, Work};
use crate::words::WordId;

/// How long the exhaustive search first runs. Each later spell is twice as long.
const FIRST_SPELL: Duration = Duration::from_secs(1);
/// With more pairs of guess and candidate than this, a proof of the best opener is out of reach,
/// and finding strategies gets most of the time.
const MOST_PAIRS_TO_PROVE: usize = 60_000_000;
/// The work for a first strategy, and again for a bound, if the search is stopped before it has one.
const OVERTIME: Work = 50_000_000;
/// A frame for a whole problem is scored on demand unless its size is in this range.
const WORTH_STORING: RangeInclusive<usize> = 16..=4000;
/// The table stops growing at this many pairs of candidates.
const MOST_PAIRS_FOR_TABLE: usize = 80_000_000;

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
    table: Transpositions,
    symmetry: Option<&'a Symmetry>,
    traps: Option<&'a Traps<'a>>,
    in_hand: Strategies<'a>,
    /// No strategy costs less.
    lower_bound: AtomicU64,
}

impl<C: Code> Proof<'_, C> {
    fn run(problem: &Problem, search: &Search, watch: &Watch) -> Verdict {
        // A share is left for what is too small to count.
        let limits = Limits {
            time: search.time,
            memory: search.memory / 2,
            work: None,
        };
        let budget = &Budget::new(limits, watch);
        let (size, symmetry) = (problem.candidates.len(), problem.symmetry(budget));
        // The table is cleared before use, so it is kept to what a search of this size tends to fill.
        let bytes_per_pair = match (search.opener, symmetry) {
            (None, None) if size.saturating_mul(problem.allowed.len()) <= MOST_PAIRS_TO_PROVE => 16,
            _ => 1,
        };
        let wanted = size.saturating_mul(size + 256).min(MOST_PAIRS_FOR_TABLE) * bytes_per_pair;
        let traps = Traps::find(problem, watch);
        let mut frame = Frame::whole(problem);
        // After a given opener, all but small groups move to frames of their own.
        if search.opener.is_none() && WORTH_STORING.contains(&size) {
            frame = frame.stored(budget);
        }
        let counted =
            Position::start(&frame, problem.guesses_left).counting_bound(Penalty::FORBIDDEN);
        let proof = Proof::<C> {
            problem,
            search,
            budget,
            frame: &frame,
            table: Transpositions::new(wanted.min(search.memory / 4)),
            symmetry,
            traps: traps.as_ref(),
            in_hand: Strategies::new(problem, search),
            lower_bound: counted.into(),
        };
        proof.verdict()
    }

    /// Alternates between the exhaustive search and finding strategies, in ever longer spells.
    fn verdict(&self) -> Verdict {
        let is_huge = self.frame.pairs() > MOST_PAIRS_TO_PROVE;
        let is_out_of_reach = is_huge && self.search.opener.is_none();
        let mut improver = Improver::new(self.problem, self.search, self.frame, self.traps);
        let mut first_moves = Vec::new();
        let mut spell = (self.search.time).map_or(FIRST_SPELL, |time| FIRST_SPELL.min(time / 4));
        let mut has_exact_strategy = false;
        for turn in 0.. {
            if turn > 0 || !is_out_of_reach {
                // Each spell starts afresh, but the table remembers the work of the last.
                let (budget, mut leaders) = (self.budget.for_time(spell), Vec::new());
                match self.exhaust(&budget, &mut leaders) {
                    Ok(trees) => return self.proven(trees),
                    // Only a game too long to search stops it early, and more time would not help.
                    Err(Stopped) if budget.check().is_ok() => break,
                    Err(Stopped) => has_exact_strategy |= !leaders.is_empty(),
                }
            }
            if !has_exact_strategy {
                let share = match self.in_hand.kept().len() {
                    _ if is_out_of_reach => spell * 4,
                    0 if is_huge => spell,
                    _ => spell / 4,
                };
                let time = self
                    .search
                    .time
                    .map_or(share, |time| share.min(time / 4 * 3));
                _ = improver.run(&self.budget.for_time(time), &self.in_hand, self);
            }
            self.raise_bound(
                &mut first_moves,
                &self.budget.for_time(spell / 2),
                spell / 16,
            );
            if self.budget.check().is_err() {
                break;
            }
            spell = spell.saturating_mul(2);
        }
        if self.in_hand.kept().is_empty() && !is_huge {
            _ = improver.run(&self.budget.overtime(OVERTIME), &self.in_hand, self);
        }
        if !is_out_of_reach {
            self.raise_bound(
                &mut first_moves,
                &self.budget.overtime(OVERTIME),
                Duration::from_millis(20),
            );
        }
        let kept = std::mem::take(&mut *self.in_hand.kept());
        match self.lower_bound.load(Relaxed) {
            IMPOSSIBLE.. => Verdict::Unsolvable,
            cost if kept.is_empty() => Verdict::Undecided {
                lower_bound: self.mean(cost),
            },
            cost => self.solution(kept, cost, false),
        }
    }

    fn searcher<'s>(&'s self, budget: &'s Budget) -> Searcher<'s> {
        Searcher {
            symmetry: self.symmetry,
            traps: self.traps,
            ..Searcher::new(Penalty::FORBIDDEN, Breadth::Full, budget, &self.table)
        }
    }

    fn start(&self, limit: Option<u32>) -> Position<'_, C> {
        Position::start(self.frame, limit)
    }

    /// The proven best strategies. If stopped, `leaders` has the best first moves so far, each with
    /// the limit on guesses under which it was found.
    fn exhaust(
        &self,
        budget: &Budget,
        leaders: &mut Vec<(WordId, Option<u32>)>,
    ) -> Result<Vec<Tree>, Stopped> {
        let searcher = Searcher {
            observer: Some(self),
            ..self.searcher(budget)
        };
        let longest = self.problem.candidates.len() as u32 + 1;
        let limits = match self.search.goal {
            Goal::FewestGuesses => vec![self.problem.guesses_left],
            Goal::ShortestWorstCase => {
                let most = (self.problem.guesses_left).map_or(longest, |left| left.min(longest));
                (1..=most).map(Some).collect()
            }
        };
        // The best move is found on its own first, so that it is the same for every `top`.
        for limit in limits {
            for places in [1, self.search.places()] {
                if leaders.len() >= places {
                    continue;
                }
                let best = BestMoves::new(places, IMPOSSIBLE);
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
            self.searcher(self.budget)
                .tree_after(&self.start(limit), guess)
        };
        leaders.iter().map(write_out).collect()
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

    /// Raises the lower bound by what the table knows, and by scans for a `time`. The first `moves`
    /// are listed once, within the `budget`, and keep their bounds.
    fn raise_bound(&self, moves: &mut Vec<Move>, budget: &Budget, time: Duration) {
        let start = self.start(self.problem.guesses_left);
        if moves.is_empty() {
            *moves = match self.search.opener {
                Some(guess) => vec![Move::of(guess)],
                None => match self.searcher(budget).moves_below(&start, IMPOSSIBLE) {
                    Ok((moves, _)) => moves,
                    Err(Stopped) => return,
                },
            };
        }
        moves.sort_unstable_by_key(|played| played.bound);
        let (budget, mut least) = (budget.for_time(time), IMPOSSIBLE);
        for played in moves {
            if played.bound < least && (least == IMPOSSIBLE || budget.check().is_ok()) {
                played.bound =
                    (self.searcher(&budget).bound_of(&start, *played, least)).max(played.bound);
            }
            least = least.min(played.bound);
        }
        self.lower_bound.fetch_max(least, Relaxed);
    }

    fn mean(&self, cost: Cost) -> f64 {
        cost as f64 / self.problem.total_weight() as f64
    }

    fn proven(&self, trees: Vec<Tree>) -> Verdict {
        let with_record = |tree: Tree| {
            let record = tree.record(self.problem);
            (tree, record)
        };
        let found: Vec<_> = trees.into_iter().map(with_record).collect();
        match found.first() {
            Some(&(_, Record { weighted, .. })) => self.solution(found, weighted, true),
            None => Verdict::Unsolvable,
        }
    }

    fn solution(&self, mut found: Vec<(Tree, Record)>, lower_bound: Cost, proven: bool) -> Verdict {
        let line = |(tree, record): &(Tree, Record)| Line {
            guess: tree.guess,
            total: record.total,
            mean: self.mean(record.weighted),
            worst: record.worst,
        };
        Verdict::Solved(Solution {
            lines: found.iter().map(line).collect(),
            tree: found.swap_remove(0).0,
            lower_bound: self.mean(lower_bound),
            proven,
        })
    }
}

impl<C: Code> Observer for Proof<'_, C> {
    fn progress(&self, task: &str, done: usize, total: usize) {
        let best = self
            .in_hand
            .kept()
            .first()
            .map(|(_, record)| record.weighted);
        let gap = best.map_or(String::new(), |best| {
            let [best, bound] = [best, self.lower_bound.load(Relaxed)].map(|cost| self.mean(cost));
            format!(": mean {best:.4}, none below {bound:.4}")
        });
        (self.budget.watch()).progress(&format!("{task}{gap}"), done as u64, total as u64);
    }

    fn found(&self, guess: WordId, guesses_left: u32) {
        // Written out now, so that Ctrl-C need not wait for it.
        if let Ok(tree) = self
            .searcher(self.budget)
            .tree_after(&self.start(Some(guesses_left)), guess)
        {
            self.in_hand.offer(&tree);
        }
    }
}
