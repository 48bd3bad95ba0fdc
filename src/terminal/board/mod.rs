//! The live board: any game's view on the whole screen, played key by key.
//!
//! A key becomes a [`keys::Press`]. `update` decides what that does, `driver` sends the same commands as the
//! prompt takes, and `draw` paints the [`state::State`] that follows. This module is the loop around them.

// Each file imports only from those above it.
mod keys;
mod marking;
mod state;

mod adviser;
mod draw;
mod screen;

mod helping;

mod driver;

mod update;

#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event;

use self::driver::Board;
use self::keys::Press;
use self::screen::Screen;
use self::update::Errand;
use super::progress::Progress;
use super::style::Ink;
use crate::engine::Palette;
use crate::error::{Error, Result};
use crate::shell::{Event, Shell};

/// How often a turning tile moves on, and work in the background is looked at.
const TICK: Duration = Duration::from_millis(60);
/// A key that takes longer than this may have had a progress bar drawn over the board.
const SLOW: Duration = Duration::from_millis(250);

/// Shows the board until the player leaves. Gives what is to stay in the scrollback.
pub fn play(shell: &mut Shell, colour: bool, progress: &Progress) -> Result<Vec<Event>> {
    let palette = Palette::of(shell.settings());
    let mut board = Board::open(shell);
    run(&mut board, Ink { colour, palette }, progress).map_err(|cause| {
        Error::new(format!(
            "The terminal cannot show the live board: {cause}. The game goes on at the prompt."
        ))
    })?;
    Ok(board.close())
}

fn run(board: &mut Board<'_>, ink: Ink, progress: &Progress) -> io::Result<()> {
    let mut screen = Screen::enter()?;
    let mut next_tick = Instant::now();
    while screen.is_open() {
        let drawn = screen.draw(|buffer| draw::paint(&board.state, ink, buffer))?;
        board.state.scroll.limit(drawn.overflow);
        // With nothing under way it sleeps in `read`.
        if board.is_busy() && !event::poll(next_tick.saturating_duration_since(Instant::now()))? {
            next_tick = Instant::now() + TICK;
            board.tick();
            continue;
        }
        let Some(press) = Press::of(event::read()?, &drawn.spots) else {
            continue;
        };
        let began = Instant::now();
        match board.press(press) {
            Some(Errand::Leave) => break,
            Some(Errand::Copy(text)) => screen.copy(&text)?,
            Some(Errand::Suspend) => screen.suspend()?,
            Some(Errand::Repaint) => screen.wipe()?,
            None => {}
        }
        progress.clear();
        if began.elapsed() > SLOW {
            screen.wipe()?;
        }
    }
    Ok(())
}
