//! The progress bar, which appears only once work has taken a while.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::prose::harmless;

const PATIENCE: Duration = Duration::from_millis(300);

/// The state of the bar. It draws on standard error, and only if that is a terminal.
#[derive(Default)]
pub struct Progress(Mutex<Option<(Instant, Option<ProgressBar>)>>);

impl Progress {
    /// Shows that `done` of the `total` steps of `task` are finished.
    pub fn update(&self, task: &str, done: u64, total: u64) {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (began, bar) = state.get_or_insert_with(|| (Instant::now(), None));
        if began.elapsed() < PATIENCE {
            return;
        }
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}");
            let bar = ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.enable_steady_tick(Duration::from_millis(200));
            bar
        });
        if bar.message() != task {
            bar.set_message(harmless(task));
        }
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }

    /// Takes the bar off the screen.
    pub fn clear(&self) {
        if let Some((_, Some(bar))) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }
}
