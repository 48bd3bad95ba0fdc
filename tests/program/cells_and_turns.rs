//! Waffle, Groups, Word search and Ghost; each solver against a plain, slow version on seeded cases.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};
use wordsh::Random;

use crate::common::{Dialogue, Sandbox, assert_has, words};

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn refusal(dialogue: &mut Dialogue, command: &str) -> String {
    text(&dialogue.ask(command)["error"]).to_owned()
}

fn random_word(random: &mut Random, alphabet: &[u8], length: usize) -> String {
    (0..length)
        .map(|_| char::from(alphabet[random.below(alphabet.len())]))
        .collect()
}

/// The fewest swaps from `start` to `goal`, by trying all of them, breadth first.
fn fewest_swaps(start: &[u8], goal: &[u8]) -> usize {
    let wrong = Vec::from_iter((0..start.len()).filter(|&at| start[at] != goal[at]));
    let mut reached = HashSet::from([start.to_vec()]);
    for swaps in 0.. {
        if reached.contains(goal) {
            return swaps;
        }
        for grid in reached.clone() {
            for (&one, &other) in wrong
                .iter()
                .flat_map(|one| wrong.iter().map(move |other| (one, other)))
            {
                let mut next = grid.clone();
                next.swap(one, other);
                reached.insert(next);
            }
        }
    }
    unreachable!()
}

#[test]
fn waffle_finds_as_few_swaps_as_trying_them_all() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load lab-words.txt");
    for mut random in (0..25).map(Random::new) {
        // Few letters repeat often, which is what makes following cycles greedily wrong.
        let goal = random_word(&mut random, b"acdef", 21);
        let mut start = goal.clone().into_bytes();
        let first = random.below(13);
        for at in 1..8 {
            start.swap(first + at, first + random.below(at));
        }
        let expected = fewest_swaps(&start, goal.as_bytes());
        let start = String::from_utf8(start).unwrap();
        let mut last = dialogue.ok(&format!("waffle start --puzzle \"{start} {goal}\""));
        let swaps = dialogue.ok("solve")["swaps"].as_array().unwrap().clone();
        assert_eq!(swaps.len(), expected, "{start} {goal}");
        swaps.iter().for_each(|swap| last = dialogue.ok(text(swap)));
        assert_eq!(last["status"], "won");
    }
}

#[test]
fn a_dealt_waffle_takes_ten_swaps_and_its_colours_give_its_solution() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(3);
    for _ in 0..3 {
        let dealt = dialogue.ok("waffle start");
        assert_eq!(dealt["guesses_left"], 15);
        let solved = dialogue.ok("solve");
        assert_eq!(solved["swaps"].as_array().unwrap().len(), 10);
        let puzzle = format!("{} {}", text(&dealt["letters"]), text(&dealt["colours"]));
        let helped = dialogue.ask(&format!("waffle assist --puzzle \"{puzzle}\""));
        match helped["error"].as_str() {
            Some(error) => assert_has(error, &["solutions fit these colours"]),
            None => assert_eq!(dialogue.ok("solve")["words"], solved["words"]),
        }
    }
}

#[test]
fn a_move_of_cells_is_checked_before_the_script_sees_it() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("waffle start --puzzle \"bacdefhijklmnopqrstvu abcdefhijklmnopqrstuv\"");
    for (typed, reason) in [
        ("a1", "A move is 2 cells, such as `a1 b1`"),
        ("a1 b1 d5", "A move is 2 cells"),
        ("a1 b2", "no cell at b2"),
        ("a1 z9", "no cell at z9"),
        ("a1 c1", "C at c1 cannot be picked"),
        ("a1 A1", "twice"),
        ("a1 what", "`what` is not a cell"),
    ] {
        assert_has(&refusal(&mut dialogue, typed), &[reason]);
    }
    assert_eq!(
        dialogue.ok("candidates --legal")["legal"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
    assert_eq!(dialogue.ok("B1, a1")["history"][0]["guess"], "b1 a1");
    assert_eq!(dialogue.ok("guess d5 e5")["status"], "won");
}

const FOUR_GROUPS: &str = "Fish: carp pike sole cod; Trees: oak elm ash fir; Metals: tin lead iron zinc; Games: ghost chess ludo go";

#[test]
fn groups_tells_one_away_and_the_fourth_mistake_loses() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok(&format!("groups start --puzzle \"{FOUR_GROUPS}\""));
    for (typed, told, left) in [
        ("carp pike sole oak", "one away", 3),
        ("ghost chess ludo go", "right", 3),
        ("carp pike elm oak", "wrong", 2),
        ("tin lead iron oak", "one away", 1),
    ] {
        let reply = dialogue.ok(typed);
        let last = reply["history"].as_array().unwrap().last().unwrap();
        assert_eq!(
            (words(&last["feedback"]), &reply["misses_left"]),
            (told.to_owned(), &json!(left))
        );
    }
    assert_has(
        &refusal(&mut dialogue, "oak sole pike carp"),
        &["tried those four"],
    );
    assert_has(
        &refusal(&mut dialogue, "carp pike sole ludo"),
        &["LUDO", "cannot be picked"],
    );
    assert_eq!(dialogue.ok("tin lead iron elm")["status"], "lost");
}

#[test]
fn groups_has_sixty_sound_puzzles_and_makes_others_from_a_lists_clues() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    for number in 1..=60 {
        let view = dialogue.ok(&format!("groups start --puzzle {number}"))["view"].clone();
        assert_has(&words(&view), &["model-written"]);
    }
    let rows = FOUR_GROUPS.split("; ").flat_map(|group| {
        let (name, words) = group.split_once(": ").unwrap();
        words.split(' ').map(move |word| format!("{word},{name}\n"))
    });
    shell.write(
        "topics.csv",
        "word,clue\n".to_owned() + &*rows.collect::<String>(),
    );
    dialogue.ok("load topics.csv --clues clue");
    dialogue.ok("groups start");
    let mut last = Value::Null;
    for cells in dialogue.ok("solve")["moves"].as_array().unwrap() {
        last = dialogue.ok(text(cells));
    }
    assert_eq!(
        [&last["status"], &last["misses"]],
        [&json!("won"), &json!(0)]
    );
    assert!(words(&last["secrets"]).contains("Metals"));
}

/// The ends of each line of `rows` that spells `word`, by looking at every line.
fn lines_with(rows: &[&str], word: &str) -> BTreeSet<BTreeSet<String>> {
    let mut found = BTreeSet::new();
    let size = rows.len() as isize;
    for (start, step) in (0..size * size).flat_map(|start| (0..9).map(move |step| (start, step))) {
        let place = |index: usize| {
            (
                start / size + (step / 3 - 1) * index as isize,
                start % size + (step % 3 - 1) * index as isize,
            )
        };
        let letter =
            |(row, column): (isize, isize)| rows.get(row as usize)?.chars().nth(column as usize);
        let name = |(row, column): (isize, isize)| {
            format!("{}{}", char::from(b'a' + column as u8), row + 1)
        };
        if step != 4
            && word
                .chars()
                .enumerate()
                .all(|(index, own)| letter(place(index)) == Some(own))
        {
            found.insert(BTreeSet::from([place(0), place(word.len() - 1)].map(name)));
        }
    }
    found
}

#[test]
fn each_word_of_a_search_is_there_once_and_where_the_solver_says() {
    let shell = Sandbox::default();
    shell.write("few.txt", "cat\ncattle\nlevel\nstop\npots\ntact\notter\n");
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load few.txt");
    for level in ["easy", "medium", "hard", "hard"] {
        let dealt = dialogue.ok(&format!("word-search start --level {level}"));
        let rows = Vec::from_iter(dealt["rows"].as_array().unwrap().iter().map(text));
        let hidden = dialogue.ok("solve")["words"].as_array().unwrap().clone();
        // CAT lies inside CATTLE and, backwards, inside TACT, so it is there once only if those overlap.
        let left_out = words(&dealt["left_out"]);
        assert!(
            [(6, "cat"), (7, "")].contains(&(hidden.len(), &*left_out)),
            "{dealt}"
        );
        let mut last = Value::Null;
        for (index, line) in hidden.iter().enumerate() {
            let ends = BTreeSet::from_iter(text(&line["cells"]).split(' ').map(str::to_owned));
            assert_eq!(
                lines_with(&rows, text(&line["word"])),
                BTreeSet::from([ends]),
                "{rows:?}"
            );
            last = dialogue.ok(&format!("guess {}", line[["word", "cells"][index % 2]]));
        }
        assert_eq!(last["status"], "won");
    }
}

/// The letters that win Ghost for the player who goes on from `text`.
fn winning_letters(list: &[String], text: &str) -> Vec<String> {
    let wins = |letter: &char| {
        let next = format!("{text}{letter}");
        let mut long = list.iter().filter(|word| word.len() >= 4);
        long.clone().any(|word| word.starts_with(&next))
            && !long.any(|word| *word == next)
            && winning_letters(list, &next).is_empty()
    };
    ('a'..='z').filter(wins).map(String::from).collect()
}

#[test]
fn ghost_is_solved_as_plain_recursion_solves_it() {
    let (shell, mut outcomes) = (Sandbox::default(), BTreeSet::new());
    for mut random in (0..12).map(Random::new) {
        let word = |_| {
            let length = 3 + random.below(5);
            random_word(&mut random, b"abcd", length)
        };
        let list = Vec::from_iter((0..40).map(word));
        shell.write("random.txt", list.join("\n"));
        let solved = shell.json("load random.txt; solve ghost");
        match &winning_letters(&list, "")[..] {
            [] => assert_eq!(solved["outcome"], "loss"),
            best => assert_eq!(
                [&solved["outcome"], &solved["best"]],
                [&json!("win"), &json!(best)]
            ),
        }
        outcomes.insert(solved["outcome"].to_string());
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn an_opponent_replies_and_undo_takes_back_both_moves() {
    let shell = Sandbox::default();
    shell.write("few.txt", "bark\nbarn\nbrine\ncat\ncrane\n");
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load few.txt");
    let start = dialogue.ok("ghost start --opponent hard");
    assert_eq!(dialogue.ok("b")["replies"], json!(["r"]));
    assert_eq!(dialogue.ok("undo")["letters"], start["letters"]);
    let lost = dialogue.ok("x");
    assert_eq!(
        [&lost["status"], &lost["winner"]],
        [&json!("lost"), &json!(2)]
    );
    assert_eq!(dialogue.ok("ghost start --second")["player"], 2);
    let two = shell.text("load few.txt; ghost start --opponent person; b; a; r; k");
    assert_has(
        &two,
        &["Player 2 to move.", "BARK is a word.", "Player 1 wins."],
    );

    let results = dialogue
        .ok("bench ghost --puzzle b --games 6 --strategy best --strategy optimal")["results"]
        .clone();
    assert_eq!(results[0]["against"], "optimal");
    assert_eq!(
        ["wins", "wins_first", "losses"].map(|name| results[0][name].clone()),
        [3, 3, 3]
    );
}

#[test]
fn a_game_for_two_may_be_drawn() {
    let shell = Sandbox::default();
    shell.write(
        "count.rhai",
        r#"fn info() { #{ players: 2 } } fn setup(game) { 0 } fn turn(n) { 1 + n % 2 } fn view(n) { `${n}` }
        fn moves(n) { ["on", "resign"] } fn move(n, word) { n + if word == "on" { 1 } else { 11 } }
        fn status(n) { if n > 10 { turn(n) } else if n == 4 { "draw" } else { "playing" } }"#,
    );
    let solved = shell.json("solve count.rhai");
    assert_eq!(
        [&solved["outcome"], &solved["best"]],
        [&json!("draw"), &json!(["on"])]
    );
    assert_eq!(shell.json("count.rhai start; on; on")["status"], "draw");
    assert_eq!(
        shell.json("bench count.rhai --games 2")["results"][0]["draws"],
        2
    );
}

#[cfg(unix)]
#[test]
fn a_game_of_two_people_stays_out_of_the_statistics() {
    let shell = Sandbox::default();
    shell.write("few.txt", "bark\nbrine\n");
    let mut terminal = shell.prompt();
    terminal.enter("load few.txt", "wordsh>");
    terminal
        .enter("ghost start --opponent person", "ghost 1>")
        .enter("x", "ghost won>");
    assert!(!shell.json("stats")["games"].to_string().contains("ghost"));
    terminal
        .enter("ghost start", "ghost 1>")
        .enter("x", "ghost lost>");
    assert!(shell.json("stats")["games"].to_string().contains("ghost"));
}

#[test]
fn a_path_may_reach_the_script_as_its_cells() {
    let shell = Sandbox::default();
    shell.write(
        "erase.rhai",
        r#"fn setup(game) { letters("otxoxx") } fn view(grid) { cells(grid.chunks(3), "path of cells") }
        fn status(grid) { if "t" in grid { "playing" } else { "won" } }
        fn move(grid, cells) {
            let places = cell_places(cells, 3);
            if places.map(|place| grid[place]).join() != "to" { throw "That is not TO."; }
            for place in places { grid[place] = " "; }
            grid
        }"#,
    );
    assert_eq!(
        shell.json("erase.rhai start; candidates --legal")["legal"],
        json!(["b1 a1", "b1 a2"])
    );
    assert_has(
        &shell.error("erase.rhai start; b1 a1 c2"),
        &["a1 and c2 are not neighbours"],
    );
    assert_eq!(
        shell.json("erase.rhai start; b1 a2")["view"],
        json!(["O . X", ". X X"])
    );
}

#[test]
fn a_word_that_is_a_hooks_name_is_looked_up_as_a_word() {
    let code = r#"eval fn hint(item) { true } ["move", "hint", "hint"].index_of("hint")"#;
    assert_eq!(Sandbox::default().json(code)["value"], 1);
}
