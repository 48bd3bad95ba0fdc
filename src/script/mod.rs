//! Everything that imports Rhai: scripts as strategies, pickers, games and programs.
//!
//! Rhai's values belong to one thread. A script's text is shared, each thread compiles it for
//! itself, and whatever outlives a call is copied out as plain data.

mod api;
mod caller;
mod closure;
mod data;
mod expect;
mod finished;
mod games;
mod guard;
mod host;
mod imports;
mod inspect;
mod library;
mod limits;
mod options;
mod picker;
mod prints;
mod ratings;
mod remedies;
mod report;
mod runner;
mod scan;
mod source;
mod strategy;
mod vocabulary;
mod word_list;
mod workspace;

pub use api::{Entry, Example, Section, example, reference};
pub use games::{SCRIPT, ScriptEngine};
pub use inspect::{Inspected, PluginKind, is_game};
pub use library::{Library, Presets, Purpose};
pub use limits::SETTINGS;
pub use options::{Assignment, Preset, split_options};
pub use scan::{Scanner, Syntax, tokens};
pub use source::{ENDING, SHIPPED};
pub use vocabulary::Vocabulary;
pub use workspace::{Program, Workspace};
