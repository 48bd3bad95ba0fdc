//! How a game's result is written for sharing, where that is not the usual way.

use std::collections::BTreeMap;

use serde::Deserialize;

/// What a game says of its shares. The default is its name and its score above coloured squares.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a map")]
pub struct ShareStyle {
    /// What stands above the rows, with `{date}` and `{score}` filled in.
    pub title: Option<String>,
    /// By the key of a kind of tile: its square, and then other spellings that are read as it.
    pub squares: BTreeMap<char, Vec<String>>,
    /// Whether counts are written as keycap digits, and not as so many squares.
    pub digits: bool,
}

impl ShareStyle {
    /// What its title calls the game.
    pub(crate) fn name(&self) -> Option<&str> {
        self.title.as_deref()?.split(['{', ',', '\n']).next()
    }

    /// `typed` with each of the game's own squares as the key of its tile.
    pub(crate) fn with_keys(&self, typed: &str) -> String {
        let mut text = typed.to_owned();
        for (key, spellings) in &self.squares {
            for spelling in spellings.iter().filter(|spelling| !spelling.is_empty()) {
                text = text.replace(spelling, &key.to_string());
            }
        }
        text
    }
}
