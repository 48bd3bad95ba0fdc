//! How one guess splits the candidates, looking one move ahead.

use std::cell::RefCell;
use std::mem::take;
use std::ops::AddAssign;

use fearless_simd::{Level, dispatch};

use super::sieve::Sieve;
use crate::solver::log2::{ONE, log2};
use crate::solver::space::kernel::Batch;
use crate::solver::space::lanes::{BLOCK, Block, Code, counts_bits_quickly, with_code};
use crate::solver::space::rule::Role;
use crate::solver::{Hint, Problem, Space};
use crate::words::WordId;

/// Rates `guess`, which need not be allowed, on all the candidates.
pub fn rate(problem: &Problem, guess: WordId) -> Hint {
    if problem.candidates.len() <= FEW {
        return split_few(problem, guess).rating(problem, guess);
    }
    rate_each(problem, &[guess])[0]
}

/// The same for each of `guesses`, with the candidates laid out only once.
pub fn rate_each(problem: &Problem, guesses: &[WordId]) -> Vec<Hint> {
    with_code!(problem.space, C => {
        let (secrets, mut outcomes) = (Secrets::<C>::all(problem), Vec::new());
        let rating = |&guess| secrets.split(guess, &mut outcomes).rating(problem, guess);
        guesses.iter().map(rating).collect()
    })
}

/// Up to this many words, scoring one by one is quicker than laying them out for the kernel.
const FEW: usize = 8;

fn split_few(problem: &Problem, guess: WordId) -> Split {
    let mut groups = [(None, 0); FEW];
    for &word in problem.candidates {
        let outcome = Some(problem.space.outcome(guess, word));
        if let Some(group) = groups
            .iter_mut()
            .find(|group| group.0 == outcome || group.0.is_none())
        {
            *group = (outcome, group.1 + tally_of(problem.weight(word)));
        }
    }
    Split::of(
        groups
            .into_iter()
            .map(|(_, tally)| tally)
            .filter(|&tally| tally > 0),
    )
}

/// The tally of one word.
fn tally_of(weight: u64) -> Tally {
    (weight << COUNT_BITS) + 1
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
pub(crate) struct Split {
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
    fn of(groups: impl Iterator<Item = Tally>) -> Self {
        let mut split = Self::default();
        for tally in groups {
            let (weight, size) = (tally >> COUNT_BITS, tally % (1 << COUNT_BITS));
            split.weight += weight;
            split.groups += 1;
            split.largest_group = split.largest_group.max(size as u32);
            split.crowding += weight * size;
            split.concentration += u128::from(weight) * u128::from(log2(weight));
        }
        split
    }

    /// The figures for a split of all of `problem`'s candidates.
    pub fn rating(&self, problem: &Problem, guess: WordId) -> Hint {
        let weight = self.weight as f64;
        let unsplit = u128::from(self.weight) * u128::from(log2(self.weight));
        Hint {
            chance: problem.winning_weight(guess) as f64 / weight,
            entropy: unsplit.saturating_sub(self.concentration) as f64 / ONE as f64 / weight,
            groups: self.groups,
            largest_group: self.largest_group,
            words_left: self.crowding as f64 / weight,
            ..Hint::new(guess)
        }
    }
}

/// Candidates with their weights, ready to be split by one guess after another.
pub(crate) struct Secrets<'a, C> {
    batch: Batch<'a, C>,
    tallies: Vec<Tally>,
    outcome_count: usize,
    level: Level,
    /// The concentration of a group of each size, if every word weighs 1; otherwise empty.
    concentrations: Vec<u64>,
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
        let with_tally = |(word, weight)| (word, tally_of(weight));
        let (words, tallies): (_, Vec<_>) = weighted.map(with_tally).unzip();
        let mut concentrations = Vec::new();
        if tallies.iter().all(|tally| tally >> COUNT_BITS == 1) {
            concentrations.extend((0..=tallies.len() as u64).map(|size| size * log2(size)));
        }
        Self {
            batch: Batch::new(problem.space, words),
            tallies,
            concentrations,
            outcome_count: problem.space.outcome_count(),
            level: problem.space.level(),
        }
    }

    pub fn len(&self) -> usize {
        self.tallies.len()
    }

    /// How `guess` splits them. `outcomes` is working space.
    pub fn split(&self, guess: WordId, outcomes: &mut Vec<Block<C>>) -> Split {
        outcomes.resize(self.batch.blocks(), Block::default());
        self.batch.score(guess, Role::Guess, outcomes);
        if size_of::<C>() > 1 || self.len() <= 2 * BLOCK {
            TALLIES.with_borrow_mut(|groups| {
                Split::of(
                    self.tally_sparsely(outcomes, groups)
                        .map(|(_, tally)| tally),
                )
            })
        } else if self.concentrations.is_empty() {
            self.tally_bytes(outcomes)
        } else {
            self.split_into(&self.histogram(outcomes, |_| 1u32))
        }
    }

    /// Tells `visit` the number of each outcome that `guess` can have, with its group's weight and size.
    pub fn for_each_group(
        &self,
        guess: WordId,
        outcomes: &mut Vec<Block<C>>,
        mut visit: impl FnMut(u32, u64, u32),
    ) {
        outcomes.resize(self.batch.blocks(), Block::default());
        self.batch.score(guess, Role::Guess, outcomes);
        let visit = |(number, tally): (u32, Tally)| {
            visit(
                number,
                tally >> COUNT_BITS,
                tally as u32 % (1 << COUNT_BITS),
            )
        };
        if size_of::<C>() > 1 || self.len() <= 2 * BLOCK {
            TALLIES.with_borrow_mut(|groups| self.tally_sparsely(outcomes, groups).for_each(visit));
        } else {
            let tallies = (0..).zip(self.histogram(outcomes, |tally| tally));
            tallies.filter(|&(_, tally)| tally > 0).for_each(visit);
        }
    }

    /// For each outcome that fits a byte, the sum of `value` over the tallies of its words.
    #[inline(always)]
    fn histogram<T: Copy + Default + AddAssign>(
        &self,
        outcomes: &[Block<C>],
        value: impl Fn(Tally) -> T,
    ) -> [T; 256] {
        // Neighbouring words often share an outcome. With tables taken in turn, one addition need
        // not wait for the last.
        const TABLES: usize = 4;
        let mut tables = [[T::default(); 256]; TABLES];
        let (blocks, rest) = self.tallies.as_chunks::<BLOCK>();
        for (outcomes, tallies) in outcomes.iter().zip(blocks) {
            for eighth in 0..BLOCK / 8 {
                for lane in (0..8).map(|lane| eighth * 8 + lane) {
                    tables[lane % TABLES][outcomes.0[lane].index()] += value(tallies[lane]);
                }
            }
        }
        for (outcome, &tally) in outcomes[outcomes.len() - 1].0.iter().zip(rest) {
            tables[0][outcome.index()] += value(tally);
        }
        std::array::from_fn(|outcome| {
            let mut sum = T::default();
            tables.iter().for_each(|table| sum += table[outcome]);
            sum
        })
    }

    /// A sieve of them, if they weigh the same and are enough for it to pay.
    pub fn sieve(&self, space: &'a Space) -> Option<Sieve<'a>> {
        let pays = size_of::<C>() == 1
            && !self.concentrations.is_empty()
            && counts_bits_quickly(self.level);
        pays.then(|| Sieve::new(space, self.batch.words()))
            .flatten()
    }

    /// The split into groups of these `sizes`, for words of weight 1: needs no logarithm.
    pub fn split_into(&self, sizes: &[u32]) -> Split {
        let concentrations = sizes.iter().map(|&size| self.concentrations[size as usize]);
        dispatch!(self.level, _simd => Split {
            weight: self.len() as u64,
            groups: sizes.iter().map(|&size| u32::from(size > 0)).sum(),
            largest_group: sizes.iter().copied().fold(0, u32::max),
            crowding: sizes.iter().map(|&size| u64::from(size).pow(2)).sum(),
            concentration: concentrations.sum::<u64>().into(),
        })
    }

    /// For many words and few outcomes.
    fn tally_bytes(&self, outcomes: &[Block<C>]) -> Split {
        // Gathers the tallies in use without a branch, which would be mispredicted.
        let (mut groups, mut found) = ([0; 256], 0);
        for tally in self.histogram(outcomes, |tally| tally) {
            groups[found % 256] = tally;
            found += usize::from(tally > 0);
        }
        Split::of(groups[..found].iter().copied())
    }

    /// For any outcomes: gives only those that occur. Once all are taken, `groups` is zero again.
    fn tally_sparsely(
        &self,
        outcomes: &mut [Block<C>],
        groups: &mut Vec<Tally>,
    ) -> impl Iterator<Item = (u32, Tally)> {
        if groups.len() < self.outcome_count {
            *groups = vec![0; self.outcome_count];
        }
        // The distinct outcomes overwrite the start of the list.
        let mut found = 0;
        for (index, tally) in self.tallies.iter().enumerate() {
            let outcome = outcomes[index / BLOCK].0[index % BLOCK];
            outcomes[found / BLOCK].0[found % BLOCK] = outcome;
            found += usize::from(groups[outcome.index()] == 0);
            groups[outcome.index()] += tally;
        }
        let distinct = (0..found).map(|index| outcomes[index / BLOCK].0[index % BLOCK]);
        distinct.map(|outcome| (outcome.into(), take(&mut groups[outcome.index()])))
    }
}
