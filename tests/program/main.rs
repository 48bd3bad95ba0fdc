//! The built program, driven through pipes and a pseudo-terminal. One test program links faster than many.

pub mod common;

mod adversaries;
mod analysis;
#[cfg(unix)]
mod board;
mod cells_and_turns;
mod class;
mod comparing;
mod configuration;
mod docs;
#[cfg(unix)]
mod editing;
mod every_day;
mod every_game;
mod everyday;
mod finding;
mod hangman;
mod helping;
mod languages;
mod layers;
mod licences;
mod lists;
mod nothing_lost;
mod outputs;
mod own_engine;
mod pairs;
#[cfg(unix)]
mod picture;
mod pipe;
#[cfg(unix)]
mod plugins;
mod prompt;
mod published;
mod puzzles;
mod quiz;
mod script_rules;
mod scripting;
mod scripting_games;
mod scripting_safety;
mod shell;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod stored;
mod unlisted;
mod wordle;
mod workbench;
