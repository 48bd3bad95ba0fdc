//! Dealing and solving the scripted puzzles, against a Wordle hint: `cargo bench --bench puzzles`.
//!
//! Each is timed as a whole process on the shipped list, so reading and indexing that is included.

use std::process::Command;
use std::time::{Duration, Instant};

const RUNS: usize = 21;

/// The first is the unit. A dealt puzzle differs from run to run.
const COMMANDS: &[&str] = &[
    "guess crane bbybb; hint",
    "wordle start; hint",
    "spelling-bee start",
    "letter-boxed start",
    "boggle start",
    "letter-boxed start; solve",
    "solve spelling-bee --puzzle raegint",
    "solve letter-boxed --puzzle rme-wcl-kgt-ipa",
    "solve letter-boxed --puzzle jqx-zvk-aeu-nro",
    "solve boggle --puzzle pers-latg-sine-ters",
    "boggle start; solve",
    "waffle start",
    "waffle start; hint",
    "groups start",
    "groups start; hint",
    "word-search start",
    "word-search start; hint",
    "ghost start",
    "ghost start; hint",
    "ghost start --puzzle st; hint",
    "solve ghost",
];

/// The times from launch to the end of `commands`, ascending.
fn times(commands: &str) -> Vec<Duration> {
    let home = tempfile::tempdir().expect("a temporary folder");
    let time = |seed: usize| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_wordsh"));
        program.env("WORDSH_HOME", home.path());
        program.args(["--seed", &seed.to_string(), "-c", commands]);
        let launch = Instant::now();
        let output = program.output().expect("the program runs");
        assert!(output.status.success(), "{commands}: {output:?}");
        launch.elapsed()
    };
    let mut times = Vec::from_iter((0..RUNS).map(time));
    times.sort();
    times
}

fn main() {
    println!("{:46}{:>10}{:>7}{:>10}", "", "Median", "Ratio", "Slowest");
    let mut unit = None;
    for commands in COMMANDS {
        let times = times(commands);
        let (median, slowest) = (times[RUNS / 2], times[RUNS - 1]);
        let ratio = median.div_duration_f64(*unit.get_or_insert(median));
        println!("{commands:46}{median:>10.1?}{ratio:>7.2}{slowest:>10.1?}");
    }
}
