//! What a top-level script can ask of the shell that runs it.

use std::sync::Arc;

use super::Round;
use crate::engine::{Fields, Role, Strategy};
use crate::error::Result;

/// The shell, as a script sees it.
pub trait Host {
    /// Runs a line of commands without showing their replies, and gives the last reply's fields.
    /// Commands that write files or ask questions are refused.
    fn run_line(&mut self, line: &str) -> Result<Fields>;

    /// Runs one command, already split into words, as [`Host::run_line`] does.
    fn run_words(&mut self, words: &[String]) -> Result<Fields>;

    /// Deals a game for the script alone. `options` are words as they follow `GAME start`.
    fn deal(&mut self, game: &str, role: Role, options: &[String]) -> Result<Round>;

    /// The game that is running in the shell.
    fn running(&self) -> Option<Round>;

    /// The strategy called `name`, or the one that `hint` uses.
    fn strategy(&self, name: Option<&str>) -> Result<Arc<dyn Strategy>>;

    /// Shows what the script printed.
    fn print(&mut self, text: &str);
}
