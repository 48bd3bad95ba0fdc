//! The forms of a shipped list. `build.rs` compiles this file too, and runs it unoptimised.
//!
//! - The **file** has a line for each word: `word weight`, with ` *` after a secret.
//! - The **table** is used in place. Its text has the words in groups of one size, so that they need
//!   no offsets. Its index has the list's fingerprint, the number of groups, each group's [`Size`] and
//!   count, then each word's group in file order, and then each word's rank and each word's
//!   signature in the order of the text. Numbers are little-endian.
//! - The **packed** form is for a download. Each word is the number of bytes to drop from the end
//!   of the word before, and those to add. The ranks follow, in one byte or two. Those of words that
//!   end in `s` are alike, so they are kept together: last, and backwards. A line end closes it.

use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::hash::stable_hash;

/// The bit of a rank that marks a secret. Those below it are the weight.
pub const SECRET: u16 = 1 << 10;
/// The bit of a signature for a word with more than `a` to `z`, of which the rest tells nothing.
/// The bits below it are the word's letters, and those above it the number of its first.
pub const NOT_PLAIN: u32 = 1 << 26;
/// Where the first letter's number is in a signature.
pub const FIRST_LETTER_SHIFT: u32 = 27;

/// No word has more bytes.
const LONGEST: u8 = 50;
/// How 0 to `LONGEST` are written among packed words: no word has a sign, digit or capital of these.
const DROPS: RangeInclusive<u8> = b'('..=b'(' + LONGEST;
/// No text has this byte.
const END_OF_WORDS: u8 = 0xFF;
/// A packed rank from here on takes two bytes.
const TWO_BYTES: u8 = 0xF8;

/// How many characters and how many bytes a word has.
pub type Size = [u8; 2];

/// A word and its rank.
pub type Row<'a> = (&'a str, u16);

/// The rows of a list's `file`.
pub fn rows(file: &str) -> Vec<Row<'_>> {
    let (bytes, mut rows, mut at) = (file.as_bytes(), Vec::new(), 0);
    while at < bytes.len() {
        let start = at;
        while bytes[at] > b' ' {
            at += 1;
        }
        let (end, mut weight, mut secret) = (at, 0u16, 0);
        while bytes[at] != b'\n' {
            match bytes[at] {
                _ if bytes[start] == b'#' => {}
                digit @ b'0'..=b'9' => weight = weight * 10 + (digit - b'0') as u16,
                b'*' => secret = SECRET,
                _ => {}
            }
            at += 1;
        }
        at += 1;
        if bytes[start] != b'#' {
            let (word, is_short) = (&file[start..end], end - start <= LONGEST as usize);
            assert!(is_short && weight < SECRET, "`{word}` does not fit a table");
            rows.push((word, weight | secret));
        }
    }
    rows
}

/// A word's size and signature.
fn measure(word: &[u8]) -> (Size, u32) {
    let mut signature = (word[0].wrapping_sub(b'a') as u32) << FIRST_LETTER_SHIFT;
    let (length, mut characters, mut at) = (word.len(), 0, 0);
    while at < length {
        signature |= match word[at] {
            letter @ b'a'..=b'z' => 1 << (letter - b'a'),
            _ => NOT_PLAIN,
        };
        characters += (word[at] & 0xC0 != 0x80) as u8;
        at += 1;
    }
    ([characters, length as u8], signature)
}

/// The text and the index of the table of `rows`.
pub fn lay_out(rows: &[Row<'_>]) -> (String, Vec<u8>) {
    #[derive(Default)]
    struct Group {
        size: Size,
        text: String,
        ranks: Vec<u8>,
        signatures: Vec<u8>,
    }
    const SIDE: usize = LONGEST as usize + 1;
    let (mut groups, mut numbers) = (Vec::<Group>::new(), [[None; SIDE]; SIDE]);
    let (mut order, mut hashed) = (Vec::new(), Vec::new());
    for &(word, rank) in rows {
        let (size, signature) = measure(word.as_bytes());
        let number = *numbers[size[0] as usize][size[1] as usize].get_or_insert_with(|| {
            groups.push(Group {
                size,
                ..Group::default()
            });
            u8::try_from(groups.len()).expect("there are few sizes") - 1
        });
        let group = &mut groups[number as usize];
        group.text.push_str(word);
        group.ranks.extend_from_slice(&rank.to_le_bytes());
        group.signatures.extend_from_slice(&signature.to_le_bytes());
        order.push(number);
        // What `WordList::fingerprint` hashes.
        let [a, b, c, d] = ((rank % SECRET) as f32).to_le_bytes();
        hashed.extend_from_slice(word.as_bytes());
        hashed.extend_from_slice(&[0xFF, 1 + (rank / SECRET) as u8, a, b, c, d]);
    }

    let mut index = stable_hash(hashed).to_le_bytes().to_vec();
    index.push(groups.len() as u8);
    for group in &groups {
        index.extend(group.size);
        index.extend((group.ranks.len() as u32 / 2).to_le_bytes());
    }
    index.extend(order);
    groups.iter().for_each(|group| index.extend(&group.ranks));
    (groups.iter()).for_each(|group| index.extend(&group.signatures));
    (groups.iter().map(|group| &*group.text).collect(), index)
}

/// The packed form of `rows`.
pub fn pack(rows: &[Row<'_>]) -> Vec<u8> {
    let (mut words, mut before) = (Vec::new(), &[][..]);
    let (mut forwards, mut backwards) = (Vec::new(), Vec::new());
    for &(word, rank) in rows {
        let word = word.as_bytes();
        let shared = word.iter().zip(before).take_while(|(a, b)| a == b).count();
        words.push(DROPS.start() + (before.len() - shared) as u8);
        words.extend(&word[shared..]);
        before = word;
        let ranks = match word.ends_with(b"s") {
            true => &mut backwards,
            false => &mut forwards,
        };
        match rank.to_be_bytes() {
            [0, low] if low < TWO_BYTES => ranks.push(low),
            [high, low] => ranks.extend([TWO_BYTES + high, low]),
        }
    }
    forwards.extend(backwards.into_iter().rev());
    forwards.push(b'\n');
    [words, forwards].join(&END_OF_WORDS)
}

/// The file that was `packed`, without its comments; none if these bytes are something else.
pub fn unpack(packed: &[u8]) -> Option<String> {
    let end = packed.iter().position(|&byte| byte == END_OF_WORDS)?;
    let mut ranks = packed[end + 1..].strip_suffix(b"\n")?.iter().copied();
    let (mut file, mut word) = (String::new(), Vec::new());
    for change in packed[..end].chunk_by(|_, next| !DROPS.contains(next)) {
        let dropped = change[0].checked_sub(*DROPS.start())?;
        word.truncate(word.len().checked_sub(dropped.into())?);
        word.extend(&change[1..]);
        let mut next = || match word.ends_with(b"s") {
            true => ranks.next_back(),
            false => ranks.next(),
        };
        let rank = match next()? {
            high @ TWO_BYTES.. => u16::from_be_bytes([high - TWO_BYTES, next()?]),
            low => low.into(),
        };
        let fits = |word: &&str| {
            (1..=LONGEST.into()).contains(&word.len()) && word.bytes().all(|byte| byte >= b'\'')
        };
        let text = str::from_utf8(&word).ok().filter(fits)?;
        let mark = if rank >= SECRET { " *" } else { "" };
        writeln!(file, "{text} {}{mark}", rank % SECRET).ok()?;
    }
    (ranks.next().is_none() && !file.is_empty()).then_some(file)
}
