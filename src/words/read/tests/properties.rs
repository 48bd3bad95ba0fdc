use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// Bits of every format, to be strung together at random.
const PIECES: [&str; 40] = [
    "\n", "\n", "\n", "\r", " ", "  ", "\t", ",", ";", "|", ":", " - ", "\"", "'", "[", "]", "{",
    "}", "(", ")", "#", "/", "=", "===", ".", "1", "200", "-", "e", "otter", "Heron", "Word",
    "count", "Total", "İ", "Σ", "\u{301}", "日", "\u{a0}", "\x1b",
];
const TYPED: [&str; 6] = [
    "",
    "",
    "--phrases",
    "--column 2",
    "--column all",
    "--weights 2",
];

/// Distinct words that no header could be mistaken for, in any order.
fn words() -> impl Strategy<Value = Vec<String>> {
    let words = prop::collection::btree_set("q[a-zäñж]{2,8}", 3..30);
    words.prop_map(Vec::from_iter).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn words_survive_any_dress(
        words in words(),
        title in select(&["", "# mine\n", "My word list\n", "Week 3\n======\n\n"][..]),
        between in select(&["\n", "\r\n", "\r", "\n\n", ",\n", ", ", ";", "\t", " ", " | "][..]),
        quote in select(&["", "\""][..]),
    ) {
        let quoted: Vec<_> = words.iter().map(|word| format!("{quote}{word}{quote}")).collect();
        prop_assert_eq!(outcome(format!("{title}{}", quoted.join(between)), ""), words.join("|"));
    }

    #[test]
    fn counts_survive_any_table(
        words in words(),
        counts in prop::collection::vec(2..5000u32, 30),
        between in select(&[",", ";", "\t", " ", "    "][..]),
        (has_header, has_rank, count_first) in any::<(bool, bool, bool)>(),
    ) {
        let line = |rank: &str, word: &str, count: &str| {
            let cells = if count_first { [rank, count, word] } else { [rank, word, count] };
            cells[usize::from(!has_rank)..].join(between) + "\n"
        };
        let mut text = if has_header { line("Rank", "Word", "Count") } else { String::new() };
        let mut expected = Vec::new();
        for (rank, (word, count)) in words.iter().zip(counts).enumerate() {
            text += &line(&(rank + 1).to_string(), word, &(count * 10).to_string());
            expected.push(format!("{word}={}", count * 10));
        }
        prop_assert_eq!(outcome(text, ""), expected.join("|"));
    }

    #[test]
    fn any_text_gives_a_sound_list_or_a_clean_error(
        pieces in prop::collection::vec(select(&PIECES[..]), 0..40),
        typed in select(&TYPED[..]),
    ) {
        check(pieces.concat().as_bytes(), typed)?;
    }

    #[test]
    fn any_bytes_give_a_sound_list_or_a_clean_error(bytes: Vec<u8>, typed in select(&TYPED[..])) {
        check(&bytes, typed)?;
    }
}

fn check(bytes: &[u8], typed: &str) -> Result<(), TestCaseError> {
    let shown = match load_as("list.txt", bytes, &options(typed)) {
        Err(error) => error.to_string(),
        Ok((list, report)) => {
            let distinct: BTreeSet<_> = list.entries().map(|(entry, _)| entry.text).collect();
            prop_assert_eq!(distinct.len(), list.entries().count());
            prop_assert_eq!(distinct.len(), report.words);
            for (entry, length) in list.entries() {
                prop_assert!(entry.weight.is_finite() && entry.weight >= 0.0);
                let letters = list.language().letters(entry.text);
                prop_assert_eq!(letters.len(), length);
                prop_assert!(letters.iter().any(|letter| letter.is_alphabetic()));
                prop_assert!(
                    list.lexicon_with_punctuation(length)
                        .find(&letters)
                        .is_some()
                );
            }
            let examples = report.skipped.into_iter().map(|skipped| skipped.example);
            summary(&list) + examples.chain(report.notes).collect::<String>().as_str()
        }
    };
    prop_assert!(!shown.contains(char::is_control), "{shown:?}");
    Ok(())
}
