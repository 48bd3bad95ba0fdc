//! Boards of guesses: the rows played, the row being typed, and the rows to come.

use std::ops::Range;

use super::pen::Pen;
use super::picture::{Align, Picture, is_right_to_left};
use super::tile::{Face, Size, Tile, Tiler};
use crate::engine::{Beside, BoardState, Cell, Colour, Grid, Marks, Row, Score, Status, Tone};
use crate::terminal::board::keys::{Place, Press};
use crate::terminal::board::state::{Game, Typing};

const BETWEEN_BOARDS: usize = 2;
/// The rows that a game without a limit begins with.
const USUAL_ROWS: usize = 6;
/// More rows than this fit no screen.
const MOST_ROWS: usize = 200;

/// Draws a game's boards in one size of tile.
pub struct Grids<'a> {
    tiler: Tiler,
    game: &'a Game,
    typed: Row,
}

impl<'a> Grids<'a> {
    /// None if the game's letters cannot be drawn in this `size`.
    pub fn new(pen: Pen, size: Size, game: &'a Game) -> Option<Self> {
        let keys = (game.view.keyboard.iter())
            .flat_map(|keyboard| &keyboard.keys)
            .map(|key| &*key.text);
        let rows = game.view.grids().iter().take(1).flat_map(|grid| &grid.rows);
        let played = rows.flat_map(|row| &row.cells).map(|cell| &*cell.text);
        let typed = match game.typing {
            Typing::Feedback(..) => Row::default(),
            _ => game.typed_row(),
        };
        Some(Self {
            tiler: Tiler::new(pen, size, keys.chain(played))?,
            game,
            typed,
        })
    }

    /// The rows that have been played or are being typed.
    pub fn rows_in_use(&self) -> usize {
        self.game.round.history().len() + usize::from(self.game.round.status() == Status::Playing)
    }

    /// The rows of a whole board.
    pub fn rows(&self) -> usize {
        match self.game.round.position().score() {
            Score::Guesses { limit: Some(limit) } => MOST_ROWS.min(limit as usize),
            _ => USUAL_ROWS,
        }
        .max(self.rows_in_use())
    }

    fn has_titles(&self) -> bool {
        self.game.view.grids().len() > 1
    }

    fn tiles_across(&self) -> usize {
        let rows = self.game.view.grids().iter().flat_map(|grid| &grid.rows);
        let longest = || {
            rows.map(|row| row.cells.len())
                .fold(self.typed.cells.len() + 1, usize::max)
        };
        self.game.length().unwrap_or_else(longest)
    }

    fn board_width(&self) -> usize {
        let rows = self.game.view.grids().iter().flat_map(|grid| &grid.rows);
        let beside = (rows.map(|row| &row.beside).chain([&Beside::Nothing]))
            .map(|beside| self.beside(beside).width);
        self.tiler.span(self.tiles_across(), 0).0 + beside.max().unwrap_or(0)
    }

    fn gap(&self) -> usize {
        BETWEEN_BOARDS + self.tiler.size.gaps().0
    }

    /// How many boards fit side by side in this `width`.
    pub fn most_abreast(&self, width: usize) -> usize {
        (width + self.gap()) / (self.board_width() + self.gap())
    }

    /// How many rows of a board fit in this `height`.
    pub fn most_rows(&self, height: usize) -> usize {
        let below = self.tiler.size.gaps().1;
        (height + below).saturating_sub(self.has_titles().into()) / (self.tiler.extent().1 + below)
    }

    /// Every row of every board, if they fit.
    pub fn whole(&self, (width, height): (usize, usize)) -> Option<Picture> {
        let boards: Vec<_> = (0..self.game.view.grids().len()).collect();
        let most = Some(self.most_abreast(width)).filter(|&most| most > 0)?;
        let bands = boards.len().div_ceil(most).max(1);
        if self.most_rows(((height + 1) / bands).saturating_sub(1)) < self.rows() {
            return None;
        }
        let bands = boards.chunks(boards.len().div_ceil(bands).max(1));
        Some(Picture::column(
            bands.map(|band| self.band(band, 0..self.rows())),
            1,
            Align::Start,
        ))
    }

    /// These `rows` of these `boards`, side by side.
    pub fn band(&self, boards: &[usize], rows: Range<usize>) -> Picture {
        let width = self.board_width();
        let board = |&board: &usize| {
            let grid = &self.game.view.grids()[board];
            let rows = rows.clone().map(|turn| self.row(grid, board, turn));
            let rows = Picture::column(rows, self.tiler.size.gaps().1, Align::Start);
            let title = match self.state_of(grid) {
                _ if !self.has_titles() => Picture::default(),
                BoardState::Solved => self.tiler.pen.text(Tone::Good, &format!("{} ✓", board + 1)),
                _ => self.tiler.pen.text(Tone::Faint, &format!("{}", board + 1)),
            };
            Picture::lines([title.centred(width), rows]).at_least(width, 0)
        };
        Picture::row(boards.iter().map(board), self.gap(), Align::Start)
    }

    /// A board is not seen to be solved until its last tiles have turned.
    pub fn state_of(&self, grid: &Grid) -> BoardState {
        let is_turning =
            self.game.reveal.is_some() && grid.rows.len() == self.game.round.history().len();
        match grid.state {
            BoardState::Solved if is_turning => BoardState::Open,
            state => state,
        }
    }

    fn row(&self, grid: &Grid, board: usize, turn: usize) -> Picture {
        let (game, state) = (self.game, self.state_of(grid));
        let latest = game.round.history().len();
        let ticks = game
            .reveal
            .as_ref()
            .filter(|_| turn + 1 == latest)
            .map(|reveal| reveal.ticks);
        let is_typed = turn == latest && state == BoardState::Open && game.ending.is_none();
        let steps_back = state == BoardState::Solved
            && self.has_titles()
            && game.shown_ending().is_none()
            && turn + 1 < grid.rows.len()
            && turn != game.turn();
        let played = grid.rows.get(turn);
        let tile = |column: usize| {
            let place = Place {
                turn,
                board,
                column,
            };
            let tile = match played.map(|row| row.cells.get(column)) {
                Some(Some(cell)) if steps_back => Tile::new(&cell.text, Face::Bare(Tone::Faint)),
                Some(Some(cell)) => self.played(cell, place, ticks),
                None if is_typed => self.typed(column),
                None if state != BoardState::Solved || !self.has_titles() => Tile::empty(),
                _ => Tile::new("", Face::Bare(Tone::Plain)),
            };
            self.tiler.draw(tile).on_click(Press::Tile(place))
        };
        let mut tiles: Vec<_> = (0..self.tiles_across()).map(tile).collect();
        let first_key = game
            .view
            .keyboard
            .iter()
            .flat_map(|keyboard| keyboard.keys.first())
            .next();
        if first_key.is_some_and(|key| is_right_to_left(&key.text)) {
            tiles.reverse();
        }
        let beside = match played {
            Some(row) if ticks.is_none_or(|ticks| ticks >= 2 * row.cells.len()) => {
                self.beside(&row.beside)
            }
            None if state != BoardState::Open && self.has_titles() => Picture::default(),
            _ => self.beside(&Beside::Nothing),
        };
        Picture::row(
            [
                Picture::row(tiles, self.tiler.size.gaps().0, Align::Start),
                beside,
            ],
            0,
            Align::Centre,
        )
    }

    fn played<'c>(&self, cell: &'c Cell, place: Place, ticks: Option<usize>) -> Tile<'c> {
        let tile = Tile::of(cell);
        if let Some(marking) = self.game.marking()
            && let Some(kind) = marking.kind_at(place)
        {
            return Tile {
                face: Face::Filled(kind.colour),
                sign: Some(kind.sign),
                has_cursor: marking.cursor() == place,
                ..tile
            };
        }
        match ticks {
            Some(ticks) if ticks == 2 * place.column + 1 => Tile {
                face: Face::Turning,
                ..tile
            },
            Some(ticks) if ticks <= 2 * place.column => {
                Tile::new(&cell.text, self.unmarked(&cell.text))
            }
            _ => Tile {
                has_cursor: self.game.is_correcting()
                    && self.game.turn() == place.turn
                    && place.column == 0,
                ..tile
            },
        }
    }

    fn typed(&self, column: usize) -> Tile<'_> {
        match self.typed.cells.get(column) {
            Some(cell) if self.game.is_refused => Tile::new(&cell.text, Face::Outline(Tone::Bad)),
            Some(cell) => Tile::new(&cell.text, self.unmarked(&cell.text)),
            None => Tile::new("", Face::Outline(Tone::Plain)),
        }
    }

    /// The face of a letter that has been told nothing yet. A peg has its colour from the start.
    fn unmarked(&self, letter: &str) -> Face {
        match (&self.game.view.marks, &self.game.view.keyboard) {
            (Some(Marks::Pegs(_)), Some(keyboard)) => keyboard.peg(letter).map(Face::Filled),
            _ => None,
        }
        .unwrap_or(Face::Outline(Tone::Strong))
    }

    /// What stands beside a row, or the room for that.
    fn beside(&self, beside: &Beside) -> Picture {
        let pen = self.tiler.pen;
        let is_small = self.tiler.size >= Size::Narrow;
        let count = |colour: Colour, count: u32| match is_small {
            true => pen.text(Tone::Tile(colour), &count.to_string()),
            false => pen.text(Tone::Tile(colour), &format!(" {count} ")),
        };
        let gap = usize::from(!is_small);
        let holes = |pegs: &[(Colour, u32)]| {
            let pegs = (pegs.iter())
                .flat_map(|&(colour, count)| std::iter::repeat_n((colour, '●'), count as usize));
            let holes = pegs
                .chain(std::iter::repeat((Colour::Brown, '·')))
                .take(self.tiles_across());
            let holes = holes.map(|(colour, dot)| {
                pen.text(Tone::Peg(colour), &format!("{dot}{}", " ".repeat(gap)))
            });
            Picture::line(
                [pen.text(Tone::Peg(Colour::Brown), &" ".repeat(gap))]
                    .into_iter()
                    .chain(holes),
            )
        };
        let picture = match (beside, &self.game.view.marks) {
            (Beside::Counts(counts, _), _) if pen.has_colour() => Picture::row(
                counts.iter().map(|&(colour, number)| count(colour, number)),
                gap,
                Align::Start,
            ),
            (Beside::Pegs(pegs, _), _) if pen.has_colour() => holes(pegs),
            (Beside::Counts(_, text) | Beside::Pegs(_, text) | Beside::Text(text), _) => {
                pen.text(Tone::Plain, text)
            }
            (Beside::Nothing, Some(Marks::Counts(counters))) => {
                let dot = pen.text(Tone::Faint, if is_small { "·" } else { " · " });
                Picture::row(vec![dot; counters.len()], gap, Align::Start)
            }
            (Beside::Nothing, Some(Marks::Pegs(_))) => pen
                .text(
                    Tone::Faint,
                    &format!("{}·", " ".repeat(gap)).repeat(self.tiles_across()),
                )
                .at_least(holes(&[]).width, 1),
            (Beside::Nothing, _) => return Picture::default(),
        };
        Picture::line([Picture::blank(1 + gap, 1), picture])
    }
}
