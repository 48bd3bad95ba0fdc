//! The questions that open a guided game.

use super::Role;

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
