//! [`Searcher::cost`] and [`Searcher::cost_of`] call each other: a position costs as much as its
//! best move, and a move costs one guess plus the positions that it leads to. Both take a `limit`,
//! and may stop at any lower bound that reaches it. A result below the limit is exact.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::best_moves::{BestMoves, Tried};
use super::breadth::Breadth;
use super::cost::{Cost, IMPOSSIBLE, Penalty};
use super::partition::{Move, Partition};
use super::position::Position;
use super::transpositions::{Bound, Stage, Transpositions};
use super::traps::{Threats, Traps};
use crate::solver::budget::{Budget, Stopped, Work};
use crate::solver::key::Key;
use crate::solver::space::lanes::Code;
use crate::solver::space::symmetry::Symmetry;
use crate::words::WordId;

/// Positions with fewer candidates than this are not worth sharing between threads.
const FEWEST_TO_SHARE: usize = 48;
/// Smaller positions are quicker to search again than to recognise under other names.
const FEWEST_TO_RENAME: usize = 8;
/// Games longer than this are not searched, to spare the stack.
const DEEPEST: u32 = 100;

/// The rules and resources of one search.
#[derive(Clone, Copy)]
pub struct Searcher<'a> {
    pub penalty: Penalty,
    pub breadth: Breadth,
    pub budget: &'a Budget,
    /// Holds results for one problem, penalty and breadth.
    pub table: &'a Transpositions,
    /// If it is given, only one of each kind of move and position is searched.
    pub symmetry: Option<&'a Symmetry>,
    /// They may be given only if a loss is forbidden.
    pub traps: Option<&'a Traps<'a>>,
    pub observer: Option<&'a dyn Observer>,
}

/// Is told how the top of a search is going.
pub trait Observer: Sync {
    /// `done` of the `total` steps of `task` are finished.
    fn progress(&self, task: &str, done: usize, total: usize);

    /// The best play after this first move is known, and is among the best so far.
    fn found(&self, guess: WordId, guesses_left: u32);
}

/// A position that a move leads to, with what is known of it.
struct Child<'a, C> {
    position: Position<'a, C>,
    key: Key,
    bound: Bound,
}

impl<'s> Searcher<'s> {
    pub fn new(
        penalty: Penalty,
        breadth: Breadth,
        budget: &'s Budget,
        table: &'s Transpositions,
    ) -> Self {
        Self {
            penalty,
            breadth,
            budget,
            table,
            symmetry: None,
            traps: None,
            observer: None,
        }
    }

    #[inline]
    fn key<C: Code>(&self, position: &Position<C>) -> Key {
        match self.symmetry {
            Some(symmetry)
                if position.rows.len() >= FEWEST_TO_RENAME && self.breadth == Breadth::Full =>
            {
                position.symmetric_key(symmetry)
            }
            _ => position.key(),
        }
    }

    pub(super) fn threats<C: Code>(&self, position: &Position<C>) -> Threats<'s> {
        (self.traps.map(|traps| traps.threats(position))).unwrap_or_default()
    }

    /// The cost of best play from `position`.
    pub(super) fn cost<C: Code>(
        &self,
        position: &Position<C>,
        limit: Cost,
    ) -> Result<Cost, Stopped> {
        let key = self.key(position);
        let known = self.known(position, key);
        if known.stage == Stage::Solved || known.cost >= limit {
            return Ok(known.cost);
        }
        let best = BestMoves::new(1, limit);
        self.try_moves(position, known.cost, &best)?;
        let (cost, stage) = match best.winner() {
            Some(winner) => (winner.cost, Stage::Solved),
            None => (limit, Stage::Scanned),
        };
        self.table.set(key, Bound { cost, stage });
        Ok(cost)
    }

    /// The cost of playing `played` and then playing best.
    ///
    /// Bounds are raised from the cheapest kind to the dearest. Most moves never reach the last.
    pub fn cost_of<C: Code>(
        &self,
        position: &Position<C>,
        played: Move,
        limit: Cost,
    ) -> Result<Cost, Stopped> {
        let partition = self.play(position, played)?;
        let (mut total, mut open) = self.look_up(position, &partition);
        if total >= limit {
            return Ok(total);
        }
        open.sort_unstable_by_key(|child| Reverse((child.position.weight, child.key)));
        if limit == IMPOSSIBLE && self.traps.is_some() {
            // The positions likeliest to be lost go first.
            open.sort_by_cached_key(|child| {
                let threats = self.threats(&child.position);
                Reverse((threats.is_lost, threats.count()))
            });
        }
        if limit == IMPOSSIBLE && self.shares(position) {
            let settled = total - open.iter().map(|child| child.bound.cost).sum::<Cost>();
            return Ok(settled + self.cost_of_all(&open)?);
        }

        if limit < IMPOSSIBLE {
            total = self.raise_by_scans(&mut open, total, limit)?;
        }
        open.retain(|child| child.bound.stage != Stage::Solved);
        for child in &open {
            if total >= limit {
                break;
            }
            let others = total - child.bound.cost;
            // With no limit there is none to share, and a failure then proves the child impossible.
            let share = if limit < IMPOSSIBLE {
                limit - others
            } else {
                limit
            };
            total = others + self.cost(&child.position, share)?;
        }
        Ok(total)
    }

    /// Scans the `children` of a move, heaviest first, until its bound `total` reaches `limit`.
    fn raise_by_scans<C: Code>(
        &self,
        children: &mut [Child<C>],
        mut total: Cost,
        limit: Cost,
    ) -> Result<Cost, Stopped> {
        // The largest go last instead: counting has done nearly as much, and their scans are dear.
        let is_huge = |child: &Child<C>| child.position.rows.len() > child.position.most_groups;
        let (huge, others) =
            children.split_at_mut(children.iter().take_while(|child| is_huge(child)).count());
        for child in others.iter_mut().chain(huge.iter_mut().rev()) {
            if total < limit && child.bound.stage == Stage::Counted {
                if child.position.depth == 1 {
                    self.budget.check()?;
                }
                let scanned = self.scanned(&child.position, child.bound.cost)?;
                self.table.set(child.key, scanned);
                total += scanned.cost - child.bound.cost;
                child.bound = scanned;
            }
        }
        Ok(total)
    }

    /// Makes a move, if the budget allows.
    pub(super) fn play<C: Code>(
        &self,
        position: &Position<C>,
        played: Move,
    ) -> Result<Partition, Stopped> {
        self.budget.spend(100 + 20 * position.rows.len() as Work);
        self.budget.check()?;
        if position.depth > DEEPEST {
            return Err(Stopped);
        }
        Ok(Partition::new(position, played))
    }

    /// The summed cost of `children`, solved side by side. Stops once one proves impossible.
    fn cost_of_all<C: Code>(&self, children: &[Child<C>]) -> Result<Cost, Stopped> {
        let (total, done) = (AtomicU64::new(0), AtomicUsize::new(0));
        in_order_on_all_threads(children.len(), |index| {
            let position = &children[index].position;
            let cost = self.cost(position, IMPOSSIBLE)?;
            let add = |total: Cost| Some((total + cost).min(IMPOSSIBLE));
            _ = total.fetch_update(Relaxed, Relaxed, add);
            if let (1, Some(observer)) = (position.depth, self.observer) {
                let done = done.fetch_add(1, Relaxed) + 1;
                observer.progress("Solving outcomes", done, children.len());
            }
            Ok(total.load(Relaxed) < IMPOSSIBLE)
        })?;
        Ok(total.into_inner())
    }

    /// A lower bound on the cost of `played`: from what is known, and while the budget lasts, from
    /// scans of the positions after it.
    pub fn bound_of<C: Code>(&self, position: &Position<C>, played: Move, limit: Cost) -> Cost {
        let partition = Partition::new(position, played);
        let (total, mut open) = self.look_up(position, &partition);
        let scanned = self.raise_by_scans(&mut open, total, limit);
        scanned.unwrap_or_else(|Stopped| self.look_up(position, &partition).0)
    }

    /// A lower bound on the cost of a move, and the positions after it that are not yet solved.
    fn look_up<'a, C: Code>(
        &self,
        position: &Position<'a, C>,
        partition: &'a Partition,
    ) -> (Cost, Vec<Child<'a, C>>) {
        let mut total = position.weight;
        if position.guesses_left == 1 {
            total += self.penalty.on(position.weight - partition.won);
        }
        let mut open = Vec::with_capacity(position.rows.len().min(position.most_groups * 3) / 3);
        for (_, position) in partition.children(position) {
            let cost = position.counting_bound(self.penalty);
            if position.rows.len() <= 2 {
                total = total.saturating_add(cost);
            } else {
                let (key, stage) = (self.key(&position), Stage::Counted);
                let bound = Bound { cost, stage };
                open.push(Child {
                    position,
                    key,
                    bound,
                });
            }
        }
        // A loop of its own lets the processor wait for many of the table's entries at once.
        for child in &mut open {
            child.bound = self.improved(child.bound, child.key);
            total = total.saturating_add(child.bound.cost);
        }
        open.retain(|child| child.bound.stage != Stage::Solved);
        (total, open)
    }

    fn known<C: Code>(&self, position: &Position<C>, key: Key) -> Bound {
        let cost = position.counting_bound(self.penalty);
        let stage = if position.rows.len() <= 2 {
            Stage::Solved
        } else {
            Stage::Counted
        };
        self.improved(Bound { cost, stage }, key)
    }

    #[inline]
    fn improved(&self, counted: Bound, key: Key) -> Bound {
        self.table.get(key).map_or(counted, |stored| Bound {
            cost: stored.cost.max(counted.cost),
            ..stored
        })
    }

    /// The least bound of any move in `position`, or `floor` if that is more.
    fn scanned<C: Code>(&self, position: &Position<C>, floor: Cost) -> Result<Bound, Stopped> {
        let (mut cost, mut stage) = (IMPOSSIBLE, Stage::Scanned);
        self.scan(position, cost, &mut |played, is_met| {
            cost = played.bound.max(floor);
            stage = if is_met {
                Stage::Solved
            } else {
                Stage::Scanned
            };
            if cost > floor { cost } else { 0 }
        })?;
        Ok(Bound { cost, stage })
    }

    pub(super) fn shares<C>(&self, position: &Position<C>) -> bool {
        self.budget.allows_threads() && position.rows.len() >= FEWEST_TO_SHARE
    }

    /// Offers `moves` to `best`, numbered from `first_order`. None costs less than `floor`.
    pub(super) fn contest<C: Code>(
        &self,
        position: &Position<C>,
        moves: &[Move],
        first_order: usize,
        floor: Cost,
        best: &BestMoves,
    ) -> Result<(), Stopped> {
        let try_move = |index: usize| {
            let played = moves[index];
            let (guess, order) = (played.guess, first_order + index);
            let limit = best.limit_for(order);
            if played.bound.max(floor) < limit && best.is_open_to(guess) {
                let observer = self.observer.filter(|_| position.depth == 0);
                observer.inspect(|observer| {
                    observer.progress("Trying first guesses", index, moves.len())
                });
                let cost = self.cost_of(position, played, limit)?;
                if cost < limit {
                    best.offer(Tried { cost, order, guess });
                    observer.inspect(|observer| observer.found(guess, position.guesses_left));
                }
            }
            Ok(floor < limit)
        };
        // The first move goes alone: it is often the best, and its cost then cuts the others short.
        let is_shared = self.shares(position) && moves.len() > 2;
        let alone = if is_shared { 1 } else { moves.len() };
        for index in 0..alone {
            if !try_move(index)? {
                return Ok(());
            }
        }
        in_order_on_all_threads(moves.len() - alone, |index| try_move(alone + index))
    }
}

/// Hands out the numbers below `count` in order. A thread leaves when `work` returns false.
fn in_order_on_all_threads(
    count: usize,
    work: impl Fn(usize) -> Result<bool, Stopped> + Sync,
) -> Result<(), Stopped> {
    let next = AtomicUsize::new(0);
    let threads = 0..count.min(rayon::current_num_threads());
    threads.into_par_iter().try_for_each(|_| {
        loop {
            let index = next.fetch_add(1, Relaxed);
            if index >= count || !work(index)? {
                return Ok(());
            }
        }
    })
}
