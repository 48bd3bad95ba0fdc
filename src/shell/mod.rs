//! The command table, the line reader, and the one loop that runs prompt, pipe and file.

mod call;
mod command;
mod commands;
mod complete;
mod console;
mod dispatch;
mod export;
mod guided;
mod host;
mod input;
mod keeping;
mod lexer;
mod run;
mod session;

use std::path::PathBuf;

pub use commands::{command_names, reserved_names};
pub use complete::Completer;
pub use console::{Asking, Console, Typed};
pub use run::{Exit, Launch};
pub use session::Session;

use self::input::{Frame, Origin};
use crate::error::Error;
use crate::script::Workspace;
use crate::store::{History, Store};

/// How the shell was asked to behave.
#[derive(Clone, Debug, Default)]
pub struct Manner {
    /// Replies are JSON objects.
    pub json: bool,
    /// A failed command does not stop a file or pipe.
    pub keep_going: bool,
    /// Lines from a file or pipe are shown before they run.
    pub echo: bool,
    /// The `games.toml` that `set` writes to.
    pub settings_file: Option<PathBuf>,
}

/// The shell: a session, and the input and output that drive it.
pub struct Shell<'a> {
    /// All that a failed command leaves as it was.
    session: Session,
    manner: Manner,
    console: &'a mut dyn Console,
    store: Store,
    history: History,
    /// The files being run, innermost last; with none, lines come from standard input.
    frames: Vec<Frame>,
    /// How many lines standard input has given.
    lines_read: usize,
    /// Where the line that is running came from.
    origin: Origin,
    /// The successful commands, as `save` writes them.
    log: Vec<String>,
    /// Whether questions, not commands, are driving the game.
    guided: bool,
    /// Whether a command has failed outside the prompt.
    failed: bool,
    /// The error that a replay is failing with, which its own line has shown already.
    shown: Option<Error>,
    /// What the script that is failing has printed, for its JSON reply.
    printed: Option<String>,
    /// Whether a question has met the end of the input.
    input_ended: bool,
    quitting: bool,
    /// Where top-level scripts run, and `eval` keeps its variables.
    workspace: Workspace,
}

impl<'a> Shell<'a> {
    /// A shell that talks through `console`.
    pub fn new(session: Session, manner: Manner, console: &'a mut dyn Console) -> Self {
        Self {
            store: Store::new(session.home.data.clone()),
            session,
            manner,
            console,
            history: History::default(),
            frames: Vec::new(),
            lines_read: 0,
            origin: Origin::File,
            log: Vec::new(),
            guided: false,
            failed: false,
            shown: None,
            printed: None,
            input_ended: false,
            quitting: false,
            workspace: Workspace::default(),
        }
    }
}
