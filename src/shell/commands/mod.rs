//! The command table.

mod advice;
mod bench;
mod files;
mod help;
mod lists;
mod moves;
mod review;
mod scripts;
mod settings;
mod solve;
mod starting;
mod stats;

pub use help::help_topics;
pub use lists::LOAD;
pub use moves::{FEEDBACK, FORCE, GUESS};
pub use review::REVIEW;
pub use settings::SET;
pub use starting::{ASSIST, GUIDED, START};

use super::command::{Command, Subject};

/// Every command, under the headings and in the order that `help` shows them.
static TABLE: &[(&str, &[&Command])] = &[
    (
        "Games",
        &[
            &starting::GAMES,
            &GUIDED,
            &START,
            &ASSIST,
            &lists::LIST,
            &starting::RESUME,
            &LOAD,
        ],
    ),
    (
        "Playing",
        &[
            &GUESS,
            &FEEDBACK,
            &moves::UNDO,
            &moves::BOARD,
            &moves::GIVEUP,
            &moves::SHARE,
            &stats::STATS,
        ],
    ),
    (
        "Advice",
        &[
            &advice::HINT,
            &advice::CANDIDATES,
            &advice::LETTERS,
            &advice::WHY,
            &REVIEW,
        ],
    ),
    (
        "Strategies",
        &[&settings::STRATEGY, &bench::BENCH, &solve::SOLVE],
    ),
    ("Scripts", &[&scripts::RUN, &scripts::EVAL]),
    (
        "The shell",
        &[
            &files::REPLAY,
            &files::SAVE,
            &SET,
            &files::HISTORY,
            &help::HELP,
            &files::QUIT,
        ],
    ),
];

fn all() -> impl Iterator<Item = &'static Command> {
    TABLE
        .iter()
        .flat_map(|(_, commands)| commands.iter().copied())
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

/// The names that no game may have.
pub fn reserved_names() -> Vec<&'static str> {
    all().map(|command| command.name).collect()
}

/// Whether the command called `name` takes the rest of its line as it is.
pub fn takes_rest(name: &str) -> bool {
    find(name, Subject::None).is_some_and(Command::takes_rest)
}
