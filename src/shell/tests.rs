//! The step function, as a board or another program drives it.

use super::event::{Asking, Event, Input, Origin};
use super::{RunOptions, Session, Shell};
use crate::config::{BUILT_IN_FILE, Base, Game, Registry};
use crate::store::Home;

/// A shell that has a built-in game called `brine`.
fn shell_with(own_file: &str) -> (Shell, tempfile::TempDir) {
    let mut registry = Registry::new(std::sync::Arc::new(crate::platform::Native::default()));
    (registry.read("built-in", BUILT_IN_FILE, &Base::BuiltIn)).unwrap();
    registry.games.push(Game {
        name: "brine".to_owned(),
        ..registry.game("dordle").unwrap().clone()
    });
    registry.read("own", own_file, &Base::here()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let home = Home {
        config: folder.path().to_owned(),
        data: folder.path().to_owned(),
    };
    let session = Session::new(registry, home, Some(1));
    (Shell::new(session, RunOptions::default()), folder)
}

/// The commands that `line` gives replies for, each after `!` if it failed.
fn replies(shell: &mut Shell, origin: Origin, line: &str) -> String {
    let mut events = Vec::new();
    _ = shell.step(Input::Line(line.to_owned()), origin, &mut events);
    let names = events.into_iter().filter_map(|event| match event {
        Event::Reply(command, _) => Some(command),
        Event::Failure(failure) => Some(format!("!{}", failure.command)),
        _ => None,
    });
    names.collect::<Vec<_>>().join(" ")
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
            let (mut shell, _home) = shell_with("");
            replies(&mut shell, origin, running);
            assert_eq!(replies(&mut shell, origin, line), replied, "{line}");
        }
    }
}

#[test]
fn a_users_game_wins_over_a_built_in_game_or_command_and_takes_nothing_from_it() {
    let own = "games.hint.engine = 'wordle'\ngames.brine.engine = 'wordle'";
    let (mut shell, _home) = shell_with(own);
    for name in ["hint", "brine"] {
        let line = format!("{name} start");
        assert_eq!(replies(&mut shell, Origin::File, &line), "start");
        assert_eq!(shell.session().round().unwrap().deal().secrets.len(), 1);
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
