//! What a terminal adds to a screen: how far it has scrolled, and how far its tiles have turned.

use std::mem::discriminant;

use crate::board::screen::Content;
use crate::board::{Direction, Screen};
use crate::terminal::board::keys::SCROLL_STEP;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub scroll: Scroll,
    /// A turning tile takes two of these: one on its edge, and one to land.
    pub ticks: usize,
}

/// How far what does not fit the window has been moved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    /// Back from the latest row of a game, or on from the first line of a page.
    pub rows: usize,
    /// On from the first board.
    pub boards: usize,
}

impl Pose {
    pub fn scroll(&mut self, screen: &Screen, direction: Direction) {
        let Scroll { rows, boards } = &mut self.scroll;
        match (direction, matches!(screen.content, Content::Page(_))) {
            (Direction::Left, _) => *boards = boards.saturating_sub(SCROLL_STEP),
            (Direction::Right, _) => *boards += SCROLL_STEP,
            (Direction::Up, false) | (Direction::Down, true) => *rows += SCROLL_STEP,
            _ => *rows = rows.saturating_sub(SCROLL_STEP),
        }
    }

    /// Keeps it within what there is to scroll.
    pub fn limit(&mut self, most: Scroll) {
        self.scroll.rows = self.scroll.rows.min(most.rows);
        self.scroll.boards = self.scroll.boards.min(most.boards);
    }

    /// Turns a tile further. True once the last has turned.
    pub fn turn(&mut self, screen: &Screen) -> bool {
        let Some(game) = screen.game().filter(|game| game.is_turning) else {
            return false;
        };
        self.ticks += 1;
        let first = game.grids().iter().flat_map(|grid| &grid.rows).next();
        self.ticks > 2 * first.map_or(0, |row| row.tiles.len()) + 1
    }

    /// Goes back to the latest row after a move, and to the top of a new page.
    pub fn follow(&mut self, before: &Screen, after: &Screen) {
        let stage = |screen: &Screen| {
            let notes = screen.game().map(|game| game.notes.clone());
            (discriminant(&screen.content), notes)
        };
        if stage(before) != stage(after) {
            self.scroll.rows = 0;
        }
        if !before.game().is_some_and(|game| game.is_turning) {
            self.ticks = 0;
        }
    }
}
