//! Evil Hangman's side of the game: it has no word, and keeps as many as it can.

use std::cmp::{Reverse, max_by_key};
use std::collections::BTreeMap;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::position::{HangmanPosition, Rules};
use super::{LONGEST_WORD, playable};
use crate::engine::{Random, Setup};
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::solver::adversary::{Adversary, Remaining, Step, Steps};
use crate::words::{Letter, WordId, WordSet};

/// The adversary does without lengths that have fewer words than this, if it can.
const ROOM_TO_DODGE: usize = 50;
/// The places of a letter that a word lacks.
const MISS: u64 = 0;
/// About the nanoseconds that each candidate adds to rating the letters.
const WORK_PER_WORD: usize = 100;

/// The length of its word.
pub fn length(setup: &Setup, random: &mut Random) -> Result<usize> {
    let mut sizes = BTreeMap::<usize, usize>::new();
    for entry in playable(setup)? {
        let letters = setup.words.language().letters(entry.text);
        if letters.len() <= LONGEST_WORD && letters.iter().all(|letter| letter.is_alphabetic()) {
            *sizes.entry(letters.len()).or_default() += 1;
        }
    }
    let enough = sizes
        .values()
        .copied()
        .max()
        .unwrap_or(0)
        .min(ROOM_TO_DODGE);
    let lengths = sizes
        .into_iter()
        .filter(|&(_, size)| size >= enough)
        .map(|(length, _)| length);
    match random.sample(lengths.collect(), 1)[..] {
        [length] => Ok(length),
        _ => fail!(
            "{} needs words of letters only. Load another list.",
            setup.game
        ),
    }
}

impl HangmanPosition {
    /// A word that it can still claim after `guess`.
    pub fn dodge(&self, guess: &str) -> Option<String> {
        let candidates = &self.slots.first()?.candidates;
        let Some(letter) = self.single_letter(guess) else {
            let other = candidates
                .iter()
                .find(|word| self.essence(word) != self.essence(guess));
            return other.or(candidates.iter().next()).map(str::to_owned);
        };
        kept(candidates, letter).iter().next().map(str::to_owned)
    }
}

/// A bit for each place of `word` that holds `letter`, the first place highest.
fn places(word: &[Letter], letter: Letter) -> u64 {
    (word.iter()).fold(0, |places, &other| places << 1 | u64::from(other == letter))
}

/// The places and the size of the largest family; ties reveal fewer letters, then take the smaller mask.
fn largest_family(candidates: &WordSet, letter: Letter) -> (u64, usize) {
    let words = (candidates.ids().iter()).map(|&id| candidates.lexicon().letters(id));
    let hits = words.map(|word| places(word, letter));
    let mut hits: Vec<_> = hits.filter(|&places| places != MISS).collect();
    hits.sort_unstable();
    let families = hits.chunk_by(u64::eq).map(|alike| (alike[0], alike.len()));
    let misses = (MISS, candidates.len() - hits.len());
    let appeal = |&(places, size): &(u64, usize)| (size, Reverse((places.count_ones(), places)));
    families.fold(misses, |kept, next| max_by_key(kept, next, appeal))
}

/// The candidates that are left after `letter`.
fn kept(candidates: &WordSet, letter: Letter) -> WordSet {
    let (shown, _) = largest_family(candidates, letter);
    candidates.filter_ids(|id| places(candidates.lexicon().letters(id), letter) == shown)
}

impl Adversary for Rules {
    fn steps(&self, remaining: &Remaining, watch: &Watch) -> Result<Steps> {
        watch.check()?;
        let Remaining {
            candidates,
            allowed,
        } = remaining;
        let mut holders = FxHashMap::with_capacity_and_hasher(allowed.len(), FxBuildHasher);
        for &id in candidates.ids() {
            let word = candidates.lexicon().letters(id);
            for (place, &letter) in word.iter().enumerate() {
                *holders.entry(letter).or_insert(0) +=
                    usize::from(!word[..place].contains(&letter));
            }
        }
        let mut replies = Vec::new();
        for &guess in allowed.ids() {
            let letter = allowed.lexicon().letters(guess)[0];
            // Most letters are missing from half the words, and then no family can be larger.
            let (shown, size) = match candidates.len() - holders.get(&letter).unwrap_or(&0) {
                missing if missing * 2 >= candidates.len() => (MISS, missing),
                _ => largest_family(candidates, letter),
            };
            if size < candidates.len() {
                replies.push((shown == MISS, size, guess));
            }
        }
        replies.sort_unstable();
        let listed = replies.into_iter().map(|(is_miss, _, guess)| Step {
            guess,
            cost: is_miss.into(),
            floor: 0,
        });
        Ok(Steps {
            listed: listed.collect(),
            is_complete: true,
            work: ((candidates.len() + 8) * WORK_PER_WORD) as u64,
        })
    }

    /// A letter that has been tried rules nothing out again, so it may stay among the moves.
    fn after(&self, remaining: &Remaining, guess: WordId) -> Remaining {
        let letter = remaining.allowed.lexicon().letters(guess)[0];
        Remaining {
            candidates: kept(&remaining.candidates, letter),
            allowed: remaining.allowed.clone(),
        }
    }

    fn last_cost(&self) -> u32 {
        0
    }

    fn hint_work(&self) -> u64 {
        15_000_000
    }
}
