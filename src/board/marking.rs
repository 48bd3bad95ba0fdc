//! Feedback that is being given on the board itself: tiles to colour, or blanks to fill.

use super::press::TilePlace;
use super::speech::Speech;
use super::wording as say;
use crate::engine::{Cell, Mark, Marks, Mask, Part, Row, TileKind, View, rows_in};
use crate::error::{Result, fail};

/// The feedback for one turn, tile by tile.
#[derive(Clone, Debug)]
pub struct Marking {
    speech: Speech,
    turn: usize,
    subject: Subject,
    /// The boards that the guess played on. A mask is board 0.
    boards: Vec<usize>,
    /// The tiles in a row.
    width: usize,
    /// Every row's choices, one row after another.
    choices: Vec<usize>,
    /// The tile that the next key marks; past the last when all are marked.
    cursor: usize,
}

#[derive(Clone, Debug)]
enum Subject {
    /// A choice is one of these kinds.
    Tiles(Vec<TileKind>),
    /// A choice is 1 where this letter fills a blank.
    Blanks(Mask, String),
}

impl Marking {
    /// The marks of `guess` as `view` has them, if they can be given tile by tile.
    pub fn new(
        view: &View,
        turn: usize,
        guess: &str,
        is_pending: bool,
        speech: Speech,
    ) -> Option<Self> {
        let mask = view.parts.iter().find_map(|part| match part {
            Part::Mask(mask) => Some(mask),
            _ => None,
        });
        let (subject, boards, choices): (_, Vec<_>, Vec<_>) = match (&view.marks, mask) {
            (Some(Marks::Tiles(kinds)), _) => {
                let rows = || {
                    (view.grids().iter().enumerate())
                        .filter_map(|(board, grid)| Some((board, grid.rows.get(turn)?)))
                };
                let kind = |cell: &Cell| kinds.iter().position(|kind| cell.sign == Some(kind.sign));
                let choices = rows()
                    .flat_map(|(_, row)| &row.cells)
                    .map(|cell| kind(cell).unwrap_or(0));
                (
                    Subject::Tiles(kinds.clone()),
                    rows().map(|(board, _)| board).collect(),
                    choices.collect(),
                )
            }
            (None, Some(mask)) if is_pending && is_letter(view, guess) => (
                Subject::Blanks(mask.clone(), guess.to_owned()),
                vec![0],
                vec![0; mask.cells.len()],
            ),
            _ => return None,
        };
        let width = choices
            .len()
            .checked_div(boards.len())
            .filter(|&width| width > 0)?;
        Some(Self {
            speech,
            turn,
            subject,
            boards,
            width,
            choices,
            cursor: 0,
        })
    }

    fn index(&self, place: TilePlace) -> Option<usize> {
        let row = self.boards.iter().position(|&board| board == place.board)?;
        (place.turn == self.turn && place.column < self.width)
            .then_some(row * self.width + place.column)
    }

    /// The tile under the cursor, or the last.
    pub fn cursor(&self) -> TilePlace {
        let index = self.cursor.min(self.choices.len() - 1);
        TilePlace {
            turn: self.turn,
            board: self.boards[index / self.width],
            column: index % self.width,
        }
    }

    /// Whether the cursor is on the first tile.
    pub fn is_at_start(&self) -> bool {
        self.cursor == 0
    }

    /// Whether a key has marked the last tile.
    pub fn is_at_end(&self) -> bool {
        self.cursor == self.choices.len()
    }

    /// The kind that the tile at `place` has been given.
    pub fn kind_at(&self, place: TilePlace) -> Option<&TileKind> {
        match &self.subject {
            Subject::Tiles(kinds) => kinds.get(self.choices[self.index(place)?]),
            Subject::Blanks(..) => None,
        }
    }

    /// The letter that the blank in this `column` has been filled with.
    pub fn letter_at(&self, column: usize) -> Option<&str> {
        match &self.subject {
            Subject::Blanks(mask, letter)
                if self.choices.get(column) == Some(&1) && mask.cells[column].is_none() =>
            {
                Some(letter)
            }
            _ => None,
        }
    }

    /// The kinds of tile to choose from; none for blanks.
    pub fn kinds(&self) -> &[TileKind] {
        match &self.subject {
            Subject::Tiles(kinds) => kinds,
            Subject::Blanks(..) => &[],
        }
    }

    /// Whether `key` stands for one of those.
    pub fn has_kind(&self, key: &str) -> bool {
        rows_in(self.kinds(), key, 1).is_ok()
    }

    /// Moves the cursor.
    pub fn step(&mut self, by: isize) {
        self.cursor = (self.cursor.saturating_add_signed(by)).min(self.choices.len() - 1);
    }

    /// Moves the cursor back, and takes that tile's mark away.
    pub fn erase(&mut self) {
        self.step(-1);
        self.choices[self.cursor] = 0;
    }

    /// Gives the tile at `place` its next mark. False if it is none of these tiles.
    pub fn turn_over(&mut self, place: TilePlace) -> bool {
        let Some(index) = self.index(place) else {
            return false;
        };
        self.cursor = index;
        self.choices[index] = (self.choices[index] + 1) % self.kinds().len().max(2);
        true
    }

    /// Marks the tiles from the cursor on, as `text` spells them.
    pub fn write(&mut self, text: &str) -> Result<()> {
        let choices: Vec<usize> = match &self.subject {
            Subject::Tiles(kinds) => {
                let tiles = rows_in(kinds, text, 1)?.into_iter().map(|tile| match tile {
                    Mark::Tiles(tile) => Ok(tile[0].into()),
                    _ => fail!("{}", say::COLOUR_EVERY_TILE.text(self.speech)),
                });
                tiles.collect::<Result<_>>()?
            }
            Subject::Blanks(_, letter) => {
                let cells = Row::unmarked(text.trim()).cells;
                cells
                    .iter()
                    .map(|cell| usize::from(cell.text.to_lowercase() == *letter))
                    .collect()
            }
        };
        // Whole rows begin at the start of a row, and all the rows at the first.
        let start = match choices.len() {
            all if all == self.choices.len() => 0,
            some if some % self.width == 0 => self.cursor - self.cursor % self.width,
            _ => self.cursor,
        };
        let Some(tiles) = self.choices.get_mut(start..start + choices.len()) else {
            fail!("{}", say::TOO_MANY_TILES.text(self.speech));
        };
        tiles.copy_from_slice(&choices);
        self.cursor = start + choices.len();
        Ok(())
    }

    /// It as `feedback` takes it.
    pub fn written(&self) -> String {
        match &self.subject {
            Subject::Tiles(kinds) => {
                let row = |row: &[usize]| {
                    row.iter()
                        .map(|&choice| kinds[choice].key)
                        .collect::<String>()
                };
                self.choices
                    .chunks(self.width)
                    .map(row)
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            Subject::Blanks(mask, _) => (mask.cells.iter().enumerate())
                .map(|(column, cell)| cell.as_deref().or(self.letter_at(column)).unwrap_or("_"))
                .collect(),
        }
    }
}

/// Whether `guess` is one letter, which in Dutch may be written as two.
fn is_letter(view: &View, guess: &str) -> bool {
    let mut keys = view.keyboard.iter().flat_map(|keyboard| &keyboard.keys);
    Row::unmarked(guess).cells.len() == 1 || keys.any(|key| key.text.to_lowercase() == guess)
}
