//! Finished games, in a file for each month, so that no command reads or writes years of them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::file::{Store, Stored};
use super::saved::SavedGame;
use crate::play::share::Points;

/// The games that were finished in one month, and that month's daily puzzles whenever they were.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct FinishedGames {
    /// In the order of their ends.
    pub games: Vec<FinishedGame>,
}

impl Stored for FinishedGames {
    const FILE: &'static str = "finished-*.json";
    const VERSION: u32 = 1;
}

/// A game that a person has played to its end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinishedGame {
    /// The day on which it ended.
    #[serde(with = "as_text")]
    pub ended: Date,
    /// Whether it was won.
    pub won: bool,
    /// Whether it was a game for two that neither won.
    pub drawn: bool,
    /// Whether it was played on another site, or entered by `review`.
    pub elsewhere: bool,
    /// Its guesses, or its misses in a game that counts those.
    pub cost: u32,
    /// What it came to, if it is a game of points.
    pub points: Option<Points>,
    /// Its secrets, as far as they are known.
    pub answers: Vec<String>,
    /// What its review found, once it has had one.
    pub rating: Option<Rating>,
    /// Its setup and its moves.
    #[serde(flatten)]
    pub saved: SavedGame,
}

/// A review's marks for a whole game, from 0 to 99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// How near its moves were to the best.
    pub skill: u8,
    /// 50 for what could be expected.
    pub luck: u8,
}

impl FinishedGame {
    /// How it ended, in a few words.
    pub fn result(&self) -> String {
        match (&self.points, self.won) {
            (Some(points), _) => points.to_string(),
            (None, true) => format!("won in {}", self.saved.turns.len()),
            (None, false) if self.drawn => "drawn".to_owned(),
            (None, false) => "lost".to_owned(),
        }
    }
}

/// The name of the file for a puzzle of this `date`, or else for a game that ends `today`.
fn file_for(date: Option<&str>, today: Date) -> String {
    let day = date.and_then(|date| date.parse().ok()).unwrap_or(today);
    let month = format!("{:04}-{:02}", day.year(), day.month());
    FinishedGames::FILE.replace('*', &month)
}

impl Store {
    /// The finished games of the month of `date`, or else of this month.
    pub fn finished(&mut self, date: Option<&str>, today: Date) -> Vec<FinishedGame> {
        (self.read_named::<FinishedGames>(&file_for(date, today))).games
    }

    /// Every finished game, the latest first.
    pub fn all_finished(&mut self) -> Vec<FinishedGame> {
        self.latest_finished(usize::MAX)
    }

    /// The same for the latest so many `months` that have any.
    pub fn latest_finished(&mut self, months: usize) -> Vec<FinishedGame> {
        let mut names = self.series::<FinishedGames>();
        let names = names.drain(names.len().saturating_sub(months)..);
        let mut all =
            Vec::from_iter(names.flat_map(|name| self.read_named::<FinishedGames>(&name).games));
        all.sort_by_key(|game| game.ended);
        all.reverse();
        all
    }

    /// Adds a game, in place of an earlier end of it that was undone.
    pub fn add_finished(&mut self, game: FinishedGame) -> bool {
        self.update_named(
            &file_for(game.saved.date(), game.ended),
            |all: &mut FinishedGames| {
                (all.games).retain(|other| other.saved.counting.key != game.saved.counting.key);
                all.games.push(game);
            },
        )
    }

    /// Gives the finished game with this `key` its `rating`.
    pub fn rate_finished(&mut self, key: &str, rating: Rating) {
        let is_meant = |game: &FinishedGame| game.saved.counting.key == key;
        for name in self.series::<FinishedGames>().iter().rev() {
            let games = self.read_named::<FinishedGames>(name).games;
            let Some(game) = games.into_iter().find(is_meant) else {
                continue;
            };
            if game.rating != Some(rating) {
                self.update_named(name, |all: &mut FinishedGames| {
                    let games = all.games.iter_mut().filter(|game| is_meant(game));
                    games.for_each(|game| game.rating = Some(rating));
                });
            }
            return;
        }
    }
}

/// A date as `2026-01-31`.
mod as_text {
    use jiff::civil::Date;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(date: &Date, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(date)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Date, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(Error::custom)
    }
}
