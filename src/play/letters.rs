//! The alphabet map, and the most common letter in each position.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::engine::{Block, Key, KeyState, Keyboard, Report};
use crate::words::{Letter, WordSet};

/// With the labels, this fills 80 columns.
const MAP_WIDTH: usize = 68;

/// `text` followed by spaces up to `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

fn is_used(key: &Key) -> bool {
    key.state() >= KeyState::Present
}

fn is_not_used(key: &Key) -> bool {
    key.state() == KeyState::Absent
}

/// The alphabet with a `Used:` and a `Not Used:` row under it.
pub fn map(keyboard: &Keyboard) -> Block {
    let cell = keyboard
        .keys
        .iter()
        .map(|key| key.text.width())
        .max()
        .unwrap_or(1)
        + 1;
    let mut lines = Vec::new();
    for part in keyboard.keys.chunks((MAP_WIDTH / cell).max(1)) {
        let rows = [
            ("Alphabet:", (|_| true) as fn(&Key) -> bool),
            ("Used:", is_used),
            ("Not Used:", is_not_used),
        ];
        for (label, shows) in rows {
            let cells = part
                .iter()
                .map(|key| padded(if shows(key) { &key.text } else { "" }, cell));
            lines.push(format!("{label:10}{}", cells.collect::<String>()));
        }
    }
    Block::picture(lines)
}

/// For each position, the letter that most `candidates` have there; ties go to the earlier.
fn most_common(candidates: &WordSet) -> Vec<String> {
    let mut counts: Vec<BTreeMap<Letter, usize>> = Vec::new();
    for &id in candidates.ids() {
        let letters = candidates.lexicon().letters(id);
        counts.resize_with(counts.len().max(letters.len()), BTreeMap::new);
        for (place, &letter) in letters.iter().enumerate() {
            *counts[place].entry(letter).or_default() += 1;
        }
    }
    let winner = |counts: BTreeMap<_, _>| counts.into_iter().min_by_key(|&(_, n)| Reverse(n));
    counts
        .into_iter()
        .filter_map(winner)
        .map(|(letter, _): (Letter, _)| letter.to_string())
        .collect()
}

/// A line for the most common letter in each position.
pub fn most_common_lines(candidates: &WordSet) -> Block {
    let line = |(letter, place): (String, usize)| {
        let letter = candidates.lexicon().language().uppercase(&letter);
        format!("Most Common Letter in position {place} is {letter}")
    };
    Block::picture(most_common(candidates).into_iter().zip(1..).map(line))
}

/// What is known of each letter, and which are the most common.
#[derive(Serialize)]
pub struct Letters {
    used: Vec<String>,
    not_used: Vec<String>,
    most_common: Vec<String>,
    #[serde(skip)]
    keyboard: Keyboard,
    #[serde(skip)]
    candidates: WordSet,
}

impl Letters {
    /// Those of a game with this `keyboard` and these `candidates`.
    pub fn new(keyboard: Keyboard, candidates: WordSet) -> Self {
        let letters = |shows: fn(&Key) -> bool| {
            let keys = keyboard.keys.iter().filter(|key| shows(key));
            Vec::from_iter(keys.map(|key| candidates.lexicon().language().lowercase(&key.text)))
        };
        Self {
            used: letters(is_used),
            not_used: letters(is_not_used),
            most_common: most_common(&candidates),
            keyboard,
            candidates,
        }
    }
}

impl Report for Letters {
    fn blocks(&self) -> Vec<Block> {
        let most_common = most_common_lines(&self.candidates);
        vec![map(&self.keyboard), Block::Gap, most_common]
    }
}
