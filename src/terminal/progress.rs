//! The progress bar, which appears only once work has taken a while.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, TermLike};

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
            let target = match io::stderr().is_terminal()
                && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
            {
                true => ProgressDrawTarget::term_like_with_hz(Box::new(LastLine), 20),
                false => ProgressDrawTarget::hidden(),
            };
            let bar = ProgressBar::with_draw_target(Some(total), target)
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

/// Standard error, a little narrower than it is. At full width, the `^C` that the terminal echoes
/// would begin a new line, and the bar would stay behind.
#[derive(Debug)]
struct LastLine;

impl LastLine {
    const MARGIN: usize = 8;

    fn move_cursor(&self, steps: usize, direction: char) -> io::Result<()> {
        match steps {
            0 => Ok(()),
            _ => self.write_str(&format!("\x1b[{steps}{direction}")),
        }
    }
}

impl TermLike for LastLine {
    fn width(&self) -> u16 {
        let columns = super::streams::width_of(io::stderr()).unwrap_or_default();
        columns.saturating_sub(Self::MARGIN).max(1) as u16
    }

    fn move_cursor_up(&self, steps: usize) -> io::Result<()> {
        self.move_cursor(steps, 'A')
    }

    fn move_cursor_down(&self, steps: usize) -> io::Result<()> {
        self.move_cursor(steps, 'B')
    }

    fn move_cursor_right(&self, steps: usize) -> io::Result<()> {
        self.move_cursor(steps, 'C')
    }

    fn move_cursor_left(&self, steps: usize) -> io::Result<()> {
        self.move_cursor(steps, 'D')
    }

    fn write_line(&self, line: &str) -> io::Result<()> {
        self.write_str(&format!("{line}\n"))
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        anstream::AutoStream::always(io::stderr().lock()).write_all(text.as_bytes())
    }

    fn clear_line(&self) -> io::Result<()> {
        self.write_str("\r\x1b[2K")
    }

    fn flush(&self) -> io::Result<()> {
        io::stderr().flush()
    }
}
