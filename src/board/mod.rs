//! The live board, without a terminal or a page: a [`Press`] goes in, and a [`Screen`] comes out.
//!
//! The board plays through its [`Host`], which is the shell, so every rule stays where it is for
//! the prompt. A front end draws the screen and reports presses, and knows no game.

// Each file imports only from the groups above it.
mod press;
mod speech;

pub mod wording;

mod marking;
mod picking;
pub mod screen;

mod host;

mod play;

mod feedback;
mod guidance;
mod panels;
mod parts;

mod model;

mod update;

pub use host::{Answer, Finding, Host, Order, Outcome, Record, Request};
pub use model::Board;
pub use parts::is_right_to_left;
pub use press::{Begin, Direction, Press, Way};
pub use screen::Screen;
pub use speech::Speech;

#[cfg(test)]
pub mod tests;
#[cfg(test)]
mod tests_of_cells;
