//! What a game looks like, as data. The transcript, the live board and `share` are drawn from this alone.

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::cells::Cells;
use super::gallows::Gallows;
use super::marks::Marks;
use super::palette::Colour;
use super::tile::Cell;
use crate::words::Language;

/// A position as its player sees it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct View {
    /// From top to bottom.
    pub parts: Vec<Part>,
    /// What is known of each letter. `letters` is drawn from it too.
    pub keyboard: Option<Keyboard>,
    /// The kind of feedback, in a guessing game.
    pub marks: Option<Marks>,
    /// What the game is about, said once when it opens.
    pub goal: String,
    /// Whether the goal is followed by where to find the rules.
    pub is_unfamiliar: bool,
    /// What the player is to type next, where that needs saying.
    pub request: String,
    /// The reply to the last move, such as "Good guess!".
    pub verdict: Option<(Tone, String)>,
    /// The game's own last line once it is over, in place of the usual one.
    pub ending: Option<String>,
}

impl View {
    /// A view of these parts and nothing else.
    pub fn new(parts: Vec<Part>) -> Self {
        Self {
            parts,
            ..Self::default()
        }
    }

    /// Its boards of guesses, if it has any.
    pub fn grids(&self) -> &[Grid] {
        let grids = self.parts.iter().find_map(|part| match part {
            Part::Grids(grids) => Some(&grids[..]),
            _ => None,
        });
        grids.unwrap_or_default()
    }

    /// The grid from which its moves are picked, if it has one.
    pub fn cells(&self) -> Option<&Cells> {
        let mut parts = self.parts.iter().flat_map(|part| match part {
            Part::Abreast(parts) => &parts[..],
            _ => std::slice::from_ref(part),
        });
        parts.find_map(|part| match part {
            Part::Cells(cells) => Some(cells),
            _ => None,
        })
    }
}

/// One piece of a [`View`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Part {
    /// The guesses so far, on each board. What is being typed goes into the next row.
    Grids(Vec<Grid>),
    /// Rows of tiles that make a picture, centred on one another.
    Tiles(Vec<Vec<Cell>>),
    /// A grid from which moves are picked. A view has at most one.
    Cells(Cells),
    /// Parts that stand side by side, such as a label and some tiles.
    Abreast(Vec<Part>),
    /// A secret with some letters hidden.
    Mask(Mask),
    /// The picture that counts misses.
    Gallows(Gallows),
    /// A bar that fills.
    Meter(Meter),
    /// Short items, such as the words found, in as many columns as fit.
    Words(Vec<String>),
    /// A line that keeps its shape.
    Line(Line),
    /// What the keyboard and the picture show, in words. A transcript has this in place of the keyboard.
    Recap(String),
}

impl Part {
    /// A plain line.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Line(vec![(Tone::Plain, text.into())])
    }
}

/// One line: stretches of text, each in its tone.
pub type Line = Vec<(Tone, String)>;

/// How text stands out, where there is colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// Not at all.
    Plain,
    /// As a heading.
    Strong,
    /// As an aside.
    Faint,
    /// As good news.
    Good,
    /// As bad news.
    Bad,
    /// On a tile of this colour.
    Tile(Colour),
    /// As a peg of this colour, in its board.
    Peg(Colour),
}

/// One board of guesses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Grid {
    /// A row for each guess that has played on it.
    pub rows: Vec<Row>,
    /// The tiles in a row, or 0 if that varies.
    pub width: usize,
    /// Whether it is still being played.
    pub state: BoardState,
}

/// How a board stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoardState {
    /// The next move plays on it.
    #[default]
    Open,
    /// It is finished.
    Solved,
    /// It waits for the boards before it, and has told nothing yet.
    Hidden,
}

/// One guess on one board.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// Its letters.
    pub cells: Vec<Cell>,
    /// Feedback that is not on the tiles.
    pub beside: Beside,
}

impl Row {
    /// The capitals of `word` on tiles without colour, as `language` plays it.
    pub fn spelling(word: &str, language: &Language) -> Self {
        let tiles = language.tiles(&language.uppercase(word));
        Self {
            cells: tiles.iter().map(|tile| Cell::blank(tile)).collect(),
            beside: Beside::Nothing,
        }
    }

    /// The letters of `word` as they are, on tiles without colour.
    pub fn unmarked(word: &str) -> Self {
        Self {
            cells: word.graphemes(true).map(Cell::blank).collect(),
            beside: Beside::Nothing,
        }
    }
}

/// What stands beside a row.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Beside {
    /// The tiles say it all, or the guess waits for its feedback.
    #[default]
    Nothing,
    /// Numbers, each on its colour, and the same in words.
    Counts(Vec<(Colour, u32)>, String),
    /// So many pegs of each colour, and the same in words.
    Pegs(Vec<(Colour, u32)>, String),
    /// Words.
    Text(String),
}

/// A secret of which some letters show.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mask {
    /// Each letter, space or mark; none where a letter is hidden.
    pub cells: Vec<Option<String>>,
    /// Whether a transcript writes `E _ _ _ E`, and not `E***E`.
    pub spaced: bool,
}

impl Mask {
    /// As a transcript writes it, broken between words into lines of at most `width` columns.
    pub(crate) fn lines(&self, width: usize) -> Vec<String> {
        let (hidden, joint, most) = if self.spaced {
            ("_", " ", width / 2)
        } else {
            ("*", "", width)
        };
        let mut lines: Vec<Vec<&str>> = Vec::new();
        for word in self
            .cells
            .split_inclusive(|cell| cell.as_deref() == Some(" "))
        {
            let cells = word.iter().map(|cell| cell.as_deref().unwrap_or(hidden));
            match lines.last_mut() {
                Some(line) if line.len() + word.len() <= most => line.extend(cells),
                _ => lines.push(cells.collect()),
            }
        }
        lines.iter().map(|line| line.join(joint)).collect()
    }
}

/// How much of something has been reached.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Meter {
    /// What stands before the bar, such as a rank.
    pub label: String,
    /// How much there is.
    pub value: u32,
    /// What fills the bar.
    pub most: u32,
}

/// What is known of a letter, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyState {
    /// It has not been played.
    #[default]
    Untried,
    /// It has been played, and nothing is certain of it.
    Tried,
    /// The secret lacks it.
    Absent,
    /// The secret has it.
    Present,
    /// The secret has it in a known place.
    Placed,
}

/// One key of a [`Keyboard`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Key {
    /// Its letter, as it is shown.
    pub text: String,
    /// What each board has told of it; none for a board that is hidden, or solved before the others.
    pub states: Vec<Option<KeyState>>,
    /// Whether it is still possible in each place of the word, if the game tells that.
    pub places: Vec<bool>,
    /// Its row and column on the keyboard of the game's language. The shell fills this in.
    pub seat: Option<(usize, usize)>,
}

impl Key {
    /// A key for a game of one board.
    pub fn new(text: impl Into<String>, state: KeyState) -> Self {
        Self {
            text: text.into(),
            states: vec![Some(state)],
            places: Vec::new(),
            seat: None,
        }
    }

    /// What is known of it in one `place` of the word, if the game tells that.
    pub fn state_at(&self, place: usize) -> Option<KeyState> {
        Some(match self.places.get(place)? {
            true => KeyState::Untried,
            false => KeyState::Absent,
        })
    }

    /// The most that any board has told of it.
    pub fn state(&self) -> KeyState {
        self.states
            .iter()
            .flatten()
            .copied()
            .max()
            .unwrap_or_default()
    }
}

/// The letters of a game, and what is known of each.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keyboard {
    /// In alphabetical order.
    pub keys: Vec<Key>,
}

impl Keyboard {
    /// The colour of the peg that `symbol` stands for, in a game of [`Marks::Pegs`].
    pub fn peg(&self, symbol: &str) -> Option<Colour> {
        let index = self.keys.iter().position(|key| key.text == symbol)?;
        Colour::PEGS.get(index).copied()
    }

    /// Seats its keys as on a keyboard of `language`, if that has one and they are its letters.
    pub(crate) fn arrange(&mut self, language: &Language) {
        let letters = Vec::from_iter(self.keys.iter().map(|key| language.letters(&key.text)));
        let mut seats = Vec::new();
        for (row, wanted) in language.keyboard().into_iter().enumerate() {
            for (column, letter) in wanted.into_iter().enumerate() {
                match letters.iter().position(|own| *own == [letter]) {
                    Some(key) => seats.push((key, (row, column))),
                    None => return,
                }
            }
        }
        for (key, seat) in seats {
            self.keys[key].seat = Some(seat);
        }
    }

    /// Its keys in rows. Unless their order means something, they are in their seats, or as on an
    /// English keyboard if they are A to Z.
    pub fn rows(&self) -> Vec<Vec<&Key>> {
        const QWERTY: [&str; 3] = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];
        const LONGEST_ROW: usize = 13;
        if (self.keys.iter()).any(|key| key.seat.is_some() && key.places.is_empty()) {
            let mut keys = Vec::from_iter(&self.keys);
            keys.sort_by_key(|key| (key.seat.is_none(), key.seat));
            let row = |key: &Key| key.seat.map(|(row, _)| row);
            let rows = keys.chunk_by(|left, right| row(left) == row(right));
            return (rows
                .flat_map(|row| row.chunks(LONGEST_ROW))
                .map(<[_]>::to_vec))
            .collect();
        }
        let is_english = self
            .keys
            .iter()
            .map(|key| key.text.clone())
            .eq(('A'..='Z').map(String::from));
        if is_english && self.keys[0].places.is_empty() {
            let key = |letter| &self.keys[usize::from(letter - b'A')];
            return QWERTY.map(|row| row.bytes().map(key).collect()).into();
        }
        let rows = self.keys.len().div_ceil(LONGEST_ROW).max(1);
        let rows = self.keys.chunks(self.keys.len().div_ceil(rows).max(1));
        rows.map(|row| row.iter().collect()).collect()
    }
}
