//! Loose knowledge in a round. It narrows the position that it is given at, and costs no move.

use super::round::Round;
use crate::engine::{BoardState, Known, Turn};
use crate::error::{Result, fail};
use crate::prose::listed;
use crate::words::Constraint;

impl Round {
    /// The loose knowledge that has come between the moves, in order.
    pub fn known(&self) -> &[Known] {
        &self.known
    }

    /// Adds `turns` as they stand, and what was `known` between them.
    pub fn replay(&mut self, turns: &[Turn], known: &[Known]) -> Result<()> {
        let mut known = known.iter().peekable();
        for turn in turns.iter().map(Some).chain([None]) {
            while let Some(due) = known.next_if(|due| due.after <= self.history().len()) {
                self.learn(Some(due.board), due.constraints.clone())?;
            }
            turn.map_or(Ok(()), |turn| self.play(turn.clone()))?;
        }
        Ok(())
    }

    /// Adds loose knowledge of the secret of `board`, or of the only one that is open.
    pub fn know(&mut self, board: Option<usize>, constraints: Vec<Constraint>) -> Result<()> {
        self.expect_move()?;
        if !self.setup().takes_feedback() {
            fail!(
                "`know` is for helping to guess a secret that is held elsewhere, as in `wordle assist`. `find` lists the words that are like that."
            );
        }
        self.learn(board, constraints)
    }

    fn learn(&mut self, board: Option<usize>, constraints: Vec<Constraint>) -> Result<()> {
        let boards = self.position().facts().boards;
        let open = (0..boards.len()).filter(|&index| boards[index].state == BoardState::Open);
        let open: Vec<_> = open.collect();
        let board = match (board, &open[..]) {
            (None, &[only]) => only,
            (Some(board), _) if open.contains(&board) || (board, boards.len()) == (0, 1) => board,
            _ => {
                let numbers = Vec::from_iter(open.iter().map(|index| (index + 1).to_string()));
                fail!(
                    "Say which open board that is about: `--board` {}.",
                    listed(&numbers, "or")
                )
            }
        };
        let (after, next) = (
            self.history().len(),
            self.position().knowing(board, &constraints)?,
        );
        (self.before_known).push(std::mem::replace(&mut self.positions[after], next));
        self.known.push(Known {
            after,
            board,
            constraints,
        });
        Ok(())
    }
}
