//! Hints and `solve` against Absurdle and Evil Hangman, held to trying every move in the real game.

use std::collections::BTreeSet;

use crate::common::{Dialogue, Sandbox, assert_has, words};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// Words of three letters. Most differ from another in one place, which gives room to dodge.
fn random_list(seed: u64, alphabet: &[u8], size: usize) -> String {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut list, mut word) = (BTreeSet::new(), [alphabet[0]; 3]);
    while list.len() < size {
        word[rng.random_range(0..3)] = *alphabet.choose(rng).unwrap();
        list.insert(String::from_utf8(word.to_vec()).unwrap() + "\n");
    }
    list.into_iter().collect()
}

fn names(list: &Value) -> Vec<String> {
    words(list).split(' ').map(str::to_owned).collect()
}

/// The guesses or misses that the game has cost.
fn spent(board: &Value) -> u64 {
    let guesses = board["history"].as_array().unwrap().len() as u64;
    (board["misses_left"].as_u64()).map_or(guesses, |left| 10 - left)
}

fn candidates(game: &mut Dialogue) -> Vec<String> {
    names(&game.ok("candidates")["candidates"])
}

/// The least that the whole game can cost, if `guess` is played now and rules something out.
fn least_cost_after(game: &mut Dialogue, guess: &str) -> Option<u64> {
    let before = candidates(game).len();
    game.ok(&format!("guess {guess}"));
    let least = (candidates(game).len() < before).then(|| least_cost(game));
    game.ok("undo");
    least
}

fn least_cost(game: &mut Dialogue) -> u64 {
    if let [word] = &candidates(game)[..] {
        let won = game.ok(&format!("guess {word}"));
        game.ok("undo");
        return spent(&won);
    }
    let moves = names(&game.ok("candidates --legal")["legal"]);
    let costs = moves
        .iter()
        .filter_map(|guess| least_cost_after(game, guess));
    costs.min().unwrap()
}

#[test]
fn the_search_equals_trying_every_move_and_its_line_wins() {
    let games: [(_, &[u8], _); 3] = [
        ("absurdle start", b"abcdefgh", 9),
        ("absurdle start --hard", b"abcdefgh", 9),
        ("evil start", b"abcde", 20),
    ];
    let mut costs = BTreeSet::new();
    for (seed, (start, alphabet, size)) in (0..9).zip(games.into_iter().cycle()) {
        let shell = Sandbox::default();
        shell.write("list.txt", random_list(seed, alphabet, size));
        let game = &mut shell.dialogue(seed);
        game.ok("load list.txt");
        game.ok(&format!("{start} --length 3"));
        let (least, solved, hint) = (least_cost(game), game.ok("solve --top 3"), game.ok("hint"));
        assert_eq!(solved["total"], least, "{seed}");
        assert_eq!([&solved["proven"], &hint["proven"]], [true; 2], "{seed}");
        assert_eq!(hint["hints"][0]["guess"], solved["guess"]);
        for row in solved["moves"].as_array().unwrap() {
            let least = least_cost_after(game, row["guess"].as_str().unwrap());
            assert_eq!(row["total"].as_u64(), least, "{seed}");
        }
        let line = names(&solved["moves"][0]["line"]);
        let boards = line.iter().map(|guess| game.ok(&format!("guess {guess}")));
        let end = boards.collect::<Vec<_>>().remove(line.len() - 1);
        assert_eq!((&end["status"], spent(&end)), (&json!("won"), least));
        costs.insert(least);
    }
    assert!(costs.len() > 2, "the lists are too much alike: {costs:?}");
}

#[test]
fn hints_bench_review_and_saved_trees_agree_with_solve() {
    let shell = Sandbox::default();
    let json = |commands: &str| shell.json(&format!("load lab-words.txt; {commands}"));
    let solved = json("solve absurdle --tree line.json");
    assert_eq!(solved["proven"], true);
    for strategy in ["best", "line.json"] {
        let bench = json(&format!("bench absurdle --strategy {strategy}"));
        assert_eq!(bench["results"][0]["total"], solved["total"]);
    }
    let line = names(&solved["moves"][0]["line"]).join("; guess ");
    let review = json(&format!("absurdle start; guess {line}; review"));
    assert_eq!(review["optimum"], solved["mean"]);
    assert_eq!([&review["cost"], &review["luck"]], [0.0; 2]);
}

#[test]
fn a_limit_that_cannot_be_met_is_said_to_be_so() {
    let shell = Sandbox::default();
    shell.write("at.txt", "bat\ncat\nfat\nhat\nmat\n");
    for (game, cost) in [("absurdle --guesses 4", 5), ("evil --misses 4", 4)] {
        let solved = shell.json(&format!("load at.txt; solve {game} --length 3"));
        assert!(solved["solvable"] == false && solved["total"] == cost);
    }
    for game in ["absurdle --guesses 5", "evil --misses 5"] {
        let solved = shell.json(&format!("load at.txt; solve {game} --length 3"));
        assert_eq!(solved["solvable"], true);
    }
    assert_has(&shell.error("solve evil"), &["--length"]);
}

#[test]
fn figures_against_an_adversary_elsewhere_are_not_called_proven() {
    let hint = Sandbox::default().json("load lab-words.txt; absurdle assist; hint");
    assert!(hint["proven"] == false && hint["caveat"].as_str().unwrap().contains("adversary"));
}
