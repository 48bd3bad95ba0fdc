//! Commands about word lists.

use crate::config::{PHRASES, Registry, load_options};
use crate::engine::{Graded, Kind, Reply, Role, Status, Table, names};
use crate::error::{Result, fail};
use crate::prose::{count, listed};
use crate::shell::command::{Argument, Call, Command, Need, Subject};
use crate::shell::context::Context;
use crate::shell::event::Origin;
use crate::words::Report;

pub static LOAD: Command = Command {
    summary: "Set the word list for the games that follow",
    details: "It reads plain lists, columns, CSV, JSON and Hunspell files in any common encoding, and says what it \
              found. Counts beside the words make the common ones likelier, and meanings become clues. `-` is standard input. `games` lists the dictionaries that have names.",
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

fn load(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &mut shell.session;
    let name = &call.arguments[0];
    let (list, report) = session.registry.load(name, &call.options, &session.watch)?;
    let report = report.unwrap_or_else(|| {
        let mut report = Report::default();
        report.count(&list.words);
        report
    });
    let is_phrases = session.registry.gives_phrases(name, &call.options);

    let mut summary = format!(
        "Read {}",
        count(report.words, if is_phrases { "phrase" } else { "word" })
    );
    summary += &format!(" from {}", list.words.name());
    if report.allowed > 0 {
        summary += &format!(
            ", and {} that may only be guessed",
            count(report.allowed, "more word")
        );
    }
    let skipped: usize = report.skipped.iter().map(|kind| kind.count).sum();
    let mut reply = Reply::default()
        .field("words", report.words)
        .field("skipped", skipped)
        .field("allowed", report.allowed)
        .field("lengths", &report.lengths)
        .field("notes", &report.notes)
        .text(summary + ".");
    if !is_phrases {
        let lengths = report
            .lengths
            .iter()
            .map(|(length, words)| format!("{words}\u{a0}of\u{a0}{length}"));
        reply = reply.aside(format!(
            "By length: {} letters.",
            lengths.collect::<Vec<_>>().join(", ")
        ));
    }
    if !report.notes.is_empty() {
        reply = reply.aside(report.notes.join(" "));
    }
    for kind in &report.skipped {
        reply = reply.text(format!(
            "Skipped {}: {} (such as `{}`).",
            count(kind.count, "entry"),
            kind.reason,
            kind.example
        ));
    }
    if is_phrases {
        reply = reply.text(players_of_phrases(&session.registry));
    }
    if session
        .round()
        .is_ok_and(|round| round.status() == Status::Playing)
    {
        reply = reply.aside("The running game keeps its own list; the next one uses this.");
    }
    session.set_list(list);
    Ok(reply)
}

/// Most games ignore a list of phrases, which would otherwise seem not to have been loaded.
fn players_of_phrases(registry: &Registry) -> String {
    let games = (registry.games.iter())
        .filter(|game| game.defaults.flag(PHRASES) && !game.defaults.has(names::DICTIONARY));
    let mut commands: Vec<_> = games.map(|game| format!("`{} start`", game.name)).collect();
    commands.push("`hangman start --phrases`".to_owned());
    format!(
        "Play them with {}. Other games keep their list of words, which `load` sets without --phrases.",
        listed(&commands, "or")
    )
}

/// The longest table that `list` draws.
const MOST_ROWS: usize = 100_000;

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
    let playing = session
        .round()
        .ok()
        .filter(|round| round.status() == Status::Playing);
    let is_used = |text: &String| {
        session.dealer.has_used(text)
            && playing.is_none_or(|round| !round.deal().secrets.contains(text))
    };
    let mut reply = Reply::default();
    // On a huge list these take far more time and memory than the rest, and the screen needs none.
    if shell.run_options.json || shell.origin == Origin::Script {
        let object = |entry: &Graded| {
            session.watch.check()?;
            Ok(
                serde_json::json!({"text": entry.text, "letters": entry.distinct_letters, "level": entry.level, "used": is_used(&entry.text)}),
            )
        };
        let objects = entries.iter().map(object).collect::<Result<Vec<_>>>()?;
        reply.fields.insert("entries".to_owned(), objects.into());
    }
    let rows = entries.iter().take(MOST_ROWS).map(|entry| {
        let used = if is_used(&entry.text) {
            "used"
        } else {
            "unused"
        };
        vec![
            entry.level.to_string(),
            entry.distinct_letters.to_string(),
            used.to_owned(),
            entry.text.clone(),
        ]
    });
    let header = ["Level", "Distinct letters", "Used?", "Entry"];
    let left_out = (entries.len() > MOST_ROWS).then(|| {
        format!(
            "Of {1}, the first {0} are shown. `--level` and `--length` narrow them, and `wordsh --json` gives all.",
            count(MOST_ROWS, "entry"),
            count(entries.len(), "entry")
        )
    });
    Ok(reply.block(Table::block(&header, rows)).warning(left_out))
}
