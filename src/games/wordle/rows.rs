//! Which rows of feedback a guess gets, on which boards and in which order.

use super::board::is_win;
use super::position::WordlePosition;
use crate::error::{Error, Result};
use crate::prose::count;
use crate::solver::{Clue, Pattern};
use crate::words::Letter;

impl WordlePosition {
    /// The clues that `guess` brings, each with its board, in the order that feedback gives them:
    /// one for each open board, then every row of a board that has just come into view.
    pub fn new_clues(
        &self,
        guess: &[Letter],
        mut pattern_for: impl FnMut(usize, &[Letter]) -> Result<Pattern>,
    ) -> Result<Vec<(usize, Clue)>> {
        let mut clues = Vec::new();
        for (index, board) in self
            .boards
            .iter()
            .enumerate()
            .filter(|(_, board)| !board.is_solved())
        {
            let unseen = self.guesses[board.clues.len()..]
                .iter()
                .map(|word| &word.letters[..]);
            let mut solved = false;
            for row in unseen.chain([guess]) {
                let clue = Clue {
                    guess: row.to_vec(),
                    pattern: pattern_for(index, row)?,
                };
                solved = is_win(&clue);
                clues.push((index, clue));
                if solved {
                    break;
                }
            }
            if self.rules.sequence && !solved {
                break;
            }
        }
        Ok(clues)
    }

    /// The error for `given` rows that end before the board at `index` has had its own.
    pub fn missing_row(&self, index: usize, given: usize) -> Error {
        Error::new(match self.is_hidden(index) {
            true => format!(
                "That brings board {} into view. Type the same feedback again, followed by that board's rows from the top.",
                index + 1
            ),
            false => self.row_count_message(given),
        })
    }

    /// What to say when `given` is the wrong number of rows.
    pub fn row_count_message(&self, given: usize) -> String {
        let open: Vec<_> = self
            .open_boards()
            .map(|(index, _)| (index + 1).to_string())
            .collect();
        let given = count(given, "row");
        match &open[..] {
            [_] => format!(
                "That is {given} of feedback. Type one, of {} tiles.",
                self.rules.length
            ),
            _ => format!(
                "That is {given} of feedback. Type one for each unsolved board: {}.",
                open.join(", ")
            ),
        }
    }
}
