//! Painting a screen. Nothing here knows which game it draws.

// Each file imports only from those above it.
mod font;
mod picture;
mod pose;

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

use self::pen::Pen;
use self::picture::{Align, Picture};
pub use self::pose::Pose;
use self::pose::Scroll;
use super::keys::Spots;
use crate::board::screen::Content;
use crate::board::{Screen, wording as say};
use crate::engine::Tone;
use crate::terminal::style::Ink;

/// The fewest columns and lines that the board is drawn in.
const SMALLEST: (usize, usize) = (40, 16);
/// The longest line that is pleasant to read.
const TEXT_WIDTH: usize = 76;

/// What painting has found out.
#[derive(Default)]
pub struct Drawn {
    pub spots: Spots,
    /// How far there is to scroll.
    pub overflow: Scroll,
}

/// Paints `screen` on the whole of `buffer`.
pub fn paint(screen: &Screen, pose: Pose, ink: Ink, buffer: &mut Buffer) -> Drawn {
    let speech = screen.language;
    let (pen, area, mut spots) = (Pen { ink, speech }, buffer.area, Spots::new());
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let (picture, overflow) = if width < SMALLEST.0 || height < SMALLEST.1 {
        let text = say::TOO_SMALL.with(pen.speech, &[&SMALLEST.0, &SMALLEST.1]);
        let text = pen.paragraph(Tone::Strong, &text, width, Align::Start);
        (text, Scroll::default())
    } else {
        whole(pen, screen, pose, (width, height))
    };
    picture.paint((0, 0), area, buffer, &mut spots);
    Drawn { spots, overflow }
}

fn whole(pen: Pen, screen: &Screen, pose: Pose, size: (usize, usize)) -> (Picture, Scroll) {
    let ((width, height), text_width) = (size, TEXT_WIDTH.min(size.0));
    let top = (screen.game()).map(|game| legend::heading(pen, game, text_width, height));
    let top = top.unwrap_or_default();
    // The last two lines are for a message and the keys.
    let room = (width, height - top.height - 2);
    let (body, overflow) = match &screen.content {
        Content::Page(page) => {
            let page = legend::page(pen, page, text_width);
            let rows = page.height.saturating_sub(room.1);
            let shown = page.window(pose.scroll.rows.min(rows), room.1);
            (shown, Scroll { rows, boards: 0 })
        }
        Content::Menu(menu) => (menu::of(pen, menu, room), pose.scroll),
        Content::Game(game) => layout::of(pen, game, pose, room),
    };
    let mut message = match (&screen.notice, screen.game()) {
        (_, Some(_)) if screen.clipboard.is_some() => {
            pen.wrapped(Tone::Good, &say::COPY_CAVEAT.text(pen.speech), width)
        }
        (Some((tone, text)), _) => pen.wrapped(*tone, text, width),
        (None, Some(game)) => legend::guidance(pen, &game.guidance, width),
        (None, None) => Vec::new(),
    };
    message.truncate(height / 2);
    // A long message lies over the foot of the game, which would otherwise jump.
    let blank = pen.text(Tone::Plain, &" ".repeat(width));
    let wiped =
        |line: Picture| Picture::group(vec![(0, 0, blank.clone()), (0, 0, line.centred(width))]);
    let message = Picture::lines(message.into_iter().map(wiped));
    // In a tall window the title and the message stay near the game.
    let spare = room.1.saturating_sub(body.height);
    let (margin, above) = (usize::from(spare >= 2), spare / 2);
    let below = (top.height + above + body.height + margin).min(height - 1 - message.height);
    let keys = legend::keys(pen, screen, width);
    let pieces = vec![
        (0, above - margin, top.clone().centred(width)),
        (0, top.height + above, body.centred(width)),
        (0, below, message),
        (0, height - 1, keys.centred(width)),
    ];
    (Picture::group(pieces), overflow)
}
