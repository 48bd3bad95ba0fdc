//! The best moves so far in one position, shared by the threads that try them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;

use super::cost::Cost;
use crate::words::WordId;

/// A move whose cost is known. Among equal costs, the one earlier in the order of trial is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placing {
    pub cost: Cost,
    pub order: usize,
    pub guess: WordId,
}

/// Keeps the best few moves that cost less than some limit.
pub struct Podium {
    places: usize,
    limit: Cost,
    placings: Mutex<Vec<Placing>>,
    barred: FxHashSet<WordId>,
}

impl Podium {
    /// An empty podium with one place or more.
    pub fn new(places: usize, limit: Cost) -> Self {
        Self {
            places,
            limit,
            placings: Mutex::default(),
            barred: FxHashSet::default(),
        }
    }

    /// The same podium, for which `barred` guesses are not to be tried.
    pub fn barring(self, barred: FxHashSet<WordId>) -> Self {
        Self { barred, ..self }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Placing>> {
        self.placings.lock().unwrap_or_else(PoisonError::into_inner)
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

    /// Whether `guess` is neither barred nor placed already.
    pub fn is_open_to(&self, guess: WordId) -> bool {
        !self.barred.contains(&guess) && self.lock().iter().all(|placing| placing.guess != guess)
    }

    pub fn offer(&self, placing: Placing) {
        let mut placings = self.lock();
        let place = placings.partition_point(|other| *other < placing);
        placings.insert(place, placing);
        placings.truncate(self.places);
    }

    /// Best first.
    pub fn placings(&self) -> Vec<Placing> {
        self.lock().clone()
    }

    pub fn winner(&self) -> Option<Placing> {
        self.lock().first().copied()
    }
}
