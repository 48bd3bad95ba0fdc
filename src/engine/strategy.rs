//! Strategies and pickers, and what they are told of a game.

use std::any::Any;
use std::sync::Arc;

use super::advice::Advice;
use super::position::Position;
use super::random::Random;
use super::setup::Setup;
use super::turn::Turn;
use crate::error::Result;
use crate::platform::Watch;

/// A game as its player sees it. There is no road from here to the secret.
#[derive(Clone)]
pub struct Situation {
    /// The game's name.
    pub game: String,
    /// What is known now.
    pub position: Arc<dyn Position>,
    /// The moves so far.
    pub history: Vec<Turn>,
}

impl Situation {
    /// What the game has cost so far: its guesses, or its misses if it counts those.
    pub fn spent(&self) -> u32 {
        self.position
            .score()
            .misses()
            .unwrap_or(self.history.len() as u32)
    }
}

/// What goes with a request for advice. One of these lasts through a game, on one thread.
pub struct Ask {
    /// How many moves are wanted.
    pub top: usize,
    /// For Ctrl-C and progress.
    pub watch: Watch,
    /// Follows `--seed`, and tells nothing about the secret.
    pub random: Random,
    /// Whatever the strategy keeps from one move to the next.
    pub memory: Option<Box<dyn Any>>,
    /// Whether what it prints goes into its hint's remarks alone, and not to standard error too.
    pub is_quiet: bool,
}

impl Ask {
    /// The request that starts a game.
    pub fn new(top: usize, watch: &Watch, random: Random) -> Self {
        Self {
            top,
            watch: watch.clone(),
            random,
            memory: None,
            is_quiet: false,
        }
    }
}

/// A way to choose moves.
pub trait Strategy: Send + Sync {
    /// What users call it.
    fn name(&self) -> &str;

    /// The best moves in `situation`, which is not won. The first is legal.
    fn advise(&self, situation: &Situation, ask: &mut Ask) -> Result<Advice>;

    /// Whether it uses neither [`Ask::random`] nor [`Ask::memory`], so that one answer serves
    /// every game that reaches the same position.
    fn depends_only_on_position(&self) -> bool {
        true
    }

    /// Whether it can be asked only on the thread that made it.
    fn is_bound_to_thread(&self) -> bool {
        false
    }
}

/// A word-selection rule.
pub trait Picker {
    /// Narrows the `words` that a game's secrets are about to be drawn from, to at least one.
    fn pick(&self, words: &[String], setup: &Setup, random: &mut Random) -> Result<Vec<String>>;
}
