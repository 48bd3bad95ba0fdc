//! The keyboard: what is known of each letter, on each board.

use ratatui::style::{Color, Style};

use super::pen::{Pen, on};
use super::picture::{Align, Picture};
use crate::engine::{Colour, Key, KeyState, Keyboard, Marks, Tone};
use crate::terminal::board::keys::Press;
use crate::terminal::board::state::Game;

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
    let before = game.reveal.as_ref().map(|reveal| &reveal.keyboard);
    let Some(keyboard) = before.unwrap_or(&game.view.keyboard) else {
        return Vec::new();
    };
    let keys = Keys {
        pen,
        game,
        keyboard,
        boards,
    };
    let mut variants = Vec::new();
    if boards.len() > 1 {
        variants.push(keys.rows(1, 0, |key| {
            Picture::lines([
                keys.cap(key, keys.stripes(key, UNDER).width),
                keys.stripes(key, UNDER),
            ])
        }));
        variants.push(keys.rows(1, 0, |key| {
            Picture::line([
                Picture::text(
                    &key.text,
                    if pen.has_colour() {
                        on(UNTRIED)
                    } else {
                        Style::new().bold()
                    },
                ),
                keys.stripes(key, BESIDE),
            ])
        }));
    }
    variants.extend(
        [(1, 1), (1, 0), (0, 0)]
            .map(|(across, down)| keys.rows(across, down, |key| keys.cap(key, 0))),
    );
    variants
}

struct Keys<'a> {
    pen: Pen,
    game: &'a Game,
    keyboard: &'a Keyboard,
    boards: &'a [usize],
}

impl Keys<'_> {
    fn rows(&self, across: usize, down: usize, draw: impl Fn(&Key) -> Picture) -> Picture {
        let key = |key: &Key| {
            let letter = self.game.round.setup().language().lowercase(&key.text);
            draw(key).on_click(Press::Char(letter.chars().next().unwrap_or(' ')))
        };
        let row = |row: Vec<&Key>| Picture::row(row.into_iter().map(key), across, Align::Start);
        Picture::column(
            self.keyboard.rows().into_iter().map(row),
            down,
            Align::Centre,
        )
    }

    /// The letter on its key. With stripes of this `width` under it, they have the colours.
    fn cap(&self, key: &Key, width: usize) -> Picture {
        let state = match key
            .state_at(self.game.typed_row().cells.len())
            .unwrap_or(key.state())
        {
            _ if width > 0
                && key
                    .states
                    .iter()
                    .flatten()
                    .any(|&state| state != KeyState::Absent) =>
            {
                KeyState::Untried
            }
            state => state,
        };
        let has_pegs = matches!(self.game.view.marks, Some(Marks::Pegs(_)));
        let peg = self.keyboard.peg(&key.text).filter(|_| has_pegs);
        let (style, left, right) = match (state, peg, self.pen.has_colour()) {
            (KeyState::Absent, _, true) => (Style::new().dim(), ' ', ' '),
            // Stripes of a whole line would run into the keys below.
            (_, _, true) if width > 0 && self.boards.len() > STRIPED => {
                (Style::new().bold(), ' ', ' ')
            }
            (_, Some(peg), true) => (self.pen.style(Tone::Tile(peg)), ' ', ' '),
            (_, _, true) => (on(self.shades(state)), ' ', ' '),
            (KeyState::Absent, ..) => {
                return self
                    .pen
                    .text(Tone::Faint, "·")
                    .centred(width.max(Picture::text(&key.text, Style::new()).width + 2));
            }
            (KeyState::Untried, ..) => (Style::new().bold(), ' ', ' '),
            (KeyState::Tried, ..) => (Style::new(), ' ', '?'),
            (KeyState::Present, ..) => (Style::new().bold(), '(', ')'),
            (KeyState::Placed, ..) => (Style::new().bold().reversed(), '[', ']'),
        };
        let letter = Picture::text(&key.text, style);
        let spare = width.saturating_sub(letter.width + 2);
        let (left, right) = (
            format!("{}{left}", " ".repeat(spare / 2)),
            format!("{right}{}", " ".repeat(spare.div_ceil(2))),
        );
        Picture::line([
            Picture::text(&left, style),
            letter,
            Picture::text(&right, style),
        ])
    }

    fn shades(&self, state: KeyState) -> (u8, u8) {
        match state {
            KeyState::Untried => UNTRIED,
            KeyState::Tried => TRIED,
            KeyState::Absent => ABSENT,
            KeyState::Present => self.pen.shades(Colour::Yellow),
            KeyState::Placed => self.pen.shades(Colour::Green),
        }
    }

    /// A stripe for each board, in their order: a `block` or two if they are few, or else half of one.
    fn stripes(&self, key: &Key, block: &str) -> Picture {
        let states = self
            .boards
            .iter()
            .map(|&board| key.states.get(board).copied().flatten());
        if !self.pen.has_colour() {
            let sign = |state| match state {
                Some(KeyState::Placed) => '^',
                Some(KeyState::Present) => '>',
                Some(KeyState::Absent) => 'x',
                Some(KeyState::Tried) => '?',
                Some(KeyState::Untried) | None => '·',
            };
            return self
                .pen
                .text(Tone::Plain, &states.map(sign).collect::<String>());
        }
        // A solved board has nothing more to tell of a letter.
        let shade = |state: Option<KeyState>| {
            Color::Indexed(
                self.shades(state.unwrap_or(if key.state() == KeyState::Untried {
                    KeyState::Untried
                } else {
                    KeyState::Absent
                }))
                .0,
            )
        };
        let shades: Vec<_> = states.map(shade).collect();
        match STRIPED / shades.len() {
            0 if key.state() == KeyState::Untried && block == UNDER => {
                Picture::blank(shades.len().div_ceil(2), 1)
            }
            0 => Picture::line(shades.chunks(2).map(|pair| {
                Picture::text(
                    "▌",
                    Style::new()
                        .fg(pair[0])
                        .bg(pair.get(1).copied().unwrap_or(Color::Reset)),
                )
            })),
            each => Picture::line(
                shades
                    .iter()
                    .map(|&shade| Picture::text(&block.repeat(each), Style::new().fg(shade))),
            ),
        }
    }
}
