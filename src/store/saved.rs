//! Unfinished games, for `resume`.

use serde::{Deserialize, Serialize};

use super::file::Stored;
use crate::engine::{Known, Options, Turn};

/// Unfinished games, the most recently played last.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SavedGames {
    /// At most [`SavedGames::CAPACITY`] of them.
    pub games: Vec<SavedGame>,
}

impl Stored for SavedGames {
    const FILE: &'static str = "unfinished.json";
    const VERSION: u32 = 2;
}

impl SavedGames {
    /// How many games are kept.
    pub const CAPACITY: usize = 50;

    /// Forgets `game`. False if it is not there.
    pub fn remove(&mut self, game: &SavedGame) -> bool {
        let removed = self.games.extract_if(.., |other| other.is_same(game));
        removed.count() > 0
    }

    /// Whether `game` is there with other moves.
    pub fn has_other_than(&self, game: &SavedGame) -> bool {
        (self.games.iter())
            .any(|other| other.counting.key == game.counting.key && !other.is_same(game))
    }

    /// Stores `game` as the most recent.
    pub fn put(&mut self, game: SavedGame) {
        self.remove(&game);
        self.games.push(game);
        self.games
            .drain(..self.games.len().saturating_sub(Self::CAPACITY));
    }
}

/// A game as its setup plus its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    /// The game's name.
    pub game: String,
    /// The puzzle, if the shell holds the secret.
    pub id: Option<String>,
    /// Its options, the defaults of that day included.
    pub options: Options,
    /// Its word list.
    pub words: SavedList,
    /// The moves that have had their feedback.
    pub turns: Vec<Turn>,
    /// A guess that waits for its feedback.
    pub pending: Option<String>,
    /// The loose knowledge between the moves. Format 1 has none.
    #[serde(default)]
    pub known: Vec<Known>,
    /// The clues that have been given. Format 1 has none.
    #[serde(default)]
    pub clues: Vec<String>,
    /// How it has been played.
    #[serde(rename = "conduct")]
    pub counting: Counting,
}

impl SavedGame {
    /// Whether `other` is this game after the same moves. Two shells may take one game two ways.
    pub fn is_same(&self, other: &Self) -> bool {
        self.counting.key == other.counting.key
            && (&self.turns, &self.known) == (&other.turns, &other.known)
            && self.pending == other.pending
    }
}

/// How to read a word list again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedList {
    /// A dictionary's name, or an absolute path.
    pub name: String,
    /// The options of `load`.
    pub options: Options,
    /// Tells whether its contents have changed.
    pub fingerprint: String,
}

/// What the statistics need to know of a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counting {
    /// Tells it from the games of other shells.
    pub key: String,
    /// Whether it has had a hint or an `undo`.
    pub helped: bool,
    /// Whether its result is still to be counted: not once it has been, or a file has made a move.
    pub counts: bool,
}
