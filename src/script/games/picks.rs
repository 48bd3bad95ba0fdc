//! Moves that name cells: reading one as it was typed, and listing all that a grid allows.

use crate::engine::{Cells, Pick, Place};
use crate::error::{Result, fail};
use crate::prose::count;
use crate::words::Language;

/// The most moves that are listed for one grid.
const MOST: usize = 20_000;
/// Paths are too many to list, beyond this length.
const LONGEST_PATH: usize = 4;

/// The cells that `typed` picks, by their places or by the words on them. None if it is a move of
/// another kind, which a game of lines or paths may have.
pub fn read(cells: &Cells, typed: &str, language: &Language) -> Result<Option<Vec<Place>>> {
    let names = typed.split(|c: char| c.is_whitespace() || c == ',');
    let names = Vec::from_iter(names.filter(|name| !name.is_empty()));
    let names_cells = (names.first()).is_some_and(|first| first.parse::<Place>().is_ok());
    let wanted = match cells.pick {
        Pick::Count(wanted) => wanted,
        _ if !names_cells => return Ok(None),
        Pick::Line => 2,
        Pick::Path | Pick::Any | Pick::Pool => names.len(),
    };
    let mut picked = Vec::new();
    for name in &names {
        let letters = language.letters(name);
        let mut showing =
            (cells.slots()).filter(|(_, slot)| language.letters(&slot.tile.text) == letters);
        let place = match (name.parse(), showing.next(), showing.next()) {
            (Ok(place), ..) | (_, Some((place, _)), None) => place,
            (Err(error), ..) => return Err(error),
        };
        match cells.at(place) {
            None => fail!("There is no cell at {place}."),
            Some(slot) if !slot.pickable => {
                fail!("The {} at {place} cannot be picked now.", slot.tile.text)
            }
            Some(_) if picked.contains(&place) => {
                fail!("That picks {place} twice. Choose different cells.")
            }
            Some(_) => picked.push(place),
        }
    }
    if picked.len() != wanted {
        let example = Vec::from_iter(pickable(cells).take(wanted));
        fail!(
            "A move is {}, such as `{}`.",
            count(wanted, "cell"),
            cells.write(&example)
        );
    }
    if cells.pick == Pick::Line && picked[0].line_to(picked[1]).is_none() {
        fail!(
            "{} and {} are not the ends of a straight line.",
            picked[0],
            picked[1]
        );
    }
    let gap = picked.array_windows().find(|[from, to]| !from.touches(*to));
    if let (Pick::Path, Some([from, to])) = (cells.pick, gap) {
        fail!("{from} and {to} are not neighbours.");
    }
    Ok(Some(picked))
}

/// Every move that `cells` allow, each with its cells in reading order; of paths, the short ones.
pub fn all(cells: &Cells) -> Vec<String> {
    let places = Vec::from_iter(pickable(cells));
    let wanted = match cells.pick {
        Pick::Count(wanted) => wanted,
        Pick::Line => 2,
        Pick::Path | Pick::Any | Pick::Pool => return short_paths(cells, &places),
    };
    let mut picks = vec![(Vec::new(), &places[..])];
    for _ in 0..wanted {
        let longer = picks.iter().flat_map(|(picked, rest)| {
            (0..rest.len()).map(move |at| ([picked, &rest[at..=at]].concat(), &rest[at + 1..]))
        });
        picks = longer.take(MOST).collect();
    }
    picks.retain(|(picked, _)| cells.pick != Pick::Line || picked[0].line_to(picked[1]).is_some());
    picks
        .iter()
        .map(|(picked, _)| cells.write(picked))
        .collect()
}

fn short_paths(cells: &Cells, places: &[Place]) -> Vec<String> {
    let (mut paths, mut moves) = (vec![Vec::<Place>::new()], Vec::new());
    for _ in 0..LONGEST_PATH {
        let longer = paths.iter().flat_map(|path| {
            let goes_on = move |next: &&Place| {
                !path.contains(next) && path.last().is_none_or(|last| last.touches(**next))
            };
            places
                .iter()
                .filter(goes_on)
                .map(move |&next| [&path[..], &[next]].concat())
        });
        paths = longer.take(MOST).collect();
        moves.extend(paths.iter().map(|path| cells.write(path)));
    }
    moves
}

fn pickable(cells: &Cells) -> impl Iterator<Item = Place> {
    let slots = cells.slots().filter(|(_, slot)| slot.pickable);
    slots.map(|(place, _)| place)
}
