//! Published results on Wordle's own word lists, which are not ours to ship. To run these, set
//! `WORDSH_LISTS` to a folder that holds them, and add `-- --ignored` to the test command.

use crate::common::Sandbox;
use serde_json::{Value, json};

fn on_original_lists(commands: &str) -> Value {
    let folder = std::env::var("WORDSH_LISTS").expect("WORDSH_LISTS names the folder of the lists");
    let folder = std::fs::canonicalize(folder).unwrap();
    let folder = folder.display();
    Sandbox::default().json(&format!("load \"{folder}/original-answers.txt\" --allowed \"{folder}/original-allowed.txt\"; {commands}"))
}

#[test]
#[ignore = "needs Wordle's word lists"]
fn absurdle_answers_as_the_original_does() {
    for (guess, pattern, left) in [("terns", "bbbbb", 256), ("pleat", "bbybb", 263)] {
        let board =
            on_original_lists(&format!("absurdle start; guess {guess}"))["boards"][0].clone();
        assert_eq!(
            (&board["patterns"], &board["candidates"]),
            (&json!([pattern]), &json!(left))
        );
    }
}

#[test]
#[ignore = "needs Wordle's word lists"]
fn absurdle_takes_four_guesses() {
    let solved = on_original_lists("solve absurdle");
    assert!(solved["total"] == 4 && solved["proven"] == true);
}

#[test]
#[ignore = "needs Wordle's word lists"]
fn salet_takes_7920_guesses() {
    assert_eq!(
        on_original_lists(
            "solve wordle --opener salet --tree t.json; bench wordle --strategy t.json"
        )["results"][0]["total"],
        7920
    );
}

#[test]
#[ignore = "needs Wordle's word lists"]
fn the_shipped_list_wins_every_answer_of_the_new_york_times() {
    let folder = std::env::var("WORDSH_LISTS").expect("WORDSH_LISTS names the folder of the lists");
    let answers = std::fs::canonicalize(folder)
        .unwrap()
        .join("nyt-answers.txt");
    for (options, most) in [
        ("", 3.48),
        ("--hard", 3.61),
        ("--ultra", 3.61),
        ("--strategy everyday", 3.52),
        ("--hard --strategy everyday", 3.63),
    ] {
        let bench = format!("bench {options} --secrets \"{}\"", answers.display());
        let result = &Sandbox::default().json(&bench)["results"][0];
        assert_eq!(result["wins"], 2309, "{options}");
        assert!(result["mean"].as_f64().unwrap() <= most, "{result}");
    }
}

#[test]
#[ignore = "needs Wordle's word lists"]
fn xordle_has_588_075_pairs_of_the_answers_of_the_new_york_times() {
    let folder = std::env::var("WORDSH_LISTS").expect("WORDSH_LISTS names the folder of the lists");
    let answers = std::fs::canonicalize(folder)
        .unwrap()
        .join("nyt-answers.txt");
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok(&format!("load \"{}\"", answers.display()));
    for (command, pairs) in [
        ("xordle start --word brine --word moult", 588_075),
        ("guess crane", 2136),
        ("guess moist", 7),
    ] {
        assert_eq!(dialogue.ok(command)["boards"][0]["candidates"], pairs);
    }
}
