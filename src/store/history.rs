//! The lines typed at the prompt.

use serde::{Deserialize, Serialize};

use super::file::Stored;

/// Typed lines, oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// At most [`History::CAPACITY`] of them.
    pub lines: Vec<String>,
}

impl Stored for History {
    const FILE: &'static str = "history.json";
    const VERSION: u32 = 1;
}

impl History {
    /// How many lines are kept.
    pub const CAPACITY: usize = 10_000;

    /// Adds a line, unless it repeats the last.
    pub fn add(&mut self, line: &str) {
        if self.lines.last().is_none_or(|last| last != line) {
            self.lines.push(line.to_owned());
        }
        self.lines
            .drain(..self.lines.len().saturating_sub(Self::CAPACITY));
    }
}
