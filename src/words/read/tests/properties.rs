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
const TYPED: [&str; 9] = [
    "--pairs",
    "--header yes",
    "--separator -",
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

/// A list or a table, with lines of other kinds among its words; and the same in another order.
fn lines() -> impl Strategy<Value = (Vec<String>, Vec<String>)> {
    let others = [
        "",
        "",
        "# a note",
        "Mammals:",
        "sea lion",
        "hold the line",
        "ada's",
        "2nd",
        "qaa",
    ];
    let others = prop::collection::vec(select(others.to_vec()), 0..20);
    let beside = select(&["", "", ",50", "\ta wild _", ",a wild _"][..]);
    (words(), others, beside).prop_flat_map(|(words, others, beside)| {
        let all = words.iter().map(String::as_str);
        // With too many other lines, a table's first column would no longer be one of words.
        let most = if beside.is_empty() {
            20
        } else {
            words.len() / 4
        };
        let all = all.chain(others.into_iter().take(most));
        let lines = all.map(|line| match line.is_empty() || line.ends_with(':') {
            true => line.to_owned(),
            false => format!("{line}{}", beside.replace('_', line)),
        });
        let lines = Just(lines.collect::<Vec<_>>());
        (lines.clone().prop_shuffle(), lines.prop_shuffle())
    })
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
        title in select(&["", "# mine\n", "My word list:\n", "Week 3\n======\n\n"][..]),
        between in select(&["\n", "\r\n", "\r", "\n\n", ",\n", ", ", ";", "\t", " ", " | "][..]),
        quote in select(&["", "\""][..]),
    ) {
        let quoted: Vec<_> = words.iter().map(|word| format!("{quote}{word}{quote}")).collect();
        prop_assert_eq!(outcome(format!("{title}{}", quoted.join(between)), ""), words.join("|"));
    }

    #[test]
    fn every_line_is_kept_skipped_or_passed_over((lines, _) in lines()) {
        let (list, report) = load(lines.join("\n"));
        let skipped: usize = report.skipped.iter().map(|skipped| skipped.count).sum();
        let filled = lines.iter().filter(|line| !line.is_empty()).count();
        prop_assert_eq!(report.entries + skipped + report.passed_over, filled);
        prop_assert!(report.skipped.iter().all(|skipped| !skipped.example.is_empty()));

        let firsts = lines.iter().map(|line| line.split([',', '\t']).next().unwrap());
        let words = firsts.filter(|first| !first.is_empty() && first.chars().all(char::is_alphabetic));
        let kept: BTreeSet<_> = list.entries().map(|(entry, _)| entry.text.to_owned()).collect();
        prop_assert_eq!(kept, words.map(str::to_lowercase).collect());
    }

    #[test]
    fn order_and_case_change_nothing(
        (lines, shuffled) in lines(),
        cases in prop::collection::vec(0..3u8, 60),
    ) {
        let recased = shuffled.iter().zip(cases).map(|(line, case)| {
            let capitals = line.char_indices().nth([0, 1, 99][usize::from(case)]);
            let (start, rest) = line.split_at(capitals.map_or(line.len(), |(at, _)| at));
            start.to_uppercase() + rest
        });
        let read = |lines: Vec<String>| {
            let (list, report) = load(lines.join("\n"));
            let entries: BTreeSet<_> = summary(&list).split('|').map(str::to_owned).collect();
            let skipped = report.skipped.into_iter().map(|it| (it.reason, it.count));
            (entries, skipped.collect::<BTreeSet<_>>(), report.passed_over)
        };
        prop_assert_eq!(read(recased.collect()), read(lines));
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
