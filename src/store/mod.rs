//! What is kept on disk: history, statistics and unfinished games.

mod atomic;
mod file;
mod history;
mod home;
mod saved;
mod stats;

pub use atomic::{check_writable, write_atomically};
pub use file::Store;
pub use history::History;
pub use home::Home;
pub use saved::{Conduct, SavedGame, SavedGames, SavedList};
pub use stats::{Counted, Stats, Tally};
