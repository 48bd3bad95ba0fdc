//! A script as one file that can be handed to a friend, and `plugin new` and `plugin check`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::{Sandbox, assert_has, words};

const HITS: &str = "// Count the hits\nfn info() { #{ length: 5, guesses: 9 } }\nfn score(guess, secret) { same_places(guess, secret) }\n";
const STATE: &str = r#"fn setup(game) { #{ secret: game.secret, moves: 0 } } fn move(state, word) { state.moves += 1; state }"#;

/// A sandbox with `some.txt`: the common words of five letters, and a tenth of the others.
fn with_some_words() -> Sandbox {
    let shell = Sandbox::default();
    let common = include_str!("../../dictionaries/english.txt")
        .lines()
        .filter(|line| line.ends_with('*'));
    let words = common.filter_map(|line| line.split(' ').next()).enumerate();
    let some = words.filter(|(index, word)| word.len() == 5 || index % 10 == 0);
    shell.write(
        "some.txt",
        Vec::from_iter(some.map(|(_, word)| word)).join("\n"),
    );
    shell
}

#[test]
fn a_path_serves_wherever_a_name_does() {
    let shell = Sandbox::default();
    shell.write("my games/Hits.rhai", HITS);
    let path = "\"my games/Hits.rhai\"";
    let played = shell.json(&format!(
        "load lab-words.txt; {path} start --word brine; bride"
    ));
    assert_eq!(
        [&played["game"], &played["guesses_left"]],
        [&json!("hits.rhai"), &json!(8)]
    );
    assert_eq!(
        shell.json(&format!("load lab-words.txt; bench {path}"))["results"][0]["games"],
        44
    );
    assert_has(
        &shell.text(&format!("help {path}")),
        &["hits.rhai: Count the hits"],
    );
    let guided = shell.pipe(&["my games/Hits.rhai", "--word", "brine"], "brine\nn\n");
    assert_has(&guided.out, &["You Win"]);

    // A command file means the script beside it, and a saved one works from any folder.
    shell.write(
        "my games/go.wsh",
        "Hits.rhai start --word brine\nbride\nsave saved.wsh\n",
    );
    assert_eq!(shell.run(&["my games/go.wsh"]).status, 0);
    let replayed = shell
        .run(&["--json", "my games/saved.wsh"])
        .objects()
        .pop()
        .unwrap();
    assert_eq!(replayed["history"], played["history"]);
    assert_has(&shell.error("gone.rhai start"), &["gone.rhai"]);
}

#[test]
fn a_friend_has_the_same_ids_and_dates_and_is_told_of_another_version() {
    let (mine, friend) = (Sandbox::default(), Sandbox::default());
    mine.write("hits.rhai", HITS);
    friend.write("home/scripts/hits.rhai", HITS.replace('\n', "\r\n"));
    let dealt = mine.json("hits.rhai start --date 2026-01-31; giveup");
    let by_id = format!("hits start --id {}; giveup", dealt["id"]);
    for commands in [&*by_id, "hits start --date 2026-01-31; giveup"] {
        let run = friend.run(&["--json", "-c", commands]);
        assert_eq!(
            (&run.objects()[1]["secrets"], &*run.err),
            (&dealt["secrets"], "")
        );
    }
    friend.write("home/scripts/hits.rhai", HITS.replace('9', "7"));
    assert_has(
        &friend.run(&["-c", &by_id]).err,
        &["another version of hits"],
    );
}

#[test]
fn info_says_what_games_toml_did_and_that_file_overrides_it() {
    let shell = Sandbox::default();
    let script =
        r#"fn info() { #{ about: "Two at once", boards: 2, dictionary: "few.txt", length: 3 } }"#;
    shell
        .write("home/scripts/pair.rhai", script)
        .write("home/scripts/few.txt", "cat\ndog\nmole\nvole\n");
    assert_has(&shell.text("games"), &["pair", "Two at once"]);
    let secrets = || {
        BTreeSet::from_iter(
            words(&shell.json("pair start; giveup")["secrets"])
                .split(' ')
                .map(str::to_owned),
        )
    };
    assert_eq!(secrets(), BTreeSet::from(["cat", "dog"].map(str::to_owned)));
    shell.write("home/games.toml", "[games.pair]\nlength = 4\n");
    assert_eq!(
        secrets(),
        BTreeSet::from(["mole", "vole"].map(str::to_owned))
    );
    shell.write("far.rhai", r#"fn info() { #{ dictionary: "../few.txt" } }"#);
    assert_has(&shell.error("far.rhai start"), &["own folder"]);
}

#[cfg(unix)]
#[test]
fn a_stored_game_says_when_its_file_has_changed_or_gone() {
    let shell = Sandbox::default();
    shell.write("sub/hits.rhai", HITS);
    let mut terminal = shell.prompt();
    terminal
        .enter("sub/hits.rhai start --word brine", "hits.rhai 1/9>")
        .enter("crane", "hits.rhai 2/9>");
    terminal.kill();
    assert_eq!(shell.run(&["-c", "resume hits.rhai"]).err, "");
    shell.write("sub/hits.rhai", HITS.replace("Count", "Tally"));
    assert_has(
        &shell.run(&["-c", "resume"]).err,
        &["hits.rhai has changed"],
    );
    std::fs::remove_file(shell.path("sub/hits.rhai")).unwrap();
    assert_has(&shell.error("resume"), &["still stored", "hits.rhai"]);
    shell.write("sub/hits.rhai", HITS);
    assert_eq!(shell.json("resume")["history"][0]["guess"], "crane");
}

#[test]
fn dictionary_does_not_discard_a_scripts_own_words() {
    let shell = Sandbox::default();
    shell
        .write(
            "long.rhai",
            "fn words(options) { dictionary().containing(\"z\") }",
        )
        .write("few.txt", "pizza\nprize\ncrane\n");
    assert_eq!(
        words(&shell.json("long.rhai assist --dictionary few.txt; candidates")["candidates"]),
        "pizza prize"
    );
    assert_has(
        &shell.error("mastermind start --dictionary few.txt"),
        &["words of its own", "1111"],
    );
    shell.write("own.rhai", "fn words(options) { [\"pizza\", \"zzzzz\"] }");
    assert_eq!(
        words(&shell.json("own.rhai assist --dictionary few.txt; candidates")["candidates"]),
        "pizza"
    );
}

#[test]
fn each_template_works_and_none_replaces_a_file() {
    let shell = with_some_words();
    for kind in ["strategy", "picker", "guessing", "puzzle", "duel"] {
        assert_eq!(
            shell.json(&format!("plugin new {kind} my-{kind}"))["file"],
            format!("my-{kind}.rhai")
        );
        let checked = shell.json(&format!(
            "load some.txt; plugin check my-{kind}.rhai --games 2"
        ));
        assert_eq!(
            [&checked["kind"], &checked["warnings"]],
            [&json!(kind), &json!([])]
        );
    }
    shell.write("mine.rhai", "// mine");
    assert_has(&shell.error("plugin new duel mine"), &["exists already"]);
    assert_eq!(shell.read("mine.rhai"), "// mine");
    assert_has(&shell.error("plugin new duels other"), &["`duel`"]);
}

#[test]
fn every_shipped_script_passes_the_check() {
    let shell = with_some_words();
    assert_eq!(shell.run(&["--export", "out"]).status, 0);
    let (mut dialogue, mut checked) = (shell.dialogue(1), 0);
    dialogue.ok("load some.txt");
    for folder in ["", "games", "pickers", "strategies"] {
        for file in std::fs::read_dir(shell.path("out/scripts").join(folder)).unwrap() {
            let path = file.unwrap().path();
            if path.extension().is_some_and(|ending| ending == "rhai") {
                let reply = dialogue.ok(&format!("plugin check \"{}\" --games 2", path.display()));
                assert_eq!(reply["warnings"], json!([]), "{reply}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 28, "{checked}");
}

#[test]
fn the_check_finds_each_kind_of_fault() {
    let shell = Sandbox::default();
    let playing = r#"fn status(state) { "playing" }"#;
    let with_secret = "fn info() { #{ secret: true, guesses: 4 } }";
    for (script, parts) in [
        (
            format!(
                "{with_secret} {STATE} {playing}\nfn view(state) {{ `${{9 / (3 - state.moves)}}` }}"
            ),
            &["bad.rhai:2", "start --id", "after"][..],
        ),
        (
            format!(
                "{with_secret} {STATE} {playing} fn view(state) {{ if state.moves == 2 {{ tiles(state.secret) }} else {{ \"\" }} }}"
            ),
            &["shows its secret"],
        ),
        (
            format!("{STATE} {playing} fn view(state) {{ \"\" }}"),
            &["came to an end"],
        ),
        (
            format!(
                "{with_secret} {STATE} {playing} fn view(state) {{ \"\" }}\nfn hint(state) {{ choose([]) }}"
            ),
            &["bad.rhai:2"],
        ),
        (
            format!("{HITS}fn test_one() {{ assert(score(\"ab\", \"ac\") == 2); }}"),
            &["test_one", "bad.rhai:4"],
        ),
        (
            "fn guess(game) { game.nothing }".to_owned(),
            &["bad.rhai:1", "--game"],
        ),
    ] {
        shell.write("bad.rhai", script);
        assert_has(
            &shell.error("load lab-words.txt; plugin check bad.rhai --games 4"),
            parts,
        );
    }
    shell.write(
        "near.rhai",
        "fn info() { #{} } fn scores(guess, secret) { helper(1) } fn helper(n) { n }",
    );
    let checked = shell.json("load lab-words.txt; plugin check near.rhai");
    assert_eq!(checked["hooks"], json!(["info"]));
    assert_eq!(
        checked["warnings"],
        json!(["`fn scores` is never called. Did you mean the hook `score`?"])
    );
}

#[test]
fn an_ordinary_loss_is_no_stuck_strategy_and_a_drawing_shares_a_line() {
    let shell = Sandbox::default();
    let rest = r#"fn status(state) { if state.moves < 2 { "playing" } else { "lost" } }
        fn view(state) { [["Last: ", tiles("ab"), " so ", paint("far", "good")]] }"#;
    shell.write("lose.rhai", format!("{STATE} {rest}"));
    let run = shell.run(&[
        "--json",
        "-c",
        "load lab-words.txt; bench lose.rhai --strategy random --games 3",
    ]);
    assert_eq!(
        (&run.objects()[1]["results"][0]["wins"], &*run.err),
        (&json!(0), "")
    );
    assert_eq!(
        shell.json("lose.rhai start")["view"],
        json!(["Last: AB so far"])
    );
}
