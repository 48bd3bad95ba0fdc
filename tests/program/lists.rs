//! `load`, beyond how a file's contents are read.

use crate::common::{Sandbox, assert_has, words};

#[test]
fn a_dictionary_can_be_the_allowed_guesses() {
    let shell = Sandbox::default();
    shell.write("week.txt", "otter\nheron\nqwxyz");
    let mut dialogue = shell.dialogue(1);
    let loaded = dialogue.ok("load week.txt --allowed english");
    let english = shell.json("load english")["words"].as_u64().unwrap();
    assert_eq!(
        (&loaded["words"], &loaded["allowed"]),
        (&3.into(), &(english - 2).into())
    );
    dialogue.ok("wordle start --word otter");
    dialogue.ok("guess crane");
    assert_eq!(words(&dialogue.ok("candidates")["candidates"]), "otter");
}

#[test]
fn the_allowed_file_has_a_column_option_of_its_own() {
    let shell = Sandbox::default();
    shell.write(
        "lists.js",
        "let a = ['otter'], b = ['otter', 'heron', 'heron'];",
    );
    let load = "load lists.js --column a --allowed lists.js";
    assert_has(&shell.error(load), &["--allowed-column \"a\""]);
    let reply = shell.json(&format!("{load} --allowed-column b"));
    assert_eq!(
        [&reply["words"], &reply["allowed"], &reply["skipped"]],
        [1, 1, 0]
    );
}

#[test]
fn a_list_can_come_from_standard_input_and_be_read_again() {
    let commands = "load -; wordle assist --language es; candidates";
    let run = Sandbox::default().pipe(&["-c", commands], "árbol\nsueño\n");
    assert_has(&run.out, &["2 words from standard input", "SUEÑO"]);
}

#[test]
fn loading_phrases_says_which_games_play_them() {
    let shell = Sandbox::default();
    shell.write("week.csv", "Word,Meaning\nsea lion,It barks\n");
    let said = shell.text("load week.csv --phrases");
    for start in ["phrases start", "hangman start --phrases"] {
        assert_has(&said, &[start]);
        let played = shell.json(&format!("load week.csv --phrases; {start}; giveup"));
        assert_eq!(played["secrets"][0], "sea lion");
    }
}

#[test]
fn a_file_name_may_have_curly_quotes() {
    let shell = Sandbox::default();
    shell.write("my “very best” words.txt", "otter\nheron");
    for name in ["my “very best” words.txt", "\"my “very best” words.txt\""] {
        assert_eq!(shell.json(&format!("load {name}"))["words"], 2);
    }
}
