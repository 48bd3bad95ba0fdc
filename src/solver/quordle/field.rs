//! The candidates of all the boards under one numbering, with each guess's outcomes on demand.

use std::cmp::Reverse;
use std::rc::Rc;

use super::ranking::View;
use crate::platform::Watch;
use crate::solver::Space;
use crate::solver::budget::{Budget, Work};
use crate::solver::space::kernel::Batch;
use crate::solver::space::lanes::{Block, Code, with_code};
use crate::solver::space::rule::Role;
use crate::words::WordId;

/// A word's number in a [`Field`]. The candidates come first, heaviest first, then other guesses.
pub(super) type Index = usize;

/// One guess's outcome for each candidate.
pub(super) type Outcomes = Rc<[u32]>;

/// The most outcomes that are kept: 8 MB of them.
const MEMORY: usize = 2_000_000;
/// How many outcomes the kernel scores for the price of one look-up.
const OUTCOMES_PER_STEP: usize = 4;
/// From this many candidates on, a guess is seldom met twice, and a few are scored one by one.
const MANY: usize = 1000;
/// The steps that scoring one word alone takes.
const STEPS_ALONE: usize = 12;
/// How much a guess's chance of solving a board counts against its readying the average board.
const SOLVE_VALUE: f64 = 0.35;

pub(super) struct Field<'a> {
    space: &'a Space,
    words: Vec<WordId>,
    /// Of each candidate.
    pub weights: Vec<f64>,
    /// The candidates of each board, ascending.
    pub boards: Vec<Rc<[Index]>>,
    pub budget: Budget,
    score: Box<dyn FnMut(WordId) -> Outcomes + 'a>,
    outcomes: Vec<Option<Outcomes>>,
    kept: usize,
}

impl<'a> Field<'a> {
    pub fn new(view: &View<'a>, watch: &Watch) -> Self {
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
            space,
            weights: keys.iter().map(|(weight, _)| weight.0.into()).collect(),
            boards,
            budget: Budget::unlimited(watch).for_work(0),
            score: with_code!(space, C => scorer::<C>(space, words.clone())),
            outcomes: vec![None; words.len()],
            kept: 0,
            words,
        }
    }

    pub fn spend(&self, steps: usize) {
        self.budget.spend(steps as Work);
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

    /// What `make` makes of each board. Equal boards share one result.
    pub fn for_each_board<T: Clone>(&self, mut make: impl FnMut(&[Index]) -> T) -> Vec<T> {
        (self.boards.chunk_by(Rc::ptr_eq))
            .flat_map(|equal| std::iter::repeat_n(make(&equal[0]), equal.len()))
            .collect()
    }

    pub fn weight(&self, words: &[Index]) -> f64 {
        words.iter().map(|&word| self.weights[word]).sum()
    }

    /// The chance that `guess` solves a board whose ascending `words` have this `weight`.
    pub fn chance(&self, guess: Index, words: &[Index], weight: f64) -> f64 {
        (words.binary_search(&guess)).map_or(0.0, |_| self.weights[guess] / weight)
    }

    pub fn outcomes(&mut self, guess: Index) -> Outcomes {
        if let Some(outcomes) = &self.outcomes[guess] {
            return Rc::clone(outcomes);
        }
        let outcomes = (self.score)(self.words[guess]);
        self.spend(outcomes.len() / OUTCOMES_PER_STEP);
        if self.kept < MEMORY {
            self.kept += outcomes.len();
            self.outcomes[guess] = Some(Rc::clone(&outcomes));
        }
        outcomes
    }

    /// The outcomes of `guess`, unless it is quicker to score the `needed` ones alone.
    pub fn outcomes_if_worthwhile(&mut self, guess: Index, needed: usize) -> Option<Outcomes> {
        let (count, alone) = (self.weights.len(), needed * STEPS_ALONE);
        if count < MANY || self.outcomes[guess].is_some() || count / OUTCOMES_PER_STEP < alone {
            return Some(self.outcomes(guess));
        }
        self.spend(alone);
        None
    }

    pub fn outcome(&self, outcomes: Option<&[u32]>, guess: Index, secret: Index) -> u32 {
        match outcomes {
            Some(outcomes) => outcomes[secret],
            None => self.space.number(self.words[guess], self.words[secret]),
        }
    }

    /// A quick guide to how good `guess` is: its chance of solving a board, and the average
    /// board's chance that its likeliest word is then the secret.
    ///
    /// `boards` has the candidates of each, ascending, and their weight; `words` counts them all.
    pub fn promise<B: Iterator<Item = Index>>(
        &mut self,
        guess: Index,
        boards: impl ExactSizeIterator<Item = (B, f64)>,
        words: usize,
    ) -> f64 {
        let outcomes = self.outcomes_if_worthwhile(guess, words);
        self.spend(words);
        let share = 1.0 / boards.len() as f64;
        let mut promise = 0.0;
        for (board, weight) in boards {
            // Wide outcomes may collide here, which only blunts the guide.
            let mut is_seen = [false; 256];
            let (mut likeliest, mut solving) = (0.0, 0.0);
            for word in board {
                let outcome = self.outcome(outcomes.as_deref(), guess, word);
                let is_seen = &mut is_seen[usize::from(outcome as u8)];
                likeliest += self.weights[word] * f64::from(u8::from(!*is_seen));
                *is_seen = true;
                if word == guess {
                    solving = self.weights[word];
                }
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
        batch.score(guess, Role::Guess, &mut blocks);
        wide.clear();
        for block in &blocks {
            wide.extend(block.0.map(Into::<u32>::into));
        }
        Rc::from(&wide[..count])
    })
}
