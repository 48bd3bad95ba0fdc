//! What a game, a strategy and a picker implement, and the data they hand back.
//!
//! An [`Engine`] opens a game as a [`Position`]: everything the player knows, and never the
//! secret. The secret stays with the `play` layer, which asks the position to judge each guess.

mod advice;
mod cells;
mod gallows;
mod info;
mod marks;
mod options;
mod palette;
mod players;
mod position;
mod random;
mod reply;
mod setup;
mod share_style;
mod solved;
mod strategy;
mod suggest;
mod tile;
mod turn;
mod view;

pub use advice::{Advice, Analysis, Builtin, Figure, Hint, Remarks, Scorer, Task};
pub use cells::{Cells, Pick, Place, Slot, Written};
pub use gallows::Gallows;
pub use info::{Answer, EXACT_ONLY, Guide, Info, Moves, Question, Role, Secret};
pub use marks::{Counter, Mark, Marks, NO_PEG, TileKind, WON, counts_in, rows_in};
pub use options::{Kind, Objection, OptionSpec, Options, Value, names};
pub use palette::{Colour, Palette};
pub use players::{Opponent, Player, Standing};
pub use position::{Board, Facts, Listing, Position, Scene, Score};
pub use random::Random;
pub use reply::{Block, Captioned, Fields, Note, Reply, Report, Table, fields_of};
pub use setup::{Engine, Graded, Pool, Repeats, Setup};
pub use share_style::ShareStyle;
pub use solved::{
    Chances, DuelOutcome, Finding, NoPlan, Odds, Opening, Plan, Scope, Solved, TreeNode,
};
pub use strategy::{Ask, Picker, Situation, Strategy};
pub use suggest::{did_you_mean, unknown};
pub use tile::Cell;
pub use turn::{Checked, Feedback, Known, Status, Turn};
pub use view::{
    Beside, BoardState, Grid, Key, KeyState, Keyboard, Line, Mask, Meter, Part, Row, Tone, View,
};
