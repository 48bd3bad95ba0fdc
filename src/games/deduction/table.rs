//! Scores as the solver takes them, and tables of them for rules that no kernel computes.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::rule::Rule;
use crate::engine::Mark;
use crate::error::{Error, Result, fail};
use crate::platform::Watch;
use crate::solver::{Outcome, Space};
use crate::words::{Lexicon, Word, WordId};

/// A smaller table is not worth starting threads for.
const FEWEST_CELLS_TO_SHARE: usize = 20_000;
/// A rule may be a script, whose recursion needs room.
const THREAD_STACK: usize = 256 << 20;

/// The solver's space, with the mark that each of its outcomes stands for.
pub struct Scores {
    pub space: Arc<Space>,
    numbering: Numbering,
    /// The outcome of guessing the secret; none if there are no words.
    win: Option<Outcome>,
    /// A table's rows and columns. A kernel has them all.
    pub extent: Option<Extent>,
}

enum Numbering {
    /// An outcome is a row of tiles as a number, the first tile highest.
    Tiles {
        kinds: u32,
        length: usize,
    },
    Marks(Vec<Mark>),
}

/// Guesses, and the secrets among them that they are scored against. Both ascend.
pub struct Extent {
    pub guesses: Vec<WordId>,
    pub secrets: Vec<WordId>,
}

impl Extent {
    fn cells(&self) -> usize {
        self.guesses.len() * self.secrets.len()
    }

    fn covers(&self, other: &Self) -> bool {
        let has_all =
            |own: &[WordId], ids: &[WordId]| ids.iter().all(|id| own.binary_search(id).is_ok());
        has_all(&self.secrets, &other.secrets) && has_all(&self.guesses, &other.guesses)
    }
}

impl Scores {
    pub fn of_tiles(space: Space, kinds: u32, length: usize) -> Self {
        Self {
            numbering: Numbering::Tiles { kinds, length },
            ..Self::of_marks(space, Vec::new(), None)
        }
    }

    pub fn of_marks(space: Space, marks: Vec<Mark>, extent: Option<Extent>) -> Self {
        let secret = match &extent {
            Some(extent) => extent.secrets.first().copied(),
            None => space.lexicon().ids().next(),
        };
        let win = secret.map(|secret| space.outcome(secret, secret));
        Self {
            space: Arc::new(space),
            numbering: Numbering::Marks(marks),
            win,
            extent,
        }
    }

    /// One more than its highest outcome.
    pub fn outcomes(&self) -> u32 {
        let marks = match &self.numbering {
            Numbering::Tiles { kinds, length } => kinds.pow(*length as u32),
            Numbering::Marks(marks) => marks.len() as u32,
        };
        marks.max(self.win.map_or(0, |win| win.0 + 1))
    }

    pub fn mark(&self, outcome: Outcome) -> Mark {
        match &self.numbering {
            _ if Some(outcome) == self.win => Mark::Won,
            Numbering::Tiles { kinds, length } => {
                let tile = |place| (outcome.0 / kinds.pow(place) % kinds) as u8;
                Mark::Tiles((0..*length as u32).rev().map(tile).collect())
            }
            Numbering::Marks(marks) => marks.get(outcome.0 as usize).cloned().unwrap_or(Mark::Won),
        }
    }
}

/// The tables that positions have needed, the latest last. One serves every later position of its game.
#[derive(Default)]
pub struct Tables(Mutex<Vec<Arc<Scores>>>);

impl Tables {
    /// A table of `extent` at least. Older ones are dropped to stay within `most_cells`.
    pub fn covering(
        &self,
        extent: Extent,
        rule: &Rule,
        lexicon: &Arc<Lexicon>,
        most_cells: usize,
        watch: &Watch,
    ) -> Result<Arc<Scores>> {
        // Held throughout, so that threads at one position make one table.
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let covers =
            |table: &&Arc<Scores>| table.extent.as_ref().is_some_and(|own| own.covers(&extent));
        if let Some(table) = tables.iter().rfind(covers) {
            return Ok(Arc::clone(table));
        }
        let cells = |table: &Arc<Scores>| table.extent.as_ref().map_or(0, Extent::cells);
        while !tables.is_empty()
            && tables.iter().map(cells).sum::<usize>() + extent.cells() > most_cells
        {
            tables.remove(0);
        }
        let table = Arc::new(tabulate(extent, rule, lexicon, watch)?);
        tables.push(Arc::clone(&table));
        Ok(table)
    }
}

/// Asks `rule` for every score, on all cores. The threads are not rayon's, which may all be waiting
/// for this very table.
fn tabulate(extent: Extent, rule: &Rule, lexicon: &Arc<Lexicon>, watch: &Watch) -> Result<Scores> {
    let Extent { guesses, secrets } = &extent;
    let mut cells = vec![0; extent.cells()];
    let rows = Mutex::new(guesses.iter().zip(cells.chunks_mut(secrets.len())));
    let numbers = Mutex::new(BTreeMap::<Mark, u16>::new());
    let (done, failed) = (AtomicU64::new(0), AtomicBool::new(false));

    let fill = |guess: WordId, row: &mut [u16], known: &mut FxHashMap<Mark, u16>| {
        watch.check()?;
        let columns = || (0..secrets.len()).filter(|&column| secrets[column] != guess);
        let asked = columns().map(|column| {
            (
                lexicon.spelling(secrets[column]),
                lexicon.letters(secrets[column]),
            )
        });
        let word = Word {
            spelling: lexicon.spelling(guess).to_owned(),
            letters: lexicon.letters(guess).to_vec(),
        };
        for (column, mark) in columns().zip(rule.score(&word, &asked.collect::<Vec<_>>())?) {
            if !known.contains_key(&mark) {
                let mut numbers = numbers.lock().unwrap_or_else(PoisonError::into_inner);
                let Some(next) = u16::try_from(numbers.len())
                    .ok()
                    .filter(|&next| next < u16::MAX)
                else {
                    fail!(
                        "The game's rule gives more than {} different marks. The solver needs fewer.",
                        u16::MAX
                    );
                };
                known.insert(mark.clone(), *numbers.entry(mark.clone()).or_insert(next));
            }
            row[column] = known[&mark];
        }
        watch.progress(
            "scoring",
            done.fetch_add(1, Ordering::Relaxed) + 1,
            guesses.len() as u64,
        );
        Ok(())
    };
    let work = || {
        let next = || rows.lock().unwrap_or_else(PoisonError::into_inner).next();
        let mut known = FxHashMap::default();
        let mut rows = std::iter::from_fn(next).take_while(|_| !failed.load(Ordering::Relaxed));
        let failure =
            rows.find_map(|(&guess, row)| Some((guess, fill(guess, row, &mut known).err()?)));
        failure.inspect(|_| failed.store(true, Ordering::Relaxed))
    };
    let helpers = if extent.cells() < FEWEST_CELLS_TO_SHARE {
        1
    } else {
        rayon::current_num_threads()
    };
    let failure: Option<(_, Error)> = std::thread::scope(|scope| {
        let start = |_| {
            std::thread::Builder::new()
                .stack_size(THREAD_STACK)
                .spawn_scoped(scope, work)
                .ok()
        };
        let threads: Vec<_> = (1..helpers).filter_map(start).collect();
        let own = work();
        let others = threads.into_iter().filter_map(|thread| thread.join().ok()?);
        others.chain(own).min_by_key(|(guess, _)| *guess)
    });
    if let Some((_, error)) = failure {
        return Err(error);
    }

    // Numbered in the marks' own order, so that it does not matter which turned up first.
    let numbers = numbers.into_inner().unwrap_or_default();
    let mut renumbered = vec![0; numbers.len().max(1)];
    numbers
        .values()
        .zip(0..)
        .for_each(|(&old, new)| renumbered[usize::from(old)] = new);
    cells
        .iter_mut()
        .for_each(|cell| *cell = renumbered[usize::from(*cell)]);
    let space = Space::from_table(Arc::clone(lexicon), guesses, secrets, cells);
    Ok(Scores::of_marks(
        space,
        numbers.into_keys().collect(),
        Some(extent),
    ))
}
