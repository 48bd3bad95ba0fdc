//! The keyboard: what is known of each letter, on each board.

use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::pen::{Pen, on};
use super::picture::Picture;
use crate::board::screen::{Game, Key};
use crate::engine::{Colour, KeyState, Tone};
use crate::terminal::tiles::{self, MARGINS};

/// The background and the text of a key that has not been played.
const UNTRIED: (u8, u8) = (243, 231);
/// Those of one that has been, but of which nothing is certain.
const TRIED: (u8, u8) = (238, 250);
/// Those of a board's stripe under a letter that it lacks.
const ABSENT: (u8, u8) = (235, 250);
/// The columns of a key that has a stripe for each of a few boards.
const STRIPED: usize = 4;
/// What a stripe is made of under its letter, and beside it.
const UNDER: &str = "▀";
const BESIDE: &str = "█";

/// The keyboards that `game` can have for these `boards`, from the roomiest to the smallest.
pub fn variants(pen: Pen, game: &Game, boards: &[usize]) -> Vec<Picture> {
    let rows = |(across, down), draw: &dyn Fn(&Key) -> Picture| {
        let key = |key: &Key| draw(key).on_click(&key.press);
        let row = |row: &Vec<Key>| Picture::spaced(row.iter().map(key), across);
        Picture::stack(game.keyboard.iter().map(row), down)
    };
    let above = |key: &Key| {
        let stripes = stripes(pen, key, boards, UNDER);
        Picture::lines([cap(pen, key, stripes.width, boards.len()), stripes])
    };
    let before = |key: &Key| {
        let style = pen.has_colour().then(|| on(UNTRIED));
        let letter = Picture::text(&key.text, style.unwrap_or(Style::new().bold()));
        Picture::line([letter, stripes(pen, key, boards, BESIDE)])
    };
    let mut variants = Vec::new();
    if boards.len() > 1 {
        variants.extend([rows((1, 0), &above), rows((1, 0), &before)]);
    }
    variants.extend([(1, 1), (1, 0), (0, 0)].map(|gaps| rows(gaps, &|key| cap(pen, key, 0, 0))));
    variants.retain(|keyboard| keyboard.height > 0);
    variants
}

/// The letter on its key. With stripes of this `width` for so many `boards`, they have the colours.
fn cap(pen: Pen, key: &Key, width: usize, boards: usize) -> Picture {
    let state = match key.boards.iter().any(|&state| state != KeyState::Absent) {
        true if width > 0 => KeyState::Untried,
        _ => key.state,
    };
    if !pen.has_colour() {
        let (tone, text) = tiles::key(&key.text, state, false, false);
        return pen.text(tone, &text).centred(width);
    }
    let style = match (state, key.peg) {
        (KeyState::Absent, _) => Style::new().dim(),
        // Stripes of a whole line would run into the keys below.
        _ if boards > STRIPED => Style::new().bold(),
        (_, Some(peg)) => pen.style(Tone::Tile(peg)),
        _ => on(shades(pen, state)),
    };
    let columns = width.saturating_sub(2).max(key.text.width());
    Picture::tile(&key.text, columns, MARGINS, style)
}

fn shades(pen: Pen, state: KeyState) -> (u8, u8) {
    match state {
        KeyState::Untried => UNTRIED,
        KeyState::Tried => TRIED,
        KeyState::Absent => ABSENT,
        KeyState::Present => pen.shades(Colour::Yellow),
        KeyState::Placed => pen.shades(Colour::Green),
    }
}

/// A stripe for each board, in their order: a `block` or two if they are few, or else half of one.
fn stripes(pen: Pen, key: &Key, boards: &[usize], block: &str) -> Picture {
    let states = (boards.iter()).map(|&board| key.boards.get(board).copied().unwrap_or_default());
    if !pen.has_colour() {
        let sign = |state| ['·', '?', 'x', '>', '^'][state as usize];
        return pen.text(Tone::Plain, &String::from_iter(states.map(sign)));
    }
    let shades = Vec::from_iter(states.map(|state| Color::Indexed(shades(pen, state).0)));
    let halves = |pair: &[Color]| {
        let right = pair.get(1).copied().unwrap_or(Color::Reset);
        Picture::text("▌", Style::new().fg(pair[0]).bg(right))
    };
    match STRIPED / shades.len() {
        0 if key.state == KeyState::Untried && block == UNDER => {
            Picture::blank(shades.len().div_ceil(2), 1)
        }
        0 => Picture::line(shades.chunks(2).map(halves)),
        each => {
            let stripe = |&shade| Picture::text(&block.repeat(each), Style::new().fg(shade));
            Picture::line(shades.iter().map(stripe))
        }
    }
}
