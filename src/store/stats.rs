//! The results of the games that a person has played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::days::Days;
use super::file::Stored;
use super::finished::FinishedGame;

/// Results by game.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Stats {
    /// By the game's name.
    pub games: BTreeMap<String, GameStats>,
    /// For each game, the days on which one was finished, here or elsewhere. Format 1 has none.
    #[serde(default)]
    pub days: BTreeMap<String, Days>,
    /// The latest games that were counted, the newest last, so that none is counted again.
    #[serde(default)]
    recent: Vec<Counted>,
}

impl Stored for Stats {
    const FILE: &'static str = "stats.json";
    const VERSION: u32 = 2;
}

/// A game that has been counted.
#[derive(Debug, Serialize, Deserialize)]
pub struct Counted {
    /// Tells it from other games, in whichever shell it was resumed.
    pub key: String,
    /// Its puzzle.
    pub id: String,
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
    /// Games won. A game of points is won by earning any.
    pub won: u64,
    /// Wins since the last loss.
    pub streak: u64,
    /// The most wins in a row.
    pub best_streak: u64,
    /// How many wins took each number of guesses, or of misses in a game that counts those.
    pub distribution: BTreeMap<u32, u64>,
    /// In a game of points, the most that were earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best_points: Option<u32>,
    /// In a game of points, how many ended at each rank.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ranks: BTreeMap<String, u64>,
}

impl Stats {
    /// How many games [`Stats::is_first_time`] remembers.
    const REMEMBERED: usize = 100;

    /// Whether the game with this `key` is among the latest that were counted.
    pub fn has_counted(&self, key: &str) -> bool {
        self.recent.iter().any(|game| game.key == key)
    }

    /// Notes a finished game. False if another shell has finished it already, or if its puzzle
    /// `was_chosen` by date or ID and has been played before.
    pub fn is_first_time(&mut self, game: Counted, was_chosen: bool) -> bool {
        let is_same =
            |other: &Counted| other.key == game.key || (was_chosen && other.id == game.id);
        let is_new = !self.recent.iter().any(is_same);
        self.recent.extend(is_new.then_some(game));
        (self.recent).drain(..self.recent.len().saturating_sub(Self::REMEMBERED));
        is_new
    }

    /// Adds the result of `game`.
    pub fn record(&mut self, game: &FinishedGame) {
        let stats = self.games.entry(game.saved.game.clone()).or_default();
        let tally = match game.saved.counting.helped {
            true => &mut stats.helped,
            false => &mut stats.unaided,
        };
        let add_one = |count: &mut u64| *count = count.saturating_add(1);
        add_one(&mut tally.played);
        match &game.points {
            Some(points) if points.points > 0 => {
                tally.best_points = tally.best_points.max(Some(points.points));
                (points.rank.iter())
                    .for_each(|rank| add_one(tally.ranks.entry(rank.clone()).or_default()));
            }
            None if game.won => add_one(tally.distribution.entry(game.cost).or_default()),
            _ => return tally.streak = 0,
        }
        add_one(&mut tally.won);
        add_one(&mut tally.streak);
        tally.best_streak = tally.best_streak.max(tally.streak);
    }
}
