//! A scriptable shell for word games.

pub mod error;
pub mod watch;

pub mod words;

pub mod solver;
