//! A position: all that the player knows at one moment of a game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Analysis, Block, Duel, Fields, Options, Reply, Role, Table, Tone};
use crate::error::{Result, fail};
use crate::prose::{count, listed};
use crate::words::WordSet;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It goes on.
    Playing,
    /// The player has won.
    Won,
    /// The player has lost or given up.
    Lost,
}

/// What a guess is told, in the game's own notation: one mark for each board that it played on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Feedback(pub(crate) Vec<String>);

impl Feedback {
    /// Feedback of one mark.
    pub fn new(mark: impl Into<String>) -> Self {
        Self(vec![mark.into()])
    }
}

impl std::fmt::Display for Feedback {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.join(" ").fmt(f)
    }
}

/// One move of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// The word or letter, in lower case.
    pub guess: String,
    /// What it was told.
    pub feedback: Feedback,
}

/// A typed move that was not refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Checked {
    /// It is played, spelled like this.
    Move(String),
    /// It costs nothing and changes nothing; this is the reply.
    Harmless(String),
}

impl Checked {
    /// The move, where a harmless one will not do.
    pub fn played(self) -> Result<String> {
        match self {
            Self::Move(guess) => Ok(guess),
            Self::Harmless(remark) => fail!("{remark}"),
        }
    }
}

/// A board of a game with several, or a word of a phrase.
#[derive(Clone)]
pub struct Board {
    /// What to call it, such as "Board 2".
    pub label: String,
    /// The words that still fit.
    pub candidates: WordSet,
    /// Whether it is finished.
    pub solved: bool,
    /// Whether it waits for the boards before it, and has told nothing yet.
    pub hidden: bool,
}

impl Board {
    /// A board that is in view and unsolved.
    pub fn new(label: impl Into<String>, candidates: WordSet) -> Self {
        Self {
            label: label.into(),
            candidates,
            solved: false,
            hidden: false,
        }
    }

    /// Whether the next move plays on it.
    pub fn is_open(&self) -> bool {
        !self.solved && !self.hidden
    }

    /// How many candidates are shown unless all are asked for.
    const SCREENFUL: usize = 120;

    /// The candidates in columns: `all` of them, or a screenful of the likeliest.
    pub fn columns(&self, all: bool) -> Vec<Block> {
        let lexicon = self.candidates.lexicon();
        let mut ids = self
            .candidates
            .likeliest(if all { usize::MAX } else { Self::SCREENFUL });
        ids.sort_unstable();
        let capitals = |&id| lexicon.language().uppercase(lexicon.spelling(id));
        let mut blocks = vec![Block::Columns(ids.iter().map(capitals).collect())];
        if let left_out @ 1.. = self.candidates.len() - ids.len() {
            let more = count(left_out, "more word");
            blocks.push(Block::Text(
                Tone::Faint,
                format!("and {more}; `candidates --all` shows them."),
            ));
        }
        blocks
    }
}

/// Why a position is being drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The game has just begun.
    Opening,
    /// A move has just been played or judged.
    Move,
    /// The player is looking again.
    Look,
}

/// What drawing a position needs to know besides the position.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// Who holds the secret.
    pub role: Role,
    /// How the game stands; lost, too, when the player gave up.
    pub status: Status,
    /// The moves so far.
    pub history: &'a [Turn],
    /// A guess that waits for its feedback.
    pub pending: Option<&'a str>,
    /// Empty until the game is over.
    pub secrets: &'a [String],
    /// Why it is drawn.
    pub occasion: Occasion,
    /// Whether questions, not commands, drive the game.
    pub guided: bool,
    /// The shell's settings.
    pub settings: &'a Options,
}

impl Scene<'_> {
    /// The moves as a plain table, and the outcome once there is one.
    pub fn plain_blocks(&self) -> Vec<Block> {
        let played = self
            .history
            .iter()
            .map(|turn| (&*turn.guess, turn.feedback.to_string()));
        let rows = played.chain(self.pending.map(|guess| (guess, "?".to_owned())));
        let rows = rows.zip(1..).map(|((guess, feedback), number)| {
            vec![format!("{number}"), guess.to_uppercase(), feedback]
        });
        let mut blocks = vec![Table::block(&[], rows)];
        blocks.extend(self.outcome(str::to_uppercase));
        blocks
    }

    /// The line that ends a game, with the secrets written by `capitals`.
    pub fn outcome(&self, capitals: impl Fn(&str) -> String) -> Option<Block> {
        let secrets: Vec<_> = self.secrets.iter().map(|secret| capitals(secret)).collect();
        let loss = match &secrets[..] {
            [] => "You lost.".to_owned(),
            [secret] => format!("You lost. The answer was {secret}."),
            _ => format!("You lost. The answers were {}.", listed(&secrets, "and")),
        };
        match self.status {
            Status::Playing => None,
            Status::Won => Some(Block::Text(Tone::Good, "You Win!!!".to_owned())),
            Status::Lost => Some(Block::Text(Tone::Bad, loss)),
        }
    }
}

/// All that the player knows at one moment of a game. It never changes: a move makes a new one.
///
/// Five methods make a game. Undo, replay, saving, completion, hints, scripts and `bench` are
/// built on them.
pub trait Position: Send + Sync {
    /// How the game stands.
    fn status(&self) -> Status;

    /// The words that could still be the secret; with several boards, on the first unsolved one.
    fn candidates(&self) -> WordSet;

    /// The moves that are legal now.
    fn allowed(&self) -> WordSet;

    /// The feedback that `guess` gets if the secrets are `secrets`.
    fn judge(&self, guess: &str, secrets: &[String]) -> Result<Feedback>;

    /// The position once `guess` has got `feedback`. Fails if that cannot be.
    fn after(&self, guess: &str, feedback: &Feedback) -> Result<Arc<dyn Position>>;

    /// Checks a typed move. `force` asks to take one that the word list lacks.
    #[doc(hidden)]
    fn check(&self, typed: &str, _force: bool) -> Result<Checked> {
        if !self.allowed().contains(typed) {
            fail!("`{typed}` is not a legal move here. Tab lists those that are.");
        }
        Ok(Checked::Move(typed.to_lowercase()))
    }

    /// The moves that Tab offers, which must give nothing away.
    #[doc(hidden)]
    fn completions(&self) -> WordSet {
        self.allowed()
    }

    /// Whether a line that is no command should be taken as a move.
    #[doc(hidden)]
    fn takes_bare(&self, _typed: &str) -> bool {
        true
    }

    /// The reply to a line that is neither a command nor taken as a move.
    #[doc(hidden)]
    fn not_a_move(&self, typed: &str) -> String {
        format!("'{typed}' is not a valid guess.")
    }

    /// Reads the feedback for `guess` as the user typed it.
    #[doc(hidden)]
    fn read_feedback(&self, _guess: &str, typed: &[String]) -> Result<Feedback> {
        Ok(Feedback::new(typed.join(" ").to_lowercase()))
    }

    /// Draws the game.
    #[doc(hidden)]
    fn draw(&self, scene: &Scene<'_>) -> Vec<Block> {
        scene.plain_blocks()
    }

    /// The game's own JSON fields, which strategies see too.
    #[doc(hidden)]
    fn facts(&self) -> Fields {
        Fields::new()
    }

    /// How far the game is, for the prompt, given the number of the next move.
    #[doc(hidden)]
    fn progress(&self, turn: usize) -> String {
        turn.to_string()
    }

    /// The guided game's question for a move.
    #[doc(hidden)]
    fn move_question(&self) -> String {
        "Enter your guess: ".to_owned()
    }

    /// The guided game's question for feedback.
    #[doc(hidden)]
    fn feedback_question(&self) -> String {
        "Feedback: ".to_owned()
    }

    /// Every board with its candidates.
    #[doc(hidden)]
    fn boards(&self) -> Vec<Board> {
        let solved = self.status() == Status::Won;
        vec![Board {
            solved,
            ..Board::new("Board 1", self.candidates())
        }]
    }

    /// Something to know about the candidates, such as that none is left.
    #[doc(hidden)]
    fn caveat(&self) -> Option<String> {
        let none_left = self.status() == Status::Playing && self.candidates().is_empty();
        none_left
            .then(|| "No listed word fits. If the feedback was mistyped, `undo` it.".to_owned())
    }

    /// The secrets to show at the end of a game in which the shell held none.
    #[doc(hidden)]
    fn solution(&self) -> Vec<String> {
        let won = self.status() == Status::Won;
        self.candidates()
            .iter()
            .take(won.into())
            .map(str::to_owned)
            .collect()
    }

    /// Whether the game's list has `secret`, so that a strategy can be expected to find it.
    #[doc(hidden)]
    fn lists(&self, secret: &str) -> bool {
        self.candidates().contains(secret) || self.allowed().contains(secret)
    }

    /// The misses so far, in a game that counts misses instead of guesses. `bench` ends such a
    /// game when it is lost, and plays any other on until it is solved.
    #[doc(hidden)]
    fn misses(&self) -> Option<u32> {
        None
    }

    /// The game's own solver.
    #[doc(hidden)]
    fn analysis(&self) -> Option<&dyn Analysis> {
        None
    }

    /// The position as a duel, if the shell's secret dodges. That is searched instead of analysed.
    #[doc(hidden)]
    fn duel(&self) -> Option<Duel<'_>> {
        None
    }

    /// The reply to `letters`.
    #[doc(hidden)]
    fn letters(&self) -> Result<Reply> {
        fail!("This game has no alphabet map. Try `candidates`.")
    }

    /// Why `word` cannot be the secret, or `None` if it can, after the moves in `history`.
    #[doc(hidden)]
    fn objection_to(&self, word: &str, history: &[Turn]) -> Result<Option<String>> {
        let secret = [word.to_lowercase()];
        for Turn { guess, feedback } in history {
            let its_own = self.judge(guess, &secret)?;
            if its_own != *feedback {
                let guess = guess.to_uppercase();
                return Ok(Some(format!(
                    "{guess} got {feedback}, and would have got {its_own}"
                )));
            }
        }
        Ok((!self.lists(word)).then(|| "it is not in the word list".to_owned()))
    }

    /// The score and the rows of a result that gives nothing away, for `share`.
    #[doc(hidden)]
    fn share(&self, scene: &Scene<'_>) -> (String, Vec<String>) {
        let score = match scene.status {
            Status::Won => format!("won in {}", scene.history.len()),
            Status::Lost => "lost".to_owned(),
            Status::Playing => format!("{} so far", count(scene.history.len(), "move")),
        };
        (score, Vec::new())
    }
}
