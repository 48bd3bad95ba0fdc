//! The rules of Hangman and its family.

use crate::common::{Sandbox, assert_has, words};
use serde_json::json;

const PHRASES: &str = "Quick brown fox\n\nA bad cab\nIt's time to eat!\nA bad cab\nBe a bee\nGood morning, world\nNo no no\n";

#[test]
fn masks_hide_only_letters_and_keep_their_case() {
    let shell = Sandbox::default();
    assert_eq!(shell.json("hangman start --word EAGLE; e")["mask"], "E***E");
    assert_eq!(
        shell.json("hangman start --word doki-doki")["mask"],
        "****-****"
    );
    assert_eq!(
        shell.json("phrases start --word \"It's time to eat!\"; I; o")["mask"],
        "I _ ' _   _ i _ _   _ o   _ _ _ !"
    );
    assert_eq!(shell.json("hangman start --word Übel; ü")["mask"], "Ü***");
    assert_eq!(
        shell.json("hangman start --word Işık --language tr; ı")["mask"],
        "I*ı*"
    );
}

#[test]
fn the_four_replies_are_no_failures_and_only_a_miss_costs() {
    let shell = Sandbox::default();
    let moves = "hangman start --word eagle; !; e; E; b; b";
    assert_has(
        &shell.text(moves),
        &[
            "'!' is not a valid guess. Please enter a letter.",
            "Good guess!",
            "You have already guessed an 'e'.",
            "Sorry, bad guess.",
            "You have already guessed a 'b'.",
            "+----+",
            "=============",
            "Letters chosen: E B",
            "Wrong guesses: B",
            "Misses left: 5",
            "e***e",
        ],
    );
    let reply = shell.json(moves);
    assert_eq!(
        (&reply["misses_left"], &reply["guessed"]),
        (&json!(5), &json!(["e", "b"]))
    );
}

#[test]
fn a_whole_answer_wins_or_costs_a_miss_and_a_mistyped_command_costs_nothing() {
    let shell = Sandbox::default();
    assert_eq!(
        shell.json("hangman start --word eagle; guess elope")["misses_left"],
        5
    );
    assert_has(
        &shell.text("phrases start --word \"It's time!\"; guess \"its TIME\""),
        &["You Win!"],
    );
    assert_has(
        &shell.text("phrases start --word \"It's time!\"; guess it's time"),
        &["You Win!"],
    );
    assert_has(
        &shell.error("hangman start --word eagle; hnit"),
        &["Did you mean `hint`?"],
    );
}

#[test]
fn the_game_is_lost_on_the_last_miss() {
    let shell = Sandbox::default();
    assert_has(
        &shell.text("hangman start --word eagle --misses 4; b; c; d; f"),
        &[
            "Misses left: 0",
            "*****",
            "Sorry, you lost. The word was: eagle",
        ],
    );
    let misses = "phrases start --word \"An eagle\"; b; c; d; f; h";
    assert_has(
        &shell.text(misses),
        &["You're Dead! The phrase was: An eagle"],
    );
    let gentle = shell.text(&format!("set gallows gentle; {misses}"));
    assert!(
        gentle.contains("Good try!") && !gentle.contains("Dead") && !gentle.contains("+----+"),
        "{gentle}"
    );
    assert_has(&shell.error("hangman start --misses 3"), &["4 to 10"]);
}

#[test]
fn levels_cut_the_list_in_three_and_never_repeat() {
    let shell = Sandbox::default();
    shell.write("phrases.txt", PHRASES);
    let mut dialogue = shell.dialogue(1);
    assert_eq!(dialogue.ok("load phrases.txt --phrases")["words"], 6);
    let mut secrets = [(); 2].map(|()| {
        dialogue.ok("phrases start --level easy");
        words(&dialogue.ok("giveup")["secrets"])
    });
    secrets.sort();
    assert_eq!(secrets, ["Be a bee", "No no no"]);
    assert_has(
        dialogue.ask("phrases start --level 1")["error"]
            .as_str()
            .unwrap(),
        &["Level 1 is used up"],
    );
    let entries = dialogue.ok("phrases list")["entries"].clone();
    let rows = entries
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| format!("{} {} {}", entry["level"], entry["letters"], entry["used"]));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            "1 2 true",
            "1 3 true",
            "2 4 false",
            "2 7 false",
            "3 9 false",
            "3 12 false"
        ]
    );
}

#[test]
fn other_games_use_up_no_level() {
    let entries =
        Sandbox::default().json("load lab-words.txt; sedecordle start; hangman list")["entries"]
            .clone();
    assert!(
        entries
            .as_array()
            .unwrap()
            .iter()
            .all(|entry| entry["used"] == false)
    );
}

#[test]
fn a_list_too_short_for_a_level_says_so() {
    let shell = Sandbox::default();
    shell.write("one.txt", "Only one\n");
    assert_has(
        &shell.error("load one.txt --phrases; phrases start --level 1"),
        &["Level 1 is empty", "level 3"],
    );
    assert_eq!(
        shell.json("load one.txt --phrases; phrases start --level 3; giveup")["secrets"],
        json!(["Only one"])
    );
}

#[test]
fn a_spelling_list_keeps_its_marks_for_hangman_only() {
    let shell = Sandbox::default();
    shell.write("week.txt", "don't\nwell-known\nhouse\n");
    assert_eq!(
        words(&shell.json("load week.txt; wordle assist; candidates")["candidates"]),
        "house"
    );
    assert_eq!(
        shell.json("load week.txt; hangman start --length 10")["mask"],
        "****-*****"
    );
    assert_eq!(
        words(&shell.json("load week.txt; hangman assist --mask ___'_; candidates")["candidates"]),
        "don't"
    );
}

#[test]
fn guided_hangman_takes_a_second_players_secret_exactly_as_typed() {
    let run = Sandbox::default().pipe(
        &["hangman"],
        "2\n123\n:quit\n11\n4\n#\nq\nu\nit\ni\nt\nmaybe\nn\n",
    );
    assert_has(
        &run.out,
        &[
            "needs at least one letter",
            "4 to 10, not `11`",
            "Misses left: 4",
            ":****",
            "'#' is not a valid guess",
            "'it' is not a valid guess",
            "You Win!",
            "Would you like to play again? (y/n): maybe",
            "Would you like to play again? (y/n): n",
        ],
    );
    assert!(
        !run.out
            .split("Guess a letter")
            .next()
            .unwrap()
            .contains("quit"),
        "{}",
        run.out
    );
    assert_eq!(run.status, 0);
}

#[test]
fn guided_phrases_keeps_its_level_and_stops_when_that_is_used_up() {
    let shell = Sandbox::default();
    shell.write("phrases.txt", PHRASES).write(
        "game.wsh",
        "load phrases.txt --phrases\nphrases\n1\n:giveup\ny\n:giveup\nphrases list\n",
    );
    let run = shell.run(&["game.wsh"]);
    assert_eq!(
        (
            run.out.matches("Choose a level").count(),
            run.out.matches("play again").count()
        ),
        (1, 1)
    );
    assert_has(&run.out, &["nothing left to play", "used"]);
}

#[test]
fn the_end_of_input_ends_a_guided_game_at_any_question() {
    let answers = ["2", "eagle", "6", "e", "x"];
    for given in 0..=answers.len() {
        let run = Sandbox::default().pipe(&["hangman"], answers[..given].join("\n"));
        assert_eq!((run.status, &*run.err), (0, ""), "{given} answers");
    }
}

#[test]
fn evil_keeps_the_largest_family() {
    let shell = Sandbox::default();
    shell.write(
        "nine.txt",
        "ALLY BETA COOL DEAL ELSE FLEW GOOD HOPE IBEX".replace(' ', "\n"),
    );
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load nine.txt");
    assert_eq!(dialogue.ok("evil start")["misses_left"], 10);
    for (letter, left) in [("e", "ally cool good"), ("o", "cool good"), ("d", "cool")] {
        dialogue.ok(letter);
        assert_eq!(words(&dialogue.ok("candidates")["candidates"]), left);
    }
    assert_eq!(dialogue.ok("giveup")["secrets"], json!(["cool"]));
    shell.write("tie.txt", "aab\nabb\nbab\n");
    assert_eq!(shell.json("load tie.txt; evil start; a")["mask"], "*a*");
}

#[test]
fn a_game_on_paper_is_followed_by_its_masks() {
    let shell = Sandbox::default();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load lab-words.txt");
    dialogue.ok("hangman assist --mask _ri_e");
    dialogue.ok("p");
    assert_eq!(dialogue.ok("no")["misses_left"], 5);
    dialogue.ok("guess b");
    assert_has(
        dialogue.ask("feedback bride")["error"].as_str().unwrap(),
        &["cannot uncover `d`"],
    );
    assert_has(
        dialogue.ask("feedback b___e")["error"].as_str().unwrap(),
        &["already known"],
    );
    assert_eq!(dialogue.ok("feedback bri*e")["mask"], "bri*e");
    assert_eq!(
        words(&dialogue.ok("candidates")["candidates"]),
        "brice bride brine"
    );
    assert_eq!(
        dialogue.ok("why bribe")["reason"],
        "B would be showing in position 4"
    );
    assert_eq!(words(&dialogue.ok("letters")["not_used"]), "p");
    assert_eq!(dialogue.ok("hint")["hints"][0]["win_chance"], 1.0);
    assert_eq!(dialogue.ok("guess brine yes")["status"], "won");
    assert_eq!(
        shell.json("hangman assist --mask n_; guess o no")["status"],
        "won"
    );
}

#[test]
fn hints_for_a_phrase_come_from_the_dictionary_alone() {
    let shell = Sandbox::default();
    shell
        .write("secret.txt", "Zzz qqqq\n")
        .write("other.txt", "The bird\n");
    let hints =
        |file| shell.json(&format!("load {file} --phrases; phrases start; hint"))["hints"].clone();
    assert_eq!(hints("secret.txt"), hints("other.txt"));
    assert_has(
        &shell.text("phrases assist --mask \"th_ b_rd\"; candidates"),
        &["Word 1, th_", "THE", "Word 2, b_rd", "BIRD"],
    );
}

#[test]
fn solving_gives_the_best_chance_of_winning() {
    let shell = Sandbox::default();
    // Six words differ in one letter, and the fourth miss loses: four of them can be won.
    shell.write("family.txt", "bat\ncat\nfat\nhat\nmat\nrat\n");
    let reply = shell.json("load family.txt; solve hangman --misses 4");
    assert_eq!(
        (&reply["lost"], &reply["proven"], &reply["solvable"]),
        (&json!(2), &json!(true), &json!(false))
    );
    assert!((reply["win_chance"].as_f64().unwrap() - 4.0 / 6.0).abs() < 1e-9);
    assert_eq!(
        shell.json("load family.txt; bench hangman --misses 4")["results"][0]["wins"],
        4
    );
}

#[test]
fn hints_for_a_phrase_keep_the_words_that_are_no_secrets() {
    let shell = Sandbox::default();
    shell.write("few.txt", "ant\n").write("more.txt", "and\n");
    for load in ["load common", "load few.txt --allowed more.txt"] {
        let listed = shell.json(&format!(
            "{load}; phrases assist --mask \"an_ x_\"; candidates --board 1"
        ));
        assert_has(&words(&listed["candidates"]), &["and", "ant"]);
    }
}

#[test]
fn solving_keeps_to_the_level_and_weighs_its_mean() {
    let shell = Sandbox::default();
    shell.write("at.txt", "bat 6\ncat 3\nfat 1\n");
    let solved = shell.json("load at.txt; solve hangman");
    assert!(solved["total"] == 3 && solved["mean"] == 0.5, "{solved}");
    let solved = shell.json("load at.txt; solve hangman --level easy");
    assert!(
        solved["candidates"] == 1 && solved["total"] == 0,
        "{solved}"
    );
    assert_has(&shell.error("solve hangman --top 2"), &["hint --top"]);
}
