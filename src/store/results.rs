//! The results of quizzes, in a file for each day, so that storing an answer never touches a year of them.

use std::collections::BTreeMap;

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::file::{Store, Stored};
use crate::engine::Options;
use crate::error::{Error, Result, fail};

/// Quizzes that have had an answer, finished or not. None is ever dropped.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Results {
    /// The oldest first.
    pub sittings: Vec<Sitting>,
}

impl Stored for Results {
    const FILE: &'static str = "results-*.json";
    const VERSION: u32 = 2;
}

/// Format 1, which had them all in one file. It is read, and never written.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct UndividedResults {
    sittings: Vec<Sitting>,
}

impl Stored for UndividedResults {
    const FILE: &'static str = "results.json";
    const VERSION: u32 = 1;
}

/// Results as they travel between machines: a stored file, for any days.
#[derive(Serialize, Deserialize)]
struct Exported {
    version: u32,
    sittings: Vec<Sitting>,
}

impl Results {
    /// Adds the answers that are not there yet, and counts them. Of two to one entry in one
    /// sitting, as when two shells have played it, the first counts.
    pub fn add(&mut self, sittings: impl IntoIterator<Item = Sitting>) -> usize {
        let keys = self.sittings.iter().map(|known| known.key.clone());
        let (mut places, mut added) = (FxHashMap::from_iter(keys.zip(0..)), 0);
        for mut sitting in sittings {
            let (answers, next) = (std::mem::take(&mut sitting.answers), self.sittings.len());
            let place = *places.entry(sitting.key.clone()).or_insert(next);
            self.sittings.extend((place == next).then_some(sitting));
            let known = &mut self.sittings[place].answers;
            let mut seen = FxHashSet::from_iter(known.iter().map(|it| it.entry.to_lowercase()));
            let before = known.len();
            known.extend(
                answers
                    .into_iter()
                    .filter(|it| seen.insert(it.entry.to_lowercase())),
            );
            added += known.len() - before;
        }
        added
    }

    /// The text of a file that [`Results::import`] takes.
    pub fn export(&self) -> String {
        let (version, sittings) = (Self::VERSION, self.sittings.clone());
        format!("{:#}\n", serde_json::json!(Exported { version, sittings }))
    }

    /// The results in an exported or stored file, if all of it is sound.
    pub fn import(text: &str) -> Result<Self> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::new(format!(
                "this is no file of results, or is damaged ({cause}). Export it again"
            ))
        };
        let json: serde_json::Value =
            serde_json::from_str(text).map_err(|cause| damaged(&cause))?;
        if json["version"].as_u64() > Some(Self::VERSION.into()) {
            fail!("this is from a newer wordsh. Update wordsh to import it");
        }
        let Exported { sittings, .. } =
            Exported::deserialize(json).map_err(|cause| damaged(&cause))?;
        match sittings
            .iter()
            .find(|it| it.key.is_empty() || it.day().is_none())
        {
            Some(_) => Err(damaged(&"a sitting lacks its key or its date")),
            None => Ok(Self { sittings }),
        }
    }

    /// Gives each name the capitals that it first had, and each answer its number among the
    /// attempts at that entry, which may have been made on several devices.
    fn settle(&mut self) {
        let attempt = |sitting: &Sitting| sitting.answers.iter().map(|it| it.attempt).max();
        (self.sittings).sort_by_cached_key(|sitting| (sitting.date.clone(), attempt(sitting)));
        let (mut names, mut tried) = (
            FxHashMap::default(),
            FxHashMap::<_, FxHashMap<_, u32>>::default(),
        );
        for sitting in &mut self.sittings {
            let name = sitting.player.as_deref().map(caseless);
            sitting.player = names
                .entry(name.clone())
                .or_insert(sitting.player.take())
                .clone();
            let tried = tried
                .entry((name, sitting.list_key().to_owned(), sitting.game.clone()))
                .or_default();
            for answer in &mut sitting.answers {
                let last = tried.entry(answer.entry.to_lowercase()).or_default();
                answer.attempt = answer.attempt.max(last.saturating_add(1));
                *last = answer.attempt;
            }
        }
    }
}

/// One player's way through one list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sitting {
    /// Tells it from all others, in whichever shell it was resumed.
    pub key: String,
    /// The name that `--player` gave.
    pub player: Option<String>,
    /// The game that the entries were played in.
    pub game: String,
    /// What messages call the list.
    pub list: String,
    /// What tells that list from all others. Format 1 has none.
    #[serde(default)]
    pub list_id: Option<String>,
    /// The name of the folder that the list was in.
    #[serde(default)]
    pub folder: Option<String>,
    /// The day on which it began.
    pub date: String,
    /// The options that were given for its game.
    #[serde(default)]
    pub rules: Options,
    /// Whether help was refused.
    #[serde(default)]
    pub no_help: bool,
    /// The entries played so far.
    #[serde(rename = "attempts")]
    pub answers: Vec<Answer>,
}

impl Sitting {
    /// Whether it is this `player`'s, whatever the capitals.
    pub fn is_by(&self, player: Option<&str>) -> bool {
        self.player.as_deref().map(caseless) == player.map(caseless)
    }

    /// What it has in common with the other sittings on its list.
    pub fn list_key(&self) -> &str {
        self.list_id.as_deref().unwrap_or(&self.list)
    }

    /// The day on which it began.
    pub fn day(&self) -> Option<Date> {
        Date::strptime("%Y-%m-%d", &self.date).ok()
    }

    fn file(&self) -> String {
        Results::FILE.replace('*', &self.day().unwrap_or_default().to_string())
    }
}

/// By way of capitals, since the small letter of I depends on the language.
fn caseless(name: &str) -> String {
    name.to_uppercase().replace('İ', "I")
}

/// How one entry went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The word or phrase.
    pub entry: String,
    /// Whether it was found.
    pub won: bool,
    /// Whether it had help, such as `hint`, `clue` or `undo`.
    pub helped: bool,
    /// What was typed and wrong, refused words included.
    #[serde(default)]
    pub wrong: Vec<String>,
    /// The misses, or the wrong guesses in a game that counts no misses.
    #[serde(default)]
    pub misses: u32,
    /// Which of its player's attempts at this entry it is, from 1.
    #[serde(default)]
    pub attempt: u32,
}

/// The lists that have been handed out, by their IDs. A pupil's code names entries by their places in one.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct HandedLists {
    /// Every one.
    pub lists: BTreeMap<String, HandedList>,
}

impl Stored for HandedLists {
    const FILE: &'static str = "lists.json";
    const VERSION: u32 = 1;
}

/// A list without its clues.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HandedList {
    /// What messages call it.
    pub name: String,
    /// In the order of its file.
    pub entries: Vec<String>,
}

impl Store {
    /// Every result, the oldest first.
    pub fn results(&mut self) -> Results {
        let mut sittings = self.read::<UndividedResults>().sittings;
        for name in self.series::<Results>() {
            sittings.extend(self.read_named::<Results>(&name).sittings);
        }
        let mut all = Results::default();
        all.add(sittings);
        all.settle();
        all
    }

    /// Stores the answers of `sitting`, and gives those that count: another shell may have been first.
    pub fn record(&mut self, sitting: &Sitting) -> Vec<Answer> {
        let mut answers = sitting.answers.clone();
        let mut add = |day: &mut Results| {
            day.add([sitting.clone()]);
            let known = day.sittings.iter().find(|known| known.key == sitting.key);
            answers = known.map_or_else(Vec::new, |known| known.answers.clone());
        };
        match sitting.answers.is_empty() {
            true => add(&mut self.read_named(&sitting.file())),
            false => _ = self.update_named(&sitting.file(), add),
        }
        answers
    }

    /// Stores `sittings` from elsewhere, and counts the new answers. None if they cannot be stored.
    pub fn import(&mut self, sittings: Vec<Sitting>) -> Option<usize> {
        let added = self.results().add(sittings.iter().cloned());
        let mut days = BTreeMap::<_, Vec<_>>::new();
        for sitting in sittings.into_iter().filter(|_| added > 0) {
            days.entry(sitting.file()).or_default().push(sitting);
        }
        let store = |(name, sittings): (String, _)| {
            self.update_named(&name, |day: &mut Results| _ = day.add(sittings))
        };
        days.into_iter().all(store).then_some(added)
    }
}
