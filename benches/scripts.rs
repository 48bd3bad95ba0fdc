//! Scripted strategies beside the built-in one and beside jonhoo/roget, as whole processes.
//!
//! `cargo bench --bench scripts -- [ANSWERS ALLOWED] [--peer ROGET]`
//!
//! Without lists it plays the shipped common words. roget plays the 2,309 answers built into it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const ROUNDS: usize = 5;

/// Rates every legal word in a Rhai closure at every position, with no short cut.
const CLOSURE: &str = "fn guess(game) {
    let words = game.candidates;
    game.allowed.best_by(|word| words.entropy(word) + if word in words { 0.000001 } else { 0.0 })
}";

/// The seconds that `command` takes, and its standard output.
fn timed(command: &mut Command) -> (f64, String) {
    let began = Instant::now();
    let output = command
        .stdin(Stdio::null())
        .output()
        .expect("the program starts");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    (
        began.elapsed().as_secs_f64(),
        String::from_utf8_lossy(&output.stdout).into_owned(),
    )
}

/// The seconds that `commands` take, and the last one's reply.
fn wordsh(home: &Path, commands: &str) -> (f64, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wordsh"));
    let (seconds, replies) = timed(
        command
            .env("WORDSH_HOME", home)
            .args(["--json", "-c", commands]),
    );
    let last = replies.lines().last().expect("a reply");
    (seconds, serde_json::from_str(last).expect("a JSON reply"))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() {
    let mut arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let peer = arguments.iter().position(|word| word == "--peer");
    let peer = peer.map(|at| {
        arguments
            .drain(at..)
            .nth(1)
            .expect("`--peer` takes roget's program")
    });
    let load = match &arguments[..] {
        [answers, allowed] => format!("load \"{answers}\" --allowed \"{allowed}\""),
        [] => "load common".to_owned(),
        _ => panic!("give the answers and the allowed words, or neither"),
    };
    let home = tempfile::tempdir().expect("a temporary folder");
    let scripts = home.path().join("scripts");
    std::fs::create_dir(&scripts).expect("a script folder");
    std::fs::write(scripts.join("closure.rhai"), CLOSURE).expect("a script");
    let play = |strategy: &str| {
        let (seconds, reply) = wordsh(
            home.path(),
            &format!("{load}; bench wordle --strategy {strategy}"),
        );
        (seconds, reply["results"][0]["total"].clone())
    };

    // In turns, so that a change in the machine's load falls on both alike.
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| [play("entropy"), play("informed")])
        .collect();
    let [(_, total), (_, scripted_total)] = &rounds[0];
    assert_eq!(
        total, scripted_total,
        "the script plays as the built-in strategy does"
    );
    let [native, bulk] =
        [0, 1].map(|which| median(rounds.iter().map(|round| round[which].0).collect()));
    println!("built-in entropy            {native:7.3} s  total {total}");
    println!(
        "script on `rank`            {bulk:7.3} s  total {total}, {:.2} times the built-in's time",
        bulk / native
    );

    let (closure, total) = play("closure");
    println!("closure on every word       {closure:7.3} s  total {total}");
    let (groups, total) = play("most-groups");
    println!("most-groups, also a closure {groups:7.3} s  total {total}");
    if let Some(peer) = peer {
        let (roget, _) = timed(Command::new(peer).arg("--easy"));
        println!(
            "roget --easy                {roget:7.3} s  the closures take {:.2} and {:.2} of that",
            closure / roget,
            groups / roget
        );
    }
}
