//! How a top-level script reaches the shell.
//!
//! Rhai's functions cannot borrow the shell, so the script's thread sends requests to the shell's.

use std::cell::RefCell;
use std::sync::mpsc::{Sender, channel};

use super::guard;
use crate::error::{Error, Result};
use crate::play::Host;

/// Work for the shell's thread.
pub type Request = Box<dyn FnOnce(&mut dyn Host) + Send>;

thread_local! {
    static SHELL: RefCell<Option<Sender<Request>>> = const { RefCell::new(None) };
}

/// Runs `work`, whose requests go to `shell`, and then hangs up.
pub fn connected<T>(shell: Sender<Request>, work: impl FnOnce() -> T) -> T {
    SHELL.set(Some(shell));
    let result = work();
    SHELL.set(None);
    result
}

/// Has the shell do `work` for the running top-level script, and waits for the result.
pub fn ask_shell<T: Send + 'static>(
    work: impl FnOnce(&mut dyn Host) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (reply, replied) = channel();
    let request: Request = Box::new(move |host| _ = reply.send(work(host)));
    guard::waiting(|| {
        SHELL.with_borrow(|shell| shell.as_ref().map(|shell| shell.send(request).is_ok()));
        replied.recv().unwrap_or(Err(Error::Interrupted))
    })
}
