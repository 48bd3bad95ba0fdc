//! The start of a Wordle game, for the benchmarks that call the solver directly.

use std::path::Path;

use wordsh::platform::{Native, Watch};
use wordsh::solver::{Mode, Problem, Space};
use wordsh::words::{ReadOptions, Standing, WordId, WordList, read_list};

/// Owns what a [`Problem`] borrows.
pub struct Opening {
    space: Space,
    candidates: Vec<WordId>,
    allowed: Vec<WordId>,
}

impl Opening {
    /// On the words of `list` that have `length` letters.
    pub fn new(list: &WordList, length: usize) -> Self {
        let lexicon = list.lexicon(length);
        Self {
            candidates: lexicon.ids_from(Standing::Answer).collect(),
            allowed: lexicon.ids().collect(),
            space: Space::wordle(lexicon),
        }
    }

    /// On the five-letter words of two files.
    pub fn read(answers: &Path, allowed: &Path) -> wordsh::Result<Self> {
        let read = |path| {
            read_list(
                &Native::default(),
                path,
                &ReadOptions::default(),
                &Watch::default(),
            )
        };
        let (mut list, _) = read(answers)?;
        list.allow(&read(allowed)?.0, false);
        Ok(Self::new(&list, 5))
    }

    /// In normal mode, with six guesses.
    pub fn problem(&self) -> Problem<'_> {
        Problem {
            space: &self.space,
            candidates: &self.candidates,
            allowed: &self.allowed,
            mode: Mode::Normal,
            guesses_left: Some(6),
        }
    }
}
