//! What each letter does one move deep, and the rankings made of that.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::Problem;
use super::table::{Column, HitTable};
use crate::solver::log2::{ONE, log2};
use crate::solver::{Hint, Measure};
use crate::words::Letter;

/// The `top` letters by `measure`, one move deep. Ties go to the likelier letter, then the earlier.
pub fn rank(problem: &Problem, measure: Measure, top: usize) -> Vec<Hint<Letter>> {
    let mut choices = Figures::new(&tables(problem)).ranked(measure);
    choices.truncate(top);
    choices
}

/// What `letter` does, one move deep.
pub fn rate(problem: &Problem, letter: Letter) -> Hint<Letter> {
    Figures::new(&tables(problem)).of(letter)
}

pub(super) fn tables(problem: &Problem) -> Vec<HitTable> {
    let table = |slot| HitTable::new(slot, problem.guessed);
    problem.slots.iter().map(table).collect()
}

/// The one-move figures of every letter of a position.
pub(super) struct Figures {
    slots: Vec<(FxHashMap<Letter, Split>, Split)>,
}

/// How one letter splits one slot.
type Split = Hint<()>;

/// The words that give one reply.
#[derive(Clone, Copy, Default)]
struct Family {
    column: Column,
    words: u32,
    weight: u64,
}

impl Figures {
    pub fn new(tables: &[HitTable]) -> Self {
        let slot = |table| (splits(table), split(&[], whole(table)));
        Self {
            slots: tables.iter().map(slot).collect(),
        }
    }

    pub fn of(&self, letter: Letter) -> Hint<Letter> {
        let mut choice = Hint::new(letter);
        for (splits, absent) in &self.slots {
            choice.add(splits.get(&letter).unwrap_or(absent));
        }
        choice
    }

    /// Every letter that some candidate hides, best first.
    pub fn ranked(&self, measure: Measure) -> Vec<Hint<Letter>> {
        let letters = self.slots.iter().flat_map(|(splits, _)| splits.keys());
        let mut letters: Vec<_> = letters.copied().collect();
        letters.sort_unstable();
        letters.dedup();
        let mut choices: Vec<_> = letters.into_iter().map(|letter| self.of(letter)).collect();
        choices.sort_by(|left, right| {
            let by_measure = match measure {
                Measure::Entropy => right.entropy.total_cmp(&left.entropy),
                Measure::Minimax => left.largest_group.cmp(&right.largest_group),
                Measure::Expected => left.words_left.total_cmp(&right.words_left),
                Measure::Frequency => Ordering::Equal,
            };
            by_measure.then(right.chance.total_cmp(&left.chance))
        });
        choices
    }
}

fn whole(table: &HitTable) -> Family {
    Family {
        column: 0,
        words: table.rows().end,
        weight: table.total_weight(),
    }
}

fn splits(table: &HitTable) -> FxHashMap<Letter, Split> {
    let mut families = vec![Family::default(); table.replies];
    for row in table.rows() {
        for hit in table.hits(row) {
            let family = &mut families[hit.reply as usize];
            family.column = hit.column;
            family.words += 1;
            family.weight += table.weights[row as usize];
        }
    }
    families.retain(|family| family.words > 0);
    families.sort_unstable_by_key(|family| family.column);
    let whole = whole(table);
    (families.chunk_by(|left, right| left.column == right.column))
        .map(|hits| (table.letters[hits[0].column as usize], split(hits, whole)))
        .collect()
}

/// Sums whole numbers, so that letters that split alike tie exactly.
fn split(hits: &[Family], whole: Family) -> Split {
    let hit_weight: u64 = hits.iter().map(|family| family.weight).sum();
    let miss = Family {
        column: 0,
        words: whole.words - hits.iter().map(|family| family.words).sum::<u32>(),
        weight: whole.weight - hit_weight,
    };
    let families = || hits.iter().chain([&miss]);
    let total = whole.weight as f64;
    let words_left: u64 = families()
        .map(|one| one.weight * u64::from(one.words))
        .sum();
    let bits = |weight| u128::from(weight) * u128::from(log2(whole.weight) - log2(weight));
    let surprise: u128 = families().map(|family| bits(family.weight)).sum();
    Split {
        chance: hit_weight as f64 / total,
        entropy: surprise as f64 / ONE as f64 / total,
        largest_group: families().map(|family| family.words).max().unwrap_or(0),
        words_left: words_left as f64 / total,
        groups: families().filter(|family| family.words > 0).count() as u32,
        ..Hint::new(())
    }
}
