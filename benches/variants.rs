//! Times hints through whole games of every guessing game: `cargo bench --bench variants -- --help`.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Plays games by `hint` through a pipe, and times each hint.
#[derive(Parser)]
struct Arguments {
    /// Another build of `wordsh`, whose Wordle is timed first, for the ratios.
    #[arg(long)]
    peer: Option<PathBuf>,
    /// How many games of each kind to play.
    #[arg(long, default_value_t = 15)]
    games: usize,
    /// Passed by Cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

const GAMES: [&str; 9] = [
    "wordle start",
    "word500 start",
    "wordle-peaks start",
    "fibble start",
    "nerdle start",
    "jotto start",
    "mastermind start",
    "mastermind start --length 5 --colours 8",
    "bulls-and-cows start",
];

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (ours, folder) = (
        Path::new(env!("CARGO_BIN_EXE_wordsh")),
        tempfile::tempdir()?,
    );
    let peer = arguments.peer.as_deref();
    let mut rows =
        Vec::from_iter(peer.map(|peer| ("the peer's wordle".to_owned(), peer, None, GAMES[0])));
    rows.extend(GAMES.map(|start| (start.replace(" start", ""), ours, None, start)));
    for count in [13_000, 130_000] {
        let file = folder.path().join(format!("{count}.txt"));
        std::fs::write(&file, made_up_words(count))?;
        rows.push((
            format!("wordle on {count} made-up words"),
            ours,
            Some(file),
            GAMES[0],
        ));
    }
    println!(
        "{:40}{:>10}{:>8}{:>16}{:>16}",
        "", "first", "ratio", "second, median", "later, slowest"
    );
    let mut yardstick = None;
    for (name, program, list, start) in rows {
        let games = play(program, list.as_deref(), start, arguments.games)?;
        let mut seconds: Vec<_> = games.iter().filter_map(|times| times.get(1)).collect();
        seconds.sort();
        let (first, second) = (games[0][0], seconds[seconds.len() / 2]);
        let slowest = games
            .iter()
            .flat_map(|times| &times[1..])
            .max()
            .ok_or("no later hint")?;
        let ratio = first.div_duration_f64(*yardstick.get_or_insert(first));
        println!("{name:40}{first:>10.0?}{ratio:>8.2}{second:>16.0?}{slowest:>16.0?}");
    }
    Ok(())
}

/// Five-letter words, each letter taken from the same place in some shipped word.
fn made_up_words(count: usize) -> String {
    let (lexicon, random) = (
        wordsh::words::shipped::english().lexicon(5),
        &mut ChaCha8Rng::seed_from_u64(1),
    );
    let real: Vec<_> = lexicon.ids().map(|word| lexicon.letters(word)).collect();
    let mut words = std::collections::BTreeSet::<String>::new();
    while words.len() < count {
        words.insert(
            (0..5)
                .filter_map(|place| Some(real.choose(random)?[place].to_string()))
                .collect(),
        );
    }
    Vec::from_iter(words).join("\n")
}

/// The time of each hint of each game. The very first includes launching and starting the game.
fn play(
    program: &Path,
    list: Option<&Path>,
    start: &str,
    games: usize,
) -> Result<Vec<Vec<Duration>>> {
    let (home, mut launch) = (tempfile::tempdir()?, Some(Instant::now()));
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
        let reply: Value = serde_json::from_str(&replies.next().ok_or("no reply")??)?;
        assert!(reply["ok"] == true, "{reply}");
        Ok(reply)
    };
    if let Some(list) = list {
        ask(&format!("load \"{}\"", list.display()))?;
    }
    let mut all = Vec::new();
    for _ in 0..games {
        let (mut reply, mut times) = (ask(start)?, Vec::new());
        while reply["status"] == "playing" {
            let asked = launch.take().unwrap_or_else(Instant::now);
            let hint = ask("hint")?;
            times.push(asked.elapsed());
            reply = ask(&format!("guess {}", hint["hints"][0]["guess"]))?;
        }
        all.push(times);
    }
    drop(ask);
    child.wait()?;
    Ok(all)
}
