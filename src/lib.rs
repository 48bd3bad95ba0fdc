//! A scriptable shell for word games: Wordle, Hangman and their kin, with an exact solver.
//!
//! This library is the `wordsh` program, open to more games. Implement [`Engine`] and
//! [`Position`], and hand the engine to [`App::with_game`]: the game gets the prompt, completion,
//! help, undo, replay, saved games, hints, scripts and `bench`. The built-in games implement the
//! same two traits, and nothing more: a [`View`] gives any game their tiles and keyboard.
//!
//! A game that is won by guessing the secret needs only a [`Rule`]. [`Deduction`] makes an engine of
//! it, with several boards, an adversary and the solver. `examples/own_rule.rs` shows both ways.
//!
//! Modules that these pages do not show serve the benchmarks, and may change in any release.
//!
//! # Example
//!
//! ```no_run
#![doc = include_str!("../examples/higher_lower.rs")]
//! ```

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "what only a terminal uses")
)]

// Each module imports only from those above it.
mod cache;
mod error;
mod hash;
#[doc(hidden)]
pub mod platform;
mod prose;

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

mod board;

mod shell;

#[cfg(any(target_family = "wasm", test))]
mod web;

#[cfg(not(target_family = "wasm"))]
mod terminal;

#[cfg(not(target_family = "wasm"))]
mod app;

#[cfg(not(target_family = "wasm"))]
pub use app::App;
pub use engine::{
    Advice, Analysis, Answer, Beside, Block, Board, BoardState, Builtin, Captioned, Cell, Cells,
    Chances, Checked, Colour, Counter, DuelOutcome, Engine, Facts, Feedback, Fields, Figure,
    Finding, Gallows, Graded, Grid, Guide, Hint, Info, Key, KeyState, Keyboard, Kind, Line,
    Listing, Mark, Marks, Mask, Meter, Moves, NoPlan, Objection, Odds, Opening, OptionSpec,
    Options, Part, Pick, Place, Plan, Pool, Position, Question, Random, Remarks, Repeats, Reply,
    Report, Role, Row, Scene, Scope, Score, Scorer, Secret, Setup, ShareStyle, Slot, Solved,
    Status, Table, Task, TileKind, Tone, TreeNode, Turn, View, Written,
};
pub use error::{Code, Error, Result, SourcePlace};
pub use games::deduction::{Deduction, Rule};
pub use platform::Watch;
pub use solver::{Goal, Measure, Tile};
pub use words::{Entry, Language, Standing, WordList, WordSet};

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
