//! A script's scores, asked for once and tabulated for the solver.

use std::collections::BTreeMap;
use std::iter::Zip;
use std::slice::{ChunksMut, Iter};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rhai::{Dynamic, ImmutableString};
use rustc_hash::FxHashMap;

use super::{Match, SCORE};
use crate::error::{Error, Result, fail};
use crate::script::api::Outcome as Called;
use crate::script::data::{described, text_of};
use crate::script::guard::roomy_thread;
use crate::script::runner::Hooks;
use crate::solver::{Outcome, Space};
use crate::words::{Entry, Lexicon, WordId, WordSet};

/// The feedback for guessing the secret itself. Its score will not do, as anagrams in Jotto show.
pub const WON: &str = "won";
const LABEL: &str = "label";
const SYMMETRIC: &str = "symmetric";

/// What `score` returned.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Score {
    Number(i64),
    Text(ImmutableString),
}

/// One kind of feedback.
pub struct Mark {
    /// The score, written out.
    pub score: String,
    /// What the player is shown.
    pub label: String,
}

/// Calls `score`, and numbers the kinds of feedback as they turn up.
pub struct Marker<'a> {
    game: &'a Match,
    numbers: FxHashMap<Score, usize>,
    pub marks: Vec<Mark>,
}

impl<'a> Marker<'a> {
    pub fn new(game: &'a Match) -> Self {
        Self {
            game,
            numbers: FxHashMap::default(),
            marks: Vec::new(),
        }
    }

    /// For each of `secrets`, where in `marks` the feedback for `guess` is.
    pub fn row(
        &mut self,
        guess: &str,
        secrets: impl Iterator<Item = Dynamic>,
    ) -> Result<Vec<usize>> {
        let guess = Dynamic::from(ImmutableString::from(guess));
        self.game.runner.with_hooks(SCORE, None, |hooks| {
            secrets
                .map(|secret| self.number(hooks, &guess, &secret))
                .collect()
        })
    }

    fn number(
        &mut self,
        hooks: &mut Hooks<'_>,
        guess: &Dynamic,
        secret: &Dynamic,
    ) -> Called<usize> {
        let value = hooks.call(SCORE, [guess.clone(), secret.clone()])?;
        let refusal = |hook: &str, value: &Dynamic, remedy: &str| {
            let value = described(value);
            Error::new(format!(
                "`{hook}` returned {value} for the guess {guess:?} and the secret {secret:?}. {remedy}"
            ))
        };
        let score = (value.as_int().map(Score::Number))
            .or_else(|_| {
                value
                    .as_immutable_string_ref()
                    .map(|text| Score::Text(text.clone()))
            })
            .map_err(|_| refusal(SCORE, &value, "Return a string or an integer."))?;
        if let Some(&number) = self.numbers.get(&score) {
            return Ok(number);
        }
        let mut label = value.to_string();
        if self.game.rules.has(LABEL) {
            let own = hooks.call(LABEL, [value.clone()])?;
            label = text_of(&own).ok_or_else(|| refusal(LABEL, &own, "Return a string."))?;
        }
        if label == WON && guess.to_string() != secret.to_string() {
            return Err(refusal(
                SCORE,
                &value,
                "Only the secret itself wins, so choose another feedback.",
            )
            .into());
        }
        self.numbers.insert(score, self.marks.len());
        self.marks.push(Mark {
            score: value.to_string(),
            label,
        });
        Ok(self.marks.len() - 1)
    }
}

/// Outcomes by their labels, shared by the threads that fill a table.
#[derive(Default)]
struct Labels(BTreeMap<String, u16>);

impl Labels {
    fn outcome(&mut self, label: &str) -> Result<u16> {
        let Ok(next) = u16::try_from(self.0.len() + 1) else {
            fail!(
                "`{SCORE}` gives more than {} different results. The solver needs fewer.",
                u16::MAX
            );
        };
        Ok(*self.0.entry(label.to_owned()).or_insert(next))
    }
}

/// The outcome of each guess against each possible secret. Outcome 0 is the win.
pub struct Table {
    pub space: Space,
    labels: Vec<String>,
}

/// The cell of a word that is never the secret: any outcome but the win will do.
const UNUSED: u16 = 1;

impl Table {
    /// Asks the script for every score, on all cores.
    ///
    /// The threads are not rayon's, which may all be waiting for this very table.
    pub fn make(game: &Match) -> Result<Self> {
        let words = &game.rules.tabulated;
        let size = words.len();
        let claims_symmetry =
            game.rules.has(SYMMETRIC) && game.runner.call(SYMMETRIC, [])?.as_bool() == Ok(true);
        let mut cells = vec![UNUSED; size * size];
        let filling = Filling {
            game,
            mirrored: claims_symmetry && game.rules.secrets.len() == size,
            rows: Mutex::new(words.ids().iter().zip(cells.chunks_mut(size.max(1)))),
            labels: Mutex::default(),
            scored: AtomicU64::new(0),
            failed: AtomicBool::new(false),
        };
        let failures = std::thread::scope(|scope| {
            let start = |_| roomy_thread().spawn_scoped(scope, || filling.work().err());
            let threads: Vec<_> = (0..rayon::current_num_threads()).map(start).collect();
            let lost = || {
                Some((
                    WordId(0),
                    Error::new("A thread for the table of scores failed. Try `--threads 1`."),
                ))
            };
            let finish = |thread: std::io::Result<std::thread::ScopedJoinHandle<'_, _>>| {
                thread
                    .ok()
                    .and_then(|thread| thread.join().ok())
                    .unwrap_or_else(lost)
            };
            threads.into_iter().filter_map(finish).collect::<Vec<_>>()
        });
        // Rows are handed out in order, so the first to fail is the same on every run.
        if let Some((_, error)) = failures.into_iter().min_by_key(|(row, _)| *row) {
            return Err(error);
        }
        let Filling {
            mirrored, labels, ..
        } = filling;
        if mirrored {
            mirror(&mut cells, size);
        }
        Ok(Self::numbered(
            words.lexicon(),
            cells,
            labels.into_inner().unwrap_or_default(),
        ))
    }

    /// Renumbers the outcomes by their labels, so that it does not matter which turned up first.
    fn numbered(lexicon: &Arc<Lexicon>, mut cells: Vec<u16>, labels: Labels) -> Self {
        let mut renumbered = vec![UNUSED; labels.0.len() + 2];
        renumbered[0] = 0;
        for (&old, new) in labels.0.values().zip(1..=u16::MAX) {
            renumbered[usize::from(old)] = new;
        }
        cells
            .iter_mut()
            .for_each(|cell| *cell = renumbered[usize::from(*cell)]);
        Self {
            space: Space::tabulated(Arc::clone(lexicon), cells),
            labels: [WON.to_owned()]
                .into_iter()
                .chain(labels.0.into_keys())
                .collect(),
        }
    }

    /// A table of `candidates` alone as secrets, with a row for `guess`, which this one lacks.
    pub fn with_guess(
        &self,
        game: &Match,
        guess: &str,
        candidates: &WordSet,
    ) -> Result<(Self, WordSet)> {
        let old = self.space.lexicon();
        let entry = |id| Entry {
            weight: old.weight(id) as f32,
            ..Entry::plain(old.spelling(id))
        };
        let entries = old.ids().map(entry).chain([Entry::plain(guess)]);
        let lexicon = Arc::new(Lexicon::new(old.language().clone(), entries));
        let secrets = WordSet::whole(&lexicon).filter(|word| candidates.contains(word));
        let mut labels = Labels(self.labels[1..].iter().cloned().zip(1..=u16::MAX).collect());
        let mut marker = Marker::new(game);
        let own_row = marker.row(guess, secrets.iter().map(Into::into))?;
        let own_row = own_row
            .into_iter()
            .map(|number| labels.outcome(&marker.marks[number].label));
        let own_row = own_row.collect::<Result<Vec<_>>>()?;

        let mut cells = vec![UNUSED; lexicon.len() * lexicon.len()];
        for (id, row) in lexicon.ids().zip(cells.chunks_mut(lexicon.len())) {
            let known = old.find(lexicon.letters(id));
            for ((&new, &old), &own) in secrets.ids().iter().zip(candidates.ids()).zip(&own_row) {
                row[new.index()] =
                    known.map_or(own, |known| self.space.outcome(known, old).0 as u16);
            }
            row[id.index()] = 0;
        }
        Ok((Self::numbered(&lexicon, cells, labels), secrets))
    }

    /// An outcome as the player is shown it.
    pub fn label(&self, outcome: Outcome) -> String {
        self.labels
            .get(outcome.0 as usize)
            .cloned()
            .unwrap_or_default()
    }
}

/// Copies the cells below the diagonal to above it, in tiles that fit the cache.
fn mirror(cells: &mut [u16], size: usize) {
    const TILE: usize = 64;
    for first in (0..size).step_by(TILE) {
        for row in first..size {
            for column in first..row.min(first + TILE) {
                cells[column * size + row] = cells[row * size + column];
            }
        }
    }
}

type Rows<'a> = Zip<Iter<'a, WordId>, ChunksMut<'a, u16>>;

/// The work of making a table, as its threads share it.
struct Filling<'a> {
    game: &'a Match,
    /// Whether only the cells below the diagonal are asked for.
    mirrored: bool,
    rows: Mutex<Rows<'a>>,
    labels: Mutex<Labels>,
    scored: AtomicU64,
    failed: AtomicBool,
}

impl Filling<'_> {
    /// Fills rows until there is none left. A failure comes with its row.
    fn work(&self) -> Result<(), (WordId, Error)> {
        let Match {
            rules,
            runner,
            name,
            ..
        } = self.game;
        let secrets = rules.secrets.ids();
        let texts: Vec<Dynamic> = rules.secrets.iter().map(Into::into).collect();
        let total = match self.mirrored {
            true => secrets.len() * secrets.len().saturating_sub(1) / 2,
            false => secrets.len() * (rules.tabulated.len() - 1),
        };
        let task = format!("scoring {name}");
        let mut marker = Marker::new(self.game);
        let mut outcomes = Vec::new();
        let mut fill = |guess: WordId, row: &mut [u16]| {
            runner.watch.check()?;
            let is_asked = |&at: &usize| secrets[at] != guess;
            let columns = (0..if self.mirrored {
                guess.index()
            } else {
                secrets.len()
            })
                .filter(is_asked);
            let spelling = rules.tabulated.lexicon().spelling(guess);
            let numbers = marker.row(spelling, columns.clone().map(|at| texts[at].clone()))?;
            for mark in &marker.marks[outcomes.len()..] {
                outcomes.push(
                    self.labels
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .outcome(&mark.label)?,
                );
            }
            columns
                .zip(&numbers)
                .for_each(|(at, &number)| row[secrets[at].index()] = outcomes[number]);
            row[guess.index()] = 0;
            let before = self
                .scored
                .fetch_add(numbers.len() as u64, Ordering::Relaxed);
            runner
                .watch
                .progress(&task, before + numbers.len() as u64, total as u64);
            Ok(())
        };
        while !self.failed.load(Ordering::Relaxed) {
            let Some((&guess, row)) = self
                .rows
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()
            else {
                break;
            };
            fill(guess, row).map_err(|error| {
                self.failed.store(true, Ordering::Relaxed);
                (guess, error)
            })?;
        }
        Ok(())
    }
}
