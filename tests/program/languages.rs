//! The shipped languages, their letters, words that are fit to show, and meanings.

use serde_json::Value;

use crate::common::{Sandbox, assert_has, words};

/// Each language with its dictionary, and inflections that it must accept.
const LANGUAGES: [(&str, &str, &str); 6] = [
    ("de", "german", "häuser gingst schöner deinem strasse"),
    ("es", "spanish", "casas tiene fuimos bonitas"),
    ("fr", "french", "chats étions belles coeurs"),
    ("pt", "portuguese", "casas fizemos palavra limões"),
    ("it", "italian", "gatti siamo andavo belle"),
    ("nl", "dutch", "huizen liepen mooier ijsjes"),
];

fn count(shell: &Sandbox, code: &str, code_of_rhai: &str) -> u64 {
    let reply = shell.json(&format!("set language {code}; eval {code_of_rhai}"));
    reply["value"].as_u64().unwrap()
}

#[test]
fn each_language_has_inflections_and_enough_secrets() {
    let shell = Sandbox::default();
    for (code, name, forms) in LANGUAGES {
        for form in forms.split(' ') {
            let found = shell.json(&format!("load {name}; find {form}"));
            assert_eq!(found, shell.json(&format!("find {form} --language {code}")));
            assert!(!words(&found["words"]).is_empty(), "{form}");
        }
        assert!(count(&shell, code, "dictionary().common().len()") >= 3000);
        assert_eq!(
            count(
                &shell,
                code,
                "dictionary().find(#{ regex: \".*[0-9].*\" }).len()"
            ),
            0
        );
        assert!(count(&shell, code, "dictionary().of_length(5).common().len()") >= 500);
    }
}

/// Plays every game of one language by its hints, which must be legal and, but for luck, win.
fn plays_every_game(code: &str) {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok(&format!("set language {code}"));
    for game in dialogue.ok("games")["games"].as_array().unwrap() {
        let game = game["name"].as_str().unwrap();
        let mut state = dialogue.ask(&format!("{game} start"));
        // Its puzzles are English, and none may stand in for another language's.
        if game == "groups" {
            assert_eq!(state["ok"], false);
            continue;
        }
        let has_won = (0..10).any(|attempt| {
            if attempt > 0 {
                state = dialogue.ok(&format!("{game} start"));
            }
            for turn in 0.. {
                if state["status"] != "playing" {
                    break;
                }
                assert!(turn < 2000, "{game} in {code} does not end");
                let hint = dialogue.ok("hint --top 1")["hints"][0]["guess"].clone();
                state = dialogue.ok(&format!("guess {hint}"));
            }
            // One who moves first may have no win.
            state["status"] == "won" || game == "ghost"
        });
        assert!(has_won, "{game} in {code}: {state}");
    }
}

#[test]
fn every_game_is_won_in_german() {
    plays_every_game("de");
}

#[test]
fn every_game_is_won_in_spanish() {
    plays_every_game("es");
}

#[test]
fn every_game_is_won_in_french() {
    plays_every_game("fr");
}

#[test]
fn every_game_is_won_in_portuguese() {
    plays_every_game("pt");
}

#[test]
fn every_game_is_won_in_italian() {
    plays_every_game("it");
}

#[test]
fn every_game_is_won_in_dutch() {
    plays_every_game("nl");
}

fn secret(shell: &Sandbox, commands: &str) -> Value {
    shell.json(&format!("{commands}; giveup"))["secrets"][0].clone()
}

#[test]
fn the_setting_and_the_option_choose_the_list_unless_one_is_loaded() {
    let shell = Sandbox::default();
    let start = "wordle start --date 2026-12-01";
    let (english, german) = (
        secret(&shell, start),
        secret(&shell, &format!("load german; {start}")),
    );
    assert_ne!(english, german);
    for (commands, expected) in [
        (format!("set language de; {start}"), &german),
        (format!("{start} --language de"), &german),
        (format!("load english; {start} --language de"), &german),
        (format!("set language de; {start} --language en"), &english),
        (
            format!("set language de; set language en; {start}"),
            &english,
        ),
        (format!("load english; set language de; {start}"), &english),
    ] {
        assert_eq!(
            &secret(&Sandbox::default(), &commands),
            expected,
            "{commands}"
        );
    }
}

#[test]
fn an_id_keeps_its_language() {
    for (dealt, played, guess) in [("en", "de", "which"), ("de", "en", "deine")] {
        let id =
            Sandbox::default().json(&format!("set language {dealt}; wordle start"))["id"].clone();
        let commands = format!("set language {played}; wordle start --id {id}; guess {guess}");
        assert_eq!(Sandbox::default().json(&commands)["id"], id);
    }
}

#[test]
fn a_language_without_a_list_says_so() {
    let shell = Sandbox::default();
    for commands in ["set language tr", "wordle start --language tr"] {
        assert_has(
            &shell.error(commands),
            &["no word list for `tr`", "load FILE --language tr"],
        );
    }
    shell.write("tr.txt", "bilgi\nkılıç");
    shell.write(
        "own.toml",
        "[dictionaries.turkish]\npath = \"tr.txt\"\nlanguage = \"tr\"",
    );
    let commands = "set language tr; wordle start --word bilgi; giveup";
    assert_has(
        &shell.run(&["--config", "own.toml", "-c", commands]).out,
        &["BİLGİ"],
    );
}

#[test]
fn letters_are_joined_split_and_merged() {
    let shell = Sandbox::default();
    let found = |commands: &str| words(&shell.json(commands)["words"]);
    assert_eq!(found("set language de; find strasse"), "straße");
    assert_eq!(
        found("set language fr; find c?eur --length 5 --has o"),
        "cœur"
    );
    assert_eq!(
        found("set language nl; find ?sje --length 4 --has ij"),
        "ijsje"
    );
    assert_has(&found("anagram café"), &["face"]);
    let won = shell.json("set language de; wordle start --word spaß; guess SPASS");
    assert_eq!(won["status"], "won");
    let won = shell.json("set language nl; hangman start --word ijs; ij; s");
    assert_eq!(won["status"], "won");
    shell.write("fr.txt", "pommé\npomme");
    let game = shell.json("load fr.txt --language fr; wordle assist; candidates");
    assert_eq!(words(&game["candidates"]), "pomme");
}

#[test]
fn a_users_game_compares_the_letters_of_its_language() {
    let shell = Sandbox::default();
    shell.write("near.rhai", "fn score(guess, secret) { `${same_places(guess, secret)} ${common_letters(guess, secret)} ${wordle_score(guess, secret)}` }");
    for (code, guess, secret, feedback) in [
        ("es", "árbol", "arroz", "3 3 ggbgb"),
        ("nl", "kijken", "lijken", "4 4 bgggg"),
    ] {
        let game = shell.json(&format!(
            "near.rhai start --language {code} --word {secret}; guess {guess}"
        ));
        assert_eq!(game["history"][0]["feedback"][0], feedback);
    }
}

#[test]
fn an_offensive_word_is_accepted_but_shown_only_when_asked_for() {
    let shell = Sandbox::default();
    let found = |commands: &str| words(&shell.json(commands)["words"]);
    assert_eq!(found("find rap?d"), "rapid");
    assert_eq!(found("find rap?d --offensive"), "rapid raped");
    assert_eq!(found("find faggot* --offensive"), "");
    assert!(!found("anagram drape").contains("raped"));
    assert_eq!(
        shell.json("wordle start --word crane; guess raped")["ok"],
        true
    );
    assert_has(
        &shell.error("wordle start --word crane; guess kikes"),
        &["not in"],
    );
}

#[test]
fn only_a_large_list_with_a_language_loses_its_offensive_words() {
    let shell = Sandbox::default();
    let filler = shell.text("find --length 8");
    shell.write("large.txt", format!("{filler}merde\nyoupin\nmerle\n"));
    shell.write("small.txt", "merde\nmerle");
    let found = |commands: &str| words(&shell.json(commands)["words"]);
    assert_eq!(
        found("load large.txt --language fr; find --length 5-6"),
        "merle"
    );
    assert_eq!(
        found("load large.txt --language fr; find --length 5-6 --offensive"),
        "merle merde"
    );
    assert_eq!(found("load large.txt; find --length 5"), "merde merle");
    assert_eq!(found("load small.txt --language fr; find"), "merde merle");
}

#[test]
fn a_meaning_is_wordnets_or_the_lists_own_clue() {
    let shell = Sandbox::default();
    let senses = |commands: &str| words(&shell.json(commands)["senses"]);
    assert_has(&senses("define CRANES"), &["crane: (noun)", "wading bird"]);
    shell.write("own.csv", "word,clue\nGift,poison\nHund,dog\nKatze,cat");
    assert_eq!(senses("load own.csv --language de; define gift"), "poison");
    assert_has(
        &shell.error("set language de; define gift"),
        &["german has no meaning for GIFT"],
    );
}
