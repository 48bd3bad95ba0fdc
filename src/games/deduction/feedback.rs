//! Which marks a guess gets, on which boards and in which order, and reading them as typed.

use std::collections::BTreeSet;

use super::state::DeductionPosition;
use crate::engine::{BoardState, Mark, Marks, WON, rows_in};
use crate::error::{Result, fail};
use crate::prose::{count, listed};
use crate::words::Word;

/// How many kinds of feedback a refusal lists.
const MOST_LISTED: usize = 16;

impl DeductionPosition {
    /// The marks that `guess` brings, each with its board, in the order that feedback gives them:
    /// one for each open board, then every row of a board that has just come into view.
    /// `mark_for` is told the board, the row and its guess.
    pub fn new_marks(
        &self,
        guess: &Word,
        mut mark_for: impl FnMut(usize, usize, &Word) -> Result<Mark>,
    ) -> Result<Vec<(usize, Mark)>> {
        let mut marks = Vec::new();
        for (index, board) in self
            .boards
            .iter()
            .enumerate()
            .filter(|(_, board)| !board.is_solved())
        {
            let mut solved = false;
            for (row, guess) in self
                .guesses
                .iter()
                .chain([guess])
                .enumerate()
                .skip(board.marks.len())
            {
                let mark = mark_for(index, row, guess)?;
                solved = mark == Mark::Won;
                marks.push((index, mark));
                if solved {
                    break;
                }
            }
            if self.rules.sequence && !solved {
                break;
            }
        }
        Ok(marks)
    }

    /// The same from the `given` rows, of which there must be neither more nor fewer.
    pub fn marks_from<T>(
        &self,
        guess: &Word,
        given: &[T],
        read: impl Fn(&T, &Word) -> Result<Mark>,
    ) -> Result<Vec<(usize, Mark)>> {
        let mut rows = given.iter();
        let marks = self.new_marks(guess, |index, _, guess| match rows.next() {
            Some(row) => read(row, guess),
            None if self.board_state(index) == BoardState::Hidden => fail!(
                "That brings board {} into view. Type the same feedback again, followed by that board's rows from the top.",
                index + 1
            ),
            None => self.wrong_count(given.len()),
        })?;
        rows.next()
            .map_or(Ok(marks), |_| self.wrong_count(given.len()))
    }

    fn wrong_count<T>(&self, given: usize) -> Result<T> {
        let open: Vec<_> = self
            .open_boards()
            .map(|(index, _)| (index + 1).to_string())
            .collect();
        let wanted = match (&open[..], self.rules.judge.length) {
            ([_], Some(length)) if matches!(self.rules.judge.rule.marks, Marks::Tiles(_)) => {
                format!(", of {length} tiles")
            }
            ([_], _) => String::new(),
            _ => format!(" for each unsolved board: {}", open.join(", ")),
        };
        fail!(
            "That is {} of feedback. Type one{wanted}.",
            count(given, "row")
        )
    }

    /// The marks in `typed`. Those of several boards follow one another, with `/` between them if need be.
    pub fn read_marks(&self, guess: &Word, typed: &str) -> Result<Vec<(usize, Mark)>> {
        let marks = &self.rules.judge.rule.marks;
        let words: Vec<_> = typed.split_whitespace().collect();
        let rows: Vec<_> = match marks {
            Marks::Tiles(kinds) => {
                let rows = rows_in(kinds, &typed.replace('/', " "), guess.letters.len())?;
                return self.marks_from(guess, &rows, |row, guess| self.won_or(row.clone(), guess));
            }
            _ if self
                .boards
                .iter()
                .filter(|board| !board.is_solved())
                .count()
                == 1 =>
            {
                vec![typed.to_owned()]
            }
            _ if typed.contains('/') => typed.split('/').map(|row| row.trim().to_owned()).collect(),
            Marks::Counts(counters) | Marks::Pegs(counters) => words
                .chunks(counters.len())
                .map(|row| row.join(" "))
                .collect(),
            Marks::Text => words.into_iter().map(str::to_owned).collect(),
        };
        self.marks_from(guess, &rows, |row, guess| self.spelled(row, guess))
    }

    /// The marks that `guess` could be shown by any other listed word.
    fn possible(&self, guess: &Word) -> Result<BTreeSet<Mark>> {
        let judge = &self.rules.judge;
        let mut possible = BTreeSet::new();
        for mark in judge.split(guess, &judge.words)?.marks {
            possible.extend(judge.shown_for(&mark)?.iter().cloned());
        }
        possible.remove(&Mark::Won);
        Ok(possible)
    }

    /// The secret's own tiles are a win if no other word gives them.
    fn won_or(&self, row: Mark, guess: &Word) -> Result<Mark> {
        let is_win = row == self.rules.judge.unless_won(guess, guess)?
            && !self.possible(guess)?.contains(&row);
        Ok(if is_win { Mark::Won } else { row })
    }

    /// The counts or text that `typed` spells, which some word must give.
    fn spelled(&self, typed: &str, guess: &Word) -> Result<Mark> {
        if typed.eq_ignore_ascii_case(WON) {
            return Ok(Mark::Won);
        }
        let judge = &self.rules.judge;
        let (marks, possible) = (&judge.rule.marks, self.possible(guess)?);
        let own = judge.unless_won(guess, guess)?;
        let alias = judge
            .rule
            .alias
            .as_ref()
            .map(|alias| alias(typed))
            .transpose()?
            .flatten();
        let exact = possible.iter().find(|mark| marks.written(mark) == typed);
        let spells = |mark: &&Mark| {
            marks.spells(typed, mark) || alias.as_ref() == Some(&marks.written(mark))
        };
        match (
            exact,
            &possible.iter().filter(spells).collect::<Vec<_>>()[..],
        ) {
            (Some(mark), _) | (None, &[mark]) => return Ok(mark.clone()),
            (None, []) if spells(&&own) => return Ok(Mark::Won),
            (None, []) => {}
            (None, _) => fail!(
                "`{typed}` could be more than one feedback. {}",
                marks.how_to_type()
            ),
        }
        let mut choices: Vec<_> = possible
            .iter()
            .take(MOST_LISTED)
            .map(|mark| format!("`{}`", marks.written(mark)))
            .collect();
        choices.extend((possible.len() > MOST_LISTED).then(|| "the like".to_owned()));
        choices.push(format!("`{WON}` if it was the secret"));
        fail!(
            "No word gives {} the feedback `{typed}`. Type {}.",
            self.capitals(guess),
            listed(&choices, "or")
        )
    }
}
