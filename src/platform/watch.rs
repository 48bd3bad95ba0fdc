//! How long work hears of Ctrl-C and tells of its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Instant;
use crate::error::{Error, Result};

/// Receives what is being done, the steps finished and the steps in all.
type Listener = dyn Fn(&str, u64, u64) + Send + Sync;

/// Handed to long work, which checks it for Ctrl-C and reports progress to it.
///
/// Clones share one interrupt flag. The default is never interrupted and shows nothing.
#[derive(Clone, Default)]
pub struct Watch {
    interrupted: Arc<AtomicBool>,
    listener: Option<Arc<Listener>>,
    deadline: Option<Instant>,
}

impl Watch {
    /// A watch that passes progress on to `listener`.
    pub(crate) fn reporting_to(listener: impl Fn(&str, u64, u64) + Send + Sync + 'static) -> Self {
        Self {
            listener: Some(Arc::new(listener)),
            ..Self::default()
        }
    }

    /// The same interrupt without the progress, for a part of some larger work.
    #[must_use]
    pub fn quiet(&self) -> Self {
        Self {
            listener: None,
            ..self.clone()
        }
    }

    /// The same, but it also counts as interrupted once `time` has passed.
    pub(crate) fn for_time(&self, time: Option<Duration>) -> Self {
        let ends = [
            self.deadline,
            time.and_then(|time| Instant::now().checked_add(time)),
        ];
        Self {
            deadline: ends.into_iter().flatten().min(),
            ..self.clone()
        }
    }

    /// Asks the work to stop.
    pub(crate) fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    /// The flag that asks the work to stop, for a signal to set.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupted)
    }

    /// Forgets an interruption, before the next command.
    pub(crate) fn reset(&self) {
        self.interrupted.store(false, Ordering::Relaxed);
    }

    /// Whether the work has been asked to stop.
    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
            || (self.deadline).is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Fails with [`Error::Interrupted`] once the work has been asked to stop.
    pub fn check(&self) -> Result<()> {
        if self.is_interrupted() {
            return Err(Error::Interrupted);
        }
        Ok(())
    }

    /// Reports that `done` of the `total` steps of `task` are finished.
    pub fn progress(&self, task: &str, done: u64, total: u64) {
        if let Some(listener) = &self.listener {
            listener(task, done, total);
        }
    }
}
