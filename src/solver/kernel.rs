//! The vector kernel: one word scored against a batch of others, a whole vector at a step.

use fearless_simd::{Select, Simd, SimdBase, dispatch};

use super::lanes::{BLOCK, Block, Code};
use super::pattern::LONGEST;
use super::space::{Scoring, Space};
use crate::words::WordId;

/// The part that the single word plays. The words of the batch play the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Guess,
    Secret,
}

/// Words laid out for scoring in bulk.
pub(super) struct Batch<'a, C> {
    space: &'a Space,
    words: Vec<WordId>,
    /// For each block of words, their first letters, then their second letters, and so on.
    letters: Vec<Block<C>>,
}

impl<'a, C: Code> Batch<'a, C> {
    pub fn new(space: &'a Space, words: Vec<WordId>) -> Self {
        let mut letters = Vec::new();
        if let Scoring::Wordle(spelling) = space.scoring() {
            letters = vec![Block::default(); words.len().div_ceil(BLOCK) * spelling.length];
            for (words, places) in words.chunks(BLOCK).zip(letters.chunks_mut(spelling.length)) {
                for (lane, &word) in words.iter().enumerate() {
                    for (place, &letter) in places.iter_mut().zip(spelling.of(word)) {
                        place.0[lane] = C::narrow(letter);
                    }
                }
            }
        }
        Self {
            space,
            words,
            letters,
        }
    }

    pub fn words(&self) -> &[WordId] {
        &self.words
    }

    /// How many blocks its words fill. The last may have unused lanes.
    pub fn blocks(&self) -> usize {
        self.words.len().div_ceil(BLOCK)
    }

    /// Fills `out` with the outcomes of `word` against the batch, from its block `first` on.
    pub fn score(&self, word: WordId, role: Role, first: usize, out: &mut [Block<C>]) {
        let Scoring::Wordle(spelling) = self.space.scoring() else {
            return self.look_up(word, role, first, out);
        };
        let word = spelling.of(word);
        let letters = &self.letters[first * word.len()..];
        // Spelling out the cases lets the compiler unroll each, above all for five letters.
        dispatch!(self.space.level(), simd => match (word.len(), role) {
            (5, Role::Guess) => score_blocks(simd, &word[..5], Role::Guess, letters, out),
            (5, Role::Secret) => score_blocks(simd, &word[..5], Role::Secret, letters, out),
            _ => score_blocks(simd, word, role, letters, out),
        });
    }

    fn look_up(&self, word: WordId, role: Role, first: usize, out: &mut [Block<C>]) {
        let lanes = out.iter_mut().flat_map(|block| &mut block.0);
        for (lane, &other) in lanes.zip(&self.words[first * BLOCK..]) {
            let outcome = match role {
                Role::Guess => self.space.outcome(word, other),
                Role::Secret => self.space.outcome(other, word),
            };
            *lane = C::narrow(outcome.0);
        }
    }
}

#[inline(always)]
fn score_blocks<S: Simd, C: Code>(
    simd: S,
    word: &[u32],
    role: Role,
    letters: &[Block<C>],
    out: &mut [Block<C>],
) {
    let (length, lanes) = (word.len(), C::Vector::<S>::LEN);
    let mut single = [C::Vector::<S>::splat(simd, C::narrow(0)); LONGEST];
    let mut many = single;
    for place in 0..length {
        single[place] = C::Vector::<S>::splat(simd, C::narrow(word[place]));
    }
    for (places, out) in letters.chunks_exact(length).zip(out) {
        for step in 0..BLOCK / lanes {
            let span = step * lanes..(step + 1) * lanes;
            for place in 0..length {
                many[place] = C::Vector::<S>::from_slice(simd, &places[place].0[span.clone()]);
            }
            let patterns = match role {
                Role::Guess => score_lanes::<S, C>(simd, &single[..length], &many[..length]),
                Role::Secret => score_lanes::<S, C>(simd, &many[..length], &single[..length]),
            };
            patterns.store_slice(&mut out.0[span]);
        }
    }
}

/// Scores each lane's guess against that lane's secret.
///
/// A letter out of place is misplaced when, leaving out the correct places, the secret has more
/// copies of it than the guess has to its left.
#[inline(always)]
fn score_lanes<S: Simd, C: Code>(
    simd: S,
    guess: &[C::Vector<S>],
    secret: &[C::Vector<S>],
) -> C::Vector<S> {
    let zero = C::Vector::<S>::splat(simd, C::narrow(0));
    let one = C::Vector::<S>::splat(simd, C::narrow(1));
    // 1 where the guess is wrong, and 0 where it is correct.
    let mut open = [zero; LONGEST];
    for place in 0..guess.len() {
        open[place] = guess[place].simd_eq(secret[place]).select(zero, one);
    }
    let mut pattern = zero;
    for (place, &letter) in guess.iter().enumerate() {
        let (mut spare, mut taken) = (zero, zero);
        for other in 0..guess.len() {
            spare = (letter.simd_eq(secret[other])).select(spare + open[other], spare);
        }
        for other in 0..place {
            taken = (letter.simd_eq(guess[other])).select(taken + open[other], taken);
        }
        let wrong = spare.simd_gt(taken).select(one, zero);
        let tile = letter.simd_eq(secret[place]).select(one + one, wrong);
        pattern = pattern + pattern + pattern + tile;
    }
    pattern
}
