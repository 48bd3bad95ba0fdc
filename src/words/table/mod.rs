//! A shipped list, used where it lies in the program: a command pays only for the words that it touches.

#[allow(dead_code, reason = "`build.rs` has the other uses")]
pub(super) mod format;

use std::path::Path;

use self::format::{FIRST_LETTER_SHIFT, NOT_PLAIN, SECRET};
use super::{Entry, Standing};
use crate::error::{Result, fail};
use crate::platform::Platform;

/// The most bytes in a packed list.
const LARGEST_PACKED: u64 = 16 << 20;

/// The words of a shipped list. It knows no language, so it serves any.
pub(super) struct Table {
    /// What `WordList::fingerprint` would work out.
    pub fingerprint: u64,
    pub groups: Vec<Group>,
    /// Each word's group, in file order.
    order: &'static [u8],
}

/// The words that have one number of characters and one of bytes, in file order.
pub(super) struct Group {
    pub characters: usize,
    bytes: usize,
    text: &'static str,
    ranks: &'static [[u8; 2]],
    signatures: &'static [[u8; 4]],
}

/// What rules a word of the letters `a` to `z` out unread. Sets of letters have a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
    /// The letters that it must have.
    pub required: u32,
    /// The letters that it may not have, but for `blanks` of them.
    pub barred: u32,
    pub blanks: u32,
    /// The number of its first letter, from 0.
    pub first: Option<u32>,
}

impl Sieve {
    /// Lets every word through.
    pub const OPEN: Self = Self {
        required: 0,
        barred: 0,
        blanks: 0,
        first: None,
    };
}

impl Table {
    /// The table that [`format::lay_out`] made.
    pub fn new(mut text: &'static str, mut index: &'static [u8]) -> Self {
        let mut take = |bytes: usize| index.split_off(..bytes).expect("the index is whole");
        let fingerprint = u64::from_le_bytes(take(8).as_chunks().0[0]);
        let groups = usize::from(take(1)[0]);
        let (heads, _) = take(groups * 6).as_chunks::<6>();
        let count = |&[_, _, count @ ..]: &[u8; 6]| u32::from_le_bytes(count) as usize;
        let words = heads.iter().map(count).sum();
        let order = take(words);
        let (mut ranks, mut signatures) =
            (take(words * 2).as_chunks().0, take(words * 4).as_chunks().0);
        let group = |head: &[u8; 6]| {
            let (bytes, count) = (usize::from(head[1]), count(head));
            let own;
            (own, text) = text.split_at(bytes * count);
            Group {
                characters: head[0].into(),
                bytes,
                text: own,
                ranks: ranks.split_off(..count).unwrap_or_default(),
                signatures: signatures.split_off(..count).unwrap_or_default(),
            }
        };
        Self {
            fingerprint,
            groups: heads.iter().map(group).collect(),
            order,
        }
    }

    /// The table of a `packed` list, which is kept until the program ends.
    pub fn unpack(packed: &[u8]) -> Option<Self> {
        let (text, index) = format::lay_out(&format::rows(&format::unpack(packed)?));
        Some(Self::new(text.leak(), index.leak()))
    }

    /// The table of the packed list at `path`.
    pub fn read(platform: &dyn Platform, path: &Path) -> Result<Self> {
        let packed = platform.read(path, LARGEST_PACKED).ok();
        match packed.and_then(|packed| Self::unpack(&packed)) {
            Some(table) => Ok(table),
            None => {
                fail!(File: "{} has not been downloaded. Go online, and choose the language again.", path.display())
            }
        }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Every entry with its number of characters, in file order.
    pub fn entries(&self) -> impl Iterator<Item = (Entry<'_>, usize)> {
        let mut places = vec![0; self.groups.len()];
        self.order.iter().map(move |&number| {
            let (group, place) = (&self.groups[number as usize], &mut places[number as usize]);
            *place += 1;
            (group.entry(*place - 1), group.characters)
        })
    }
}

impl Group {
    fn entry(&self, place: usize) -> Entry<'static> {
        let rank = u16::from_le_bytes(self.ranks[place]);
        Entry {
            text: &self.text[place * self.bytes..(place + 1) * self.bytes],
            weight: (rank % SECRET).into(),
            standing: match rank >= SECRET {
                true => Standing::Secret,
                false => Standing::Answer,
            },
        }
    }

    /// Hands `found` the entries that `sieve` does not rule out.
    pub fn sift(&self, sieve: Sieve, mut found: impl FnMut(Entry<'static>)) {
        let (mut mask, mut wanted) = (sieve.required, sieve.required);
        if let Some(first) = sieve.first {
            mask |= u32::MAX << FIRST_LETTER_SHIFT;
            wanted |= first << FIRST_LETTER_SHIFT;
        }
        if sieve.blanks == 0 {
            mask |= sieve.barred;
        }
        let may_fit = |bytes: &[u8; 4]| {
            let signature = u32::from_le_bytes(*bytes);
            (signature & mask == wanted) | (signature & NOT_PLAIN != 0)
        };
        // Most runs have no such word, and testing a whole run takes a few vector instructions.
        const RUN: usize = 16;
        for (number, run) in self.signatures.chunks(RUN).enumerate() {
            if !run.iter().fold(false, |any, bytes| any | may_fit(bytes)) {
                continue;
            }
            for (place, bytes) in run.iter().enumerate().filter(|(_, bytes)| may_fit(bytes)) {
                let signature = u32::from_le_bytes(*bytes);
                let strays = (signature & sieve.barred).count_ones();
                if strays <= sieve.blanks || signature & NOT_PLAIN != 0 {
                    found(self.entry(number * RUN + place));
                }
            }
        }
    }
}
