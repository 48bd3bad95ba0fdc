//! Hints in every shipped guessing game: `cargo bench --bench games -- [--released PROGRAM]`.
//!
//! The first hint is timed from launch. Ratios are to Wordle's first hint in `PROGRAM`, an earlier
//! release, or else in this one.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GAMES: [&str; 9] = [
    "wordle",
    "word500",
    "wordle-peaks",
    "fibble",
    "nerdle",
    "jotto",
    "mastermind",
    "bulls-and-cows",
    "mastermind --length 5 --colours 8",
];
/// How many games of each are played by their hints.
const ROUNDS: usize = 12;

/// The time from launch to the first hint, and the times of the hints after the first move, ascending.
fn hints(program: &str, game: &str) -> Result<(Duration, Vec<Duration>)> {
    let home = tempfile::tempdir()?;
    let launch = Instant::now();
    let mut command = Command::new(program);
    command
        .env("WORDSH_HOME", home.path())
        .args(["--json", "--seed", "1"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut input, output) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .ok_or("no pipes")?;
    let mut replies = BufReader::new(output).lines();
    let mut ask = move |line: &str| -> Result<Value> {
        writeln!(input, "{line}")?;
        Ok(serde_json::from_str(&replies.next().ok_or("no reply")??)?)
    };
    let (name, options) = game.split_once(' ').unwrap_or((game, ""));
    let (mut opening, mut later) = (None, Vec::new());
    for _ in 0..ROUNDS {
        ask(&format!("{name} start {options}"))?;
        if opening.is_none() {
            opening = Some((ask("hint")?, launch.elapsed()));
        }
        let mut hint = opening.clone().ok_or("no hint")?.0;
        while ask(&format!("guess {}", hint["hints"][0]["guess"]))?["status"] == "playing" {
            let start = Instant::now();
            hint = ask("hint")?;
            later.push(start.elapsed());
        }
    }
    drop(ask);
    child.wait()?;
    later.sort();
    Ok((opening.ok_or("no hint")?.1, later))
}

fn main() -> Result<()> {
    let own = env!("CARGO_BIN_EXE_wordsh");
    let released = std::env::args()
        .skip_while(|word| word != "--released")
        .nth(1);
    let rows = released
        .iter()
        .map(|program| ("wordle, released", &**program, GAMES[0]));
    println!(
        "{:36}{:>10}{:>7}{:>14}{:>10}",
        "", "First", "Ratio", "Later: median", "slowest"
    );
    let mut unit = None;
    for (label, program, game) in rows.chain(GAMES.map(|game| (game, own, game))) {
        let (first, later) = hints(program, game)?;
        let ratio = first.div_duration_f64(*unit.get_or_insert(first));
        let (median, slowest) = (later[later.len() / 2], later[later.len() - 1]);
        println!("{label:36}{first:>10.2?}{ratio:>7.2}{median:>14.1?}{slowest:>10.1?}");
    }
    Ok(())
}
