//! Branch and bound over sets of candidates, trying only the commonest letters at each step.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sets::{Group, Sets};
use super::table::{Column, HitTable};
use crate::hash::scramble;
use crate::solver::budget::{Budget, Stopped, Work};

/// The weight of the words lost in the high half, and of the misses in the low half,
/// so that adding and comparing costs puts winning first.
pub(super) type Cost = u128;

pub(super) const UNLIMITED: Cost = Cost::MAX / 2;

pub(super) fn losing(weight: u64) -> Cost {
    Cost::from(weight) << 64
}

pub(super) fn lost_weight(cost: Cost) -> u64 {
    (cost >> 64) as u64
}

pub(super) fn missed_weight(cost: Cost) -> u64 {
    cost as u64
}

/// How many letters are tried at each step, round by round. The last round tries all.
pub(super) const WIDTHS: [u32; 8] = [1, 2, 3, 4, 5, 7, 10, EVERY_LETTER];
pub(super) const EVERY_LETTER: u32 = u32::MAX;

/// The most positions remembered: a table of about 40 MB.
const MEMORY: usize = 450_000;
/// What each may take while the table grows.
const ENTRY_BYTES: usize = 256;
/// Smaller sets are quicker to work out again than to look up.
const SMALLEST_KEPT: usize = 4;
/// What visiting a word costs besides a step for each of its hidden letters.
const STEPS_PER_WORD: u64 = 3;
/// What visiting a set costs besides its words, in words.
const VISIT: u64 = 6;

/// What a search minimises.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Losses,
    LossesThenMisses,
}

/// What is remembered of a position.
#[derive(Clone, Copy)]
struct Known {
    /// What the best strategy found costs, and its first move.
    cost: Cost,
    column: Option<Column>,
    /// A search of `width` finds nothing cheaper.
    floor: Cost,
    width: u32,
    len: u32,
}

const UNKNOWN: Known = Known {
    cost: UNLIMITED,
    column: None,
    floor: 0,
    width: EVERY_LETTER,
    len: 0,
};

pub(super) struct Search<'a> {
    sets: Sets<'a>,
    miss_price: Cost,
    known: FxHashMap<u128, Known>,
    /// The most entries that `known` may have.
    pub memory: usize,
    pub width: u32,
    /// Grows whenever a result leans on a letter left untried; a result that leaves it alone is proven.
    shortcuts: u64,
    pub budget: Budget,
    steps_per_word: Work,
    /// Until this is set, the search finishes whatever happens.
    pub may_stop: bool,
}

impl<'a> Search<'a> {
    pub fn new(table: &'a HitTable, goal: Goal, mut budget: Budget) -> Self {
        budget.allow(0);
        Self {
            sets: Sets::new(table),
            miss_price: matches!(goal, Goal::LossesThenMisses).into(),
            known: FxHashMap::default(),
            memory: (budget.free_bytes() / ENTRY_BYTES).clamp(1, MEMORY),
            width: 1,
            shortcuts: 0,
            budget,
            steps_per_word: STEPS_PER_WORD + table.hits_per_row(),
            may_stop: false,
        }
    }

    /// Every candidate.
    pub fn root(&self, misses_left: u32) -> Group {
        self.sets.root(misses_left)
    }

    /// The letters that may be best for `group`, commonest first.
    pub fn contenders(&mut self, group: Group) -> Vec<Column> {
        let tries = self.sets.push_tries(group);
        self.sets
            .tries
            .drain(tries)
            .map(|next| next.column)
            .collect()
    }

    /// Runs `task`, and says whether its result holds for a search of every letter too.
    pub fn proving<T>(
        &mut self,
        task: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<(T, bool), Stopped> {
        let before = self.shortcuts;
        Ok((task(self)?, self.shortcuts == before))
    }

    /// The cost of the best strategy for `group`, and its first letter if one tells the words apart.
    pub fn choose(&mut self, group: Group) -> Result<(Cost, Option<Column>), Stopped> {
        self.explore(group, UNLIMITED)
    }

    /// The cost of guessing `column` and then playing well; or a floor, if that is `limit` or more.
    pub fn after(&mut self, group: Group, column: Column, limit: Cost) -> Result<Cost, Stopped> {
        self.splitting(group, column, |search, parts| {
            let miss = search.sets.groups[parts.start];
            let mut total = Cost::from(miss.weight) * search.miss_price;
            // The misses come first, since they cost the most.
            for part in parts {
                if total >= limit {
                    break;
                }
                total += search.explore(search.sets.groups[part], limit - total)?.0;
            }
            Ok(total)
        })
    }

    /// Calls `visit` with each group that guessing `column` can leave.
    pub fn for_each_part(
        &mut self,
        group: Group,
        column: Column,
        mut visit: impl FnMut(&mut Self, Group) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        self.splitting(group, column, |search, parts| {
            for part in parts {
                let part = search.sets.groups[part];
                if part.len > 0 {
                    visit(search, part)?;
                }
            }
            Ok(())
        })
    }

    fn explore(&mut self, group: Group, limit: Cost) -> Result<(Cost, Option<Column>), Stopped> {
        if group.misses_left == 0 {
            return Ok((losing(group.weight), None));
        }
        if group.len <= 1 {
            return Ok((0, None));
        }
        let salt = u128::from(scramble(!u64::from(group.misses_left)));
        let key = group.key ^ salt;
        let is_kept = group.len >= SMALLEST_KEPT;
        let found = is_kept.then(|| self.known.get(&key).copied());
        let mut known = found.flatten().unwrap_or(UNKNOWN);
        if known.width >= self.width && known.floor >= limit.min(known.cost) {
            self.shortcuts += u64::from(known.width != EVERY_LETTER);
            return Ok((known.floor, known.column));
        }
        self.spend(group)?;
        let tries = self.sets.push_tries(group);
        let tried = self.proving(|search| search.try_each(group, tries.clone(), limit, &mut known));
        self.sets.tries.truncate(tries.start);
        let (floor, proven) = tried?;
        known.floor = floor;
        known.width = if proven { EVERY_LETTER } else { self.width };
        known.len = group.len as u32;
        if is_kept {
            self.remember(key, known);
        }
        Ok((floor, known.column))
    }

    /// Improves on `known` where it can, and returns the least that any letter was seen to cost.
    fn try_each(
        &mut self,
        group: Group,
        tries: Range<usize>,
        limit: Cost,
        known: &mut Known,
    ) -> Result<Cost, Stopped> {
        if tries.is_empty() {
            known.cost = 0;
        }
        let mut floor = known.cost;
        for (tried, at) in (0..).zip(tries.clone()) {
            let limit = limit.min(known.cost);
            let least = self.cost_of_missing(group, tries.clone(), at);
            if least >= limit {
                // Rarer letters can only miss more.
                return Ok(floor.min(least));
            }
            if tried == self.width {
                self.shortcuts += 1;
                break;
            }
            let column = self.sets.tries[at].column;
            // Any letter worth trying tells two words apart, and so costs just its floor.
            let cost = match group.len {
                2 => least,
                _ => self.after(group, column, limit)?,
            };
            floor = floor.min(cost);
            if cost < limit {
                (known.cost, known.column) = (cost, Some(column));
            }
        }
        Ok(floor)
    }

    /// A floor for the try `at`: the words it misses go on missing, even if the commonest
    /// letters follow and no two of them share a word.
    fn cost_of_missing(&self, group: Group, tries: Range<usize>, at: usize) -> Cost {
        let order = std::iter::once(at).chain(tries.filter(|&other| other != at));
        let (mut missing, mut misses) = (group.weight, 0);
        for next in order.take(group.misses_left as usize) {
            missing = missing.saturating_sub(self.sets.tries[next].weight);
            if missing == 0 {
                break;
            }
            misses += missing;
        }
        losing(missing) + Cost::from(misses) * self.miss_price
    }

    /// Runs `task` with the parts of `group` on the stack.
    fn splitting<T>(
        &mut self,
        group: Group,
        column: Column,
        task: impl FnOnce(&mut Self, Range<usize>) -> T,
    ) -> T {
        self.budget
            .spend((group.len as Work + VISIT) * self.steps_per_word);
        let parts = self.sets.push_parts(group, column);
        let result = task(self, parts.clone());
        self.sets.pop_parts(parts);
        result
    }

    fn remember(&mut self, key: u128, known: Known) {
        if self.known.len() >= self.memory {
            // Small sets are the quickest to work out again.
            let mut lens: Vec<_> = self.known.values().map(|known| known.len).collect();
            let median = *lens.select_nth_unstable(self.memory / 2).1;
            let kept: Vec<_> = (self.known.drain().filter(|(_, old)| old.len > median)).collect();
            self.known.extend(kept);
        }
        self.known.insert(key, known);
    }

    fn spend(&mut self, group: Group) -> Result<(), Stopped> {
        self.budget
            .spend((group.len as Work + VISIT) * self.steps_per_word);
        if self.may_stop {
            self.budget.check()
        } else {
            Ok(())
        }
    }
}
