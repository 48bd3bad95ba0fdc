//! Holds the index and the anagram search to plain, slow versions.

use std::collections::BTreeSet;

use proptest::prelude::*;
use regex::Regex;

use super::Constraint::{From, Has, Length, Not, NotAt, Only, Pattern};
use super::anagram::anagrams_within;
use super::*;
use crate::error::Error;
use crate::platform::Watch;
use crate::words::table::{Table, format};
use crate::words::{Entry, Language, LanguageRules, WordList, shipped};

fn constraints(given: &[Constraint]) -> Constraints {
    Constraints::new(&Language::default(), given.to_vec()).unwrap()
}

fn copies(letter: char, text: &str) -> usize {
    text.matches(letter).count()
}

/// The rules as the manual states them, for words whose letters are single characters.
fn plainly_allows(constraint: &Constraint, all: &[Constraint], word: &str) -> bool {
    let is_required = |c| {
        all.iter()
            .any(|other| matches!(other, Has(has) if has.contains(c)))
    };
    match constraint {
        Pattern(pattern) => {
            let regex = pattern.replace(['?', '_'], ".").replace('*', ".*");
            Regex::new(&format!("^{regex}$")).unwrap().is_match(word)
        }
        Has(has) => has.chars().all(|c| copies(c, word) >= copies(c, has)),
        Not(not) => {
            (not.chars()).all(|c| copies(c, word) < if is_required(c) { copies(c, not) } else { 1 })
        }
        NotAt(not, place) => word.chars().nth(place - 1).is_none_or(|c| !not.contains(c)),
        Length(least, most) => (*least..=*most).contains(&word.chars().count()),
        From(rack) => {
            let mut rack = rack.clone();
            let mut take = |c| rack.find(c).map(|at| rack.remove(at));
            word.chars()
                .all(|c| take(c).or_else(|| take('?')).is_some())
        }
        Only(only) => word.chars().all(|c| only.contains(c)),
        Constraint::Regex(regex) => Regex::new(regex).unwrap().is_match(word),
    }
}

/// `å` and `ċ` are 38 apart, and so share a bit of the index.
fn any_constraint() -> impl Strategy<Value = Constraint> {
    prop_oneof![
        r"([abcäċж?_.*]|\*|\[\^?[abä]{1,2}\]){1,4}".prop_map(Pattern),
        "[abcäж]{1,2}".prop_map(Has),
        "[abcäж]{1,2}".prop_map(Not),
        ("[abä]{1,2}", 1..4usize).prop_map(|(letters, place)| NotAt(letters, place)),
        (1..5usize, 0..3usize).prop_map(|(least, more)| Length(least, least + more)),
        "[abcäå?]{2,6}".prop_map(From),
        "[abcäå]{2,4}".prop_map(Only),
        r"\^?[abä][+*]?c?\$?".prop_map(Constraint::Regex),
    ]
}

fn sorted(text: &str) -> Vec<char> {
    let mut letters: Vec<_> = text.replace(' ', "").chars().collect();
    letters.sort_unstable();
    letters
}

fn phrases(found: &Anagrams<'_>) -> Vec<String> {
    let words =
        |phrase: &Vec<Entry<'_>>| Vec::from_iter(phrase.iter().map(|entry| entry.text)).join(" ");
    found.phrases.iter().map(words).collect()
}

proptest! {
    #![proptest_config(crate::seeded_cases(128))]

    #[test]
    fn the_index_finds_what_testing_every_word_finds(
        words in prop::collection::btree_set("[abcäåċж]{1,5}", 1..25),
        given in prop::collection::vec(any_constraint(), 0..3),
    ) {
        let (list, constraints) = (WordList::from_words("list", &words), constraints(&given));
        let allows = |word: &&str| given.iter().all(|each| plainly_allows(each, &given, word));
        let expected: Vec<_> = words.iter().map(String::as_str).filter(allows).collect();
        let found = list.find(&constraints).into_iter().map(|entry| entry.text);
        prop_assert_eq!(&found.collect::<Vec<_>>(), &expected);
        prop_assert_eq!(list.matching(&constraints).len(), expected.len());
        let all = list.matching(&Constraints::default());
        prop_assert_eq!(all.allowed_by(&constraints).len(), expected.len());
        for word in &words {
            prop_assert_eq!(constraints.objection(word).is_none(), expected.contains(&&**word));
        }
    }

    #[test]
    fn a_table_finds_what_a_loaded_list_finds(
        words in prop::collection::btree_set("[abcäå]{1,5}", 1..60),
        given in prop::collection::vec(any_constraint(), 0..3),
        changes in prop::array::uniform4(any::<bool>()),
    ) {
        let groups = [changes[0].then_some("aä"), changes[1].then_some("bc")];
        let language = Language::new("xx", &LanguageRules {
            same: groups.into_iter().flatten().map(str::to_owned).collect(),
            split: Vec::from_iter(changes[2].then_some(('å', ['a', 'a']))),
            joined: Vec::from_iter(changes[3].then_some(['a', 'b'])),
            ..LanguageRules::default()
        });
        let rows = Vec::from_iter(words.iter().map(|word| (&**word, 1 | format::SECRET)));
        let table = Box::leak(Box::new(Table::unpack(&format::pack(&rows)).unwrap()));
        let shipped = WordList::of_table("table", table).in_language(language.clone());
        let loaded = WordList::from_words("list", &words).in_language(language.clone());
        prop_assert!(shipped.entries().eq(loaded.entries()));
        if let Ok(constraints) = Constraints::new(&language, given) {
            let allowed = words.iter().filter(|word| constraints.objection(word).is_none());
            let expected = Vec::from_iter(allowed.map(|word| Entry::plain(word)));
            prop_assert_eq!(&shipped.find(&constraints), &expected);
            prop_assert_eq!(&loaded.find(&constraints), &expected);
        }
    }

    #[test]
    fn anagrams_are_every_set_of_words_once(
        words in prop::collection::btree_set("[abä]{1,3}", 1..15),
        letters in "[abä]{1,7}",
        most in 1..=4usize,
    ) {
        let mut sets = vec![Vec::<&str>::new()];
        let mut expected = BTreeSet::new();
        for _ in 0..most {
            let longer = |set: &Vec<&str>, word: &str| set.last().is_none_or(|last| *last <= word);
            sets = (sets.iter())
                .flat_map(|set| words.iter().filter(move |word| longer(set, word)).map(move |word| [&set[..], &[word.as_str()]].concat()))
                .collect();
            expected.extend(sets.iter().map(|set| set.join(" ")).filter(|it| sorted(it) == sorted(&letters)));
        }
        let list = WordList::from_words("list", &words);
        let mut found = phrases(&anagrams(&list, &letters, most, &Watch::default()).unwrap());
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(expected));
    }

    #[test]
    fn a_prefix_is_known_if_some_word_begins_with_it(
        words in prop::collection::vec("[anñz]{1,4}", 1..20),
        prefix in "[anñz]{0,3}",
    ) {
        let set = WordList::from_words("list", &words).matching(&Constraints::default());
        prop_assert_eq!(set.has_prefix(&prefix), words.iter().any(|word| word.starts_with(&prefix)));
    }

    #[test]
    fn any_text_is_a_pattern_or_shows_its_fault(text in "([\\[\\]^*?a-]|\\PC){0,6}") {
        match Constraints::new(&Language::default(), [Pattern(text)]) {
            Ok(constraints) => _ = constraints.objection("otter"),
            Err(error) => prop_assert!(error.to_string().ends_with('^')),
        }
    }
}

#[test]
fn a_fault_is_shown_at_its_place() {
    for (pattern, caret) in [
        ("ba[na", "  ^"),
        ("ñu$", "  ^"),
        ("a[]", "  ^"),
        ("日[z-a]", "   ^"),
    ] {
        let error = Constraints::new(&Language::default(), [Pattern(pattern.into())]).unwrap_err();
        assert!(
            error
                .to_string()
                .ends_with(&format!("\n  {pattern}\n  {caret}")),
            "{error}"
        );
    }
}

#[test]
fn a_word_is_told_why_it_fails() {
    let bee = constraints(&[
        Length(4, usize::MAX),
        Only("raegint".into()),
        Has("r".into()),
    ]);
    let objections =
        ["rat", "grace", "giant", "RATING"].map(|word| bee.objection(word).unwrap_or_default());
    assert_eq!(
        objections,
        [
            "is shorter than 4 letters",
            "has C, which is not among the letters",
            "has no R",
            ""
        ]
    );
    let stored = serde_json::to_string(bee.given()).unwrap();
    assert_eq!(
        serde_json::from_str::<Vec<Constraint>>(&stored).unwrap(),
        bee.given()
    );
}

#[test]
fn letters_are_those_of_the_language() {
    let same = vec!["aá".to_owned()];
    let spanish = Language::new(
        "es",
        &LanguageRules {
            same,
            ..LanguageRules::default()
        },
    );
    let list = WordList::from_words("list", ["árbol", "año", "ano", "it's"]).in_language(spanish);
    let find = |pattern: &str| {
        let constraints = Constraints::new(list.language(), [Pattern(pattern.into())]).unwrap();
        Vec::from_iter(list.find(&constraints).iter().map(|entry| entry.text)).join(" ")
    };
    assert_eq!(
        ["AR*", "?n?", "a[m-o]o", "it?s", "it’s"].map(find),
        ["árbol", "ano", "ano año", "", "it's"]
    );
}

#[test]
fn a_search_that_is_cut_short_has_found_the_commonest_words() {
    let (english, watch) = (shipped::english(), Watch::default());
    let cut = anagrams_within(&english, "Dormitory!", 2, 2, &watch).unwrap();
    assert_eq!(
        (phrases(&cut), cut.is_complete),
        (vec!["dormitory".into(), "dirty room".into()], false)
    );
    watch.interrupt();
    assert_eq!(
        anagrams(&english, "dormitory", 3, &watch).err(),
        Some(Error::Interrupted)
    );
}
