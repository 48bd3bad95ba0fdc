//! What a game, a strategy and a picker implement, and the data they hand back.
//!
//! An [`Engine`] opens a game as a [`Position`]: everything the player knows, and never the
//! secret. The secret stays with the `play` layer, which asks the position to judge each guess.

mod advice;
mod duel;
mod guide;
mod options;
mod palette;
mod position;
mod random;
mod reply;
mod setup;
mod strategy;
mod suggest;

pub use advice::{Advice, Analysis, Builtin, Figure, Hint, Scorer, Solved, Task, TreeNode};
pub use duel::Duel;
pub use guide::{Answer, Guide, Question};
pub use options::{Kind, Objection, OptionSpec, Options, Value, names};
pub use palette::Palette;
pub use position::{Board, Checked, Feedback, Occasion, Position, Scene, Status, Turn};
pub use random::Random;
pub use reply::{Block, Fields, Grid, Line, Reply, Row, Table, Tone};
pub use setup::{Engine, Graded, Pool, Repeats, Role, Setup};
pub use strategy::{Ask, Picker, Strategy, View};
pub use suggest::{did_you_mean, unknown};
