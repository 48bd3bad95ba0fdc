//! What a player can do on the board.

use serde::{Deserialize, Serialize};

use crate::engine::Place;

/// A key, a click or a tap. Whatever can be tapped on a screen carries the press that it stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Press {
    /// A character from a real keyboard, which may be an action's shortcut.
    Char(char),
    /// A letter from the screen's keyboard, which never is.
    Letter(String),
    /// Pasted text, with any line ends.
    Paste(String),
    /// A suggested move, which takes the place of what is typed.
    Word(String),
    Enter,
    Backspace,
    /// Back out of a page, the menu or a correction, and at last out of the board.
    Escape,
    Arrow(Direction),
    /// A tile of a guess, or a blank of a secret.
    Tile(TilePlace),
    /// The pointer has gone down on a cell.
    Cell(Place),
    /// It has moved on to this cell since.
    Drag(Place),
    /// It has been lifted.
    Release,
    /// The front end has turned the latest tiles over, so what they tell may be shown.
    Turned,
    Hint,
    Clue,
    Undo,
    Shuffle,
    GiveUp,
    Copy,
    /// Copy the squares of all of today's puzzles.
    CopyDay,
    Review,
    Statistics,
    Help,
    Menu,
    /// Move to this line of the menu.
    Choose(usize),
    Begin(Begin),
    /// Leave the board at once. The game keeps running.
    Leave,
}

/// An arrow key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// Where a tile is, counting from 0. A secret's blanks are board 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TilePlace {
    pub turn: usize,
    pub board: usize,
    pub column: usize,
}

/// A game to take up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Begin {
    pub game: String,
    pub way: Way,
}

/// How a game is taken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    Start,
    Daily,
    Assist,
    Resume,
    /// Look at the latest that was finished.
    Reopen,
}

impl Way {
    /// The press that takes up `game` in this way.
    pub fn of(self, game: &str) -> Press {
        let game = game.to_owned();
        Press::Begin(Begin { game, way: self })
    }
}
