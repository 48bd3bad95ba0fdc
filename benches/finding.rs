//! Times `find` against `grep -E`, and `anagram` against `hint`: `cargo bench --bench finding`.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::{Duration, Instant};

use wordsh::words::{Constraint, Constraints, shipped};

const RUNS: usize = 21;

/// Patterns, each with the regular expression that asks the same.
const PATTERNS: [(&str, &str); 5] = [
    ("ba???a", "^ba[a-z]{3}a$"),
    ("??[aeiou]?e", "^[a-z]{2}[aeiou][a-z]e$"),
    ("*ology", "ology$"),
    ("c*t?on", "^c.*t[a-z]on$"),
    ("*q*z*", "q.*z"),
];
const ANAGRAMS: [&str; 2] = ["williamshakespe", "representations"];

/// The median time that `run` takes, and what it gives.
fn median<T>(mut run: impl FnMut() -> T) -> (Duration, T) {
    let timed = |_| {
        let (start, result) = (Instant::now(), run());
        (start.elapsed(), result)
    };
    let mut runs: Vec<_> = ((0..RUNS).map(timed)).collect();
    runs.sort_by_key(|run| run.0);
    runs.swap_remove(RUNS / 2)
}

/// The time from a program's launch to its end, and the lines that it writes.
fn launch(command: &mut Command) -> (Duration, BTreeSet<String>) {
    let (time, output) = median(|| command.output().expect("the program runs"));
    assert!(output.status.success(), "{command:?} failed");
    let lines = String::from_utf8_lossy(&output.stdout);
    (time, lines.lines().map(str::to_owned).collect())
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    let wordsh = |commands: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wordsh"));
        launch(
            command
                .env("WORDSH_HOME", home.path())
                .args(["-c", commands]),
        )
    };
    let (english, file) = (shipped::english(), home.path().join("words.txt"));
    let lines = english.entries().flat_map(|(entry, _)| [entry.text, "\n"]);
    std::fs::write(&file, lines.collect::<String>()).unwrap();

    println!("Start-up alone takes {:.1?}.\n", wordsh("quit").0);
    println!(
        "{:14}{:>7}{:>10}{:>10}{:>7}{:>14}{:>7}",
        "pattern", "words", "grep -E", "wordsh", "ratio", "later search", "ratio"
    );
    for (pattern, regex) in PATTERNS {
        let (grep, expected) = launch(Command::new("grep").args(["-E", regex]).arg(&file));
        let (whole, found) = wordsh(&format!("find {pattern}"));
        assert_eq!(found, expected, "{pattern}");
        let given = || [Constraint::Pattern(pattern.to_owned())];
        let (search, _) =
            median(|| english.find(&Constraints::new(english.language(), given()).unwrap()));
        let ratios = [whole, search].map(|time| time.div_duration_f64(grep));
        println!(
            "{pattern:14}{:>7}{grep:>10.1?}{whole:>10.1?}{:>7.2}{search:>14.2?}{:>7.2}",
            found.len(),
            ratios[0],
            ratios[1]
        );
    }

    let (hint, _) = wordsh("guess crane bbybb; hint");
    println!("\nA hint after one guess takes {hint:.1?}, as a whole process.");
    for letters in ANAGRAMS {
        let (time, found) = wordsh(&format!("anagram {letters} --words 2"));
        let ratio = time.div_duration_f64(hint);
        println!(
            "{letters}: {} anagrams in {time:.1?}, {ratio:.2} of a hint",
            found.len()
        );
    }
}
