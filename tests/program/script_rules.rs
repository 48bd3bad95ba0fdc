//! Guessing games as scripts: the shipped ones, and what any gets from saying what its marks are.

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_has, words};
use crate::scripting_games::with_game;

fn last_feedback(reply: &Value) -> String {
    words(&reply["history"].as_array().unwrap().last().unwrap()["feedback"])
}

#[test]
fn word500_counts_the_tiles() {
    let shell = Sandbox::default();
    let played = shell.json("word500 start --word brine; crane");
    assert_eq!(
        (last_feedback(&played), &played["guesses_left"]),
        ("3 green, 0 yellow, 2 grey".to_owned(), &json!(7))
    );
    for typed in ["3 0 2", "3 0", "🟩🟩🟩⬛⬛"] {
        let helped = shell.json(&format!("word500 assist; guess crane {typed}"));
        assert_eq!(helped["boards"], played["boards"], "{typed}");
    }
    assert_eq!(
        shell.json("word500 assist; guess crane won")["status"],
        "won"
    );
    let letters = shell.json("word500 start --word brine; foggy; crane; letters");
    assert_eq!(
        [words(&letters["not_used"]), words(&letters["used"])],
        ["f g o y", ""]
    );
    assert_eq!(
        shell.json("word500 start --word brine; crane; brine; share")["text"],
        "Word500, in wordsh\nscore = 2/8\n\n3️⃣0️⃣2️⃣\n5️⃣0️⃣0️⃣"
    );
    assert_has(
        &shell.error("word500 start --hard"),
        &["Unknown option `--hard`", "--ultra"],
    );
    assert_has(
        &shell.error("word500 start --ultra --word brine; crane; moist"),
        &["ultra mode", "CRANE got 3 green"],
    );
}

#[test]
fn peaks_points_through_the_alphabet() {
    let shell = Sandbox::default();
    assert_eq!(
        last_feedback(&shell.json("wordle-peaks start --word brine; crane")),
        "eglgg"
    );
    assert_has(
        &shell.text("wordle-peaks start --word brine; crane"),
        &["CRANE", "<^>^^", "A-B  R  B-Z  N  E"],
    );
    let reply =
        shell.json("load lab-words.txt; wordle-peaks assist; guess bride 🟩🟩🟩🟧🟩; candidates");
    assert_eq!(words(&reply["candidates"]), "brine");
}

#[test]
fn fibble_tells_one_lie_a_row_and_keeps_the_words_that_could_have_told_it() {
    let shell = Sandbox::default();
    let differences = |left: &str, right: &str| {
        left.chars()
            .zip(right.chars())
            .filter(|(a, b)| a != b)
            .count()
    };
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load lab-words.txt");
    let id = dialogue.ok("fibble start --word brine")["id"].clone();
    let all = words(&dialogue.ok("candidates")["candidates"]);
    let shown = last_feedback(&dialogue.ok("guess arise"));
    assert_eq!(differences(&shown, "bggbg"), 1);
    let left = words(&dialogue.ok("candidates")["candidates"]);
    let fitting = all.split(' ').filter(|word| {
        let truth = dialogue.ok(&format!("eval wordle_score(\"arise\", \"{word}\")"));
        *word != "arise" && differences(&shown, truth["value"].as_str().unwrap()) == 1
    });
    assert_eq!(left, fitting.collect::<Vec<_>>().join(" "));
    let again = shell.json(&format!(
        "load lab-words.txt; fibble start --id {id}; arise"
    ));
    assert_eq!(last_feedback(&again), shown);
    let helped = shell.json(&format!(
        "load lab-words.txt; fibble assist; guess arise {shown}; candidates"
    ));
    assert_eq!(words(&helped["candidates"]), left);
    let result = shell.json("load common; bench fibble --games 100")["results"][0].clone();
    assert!(result["wins"].as_u64() >= Some(95), "{result}");
}

#[test]
fn nerdle_has_every_true_equation_and_refuses_false_ones() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    for (length, equations) in [(6, 206), (7, 6661), (8, 17_723)] {
        assert_eq!(
            dialogue.ok(&format!("nerdle assist --length {length}"))["boards"][0]["candidates"],
            equations
        );
    }
    for equation in ["1/8*32=4", "1-9+12=4"] {
        dialogue.ok(&format!("nerdle start --word {equation}"));
    }
    assert_eq!(last_feedback(&dialogue.ok("guess 48-32=16")), "ybybyyyb");
    for (guess, reason) in [
        ("12+34=47", "12+34 is 46"),
        ("10/4+1=3", "is 3.5"),
        ("12++3=15", "such as"),
        ("100/0=10", "by 0"),
    ] {
        assert_has(
            dialogue.ask(&format!("guess {guess}"))["error"]
                .as_str()
                .unwrap(),
            &[reason],
        );
    }
}

#[test]
fn mastermind_has_an_option_of_its_own_which_its_id_carries() {
    let shell = Sandbox::default();
    let started = shell.json("mastermind start --colors 8 --length 5 --word 12348");
    assert_eq!(started["boards"][0]["candidates"], 32_768);
    let reply = shell.json(&format!(
        "mastermind start --id {}; 88321; 12345; hint",
        started["id"]
    ));
    assert_eq!(reply["hints"][0]["guess"].as_str().unwrap().len(), 5);
    assert_has(&shell.error("mastermind start --colours 11"), &["2 to 10"]);
    assert_has(
        &shell.text("help mastermind"),
        &["--colours N", "Colours to choose from"],
    );
    shell.write("home/games.toml", "[games.mastermind]\ncolours = 3\n");
    assert_eq!(
        shell.json("mastermind assist")["boards"][0]["candidates"],
        81
    );
}

#[test]
fn any_rule_has_boards_and_an_adversary() {
    let shell = with_game("fn score(guess, secret) { same_places(guess, secret) }");
    for game in ["mine", "word500", "wordle-peaks"] {
        let mut dialogue = shell.dialogue(1);
        dialogue.ok("load lab-words.txt");
        for start in ["--boards 2 --guesses 30", "--adversary --guesses 30"] {
            let mut reply = dialogue.ok(&format!("{game} start {start}"));
            while reply["status"] == "playing" {
                let hint = dialogue.ok("hint")["hints"][0]["guess"].clone();
                reply = dialogue.ok(&format!("guess {hint}"));
            }
            assert_eq!(reply["status"], "won", "{game} {start}");
        }
    }
    let reply = shell.json("word500 assist --boards 2; guess crane 3 0 2 / 0 0");
    assert_eq!(
        last_feedback(&reply),
        "3 green, 0 yellow, 2 grey 0 green, 0 yellow, 5 grey"
    );
}

#[test]
fn each_way_of_writing_one_rule_has_the_same_optimum() {
    let info = "fn info() { #{ counts: [\"place\"] } }";
    let totals = [
        "fn score(guess, secret) { same_places(guess, secret) }".to_owned(),
        format!("{info} fn score(guess, secret) {{ [same_places(guess, secret)] }}"),
        format!("{info} fn mark(tiles) {{ count(tiles, \"g\") }}"),
    ]
    .map(|script| {
        with_game(&script).json("load lab-words.txt; solve mine --guesses 12")["total"]
            .as_u64()
            .unwrap()
    });
    assert_eq!(totals, [totals[0]; 3]);
}

#[test]
fn a_script_without_info_is_one_with_an_empty_info() {
    let guessing = "fn score(a, b) { same_places(a, b) }";
    let state = r#"fn setup(game) { game.words.len() } fn move(n, word) { n } fn view(n) { `${n}` }
        fn status(n) { "playing" } fn feedback(n) { "noted" }"#;
    for hooks in [guessing, state] {
        let [without, with] = ["", "fn info() { #{} }"].map(|info| {
            let shell = with_game(&format!("{info} {hooks}"));
            shell.write("mixed.txt", "ox\ncrane\nbrine\notter\n");
            shell
                .run(&[
                    "--json",
                    "--seed",
                    "1",
                    "-c",
                    "load mixed.txt; mine start; crane",
                ])
                .objects()
        });
        assert_eq!(without[2]["ok"], true);
        assert_eq!(without, with);
    }
}

#[test]
fn a_faulty_hook_is_named_with_its_line() {
    let tiles = "fn info() { #{ tiles: \"wordle\" } }\n";
    for (script, parts) in [
        (
            "\nfn info() { #{ colour: 1 } }".to_owned(),
            ["mine.rhai:2", "Unknown key `colour`"],
        ),
        (
            "\nfn info() { #{ counts: [\"a\"] } }".to_owned(),
            ["mine.rhai:2", "fn mark(tiles)"],
        ),
        (
            "\nfn info() { #{ options: #{ word: #{ help: \"\" } } } }".to_owned(),
            ["mine.rhai:2", "cannot be called `word`"],
        ),
        (
            format!("{tiles}fn mark(tiles) {{ \"gg\" }}"),
            ["mine.rhai:2", "5 tiles, each b, y or g"],
        ),
        (
            format!("{tiles}fn score(a, b) {{ \"ggggq\" }}"),
            ["mine.rhai:2", "returned \"ggggq\""],
        ),
        (
            format!("{tiles}fn tile(a, b) {{ 7 }}"),
            ["mine.rhai:2", "the number 7"],
        ),
        (
            format!("{tiles}fn tile(a) {{ 7 }}"),
            ["mine.rhai:2", "fn tile(guess, secret)"],
        ),
        (
            format!("{tiles}fn lies(mark) {{ [] }}"),
            ["mine.rhai:2", "one mark or more"],
        ),
    ] {
        let error = with_game(&script).error("load lab-words.txt; mine start --word brine; tiger");
        parts.iter().for_each(|part| assert_has(&error, &[part]));
    }
    let shell =
        with_game("fn score(guess, secret) {\n    if guess == \"tiger\" { 1 / 0 } else { 0 }\n}");
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load lab-words.txt");
    dialogue.ok("mine start --word brine");
    let before = dialogue.ok("guess arise");
    assert_has(
        dialogue.ask("guess tiger")["error"].as_str().unwrap(),
        &["mine.rhai:2"],
    );
    assert_eq!(dialogue.ok("board")["history"], before["history"]);
}

#[test]
fn absurdle_can_be_cornered_into_a_given_word() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load common");
    let mut reply = dialogue.ok("absurdle start --word light");
    while reply["status"] == "playing" {
        let hint = dialogue.ok("hint --top 1")["hints"][0]["guess"].clone();
        reply = dialogue.ok(&format!("guess {hint}"));
    }
    assert_eq!(
        [&reply["status"], &reply["secrets"]],
        [&json!("won"), &json!(["light"])]
    );
    assert_has(
        &shell.text("absurdle start --word light; light"),
        &["You lost: that rules out LIGHT."],
    );
    assert_has(
        &shell.error("absurdle start --word qqqqq"),
        &["only into a listed word"],
    );
}

#[test]
fn wordles_colours_tell_nothing_of_a_letter_where_they_mean_something_else() {
    let letters = |secret: &str| {
        let script = format!(
            r#"fn info() {{ #{{ tiles: "wordle" }} }}
            fn score(guess, secret) {{ wordle_score(guess, {secret}) }}"#
        );
        let reply = with_game(&script).json("load common; mine start --word brine; tiger; letters");
        words(&reply["not_used"])
    };
    assert_eq!(letters("secret"), "g t");
    assert_eq!(letters(r#"secret.sub_string(0, 2) + "zzz""#), "");
}

#[test]
fn a_lie_gets_the_number_that_the_rule_returned() {
    let shell = with_game(
        r#"fn info() { #{} } fn words(options) { ["ab", "ac", "bb"] }
        fn score(guess, secret) { same_places(guess, secret) }
        fn lies(score) { [score + 1] } fn label(score) { `${score} right` }"#,
    );
    let reply = shell.json("mine start --word ab; ac");
    assert_eq!(last_feedback(&reply), "2 right");
}

#[test]
fn the_time_of_solve_covers_the_scoring() {
    let shell = with_game("fn score(guess, secret) { for n in 0..9000 {} 0 }");
    let reply = shell.json("set script-seconds 600; load common; solve mine --time 1");
    assert_eq!(
        (&reply["solvable"], &reply["proven"]),
        (&Value::Null, &json!(false))
    );
}

#[test]
fn length_chooses_among_words_that_ignore_it() {
    let shell = with_game(r#"fn words(options) { ["ox", "cat", "dog", "horse"] }"#);
    let reply = shell.json("mine assist --length 3; candidates");
    assert_eq!(words(&reply["candidates"]), "cat dog");
    assert_has(
        &shell.error("mine start --length 4"),
        &["no word of that length"],
    );
    assert_has(&shell.error("mine start"), &["mine.rhai:1", "one length"]);
}

#[test]
fn knowledge_of_an_equation_can_name_its_times_sign() {
    let reply =
        Sandbox::default().json("nerdle assist --length 5; know 2[*]??? --has 6; candidates");
    assert_eq!(words(&reply["candidates"]), "2*3=6");
}

#[test]
fn a_game_of_letters_has_the_letters_that_it_takes_as_its_moves() {
    let shell = with_game(
        r#"fn info() { #{ secret: true, letters: true } } fn setup(game) { [] }
        fn move(tried, letter) { if letter in tried || letter > "c" { throw "No."; } tried + [letter] }
        fn view(tried) { "" } fn status(tried) { "playing" }"#,
    );
    let reply = shell.json("load common; mine start; b; eval game.allowed");
    assert_eq!(words(&reply["value"]), "a c");
}
