//! Taking over the terminal, and giving it back as it was: on leaving, Ctrl-Z, a signal or a panic.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

/// Whether the terminal has been taken over.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// Stops the reports of a mouse that moves with no button down, which would wake an idle board.
const DRAGS_ONLY: &[u8] = b"\x1b[?1003l\x1b[?1002h";
/// Room for a whole frame, so that it is written at once.
const FRAME_BYTES: usize = 1 << 16;

/// The terminal's other screen.
pub struct Display(Terminal<CrosstermBackend<BufWriter<Stdout>>>);

/// Runs `show` on the other screen.
pub fn with<T>(show: impl FnOnce(&mut Display) -> io::Result<T>) -> io::Result<T> {
    static GUARDS: Once = Once::new();
    GUARDS.call_once(|| {
        // The message must come after the board has gone, or it would go with it.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        #[cfg(unix)]
        {
            // The board is drawn afresh when it hears of a new size.
            let take_again = || _ = (take(), nix::sys::signal::raise(nix::sys::signal::SIGWINCH));
            crate::terminal::signals::guard_board(give_back, take_again);
            _ = std::thread::Builder::new().spawn(end_on_hang_up);
        }
    });
    // The shell has decided on colour already, from `--color` as well as `NO_COLOR`.
    crossterm::style::force_color_output(true);
    let out = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
    let mut display = Display(Terminal::new(CrosstermBackend::new(out))?);
    // Polling begins the listening, so that a resize just after the first frame is heard.
    let shown = (take().and_then(|()| crossterm::event::poll(Duration::ZERO)))
        .and_then(|_| show(&mut display));
    give_back();
    shown
}

/// False once the terminal has been given back.
pub fn is_open() -> bool {
    IS_TAKEN.load(Ordering::SeqCst)
}

/// Ends the program if the terminal closes under the board, where crossterm would read on for ever
/// if SIGHUP is ignored. Every move has been stored already.
#[cfg(unix)]
fn end_on_hang_up() {
    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use std::os::fd::AsFd;

    let input = io::stdin();
    let mut watched = [PollFd::new(input.as_fd(), PollFlags::empty())];
    while poll(&mut watched, PollTimeout::NONE) == Err(nix::Error::EINTR) {}
    let events = watched[0].revents().unwrap_or(PollFlags::empty());
    if events.contains(PollFlags::POLLHUP) && is_open() {
        std::process::exit(128 + nix::sys::signal::SIGHUP as i32);
    }
}

impl Display {
    /// Shows what `paint` draws, and gives what that returns.
    pub fn draw<T: Default>(&mut self, paint: impl FnOnce(&mut Buffer) -> T) -> io::Result<T> {
        let mut painted = T::default();
        self.0.draw(|frame| painted = paint(frame.buffer_mut()))?;
        Ok(painted)
    }

    /// Makes the next frame a whole one.
    pub fn wipe(&mut self) -> io::Result<()> {
        // `clear` would ask the terminal for its cursor, and wait for the answer.
        self.0.resize(self.0.size()?.into())
    }

    /// Asks the terminal to put `text` on the clipboard.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Stops the program, as Ctrl-Z does, until it is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        {
            use nix::sys::signal::{SigSet, Signal, kill, raise};
            // The whole job gets the signal. This thread holds one of its own, lest it run on meanwhile.
            let stop = SigSet::from(Signal::SIGTSTP);
            stop.thread_block()?;
            raise(Signal::SIGTSTP)?;
            kill(nix::unistd::Pid::from_raw(0), Signal::SIGTSTP)?;
            stop.thread_unblock()?;
        }
        take()?;
        self.wipe()
    }
}

fn take() -> io::Result<()> {
    enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    let mut out = io::stdout();
    execute!(out, EnterAlternateScreen, EnableMouseCapture)?;
    if cfg!(unix) {
        out.write_all(DRAGS_ONLY)?;
    }
    // Without it a paste arrives as keys, which is nearly as good.
    _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// False if it was not taken.
pub fn give_back() -> bool {
    let was_taken = IS_TAKEN.swap(false, Ordering::SeqCst);
    // There is nowhere to report that the terminal has gone.
    if was_taken {
        let mut out = io::stdout();
        _ = execute!(out, DisableBracketedPaste);
        _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, Show);
        _ = disable_raw_mode();
    }
    was_taken
}
