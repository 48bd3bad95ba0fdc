//! Where a user's files are.

use std::path::PathBuf;

/// The user's folders. Neither is created until there is something to write.
#[derive(Clone, Debug)]
pub struct Home {
    /// Holds `games.toml` and `scripts/`.
    pub config: PathBuf,
    /// Holds history, statistics and unfinished games.
    pub data: PathBuf,
}

impl Home {
    /// The user's `games.toml`.
    pub fn games_file(&self) -> PathBuf {
        self.config.join("games.toml")
    }

    /// The user's script folder.
    pub fn scripts(&self) -> PathBuf {
        self.config.join("scripts")
    }
}
