//! The settings.

use crate::engine::{Gallows, Kind, OptionSpec, Palette};
use crate::script;

/// The game that a first `guess`, `bench` or `solve` means.
pub const GAME: &str = "game";
/// The language whose list is played, unless one is loaded.
pub const LANGUAGE: &str = "language";
/// The strategy of `hint`.
pub const STRATEGY: &str = "strategy";
/// How many rows `hint` shows.
pub const HINTS: &str = "hints";
/// Whether the live board turns its tiles over one by one.
pub const MOTION: &str = "motion";
/// The cap on the memory of `solve`, in megabytes.
pub const SOLVER_MEMORY: &str = "solver-memory";

/// Their declarations.
pub fn specs() -> Vec<OptionSpec> {
    let own = [
        OptionSpec::new(
            GAME,
            Kind::Game,
            "The game that is meant when none is running",
        ),
        OptionSpec::new(
            LANGUAGE,
            Kind::Language,
            "The language of games and searches, unless a list is loaded",
        ),
        OptionSpec::new(
            STRATEGY,
            Kind::Strategy,
            "The strategy of `hint` and `bench`",
        ),
        OptionSpec::new(HINTS, Kind::Number(1..=100), "How many moves `hint` shows"),
        Palette::SETTING,
        OptionSpec::new(
            SOLVER_MEMORY,
            Kind::Number(16..=1 << 20),
            "The most memory for `solve`, in MB",
        ),
        Gallows::SETTING,
        OptionSpec::new(
            MOTION,
            Kind::Choice(&["on", "off"]),
            "Whether the live board turns tiles one by one",
        ),
    ];
    [&own[..], &script::SETTINGS].concat()
}
