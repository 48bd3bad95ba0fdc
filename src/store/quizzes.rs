//! Quizzes: the results of each sitting, and what is left of those that are unfinished.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::file::Stored;
use crate::engine::Options;

/// Every quiz that has had an answer, the oldest first. None is ever dropped.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Results {
    /// Finished or not.
    pub sittings: Vec<Sitting>,
}

impl Stored for Results {
    const FILE: &'static str = "results.json";
    const VERSION: u32 = 1;
}

impl Results {
    /// Adds the answers of `sitting` that are not there yet. If two shells have played one entry
    /// of it, the first answer counts.
    pub fn record(&mut self, sitting: &Sitting) {
        let Some(known) = (self.sittings.iter_mut()).find(|known| known.key == sitting.key) else {
            // A name keeps the capitals that it first had.
            let earlier =
                (self.sittings.iter()).find(|known| known.is_by(sitting.player.as_deref()));
            let player = earlier.unwrap_or(sitting).player.clone();
            return self.sittings.push(Sitting {
                player,
                ..sitting.clone()
            });
        };
        for attempt in &sitting.attempts {
            if !(known.attempts.iter()).any(|other| other.entry == attempt.entry) {
                known.attempts.push(attempt.clone());
            }
        }
    }
}

/// One player's way through one list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sitting {
    /// Tells it from all others, in whichever shell it was resumed.
    pub key: String,
    /// The name that `--player` gave.
    pub player: Option<String>,
    /// The game that the entries were played in.
    pub game: String,
    /// What messages call the list.
    pub list: String,
    /// The day on which it began.
    pub date: String,
    /// The entries played so far.
    pub attempts: Vec<Attempt>,
}

impl Sitting {
    /// Whether it is this `player`'s, whatever the capitals.
    pub fn is_by(&self, player: Option<&str>) -> bool {
        self.player.as_deref().map(caseless) == player.map(caseless)
    }
}

/// By way of capitals, since the small letter of I depends on the language.
fn caseless(name: &str) -> String {
    name.to_uppercase().replace('İ', "I")
}

/// How one entry went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// The word or phrase.
    pub entry: String,
    /// Whether it was found.
    pub won: bool,
    /// Whether it had help, such as `hint`, `clue` or `undo`.
    pub helped: bool,
}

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
