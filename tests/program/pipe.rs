//! Lines that are piped in.

use std::io::{BufRead, BufReader, Write};

use crate::common::{Sandbox, assert_has};

#[test]
fn a_line_in_another_encoding_is_refused_and_the_next_one_runs() {
    for line in [&b"guess k\xE4fer\n"[..], b"u\0n\0d\0o\0\n"] {
        let input = [
            b"\xEF\xBB\xBFset game\n",
            line,
            "eval \"käfer\"\n".as_bytes(),
        ]
        .concat();
        let run = Sandbox::default().pipe(&["--json", "--keep-going"], input);
        let replies = run.objects();
        assert_eq!(replies[0]["ok"], true);
        assert_eq!(replies[1]["code"], "bad_line");
        assert_has(replies[1]["error"].as_str().unwrap(), &[":2:", "UTF-8"]);
        assert_eq!(replies[2]["value"], "käfer");
    }
}

#[test]
fn a_first_line_of_one_letter_is_answered_at_once() {
    let shell = Sandbox::default();
    let mut child = shell.spawn(&["--json", "-i", "-c", "hangman start --word otter"]);
    writeln!(child.stdin.as_ref().unwrap(), "t").unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_has(&replies.nth(1).unwrap().unwrap(), &["*tt**"]);
    drop(child.stdin.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_list_may_follow_the_line_that_loads_it() {
    let run = Sandbox::default().pipe(&["--json"], "load -\notter\nheron\n");
    assert_eq!(run.objects()[0]["words"], 2);
}
