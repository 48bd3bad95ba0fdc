//! The vector kernel: a word scored against a batch of others, a whole vector of them at a step.

use fearless_simd::{Bytes, Select, Simd, SimdBase, SimdMask, dispatch};

use super::features::Feature;
use super::lanes::{BLOCK, Block, Code, set_bits};
use super::pattern::LONGEST;
use super::rule::{Role, Rule};
use super::variants::{score_counts, score_tiles};
use super::{Space, Spelling};
use crate::words::WordId;

/// The most tiles that a byte holds.
const TILES_A_BYTE: usize = 5;

/// Words laid out for scoring in bulk.
pub(crate) struct Batch<'a, C> {
    space: &'a Space,
    words: Vec<WordId>,
    letters: Letters<C>,
}

/// For each block of words, their first letters, then their second letters, and so on.
enum Letters<C> {
    /// Comparing letters is most of the work, so they stay bytes even where outcomes are wider.
    Bytes(Vec<Block<u8>>),
    /// For an alphabet that does not fit a byte.
    Wide(Vec<Block<C>>),
}

/// Evaluates `$body` with `$letters` bound to the blocks of `$batch`, whichever their type.
macro_rules! with_letters {
    ($batch:expr, $letters:ident => $body:expr) => {
        match &$batch.letters {
            Letters::Wide($letters) => $body,
            Letters::Bytes($letters) => $body,
        }
    };
}

fn lay_out<L: Code>(spelling: &Spelling, words: &[WordId]) -> Vec<Block<L>> {
    let mut letters = vec![Block::default(); words.len().div_ceil(BLOCK) * spelling.length];
    for (words, places) in words.chunks(BLOCK).zip(letters.chunks_mut(spelling.length)) {
        for (lane, &word) in words.iter().enumerate() {
            for (place, &letter) in places.iter_mut().zip(spelling.of(word)) {
                place.0[lane] = L::narrow(letter);
            }
        }
    }
    letters
}

impl<'a, C: Code> Batch<'a, C> {
    pub fn new(space: &'a Space, words: Vec<WordId>) -> Self {
        let is_narrow = space.lexicon().alphabet().len() <= 0x100;
        let letters = match (space.rule(), is_narrow) {
            (Rule::Wordle, false) => Letters::Wide(lay_out(space.spelling(), &words)),
            (Rule::Table(_), _) | (_, false) => Letters::Bytes(Vec::new()),
            (_, true) => Letters::Bytes(lay_out(space.spelling(), &words)),
        };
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

    /// A bit for each of its words, in a mask for each block.
    pub fn full_masks(&self) -> Vec<u64> {
        let mask = |words: &[WordId]| u64::MAX >> (BLOCK - words.len());
        self.words.chunks(BLOCK).map(mask).collect()
    }

    /// Fills `out` with the outcomes of `word` against the batch.
    pub fn score(&self, word: WordId, role: Role, out: &mut [Block<C>]) {
        if !self.space.is_wordle() {
            return self.score_variant(&[word], role, 0, out);
        }
        let word = self.space.spelling().of(word);
        with_letters!(self, letters => {
            // The usual length is spelt out so that the compiler unrolls it.
            dispatch!(self.space.level(), simd => match (word.len(), role) {
                (5, Role::Guess) => score_blocks(simd, &word[..5], Role::Guess, letters, out),
                (5, Role::Secret) => score_blocks(simd, &word[..5], Role::Secret, letters, out),
                _ => score_blocks(simd, word, role, letters, out),
            });
        });
    }

    /// By a rule other than Wordle's, scores each of `words` into an equal share of `out`, against
    /// the blocks from `first` on.
    fn score_variant(&self, words: &[WordId], role: Role, first: usize, out: &mut [Block<C>]) {
        let space = self.space;
        let letters = match &self.letters {
            _ if out.is_empty() => return,
            Letters::Bytes(letters) if !letters.is_empty() => letters,
            _ => return self.score_one_by_one(words, role, first, out),
        };
        let (spelling, level) = (space.spelling(), space.level());
        let blocks = &letters[first * spelling.length..];
        match space.rule() {
            Rule::Counts(numbers) if size_of::<C>() == 1 => {
                dispatch!(level, simd => match spelling.length {
                    4 => score_counts(simd, numbers, (spelling, 4), words, blocks, out),
                    5 => score_counts(simd, numbers, (spelling, 5), words, blocks, out),
                    length => score_counts(simd, numbers, (spelling, length), words, blocks, out),
                })
            }
            Rule::Tiles(tiles) => {
                let rule = (tiles, space.lexicon().alphabet().len(), space.win());
                dispatch!(level, simd => score_tiles(simd, rule, spelling, (words, role), blocks, out));
            }
            Rule::Patterns(numbers) => {
                let mut patterns = vec![Block::<u32>::default(); out.len() / words.len()];
                for (&word, out) in words.iter().zip(out.chunks_mut(patterns.len())) {
                    dispatch!(level, simd => score_blocks(simd, spelling.of(word), role, blocks, &mut patterns));
                    for (out, patterns) in out.iter_mut().zip(&patterns) {
                        out.0 = patterns
                            .0
                            .map(|pattern| C::narrow(numbers[pattern as usize]));
                    }
                }
            }
            _ => self.score_one_by_one(words, role, first, out),
        }
    }

    fn score_one_by_one(&self, words: &[WordId], role: Role, first: usize, out: &mut [Block<C>]) {
        for (&word, out) in words.iter().zip(out.chunks_mut(out.len() / words.len())) {
            for (block, others) in out
                .iter_mut()
                .zip(self.words[first * BLOCK..].chunks(BLOCK))
            {
                for (lane, &other) in block.0.iter_mut().zip(others) {
                    *lane = C::narrow(match role {
                        Role::Guess => self.space.number(word, other),
                        Role::Secret => self.space.number(other, word),
                    });
                }
            }
        }
    }

    /// Scores the words of one `block` against `secrets`, into a block of `out` for each secret.
    pub fn score_as_guesses(&self, block: usize, secrets: &[WordId], out: &mut [Block<C>]) {
        if !self.space.is_wordle() {
            return self.score_variant(secrets, Role::Secret, block, &mut out[..secrets.len()]);
        }
        let spelling = self.space.spelling();
        with_letters!(self, letters => {
            let guesses = &letters[block * spelling.length..][..spelling.length];
            dispatch!(self.space.level(), simd => match guesses.len() {
                5 => score_guesses(simd, &guesses[..5], spelling, secrets, out),
                _ => score_guesses(simd, guesses, spelling, secrets, out),
            });
        });
    }

    /// Keeps in `masks` only the words that, as the secret, would tell `guess` what `secret` does.
    pub fn retain_fitting(&self, guess: WordId, secret: WordId, masks: &mut [u64]) {
        let mut outcomes = vec![Block::default(); self.blocks()];
        self.score(guess, Role::Guess, &mut outcomes);
        let told = self.space.number(guess, secret) as usize;
        for (mask, outcomes) in masks.iter_mut().zip(outcomes) {
            let misfits = set_bits(*mask).filter(|&lane| outcomes.0[lane].index() != told);
            misfits.for_each(|lane| *mask ^= 1 << lane);
        }
    }

    /// Keeps in `masks` only the words that have `feature`, or if not `wanted`, that lack it.
    pub fn retain(&self, feature: Feature, wanted: bool, masks: &mut [u64]) {
        with_letters!(self, letters => {
            let blocks = letters.chunks_exact(letters.len() / self.blocks());
            dispatch!(self.space.level(), simd => {
                for (places, mask) in blocks.zip(masks).filter(|(_, mask)| **mask != 0) {
                    let holders = holders(simd, feature, places);
                    *mask &= if wanted { holders } else { !holders };
                }
            });
        });
    }
}

/// A vector for each place in a word.
type Places<S, C> = [<C as Code>::Vector<S>; LONGEST];

/// The same word in every lane.
#[inline(always)]
fn repeat<S: Simd, C: Code>(simd: S, word: &[u32], places: &mut Places<S, C>) {
    for (place, &letter) in places.iter_mut().zip(word) {
        *place = C::splat(simd, letter);
    }
}

/// One vector's worth of the words of a block.
#[inline(always)]
fn load<S: Simd, C: Code>(simd: S, words: &[Block<C>], step: usize, places: &mut Places<S, C>) {
    for (place, letters) in places.iter_mut().zip(words) {
        *place = letters.load(simd, step);
    }
}

#[inline(always)]
fn score_blocks<S: Simd, L: Code, C: Code>(
    simd: S,
    word: &[u32],
    role: Role,
    letters: &[Block<L>],
    out: &mut [Block<C>],
) {
    let length = word.len();
    let [mut one, mut many] = [[L::splat(simd, 0); LONGEST]; 2];
    repeat::<S, L>(simd, word, &mut one);
    let is_lone = |place: usize| word.iter().filter(|&&letter| letter == word[place]).count() == 1;
    let lone_places = match role {
        Role::Guess => (0..length).fold(0, |places, place| {
            places | u32::from(is_lone(place)) << place
        }),
        Role::Secret => 0,
    };
    for (words, out) in letters.chunks_exact(length).zip(out) {
        for step in Block::<L>::steps::<S>() {
            load(simd, words, step, &mut many);
            let (guess, secret) = match role {
                Role::Guess => (&one[..length], &many[..length]),
                Role::Secret => (&many[..length], &one[..length]),
            };
            score_lanes::<S, L, C>(simd, guess, secret, lone_places, out.lanes::<S, L>(step));
        }
    }
}

#[inline(always)]
fn score_guesses<S: Simd, L: Code, C: Code>(
    simd: S,
    guesses: &[Block<L>],
    spelling: &Spelling,
    secrets: &[WordId],
    out: &mut [Block<C>],
) {
    let length = guesses.len();
    let [mut one, mut many] = [[L::splat(simd, 0); LONGEST]; 2];
    for step in Block::<L>::steps::<S>() {
        load(simd, guesses, step, &mut many);
        for (&secret, out) in secrets.iter().zip(&mut *out) {
            repeat::<S, L>(simd, &spelling.of(secret)[..length], &mut one);
            let out = out.lanes::<S, L>(step);
            score_lanes::<S, L, C>(simd, &many[..length], &one[..length], 0, out);
        }
    }
}

/// A bit for each word of a block that has `feature`.
#[inline(always)]
fn holders<S: Simd, C: Code>(simd: S, feature: Feature, places: &[Block<C>]) -> u64 {
    let (letter, places, copies) = match feature {
        Feature::At { letter, place } => (letter, &places[place..=place], 0),
        Feature::MoreThan { letter, copies } => (letter, places, copies),
    };
    let mut holders = 0;
    for step in Block::<C>::steps::<S>() {
        let mut found = C::splat(simd, 0);
        for place in places {
            let here = place.load(simd, step).simd_eq(C::splat(simd, letter));
            found = here.select(found + C::splat(simd, 1), found);
        }
        let enough = found.simd_gt(C::splat(simd, copies));
        holders |= enough.to_bitmask() << (step * C::Vector::<S>::LEN);
    }
    holders
}

/// Scores each lane's guess against that lane's secret, into that lane of `out`.
///
/// A letter out of place is misplaced when, leaving out the correct places, the secret has more
/// copies of it than the guess has to its left. `lone_places` has a bit for each place whose letter
/// is known to occur once in the guess: for those, any copy in the secret will do.
#[inline(always)]
fn score_lanes<S: Simd, L: Code, C: Code>(
    simd: S,
    guess: &[L::Vector<S>],
    secret: &[L::Vector<S>],
    lone_places: u32,
    out: &mut [C],
) {
    let (zero, one) = (L::splat(simd, 0), L::splat(simd, 1));
    // 1 where the guess is wrong, and 0 where it is correct.
    let mut open = [zero; LONGEST];
    for place in 0..guess.len() {
        open[place] = guess[place].simd_eq(secret[place]).select(zero, one);
    }
    // The tiles from the place `stored` on; those before it are in `out`.
    let (mut pattern, mut stored) = (zero, 0);
    for (place, &letter) in guess.iter().enumerate() {
        let is_misplaced = if lone_places >> place & 1 == 1 {
            let mut nearest = letter ^ secret[0];
            for &other in &secret[1..] {
                nearest = nearest.min(letter ^ other);
            }
            nearest.simd_eq(zero)
        } else {
            let (mut spare, mut taken) = (zero, zero);
            for other in 0..guess.len() {
                spare = (letter.simd_eq(secret[other])).select(spare + open[other], spare);
            }
            for other in 0..place {
                taken = (letter.simd_eq(guess[other])).select(taken + open[other], taken);
            }
            spare.simd_gt(taken)
        };
        let wrong = is_misplaced.select(one, zero);
        let tile = letter.simd_eq(secret[place]).select(one + one, wrong);
        pattern = pattern + pattern + pattern + tile;
        let is_full = size_of::<L>() < size_of::<C>() && place + 1 - stored == TILES_A_BYTE;
        if size_of::<L>() == size_of::<C>() && place + 1 == guess.len() {
            // A build for size would not make one step of the loop below.
            C::Vector::<S>::from_bytes(pattern.to_bytes()).store_slice(out);
        } else if is_full || place + 1 == guess.len() {
            // The first tiles replace whatever an earlier word left in `out`.
            let shift = if stored == 0 {
                0
            } else {
                3u32.pow((place + 1 - stored) as u32)
            };
            for (out, &tiles) in out.iter_mut().zip(pattern.as_slice()) {
                *out = C::narrow(Into::<u32>::into(*out) * shift + Into::<u32>::into(tiles));
            }
            (pattern, stored) = (zero, place + 1);
        }
    }
}
