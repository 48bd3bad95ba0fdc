//! The page's requests, without a browser.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::program::{Page, Program};

/// What a page has heard.
#[derive(Default)]
struct Heard {
    messages: Mutex<Vec<Value>>,
    files: Mutex<BTreeMap<String, Vec<u8>>>,
}

impl Page for Heard {
    fn send(&self, json: &str, bytes: &[u8]) {
        let message: Value = serde_json::from_str(json).unwrap();
        if message["kind"] == "wrote" {
            let path = message["data"].as_str().unwrap().to_owned();
            self.files.lock().unwrap().insert(path, bytes.to_owned());
        }
        self.messages.lock().unwrap().push(message);
    }

    fn download(&self, _: &Path) -> Option<Vec<u8>> {
        None
    }
}

struct Tab {
    heard: Arc<Heard>,
    program: Program,
}

impl Tab {
    fn new(seed: u64) -> Self {
        let heard = Arc::new(Heard::default());
        let program = Program::new(heard.clone(), seed);
        Self { heard, program }
    }

    /// Another tab, with the files that this one has written.
    fn reloaded(&self) -> Self {
        let mut tab = Self::new(2);
        for (path, bytes) in self.heard.files.lock().unwrap().iter() {
            tab.send(json!({"kind": "put", "data": path}), bytes);
        }
        tab
    }

    fn send(&mut self, request: Value, bytes: &[u8]) -> Vec<Value> {
        let line = format!("{}\n", json!({"today": "2026-12-01", "request": request}));
        self.program.step(&[line.as_bytes(), bytes].concat());
        std::mem::take(&mut self.heard.messages.lock().unwrap())
    }

    /// The request's outcome, or the text of its failure.
    fn ask(&mut self, kind: &str, data: Value) -> Result<Value, String> {
        let mut messages = self.send(json!({"kind": kind, "data": data}), &[]);
        match messages.iter().find(|it| it["kind"] == "failure") {
            Some(failure) => Err(failure["data"]["text"].to_string()),
            None => Ok(messages.pop().unwrap()["data"].take()),
        }
    }

    fn play(&mut self, game: &str, options: Value) -> Result<Value, String> {
        self.ask("play", json!({"game": game, "options": options}))
    }

    fn guess(&mut self, word: &str) -> Value {
        let paste = json!({"kind": "paste", "data": word});
        self.ask("press", paste).unwrap();
        self.ask("press", json!({"kind": "enter"})).unwrap();
        self.ask("press", json!({"kind": "turned"})).unwrap()
    }
}

#[test]
fn a_game_comes_back_from_the_files_that_were_written_finished_or_not() {
    let mut tab = Tab::new(1);
    tab.play("wordle", json!([["word", "light"]])).unwrap();
    for word in ["crane", "light"] {
        let state = tab.guess(word);
        let stored = state["playing"]["stored"].clone();
        let again = tab.reloaded().ask("resume", stored).unwrap();
        assert_eq!(state["screen"]["content"], again["screen"]["content"]);
    }
}

#[test]
fn a_link_names_no_file_and_drops_no_game() {
    let mut tab = Tab::new(1);
    tab.send(
        json!({"kind": "put", "data": "/mine.txt"}),
        b"crane\nlight\n",
    );
    for option in [
        ["dictionary", "mine.txt"],
        ["past", "mine.txt"],
        ["picker", "./mine.rhai"],
        ["script", "mine.rhai"],
        ["restart", ""],
    ] {
        let refusal = tab.play("jotto", json!([option])).unwrap_err();
        assert!(refusal.contains("A link cannot"), "{refusal}");
    }
    assert!(
        tab.play("/mine.rhai", json!([]))
            .unwrap_err()
            .contains("Unknown game")
    );
    assert!(tab.heard.files.lock().unwrap().is_empty());
    tab.play("jotto", json!([["dictionary", "common"]]))
        .unwrap();
}

#[test]
fn a_new_shell_goes_on_with_the_list_and_the_game_of_a_stopped_one() {
    let mut tab = Tab::new(1);
    let line = "load common; wordle start --word light; crane";
    let state = tab.ask("line", line.into()).unwrap();
    let bookmark = state["bookmark"].clone();
    let restored = tab.reloaded().ask("restore", bookmark).unwrap();
    assert_eq!(restored["prompt"], "wordle 2/6> ");
    assert_eq!(restored["bookmark"]["lists"][0]["name"], "common");
}

#[test]
fn a_broken_configuration_is_a_warning_and_bad_json_a_failure() {
    let mut tab = Tab::new(1);
    tab.send(json!({"kind": "put", "data": "/wordsh/games.toml"}), b"[[[");
    let messages = tab.send(json!({"kind": "overview"}), &[]);
    assert_eq!(messages[0]["kind"], "warning");
    assert_eq!(messages[1]["data"]["games"][0]["name"], "wordle");
    assert!(tab.ask("no such request", Value::Null).is_err());
}
