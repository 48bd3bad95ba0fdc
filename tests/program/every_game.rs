//! What holds for every registered game. Registering one enrols it here.

use crate::common::{Dialogue, Sandbox, words};
use serde_json::Value;
use wordsh::Random;

/// No game lasts this long, even played at random.
const MOST_MOVES: usize = 150;

fn games(shell: &Sandbox) -> Vec<String> {
    let games = shell.json("games")["games"].as_array().unwrap().clone();
    assert!(games.len() >= 9);
    games
        .iter()
        .map(|game| game["name"].as_str().unwrap().to_owned())
        .collect()
}

fn state(dialogue: &mut Dialogue) -> Value {
    dialogue.ok("board")
}

/// A legal move: any at all for the first turns, and later one that brings the end nearer.
fn random_move(dialogue: &mut Dialogue, random: &mut Random, turn: usize) -> String {
    let mut moves = dialogue.ok("candidates --legal")["legal"]
        .as_array()
        .unwrap()
        .clone();
    if turn > 3 {
        let fitting = dialogue.ask("candidates")["candidates"]
            .as_array()
            .cloned()
            .unwrap_or_default();
        if fitting.first().is_some_and(|word| moves.contains(word)) {
            moves = fitting;
        }
    }
    moves[random.below(moves.len())]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn random_play_ends_and_undo_refusal_and_replay_keep_the_state() {
    let shell = Sandbox::default();
    for (game, seed) in games(&shell).iter().zip(1..) {
        let mut dialogue = shell.dialogue(seed);
        let mut random = Random::new(seed);
        dialogue.ok("load common");
        dialogue.ok(&format!("{game} start"));
        let mut before = state(&mut dialogue);
        for turn in 1.. {
            assert!(turn < MOST_MOVES, "{game} does not end");
            for refused in [
                "guess 9!9",
                "feedback ggggg",
                "load missing.txt",
                &format!("{game} start --id nonsense"),
            ] {
                dialogue.ask(refused);
                assert_eq!(state(&mut dialogue), before, "{game}: {refused}");
            }
            let guess = format!("guess {}", random_move(&mut dialogue, &mut random, turn));
            dialogue.ok(&guess);
            let after = state(&mut dialogue);
            assert_ne!(after, before, "{game}: {guess}");
            dialogue.ok("undo");
            assert_eq!(state(&mut dialogue), before, "{game}: undo");
            dialogue.ok(&guess);
            assert_eq!(state(&mut dialogue), after, "{game}: {guess} again");
            // A game of points has hundreds of words, and one without a limit may wander.
            before = match turn == 8 && FINDING.contains(game) && after["status"] == "playing" {
                true => {
                    dialogue.ok("giveup");
                    state(&mut dialogue)
                }
                false => after,
            };
            if before["status"] != "playing" {
                break;
            }
        }
        assert!(before["secrets"].is_array(), "{game}: {before}");
        dialogue.ok(&format!("save {game}.wsh"));
        let replayed = shell.run(&["--json", "--seed", "99", &format!("{game}.wsh")]);
        assert_eq!(
            (replayed.status, replayed.objects().pop()),
            (0, Some(before)),
            "{game}: replay"
        );
    }
}

#[test]
fn no_output_gives_the_secret_away_early() {
    let shell = Sandbox::default();
    for game in games(&shell) {
        let mut dialogue = shell.dialogue(1);
        dialogue.ok(&format!("{game} start"));
        let guess = random_move(&mut dialogue, &mut Random::new(1), 1);
        // The one move of a test ends it.
        let moves = if game == "spelling" {
            String::new()
        } else {
            format!("guess {guess}; undo;")
        };
        let commands = format!("{game} start; board; share; {moves} save {game}.wsh --force");
        let secrets = dialogue.ok("giveup")["secrets"].clone();
        let outputs = [
            shell.text(&commands),
            shell.run(&["--json", "--seed", "1", "-c", &commands]).out,
            shell.read(&format!("{game}.wsh")),
        ];
        // What another game shows too, such as the word "guess", is not about this secret.
        let other = shell.run(&["--seed", "2", "-c", &commands]).out
            + shell
                .run(&["--json", "--seed", "2", "-c", &commands])
                .out
                .as_str();
        for secret in secrets
            .as_array()
            .unwrap()
            .iter()
            .map(|secret| secret.as_str().unwrap().to_lowercase())
        {
            let shows = |output: &String| output.to_lowercase().contains(&secret);
            assert!(
                shows(&other) || !outputs.iter().any(shows),
                "{game} shows {secret}: {outputs:?}"
            );
        }
    }
}

#[test]
fn an_id_or_a_date_gives_the_same_game_to_everyone() {
    let shell = Sandbox::default();
    for game in games(&shell) {
        let (mut one, mut another) = (shell.dialogue(1), shell.dialogue(2));
        let id = one.ok(&format!("{game} start"))["id"]
            .as_str()
            .unwrap()
            .to_owned();
        another.ok(&format!("{game} start --id {id}"));
        assert_eq!(one.ok("giveup"), another.ok("giveup"), "{game}");
        let dated = format!("{game} start --date 2026-01-31");
        assert_eq!(one.ok(&dated), another.ok(&dated), "{game}");
    }
}

const FINDING: &str = "spelling-bee letter-boxed boggle";
const CELLS_AND_TURNS: &str = "waffle groups word-search ghost";
const SEVERAL_BOARDS: &str = "dordle quordle octordle sedecordle";

/// The commands that some games refuse, with those games and a part of the reason.
const REFUSALS: &[(&str, &str, &str)] = &[
    ("letters", CELLS_AND_TURNS, "no alphabet map"),
    ("review", CELLS_AND_TURNS, "does not narrow a secret down"),
    (
        "candidates --all",
        "waffle groups ghost",
        "does not say which words",
    ),
    ("letters", FINDING, "no alphabet map"),
    ("review", FINDING, "does not narrow a secret down"),
    (
        "bench",
        "spelling-bee boggle",
        "all strategies take as many",
    ),
    ("letters", "ladder", "no alphabet map"),
    ("solve", SEVERAL_BOARDS, "one board"),
    ("solve", "xordle", "one word"),
    ("solve", "phrases", "single words"),
    ("solve", "fibble", "lies"),
    ("solve", "ladder", "no exact solver"),
    ("review", "fibble", "needs a solver"),
    ("review", "ladder", "does not narrow a secret down"),
    ("feedback", "*", "feedback"),
];

#[test]
fn every_command_is_answered_or_refused_with_its_reason() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load common");
    for game in games(&shell) {
        let help = dialogue.ok(&format!("help {game}"));
        assert!(help["text"].as_str().unwrap().contains("--daily"));
        dialogue.ok(&format!("{game} start"));
        let hint = dialogue.ok("hint --top 1")["hints"][0]["guess"].clone();
        let before = dialogue.ok(&format!("guess {hint}"));
        assert_eq!(before["history"][0]["guess"], hint, "{game}");
        if game == "spelling" {
            assert_eq!(before["status"], "won");
            continue;
        }
        let next = dialogue.ok("hint --top 1")["hints"][0]["guess"].clone();
        let commands = [
            "candidates --all",
            "candidates --legal",
            "letters",
            &format!("why {next}"),
            &format!("hint {next}"),
            "hint --strategy random",
            "feedback ggggg",
            "share",
            "solve --time 0.2",
            "review",
            &format!("bench {game} --games 1"),
        ];
        for command in commands {
            let is_this = |(name, games, _): &&(&str, &str, _)| {
                command.starts_with(name)
                    && games.split(' ').any(|other| other == game || other == "*")
            };
            let reply = dialogue.ask(command);
            match REFUSALS.iter().find(is_this) {
                Some((.., reason)) => assert!(
                    reply["error"]
                        .as_str()
                        .is_some_and(|error| error.contains(reason)),
                    "{game}: {command}: {reply}"
                ),
                None => assert_eq!(reply["ok"], true, "{game}: {command}: {reply}"),
            }
            assert_eq!(
                state(&mut dialogue)["history"],
                before["history"],
                "{game}: {command}"
            );
        }
    }
}

/// These values are promises: seeds, dates and IDs are shared between people and releases.
#[test]
fn seeds_dates_and_ids_are_pinned() {
    let shell = Sandbox::default();
    let secrets = |start: &str| words(&shell.json(&format!("{start}; giveup"))["secrets"]);
    let drawn = [
        "load lab-words.txt; wordle start",
        "load lab-words.txt; wordle start; dordle start",
        "load lab-words.txt; wordle start --date 2026-01-31",
        "load lab-words.txt; hangman start --date 2026-01-31",
        "wordle start --date 2026-01-31",
        "phrases start --date 2026-01-31",
    ];
    assert_eq!(
        drawn.map(secrets),
        [
            "crime",
            "raise ernie",
            "eerie",
            "brice",
            "favor",
            "Strike while the iron is hot"
        ]
    );
    let id = |start: &str| shell.json(start)["id"].as_str().unwrap().to_owned();
    assert_eq!(
        [
            "wordle start --word brine",
            "hangman start --word \"Käfig 7\" --misses 9"
        ]
        .map(id),
        ["mtptq63fg", "sb4sjct5cbkedsbbamc160gpvbkmwm0"]
    );
    let today = jiff::ZonedDateTime::now().date();
    let days = [today, today.tomorrow().unwrap()]
        .map(|day| secrets(&format!("wordle start --date {day}")));
    assert!(
        days.contains(&secrets("wordle start --daily")),
        "midnight may have passed, but no more"
    );
}

#[test]
fn an_id_carries_the_rules_and_no_other_game_takes_it() {
    let shell = Sandbox::default();
    let id = shell.json("wordle start --hard --guesses 9 --word planet")["id"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(
        shell.json(&format!("wordle start --id {id}; planet; share"))["text"],
        "wordle 1/9*\n\n🟩🟩🟩🟩🟩🟩"
    );
    assert!(
        shell
            .error(&format!("hangman start --id {id}"))
            .contains("not an ID of hangman")
    );
}
