//! The two sets of tile colours.

use super::{Kind, OptionSpec, Options};
use crate::solver::Tile;

/// The colours of tiles and of shared squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    /// Green and yellow.
    Standard,
    /// Orange and blue, which colour-blind players can tell apart.
    HighContrast,
}

impl Palette {
    /// The setting that chooses it.
    pub const SETTING: OptionSpec = OptionSpec::new(
        "palette",
        Kind::Choice(&["standard", "high-contrast"]),
        "Tile colours: green and yellow, or orange and blue",
    );

    /// The palette that `settings` choose.
    pub fn of(settings: &Options) -> Self {
        match settings.text(Self::SETTING.name) {
            Some("high-contrast") => Self::HighContrast,
            _ => Self::Standard,
        }
    }

    /// The square that stands for `tile` in a shared grid.
    pub fn square(self, tile: Tile) -> &'static str {
        match (tile, self) {
            (Tile::Absent, _) => "⬛",
            (Tile::Misplaced, Self::Standard) => "🟨",
            (Tile::Correct, Self::Standard) => "🟩",
            (Tile::Misplaced, Self::HighContrast) => "🟦",
            (Tile::Correct, Self::HighContrast) => "🟧",
        }
    }
}
