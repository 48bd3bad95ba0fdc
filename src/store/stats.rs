//! The results of the games that a person has played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::file::Stored;

/// Results by game.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    /// By the game's name.
    pub games: BTreeMap<String, GameStats>,
}

impl Stored for Stats {
    const FILE: &'static str = "stats.json";
    const VERSION: u32 = 1;
}

/// One game's results.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct GameStats {
    /// Of games played without help.
    pub unaided: Tally,
    /// Of games with hints or `undo`.
    pub helped: Tally,
}

/// A run of results.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    /// Games finished.
    pub played: u64,
    /// Games won.
    pub won: u64,
    /// Wins since the last loss.
    pub streak: u64,
    /// The most wins in a row.
    pub best_streak: u64,
    /// How many wins took each number of guesses, or of misses in a game that counts those.
    pub distribution: BTreeMap<u32, u64>,
}

impl Stats {
    /// Adds a game that was won at this `cost`, or else lost.
    pub fn record(&mut self, game: &str, helped: bool, cost: Option<u32>) {
        let stats = self.games.entry(game.to_owned()).or_default();
        let tally = if helped {
            &mut stats.helped
        } else {
            &mut stats.unaided
        };
        let add_one = |count: &mut u64| *count = count.saturating_add(1);
        add_one(&mut tally.played);
        let Some(cost) = cost else {
            return tally.streak = 0;
        };
        add_one(&mut tally.won);
        add_one(&mut tally.streak);
        add_one(tally.distribution.entry(cost).or_default());
        tally.best_streak = tally.best_streak.max(tally.streak);
    }
}
