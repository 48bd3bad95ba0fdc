//! Secrets that the list lacks.

use serde_json::Value;

use crate::common::{Sandbox, assert_has};

/// A list in which every long word ends in -ING.
const GERUNDS: &str = "barking\ncalling\ndancing\nfalling\nhanging\nlanding\nmarking\nsing\npal\n";

fn first(reply: &Value) -> &Value {
    &reply["hints"][0]["guess"]
}

#[test]
fn hangman_guesses_beyond_the_list_and_says_so() {
    let shell = Sandbox::default();
    shell.write("ing.txt", GERUNDS);
    let paper = "load ing.txt; hangman assist --mask parki_g";
    let reply = shell.json(&format!("{paper}; hint"));
    assert_eq!(first(&reply), "n");
    assert_eq!(reply["proven"], false);
    assert!(reply["hints"][0]["hit_chance"].as_f64().unwrap() > 0.5);
    assert_has(reply["caveat"].as_str().unwrap(), &["beyond the list"]);

    let rated = shell.json(&format!("{paper}; hint z"));
    assert!(rated["hints"][0]["hit_chance"].as_f64().unwrap() < 0.1);
}

#[test]
fn a_length_that_the_list_lacks_is_guessed_in_its_alphabet() {
    let shell = Sandbox::default();
    shell.write("ru.txt", "кошка\nмошка\nложка\n");
    let reply = shell.json("load ru.txt; hangman assist --mask крошк_; hint");
    assert_eq!(first(&reply), "а");
}

#[test]
fn a_phrase_uses_spelling_for_its_unknown_words() {
    let shell = Sandbox::default();
    shell.write("ing.txt", GERUNDS);
    // PAL is sure of its L, and no candidate has the N.
    let reply = shell.json("load ing.txt; phrases assist --mask \"pa_ parki_g\"; hint --top 2");
    let letters = [0, 1].map(|row| reply["hints"][row]["guess"].as_str().unwrap());
    assert_eq!(letters, ["l", "n"]);
    assert_has(reply["caveat"].as_str().unwrap(), &["lacks 1 word"]);
}

#[test]
fn of_equally_safe_letters_the_one_that_an_unlisted_word_has_too_comes_first() {
    let shell = Sandbox::default();
    shell.write("ing.txt", GERUNDS);
    // Only BARKING fits, so B and N are both sure, but PARKING would have no B.
    let game = "load ing.txt; hangman assist --mask _arki_g --misses 4; guess m no";
    let reply = shell.json(&format!("{game}; hint"));
    assert_eq!(first(&reply), "n");
    assert!(reply["proven"] == true && reply["hints"][0]["win_chance"] == 1.0);
}

#[test]
fn a_word_too_long_for_the_solver_still_gets_a_hint() {
    let shell = Sandbox::default();
    shell.write("ing.txt", GERUNDS);
    let mask = format!("{}ki_g", "ar".repeat(34));
    let reply = shell.json(&format!("load ing.txt; hangman assist --mask {mask}; hint"));
    assert_eq!(first(&reply), "n");
}

#[test]
fn wordle_offers_unlisted_spellings_that_fit_every_clue() {
    let shell = Sandbox::default();
    shell.write(
        "ing.txt",
        "bring\nfling\nsling\nsting\ncling\nbling\nblink\nplank\n",
    );
    let game =
        "load ing.txt; guess sling bgggg; guess fling bgggg; guess cling bgggg; guess bling bgggg";
    let reply = shell.json(&format!("{game}; hint --top 30"));
    assert_eq!(first(&reply), "pling");
    for hint in reply["hints"].as_array().unwrap() {
        let (start, end) = hint["guess"].as_str().unwrap().split_at(1);
        assert!(end == "ling" && !"sfcb".contains(start), "{hint}");
        assert!(
            hint["unlisted"] == true && hint["candidate"] == false,
            "{hint}"
        );
    }
    assert_has(
        &shell.text(&format!("{game}; hint")),
        &["unlisted", "--force"],
    );
}

#[test]
fn no_slur_is_offered_as_a_spelling() {
    let shell = Sandbox::default();
    shell.write("few.txt", "moon\ncool\n");
    let reply =
        shell.json("load few.txt; wordle assist --length 4; guess moon bggg; hint --top 30");
    let offered = reply["hints"].to_string();
    assert!(
        offered.contains("noon") && !offered.contains("coon"),
        "{offered}"
    );
}

#[test]
fn bench_plays_unlisted_secrets_out() {
    let shell = Sandbox::default();
    shell
        .write("ing.txt", GERUNDS)
        .write("secrets.txt", "banging\nhalling\n")
        .write("listed.rhai", "fn guess(game) { game.candidates[0] }");
    for game in ["hangman", "wordle --length 7 --guesses 12"] {
        let reply = shell.json(&format!("load ing.txt; bench {game} --secrets secrets.txt"));
        assert_eq!(reply["results"][0]["wins"], 2, "{reply}");
    }
    // A strategy that knows only the list gives up, and the run goes on.
    let bench = "bench wordle --length 7 --secrets secrets.txt --strategy listed.rhai";
    let reply = shell.json(&format!("load ing.txt; {bench}"));
    assert_eq!(reply["results"][0]["unsolved"], 2);
}

#[test]
fn unlisted_spellings_honour_loose_knowledge() {
    let shell = Sandbox::default();
    shell.write("ing.txt", GERUNDS);
    let know = "load ing.txt; wordle assist --length 7; know ?a??ing --has zz --not b";
    let reply = shell.json(&format!("{know}; hint"));
    for hint in reply["hints"].as_array().unwrap() {
        let word = hint["guess"].as_str().unwrap();
        let is_shaped = word[1..].starts_with('a') && word.ends_with("ing");
        assert!(
            is_shaped && word.matches('z').count() >= 2 && !word.contains('b'),
            "{word}"
        );
    }
}
