//! Times the solver on games of codes: `cargo bench --bench mastermind -- --help`.

mod memory;
mod run;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use clap::Parser;
use run::{Result, Run};

/// Times whole runs of `wordsh` on Mastermind and on Bulls and Cows, and checks their totals.
#[derive(Parser)]
struct Arguments {
    /// Runs only these cases, of mm, p4c7r, bc and lg.
    cases: Vec<String>,
    /// The program `mmstrat` of widmaN/mastermind-strategy, to time on the same work.
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Ends the peer after so many seconds. The ratio is then a lower bound.
    #[arg(long)]
    peer_limit: Option<u64>,
    /// Passed by Cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

/// The peer's name for the rules, our command, and the published optimum if it is to be proven.
const CASES: [(&str, &str, Option<u64>); 4] = [
    ("mm", "solve mastermind", Some(5625)),
    ("p4c7r", "solve mastermind --colours 7", Some(11_228)),
    ("bc", "solve bulls-and-cows", Some(26_274)),
    ("lg", "bench mastermind --length 5 --colours 8", None),
];

/// A case that is over within this time is run again, and the least time of each program counts.
const REPEAT_FOR: Duration = Duration::from_secs(3);

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let limit = (arguments.peer_limit).map_or(Duration::MAX, Duration::from_secs);
    println!(
        "{}, {} threads\n",
        wordsh::solver::vector_path(),
        rayon::current_num_threads()
    );
    println!(
        "{:40}{:>20}{:>8}{:>20}{:>8}{:>8}",
        "", "wordsh", "total", "peer", "total", "ratio"
    );
    for (rules, line, optimum) in CASES {
        if !arguments.cases.is_empty() && !arguments.cases.iter().any(|name| name == rules) {
            continue;
        }
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let spent =
            |runs: &[(Run, Option<u64>)]| runs.iter().map(|(run, _)| run.time).sum::<Duration>();
        while spent(&ours) + spent(&theirs) < REPEAT_FOR {
            let (run, reply) = Run::of_wordsh(line)?;
            let total = reply["total"]
                .as_u64()
                .or(reply["results"][0]["total"].as_u64());
            assert!(total.is_some(), "{reply}");
            assert!(
                optimum.is_none() || (total == optimum && reply["proven"] == true),
                "{reply}"
            );
            ours.push((run, total));
            if let Some(peer) = &arguments.peer {
                let strategy = optimum.map_or("entropy", |_| "optimal");
                let mut command = Command::new(peer);
                let (run, output) = Run::of(
                    command.args(["-r", rules, "-s", strategy, "-S", "-q"]),
                    limit,
                )?;
                let first_number =
                    |text: String| text.split(':').next().unwrap_or_default().trim().parse();
                theirs.push((run, output.map(first_number).transpose()?));
            }
        }
        let [ours, theirs] =
            [ours, theirs].map(|runs| runs.into_iter().min_by_key(|(run, _)| run.time));
        print!("{line:40}");
        for (run, total) in ours.iter().chain(&theirs) {
            print!(
                "{run}{:>8}",
                total.map_or("ended".to_owned(), |total| total.to_string())
            );
        }
        if let Some(((ours, _), (theirs, total))) = ours.zip(theirs) {
            let over = if total.is_none() { "> " } else { "" };
            print!(
                "{:>8}",
                format!("{over}{:.1}", theirs.time.div_duration_f64(ours.time))
            );
        }
        println!();
    }
    Ok(())
}
