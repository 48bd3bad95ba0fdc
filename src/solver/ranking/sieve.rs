//! The sizes of a guess's groups, found without scoring each candidate.
//!
//! Two candidates get the same pattern exactly when they share the same features of the guess (see
//! `features.rs`). So the candidates, a bit each, are sifted through the guess's letters in turn,
//! 512 at a step, and guesses that begin alike share that work. This beats a histogram while the
//! groups are few, as they are up to five letters.

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd, SimdBase, SimdInt, dispatch, u64x8};

use crate::solver::space::{Space, Spelling};
use crate::words::WordId;

const LONGEST: usize = 5;
/// With fewer candidates a histogram is as quick, and with more the groups leave the cache.
const WORTHWHILE: RangeInclusive<usize> = 300..=20_000;
const LANES: usize = 8;
/// A letter has two features, which divide a group into four parts.
const PARTS: usize = 4;
/// Three counts share a lane, so that one sum across the lanes serves them all.
const COUNT_BITS: u32 = 21;

/// A bit for each of 512 candidates.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bits([u64; LANES]);

impl Bits {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::from_slice(simd, &self.0)
    }
}

/// For each feature, the candidates that have it.
pub(crate) struct Sieve<'a> {
    spelling: &'a Spelling,
    level: Level,
    everyone: Tray,
    /// How many [`Bits`] a set of candidates takes.
    width: usize,
    /// For each letter: who has it at each place, then who has more than 0, 1, ... copies.
    holders: Vec<Bits>,
}

/// The groups that some first letters of a guess make.
#[derive(Default)]
struct Tray {
    sets: Vec<Bits>,
    /// The size of each set, empty ones included.
    sizes: Vec<u32>,
    /// Which sets are not empty.
    filled: Vec<usize>,
}

/// Working space for one sieve: the last guess, and the groups after each of its letters.
#[derive(Default)]
pub(crate) struct Trays {
    guess: Vec<u32>,
    after: [Tray; LONGEST],
}

impl<'a> Sieve<'a> {
    /// A sieve for these `candidates`, if the game is Wordle and one would pay.
    pub fn new(space: &'a Space, candidates: &[WordId]) -> Option<Self> {
        let spelling = space.is_wordle().then(|| space.spelling())?;
        if spelling.length > LONGEST || !WORTHWHILE.contains(&candidates.len()) {
            return None;
        }
        let width = candidates.len().div_ceil(64 * LANES);
        let features = space.lexicon().alphabet().len() * 2 * spelling.length;
        let mut sets = vec![Bits::default(); width];
        let mut holders = vec![Bits::default(); features * width];
        for (index, &candidate) in candidates.iter().enumerate() {
            let add = |set: &mut [Bits]| {
                set[index / 64 / LANES].0[index / 64 % LANES] |= 1 << (index % 64)
            };
            add(&mut sets);
            let word = spelling.of(candidate);
            for row in (0..word.len()).flat_map(|place| rows(word, place)) {
                add(&mut holders[row * width..]);
            }
        }
        let everyone = Tray {
            sets,
            sizes: vec![candidates.len() as u32],
            filled: vec![0],
        };
        Some(Self {
            spelling,
            level: space.level(),
            everyone,
            width,
            holders,
        })
    }

    /// The sizes of the groups that `guess` makes, in any order, with zeros among them.
    pub fn sizes<'t>(&self, guess: WordId, trays: &'t mut Trays) -> &'t [u32] {
        let guess = self.spelling.of(guess);
        let last = guess.len() - 1;
        let shared = guess
            .iter()
            .zip(&trays.guess)
            .take_while(|(new, old)| new == old)
            .count();
        for place in shared..=last {
            let (earlier, later) = trays.after.split_at_mut(place);
            let (from, into) = (earlier.last().unwrap_or(&self.everyone), &mut later[0]);
            let features =
                rows(guess, place).map(|row| &self.holders[row * self.width..][..self.width]);
            dispatch!(self.level, simd => match place < last {
                true => sift::<_, true>(simd, from, features, into),
                false => sift::<_, false>(simd, from, features, into),
            });
        }
        guess.clone_into(&mut trays.guess);
        &trays.after[last].sizes
    }
}

/// The rows of the two features that `word` has for its letter at `place`.
fn rows(word: &[u32], place: usize) -> [usize; 2] {
    let copies_before = word[..place]
        .iter()
        .filter(|&&letter| letter == word[place])
        .count();
    let first = word[place] as usize * 2 * word.len();
    [first + place, first + word.len() + copies_before]
}

/// Divides each group of `from` by two features. Unless it must `KEEP` the parts, it only counts.
#[inline(always)]
fn sift<S: Simd, const KEEP: bool>(
    simd: S,
    from: &Tray,
    [here, enough]: [&[Bits]; 2],
    into: &mut Tray,
) {
    let (width, slots) = (here.len(), PARTS * from.filled.len());
    into.sizes.resize(slots, 0);
    if KEEP && into.sets.len() < slots * width {
        into.sets.resize(slots * width, Bits::default());
    }
    for (index, (&group, sizes)) in from
        .filled
        .iter()
        .zip(into.sizes.as_chunks_mut::<PARTS>().0)
        .enumerate()
    {
        let set = &from.sets[group * width..][..width];
        let [mut placed, mut present, mut both] = [u64x8::splat(simd, 0); 3];
        for (step, ((set, here), enough)) in set.iter().zip(here).zip(enough).enumerate() {
            let set = set.load(simd);
            let (here, enough) = (set & here.load(simd), set & enough.load(simd));
            let common = here & enough;
            placed += here.count_ones();
            present += enough.count_ones();
            both += common.count_ones();
            if KEEP {
                let parts = [
                    common,
                    here ^ common,
                    enough ^ common,
                    set ^ (here | enough),
                ];
                for (part, bits) in parts.into_iter().enumerate() {
                    bits.store_slice(&mut into.sets[(index * PARTS + part) * width + step].0);
                }
            }
        }
        let counts = (placed + (present << COUNT_BITS) + (both << (2 * COUNT_BITS))).reduce_sum();
        let [placed, present, both] =
            [0, 1, 2].map(|field| (counts >> (field * COUNT_BITS)) as u32 % (1 << COUNT_BITS));
        *sizes = [
            both,
            placed - both,
            present - both,
            from.sizes[group] + both - placed - present,
        ];
    }
    if KEEP {
        // Without a branch, which would be mispredicted.
        into.filled.resize(slots + 1, 0);
        let mut found = 0;
        for (slot, &size) in into.sizes.iter().enumerate() {
            into.filled[found] = slot;
            found += usize::from(size > 0);
        }
        into.filled.truncate(found);
    }
}
