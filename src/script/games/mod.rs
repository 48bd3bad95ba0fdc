//! The `script` engine: games whose rules are a script's hooks.
//!
//! A guessing game's hooks become a rule for the one game of deduction. Any other game keeps a state.

mod advice;
mod declaration;
mod engine;
mod hooks;
mod info;
mod picks;
mod rule;
mod state;
mod state_game;
mod two_player;

pub use declaration::{Declaration, GameKind, all_hooks};
pub use engine::{SCRIPT, ScriptEngine};
