//! The functions that wordsh adds to Rhai. Each is registered together with its documentation.

mod arrays;
mod bounded;
mod cells;
mod closures;
mod draw;
mod examples;
mod finding;
mod game;
mod install;
mod random;
mod registry;
mod setup;
mod shell;
mod sorting;
mod splits;
mod text;
mod words;

pub use super::guard::Outcome;
pub use super::word_list::Words;
pub use draw::{colour, view_of};
pub use examples::{Example, example};
pub use game::{Game, Strategies, history};
pub use install::{install, install_shell, reference, signatures};
pub use random::RANDOM_FUNCTIONS;
pub use registry::{Api, Entry, Section, whole};
pub use setup::{GameContext, in_context, with_options};
