//! What a game says of itself, so that nothing above it need ask which game it is.

use serde::{Deserialize, Serialize};

use super::options::{OptionSpec, Options};
use super::players::Opponent;
use super::share_style::ShareStyle;
use crate::words::Language;

/// What `bench` and `solve` say in a game that [has other wins](Info::has_other_wins).
pub const EXACT_ONLY: &str =
    "Only the exact answer counts as a win here; in play, some other guesses win too.";

/// A game as data. The default is a word to guess, drawn from the word list.
#[derive(Clone, Debug, Default)]
pub struct Info {
    /// One line for `games`, unless it is registered with another.
    pub about: String,
    /// Changes when its rules are edited, if they are in a user's file.
    pub fingerprint: Option<u64>,
    /// What the player types.
    pub moves: Moves,
    /// What there is to find.
    pub secret: Secret,
    /// Who plays the other side, in a game for two.
    pub opponent: Option<Opponent>,
    /// Whether its secrets come from the phrase list.
    pub phrases: bool,
    /// Whether clues bind later guesses, as in hard mode. A shared result then has a star.
    pub hard: bool,
    /// Whether feedback may be false.
    pub lies: bool,
    /// Whether a player may win with a guess that differs from the secret.
    pub has_other_wins: bool,
    /// Whether it tests what the player knows: a quiz of it allows no help, and is marked at its end.
    pub is_test: bool,
    /// What a worksheet tells its reader to do, where `about` does not.
    pub paper: Option<String>,
    /// Whether a secret keeps the capitals that it is given with.
    pub keeps_capitals: bool,
    /// Whether its secrets are remembered, so that its [`Pool`](super::Pool) can avoid repeats.
    pub remembers_secrets: bool,
    /// How its result is shared.
    pub share: ShareStyle,
    /// The questions of its guided game.
    pub guide: Guide,
    /// The options that this game has, beyond those of its engine.
    pub options: Vec<OptionSpec>,
    /// Values for options that neither the user nor `games.toml` gives.
    pub defaults: Options,
    /// What options come to when they are left out. To give such a value makes no other puzzle.
    pub implied: Options,
}

/// What a game's moves are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Moves {
    /// Guesses at the whole secret.
    #[default]
    Guesses,
    /// Single letters, so that a longer line is never taken for a move unless it follows `guess`.
    Letters,
    /// Words to find or to chain, of which a line may have several.
    Words,
    /// Anything that the game takes, which may be several words.
    Other,
}

impl Moves {
    /// Whether a line that is no command should be taken as a move.
    pub(crate) fn takes_bare(self, typed: &str, language: &Language) -> bool {
        self != Self::Letters || language.length(typed) == 1
    }

    /// Whether the words after a move's first are more of it, or more moves, and never feedback.
    pub(crate) fn takes_whole_line(self) -> bool {
        matches!(self, Self::Words | Self::Other)
    }

    /// The reply to a line that is neither a command nor taken as a move.
    pub(crate) fn refusal(self, typed: &str) -> String {
        let remedy = if self == Self::Letters {
            " Please enter a letter."
        } else {
            ""
        };
        format!("'{typed}' is not a valid guess.{remedy}")
    }

    /// The guided game's question for a move.
    pub(crate) fn question(self) -> &'static str {
        match self {
            Self::Guesses => "Enter your guess: ",
            Self::Letters => "Guess a letter: ",
            Self::Words | Self::Other => "Enter your move: ",
        }
    }
}

/// Whether a game has a secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Secret {
    /// It is drawn before the first move.
    #[default]
    Drawn,
    /// An adversary changes it for as long as it can.
    Dodging,
    /// The puzzle lies open, so the game judges every move itself, even in one from elsewhere.
    None,
}

/// Who holds the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The shell does, and gives the feedback.
    Start,
    /// The game is played elsewhere, and the user types the feedback.
    Assist,
}

/// What a guided game asks before each game and after it.
#[derive(Clone, Debug)]
pub struct Guide {
    /// Asked in order, unless the answer was given as an option.
    pub questions: Vec<Question>,
    /// Asks whether to play again.
    pub again: &'static str,
}

impl Default for Guide {
    fn default() -> Self {
        Self {
            questions: Vec::new(),
            again: "Do you want to play again? (y/n) ",
        }
    }
}

/// One question before a guided game.
#[derive(Clone, Debug)]
pub struct Question {
    /// Its last line is the prompt.
    pub text: String,
    /// What the reply decides.
    pub answer: Answer,
    /// Whether the reply also holds for the games that follow.
    pub lasting: bool,
}

/// What the reply to a question decides.
#[derive(Clone, Debug)]
pub enum Answer {
    /// Reply 1, 2, ... picks a role, and perhaps a flag to switch on.
    Menu(Vec<(Role, Option<&'static str>)>),
    /// The reply is this option's value; an empty one keeps the game's default.
    Option(&'static str),
}
