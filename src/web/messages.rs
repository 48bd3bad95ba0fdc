//! What the page and the program say to one another, as JSON. `engine/protocol.ts` has the same types.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::board::{Answer, Press, Screen};
use crate::engine::{Block, Fields};
use crate::error::SourcePlace;
use crate::shell::classroom::{HandIn, HandedOut, Seat};
use crate::shell::controls::{Bookmark, Description, GameLink, Overview, Playing, StoredGame};
use crate::shell::{Job, Syntax};

/// What the page asks for.
#[derive(Deserialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Request {
    /// A file has come or changed. Its bytes follow the JSON.
    Put(PathBuf),
    Remove(PathBuf),
    /// A line typed at the prompt.
    Line(String),
    /// Ctrl-C at the prompt.
    Cancel,
    /// Ctrl-D at the prompt.
    End,
    /// A command that a control stands for. It stays out of the history, and leaves the board open.
    Command(Vec<String>),
    /// The same, answered with the fields of its reply.
    Report(Vec<String>),
    /// Make the loaded list a quiz of this game, without help or with it.
    HandOut(String, bool),
    Sit(Box<Seat>),
    HandIn(Box<Seat>),
    Press(Press),
    Answer(Box<Answer>),
    /// Do another shell's slow work.
    Work(Box<Job>),
    Play(GameLink),
    Resume(StoredGame),
    /// Go on where a shell was stopped.
    Restore(Box<Bookmark>),
    Overview,
    Describe(String),
    History,
    /// Colour this half-typed line.
    Colour(String),
    /// Complete the word between these two halves of a line.
    Complete(String, String),
    /// Say what the script with this text is for.
    Purpose(String),
}

/// What the program says, during a step and at its end.
#[derive(Serialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Message<'a> {
    /// A file is to be stored. Its bytes come with the message.
    Wrote(&'a Path),
    Removed(&'a Path),
    Progress {
        task: &'a str,
        done: u64,
        total: u64,
    },
    Blocks(Vec<Block>),
    Failure {
        text: String,
        place: Option<&'a SourcePlace>,
    },
    Warning(String),
    /// A line for the history.
    Recall(String),
    /// What is to stand in place of the line just typed, which holds a secret.
    Conceal(String),
    /// The last message of a step.
    Done(Outcome),
}

/// What a step has come to.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Nothing,
    State(Box<State>),
    Answer(Box<Answer>),
    Overview(Overview),
    Description(Description),
    Lines(Vec<String>),
    Colouring(Colouring),
    Completions(Vec<Completion>),
    Purpose(&'static str),
    Fields(Option<Fields>),
    HandedOut(Box<HandedOut>),
    HandIn(HandIn),
}

/// How the shell stands.
#[derive(Serialize)]
pub struct State {
    /// The prompt or the question; none after `quit`.
    pub prompt: Option<String>,
    /// Whether the next line must not be seen.
    pub is_secret: bool,
    /// None while the board is closed.
    pub screen: Option<Screen>,
    /// The work that the screen waits for, the first time that it does.
    pub job: Option<Job>,
    pub playing: Option<Playing>,
    pub bookmark: Bookmark,
}

/// A half-typed line.
#[derive(Serialize)]
pub struct Colouring {
    /// All of it, in pieces.
    pub spans: Vec<(Option<Syntax>, String)>,
    /// How a line of the history goes on from it.
    pub suggestion: String,
}

/// One way to finish a word, as the line on either side of the cursor.
#[derive(Serialize)]
pub struct Completion {
    pub label: String,
    pub before: String,
    pub after: String,
}
