//! The shell needs nothing of an operating system.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::{replied, shell_on};
use crate::platform::{Memory, Native, Platform};
use crate::shell::Origin;

const WORDS: &str = include_str!("../../../tests/data/lab-words.txt");
const SCRIPT: &str = "fn score(guess, secret) { same_places(guess, secret) }";

/// The replies to a dated Wordle, a scripted game and a proof, with all files under `folder`.
fn replies(platform: Arc<dyn Platform>, folder: &Path) -> Vec<Value> {
    let games = "[games.places]\nengine = 'script'\nscript = 'places.rhai'\nlength = 5\n\
                 [dictionaries.lab]\npath = 'lab.txt'";
    platform.create_folder(folder).unwrap();
    for (name, text) in [
        ("games.toml", games),
        ("places.rhai", SCRIPT),
        ("lab.txt", WORDS),
    ] {
        platform.write(&folder.join(name), text.as_bytes()).unwrap();
    }
    let mut replies = Vec::new();
    // Each in a shell of its own, so that the second and the last read what was stored.
    for line in [
        "wordle start --date 2026-03-04; crane",
        "resume; giveup",
        "load lab; places start --date 2026-03-04; tiger; hint; giveup",
        "load lab; solve wordle",
        "stats",
    ] {
        let mut shell = shell_on(&platform, folder);
        replies.extend(replied(&mut shell, Origin::Prompt, line));
    }
    for reply in &mut replies {
        assert_eq!(reply["ok"], true, "{reply}");
        reply.as_object_mut().unwrap().remove("seconds");
    }
    replies
}

#[test]
fn a_platform_in_memory_gives_the_native_results() {
    let folder = tempfile::tempdir().unwrap();
    let native = replies(Arc::new(Native::default()), folder.path());
    let memory = Memory::new(jiff::civil::date(2026, 3, 4), 1, Default::default());
    assert_eq!(replies(Arc::new(memory), Path::new("/home")), native);
    assert_eq!(native[native.len() - 2]["proven"], true);
    assert_eq!(
        native[native.len() - 1]["games"]["wordle"]["unaided"]["played"],
        1
    );
}
