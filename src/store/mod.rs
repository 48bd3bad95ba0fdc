//! What is kept on disk: history, statistics and unfinished games.

mod file;
mod history;
mod home;
mod saved;
mod stats;

pub use file::{Store, write_atomically};
pub use history::History;
pub use home::Home;
pub use saved::{Conduct, SavedGame, SavedGames, SavedList};
pub use stats::{Counted, Stats, Tally};
