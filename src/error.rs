//! The one error type: a message for the user with its kind, or an interruption.

/// Why a command, move or search did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something was refused or went wrong. The text names the cause and the remedy.
    #[error("{1}")]
    Failed(Code, String),
    /// A script has failed at this place, which the text names too.
    #[error("{1}")]
    Script(Box<SourcePlace>, String),
    /// The user pressed Ctrl-C.
    #[error("interrupted")]
    Interrupted,
}

/// A place in a script, for an editor to mark.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SourcePlace {
    /// The script's path, or `eval`.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
}

/// The kind of an error. Programs depend on these names, so none is ever changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The line cannot be split into commands.
    BadLine,
    /// It is neither a command nor a move.
    UnknownCommand,
    /// The command does not take these arguments or options.
    BadUsage,
    /// No game is running.
    NoGame,
    /// The game is over.
    GameOver,
    /// The last guess needs its feedback first.
    FeedbackDue,
    /// The game refuses the move.
    BadMove,
    /// The game refuses the feedback.
    BadFeedback,
    /// A file cannot be read or written.
    File,
    /// A script has failed.
    Script,
    /// Ctrl-C.
    Interrupted,
    /// Anything else.
    Failed,
}

impl Error {
    /// A failure whose `message` names the cause and the remedy.
    pub fn new(message: impl Into<String>) -> Self {
        Self::Failed(Code::Failed, message.into())
    }

    /// What kind of error it is.
    pub fn code(&self) -> Code {
        match self {
            Self::Failed(code, _) => *code,
            Self::Script(..) => Code::Script,
            Self::Interrupted => Code::Interrupted,
        }
    }

    /// Where a script has failed, if one has.
    pub fn place(&self) -> Option<&SourcePlace> {
        match self {
            Self::Script(place, _) => Some(place),
            _ => None,
        }
    }

    /// Gives it a kind, unless it has one from nearer its cause.
    #[must_use]
    pub(crate) fn or_code(self, code: Code) -> Self {
        match self {
            Self::Failed(Code::Failed, message) => Self::Failed(code, message),
            other => other,
        }
    }

    /// The same kind of error, with its message rewritten.
    #[must_use]
    pub(crate) fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Failed(code, message) => Self::Failed(code, reword(message)),
            Self::Script(place, message) => Self::Script(place, reword(message)),
            Self::Interrupted => self,
        }
    }

    /// Adds a sentence to the message.
    #[must_use]
    pub(crate) fn and(self, sentence: impl std::fmt::Display) -> Self {
        // Several lines end in a piece of source, or a caret under one.
        self.reworded(|message| match message.contains('\n') {
            true => format!("{message}\n{sentence}"),
            false => format!("{message} {sentence}"),
        })
    }

    /// Says where the failure happened, as `place: message`.
    #[must_use]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        self.reworded(|message| format!("{place}: {message}"))
    }
}

/// A result that fails with [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns early with a formatted [`Error::Failed`]: `fail!("…")`, or `fail!(NoGame: "…")` for a [`Code`].
macro_rules! fail {
    ($code:ident: $($message:tt)*) => {
        return Err($crate::error::Error::Failed($crate::error::Code::$code, format!($($message)*)))
    };
    ($($message:tt)*) => {
        return Err($crate::error::Error::new(format!($($message)*)))
    };
}
pub(crate) use fail;
