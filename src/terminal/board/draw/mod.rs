//! Painting the board's state. Nothing here knows which game it draws.

// Each file imports only from those above it.
mod font;
mod picture;

mod pen;
mod tile;

mod grids;
mod keyboard;
mod legend;
mod menu;
mod panels;
mod parts;

mod layout;

use ratatui::buffer::Buffer;
use ratatui::style::Style;

pub use self::legend::help;
use self::pen::Pen;
use self::picture::{Align, Picture};
use super::keys::Spots;
use super::state::{Game, Scroll, State};
use crate::engine::Tone;
use crate::terminal::style::Ink;

/// The fewest columns and lines that the board is drawn in.
pub const SMALLEST: (usize, usize) = (40, 16);
/// The longest line that is pleasant to read.
const TEXT_WIDTH: usize = 76;

/// What painting has found out.
#[derive(Default)]
pub struct Drawn {
    pub spots: Spots,
    /// How far there is to scroll.
    pub overflow: Scroll,
}

/// Paints `state` on the whole of `buffer`.
pub fn paint(state: &State, ink: Ink, buffer: &mut Buffer) -> Drawn {
    let (pen, area) = (Pen(ink), buffer.area);
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let (screen, overflow) = match width < SMALLEST.0 || height < SMALLEST.1 {
        true => (too_small(pen, width), Scroll::default()),
        false => screen(pen, state, width, height),
    };
    let mut spots = Spots::new();
    screen.paint((0, 0), area, buffer, &mut spots);
    Drawn { spots, overflow }
}

fn too_small(pen: Pen, width: usize) -> Picture {
    let text = format!(
        "The window is too small. The board needs {}×{}; Esc leaves.",
        SMALLEST.0, SMALLEST.1
    );
    pen.paragraph(Tone::Strong, &text, width, Align::Start)
}

fn screen(pen: Pen, state: &State, width: usize, height: usize) -> (Picture, Scroll) {
    let text_width = TEXT_WIDTH.min(width);
    let game = (state.game.as_ref()).filter(|_| state.menu.is_none() && state.page.is_none());
    let top = game
        .map(|game| heading(pen, game, text_width, height))
        .unwrap_or_default();
    // The last two lines are for a message and the keys.
    let room = (width, height - top.height - 2);
    let (body, overflow) = match (&state.page, &state.menu, game) {
        (Some(page), ..) => {
            let page = Picture::lines(page.iter().flat_map(|block| pen.block(block, text_width)));
            let hidden = page.height.saturating_sub(room.1);
            (
                page.window(state.scroll.rows.min(hidden), room.1),
                Scroll {
                    rows: hidden,
                    ..state.scroll
                },
            )
        }
        (_, Some(menu), _) => (menu::of(pen, menu, room), state.scroll),
        (.., Some(game)) => layout::of(pen, game, state.scroll, room),
        _ => Default::default(),
    };
    let mut message = match (&state.notice, game) {
        (Some((tone, text)), _) => pen.wrapped(*tone, text, width),
        (None, Some(game)) => legend::guidance(pen, game, width),
        (None, None) => Vec::new(),
    };
    message.truncate(height / 2);
    // A long message lies over the foot of the game, which would otherwise jump.
    let wiped = |line: Picture| {
        Picture::group(vec![
            (0, 0, Picture::text(&" ".repeat(width), Style::new())),
            (0, 0, line.centred(width)),
        ])
    };
    let message = Picture::lines(message.into_iter().map(wiped));
    // In a tall window the title and the message stay near the game.
    let spare = room.1.saturating_sub(body.height);
    let (margin, above) = (usize::from(spare >= 2), spare / 2);
    let below = (top.height + above + body.height + margin).min(height - 1 - message.height);
    let pieces = vec![
        (0, above - margin, top.clone().centred(width)),
        (0, top.height + above, body.centred(width)),
        (0, below, message),
        (
            0,
            height - 1,
            legend::keys(pen, state, width).centred(width),
        ),
    ];
    (Picture::group(pieces), overflow)
}

/// The title, the caption of a quiz, and the latest clues.
fn heading(pen: Pen, game: &Game, width: usize, height: usize) -> Picture {
    let caption = (game.round.caption().iter().flatten())
        .flat_map(|(tone, text)| pen.wrapped(*tone, text, width));
    let is_shown = |clue: &&String| game.ending.is_none() && !clue.contains('\n');
    let clues = Vec::from_iter(game.round.clues().iter().filter(is_shown).cloned());
    let clues = pen
        .wrapped(Tone::Good, &clues.join(" "), width)
        .into_iter()
        .filter(|line| line.width > 0);
    let clues = clues
        .rev()
        .take(height / 8)
        .collect::<Vec<_>>()
        .into_iter()
        .rev();
    let lines = [legend::title(pen, game)]
        .into_iter()
        .chain(caption.take(height / 3))
        .chain(clues);
    Picture::column(lines, 0, Align::Centre)
}
