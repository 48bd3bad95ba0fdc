//! How one guess splits the candidates, looking one move ahead.

use std::cell::RefCell;
use std::mem::take;

use super::Problem;
use super::kernel::{Batch, Role};
use super::lanes::{BLOCK, Block, Code, with_code};
use super::log2::{ONE, log2};
use crate::words::WordId;

/// What a guess does to the candidates. The winning outcome counts as a group of one word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The word rated.
    pub guess: WordId,
    /// Its chance of being the answer: 0 unless it is a candidate.
    pub chance: f64,
    /// The information that its outcome gives, in bits.
    pub entropy: f64,
    /// How many outcomes it can have.
    pub groups: u32,
    /// The most words that it can leave.
    pub largest_group: u32,
    /// The words that it leaves on average.
    pub words_left: f64,
}

/// Rates `guess`, which need not be allowed, on all the candidates.
pub fn rate(problem: &Problem, guess: WordId) -> Rating {
    with_code!(problem.space, C => {
        let secrets = Secrets::<C>::all(problem);
        secrets.split(guess, &mut Vec::new()).rating(problem, guess)
    })
}

/// A number of words in the low bits and their weight in the rest, so one addition counts both.
type Tally = u64;
const COUNT_BITS: u32 = 24;

thread_local! {
    /// A tally for each outcome, all zero between uses. Long words have too many to clear each time.
    static TALLIES: RefCell<Vec<Tally>> = RefCell::default();
}

/// Sums over the groups that a guess makes. Whole numbers, so that equal splits tie exactly.
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    weight: u64,
    groups: u32,
    pub largest_group: u32,
    /// The sum of each group's weight times its size.
    pub crowding: u64,
    /// The sum of each group's weight times the logarithm of that weight: less is more entropy.
    pub concentration: u128,
}

impl Split {
    #[inline]
    fn add_group(&mut self, tally: Tally) {
        let (weight, size) = (tally >> COUNT_BITS, tally % (1 << COUNT_BITS));
        self.weight += weight;
        self.groups += u32::from(size > 0);
        self.largest_group = self.largest_group.max(size as u32);
        self.crowding += weight * size;
        self.concentration += u128::from(weight) * u128::from(log2(weight));
    }

    /// The figures for a split of all of `problem`'s candidates.
    pub fn rating(&self, problem: &Problem, guess: WordId) -> Rating {
        let weight = self.weight as f64;
        let unsplit = u128::from(self.weight) * u128::from(log2(self.weight));
        Rating {
            guess,
            chance: problem.winning_weight(guess) as f64 / weight,
            entropy: unsplit.saturating_sub(self.concentration) as f64 / ONE as f64 / weight,
            groups: self.groups,
            largest_group: self.largest_group,
            words_left: self.crowding as f64 / weight,
        }
    }
}

/// Candidates with their weights, ready to be split by one guess after another.
pub(super) struct Secrets<'a, C> {
    batch: Batch<'a, C>,
    tallies: Vec<Tally>,
    outcome_count: usize,
}

impl<'a, C: Code> Secrets<'a, C> {
    pub fn all(problem: &Problem<'a>) -> Self {
        let weighted = |&word: &WordId| (word, problem.weight(word));
        Self::new(problem, problem.candidates.iter().map(weighted))
    }

    /// At most `size` candidates, taken at even steps of weight so that no likely word is missed.
    pub fn sample(problem: &Problem<'a>, size: usize) -> Self {
        let step = problem.total_weight().div_ceil(size as u64);
        let mut passed = step / 2;
        let draw = |&word: &WordId| {
            passed += problem.weight(word);
            let steps = passed / step;
            passed %= step;
            (steps > 0).then(|| (word, problem.weight(word).max(step)))
        };
        Self::new(problem, problem.candidates.iter().filter_map(draw))
    }

    fn new(problem: &Problem<'a>, weighted: impl Iterator<Item = (WordId, u64)>) -> Self {
        let with_tally = |(word, weight)| (word, (weight << COUNT_BITS) + 1);
        let (words, tallies) = weighted.map(with_tally).unzip();
        Self {
            batch: Batch::new(problem.space, words),
            tallies,
            outcome_count: problem.space.outcome_count(),
        }
    }

    pub fn len(&self) -> usize {
        self.tallies.len()
    }

    /// How `guess` splits them. `outcomes` is working space.
    pub fn split(&self, guess: WordId, outcomes: &mut Vec<Block<C>>) -> Split {
        outcomes.resize(self.batch.blocks(), Block::default());
        self.batch.score(guess, Role::Guess, 0, outcomes);
        TALLIES.with_borrow_mut(|groups| {
            if groups.len() < self.outcome_count {
                *groups = vec![0; self.outcome_count];
            }
            let groups = &mut groups[..self.outcome_count];
            let blocks = || outcomes.iter().zip(self.tallies.chunks(BLOCK));
            for (block, tallies) in blocks() {
                for (outcome, tally) in block.0.iter().zip(tallies) {
                    groups[outcome.index()] += tally;
                }
            }
            // Visit whichever is fewer: all possible outcomes, or the outcome of each word.
            let mut split = Split::default();
            if groups.len() <= self.len() {
                let found = groups.iter_mut().filter(|tally| **tally > 0);
                found.for_each(|tally| split.add_group(take(tally)));
            } else {
                for (block, tallies) in blocks() {
                    for outcome in &block.0[..tallies.len()] {
                        split.add_group(take(&mut groups[outcome.index()]));
                    }
                }
            }
            split
        })
    }
}
