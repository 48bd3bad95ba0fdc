//! Good strategies found quickly, by searching only the most promising moves of each position.

use super::search::{
    Breadth, Frame, IMPOSSIBLE, Move, Partition, Penalty, Position, Searcher, Table,
};
use crate::error::{Error, Result};
use crate::solver::budget::{Budget, Stopped};
use crate::solver::space::lanes::{BLOCK, Code};
use crate::solver::{Measure, Problem, Tree, rank};
use crate::words::WordId;

/// How thorough a rollout is.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The moves that every position tries.
    pub least: usize,
    /// Further moves, shared among the positions of each turn by how likely they are to arise.
    pub extra: usize,
    /// Further moves for a position in which those all lose some game.
    pub rescuers: usize,
    pub penalty: Penalty,
}

/// Up to this many bytes of outcomes, a position is searched with every guess at hand.
const MOST_BYTES: usize = 48 << 20;
/// In a larger one, this many guesses of highest entropy are considered for the first move.
const CONSIDERED: usize = 48;
/// Past this many candidates, merely dividing them takes much of the time, so scans get less.
const HUGE: usize = 60_000;
const MOST_ALIKE: usize = 40;

/// A position prepared for rollouts.
pub(crate) struct Rollouts<'a, C> {
    problem: &'a Problem<'a>,
    /// The problem's own limit, unless it is changed.
    pub guesses_left: Option<u32>,
    whole: &'a Frame<'a, C>,
    /// The frame to use instead of the whole one, unless the position is too large for that.
    pruned: Option<Frame<'a, C>>,
    /// Fixed beforehand: what a table forgets can change the strategy found.
    most_table_bytes: usize,
}

impl<'a, C: Code> Rollouts<'a, C> {
    pub fn new(problem: &'a Problem<'a>, whole: &'a Frame<'a, C>, budget: &Budget) -> Self {
        let is_small = whole.rows() * whole.columns() * size_of::<C>() <= MOST_BYTES;
        let prune = || Position::start(whole, None).own_frame().stored(budget);
        Self {
            problem,
            guesses_left: problem.guesses_left,
            whole,
            most_table_bytes: budget.free_bytes() / 16,
            pruned: is_small.then(prune),
        }
    }

    fn start(&self) -> Position<'_, C> {
        let frame = self.pruned.as_ref().unwrap_or(self.whole);
        Position::start(frame, self.guesses_left)
    }

    /// The `count` most promising guesses, and the size of the sample behind them if there was one.
    pub fn shortlist(
        &self,
        count: usize,
        effort: Effort,
        budget: &Budget,
    ) -> Result<(Vec<WordId>, Option<usize>)> {
        let start = self.start();
        let guesses = |moves: &[Move]| moves.iter().take(count).map(|m| m.guess).collect();
        let is_tabulated = !self.problem.space.is_wordle();
        if self.pruned.is_some() && !is_tabulated {
            let moves = self.search(effort, budget, |searcher| {
                searcher.favourites(&start, count, IMPOSSIBLE)
            });
            return Ok((guesses(&moves.map_err(|Stopped| Error::Interrupted)?), None));
        }
        // A script's game may have hundreds of guesses that mirror each other. One of each will do.
        let top = CONSIDERED.max(count);
        let mut ranking = rank(
            self.problem,
            Measure::Entropy,
            if is_tabulated { top * MOST_ALIKE } else { top },
            budget.watch(),
        )?;
        ranking
            .hints
            .dedup_by_key(|rating| (rating.entropy, rating.chance));
        ranking.hints.truncate(top);
        let mut moves: Vec<_> = (ranking.hints.iter().map(|r| Move::of(r.guess))).collect();
        moves.sort_by_cached_key(|&played| Partition::new(&start, played).promise(&start));
        Ok((guesses(&moves), ranking.sampled))
    }

    /// A good strategy that opens with `guess`.
    pub fn tree_after(
        &self,
        guess: WordId,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Tree, Stopped> {
        self.search(effort, budget, |searcher| {
            searcher.tree_after(&self.start(), guess)
        })
    }

    fn search<T>(&self, effort: Effort, budget: &Budget, work: impl FnOnce(&Searcher) -> T) -> T {
        let rows = self.whole.rows();
        // Wider outcomes come with longer words, which take longer to score as well.
        let affordable = MOST_BYTES / (rows * BLOCK * size_of::<C>().pow(2)) / rows.div_ceil(HUGE);
        let breadth = Breadth::Narrow {
            least: effort.least,
            step: match effort.extra {
                0 => u64::MAX,
                extra => self.problem.total_weight().div_ceil(extra as u64),
            },
            rescuers: effort.rescuers,
            most_blocks: match self.pruned {
                Some(_) => usize::MAX,
                None => (affordable * (effort.least + effort.rescuers)).max(1),
            },
        };
        // The wider the search, the more positions it meets, and meets again.
        let table_bytes = 128 * rows * (effort.least + effort.rescuers).pow(2);
        work(&Searcher {
            penalty: effort.penalty,
            breadth,
            budget,
            table: &Table::new(table_bytes.min(self.most_table_bytes)),
        })
    }
}
