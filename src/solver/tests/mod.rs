//! Holds the fast paths to plain, slow versions of the same things, on seeded random games.

mod exact;
mod hint;
mod naive;
mod ranking;

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::space::lanes::available_levels;
use super::{Mode, Problem, Space};
use crate::words::{Entry, Language, Lexicon, WordId};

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
        let is_tabulated = rng.random_bool(0.15);
        let space = if is_tabulated {
            let (words, spread) = (lexicon.len(), *[1, 300].choose(rng).unwrap());
            let outcome = |cell| match cell / words == cell % words {
                true => 0,
                false => rng.random_range(1..=3) * spread,
            };
            Space::tabulated(lexicon, (0..words * words).map(outcome).collect())
        } else {
            Space::wordle(lexicon)
        };
        let mut game = Self::new(space.on_level(*available_levels().choose(rng).unwrap()));
        game.candidates = game.allowed.sample(rng, most_candidates).copied().collect();
        game.candidates.sort();
        game.guesses_left = Some(rng.random_range(1..=6)).filter(|&limit| limit < 6);
        if !is_tabulated {
            game.mode = *[Mode::Normal, Mode::Hard, Mode::Ultra].choose(rng).unwrap();
        }
        game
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
    let outcomes = (0..words * words).map(|cell| u16::from(cell / words != cell % words));
    Game::new(Space::tabulated(lexicon, outcomes.collect()))
}

fn mastermind(pegs: u32, colours: u32) -> Game {
    let code = |number: u32| {
        (0..pegs)
            .rev()
            .map(|peg| number / colours.pow(peg) % colours)
            .collect()
    };
    let codes: Vec<Vec<u32>> = (0..colours.pow(pegs)).map(code).collect();
    let score = |guess: &[u32], secret: &[u32]| {
        let copies = |code: &[u32], colour| code.iter().filter(|&&peg| peg == colour).count();
        let shared = |colour| copies(guess, colour).min(copies(secret, colour));
        let absent = guess.len() - (0..colours).map(shared).sum::<usize>();
        let wrong = guess.iter().zip(secret).filter(|(a, b)| a != b).count();
        (wrong * 5 + absent) as u16
    };
    let outcomes = codes
        .iter()
        .flat_map(|guess| codes.iter().map(|secret| score(guess, secret)));
    let spelling = |code: &Vec<u32>| code.iter().map(u32::to_string).collect::<String>();
    Game::new(Space::tabulated(
        lexicon_of(codes.iter().map(spelling)),
        outcomes.collect(),
    ))
}
