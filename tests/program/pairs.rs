//! Secrets that are not guesses: Xordle's pairs, and Nerdle's rearranged answers.

use serde_json::{Value, json};
use wordsh::Random;

use crate::common::{Sandbox, assert_has, words};
use crate::scripting_games::with_game;

/// BRINE and MOULT show BRULT as all green.
const WORDS: &str = "brine\nmoult\nbrult\ncrane\nmoist\nprice\njumpy\nghost\nfudgy\nwaltz\n";

fn with_words() -> Sandbox {
    let shell = Sandbox::default();
    shell.write("w.txt", WORDS);
    shell
}

/// Wordle's tiles, as 0 for grey, 1 for yellow and 2 for green.
fn tiles(guess: &str, secret: &str) -> Vec<usize> {
    let places = || guess.chars().zip(secret.chars());
    let mut spare: Vec<_> = places().filter(|(a, b)| a != b).map(|(_, b)| b).collect();
    let tile = |(a, b)| match spare.iter().position(|&other| other == a) {
        _ if a == b => 2,
        Some(at) => {
            spare.remove(at);
            1
        }
        None => 0,
    };
    places().map(tile).collect()
}

/// What `guess` is told of a `pair`: the better tiles, and whether it is one of the two.
fn told(guess: &str, pair: [&str; 2]) -> (String, bool) {
    let both = tiles(guess, pair[0]).into_iter().zip(tiles(guess, pair[1]));
    (
        both.map(|(a, b)| ['b', 'y', 'g'][a.max(b)]).collect(),
        pair.contains(&guess),
    )
}

#[test]
fn xordle_counts_rates_and_wins_as_a_plain_version_does() {
    let mut random = Random::new(22);
    let mut word = || String::from_iter((0..4).map(|_| char::from(b'a' + random.below(14) as u8)));
    let mut list = Vec::from_iter((0..70).map(|_| word()));
    list.sort();
    list.dedup();
    let mut all = Vec::new();
    for (at, first) in list.iter().enumerate() {
        let apart = list[..at]
            .iter()
            .filter(|other| !other.chars().any(|c| first.contains(c)));
        all.extend(apart.map(|second| [first.as_str(), second.as_str()]));
    }
    let shell = Sandbox::default();
    shell.write("w.txt", list.join("\n"));
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load w.txt");
    for secret in all.iter().copied().step_by(all.len() / 6) {
        let [first, second] = secret;
        let mut game = dialogue.ok(&format!(
            "xordle start --length 4 --word {first} --word {second}"
        ));
        let (mut left, mut played) = (all.clone(), Vec::<String>::new());
        while game["status"] == "playing" {
            assert_eq!(game["boards"][0]["candidates"], left.len());
            let hint = dialogue.ok("hint --top 1")["hints"][0].clone();
            let guess = hint["guess"].as_str().unwrap();
            let alike = |pair| {
                left.iter()
                    .filter(|&&other| told(guess, other) == told(guess, pair))
                    .count()
            };
            let size = left.len() as f64;
            let with_it = left.iter().filter(|pair| pair.contains(&guess)).count();
            assert!((hint["chance"].as_f64().unwrap() - with_it as f64 / size).abs() < 1e-9);
            // Finding the last word also ends the game, which tells more.
            if !secret
                .iter()
                .any(|word| played.iter().any(|guess| guess == word))
            {
                let bits: f64 = left
                    .iter()
                    .map(|&pair| (size / alike(pair) as f64).log2() / size)
                    .sum();
                assert!(
                    (hint["entropy"].as_f64().unwrap() - bits).abs() < 1e-5,
                    "{hint}"
                );
            }
            game = dialogue.ok(&format!("guess {guess}"));
            assert_eq!(
                game["boards"][0]["patterns"][played.len()],
                told(guess, secret).0
            );
            left.retain(|&pair| told(guess, pair) == told(guess, secret));
            played.push(guess.to_owned());
        }
        assert_eq!(game["status"], "won");
        assert!(
            secret
                .iter()
                .all(|word| played.iter().any(|guess| guess == word))
        );
    }
}

#[test]
fn a_row_of_greens_may_be_a_mix_of_the_two_words() {
    let shell = with_words();
    let start = "load w.txt; xordle start --word brine --word moult";
    assert_has(
        &shell.text(&format!("{start}; brult; brine")),
        &["BRULT is neither", "BRINE is one of the two"],
    );
    let status = |moves: &str| shell.json(&format!("{start}; {moves}"))["status"].clone();
    assert_eq!(status("brult; brine; brine"), "playing");
    assert_eq!(status("moult; crane; brine"), "won");

    let pairs = |feedback: &str| {
        let reply = shell.json(&format!(
            "load w.txt; xordle assist; guess brult {feedback}"
        ));
        reply["boards"][0]["candidates"].as_u64().unwrap()
    };
    assert_eq!(pairs("ggggg neither"), 1);
    shell.write("w.txt", format!("{WORDS}fazed\n"));
    assert_eq!([pairs("won"), pairs("neither"), pairs("ggggg")], [1, 1, 2]);
    let helped = shell
        .json("load w.txt; xordle assist; guess brult ggggg; guess brine ggggg; guess moult ggggg");
    assert_eq!(
        (&helped["status"], words(&helped["secrets"])),
        (&json!("won"), "brine moult".to_owned())
    );
}

#[test]
fn xordle_deals_explains_reviews_and_benches_pairs() {
    let shell = with_words();
    for seed in 0..5 {
        let mut dialogue = shell.dialogue(seed);
        dialogue.ok("load w.txt");
        dialogue.ok("xordle start");
        let secrets = words(&dialogue.ok("giveup")["secrets"]);
        let (first, second) = secrets.split_once(' ').unwrap();
        assert!(
            !first.chars().any(|letter| second.contains(letter)),
            "{secrets}"
        );
    }
    assert_has(
        &shell.error("load w.txt; xordle start --word brine --word crane"),
        &["go together"],
    );
    assert_has(
        &shell.error("load w.txt; xordle start --word brine"),
        &["twice"],
    );

    let helped = "load w.txt; xordle assist; guess crane bgbgg";
    assert_has(
        &shell.text(&format!("{helped}; why price")),
        &["CRANE got bgbgg"],
    );
    assert!(
        !shell
            .text(&format!("{helped}; why moult"))
            .contains("ruled out")
    );
    let review = shell
        .json("load w.txt; xordle start --word brine --word moult; crane; brine; moult; review");
    assert_eq!(review["moves"].as_array().unwrap().len(), 3);
    assert_eq!(
        shell.json("load w.txt; bench xordle --games 20")["results"][0]["wins"],
        20
    );
}

#[test]
fn a_script_chooses_its_own_pairs_and_what_they_show() {
    let shell = with_game(
        r#"fn words(options) { ["abc", "abd", "axy", "xyz"] }
           fn partners(word, words) { words.filter(|other| other[0] == word[0]) }
           fn overlay(a, b) { if a == b { a } else { "y" } }"#,
    );
    assert_eq!(shell.json("mine assist")["boards"][0]["candidates"], 3);
    let board = |reply: Value| reply["boards"][0].clone();
    let played = board(shell.json("mine start --word abc --word axy; abd"));
    assert_eq!(
        (&played["patterns"], &played["candidates"]),
        (&json!(["gyb"]), &json!(1))
    );
}

#[test]
fn nerdle_takes_its_answer_in_another_order_in_play_alone() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    for (secret, guess, status) in [
        ("12+35=47", "35+12=47", "won"),
        ("1-9+12=4", "12+1-9=4", "won"),
        ("1/8*32=4", "32/8*1=4", "won"),
        ("2*3+9=15", "9+3*2=15", "won"),
        ("12+35=47", "15+32=47", "playing"),
        ("9-2*3=3", "9-3*2=3", "won"),
        ("9-2-3=4", "9-2-4=3", "playing"),
    ] {
        dialogue.ok(&format!(
            "nerdle start --length {} --word {secret}",
            secret.len()
        ));
        assert_eq!(
            dialogue.ok(&format!("guess {guess}"))["status"],
            status,
            "{guess}"
        );
    }
    dialogue.ok("nerdle start --word 12+35=47");
    dialogue.ok("guess 9-19=-10 --force");
    for command in ["solve nerdle --length 5", "bench nerdle --length 5"] {
        assert_has(&shell.text(command), &["Only the exact answer counts"]);
    }
}
