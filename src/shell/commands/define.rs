//! `define`: what a word means.

use serde::Serialize;

use crate::engine::{Block, Kind, Reply, Report, Tone};
use crate::error::{Result, fail};
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::words::shipped;

pub static DEFINE: Command = Command {
    summary: "Say what a word means",
    details: "English meanings are from WordNet. In a list of your own, a word's meaning is its clue.",
    arguments: &[Argument(Kind::Text("WORD"), Need::AtLeastOne)],
    examples: &["define crane", "define geese"],
    effect: Effect::Helps,
    ..Command::new("define", define)
};

/// The result of `define`.
#[derive(Serialize)]
struct Definition {
    word: String,
    senses: Vec<String>,
    #[serde(skip)]
    capitals: String,
}

impl Report for Definition {
    fn blocks(&self) -> Vec<Block> {
        let senses = (1..)
            .zip(&self.senses)
            .map(|(number, sense)| match self.senses.len() {
                1 => Block::text(sense),
                _ => Block::text(format!("{number}. {sense}")),
            });
        let title = Block::Text(Tone::Strong, self.capitals.clone());
        [title].into_iter().chain(senses).collect()
    }
}

fn define(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &shell.session;
    let word = call.arguments.join(" ");
    let list = session.loaded(false)?.words;
    let running = session.running.as_ref();
    let playing = running.map(|running| &running.words.words);
    let phrases = session.phrases.as_ref().map(|phrases| &phrases.words);
    let mut senses = ([playing, Some(&list), phrases].into_iter().flatten())
        .map(|list| shipped::senses(list, &word, session.platform()))
        .find(|senses| !senses.is_empty());
    let language = list.language();
    // A list that names no language is most often English.
    if language.code().is_none() {
        senses.get_or_insert_with(|| shipped::english_senses(&word, session.platform()));
    }
    let capitals = language.uppercase(&word);
    let senses = match senses.filter(|senses| !senses.is_empty()) {
        Some(senses) => senses,
        None if matches!(language.code(), None | Some(shipped::ENGLISH)) => {
            fail!("wordsh has no meaning for {capitals}. It has those of everyday English words.")
        }
        None => fail!(
            "{} has no meaning for {capitals}. Load a list that has a clue beside each word.",
            list.name()
        ),
    };
    shell.note_shown(|entry| language.letters(entry) == language.letters(&word));
    Ok(Reply::of(Definition {
        word: language.lowercase(&word),
        senses,
        capitals,
    }))
}
