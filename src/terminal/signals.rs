//! Leaving the terminal as it was when a signal ends the program in the middle of a line.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, OnceLock};

use nix::sys::signal::{SigSet, Signal, raise};
use nix::sys::termios::{SetArg, Termios, tcgetattr, tcsetattr};
use nix::unistd::{getpgrp, tcgetpgrp};

/// The modes to go back to, while a line is being edited.
static MODES: Mutex<Option<Termios>> = Mutex::new(None);

/// What gives the live board's terminal back, saying whether it had it, and what takes it again.
static BOARD: OnceLock<BoardSwitches> = OnceLock::new();
type BoardSwitches = (fn() -> bool, fn());

/// Has the live board `give_back` the terminal too, and `take` it again if the signal is ignored.
pub fn guard_board(give_back: fn() -> bool, take: fn()) {
    _ = BOARD.set((give_back, take));
}

/// Hands SIGTERM and SIGHUP to one thread. Call it before any other thread starts.
pub fn listen() {
    // Past a limit on file sizes a write then fails, where the signal would end the program.
    _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    let endings = Signal::SIGTERM | Signal::SIGHUP;
    if !io::stdin().is_terminal() || endings.thread_block().is_err() {
        return;
    }
    // A handler would replace what the signal does, and SIGHUP may be meant to be ignored.
    let listener = std::thread::Builder::new().spawn(move || {
        while let Ok(signal) = endings.wait() {
            let modes = MODES.lock().ok().and_then(|modes| modes.clone());
            // After Ctrl-Z the terminal is another program's.
            let modes = modes.filter(|_| tcgetpgrp(io::stdin()) == Ok(getpgrp()));
            let raw = modes.and_then(|modes| switch_to(&modes, "\x1b[?2004l\r\n"));
            let board = BOARD.get().filter(|(give_back, _)| give_back());
            _ = (
                endings.thread_unblock(),
                raise(signal),
                endings.thread_block(),
            );
            _ = raw.map(|raw| switch_to(&raw, "\x1b[?2004h"));
            board.inspect(|(_, take)| take());
        }
    });
    if listener.is_err() {
        _ = endings.thread_unblock();
    }
}

/// Sets the terminal's `modes` and its bracketing of pastes, and gives the modes that it had.
fn switch_to(modes: &Termios, bracketing: &str) -> Option<Termios> {
    let before = tcgetattr(io::stdin()).ok()?;
    tcsetattr(io::stdin(), SetArg::TCSANOW, modes).ok()?;
    super::streams::write_to_screen(bracketing);
    Some(before)
}

/// Runs `edit`, which changes the terminal's modes while it lasts.
pub fn restoring<T>(edit: impl FnOnce() -> T) -> T {
    let keep = |modes| MODES.lock().map(|mut kept| *kept = modes).ok();
    keep(tcgetattr(io::stdin()).ok());
    let edited = edit();
    keep(None);
    edited
}
