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
        let enter = if first.len() > 1 { "\r" } else { "" };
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
            &[&format!("{game} start --id"), "guess ", first, "giveup"],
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
    let piped = shell.pipe(&[], "wordle start --length 4 --word play\nplay\n");
    assert_has(&piped.out, &["You Win"]);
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
