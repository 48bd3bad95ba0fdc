//! The `results` command: what quizzes have shown, by player and by entry.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::quiz::{PLAYER, player};
use crate::engine::{Block, Kind, OptionSpec, Reply, Table};
use crate::error::Result;
use crate::prose::count;
use crate::shell::command::{Call, Command};
use crate::shell::context::Context;
use crate::shell::export;
use crate::store::{Attempt, Results, Sitting};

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
    ],
    examples: &["results", "results --player Ann --csv ann.csv"],
    ..Command::new("results", results)
};

/// An attempt, with the sitting that it belongs to.
type Line<'a> = (&'a Sitting, &'a Attempt);

fn results(shell: &mut Context, call: &Call) -> Result<Reply> {
    let (stored, player) = (shell.keeper.store.read::<Results>(), player(call)?);
    let sittings = stored.sittings.iter();
    let lines: Vec<Line<'_>> = sittings
        .filter(|sitting| player.is_none() || sitting.is_by(player.as_deref()))
        .flat_map(|sitting| sitting.attempts.iter().map(move |one| (sitting, one)))
        .collect();
    let asked = shell
        .session
        .round()
        .ok()
        .and_then(|round| round.deal().secrets.first());
    if lines
        .iter()
        .any(|(_, attempt)| Some(&attempt.entry) == asked)
    {
        shell.note_help_in_quiz();
    }
    let by_player = grouped(&lines, name);
    let mut by_entry = grouped(&lines, entry);
    by_entry.sort_by_key(|group| Reverse(misses(group).count()));
    let lines = by_entry.concat();

    let objects = lines.iter().map(|(sitting, attempt)| {
        serde_json::json!({
            "player": sitting.player, "entry": attempt.entry, "won": attempt.won, "helped": attempt.helped,
            "game": sitting.game, "list": sitting.list, "date": sitting.date,
        })
    });
    let mut reply = Reply::default().field("results", objects.collect::<Vec<_>>());
    reply = match (&lines[..], player) {
        ([], Some(player)) => reply.text(format!(
            "No results for {player}. `results` alone shows who has some."
        )),
        ([], None) => reply.text("No results yet. `load FILE`, then `quiz`, makes some."),
        _ => (reply.block(players(&by_player)).block(Block::Gap)).block(entries(&by_entry)),
    };
    if let Some(path) = call.options.text(CSV) {
        let what = count(lines.len(), "result");
        reply = reply.block(export::write(
            shell.session.platform(),
            path,
            &spreadsheet(&lines)?,
            &what,
        )?);
    }
    Ok(reply)
}

fn name<'a>((sitting, _): &Line<'a>) -> &'a str {
    sitting.player.as_deref().unwrap_or(UNNAMED)
}

fn entry<'a>((_, attempt): &Line<'a>) -> &'a str {
    &attempt.entry
}

/// The `lines` that share a `key`, whatever its capitals, in alphabetical order of that.
fn grouped<'a>(lines: &[Line<'a>], key: fn(&Line<'a>) -> &'a str) -> Vec<Vec<Line<'a>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for line in lines {
        (groups.entry(key(line).to_lowercase()).or_default()).push(*line);
    }
    groups.into_values().collect()
}

fn misses<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> {
    lines.iter().copied().filter(|(_, attempt)| !attempt.won)
}

/// The commonest values of `key` among the misses of `lines`.
fn most_missed<'a>(lines: &[Line<'a>], key: fn(&Line<'a>) -> &'a str) -> String {
    let mut groups = grouped(&misses(lines).collect::<Vec<_>>(), key);
    groups.sort_by_key(|group| Reverse(group.len()));
    let shown = groups.iter().take(MOST_LISTED).map(|group| key(&group[0]));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match groups.len().saturating_sub(MOST_LISTED) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

fn players(groups: &[Vec<Line<'_>>]) -> Block {
    let rows = groups.iter().map(|lines| {
        let right = || lines.iter().filter(|(_, attempt)| attempt.won);
        let helped = right().filter(|(_, attempt)| attempt.helped);
        vec![
            name(&lines[0]).to_owned(),
            lines.len().to_string(),
            right().count().to_string(),
            helped.count().to_string(),
            most_missed(lines, entry),
        ]
    });
    Table::block(&["Player", "Played", "Right", "With help", "Missed"], rows)
}

fn entries(groups: &[Vec<Line<'_>>]) -> Block {
    let rows = groups.iter().map(|lines| {
        vec![
            entry(&lines[0]).to_owned(),
            lines.len().to_string(),
            misses(lines).count().to_string(),
            most_missed(lines, name),
        ]
    });
    Table::block(&["Entry", "Played", "Missed", "By"], rows)
}

fn spreadsheet(lines: &[Line<'_>]) -> Result<String> {
    let rows = lines.iter().map(|(sitting, attempt)| {
        [
            sitting.player.clone().unwrap_or_default(),
            attempt.entry.clone(),
            attempt.won.to_string(),
            attempt.helped.to_string(),
            sitting.game.clone(),
            sitting.list.clone(),
            sitting.date.clone(),
        ]
    });
    let header = ["player", "entry", "won", "helped", "game", "list", "date"];
    export::sheet(header, rows)
}
