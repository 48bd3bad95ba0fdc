//! Lending the main thread to work that needs it.
//!
//! The shell runs on a thread with a large stack. But the signals for Ctrl-Z and a resized window
//! go to the main thread, and the line editor hears them only if it reads there.

use std::io;
use std::sync::mpsc::{Sender, channel};
use std::thread::Builder;

/// The main thread, waiting for work.
pub struct MainThread(Sender<Box<dyn FnOnce() + Send>>);

impl MainThread {
    /// Runs `program` on a new `thread`, and does what it asks of this one until it ends.
    pub fn serve<T: Send + 'static>(
        thread: Builder,
        program: impl FnOnce(Self) -> T + Send + 'static,
    ) -> io::Result<T> {
        let (sender, jobs) = channel();
        let program = thread.spawn(|| program(Self(sender)))?;
        jobs.into_iter().for_each(|job| job());
        Ok((program.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// Runs `job` on the main thread, and waits for it. None if that thread has died.
    pub fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let (sender, done) = channel();
        _ = self.0.send(Box::new(move || _ = sender.send(job())));
        done.recv().ok()
    }
}
