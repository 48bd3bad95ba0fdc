//! Taking over the terminal, and giving it back as it was: on leaving, Ctrl-Z and a panic alike.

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
/// Stops the reports of a mouse that only moves, which would wake an idle board.
const CLICKS_ONLY: &[u8] = b"\x1b[?1003l\x1b[?1002l\x1b[?1000h";
/// Room for a whole frame, so that it is written at once.
const FRAME_BYTES: usize = 1 << 16;

/// The terminal's other screen, until this is dropped.
pub struct Screen(Terminal<CrosstermBackend<BufWriter<Stdout>>>);

impl Screen {
    pub fn enter() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            // The message must come after the board has gone, or it would go with it.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        // The shell has decided on colour already, from `--color` as well as `NO_COLOR`.
        crossterm::style::force_color_output(true);
        let out = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let screen = Self(Terminal::new(CrosstermBackend::new(out))?);
        take()?;
        // This begins the listening, so that a resize just after the first frame is heard.
        crossterm::event::poll(Duration::ZERO)?;
        Ok(screen)
    }

    /// False once a panic on another thread has given the terminal back.
    pub fn is_open(&self) -> bool {
        IS_TAKEN.load(Ordering::SeqCst)
    }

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

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    let mut out = io::stdout();
    execute!(out, EnterAlternateScreen, EnableMouseCapture)?;
    if cfg!(unix) {
        out.write_all(CLICKS_ONLY)?;
    }
    // Without it a paste arrives as keys, which is nearly as good.
    _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

fn give_back() {
    // There is nowhere to report that the terminal has gone.
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            LeaveAlternateScreen,
            Show
        );
        _ = disable_raw_mode();
    }
}
