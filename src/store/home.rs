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
    /// `WORDSH_HOME`, or else the platform's folders, or else `.wordsh` here.
    #[cfg(not(target_family = "wasm"))]
    pub fn find() -> Self {
        use etcetera::BaseStrategy;
        let one_folder = |folder: PathBuf| Self {
            config: folder.clone(),
            data: folder,
        };
        if let Some(folder) = std::env::var_os("WORDSH_HOME").filter(|folder| !folder.is_empty()) {
            return one_folder(folder.into());
        }
        match etcetera::choose_base_strategy() {
            Ok(base) => Self {
                config: base.config_dir().join("wordsh"),
                data: base.data_dir().join("wordsh"),
            },
            Err(_) => one_folder(".wordsh".into()),
        }
    }

    /// The user's `games.toml`.
    pub fn games_file(&self) -> PathBuf {
        self.config.join("games.toml")
    }

    /// The user's script folder.
    pub fn scripts(&self) -> PathBuf {
        self.config.join("scripts")
    }
}
