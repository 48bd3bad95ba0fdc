//! Shows that loading takes time in step with a list's size: `cargo bench --bench loading`.

use std::fmt::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use wordsh::platform::{Native, Watch};
use wordsh::words::{ReadOptions, read_list, shipped};

const SIZES: [usize; 2] = [300_000, 3_000_000];
const RUNS: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Format {
    Lines,
    Cyrillic,
    Csv,
    Json,
}

/// Random words in no order, which is the hardest case for finding repeats.
fn list(format: Format, size: usize) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let alphabet = match format {
        Format::Cyrillic => 'а'..='я',
        _ => 'a'..='z',
    };
    let (mut text, between, end) = match format {
        Format::Csv => ("word,count\n".to_owned(), "\n", ""),
        Format::Json => ("[\"".to_owned(), "\",\"", "\"]"),
        _ => (String::new(), "\n", ""),
    };
    for place in 1..=size {
        for _ in 0..random.random_range(5..=12) {
            text.push(random.random_range(alphabet.clone()));
        }
        if let Format::Csv = format {
            write!(text, ",{}", random.random_range(1..100_000)).unwrap();
        }
        text.push_str(if place < size { between } else { end });
    }
    text
}

fn time_to_load(path: &Path, size: usize) -> Duration {
    let start = Instant::now();
    let (_, report) = read_list(
        &Native::default(),
        path,
        &ReadOptions::default(),
        &Watch::default(),
    )
    .unwrap();
    let elapsed = start.elapsed();
    let skipped: usize = report.skipped.iter().map(|skipped| skipped.count).sum();
    assert_eq!(report.words + skipped, size);
    elapsed
}

fn main() {
    let start = Instant::now();
    let english = shipped::english();
    let parsed = start.elapsed();
    let words = english.lexicon(5).len();
    let ready = start.elapsed();
    println!("shipped English: parsed in {parsed:.1?}, {words} words of five in {ready:.1?}\n");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("list");
    println!(
        "{:10}{:>12}{:>12}{:>8}",
        "words", SIZES[0], SIZES[1], "ratio"
    );
    for format in [Format::Lines, Format::Cyrillic, Format::Csv, Format::Json] {
        let [small, large] = SIZES.map(|size| {
            std::fs::write(&path, list(format, size)).unwrap();
            (0..RUNS).map(|_| time_to_load(&path, size)).min().unwrap()
        });
        let (name, ratio) = (format!("{format:?}"), large.div_duration_f64(small));
        println!("{name:10}{small:>12.0?}{large:>12.2?}{ratio:>8.1}");
    }
}
