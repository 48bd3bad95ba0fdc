//! The day's puzzles, the log of finished games, and shares as the real games write them.

use serde_json::json;

use crate::common::{Sandbox, assert_has, words};

/// A sandbox whose word games are on the lab's words, so that they are quick.
fn sandbox() -> Sandbox {
    let shell = Sandbox::default();
    let games = [
        "wordle",
        "dordle",
        "quordle",
        "word500",
        "wordle-peaks",
        "fibble",
        "jotto",
    ];
    let games = games.map(|game| format!("games.{game}.dictionary = '../lab-words.txt'\n"));
    shell.write("home/games.toml", games.concat());
    shell
}

#[test]
fn every_share_reads_back_the_same_in_either_palette() {
    let shell = sandbox();
    let (mut player, mut checked) = (shell.dialogue(1), 0);
    let games = player.ok("games")["games"].as_array().unwrap().clone();
    for game in games.iter().map(|game| game["name"].as_str().unwrap()) {
        // Only games with boards of marked guesses have rows to read.
        if player.ok(&format!("{game} start"))["boards"]
            .as_array()
            .is_none_or(|all| all.len() > 4)
        {
            continue;
        }
        for turn in 0..3 {
            let left = player.ok("candidates")["candidates"]
                .as_array()
                .unwrap()
                .clone();
            let guess = left[turn * 7 % left.len()]
                .as_str()
                .unwrap()
                .split(' ')
                .next()
                .unwrap();
            if player.ok(&format!("guess {guess}"))["status"] != "playing" {
                break;
            }
        }
        let history = player.ok("board")["history"].clone();
        if player.ok("board")["status"] == "playing" {
            player.ok("giveup");
        }
        for palette in ["standard", "high-contrast"] {
            player.ok(&format!("set palette {palette}"));
            let share = player.ok("share")["text"].as_str().unwrap().to_owned();
            let mut lines = format!("{game} assist\n");
            for turn in history.as_array().unwrap() {
                lines += &format!("guess {}\n{share}\n", turn["guess"].as_str().unwrap());
            }
            let run = shell.pipe(&["--json"], lines);
            assert_eq!(
                run.objects().pop().unwrap()["history"],
                history,
                "{share}\n{}",
                run.err
            );
            checked += 1;
        }
    }
    assert!(checked >= 20, "only {checked} shares were read");
}

#[test]
fn the_real_games_shares_are_read_in_a_pipe() {
    let shell = sandbox();
    for (guess, share, feedback) in [
        (
            "nerdle assist --length 6; guess 4*7=28",
            "nerdlegame 728 X/6\n\n🟪⬛️⬛️🟩🟪⬛️\n",
            json!(["ybbgyb"]),
        ),
        (
            "wordle-peaks assist; guess crime",
            "Wordle Peaks #12 X/6\n\n  🔽🟩🟩🔼🟩\n",
            json!(["egglg"]),
        ),
        (
            "word500 assist; guess crime",
            "Word500, Standard, 1-MAY-2026\nNo hints used, score = 2/8\n3️⃣0️⃣2️⃣ \n5️⃣0️⃣0️⃣ \n",
            json!(["3 green, 0 yellow, 2 grey"]),
        ),
    ] {
        let run = shell.pipe(&["--json"], format!("{guess}\n{share}"));
        assert_eq!(
            run.objects().pop().unwrap()["history"][0]["feedback"],
            feedback,
            "{run:?}"
        );
    }
    let quordle = "🙂 Daily Quordle 12\n1️⃣2️⃣\n🟥🟥\nexample.org\n🟩🟩🟩🟩🟩 ⬜🟩🟩⬜🟩\n⬛⬛⬛⬛⬛ 🟩🟩🟩🟩🟩\n\n\
                   ⬜🟩🟩⬜🟩 ⬜⬜⬜⬜🟩\n⬜🟩🟩⬜🟩 ⬜⬜⬜⬜🟩\n";
    let replies = shell.pipe(&["--json"], quordle).objects();
    assert_eq!(replies.len(), 1, "{replies:?}");
    assert_has(&words(&replies[0]["boards"][1]["candidates"]), &["brine"]);
    assert_has(&words(&replies[0]["boards"][3]["candidates"]), &["abode"]);
}

#[cfg(unix)]
#[test]
fn the_day_is_ticked_off_and_shared_as_one() {
    let shell = sandbox();
    let secret = words(&shell.json("wordle start --daily; giveup")["secrets"]);
    let mut terminal = shell.prompt();
    terminal.enter(&format!("wordle start --daily; tiger; {secret}"), "won>");
    terminal.enter("dordle start --daily; tiger", "2/7>");
    let today = shell.json("games --today")["today"].clone();
    let state = |index: usize| {
        ["game", "progress", "result"]
            .map(|key| today[index][key].to_string())
            .join(" ")
    };
    assert_eq!(state(0), r#""wordle" "done" "won in 2""#);
    assert_eq!(state(1), r#""dordle" "begun" null"#);
    assert_eq!(state(2), r#""quordle" "new" null"#);
    assert_has(
        &shell.text("share --today"),
        &["wordle 2", " 2/6", "🟩🟩🟩🟩🟩", "dordle 2", "?/7"],
    );
    assert_eq!(shell.json("stats")["day_streaks"], json!({"wordle": 1}));

    // A friend's share of it needs no answer.
    let friends = shell.json("wordle start --daily; abode; giveup; share")["text"].clone();
    let read = shell
        .pipe(&["--json"], friends.as_str().unwrap())
        .objects()
        .remove(0);
    assert_has(&words(&read["rows"][0]["guesses"]), &["abode"]);
}

#[cfg(unix)]
#[test]
fn the_log_keeps_games_from_anywhere_for_a_later_review() {
    let shell = sandbox();
    let mut terminal = shell.prompt();
    terminal.enter("wordle start --word brine; tiger; brine", "won>");
    terminal.enter("wordle assist; crime bggbg; pride ggggg", "won>");
    terminal.enter(
        "review arise crime; review arise crime; stats --log --csv log.csv",
        "won>",
    );
    let moves = |entry: &serde_json::Value| words(&entry["moves"]);
    let log = shell.json("stats --log")["log"].as_array().unwrap().clone();
    assert_eq!(
        Vec::from_iter(log.iter().map(moves)),
        ["arise crime", "crime pride", "tiger brine"]
    );
    assert!(log[0]["skill"].is_u64() && log[0]["elsewhere"] == true && log[2]["skill"].is_null());
    assert_has(
        &shell.read("log.csv"),
        &["date,game", "tiger brine,brine", "crime pride,pride"],
    );

    shell
        .prompt()
        .enter("resume --log 3; review; share", "won>");
    let log = shell.json("stats --log")["log"].clone();
    assert!(log[2]["skill"].is_u64() && log[3].is_null(), "{log}");
    assert_eq!(
        shell.json("stats")["games"]["wordle"]["helped"]["played"],
        1
    );
}

#[cfg(unix)]
#[test]
fn a_game_of_points_keeps_its_points_and_rank() {
    let shell = Sandbox::default();
    let line = "spelling-bee start --puzzle raegint; guess granite; giveup";
    shell.prompt().enter(line, "lost>");
    let entry = &shell.json("stats --log")["log"][0];
    let (stats, rank) = (shell.json("stats"), entry["rank"].as_str().unwrap());
    let tally = &stats["games"]["spelling-bee"]["unaided"];
    assert_eq!(
        [
            &entry["points"],
            &tally["best_points"],
            &tally["won"],
            &tally["ranks"][rank]
        ],
        [14, 14, 1, 1]
    );
    assert_has(
        &shell.text(&format!("{line}; share")),
        &["spelling-bee 14/", rank],
    );
}

#[test]
fn nerdle_takes_any_true_equation() {
    let (shell, start) = (Sandbox::default(), "nerdle start --length 6 --word 4*7=28");
    let reply = shell.json(&format!("{start}; guess -5+9=4"));
    assert_eq!(reply["history"][0]["guess"], "-5+9=4");
    assert_has(&shell.error(&format!("{start}; guess -5+9=3")), &["is 4"]);
}

#[test]
fn a_friends_counts_show_their_guesses_up_to_the_win() {
    let rows = &sandbox().json("grid word500 302 500 --word brine")["rows"];
    assert_has(&words(&rows[0]["guesses"]), &["crime"]);
    assert_eq!(words(&rows[1]["guesses"]), "brine");
}
