//! Scores as the solver takes them, and tables of them for rules that no kernel computes.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::rule::Rule;
use crate::engine::Mark;
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::solver::{Outcome, Space};
use crate::words::{Lexicon, Word, WordId};

/// The scores in one job for a thread.
const CELLS_PER_JOB: usize = 10_000;

/// The solver's space, with the mark that each of its outcomes stands for.
pub struct MarkedSpace {
    pub space: Arc<Space>,
    numbering: Numbering,
    /// The outcome of guessing the secret; none if there are no words.
    win: Option<Outcome>,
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
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Extent {
    pub guesses: Vec<WordId>,
    pub secrets: Vec<WordId>,
}

impl Extent {
    /// Whether it has all of `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let has_all =
            |own: &[WordId], ids: &[WordId]| ids.iter().all(|id| own.binary_search(id).is_ok());
        has_all(&self.secrets, &other.secrets) && has_all(&self.guesses, &other.guesses)
    }
}

impl MarkedSpace {
    pub fn of_tiles(space: Space, kinds: u32, length: usize) -> Self {
        Self {
            numbering: Numbering::Tiles { kinds, length },
            ..Self::of_marks(space, Vec::new())
        }
    }

    pub fn of_marks(space: Space, marks: Vec<Mark>) -> Self {
        let any_word = space.lexicon().ids().next();
        Self {
            win: any_word.map(|word| space.outcome(word, word)),
            space: Arc::new(space),
            numbering: Numbering::Marks(marks),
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

/// Asks `rule` for every score of `extent`, on all cores.
pub fn tabulate(
    extent: &Extent,
    rule: &Rule,
    lexicon: &Arc<Lexicon>,
    watch: &Watch,
) -> Result<MarkedSpace> {
    let Extent { guesses, secrets } = extent;
    let (mut cells, done) = (vec![0; guesses.len() * secrets.len()], AtomicU64::new(0));
    // Each job numbers the marks as they turn up.
    let fill = |(job, cells): (&[WordId], &mut [u16])| {
        let mut numbers = FxHashMap::default();
        for (&guess, row) in job.iter().zip(cells.chunks_mut(secrets.len())) {
            watch.check()?;
            let spelled = |&id| (lexicon.spelling(id), lexicon.letters(id));
            let others = Vec::from_iter(secrets.iter().filter(|&&id| id != guess).map(spelled));
            let marks = rule.score(&word(lexicon, guess), &others)?;
            let cells = row.iter_mut().zip(secrets).filter(|(_, id)| **id != guess);
            for ((cell, _), mark) in cells.zip(marks) {
                let next = numbers.len() as u16;
                *cell = *numbers.entry(mark).or_insert(next);
            }
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            watch.progress("scoring", done, guesses.len() as u64);
        }
        Ok(numbers)
    };
    let rows = CELLS_PER_JOB.div_ceil(secrets.len());
    let mut numberings = vec![FxHashMap::default(); guesses.len().div_ceil(rows)];
    let jobs = (guesses.par_chunks(rows)).zip(cells.par_chunks_mut(rows * secrets.len()));
    // The first failure in order, so that it is the same on any number of threads.
    let failure = (jobs.zip(&mut numberings))
        .find_map_first(|(job, numbers)| fill(job).map(|found| *numbers = found).err());
    failure.map_or(Ok(()), Err)?;

    let marks = BTreeSet::from_iter(numberings.iter().flat_map(FxHashMap::keys));
    let marks = Vec::from_iter(marks.into_iter().cloned());
    if marks.len() > u16::MAX.into() {
        fail!("The game's rule gives more than 65535 different marks. The solver needs fewer.");
    }
    for (cells, numbers) in cells.chunks_mut(rows * secrets.len()).zip(&numberings) {
        let mut ranks = vec![0; numbers.len() + 1];
        for (mark, &number) in numbers {
            ranks[usize::from(number)] = marks.partition_point(|other| other < mark) as u16;
        }
        (cells.iter_mut()).for_each(|cell| *cell = ranks[usize::from(*cell)]);
    }
    let space = Space::from_table(Arc::clone(lexicon), guesses, secrets, cells);
    Ok(MarkedSpace::of_marks(space, marks))
}

/// The word of `lexicon` with this `id`.
pub fn word(lexicon: &Lexicon, id: WordId) -> Word {
    Word {
        spelling: lexicon.spelling(id).to_owned(),
        letters: lexicon.letters(id).to_vec(),
    }
}
