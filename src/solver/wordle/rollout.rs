//! Good strategies found quickly, by searching only the most promising moves of each position.

use rayon::prelude::*;

use super::search::{
    Breadth, Frame, IMPOSSIBLE, Move, Partition, Penalty, Position, Searcher, Transpositions,
};
use crate::error::{Error, Result};
use crate::solver::budget::{Budget, Stopped};
use crate::solver::ranking::rank_within;
use crate::solver::space::lanes::{BLOCK, Code};
use crate::solver::{Hint, Measure, Problem, Tree};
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
/// Past this many guesses, or with few outcomes, rollouts are long, and make do with fewer pairs
/// of guess and candidate: in the ranking for the shortlist, and in the scans of each turn.
pub const MANY_GUESSES: usize = 50_000;
const SHORTLIST_PAIRS: usize = 40_000_000;
const PAIRS_A_TURN: usize = 6 << 20;
/// The most blocks of guesses that a scan then reads.
const BLOCKS_OF_MANY: usize = 256;

/// A position prepared for rollouts.
pub(crate) struct Rollouts<'a, C> {
    problem: &'a Problem<'a>,
    whole: &'a Frame<'a, C>,
    /// The frame to use instead of the whole one, unless the position is too large for that.
    pruned: Option<Frame<'a, C>>,
    /// Fixed beforehand: what a table forgets can change the strategy found.
    most_table_bytes: usize,
    /// The bytes of outcomes that the scans of one turn may read.
    most_bytes: usize,
}

impl<'a, C: Code> Rollouts<'a, C> {
    pub fn new(problem: &'a Problem<'a>, whole: &'a Frame<'a, C>, budget: &Budget) -> Self {
        let is_long = whole.columns() > MANY_GUESSES || problem.space.has_few_outcomes();
        let most_bytes = if is_long { PAIRS_A_TURN } else { MOST_BYTES };
        let is_small = whole.pairs() <= most_bytes / size_of::<C>();
        let prune = || Position::start(whole, None).own_frame().stored(budget);
        Self {
            problem,
            whole,
            most_bytes,
            most_table_bytes: budget.free_bytes() / 16,
            pruned: is_small.then(prune),
        }
    }

    fn start(&self) -> Position<'_, C> {
        let frame = self.pruned.as_ref().unwrap_or(self.whole);
        Position::start(frame, self.problem.guesses_left)
    }

    /// The `count` most promising guesses, and the size of the sample behind them if there was one.
    pub fn shortlist(
        &self,
        count: usize,
        effort: Effort,
        budget: &Budget,
    ) -> Result<(Vec<WordId>, Option<usize>)> {
        let start = self.start();
        if self.pruned.is_some() && self.problem.space.is_wordle() {
            let moves = self.search(effort, budget, |searcher| {
                searcher.favourites(&start, count, IMPOSSIBLE)
            });
            let moves = moves.map_err(|Stopped| Error::Interrupted)?;
            return Ok((moves.iter().map(|played| played.guess).collect(), None));
        }
        let (mut guesses, sampled) =
            shortlist_by_entropy(self.problem, &start, CONSIDERED.max(count), budget)?;
        guesses.truncate(count);
        Ok((guesses, sampled))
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
        let affordable =
            self.most_bytes / (rows * BLOCK * size_of::<C>().pow(2)) / rows.div_ceil(HUGE);
        let most_blocks = match self.whole.columns() {
            ..=MANY_GUESSES => usize::MAX,
            _ => BLOCKS_OF_MANY,
        };
        let breadth = Breadth::Narrow {
            least: effort.least,
            step: match effort.extra {
                0 => u64::MAX,
                extra => self.problem.total_weight().div_ceil(extra as u64),
            },
            rescuers: effort.rescuers,
            most_blocks: match self.pruned {
                Some(_) => usize::MAX,
                None => (affordable * (effort.least + effort.rescuers)).clamp(1, most_blocks),
            },
        };
        // The wider the search, the more positions it meets, and meets again.
        let table_bytes = 128 * rows * (effort.least + effort.rescuers).pow(2);
        let table = Transpositions::new(table_bytes.min(self.most_table_bytes));
        work(&Searcher::new(effort.penalty, breadth, budget, &table))
    }
}

/// The `count` guesses of highest entropy, the most promising in `start` first, and the size of the
/// sample behind them if there was one. Of guesses that are symmetric, one is listed.
pub fn shortlist_by_entropy<C: Code>(
    problem: &Problem,
    start: &Position<C>,
    count: usize,
    budget: &Budget,
) -> Result<(Vec<WordId>, Option<usize>)> {
    let mut allowed = problem.allowed.to_vec();
    if let Some(symmetry) = problem.symmetry(budget) {
        symmetry.keep_distinct(
            problem.space.spelling(),
            problem.candidates,
            &mut allowed,
            |&guess| guess,
        );
    }
    let most_pairs = if allowed.len() > MANY_GUESSES || !problem.space.is_wordle() {
        SHORTLIST_PAIRS
    } else {
        usize::MAX
    };
    let ranking = rank_within(
        &Problem {
            allowed: &allowed,
            ..*problem
        },
        Measure::Entropy,
        count,
        most_pairs,
        budget,
    )?;
    let promise = |hint: &Hint| {
        budget.check().map_err(|Stopped| Error::Interrupted)?;
        Ok((
            Partition::new(start, Move::of(hint.guess)).promise(start),
            hint.guess,
        ))
    };
    let mut guesses = ranking
        .hints
        .par_iter()
        .with_min_len(16)
        .map(promise)
        .collect::<Result<Vec<_>>>()?;
    guesses.sort_by_key(|&(promise, _)| promise);
    Ok((
        guesses.into_iter().map(|(_, guess)| guess).collect(),
        ranking.sampled,
    ))
}
