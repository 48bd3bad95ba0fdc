//! The declaration of a command, from which parsing, completion and help all follow.

use super::context::Context;
use super::session::Session;
use crate::config::Game;
use crate::engine::{Kind, OptionSpec, Options, Reply};
use crate::error::{Error, Result};
use crate::script::Program;

/// One command.
pub struct Command {
    pub name: &'static str,
    /// One line for the list of commands.
    pub summary: &'static str,
    /// What else `help NAME` says.
    pub details: &'static str,
    pub subject: Subject,
    /// The game that it is about when none is named, if that is not the running one.
    pub usual_game: Option<&'static str>,
    pub arguments: &'static [Argument],
    pub options: &'static [OptionSpec],
    /// Lines that work in a fresh shell. A test runs them.
    pub examples: &'static [&'static str],
    pub effect: Effect,
    pub action: Action,
}

/// What running a command means. All but the first need more than the context.
#[derive(Clone, Copy)]
pub enum Action {
    Reply(fn(&mut Context, &Call) -> Result<Reply>),
    Script(fn(&Call) -> Program),
    Guided,
    Board,
    Replay,
    Quit,
}

/// A command that is ready to run.
#[derive(Clone)]
pub struct Call {
    pub command: &'static Command,
    /// The game that was named.
    pub game: Option<Game>,
    pub arguments: Vec<String>,
    /// The command's own options.
    pub options: Options,
    /// The options that belong to the game.
    pub game_options: Options,
    /// Whether its `--word` came unseen from a second player.
    pub hides_secret: bool,
}

impl Call {
    /// A call without words.
    pub fn bare(command: &'static Command, game: Option<Game>) -> Self {
        Self {
            command,
            game,
            arguments: Vec::new(),
            options: Options::default(),
            game_options: Options::default(),
            hides_secret: false,
        }
    }

    /// The first argument, if there is one.
    pub fn first(&self) -> Option<&str> {
        self.arguments.first().map(String::as_str)
    }

    /// The game that was named, or else the one that is meant.
    pub fn game_meant<'a>(&'a self, session: &'a Session) -> Result<&'a Game> {
        match (&self.game, self.command.usual_game) {
            (Some(game), _) => Ok(game),
            (None, Some(name)) => session.registry.game(name),
            (None, None) => session.current_game(),
        }
    }

    /// The game of a command that needs one.
    pub fn named_game(&self) -> Result<&Game> {
        (self.game.as_ref()).ok_or_else(|| Error::new("Name a game. `games` lists them."))
    }
}

impl Command {
    /// A command without arguments, options or effects; the table fills in the rest.
    pub const fn new(name: &'static str, run: fn(&mut Context, &Call) -> Result<Reply>) -> Self {
        Self::acting(name, Action::Reply(run))
    }

    /// The same for any `action`.
    pub const fn acting(name: &'static str, action: Action) -> Self {
        Self {
            name,
            summary: "",
            details: "",
            subject: Subject::None,
            usual_game: None,
            arguments: &[],
            options: &[],
            examples: &[],
            effect: Effect::None,
            action,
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
    /// It belongs to the person at the shell: scripts cannot use it, and `save` leaves it out.
    Personal,
}
