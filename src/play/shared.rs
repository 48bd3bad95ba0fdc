//! A share as it is pasted from a chat: a title such as `Wordle 1,234 3/6*`, and rows of squares.

use unicode_segmentation::UnicodeSegmentation;

use super::share::rows_scored;
use crate::engine::{Colour, Palette, WON};

/// A row has at least this many squares. Fewer, under a title without a score, are boards' scores.
const SHORTEST_ROW: usize = 3;

/// Whether `text` is squares or keycap digits, or chats' names for them.
pub fn is_row(text: &str) -> bool {
    let is_square = |square: &str| !square.is_ascii() && !square.contains(char::is_alphabetic);
    let is_squares = |word: &str| {
        let is_named = word.len() > 2 && word.starts_with(':') && word.ends_with(':');
        is_named || word.graphemes(true).all(is_square)
    };
    !text.trim().is_empty() && text.split_whitespace().all(is_squares)
}

/// A share, or as much of it as has come.
#[derive(Clone, Debug, Default)]
pub struct Shared {
    /// The words above the rows.
    pub title: Vec<String>,
    /// The lines of squares, with an empty one wherever the share has a gap between them.
    lines: Vec<String>,
}

impl Shared {
    /// The share in `text`. What follows its rows, such as a link, is dropped.
    pub fn of(text: &str) -> Self {
        let mut share = Self::default();
        _ = text
            .replace("\r\n", "\n")
            .split(['\n', '\r'])
            .try_for_each(|line| {
                let goes_on = !share.has_rows() || line.trim().is_empty() || is_row(line);
                goes_on.then(|| share.add(line))
            });
        share
    }

    /// Adds a line. Squares that end a line of the title are rows too.
    pub fn add(&mut self, line: &str) {
        let words = Vec::from_iter(line.split_whitespace());
        let rest = match words.iter().position(|word| rows_scored(word).is_some()) {
            Some(score) if words[score + 1..].iter().all(|word| is_row(word)) => score + 1,
            _ if is_row(line) && (self.due().is_some() || self.title.is_empty()) => 0,
            _ if is_row(line) && words.concat().graphemes(true).count() >= SHORTEST_ROW => 0,
            _ => words.len(),
        };
        self.title
            .extend(words[..rest].iter().map(|&word| word.to_owned()));
        match rest {
            0 if words.is_empty() && !self.has_rows() => {}
            0 => self.lines.push(words.join(" ")),
            _ => self
                .lines
                .extend(words[rest..].iter().map(|&row| row.to_owned())),
        }
    }

    /// Whether any row has come.
    pub fn has_rows(&self) -> bool {
        !self.lines.is_empty()
    }

    /// How many rows its title promises.
    pub fn due(&self) -> Option<usize> {
        self.title.iter().find_map(|word| rows_scored(word))
    }

    /// Whether it has all the rows that its title promises, or ends in two empty lines.
    pub fn is_complete(&self) -> bool {
        let rows = self.lines.iter().filter(|line| !line.is_empty()).count();
        let is_ended = self.lines.ends_with(&[String::new(), String::new()]);
        is_ended || !self.is_abreast() && self.due().is_some_and(|due| rows >= due)
    }

    /// Whether its boards stand two by two.
    fn is_abreast(&self) -> bool {
        let is_whole = |row: &str| row.graphemes(true).count() >= SHORTEST_ROW;
        let pair = self.lines.first().and_then(|line| line.split_once(' '));
        pair.is_some_and(|(left, right)| is_whole(left) && is_whole(right) && !right.contains(' '))
    }

    /// The rows of each board.
    pub fn boards(&self) -> Vec<Vec<&str>> {
        if !self.is_abreast() {
            let rows = self.lines.iter().filter(|line| !line.is_empty());
            return vec![rows.map(String::as_str).collect()];
        }
        // Under a solved board some sites put dark squares, and others nothing.
        let is_solved = |rows: &Vec<&str>| {
            let greens = [Palette::Standard, Palette::HighContrast]
                .map(|palette| palette.shown(Colour::Green).square());
            let is_green = |row: &&str| {
                row.graphemes(true)
                    .all(|square| greens.iter().any(|green| square.starts_with(green)))
            };
            rows.last().is_some_and(is_green)
        };
        let mut boards = Vec::new();
        for lines in self.lines.split(String::is_empty) {
            let mut pair = [Vec::new(), Vec::new()];
            for line in lines {
                let rows = Vec::from_iter(line.split(' '));
                let skipped = usize::from(rows.len() == 1 && is_solved(&pair[0]));
                for (board, row) in pair.iter_mut().skip(skipped).zip(rows) {
                    if !is_solved(board) {
                        board.push(row);
                    }
                }
            }
            boards.extend(pair.into_iter().filter(|board| !board.is_empty()));
        }
        boards
    }

    /// The feedback for the guess with this index, as it is typed.
    pub fn feedback(&self, turn: usize) -> Option<String> {
        let boards = self.boards();
        // Where tiles may lie or counts may tie, only the title tells a win.
        let score = self.title.iter().find(|word| rows_scored(word).is_some());
        let is_won = score.is_some_and(|score| score.starts_with(|c: char| c.is_ascii_digit()));
        if is_won
            && boards.len() == 1
            && self.due() == Some(turn + 1)
            && boards[0].len() == turn + 1
        {
            return Some(WON.to_owned());
        }
        let rows = Vec::from_iter(boards.iter().filter_map(|rows| rows.get(turn).copied()));
        (!rows.is_empty()).then(|| rows.join(" / "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boards_that_stand_two_by_two_are_told_apart() {
        let padded = "🙂 Daily Quordle 12\n1️⃣2️⃣\n🟥🟥\nexample.org\n🟩🟩🟩 ⬜🟨⬜\n⬛⬛⬛ 🟩🟩🟩\n\n⬜⬜🟨 🟨⬜⬜\n⬜🟩🟨 🟩⬜⬜";
        let bare =
            "quordle X/2\n\n🟩🟩🟩 ⬜🟨⬜\n🟩🟩🟩\n\n⬜⬜🟨 🟨⬜⬜\n⬜🟩🟨 🟩⬜⬜\n\nexample.org";
        for text in [
            padded,
            bare,
            &bare.replace('\n', "\r\n"),
            &padded.replace('\n', "\r"),
        ] {
            let share = Shared::of(text);
            let boards = Vec::from_iter(share.boards().iter().map(|rows| rows.join(" ")));
            assert_eq!(
                boards,
                ["🟩🟩🟩", "⬜🟨⬜ 🟩🟩🟩", "⬜⬜🟨 ⬜🟩🟨", "🟨⬜⬜ 🟩⬜⬜"]
            );
            assert_eq!(share.feedback(1).unwrap(), "🟩🟩🟩 / ⬜🟩🟨 / 🟩⬜⬜");
        }
    }
}
