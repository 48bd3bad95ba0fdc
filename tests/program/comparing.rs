//! Comparing strategies with `bench`, and watching one with `review` and `hint`.

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_has};

const LAB: &str = "load lab-words.txt";

fn guesses(review: &Value) -> String {
    let moves = review["moves"].as_array().unwrap().iter();
    let moves: Vec<_> = moves.map(|turn| turn["guess"].as_str().unwrap()).collect();
    moves.join(" ")
}

#[test]
fn versus_agrees_with_the_games_and_has_a_margin_only_for_chance() {
    let shell = Sandbox::default();
    shell.write(
        "first.rhai",
        "fn guess(game) { this.seen = true; game.candidates[0] }",
    );
    let bench = format!("{LAB}; bench --strategy optimal --strategy first.rhai");
    let results = &shell.json(&format!("{bench} --strategy random --csv games.csv"))["results"];
    let csv = shell.read("games.csv");
    let costs: Vec<i64> = (csv.lines().skip(1))
        .map(|row| row.split(',').nth(2).unwrap().parse().unwrap())
        .collect();
    let gaps: Vec<_> = (0..44).map(|game| costs[44 + game] - costs[game]).collect();
    let games = |sign| gaps.iter().filter(|gap| gap.signum() == sign).count();
    assert_eq!(
        results[1]["versus"],
        json!({
            "difference": gaps.iter().sum::<i64>() as f64 / 44.0, "margin": 0.0,
            "better": games(-1), "same": games(0), "worse": games(1),
        })
    );
    assert!(results[0]["versus"].is_null() && results[0]["seconds"].is_f64());
    assert!(results[2]["versus"]["margin"].as_f64() > Some(0.0));
    assert_has(
        &shell.text(&bench),
        &["more guesses a game than optimal", "exact", "Worse on: "],
    );
    assert_has(
        &shell.text(&format!("{bench} --games 4")),
        &["give or take", "could be chance"],
    );
}

#[test]
fn the_command_that_bench_ends_with_plays_its_worst_game_again() {
    let shell = Sandbox::default();
    shell.write("my plan.rhai", "fn guess(game) { choose(game.candidates) }");
    for bench in [
        "wordle --hard --opener abode --games 9 --strategy \"my plan.rhai\"",
        "dordle --games 3 --strategy random",
        "absurdle --strategy entropy",
        "hangman --games 5 --strategy random",
        "evil --games 2 --strategy random",
        "fibble --games 3 --strategy random",
    ] {
        let text = shell.text(&format!("{LAB}; bench {bench} --csv games.csv --force"));
        let command = text.lines().last().unwrap();
        let review = shell.json(&format!("{LAB}; {command}"));
        let csv = shell.read("games.csv");
        let rows = csv
            .lines()
            .skip(1)
            .map(|row| Vec::from_iter(row.split(',')));
        let worst = rows.min_by_key(|row| (row[3] == "true", -row[2].parse::<i32>().unwrap()));
        assert_eq!(guesses(&review), worst.unwrap()[4], "{command}");
        assert!(review["moves"][0]["remarks"].is_object(), "{command}");
    }
}

#[test]
fn a_strategy_is_watched_past_the_limit_and_without_a_solver() {
    let shell = Sandbox::default();
    shell.write("first.rhai", "fn guess(game) { game.candidates[0] }");
    let review = shell.json(&format!(
        "{LAB}; review --guesses 3 --strategy first.rhai --word brine"
    ));
    assert_eq!(guesses(&review), "abode bribe brice brine");
    assert_eq!(
        (&review["status"], &review["moves"][0]["after"]),
        (&json!("lost"), &json!(3))
    );

    shell.write("steps.txt", "cold\ncord\ncard\nward\nwarm\n");
    let ladder = "load steps.txt; review ladder --puzzle \"cold warm\" --strategy best";
    assert_eq!(guesses(&shell.json(ladder)), "cord card ward warm");
}

#[test]
fn a_strategy_plays_the_last_secret_only_once_that_is_known() {
    let shell = Sandbox::default();
    let start = format!("{LAB}; wordle start --word brine");
    let error = shell.error(&format!("{start}; review --strategy best"));
    assert!(error.contains("--word WORD") && !error.to_lowercase().contains("brine"));
    let review = shell.json(&format!("{start}; giveup; review --strategy best"));
    assert!(guesses(&review).ends_with("brine"));
    assert_has(
        &shell.error("review crane --strategy best"),
        &["--word crane"],
    );
}

#[test]
fn a_rated_move_and_a_strategys_choice_have_the_same_figures() {
    let shell = Sandbox::default();
    shell.write(
        "two.rhai",
        r#"fn guess(game) { [#{ guess: "abode", score: 2 }, #{ guess: "bribe", score: 1 }] }"#,
    );
    for strategy in ["two.rhai", "entropy", "frequency", "best"] {
        let hints = &shell.json(&format!("{LAB}; hint bribe --strategy {strategy}"))["hints"];
        let [rated, chosen] =
            [0, 1].map(|row| Vec::from_iter(hints[row].as_object().unwrap().keys()));
        assert_eq!(rated, chosen, "{strategy}");
        assert!(hints[1]["expected"].is_f64(), "{strategy}");
    }
}

#[test]
fn a_strategys_fields_and_prints_go_with_their_move() {
    let shell = Sandbox::default();
    shell.write(
        "talk.rhai",
        "fn guess(game) { print(`turn ${game.turn}`); game.candidates.map(|word| #{ guess: word, end: word[4] }) }",
    );
    let review = format!("{LAB}; review --strategy talk.rhai --opener abode --word brice");
    let moves = &shell.json(&review)["moves"];
    assert_eq!(moves[0]["remarks"], json!({}));
    assert_eq!(
        moves[2]["remarks"],
        json!({"end": "e", "printed": ["turn 3"]})
    );
    assert_has(&shell.text(&review), &["BRIBE  end: e\n       turn 2\n"]);

    let hint = format!("{LAB}; hint tiger --strategy talk.rhai");
    let hints = &shell.json(&hint)["hints"];
    assert_eq!(
        [&hints[0]["remarks"]["end"], &hints[1]["remarks"]["end"]],
        ["r", "e"]
    );
    assert_has(&shell.text(&hint), &["  end\n", "  r\n"]);
}
