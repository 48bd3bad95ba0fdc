//! What the board asks of the shell, and the slow work that it leaves to the front end.

use serde::{Deserialize, Serialize};

use super::press::Begin;
use super::screen::Offer;
use crate::engine::{Advice, Block, Hint, Options};
use crate::error::Result;
use crate::play::Round;
use crate::store::Tally;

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

    /// The results that the running game is counted among, and whether those are of helped games.
    fn tally(&mut self) -> Option<(Tally, bool)>;

    /// Counts the running game as helped.
    fn note_help(&mut self);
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
    },
    /// Why there is none.
    Failure(String),
}
