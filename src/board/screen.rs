//! All that a front end draws, as data. It holds no secret, and no ID during a quiz.
//!
//! Its text is plain, and some of it is a stranger's: a front end must keep it from acting as markup.

use serde::Serialize;

use super::press::{Direction, Press};
use super::speech::Speech;
use crate::engine::{
    Beside, Block, BoardState, Colour, KeyState, Line, Marks, Meter, Palette, TileKind, Tone,
};
use crate::error::SourcePlace;

/// The board at one moment.
#[derive(Clone, Debug, Serialize)]
pub struct Screen {
    pub content: Content,
    /// What the last press has brought, until the next.
    pub notice: Option<(Tone, String)>,
    /// The place in a script that the notice is about, if it is a fault there.
    pub fault: Option<SourcePlace>,
    /// What can be done now, the most useful first. The last two should always be within reach.
    pub actions: Vec<Action>,
    /// The arrow keys that move something. A front end may scroll with the others.
    pub arrows: Vec<Direction>,
    /// What the colours of tiles are to be shown as.
    pub palette: Palette,
    /// The language of its text.
    pub language: Speech,
    /// The number of the slow work whose answer is awaited. Any other can be stopped.
    pub job: Option<u32>,
    /// What the last press has asked to have copied.
    pub clipboard: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Content {
    Menu(Menu),
    Page(Page),
    Game(Box<Game>),
}

#[derive(Clone, Debug, Serialize)]
pub struct Action {
    pub label: String,
    pub press: Press,
    /// The character that does the same, if one does.
    pub shortcut: Option<char>,
}

/// The games to choose from.
#[derive(Clone, Debug, Serialize)]
pub struct Menu {
    pub offers: Vec<Offer>,
    /// The one that Enter takes up.
    pub chosen: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Offer {
    /// The heading that it stands under.
    pub section: String,
    pub game: String,
    pub about: String,
    /// How far the player has got, if it is a daily puzzle.
    pub progress: Option<Progress>,
    pub press: Press,
}

/// How far a player has got with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    /// It has had no move.
    New,
    /// It can be gone on with.
    Begun,
    /// It is over.
    Done,
}

/// Something to read, such as the rules.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Page {
    pub blocks: Vec<Block>,
    /// The game's actions, each explained by its label, for a table of keys.
    pub keys: Vec<Action>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Game {
    pub title: String,
    /// What follows the title, such as the date and how far the game has got.
    pub notes: Vec<String>,
    /// A quiz's progress and clue.
    pub caption: Vec<Line>,
    /// The clues that have been asked for.
    pub clues: Vec<String>,
    /// The game's view from top to bottom, with what is typed, marked and picked drawn into it.
    pub parts: Vec<Part>,
    /// The kind of feedback, which tells what will stand beside a row.
    pub marks: Option<Marks>,
    /// Whether rows of letters run from the right.
    pub is_right_to_left: bool,
    /// The line for what is typed, in a game that ever types elsewhere than on its boards.
    pub entry: Option<Entry>,
    /// Its rows; none in a game without one.
    pub keyboard: Vec<Vec<Key>>,
    pub guidance: Guidance,
    /// Whether a row is turning over. Until [`Press::Turned`], nothing else tells what it shows.
    pub is_turning: bool,
    /// Always there when helping; otherwise once a hint is asked for.
    pub advice: Option<Advice>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Part {
    Grids(Vec<Grid>),
    /// Rows of tiles that make a picture, centred on one another.
    Tiles(Vec<Vec<Tile>>),
    /// Rows to pick from, centred on one another. Labelled ones are typed as `a1 c3`.
    Cells {
        rows: Vec<Vec<Tile>>,
        is_labelled: bool,
    },
    /// The words of a secret, some of whose letters are hidden.
    Mask(Vec<Vec<Tile>>),
    Gallows {
        misses: u32,
        limit: u32,
        /// Whether it is balloons, for classrooms.
        is_gentle: bool,
        /// The misses that are left, in words.
        label: String,
    },
    Meter(Meter),
    /// Short items, in as many columns as fit.
    Words(Vec<String>),
    /// A line that keeps its shape.
    Line(Line),
    Paragraph(String),
    Abreast(Vec<Part>),
}

/// One board of guesses, with the rows that are still to come.
#[derive(Clone, Debug, Serialize)]
pub struct Grid {
    pub rows: Vec<Row>,
    pub state: BoardState,
    /// How many rows have been played or are being typed, on any board.
    pub rows_in_use: usize,
    /// The row that the keys are for.
    pub turn: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub tiles: Vec<Tile>,
    pub beside: Beside,
    /// Whether its tiles are to turn over now, one by one.
    pub is_turning: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Tile {
    pub text: String,
    pub face: Face,
    /// What says the same as its colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sign: Option<char>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_cursor: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_picked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub press: Option<Press>,
}

/// What a tile looks like, apart from its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    /// No tile, only its text if it has any: a hole, or a secret's punctuation.
    #[default]
    Bare,
    /// No tile, and faint text: it no longer matters.
    Spent,
    /// Empty, in a row to come.
    Empty,
    /// Empty, in the row that is being typed.
    Waiting,
    /// A secret's letter that has not been found.
    Hidden,
    /// It has no colour.
    Plain,
    /// It has been refused, or was never found.
    Wrong,
    Filled(Colour),
}

impl Tile {
    pub fn new(text: &str, face: Face) -> Self {
        let text = text.to_owned();
        Self {
            text,
            face,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// False while keys go elsewhere. The line then only keeps its room.
    pub is_open: bool,
    pub label: String,
    pub text: String,
    pub is_refused: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Key {
    pub text: String,
    /// The most that is known of its letter.
    pub state: KeyState,
    /// What each board has told of it, if there are several.
    pub boards: Vec<KeyState>,
    /// Its colour, if it is a peg.
    pub peg: Option<Colour>,
    pub press: Press,
}

/// What to do next, to be shown where there is no notice.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Guidance {
    pub text: String,
    /// The same for a screen without keys or a mouse.
    pub touch: String,
    /// The kinds of tile that follow it, the best first.
    pub legend: Vec<TileKind>,
    /// Whether the legend is needed only where there is no colour.
    pub is_familiar: bool,
}

/// The best moves and the words left.
#[derive(Clone, Debug, Serialize)]
pub struct Advice {
    /// Such as "thinking…" or "proven".
    pub status: String,
    /// Why there are no moves.
    pub error: Option<String>,
    /// The titles of the moves' figures.
    pub columns: Vec<String>,
    /// The best first.
    pub moves: Vec<Suggestion>,
    /// For each open board; none if the game's candidates are not what the secret may be.
    pub left: Vec<WordsLeft>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Suggestion {
    pub text: String,
    /// Such as "everyday".
    pub note: String,
    pub figures: Vec<String>,
    pub is_typed: bool,
    pub press: Press,
}

/// What still fits one board.
#[derive(Clone, Debug, Serialize)]
pub struct WordsLeft {
    /// Counted from 1.
    pub board: usize,
    pub count: usize,
    pub title: String,
    /// The likeliest first, each with its chance. Its one figure is that chance, written.
    pub likeliest: Vec<(Suggestion, f64)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Ending {
    pub result: (Tone, String),
    /// What the secrets mean, each after its word, as far as that is known.
    pub meanings: Vec<String>,
    /// The lines that [`Press::Copy`] copies. In the middle of a quiz there is only the result.
    pub share: Vec<String>,
    /// Each figure of the statistics, and its name.
    pub figures: Vec<(String, String)>,
    /// The wins, by what they took.
    pub bars: Vec<Bar>,
    /// The review in a few sentences; none while it is being worked out.
    pub review: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Bar {
    /// Guesses, or misses.
    pub cost: u32,
    pub wins: u64,
    /// Whether the game just won is among them.
    pub is_latest: bool,
}

impl Screen {
    /// The game, unless the menu or a page lies over it.
    pub fn game(&self) -> Option<&Game> {
        match &self.content {
            Content::Game(game) => Some(game),
            _ => None,
        }
    }
}

impl Game {
    /// Its boards of guesses, if it has any.
    pub fn grids(&self) -> &[Grid] {
        let grids = self.parts.iter().find_map(|part| match part {
            Part::Grids(grids) => Some(&grids[..]),
            _ => None,
        });
        grids.unwrap_or_default()
    }
}
