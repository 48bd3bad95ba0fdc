//! Games that scripts define.

use crate::common::{Sandbox, assert_has, words};
use serde_json::json;

const GUIDE: &str = include_str!("../../docs/plugins.md");

/// The text of the guide's fenced block that begins with `first_line`.
fn from_guide(first_line: &str) -> &'static str {
    let block = &GUIDE[GUIDE.find(&format!("\n{first_line}\n")).unwrap()..];
    block.split("```").next().unwrap()
}

/// A sandbox in which `mine` is the game of this `script`.
pub fn with_game(script: &str) -> Sandbox {
    let shell = Sandbox::default();
    shell.write("home/mine.rhai", script);
    shell.write(
        "home/games.toml",
        "[games.mine]\nengine = \"script\"\nscript = \"mine.rhai\"\nguesses = 6\n",
    );
    shell
}

#[test]
fn minimax_plays_mastermind_as_knuth_did() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    let result = dialogue.ok("bench mastermind --strategy minimax")["results"][0].clone();
    assert_eq!(
        [&result["games"], &result["total"], &result["worst"]],
        [1296, 5801, 5]
    );
    dialogue.ok("mastermind start --word 3632");
    assert_eq!(
        dialogue.ok("hint --strategy minimax")["hints"][0]["guess"],
        "1122"
    );
    assert_eq!(
        dialogue.ok("1336")["history"][0]["feedback"],
        json!(["1 black, 2 white"])
    );
}

#[test]
fn wordle_as_a_script_has_the_same_optimum_and_strategies() {
    let shell = with_game("fn score(guess, secret) { wordle_score(guess, secret) }");
    shell.write("more.txt", "cobra plumb dumpy bacon");
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load lab-words.txt --allowed more.txt");
    assert_eq!(
        dialogue.ok("solve mine --top 3"),
        dialogue.ok("solve wordle --top 3")
    );
    for strategy in ["entropy", "informed", "most-groups", "optimal"] {
        let [script, native] = ["mine", "wordle"].map(|game| {
            let reply = dialogue.ok(&format!("bench {game} --strategy {strategy}"));
            ["distribution", "hardest", "wins"].map(|name| reply["results"][0][name].clone())
        });
        assert_eq!(script, native);
    }
}

#[test]
fn assisting_takes_only_feedback_that_the_game_can_give() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("bulls-and-cows assist");
    assert_has(
        dialogue.ask("guess 0123 3 1")["error"].as_str().unwrap(),
        &["No word gives", "`3 bulls, 0 cows`"],
    );
    assert_eq!(dialogue.ask("guess 1123 0 0")["ok"], false);
    assert_eq!(dialogue.ok("guess 0123 0 4")["boards"][0]["candidates"], 9);
    assert_eq!(
        dialogue.ok("guess 1032 0 bulls, 4 cows")["boards"][0]["candidates"],
        4
    );
    assert_eq!(dialogue.ok("guess 2301 4 0")["secrets"], json!(["2301"]));

    // Full marks in Jotto may be an anagram.
    dialogue.ok("jotto assist");
    assert_eq!(dialogue.ok("guess large 5")["status"], "playing");
    assert_eq!(
        words(&dialogue.ok("candidates")["candidates"]),
        "glare lager regal"
    );
    assert_eq!(dialogue.ok("guess regal won")["status"], "won");
}

#[test]
fn candidates_widen_when_no_secret_fits() {
    let shell = Sandbox::default();
    shell.write("more.txt", "bacon");
    let reply =
        shell.json("load lab-words.txt --allowed more.txt; jotto assist; guess tiger 0; hint");
    assert_eq!(reply["hints"][0]["guess"], "bacon");
}

#[test]
fn a_table_that_is_too_large_is_narrowed_and_claims_no_proof() {
    let shell = with_game("fn score(guess, secret) { common_letters(guess, secret) }");
    shell.write("more.txt", "cobra plumb dumpy bacon");
    let start = |most| {
        format!(
            "set script-table {most}; load lab-words.txt --allowed more.txt; mine start --word brine --guesses 12"
        )
    };
    let whole = shell.json(&format!("{}; hint cobra", start(48)));
    let narrowed = shell.json(&format!("{}; hint cobra", start(44)));
    assert_eq!(
        narrowed["hints"][0]["entropy"],
        whole["hints"][0]["entropy"]
    );
    assert_has(
        narrowed["caveat"].as_str().unwrap(),
        &["44 words", "script-table 48"],
    );
    assert_eq!(
        [48, 44].map(|most| shell.json(&format!("{}; solve", start(most)))["proven"].clone()),
        [true, false]
    );
    assert!(
        !shell
            .text(&format!("{}; solve", start(44)))
            .contains("proven")
    );
    assert_has(
        &shell.error(&format!("{}; solve", start(43))),
        &["44 candidates", "43", "script-table"],
    );
    let sampled = shell.json(&format!("{}; hint", start(5)));
    assert_eq!(
        [&sampled["proven"], &sampled["caveat"]],
        [&json!(false), &json!("Rated on a sample of 5 candidates.")]
    );
}

#[test]
fn a_long_list_is_scored_only_as_far_as_the_position_needs() {
    let shell = with_game(
        "fn words(options) { codes(\"123456\", 5) }
         fn score(guess, secret) { 9 * same_places(guess, secret) + common_letters(guess, secret) }",
    );
    let reply = shell.json("mine start --word 12346; 11223; 12345; hint");
    assert_eq!(
        [&reply["proven"], &reply["caveat"]],
        [&json!(true), &json!(null)]
    );
}

#[test]
fn scores_are_tabulated_once_and_again_after_an_edit() {
    let script = |score| {
        format!(
            "fn words(options) {{ [\"ab\", \"ac\", \"bc\"] }}\nfn score(a, b) {{ print(\"asked\"); {score} }}"
        )
    };
    let shell = with_game(&script("0"));
    let run = shell.run(&["-c", "mine assist; hint; mine assist; hint; solve mine"]);
    assert_eq!((run.status, run.err.matches("asked").count()), (0, 6));
    let mut dialogue = shell.dialogue(1);
    assert_eq!(dialogue.ok("solve mine")["total"], 6);
    shell.write("home/mine.rhai", script("b"));
    assert_eq!(dialogue.ok("solve mine")["total"], 5);
}

#[test]
fn optional_hooks_give_the_help_and_the_board() {
    let shell = with_game(
        "fn score(guess, secret) { if guess < secret { \"later\" } else { \"earlier\" } }
         fn help() { \"Use the alphabet.\" }
         fn view(history) { history.map(|turn| `${turn.feedback} than ${turn.guess}`) }",
    );
    let text = shell.text("help mine; mine start --word zyzzyvaz; guess absolute; guess zyzzyvaz");
    assert_has(
        &text,
        &[
            "Use the alphabet. You have 6 guesses.",
            "later than absolute",
            "You Win",
        ],
    );
}

#[test]
fn a_faulty_game_is_refused_with_the_cause() {
    let free = "fn setup(game) { 1 } fn view(state) { \"\" }";
    for (script, parts) in [
        ("fn other() {}", ["mine.rhai", "fn score(guess, secret)"]),
        (
            "fn score(guess) { 1 }",
            ["mine.rhai:1", "fn score(guess, secret)"],
        ),
        (
            "fn score(a, b) { [1] }",
            ["mine.rhai:1", "returned [1] for the guess \"tiger\""],
        ),
        (
            "fn score(a, b) { random(3) }",
            ["mine.rhai:1", "no random numbers"],
        ),
        (
            "fn score(a, b) { 0 }\nfn words(options) { [] }",
            ["mine.rhai:2", "at least one"],
        ),
        (free, ["mine.rhai", "fn move(state, word)"]),
        (
            &format!("{free} fn move(s, w) {{ s }} fn status(s) {{ true }}"),
            ["`status` returned true", "\"playing\""],
        ),
        (
            &format!("{free} fn move(s, w) {{ }} fn status(s) {{ \"playing\" }}"),
            ["`move` returned nothing", "state"],
        ),
    ] {
        assert_has(
            &with_game(script).error("load lab-words.txt; mine start; tiger"),
            &parts,
        );
    }
}

#[test]
fn the_ladder_is_climbed_by_hints_and_by_strategies() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("ladder start --puzzle \"cold warm\"");
    assert_has(
        dialogue.ask("guess card")["error"].as_str().unwrap(),
        &["Change exactly one letter of COLD."],
    );
    for steps_left in [4.0, 3.0, 2.0, 1.0] {
        let hint = dialogue.ok("hint")["hints"][0].clone();
        assert_eq!(hint["expected"], steps_left);
        dialogue.ok(&format!("guess {}", hint["guess"]));
    }
    let end = dialogue.ok("board");
    assert_eq!(end["status"], "won");
    let again = shell.json(&format!("ladder start --id {}", end["id"]));
    assert_eq!([&again["word"], &again["goal"]], ["cold", "warm"]);

    shell.write(
        "near.rhai",
        "fn guess(game) { game.allowed.best_by(|word| same_places(word, game.goal)) }",
    );
    let reply = dialogue
        .ok("bench ladder --puzzle \"cold warm\" --games 2 --strategy best --strategy near.rhai");
    assert_eq!(
        [&reply["results"][0]["total"], &reply["results"][1]["total"]],
        [8, 8]
    );
    assert_has(
        &shell.error("ladder assist"),
        &["no secret", "ladder start"],
    );
}

#[test]
fn a_strategy_sees_the_facts_of_a_game_and_not_its_state() {
    let shell = with_game(
        "fn setup(game) { #{ hidden: \"brine\", tries: 0 } } fn move(s, w) { s.tries += 1; s }
         fn view(s) { \"\" } fn status(s) { \"playing\" } fn facts(s) { #{ tries: s.tries } }
         fn feedback(s) { s.tries }",
    );
    shell.write("peek.rhai", "fn guess(game) { game.hidden }");
    assert_has(
        &shell.error("mine start; tiger; hint --strategy peek.rhai"),
        &["Unknown property `hidden`", "tries", "tiger 1"],
    );
}

#[cfg(unix)]
#[test]
fn a_free_form_game_outlives_the_shell() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    terminal
        .enter("ladder start --puzzle \"cold warm\"", "ladder 1/12>")
        .enter("cord", "ladder 2/12>");
    terminal.kill();
    assert_eq!(shell.json("resume")["word"], "cord");
}

#[test]
fn the_hangman_of_the_guide_has_a_secret_misses_and_a_keyboard() {
    let shell = with_game(from_guide("// costly.rhai"));
    let start = "load lab-words.txt; mine start --guesses 26 --word Brine";
    let reply = shell.json(&format!("{start}; e; z; r"));
    assert_eq!(
        [&reply["misses_left"], &reply["view"]],
        [&json!(6), &json!(["_ r _ _ e"])]
    );
    assert!(!reply.to_string().contains("brine"));
    let letters = shell.json(&format!("{start}; e; z; r; letters"));
    assert_eq!(
        [words(&letters["used"]), words(&letters["not_used"])],
        ["e r", "z"]
    );
    assert_eq!(
        shell.json(&format!(
            "mine start --id {}; b; r; i; n; e; share",
            reply["id"]
        ))["text"],
        "mine 2/8 misses\n\n🟩🟩⬛🟩⬛"
    );
    for (command, reason) in [
        ("candidates", "does not say"),
        ("why brine", "does not say"),
        ("review", "does not narrow"),
        ("mine assist", "mine start"),
    ] {
        assert_has(&shell.error(&format!("{start}; e; {command}")), &[reason]);
    }
}

#[test]
fn hooks_and_programs_see_the_whole_dictionary_and_the_options() {
    let shell = with_game(
        "fn info() { #{ options: #{ least: #{ help: \"Shortest word\", value: 4 }, bonus: #{ help: \"Double\", value: false } } } }
         fn setup(game) { #{ left: dictionary().filter(|word| word.len() >= game.options.least), points: 0 } }
         fn move(state, word) {
             if word !in state.left { throw \"No.\"; }
             #{ left: state.left.filter(|other| other != word), points: state.points + if option(\"bonus\") { 2 } else { 1 } }
         }
         fn view(state) { [meter(\"Found\", state.points, 6), tiles(\"ab\", [\"red\", \"\"]), [paint(\"so\", \"good\"), \" far\"]] }
         fn status(state) { if state.left.is_empty() { \"won\" } else { \"playing\" } }
         fn candidates(state) { state.left }
         fn facts(state) { #{ points: state.points, max_points: 6 } }",
    );
    shell.write("mixed.txt", "ox\ncat\nmole\notter\nbadger\n");
    assert_eq!(
        words(&shell.json("load mixed.txt; eval dictionary().of_length(3)")["value"]),
        "cat"
    );
    let start = "load mixed.txt; mine start --least 3 --bonus; otter";
    assert_eq!(
        words(&shell.json(&format!("{start}; candidates"))["candidates"]),
        "badger cat mole"
    );
    assert_eq!(
        shell.json(start)["view"],
        json!(["Found 2/6", "AB", "so far"])
    );
    assert_eq!(
        shell.json(&format!("{start}; share"))["text"],
        "mine 2/6 points, 1 word"
    );
}

#[test]
fn a_game_that_draws_its_own_secrets_reveals_them_at_the_end() {
    let shell = with_game(
        "fn info() { #{} } fn setup(game) { [\"brine\", \"toast\"] } fn move(state, word) { state }
         fn status(state) { \"playing\" } fn solution(state) { state } fn view(state) { keyboard(\"b\", \"r\", \"z\") }",
    );
    let start = "load lab-words.txt; mine start";
    assert!(!shell.json(start).to_string().contains("brine"));
    assert_has(
        &shell.text(&format!("{start}; giveup")),
        &["(R)", "[B]", "The answers were BRINE and TOAST."],
    );
}
