//! A teacher's week: a spelling test, its results, carrying them about, and paper.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::{Sandbox, assert_has, words};

const WEEK: &str = "Word,Meaning\nlibrary,Two libraries in town\nsea lion,It barks\ncafé,Coffee is sold here\n\
                    big,not small\nlarge,not small\n";

fn class() -> Sandbox {
    let shell = Sandbox::default();
    shell.write("week.csv", WEEK);
    shell
}

/// The commands with which `player` takes the test.
fn test_by(player: &str, answers: &str) -> String {
    format!("load week.csv; quiz spelling --player {player}; {answers}")
}

fn all_results(shell: &Sandbox) -> Value {
    shell.json("results")["results"].clone()
}

#[test]
fn a_spelling_test_takes_each_word_once_and_is_marked_at_its_end() {
    let text = class().text(&test_by("Ann", "libary; Sea  Lion; cafe; large; giveup"));
    let (_, test) = text.split_once("Quiz for Ann: 1 of 5").unwrap();
    let (asked, marked) = test
        .split_once("Quiz for Ann is over: 2 of 5 right.")
        .unwrap();
    assert_has(
        asked,
        &[
            "Clue: Two ____ies in town",
            "2 of 5\nClue: It barks",
            "5 of 5",
        ],
    );
    assert!(
        !asked.to_lowercase().contains("librar") && !asked.contains("lost"),
        "{asked}"
    );
    assert_has(
        marked,
        &[
            "LIBRARY, not LIBARY\nCAFÉ, not CAFE\nLARGE, which had no answer",
            "--missed",
        ],
    );
}

#[test]
fn a_list_without_clues_is_read_out_and_keeps_its_entries_of_several_words() {
    let shell = Sandbox::default();
    shell.write("plain.txt", "otter\nice cream\ndon't\nheron\n");
    let text = shell.text("load plain.txt; quiz spelling; otter; ice cream; don’t; heron");
    assert_has(&text, &["1 of 4\nListen for the word.", "4 of 4 right"]);
}

#[test]
fn without_help_nothing_shows_or_narrows_an_answer_until_the_end() {
    let shell = class();
    for quiz in ["quiz spelling", "quiz --no-help", "quiz wordle --no-help"] {
        let mut pupil = shell.dialogue(1);
        pupil.ok("load week.csv");
        assert_eq!(pupil.ok(quiz)["id"], Value::Null);
        let helps = "hint|clue|candidates|letters|why library|hangman list|find lib*|anagram yrarbil|define library|\
                     eval dictionary()|expect false|results|load week.csv|save s.wsh|share|solve|review|bench|undo|history|\
                     hangman start|:hangman|resume|replay week.csv|worksheet --out w.html|quiz hangman --player Other";
        for help in helps.split('|') {
            let reply = pupil.ask(help).to_string();
            assert_has(&reply, &["\"ok\":false", "allows no help"]);
        }
        assert_eq!(pupil.ok("board")["id"], Value::Null);
        drop(pupil);
        assert_has(&shell.error("resume; hint"), &["allows no help"]);
        let mut pupil = shell.dialogue(1);
        pupil.ok("resume");
        while pupil.ok("giveup")["quiz"]["finished"] == false {}
        pupil.ok("results");
    }
    shell.text("load week.csv; quiz spelling --no-help=false; hint");
}

#[test]
fn what_was_typed_and_wrong_is_kept_with_the_rules_and_the_attempt() {
    let shell = class();
    let mut pupil = shell.dialogue(1);
    for line in [
        "load week.csv",
        "quiz wordle --guesses 4",
        "guess lybrary",
        "picture",
    ] {
        pupil.ask(line);
    }
    drop(pupil);
    shell.text("resume; library; quiz hangman --misses 4; l; z; guess lunatic; giveup");
    let results = all_results(&shell);
    let kept =
        |at: usize| ["attempts", "misses", "attempt", "rules"].map(|key| results[at][key].clone());
    assert_eq!(
        kept(0),
        [
            json!(["lybrary", "picture"]),
            json!(1),
            json!(1),
            json!({"guesses": 4})
        ]
    );
    assert_eq!(
        kept(1),
        [
            json!(["z", "lunatic"]),
            json!(2),
            json!(1),
            json!({"misses": 4})
        ]
    );
}

#[test]
fn the_grid_keeps_retries_apart_and_is_written_as_it_is_shown() {
    let shell = class();
    shell.text(&test_by(
        "Ann",
        "libary; sea lion; cafe; big; large; quiz spelling --player ann --missed; library; kafe",
    ));
    shell.text(&test_by("=Ben", "libary; sea lion; café; big; larg"));
    assert_has(
        &shell.text("results --csv class.csv"),
        &[
            "week.csv, spelling: 2 pupils",
            "=Ben           3/5    ✗  ✓  ✓  ✓  ✗\nAnn            3/5    ✗  ✓  ✗  ✓  ✓",
            "Ann    1/2    ✓  ·  ✗  ·  ·",
            "library        2/2     libary ×2",
        ],
    );
    assert_has(
        &shell.read("class.csv"),
        &[
            "Pupil,List,Game,Date,Attempt,Right,Played,library,sea lion,café,big,large\n'=Ben,week.csv,spelling,",
            ",1,3,5,missed: libary,right,missed: cafe,right,right\nAnn,",
            ",2,1,2,right,,missed: kafe,,\n",
        ],
    );
    assert_has(
        &shell.error("results --player Anne"),
        &["Anne", "=Ben and Ann"],
    );
    assert_eq!(shell.json("results --since 2999-01-01")["grids"], json!([]));
    assert_eq!(
        shell.json("results --since 2020-01-01")["results"],
        all_results(&shell)
    );
}

#[test]
fn a_list_is_known_by_its_entries() {
    let shell = Sandbox::default();
    shell
        .write("4A/week.csv", "otter\nheron\n")
        .write("4B/week.csv", "badger\nstoat\n");
    for (path, player) in [
        ("4A/week.csv", "Ann"),
        ("4B/../4A/week.csv", "Ben"),
        ("4B/week.csv", "Ann"),
    ] {
        shell.text(&format!(
            "load {path}; quiz --player {player}; giveup; giveup"
        ));
    }
    let grids = |options: &str| {
        let grids = shell.json(&format!("results {options}"))["grids"].clone();
        let summary = |grid: &Value| {
            format!(
                "{} {}",
                grid["list"].as_str().unwrap(),
                grid["first"].as_array().unwrap().len()
            )
        };
        Vec::from_iter(grids.as_array().unwrap().iter().map(summary)).join(", ")
    };
    assert_eq!(grids(""), "4A/week.csv 2, 4B/week.csv 1");
    assert_eq!(grids("--list ./4B/week.csv"), "4B/week.csv 1");
    assert_eq!(grids("--list week"), grids(""));
    assert_has(
        &shell.error("results --list weak"),
        &["4A/week.csv and 4B/week.csv"],
    );
}

#[test]
fn results_travel_whole_or_not_at_all_and_never_twice() {
    let (pupil, teacher) = (class(), Sandbox::default());
    pupil.text(&test_by(
        "Ann",
        "libary; sea lion; café; big; large; results --export ann.json",
    ));
    let file = pupil.read("ann.json");
    teacher
        .write("ann.json", &file)
        .write("cut.json", &file[..file.len() / 2]);
    teacher.write("old.json", include_str!("../data/stored-1/results.json"));
    teacher.write(
        "newer.json",
        file.replace("\"version\": 2", "\"version\": 3"),
    );
    teacher.write(
        "dated.json",
        file.replace("\"date\": \"", "\"date\": \"../"),
    );
    for (name, cause) in [
        ("cut", "damaged"),
        ("newer", "newer wordsh"),
        ("dated", "damaged"),
    ] {
        let error = teacher.error(&format!("results --import ann.json {name}.json"));
        assert_has(&error, &[name, cause, "Nothing has been imported"]);
    }
    assert_eq!(all_results(&teacher), json!([]));
    assert_eq!(teacher.json("results --import ann.json")["imported"], 5);
    assert_eq!(all_results(&teacher), all_results(&pupil));
    assert_eq!(
        teacher.json("results --import ann.json old.json")["imported"],
        1
    );
}

/// The files under `data` must never be edited.
#[test]
fn results_of_format_2_and_codes_of_format_1_open_whole() {
    let shell = Sandbox::default();
    shell.write(
        "home/results-2026-12-30.json",
        include_str!("../data/stored-2/results-2026-12-30.json"),
    );
    shell.write(
        "home/lists.json",
        include_str!("../data/stored-1/lists.json"),
    );
    shell.write("codes.txt", include_str!("../data/stored-1/codes.txt"));
    let imported = shell.json("results --import codes.txt");
    assert_eq!(imported["imported"], 3);
    assert_has(&words(&imported["warnings"]), &["Line 4", "Cy", "mistyped"]);
    assert_has(
        &shell.text("results"),
        &["2 pupils", "Ann ", "2/3", "Zoë ", "2/3", "libary ×2"],
    );
}

#[test]
fn every_copy_of_a_worksheet_differs_and_has_its_key() {
    let shell = class();
    shell.write(
        "more.csv",
        format!("{WEEK}otter,<script>swims</script>\nheron,It wades\n"),
    );
    for (list, game) in [
        ("load more.csv", "word-search"),
        ("load more.csv", "spelling"),
        ("load more.csv", "hangman"),
        ("load lab-words.txt", "hangman"),
        ("load english", "spelling"),
        ("load english", "waffle"),
        ("load english", "spelling-bee"),
        ("load english", "ladder"),
    ] {
        let reply = shell.json(&format!(
            "{list}; worksheet {game} --out w.html --copies 3 --force"
        ));
        assert_eq!(reply["file"], "w.html");
        let page = shell.read("w.html");
        let (sheets, keys) = page.split_once("<section class=\"key\">").unwrap();
        let bodies = sheets
            .split("<section")
            .skip(1)
            .map(|it| it.split_once("</header>").unwrap().1);
        assert_eq!(BTreeSet::from_iter(bodies).len(), 3, "{game}");
        assert_eq!(keys.matches("Answer key").count(), 3, "{game}");
        assert!(!page.contains("<script"), "{game}");
        if list.contains("more") && game != "word-search" {
            assert!(
                keys.contains("HERON") && !sheets.to_lowercase().contains("heron"),
                "{page}"
            );
        }
    }
    for game in ["wordle", "ghost", "evil", "quordle", "mastermind"] {
        assert_has(
            &shell.error(&format!("worksheet {game} --out x.html")),
            &["paper cannot"],
        );
    }
}
