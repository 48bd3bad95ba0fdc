//! The groups into which one guess divides a position's candidates.

use std::cell::RefCell;

use super::cost::Cost;
use super::frame::RowIndex;
use super::position::Position;
use crate::solver::Outcome;
use crate::solver::log2::{ONE, log2};
use crate::solver::space::lanes::Code;
use crate::words::WordId;

/// In the promise of a move, this many bits of entropy count as much as a guess in its bound.
const BITS_PER_GUESS: u128 = 5;

/// A guess that may be played.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub guess: WordId,
    /// Where its outcomes are in the position's frame, if that is known.
    pub column: Option<u32>,
    /// It costs at least this much.
    pub bound: Cost,
}

impl Move {
    /// A move about which nothing is known.
    pub fn of(guess: WordId) -> Self {
        Self {
            guess,
            column: None,
            bound: 0,
        }
    }
}

/// The candidates that share an outcome.
#[derive(Clone, Copy)]
struct Group {
    /// The number of the outcome.
    outcome: u32,
    weight: u64,
    size: u32,
    /// Where its rows end in the partition's list.
    end: u32,
}

/// The groups that a move leaves, the win left out.
pub struct Partition {
    pub played: Move,
    /// The weight of the guess if it is a candidate, and otherwise 0.
    pub won: u64,
    groups: Vec<Group>,
    rows: Vec<RowIndex>,
}

thread_local! {
    /// A number for each outcome, all zero between uses.
    static BY_OUTCOME: RefCell<Vec<u32>> = RefCell::default();
}

/// Lends `work` a zero for each of `outcome_count` outcomes. It must leave them all zero.
#[inline]
pub fn with_zeros<T>(outcome_count: usize, work: impl FnOnce(&mut [u32]) -> T) -> T {
    BY_OUTCOME.with_borrow_mut(|zeros| {
        if zeros.len() < outcome_count {
            *zeros = vec![0; outcome_count];
        }
        work(zeros)
    })
}

impl Partition {
    /// Divides the candidates by a counting sort, which keeps each group heaviest first.
    pub fn new<C: Code>(position: &Position<C>, played: Move) -> Self {
        let frame = position.frame;
        let outcomes = frame.column(played.guess, played.column, position.rows);
        with_zeros(frame.space.outcome_count(), |counts| {
            let (mut distinct, mut found) = (vec![0; outcomes.len()], 0);
            for &outcome in &outcomes {
                distinct[found] = outcome;
                found += usize::from(counts[outcome as usize] == 0);
                counts[outcome as usize] += 1;
            }
            // From here on, an outcome's count is where its next row goes.
            let mut end = 0;
            let group = |&outcome: &u32| {
                let size = std::mem::replace(&mut counts[outcome as usize], end);
                end += size;
                Group {
                    outcome,
                    weight: 0,
                    size,
                    end,
                }
            };
            let mut groups: Vec<_> = distinct[..found].iter().map(group).collect();
            let mut rows = distinct;
            for (&outcome, &row) in outcomes.iter().zip(position.rows) {
                rows[counts[outcome as usize] as usize] = row;
                counts[outcome as usize] += 1;
            }

            let mut won = 0;
            let uniform_weight = position.is_uniform().then(|| position.heaviest());
            groups.retain_mut(|group| {
                counts[group.outcome as usize] = 0;
                let rows = group.rows(&rows);
                group.weight = match uniform_weight {
                    Some(weight) => weight * rows.len() as u64,
                    None => rows.iter().map(|&row| frame.weight(row)).sum(),
                };
                let is_win = frame.word(rows[0]) == played.guess;
                won += u64::from(is_win) * group.weight;
                !is_win
            });
            Self {
                played,
                won,
                groups,
                rows,
            }
        })
    }

    /// Each outcome other than the win, with the position that it leads to from `position`.
    #[inline]
    pub fn children<'a, C: Code>(
        &'a self,
        position: &Position<'a, C>,
    ) -> impl Iterator<Item = (Outcome, Position<'a, C>)> {
        self.groups.iter().map(|group| {
            let child = position.after(self.played.guess, group.weight, group.rows(&self.rows));
            (position.frame.space.outcome_numbered(group.outcome), child)
        })
    }

    /// Orders moves by how good they look: lower is better. It bounds nothing.
    ///
    /// The move's bound counts its groups; a share of its entropy adds how even they are.
    pub fn promise<C: Code>(&self, position: &Position<C>) -> u128 {
        let concentration = |weight: u64| u128::from(weight) * u128::from(log2(weight));
        let weights = self.groups.iter().map(|group| group.weight);
        let second_guess_wins: u64 = (self.children(position).map(|(_, c)| c.heaviest())).sum();
        let bound = 3 * position.weight - 2 * self.won - second_guess_wins;
        u128::from(bound.max(self.played.bound)) * u128::from(ONE) * BITS_PER_GUESS
            + weights.chain([self.won]).map(concentration).sum::<u128>()
    }
}

impl Group {
    #[inline]
    fn rows<'a>(&self, all: &'a [RowIndex]) -> &'a [RowIndex] {
        &all[(self.end - self.size) as usize..self.end as usize]
    }
}
