//! Lines, files, pipes, JSON and exit statuses.

use std::io::{BufRead, BufReader, Write};

use crate::common::{Sandbox, assert_has};
use serde_json::json;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn a_pipe_a_file_and_dash_c_give_the_same_output() {
    let shell = Sandbox::default();
    let lines =
        "#!/usr/bin/env wordsh\nLOAD lab-words.txt # the list\nguess Tiger\nx>x>>; candidates";
    shell.write("game", lines);
    let expected = shell.run(&["-c", lines]).out;
    assert_has(&expected, &["38 words fit."]);
    for run in [
        shell.pipe(&[], lines),
        shell.run(&["game"]),
        shell.run(&["-c", "replay game"]),
    ] {
        assert_eq!((run.status, &run.out), (0, &expected));
    }
}

#[test]
fn a_failure_stops_the_run_and_names_its_file_and_line() {
    let shell = Sandbox::default();
    shell
        .write("outer.wsh", "games\nreplay sub/inner.wsh\nhelp\n")
        .write("sub/inner.wsh", "\nload words.txt\nhnit\n");
    shell.write("sub/words.txt", "crane\nslate\n");
    let run = shell.run(&["--json", "outer.wsh"]);
    assert_eq!(
        (run.status, &*run.err),
        (
            1,
            "error: sub/inner.wsh:3: Unknown command `hnit`. Did you mean `hint`?\n"
        )
    );
    let replies: Vec<_> = run
        .objects()
        .iter()
        .map(|reply| format!("{} {}", reply["command"], reply["ok"]))
        .collect();
    assert_eq!(
        replies,
        [
            r#""games" true"#,
            r#""load" true"#,
            r#""hnit" false"#,
            r#""replay" false"#
        ]
    );

    let run = shell.run(&["--keep-going", "outer.wsh"]);
    assert!(
        run.status == 1 && run.out.contains("More: `help COMMAND`"),
        "{run:?}"
    );
    assert_has(
        &shell.pipe(&[], "games\nboard\n").err,
        &["<stdin>:2: No game is running"],
    );
}

#[test]
fn a_cycle_of_replays_is_refused() {
    let shell = Sandbox::default();
    shell
        .write("a.wsh", "replay b.wsh")
        .write("b.wsh", "replay ./a.wsh");
    assert_has(&shell.error("replay a.wsh"), &["b.wsh:1:", "cycle"]);
    for depth in 0..40 {
        shell.write(&format!("{depth}.wsh"), format!("replay {}.wsh", depth + 1));
    }
    assert_has(&shell.error("replay 0.wsh"), &["at most 32 deep"]);
}

#[test]
fn bad_usage_exits_with_2() {
    let shell = Sandbox::default();
    for (arguments, message) in [
        (&["--frobnicate"][..], "--frobnicate"),
        (&["--threads", "0"], "--threads"),
        (&["wordel"], "Did you mean `wordle`?"),
        (&["hint", "--tpo", "3"], "Did you mean `--top`?"),
        (&["lab-words.txt", "5", "13"], "3 to 12"),
        (&["lab-words.txt", "5"], "needs its letters and guesses"),
        (&["--config", "missing.toml"], "missing.toml"),
    ] {
        let run = shell.run(arguments);
        assert!(
            run.status == 2 && run.err.contains(message) && run.out.is_empty(),
            "{arguments:?}: {run:?}"
        );
    }
}

#[test]
fn mistakes_get_a_remedy() {
    let shell = Sandbox::default();
    for (commands, message) in [
        ("wordle start --hrad", "Did you mean `--hard`?"),
        ("wordle strat", "Did you mean `start`?"),
        ("wordle start --length", "needs a number from 3 to 12"),
        ("wordle start; hnit", "did you mean `hint`?"),
        (
            "wordle start; guess",
            "To play GUESS as a guess, type `guess guess`.",
        ),
        ("hint --strategy entorpy", "Did you mean `entropy`?"),
        (
            "guess crane; guess slate",
            "CRANE still needs its `feedback`",
        ),
        ("wordle start --date 31.1.2026", "as in 2026-01-31"),
        ("wordle start --daily --word crane", "only one"),
        ("load \"my words", "never closed"),
        ("load englsh", "the dictionary `english`"),
        ("set palette pink", "standard or high-contrast"),
    ] {
        assert_has(&shell.error(commands), &[message]);
    }
    assert_has(
        &shell.text("wordle start; share"),
        &["?/6", "To play SHARE as a guess, type `guess share`."],
    );
}

#[test]
fn json_is_one_object_for_each_command_and_nothing_else() {
    let shell = Sandbox::default();
    let run = shell.pipe(
        &["--json", "--echo", "--keep-going"],
        "help; games\n\n# nothing\n\"\nwordle\nhangman start --human\nkiwi\nk; quit; board\n",
    );
    let replies: Vec<_> = run
        .objects()
        .iter()
        .map(|reply| (reply["ok"] == true, reply["error"].is_string()))
        .collect();
    assert_eq!(
        replies,
        [true, true, false, false, true, true, true].map(|ok| (ok, !ok))
    );
    assert_eq!(run.objects()[5]["mask"], "k***");
    assert_eq!(run.status, 1);
}

#[test]
fn a_failed_command_changes_nothing() {
    let shell = Sandbox::default();
    shell
        .write("empty.txt", "")
        .write("binary.txt", [0u8, 1, 2, 159, 0, 7]);
    let mut dialogue = shell.dialogue(1);
    assert_eq!(dialogue.ask("guess zzzzz")["ok"], false);
    assert_eq!(dialogue.ask("board")["ok"], false);
    dialogue.ok("load lab-words.txt");
    for file in ["empty.txt", "binary.txt", "missing.txt"] {
        assert_has(
            dialogue.ask(&format!("load {file}"))["error"]
                .as_str()
                .unwrap(),
            &[file],
        );
    }
    assert_eq!(dialogue.ask("wordle start --length 9")["ok"], false);
    assert_eq!(
        dialogue.ok("wordle start"),
        shell.json("load lab-words.txt; wordle start")
    );
}

#[test]
fn files_survive_notepad() {
    let shell = Sandbox::default();
    shell.write("my words.txt", "crane\r\nslate\r\n");
    shell.write(
        "game.wsh",
        utf16("load “~/my words.txt”\r\nsixle start –word “Planet”\r\nguess planet\r\n"),
    );
    shell.write(
        "home/games.toml",
        utf16("[games.sixle]\r\nengine = \"wordle\"\r\nlength = 6\r\n"),
    );
    assert_eq!(
        shell.json("load my words.txt --allowed my words.txt")["words"],
        2
    );
    assert_has(
        &shell.text("replay game.wsh"),
        &["Read 2 words", "You Win!!!"],
    );
    assert_has(
        &shell
            .pipe(
                &[],
                b"\xEF\xBB\xBFhangman start --word k\xC3\xA4fig\r\ngiveup",
            )
            .out,
        &["käfig"],
    );
}

#[test]
fn control_characters_never_reach_the_output() {
    let shell = Sandbox::default();
    let lines =
        "hangman start --word \"a\x1b[2J\u{9b}\x07b\"\ngiveup\nload \x1b]0;x\x07\n\x1b[31m\n";
    for arguments in [&["--keep-going", "--echo"][..], &["--keep-going", "--json"]] {
        let run = shell.pipe(arguments, lines);
        let all = format!("{}{}", run.out, run.err);
        assert!(
            all.contains("1b") && !all.contains(|c: char| c.is_control() && c != '\n'),
            "{all:?}"
        );
    }
}

#[test]
fn a_line_past_the_limit_is_refused_whole() {
    let run = Sandbox::default().pipe(
        &["--keep-going"],
        format!("{} ; quit\nset palette\n", "x".repeat(3 << 20)),
    );
    assert!(
        run.err.contains("longer than the limit")
            && run.err.len() < 200
            && run.out.contains("standard"),
        "{run:?}"
    );
}

#[test]
fn echo_shows_lines_but_not_secrets() {
    let run = Sandbox::default().pipe(&["--echo"], "hangman start --word eagle\ne\n");
    assert_has(
        &run.out,
        &[
            "wordsh> hangman start --word ***\n",
            "hangman turn 1, 6 misses left> e\n",
        ],
    );
}

#[test]
fn colour_can_be_forced_and_the_palette_changed() {
    let shell = Sandbox::default();
    let output = |arguments: &[&str], first: &str| {
        shell
            .run(&[arguments, &["-c", &format!("{first}; guess crane gybbb")]].concat())
            .out
    };
    assert!(!output(&[], "").contains('\x1b'));
    assert_has(
        &output(&["--color", "always"], ""),
        &["48;5;28m C ", "48;5;220m R "],
    );
    assert_has(
        &output(&["--color=always"], "set palette high-contrast"),
        &["48;5;208m C ", "48;5;117m R "],
    );
}

#[test]
fn a_closed_pipe_ends_the_shell_quietly() {
    let shell = Sandbox::default();
    let mut child = shell.spawn(&[]);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "wordle assist").unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    writeln!(input, "candidates --all").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn ctrl_c_outside_the_prompt_exits_with_130() {
    let shell = Sandbox::default();
    for commands in [
        "set game\n",
        "set game; bench octordle --games 100000; games\n",
    ] {
        let mut child = shell.spawn(&[]);
        let mut input = child.stdin.take().unwrap();
        input.write_all(commands.as_bytes()).unwrap();
        let mut replies = BufReader::new(child.stdout.take().unwrap());
        replies.read_line(&mut String::new()).unwrap();
        shell
            .command("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130), "{commands}");
    }
}

#[test]
fn a_saved_file_replays_from_anywhere_and_is_never_overwritten_silently() {
    let shell = Sandbox::default();
    let run = shell.run(&[
        "--json",
        "--keep-going",
        "-c",
        "load lab-words.txt; nonsense; wordle start --word brine; guess tiger; save out.wsh; giveup",
    ]);
    shell.write("elsewhere/copy.wsh", shell.read("out.wsh"));
    assert_eq!(
        shell.json("replay elsewhere/copy.wsh; giveup"),
        run.objects().pop().unwrap()
    );
    assert_has(&shell.error("save out.wsh"), &["exists already", "--force"]);
    assert_has(
        &shell.read("out.wsh"),
        &[
            "# wordsh commands, format 1\n",
            "wordle start --id",
            "guess tiger",
        ],
    );
    assert_eq!(
        shell.json("games; save out.wsh --force")["commands"],
        json!(1)
    );
    shell.write("future.wsh", "# wordsh commands, format 2\ngames\n");
    assert_has(&shell.error("replay future.wsh"), &["newer wordsh"]);
}

#[test]
fn the_program_writes_its_own_man_page_completions_and_starting_files() {
    let shell = Sandbox::default();
    assert_has(
        &shell.run(&["--man"]).out,
        &[".TH wordsh 1", "keep\\-going"],
    );
    let licences = shell.run(&["--licences"]).out;
    assert_has(&licences, &["CC BY-SA 4.0", "\nrhai 1.", "Mozilla Public"]);
    for name in ["bash", "zsh", "fish"] {
        assert_has(
            &shell.run(&["--completions", name]).out,
            &["wordsh", "keep-going"],
        );
    }
    assert_has(
        &shell.run(&["--export", "home"]).out,
        &["Wrote home/games.toml"],
    );
    assert_eq!(shell.json("games"), Sandbox::default().json("games"));
    assert_eq!(
        shell.json("wordle start"),
        Sandbox::default().json("wordle start")
    );
    shell.write("home/games.toml", "# mine");
    assert_has(
        &shell.run(&["--export", "home"]).out,
        &["Kept your home/games.toml"],
    );
    assert_eq!(shell.read("home/games.toml"), "# mine");
}

#[test]
fn a_piped_file_may_be_utf16_or_end_its_lines_in_returns() {
    let lines = "guess crane bbybg\r\nundo\r\n";
    let utf16 = format!("\u{feff}{lines}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for input in [utf16, lines.replace('\n', "").into_bytes()] {
        let replies = Sandbox::default().pipe(&["--json"], input).objects();
        let commands: Vec<_> = replies
            .iter()
            .map(|reply| (&reply["ok"], &reply["command"]))
            .collect();
        assert_eq!(
            serde_json::json!(commands),
            serde_json::json!([[true, "guess"], [true, "undo"]])
        );
    }
}

#[test]
fn a_command_file_takes_arguments_and_each_stays_one_word() {
    let shell = Sandbox::default();
    shell.write(
        "secret.wsh",
        "hangman start --word=$1 $2\ngiveup\nhangman start --human\n$1\ngiveup",
    );
    let run = shell.run(&["--json", "secret.wsh", "sea lion; quit", "--misses=4"]);
    let replies = run.objects();
    assert_eq!(replies[0]["misses_left"], 4);
    for reply in [&replies[1], &replies[3]] {
        assert_eq!(reply["secrets"], json!(["sea lion; quit"]));
    }
    shell.write("row.wsh", "guess $@");
    assert_eq!(
        shell.json("replay row.wsh crane bbybg; board")["guesses_left"],
        5
    );
    assert_has(
        &shell.error("replay secret.wsh kiwi"),
        &["secret.wsh:1", "`$2`"],
    );
}

#[test]
fn code_goes_on_over_many_lines() {
    let lines = format!("eval [\n{}].len()", "1, // (\n".repeat(20_000));
    assert_eq!(Sandbox::default().pipe(&[], lines).out, "20000\n");
}

#[test]
fn a_strategy_that_cannot_work_is_reported_at_the_start() {
    let shell = Sandbox::default();
    shell.write("home/games.toml", "settings.strategy = 'entorpy'");
    let run = shell.run(&["-c", "games"]);
    assert_eq!(run.status, 0);
    assert_has(
        &run.err,
        &["warning", "games.toml", "Did you mean `entropy`?"],
    );
}
