//! How a top-level script reaches the shell, which Rhai's functions cannot borrow.

use super::guard::waiting;
use super::runner::Runner;
use crate::error::{Result, fail};
use crate::play::Host;

scoped_tls_hkt::scoped_thread_local!(pub static mut SHELL: for<'a> &'a mut (dyn Host + 'a));
scoped_tls_hkt::scoped_thread_local!(pub static PROGRAM: Runner);

/// Has the shell do `work` for the running top-level script.
pub fn ask_shell<T>(work: impl FnOnce(&mut dyn Host) -> Result<T>) -> Result<T> {
    if !SHELL.is_set() {
        fail!("Only `run` and `eval` reach the shell; a strategy, picker or game does not.");
    }
    waiting(|| SHELL.with(|host| work(host)))
}
