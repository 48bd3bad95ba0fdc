//! The candidates of all the boards under one numbering, with each guess's outcomes on demand.

use std::cmp::Reverse;
use std::rc::Rc;

use super::figures::View;
use crate::solver::Space;
use crate::solver::kernel::{Batch, Role};
use crate::solver::lanes::{Block, Code, with_code};
use crate::words::WordId;

/// A word's number in a [`Field`]. The candidates come first, heaviest first, then other guesses.
pub(super) type Index = usize;

/// One guess's outcome for each candidate.
pub(super) type Outcomes = Rc<[u32]>;

/// The most outcomes that are kept: 8 MB of them.
const MEMORY: usize = 2_000_000;
/// How many outcomes the kernel scores for the price of one look-up.
const OUTCOMES_PER_STEP: usize = 4;
/// How much a guess's chance of solving a board counts against its readying the average board.
const SOLVE_VALUE: f64 = 1.0;

pub(super) struct Field<'a> {
    words: Vec<WordId>,
    /// Of each candidate.
    pub weights: Vec<f64>,
    /// The candidates of each board, ascending.
    pub boards: Vec<Rc<[Index]>>,
    /// The steps taken so far, which stand in for time.
    pub work: usize,
    score: Box<dyn FnMut(WordId) -> Outcomes + 'a>,
    outcomes: Vec<Option<Outcomes>>,
    kept: usize,
}

impl<'a> Field<'a> {
    pub fn new(view: &View<'a>) -> Self {
        let space = view.boards.space;
        let key = |&word: &WordId| (Reverse(space.lexicon().weight(word)), word);
        let mut words = view.candidates();
        words.sort_by_cached_key(key);
        let keys: Vec<_> = words.iter().map(key).collect();
        let mut boards = Vec::new();
        for &(board, copies) in &view.distinct {
            let index = |word| keys.partition_point(|other| *other < key(word));
            let mut board: Vec<_> = board.iter().map(index).collect();
            board.sort_unstable();
            boards.extend(std::iter::repeat_n(Rc::from(board), copies as usize));
        }
        Self {
            weights: keys.iter().map(|(weight, _)| weight.0.into()).collect(),
            boards,
            work: 0,
            score: with_code!(space, C => scorer::<C>(space, words.clone())),
            outcomes: vec![None; words.len()],
            kept: 0,
            words,
        }
    }

    /// The number of `word`, which is given one if it has none.
    pub fn index(&mut self, word: WordId) -> Index {
        let found = self.words.iter().position(|&other| other == word);
        found.unwrap_or_else(|| {
            self.words.push(word);
            self.outcomes.push(None);
            self.words.len() - 1
        })
    }

    pub fn word(&self, index: Index) -> WordId {
        self.words[index]
    }

    pub fn outcomes(&mut self, guess: Index) -> Outcomes {
        if let Some(outcomes) = &self.outcomes[guess] {
            return Rc::clone(outcomes);
        }
        let outcomes = (self.score)(self.words[guess]);
        self.work += outcomes.len() / OUTCOMES_PER_STEP;
        if self.kept < MEMORY {
            self.kept += outcomes.len();
            self.outcomes[guess] = Some(Rc::clone(&outcomes));
        }
        outcomes
    }

    /// A quick guide to how good `guess` is: its chance of solving a board, and the average
    /// board's chance that its likeliest word is then the secret.
    ///
    /// `boards` has the candidates of each, ascending, and their weight.
    pub fn promise<B: Iterator<Item = Index>>(
        &mut self,
        guess: Index,
        boards: impl ExactSizeIterator<Item = (B, f64)>,
    ) -> f64 {
        let outcomes = self.outcomes(guess);
        let share = 1.0 / boards.len() as f64;
        let mut promise = 0.0;
        for (board, weight) in boards {
            // Wide outcomes may collide here, which only blunts the guide.
            let mut is_seen = [false; 256];
            let (mut likeliest, mut solving) = (0.0, 0.0);
            for word in board {
                let is_seen = &mut is_seen[usize::from(outcomes[word] as u8)];
                likeliest += self.weights[word] * f64::from(u8::from(!*is_seen));
                *is_seen = true;
                if word == guess {
                    solving = self.weights[word];
                }
                self.work += 1;
            }
            promise += (likeliest * share + solving * SOLVE_VALUE) / weight;
        }
        promise
    }
}

fn scorer<'a, C: Code>(
    space: &'a Space,
    words: Vec<WordId>,
) -> Box<dyn FnMut(WordId) -> Outcomes + 'a> {
    let count = words.len();
    let batch = Batch::<C>::new(space, words);
    let mut blocks = vec![Block::default(); batch.blocks()];
    let mut wide = Vec::new();
    Box::new(move |guess| {
        batch.score(guess, Role::Guess, 0, &mut blocks);
        wide.clear();
        for block in &blocks {
            wide.extend(block.0.map(Into::<u32>::into));
        }
        Rc::from(&wide[..count])
    })
}
