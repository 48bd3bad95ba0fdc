//! Times learning a list's spelling beside loading that list, and a guess beyond the list beside a
//! hint within it: `cargo bench --bench spelling -- [LIST]`. The default is the shipped list.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use wordsh::platform::{Native, Watch};
use wordsh::solver::Measure;
use wordsh::solver::hangman::{self, Problem, Slot};
use wordsh::solver::spelling::{Shape, Speller};
use wordsh::words::{Letter, ReadOptions, WordList, read_list};

const ROUNDS: usize = 5;
/// As many spellings as a Hangman hint draws.
const SAMPLE: u16 = 1000;

fn least_time<T>(mut work: impl FnMut() -> T) -> Duration {
    let round = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..ROUNDS).map(round).min().unwrap_or_default()
}

/// Times both kinds of hint for a word of `length` blanks, where each has the most to do.
fn compare_hints(list: &WordList, speller: &Speller, length: usize) {
    let lexicon = list.lexicon(length);
    let candidates: Vec<_> = lexicon.ids().collect();
    let problem = |slots| Problem {
        slots,
        guessed: &[],
        misses_left: 6,
    };
    let slots = [Slot {
        lexicon: &lexicon,
        candidates: &candidates,
    }];
    let within = least_time(|| hangman::best(&problem(&slots), 5, &Watch::default()));

    let alphabet: Vec<Letter> = lexicon.alphabet().to_vec();
    let shape = Shape {
        places: vec![alphabet; length],
        needed: Vec::new(),
    };
    let beyond = least_time(|| {
        let sample = speller.unlisted(&shape, &lexicon, SAMPLE, |_| true).words;
        let slots = &[Slot::of(&sample)];
        hangman::rank(
            &Problem {
                slots,
                ..problem(&[])
            },
            Measure::Frequency,
            5,
        )
    });
    let ratio = beyond.div_duration_f64(within);
    println!(
        "{length:2} blanks: beyond the list {beyond:.1?}, within it {within:.1?}, ratio {ratio:.2}"
    );
}

fn main() -> wordsh::Result<()> {
    let named = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with("--"));
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/dictionaries/english.txt");
    let path = PathBuf::from(named.as_deref().unwrap_or(shipped));
    let load = || {
        read_list(
            &Native::default(),
            &path,
            &ReadOptions::default(),
            &Watch::default(),
        )
    };
    let (list, _) = load()?;

    let (loading, learning) = (least_time(load), least_time(|| Speller::learn(&list)));
    println!(
        "{} words: learning {learning:.0?}, loading {loading:.0?}, ratio {:.1}",
        list.entries().count(),
        learning.div_duration_f64(loading)
    );
    let speller = Speller::learn(&list);
    for length in [5, 8, 12] {
        compare_hints(&list, &speller, length);
    }
    Ok(())
}
