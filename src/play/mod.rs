//! What every game gets without writing it: dealing, IDs, undo, hints, `bench` and `review`.

pub mod bench;
mod blank;
mod builtin;
mod clue;
pub mod compare;
mod deal;
pub mod grid;
mod host;
mod id;
mod know;
pub mod letters;
pub mod matches;
pub mod playouts;
mod report;
pub mod review;
mod round;
pub mod share;
pub mod shared;
pub mod transcript;
pub mod tree;
pub mod watched;

pub use blank::{Blank, blanked};
pub use builtin::{appraise, everyday_instead};
pub use deal::{Deal, Dealer};
pub use host::{Host, Order};
pub use id::GameId;
pub use report::GameReport;
pub use round::{Framing, Round, Verdict};
pub use transcript::Occasion;
