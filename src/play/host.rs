//! What a top-level script can ask of the shell that runs it.

use std::sync::Arc;

use super::round::Round;
use crate::engine::{Fields, Role, Strategy};
use crate::error::Result;
use crate::words::WordList;

/// Commands for the shell to run.
pub enum Order {
    /// A line, as it would be typed.
    Line {
        /// One command or several.
        text: String,
        /// Whether their replies go on the screen.
        shown: bool,
    },
    /// One command, already split into words.
    Command {
        /// The command.
        name: String,
        /// Never taken as options, whatever they look like.
        arguments: Vec<String>,
        /// Each as `--name=value`.
        options: Vec<String>,
    },
}

/// The shell, as a script sees it.
pub trait Host {
    /// Runs `order`, and gives the last reply's fields. Commands that write files or ask questions
    /// are refused.
    fn run(&mut self, order: &Order) -> Result<Fields>;

    /// The same with `round` in place of the running game, which comes back as `order` left it.
    fn run_on(&mut self, round: Round, order: &Order) -> Result<(Fields, Round)>;

    /// Each game of the benchmark that has just been run.
    fn benched(&self) -> Vec<Fields>;

    /// The JSON of the latest reply before this script.
    fn last(&self) -> Result<Fields>;

    /// Deals a game for the script alone. `options` are words as they follow `GAME start`.
    fn deal(&mut self, game: &str, role: Role, options: &[String]) -> Result<Round>;

    /// The game that is running in the shell, which from then on counts as helped.
    fn running(&mut self) -> Result<Round>;

    /// The strategy called `name`, or the one that `hint` uses.
    fn strategy(&self, name: Option<&str>) -> Result<Arc<dyn Strategy>>;

    /// The word list in use.
    fn words(&mut self) -> Result<Arc<WordList>>;

    /// Shows what the script printed. Fails once nobody is reading.
    fn print(&mut self, text: &str) -> Result<()>;
}
