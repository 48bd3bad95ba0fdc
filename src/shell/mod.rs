//! The shell: a line goes in, and replies and the next question come out.
//!
//! [`Shell::step`] is that one step. The prompt, pipes and files all drive it, and it prints nothing.

// Each file imports only from the groups above it.
mod event;
mod lexer;
mod session;

mod language;

mod command_file;
mod keeper;
mod log;

mod context;

mod command;
mod quiz;

mod export;

mod call;

mod commands;

mod dispatch;
mod syntax;

mod board_host;

mod complete;
mod guided;
mod host;
mod job;
mod secrets;

mod step;
mod warnings;

mod board;
mod pasted;
mod replay;

#[cfg(any(target_family = "wasm", test))]
pub mod controls;

#[cfg(any(target_family = "wasm", test))]
pub mod classroom;
mod run;

#[cfg(test)]
mod tests;

pub use commands::command_names;
pub use complete::Completer;
pub use context::RunOptions;
pub use event::{Asking, Event, Input, Listener, Origin, Prompt, Step};
#[cfg(any(target_family = "wasm", test))]
pub use job::Job;
pub use pasted::is_share;
pub use run::{Console, Exit, Launch};
pub use session::Session;
pub use step::Shell;
pub use syntax::Syntax;
