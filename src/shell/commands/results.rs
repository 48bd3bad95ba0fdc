//! The `results` command: what quizzes have shown, and carrying that between machines.

mod grid;
mod import;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use self::grid::{Grid, Labels, UNNAMED};
use super::quiz::{PLAYER, player};
use crate::config::list_id;
use crate::engine::{Block, Kind, OptionSpec, Options, Reply, Report};
use crate::error::{Result, fail};
use crate::prose::{count, listed};
use crate::shell::command::{Argument, Call, Command, Need};
use crate::shell::context::Context;
use crate::shell::export;
use crate::shell::session::Session;
use crate::store::{Results, Sitting};

const LIST: &str = "list";
const SINCE: &str = "since";
const CSV: &str = "csv";
const ROWS: &str = "rows";
const EXPORT: &str = "export";
const IMPORT: &str = "import";

pub static RESULTS: Command = Command {
    summary: "Show quiz results: a grid of pupils by entries, and the hardest words",
    details: "Each list and game has a grid of its own, with first attempts apart from retries. Every quiz counts, one \
              from a pipe or file too. `--import` takes files from `--export` or the web page, and any text with pupils' codes in it.",
    arguments: &[Argument(Kind::File, Need::Many)],
    options: &[
        OptionSpec::new(PLAYER, Kind::Text("NAME"), "Only this player's"),
        OptionSpec::new(LIST, Kind::Text("NAME"), "Only those on this list"),
        OptionSpec::new(
            SINCE,
            Kind::Text("YYYY-MM-DD"),
            "Only those from this day on",
        ),
        OptionSpec::new(CSV, Kind::Output, "Write the grid as a spreadsheet"),
        OptionSpec::new(
            ROWS,
            Kind::Flag,
            "Give that spreadsheet a row for each answer instead",
        ),
        OptionSpec::new(
            EXPORT,
            Kind::Output,
            "Write them for another machine to import",
        ),
        OptionSpec::new(
            IMPORT,
            Kind::File,
            "Add the results in this file, and in any that follow",
        )
        .repeated(),
        export::FORCE,
    ],
    examples: &["results", "results --since 2026-09-01 --csv term.csv"],
    ..Command::new("results", results)
};

/// One answer, with the sitting that it belongs to.
#[derive(Serialize)]
struct Row {
    player: Option<String>,
    entry: String,
    won: bool,
    helped: bool,
    game: String,
    list: String,
    date: String,
    /// What was typed and wrong.
    attempts: Vec<String>,
    misses: u32,
    attempt: u32,
    rules: Options,
    no_help: bool,
}

/// The results that were asked for.
#[derive(Serialize)]
struct Shown {
    /// The entries that were missed most come first.
    results: Vec<Row>,
    grids: Vec<Grid>,
    #[serde(skip)]
    written: Vec<Block>,
    #[serde(skip)]
    is_filtered: bool,
}

impl Report for Shown {
    fn blocks(&self) -> Vec<Block> {
        let grids = Vec::from_iter(self.grids.iter().map(Grid::blocks));
        let mut blocks = match (&grids[..], self.is_filtered) {
            ([], true) => vec![Block::text(
                "No results fit all of that. `results` alone shows those that there are.",
            )],
            ([], false) => vec![Block::text(
                "No results yet. `load FILE`, then `quiz`, makes some.",
            )],
            _ => [grids.join(&Block::Gap), vec![Block::faint(grid::LEGEND)]].concat(),
        };
        blocks.extend(self.written.clone());
        blocks
    }
}

fn results(shell: &mut Context, call: &Call) -> Result<Reply> {
    let options = &call.options;
    if let (Some(word), false) = (call.first(), options.has(IMPORT)) {
        fail!(
            "`results` takes no `{word}` by itself. Put `--{IMPORT}`, `--{LIST}` or `--{PLAYER}` before it."
        );
    }
    if options.flag(ROWS) && !options.has(CSV) {
        fail!("`--{ROWS}` is a form of the spreadsheet. Add `--{CSV} FILE`.");
    }
    let imported = (options.has(IMPORT))
        .then(|| import::files(shell, &[options.texts(IMPORT), &call.arguments].concat()))
        .transpose()?;
    if imported.is_some() && options.iter().count() == 1 {
        return Ok(Reply::of(imported));
    }
    let mut sittings = shell.keeper.store.results().sittings;
    let (labels, before) = (Labels::of(&sittings), sittings.len());
    filter(&mut sittings, call, &labels, &shell.session)?;
    let (results, grids) = (rows(&sittings, &labels), Grid::all(&sittings, &labels));
    let shown = FxHashSet::from_iter(results.iter().map(|row| row.entry.to_lowercase()));
    shell.note_shown(|entry| shown.contains(&entry.to_lowercase()));

    let (platform, what) = (shell.session.platform(), count(results.len(), "result"));
    let (mut written, is_filtered) = (Vec::new(), sittings.len() < before);
    if let Some(path) = options.text(CSV) {
        let table = match options.flag(ROWS) {
            true => row_table(&results),
            false => Vec::from_iter(grids.iter().map(Grid::table)).join(&vec![String::new()]),
        };
        written.push(export::write(
            platform,
            path,
            &export::table(table)?,
            &what,
        )?);
    }
    if let Some(path) = options.text(EXPORT) {
        written.push(export::write(
            platform,
            path,
            &Results { sittings }.export(),
            &what,
        )?);
    }
    Ok(Reply::of(imported).and(Shown {
        results,
        grids,
        written,
        is_filtered,
    }))
}

/// Keeps the sittings that `call` asks for. A name that none has is an error.
fn filter(
    sittings: &mut Vec<Sitting>,
    call: &Call,
    labels: &Labels,
    session: &Session,
) -> Result<()> {
    let player = player(call)?;
    if let Some(name) = player.as_deref().filter(|_| !sittings.is_empty())
        && !sittings.iter().any(|sitting| sitting.is_by(Some(name)))
    {
        let names = BTreeSet::from_iter(
            sittings
                .iter()
                .map(|it| it.player.as_deref().unwrap_or(UNNAMED)),
        );
        fail!(
            "Nobody called {name} has results. Those who do are {}.",
            listed(&Vec::from_iter(names), "and")
        );
    }
    if let Some(name) = call.options.text(LIST).filter(|_| !sittings.is_empty()) {
        let keys = lists_called(name, sittings, labels, session);
        if keys.is_empty() {
            let names = BTreeSet::from_iter(sittings.iter().map(|it| labels.of_list(it)));
            fail!(
                "No list called {name} has results. Those that do are {}.",
                listed(&Vec::from_iter(names), "and")
            );
        }
        sittings.retain(|sitting| keys.contains(sitting.list_key()));
    }
    if let Some(text) = call.options.text(SINCE) {
        let Some(since) = Date::strptime("%Y-%m-%d", text)
            .ok()
            .filter(|day| day.year() >= 1000)
        else {
            fail!("`{text}` is not a date. Write year, month and day, as in 2026-01-31.");
        };
        sittings.retain(|sitting| sitting.day() >= Some(since));
    }
    sittings.retain(|sitting| player.is_none() || sitting.is_by(player.as_deref()));
    Ok(())
}

/// The lists that `name` stands for: the one with that label or those contents, or else all of that name.
fn lists_called(
    name: &str,
    sittings: &[Sitting],
    labels: &Labels,
    session: &Session,
) -> BTreeSet<String> {
    let path = Path::new(name);
    let file = (session.platform().is_file(path)).then(|| session.read(name, &Options::default()));
    let id = file.and_then(Result::ok).map(|list| list_id(&list.items()));
    let is_same =
        |one: &Path, other: &str| one.to_string_lossy().to_lowercase() == other.to_lowercase();
    let is_named = |it: &Sitting| {
        let own = Path::new(&it.list);
        let in_folder = it.folder.as_ref().map(|folder| Path::new(folder).join(own));
        is_same(own, name)
            || is_same(&own.with_extension(""), name)
            || in_folder.is_some_and(|own| path.ends_with(own))
    };
    let tests: [&dyn Fn(&Sitting) -> bool; 3] = [
        &|it| labels.of_list(it) == name || it.list_key() == name,
        &|it| id.is_some() && it.list_id == id,
        &is_named,
    ];
    let keys = tests.map(|test| {
        BTreeSet::from_iter(
            sittings
                .iter()
                .filter(|it| test(it))
                .map(|it| it.list_key().to_owned()),
        )
    });
    keys.into_iter()
        .find(|keys| !keys.is_empty())
        .unwrap_or_default()
}

fn rows(sittings: &[Sitting], labels: &Labels) -> Vec<Row> {
    let (mut rows, mut missed) = (Vec::new(), FxHashMap::<_, usize>::default());
    for sitting in sittings {
        for answer in &sitting.answers {
            *missed.entry(answer.entry.to_lowercase()).or_default() += usize::from(!answer.won);
            rows.push(Row {
                player: sitting.player.clone(),
                entry: answer.entry.clone(),
                won: answer.won,
                helped: answer.helped,
                game: sitting.game.clone(),
                list: labels.of_list(sitting).to_owned(),
                date: sitting.date.clone(),
                attempts: answer.wrong.clone(),
                misses: answer.misses,
                attempt: answer.attempt,
                rules: sitting.rules.clone(),
                no_help: sitting.no_help,
            });
        }
    }
    rows.sort_by_cached_key(|row| {
        let entry = row.entry.to_lowercase();
        (Reverse(missed.get(&entry).copied()), entry)
    });
    rows
}

fn row_table(rows: &[Row]) -> Vec<Vec<String>> {
    let header = [
        "player", "entry", "won", "helped", "game", "list", "date", "attempt", "misses", "typed",
    ];
    let cells = |row: &Row| {
        vec![
            row.player.clone().unwrap_or_default(),
            row.entry.clone(),
            row.won.to_string(),
            row.helped.to_string(),
            row.game.clone(),
            row.list.clone(),
            row.date.clone(),
            row.attempt.to_string(),
            row.misses.to_string(),
            row.attempts.join(", "),
        ]
    };
    [header.map(str::to_owned).into()]
        .into_iter()
        .chain(rows.iter().map(cells))
        .collect()
}
