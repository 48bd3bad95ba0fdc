//! The `results` command: what quizzes have shown, by player and by entry.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::quiz::{PLAYER, player};
use crate::engine::{Block, Kind, OptionSpec, Reply, Report, Table};
use crate::error::Result;
use crate::prose::count;
use crate::shell::command::{Call, Command};
use crate::shell::context::Context;
use crate::shell::export;
use crate::store::Results;

const CSV: &str = "csv";
/// Stands for the player of a quiz without `--player`.
const UNNAMED: &str = "(no name)";
/// How many names or entries a cell of a table lists.
const MOST_LISTED: usize = 4;

pub static RESULTS: Command = Command {
    summary: "Show quiz results by player and by entry",
    details: "The entries that were missed most come first. Every quiz counts, one from a pipe or file too.",
    options: &[
        OptionSpec::new(PLAYER, Kind::Text("NAME"), "Only this player's"),
        OptionSpec::new(CSV, Kind::Output, "Write every result as a spreadsheet"),
        export::FORCE,
    ],
    examples: &["results", "results --player Ann --csv ann.csv"],
    ..Command::new("results", results)
};

/// One answer, with the sitting that it belongs to.
#[derive(Clone, Serialize)]
struct Answer {
    player: Option<String>,
    entry: String,
    won: bool,
    helped: bool,
    game: String,
    list: String,
    date: String,
}

/// The answers of all players or of one, with the entries that were missed most first.
#[derive(Serialize)]
struct Answers {
    results: Vec<Answer>,
    #[serde(skip)]
    player: Option<String>,
    #[serde(skip)]
    written: Option<Block>,
}

impl Report for Answers {
    fn blocks(&self) -> Vec<Block> {
        let all = Vec::from_iter(&self.results);
        let mut blocks = match (&all[..], &self.player) {
            ([], Some(player)) => vec![Block::text(format!(
                "No results for {player}. `results` alone shows who has some."
            ))],
            ([], None) => vec![Block::text(
                "No results yet. `load FILE`, then `quiz`, makes some.",
            )],
            _ => vec![
                players(&grouped(&all, name)),
                Block::Gap,
                entries(&by_entry(&all)),
            ],
        };
        blocks.extend(self.written.clone());
        blocks
    }
}

fn results(shell: &mut Context, call: &Call) -> Result<Reply> {
    let (stored, player) = (shell.keeper.store.read::<Results>(), player(call)?);
    let mut answers = Vec::new();
    for sitting in &stored.sittings {
        if player.is_none() || sitting.is_by(player.as_deref()) {
            answers.extend(sitting.attempts.iter().map(|attempt| Answer {
                player: sitting.player.clone(),
                entry: attempt.entry.clone(),
                won: attempt.won,
                helped: attempt.helped,
                game: sitting.game.clone(),
                list: sitting.list.clone(),
                date: sitting.date.clone(),
            }));
        }
    }
    let shown = BTreeSet::from_iter(answers.iter().map(entry));
    shell.note_shown(|entry| shown.contains(entry));
    let results = by_entry(&Vec::from_iter(&answers)).concat();
    let results = Vec::from_iter(results.into_iter().cloned());
    let written = call.options.text(CSV).map(|path| {
        let what = count(results.len(), "result");
        export::write(
            shell.session.platform(),
            path,
            &spreadsheet(&results)?,
            &what,
        )
    });
    let written = written.transpose()?;
    Ok(Answers {
        results,
        player,
        written,
    }
    .into())
}

fn name(answer: &Answer) -> &str {
    answer.player.as_deref().unwrap_or(UNNAMED)
}

fn entry(answer: &Answer) -> &str {
    &answer.entry
}

fn by_entry<'a>(lines: &[&'a Answer]) -> Vec<Vec<&'a Answer>> {
    let mut groups = grouped(lines, entry);
    groups.sort_by_key(|group| Reverse(misses(group).count()));
    groups
}

/// The `lines` that share a `key`, whatever its capitals, in alphabetical order of that.
fn grouped<'a>(lines: &[&'a Answer], key: fn(&Answer) -> &str) -> Vec<Vec<&'a Answer>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for line in lines {
        (groups.entry(key(line).to_lowercase()).or_default()).push(*line);
    }
    groups.into_values().collect()
}

fn misses<'a>(lines: &[&'a Answer]) -> impl Iterator<Item = &'a Answer> {
    lines.iter().copied().filter(|attempt| !attempt.won)
}

/// The commonest values of `key` among the misses of `lines`.
fn most_missed<'a>(lines: &[&'a Answer], key: fn(&Answer) -> &str) -> String {
    let mut groups = grouped(&misses(lines).collect::<Vec<_>>(), key);
    groups.sort_by_key(|group| Reverse(group.len()));
    let shown = groups.iter().take(MOST_LISTED).map(|group| key(group[0]));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match groups.len().saturating_sub(MOST_LISTED) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

fn players(groups: &[Vec<&Answer>]) -> Block {
    let rows = groups.iter().map(|lines| {
        let right = || lines.iter().filter(|attempt| attempt.won);
        let helped = right().filter(|attempt| attempt.helped);
        vec![
            name(lines[0]).to_owned(),
            lines.len().to_string(),
            right().count().to_string(),
            helped.count().to_string(),
            most_missed(lines, entry),
        ]
    });
    Table::block(&["Player", "Played", "Right", "With help", "Missed"], rows)
}

fn entries(groups: &[Vec<&Answer>]) -> Block {
    let rows = groups.iter().map(|lines| {
        vec![
            entry(lines[0]).to_owned(),
            lines.len().to_string(),
            misses(lines).count().to_string(),
            most_missed(lines, name),
        ]
    });
    Table::block(&["Entry", "Played", "Missed", "By"], rows)
}

fn spreadsheet(lines: &[Answer]) -> Result<String> {
    let rows = lines.iter().map(|attempt| {
        [
            attempt.player.clone().unwrap_or_default(),
            attempt.entry.clone(),
            attempt.won.to_string(),
            attempt.helped.to_string(),
            attempt.game.clone(),
            attempt.list.clone(),
            attempt.date.clone(),
        ]
    });
    let header = ["player", "entry", "won", "helped", "game", "list", "date"];
    export::sheet(header, rows)
}
