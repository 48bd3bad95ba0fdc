//! What is kept on disk: history, statistics, quiz results, and unfinished games and quizzes.

mod file;
mod history;
mod home;
mod quizzes;
mod saved;
mod stats;

pub use file::Store;
pub use history::History;
pub use home::Home;
pub use quizzes::{Attempt, Results, SavedQuiz, SavedQuizzes, Sitting};
pub use saved::{Counting, SavedGame, SavedGames, SavedList};
pub use stats::{Counted, Stats, Tally};
