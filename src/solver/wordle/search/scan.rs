//! Bounds the cost of every legal guess in a position, by how many candidates clash under it.
//!
//! The guess itself, if it is a candidate, takes one guess. The heaviest word of each group takes
//! two at best. Every other word, one that clashes, takes three or more.

use std::borrow::Cow;
use std::iter::successors;

use fearless_simd::{Simd, SimdBase, SimdMask, dispatch};

use super::best_moves::Leaders;
use super::clashes::{self, HELD, MOST_COUNTED, MOST_WEIGHED};
use super::cost::{Cost, IMPOSSIBLE, Penalty};
use super::frame::RowIndex;
use super::partition::Move;
use super::position::Position;
use super::searcher::Searcher;
use super::sizes;
use super::traps::Threats;
use crate::solver::budget::Stopped;
use crate::solver::space::lanes::{BLOCK, Block, Code, set_bits};
use crate::words::{Weight, WordId};

/// The most candidates in a sample: their counts then fit a byte.
const SAMPLE: usize = 255;
const MOST_THRESHOLDS: usize = 10;

/// Is told of a move and whether its bound is sure to be met, and returns the new ceiling.
pub type Listener<'a> = dyn FnMut(Move, bool) -> Cost + 'a;

impl Searcher<'_> {
    /// Tells `listener` of each legal guess that makes progress and is bounded below `ceiling`.
    ///
    /// The order is fixed, and candidates tend to come first. Returns a number of groups that no
    /// legal guess exceeds, the win aside.
    pub(super) fn scan<C: Code>(
        &self,
        position: &Position<C>,
        ceiling: Cost,
        listener: &mut Listener,
    ) -> Result<usize, Stopped> {
        let mut scan = Scan::new(position, self.penalty, ceiling);
        scan.threats = self.threats(position);
        if !scan.threats.is_lost {
            scan.run_on_level(self, listener)?;
        }
        Ok(scan
            .most_groups
            .unwrap_or(usize::MAX)
            .clamp(1, position.most_groups))
    }

    /// The `count` guesses whose groups are most even, judged on a sample of the candidates.
    pub(super) fn evenest<C: Code>(
        &self,
        position: &Position<C>,
        count: usize,
    ) -> Result<Vec<Move>, Stopped> {
        let mut scan = Scan::new(position, self.penalty, IMPOSSIBLE);
        scan.take_sample();
        let mut leaders = Leaders::new(count, IMPOSSIBLE);
        let listener = &mut |played, _| leaders.offer(played);
        scan.run_on_level(self, listener)?;
        Ok(leaders
            .into_moves()
            .map(|played| Move { bound: 0, ..played })
            .collect())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Count,
    Sets,
    Sizes,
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
    /// The candidates, or a sample of them.
    rows: Cow<'a, [RowIndex]>,
    /// For [`Method::Sizes`]: the sizes past which each further word of a group adds to the sum.
    thresholds: Vec<u32>,
    /// The most groups of any guess so far, if the method counts them and none has been skipped.
    most_groups: Option<usize>,
    /// With a sample, what is reported as a bound is only the sum.
    is_sampled: bool,
    threats: Threats<'a>,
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
        let by_sizes = is_uniform
            && position.is_crowded()
            && position.guesses_left > 2
            && rows.len() <= sizes::MOST_ROWS;
        // So many words of a group can be found by the second guess, by the third, and so on.
        let later = |found: &u32| Some(found * position.most_groups as u32 + 1);
        let thresholds =
            successors(Some(1), later).take_while(|&found| by_sizes && found < rows.len() as u32);
        Self {
            position,
            penalty,
            ceiling,
            rows: rows.into(),
            is_sampled: false,
            threats: Threats::default(),
            thresholds: thresholds.take(MOST_THRESHOLDS).collect(),
            most_groups: by_sizes.then_some(0),
            method: match rows.len() {
                _ if by_sizes => Method::Sizes,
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

    /// Turns to candidates taken at even steps of weight, and to a sum that grows as entropy falls.
    fn take_sample(&mut self) {
        let Position {
            frame,
            rows,
            weight,
            ..
        } = *self.position;
        let size = SAMPLE.min(if self.position.is_uniform() {
            rows.len()
        } else {
            4 * rows.len()
        }) as u64;
        let (mut sample, mut passed) = (Vec::new(), 0);
        for &row in rows {
            passed += frame.weight(row);
            sample.resize(((passed * size + weight / 2) / weight) as usize, row);
        }
        self.outcomes.resize(sample.len(), Block::default());
        // Each threshold is half as much again, so a group's sum grows as its size times the logarithm.
        let sizes = successors(Some(size as u32 / 48 + 1), |size| {
            Some(size + size.div_ceil(2))
        });
        self.thresholds = sizes.take(MOST_THRESHOLDS).collect();
        (self.method, self.rows, self.is_sampled) = (Method::Sizes, sample.into(), true);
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
        if self.is_sampled {
            return self.ceiling.try_into().unwrap_or(u32::MAX);
        }
        let clash_free = self.bound(won, 0);
        let per_unit = self.bound(won, self.unit) - clash_free;
        let units = self.ceiling.saturating_sub(clash_free).div_ceil(per_unit);
        units.try_into().unwrap_or(u32::MAX)
    }

    fn run_on_level(
        &mut self,
        searcher: &Searcher,
        listener: &mut Listener,
    ) -> Result<(), Stopped> {
        dispatch!(self.position.frame.space.level(), simd => self.run(simd, searcher, listener))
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

        // A sample affords as many more guesses as it has fewer rows.
        let most_blocks = searcher
            .breadth
            .most_blocks()
            .saturating_mul(position.rows.len().div_ceil(self.rows.len()));
        for _ in 0..most_blocks {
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
                self.most_groups = None;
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
        let rows = self.rows.len().next_multiple_of(HELD) as u64;
        let compared = match self.method {
            Method::Sizes => return 100 + 6 * rows,
            Method::Sets => MOST_COUNTED,
            _ => MOST_WEIGHED,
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
        let (frame, rows) = (self.position.frame, &*self.rows);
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
            Method::Sizes if size_of::<C>() == 1 => {
                let found = sizes::excess(
                    simd,
                    &outcomes[..rows.len()],
                    frame.space.win() as usize,
                    &self.thresholds,
                );
                self.most_groups = self.most_groups.map(|most| most.max(found.most_groups));
                *sums = found.sums;
                let mut below = 0;
                for step in Block::<u32>::steps::<S>() {
                    below |= sums.load(simd, step).simd_lt(ceiling).to_bitmask()
                        << (step * S::u32s::LEN);
                }
                below & !found.unsplit
            }
            Method::Sizes => unreachable!("few outcomes fit a byte"),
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
        let bound = if self.is_sampled {
            sum.into()
        } else {
            self.bound(won, clashing)
        };
        let makes_progress = is_candidate
            || self.method == Method::Sizes
            || clashing < position.weight - position.heaviest();
        if bound < self.ceiling && makes_progress && self.threats.allow(position.frame.word(column))
        {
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
