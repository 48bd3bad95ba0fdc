//! Ctrl-C, Ctrl-Z, a resized window and the system's limits.

use std::io::{BufRead, BufReader, Write};

use crate::common::{Sandbox, assert_has};

const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";

#[test]
fn ctrl_z_hands_back_a_sane_terminal_and_the_line_survives() {
    let shell = Sandbox::default();
    let job = r#"set -m; "$0"; stty -a > modes; echo resuming; fg; exit"#;
    let mut terminal = shell.terminal_after(job, &[], &[]);
    terminal.wait_for("wordsh>").press("cand").wait_for("cand");
    terminal
        .press(CTRL_Z)
        .wait_until(|screen| screen.contains("resuming") && screen.ends_with("cand"));
    assert_has(
        &shell.read("modes").replace('\n', " "),
        &[" icanon", " echo "],
    );
    terminal.press("\t").wait_for("wordsh> candidates");
}

#[test]
fn a_line_is_drawn_again_when_the_window_narrows() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    terminal
        .press("guess crane bbybg; undo; guess slate")
        .wait_for("slate");
    terminal.resize(30).press("\r").wait_for("feedback>");
}

#[test]
fn ctrl_c_drops_the_rest_of_a_paste() {
    let lines = "eval print(6 * 7); loop {}\rhangman start";
    for paste in [format!("\x1b[200~{lines}\x1b[201~\r"), format!("{lines}\r")] {
        let shell = Sandbox::default();
        shell.write("home/games.toml", "settings.script-seconds = 600");
        let mut terminal = shell.prompt();
        terminal
            .press(&paste)
            .wait_until(|screen| screen.ends_with("42"));
        terminal
            .press(CTRL_C)
            .wait_for("wordsh>")
            .enter("board", ">");
        assert_has(&terminal.screen(), &["No game is running"]);
    }
}

#[test]
fn ctrl_c_ends_a_wait_for_a_named_pipe_or_the_lock() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    for (command, before) in [("load", 1), ("replay", 2), ("save", 3)] {
        // A pipe each, or an abandoned reader would be the other end that `save` waits for.
        let pipe = format!("pipe{before}");
        shell.command("mkfifo").arg(&pipe).status().unwrap();
        terminal.press(&format!("set hints; {command} {pipe}\r"));
        terminal.wait_until(|screen| screen.matches("It takes").count() == before);
        terminal.press(CTRL_C).wait_for("wordsh>");
    }
    let lock = std::fs::File::open(shell.path("home/lock")).unwrap();
    lock.lock().unwrap();
    terminal
        .press("games\r")
        .wait_until(|screen| screen.contains("Waiting for another shell"));
    terminal.press(CTRL_C).wait_for("wordsh>");
    assert_has(&terminal.screen(), &["lock"]);
}

#[test]
fn ctrl_c_ends_a_run_whose_output_nobody_takes() {
    let shell = Sandbox::default();
    let mut child = shell.spawn(&[]);
    let script = r#"eval let line = ""; line.pad(500000, 'x'); print("go\n" + line)"#;
    writeln!(child.stdin.as_ref().unwrap(), "{script}").unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.read_line(&mut String::new()).unwrap();
    let kill = format!("kill -INT {}", child.id());
    shell.command("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_signal_that_ends_the_prompt_leaves_the_terminal_sane() {
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let shell = Sandbox::default();
        let job = r#"sh -c 'echo $$ > pid; exec "$0"' "$0"; s=$?; stty -a > modes; echo "ended $s"; read x"#;
        let mut terminal = shell.terminal_after(job, &[], &[]);
        terminal.wait_for("wordsh>").press("cand").wait_for("cand");
        assert!(terminal.cells().bracketed_paste());
        let kill = format!("kill -{signal} {}", shell.read("pid"));
        shell.command("sh").args(["-c", &kill]).status().unwrap();
        terminal.wait_for(&format!("ended {status}"));
        assert!(!terminal.cells().bracketed_paste());
        assert_has(
            &shell.read("modes").replace('\n', " "),
            &[" icanon", " echo "],
        );
    }
}

#[test]
fn an_ignored_hangup_stays_ignored() {
    let shell = Sandbox::default();
    let mut terminal = shell.terminal_after("trap '' HUP; echo $$ > pid", &[], &[]);
    terminal.wait_for("wordsh>");
    let kill = format!("kill -HUP {}", shell.read("pid"));
    shell.command("sh").args(["-c", &kill]).status().unwrap();
    terminal.enter("wordle start", "1/6>");
}
