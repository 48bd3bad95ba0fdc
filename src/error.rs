//! The one error type: a message for the user, or an interruption.

/// Why a command, move or search did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something was refused or went wrong. The text names the cause and the remedy.
    #[error("{0}")]
    Failed(String),
    /// The user pressed Ctrl-C.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// A failure whose `message` names the cause and the remedy.
    pub fn new(message: impl Into<String>) -> Self {
        Self::Failed(message.into())
    }

    /// Adds a sentence to the message.
    #[must_use]
    pub(crate) fn and(self, sentence: impl std::fmt::Display) -> Self {
        match self {
            // Several lines end in a piece of source, or a caret under one.
            Self::Failed(message) if message.contains('\n') => {
                Self::Failed(format!("{message}\n{sentence}"))
            }
            Self::Failed(message) => Self::Failed(format!("{message} {sentence}")),
            Self::Interrupted => self,
        }
    }

    /// Says where the failure happened, as `place: message`.
    #[must_use]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Failed(message) => Self::Failed(format!("{place}: {message}")),
            Self::Interrupted => self,
        }
    }
}

/// A result that fails with [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns early with a formatted [`Error::Failed`].
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::error::Error::new(format!($($message)*)))
    };
}
pub(crate) use fail;
