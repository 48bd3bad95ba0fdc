//! Closing in on the best win chance from both sides.
//!
//! Wider and wider searches find better strategies. Easier games, in which the first letters are
//! answered free of charge, give losses that no strategy avoids. The last of them is the real game.

use super::Slot;
use super::search::{EVERY_LETTER, Goal, Search, WIDTHS, lost_weight};
use super::sets::Group;
use super::table::{Column, HitTable};
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::solver::budget::{Budget, Limits, Stopped};
use crate::words::Letter;

/// The steps that each side may take in one turn, at first.
const FIRST_TURN: u64 = 12_000_000;
/// The turns that are taken when no time is given; each is twice as long as the one before.
const TURNS: u32 = 5;
/// The largest set that the first of the easier games plays for real.
const FIRST_SIZE: usize = 8;

/// What is known of the best play from a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The first letter of the best strategy found.
    pub letter: Letter,
    /// That strategy's chance of winning.
    pub win_chance: f64,
    /// No strategy has a higher chance than this.
    pub best_possible: f64,
    /// How many candidates that strategy loses.
    pub lost: u64,
    /// Its misses, summed over all candidates.
    pub total_misses: u64,
    /// The misses that it expects, by the candidates' weights.
    pub mean_misses: f64,
    /// The most misses that it takes for one candidate.
    pub worst: u32,
    /// Whether the two chances meet. Nothing is claimed of the misses.
    pub proven: bool,
}

/// Finds the best chance of winning, with `opener` as the first letter if one is given.
///
/// Stops at a proof, at Ctrl-C, or when time is up; with no limit on time, after a fixed amount of work.
pub fn solve(
    slot: &Slot,
    guessed: &[Letter],
    misses_left: u32,
    opener: Option<Letter>,
    limits: Limits,
    watch: &Watch,
) -> Result<Bounds> {
    let table = HitTable::new(slot, guessed);
    let Some(&any_letter) = table.letters.iter().min() else {
        fail!("no letter is left to guess; start a new game");
    };
    // Each of the two searches has a table.
    let budget = Budget::new(
        Limits {
            memory: limits.memory / 2,
            work: None,
            ..limits
        },
        watch,
    );
    let mut finder = Search::new(&table, Goal::LossesThenMisses, budget.for_work(0));
    let mut prover = Search::new(&table, Goal::Losses, budget.for_work(0));
    prover.width = EVERY_LETTER;
    let start = Start {
        root: finder.root(misses_left),
        opener: opener.map(|letter| table.column(letter)),
    };
    let Ok(mut found) = start.record(&mut finder) else {
        unreachable!("the search may not stop yet");
    };

    (finder.may_stop, prover.may_stop) = (true, true);
    let total = start.root.weight;
    let mut widths = WIDTHS[1..].iter().peekable();
    let (mut unavoidable, mut size) = (0, FIRST_SIZE);
    for turn in 0.. {
        let work = FIRST_TURN << turn.min(TURNS);
        finder.budget.allow(work);
        while let Some(&&width) = widths.peek() {
            finder.width = width;
            let Ok(record) = start.record(&mut finder) else {
                break;
            };
            found = found.min(record);
            widths.next();
        }
        prover.budget.allow(work);
        while unavoidable < found.lost_weight {
            let Ok(lost) = start.unavoidable(&mut prover, size) else {
                break;
            };
            unavoidable = unavoidable.max(lost);
            if size < start.root.len {
                size += size / 2;
            } else if unavoidable < found.lost_weight {
                let Ok(record) = start.record(&mut prover) else {
                    break;
                };
                found = record;
            }
        }
        watch.progress("closing the bounds", unavoidable, found.lost_weight);
        let is_spent = limits.time.is_none() && turn + 1 == TURNS;
        if unavoidable == found.lost_weight || is_spent || budget.check().is_err() {
            break;
        }
    }
    let first = || found.first.map(|column| table.letters[column as usize]);
    Ok(Bounds {
        letter: opener.or_else(first).unwrap_or(any_letter),
        win_chance: (total - found.lost_weight) as f64 / total as f64,
        best_possible: (total - unavoidable) as f64 / total as f64,
        lost: found.lost,
        total_misses: found.total_misses,
        mean_misses: found.missed_weight as f64 / total as f64,
        worst: found.worst,
        proven: unavoidable == found.lost_weight,
    })
}

/// How a strategy fares when every candidate is played out. Better records are less.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Record {
    lost_weight: u64,
    missed_weight: u64,
    lost: u64,
    total_misses: u64,
    worst: u32,
    first: Option<Column>,
}

struct Start {
    root: Group,
    opener: Option<Column>,
}

impl Start {
    /// The record of the strategy that `search` finds at its width.
    fn record(&self, search: &mut Search) -> Result<Record, Stopped> {
        let mut record = Record::default();
        record.first = self.play(search, self.root, self.opener, &mut record)?;
        Ok(record)
    }

    fn play(
        &self,
        search: &mut Search,
        group: Group,
        forced: Option<Column>,
        record: &mut Record,
    ) -> Result<Option<Column>, Stopped> {
        let column = match forced {
            Some(column) => Some(column),
            None => search.choose(group)?.1,
        };
        if let Some(column) = column {
            search.for_each_part(group, column, |search, part| {
                self.play(search, part, None, record).map(drop)
            })?;
        } else {
            let misses = self.root.misses_left - group.misses_left;
            record.missed_weight += group.weight * u64::from(misses);
            record.total_misses += group.len as u64 * u64::from(misses);
            record.worst = record.worst.max(misses);
            if group.misses_left == 0 {
                record.lost_weight += group.weight;
                record.lost += group.len as u64;
            }
        }
        Ok(column)
    }

    /// The weight lost by the best play, when sets of over `size` words are split for free.
    fn unavoidable(&self, search: &mut Search, size: usize) -> Result<u64, Stopped> {
        let Some(opener) = self.opener else {
            return least_lost(search, self.root, size);
        };
        let mut lost = 0;
        search.for_each_part(self.root, opener, |search, part| {
            least_lost(search, part, size).map(|more| lost += more)
        })?;
        Ok(lost)
    }
}

/// Being told which part holds the secret never hurts, so the parts' losses add up to a floor.
pub(super) fn least_lost(search: &mut Search, group: Group, size: usize) -> Result<u64, Stopped> {
    let free = (group.len > size).then(|| search.contenders(group));
    let Some(&column) = free.iter().flatten().next() else {
        return Ok(lost_weight(search.choose(group)?.0));
    };
    let mut lost = 0;
    search.for_each_part(group, column, |search, mut part| {
        part.misses_left = group.misses_left;
        least_lost(search, part, size).map(|more| lost += more)
    })?;
    Ok(lost)
}
