//! A game's view as the parts of a screen, with what is typed, marked and picked drawn into it.

use super::play::{Play, Typing};
use super::press::{Press, TilePlace};
use super::screen::{Entry, Face, Grid, Key, Part, Row, Tile};
use super::wording as say;
use crate::engine::{
    self, BoardState, Cell, Cells, Colour, Gallows, KeyState, Marks, Mask, Meter, Options, Place,
    Score, Written,
};

/// The rows that a game without a limit begins with.
const USUAL_ROWS: usize = 6;
/// More rows than this fit no screen.
const MOST_ROWS: usize = 200;

pub fn of(play: &Play, parts: &[engine::Part], settings: &Options) -> Vec<Part> {
    let part = |part: &engine::Part| {
        Some(match part {
            engine::Part::Grids(grids) => Part::Grids(self::grids(play, grids)),
            engine::Part::Tiles(rows) => Part::Tiles(picture(play, rows)),
            engine::Part::Cells(cells) => self::cells(play, cells),
            engine::Part::Abreast(parts) => Part::Abreast(of(play, parts, settings)),
            engine::Part::Mask(mask) => Part::Mask(self::mask(play, mask)),
            &engine::Part::Gallows(Gallows { misses, limit }) => Part::Gallows {
                misses,
                limit,
                is_gentle: Gallows::is_gentle(settings),
                label: say::misses_left(play.speech, limit.saturating_sub(misses)),
            },
            engine::Part::Meter(meter) => Part::Meter(Meter {
                label: play.speech.game_text(&meter.label),
                ..meter.clone()
            }),
            engine::Part::Words(words) => Part::Words(words.clone()),
            engine::Part::Line(line) => {
                let spoken = |(tone, text): &(_, String)| (*tone, play.speech.game_text(text));
                Part::Line(line.iter().map(spoken).collect())
            }
            engine::Part::Recap(_) if play.view.keyboard.is_some() => return None,
            engine::Part::Recap(text) => Part::Paragraph(text.clone()),
        })
    };
    parts.iter().filter_map(part).collect()
}

fn tile_of(cell: &Cell) -> Tile {
    Tile {
        sign: cell.sign,
        ..Tile::new(&cell.text, cell.colour.map_or(Face::Plain, Face::Filled))
    }
}

fn letter(play: &Play, text: &str) -> Press {
    Press::Letter(play.round.setup().language().lowercase(text))
}

/// The colour of `letter`, in a game of pegs.
fn peg(play: &Play, letter: &str) -> Option<Colour> {
    let has_pegs = matches!(play.view.marks, Some(Marks::Pegs(_)));
    play.view
        .keyboard
        .as_ref()
        .filter(|_| has_pegs)?
        .peg(letter)
}

fn grids(play: &Play, grids: &[engine::Grid]) -> Vec<Grid> {
    let (latest, turn, is_alone) = (play.latest(), play.turn(), grids.len() == 1);
    let typed = match play.typing {
        Typing::Feedback(..) => Vec::new(),
        _ => play.tiles(&play.entry()),
    };
    let lengths = (grids.iter().flat_map(|grid| &grid.rows)).map(|row| row.cells.len());
    let width = (play.length()).unwrap_or_else(|| lengths.fold(typed.len() + 1, usize::max));
    let rows_in_use = latest + usize::from(play.ending.is_none());
    let height = match play.score {
        Score::Guesses { limit: Some(limit) } => MOST_ROWS.min(limit as usize),
        _ => USUAL_ROWS,
    };
    let grid = |(board, grid): (usize, &engine::Grid)| {
        // A board is not seen to be solved until its last tiles have turned.
        let is_turning = play.turning.is_some() && grid.rows.len() == latest;
        let state = match grid.state {
            BoardState::Solved if is_turning => BoardState::Open,
            state => state,
        };
        let is_done = state == BoardState::Solved && !is_alone;
        let tile = |place: TilePlace| {
            let row = grid.rows.get(place.turn);
            let is_typed = place.turn == latest && state == BoardState::Open;
            let is_past = is_done && place.turn + 1 < grid.rows.len() && place.turn != turn;
            let tile = match (
                row.map(|row| row.cells.get(place.column)),
                typed.get(place.column),
            ) {
                (Some(Some(cell)), _) if is_past && play.shown_ending().is_none() => {
                    Tile::new(&cell.text, Face::Spent)
                }
                (Some(Some(cell)), _) => played(play, cell, place),
                (None, typed) if is_typed && play.ending.is_none() => match typed {
                    Some(text) if play.is_refused => Tile::new(text, Face::Wrong),
                    Some(text) => {
                        Tile::new(text, peg(play, text).map_or(Face::Plain, Face::Filled))
                    }
                    None => Tile::new("", Face::Waiting),
                },
                (None, _) if !is_done => return Tile::new("", Face::Empty),
                _ => return Tile::default(),
            };
            let press = Some(Press::Tile(place));
            Tile { press, ..tile }
        };
        let row = |turn: usize| Row {
            tiles: Vec::from_iter((0..width).map(|column| {
                tile(TilePlace {
                    turn,
                    board,
                    column,
                })
            })),
            beside: (grid.rows.get(turn).map(|row| row.beside.clone())).unwrap_or_default(),
            is_turning: is_turning && turn + 1 == latest,
        };
        Grid {
            rows: (0..height.max(rows_in_use)).map(row).collect(),
            state,
            rows_in_use,
            turn,
        }
    };
    grids.iter().enumerate().map(grid).collect()
}

fn played(play: &Play, cell: &Cell, place: TilePlace) -> Tile {
    let mut tile = tile_of(cell);
    tile.has_cursor = play.is_correcting() && (place.turn, place.column) == (play.turn(), 0);
    if let Some(marking) = play.marking()
        && let Some(kind) = marking.kind_at(place)
    {
        (tile.face, tile.sign) = (Face::Filled(kind.colour), Some(kind.sign));
        tile.has_cursor = marking.cursor() == place;
    }
    tile
}

fn picture(play: &Play, rows: &[Vec<Cell>]) -> Vec<Vec<Tile>> {
    let tile = |cell: &Cell| match &*cell.text {
        " " => Tile::default(),
        text => Tile {
            press: play.view.cells().is_none().then(|| letter(play, text)),
            ..tile_of(cell)
        },
    };
    Vec::from_iter(rows.iter().map(|row| row.iter().map(tile).collect()))
}

fn cells(play: &Play, cells: &Cells) -> Part {
    let (is_labelled, is_open) = (cells.written == Written::Places, play.cells().is_some());
    // Cells that are named by typing, or by a hint, light up as well.
    let words = play.typed.split_whitespace().filter(|_| is_labelled);
    let typed = words.filter_map(|word| word.parse().ok());
    let picked = cells.covered(&Vec::from_iter(typed.chain(play.picking.preview(cells))));
    let tile = |place: Place| {
        let slot = cells.at(place)?;
        let mut tile = tile_of(&slot.tile);
        if !slot.pickable && tile.face == Face::Plain {
            tile.face = Face::Spent;
        }
        tile.has_cursor = is_open && play.picking.cursor == Some(place);
        tile.is_picked = is_open && picked.contains(&place);
        tile.press = (is_open && slot.pickable).then_some(Press::Cell(place));
        Some(tile)
    };
    let row = |row: usize| {
        let places = (0..cells.rows[row].len()).map(|column| Place { row, column });
        Vec::from_iter(places.map(|place| tile(place).unwrap_or_default()))
    };
    let rows = (0..cells.rows.len()).map(row).collect();
    Part::Cells { rows, is_labelled }
}

/// The secret's words. Once it is lost, the missed letters show too.
fn mask(play: &Play, mask: &Mask) -> Vec<Vec<Tile>> {
    let secret = play.tiles(play.missed.as_deref().unwrap_or_default());
    let tile = |&column: &usize| {
        let filled = play.marking().and_then(|marking| marking.letter_at(column));
        let missed = (secret.get(column)).filter(|_| secret.len() == mask.cells.len());
        let (text, face) = match (mask.cells[column].as_deref(), filled, missed) {
            (Some(text), ..) if !text.contains(char::is_alphabetic) => (text, Face::Bare),
            (Some(text), ..) => (text, Face::Filled(Colour::Green)),
            (_, Some(text), _) => (text, Face::Filled(Colour::Yellow)),
            (.., Some(text)) => (&**text, Face::Wrong),
            _ => ("", Face::Hidden),
        };
        let (turn, board) = (play.turn(), 0);
        let place = TilePlace {
            turn,
            board,
            column,
        };
        Tile {
            has_cursor: play.marking().is_some_and(|it| it.cursor() == place),
            press: play.marking().map(|_| Press::Tile(place)),
            ..Tile::new(&play.round.capitals(text), face)
        }
    };
    let columns = Vec::from_iter(0..mask.cells.len());
    let words = columns.split(|&column| mask.cells[column].as_deref() == Some(" "));
    let words = words.filter(|word| !word.is_empty());
    words.map(|word| word.iter().map(tile).collect()).collect()
}

/// The line for what is typed, unless that always goes on a board.
pub fn entry(play: &Play) -> Option<Entry> {
    let text = play.round.capitals(&play.entry());
    let is_free = !play.has_grids();
    let label = match &play.typing {
        _ if play.shown_ending().is_some() => return None,
        Typing::Feedback(_, marking) if marking.is_none() || !text.is_empty() => {
            Some(say::FEEDBACK.text(play.speech))
        }
        Typing::Answer => Some(say::WHOLE_ANSWER.text(play.speech)),
        Typing::Move if is_free && !(play.is_by_letter() && text.is_empty()) => Some(String::new()),
        _ => None,
    };
    let types_feedback = play.is_helping() && !matches!(play.view.marks, Some(Marks::Tiles(_)));
    (label.is_some() || is_free || types_feedback).then(|| Entry {
        is_open: label.is_some(),
        text: if label.is_some() { text } else { String::new() },
        label: label.unwrap_or_default(),
        is_refused: play.is_refused,
    })
}

pub fn keyboard(play: &Play) -> Vec<Vec<Key>> {
    let Some(keyboard) = play.turning.as_ref().unwrap_or(&play.view.keyboard) else {
        return Vec::new();
    };
    let place = play.tiles(&play.entry()).len();
    let key = |key: &engine::Key| {
        // A solved board has nothing more to tell of a letter.
        let untold = match key.state() {
            KeyState::Untried => KeyState::Untried,
            _ => KeyState::Absent,
        };
        let boards = key.states.iter().filter(|_| key.states.len() > 1);
        Key {
            text: key.text.clone(),
            state: key.state_at(place).unwrap_or(key.state()),
            boards: boards.map(|state| state.unwrap_or(untold)).collect(),
            peg: peg(play, &key.text),
            press: letter(play, &key.text),
        }
    };
    let rows = keyboard.rows();
    Vec::from_iter(
        rows.into_iter()
            .map(|row| row.into_iter().map(key).collect()),
    )
}

/// Whether `text` begins with a Hebrew or Arabic letter, or one of their neighbours.
pub fn is_right_to_left(text: &str) -> bool {
    text.starts_with(
        |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'),
    )
}
