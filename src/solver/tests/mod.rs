//! Holds the fast paths to plain, slow versions of the same things, on seeded random games.

mod exact;
mod hint;
mod naive;
mod ranking;
mod shortcuts;
mod spaces;

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::space::lanes::available_levels;
use super::{Mode, Pattern, Problem, Space, Tile};
use crate::words::{Entry, Language, Lexicon, WordId};
use spaces::{VARIANTS, variant};

pub(super) fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn weighted_lexicon(words: &[(String, f32)]) -> Arc<Lexicon> {
    let entries = words.iter().map(|(text, weight)| Entry {
        weight: *weight,
        ..Entry::plain(text)
    });
    Arc::new(Lexicon::new(Language::default(), entries))
}

fn lexicon_of(words: impl IntoIterator<Item = impl Into<String>>) -> Arc<Lexicon> {
    let plain: Vec<_> = words.into_iter().map(|word| (word.into(), 1.0)).collect();
    weighted_lexicon(&plain)
}

/// The kind of word list to draw.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub words: usize,
    pub length: usize,
    pub alphabet: u32,
    pub heaviest: u32,
}

impl Shape {
    /// Most words differ from an earlier one in one place, which makes traps such as _ATCH.
    pub fn draw(self, rng: &mut ChaCha8Rng) -> Arc<Lexicon> {
        let letter = |rng: &mut ChaCha8Rng| {
            char::from_u32(0x4e00 + rng.random_range(0..self.alphabet)).unwrap()
        };
        let mut words: Vec<Vec<char>> = Vec::new();
        for _ in 0..self.words {
            let mut word = match words.choose(rng) {
                Some(relative) if rng.random_bool(0.7) => relative.clone(),
                _ => (0..self.length).map(|_| letter(rng)).collect(),
            };
            word[rng.random_range(0..self.length)] = letter(rng);
            words.push(word);
        }
        let mut weight = || (self.heaviest >> rng.random_range(0..=self.heaviest.ilog2())) as f32;
        let weighted = words.iter().map(|word| (word.iter().collect(), weight()));
        weighted_lexicon(&weighted.collect::<Vec<_>>())
    }
}

/// Owns what a [`Problem`] borrows.
pub(super) struct Game {
    space: Space,
    candidates: Vec<WordId>,
    allowed: Vec<WordId>,
    mode: Mode,
    guesses_left: Option<u32>,
}

impl Game {
    /// Every word is a candidate, and there is no limit.
    pub fn new(space: Space) -> Self {
        let words: Vec<_> = space.lexicon().ids().collect();
        Self {
            space,
            candidates: words.clone(),
            allowed: words,
            mode: Mode::Normal,
            guesses_left: None,
        }
    }

    /// A game of at most `most_candidates`, in any mode, with any limit, on any instruction set.
    fn random(seed: u64, most_candidates: usize, most_words: usize) -> Self {
        let rng = &mut seeded(seed);
        let shape = Shape {
            words: rng.random_range(1..=most_words),
            length: *[3, 3, 4, 5, 5, 6, 9, 12].choose(rng).unwrap(),
            alphabet: rng.random_range(3..=12),
            heaviest: *[1, 1, 7, 60_000].choose(rng).unwrap(),
        };
        let lexicon = shape.draw(rng);
        let space = match rng.random_bool(0.35) {
            true => variant(lexicon, rng.random_range(0..VARIANTS), rng).0,
            false => Space::wordle(lexicon),
        };
        let mut game = Self::new(space.on_level(*available_levels().choose(rng).unwrap()));
        game.candidates = game.allowed.sample(rng, most_candidates).copied().collect();
        game.candidates.sort();
        game.guesses_left = Some(rng.random_range(1..=6)).filter(|&limit| limit < 6);
        game.mode = *[Mode::Normal, Mode::Hard, Mode::Ultra].choose(rng).unwrap();
        game
    }

    pub fn on_level(self, level: fearless_simd::Level) -> Self {
        Self {
            space: self.space.on_level(level),
            ..self
        }
    }

    pub fn problem(&self) -> Problem<'_> {
        Problem {
            space: &self.space,
            candidates: &self.candidates,
            allowed: &self.allowed,
            mode: self.mode,
            guesses_left: self.guesses_left,
        }
    }
}

/// A game too large for the naive search, but quick for the real one.
fn middling_game(seed: u64, mode: Mode, heaviest: u32) -> Game {
    let shape = Shape {
        words: 500,
        length: 4,
        alphabet: 14,
        heaviest,
    };
    let mut game = Game::new(Space::wordle(shape.draw(&mut seeded(seed))));
    game.candidates.retain(|word| word.0 % 3 == 0);
    game.mode = mode;
    game
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.unwrap().install(work)
}

/// A game in which a wrong guess tells nothing, so that it can last as long as its list.
fn blind_game(words: usize) -> Game {
    let lexicon = lexicon_of((0..words).map(|number| format!("{number:04}")));
    let ids = Vec::from_iter(lexicon.ids());
    Game::new(Space::from_table(
        lexicon,
        &ids,
        &ids,
        vec![0; words * words],
    ))
}

/// The outcome of each pattern in a game that tells `code(correct tiles, misplaced tiles)`.
fn by_counts(length: usize, code: impl Fn(u16, u16) -> u16) -> Vec<u16> {
    let outcome = |pattern| {
        let tiles = Pattern(pattern).tiles(length);
        let count = |kind| tiles.iter().filter(|&&tile| tile == kind).count() as u16;
        code(count(Tile::Correct), count(Tile::Misplaced))
    };
    (0..3u32.pow(length as u32)).map(outcome).collect()
}

pub(super) fn mastermind(pegs: u32, colours: u32) -> Game {
    let code = |number: u32| {
        let pegs = (0..pegs)
            .rev()
            .map(|peg| number / colours.pow(peg) % colours);
        pegs.map(|peg| peg.to_string()).collect::<String>()
    };
    let lexicon = lexicon_of((0..colours.pow(pegs)).map(code));
    Game::new(Space::from_patterns(
        lexicon,
        by_counts(pegs as usize, |black, white| 10 * black + white),
    ))
}
