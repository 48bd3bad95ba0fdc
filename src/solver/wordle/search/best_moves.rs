//! The best moves so far in one position, shared by the threads that try them.

use std::collections::BinaryHeap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::cost::Cost;
use super::partition::Move;
use crate::words::WordId;

/// A move whose cost is known. Among equal costs, the one earlier in the order of trial is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tried {
    pub cost: Cost,
    pub order: usize,
    pub guess: WordId,
}

/// Keeps the best few moves that cost less than some limit.
pub struct BestMoves {
    places: usize,
    limit: Cost,
    moves: Mutex<Vec<Tried>>,
}

impl BestMoves {
    /// Keeps `places` moves, one at least.
    pub fn new(places: usize, limit: Cost) -> Self {
        Self {
            places,
            limit,
            moves: Mutex::default(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Tried>> {
        self.moves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn places(&self) -> usize {
        self.places
    }

    /// What the move at `order` must cost less than to get a place.
    ///
    /// An earlier move may tie, so the winners do not depend on which thread finishes first.
    pub fn limit_for(&self, order: usize) -> Cost {
        let last = self.lock().get(self.places - 1).copied();
        last.map_or(self.limit, |last| last.cost + u64::from(order < last.order))
    }

    /// Whether `guess` is not placed yet.
    pub fn is_open_to(&self, guess: WordId) -> bool {
        self.lock().iter().all(|tried| tried.guess != guess)
    }

    pub fn offer(&self, tried: Tried) {
        let mut moves = self.lock();
        let place = moves.partition_point(|other| *other < tried);
        moves.insert(place, tried);
        moves.truncate(self.places);
    }

    /// Best first.
    pub fn moves(&self) -> Vec<Tried> {
        self.lock().clone()
    }

    pub fn winner(&self) -> Option<Tried> {
        self.lock().first().copied()
    }
}

/// Keeps the few moves with the lowest bounds below some limit.
pub(super) struct Leaders {
    count: usize,
    limit: Cost,
    worst_first: BinaryHeap<(Cost, Option<u32>, WordId)>,
}

impl Leaders {
    pub fn new(count: usize, limit: Cost) -> Self {
        Self {
            count,
            limit,
            worst_first: BinaryHeap::with_capacity(count + 1),
        }
    }

    /// Returns what the bound of a further move must be below.
    pub fn offer(&mut self, played: Move) -> Cost {
        self.worst_first
            .push((played.bound, played.column, played.guess));
        if self.worst_first.len() > self.count {
            self.worst_first.pop();
        }
        match self.worst_first.peek() {
            Some(&(bound, ..)) if self.worst_first.len() == self.count => bound,
            _ => self.limit,
        }
    }

    /// Best first.
    pub fn into_moves(self) -> impl Iterator<Item = Move> {
        let moves = self.worst_first.into_sorted_vec().into_iter();
        moves.map(|(bound, column, guess)| Move {
            guess,
            column,
            bound,
        })
    }
}
