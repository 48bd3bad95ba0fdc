//! The declaration of a command, from which parsing, completion and help all follow.

use super::Shell;
use super::call::Call;
use crate::engine::{Kind, OptionSpec, Reply};
use crate::error::Result;

/// One command.
pub struct Command {
    pub name: &'static str,
    /// One line for the list of commands.
    pub summary: &'static str,
    /// What else `help NAME` says.
    pub details: &'static str,
    pub subject: Subject,
    pub arguments: &'static [Argument],
    pub options: &'static [OptionSpec],
    /// Lines that work in a fresh shell. A test runs them.
    pub examples: &'static [&'static str],
    pub effect: Effect,
    pub run: fn(&mut Shell<'_>, &Call) -> Result<Reply>,
}

impl Command {
    /// A command without arguments, options or effects; the table fills in the rest.
    pub const fn new(name: &'static str, run: fn(&mut Shell<'_>, &Call) -> Result<Reply>) -> Self {
        Self {
            name,
            summary: "",
            details: "",
            subject: Subject::None,
            arguments: &[],
            options: &[],
            examples: &[],
            effect: Effect::None,
            run,
        }
    }

    /// How it is typed, without its options.
    pub fn usage(&self) -> String {
        let name = match self.subject {
            Subject::None => self.name.to_owned(),
            Subject::GameAfter => format!("{} [GAME]", self.name),
            Subject::GameBefore => format!("GAME {}", self.name),
            Subject::GameAlone => "GAME".to_owned(),
        };
        let arguments = self.arguments.iter().map(|Argument(kind, need)| {
            let name = kind.placeholder();
            match need {
                Need::One | Need::RestOfLine => format!(" {name}"),
                Need::Optional => format!(" [{name}]"),
                Need::Many => format!(" [{name}...]"),
                Need::AtLeastOne => format!(" {name}..."),
            }
        });
        [name].into_iter().chain(arguments).collect()
    }

    /// Whether its one argument is the rest of the line, as typed.
    pub fn takes_rest(&self) -> bool {
        matches!(self.arguments, [Argument(_, Need::RestOfLine)])
    }

    /// The argument that the word at `index` is.
    pub fn argument(&self, index: usize) -> Option<&Argument> {
        let last = self
            .arguments
            .last()
            .filter(|last| matches!(last.1, Need::Many | Need::AtLeastOne));
        self.arguments.get(index).or(last)
    }
}

/// Whether a command is about a named game, whose options it then takes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    None,
    /// `bench wordle`; without a name, the running game or the default one.
    GameAfter,
    /// `wordle start`
    GameBefore,
    /// `wordle`
    GameAlone,
}

/// What an argument is, and how many words it takes.
pub struct Argument(pub Kind, pub Need);

/// How many words an argument takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    One,
    Optional,
    Many,
    AtLeastOne,
    RestOfLine,
}

/// What the shell has to do about a command, besides running it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing but note it for `save`.
    None,
    /// It is a move: the game is stored, and counts only if a person made it.
    Moves,
    /// It helps the player, so the game is counted apart.
    Helps,
    /// It begins a game, and notes that for `save` in a form that hides the secret.
    Begins,
    /// It runs other commands, which `save` writes in its place.
    Delegates,
    /// It belongs to the person at the shell: scripts cannot use it, and `save` leaves it out.
    Personal,
}
