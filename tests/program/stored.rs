//! History, statistics and unfinished games: nothing is lost.

use crate::common::{Sandbox, assert_has};
use serde_json::json;

const START: &str = "load brine.txt --allowed lab-words.txt; wordle start";
const WIN: &str = "load brine.txt --allowed lab-words.txt; wordle start; tiger; brine";

/// A sandbox where [`START`] can draw only one secret.
fn sandbox() -> Sandbox {
    let shell = Sandbox::default();
    shell.write("brine.txt", "brine");
    shell
}

#[test]
fn a_killed_game_is_resumed_whole() {
    let shell = sandbox();
    let mut terminal = shell.prompt();
    terminal
        .enter(
            "load lab-words.txt; wordle start --hard --guesses 4 --word brine",
            "1/4>",
        )
        .enter("bride", "2/4>");
    terminal.enter("hangman assist --mask _a__e; guess t", "feedback>");
    terminal.kill();
    assert_eq!(shell.json("resume")["pending"], "t");
    assert_eq!(shell.json("resume wordle")["guesses_left"], 3);
    assert_has(&shell.error("resume wordle; tiger"), &["hard mode"]);
    assert_eq!(
        shell.json("resume wordle; brine; save resumed.wsh; board"),
        shell.json("replay resumed.wsh; board")
    );

    shell.write("lab-words.txt", "brine\nbrice\n");
    assert_has(
        &shell.run(&["-c", "resume wordle"]).err,
        &["lab-words.txt has changed"],
    );
    std::fs::remove_file(shell.path("lab-words.txt")).unwrap();
    assert_has(
        &shell.error("resume wordle"),
        &["still stored", "lab-words.txt"],
    );
}

#[test]
fn a_finished_game_is_not_resumed() {
    let shell = sandbox();
    shell
        .prompt()
        .enter("wordle start", "1/6>")
        .enter(WIN, "won>");
    assert_has(&shell.error("resume"), &["no unfinished game"]);
}

#[test]
fn only_games_played_by_hand_count_and_helped_ones_apart() {
    let shell = sandbox();
    shell.write("win.wsh", WIN).text(WIN);
    let mut terminal = shell.prompt();
    terminal
        .enter(WIN, "won>")
        .enter(WIN, "won>")
        .enter("undo; brine; review", "won>");
    terminal
        .enter("wordle start; giveup", "lost>")
        .enter(WIN, "won>");
    terminal
        .enter("replay win.wsh", "won>")
        .enter("wordle assist; tiger ggggg", "won>");
    terminal.enter("wordle start; tiger; hint; brine", "won>");
    terminal.enter("wordle start; tiger; undo; brine", "won>");
    let expected = json!({"wordle": {
        "unaided": {"played": 4, "won": 3, "streak": 1, "best_streak": 2, "distribution": {"2": 3}},
        "helped": {"played": 2, "won": 2, "streak": 2, "best_streak": 2, "distribution": {"1": 1, "2": 1}},
    }});
    assert_eq!(shell.json("stats")["games"], expected);
    assert_has(
        &shell.text("stats"),
        &[
            "wordle: 4 played, 3 won (75.0%), streak 1, best streak 2",
            "█ 3",
            "with help",
        ],
    );
}

#[test]
fn two_shells_at_once_lose_nothing() {
    let shell = sandbox();
    std::thread::scope(|scope| {
        for name in ["one", "two"] {
            let mut terminal = shell.prompt();
            scope.spawn(move || {
                for game in 0..6 {
                    terminal
                        .enter(&format!("{START} # {name} {game}"), "1/6>")
                        .enter(&format!("brine # {name} {game}"), "won>");
                }
                terminal.enter(&format!("wordle start; guess tiger # {name}"), "2/6>");
            });
        }
    });
    assert_eq!(
        shell.json("stats")["games"]["wordle"]["unaided"]["played"],
        12
    );
    assert_eq!(
        shell.json("history --last 99")["history"]
            .as_array()
            .unwrap()
            .len(),
        26
    );
    assert_eq!(
        shell
            .read("home/unfinished.json")
            .matches("\"tiger\"")
            .count(),
        2
    );
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
    let shell = sandbox();
    let newer = r#"{"version": 2, "lines": {"changed": true}}"#;
    shell
        .write("home/stats.json", "{\"version\": 1, \"ga")
        .write("home/stats.json.damaged-1", "older")
        .write("home/history.json", newer);
    let mut terminal = shell.prompt();
    terminal.enter("games", "wordsh>").enter(WIN, "won>");
    assert_has(
        &terminal.screen().replace('\n', " "),
        &["newer wordsh", "is damaged", "stats.json.damaged-2"],
    );
    assert_eq!(terminal.screen().matches("warning:").count(), 2);
    assert_eq!(
        [
            shell.read("home/stats.json.damaged-1"),
            shell.read("home/stats.json.damaged-2")
        ],
        ["older", "{\"version\": 1, \"ga"]
    );
    assert_eq!(shell.read("home/history.json"), newer);
    assert_eq!(shell.json("stats")["games"]["wordle"]["unaided"]["won"], 1);
}

#[test]
fn a_home_that_cannot_be_written_gives_one_warning() {
    let shell = sandbox();
    // A file where the folder should be stops even the superuser.
    shell.write("home", "");
    let mut terminal = shell.prompt();
    terminal
        .enter("guess crane bbybg", "2/6>")
        .enter(WIN, "won>")
        .enter("history", "won>");
    assert_eq!(
        terminal.screen().matches("warning:").count(),
        1,
        "{}",
        terminal.screen()
    );
    assert_has(&terminal.screen(), &["You Win!!!", "1  guess crane bbybg"]);
}

#[test]
fn a_full_disk_gives_one_warning_and_keeps_the_old_files() {
    let shell = sandbox();
    shell.prompt().enter(WIN, "won>");
    let before = shell.read("home/stats.json");
    // A file size limit of nothing fails each write, as a full disk does.
    let mut terminal = shell.terminal_after("ulimit -f 0", &[], &[]);
    terminal
        .wait_for("wordsh>")
        .enter("games", "wordsh>")
        .enter(WIN, "won>");
    assert_eq!(
        terminal.screen().matches("warning:").count(),
        1,
        "{}",
        terminal.screen()
    );
    assert_eq!(shell.read("home/stats.json"), before);
    let mut files = shell
        .path("home")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().file_name());
    assert!(
        files.all(|name| !name.to_string_lossy().starts_with('.')),
        "a temporary file was left"
    );
}

/// The files under `data/stored-1` were written in format 1, and must never be edited.
#[test]
fn files_of_format_1_open_whole() {
    let shell = sandbox();
    shell.write(
        "home/history.json",
        include_str!("../data/stored-1/history.json"),
    );
    shell.write(
        "home/stats.json",
        include_str!("../data/stored-1/stats.json"),
    );
    shell.write(
        "home/unfinished.json",
        include_str!("../data/stored-1/unfinished.json"),
    );
    shell.write("saved.wsh", include_str!("../data/stored-1/saved.wsh"));
    shell.write("tree.json", include_str!("../data/stored-1/tree.json"));

    assert_eq!(shell.json("history")["history"][0], "tiger");
    assert_eq!(
        shell.json("stats")["games"]["wordle"]["unaided"]["distribution"],
        json!({"2": 1})
    );
    assert_eq!(
        shell.json("resume phrases; giveup")["secrets"],
        json!(["It's time to eat!"])
    );
    assert_eq!(
        shell.json("resume phrases")["mask"],
        "I _ ' _   _ i _ _   _ _   _ _ _ !"
    );
    assert_eq!(
        shell.json("resume dordle; feedback ggggg bbbbb")["boards"][0]["patterns"],
        json!(["bbybg", "ggggg"])
    );
    assert_has(&shell.error("resume wordle; moist"), &["hard mode"]);
    assert_eq!(
        shell.json("replay saved.wsh; giveup")["secrets"],
        json!(["It's time to eat!"])
    );
    assert_eq!(
        shell.json("load lab-words.txt; bench --strategy tree.json")["results"][0]["wins"],
        44
    );
}

#[test]
fn the_samples_of_the_latest_formats_open_whole() {
    let shell = sandbox();
    for (name, text) in [
        (
            "home/unfinished.json",
            include_str!("../data/stored-3/unfinished.json"),
        ),
        (
            "home/stats.json",
            include_str!("../data/stored-2/stats.json"),
        ),
        (
            "home/finished-2026-12.json",
            include_str!("../data/stored-1/finished-2026-12.json"),
        ),
        (
            "week.csv",
            "Word,Meaning\notter,It swims\nheron,It wades\nstoat,It hunts\n",
        ),
    ] {
        shell.write(name, text);
    }
    let quiz = shell.json("resume");
    assert_eq!([&quiz["mask"], &quiz["quiz"]["player"]], ["h****", "Ann"]);
    assert_eq!(shell.json("resume wordle")["history"][0]["guess"], "tiger");
    let bee = &shell.json("stats")["games"]["spelling-bee"]["unaided"];
    assert_eq!([&bee["best_points"], &bee["ranks"]["Beginner"]], [20, 1]);
    assert_eq!(
        shell.json("stats --log")["log"][1]["moves"],
        json!(["arise", "crime"])
    );
    assert_eq!(shell.json("resume --log 1")["status"], "lost");
}

#[test]
fn a_game_counts_once_however_it_is_played_again() {
    let shell = sandbox();
    let mut first = shell.prompt();
    first.enter(START, "1/6>").enter("tiger", "2/6>");
    shell.prompt().enter("resume; brine", "won>");
    first.enter("brine", "won>");
    for options in ["", "", "--length 5", "--guesses 6 --boards 1 --hard=false"] {
        first.enter(
            &format!("load lab-words.txt; wordle start --date 2024-01-01 {options}; giveup"),
            "lost>",
        );
    }
    let tally = &shell.json("stats")["games"]["wordle"]["unaided"];
    assert!(tally["played"] == 2 && tally["won"] == 1, "{tally}");
}

#[test]
fn two_shells_in_one_game_keep_the_moves_of_both() {
    let shell = sandbox();
    let (mut first, mut second) = (shell.prompt(), shell.prompt());
    first.enter("wordle start; guess crane", "2/6>");
    second.enter("resume; guess slate; guess tiger", "4/6>");
    first.enter("guess moist", "3/6>");
    assert_has(&first.screen(), &["Another shell has played on"]);
    assert_eq!(shell.json("resume")["history"][1]["guess"], "moist");
    first.enter("resume wordle", "4/6>");

    second.enter("giveup", "lost>");
    first
        .enter("guess pudgy", "5/6>")
        .enter("guess vixen", "6/6>");
    assert_eq!(first.screen().matches("has finished this game").count(), 1);
    assert!(!shell.read("home/unfinished.json").contains("tiger"));
}

#[test]
fn a_game_is_stored_after_whatever_changed_it() {
    let shell = sandbox();
    shell.write("more.wsh", "guess slate\nhint");
    let mut terminal = shell.prompt();
    terminal.enter("hangman start", "left>");
    terminal.enter("wordle start; replay more.wsh", "2/6>");
    assert_eq!(shell.json("resume")["history"][0]["guess"], "slate");
    terminal.enter("resume hangman", "left>");
    assert_eq!(shell.json("resume")["game"], "hangman");
}

#[test]
fn help_that_was_seen_is_never_taken_back() {
    let shell = sandbox();
    shell.write("peek.wsh", "candidates\nhangman start\noops oops");
    let mut terminal = shell.prompt();
    for peek in [
        "eval print(game.hint()); oops",
        "eval game.giveup(); throw game.secrets[0]",
        "replay peek.wsh",
    ] {
        terminal.enter("load lab-words.txt; wordle start", "1/6>");
        terminal.enter(peek, "1/6>").enter("giveup", "lost>");
    }
    terminal.enter("wordle start", "1/6>");
    shell.text("resume; giveup");
    terminal.enter("giveup", "lost>");
    let stats = &shell.json("stats")["games"]["wordle"];
    assert!(
        stats["helped"]["played"] == 4 && stats["unaided"]["played"] == 0,
        "{stats}"
    );
}

#[test]
fn set_changes_one_value_and_loses_no_other_shells() {
    let shell = sandbox();
    let file = |hints, depth| {
        format!("\u{feff}[settings]\r\nhints = {hints} # few\r\nscript-depth = {depth}\r\n")
    };
    shell.write("home/games.toml", file(1, 101));
    std::thread::scope(|scope| {
        for (key, values) in [("hints", 2..=30), ("script-depth", 102..=130)] {
            let (shell, mut terminal) = (&shell, shell.prompt());
            scope.spawn(move || {
                for value in values {
                    terminal.enter(&format!("set {key} {value}"), "wordsh>");
                    assert_has(
                        &shell.read("home/games.toml"),
                        &[&format!("{key} = {value}")],
                    );
                }
            });
        }
    });
    assert_eq!(shell.read("home/games.toml"), file(30, 130));
}

#[test]
fn a_secret_of_ones_own_choice_is_help_but_a_second_players_is_not() {
    let shell = sandbox();
    let mut terminal = shell.prompt();
    terminal.enter("hangman start --word ox; o; x", "won>");
    terminal
        .enter("hangman start --human; a; x", "show):")
        .enter("ax", "won>");
    let stats = &shell.json("stats")["games"]["hangman"];
    assert!(
        stats["helped"]["won"] == 1 && stats["unaided"]["won"] == 1,
        "{stats}"
    );
}
