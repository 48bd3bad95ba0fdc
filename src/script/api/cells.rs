//! Grids: drawing one that moves are picked from, naming its cells, and finding words along its lines.

use rhai::{Array, Dynamic, Map};

use super::draw::{Drawing, tiles};
use super::words::listed;
use super::{Api, Outcome, Words, whole};
use crate::engine::{Cell, Cells, Part, Pick, Place, Slot, Written};
use crate::script::data::{described, text_of};
use crate::script::guard::throw;

/// Across, down and the two diagonals, as steps in rows and columns. Their opposites follow.
const STEPS: [(isize, isize); 8] = [
    (0, 1),
    (1, 0),
    (1, 1),
    (1, -1),
    (0, -1),
    (-1, 0),
    (-1, -1),
    (-1, 1),
];

pub fn register(api: &mut Api) {
    api.section(
        "Cells",
        "A cell's place counts from 0, row by row, in a grid that is `width` cells wide. Its name is its \
         column's letter and its row's number, from `a1` at the top left.",
    );
    api.add(
        "cells(rows, pick)",
        "A grid that moves are picked from. A row is a string, an array of letters or words, or `tiles(...)`; a \
         space is a hole. `pick` is a number of cells, `\"line\"` or `\"path of cells\"`, which make a move such as `a1 c3`, or \
         `\"path\"`, `\"any\"` or `\"pool\"`, which spell a word",
        |rows: Array, pick: Dynamic| cells(rows, pick, Array::new()),
    );
    api.add(
        "cells(rows, pick, locked)",
        "The same, where the cells at the places in `locked` cannot be picked",
        cells,
    );
    api.add(
        "cell_places(move, width)",
        "The places of the cells that a move such as `a1 c3` names; an empty array if it is of another kind",
        |text: &str, width: i64| -> Outcome<Array> {
            let width = width_of(width)?;
            let place = |name: &str| {
                let Place { row, column } = name.parse().ok()?;
                (row < Cells::LARGEST && column < width).then(|| ((row * width + column) as i64).into())
            };
            Ok(text.split_whitespace().map(place).collect::<Option<_>>().unwrap_or_default())
        },
    );
    api.add(
        "cell_names(places, width)",
        "The move that names the cells at these places",
        |numbers: Array, width: i64| -> Outcome<String> {
            let width = width_of(width)?;
            let name = |at| {
                Place {
                    row: at / width,
                    column: at % width,
                }
                .to_string()
            };
            Ok(Vec::from_iter(places(&numbers)?.into_iter().map(name)).join(" "))
        },
    );
    api.add(
        "words.lines(letters, width)",
        "Where its words lie in a grid, along straight lines in any of eight directions: an array of \
         `#{word, places}`. `letters` has one for each place",
        lines,
    );
}

fn width_of(width: i64) -> Outcome<usize> {
    match usize::try_from(width) {
        Ok(width @ 1..=Cells::LARGEST) => Ok(width),
        _ => throw!("A grid is 1 to {} cells wide, not {width}.", Cells::LARGEST),
    }
}

fn places(numbers: &Array) -> Outcome<Vec<usize>> {
    let place = |number: &Dynamic| match number.as_int() {
        Ok(number) => Ok(whole(number, "place")?),
        Err(_) => throw!("A place is a whole number, not {}.", described(number)),
    };
    numbers.iter().map(place).collect()
}

fn cells(given: Array, pick: Dynamic, locked: Array) -> Outcome<Drawing> {
    let (pick, written) = match (pick.as_int(), text_of(&pick).as_deref()) {
        (Ok(number @ 1..=26), _) => (Pick::Count(number as usize), Written::Places),
        (_, Some("line")) => (Pick::Line, Written::Places),
        (_, Some("path")) => (Pick::Path, Written::Letters),
        (_, Some("path of cells")) => (Pick::Path, Written::Places),
        (_, Some("any")) => (Pick::Any, Written::Letters),
        (_, Some("pool")) => (Pick::Pool, Written::Letters),
        _ => throw!(
            "`pick` is a number of cells, \"line\", \"path of cells\", \"path\", \"any\" or \"pool\", not {}.",
            described(&pick)
        ),
    };
    let mut rows = Vec::new();
    for row in given {
        let drawn = row.read_lock::<Drawing>().as_deref().cloned();
        match drawn.map_or_else(|| tiles(row.clone(), "".into()), Ok)? {
            Drawing::Part(Part::Tiles(more)) => rows.extend(more),
            _ => throw!(
                "A row of `cells` is a string, an array or `tiles(...)`, and no other drawing."
            ),
        }
    }
    let width = width_of(rows.iter().map(Vec::len).max().unwrap_or(0) as i64)?;
    if rows.len() > Cells::LARGEST {
        throw!(
            "A grid has {} rows at most, not {}.",
            Cells::LARGEST,
            rows.len()
        );
    }
    let locked = places(&locked)?;
    let slot = |(tile, at): (Cell, usize)| {
        let pickable = !locked.contains(&at);
        (!tile.text.trim().is_empty()).then_some(Slot { tile, pickable })
    };
    let slots =
        |(row, tiles): (usize, Vec<Cell>)| tiles.into_iter().zip(row * width..).map(slot).collect();
    let rows = rows.into_iter().enumerate().map(slots).collect();
    Ok(Drawing::Part(Part::Cells(Cells {
        rows,
        pick,
        written,
    })))
}

fn lines(words: &mut Words, letters: Dynamic, width: i64) -> Outcome<Array> {
    let (texts, width) = (listed(&letters)?, width_of(width)?);
    if texts.len() > width * Cells::LARGEST {
        throw!("A grid has {} rows at most.", Cells::LARGEST);
    }
    let cells = Vec::from_iter(texts.iter().map(|text| words.language().letters(text)));
    let mut found = Array::new();
    for start in 0..cells.len() {
        for (index, (down, across)) in STEPS.into_iter().enumerate() {
            let step = |&at: &usize| {
                let column = (at % width)
                    .checked_add_signed(across)
                    .filter(|&column| column < width)?;
                Some((at / width).checked_add_signed(down)? * width + column)
                    .filter(|&at| at < cells.len())
            };
            let (mut spelled, mut places) = (Vec::new(), Array::new());
            for at in
                std::iter::successors(Some(start), step).take_while(|&at| !cells[at].is_empty())
            {
                spelled.extend(&cells[at]);
                places.push((at as i64).into());
                let Some(id) = words.set.first_with_prefix(&spelled) else {
                    break;
                };
                // A palindrome is there once, though it reads both ways, and so is a single letter.
                let is_repeat = index
                    >= if places.len() == 1 {
                        1
                    } else {
                        STEPS.len() / 2
                    }
                    && spelled.iter().eq(spelled.iter().rev());
                if words.set.lexicon().letters(id) == spelled && !is_repeat {
                    let fields = [
                        ("word".into(), words.word(id)),
                        ("places".into(), places.clone().into()),
                    ];
                    found.push(Map::from(fields).into());
                }
            }
        }
    }
    Ok(found)
}
