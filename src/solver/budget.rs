//! What a search may spend: time, memory and work. Ctrl-C ends any budget.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::platform::Watch;

/// Steps counted from the sizes of things, so that they are the same on every machine.
pub type Work = u64;

/// The limits on a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// When to settle for the best so far.
    pub time: Option<Duration>,
    /// The most bytes that its tables may take.
    pub memory: usize,
    /// The same as `time`, but it always stops at the same point.
    pub work: Option<Work>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: None,
            memory: 1 << 30,
            work: None,
        }
    }
}

/// The search gave up before it had an answer. What it stored in its table is still true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// What is left of some [`Limits`].
pub struct Budget {
    /// Holds the deadline too.
    watch: Watch,
    most_work: Option<Work>,
    work: AtomicU64,
    /// Shared with the budgets that are made from this one.
    free_bytes: Arc<AtomicUsize>,
}

/// Memory that goes back to its budget when this is dropped.
pub struct Reservation(Arc<AtomicUsize>, usize);

impl Drop for Reservation {
    fn drop(&mut self) {
        self.0.fetch_add(self.1, Relaxed);
    }
}

impl Budget {
    pub fn new(limits: Limits, watch: &Watch) -> Self {
        Self {
            watch: watch.for_time(limits.time),
            most_work: limits.work,
            work: AtomicU64::new(0),
            free_bytes: Arc::new(limits.memory.into()),
        }
    }

    /// A budget with no limit but the default on memory.
    pub fn unlimited(watch: &Watch) -> Self {
        Self::new(Limits::default(), watch)
    }

    fn part(&self, watch: Watch, most_work: Option<Work>) -> Self {
        Self {
            watch,
            most_work,
            work: AtomicU64::new(0),
            free_bytes: Arc::clone(&self.free_bytes),
        }
    }

    /// A part of it that ends after `work`, and reports no progress.
    pub fn for_work(&self, work: Work) -> Self {
        self.part(self.watch.quiet(), Some(work))
    }

    /// A part of it that ends after `time`.
    pub fn for_time(&self, time: Duration) -> Self {
        self.part(self.watch.for_time(Some(time)), None)
    }

    /// Some further `work` for winding up, even after the deadline or Ctrl-C.
    pub fn overtime(&self, work: Work) -> Self {
        self.part(Watch::default(), Some(work))
    }

    /// Whether threads may share the search. If they did, counted work would depend on their timing.
    pub fn allows_threads(&self) -> bool {
        self.most_work.is_none()
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Allows `work` more than has been spent.
    pub fn allow(&mut self, work: Work) {
        self.most_work = Some(self.spent() + work);
    }

    #[inline]
    pub fn spend(&self, work: Work) {
        if self.most_work.is_some() {
            // Only one thread counts, so this needs no locked addition.
            self.work.store(self.spent() + work, Relaxed);
        }
    }

    /// The work so far. It is counted only if it is limited.
    #[inline]
    pub fn spent(&self) -> Work {
        self.work.load(Relaxed)
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        let is_over =
            self.watch.is_interrupted() || (self.most_work).is_some_and(|most| self.spent() > most);
        if is_over { Err(Stopped) } else { Ok(()) }
    }

    pub fn free_bytes(&self) -> usize {
        self.free_bytes.load(Relaxed)
    }

    /// Sets `bytes` aside, if so many are free.
    pub fn reserve(&self, bytes: usize) -> Option<Reservation> {
        let take = |free: usize| free.checked_sub(bytes);
        self.free_bytes.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(Reservation(Arc::clone(&self.free_bytes), bytes))
    }
}
