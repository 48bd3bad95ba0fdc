//! The outcomes of some guesses against some candidates, laid out for scanning.

use std::cmp::Reverse;

use crate::solver::budget::{Budget, Reservation};
use crate::solver::key::{Key, Kind};
use crate::solver::space::kernel::Batch;
use crate::solver::space::lanes::{BLOCK, Block, Code};
use crate::solver::space::rule::Role;
use crate::solver::{Mode, Problem, Space};
use crate::words::{Weight, WordId};

/// A candidate's place in a [`Frame`].
pub type RowIndex = u32;

/// A row for each candidate, heaviest first, and a column for each guess.
///
/// The first columns are the candidates themselves, so a guess wins where column equals row.
pub struct Frame<'a, C> {
    pub space: &'a Space,
    pub mode: Mode,
    pub guesses: Batch<'a, C>,
    pub weights: Vec<Weight>,
    pub keys: Vec<Key>,
    pub all_rows: Vec<RowIndex>,
    pub all_columns: Vec<u64>,
    /// Whether the guesses that its candidates cannot need have been left out.
    pub is_pruned: bool,
    /// Whether the weights of the words are ignored.
    has_equal_weights: bool,
    /// Row after row. If it is empty, outcomes are scored on demand.
    outcomes: Vec<Block<C>>,
    memory: Option<Reservation>,
}

impl<'a, C: Code> Frame<'a, C> {
    /// The frame of a whole problem. Likelier guesses come first, and so are chosen in a tie.
    pub fn whole(problem: &Problem<'a>) -> Self {
        let space = problem.space;
        let mut is_other = vec![false; space.lexicon().len()];
        (problem.allowed.iter()).for_each(|word| is_other[word.index()] = true);
        (problem.candidates.iter()).for_each(|word| is_other[word.index()] = false);
        let mut others = space.likeliest_first().to_vec();
        others.retain(|word| is_other[word.index()]);
        let mut candidates = problem.candidates.to_vec();
        candidates.sort_by_key(|&word| Reverse(problem.weight(word)));
        let mode = match problem.mode {
            Mode::Hard if !space.is_wordle() => Mode::Normal,
            mode => mode,
        };
        Self::new(space, mode, candidates, &others)
    }

    /// A frame for `candidates`, heaviest first, with those of `others` that they can need.
    pub fn pruned(&self, candidates: Vec<WordId>, others: Vec<WordId>) -> Self {
        let others = match self.space.features() {
            Some(features) => {
                features.needed(&candidates, others, self.mode, self.space.is_wordle())
            }
            None => others,
        };
        let mut frame = Self::new(self.space, self.mode, candidates, &others);
        frame.is_pruned = true;
        if self.has_equal_weights {
            frame = frame.with_equal_weights();
        }
        frame
    }

    fn new(space: &'a Space, mode: Mode, candidates: Vec<WordId>, others: &[WordId]) -> Self {
        let guesses = Batch::new(space, [&candidates, others].concat());
        let words = || candidates.iter();
        Self {
            space,
            mode,
            weights: words().map(|&word| space.lexicon().weight(word)).collect(),
            keys: words().map(|word| Key::of(Kind::Word, word.0)).collect(),
            all_rows: (0..candidates.len() as RowIndex).collect(),
            all_columns: guesses.full_masks(),
            guesses,
            is_pruned: false,
            has_equal_weights: false,
            outcomes: Vec::new(),
            memory: None,
        }
    }

    /// The same candidates and guesses, with every candidate as likely as any other.
    pub fn with_equal_weights(&self) -> Self {
        let (candidates, others) = self.guesses.words().split_at(self.rows());
        Self {
            weights: vec![1; self.rows()],
            has_equal_weights: true,
            is_pruned: self.is_pruned,
            ..Self::new(self.space, self.mode, candidates.to_vec(), others)
        }
    }

    /// Scores everything once and keeps it, if `budget` has the memory. That changes nothing but speed.
    pub fn stored(mut self, budget: &Budget) -> Self {
        let size = self.rows().saturating_mul(self.guesses.blocks());
        self.memory = budget.reserve(size.saturating_mul(size_of::<Block<C>>()));
        if self.memory.is_some() {
            self.outcomes = vec![Block::default(); size];
            let rows = self.outcomes.chunks_mut(self.guesses.blocks());
            for (row, &secret) in rows.zip(self.guesses.words()) {
                self.guesses.score(secret, Role::Secret, row);
            }
        }
        self
    }

    pub fn rows(&self) -> usize {
        self.weights.len()
    }

    pub fn columns(&self) -> usize {
        self.guesses.words().len()
    }

    /// Its rows times its columns, or as near as a `usize` gets.
    pub fn pairs(&self) -> usize {
        self.rows().saturating_mul(self.columns())
    }

    /// The word of a column, or of a row.
    pub fn word(&self, column: u32) -> WordId {
        self.guesses.words()[column as usize]
    }

    pub fn words(&self, rows: &[RowIndex]) -> Vec<WordId> {
        rows.iter().map(|&row| self.word(row)).collect()
    }

    #[inline]
    pub fn weight(&self, row: RowIndex) -> u64 {
        self.weights[row as usize].into()
    }

    /// The outcomes of each of `rows` for one block of columns, if they are stored.
    #[inline]
    pub fn stored_block(
        &self,
        block: usize,
        rows: &[RowIndex],
    ) -> Option<impl Iterator<Item = &Block<C>>> {
        let (outcomes, stride) = (self.outcomes.get(block..)?, self.all_columns.len());
        (!outcomes.is_empty()).then(|| {
            rows.iter()
                .map(move |&row| &outcomes[row as usize * stride])
        })
    }

    /// The outcome of `guess`, which is in `column` if it has one, for each of `rows`.
    pub fn column(&self, guess: WordId, column: Option<u32>, rows: &[RowIndex]) -> Vec<u32> {
        let place = column.map(|column| (column as usize / BLOCK, column as usize % BLOCK));
        match place.and_then(|(block, lane)| Some((self.stored_block(block, rows)?, lane))) {
            Some((blocks, lane)) => blocks.map(|block| block.0[lane].into()).collect(),
            None => self.space.numbers(guess, &self.words(rows)),
        }
    }
}
