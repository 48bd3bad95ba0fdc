//! Tuning and testing strategies, `eval`, and errors whose advice works.

use std::path::Path;

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_has};

const LAB: &str = "load lab-words.txt";

/// Plays the candidate at place `k`, and says what its options are.
const TUNED: &str = r#"// The k-th candidate.
fn info() {
    #{ options: #{
        k: #{ help: "Which candidate", max: 3, value: 0 },
        bias: #{ min: -1.0, value: 0.5 },
        bold: #{ value: false },
        mood: #{ choices: ["calm", "wild"], value: "calm" },
    } }
}
fn guess(game) {
    let words = game.candidates;
    #{ guess: words[option("k") % words.len()], seen: ["k", "bias", "bold", "mood"].map(|name| option(name)) }
}"#;

fn value(shell: &Sandbox, lines: &str) -> Value {
    shell.json(lines)["value"].clone()
}

#[test]
fn options_reach_the_script_and_the_name() {
    let shell = Sandbox::default();
    shell.write("nth.rhai", TUNED);
    shell.write("home/scripts/nth.rhai", TUNED);
    let asked = |strategy: &str| {
        let reply = shell.json(&format!("{LAB}; review --word brine --strategy {strategy}"));
        json!([reply["strategy"], reply["moves"][0]["remarks"]["seen"]])
    };
    assert_eq!(asked("nth"), json!(["nth", [0, 0.5, false, "calm"]]));
    assert_eq!(
        asked("./nth.rhai:mood=Wild,k=2,bold,bias=-0.25"),
        json!([
            "nth:bias=-0.25,bold=true,k=2,mood=Wild",
            [2, -0.25, true, "wild"]
        ])
    );
    assert_eq!(asked("nth:bias=1.5")[1][1], 1.5);

    shell.write(
        "home/games.toml",
        "[strategies.nth]\nk = 1\n[strategies.third]\nscript = \"nth\"\nk = 2\nbias = 2\n[strategies.odd]\nscript = \"nth\"\nk = 9",
    );
    assert_eq!(asked("nth"), json!(["nth:k=1", [1, 0.5, false, "calm"]]));
    assert_eq!(asked("nth:k=3")[0], "nth:k=3");
    assert_eq!(asked("third"), json!(["third", [2, 2.0, false, "calm"]]));
    assert_has(
        &shell.error("hint --strategy odd"),
        &["games.toml:9: ", "from 0 to 3, not `9`"],
    );
    assert_has(
        &shell.text("help nth"),
        &[
            "The k-th candidate",
            "k=1",
            "Which candidate",
            "calm or wild",
        ],
    );
}

#[test]
fn a_wrong_option_says_what_is_right() {
    let shell = Sandbox::default();
    shell.write("nth.rhai", TUNED);
    for (strategy, cause) in [
        (
            "nth.rhai:k=4",
            "`k` takes a whole number from 0 to 3, not `4`",
        ),
        ("nth.rhai:k=1.5", "a whole number"),
        ("nth.rhai:bias=nan", "a number from -1.0 up"),
        ("nth.rhai:k", "`k=VALUE`"),
        ("nth.rhai:k=1,k=2", "given twice"),
        ("nth.rhai:mod=calm", "Did you mean `mood`?"),
        ("nth.rhai:mood=sad", "calm or wild"),
        ("positional:k=1", "has no options"),
        ("entropy:k=1", "has no options"),
    ] {
        assert_has(
            &shell.error(&format!("hint --strategy {strategy}")),
            &[cause],
        );
    }
}

#[test]
fn a_picker_has_options_too() {
    let shell = Sandbox::default();
    shell.write("few.txt", "ox\notter\nporcupine\n");
    let secrets = shell.json("load few.txt; hangman start --picker long:least=9; giveup");
    assert_eq!(secrets["secrets"], json!(["porcupine"]));
    let games = shell.json("load few.txt; bench hangman --picker long:least=3");
    assert_eq!(games["results"][0]["games"], 2);
}

#[test]
fn a_closure_plays_as_its_script_does_and_every_game_is_told() {
    let shell = Sandbox::default();
    shell.write("nth.rhai", TUNED);
    let code = r#"eval let k = 1; let games = #{};
        let both = [|g| g.candidates[k % g.candidates.len()], "nth.rhai:k=1"];
        let run = bench("wordle", #{ strategy: both }, |g| games[g.strategy] = (games[g.strategy] ?? []) + [[g.secrets, g.moves, g.cost]]);
        [games.closure, games["nth:k=1"], run.results[0].total]"#;
    let found = value(&shell, &format!("{LAB}; {}", code.replace('\n', " ")));
    assert_eq!(found[0], found[1]);
    let games = found[0].as_array().unwrap();
    assert_eq!(games.len(), 44);
    assert!(
        games
            .iter()
            .all(|game| game[1].as_array().unwrap().last() == Some(&game[0][0]))
    );
    assert_eq!(
        games
            .iter()
            .filter_map(|game| game[2].as_u64())
            .sum::<u64>(),
        found[2]
    );

    let failing = format!("{LAB}; eval bench(\"wordle\", #{{ strategy: |g| shell(\"board\") }})");
    assert_has(
        &shell.error(&failing),
        &["eval:1: ", "Only `run` and `eval`"],
    );
}

#[test]
fn the_shipped_sweep_and_regression_test_run() {
    let shell = Sandbox::default();
    let rows = value(&shell, &format!("{LAB}; run sweep 44"));
    let alone = shell.json(&format!("{LAB}; bench --strategy cover:k=2"));
    assert_eq!(rows[2]["mean"], alone["results"][0]["mean"]);
    assert_ne!(rows[2]["mean"], rows[0]["mean"]);

    let test = include_str!("../../scripts/regression.wsh");
    assert_eq!(shell.write("test.wsh", test).run(&["test.wsh"]).status, 0);
    let run = (shell.write("test.wsh", test.replace("< 3.8", "< 2"))).run(&["test.wsh"]);
    assert_eq!(run.status, 1);
    assert_has(&run.err, &["test.wsh:6: ", " < 2 is false"]);
}

#[test]
fn expect_shows_the_values_that_decided() {
    let shell = Sandbox::default();
    let before = "eval let n = 0; const TOP = 3; fn top() { global::TOP }\nfind zebr_";
    for (condition, cause) in [
        ("last.words.len() > top()", "but 1 > 3 is false."),
        (
            "n == 0 && last.words[0] == \"utter\"",
            "but \"zebra\" == \"utter\" is false.",
        ),
        ("n > 0 || n < 0", "but 0 > 0 is false, and 0 < 0 is false."),
        (
            "\"zebra\" !in last.words",
            "\"zebra\" in [\"zebra\"] is true.",
        ),
        ("({ n += 1; n }) == 2", "but 1 == 2 is false."),
        ("last.words.is_empty()", "and is false"),
        ("last.wrods != 5", "One side is `()`"),
        ("last.words.len()", "the number 1"),
        ("let a = 1; a == 1", "one condition"),
    ] {
        assert_has(
            &shell.error(&format!("{before}\nexpect {condition}")),
            &[cause],
        );
    }
    shell.text(&format!(
        "{before}\nexpect last.words.len() < top()\neval 1\nexpect last.wrods == () && last.ok"
    ));
}

#[test]
fn last_is_the_latest_reply_as_json_gives_it() {
    let shell = Sandbox::default();
    assert_has(&shell.error("eval last"), &["has been none"]);
    let mut dialogue = shell.dialogue(1);
    for command in ["find zebr_", "undo"] {
        let reply = dialogue.ask(command);
        dialogue.ok("eval 1");
        assert_eq!(dialogue.ok("eval last")["value"], reply);
    }
    dialogue.ok("eval let last = 7");
    dialogue.ok("find zebr_");
    assert_eq!(dialogue.ok("eval last")["value"], 7);
}

#[test]
fn eval_keeps_imports_constants_and_functions_unless_it_fails() {
    let shell = Sandbox::default();
    shell.write(
        "tools.rhai",
        "const TWO = 2;\nfn double(n) {\n  n * global::TWO / n.sign()\n}",
    );
    let mut dialogue = shell.dialogue(1);
    for line in [
        "const TOP = 3;",
        "import \"tools\" as tools;",
        "fn top() { tools::double(global::TOP) }",
        "let add = |n| n + top();",
        "let kept = [1];",
    ] {
        dialogue.ok(&format!("eval {line}"));
    }
    let failing = "eval const TOP = 9; fn top() { 0 } kept.push(2); throw 1";
    assert_eq!(dialogue.ask(failing)["ok"], false);
    assert_eq!(
        dialogue.ok("eval [top(), add.call(1), kept]")["value"],
        json!([6, 7, [1]])
    );
    assert_eq!(dialogue.ask("eval TOP = 4")["ok"], false);
    assert_eq!(dialogue.ok("eval const TOP = 5; top()")["value"], 10);
    assert_eq!(
        dialogue.ok("eval fn peek() { kept } peek!()")["value"],
        json!([1])
    );
    let error = dialogue.ask("eval tools::double(0)");
    assert_has(
        error["error"].as_str().unwrap(),
        &["tools.rhai:3: ", "n.sign()"],
    );
    assert_eq!(error["code"], "script");
}

#[test]
fn an_array_of_maps_is_a_table() {
    let text = Sandbox::default()
        .text("eval [#{ mean: 10.0 / 3.0, word: \"ox\" }, #{ mean: 2.5, word: \"otter\", n: 1 }]");
    let rows = text
        .lines()
        .map(|row| Vec::from_iter(row.split_whitespace()).join(" "));
    assert_eq!(
        Vec::from_iter(rows),
        ["word mean n", "ox 3.333", "otter 2.500 1"]
    );
}

#[test]
fn advice_names_the_real_cause() {
    let shell = Sandbox::default();
    let strategy = |code: &str| {
        shell.write("s.rhai", code);
        shell.error(&format!("{LAB}; hint --strategy s.rhai"))
    };
    for code in [
        "let seen = 0;\nfn guess(game) { seen += 1; \"brine\" }",
        "let seen = [];\nfn guess(game) { seen.push(1); \"brine\" }",
        "let seen = #{};\nfn guess(game) { seen[game.turn] = 1; \"brine\" }",
        "const seen = 0;\nfn guess(game) { global::seen += 1; \"brine\" }",
    ] {
        let error = strategy(code);
        assert!(
            error.contains("`this") && !error.contains("write `const"),
            "{error}"
        );
    }
    assert_has(
        &strategy("fn first() { game.candidates[0] }\nfn guess(game) { first() }"),
        &["s.rhai:1: ", "cannot see the `game`"],
    );
    for (code, cause) in [
        ("fn turn() { game.turn } turn()", "cannot see the `game`"),
        ("\"otter\".replace(\"t\", \"d\").len()", "is `()`"),
        ("\"otter\".trim().len", "is `()`"),
        ("[2, 1].sort()[0]", "is `()`"),
        ("len(3)", "does not take values of these types"),
        ("word_list([]).best_by(|word| 1)", "this list is empty"),
        ("codes(\"0123456789\", 9)", "a shorter length"),
        ("blob(1 << 40)", "a smaller length"),
        ("const S = \"otter\"; S.replace(\"t\", \"d\")", "constant"),
        ("const S = \"otter\"; S.pad(9, 'x')", "constant"),
        ("const A = [1]; A.pad(9, 0)", "constant"),
        (
            "const W = word_list([\"a\", \"b\"]); W.reverse()",
            "constant",
        ),
    ] {
        assert_has(&shell.error(&format!("eval {code}")), &[cause]);
    }
    let joined = "eval let a = [\"x\"]; let w = word_list([\"ox\"]); a += w; a + w";
    assert_eq!(value(&shell, joined), json!(["x", "ox", "ox"]));
    let kinds = "eval let m = #{ a: [], s: \"\", n: 1 }; let x = 2; m.a+=if x > 1 { word_list([\"ox\"]) }; m.a += x; m.s += x; m.n += x * 3; m";
    assert_eq!(
        value(&shell, kinds),
        json!({"a": ["ox", 2], "s": "2", "n": 7})
    );
}

/// `SNAPSHOTS=overwrite` writes the replies anew.
#[test]
fn the_examples_in_the_help_give_what_they_show() {
    const BEFORE: &str = "load common; guess crane bbybg";
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/script/api/examples.txt");
    let shell = Sandbox::default();
    let said_before = shell.text(BEFORE).len();
    let run = |example: &str| {
        let lines = Vec::from_iter(example.lines());
        let reply = match lines[1].contains("game.") {
            true => shell
                .text(&format!("{BEFORE}; {}", lines[1]))
                .split_off(said_before),
            false => shell.text(lines[1]),
        };
        format!("{}\n{}\n{}\n", lines[0], lines[1], reply.trim_end())
    };
    let examples = std::fs::read_to_string(&file).unwrap();
    let examples = Vec::from_iter(examples.split("\n\n").map(run)).join("\n");
    snapbox::assert_data_eq!(examples, snapbox::Data::read_from(&file, None).raw());
    assert_has(
        &shell.text("help best_by"),
        &["words.best_by(rating, n)", "Example", "eval ", "otter"],
    );
}

#[cfg(unix)]
#[test]
fn eval_alone_is_a_rhai_prompt_with_completion() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    terminal
        .enter("find zebr_", "wordsh>")
        .enter("eval", "rhai>");
    terminal
        .enter("let zoo = #{ keeper: word_list([\"ox\"]) };", "rhai>")
        .enter("nothing", "rhai>");
    terminal
        .press("zo\t.k\t.to_arr\t")
        .wait_for("zoo.keeper.to_array(");
    terminal.enter(") + las\t.wor\t", "rhai>");
    assert_has(&terminal.screen(), &["last.words", "[\"ox\", \"zebra\"]"]);
    terminal.press("\x04").wait_for("wordsh>");
    terminal
        .press("hint --strategy cover:\t")
        .wait_for("cover:k=");
}

#[test]
fn a_range_takes_the_methods_of_an_array() {
    let shell = Sandbox::default();
    let code = "eval (1..=4).filter(|n| n % 2 == 0) + (0..2).map(|n| n * 5) + (7..8).to_array()";
    assert_eq!(
        shell.json(code)["value"],
        serde_json::json!([2, 4, 0, 5, 7])
    );
    assert_has(
        &shell.error("set script-memory 16; eval (0..1 << 50).map(|n| n)"),
        &["script-memory"],
    );
}
