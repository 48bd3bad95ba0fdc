//! Sets of candidates for the search: the letters worth trying on one, and the parts that each leaves.

use std::cmp::Reverse;
use std::ops::Range;

use super::table::{Column, HitTable, MISS, WordIndex};
use crate::hash::scramble;

/// A set of candidates and the misses left: all that matters of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    /// Where its rows are on the stack.
    start: usize,
    pub len: usize,
    pub weight: u64,
    pub misses_left: u32,
    /// The sum of its rows' 128-bit keys.
    pub key: u128,
}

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
pub(super) struct Try {
    pub column: Column,
    /// Of the words that have it.
    pub weight: u64,
    words: u64,
}

pub(super) struct Sets<'a> {
    table: &'a HitTable,
    keys: Vec<u128>,
    // Stacks that the recursion shares, so that a visit allocates nothing.
    rows: Vec<WordIndex>,
    pub groups: Vec<Group>,
    pub tries: Vec<Try>,
    // Scratch, all zero between uses.
    tallies: Vec<Tally>,
    group_of_reply: Vec<u32>,
    // Scratch.
    columns_seen: Vec<Column>,
    replies: Vec<u32>,
}

impl<'a> Sets<'a> {
    pub fn new(table: &'a HitTable) -> Self {
        let key = |row| u128::from(scramble(2 * row)) << 64 | u128::from(scramble(2 * row + 1));
        Self {
            table,
            keys: table.rows().map(u64::from).map(key).collect(),
            rows: table.rows().collect(),
            groups: Vec::new(),
            tries: Vec::new(),
            tallies: vec![Tally::default(); table.letters.len() + 1],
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

    /// Pushes the letters worth trying, commonest first.
    pub fn push_tries(&mut self, group: Group) -> Range<usize> {
        // The padding's column starts with a weight, so that it never counts as seen.
        self.tallies[self.table.letters.len()].weight = 1;
        let mut seen = 0;
        for (index, &row) in self.rows[group.start..][..group.len].iter().enumerate() {
            let weight = self.table.weights[row as usize];
            for hit in self.table.padded_hits(row) {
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
        self.keep_undominated(group, start);
        start..self.tries.len()
    }

    /// Sorts the tries from `start` on. A letter whose words all have some other letter too can
    /// wait: the other misses no word that it would hit, and tells more.
    fn keep_undominated(&mut self, group: Group, start: usize) {
        let tries = &mut self.tries[start..];
        let mut kept = tries.len();
        if let Some(free) = tries.iter().position(|next| next.weight == group.weight) {
            tries.swap(0, free);
            kept = 1;
        } else {
            tries.sort_unstable_by_key(|next| (Reverse(next.weight), next.column));
            if group.len <= 64 {
                kept = 0;
                for at in 0..tries.len() {
                    if (tries[..kept].iter()).all(|other| tries[at].words & !other.words != 0) {
                        tries[kept] = tries[at];
                        kept += 1;
                    }
                }
            }
        }
        self.tries.truncate(start + kept);
    }

    /// Pushes what guessing `column` can leave of `group`: the misses first, even if there are none.
    pub fn push_parts(&mut self, group: Group, column: Column) -> Range<usize> {
        let (first_part, first_row) = (self.groups.len(), self.rows.len());
        let empty = |misses_left| Group {
            misses_left,
            ..Group::default()
        };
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
        first_part..self.groups.len()
    }

    pub fn pop_parts(&mut self, parts: Range<usize>) {
        self.rows.truncate(self.groups[parts.start].start);
        self.groups.truncate(parts.start);
    }
}
