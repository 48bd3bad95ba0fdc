//! Running a slow command, such as `hint`, on another thread, so that no key waits for it.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::engine::Reply;
use crate::error::{Error, Result};
use crate::platform::Watch;
use crate::platform::roomy_thread;
use crate::shell::{Event, Input, Origin, RunOptions, Shell};

/// A command that is being worked out. Dropping it stops the work.
pub struct Job {
    watch: Watch,
    done: Receiver<Result<Reply>>,
}

impl Job {
    /// Begins `line` on a copy of `shell`, which it leaves as it is.
    pub fn begin(shell: &Shell, line: &str) -> Self {
        let (watch, (sender, done)) = (Watch::default(), channel());
        let (session, line) = (shell.aside(&watch), line.to_owned());
        // If there is no thread to be had, the sender is dropped and `result` says so.
        _ = roomy_thread().spawn(move || {
            let mut shell = Shell::new(session, RunOptions::default());
            _ = sender.send(reply_to(&mut shell, line, Origin::File));
        });
        Self { watch, done }
    }

    /// Its result, once there is one.
    pub fn result(&self) -> Option<Result<Reply>> {
        match self.done.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Error::new(
                "Cannot start a thread. Allow the program more.",
            ))),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.watch.interrupt();
    }
}

/// Runs one command. Trouble with the stored files is added to its reply's warnings.
pub fn reply_to(shell: &mut Shell, line: String, origin: Origin) -> Result<Reply> {
    let mut events = Vec::new();
    (shell.step(Input::Line(line), origin, &mut events)).map_err(|failure| failure.error)?;
    let mut reply = Reply::default();
    for event in events {
        match event {
            Event::Reply(_, own) => reply = own,
            Event::Warning(warning) => reply.warnings.push(warning),
            _ => {}
        }
    }
    Ok(reply)
}
