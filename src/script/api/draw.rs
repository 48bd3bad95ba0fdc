//! The parts that a game's `view` is made of: the same as those of the built-in games.

use std::collections::BTreeMap;

use rhai::{Dynamic, ImmutableString};
use unicode_segmentation::UnicodeSegmentation;

use super::setup::game_context;
use super::words::listed;
use super::{Api, Outcome, whole};
use crate::engine::{
    Cell, Colour, Gallows, Key, KeyState, Keyboard, Marks, Mask, Meter, Part, Tone, View, unknown,
};
use crate::error::Result;
use crate::games::alphabet::{capital, keys};
use crate::script::data::{text_of, texts_of};
use crate::script::guard::throw;

/// The most rows, lines or letters that one part may have.
const LARGEST: usize = 10_000;

/// Something to show, as a Rhai value.
#[derive(Clone)]
pub enum Drawing {
    Part(Part),
    Keyboard(Keyboard),
    Painted(Tone, String),
}

/// What a `view` hook returned as a view, if it is one: a string or a drawing, or an array of them.
/// An array within that is one line.
pub fn view_of(value: &Dynamic) -> Option<View> {
    let items = match value.as_array_ref() {
        Ok(items) => items.clone(),
        Err(_) => vec![value.clone()],
    };
    let mut view = View::default();
    for item in items {
        match (
            item.read_lock::<Drawing>().as_deref().cloned(),
            view.parts.last_mut(),
        ) {
            (Some(Drawing::Part(Part::Tiles(rows))), Some(Part::Tiles(above))) => {
                above.extend(rows)
            }
            (Some(Drawing::Keyboard(keyboard)), _) => view.keyboard = Some(keyboard),
            (Some(_), _) => view.parts.push(line_of(std::slice::from_ref(&item))?),
            (None, _) => match item.as_array_ref() {
                Ok(pieces) => view.parts.push(line_of(&pieces)?),
                Err(_) => view.parts.extend(
                    texts_of(&item)?
                        .iter()
                        .flat_map(|text| text.split('\n'))
                        .map(Part::text),
                ),
            },
        }
    }
    Some(view)
}

/// Texts and drawings side by side. Texts that follow one another are joined.
fn line_of(pieces: &[Dynamic]) -> Option<Part> {
    let mut parts = Vec::new();
    for piece in pieces {
        let part = match piece.read_lock::<Drawing>().as_deref().cloned() {
            Some(Drawing::Part(part)) => part,
            Some(Drawing::Painted(tone, text)) => Part::Line(vec![(tone, text)]),
            _ => Part::text(text_of(piece)?),
        };
        match (parts.last_mut(), part) {
            (Some(Part::Line(line)), Part::Line(more)) => line.extend(more),
            (_, part) => parts.push(part),
        }
    }
    Some(match parts.len() {
        0 => Part::text(""),
        1 => parts.remove(0),
        _ => Part::Abreast(parts),
    })
}

/// The colour called `name`.
pub fn colour(name: &str) -> Result<Colour> {
    Colour::named(name).ok_or_else(|| unknown("colour", name, &Colour::ALL.map(|row| row.1)))
}

/// The letters of a string, or the items of an array, as they are shown.
fn capitals(letters: &Dynamic) -> Outcome<Vec<String>> {
    let list = game_context("tiles")?.words.clone();
    let letters = match text_of(letters) {
        Some(word) => list
            .language()
            .tiles(&word)
            .into_iter()
            .take(LARGEST)
            .collect(),
        None => listed(letters)?,
    };
    Ok(letters
        .iter()
        .map(|letter| list.language().uppercase(letter))
        .collect())
}

pub fn tiles(letters: Dynamic, colours: Dynamic) -> Outcome<Drawing> {
    let mut cells: Vec<_> = capitals(&letters)?
        .iter()
        .map(|letter| Cell::blank(letter))
        .collect();
    let Marks::Tiles(kinds) = Marks::wordle() else {
        throw!("Wordle has tiles.")
    };
    let of_key = |key| match kinds.iter().find(|kind| kind.key == key) {
        Some(kind) => Some(kind.colour.name().to_owned()),
        None => (key == ' ').then(String::new),
    };
    let names = match text_of(&colours) {
        None => listed(&colours)?,
        Some(text) => (text.chars().map(of_key).collect::<Option<Vec<_>>>())
            .filter(|names| !names.is_empty())
            .unwrap_or_else(|| vec![text; cells.len()]),
    };
    if names.len() != cells.len() {
        throw!(
            "`tiles` has {} letters and {} colours. Give one for each.",
            cells.len(),
            names.len()
        );
    }
    for (cell, name) in cells
        .iter_mut()
        .zip(names)
        .filter(|(_, name)| !name.is_empty())
    {
        let colour = colour(&name)?;
        let kind = kinds.iter().find(|kind| kind.colour == colour);
        (cell.colour, cell.sign) = (
            Some(colour),
            kind.map(|kind| kind.sign).or(name.chars().next()),
        );
    }
    Ok(Drawing::Part(Part::Tiles(vec![cells])))
}

fn keyboard(placed: Dynamic, present: Dynamic, missed: Dynamic) -> Outcome<Drawing> {
    let lexicon = game_context("keyboard")?.words.all_lengths();
    let language = lexicon.language();
    let mut states = BTreeMap::new();
    for (letters, state) in [
        (missed, KeyState::Absent),
        (present, KeyState::Present),
        (placed, KeyState::Placed),
    ] {
        let letters = language.letters(&listed(&letters)?.concat());
        states.extend(letters.into_iter().map(|letter| (letter, state)));
    }
    let key = |letter| {
        Key::new(
            capital(language, letter),
            states.get(&letter).copied().unwrap_or_default(),
        )
    };
    let keys = keys(&lexicon, states.keys().copied())
        .into_iter()
        .map(key)
        .collect();
    Ok(Drawing::Keyboard(Keyboard { keys }))
}

fn mask(secret: &str, guessed: Dynamic) -> Outcome<Drawing> {
    let language = game_context("mask")?.words.language().clone();
    let guessed = language.letters(&listed(&guessed)?.concat());
    let cell = |text: &str| {
        let shows =
            |letter| guessed.contains(&letter) || !crate::words::Letter::is_alphabetic(letter);
        language
            .letters(text)
            .into_iter()
            .all(shows)
            .then(|| text.to_owned())
    };
    let cells = secret.graphemes(true).take(LARGEST).map(cell).collect();
    Ok(Drawing::Part(Part::Mask(Mask {
        cells,
        spaced: true,
    })))
}

fn number(value: i64, name: &str) -> Result<u32> {
    Ok(whole(value, name)?.try_into().unwrap_or(u32::MAX))
}

pub fn register(api: &mut Api) {
    api.section(
        "Drawing",
        "A game's `view` returns a string or one of these, or an array of them from top to bottom. An array within \
         that array is one line. The colours are green, yellow, grey, red, blue, orange, purple, brown, pink, cyan, \
         white and black.",
    );
    api.add(
        "tiles(letters, colours)",
        "A row of tiles. `colours` is one colour, an array with one for each letter (`\"\"` for none), or Wordle's \
         feedback, such as `bygbb`; it may be left out. A space leaves a gap, and rows are centred on one another",
        tiles,
    );
    api.also("tiles", |letters: Dynamic| tiles(letters, "".into()));
    api.add(
        "keyboard(found, missed)",
        "The keyboard, with these letters lit and those ruled out; `letters` reads it too",
        |found: Dynamic, missed: Dynamic| keyboard(found, "".into(), missed),
    );
    api.add(
        "keyboard(placed, present, missed)",
        "The same with green letters, yellow ones and those ruled out",
        keyboard,
    );
    api.add(
        "mask(secret, letters)",
        "The secret, with only these letters showing",
        mask,
    );
    api.add(
        "gallows(misses, limit)",
        "Hangman's picture",
        |misses: i64, limit: i64| -> Outcome<Drawing> {
            Ok(Drawing::Part(Part::Gallows(Gallows {
                misses: number(misses, "misses")?,
                limit: number(limit, "limit")?,
            })))
        },
    );
    api.add(
        "meter(label, value, most)",
        "A bar that is full at `most`",
        |label: ImmutableString, value: i64, most: i64| -> Outcome<Drawing> {
            let (value, most) = (number(value, "value")?, number(most, "most")?);
            Ok(Drawing::Part(Part::Meter(Meter {
                label: label.into(),
                value,
                most,
            })))
        },
    );
    api.add(
        "columns(words)",
        "Short items, in as many columns as fit",
        |words: Dynamic| -> Outcome<Drawing> { Ok(Drawing::Part(Part::Words(listed(&words)?))) },
    );
    api.add(
        "paint(text, colour)",
        "Text on a colour, or else `strong`, `faint`, `good` or `bad`",
        |text: &str, name: &str| -> Outcome<Drawing> {
            let tone = match name {
                "strong" => Tone::Strong,
                "faint" => Tone::Faint,
                "good" => Tone::Good,
                "bad" => Tone::Bad,
                _ => Tone::Tile(colour(name)?),
            };
            Ok(Drawing::Painted(tone, text.to_owned()))
        },
    );
}
