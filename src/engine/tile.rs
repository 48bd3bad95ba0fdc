//! One tile, of a guess or of a grid.

use serde::{Deserialize, Serialize};

use super::palette::Colour;

/// One tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// Its letter. A single space leaves a gap in [`Part::Tiles`](super::Part::Tiles).
    pub text: String,
    /// None while it has no mark.
    pub colour: Option<Colour>,
    /// What says the same as its colour where there is none, such as `^`.
    pub sign: Option<char>,
}

impl Cell {
    /// A tile without a mark.
    pub fn blank(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            colour: None,
            sign: None,
        }
    }
}
