//! `find` and `anagram`.

use crate::common::{Sandbox, assert_has, words};

#[test]
fn a_pipe_gets_one_word_a_line_and_the_likeliest_first() {
    let shell = Sandbox::default();
    shell.write(
        "few.txt",
        "pizza 5\njazz 90\nzebra 700\nfizzy 20\nbanana 40",
    );
    let found = |query: &str| words(&shell.json(&format!("load few.txt; find {query}"))["words"]);
    assert_eq!(found("--has zz"), "jazz fizzy pizza");
    assert_eq!(found("*a --not i --length 5-"), "zebra banana");
    assert_eq!(found("--has z --not zz"), "zebra");
    assert_eq!(found("--from AZJ?"), "jazz");
    assert_eq!(found("--only nab"), "banana");
    assert_eq!(found("--has a --not-at a:2 --regex ^[^z]"), "pizza");
    assert_eq!(shell.text("find gaz?b[aeiou]"), "gazebo\ngazabo\n");
    assert_eq!(shell.text("find qqq*"), "");
}

#[test]
fn bad_input_is_shown_with_its_place() {
    let shell = Sandbox::default();
    assert_has(
        &shell.error("find ba[na"),
        &["never closed", "\n  ba[na\n    ^"],
    );
    assert_has(
        &shell.error("find --regex ab(c"),
        &["ab(c\n      ^", "unclosed group"],
    );
    assert_has(&shell.error("find --length 7-3"), &["such as 4-7"]);
    assert_has(&shell.error("anagram ab? --words 2"), &["one word"]);
}

#[test]
fn anagrams_have_one_word_or_several() {
    let shell = Sandbox::default();
    shell.write("few.txt", "moon\nstarer\nastronomer\nstar\nmoo\nmono\nre");
    let found =
        |query: &str| shell.json(&format!("load few.txt; anagram {query}"))["words"].clone();
    assert_eq!(found("Moon starer"), serde_json::json!(["astronomer"]));
    assert_eq!(found("oom?"), serde_json::json!(["mono", "moon"]));
    assert_eq!(
        found("astronomer --words 2"),
        serde_json::json!(["astronomer", "mono starer", "moon starer"])
    );
}

#[test]
fn in_a_piped_game_of_four_letters_find_is_the_command() {
    let lines = "wordle start --length 4 --word find\nfind fin?\nguess find\n";
    let replies = Sandbox::default().pipe(&["--json"], lines).objects();
    assert_eq!(
        [&replies[1]["command"], &replies[2]["status"]],
        ["find", "won"]
    );
}

#[test]
fn the_number_of_words_is_not_hidden_as_a_secret() {
    let shell = Sandbox::default();
    shell.write("few.txt", "moon\nstar");
    let run = shell.pipe(&["--echo"], "load few.txt\nanagram moonstar --words 2\n");
    assert_has(&(run.out + &*run.err), &["--words 2"]);
}
