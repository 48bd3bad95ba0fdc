//! Everything that imports Rhai: scripts as strategies, pickers, games and programs.
//!
//! Rhai's values belong to one thread. A script's text is shared, each thread compiles it for
//! itself, and whatever outlives a call is copied out as plain data.

mod api;
mod caller;
mod data;
mod games;
mod guard;
mod host;
mod imports;
mod library;
mod limits;
mod picker;
mod ratings;
mod report;
mod runner;
mod scan;
mod source;
mod strategy;
mod word_list;
mod workspace;

pub use api::{Section, reference};
pub use games::ScriptEngine;
pub use library::{Library, Purpose};
pub use limits::SETTINGS;
pub use scan::{Scanner, Syntax, tokens};
pub use source::SHIPPED;
pub use workspace::{Program, Workspace};
