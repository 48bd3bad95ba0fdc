//! A position: all that the player knows at one moment of a game.

use std::sync::Arc;

use super::advice::Analysis;
use super::info::Role;
use super::options::Options;
use super::players::Standing;
use super::reply::Fields;
use super::turn::{Checked, Feedback, Status, Turn};
use super::view::{Beside, BoardState, Grid, Part, Row, View};
use crate::error::{Result, fail};
use crate::words::{Constraint, WordSet};

/// All that the player knows at one moment of a game. It never changes: a move makes a new one.
///
/// Five methods make a game. Undo, replay, saving, completion, hints, scripts and `bench` are
/// built on them. The others let it draw itself, explain itself and bring its own solver.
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

    /// Checks a typed move.
    fn check(&self, typed: &str) -> Result<Checked> {
        if !self.allowed().contains(typed) {
            fail!("`{typed}` is not a legal move here. Tab lists those that are.");
        }
        Ok(Checked::Move(typed.to_lowercase()))
    }

    /// What Tab offers, which must give nothing away.
    fn completions(&self) -> WordSet {
        self.allowed()
    }

    /// In a game for two, whose turn it is or who has won.
    fn standing(&self) -> Option<Standing> {
        None
    }

    /// The one of `secrets` that a player's `guess` counts as, though it differs. That is then played.
    fn stands_for(&self, _guess: &str, _secrets: &[String]) -> Result<Option<String>> {
        Ok(None)
    }

    /// Reads the feedback for `guess` as the user typed it.
    fn read_feedback(&self, _guess: &str, typed: &str) -> Result<Feedback> {
        Ok(Feedback::new(typed.to_lowercase()))
    }

    /// The position once the secret of an open `board` is known to meet `constraints`, at no cost.
    /// Fails if that cannot be.
    fn knowing(&self, _board: usize, _constraints: &[Constraint]) -> Result<Arc<dyn Position>> {
        fail!("This game learns from its moves alone. `find` lists the words that are like that.")
    }

    /// What the game counts, and how far it has got.
    fn score(&self) -> Score {
        Score::Guesses { limit: None }
    }

    /// What commands, JSON and strategies may know of it.
    fn facts(&self) -> Facts {
        let state = match self.status() {
            Status::Won => BoardState::Solved,
            _ => BoardState::Open,
        };
        let candidates = self.candidates();
        let none_left = self.status() == Status::Playing && candidates.is_empty();
        let solution = candidates.iter().filter(|_| state == BoardState::Solved);
        Facts {
            caveat: none_left.then(|| {
                "No listed word fits. If the feedback was mistyped, `undo` it.".to_owned()
            }),
            solution: solution.take(1).map(str::to_owned).collect(),
            boards: vec![Board {
                label: "Board 1".to_owned(),
                candidates,
                state,
            }],
            ..Facts::default()
        }
    }

    /// What it looks like. The default shows each guess with its feedback beside it.
    fn view(&self, scene: &Scene<'_>) -> View {
        let row = |guess: &str| Row::unmarked(&guess.to_uppercase());
        let played = scene.history.iter().map(|turn| Row {
            beside: Beside::Text(turn.feedback.to_string()),
            ..row(&turn.guess)
        });
        let rows = played.chain(scene.pending.map(row)).collect();
        View::new(vec![Part::Grids(vec![Grid {
            rows,
            ..Grid::default()
        }])])
    }

    /// Why `word` cannot be the secret, or `None` if it can, after the moves in `history`.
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
        Ok((!self.candidates().contains(word)).then(|| "it is not in the word list".to_owned()))
    }

    /// The game's own solver. Without one, hints try every move against every candidate.
    fn analysis(&self) -> Option<Box<dyn Analysis + '_>> {
        None
    }
}

/// What a game counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Every move counts. `bench` plays such a game past its limit, until it is solved.
    Guesses {
        /// How many are allowed.
        limit: Option<u32>,
    },
    /// Only wrong moves count.
    Misses {
        /// How many there have been.
        made: u32,
        /// How many lose.
        limit: u32,
    },
    /// Moves earn points.
    Points {
        /// How many have been earned.
        points: u32,
        /// How many there are.
        most: u32,
    },
}

impl Score {
    /// The misses so far, in a game that counts those.
    pub(crate) fn misses(self) -> Option<u32> {
        match self {
            Self::Misses { made, .. } => Some(made),
            _ => None,
        }
    }

    /// What a strategy's cost is counted in.
    pub(crate) fn unit(self) -> &'static str {
        self.misses().map_or("guess", |_| "miss")
    }
}

/// What may be known of a position besides its moves.
#[derive(Clone, Default)]
pub struct Facts {
    /// Each board, or each word of a phrase.
    pub boards: Vec<Board>,
    /// What the boards' candidates are.
    pub listing: Listing,
    /// Something to know about the candidates, such as that none is left.
    pub caveat: Option<String>,
    /// The secrets to show at the end of a game in which the shell held none.
    pub solution: Vec<String>,
    /// The game's own JSON fields, which strategies see too.
    pub fields: Fields,
}

/// What a position's candidates are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    /// The words that could be the secret.
    #[default]
    Secrets,
    /// The words that are still to be found.
    Unfound,
    /// The legal moves, in a game that has no secret.
    Moves,
    /// Nothing worth listing: the game does not say what is left.
    Unknown,
}

/// A board of a game with several, or a word of a phrase.
#[derive(Clone)]
pub struct Board {
    /// What to call it, such as "Board 2".
    pub label: String,
    /// The words that still fit.
    pub candidates: WordSet,
    /// Whether it is still being played.
    pub state: BoardState,
}

/// What a [`View`] may show besides the position.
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
    /// The shell's settings.
    pub settings: &'a Options,
}
