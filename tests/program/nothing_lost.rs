//! With default settings, no file is replaced, no game is dropped and no help is forgotten.

use crate::common::{Sandbox, assert_has, words};

const DAILY: &str = "wordle start --date 2026-01-31";

/// A sandbox whose games are on the lab's words, so that they are quick.
fn sandbox() -> Sandbox {
    let shell = Sandbox::default();
    let games = "[games.wordle]\ndictionary = '../lab-words.txt'\n";
    shell.write("home/games.toml", games);
    shell.write(
        "week.csv",
        "Word,Meaning\notter,It swims\nheron,It wades\nstoat,It hunts\n",
    );
    shell
}

#[test]
fn a_file_is_replaced_only_when_asked_and_a_stored_one_never() {
    let shell = sandbox();
    for writer in [
        "wordle start; solve --tree",
        "bench --games 2 --csv",
        "bench --games 2 --plot",
        "results --csv",
        "results --export",
        "worksheet --out",
        "save",
    ] {
        let mine = match writer {
            _ if writer.ends_with("--plot") => "mine.svg",
            _ if writer.ends_with("--out") => "mine.html",
            _ => "mine.txt",
        };
        shell.write(mine, "mine");
        let refusal = shell.error(&format!("{writer} {mine}"));
        assert_has(&refusal, &[mine, " exists", "--force"]);
        assert_eq!(shell.read(mine), "mine");
        shell.text(&format!("{writer} {mine} --force"));
        assert_ne!(shell.read(mine), "mine");
        for own in [
            "home/stats.json",
            "home/../home/games.toml",
            "home/finished-2026-01.json",
        ] {
            let refusal = shell.error(&format!("{writer} {own} --force"));
            assert_has(&refusal, &["own files"]);
        }
    }
}

#[cfg(unix)]
#[test]
fn the_prompt_asks_before_it_replaces_a_file() {
    let shell = sandbox();
    shell.write("mine.csv", "mine");
    let mut terminal = shell.prompt();
    terminal
        .enter("results --csv mine.csv", "Replace mine.csv? (y/n)")
        .enter("", "wordsh>");
    assert_eq!(shell.read("mine.csv"), "mine");
    terminal
        .enter("results --csv mine.csv --rows", "(y/n)")
        .enter("y", "wordsh>");
    assert_has(&shell.read("mine.csv"), &["player,entry"]);
}

#[cfg(unix)]
#[test]
fn a_daily_puzzle_goes_on_where_it_was_and_then_shows_its_result() {
    let shell = sandbox();
    let secret = words(&shell.json(&format!("{DAILY}; giveup"))["secrets"]);
    shell.prompt().enter(
        &format!("{DAILY}; tiger; abode; hint; wordle assist"),
        "1/6>",
    );
    let mut terminal = shell.prompt();
    terminal
        .enter(DAILY, "wordle 3/6>")
        .enter(&format!("guess {secret}"), "won>");
    let stats = &shell.json("stats")["games"]["wordle"];
    assert_eq!(stats["helped"]["distribution"]["3"], 1, "{stats}");
    assert_eq!(stats["unaided"]["played"], 0);

    let mut terminal = shell.prompt();
    terminal.enter(DAILY, "won>");
    assert_has(
        &terminal.screen(),
        &["You have finished this one", "You Win"],
    );
    terminal.enter(&format!("{DAILY} --restart"), "wordle 1/6>");
    terminal.enter(&format!("{DAILY} --hard; guess {secret}"), "won>");
    assert_eq!(
        shell.json("stats")["games"]["wordle"]["unaided"]["played"],
        0
    );
}

#[cfg(unix)]
#[test]
fn every_game_with_a_move_can_be_resumed() {
    let shell = sandbox();
    let mut terminal = shell.prompt();
    terminal.enter("wordle start --word brine; tiger", "2/6>");
    terminal.enter(
        &["wordle assist; guess crime bgggg; wordle start"; 55]
            .join("; ")
            .replace("bgggg", "bggbg"),
        "1/6>",
    );
    let unfinished = shell.json("resume --list")["unfinished"].clone();
    assert_eq!(unfinished.as_array().unwrap().len(), 57);
    let oldest = shell.json("resume --number 57");
    assert_eq!(oldest["history"][0]["guess"], "tiger");
}

#[test]
fn help_in_a_quiz_stays_seen() {
    let helped = |commands: &str| {
        let shell = sandbox();
        shell.text(&format!("load week.csv; {commands}"));
        shell.text("load week.csv; quiz; guess otter; guess heron; guess stoat");
        let results = shell.json("results")["results"].as_array().unwrap().clone();
        let helped = results.iter().filter(|result| result["helped"] == true);
        Vec::from_iter(helped.map(|result| result["entry"].as_str().unwrap())).join(" ")
    };
    assert_eq!(helped("quiz; quiz --restart"), "");
    assert_eq!(helped("quiz; hint; quiz --restart"), "otter");
    assert_eq!(helped("quiz; o; t; quiz --restart"), "otter");
    assert_eq!(helped("quiz; hangman list"), "heron otter stoat");
    assert_eq!(helped("quiz; find *; quiz --restart"), "heron otter stoat");
    let others = "quiz --player Ann; guess otter; guess heron";
    assert_eq!(helped(&format!("{others}; quiz; results")), "heron otter");
}

#[cfg(unix)]
#[test]
fn a_secret_under_any_option_stays_out_of_the_history() {
    let shell = sandbox();
    let mut terminal = shell.prompt();
    for line in [
        "hangman start --secret zebra",
        "hangman start --answer=zebra",
        "hangman start zebra",
        "hangmn start --secret zebra",
        "play hangman --solution zebra",
        "eval let g = shell(\"hangman start --word zebra\");",
        "hangman start --mises 8",
    ] {
        terminal.enter(line, ">");
    }
    terminal.enter("wordle start", "1/6>");
    let history = shell.read("home/history.json");
    assert!(
        !history.contains("zebra") && history.contains("--mises 8"),
        "{history}"
    );
}

#[cfg(unix)]
#[test]
fn a_setting_leaves_the_last_comment_in_its_place() {
    let shell = Sandbox::default();
    let games = "[games.wordle]\nguesses = 0x0A\n# hard = true\n";
    shell.write("home/games.toml", games);
    shell.prompt().enter("set hints 3; wordle assist", "1/10>");
    assert_eq!(
        shell.read("home/games.toml"),
        format!("{games}\n[settings]\nhints = 3\n")
    );
}

#[test]
fn an_id_says_when_its_puzzle_came_from_another_list() {
    let shell = Sandbox::default();
    let warning = |commands: String| shell.json(&commands)["warnings"][0].to_string();
    let id = |commands| shell.json(commands)["id"].as_str().unwrap().to_owned();
    let (shipped, own) = (
        id("absurdle start"),
        id("load lab-words.txt; absurdle start"),
    );
    assert_eq!(
        warning(format!("load lab-words.txt; absurdle start --id {own}")),
        "null"
    );
    assert_has(
        &warning(format!("absurdle start --id {own}")),
        &["another word list"],
    );
    let on_own = format!("load lab-words.txt; absurdle start --id {shipped}");
    assert_has(&warning(on_own.clone()), &["--dictionary english"]);
    assert_eq!(warning(format!("{on_own} --dictionary english")), "null");
}

#[test]
fn reload_plays_the_moves_under_the_new_rules_or_changes_nothing() {
    let shell = sandbox();
    let mut dialogue = shell.dialogue(1);
    dialogue.ok("load lab-words.txt");
    dialogue.ok("wordle start --word brine");
    let played = ["tiger", "abode", "ahead", "amend"].map(|word| dialogue.ok(word));
    shell.write(
        "home/games.toml",
        "[games.wordle]\nguesses = 4\n[games.mine]\nengine = 'wordle'",
    );
    let reloaded = dialogue.ok("reload");
    assert_eq!(reloaded["history"], played[3]["history"]);
    assert_eq!(reloaded["status"], "lost");
    for broken in ["[games.wordle]\nguesses = 3", "[games"] {
        shell.write("home/games.toml", broken);
        assert_eq!(dialogue.ask("reload")["ok"], false);
        assert_eq!(dialogue.ok("board")["history"], played[3]["history"]);
    }
    dialogue.ok("mine start");
}

#[cfg(unix)]
#[test]
fn init_runs_before_the_first_prompt_and_nowhere_else() {
    let shell = sandbox();
    shell.write("home/init.wsh", "wordle assist --guesses 9");
    shell.terminal_with(&[], &[]).wait_for("wordle 1/9>");
    assert_has(&shell.error("board"), &["No game"]);
    assert_has(&shell.pipe(&[], "board").err, &["No game"]);
}

#[test]
fn an_option_is_not_dropped_when_it_is_given_twice() {
    let refusal = sandbox().error("solve --opener tiger --opener brine");
    assert_has(&refusal, &["`--opener` is given twice"]);
}

#[test]
fn every_command_runs_from_the_command_line() {
    let shell = sandbox();
    assert_eq!(
        shell.run(&["find", "ba?a?a", "--json"]).objects()[0]["ok"],
        true
    );
    assert_eq!(shell.run(&["eval", "1", "+", "2"]).out, "3\n");
}
