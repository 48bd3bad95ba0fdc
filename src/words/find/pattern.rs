//! Patterns such as `ba???a` and `*[sz]e`, and groups of letters, as players type them.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use crate::error::{Error, Result, fail};
use crate::prose::harmless;
use crate::words::letter::clusters;
use crate::words::{Language, Letter};

/// What stands for one letter that is not known.
const BLANKS: [char; 3] = ['?', '_', '.'];

/// The most letters in a rack or a group, as in a word.
const MOST_LETTERS: usize = 100;

/// One place of a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Just(Letter),
    /// A letter that is in one of the ranges or, if `negated`, in none.
    Among {
        ranges: Vec<RangeInclusive<Letter>>,
        negated: bool,
    },
    /// Any number of letters and marks.
    Run,
}

/// A pattern that a whole word has to fit.
#[derive(Clone, Debug)]
pub(super) struct Pattern(Vec<Piece>);

fn is(letter: Letter, sign: char) -> bool {
    letter == sign.into()
}

/// Whether `letter` stands for one that is not known.
pub(super) fn is_blank(letter: Letter) -> bool {
    BLANKS.iter().any(|&blank| is(letter, blank))
}

/// Whether a word, or an equation, can have `letter`.
fn can_be_played(letter: Letter) -> bool {
    letter.is_alphabetic()
        || ('0'..='9')
            .chain("'-·+*/=".chars())
            .any(|sign| is(letter, sign))
}

/// An error that shows `text` with a caret under its letter at `place`.
fn fault(text: &str, place: usize, problem: &str) -> Error {
    let before: String = clusters(text).take(place).collect();
    let indent = " ".repeat(harmless(&before).width());
    Error::new(format!("{problem}\n  {}\n  {indent}^", harmless(text)))
}

/// The letters of `text`, which may stand apart as in `a, e`, and may include `blanks`.
pub(super) fn letters(text: &str, blanks: bool, language: &Language) -> Result<Vec<Letter>> {
    let mut letters = language.letters(text);
    if letters.len() > MOST_LETTERS {
        fail!("No word has more than {MOST_LETTERS} letters. Type fewer.");
    }
    let is_gap = |letter| is(letter, ' ') || is(letter, ',');
    let is_fine = |letter| can_be_played(letter) || is_gap(letter) || (blanks && is_blank(letter));
    if let Some(place) = letters.iter().position(|&letter| !is_fine(letter)) {
        let remedy = if blanks { ", and `?` for a blank" } else { "" };
        return Err(fault(
            text,
            place,
            &format!("This is no letter. Type only letters{remedy}."),
        ));
    }
    letters.retain(|&letter| !is_gap(letter));
    Ok(letters)
}

impl Piece {
    fn takes(&self, letter: Letter) -> bool {
        match self {
            Self::Just(wanted) => letter == *wanted,
            Self::Among { ranges, negated } => {
                ranges.iter().any(|range| range.contains(&letter)) != *negated
                    && !is(letter, '\'')
                    && !is(letter, '-')
            }
            Self::Run => false,
        }
    }

    /// What stands between brackets, such as `^a-ey`; or else the place of a fault, and what it is.
    fn among(inside: &[Letter]) -> Result<Self, (usize, &'static str)> {
        let negated = inside
            .first()
            .is_some_and(|&first| is(first, '^') || is(first, '!'));
        let (mut ranges, mut rest) = (Vec::new(), &inside[usize::from(negated)..]);
        loop {
            let place = inside.len() - rest.len();
            let (first, last, after) = match *rest {
                [] if ranges.is_empty() => {
                    return Err((place, "Put letters between the brackets."));
                }
                [] => return Ok(Self::Among { ranges, negated }),
                [first, dash, last, ..] if is(dash, '-') => (first, last, &rest[3..]),
                [only, ..] => (only, only, &rest[1..]),
            };
            if !can_be_played(first) || first > last {
                return Err((
                    place,
                    "Between brackets go letters, or a range such as `a-e`.",
                ));
            }
            ranges.push(first..=last);
            rest = after;
        }
    }
}

impl Pattern {
    pub fn parse(text: &str, language: &Language) -> Result<Self> {
        let letters = language.letters(text);
        let (mut pieces, mut place) = (Vec::new(), 0);
        while let Some(&letter) = letters.get(place) {
            pieces.push(if is(letter, '[') {
                let rest = &letters[place + 1..];
                let unclosed = || fault(text, place, "This `[` is never closed. Add a `]`.");
                let size = rest
                    .iter()
                    .position(|&end| is(end, ']'))
                    .ok_or_else(unclosed)?;
                let piece = Piece::among(&rest[..size])
                    .map_err(|(within, problem)| fault(text, place + 1 + within, problem))?;
                place += size + 1;
                piece
            } else if is_blank(letter) {
                Piece::Among {
                    ranges: Vec::new(),
                    negated: true,
                }
            } else if is(letter, '*') {
                Piece::Run
            } else if can_be_played(letter) {
                Piece::Just(letter)
            } else {
                let problem = "A pattern cannot have this. Use letters, `?` for one letter, \
                    `*` for any run and `[abc]` for one of these.";
                return Err(fault(text, place, problem));
            });
            place += 1;
        }
        pieces.dedup_by(|next, last| *next == Piece::Run && *last == Piece::Run);
        Ok(Self(pieces))
    }

    /// The lengths of the words that can fit.
    pub fn lengths(&self) -> RangeInclusive<usize> {
        let fixed = self.0.iter().filter(|piece| **piece != Piece::Run).count();
        fixed..=if fixed == self.0.len() {
            fixed
        } else {
            usize::MAX
        }
    }

    /// The letters that it spells out.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Just(letter) => Some(*letter),
            _ => None,
        })
    }

    /// The letter that it begins with, if it spells that out.
    pub fn first(&self) -> Option<Letter> {
        self.letters()
            .next()
            .filter(|&first| self.0[0] == Piece::Just(first))
    }

    pub fn fits(&self, word: &[Letter]) -> bool {
        self.fits_by(word.len(), |piece, place| piece.takes(word[place]))
    }

    /// Whether some word of `length` letters fits that has `letter` at `place`.
    pub fn permits(&self, letter: Letter, place: usize, length: usize) -> bool {
        self.fits_by(length, |piece, at| at != place || piece.takes(letter))
    }

    fn fits_by(&self, length: usize, takes: impl Fn(&Piece, usize) -> bool) -> bool {
        let (mut piece, mut place) = (0, 0);
        // After a mismatch, the latest run takes one more letter.
        let mut retry = None;
        while place < length {
            (piece, place) = match (self.0.get(piece), &mut retry) {
                (Some(Piece::Run), _) => *retry.insert((piece + 1, place)),
                (Some(next), _) if takes(next, place) => (piece + 1, place + 1),
                (_, Some((after_run, end))) => {
                    *end += 1;
                    (*after_run, *end)
                }
                (_, None) => return false,
            };
        }
        self.0[piece..].iter().all(|rest| *rest == Piece::Run)
    }
}
