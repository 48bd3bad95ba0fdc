//! A sitting as a short code, which a pupil can paste or copy by hand: `WS1-7K3MD-…`.
//!
//! After the format's number come a [`Packed`] in Postcard and three bytes of checksum, in Crockford's Base32.

use data_encoding::{Encoding, Specification};
use jiff::ToSpan;
use jiff::civil::{Date, date};
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::results::{Answer, HandedList, HandedLists, Sitting};
use crate::engine::Options;
use crate::error::{Error, Result, fail};
use crate::hash::{scramble, stable_hash};

const VERSION: u32 = 1;
const FIRST_DAY: Date = date(2026, 1, 1);

/// An entry is named by its place in the list's alphabetical order, and most need only one bit.
#[derive(Serialize, Deserialize)]
struct Packed {
    key: [u8; 8],
    list: [u8; 4],
    days: i32,
    player: Option<String>,
    game: String,
    no_help: bool,
    /// The attempt that its first answer was.
    attempt: u32,
    /// A bit for each entry that has an answer.
    answered: Vec<u8>,
    /// The answers that were not simply right at that attempt.
    others: Vec<PackedAnswer>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct PackedAnswer {
    place: usize,
    won: bool,
    helped: bool,
    wrong: Vec<String>,
    misses: u32,
    attempt: u32,
}

impl PackedAnswer {
    fn right(place: usize, attempt: u32) -> Self {
        Self {
            place,
            won: true,
            helped: false,
            wrong: Vec::new(),
            misses: 0,
            attempt,
        }
    }
}

/// In any case, and with O, I and L read as the digits that they resemble.
fn base32() -> Option<Encoding> {
    let mut spec = Specification::new();
    spec.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    spec.translate.from.push_str("OIL");
    spec.translate.to.push_str("011");
    spec.ignore.push_str("- \t\n");
    spec.encoding().ok()
}

fn checksum(bytes: &[u8]) -> [u8; 3] {
    let [a, b, c, ..] = scramble(stable_hash(bytes.iter().copied())).to_le_bytes();
    [a, b, c]
}

fn sorted(list: &HandedList) -> Vec<String> {
    let mut entries = Vec::from_iter(list.entries.iter().map(|entry| entry.to_lowercase()));
    entries.sort_unstable();
    entries
}

/// The code of `sitting`, which is on `list`.
#[cfg(any(target_family = "wasm", test))]
pub fn write(sitting: &Sitting, list: &HandedList) -> Option<String> {
    const GROUP: usize = 5;
    let entries = sorted(list);
    let mut packed = Packed {
        key: u64::from_str_radix(&sitting.key, 16).ok()?.to_be_bytes(),
        list: u32::from_str_radix(sitting.list_id.as_ref()?, 16)
            .ok()?
            .to_be_bytes(),
        days: sitting.day()?.since(FIRST_DAY).ok()?.get_days(),
        player: sitting.player.clone(),
        game: sitting.game.clone(),
        no_help: sitting.no_help,
        attempt: sitting.answers.first()?.attempt,
        answered: vec![0; entries.len().div_ceil(8)],
        others: Vec::new(),
    };
    for answer in &sitting.answers {
        let place = entries.binary_search(&answer.entry.to_lowercase()).ok()?;
        let Answer {
            won,
            helped,
            wrong,
            misses,
            attempt,
            ..
        } = answer.clone();
        let answer = PackedAnswer {
            place,
            won,
            helped,
            wrong,
            misses,
            attempt,
        };
        packed.answered[place / 8] |= 1 << (place % 8);
        if answer != PackedAnswer::right(place, packed.attempt) {
            packed.others.push(answer);
        }
    }
    let mut bytes = postcard::to_allocvec(&packed).ok()?;
    bytes.extend(checksum(&bytes));
    let text = base32()?.encode(&bytes);
    let groups = Vec::from_iter(text.as_bytes().chunks(GROUP).map(String::from_utf8_lossy));
    Some(format!("WS{VERSION}-{}", groups.join("-")))
}

/// All that looks like a code in `text`, each with its sitting or with what is wrong with it.
pub fn find_all(text: &str, lists: &HandedLists) -> Vec<Result<Sitting>> {
    // Mail may break a line after a hyphen. What has the shape of a code is one, however it begins.
    const SHAPE: &str = r"\b[A-Z0-9]{2,12}(?:-\s*[A-Z0-9]{4,6}){5,}(?:-\s*[A-Z0-9]+)*|\bWS[0-9]+\b(?:-\s*[A-Z0-9]+)*";
    let text = text.replace(['‐', '‑', '–', '—'], "-");
    // As long as `text`, byte for byte.
    let capitals = text.to_ascii_uppercase();
    let shape = Regex::new(SHAPE).into_iter();
    let found = shape.flat_map(|shape| Vec::from_iter(shape.find_iter(&capitals)));
    let found = found.filter(|code| code.as_str().contains(|c: char| c.is_ascii_digit()));
    let read = found.map(|code| {
        read(code.as_str(), lists).map_err(|error| {
            let before = &text[..code.start()];
            let words = before
                .rsplit('\n')
                .next()
                .unwrap_or_default()
                .split_whitespace();
            let mut named = Vec::from_iter(words.rev().take(3).filter(|word| word.len() < 30));
            named.reverse();
            named.extend(code.as_str().get(..code.len().min(15)));
            error.at(format_args!(
                "Line {}, “{}…”",
                before.matches('\n').count() + 1,
                named.join(" ")
            ))
        })
    });
    read.collect()
}

fn read(code: &str, lists: &HandedLists) -> Result<Sitting> {
    let mistyped =
        || Error::new("this code is mistyped or cut short. Check it, or ask for it again.");
    let (start, rest) = code.split_once('-').ok_or_else(mistyped)?;
    let version = start
        .strip_prefix("WS")
        .and_then(|it| it.parse::<u32>().ok());
    if version > Some(VERSION) {
        fail!("this code is mistyped, or from a newer wordsh. Check it, or update wordsh.");
    }
    let unpack = || {
        let bytes = base32()?.decode(rest.as_bytes()).ok()?;
        let (bytes, sum) = bytes.split_last_chunk()?;
        postcard::from_bytes::<Packed>(bytes)
            .ok()
            .filter(|_| checksum(bytes) == *sum)
    };
    let packed = unpack().ok_or_else(mistyped)?;
    let list_id = format!("{:08x}", u32::from_be_bytes(packed.list));
    let Some(list) = lists.lists.get(&list_id) else {
        fail!(
            "this code is for a list that is not known here. Load that list, then add the code again."
        );
    };
    let entries = sorted(list);
    let answer = |entry: &String| {
        let place = entries.binary_search(&entry.to_lowercase()).ok()?;
        (packed.answered.get(place / 8)? >> (place % 8) & 1 == 1).then_some(())?;
        let right = PackedAnswer::right(place, packed.attempt);
        let it = packed
            .others
            .iter()
            .find(|it| it.place == place)
            .unwrap_or(&right);
        Some(Answer {
            entry: entry.clone(),
            won: it.won,
            helped: it.helped,
            wrong: it.wrong.clone(),
            misses: it.misses,
            attempt: it.attempt,
        })
    };
    let days = 0.days().try_days(packed.days).map_err(|_| mistyped())?;
    Ok(Sitting {
        answers: list.entries.iter().filter_map(answer).collect(),
        key: format!("{:016x}", u64::from_be_bytes(packed.key)),
        player: packed.player,
        game: packed.game,
        list: list.name.clone(),
        list_id: Some(list_id),
        folder: None,
        date: FIRST_DAY.saturating_add(days).to_string(),
        rules: Options::default(),
        no_help: packed.no_help,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> (Sitting, HandedLists) {
        let list = HandedList {
            name: "week.csv".to_owned(),
            entries: ["otter", "sea lion", "café"].map(str::to_owned).into(),
        };
        let answer = |entry: &str, wrong: &[&str]| Answer {
            entry: entry.to_owned(),
            won: wrong.is_empty(),
            helped: false,
            wrong: wrong.iter().map(|&it| it.to_owned()).collect(),
            misses: wrong.len() as u32,
            attempt: 2,
        };
        let sitting = Sitting {
            key: "00000000000000ab".to_owned(),
            player: Some("Zoë".to_owned()),
            game: "spelling".to_owned(),
            list: list.name.clone(),
            list_id: Some("0123abcd".to_owned()),
            folder: None,
            date: "2026-12-30".to_owned(),
            rules: Options::default(),
            no_help: true,
            answers: vec![answer("otter", &[]), answer("café", &["cafe"])],
        };
        let lists = [("0123abcd".to_owned(), list)].into();
        (sitting, HandedLists { lists })
    }

    #[test]
    fn a_code_is_found_amid_text_however_it_was_copied() {
        let (sitting, lists) = sample();
        let code = write(&sitting, &lists.lists["0123abcd"]).unwrap();
        let copied = code
            .to_lowercase()
            .replace('0', "O")
            .replacen('-', "–", 2)
            .replacen('-', "-\n", 1);
        let text =
            format!("Here is mine, {code}. Call 06-12-34-56-78-90-12\n> Zoë: {copied} thanks");
        let found = Vec::from_iter(find_all(&text, &lists).into_iter().map(Result::unwrap));
        assert_eq!(found, [sitting.clone(), sitting]);
    }

    #[test]
    fn no_slip_of_one_character_is_misread_or_passed_over() {
        let (sitting, lists) = sample();
        let code = write(&sitting, &lists.lists["0123abcd"]).unwrap();
        for at in 0..code.len() {
            for slip in ["", "7", "X", "XX"] {
                let typed = format!("{}{slip}{}", &code[..at], &code[at + 1..]);
                let found = find_all(&typed, &lists);
                assert!(!found.is_empty(), "{typed}");
                assert!(
                    found.into_iter().flatten().all(|it| it == sitting),
                    "{typed}"
                );
            }
        }
    }
}
