//! The `script` engine: games whose rules are a script's hooks.
//!
//! A guessing game's hooks become a rule for the one game of deduction. Any other game keeps a state.

mod declaration;
mod engine;
mod hooks;
mod rule;
mod state;
mod state_game;

pub use declaration::GameKind;
pub use engine::ScriptEngine;
