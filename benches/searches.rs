//! Times the Hangman and Quordle hints over whole games on the shipped dictionary, beside the
//! one-move ranking of the same positions: `cargo bench --bench searches`.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use wordsh::platform::Watch;
use wordsh::solver::hangman::{self, Problem, Slot};
use wordsh::solver::quordle::{self, Boards};
use wordsh::solver::{Measure, Space};
use wordsh::words::{Lexicon, Standing, WordId, shipped};

/// How many moves each hint lists.
const TOP: usize = 5;

#[derive(Default)]
struct Times {
    best: Vec<Duration>,
    rank: Vec<Duration>,
}

impl Times {
    /// Times both on one position, and returns what `best` found.
    fn take<T, U>(&mut self, best: impl FnOnce() -> T, rank: impl FnOnce() -> U) -> T {
        let start = Instant::now();
        std::hint::black_box(rank());
        self.rank.push(start.elapsed());
        let start = Instant::now();
        let found = best();
        self.best.push(start.elapsed());
        found
    }

    fn report(mut self, game: &str) {
        self.best.sort();
        let count = self.best.len();
        let [median, p99, slowest] =
            [50, 99, 100].map(|share| self.best[(count - 1) * share / 100]);
        let total = |times: &[Duration]| times.iter().sum::<Duration>();
        let ratio = total(&self.best).div_duration_f64(total(&self.rank));
        println!(
            "{game}: {count} hints, median {median:.1?}, 99% within {p99:.1?}, \
             slowest {slowest:.1?}; {ratio:.1} times the one-move ranking"
        );
    }
}

fn secrets(lexicon: &Lexicon, count: usize, random: &mut ChaCha8Rng) -> Vec<WordId> {
    let common: Vec<_> = lexicon.ids_from(Standing::Secret).collect();
    common.sample(random, count).copied().collect()
}

fn play_hangman(lexicon: &Lexicon, secret: WordId, times: &mut Times) {
    let (mut guessed, mut misses_left) = (Vec::new(), 6);
    let mut candidates: Vec<_> = lexicon.ids().collect();
    let letters = lexicon.letters(secret);
    while misses_left > 0 && letters.iter().any(|letter| !guessed.contains(letter)) {
        let problem = Problem {
            slots: &[Slot {
                lexicon,
                candidates: &candidates,
            }],
            guessed: &guessed,
            misses_left,
        };
        let found = times.take(
            || hangman::best(&problem, TOP, &Watch::default()),
            || hangman::rank(&problem, Measure::Frequency, TOP),
        );
        let letter = found.unwrap().hints[0].guess;
        let shown = |word| lexicon.letters(word).iter().map(|&at| at == letter);
        candidates.retain(|&word| shown(word).eq(shown(secret)));
        misses_left -= u32::from(!letters.contains(&letter));
        guessed.push(letter);
    }
}

fn play_quordle(space: &Space, secrets: &[WordId], times: &mut Times) {
    let (watch, mut guesses_left) = (Watch::default(), Some(9));
    let allowed: Vec<_> = space.lexicon().ids().collect();
    let mut open: Vec<_> = secrets.iter().map(|&one| (one, allowed.clone())).collect();
    while !open.is_empty() {
        let candidates: Vec<_> = open.iter().map(|(_, words)| &words[..]).collect();
        let position = Boards {
            space,
            boards: &candidates,
            hidden: 0,
            allowed: &allowed,
            guesses_left,
        };
        let found = times.take(
            || quordle::best(&position, TOP, &watch),
            || quordle::rank(&position, Measure::Entropy, TOP, &watch),
        );
        let guess = found.unwrap().hints[0].guess;
        open.retain_mut(|(secret, words)| {
            words.retain(|&word| space.outcome(guess, word) == space.outcome(guess, *secret));
            *secret != guess
        });
        guesses_left = guesses_left.filter(|&left| left > 1).map(|left| left - 1);
    }
}

fn main() {
    let (english, random) = (shipped::english(), &mut ChaCha8Rng::seed_from_u64(1));

    let mut times = Times::default();
    for length in 4..=12 {
        let lexicon = english.lexicon(length);
        for secret in secrets(&lexicon, 8, random) {
            play_hangman(&lexicon, secret, &mut times);
        }
    }
    times.report("Hangman");

    let (mut times, space) = (Times::default(), Space::wordle(english.lexicon(5)));
    for _ in 0..50 {
        play_quordle(&space, &secrets(space.lexicon(), 4, random), &mut times);
    }
    times.report("Quordle");
}
