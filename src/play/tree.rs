//! A solved strategy as a JSON file, and such a file as a strategy.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::engine::{Advice, Ask, Checked, Hint, Situation, Strategy, TreeNode, Turn};
use crate::error::{Error, Result, fail};
use crate::platform::Platform;
use crate::words::text;

const VERSION: u32 = 1;

/// A strategy for one game from one position on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedTree {
    version: u32,
    /// The game's name.
    pub game: String,
    /// The moves that come before the tree's first.
    pub history: Vec<Turn>,
    /// The strategy.
    pub tree: TreeNode,
    #[serde(skip)]
    name: String,
}

impl SavedTree {
    /// The strategy `tree` for `game`, which begins after `history`.
    pub fn new(game: &str, history: &[Turn], tree: TreeNode) -> Self {
        Self {
            version: VERSION,
            game: game.to_owned(),
            history: history.to_vec(),
            tree,
            name: String::new(),
        }
    }

    /// Reads a file that `solve --tree` wrote.
    pub fn read(platform: &dyn Platform, path: &Path) -> Result<Self> {
        let place = path.display();
        let saved: Self = serde_json::from_str(&text::read(platform, path)?).map_err(|cause| {
            Error::new(format!(
                "{place} is no strategy ({cause}). Write one with `solve --tree FILE.json`."
            ))
        })?;
        if saved.version > VERSION {
            fail!("{place} was written by a newer wordsh. Update wordsh, or solve again.");
        }
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Ok(Self { name, ..saved })
    }

    fn next_guess(&self, history: &[Turn]) -> Option<&str> {
        let shared = history.len().min(self.history.len());
        if history[..shared] != self.history[..shared] {
            return None;
        }
        if let Some(turn) = self.history.get(history.len()) {
            return Some(&turn.guess);
        }
        let last = history[shared..].iter().try_fold(&self.tree, |node, turn| {
            node.next
                .get(&turn.feedback.to_string())
                .filter(|_| node.guess == turn.guess)
        });
        last.map(|node| node.guess.as_str())
    }
}

impl Strategy for SavedTree {
    fn name(&self) -> &str {
        &self.name
    }

    fn advise(&self, situation: &Situation, _: &mut Ask) -> Result<Advice> {
        let Some(guess) = self.next_guess(&situation.history) else {
            let moves = situation
                .history
                .iter()
                .map(|turn| format!("{} {}", turn.guess, turn.feedback));
            fail!(
                "{} has no move after {}: the game has left its tree. Use another strategy from here.",
                self.name,
                moves.collect::<Vec<_>>().join(", ")
            );
        };
        situation
            .position
            .check(guess)
            .and_then(Checked::listed)
            .map_err(|refusal| refusal.at(&self.name))?;
        Ok(Advice::new(vec![Hint::new(guess)]))
    }
}
