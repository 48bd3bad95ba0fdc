//! The step function, as a board or another program drives it.

mod in_memory;
mod openings;
mod saving;

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::event::{Asking, Input, Origin};
use super::{RunOptions, Session, Shell};
use crate::config::Registry;
use crate::platform::{Native, Platform};
use crate::store::Home;

/// A shell whose own files are in `folder`.
fn shell_on(platform: &Arc<dyn Platform>, folder: &Path) -> Shell {
    let home = Home {
        config: folder.to_owned(),
        data: folder.to_owned(),
    };
    let registry = Registry::built_in(Arc::clone(platform)).unwrap();
    let registry = registry.with_own(&home.games_file()).unwrap();
    Shell::new(Session::new(registry, home, None), RunOptions::default())
}

/// A shell with this `games.toml`.
fn shell_with(own_file: &str) -> (Shell, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.toml"), own_file).unwrap();
    let platform: Arc<dyn Platform> = Arc::new(Native::default());
    (shell_on(&platform, folder.path()), folder)
}

/// The JSON replies to `line`.
fn replied(shell: &mut Shell, origin: Origin, line: &str) -> Vec<Value> {
    let mut events = Vec::new();
    _ = shell.step(Input::Line(line.to_owned()), origin, &mut events);
    Vec::from_iter(
        events
            .iter()
            .filter_map(|event| event.json().map(Value::from)),
    )
}

/// The commands that `line` gives replies for, each after `!` if it failed.
fn replies(shell: &mut Shell, origin: Origin, line: &str) -> String {
    let name = |reply: Value| {
        let mark = if reply["ok"] == true { "" } else { "!" };
        format!("{mark}{}", reply["command"].as_str().unwrap())
    };
    Vec::from_iter(replied(shell, origin, line).into_iter().map(name)).join(" ")
}

#[test]
fn a_step_returns_at_each_question_and_the_line_goes_on_after_it() {
    let (mut shell, home) = shell_with("");
    for (line, replied, asking) in [
        ("hangman start --human; e", "", Asking::Secret),
        ("eagle", "start guess", Asking::Command),
        ("wordle --word crane; games", "start", Asking::Answer),
        ("hnit", "", Asking::Answer),
        (":share; nonsense; board", "share !guess", Asking::Answer),
        ("crane", "guess", Asking::Answer),
        ("n", "games", Asking::Command),
    ] {
        assert_eq!(replies(&mut shell, Origin::Board, line), replied, "{line}");
        assert_eq!(shell.prompt().unwrap().asking, asking, "{line}");
    }
    assert!(home.path().join("stats.json").exists() && !home.path().join("history.json").exists());
}

#[test]
fn a_name_means_the_same_wherever_it_is_typed() {
    for origin in [Origin::File, Origin::Prompt] {
        for (running, line, replied) in [
            ("wordle start", "brine", "guess"),
            ("wordle assist", "brine bbybg", "guess"),
            ("wordle start --length 4", "brine", ""),
            ("wordle start", "brine --length 5", ""),
            ("wordle start", "brine start", "start"),
            ("wordle start", ":brine start", "start"),
            ("wordle start", ":brine", ""),
            ("wordle start", "share", "share"),
            ("wordle start", ":share", "share"),
            ("wordle assist --length 4", "grid bybb", "grid"),
        ] {
            let (mut shell, _home) = shell_with("games.brine.engine = 'wordle'");
            replies(&mut shell, origin, running);
            assert_eq!(replies(&mut shell, origin, line), replied, "{line}");
        }
    }
}

#[test]
fn a_users_game_wins_over_a_built_in_game_or_command() {
    let own = "games.hint.engine = 'wordle'\ngames.nerdle.engine = 'wordle'";
    let (mut shell, _home) = shell_with(own);
    for name in ["hint", "nerdle"] {
        let line = format!("{name} start");
        assert_eq!(replies(&mut shell, Origin::File, &line), "start");
        assert_eq!(shell.session().round().unwrap().deal().secrets[0].len(), 5);
    }
    assert_eq!(
        replies(&mut shell, Origin::File, ":hint --strategy frequency"),
        "hint"
    );
    assert!(
        shell
            .context
            .log
            .lines
            .last()
            .unwrap()
            .starts_with(":hint ")
    );
}

#[test]
fn any_half_typed_entry_is_coloured_and_completed_within_its_bounds() {
    let pieces = [
        "eval ",
        "load ",
        "hint",
        "wordle ",
        "--strategy ",
        "src/",
        "é",
        " ",
        "\n",
        ";",
        "#",
        "\"",
        "“",
        "`",
        "${",
        "(",
        "}",
        "/*",
        "//",
        "'",
        "\\",
        ".",
        ":",
        "1",
    ];
    let (mut shell, _home) = shell_with("");
    let mut completers = vec![shell.completer(true)];
    replies(&mut shell, Origin::Prompt, "eval [\"é\",");
    completers.push(shell.completer(true));
    let mut random = crate::engine::Random::new(21);
    for completer in completers.iter().cycle().take(1000) {
        let mut some = |most| -> String {
            let count = random.below(most);
            (0..count)
                .map(|_| pieces[random.below(pieces.len())])
                .collect()
        };
        let head = some(7);
        let entry = format!("{head}{}", some(4));
        let mut end = 0;
        for (range, _) in completer.spans(&entry) {
            assert!(
                range.start >= end && entry.get(range.clone()).is_some(),
                "{entry:?}"
            );
            end = range.end;
        }
        let (start, found) = completer.complete(&entry, head.len());
        for one in found.iter().take(2) {
            assert!(start <= head.len(), "{entry:?}");
            let (new, cursor) = completer.apply(&entry, start..head.len(), &one.replacement);
            assert_eq!(
                new[..cursor],
                format!("{}{}", &entry[..start], one.replacement)
            );
        }
    }
}
