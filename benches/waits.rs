//! The longest waits, each from launch: `cargo bench --bench waits -- [LISTS] [--released PROGRAM]`.
//!
//! A unit is Wordle's `guess crane bbybg; hint` in the same run. `LISTS` is the folder of Wordle's own
//! lists, for the rows that need them, and `PROGRAM` an earlier release to time beside this one.

mod memory;
mod run;

use std::process::Command;
use std::time::Duration;

use run::{Result, Run};

const UNIT: &str = "guess crane bbybg; hint";
const ROWS: [&str; 18] = [
    "wordle assist; hint",
    "nerdle assist; hint",
    "wordle-peaks assist; hint",
    "fibble assist; hint",
    "word500 assist; hint",
    "jotto assist; hint",
    "hangman assist --length 8; hint",
    "wordle assist --length 7; hint",
    "wordle assist --length 9; hint",
    "mastermind assist --length 6 --colours 10; hint",
    "mastermind assist --length 12 --colours 2; hint",
    "fibble assist --length 8; hint",
    "xordle start",
    "xordle assist; hint",
    "xordle assist; guess crane bgbgg; hint",
    // No opening is stored for these.
    "wordle-peaks assist --guesses 7; hint",
    "fibble assist --length 7; hint",
    "mastermind assist --length 6 --colours 8; hint",
];
const ON_LISTS: [&str; 3] = [
    "load nyt-answers.txt --allowed nyt-allowed.txt; xordle assist; hint",
    "load nyt-answers.txt --allowed nyt-allowed.txt; xordle assist; guess crane bgbgg; hint",
    "load nyt-extended-answers.txt --allowed nyt-allowed.txt; solve wordle --hard --opener tarse",
];
/// A line is run until it has taken this long in all, but no more than so many times.
const ENOUGH: Duration = Duration::from_secs(1);
const MOST_RUNS: usize = 15;

/// The median run of `line`, unless `program` fails at it.
fn median(program: &str, line: &str, folder: &str) -> Result<Option<Run>> {
    let mut runs = Vec::<Run>::new();
    while runs.len() < MOST_RUNS && runs.iter().map(|run| run.time).sum::<Duration>() < ENOUGH {
        let home = tempfile::tempdir()?;
        let mut command = Command::new(std::fs::canonicalize(program)?);
        command.env("WORDSH_HOME", home.path()).current_dir(folder);
        let (run, output) = Run::of(
            command.args(["--json", "-c", line]),
            Duration::from_secs(60),
        )?;
        let last = output.as_deref().and_then(|output| output.lines().last());
        if serde_json::from_str::<serde_json::Value>(last.unwrap_or("{}"))?["ok"] != true {
            return Ok(None);
        }
        runs.push(run);
    }
    runs.sort_by_key(|run| run.time);
    Ok(Some(runs[runs.len() / 2]))
}

fn main() -> Result<()> {
    let arguments = || std::env::args().skip(1).filter(|word| word != "--bench");
    let released = arguments().skip_while(|word| word != "--released").nth(1);
    let lists = arguments().next().filter(|word| word != "--released");
    let (own, folder) = (
        env!("CARGO_BIN_EXE_wordsh"),
        lists.as_deref().unwrap_or("."),
    );
    // Fills the system's cache of files, so that the first row does not pay for it.
    Run::of_wordsh(UNIT)?;
    let mut unit = None;
    println!("{:>20}{:>8}{:>20}{:>8}", "Now", "Units", "Released", "Gain");
    let on_lists = ON_LISTS.into_iter().filter(|_| lists.is_some());
    for line in [UNIT].into_iter().chain(ROWS).chain(on_lists) {
        let run = median(own, line, folder)?.ok_or(format!("`{line}` failed"))?;
        let units = run.time.div_duration_f64(*unit.get_or_insert(run.time));
        let before = released
            .as_ref()
            .map(|program| median(program, line, folder));
        let before = before
            .transpose()?
            .flatten()
            .map(|before| format!("{before}{:>8.1}", before.time.div_duration_f64(run.time)));
        println!("{run}{units:>8.2}{:28}  {line}", before.unwrap_or_default());
    }
    Ok(())
}
