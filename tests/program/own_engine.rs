//! An engine that is registered through the public API gets the whole shell.

use std::path::Path;

use crate::common::{PROGRAM, Sandbox};
use serde_json::{Value, json};

/// `cargo test` builds the examples beside the program.
fn replies(shell: &Sandbox, example: &str, commands: &str) -> Vec<Value> {
    let example = Path::new(PROGRAM).with_file_name("examples").join(example);
    let output = shell
        .command(example.to_str().unwrap())
        .args(["--json", "-c", commands])
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn the_example_engine_has_help_hints_undo_saving_scripts_and_bench() {
    let shell = Sandbox::default();
    let last = |commands: &str| replies(&shell, "higher_lower", commands).pop().unwrap();
    assert!(
        last("help number")["text"]
            .as_str()
            .unwrap()
            .contains("from 10 to 99")
    );
    assert_eq!(
        last("number assist; 50 higher; 90 lower; undo; 53 lower; candidates")["candidates"],
        json!(["51", "52"])
    );
    assert_eq!(
        last("number start --word 42; 50; why 60")["reason"],
        "50 got lower, and would have got higher"
    );
    assert_eq!(last("number start; hint")["hints"][0]["guess"], "54");
    assert_eq!(
        last("number start; save game.wsh; giveup"),
        last("replay game.wsh; giveup")
    );
    shell.write("lowest.rhai", "fn guess(game) { game.candidates[0] }");
    let results = last("bench number --strategy best --strategy lowest.rhai")["results"].clone();
    assert_eq!(
        [
            &results[0]["wins"],
            &results[0]["worst"],
            &results[1]["wins"]
        ],
        [&json!(90), &json!(7), &json!(7)]
    );
}

#[test]
fn an_outside_rule_gets_the_solver_and_an_outside_view_its_keyboard() {
    let shell = Sandbox::default();
    let last = |commands: &str| replies(&shell, "own_rule", commands).pop().unwrap();
    let start = "load lab-words.txt; near start --word brine";
    assert_eq!(
        last(&format!("{start}; crime"))["history"][0]["feedback"],
        json!(["nggng"])
    );
    assert_eq!(
        last(&format!("{start}; crime; brine; share"))["text"],
        "near 2/6\n\n🟧🟩🟩🟧🟩\n🟩🟩🟩🟩🟩"
    );
    let (solved, played) = (
        last(&format!("{start}; solve")),
        last(&format!("{start}; bench --strategy optimal")),
    );
    assert_eq!(
        [&solved["proven"], &solved["total"]],
        [&json!(true), &played["results"][0]["total"]]
    );
    assert_eq!(
        last("vowels start --word o; a; e; letters")["not_used"],
        json!(["a", "e"])
    );
}
