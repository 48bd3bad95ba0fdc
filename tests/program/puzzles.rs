//! Spelling Bee, Letter Boxed and Boggle, each against a plain, slow version on random words.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use wordsh::Random;

use crate::common::{Dialogue, Sandbox, assert_has, words};

/// Few letters, so that many random words fit a puzzle.
const ALPHABET: &[u8] = b"abcdefghiklqu";
const CASES: u64 = 12;

fn random_letters(random: &mut Random, alphabet: &[u8], length: usize) -> String {
    let letter = |_| char::from(alphabet[random.below(alphabet.len())]);
    (0..length).map(letter).collect()
}

fn different_letters(random: &mut Random, count: usize) -> Vec<u8> {
    let mut rest = ALPHABET.to_vec();
    let take = |_| rest.remove(random.below(rest.len()));
    (0..count).map(take).collect()
}

/// Loads up to `count` random words of 2 to 10 letters.
fn load(
    shell: &Sandbox,
    random: &mut Random,
    alphabet: &[u8],
    count: usize,
) -> (Dialogue, Vec<String>) {
    let word = |_| {
        let length = 2 + random.below(9);
        random_letters(random, alphabet, length)
    };
    let list = Vec::from_iter(BTreeSet::from_iter((0..count).map(word)));
    shell.write("random.txt", list.join("\n"));
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load random.txt");
    (dialogue, list)
}

/// Checks the answers of a game of points and what each scores, by playing them all.
fn play_out(dialogue: &mut Dialogue, start: &str, answers: &[(&String, usize)]) {
    let most: usize = answers.iter().map(|answer| answer.1).sum();
    assert_eq!(dialogue.ok(start)["max_points"], most, "{start}");
    let texts = Vec::from_iter(answers.iter().map(|answer| answer.0));
    assert_eq!(dialogue.ok("candidates")["candidates"], json!(texts));
    let mut points = 0;
    for (word, worth) in answers {
        points += worth;
        let reply = dialogue.ok(&format!("guess {word}"));
        assert_eq!(reply["points"], points, "{start}: {word}");
        assert_eq!(reply["status"] == "won", points == most);
    }
}

#[test]
fn spelling_bee_agrees_with_the_plain_rules() {
    let (shell, mut pangrams) = (Sandbox::default(), 0);
    for mut random in (0..CASES).map(Random::new) {
        let letters = different_letters(&mut random, 8);
        let (mut dialogue, list) = load(&shell, &mut random, &letters, 150);
        let hive = String::from_utf8(letters[..7].to_vec()).unwrap();
        let fits = |word: &&String| {
            word.len() >= 4 && word.contains(&hive[..1]) && word.chars().all(|c| hive.contains(c))
        };
        let points = |word: &String| match word.len() {
            length if hive.chars().all(|c| word.contains(c)) => length + 7,
            4 => 1,
            length => length,
        };
        let answers = Vec::from_iter(list.iter().filter(fits).map(|word| (word, points(word))));
        pangrams += answers
            .iter()
            .filter(|(word, worth)| *worth > word.len())
            .count();
        let start = format!("spelling-bee assist --puzzle {hive}");
        play_out(&mut dialogue, &start, &answers);
    }
    assert!(pangrams > 0);
}

/// Whether `word` goes on from the cells of `path`, on a board `width` wide.
fn is_on_board(word: &str, cells: &[u8], width: usize, path: &[usize]) -> bool {
    let goes_on = |place: usize| {
        let is_near = path.last().is_none_or(|last| {
            (last / width).abs_diff(place / width) <= 1
                && (last % width).abs_diff(place % width) <= 1
        });
        let cell = char::from(cells[place]).to_string().replace('q', "qu");
        let rest = (word.strip_prefix(&cell)).filter(|_| is_near && !path.contains(&place));
        rest.is_some_and(|rest| is_on_board(rest, cells, width, &[path, &[place]].concat()))
    };
    word.is_empty() || (0..cells.len()).any(goes_on)
}

#[test]
fn boggle_agrees_with_the_plain_rules() {
    let (shell, mut seen) = (Sandbox::default(), Vec::new());
    for mut random in (0..CASES).map(Random::new) {
        let (mut dialogue, list) = load(&shell, &mut random, b"aabbuuq", 200);
        let (width, height) = (3 + random.below(2), 3 + random.below(2));
        let rows =
            Vec::from_iter((0..height).map(|_| random_letters(&mut random, b"aabbuq", width)));
        let cells = rows.concat().into_bytes();
        let fits = |word: &&String| word.len() >= 3 && is_on_board(word, &cells, width, &[]);
        let points = |word: &String| [1, 1, 2, 3, 5, 11][word.len().min(8) - 3];
        let answers = Vec::from_iter(list.iter().filter(fits).map(|word| (word, points(word))));
        seen.extend(answers.iter().map(|answer| answer.0.clone()));
        let start = format!("boggle start --puzzle \"{}\"", rows.join(" "));
        play_out(&mut dialogue, &start, &answers);
    }
    assert!(seen.iter().any(|word| word.contains("qu")) && seen.iter().any(|word| word.len() > 7));
}

/// Every chain of `length` words.
fn chains<'a>(words: &[&'a String], length: usize) -> Vec<Vec<&'a String>> {
    let Some(shorter) = length.checked_sub(1).map(|less| chains(words, less)) else {
        return vec![Vec::new()];
    };
    let mut longer = Vec::new();
    for chain in shorter {
        let links = |word: &&&String| chain.last().is_none_or(|last| last.ends_with(&word[..1]));
        longer.extend((words.iter().filter(links)).map(|word| [&chain[..], &[*word]].concat()));
    }
    longer
}

#[test]
fn letter_boxed_agrees_with_trying_every_chain() {
    let (shell, mut lengths) = (Sandbox::default(), BTreeSet::new());
    for (mut random, size) in (0..CASES)
        .map(Random::new)
        .zip([150, 300, 900].iter().cycle())
    {
        let (mut dialogue, list) = load(&shell, &mut random, ALPHABET, *size);
        let square = different_letters(&mut random, 12);
        let side = |letter: u8| Some(square.iter().position(|&other| other == letter)? / 3);
        let fits = |word: &&String| {
            let sides: Option<Vec<_>> = word.bytes().map(side).collect();
            word.len() >= 3
                && sides.is_some_and(|sides| sides.windows(2).all(|two| two[0] != two[1]))
        };
        let playable = Vec::from_iter(list.iter().filter(fits));
        let sides = Vec::from_iter(square.chunks(3).map(String::from_utf8_lossy));
        dialogue.ok(&format!(
            "letter-boxed assist --puzzle \"{}\"",
            sides.join(" ")
        ));
        assert_eq!(dialogue.ok("candidates")["candidates"], json!(playable));

        let uses_all = |chain: &Vec<&String>| {
            (square.iter())
                .all(|&letter| chain.iter().any(|word| word.as_bytes().contains(&letter)))
        };
        let solving =
            |length| BTreeSet::from_iter(chains(&playable, length).into_iter().filter(uses_all));
        let solved = dialogue.ask("solve");
        let Some(expected) = (1..=6).map(solving).find(|chains| !chains.is_empty()) else {
            assert!(
                solved["solutions"][0]
                    .as_array()
                    .is_none_or(|chain| chain.len() > 6)
            );
            continue;
        };
        let mut found: Vec<Vec<String>> =
            serde_json::from_value(solved["solutions"].clone()).unwrap();
        found.sort();
        assert_eq!(json!(found), json!(expected), "{sides:?}");
        lengths.insert(found[0].len());
        let mut last = Value::Null;
        for _ in &found[0] {
            let hint = dialogue.ok("hint")["hints"][0]["guess"].clone();
            last = dialogue.ok(&format!("guess {hint}"));
        }
        assert_eq!(last["status"], "won");
    }
    assert!(lengths.len() > 1, "{lengths:?}");
}

#[test]
fn a_dealt_puzzle_yields_to_everyday_words_and_its_id_needs_no_list() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    for _ in 0..3 {
        dialogue.ok("spelling-bee start");
        let solved = dialogue.ok("solve");
        let everyday = solved["everyday"].as_array().unwrap();
        assert!(
            (solved["pangrams"].as_array().unwrap().iter()).any(|word| everyday.contains(word))
        );
        let mut last = Value::Null;
        (everyday.iter()).for_each(|word| last = dialogue.ok(&format!("guess {word}")));
        assert_eq!(last["rank"], "Queen Bee");

        dialogue.ok("letter-boxed start");
        let chain = dialogue.ok("solve")["everyday"][0].clone();
        assert!(chain.as_array().unwrap().len() <= 2, "{chain}");

        dialogue.ok("boggle start");
        assert!(
            dialogue.ok("candidates")["everyday"]
                .as_array()
                .unwrap()
                .len()
                >= 20
        );
    }
    let dealt = dialogue.ok("spelling-bee start");
    let word = dialogue.ok("hint")["hints"][0]["guess"].clone();
    shell.write("one.txt", word.as_str().unwrap());
    let again = shell.json(&format!(
        "load one.txt; spelling-bee start --id {}",
        dealt["id"]
    ));
    assert_eq!(again["puzzle"], dealt["puzzle"]);
}

/// These values are promises: a date's puzzle is shared between people and releases.
#[test]
fn daily_puzzles_are_pinned() {
    let shell = Sandbox::default();
    let puzzle = |game| shell.json(&format!("{game} start --date 2026-01-31"))["puzzle"].clone();
    assert_eq!(
        ["spelling-bee", "letter-boxed", "boggle"].map(puzzle),
        ["ldrvoea", "uyc lhv tfa iop", "diao ortl whcy utad"]
    );
}

#[test]
fn a_refusal_says_why_and_a_malformed_puzzle_shows_an_example() {
    let shell = Sandbox::default();
    shell.write(
        "few.txt",
        "rate\ngrain\ntearing\nwigwam\nmarketplace\npeat\nquit\n",
    );
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load few.txt");
    let mut refuses = |commands: &str, reason: &str| {
        let (before, last) = commands.rsplit_once(';').unwrap_or(("games", commands));
        before
            .split(';')
            .for_each(|command| _ = dialogue.ok(command));
        let reply = dialogue.ask(last);
        assert_has(reply["error"].as_str().expect(commands), &[reason]);
    };
    let bee = "spelling-bee start --puzzle RAEGINT; rate";
    let boxed = "letter-boxed start --puzzle rme-wcl-kgt-ipa; wigwam";
    let boggle = "boggle start --puzzle perslatgsineters; peat";
    for (start, word, reason) in [
        (bee, "rat", "too short"),
        (bee, "gate", "centre letter, R"),
        (bee, "road", "has O"),
        (bee, "RATE", "found already"),
        (bee, "rrrr", "not in the word list"),
        (boxed, "ma", "too short"),
        (boxed, "meat", "M and then E from the same side"),
        (boxed, "mob", "has O"),
        (boxed, "wigwam", "must begin with M"),
        (boxed, "map", "same side"),
        (boxed, "mama", "not in the word list"),
        (boggle, "pe", "too short"),
        (boggle, "pest", "not connected"),
        (boggle, "quit", "has Q"),
        (boggle, "peat", "found already"),
        (boggle, "pel", "not in the word list"),
    ] {
        refuses(&format!("{start}; guess {word}"), reason);
    }
    for (start, fault) in [
        ("spelling-bee assist --puzzle raegin", "has 6 letters. Give"),
        ("spelling-bee assist --puzzle raeginr", "R is there twice"),
        (
            "spelling-bee assist --puzzle raegin7",
            "'7' is not a letter",
        ),
        ("letter-boxed assist --puzzle rm,ewcl,kgt,ipa", "side RM"),
        ("letter-boxed assist --puzzle rme,wcl,kgt", "has 9 letters"),
        ("boggle assist --puzzle pers/lat/sine", "equally long"),
        ("boggle assist --puzzle pers", "this one has 1"),
    ] {
        refuses(start, fault);
        refuses(start, ": --puzzle ");
    }
    dialogue.ok("boggle assist --puzzle quit/xxx/xxx");
    assert_eq!(words(&dialogue.ok("candidates")["candidates"]), "quit");
}

#[test]
fn the_first_clue_of_a_bee_counts_words_by_first_letter_and_length() {
    let shell = Sandbox::default();
    shell.write("few.txt", "rate\nrain\ngrain\ntearing\ngrit\n");
    let clue = shell.json("load few.txt; spelling-bee assist --puzzle raegint; grit; clue");
    let table = "    4   5   6   7\nG   -   1   -   -\nR   2   -   -   -\nT   -   -   -   1";
    assert_has(clue["clue"].as_str().unwrap(), &[table]);
    shell.write("clue.txt", "clue\n");
    let bare = shell.json("load clue.txt; spelling-bee start --puzzle cluexyz; clue");
    assert_eq!(bare["command"], "clue");
}

#[cfg(unix)]
#[test]
fn tab_gives_no_answer_away_and_a_puzzle_resumes() {
    let shell = Sandbox::default();
    shell.write("few.txt", "rate\ntearing\n");
    let mut terminal = shell.prompt();
    terminal.enter("load few.txt", "wordsh>");
    terminal.enter("spelling-bee start --puzzle raegint", "0 points>");
    terminal.enter("guess tea\t", "0 points>");
    assert_has(&terminal.screen(), &["TEA is too short"]);
    terminal.enter("rate", "1 point>");
    assert_eq!(
        words(&shell.json("resume; candidates")["candidates"]),
        "tearing"
    );
}

#[test]
fn scripts_search_a_whole_dictionary_and_any_list_alike() {
    let shell = Sandbox::default();
    shell.write("few.txt", "stone\nnotes\non\nset\ndon't\ntones\nstones\n");
    let value = |code: &str| shell.json(&format!("load few.txt; eval {code}"))["value"].clone();
    for list in ["dictionary()", "dictionary().without(\"z\")"] {
        let found = value(&format!(
            "{list}.find(#{{ has: \"t\", length: 5, not_at: \"s:1\" }})"
        ));
        assert_eq!(words(&found), "notes tones");
        let phrases = value(&format!("{list}.anagrams(\"onset\", 2).len()"));
        assert_eq!(phrases, 4);
    }
    assert_eq!(
        value("[\"sto\", \"sx\"].map(|text| dictionary().has_prefix(text))"),
        json!([true, false])
    );
    assert_has(
        &shell.error("eval dictionary().find(#{ hass: \"a\" })"),
        &["`has`"],
    );
    assert_has(
        &shell.error("eval word_list([\"a\"]).paths([\"a\"], [[1]])"),
        &["places in `cells`"],
    );
}

#[test]
fn a_word_of_another_dictionary_is_played_only_when_helping() {
    let shell = Sandbox::default();
    for (game, puzzle, word, field, value) in [
        ("spelling-bee", "raegint", "tgnirea", "points", "14"),
        ("boggle", "'pers latg sine ters'", "plsti", "points", "2"),
        (
            "letter-boxed",
            "'rme wcl kgt ipa'",
            "wigmaletrck",
            "unused",
            r#"["p"]"#,
        ),
    ] {
        let puzzle = puzzle.replace('\'', "\"");
        let guess = |role| format!("{game} {role} --puzzle {puzzle}; guess {word}");
        assert_has(&shell.error(&guess("assist")), &["--force"]);
        let reply = shell.json(&(guess("assist") + " --force; board"));
        assert_eq!(reply[field].to_string(), value, "{game}");
        assert_has(
            &shell.error(&(guess("start") + " --force")),
            &["not in the word list"],
        );
    }
}

#[test]
fn capitals_are_those_of_the_language() {
    let shell = Sandbox::default();
    shell.write("tr.txt", "ışık\niyi\n");
    let load = "load tr.txt --language tr";
    let board = shell.json(&format!(
        "{load}; boggle assist --puzzle \"IŞI XXK XXX\"; candidates"
    ));
    assert_eq!(words(&board["candidates"]), "ışık");
    for (regex, found) in [("^I", "ışık"), ("^İ", "iyi")] {
        assert_eq!(
            words(&shell.json(&format!("{load}; find --regex {regex}"))["words"]),
            found
        );
    }
}

#[test]
fn a_line_may_have_several_words_and_a_rank_begins_at_the_nearest_point() {
    let shell = Sandbox::default();
    shell.write("few.txt", "tearing\ngranite\ngrain\nrate\nrain\ngrit\n");
    let start = "load few.txt; spelling-bee assist --puzzle raegint";
    let reply = shell.json(&format!("{start}; rate, Grain road rate"));
    assert_eq!(
        [&reply["played"], &reply["points"]],
        [&json!(["rate", "grain"]), &json!(6)]
    );
    assert_eq!(
        [&reply["refused"][0]["guess"], &reply["refused"][1]["guess"]],
        ["road", "rate"]
    );
    assert_has(
        &shell.error(&format!("{start}; road toad")),
        &["ROAD has O", "TOAD has O"],
    );
    let reply = shell.json(&format!("{start}; tearing"));
    assert_eq!(
        [&reply["max_points"], &reply["rank"]],
        [&json!(36), &json!("Great")]
    );
    assert_has(
        shell.json(&format!("{start}; clue"))["clue"]
            .as_str()
            .unwrap(),
        &["left: 6", "GR-3\nRA-2\nTE-1"],
    );
}

#[test]
fn a_large_boggle_board_needs_four_letters() {
    let shell = Sandbox::default();
    shell.write("few.txt", "cat\ncats\n");
    let start = "load few.txt; boggle start --puzzle catsx/xxxxx/xxxxx/xxxxx/xxxxx";
    assert_eq!(
        words(&shell.json(&format!("{start}; candidates"))["candidates"]),
        "cats"
    );
    assert_has(&shell.error(&format!("{start}; cat")), &["four letters"]);
}

#[test]
fn letters_that_a_language_counts_as_one_are_one_in_a_puzzle() {
    let shell = Sandbox::default();
    shell.write("es.txt", "canción\ncocinar\nración\n");
    let load = "load es.txt --language es";
    assert_has(
        &shell.error(&format!("{load}; spelling-bee assist --puzzle oóacinr")),
        &["O is there twice"],
    );
    let reply = shell.json(&format!(
        "{load}; spelling-bee assist --puzzle oacinrx; cancion"
    ));
    assert_eq!(
        [&reply["history"][0]["guess"], &reply["points"]],
        [&json!("canción"), &json!(7)]
    );
    let boxed = shell.json(&format!(
        "{load}; letter-boxed assist --puzzle \"rix aou cyz nwv\"; racion"
    ));
    assert_eq!(words(&boxed["unused"]), "x u y z w v");
}
