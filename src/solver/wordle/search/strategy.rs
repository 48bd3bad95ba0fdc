//! Turns costs back into moves, to write out the strategy that a search has found.
//!
//! The table keeps only costs. The moves are found again in a fixed order, so the strategy does
//! not depend on what the table happened to keep or on how threads were timed.

use rayon::prelude::*;

use super::{BestMoves, Breadth, IMPOSSIBLE, Move, Partition, Position, Searcher};
use crate::solver::budget::Stopped;
use crate::solver::space::lanes::Code;
use crate::solver::{Mode, Outcome, Tree};
use crate::words::WordId;

/// Outside normal mode, a position with this many candidates is written out in a frame of its own.
const FEWEST_TO_REFRAME: usize = 16;

impl Searcher<'_> {
    /// The best strategy that opens with `guess`, which must have a possible cost.
    pub fn tree_after<C: Code>(
        &self,
        position: &Position<C>,
        guess: WordId,
    ) -> Result<Tree, Stopped> {
        let legal = position.legal();
        let position = position.with_legal(&legal);
        let partition = self.play(&position, Move::of(guess))?;
        let children: Vec<_> = partition.children(&position).collect();
        let branch = |(outcome, child): &(Outcome, Position<C>)| Ok((*outcome, self.tree(child)?));
        let mut branches: Vec<_> = if self.shares(&position) {
            children.par_iter().map(branch).collect::<Result<_, _>>()?
        } else {
            children.iter().map(branch).collect::<Result<_, _>>()?
        };
        branches.sort_unstable_by_key(|&(outcome, _)| outcome);
        Ok(Tree {
            guess,
            is_answer: partition.won > 0,
            branches,
        })
    }

    /// The same if `guess` turns out to have a possible cost.
    pub fn winning_tree_after<C: Code>(
        &self,
        position: &Position<C>,
        guess: WordId,
    ) -> Result<Option<Tree>, Stopped> {
        let cost = self.cost_of(position, Move::of(guess), IMPOSSIBLE);
        let is_possible = self
            .unless_stopped(cost)?
            .is_some_and(|cost| cost < IMPOSSIBLE);
        match is_possible {
            true => self.unless_stopped(self.tree_after(position, guess)),
            false => Ok(None),
        }
    }

    /// Searches the branches of `tree` again, and keeps whichever is cheaper. What it has replaced
    /// stays if it is stopped.
    pub fn improve<C: Code>(&self, position: &Position<C>, tree: &mut Tree) -> Result<(), Stopped> {
        let legal = position.legal();
        let position = position.with_legal(&legal);
        let partition = Partition::new(&position, Move::of(tree.guess));
        let mut children: Vec<_> = partition.children(&position).collect();
        children.sort_unstable_by_key(|&(outcome, _)| outcome);
        let cost = |tree: &Tree| tree.cost(position.frame.space.lexicon());
        let improve =
            |((_, child), (_, branch)): (&(Outcome, Position<C>), &mut (Outcome, Tree))| {
                match self.unless_stopped(self.tree(child))? {
                    Some(found) if cost(&found) <= cost(branch) => *branch = found,
                    _ => self.improve(child, branch)?,
                }
                Ok(())
            };
        match self.shares(&position) {
            true => children
                .par_iter()
                .zip(&mut tree.branches)
                .with_max_len(1)
                .try_for_each(improve),
            false => children
                .iter()
                .zip(&mut tree.branches)
                .try_for_each(improve),
        }
    }

    /// Tells a search that found no way on, or too long a game, from one whose budget ended.
    fn unless_stopped<T>(&self, result: Result<T, Stopped>) -> Result<Option<T>, Stopped> {
        result
            .map(Some)
            .or_else(|Stopped| self.budget.check().map(|()| None))
    }

    /// The best strategy from `position`, which must have a possible cost.
    fn tree<C: Code>(&self, position: &Position<C>) -> Result<Tree, Stopped> {
        if position.rows.len() <= 2 {
            return Ok(guess_in_turn(position));
        }
        // Hard mode leaves few legal guesses in each block, so a frame of those alone is far smaller.
        if position.frame.mode != Mode::Normal
            && !position.frame.is_pruned
            && position.rows.len() >= FEWEST_TO_REFRAME
        {
            return self.in_own_frame(position, |position| self.tree(position));
        }
        if self.breadth.is_greedy(position.weight) {
            let favourites =
                self.favourites(&position.with_legal(&position.legal()), 1, IMPOSSIBLE)?;
            return self.tree_after(position, favourites.first().ok_or(Stopped)?.guess);
        }
        let (floor, limit) = match self.breadth {
            Breadth::Full => {
                let cost = self.cost(position, IMPOSSIBLE)?;
                (cost, cost + 1)
            }
            // A narrow search of the same candidates in another frame may have tried other moves.
            Breadth::Narrow { .. } => (0, IMPOSSIBLE),
        };
        let best = BestMoves::new(1, limit);
        self.try_moves(position, floor, &best)?;
        self.tree_after(position, best.winner().ok_or(Stopped)?.guess)
    }
}

/// The best strategy for one candidate or two: the likelier, then the other.
fn guess_in_turn<C: Code>(position: &Position<C>) -> Tree {
    let frame = position.frame;
    let leaf = |row| Tree {
        guess: frame.word(row),
        is_answer: true,
        branches: Vec::new(),
    };
    let mut tree = leaf(position.rows[0]);
    if let Some(other) = position.rows.get(1).copied().map(leaf) {
        tree.branches = vec![(frame.space.outcome(tree.guess, other.guess), other)];
    }
    tree
}
