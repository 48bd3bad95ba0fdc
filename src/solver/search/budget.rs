//! When a search must stop: on Ctrl-C, at a deadline, or after a fixed amount of work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::watch::Watch;

/// The search gave up before it had an answer. What it stored in its table is still true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Work is counted from the sizes of things, so it is the same on every machine.
/// A unit takes about a nanosecond on a fast one.
pub type Work = u64;

/// The limits on one search.
pub struct Budget {
    watch: Watch,
    deadline: Option<Instant>,
    most_work: Option<Work>,
    work: AtomicU64,
}

impl Budget {
    /// Stops at `deadline`, if there is one.
    pub fn until(deadline: Option<Instant>, watch: &Watch) -> Self {
        Self {
            watch: watch.clone(),
            deadline,
            most_work: None,
            work: AtomicU64::new(0),
        }
    }

    /// Stops after `work`, always at the same point.
    pub fn of_work(work: Work, watch: &Watch) -> Self {
        Self {
            most_work: Some(work),
            ..Self::until(None, &watch.quiet())
        }
    }

    /// Whether threads may share the search. If they did, counted work would depend on their timing.
    pub fn allows_threads(&self) -> bool {
        self.most_work.is_none()
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    #[inline]
    pub fn spend(&self, work: Work) {
        if self.most_work.is_some() {
            // Only one thread counts, so this needs no locked addition.
            self.work.store(self.work.load(Relaxed) + work, Relaxed);
        }
    }

    pub fn check(&self) -> Result<(), Stopped> {
        let is_over = self.watch.is_interrupted()
            || (self.most_work).is_some_and(|most| self.work.load(Relaxed) > most)
            || (self.deadline).is_some_and(|deadline| Instant::now() >= deadline);
        if is_over { Err(Stopped) } else { Ok(()) }
    }
}
