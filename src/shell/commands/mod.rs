//! The command table.

mod advice;
mod bench;
mod candidates;
mod define;
mod files;
mod find;
mod grid;
mod help;
mod hint;
mod know;
mod lists;
mod moves;
mod plugin;
pub mod quiz;
mod reload;
mod results;
mod resume;
mod review;
mod scripts;
mod settings;
mod solve;
mod starting;
mod stats;
mod stats_log;
pub mod today;
mod worksheet;

pub use advice::CLUE;
pub use bench::report::BenchReport;
pub use files::QUIT;
pub use find::ANAGRAM;
pub use grid::GRID;

pub use hint::{HINT, Hints};
pub use moves::{BOARD, FEEDBACK, GIVEUP, GUESS, Remark, UNDO};
pub use quiz::{MISSED, NO_HELP, PLAYER, QUIZ};
#[cfg(any(target_family = "wasm", test))]
pub use resume::go_on;
pub use resume::{NUMBER, RESUME};
pub use review::{REVIEW, ReviewReport};
pub use scripts::EVAL;
pub use settings::SET;
pub use starting::{ASSIST, GUIDED, PLAY, START};

use super::command::{Argument, Command, Need, Subject};
use crate::config::Registry;
use crate::engine::Kind;

/// Every command, under the headings and in the order that `help` shows them.
static TABLE: &help::Sections = &[
    (
        "Games",
        &[
            &starting::GAMES,
            &PLAY,
            &GUIDED,
            &START,
            &ASSIST,
            &lists::LIST,
            &resume::RESUME,
            &lists::LOAD,
        ],
    ),
    (
        "Playing",
        &[
            &GUESS,
            &FEEDBACK,
            &know::KNOW,
            &moves::UNDO,
            &BOARD,
            &moves::GIVEUP,
            &moves::SHARE,
            &stats::STATS,
        ],
    ),
    (
        "Advice",
        &[
            &hint::HINT,
            &advice::CLUE,
            &candidates::CANDIDATES,
            &advice::LETTERS,
            &advice::WHY,
            &GRID,
            &REVIEW,
        ],
    ),
    (
        "Finding words",
        &[&find::FIND, &find::ANAGRAM, &define::DEFINE],
    ),
    (
        "Strategies",
        &[&settings::STRATEGY, &bench::BENCH, &solve::SOLVE],
    ),
    (
        "For a class",
        &[&quiz::QUIZ, &results::RESULTS, &worksheet::WORKSHEET],
    ),
    (
        "Scripts",
        &[
            &scripts::RUN,
            &scripts::EVAL,
            &scripts::EXPECT,
            &plugin::PLUGIN,
        ],
    ),
    (
        "The shell",
        &[
            &files::REPLAY,
            &files::SAVE,
            &SET,
            &reload::RELOAD,
            &files::HISTORY,
            &HELP,
            &QUIT,
        ],
    ),
];

pub static HELP: Command = Command {
    summary: "Explain a command, a game or a topic",
    arguments: &[Argument(Kind::Topic, Need::Many)],
    examples: &["help", "help hint", "help quordle", "help lines"],
    ..Command::new("help", |shell, call| {
        help::help(TABLE, &shell.session, call)
    })
};

fn all() -> impl Iterator<Item = &'static Command> {
    help::all(TABLE)
}

/// Everything that `help` explains.
pub fn help_topics(registry: &Registry) -> Vec<String> {
    help::topics(TABLE, registry)
}

/// The command called `name` that has this `subject`.
pub fn find(name: &str, subject: Subject) -> Option<&'static Command> {
    all().find(|command| command.subject == subject && command.name.eq_ignore_ascii_case(name))
}

/// The names of the commands that have this `subject`.
pub fn names_of(subject: Subject) -> Vec<&'static str> {
    all()
        .filter(|command| command.subject == subject)
        .map(|command| command.name)
        .collect()
}

/// The words that begin a command, other than games' names.
pub fn command_names() -> Vec<&'static str> {
    [names_of(Subject::None), names_of(Subject::GameAfter)].concat()
}

/// Whether the command called `name` takes the rest of its line as it is.
pub fn takes_rest(name: &str) -> bool {
    let name = name.strip_prefix(':').unwrap_or(name);
    find(name, Subject::None).is_some_and(Command::takes_rest)
}
