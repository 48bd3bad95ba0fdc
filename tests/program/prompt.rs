//! The real prompt, on a pseudo-terminal.

use crate::common::{Sandbox, assert_has};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const CTRL_R: &str = "\x12";
const CTRL_U: &str = "\x15";
const UP: &str = "\x1b[A";

#[test]
fn the_first_screen_has_three_lines_and_the_prompt_follows_the_game() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    assert_eq!(
        terminal.screen().lines().count(),
        4,
        "{}",
        terminal.screen()
    );
    terminal
        .enter("guess crane", "wordle 1/6 feedback>")
        .enter("bbybg", "wordle 2/6>");
    terminal
        .enter("nonsense here", "wordle 2/6>")
        .enter("table ggggg", "wordle won>")
        .press(CTRL_D);
    assert_eq!(terminal.status(), 0);
}

#[test]
fn tab_completes_everything_that_has_a_name() {
    let shell = Sandbox::default();
    shell
        .write("my lists/week one.txt", "crane")
        .write("home/games.toml", "games.sixle.engine = 'wordle'");
    let mut terminal = shell.prompt();
    for (keys, line) in [
        ("cand\t", "candidates"),
        ("six\tst\t--ul\t", "sixle start --ultra"),
        (
            "games; load lab\t--lang\tt\t",
            "games; load lab-words.txt --language tr",
        ),
        ("load my\t\t", "load \"my lists/week one.txt\""),
        ("load eng\t", "load english"),
        ("hint --strategy mini\t", "hint --strategy minimax"),
        ("bench quor\t--op\tzebr\t", "bench quordle --opener zebra"),
        ("set pal\th\t", "set palette high-contrast"),
        ("help feedb\t", "help feedback"),
        ("guess xylo\t", "guess xylol"),
    ] {
        terminal
            .press(keys)
            .wait_for(&format!("wordsh> {line}"))
            .press(CTRL_U)
            .wait_for("wordsh>");
    }
}

#[test]
fn tab_is_no_spoiler() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    terminal
        .enter(
            "load lab-words.txt; wordle start --ultra --word brine",
            "1/6>",
        )
        .enter("bride", "2/6>");
    terminal
        .press("guess b\t\t\t")
        .wait_until(|screen| screen.contains("bribe  brice  bride  brine"));
}

#[test]
fn history_lasts_and_can_be_searched() {
    let shell = Sandbox::default();
    let mut first = shell.prompt();
    first
        .enter("help why", "wordsh>")
        .enter("set hints", "wordsh>");
    first.kill();
    let mut second = shell.prompt();
    second
        .press(UP)
        .wait_for("wordsh> set hints")
        .press(CTRL_U)
        .press(CTRL_R)
        .press("wh")
        .wait_for("help why");
}

#[test]
fn ctrl_c_cancels_the_line_or_the_command_and_never_the_shell() {
    let shell = Sandbox::default();
    // It says when it runs, so that Ctrl-C lands inside the command.
    shell.write("slow.rhai", "fn guess(game) { print(`thinking`); loop {} }");
    shell.write("home/games.toml", "settings.script-seconds = 600");
    let mut terminal = shell.prompt();
    terminal
        .enter("guess crane bbybg", "wordle 2/6>")
        .press("undo")
        .wait_for("undo")
        .press(CTRL_C)
        .wait_for("wordle 2/6>");
    terminal
        .press("bench wordle --games 100 --strategy slow.rhai; undo\r")
        .wait_until(|screen| screen.contains("thinking"));
    terminal
        .press(CTRL_C)
        .wait_until(|screen| screen.contains("interrupted") && screen.ends_with("wordle 2/6>"));
    terminal
        .enter("hangman", "(2)?")
        .press(CTRL_C)
        .wait_for("wordle 2/6>")
        .enter("why table", "wordle 2/6>");
    assert_has(&terminal.screen(), &["TABLE still fits."]);
}

#[test]
fn pasted_lines_run_one_by_one() {
    let shell = Sandbox::default();
    shell
        .prompt()
        .press("\x1b[200~guess crane\nbbybg\ntable bgbbg\x1b[201~\r")
        .wait_for("wordle 3/6>");
}

#[test]
fn a_second_players_secret_never_shows_and_is_never_stored() {
    for variables in [&[][..], &[("NO_COLOR", "1")], &[("TERM", "dumb")]] {
        let shell = Sandbox::default();
        let mut terminal = shell.terminal_with(&[], variables);
        terminal
            .wait_for("wordsh>")
            .enter("hangman start --human", "show):")
            .wait_for_silence()
            .enter("zeppelin", "left>");
        terminal.enter("z", "left>");
        assert_has(&terminal.screen(), &["z*******"]);
        let stored = format!(
            "{}{}",
            shell.read("home/history.json"),
            shell.read("home/unfinished.json")
        );
        assert!(
            !String::from_utf8_lossy(&terminal.raw).contains("zeppelin")
                && !stored.contains("zeppelin")
        );
    }
}

#[test]
fn a_secret_given_with_word_is_wiped_from_the_screen_and_the_history() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    let long = format!("hangman start{}--word zeppelin --misses 7", " ".repeat(48));
    terminal
        .enter("games", "wordsh>")
        .enter(&long, "7 misses left>")
        .press(UP)
        .wait_for("left> games");
    let screen = terminal.screen();
    assert!(
        screen.contains("`load` sets the dictionary")
            && !screen.contains("zep")
            && !screen.contains("lin "),
        "{screen}"
    );
    assert!(!shell.read("home/history.json").contains("zeppelin"));
}

#[test]
fn tiles_have_colour_unless_no_color_is_set() {
    for (variables, coloured) in [(&[][..], true), (&[("NO_COLOR", "1")], false)] {
        let shell = Sandbox::default();
        let mut terminal =
            shell.terminal_with(&["-i", "-c", "wordle start --word brine; crane"], variables);
        terminal.wait_for("wordle 2/6>");
        assert_eq!(
            String::from_utf8_lossy(&terminal.raw).contains("48;5;28m"),
            coloured
        );
        assert_eq!(
            terminal.screen().contains("CRANE\nx^x^^") && terminal.screen().contains("[R]"),
            !coloured
        );
    }
}

#[test]
fn a_setting_typed_at_the_prompt_lasts_and_keeps_the_files_comments() {
    let shell = Sandbox::default();
    shell.write(
        "home/games.toml",
        "# mine\n[games.sixle]\nengine = 'wordle'\n",
    );
    shell.text("set hints 9");
    shell.prompt().enter("set palette high-contrast", "wordsh>");
    let settings = shell.json("set")["settings"].clone();
    assert!(
        settings["palette"] == "high-contrast" && settings["hints"] == 5,
        "{settings}"
    );
    assert_has(
        &shell.read("home/games.toml"),
        &["# mine\n[games.sixle]\nengine = 'wordle'\n"],
    );
}

#[test]
fn a_replay_that_fails_leaves_the_shell_as_it_was() {
    let shell = Sandbox::default();
    shell.write("broken.wsh", "hangman start\nnonsense\n");
    shell
        .prompt()
        .enter("guess crane bbybg", "wordle 2/6>")
        .enter("replay broken.wsh", "wordle 2/6>");
}

#[test]
fn tab_takes_a_letter_for_those_that_count_the_same() {
    let shell = Sandbox::default();
    shell.write("es.txt", "árbol\nsueño\n");
    let mut terminal = shell.prompt();
    terminal.enter("load es.txt --language es; wordle start", "1/6>");
    terminal.press("guess ARB\t").wait_for("guess árbol");
}

#[test]
fn a_command_for_a_friend_is_not_wrapped() {
    let shell = Sandbox::default();
    let mut terminal = shell.prompt();
    terminal.enter("quordle start --hard", "1/9>");
    let screen = terminal.screen();
    let line = screen
        .lines()
        .find(|line| line.starts_with("quordle start --id "));
    assert_eq!(shell.json(line.unwrap())["status"], "playing");
}

#[test]
fn a_pasted_secret_stays_off_the_screen_and_out_of_the_history() {
    let bracketed = |lines: &str| format!("\x1b[200~{lines}\x1b[201~\r");
    for (first, term, keys, end) in [
        (
            "true",
            "xterm",
            bracketed("hangman start --human\rzeppelin\rz"),
            "turn 2, 6 misses left>",
        ),
        (
            "true",
            "xterm",
            "hangman start --human\rzeppelin\r".to_owned(),
            "left>",
        ),
        (
            "true",
            "xterm",
            bracketed("hangman strat --human\rzeppelin"),
            "list.\nwordsh>",
        ),
        (
            "true",
            "xterm",
            bracketed("set hints\rhangman start --word zeppelin\rz"),
            "turn 2, 6 misses left>",
        ),
        (
            "true",
            "dumb",
            "hangman start --human\rzeppelin\r".to_owned(),
            "left>",
        ),
        (
            "true",
            "dumb",
            "hangman start --word zeppelin\r".to_owned(),
            "left>",
        ),
        (
            "\"$0\" | cat > out; exit",
            "xterm",
            "hangman start --word zeppelin\r".to_owned(),
            "left>",
        ),
    ] {
        let shell = Sandbox::default();
        let mut terminal = shell.terminal_after(first, &[], &[("TERM", term)]);
        terminal.wait_for("wordsh>").enter("set game", "wordsh>");
        let screen = terminal.press(&keys).wait_for(end).screen();
        let history = shell.read("home/history.json");
        assert!(
            !screen.contains("zep") && !history.contains("zep"),
            "{keys:?} {term}:\n{screen}{history}"
        );
        if keys.contains("set hints") {
            assert_has(
                &screen,
                &[
                    "wordsh> set hints",
                    "It takes a number",
                    "wordsh> hangman start --word ***",
                ],
            );
        }
    }
}

#[test]
fn a_dumb_terminals_prompt_stays_out_of_the_json() {
    let shell = Sandbox::default();
    let mut terminal = shell.terminal_after("exec > out", &["--json"], &[("TERM", "dumb")]);
    terminal.wait_for("wordsh>").enter("wordle start", "1/6>");
    let reply: serde_json::Value = serde_json::from_str(&shell.read("out")).unwrap();
    assert_eq!(reply["command"], "start");
}
