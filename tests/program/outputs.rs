//! The files that commands write, and what programs read of the shell's output.

use crate::common::{PROGRAM, Sandbox, assert_has};

#[cfg(unix)]
#[test]
fn a_file_that_is_already_open_for_output_is_added_to() {
    let shell = Sandbox::default();
    for (target, redirection) in [
        ("/dev/stdout", ">>"),
        ("out", ">>"),
        ("/dev/stderr", "2>>"),
        ("/dev/fd/3", "3>>"),
    ] {
        shell.write("out", "earlier\n");
        let line =
            format!("\"$0\" -c 'load lab-words.txt; solve --tree {target}' {redirection} out");
        let run = shell
            .command("sh")
            .args(["-c", &line, PROGRAM])
            .output()
            .unwrap();
        assert!(run.status.success(), "{run:?}");
        assert_has(&shell.read("out"), &["earlier\n", "tiger\n"]);
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let shell = Sandbox::default();
    for (command, file) in [
        ("solve --tree", "a.txt"),
        ("bench --csv", "a.csv"),
        ("bench --plot", "a.svg"),
        ("save --force", "a.wsh"),
    ] {
        let path = shell.write(file, "mine").path(file);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions).unwrap();
        assert_has(
            &shell.error(&format!("load lab-words.txt; {command} {file}")),
            &[file, "read-only"],
        );
        assert_eq!(shell.read(file), "mine");
    }
}

#[test]
fn a_page_shows_words_as_they_are_spelled() {
    let shell = Sandbox::default();
    shell
        .write("de.txt", "größe\ngrüße\n")
        .text("load de.txt; solve --tree tree.html");
    let page = shell.read("tree.html");
    assert!(
        page.contains("größe") && !page.contains("text-transform"),
        "{page}"
    );
}

#[test]
fn the_choice_of_colour_reaches_help_and_usage() {
    let shell = Sandbox::default();
    for (choice, is_coloured) in [("never", false), ("always", true)] {
        for line in ["--color X --help", "-h --color=X", "--color X --frobnicate"] {
            let mut command = shell.command(PROGRAM);
            command.args(line.replace('X', choice).split(' '));
            let run = command
                .env("CLICOLOR_FORCE", if is_coloured { "" } else { "1" })
                .output()
                .unwrap();
            assert_eq!(
                [run.stdout, run.stderr].concat().contains(&0x1b),
                is_coloured,
                "{line}: {choice}"
            );
        }
    }
}

#[test]
fn each_kind_of_failure_has_its_code() {
    let shell = Sandbox::default();
    shell.write("bad.wsh", "board");
    for (commands, code) in [
        ("load \"a", "bad_line"),
        ("hnit", "unknown_command"),
        ("wordle start --hrad", "bad_usage"),
        ("board", "no_game"),
        ("replay bad.wsh", "no_game"),
        ("wordle start; giveup; guess crane", "game_over"),
        ("guess crane; hint", "feedback_due"),
        ("wordle start; zzzzz", "bad_move"),
        ("guess crane bbq", "bad_feedback"),
        ("guess crane; feedback bb", "bad_feedback"),
        ("load missing.txt", "file"),
        ("replay missing.wsh", "file"),
        ("solve --tree missing/a.txt", "file"),
        ("eval 1 +", "script"),
        ("resume", "failed"),
    ] {
        let reply = shell
            .run(&["--json", "-c", commands])
            .objects()
            .pop()
            .unwrap();
        assert_eq!(reply["code"], code, "{commands}: {reply}");
    }
}

#[test]
fn an_error_does_not_repeat_a_huge_argument() {
    let shell = Sandbox::default();
    let (word, words) = ("x".repeat(500_000), format!("\"{}\"", "é ".repeat(300_000)));
    let commands = [
        "",
        "load",
        "guess",
        "set",
        "help",
        "wordle start --length",
        "bench",
    ];
    let lines = [word, words].map(|huge| {
        commands
            .map(|command| format!("{command} {huge}\n"))
            .concat()
    });
    let run = shell.pipe(&["--json", "--keep-going"], lines.concat());
    assert_eq!(run.objects().len(), 14);
    assert!(
        run.out
            .lines()
            .chain(run.err.lines())
            .all(|line| line.len() < 10_000)
    );
    assert_has(
        &run.err,
        &["Unknown setting `xxx", "x…x", "The choices are"],
    );
}

#[test]
fn an_option_equal_to_its_default_makes_no_other_id() {
    let shell = Sandbox::default();
    let id = |line: &str| shell.json(&format!("load lab-words.txt; {line}"))["id"].clone();
    for (game, same, other) in [
        (
            "wordle",
            "--length 5 --boards 1 --hard=false",
            "--guesses 7",
        ),
        ("quordle", "--boards 4 --guesses 9", "--guesses 6"),
        ("hangman", "--misses 6", "--misses 7"),
    ] {
        let [plain, same, other] =
            ["", same, other].map(|options| id(&format!("{game} start --daily {options}")));
        assert!(plain == same && plain != other, "{game}");
    }
    // An ID of version 0.1, which holds `--length 5 --guesses 6`.
    assert_eq!(
        id("wordle start --id nhrnjheszja8nbesdpkjbwfr38kx12z5"),
        id("wordle start --word brine")
    );
}

#[test]
fn plain_candidates_are_one_word_a_line() {
    let shell = Sandbox::default();
    let out = shell.text("load lab-words.txt; wordle assist; set hints; candidates --plain");
    let words = crate::common::words(
        &shell.json("load lab-words.txt; wordle assist; candidates")["candidates"],
    );
    assert!(
        out.ends_with(&format!("to 100.\n{}\n", words.replace(' ', "\n"))),
        "{out}"
    );
}
