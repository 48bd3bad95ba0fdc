//! A strategy written out in full, and the figures that playing it gives.

use crate::solver::{Outcome, Problem};
use crate::words::{Lexicon, WordId};

/// A guess, and the strategy that follows each of its outcomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// The word to play.
    pub guess: WordId,
    /// Whether the guess is a candidate here, and so may win.
    pub is_answer: bool,
    /// In ascending order of outcome, the win left out.
    pub branches: Vec<(Outcome, Tree)>,
}

/// Sums over the games that a strategy plays, one for each candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    /// The guesses of all games.
    pub total: u64,
    /// The same, with each game counted by the weight of its secret.
    pub weighted: u64,
    /// The longest game.
    pub worst: u32,
    /// The weight of the secrets that take more guesses than are left.
    pub lost: u64,
}

impl Tree {
    /// What comes of playing this strategy from `problem`.
    pub(crate) fn record(&self, problem: &Problem) -> Record {
        let mut record = Record::default();
        self.add_games(problem, 1, &mut record);
        record
    }

    /// The guesses of all its games, by the weights of their secrets.
    pub(crate) fn cost(&self, lexicon: &Lexicon) -> u64 {
        self.weight_and_cost(lexicon).1
    }

    fn weight_and_cost(&self, lexicon: &Lexicon) -> (u64, u64) {
        let won = u64::from(self.is_answer) * u64::from(lexicon.weight(self.guess));
        let branches = self
            .branches
            .iter()
            .map(|(_, branch)| branch.weight_and_cost(lexicon));
        branches.fold((won, won), |sum, (weight, cost)| {
            (sum.0 + weight, sum.1 + weight + cost)
        })
    }

    fn add_games(&self, problem: &Problem, turn: u32, record: &mut Record) {
        if self.is_answer {
            let weight = problem.weight(self.guess);
            record.total += u64::from(turn);
            record.weighted += weight * u64::from(turn);
            record.worst = record.worst.max(turn);
            if problem.guesses_left.is_some_and(|limit| turn > limit) {
                record.lost += weight;
            }
        }
        for (_, branch) in &self.branches {
            branch.add_games(problem, turn + 1, record);
        }
    }
}
