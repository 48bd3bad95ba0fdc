//! Commands about word lists.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::config::{PHRASES, Registry, load_options};
use crate::engine::{Block, Graded, Kind, Reply, Report, Role, Table, Tone, names};
use crate::error::{Result, fail};
use crate::prose::{abridged, count, listed};
use crate::shell::command::{Argument, Call, Command, Need, Subject};
use crate::shell::context::Context;
use crate::shell::event::Origin;
use crate::words::{Reading, Sample};

pub static LOAD: Command = Command {
    summary: "Set the word list for the games that follow",
    details: "It reads plain lists, columns, CSV, workbooks, JSON and Hunspell files, and shows the first entries. \
              If those look wrong, an option settles it. Counts beside the words make the common ones likelier, and \
              meanings become clues. `-` is standard input. `games` lists the dictionaries that have names.",
    arguments: &[Argument(Kind::Dictionary, Need::One)],
    options: load_options(),
    examples: &["load common", "load english"],
    ..Command::new("load", load)
};

pub static LIST: Command = Command {
    summary: "List the entries of a game with levels",
    details: "Entries are sorted by how many different letters they have, and cut into three levels.",
    subject: Subject::GameBefore,
    examples: &["phrases list --level easy"],
    effect: crate::shell::command::Effect::Helps,
    ..Command::new("list", list)
};

/// What `load` has read.
#[derive(Clone, Debug, Serialize)]
pub struct Loaded {
    /// What messages call the list.
    pub name: String,
    /// Its counts, its first entries, and how the file was understood.
    #[serde(flatten)]
    pub reading: Arc<Reading>,
    /// How many entries were left out.
    pub skipped: usize,
    /// The commands that play it, if it is a list of phrases.
    #[serde(skip)]
    players: Vec<String>,
    #[serde(skip)]
    has_running_game: bool,
}

impl Report for Loaded {
    fn blocks(&self) -> Vec<Block> {
        let reading = &self.reading;
        let noun = match reading.phrases {
            true => "phrase",
            false if reading.entries > reading.words => "entry",
            false => "word",
        };
        let mut summary = format!("Read {} from {}", count(reading.entries, noun), self.name);
        match reading.clues {
            0 => {}
            all if all == reading.entries => summary += ", each with a clue",
            some => summary += &format!(", {some} with a clue"),
        }
        if reading.allowed > 0 {
            summary += &format!(
                ", and {} that may only be guessed",
                count(reading.allowed, "more word")
            );
        }
        let row = |Sample { entry, clue }: &Sample| {
            vec![entry.clone(), abridged(clue.as_deref().unwrap_or_default())]
        };
        let preview = match reading.clues {
            0 => {
                let entries = reading.sample.iter().map(|it| format!("`{}`", it.entry));
                Block::text(format!(
                    "It begins with {}.",
                    listed(&Vec::from_iter(entries), "and")
                ))
            }
            _ => Table::block(&["Entry", "Clue"], reading.sample.iter().map(row)),
        };
        let mut blocks = vec![Block::text(summary + "."), preview];
        if !reading.phrases {
            let lengths = (reading.lengths.iter())
                .map(|(length, words)| format!("{words}\u{a0}of\u{a0}{length}"));
            let lengths = Vec::from_iter(lengths).join(", ");
            blocks.push(Block::Text(
                Tone::Faint,
                format!("By length: {lengths} letters."),
            ));
        }
        blocks.extend((!reading.notes.is_empty()).then(|| Block::text(reading.notes.join(" "))));
        blocks.extend(
            reading
                .skipped
                .iter()
                .map(|kind| Block::text(kind.to_string())),
        );
        if reading.phrases {
            blocks.push(Block::text(format!(
                "Play them with {}. Other games keep their list of single words.",
                listed(&self.players, "or")
            )));
        }
        if self.has_running_game {
            let text = "The running game keeps its own list; the next one uses this.";
            blocks.push(Block::Text(Tone::Faint, text.to_owned()));
        }
        blocks
    }
}

fn load(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &mut shell.session;
    let list = (session.registry).load(&call.arguments[0], &call.options, &session.watch)?;
    let phrases = session.registry.gives_phrases(&list.name, &list.options);
    let reading =
        (list.reading.clone()).unwrap_or_else(|| Arc::new(Reading::of(&list.words, phrases)));
    let loaded = Loaded {
        name: list.words.name().to_owned(),
        skipped: reading.skipped.iter().map(|kind| kind.count).sum(),
        reading,
        players: players_of_phrases(&session.registry),
        has_running_game: session.playing().is_some(),
    };
    session.set_list(list);
    let Reading {
        sample, skipped, ..
    } = &*loaded.reading;
    let shown = (sample.iter().map(|it| &it.entry)).chain(skipped.iter().map(|it| &it.example));
    let shown = Vec::from_iter(shown.map(|text| text.to_lowercase()));
    shell.note_shown(|entry| shown.contains(&entry.to_lowercase()));
    Ok(loaded.into())
}

/// Most games ignore a list of phrases, which would otherwise seem not to have been loaded.
fn players_of_phrases(registry: &Registry) -> Vec<String> {
    let games = (registry.games.iter())
        .filter(|game| game.defaults.flag(PHRASES) && !game.defaults.has(names::DICTIONARY));
    let mut commands: Vec<_> = games.map(|game| format!("`{} start`", game.name)).collect();
    commands.push("`hangman start --phrases`".to_owned());
    commands
}

/// The longest table that `list` draws.
const MOST_ROWS: usize = 100_000;

/// The entries of a game with levels.
#[derive(Clone, Debug, Serialize)]
pub struct Levels {
    /// From the easiest.
    pub entries: Vec<LevelEntry>,
    /// How many the game has, of which the screen needs only the first.
    #[serde(skip)]
    total: usize,
}

/// A word or phrase with its level.
#[derive(Clone, Debug, Serialize)]
pub struct LevelEntry {
    /// The word or phrase.
    pub text: String,
    /// How many different letters it has.
    pub letters: usize,
    /// From 1, the easiest.
    pub level: u32,
    /// Whether it has been a secret.
    pub used: bool,
}

impl Report for Levels {
    fn blocks(&self) -> Vec<Block> {
        let rows = self.entries.iter().take(MOST_ROWS).map(|entry| {
            let used = if entry.used { "used" } else { "unused" };
            vec![
                entry.level.to_string(),
                entry.letters.to_string(),
                used.to_owned(),
                entry.text.clone(),
            ]
        });
        vec![Table::block(
            &["Level", "Distinct letters", "Used?", "Entry"],
            rows,
        )]
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter((self.total > MOST_ROWS).then(|| {
            format!(
                "Of {1}, the first {0} are shown. `--level` and `--length` narrow them, and `wordsh --json` gives all.",
                count(MOST_ROWS, "entry"),
                count(self.total, "entry")
            )
        }))
    }
}

fn list(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &shell.session;
    let Some(game) = &call.game else {
        fail!("Name a game. `games` lists them.")
    };
    let setup = session
        .prepare(game, Role::Start, &call.game_options)?
        .setup;
    let Some(entries) = game.engine.levels(&setup) else {
        fail!(
            "{} has no levels. `{} assist; candidates` lists its words.",
            game.name,
            game.name
        );
    };
    session.watch.check()?;
    // Marking the running game's secret as used would give it away.
    let playing = session.playing();
    let is_used = |text: &String| {
        session.dealer.has_used(text)
            && playing.is_none_or(|round| !round.deal().secrets.contains(text))
    };
    let is_for_program = shell.run_options.json || shell.origin == Origin::Script;
    let total = entries.len();
    let entries = (entries.into_iter()).take(if is_for_program { total } else { MOST_ROWS });
    let entry = |Graded {
                     text,
                     distinct_letters,
                     level,
                 }| {
        session.watch.check()?;
        Ok(LevelEntry {
            used: is_used(&text),
            text,
            letters: distinct_letters,
            level,
        })
    };
    let entries: Vec<_> = entries.map(entry).collect::<Result<_>>()?;
    let shown: FxHashSet<_> = entries.iter().map(|entry| entry.text.as_str()).collect();
    shell.note_shown(|entry| shown.contains(entry));
    Ok(Levels { entries, total }.into())
}
