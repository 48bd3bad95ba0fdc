//! What is left of an unfinished quiz.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::results::Sitting;
use crate::engine::Options;

/// A quiz as far as it has got. It is stored with the game of its current entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedQuiz {
    /// Its results so far.
    pub sitting: Sitting,
    /// The options that were given for its game.
    pub options: Options,
    /// The list that has its entries and their clues.
    pub list: SavedList,
    /// The entries that are left, beginning with the one being played.
    pub entries: Vec<String>,
    /// The entries that have had help, or have been shown to the player.
    #[serde(default)]
    pub helped_with: BTreeSet<String>,
    /// How often its player had answered each entry before it began.
    #[serde(default)]
    pub tried: BTreeMap<String, u32>,
    /// What has been typed and was wrong, for the entry being played.
    #[serde(default)]
    pub wrong: Vec<String>,
}

impl SavedQuiz {
    /// Whether `other` has the same player, game and list.
    pub fn shares_place(&self, other: &Self) -> bool {
        self.sitting.is_by(other.sitting.player.as_deref())
            && (&self.sitting.game, &self.list.name) == (&other.sitting.game, &other.list.name)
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
