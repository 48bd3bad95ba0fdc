//! What the board asks of the shell, and the slow work that it leaves to the front end.

use serde::{Deserialize, Serialize};

use super::press::Begin;
use super::screen::Offer;
use crate::engine::{Advice, Block, Hint, Options};
use crate::error::Result;
use crate::play::Round;
use crate::store::{Rating, Tally};

/// The shell, as the board sees it.
pub trait Host {
    fn running(&self) -> Result<&Round>;

    fn settings(&self) -> &Options;

    /// Runs the commands that `order` stands for. If it fails, nothing has changed.
    fn obey(&mut self, order: Order) -> Result<Outcome>;

    /// The running game's ID, if its player may see it.
    fn id(&self) -> Option<String>;

    /// The page that explains `game`.
    fn rules(&mut self, game: &str) -> Result<Vec<Block>>;

    /// What there is to play: unfinished games, today's puzzles, and then every game.
    fn offers(&mut self) -> Vec<Offer>;

    /// What `word` means in the list of `round`.
    fn meaning(&self, round: &Round, word: &str) -> Option<String>;

    /// The results that the running game is counted among.
    fn record(&mut self) -> Option<Record>;

    /// The page of statistics, of one `game` or of all.
    fn statistics(&mut self, game: Option<&str>) -> Result<Vec<Block>>;

    /// If the running game is one of today's puzzles: those that are not done yet.
    fn dailies_left(&mut self) -> Option<Vec<String>>;

    /// The squares of all of today's puzzles that have been played.
    fn share_of_the_day(&mut self) -> Result<String>;

    /// Keeps what a review has found with the running game, which is over.
    fn rate(&mut self, rating: Rating);

    /// Notes a move that the game would not take, for the results of a quiz.
    fn note_refused(&mut self, typed: &str);

    /// Counts the running game as helped.
    fn note_help(&mut self);
}

/// A player's results in one game.
pub struct Record {
    pub tally: Tally,
    /// Whether they are those of helped games.
    pub is_helped: bool,
    /// On how many days running it has been played.
    pub days: usize,
}

pub enum Order {
    Begin(Begin),
    /// Another game like the running one; after a quiz, its missed entries.
    Again,
    Guess {
        typed: String,
        is_forced: bool,
    },
    /// Gives or corrects the feedback for one turn, and keeps the turns after it.
    Feedback {
        turn: usize,
        typed: String,
    },
    Undo,
    GiveUp,
    Clue,
}

/// What came of an order, besides the running game.
#[derive(Default)]
pub struct Outcome {
    /// The game that it ended, if the shell has gone on to another already, as in a quiz.
    pub finished: Option<Round>,
    pub remarks: Vec<String>,
    pub warnings: Vec<String>,
}

/// Slow work on the running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Hint,
    Review,
}

/// What slow work has come to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// The number of its job.
    pub job: u32,
    pub finding: Finding,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Finding {
    Hints {
        advice: Advice,
        /// The best move that most people know, if the first is an obscure word.
        everyday: Option<Hint>,
    },
    Review {
        /// In a few sentences.
        summary: Vec<String>,
        /// In full.
        page: Vec<Block>,
        rating: Option<Rating>,
    },
    /// Why there is none.
    Failure(String),
}
