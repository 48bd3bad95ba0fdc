//! Branch and bound over sets of candidates, trying only the commonest letters at each step.

use std::cmp::Reverse;
use std::ops::Range;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::table::{Column, MISS, Row, Table, scramble};
use crate::watch::Watch;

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
/// Smaller sets are quicker to work out again than to look up.
const SMALLEST_KEPT: usize = 4;
/// What visiting a set costs besides its words, in words.
const VISIT: u64 = 6;
/// The work between two looks at the interrupt and the clock.
const BETWEEN_CHECKS: u64 = 1 << 14;

/// What a search minimises.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Losses,
    LossesThenMisses,
}

/// The work or the time ran out, or the user pressed Ctrl-C.
pub(super) struct Stopped;

/// A set of candidates and the misses left: all that matters of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    /// Where its rows are on the stack.
    start: usize,
    pub len: usize,
    pub weight: u64,
    pub misses_left: u32,
    /// The sum of its rows' 128-bit keys.
    key: u128,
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

/// The words of a group that have one letter.
#[derive(Clone, Copy, Default)]
struct Tally {
    weight: u64,
    /// A bit for each word, in a group of 64 or fewer.
    words: u64,
    /// The bits that are set in any of their replies, then those that are clear in any.
    reply_bits: u64,
}

/// A letter worth trying.
#[derive(Clone, Copy)]
struct Try {
    column: Column,
    weight: u64,
    words: u64,
}

pub(super) struct Search<'a> {
    table: &'a Table,
    miss_price: Cost,
    keys: Vec<u128>,
    known: FxHashMap<u128, Known>,
    /// The most entries that `known` may have.
    pub memory: usize,
    pub width: u32,
    /// Grows whenever a result leans on a letter left untried; a result that leaves it alone is proven.
    shortcuts: u64,

    work: u64,
    stop_at: u64,
    /// Until this is set, the search finishes whatever happens.
    pub may_stop: bool,
    next_check: u64,
    deadline: Option<Instant>,
    watch: &'a Watch,

    // Stacks that the recursion shares, so that a visit allocates nothing.
    rows: Vec<Row>,
    groups: Vec<Group>,
    tries: Vec<Try>,
    // Scratch, all zero between uses.
    tallies: Vec<Tally>,
    group_of_reply: Vec<u32>,
    // Scratch.
    columns_seen: Vec<Column>,
    replies: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(table: &'a Table, goal: Goal, deadline: Option<Instant>, watch: &'a Watch) -> Self {
        let key = |row| u128::from(scramble(2 * row)) << 64 | u128::from(scramble(2 * row + 1));
        Self {
            table,
            miss_price: matches!(goal, Goal::LossesThenMisses).into(),
            keys: table.rows().map(u64::from).map(key).collect(),
            known: FxHashMap::default(),
            memory: MEMORY,
            width: 1,
            shortcuts: 0,
            work: 0,
            stop_at: 0,
            may_stop: false,
            next_check: 0,
            deadline,
            watch,
            rows: table.rows().collect(),
            groups: Vec::new(),
            tries: Vec::new(),
            tallies: vec![Tally::default(); table.letters.len()],
            group_of_reply: vec![0; table.replies],
            columns_seen: vec![0; table.letters.len() + 1],
            replies: Vec::new(),
        }
    }

    /// Every candidate.
    pub fn root(&self, misses_left: u32) -> Group {
        Group {
            start: 0,
            len: self.keys.len(),
            weight: self.table.total_weight(),
            misses_left,
            key: self.keys.iter().fold(0, |sum, key| key.wrapping_add(sum)),
        }
    }

    /// Allows `work` more words to be visited.
    pub fn allow(&mut self, work: u64) {
        self.stop_at = self.work + work;
    }

    /// The words visited so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The letters that may be best for `group`, commonest first.
    pub fn contenders(&mut self, group: Group) -> Vec<Column> {
        let tries = self.push_tries(group);
        self.tries.drain(tries).map(|next| next.column).collect()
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

    /// The commonest letter that tells some words of `group` apart.
    pub fn commonest(&mut self, group: Group) -> Option<Column> {
        let tries = self.push_tries(group);
        self.tries.drain(tries).next().map(|first| first.column)
    }

    /// The cost of guessing `column` and then playing well; or a floor, if that is `limit` or more.
    pub fn after(&mut self, group: Group, column: Column, limit: Cost) -> Result<Cost, Stopped> {
        self.splitting(group, column, |search, parts| {
            let miss = search.groups[parts.start];
            let mut total = Cost::from(miss.weight) * search.miss_price;
            // The misses come first, since they cost the most.
            for part in parts {
                if total >= limit {
                    break;
                }
                total += search.explore(search.groups[part], limit - total)?.0;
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
                let part = search.groups[part];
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
        let tries = self.push_tries(group);
        let tried = self.proving(|search| search.try_each(group, tries.clone(), limit, &mut known));
        self.tries.truncate(tries.start);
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
            let column = self.tries[at].column;
            let cost = self.after(group, column, limit)?;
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
            missing = missing.saturating_sub(self.tries[next].weight);
            if missing == 0 {
                break;
            }
            misses += missing;
        }
        losing(missing) + Cost::from(misses) * self.miss_price
    }

    /// Pushes the letters worth trying, commonest first.
    fn push_tries(&mut self, group: Group) -> Range<usize> {
        let mut seen = 0;
        for (index, &row) in self.rows[group.start..][..group.len].iter().enumerate() {
            let weight = self.table.weights[row as usize];
            for hit in self.table.hits(row) {
                let tally = &mut self.tallies[hit.column as usize];
                self.columns_seen[seen] = hit.column;
                seen += usize::from(tally.weight == 0);
                tally.weight += weight;
                tally.words |= 1 << (index % 64);
                tally.reply_bits |= u64::from(hit.reply) << 32 | u64::from(!hit.reply);
            }
        }
        let start = self.tries.len();
        for &column in &self.columns_seen[..seen] {
            let Tally {
                weight,
                words,
                reply_bits,
            } = std::mem::take(&mut self.tallies[column as usize]);
            let replies_differ = (reply_bits >> 32) & reply_bits != 0;
            if weight < group.weight || replies_differ {
                self.tries.push(Try {
                    column,
                    weight,
                    words,
                });
            }
        }
        self.tries[start..].sort_unstable_by_key(|next| (Reverse(next.weight), next.column));
        self.drop_dominated(group, start);
        start..self.tries.len()
    }

    /// A letter whose words all have some other letter too can wait: the other misses no word
    /// that it would hit, and tells more.
    fn drop_dominated(&mut self, group: Group, start: usize) {
        if (self.tries.get(start)).is_some_and(|first| first.weight == group.weight) {
            self.tries.truncate(start + 1);
        } else if group.len <= 64 {
            let mut end = start;
            for at in start..self.tries.len() {
                let next = self.tries[at];
                if (self.tries[start..end].iter()).all(|kept| next.words & !kept.words != 0) {
                    self.tries[end] = next;
                    end += 1;
                }
            }
            self.tries.truncate(end);
        }
    }

    /// Runs `task` with the parts of `group` on the stack, the misses first, even if there are none.
    fn splitting<T>(
        &mut self,
        group: Group,
        column: Column,
        task: impl FnOnce(&mut Self, Range<usize>) -> T,
    ) -> T {
        let (first_part, first_row) = (self.groups.len(), self.rows.len());
        let empty = |misses_left| Group {
            misses_left,
            ..Group::default()
        };
        self.work += group.len as u64 + VISIT;
        self.groups.push(empty(group.misses_left.saturating_sub(1)));
        self.replies.clear();
        for &row in &self.rows[group.start..][..group.len] {
            let reply = self.table.reply(row, column);
            let part = &mut self.group_of_reply[reply as usize];
            if (*part == 0) & (reply != MISS) {
                *part = (self.groups.len() - first_part) as u32;
                self.groups.push(empty(group.misses_left));
            }
            let part = &mut self.groups[first_part + *part as usize];
            part.len += 1;
            part.weight += self.table.weights[row as usize];
            part.key = part.key.wrapping_add(self.keys[row as usize]);
            self.replies.push(reply);
        }
        // Each part is filled from its end, which leaves `start` at its start.
        let mut end = first_row;
        for part in &mut self.groups[first_part..] {
            end += part.len;
            part.start = end;
        }
        self.rows.resize(end, 0);
        for (index, &reply) in self.replies.iter().enumerate() {
            let part = &mut self.groups[first_part + self.group_of_reply[reply as usize] as usize];
            part.start -= 1;
            self.rows[part.start] = self.rows[group.start + index];
        }
        for &reply in &self.replies {
            self.group_of_reply[reply as usize] = 0;
        }

        let result = task(self, first_part..self.groups.len());
        self.groups.truncate(first_part);
        self.rows.truncate(first_row);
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
        self.work += group.len as u64 + VISIT;
        if !self.may_stop {
            return Ok(());
        }
        if self.work >= self.next_check {
            let late = self.deadline.is_some_and(|time| Instant::now() >= time);
            if late || self.watch.is_interrupted() {
                return Err(Stopped);
            }
            self.next_check = self.work + BETWEEN_CHECKS;
        }
        if self.work > self.stop_at {
            return Err(Stopped);
        }
        Ok(())
    }
}
