//! Hints in words that most people know.

use crate::common::{Sandbox, assert_has};

/// Five answers that BLIMP, which is only allowed, tells apart at once.
fn with_obscure_splitter() -> Sandbox {
    let shell = Sandbox::default();
    shell
        .write("answers.txt", "batch\nlatch\nmatch\npatch\nhatch\n")
        .write("allowed.txt", "blimp\n");
    shell
}

const LOAD: &str = "load answers.txt --allowed allowed.txt";

#[test]
fn an_obscure_hint_comes_with_the_best_everyday_word_and_its_cost() {
    let shell = Sandbox::default();
    let opening = shell.json("hint");
    assert_eq!(opening["hints"][0]["guess"], "salet");
    assert_eq!(opening["everyday"]["guess"], "slate");

    let shell = with_obscure_splitter();
    let reply = shell.json(&format!("{LOAD}; hint --top 1"));
    assert_eq!(reply["hints"][0]["guess"], "blimp");
    let word = reply["everyday"]["guess"].as_str().unwrap();
    let rated = shell.json(&format!("{LOAD}; hint {word}"));
    let [cost, least] = [0, 1].map(|row| rated["hints"][row]["expected"].as_f64().unwrap());
    let extra = reply["everyday"]["extra_guesses"].as_f64().unwrap();
    assert!(
        extra > 0.1 && (cost - least - extra).abs() < 1e-9,
        "{reply}"
    );
    assert_has(
        &shell.text(&format!("{LOAD}; hint")),
        &["best everyday word is", "guesses more"],
    );

    assert!(shell.json("load answers.txt; hint")["everyday"].is_null());
}

#[test]
fn the_everyday_strategy_plays_an_obscure_word_only_as_the_answer() {
    let shell = with_obscure_splitter();
    for game in ["wordle", "dordle --games 10"] {
        shell.text(&format!(
            "{LOAD}; bench {game} --strategy everyday --csv games.csv --force"
        ));
        let games = shell.read("games.csv");
        assert!(
            games.contains("true") && !games.contains("blimp"),
            "{games}"
        );
    }
    let cornered = shell.json(&format!(
        "{LOAD}; guess batch gbbbb; hint --strategy everyday"
    ));
    assert_eq!(cornered["hints"][0]["guess"], "blimp");
}

#[test]
fn a_script_that_was_already_called_everyday_still_plays() {
    let shell = with_obscure_splitter();
    shell.write(
        "home/scripts/everyday.rhai",
        r#"fn guess(game) { "blimp" }"#,
    );
    let reply = shell.json(&format!("{LOAD}; hint --strategy everyday"));
    assert_eq!(reply["hints"][0]["guess"], "blimp");
}
