//! What is kept on disk: history, statistics, quiz results, and games, finished or not.

pub mod code;
mod days;
mod file;
mod finished;
mod history;
mod home;
mod quizzes;
mod results;
mod saved;
mod stats;

pub use days::Days;
pub use file::Store;
pub use finished::{FinishedGame, Rating};
pub use history::History;
pub use home::Home;
pub use quizzes::{SavedList, SavedQuiz};
pub use results::{Answer, HandedList, HandedLists, Results, Sitting};
pub use saved::{Counting, SavedGame};
pub use stats::{Counted, GameStats, Stats, Tally};

use self::file::Stored;

/// Whether a file of this `name` in the folder of stored files is one of them, or may become one.
pub fn is_stored_name(name: &str) -> bool {
    let names = [
        file::LOCK,
        History::FILE,
        Stats::FILE,
        Results::FILE,
        results::UndividedResults::FILE,
        HandedLists::FILE,
        saved::SavedGames::FILE,
        saved::SeparateQuizzes::FILE,
        finished::FinishedGames::FILE,
    ];
    // A damaged file that was set aside has more after its name.
    let name = name.to_lowercase();
    names.iter().any(|own| match own.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.contains(end),
        None => name == *own || name.starts_with(&format!("{own}.damaged")),
    })
}
