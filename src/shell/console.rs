//! What the shell needs of its surroundings.

use super::Completer;
use crate::engine::{Block, Palette};
use crate::error::Result;

/// What a line of standard input is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// A command. The prompt is shown only on a terminal.
    Command,
    /// The answer to a question.
    Answer,
    /// An answer that must not appear on the screen.
    Secret,
}

/// What asking for a line gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// A line, without its end.
    Line(String),
    /// Ctrl-C.
    Cancelled,
    /// The end of the input.
    End,
}

/// Standard input, output and error. Text that goes through here is shown as text: it cannot
/// control the terminal.
pub trait Console {
    /// Whether a person is typing at a terminal.
    fn is_interactive(&self) -> bool;

    /// Reads a line of standard input; `prompt` is shown only on a terminal.
    fn read(&mut self, prompt: &str, asking: Asking, completer: Completer) -> Result<Typed>;

    /// Shows a question on standard output without ending its line, where no terminal asks it.
    fn pose(&mut self, question: &str);

    /// Adds a line to what Up and Ctrl-R recall.
    fn remember(&mut self, line: &str);

    /// Wipes the line that was just typed off the screen, and shows `replacement` instead.
    fn replace_typed_line(&mut self, replacement: &str);

    /// Draws a reply on standard output.
    fn show(&mut self, blocks: &[Block], palette: Palette);

    /// Writes one JSON value as a line of standard output.
    fn show_json(&mut self, value: &serde_json::Value);

    /// Writes a warning to standard error.
    fn warn(&mut self, message: &str);

    /// Writes an error to standard error.
    fn error(&mut self, message: &str);

    /// Whether nobody is reading standard output any more.
    fn is_closed(&self) -> bool;
}
