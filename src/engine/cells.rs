//! A fixed grid of letters or words, and how a move is picked from it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::tile::Cell;
use crate::error::{Error, Result, fail};

/// A grid from which moves are picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cells {
    /// From the top; none is a hole. A row that is shorter than the rest is centred, as in a hive.
    pub rows: Vec<Vec<Option<Slot>>>,
    /// Which cells make a move.
    pub pick: Pick,
    /// How that move is written.
    pub written: Written,
}

/// One cell of [`Cells`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    /// Its letter or word, and its colour.
    pub tile: Cell,
    /// Whether it can still be part of a move.
    pub pickable: bool,
}

/// Which cells make a move. The game still decides whether that move is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Pick {
    /// This many different cells. One or two are played at once; more wait to be confirmed.
    Count(usize),
    /// The two ends of a straight line: across, down or diagonal.
    Line,
    /// Neighbouring cells, diagonals included, each at most once.
    Path,
    /// Any cells in any order, each as often as one likes.
    Any,
    /// The same, where places mean nothing, so that the player may shuffle the cells of each colour.
    Pool,
}

/// How picked cells become the text of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Written {
    /// As their places: `a1 c3`.
    Places,
    /// As the word that they spell.
    Letters,
}

/// Where a cell is, counting from 0. It is written as a letter and a number, from `a1` at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Place {
    /// The letter of a column, of which there are at most [`Cells::LARGEST`].
    pub fn letter(column: usize) -> char {
        ('a'..='z').nth(column).unwrap_or('?')
    }

    /// Whether `other` is one of the eight places around it.
    pub fn touches(self, other: Self) -> bool {
        (self.row.abs_diff(other.row)).max(self.column.abs_diff(other.column)) == 1
    }

    /// Every place from here to `end`, both included, if they lie on a straight line.
    pub fn line_to(self, end: Self) -> Option<Vec<Self>> {
        let (down, across) = (self.row.abs_diff(end.row), self.column.abs_diff(end.column));
        let towards = |from: usize, to: usize, step: usize| match from < to {
            true => from + step,
            false => from.saturating_sub(step).max(to),
        };
        let place = |step| Self {
            row: towards(self.row, end.row, step),
            column: towards(self.column, end.column, step),
        };
        (down == 0 || across == 0 || down == across)
            .then(|| (0..=down.max(across)).map(place).collect())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::letter(self.column), self.row + 1)
    }
}

impl FromStr for Place {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let place = || {
            let (letter, number) = text.split_at_checked(1)?;
            let column = ('a'..='z').position(|c| letter.to_lowercase().starts_with(c))?;
            let digits = Some(number).filter(|n| n.bytes().all(|b| b.is_ascii_digit()))?;
            let row = digits.parse::<usize>().ok()?.checked_sub(1)?;
            Some(Self { row, column })
        };
        match place() {
            Some(place) => Ok(place),
            None => fail!("`{text}` is not a cell. Give its column and its row, such as `a1`."),
        }
    }
}

impl Cells {
    /// The most rows, and the most columns: one for each letter from a to z.
    pub const LARGEST: usize = 26;

    /// The cells in its longest row.
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The cell at `place`, unless that is a hole or outside the grid.
    pub fn at(&self, place: Place) -> Option<&Slot> {
        self.rows.get(place.row)?.get(place.column)?.as_ref()
    }

    /// Every cell with its place, row by row.
    pub fn slots(&self) -> impl Iterator<Item = (Place, &Slot)> {
        self.rows.iter().enumerate().flat_map(|(row, slots)| {
            let slots = slots.iter().enumerate();
            slots.filter_map(move |(column, slot)| Some((Place { row, column }, slot.as_ref()?)))
        })
    }

    /// The cells that `picked` covers: for the ends of a line, all of that line.
    pub fn covered(&self, picked: &[Place]) -> Vec<Place> {
        match (self.pick, picked) {
            (Pick::Line, [start, end]) => start.line_to(*end).unwrap_or_else(|| picked.to_vec()),
            _ => picked.to_vec(),
        }
    }

    /// The move that `picked` makes.
    pub fn write(&self, picked: &[Place]) -> String {
        match self.written {
            Written::Places => {
                let places: Vec<_> = picked.iter().map(Place::to_string).collect();
                places.join(" ")
            }
            Written::Letters => (self.covered(picked).into_iter())
                .filter_map(|place| Some(&*self.at(place)?.tile.text))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(text: &str) -> Place {
        text.parse().unwrap()
    }

    #[test]
    fn a_place_reads_back_as_it_is_written() {
        assert_eq!(place("C12"), Place { row: 11, column: 2 });
        assert_eq!(place("C12").to_string(), "c12");
        for text in ["", "a", "a0", "1a", "é1", "a+1", "aa1"] {
            assert!(text.parse::<Place>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_line_runs_in_any_of_eight_directions_and_no_other() {
        let line = |from, to| place(from).line_to(place(to));
        assert_eq!(line("c1", "a3").unwrap(), ["c1", "b2", "a3"].map(place));
        assert_eq!(line("b3", "b1").unwrap(), ["b3", "b2", "b1"].map(place));
        assert_eq!(line("a2", "c2").unwrap(), ["a2", "b2", "c2"].map(place));
        assert_eq!(line("a1", "b3"), None);
    }
}
