//! The step function, as a board or another program drives it.

use super::event::{Asking, Event, Input, Origin};
use super::{RunOptions, Session, Shell, reserved_names};
use crate::config::{BUILT_IN_FILE, Base, Game, Registry};
use crate::store::Home;

/// A shell of some later release, which has a built-in game called `brine`.
fn later_shell(own_file: &str) -> (Shell, tempfile::TempDir) {
    let mut registry = Registry::new(
        std::sync::Arc::new(crate::platform::Native::default()),
        [reserved_names(), vec!["tiger"]].concat(),
    );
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
    let (mut shell, home) = later_shell("");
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
fn a_new_name_leaves_a_files_move_alone() {
    for (origin, line, replied) in [
        (Origin::File, "brine", "guess"),
        (Origin::File, "brine start", "start"),
        (Origin::File, ":brine start", "start"),
        (Origin::File, "share", "share"),
        (Origin::File, ":share", "share"),
        (Origin::File, ":brine", ""),
        (Origin::Prompt, "brine", ""),
    ] {
        let (mut shell, _home) = later_shell("");
        replies(&mut shell, origin, "wordle start");
        assert_eq!(replies(&mut shell, origin, line), replied, "{line}");
    }
}

#[test]
fn a_users_game_keeps_its_name_and_takes_no_defaults_from_a_later_one() {
    let own = "games.tiger.engine = 'wordle'\ngames.brine.engine = 'wordle'";
    let (mut shell, _home) = later_shell(own);
    for name in ["tiger", "brine"] {
        assert_eq!(
            replies(&mut shell, Origin::File, &format!("{name} start")),
            "start"
        );
        assert_eq!(shell.session().round().unwrap().deal().secrets.len(), 1);
    }
}
