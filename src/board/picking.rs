//! Picking a move from a grid of cells, by pointer or by cursor.

use super::press::Direction;
use super::speech::Speech;
use super::wording as say;
use crate::engine::{Cells, Colour, Part, Pick, Place, Random};
use crate::error::{Result, fail};

/// The cells that have been picked so far.
#[derive(Clone, Debug, Default)]
pub struct Picking {
    /// In order.
    pub picked: Vec<Place>,
    /// None until an arrow key is pressed, and again after a click or typing.
    pub cursor: Option<Place>,
    /// How often the cells have been shuffled.
    pub shuffles: u64,
    /// Where the pointer went down, and whether it has picked another cell since.
    held: Option<(Place, bool)>,
}

/// Whether a move of this kind is played as soon as its last cell is picked.
pub fn is_prompt(pick: Pick) -> bool {
    matches!(pick, Pick::Count(..=2) | Pick::Line)
}

fn is_pickable(cells: &Cells, place: Place) -> bool {
    cells.at(place).is_some_and(|slot| slot.pickable)
}

/// Has the cells of each colour trade places, in a way that follows from `seed`.
pub fn shuffle(parts: &mut [Part], seed: u64) {
    let mut random = Random::new(seed);
    for part in parts {
        let cells = match part {
            Part::Cells(cells) => cells,
            Part::Abreast(parts) => {
                shuffle(parts, seed);
                continue;
            }
            _ => continue,
        };
        for colour in Colour::ALL.iter().map(|row| Some(row.0)).chain([None]) {
            let slots = cells.rows.iter_mut().flatten().flatten();
            let slots = Vec::from_iter(slots.filter(|slot| slot.tile.colour == colour));
            let copies = Vec::from_iter(slots.iter().map(|slot| (*slot).clone()));
            let shuffled = slots.into_iter().zip(random.sample(copies, usize::MAX));
            shuffled.for_each(|(slot, other)| *slot = other);
        }
    }
}

impl Picking {
    /// What is picked, or the line that the cursor would complete.
    pub fn preview(&self, cells: &Cells) -> Vec<Place> {
        match (cells.pick, &self.picked[..], self.cursor) {
            (Pick::Line, &[start], Some(end)) if start.line_to(end).is_some() => vec![start, end],
            _ => self.picked.clone(),
        }
    }

    /// Whether what is picked could be a move.
    pub fn is_whole(&self, cells: &Cells) -> bool {
        match cells.pick {
            Pick::Count(count) => self.picked.len() == count,
            Pick::Line => self.picked.len() == 2,
            Pick::Path | Pick::Any | Pick::Pool => !self.picked.is_empty(),
        }
    }

    /// Picks the cell at `place`, or drops it. True if that makes a move to be played at once.
    pub fn pick(&mut self, cells: &Cells, place: Place, speech: Speech) -> Result<bool> {
        if !is_pickable(cells, place) {
            return Ok(false);
        }
        let (is_whole, picked) = (self.is_whole(cells), &mut self.picked);
        let (at, last) = (picked.iter().position(|&at| at == place), picked.last());
        match (cells.pick, at, last.copied()) {
            (Pick::Any | Pick::Pool, ..) => picked.push(place),
            (Pick::Path, Some(at), _) if at + 1 < picked.len() => picked.truncate(at + 1),
            (_, Some(at), _) => _ = picked.remove(at),
            (Pick::Count(count), ..) if is_whole => {
                fail!("{}", say::ENOUGH_PICKED.with(speech, &[&count]))
            }
            (Pick::Path, _, Some(last)) if !last.touches(place) => *picked = vec![place],
            (Pick::Line, _, Some(last)) if is_whole || last.line_to(place).is_none() => {
                *picked = vec![place]
            }
            _ => picked.push(place),
        }
        Ok(is_prompt(cells.pick) && self.is_whole(cells))
    }

    /// The same with the pointer, which may go on to drag.
    pub fn press(&mut self, cells: &Cells, place: Place, speech: Speech) -> Result<bool> {
        self.cursor = None;
        let is_move = self.pick(cells, place, speech)?;
        self.held = (!is_move && is_pickable(cells, place)).then_some((place, false));
        Ok(is_move)
    }

    /// Follows the pointer to `place`.
    pub fn drag(&mut self, cells: &Cells, place: Place) {
        let Some((start, has_moved)) = &mut self.held else {
            return;
        };
        if !is_pickable(cells, place) || (place == *start && !*has_moved) {
            return;
        }
        let picked = &mut self.picked;
        // Going down on a picked cell has dropped it, but a drag begins with it.
        if !*has_moved && !picked.contains(start) {
            picked.push(*start);
        }
        *has_moved = true;
        match (cells.pick, picked.iter().position(|&at| at == place)) {
            (Pick::Line | Pick::Count(2) | Pick::Path, Some(at)) => picked.truncate(at + 1),
            (Pick::Line, _) if start.line_to(place).is_none() => picked.truncate(1),
            (Pick::Line | Pick::Count(2), _) => *picked = vec![*start, place],
            (Pick::Path, _) if picked.last().is_some_and(|last| last.touches(place)) => {
                picked.push(place)
            }
            (Pick::Count(count), None) if picked.len() < count => picked.push(place),
            _ => {}
        }
    }

    /// Lifts the pointer. True if it has dragged out a move.
    pub fn release(&mut self, cells: &Cells) -> bool {
        let has_moved = self.held.take().is_some_and(|(_, has_moved)| has_moved);
        let is_traced = matches!(cells.pick, Pick::Line | Pick::Count(2) | Pick::Path);
        has_moved && is_traced && self.picked.len() > 1
    }

    /// Moves the cursor to the nearest cell in that `direction`, straight ahead if there is one.
    pub fn step(&mut self, cells: &Cells, direction: Direction) {
        let mut places = cells.slots().map(|(place, _)| place);
        let Some(from) = self.cursor.filter(|&from| cells.at(from).is_some()) else {
            let first = places.find(|&place| is_pickable(cells, place));
            self.cursor = self.picked.last().copied().or(first);
            return;
        };
        // In halves of a cell, since short rows are centred.
        let position = |Place { row, column }| {
            let x = 2 * column + cells.width() - cells.rows[row].len();
            (x as isize, 2 * row as isize)
        };
        let distance = |place| {
            let ((x, y), (to_x, to_y)) = (position(from), position(place));
            let (ahead, aside) = match direction {
                Direction::Up => (y - to_y, x.abs_diff(to_x)),
                Direction::Down => (to_y - y, x.abs_diff(to_x)),
                Direction::Left => (x - to_x, y.abs_diff(to_y)),
                Direction::Right => (to_x - x, y.abs_diff(to_y)),
            };
            (ahead > 0).then_some(((aside > 1, ahead, aside), place))
        };
        let nearest = places.filter_map(distance).min_by_key(|(key, _)| *key);
        self.cursor = Some(nearest.map_or(from, |(_, place)| place));
    }
}
