//! Games for two: who plays them, and whose turn it is.

use serde::Serialize;

use super::options::{Kind, OptionSpec, Options};

/// One side of a game for two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "u8")]
pub enum Player {
    /// Player 1.
    One,
    /// Player 2.
    Two,
}

impl From<Player> for u8 {
    fn from(player: Player) -> Self {
        player as Self + 1
    }
}

impl std::fmt::Display for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Player {}", u8::from(*self))
    }
}

/// How a game for two stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// This player is to move.
    Turn(Player),
    /// This player has won.
    Won(Player),
    /// It has ended without a winner.
    Draw,
}

/// Who makes the other side's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// A strategy that looks one move ahead.
    Easy,
    /// One that sees short wins.
    Medium,
    /// One that searches further than `hint` does.
    Hard,
    /// Whoever is at the keyboard. Such a game stays out of the statistics.
    Person,
}

impl Opponent {
    /// The option that chooses one.
    pub(crate) const OPTION: OptionSpec = OptionSpec::new(
        "opponent",
        Kind::Choice(&["easy", "medium", "hard", "person"]),
        "Who plays the other side; medium unless given",
    );
    /// The option that gives it the first move.
    pub(crate) const SECOND: OptionSpec =
        OptionSpec::new("second", Kind::Flag, "Let the opponent make the first move");

    /// The one that `options` choose.
    pub(crate) fn of(options: &Options) -> Self {
        match options.text(Self::OPTION.name) {
            Some("easy") => Self::Easy,
            Some("hard") => Self::Hard,
            Some("person") => Self::Person,
            _ => Self::Medium,
        }
    }
}
