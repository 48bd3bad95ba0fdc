//! A saved file replays to the same state, from any folder and whatever is loaded.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{replied, shell_on};
use crate::engine::Random;
use crate::platform::{Memory, Platform};
use crate::shell::lexer::quote;
use crate::shell::{Origin, Shell};

const HOME: &str = "/home";
const STEPS: usize = 10;

/// All that a later command could depend on.
fn state(shell: &mut Shell) -> Value {
    let variables = replied(shell, Origin::File, "eval seen").remove(0)["value"].clone();
    let session = shell.session();
    let lists = [false, true].map(|phrases| session.loaded(phrases).unwrap().words.fingerprint());
    let round = session.round().unwrap();
    let words = round.setup().words.fingerprint();
    json!([round, round.clues(), words, lists, variables])
}

/// A line that a player might type next. Some are refused, and then must not be saved.
fn next_line(shell: &Shell, random: &mut Random) -> String {
    let round = shell.session().round().unwrap();
    let any = |words: crate::words::WordSet, random: &mut Random| {
        let word = words.iter().nth(random.below(words.len().max(1)));
        word.unwrap_or("x").to_owned()
    };
    let guess = any(round.position().allowed(), random);
    let secrets =
        vec![any(round.position().candidates(), random); round.position().facts().boards.len()];
    let feedback = match round.position().judge(&guess, &secrets) {
        Ok(feedback) if round.setup().takes_feedback() => feedback.0,
        _ => Vec::new(),
    };
    let words = [guess].into_iter().chain(feedback).map(|word| quote(&word));
    let guess = format!("guess {}", Vec::from_iter(words).join(" "));
    match random.below(12) {
        0 => "undo".to_owned(),
        1 | 2 => "clue".to_owned(),
        3 => "know --not z".to_owned(),
        4 => "load lists/lab.txt".to_owned(),
        5 => r#"eval seen.push(shell("board").history.len() + random(1000));"#.to_owned(),
        6 => format!("eval seen.push(shell({guess:?}).status);"),
        _ => guess,
    }
}

#[test]
fn every_game_replays_to_the_same_state() {
    let memory = Memory::new(jiff::civil::date(2026, 3, 4), 1, Default::default());
    let platform: Arc<dyn Platform> = Arc::new(memory);
    for folder in ["/lists", "/elsewhere"] {
        platform.create_folder(folder.as_ref()).unwrap();
    }
    let words = include_bytes!("../../../tests/data/lab-words.txt");
    platform.write("/lists/lab.txt".as_ref(), words).unwrap();
    let new_shell = || {
        let mut shell = shell_on(&platform, Path::new(HOME));
        replied(&mut shell, Origin::Prompt, "eval let seen = [];");
        shell
    };
    let names = new_shell().session().registry.games.clone().into_iter();
    let mut starts = Vec::from_iter(
        names.flat_map(|game| ["start", "assist"].map(|verb| format!("{} {verb}", game.name))),
    );
    starts.push(r#"ladder assist --puzzle "cold warm""#.to_owned());
    let (mut random, mut played) = (Random::new(2026), 0);
    for start in starts {
        let (mut shell, mut typed) = (new_shell(), vec![start]);
        // A puzzle from elsewhere has to be typed in.
        if replied(&mut shell, Origin::Prompt, &typed[0])[0]["ok"] == false {
            continue;
        }
        let leaves_at = random.below(STEPS * 3 / 2);
        for step in 0..STEPS {
            let mut line = next_line(&shell, &mut random);
            if step == leaves_at && shell.session().playing().is_some() {
                (shell, line) = (new_shell(), "resume".to_owned());
            }
            replied(&mut shell, Origin::Prompt, &line);
            typed.push(line);
        }
        replied(
            &mut shell,
            Origin::Prompt,
            "save elsewhere/game.wsh --force",
        );

        let mut other = shell_on(&platform, Path::new("/other"));
        let line = "load lists/lab.txt; replay elsewhere/game.wsh";
        let last = replied(&mut other, Origin::File, line).pop().unwrap();
        assert_eq!(last["ok"], true, "{typed:?}: {last}");
        assert_eq!(state(&mut other), state(&mut shell), "{typed:?}");
        played += 1;
    }
    assert!(played > 30, "only {played} games could be begun");
}
