//! Moves and what comes of them, in the form that is shown and stored.

use serde::{Deserialize, Serialize};

use crate::error::{Result, fail};
use crate::words::Constraint;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It goes on.
    Playing,
    /// The player has won.
    Won,
    /// The player has lost or given up.
    Lost,
    /// A game for two has ended without a winner.
    Draw,
}

/// What a guess is told, in the game's own notation: one mark for each board that it played on.
///
/// Only the game that wrote it reads it. To everything else it is a value to show, store and compare.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Feedback(pub Vec<String>);

impl Feedback {
    /// Feedback of one mark.
    pub fn new(mark: impl Into<String>) -> Self {
        Self(vec![mark.into()])
    }
}

impl std::fmt::Display for Feedback {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.join(" ").fmt(f)
    }
}

/// One move of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// The word or letter, in lower case.
    pub guess: String,
    /// What it was told.
    pub feedback: Feedback,
}

/// Loose knowledge, and when the player had it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Known {
    /// How many moves came before it.
    pub after: usize,
    /// The board that it is about, counted from 0.
    pub board: usize,
    /// What that board's secret is like.
    pub constraints: Vec<Constraint>,
}

/// A typed move that was not refused outright.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Checked {
    /// It is played, spelled like this.
    Move(String),
    /// The word list lacks it, so it is played, spelled like this, only if the player insists.
    Unlisted(String),
    /// It costs nothing and changes nothing; this is the reply.
    Harmless(String),
}

impl Checked {
    /// The move, where only a listed one will do.
    pub fn listed(self) -> Result<String> {
        match self {
            Self::Unlisted(guess) => fail!("{} is not in the word list.", guess.to_uppercase()),
            other => other.forced(),
        }
    }

    /// The move, listed or not.
    pub fn forced(self) -> Result<String> {
        match self {
            Self::Move(guess) | Self::Unlisted(guess) => Ok(guess),
            Self::Harmless(remark) => fail!("{remark}"),
        }
    }
}
