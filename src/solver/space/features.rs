//! A Wordle word as a set of features, such as "has E third" and "has two Es or more".
//!
//! A pattern tells exactly which of the guess's features the secret shares. Hard mode requires
//! those features of later guesses, and ultra mode forbids the guess's others as well.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Spelling;
use super::mode::Mode;
use crate::solver::key::{Key, Kind};
use crate::words::WordId;

/// A feature's number.
pub(crate) type FeatureId = u32;

/// Something that a word may have.
#[derive(Clone, Copy)]
pub(crate) enum Feature {
    At { letter: u32, place: usize },
    MoreThan { letter: u32, copies: u32 },
}

/// The features of every word: two for each of its letters.
pub(crate) struct Features {
    length: usize,
    alphabet: usize,
    ids: Vec<FeatureId>,
}

/// With more distinct tests than this, a guess is hardly ever redundant.
const MOST_TESTS: usize = 1024;
/// How many of the guesses kept a guess is compared with, as rows of [`STRIP`] bits.
const MOST_STRIPS: usize = 16;
const STRIP_WORDS: usize = 4;
const STRIP: usize = STRIP_WORDS * 64;

impl Features {
    pub fn new(spelling: &Spelling, alphabet: usize) -> Self {
        let length = spelling.length;
        let id = |row: usize, letter: u32| (row * alphabet) as u32 + letter;
        let mut ids = Vec::new();
        for word in spelling.words() {
            let copies_before = |at: usize| word[..at].iter().filter(|&&l| l == word[at]).count();
            ids.extend((0..length).map(|place| id(place, word[place])));
            ids.extend((0..length).map(|place| id(length + copies_before(place), word[place])));
        }
        Self {
            length,
            alphabet,
            ids,
        }
    }

    pub fn of(&self, word: WordId) -> &[FeatureId] {
        &self.ids[word.index() * 2 * self.length..][..2 * self.length]
    }

    pub fn meaning(&self, id: FeatureId) -> Feature {
        let (row, letter) = (id as usize / self.alphabet, id % self.alphabet as u32);
        match row.checked_sub(self.length) {
            None => Feature::At { letter, place: row },
            Some(copies) => Feature::MoreThan {
                letter,
                copies: copies as u32,
            },
        }
    }

    /// Each feature of `guess`, and whether `secret` shares it.
    pub fn clue(&self, guess: WordId, secret: WordId) -> impl Iterator<Item = (FeatureId, bool)> {
        let secret = self.of(secret);
        let shares = move |id| secret.iter().fold(false, |found, &own| found | (own == id));
        self.of(guess).iter().map(move |&id| (id, shares(id)))
    }

    /// The guesses of `others` that best play on `candidates`, or on any subset, can need.
    pub fn needed(
        &self,
        candidates: &[WordId],
        others: Vec<WordId>,
        mode: Mode,
        is_wordle: bool,
    ) -> Vec<WordId> {
        let mut holders = vec![Key::default(); 2 * self.length * self.alphabet];
        let mut everyone = Key::default();
        for &word in candidates {
            let key = Key::of(Kind::Word, word.0);
            everyone += key;
            for &id in self.of(word) {
                holders[id as usize] += key;
            }
        }
        match mode {
            Mode::Normal if is_wordle => {
                self.without_dominated(candidates, others, &holders, everyone)
            }
            Mode::Normal | Mode::Hard => self.without_twins(others, &holders),
            Mode::Ultra => others,
        }
    }

    /// Keeps one of each set of guesses that differ only in features that no candidate has.
    fn without_twins(&self, mut guesses: Vec<WordId>, holders: &[Key]) -> Vec<WordId> {
        let key_if_held = |(id, &holders): (FeatureId, &Key)| match holders {
            Key(0, 0) => holders,
            _ => Key::of(Kind::Feature, id),
        };
        let keys: Vec<_> = (0u32..).zip(holders).map(key_if_held).collect();
        let held = |guess| self.of(guess).iter().map(|&id| keys[id as usize]).sum();
        let mut seen = FxHashSet::<Key>::with_capacity_and_hasher(guesses.len(), <_>::default());
        guesses.retain(|&guess| seen.insert(held(guess)));
        guesses
    }

    /// Drops each guess whose tests another guess makes too. The rest come with most tests first.
    ///
    /// A test is a way of dividing the candidates in two. Several features may make the same one.
    fn without_dominated(
        &self,
        candidates: &[WordId],
        mut others: Vec<WordId>,
        holders: &[Key],
        everyone: Key,
    ) -> Vec<WordId> {
        // Test 0 divides nothing, and counts as made by every guess.
        let mut numbers = FxHashMap::from_iter([(Key::default(), 0)]);
        let number = |&holders: &Key| {
            let next = numbers.len();
            *(numbers.entry(holders.min(everyone.without(holders)))).or_insert(next)
        };
        let test_of: Vec<usize> = holders.iter().map(number).collect();
        if numbers.len() > MOST_TESTS {
            return others;
        }
        let tests = |guess| self.of(guess).iter().map(|&id| test_of[id as usize]);

        let mut by_idle_tests = vec![Vec::new(); 2 * self.length + 1];
        for guess in others.drain(..) {
            by_idle_tests[tests(guess).filter(|&test| test == 0).count()].push(guess);
        }
        let mut kept = Makers::new(numbers.len());
        candidates.iter().for_each(|&word| kept.add(tests(word)));
        for guess in by_idle_tests.into_iter().flatten() {
            if !kept.any_makes(tests(guess)) {
                kept.add(tests(guess));
                others.push(guess);
            }
        }
        others
    }
}

/// For each test, a bit for each guess that makes it.
struct Makers {
    tests: usize,
    guesses: usize,
    /// Every test's bits for the first [`STRIP`] guesses, then for the next, and so on.
    strips: Vec<[u64; STRIP_WORDS]>,
}

impl Makers {
    fn new(tests: usize) -> Self {
        Self {
            tests,
            guesses: 0,
            strips: Vec::new(),
        }
    }

    fn add(&mut self, tests: impl Iterator<Item = usize>) {
        let (strip, bit) = (self.guesses / STRIP, self.guesses % STRIP);
        if strip < MOST_STRIPS {
            (self.strips).resize((strip + 1) * self.tests, [0; STRIP_WORDS]);
            for test in tests.chain([0]) {
                self.strips[strip * self.tests + test][bit / 64] |= 1 << (bit % 64);
            }
            self.guesses += 1;
        }
    }

    /// Whether some one guess makes all of `tests`.
    fn any_makes(&self, tests: impl Iterator<Item = usize> + Clone) -> bool {
        self.strips.chunks_exact(self.tests).any(|strip| {
            let mut makers = strip[0];
            for test in tests.clone() {
                makers = std::array::from_fn(|word| makers[word] & strip[test][word]);
            }
            makers != [0; STRIP_WORDS]
        })
    }
}
