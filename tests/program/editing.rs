//! The line editor's colour, suggestions, recall and completion, on a pseudo-terminal.

use crate::common::Sandbox;

const CTRL_U: &str = "\x15";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

#[test]
fn an_earlier_line_is_suggested_and_taken_only_by_right() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    terminal.enter("eval 6 * 7", "wordsh>");
    terminal.press("eval 6").wait_for("wordsh> eval 6 * 7");
    terminal.press("\r").wait_for("wordsh> eval 6\n6\nwordsh>");
    terminal.press("eval 6 ").wait_for("wordsh> eval 6 * 7");
    terminal
        .press(&format!("{RIGHT}0\r"))
        .wait_for("420\nwordsh>");
}

#[test]
fn no_suggestion_names_an_answer() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    for line in [
        "load lab-words.txt",
        "eval \"brine\"",
        "review abode brine",
        "wordle assist",
    ] {
        terminal.enter(line, ">");
    }
    terminal
        .enter("guess brine", "feedback>")
        .enter("undo", "1/6>")
        .enter("brine", "feedback>");
    terminal.enter("wordle start --word brine", "1/6>");
    let before = terminal.raw.len();
    for typed in ["br", "guess b", "review a", "eval \"b", "wordle start --w"] {
        terminal.press(typed).wait_for(&format!("1/6> {typed}"));
        terminal.press(CTRL_U).wait_for("1/6>");
    }
    assert!(!String::from_utf8_lossy(&terminal.raw[before..]).contains("ine"));
}

#[test]
fn up_recalls_what_begins_as_typed_and_each_line_once() {
    let shell = Sandbox::default();
    let mut terminal = shell.terminal_with(&[], &[("NO_COLOR", "1")]);
    terminal.wait_for("wordsh>");
    for line in ["eval 1", "eval 2", "set hints", "eval 2", "set game"] {
        terminal.enter(line, "wordsh>");
    }
    terminal.press("ev");
    for (key, line) in [
        (UP, "eval 2"),
        (UP, "eval 1"),
        (DOWN, "eval 2"),
        (DOWN, "ev"),
    ] {
        terminal.press(key).wait_for(&format!("wordsh> {line}"));
    }
    terminal
        .press(&format!("{UP}{CTRL_U}s{UP}"))
        .wait_for("wordsh> set game");
}

#[test]
fn up_moves_within_code_of_several_lines() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    terminal.press("eval [\r").wait_for("...");
    terminal
        .press(&format!("2,\r3{UP}1{DOWN}]\r"))
        .wait_for("[21, 3]\nwordsh>");
    terminal
        .press(&format!("{UP}{UP}5+\r"))
        .wait_for("3]\nwordsh>");
}

#[test]
fn tab_completes_a_path_with_spaces_and_spares_the_rest_of_the_line() {
    let shell = Sandbox::default();
    shell
        .write("my lists/week one.txt", "crane")
        .write("my lists/week-two.txt", "crane");
    let mut terminal = shell.prompt();
    let whole = "load \"my lists/week one.txt\" --common";
    for (typed, back, line) in [
        (
            "load my lists/week o",
            0,
            "load \"my lists/week one.txt\" *",
        ),
        ("load \"my l\" --common", 10, "load \"my lists/*\" --common"),
        (
            "load \"my lists/w\" --common",
            9,
            "load \"my lists/week*\" --common",
        ),
        (whole, 20, "load \"my lists/week one.txt\" *--common"),
    ] {
        let keys = format!("{typed}{}\t*", LEFT.repeat(back));
        terminal.press(&keys).wait_for(&format!("wordsh> {line}"));
        terminal.press(&format!("\x05{CTRL_U}")).wait_for("wordsh>");
    }
}

#[test]
fn commands_and_code_have_colour_unless_no_color_is_set() {
    for (variables, colours) in [(&[][..], 5), (&[("NO_COLOR", "1")], 1)] {
        let shell = Sandbox::default();
        let mut terminal = shell.terminal_with(&[], variables);
        let line = "hint --top 3; eval let word = \"a\"";
        terminal.wait_for("wordsh>").press(line).wait_for(line);
        let row = terminal.screen().lines().count() as u16 - 1;
        let colour = |part| {
            let column = "wordsh> ".len() + line.find(part).unwrap();
            format!(
                "{:?}",
                terminal.cells().cell(row, column as u16).unwrap().fgcolor()
            )
        };
        let found =
            std::collections::BTreeSet::from(["hint", "--top", "3", "let", "\"a"].map(colour));
        assert_eq!(found.len(), colours);
    }
}

#[test]
fn tab_completes_rhai_and_a_strategys_options() {
    let shell = Sandbox::default();
    shell.write(
        "cover.rhai",
        "fn info() { #{ options: #{ depth: #{ value: 2 } } } } fn guess(game) { game.candidates[option(`depth`)] }",
    );
    let mut terminal = shell.terminal_with(&[], &[("NO_COLOR", "1")]);
    terminal
        .wait_for("wordsh>")
        .enter("eval let tally = #{ vowels: 1 };", "wordsh>");
    for (keys, line) in [
        ("expect tal\t.vo\t", "expect tally.vowels"),
        (
            "eval game.candid\t.best_b\t",
            "eval game.candidates.best_by",
        ),
        (
            "hint --strategy cover.rhai:d\t",
            "hint --strategy cover.rhai:depth=",
        ),
    ] {
        terminal
            .press(keys)
            .wait_until(|screen| screen.contains(&format!("wordsh> {line}")));
        terminal.press(CTRL_U).wait_for("wordsh>");
    }
}
