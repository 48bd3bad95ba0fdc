//! Times the whole program from launch, and its peak memory: `cargo bench --bench program`.

mod memory;

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wordsh::Random;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LAUNCHES: usize = 21;

fn wordsh(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wordsh"));
    command
        .env("WORDSH_HOME", home)
        .env("TERM", "xterm")
        .current_dir(home);
    command
}

/// The median time until the program, on a terminal, has written `text`.
fn time_until(text: &str, arguments: &[&str], home: &Path) -> Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..LAUNCHES {
        let mut command = wordsh(home);
        command.args(arguments);
        let start = Instant::now();
        let process = rexpect::process::PtyProcess::new(command)?;
        let (mut screen, mut seen) = (process.get_file_handle()?, Vec::new());
        while !String::from_utf8_lossy(&seen).contains(text) {
            let mut buffer = [0; 4096];
            let length = screen.read(&mut buffer)?;
            seen.extend(&buffer[..length]);
        }
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[LAUNCHES / 2])
}

/// Prints the time from launch to the reply to the last of `commands`, and the peak memory.
fn report(label: &str, commands: &[&str], home: &Path, unit: Option<Duration>) -> Result<Duration> {
    let start = Instant::now();
    let mut child = wordsh(home)
        .arg("--json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut input, output) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .ok_or("no pipes")?;
    writeln!(input, "{}", commands.join("; "))?;
    let reply = BufReader::new(output)
        .lines()
        .take(commands.len())
        .last()
        .ok_or("no reply")??;
    let time = start.elapsed();
    let reply: serde_json::Value = serde_json::from_str(&reply)?;
    if !reply["hints"].is_array() {
        return Err(format!("{label}: {reply}").into());
    }
    let megabytes =
        memory::peak_megabytes(child.id()).map_or("?".to_owned(), |size| size.to_string());
    drop(input);
    child.wait()?;
    let ratio = time.div_duration_f64(unit.unwrap_or(time));
    println!(
        "{label:32}{time:>9.2?}{ratio:>7.1}{megabytes:>6} MB  {}",
        reply["caveat"].as_str().unwrap_or_default()
    );
    Ok(time)
}

/// Compares a daily puzzle at the prompt, from launch to its stored end, with and without a long log.
fn ten_years_of_games() -> Result<()> {
    let (home, line) = (
        tempfile::tempdir()?,
        "wordle start --daily --restart; guess crane; giveup",
    );
    let time = || {
        let start = Instant::now();
        let process = rexpect::process::PtyProcess::new(wordsh(home.path()))?;
        let (mut screen, mut seen) = (process.get_file_handle()?, Vec::new());
        for (awaited, typed) in [("wordsh> ", line), ("lost> ", "quit")] {
            while !String::from_utf8_lossy(&seen).contains(awaited) {
                let mut buffer = [0; 4096];
                let length = screen.read(&mut buffer)?;
                seen.extend(&buffer[..length]);
            }
            write!(screen, "{typed}\r")?;
        }
        Result::Ok(start.elapsed())
    };
    let median = || {
        let mut times = (0..LAUNCHES).map(|_| time()).collect::<Result<Vec<_>>>()?;
        times.sort();
        Result::Ok(times[LAUNCHES / 2])
    };
    let fresh = median()?;

    // Five games a day are 150 a month. This month's file gets as many, and so do 119 before it.
    let mut files = home.path().read_dir()?.flatten().map(|file| file.path());
    let month = files.find(|file| file.to_string_lossy().contains("finished-"));
    let month = month.ok_or("no game was logged")?;
    let mut log: serde_json::Value = serde_json::from_slice(&std::fs::read(&month)?)?;
    log["games"] = vec![log["games"][0].clone(); 150].into();
    let log = serde_json::to_string_pretty(&log)?;
    std::fs::write(&month, &log)?;
    for index in 0..119 {
        let name = format!("finished-{}-{:02}.json", 2010 + index / 12, 1 + index % 12);
        std::fs::write(home.path().join(name), &log)?;
    }
    let later = median()?;
    println!(
        "A daily puzzle after ten years of five a day: {later:.1?}, {:.1} times as long as at first\n",
        later.div_duration_f64(fresh)
    );
    Ok(())
}

fn main() -> Result<()> {
    let home = tempfile::tempdir()?;
    let home = home.path();
    let (prompt, bare) = (
        time_until("wordsh> ", &[], home)?,
        time_until("kernel", &["--version"], home)?,
    );
    println!(
        "To the prompt: {prompt:.1?}, {:.1} times as long as --version\n",
        prompt.div_duration_f64(bare)
    );

    ten_years_of_games()?;

    println!("To the first hint, and its ratio to that at five letters");
    let unit = Some(report("5 letters", &["wordle assist", "hint"], home, None)?);
    for length in wordsh::solver::LENGTHS.filter(|&length| length != 5) {
        report(
            &format!("{length} letters"),
            &[&format!("wordle assist --length {length}"), "hint"],
            home,
            unit,
        )?;
    }
    let mut random = Random::new(1);
    for length in [5, 8, 12] {
        let mut words = std::collections::BTreeSet::new();
        while words.len() < 130_000 {
            words.insert(
                (0..length)
                    .map(|_| char::from(b'a' + random.below(26) as u8))
                    .chain(['\n'])
                    .collect::<String>(),
            );
        }
        std::fs::write(home.join("many.txt"), words.into_iter().collect::<String>())?;
        let commands = [
            "load many.txt",
            &format!("wordle assist --length {length}"),
            "hint",
        ];
        report(
            &format!("130,000 words of {length} letters"),
            &commands,
            home,
            unit,
        )?;
    }
    Ok(())
}
