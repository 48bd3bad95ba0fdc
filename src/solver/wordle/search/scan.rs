//! Bounds the cost of every legal guess in a position, by how many candidates clash under it.
//!
//! The guess itself, if it is a candidate, takes one guess. The heaviest word of each group takes
//! two at best. Every other word, one that clashes, takes three or more.

use fearless_simd::{Simd, dispatch};

use super::Searcher;
use super::clashes::{self, HELD, MOST_COUNTED, MOST_WEIGHED};
use super::cost::{Cost, Penalty};
use super::partition::Move;
use super::position::Position;
use crate::solver::budget::Stopped;
use crate::solver::space::lanes::{BLOCK, Block, Code, set_bits};
use crate::words::{Weight, WordId};

/// Is told of a move and whether its bound is sure to be met, and returns the new ceiling.
pub type Listener<'a> = dyn FnMut(Move, bool) -> Cost + 'a;

impl Searcher<'_> {
    /// Tells `listener` of each legal guess that makes progress and is bounded below `ceiling`.
    ///
    /// The order is fixed, and candidates tend to come first.
    pub(super) fn scan<C: Code>(
        &self,
        position: &Position<C>,
        ceiling: Cost,
        listener: &mut Listener,
    ) -> Result<(), Stopped> {
        let mut scan = Scan::new(position, self.penalty, ceiling);
        dispatch!(position.frame.space.level(), simd => scan.run(simd, self, listener))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Count,
    Sets,
    Weigh,
    Table,
}

struct Scan<'a, C> {
    position: &'a Position<'a, C>,
    penalty: Penalty,
    ceiling: Cost,
    method: Method,
    /// The weight that each unit of a sum of clashes stands for.
    unit: u64,
    weights: Vec<Weight>,
    /// The candidates' outcomes for the block in hand.
    outcomes: Vec<Block<C>>,
    /// The candidates, once a frame that stores no outcomes has needed them.
    words: Vec<WordId>,
}

impl<'a, C: Code> Scan<'a, C> {
    fn new(position: &'a Position<'a, C>, penalty: Penalty, ceiling: Cost) -> Self {
        let (rows, is_uniform) = (position.rows, position.is_uniform());
        let padded = rows.len().next_multiple_of(HELD);
        let mut weights = vec![0; padded];
        for (weight, &row) in weights.iter_mut().zip(rows) {
            *weight = if is_uniform {
                1
            } else {
                position.frame.weights[row as usize]
            };
        }
        Self {
            position,
            penalty,
            ceiling,
            method: match rows.len() {
                ..=MOST_COUNTED if is_uniform => Method::Count,
                _ if is_uniform && position.frame.space.code_count() < 256 => Method::Sets,
                ..=MOST_WEIGHED => Method::Weigh,
                _ => Method::Table,
            },
            unit: if is_uniform { position.heaviest() } else { 1 },
            weights,
            outcomes: vec![Block::default(); padded],
            words: Vec::new(),
        }
    }

    /// The least that a guess can cost if it wins the weight `won` and the weight `clashing` clashes.
    #[inline(always)]
    fn bound(&self, won: u64, clashing: u64) -> Cost {
        let weight = self.position.weight;
        let lost = match self.position.guesses_left {
            1 => weight - won,
            2 => clashing,
            _ => 0,
        };
        2 * weight - won + clashing + self.penalty.on(lost)
    }

    /// The smallest sum of clashes that puts a guess that wins `won` at or above the ceiling.
    fn clash_ceiling(&self, won: u64) -> u32 {
        let clash_free = self.bound(won, 0);
        let per_unit = self.bound(won, self.unit) - clash_free;
        let units = self.ceiling.saturating_sub(clash_free).div_ceil(per_unit);
        units.try_into().unwrap_or(u32::MAX)
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        searcher: &Searcher,
        listener: &mut Listener,
    ) -> Result<(), Stopped> {
        let (position, budget) = (self.position, searcher.budget);
        let legal = position.legal();
        let block_of = |row: &u32| *row as usize / BLOCK;
        let mut with_candidates = position.rows.chunk_by(|a, b| block_of(a) == block_of(b));
        let mut visited = position.rows.iter().map(block_of).peekable();
        let mut others = (0..legal.len()).filter(|block| {
            while visited.next_if(|visited| visited < block).is_some() {}
            legal[*block] != 0 && visited.peek() != Some(block)
        });
        let work = self.work_per_block();
        let mut sums = Block::default();
        // The clash ceiling takes a division, so it is kept while what it depends on stays the same.
        let (mut kept_for, mut clash_ceiling) = (None, 0);

        for _ in 0..searcher.breadth.most_blocks() {
            let (block, candidates) = match with_candidates.next() {
                Some(rows) => (block_of(&rows[0]), rows),
                None => match others.next() {
                    Some(block) => (block, &[][..]),
                    None => break,
                },
            };
            let most_won = candidates
                .first()
                .map_or(0, |&row| position.frame.weight(row));
            if kept_for != Some((most_won, self.ceiling)) {
                kept_for = Some((most_won, self.ceiling));
                clash_ceiling = self.clash_ceiling(most_won);
            }
            if clash_ceiling == 0 {
                // Later blocks win no more than this one does.
                break;
            }
            budget.spend(work);
            if position.rows.len() > MOST_WEIGHED {
                budget.check()?;
            }
            let hopeful = self.sum_clashes(simd, block, legal[block], clash_ceiling, &mut sums);
            for lane in set_bits(hopeful & legal[block]) {
                let column = (block * BLOCK + lane) as u32;
                self.report(column, candidates.contains(&column), sums.0[lane], listener);
            }
        }
        Ok(())
    }

    fn work_per_block(&self) -> u64 {
        let rows = self.weights.len() as u64;
        let compared = if self.method == Method::Sets {
            MOST_COUNTED
        } else {
            MOST_WEIGHED
        };
        10 + 2 * rows + rows * rows.min(compared as u64) / 16
    }

    #[inline(always)]
    fn sum_clashes<S: Simd>(
        &mut self,
        simd: S,
        block: usize,
        legal: u64,
        ceiling: u32,
        sums: &mut Block<u32>,
    ) -> u64 {
        let Position { frame, rows, .. } = *self.position;
        if let Some(stored) = frame.stored_block(block, rows) {
            for (outcomes, stored) in self.outcomes.iter_mut().zip(stored) {
                *outcomes = *stored;
            }
        } else {
            if self.words.is_empty() {
                self.words = frame.words(rows);
            }
            (frame.guesses).score_as_guesses(block, &self.words, &mut self.outcomes);
        }
        let (outcomes, weights) = (&self.outcomes, &self.weights);
        match self.method {
            Method::Count => clashes::count(simd, outcomes, weights, ceiling, sums),
            Method::Sets => clashes::count_by_sets(simd, &outcomes[..rows.len()], ceiling, sums),
            Method::Weigh => clashes::weigh(simd, outcomes, weights, ceiling, sums),
            Method::Table => {
                let outcome_count = frame.space.outcome_count();
                clashes::weigh_by_table(outcomes, weights, outcome_count, legal, sums)
            }
        }
    }

    #[inline(always)]
    fn report(&mut self, column: u32, is_candidate: bool, sum: u32, listener: &mut Listener) {
        let position = self.position;
        let won = if is_candidate {
            position.frame.weight(column)
        } else {
            0
        };
        let clashing = u64::from(sum) * self.unit;
        let bound = self.bound(won, clashing);
        let makes_progress = is_candidate || clashing < position.weight - position.heaviest();
        if bound < self.ceiling && makes_progress {
            let played = Move {
                guess: position.frame.word(column),
                column: Some(column),
                bound,
            };
            // With one word clashing at most, no group has more than two, and those cost their bound.
            self.ceiling = listener(played, sum <= 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::{Breadth, Budget, Frame, IMPOSSIBLE, Table};
    use super::*;
    use crate::solver::Space;
    use crate::solver::space::lanes::{available_levels, with_code};
    use crate::solver::tests::{Game, Shape, seeded};
    use crate::watch::Watch;

    fn assert_bounds_agree<C: Code>(game: &Game) {
        let budget = &Budget::unlimited(&Watch::default());
        let frame = Frame::<C>::whole(&game.problem()).stored(budget);
        let position = Position::start(&frame, None);
        let plain_bound = |column: u32| {
            let mut seen = HashSet::new();
            let guesses =
                |row| match seen.insert(frame.space.outcome(frame.word(column), frame.word(row))) {
                    _ if row == column => frame.weight(row),
                    true => 2 * frame.weight(row),
                    false => 3 * frame.weight(row),
                };
            position.rows.iter().copied().map(guesses).sum::<Cost>()
        };
        let searcher = Searcher {
            penalty: Penalty::FORBIDDEN,
            breadth: Breadth::Full,
            budget,
            table: &Table::new(0),
        };
        let bounds: Vec<_> = (0..frame.columns() as u32).map(plain_bound).collect();
        for ceiling in [bounds[0], IMPOSSIBLE] {
            let moves = searcher.moves_below(&position, ceiling).unwrap();
            let found = moves.iter().map(|played| played.bound);
            assert!(found.eq(bounds.iter().copied().filter(|&bound| bound < ceiling)));
        }
    }

    #[test]
    fn every_method_gives_the_plain_bound_on_every_instruction_set() {
        let sizes = [
            (70, 5, 1),
            (240, 7, 1),
            (70, 12, 1),
            (350, 5, 1),
            (99, 6, 60_000),
            (620, 5, 900),
        ];
        for (words, length, heaviest) in sizes {
            let shape = Shape {
                words,
                length,
                alphabet: 15,
                heaviest,
            };
            for level in available_levels() {
                let space = Space::wordle(shape.draw(&mut seeded(0))).on_level(level);
                with_code!(space, C => assert_bounds_agree::<C>(&Game::new(space)));
            }
        }
    }
}
