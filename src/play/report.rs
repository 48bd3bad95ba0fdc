//! A game as the result of a command that begins, changes or shows it.

use serde::{Serialize, Serializer};

use super::round::Round;
use super::transcript::{self, Occasion};
use crate::engine::{Block, Fields, Known, Options, Report, Role, Status, Turn};
use crate::words::WordSet;

/// A game as it stands.
#[derive(Clone)]
pub struct GameReport {
    /// The game.
    pub round: Round,
    /// Why it is shown.
    pub occasion: Occasion,
    /// Whether questions, not commands, drive it.
    pub guided: bool,
    /// The shell's settings.
    pub settings: Options,
}

impl Report for GameReport {
    fn blocks(&self) -> Vec<Block> {
        transcript::of(&self.round, self.occasion, self.guided, &self.settings)
    }

    fn warnings(&self) -> Vec<String> {
        let round = &self.round;
        // When the shell holds the secret, that the list lacks it is a spoiler and no mistake.
        let is_news = round.setup().role == Role::Assist
            && self.occasion == Occasion::Move
            && round.pending().is_none();
        Vec::from_iter(is_news.then(|| round.position().facts().caveat).flatten())
    }
}

impl Serialize for GameReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.round.serialize(serializer)
    }
}

/// What programs and scripts are told of a game. It has the secrets only once the game is over.
impl Serialize for Round {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Game<'a> {
            game: &'a str,
            status: Status,
            #[serde(flatten)]
            own: Fields,
            history: &'a [Turn],
            pending: Option<&'a str>,
            id: Option<String>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            known: &'a [Known],
            #[serde(skip_serializing_if = "Option::is_none")]
            secrets: Option<Vec<String>>,
        }
        let game = Game {
            game: &self.setup().game,
            status: self.status(),
            own: self.position().facts().fields,
            history: self.history(),
            pending: self.pending(),
            id: self.id().filter(|_| !self.framing().refuses_help),
            known: self.known(),
            secrets: self.revealed(),
        };
        game.serialize(serializer)
    }
}

impl Round {
    /// The game, as `board` shows it by default.
    pub fn report(&self) -> GameReport {
        GameReport {
            round: self.clone(),
            occasion: Occasion::Look,
            guided: false,
            settings: self.setup().settings.clone(),
        }
    }
}

impl Serialize for WordSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
