//! Results as a grid of pupils by entries, one for each list and game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::engine::{Block, Table};
use crate::prose::count;
use crate::store::{Answer, Sitting};

/// Stands for the player of a quiz without `--player`.
pub const UNNAMED: &str = "(no name)";
/// What the marks of a grid mean.
pub const LEGEND: &str =
    "✓ right, h right with help, ✗ missed, · not played. The numbers are those of the entries.";
/// More entries than this would not fit across 80 columns.
const ACROSS: usize = 14;
/// How many wrong spellings of one entry are named.
const MOST_NAMED: usize = 3;

/// What each list is called, so that two with one file name can be told apart.
pub struct Labels(FxHashMap<String, String>);

impl Labels {
    pub fn of(sittings: &[Sitting]) -> Self {
        let mut firsts = FxHashMap::default();
        for sitting in sittings {
            firsts.entry(sitting.list_key()).or_insert(sitting);
        }
        let ways: [fn(&Sitting) -> String; 4] = [
            |it| it.list.clone(),
            |it| {
                it.folder
                    .iter()
                    .fold(it.list.clone(), |name, folder| format!("{folder}/{name}"))
            },
            |it| format!("{} of {}", it.list, it.date),
            |it| format!("{} of {} ({})", it.list, it.date, it.list_key()),
        ];
        let mut labels = FxHashMap::default();
        for way in ways {
            let mut uses = FxHashMap::<_, usize>::default();
            firsts
                .values()
                .for_each(|it| *uses.entry(way(it)).or_default() += 1);
            for (&key, first) in firsts.iter().filter(|(_, it)| uses[&way(it)] == 1) {
                labels.entry(key.to_owned()).or_insert_with(|| way(first));
            }
        }
        Self(labels)
    }

    pub fn of_list<'a>(&'a self, sitting: &'a Sitting) -> &'a str {
        self.0.get(sitting.list_key()).unwrap_or(&sitting.list)
    }
}

/// All that was answered on one list in one game.
#[derive(Serialize)]
pub struct Grid {
    list: String,
    game: String,
    /// Its columns, in the order in which they were first played.
    entries: Vec<Column>,
    /// A row for each pupil, by name.
    first: Vec<Attempt>,
    /// A row for each later attempt of each.
    retries: Vec<Attempt>,
}

/// One entry, and how it went at first attempts.
#[derive(Default, Serialize)]
struct Column {
    entry: String,
    played: usize,
    missed: usize,
    /// The wrong words that were typed for it, each with how often, the commonest first.
    misspellings: Vec<(String, usize)>,
}

/// One pupil's first, second or later answers.
#[derive(Default, Serialize)]
struct Attempt {
    player: Option<String>,
    attempt: u32,
    date: String,
    played: usize,
    right: usize,
    /// One for each entry; none where it was not played.
    cells: Vec<Option<Answer>>,
}

impl Grid {
    /// The grids of `sittings`, in the order in which each was begun.
    pub fn all(sittings: &[Sitting], labels: &Labels) -> Vec<Self> {
        let (mut places, mut groups) = (FxHashMap::default(), Vec::<Vec<_>>::new());
        for sitting in sittings.iter().filter(|it| !it.answers.is_empty()) {
            let place = *places
                .entry((sitting.list_key(), &sitting.game))
                .or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(sitting);
        }
        groups.iter().map(|group| Self::of(group, labels)).collect()
    }

    fn of(sittings: &[&Sitting], labels: &Labels) -> Self {
        let (mut places, mut entries) = (FxHashMap::default(), Vec::<Column>::new());
        let (mut rows, mut typed) = (BTreeMap::<_, Attempt>::new(), BTreeMap::<_, usize>::new());
        for sitting in sittings {
            let name = sitting.player.as_deref().map(str::to_lowercase);
            for answer in &sitting.answers {
                let place = *places
                    .entry(answer.entry.to_lowercase())
                    .or_insert(entries.len());
                entries.resize_with(entries.len().max(place + 1), || Column {
                    entry: answer.entry.clone(),
                    ..Column::default()
                });
                let row = rows
                    .entry((name.clone(), answer.attempt))
                    .or_insert_with(|| Attempt {
                        player: sitting.player.clone(),
                        attempt: answer.attempt,
                        date: sitting.date.clone(),
                        ..Attempt::default()
                    });
                row.cells.resize(row.cells.len().max(place + 1), None);
                row.cells[place] = Some(answer.clone());
                row.played += 1;
                row.right += usize::from(answer.won);
                entries[place].played += usize::from(answer.attempt == 1);
                entries[place].missed += usize::from(answer.attempt == 1 && !answer.won);
                // A single letter is a miss in Hangman, and no spelling.
                for word in answer.wrong.iter().filter(|it| it.chars().nth(1).is_some()) {
                    *typed.entry((place, word)).or_default() += 1;
                }
            }
        }
        for ((place, word), times) in typed {
            entries[place].misspellings.push((word.clone(), times));
        }
        for column in &mut entries {
            column
                .misspellings
                .sort_by_key(|&(_, times)| Reverse(times));
        }
        rows.values_mut()
            .for_each(|row| row.cells.resize(entries.len(), None));
        let (first, retries) = rows.into_values().partition(|row| row.attempt == 1);
        Self {
            list: labels.of_list(sittings[0]).to_owned(),
            game: sittings[0].game.clone(),
            entries,
            first,
            retries,
        }
    }

    /// The grid, its retries, and its entries from the hardest.
    pub fn blocks(&self) -> Vec<Block> {
        let pupils = count(self.first.len(), "pupil");
        let mut blocks = vec![Block::strong(format!(
            "{}, {}: {pupils}",
            self.list, self.game
        ))];
        for (title, rows) in [("First attempt", &self.first), ("Retry", &self.retries)] {
            for start in (0..self.entries.len())
                .step_by(ACROSS)
                .filter(|_| !rows.is_empty())
            {
                let columns = start..self.entries.len().min(start + ACROSS);
                let numbers = columns.clone().map(|place| (place + 1).to_string());
                let row = |row: &Attempt| {
                    let marks = row.cells[columns.clone()]
                        .iter()
                        .map(|cell| mark(cell.as_ref()).to_owned());
                    let score = format!("{}/{}", row.right, row.played);
                    [row.name().to_owned(), score]
                        .into_iter()
                        .chain(marks)
                        .collect()
                };
                let table = Table {
                    header: [title, "Right"]
                        .map(str::to_owned)
                        .into_iter()
                        .chain(numbers)
                        .collect(),
                    rows: rows.iter().map(row).collect(),
                };
                blocks.extend([Block::Table(table), Block::Gap]);
            }
        }
        let mut hardest = Vec::from_iter((1..).zip(&self.entries));
        hardest.sort_by_key(|(_, column)| Reverse(column.missed));
        let row = |(number, column): (usize, &Column)| {
            let named =
                column
                    .misspellings
                    .iter()
                    .take(MOST_NAMED)
                    .map(|(word, times)| match times {
                        1 => word.clone(),
                        _ => format!("{word} ×{times}"),
                    });
            let missed = format!("{}/{}", column.missed, column.played);
            vec![
                number.to_string(),
                column.entry.clone(),
                missed,
                Vec::from_iter(named).join(", "),
            ]
        };
        blocks.push(Table::block(
            &["", "Hardest first", "Missed", "Typed instead"],
            hardest.into_iter().map(row),
        ));
        blocks
    }

    /// The same as the cells of a spreadsheet.
    pub fn table(&self) -> Vec<Vec<String>> {
        let header = [
            "Pupil", "List", "Game", "Date", "Attempt", "Right", "Played",
        ]
        .map(str::to_owned);
        let header = header
            .into_iter()
            .chain(self.entries.iter().map(|it| it.entry.clone()));
        let cell = |cell: &Option<Answer>| match cell {
            None => String::new(),
            Some(Answer {
                won: true,
                helped: true,
                ..
            }) => "right with help".to_owned(),
            Some(Answer { won: true, .. }) => "right".to_owned(),
            Some(answer) if answer.wrong.is_empty() => "missed".to_owned(),
            Some(answer) => format!("missed: {}", answer.wrong.join(", ")),
        };
        let row = |row: &Attempt| {
            let texts = [row.name(), &self.list, &self.game, &row.date].map(str::to_owned);
            let numbers = [row.attempt as usize, row.right, row.played].map(|it| it.to_string());
            (texts
                .into_iter()
                .chain(numbers)
                .chain(row.cells.iter().map(cell)))
            .collect()
        };
        [header.collect()]
            .into_iter()
            .chain(self.first.iter().chain(&self.retries).map(row))
            .collect()
    }
}

impl Attempt {
    fn name(&self) -> &str {
        self.player.as_deref().unwrap_or(UNNAMED)
    }
}

fn mark(answer: Option<&Answer>) -> &'static str {
    match answer.map(|answer| (answer.won, answer.helped)) {
        None => "·",
        Some((true, false)) => "✓",
        Some((true, true)) => "h",
        Some((false, _)) => "✗",
    }
}
