//! Boards of guesses, whole or in part.

use std::ops::Range;

use super::pen::Pen;
use super::picture::{Align, Picture};
use super::pose::Pose;
use super::tile::{Size, Tiler};
use crate::board::screen::{Face, Game, Row, Tile};
use crate::engine::{Beside, BoardState, Marks, Tone};
use crate::terminal::tiles;

const BETWEEN_BOARDS: usize = 2;

/// Draws a game's boards in one size of tile.
pub struct Grids<'a> {
    tiler: Tiler,
    game: &'a Game,
    pose: Pose,
    /// The columns of one board.
    width: usize,
}

impl<'a> Grids<'a> {
    /// None if the game's letters cannot be drawn in this `size`.
    pub fn new(pen: Pen, size: Size, game: &'a Game, pose: Pose) -> Option<Self> {
        let first = game.grids().first()?;
        let keys = game.keyboard.iter().flatten().map(|key| &*key.text);
        let played = first
            .rows
            .iter()
            .take(first.turn)
            .flat_map(|row| &row.tiles);
        let played = played.map(|tile| &*tile.text).filter(|it| !it.is_empty());
        let tiler = Tiler::new(pen, size, keys.chain(played))?;
        let mut grids = Self {
            tiler,
            game,
            pose,
            width: 0,
        };
        let rows =
            (game.grids().iter()).flat_map(|grid| grid.rows.iter().take(grid.rows_in_use + 1));
        let width = |row: &Row| tiler.span(row.tiles.len(), 0).0 + grids.beside(row, true).width;
        grids.width = rows.map(width).max()?;
        Some(grids)
    }

    fn has_titles(&self) -> bool {
        self.game.grids().len() > 1
    }

    fn gap(&self) -> usize {
        BETWEEN_BOARDS + self.tiler.size.gaps().0
    }

    /// How many boards fit side by side in this `width`.
    pub fn most_abreast(&self, width: usize) -> usize {
        (width + self.gap()) / (self.width + self.gap())
    }

    /// How many rows of a board fit in this `height`.
    pub fn most_rows(&self, height: usize) -> usize {
        let below = self.tiler.size.gaps().1;
        (height + below).saturating_sub(self.has_titles().into()) / (self.tiler.extent().1 + below)
    }

    /// Every row of every board, if they fit.
    pub fn whole(&self, (width, height): (usize, usize)) -> Option<Picture> {
        let boards: Vec<_> = (0..self.game.grids().len()).collect();
        let rows = self.game.grids().first()?.rows.len();
        let most = Some(self.most_abreast(width)).filter(|&most| most > 0)?;
        let bands = boards.len().div_ceil(most);
        if self.most_rows(((height + 1) / bands).saturating_sub(1)) < rows {
            return None;
        }
        let bands = boards.chunks(boards.len().div_ceil(bands));
        let bands = bands.map(|band| self.band(band, 0..rows));
        Some(Picture::column(bands, 1, Align::Start))
    }

    /// These `rows` of these `boards`, side by side.
    pub fn band(&self, boards: &[usize], rows: Range<usize>) -> Picture {
        let board = |&board: &usize| {
            let grid = &self.game.grids()[board];
            let is_due = grid.state == BoardState::Open || !self.has_titles();
            let rows = grid.rows[rows.clone()]
                .iter()
                .map(|row| self.row(row, is_due));
            let rows = Picture::column(rows, self.tiler.size.gaps().1, Align::Start);
            let title = match grid.state {
                _ if !self.has_titles() => Picture::default(),
                BoardState::Solved => self.tiler.pen.text(Tone::Good, &format!("{} ✓", board + 1)),
                _ => self.tiler.pen.text(Tone::Faint, &format!("{}", board + 1)),
            };
            Picture::lines([title.centred(self.width), rows]).at_least(self.width, 0)
        };
        Picture::spaced(boards.iter().map(board), self.gap())
    }

    /// One row. If feedback `is_due` on its board, there are places for what will stand beside it.
    fn row(&self, row: &Row, is_due: bool) -> Picture {
        let ticks = Some(self.pose.ticks).filter(|_| row.is_turning);
        let tile = |(column, tile): (usize, &Tile)| match ticks {
            Some(ticks) if ticks == 2 * column + 1 => self.tiler.on_edge(),
            // A peg has its colour from the start, and no sign.
            Some(ticks) if ticks <= 2 * column && tile.sign.is_some() => {
                self.tiler.draw(&Tile::new(&tile.text, Face::Plain))
            }
            _ => self.tiler.draw(tile),
        };
        let mut tiles: Vec<_> = row.tiles.iter().enumerate().map(tile).collect();
        if self.game.is_right_to_left {
            tiles.reverse();
        }
        let is_told = ticks.is_none_or(|ticks| ticks >= 2 * row.tiles.len());
        let beside = match row.beside {
            Beside::Nothing if !is_due => Picture::default(),
            _ => self.beside(row, is_told),
        };
        let tiles = Picture::spaced(tiles, self.tiler.size.gaps().0);
        Picture::row([tiles, beside], 0, Align::Centre)
    }

    /// What stands beside `row` once that `is_told`, or the places for it.
    fn beside(&self, row: &Row, is_told: bool) -> Picture {
        let (pen, is_tight) = (self.tiler.pen, self.tiler.size >= Size::Narrow);
        let (gap, holes) = (if is_tight { "" } else { " " }, row.tiles.len());
        let told = tiles::beside(&row.beside, holes, pen.has_colour(), is_tight);
        let places = match &self.game.marks {
            _ if is_told && !told.is_empty() => None,
            Some(Marks::Counts(counters)) => {
                Some(vec![format!("{gap}·{gap}"); counters.len()].join(gap))
            }
            Some(Marks::Pegs(_)) => Some(format!("{gap}·").repeat(holes) + gap),
            _ => return Picture::default(),
        };
        let picture = places.map_or_else(|| pen.line(&told), |dots| pen.text(Tone::Faint, &dots));
        Picture::line([Picture::blank(1 + gap.len(), 1), picture])
    }
}
