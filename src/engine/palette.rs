//! The colours of tiles and pegs, and the two palettes that show them.

use serde::{Deserialize, Serialize};

use super::options::{Kind, OptionSpec, Options};

/// The colour of a tile, a key or a peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Colour {
    Green,
    Yellow,
    Grey,
    Red,
    Blue,
    Orange,
    Purple,
    Brown,
    Pink,
    Cyan,
    White,
    Black,
}

impl Colour {
    /// Each with its name and the square that stands for it in a shared grid.
    pub(crate) const ALL: [(Self, &'static str, &'static str); 12] = [
        (Self::Green, "green", "🟩"),
        (Self::Yellow, "yellow", "🟨"),
        (Self::Grey, "grey", "⬛"),
        (Self::Red, "red", "🟥"),
        (Self::Blue, "blue", "🟦"),
        (Self::Orange, "orange", "🟧"),
        (Self::Purple, "purple", "🟪"),
        (Self::Brown, "brown", "🟫"),
        (Self::Pink, "pink", "🩷"),
        (Self::Cyan, "cyan", "🩵"),
        (Self::White, "white", "⚪"),
        (Self::Black, "black", "⚫"),
    ];

    /// The colours of the pegs that a code is made of, in the order of its symbols.
    pub(crate) const PEGS: [Self; 10] = [
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
        Self::Orange,
        Self::Cyan,
        Self::Pink,
        Self::Brown,
        Self::Grey,
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = if name == "gray" { "grey" } else { name };
        Self::ALL.iter().find(|row| row.1 == name).map(|row| row.0)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) fn square(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

/// Which colours stand for a game's own, on the screen and in shared squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

    /// What `colour` is shown as. No two colours become one.
    pub fn shown(self, colour: Colour) -> Colour {
        match (self, colour) {
            (Self::HighContrast, Colour::Green) => Colour::Orange,
            (Self::HighContrast, Colour::Yellow) => Colour::Blue,
            (Self::HighContrast, Colour::Orange) => Colour::White,
            (Self::HighContrast, Colour::White) => Colour::Yellow,
            (Self::HighContrast, Colour::Blue) => Colour::Cyan,
            (Self::HighContrast, Colour::Cyan) => Colour::Green,
            _ => colour,
        }
    }
}
