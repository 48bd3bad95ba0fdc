//! `quiz` and `results`, as a class uses them.

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_has, words};

const WEEK: &str = "Word,Meaning\notter,An otter swims\nheron,It wades\nbecause,Gives a reason\n\
                    ice cream,A cold treat\nneighbourhood,The streets around you\n";

fn class() -> Sandbox {
    let shell = Sandbox::default();
    shell.write("week.csv", WEEK);
    shell
}

/// Each result as `player entry won`.
fn results(shell: &Sandbox, options: &str) -> Vec<String> {
    let reply = shell.json(&format!("results {options}"));
    let line = |result: &Value| {
        let text = |key: &str| result[key].as_str().unwrap_or("-").to_owned();
        format!("{} {} {}", text("player"), text("entry"), result["won"])
    };
    (reply["results"].as_array().unwrap().iter().map(line)).collect()
}

#[test]
fn a_quiz_goes_once_through_the_list_and_offers_the_missed_entries_again() {
    let shell = class();
    let text = shell.text(
        "load week.csv; quiz --misses 4; o; t; e; r; a; b; c; d; guess because; giveup; \
         quiz --missed; guess heron; guess neighbourhood",
    );
    assert_has(
        &text,
        &[
            "Quiz: 1 of 4\nClue: An _____ swims",
            "You Win!",
            "2 of 4, score 1 (OTTER was right)\nClue: It wades",
            "3 of 4, score 1 (HERON was missed)",
            "Quiz is over: 2 of 4 right.\nMissed: HERON and NEIGHBOURHOOD.",
            "`quiz hangman --missed`",
            "Quiz: 1 of 2\nClue: It wades",
            "Quiz is over: 2 of 2 right.",
        ],
    );
    let again = shell.error("load week.csv; quiz --missed");
    assert_has(&again, &["No entry of week.csv stands as missed"]);
    assert_eq!(shell.json("stats")["games"], json!({}));
}

#[test]
fn the_list_loaded_last_is_the_quiz_and_json_carries_both_games() {
    let shell = class();
    let phrases = "load lab-words.txt; load week.csv --phrases; quiz; giveup; giveup; giveup";
    let reply = shell.json(&format!("{phrases}; guess ice cream"));
    assert_eq!(words(&reply["secrets"]), "ice cream");
    assert_eq!(reply["status"], "won");
    assert_eq!(reply["next"]["status"], "playing");
    assert_eq!(reply["quiz"]["clue"], "The streets around you");
    assert_eq!(words(&reply["quiz"]["missed"]), "otter heron because");
    let reply = shell.json("load week.csv --phrases; load lab-words.txt; quiz");
    assert_eq!(reply["quiz"]["total"], 44);
    let shuffled = shell.json("load lab-words.txt; quiz --restart --shuffle; giveup");
    let in_order = shell.json("load lab-words.txt; quiz --restart; giveup");
    assert_ne!(shuffled["secrets"], in_order["secrets"]);
}

#[test]
fn wordle_takes_each_length_and_english_guesses_and_saves_as_plain_games() {
    let shell = class();
    let text = shell
        .text("load week.csv --phrases; quiz wordle; crane; otter; giveup; clue; picture; because");
    assert_has(
        &text,
        &[
            "Left out, since wordle cannot play them: ice cream and neighbourhood.",
            "Clue: An _____ swims",
            "Gives a reason",
            "Gives a reason",
            "2 of 3 right",
        ],
    );
    let board = shell.json("load week.csv; quiz wordle; giveup; crane; save quiz.wsh; board");
    let before = results(&shell, "");
    assert_eq!(shell.json("replay quiz.wsh; board"), board);
    assert_eq!(results(&shell, ""), before);
}

#[test]
fn an_unfinished_quiz_resumes_for_its_own_player() {
    let shell = class();
    shell.text("load week.csv; quiz --player Ann; giveup; e; quiz --player Ben; t");
    assert_eq!(shell.json("resume")["mask"], "*tt**");
    for start in ["load week.csv; quiz --player ann", "quiz --player ANN"] {
        let reply = shell.json(start);
        assert_eq!(reply["mask"], "*e***");
        assert_eq!(reply["quiz"]["played"], 1);
    }
    let anew = shell.json("load week.csv; quiz --player Ben --restart");
    assert_eq!(anew["mask"], "*****");
    shell.text("resume; giveup; giveup; giveup; giveup");
    assert_eq!(results(&shell, "--player ben").len(), 4);
    assert_eq!(shell.json("resume")["quiz"]["player"], "Ann");
}

#[test]
fn results_come_by_player_and_the_most_missed_entry_first() {
    let shell = class();
    shell.write(
        "ann.wsh",
        "load week.csv\nquiz --player Ann\nguess otter\ngiveup\n",
    );
    assert_eq!(shell.run(&["ann.wsh"]).status, 0);
    let piped = "load week.csv\nquiz --player \"=Zoë, B\"\nclue\nguess otter\ngiveup\ngiveup\n";
    assert_eq!(shell.pipe(&[], piped).status, 0);
    assert_eq!(
        results(&shell, ""),
        [
            "Ann heron false",
            "=Zoë, B heron false",
            "=Zoë, B because false",
            "Ann otter true",
            "=Zoë, B otter true"
        ]
    );
    assert_eq!(
        results(&shell, "--player ann"),
        ["Ann heron false", "Ann otter true"]
    );
    shell.text("results --csv class.csv --rows");
    assert_has(
        &shell.read("class.csv"),
        &[
            "\u{feff}player,entry,won,helped,game,list,date,attempt,misses,typed\nAnn,heron,false,false,hangman,week.csv,20",
            "\n\"'=Zoë, B\",otter,true,true,",
        ],
    );
}

#[test]
fn shells_side_by_side_lose_no_result() {
    let shell = class();
    let pupil = |number| {
        format!(
            "load week.csv; quiz --player P{number}{}",
            "; giveup".repeat(4)
        )
    };
    let shells = Vec::from_iter((0..4).map(|number| shell.spawn(&["-c", &pupil(number)])));
    for shell in shells {
        assert!(shell.wait_with_output().unwrap().status.success());
    }
    assert_eq!(results(&shell, "").len(), 16);
}

#[test]
fn what_cannot_be_a_quiz_is_refused_with_its_reason() {
    let shell = class();
    assert_has(&shell.error("quiz"), &["`load FILE`"]);
    for (options, reason) in [
        ("evil", "one fixed secret"),
        ("dordle", "one fixed secret"),
        ("ladder", "one fixed secret"),
        ("mastermind", "can play no entry of week.csv"),
        ("--daily", "Leave out `--daily`"),
        ("--player \" \"", "needs a name"),
    ] {
        let error = shell.error(&format!("load week.csv; quiz {options}"));
        assert_has(&error, &[reason]);
    }
}

/// The files under `data/stored-1` must never be edited.
#[test]
fn quizzes_of_format_1_open_whole() {
    let shell = Sandbox::default();
    let (finished, unfinished) = (
        include_str!("../data/stored-1/results.json"),
        include_str!("../data/stored-1/quizzes.json"),
    );
    shell.write("home/results.json", finished);
    shell.write("home/quizzes.json", unfinished);
    assert_eq!(shell.json("resume; guess brine")["next"]["misses_left"], 8);
    assert_eq!(results(&shell, ""), ["Zoë tiger false", "Zoë brine true"]);
}

#[test]
fn options_that_narrow_the_draw_narrow_the_quiz() {
    let total = |commands| class().json(commands)["quiz"]["total"].clone();
    assert_eq!(total("load week.csv; quiz --length 5"), 2);
    assert_eq!(total("load week.csv; quiz --level easy"), 1);
    assert_eq!(total("load week.csv --phrases; quiz --level hard"), 2);
}

#[test]
fn two_shells_in_one_quiz_end_with_one_score() {
    let shell = class();
    let (mut first, mut second) = (shell.dialogue(1), shell.dialogue(1));
    for command in ["load week.csv", "quiz"] {
        first.ok(command);
        second.ok(command);
    }
    second.ok("guess otter");
    second.ok("guess heron");
    let reply = first.ok("giveup");
    assert_eq!([&reply["quiz"]["played"], &reply["quiz"]["score"]], [2, 2]);
    assert_eq!(shell.json("resume")["quiz"]["clue"], "Gives a reason");
}

#[test]
fn a_quiz_says_what_it_replaces_and_stays_over() {
    let shell = class();
    let reply = shell.json("load week.csv; quiz; giveup; quiz --missed");
    assert_has(
        &words(&reply["warnings"]),
        &["unfinished quiz", "3 entries"],
    );
    assert_has(&shell.error("resume; giveup; undo"), &["quiz is over"]);
}

#[test]
fn seeing_an_answer_among_the_results_is_help_and_a_clue_is_a_new_one() {
    let shell = class();
    shell.text("load week.csv; quiz --player Işık; giveup");
    let again = "load week.csv; quiz --player IŞIK --restart; results; guess otter; results";
    let results = &shell.json(again)["results"];
    assert_eq!(
        (&results[1]["player"], &results[1]["helped"]),
        (&json!("Işık"), &json!(true))
    );
    assert_has(
        &shell.json("resume; clue")["clue"].to_string(),
        &["2 vowels"],
    );
}

#[test]
fn a_piped_list_is_not_looked_for_among_later_commands() {
    let shell = class();
    shell.pipe(&["-c", "load -; quiz; giveup"], "otter\nheron\n");
    assert_has(&shell.error("resume"), &["piped in", "load -"]);
}
