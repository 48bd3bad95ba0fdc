//! What goes into the shell and what comes out of it, as data.

use serde_json::json;

use crate::board::{Answer, Press};
use crate::engine::{Block, Fields, Palette, Reply, fields_of};
pub use crate::error::Code;
use crate::error::Error;
use crate::prose::abridged;

/// What the shell is given.
#[derive(Clone, Debug)]
pub enum Input {
    /// A line, without its end.
    Line(String),
    /// A press on the live board.
    Press(Press),
    /// What the board's slow work has come to.
    Answer(Box<Answer>),
    /// Ctrl-C.
    Cancelled,
    /// The end of the input.
    End,
}

/// Where a line comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A person typed it at the prompt.
    Prompt,
    /// A person's keys on a full-screen board made it. It stays out of the history.
    Board,
    /// A file, a pipe or the command line gave it.
    File,
    /// A script is running it.
    Script,
}

impl Origin {
    /// Whether a person is playing, whose games are stored and counted.
    pub fn is_person(self) -> bool {
        matches!(self, Self::Prompt | Self::Board)
    }
}

/// What the next line is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// A command, or the rest of one.
    Command,
    /// The answer to a question.
    Answer,
    /// An answer that must not appear on the screen.
    Secret,
}

/// What the shell asks for next.
#[derive(Clone, Debug)]
pub struct Prompt {
    /// The prompt or the question.
    pub text: String,
    /// What the line will be taken for.
    pub asking: Asking,
}

impl Prompt {
    pub(super) fn new(asking: Asking, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { text, asking }
    }
}

/// Why a command has failed.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The command's name.
    pub command: String,
    /// The cause and the remedy, and the place in a file.
    pub error: Error,
    /// What it printed first, if it is a script and JSON is to carry that.
    pub output: Option<String>,
    /// Whether it is a replay, whose own line has given this error already.
    pub repeated: bool,
}

impl Failure {
    /// The failure of `command`. Its `error` gets this `code` unless it has one.
    pub(super) fn new(command: &str, code: Code, error: Error) -> Self {
        Self {
            command: abridged(command),
            error: error.or_code(code),
            output: None,
            repeated: false,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new("", Code::Failed, error)
    }
}

/// How a step ended. A failure has been sent as an event already.
pub type Step = Result<(), Failure>;

/// Something that the shell has to say.
#[derive(Clone, Debug)]
pub enum Event {
    /// The command of this name has succeeded.
    Reply(String, Reply),
    /// A command has failed.
    Failure(Failure),
    /// Text that is no command's reply, such as what a script prints.
    Text(Vec<Block>),
    /// A question that a file or pipe is about to answer, on the same line.
    Question(String),
    /// Trouble that stops nothing.
    Warning(String),
    /// A line for Up and Ctrl-R to recall.
    Recall(String),
    /// The line just typed holds a secret; this is to take its place on the screen.
    Conceal(String),
}

impl Event {
    /// The object that `--json` prints for it, if it is the end of a command.
    pub fn json(&self) -> Option<Fields> {
        let (command, mut fields, more) = match self {
            Self::Reply(command, reply) => {
                let warnings = Some(reply.warnings()).filter(|all| !all.is_empty());
                (
                    command,
                    reply.fields(),
                    warnings.map(|all| ("warnings", json!(all))),
                )
            }
            Self::Failure(Failure {
                command,
                error,
                output,
                ..
            }) => {
                let fields = json!({"error": error.to_string(), "code": error.code()});
                (
                    command,
                    fields_of(&fields),
                    output.as_ref().map(|text| ("output", json!(text))),
                )
            }
            _ => return None,
        };
        fields.extend(more.map(|(name, value)| (name.to_owned(), value)));
        let mut object =
            fields_of(&json!({"ok": matches!(self, Self::Reply(..)), "command": command}));
        object.extend(fields);
        Some(object)
    }
}

/// Hears the shell's events as they happen, since a file or script may run for long.
pub trait Listener {
    /// Takes an event, with the palette that is set at that moment.
    fn hear(&mut self, event: Event, palette: Palette);

    /// Whether nobody is reading any more, which ends what is running.
    fn is_closed(&self) -> bool {
        false
    }
}

impl Listener for Vec<Event> {
    fn hear(&mut self, event: Event, _: Palette) {
        self.push(event);
    }
}
