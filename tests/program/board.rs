//! The live board, through a pseudo-terminal.

use crate::common::terminal::Terminal;
use crate::common::{Sandbox, assert_has};

const ESCAPE: &str = "\x1b";
const GIVE_UP: &str = "\x07\x07";

fn board(shell: &Sandbox, arguments: &[&str]) -> Terminal {
    let mut terminal =
        shell.terminal_after("stty rows 24", &[&["--seed", "1"], arguments].concat(), &[]);
    terminal.wait_for("Esc leave");
    terminal
}

fn shows<'t>(terminal: &'t mut Terminal, text: &str) -> &'t mut Terminal {
    terminal.wait_until(|screen| screen.contains(text))
}

#[track_caller]
fn assert_given_back(terminal: &Terminal) {
    let screen = terminal.cells();
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn every_game_is_played_to_its_end_and_counted() {
    let shell = Sandbox::default();
    for game in shell.json("games")["games"].as_array().unwrap() {
        let game = game["name"].as_str().unwrap();
        let legal = shell.json(&format!("load common; {game} start; candidates --legal"));
        let first = legal["legal"][0].as_str().unwrap();
        let is_test = game == "spelling";
        let enter = if first.len() > 1 || is_test { "\r" } else { "" };
        let mut terminal = board(
            &shell,
            &["-c", &format!("load common; {game} play; save {game}.wsh")],
        );
        shows(
            terminal.press(&format!("{first}{enter}{GIVE_UP}")),
            "Enter again",
        )
        .press(ESCAPE);
        assert_eq!(terminal.status(), 0, "{game}");
        assert_has(
            &shell.read(&format!("{game}.wsh")),
            &[
                &format!("{game} start --id"),
                "guess ",
                first,
                if is_test { "" } else { "giveup" },
            ],
        );
        assert_eq!(
            shell.json("stats")["games"][game]["unaided"]["played"],
            1,
            "{game}"
        );
    }
}

#[test]
fn leaving_keeps_the_game_and_gives_the_terminal_back() {
    let shell = Sandbox::default();
    let mut terminal = board(&shell, &["-i", "wordle", "play", "--word", "brine"]);
    shows(terminal.press("crane\r"), "guess 2/6")
        .press(ESCAPE)
        .wait_for("wordle 2/6>");
    assert_given_back(&terminal);
    assert_has(&terminal.screen(), &[" C   R   A   N   E"]);
    terminal
        .press("play\r")
        .wait_for("Esc leave")
        .press("\x03")
        .wait_for("wordle 2/6>");
    assert_given_back(&terminal);
    terminal.press("\x04");
    assert_eq!(terminal.status(), 0);

    let mut terminal = board(&shell, &["play"]);
    assert_has(
        &terminal.screen(),
        &["Unfinished", "wordle", "CRANE", "Today"],
    );
    shows(terminal.press("\r"), "guess 2/6");
    shows(terminal.press("brine\r"), "Enter again");
    shows(terminal.press("c"), "Copied");
    // The start of `wordle 2/6`, in Base64.
    assert_has(
        &String::from_utf8_lossy(&terminal.raw),
        &["\x1b]52;c;d29yZGxlIDIv"],
    );
    shows(terminal.press(ESCAPE), "🟩");
    assert_eq!(terminal.status(), 0);
}

#[test]
fn it_follows_the_window_and_comes_back_after_ctrl_z() {
    let shell = Sandbox::default();
    let mut terminal = board(&shell, &["play", "hangman", "--word", "brine"]);
    shows(terminal.resize(30), "too small")
        .resize(80)
        .wait_for("Esc leave");
    // Nothing controls this job, so the signal does not stop it.
    shows(terminal.press("\x1az"), "5 misses left");
    assert_has(
        &String::from_utf8_lossy(&terminal.raw),
        &["\x1b[?1049h", "\x1b[?1049l", "\x1b[?1049h"],
    );
}

#[test]
fn helping_takes_clicks_and_pasted_squares() {
    let shell = Sandbox::default();
    let mut terminal = board(
        &shell,
        &["play", "--assist", "--dictionary", "lab-words.txt"],
    );
    shows(terminal.press("crane\r\r"), "Enter accept");
    let screen = terminal.screen();
    let (row, line) = screen
        .lines()
        .enumerate()
        .find(|(_, line)| line.contains('◂'))
        .unwrap();
    let column = line.chars().position(|letter| letter == 'C').unwrap();
    terminal.press("\x1b[200~⬛🟩⬛⬛🟩\x1b[201~");
    terminal.press(&format!("\x1b[<0;{};{}M\r", column + 1, row + 1));
    shows(&mut terminal, "2 words left");
    assert_has(&terminal.screen(), &["BRICE", "50.0%", "PRICE", "50.0%"]);
}

#[test]
fn a_share_is_read_as_terminals_send_it_and_as_plain_keys() {
    let share = "Daily word 1,212\r\r⬛🟩⬛🟩🟩\r🟩🟩🟩🟩🟩";
    for sent in [format!("\x1b[200~{share}\x1b[201~"), share.to_owned()] {
        let shell = Sandbox::default();
        let arguments = ["play", "--assist", "--dictionary", "lab-words.txt"];
        let mut terminal = board(&shell, &arguments);
        shows(terminal.press("crane\r\r"), "Enter accept").press(&sent);
        // The cursor has gone on to the last tile.
        shows(&mut terminal, "▸ E ◂");
        shows(terminal.press("\r"), "guess 2/6").press(ESCAPE);
        assert_eq!(terminal.status(), 0);
        assert_eq!(shell.json("resume")["history"][0]["feedback"][0], "bgbgg");
    }
}

#[test]
fn ctrl_c_stops_a_script_that_loops() {
    let shell = Sandbox::default();
    let script = r#"fn setup(game) { 0 } fn move(s, w) { loop {} } fn status(s) { "playing" } fn view(s) { "Go" }"#;
    let entry = "[games.stuck]\nengine = 'script'\nscript = 'stuck.rhai'";
    (shell.write("home/stuck.rhai", script)).write("home/games.toml", entry);
    let line = "set script-seconds 600; stuck play";
    let mut terminal = board(&shell, &["-i", "-c", line]);
    shows(terminal.press("go"), "GO▌").press("\r\x03");
    assert_given_back(terminal.wait_for("stuck 1>"));
}

#[test]
fn a_signal_that_ends_the_board_gives_the_terminal_back() {
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let shell = Sandbox::default();
        let job = r#"stty rows 24; sh -c 'echo $$ > pid; exec "$0" play' "$0"; s=$?; stty -a > modes; echo "ended $s"; read x"#;
        let mut terminal = shell.terminal_after(job, &[], &[]);
        terminal.wait_for("Esc leave");
        let kill = format!("kill -{signal} {}", shell.read("pid"));
        shell.command("sh").args(["-c", &kill]).status().unwrap();
        assert_given_back(terminal.wait_for(&format!("ended {status}")));
        assert_has(
            &shell.read("modes").replace('\n', " "),
            &[" icanon", " echo "],
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_that_closes_without_a_signal_ends_the_board() {
    use nix::fcntl::OFlag;
    use nix::pty::{grantpt, posix_openpt, ptsname_r, unlockpt};
    use std::io::Read;
    use std::os::unix::fs::OpenOptionsExt;

    let mut master = posix_openpt(OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC).unwrap();
    grantpt(&master).and(unlockpt(&master)).unwrap();
    let mut slave = std::fs::File::options();
    slave
        .read(true)
        .write(true)
        .custom_flags(OFlag::O_NOCTTY.bits());
    let slave = || slave.open(ptsname_r(&master).unwrap()).unwrap();
    let shell = Sandbox::default();
    let mut command = shell.command("sh");
    // A board that spins is ended by the limit on its time, and then has no status.
    let line = r#"ulimit -t 20; stty rows 24 cols 80; exec "$0" play"#;
    command
        .args(["-c", line, crate::common::PROGRAM])
        .env("TERM", "xterm");
    let mut child = command.stdin(slave()).stdout(slave()).spawn().unwrap();
    drop(command);
    let mut drawn = Vec::new();
    while !String::from_utf8_lossy(&drawn).contains("leave") {
        let mut bytes = [0; 4096];
        let length = master.read(&mut bytes).unwrap();
        drawn.extend(&bytes[..length]);
    }
    drop(master);
    assert_eq!(child.wait().unwrap().code(), Some(129));
}

#[test]
fn a_second_player_gives_the_secret_before_the_board_opens() {
    let shell = Sandbox::default();
    let mut terminal = shell.terminal_after("stty rows 24", &["play", "hangman", "--human"], &[]);
    shows(&mut terminal, ":")
        .wait_for_silence()
        .press("otter\r")
        .wait_for("Esc leave");
    shows(terminal.press("oter"), "You Win");
}

#[test]
fn without_a_terminal_it_is_refused_and_names_start() {
    let shell = Sandbox::default();
    assert_has(
        &shell.error("quordle play"),
        &["needs a terminal", "`quordle start`"],
    );
    assert_has(&shell.run(&["play"]).err, &["`wordle start`"]);
    let reply = shell
        .run(&["--json", "-c", "play"])
        .objects()
        .pop()
        .unwrap();
    assert_eq!(reply["ok"], false);
}

#[test]
fn a_daily_share_has_its_date() {
    let share = Sandbox::default().json("wordle start --daily; share");
    let date = share["text"].as_str().unwrap().split(' ').nth(1).unwrap();
    assert!(date.parse::<jiff::civil::Date>().is_ok(), "{share}");
}

#[test]
fn the_transcript_has_a_keyboard_for_each_board() {
    let commands = "dordle start --word brine --word moist; crane";
    let shell = Sandbox::default();
    let mut terminal = shell.terminal_with(&["-c", commands], &[]);
    shows(&mut terminal, "Z X . V B . M");
    assert_has(
        &terminal.screen(),
        &["Q W E R T Y U I O P", "Q W . . T Y U I O P"],
    );
}
