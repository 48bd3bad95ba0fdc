//! Quizzes against what is stored already: `cargo bench --bench results`.
//!
//! A year is 40 weeks of 30 pupils and 20 words. Each figure is a ratio of two times in this run.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const RUNS: usize = 5;

fn word(number: usize) -> String {
    let letter = |place| char::from(b'a' + (number / 26usize.pow(place) % 26) as u8);
    (0..6).map(letter).collect()
}

/// The least time that the command file with this `text` takes.
fn time(home: &Path, text: &str) -> Result<Duration> {
    std::fs::write(home.join("run.wsh"), text)?;
    let mut least = Duration::MAX;
    for _ in 0..RUNS {
        let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_wordsh")), Instant::now());
        let output = (command
            .env("WORDSH_HOME", home)
            .current_dir(home)
            .arg("run.wsh"))
        .output()?;
        least = least.min(start.elapsed());
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        }
    }
    Ok(least)
}

/// A home with so many `weeks` of results, up to today's.
fn home_with(weeks: usize) -> Result<tempfile::TempDir> {
    let (home, mut sittings) = (tempfile::tempdir()?, Vec::new());
    for week in 0..weeks {
        let date = jiff::ZonedDateTime::now().date() - jiff::Span::new().weeks(week as i64);
        for pupil in 0..30 {
            let answer = |entry| {
                let won = (entry + pupil) % 5 > 0;
                let wrong = Vec::from_iter((!won).then(|| word(entry + pupil)));
                json!({"entry": word(20 * week + entry), "won": won, "helped": false, "wrong": wrong})
            };
            sittings.push(json!({
                "key": format!("{week} {pupil}"), "player": word(pupil), "game": "spelling", "date": date.to_string(),
                "list": format!("week {week}.csv"), "attempts": Vec::from_iter((0..20).map(answer)),
            }));
        }
    }
    std::fs::write(
        home.path().join("all.json"),
        json!({"version": 2, "sittings": sittings}).to_string(),
    )?;
    time(home.path(), "results --import all.json")?;
    Ok(home)
}

/// What one answer adds to a test of so many `entries`.
fn one_answer(home: &Path, entries: usize) -> Result<Duration> {
    let words = String::from_iter((0..entries).map(|number| word(number) + "\n"));
    std::fs::write(home.join("list.txt"), &words)?;
    let start = "load list.txt\nquiz spelling --restart\n";
    let (begun, done) = (time(home, start)?, time(home, &format!("{start}{words}"))?);
    Ok(done.saturating_sub(begun) / entries as u32)
}

fn main() -> Result<()> {
    let [none, month, year] = [home_with(0)?, home_with(4)?, home_with(40)?];
    let compare = |what: &str, more: Duration, less: Duration| {
        println!(
            "{what:58}{more:>9.1?}{less:>9.1?}{:>6.1}",
            more.div_duration_f64(less)
        );
    };
    let show = |home: &Path| time(home, "results");
    compare(
        "Showing a year of results, and a tenth of one",
        show(year.path())?,
        show(month.path())?,
    );
    let first = one_answer(none.path(), 20)?;
    compare(
        "Storing an answer after a year, and at first",
        one_answer(year.path(), 20)?,
        first,
    );
    let (long, short) = (
        one_answer(home_with(0)?.path(), 500)?,
        one_answer(home_with(0)?.path(), 50)?,
    );
    compare(
        "An answer in a quiz of 500 entries, and in one of 50",
        long,
        short,
    );
    Ok(())
}
