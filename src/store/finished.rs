//! Finished games, in a file for each month, so that no command reads or writes years of them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::file::{Store, Stored};
use super::saved::SavedGame;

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
    pub ended: String,
    /// Whether it was won.
    pub won: bool,
    /// Its setup and its moves.
    #[serde(flatten)]
    pub saved: SavedGame,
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
        self.read_named::<FinishedGames>(&file_for(date, today))
            .games
    }

    /// Adds a game that has ended `today`, in place of an earlier end of it that was undone.
    pub fn add_finished(&mut self, saved: SavedGame, won: bool, today: Date) -> bool {
        self.update_named(&file_for(saved.date(), today), |all: &mut FinishedGames| {
            (all.games).retain(|other| other.saved.counting.key != saved.counting.key);
            let ended = today.to_string();
            all.games.push(FinishedGame { ended, won, saved });
        })
    }
}
