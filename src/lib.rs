//! A scriptable shell for word games: Wordle, Hangman and their kin, with an exact solver.
//!
//! This library is the `wordsh` program, open to more games. Implement [`Engine`] and
//! [`Position`], and hand the engine to [`App::with_game`]: the game gets the prompt, completion,
//! help, undo, replay, saved games, hints, scripts and `bench`.
//!
//! Items that these pages do not show serve the built-in games and the benchmarks, and may change
//! in any release.
//!
//! # Example
//!
//! ```no_run
#![doc = include_str!("../examples/higher_lower.rs")]
//! ```

// Each module imports only from those above it.
mod error;
mod hash;
mod prose;
#[doc(hidden)]
pub mod watch;

#[doc(hidden)]
pub mod words;

#[doc(hidden)]
pub mod solver;

mod engine;

mod play;

mod games;

mod script;

mod config;
mod store;

mod shell;

mod terminal;

mod app;

pub use app::App;
pub use engine::{
    Engine, Feedback, Kind, OptionSpec, Options, Pool, Position, Random, Setup, Status,
};
pub use error::{Error, Result};
pub use words::WordSet;

/// Settings for a property test that tries the same `cases` on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Default::default()
    }
}
