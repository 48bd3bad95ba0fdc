//! The dictionaries that are built into the program.

use std::sync::{Arc, LazyLock};

use super::WordList;
use super::table::Table;

static PHRASES: &str = include_str!("../../dictionaries/phrases.txt");

/// The table that `build.rs` made of the list called `$name`.
#[cfg(not(target_family = "wasm"))]
macro_rules! embedded {
    ($name:literal) => {
        Table::new(
            include_str!(concat!(env!("OUT_DIR"), "/", $name, ".text")),
            include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".index")),
        )
    };
}

#[cfg(target_family = "wasm")]
macro_rules! embedded {
    ($name:literal) => {
        Table::unpack(include_bytes!(concat!(
            env!("OUT_DIR"),
            "/",
            $name,
            ".packed"
        )))
        .expect("the build packed it")
    };
}

/// English words of every length. Any could be an answer; only common ones are secrets.
pub fn english() -> Arc<WordList> {
    static TABLE: LazyLock<Table> = LazyLock::new(|| embedded!("english"));
    static LIST: LazyLock<Arc<WordList>> =
        LazyLock::new(|| Arc::new(WordList::of_table("english", &TABLE)));
    Arc::clone(&LIST)
}

/// Family-friendly phrases.
pub fn phrases() -> Arc<WordList> {
    static LIST: LazyLock<Arc<WordList>> =
        LazyLock::new(|| Arc::new(WordList::from_words("phrases", entry_lines(PHRASES))));
    Arc::clone(&LIST)
}

/// The dictionary that the built-in `games.toml` names by this path.
pub fn by_path(path: &str) -> Option<Arc<WordList>> {
    match path {
        "dictionaries/english.txt" => Some(english()),
        "dictionaries/phrases.txt" => Some(phrases()),
        _ => None,
    }
}

/// Whether `word` is one of the slurs that the English list leaves out, or its plural.
pub fn is_slur(word: &str) -> bool {
    let slurs = entry_lines(include_str!("../../dictionaries/slurs.txt"));
    slurs.flat_map(str::split_whitespace).any(|slur| {
        word.strip_prefix(slur)
            .is_some_and(|ending| ["", "s", "es"].contains(&ending))
    })
}

fn entry_lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.starts_with('#'))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use super::*;
    use crate::platform::Watch;
    use crate::words::table::format;
    use crate::words::{ReadOptions, Standing, read_list};

    fn entry(word: &str) -> Option<(f32, Standing)> {
        let list = english();
        let (entry, _) = list.entries().find(|(entry, _)| entry.text == word)?;
        Some((entry.weight, entry.standing))
    }

    #[test]
    fn the_built_in_lists_equal_their_files_as_load_reads_them() {
        for (path, phrases) in [
            ("dictionaries/english.txt", false),
            ("dictionaries/phrases.txt", true),
        ] {
            let options = ReadOptions {
                phrases,
                ..ReadOptions::default()
            };
            let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
            let (loaded, report) = read_list(
                &crate::platform::Native::default(),
                &file,
                &options,
                &Watch::default(),
            )
            .unwrap();
            assert_eq!(report.skipped, []);
            let contents = |list: &WordList| -> Vec<_> {
                list.entries()
                    .map(|(entry, _)| (entry.text.to_owned(), entry.weight))
                    .collect()
            };
            assert!(
                contents(&loaded) == contents(&by_path(path).unwrap()),
                "{path}"
            );
        }
    }

    #[test]
    fn the_table_has_the_fingerprint_of_its_entries() {
        let mut copy = WordList::new("copy", english().language().clone());
        english().entries().for_each(|(entry, _)| copy.push(entry));
        assert_eq!(copy.fingerprint(), english().fingerprint());
    }

    #[test]
    fn a_packed_list_unpacks_whole_or_not_at_all() {
        let packed = format::pack(&format::rows(include_str!(
            "../../dictionaries/english.txt"
        )));
        assert_eq!(
            Table::unpack(&packed).unwrap().fingerprint,
            english().fingerprint()
        );
        let short = format::pack(&format::rows("été 1000 *\nétés 250\nêtre 3\n"));
        assert_eq!(
            format::unpack(&short).unwrap(),
            "été 1000 *\nétés 250\nêtre 3\n"
        );
        assert!((0..short.len()).all(|end| Table::unpack(&short[..end]).is_none()));
        assert!(Table::unpack(b"<!doctype html>").is_none());
    }

    #[test]
    fn every_length_has_secrets() {
        for length in 3..=12 {
            let secrets = english().lexicon(length).ids_from(Standing::Secret).count();
            assert!(secrets >= 300, "{secrets} secrets of {length} letters");
        }
    }

    #[test]
    fn secrets_are_common_uninflected_and_inoffensive() {
        assert_eq!(entry("garden").unwrap().1, Standing::Secret);
        for word in [
            "gardens", "walked", "walking", "taller", "geese", "aalii", "colour", "idiot",
        ] {
            assert_eq!(entry(word).unwrap().1, Standing::Answer, "{word}");
        }
        let listed = |file| {
            entry_lines(file)
                .flat_map(str::split_whitespace)
                .collect::<BTreeSet<_>>()
        };
        let not_secrets = listed(include_str!("../../dictionaries/not-secrets.txt"));
        let slurs = listed(include_str!("../../dictionaries/slurs.txt"));
        for (entry, _) in english().entries() {
            assert!(!slurs.contains(entry.text));
            assert!(entry.standing == Standing::Answer || !not_secrets.contains(entry.text));
        }
    }

    #[test]
    fn likely_answers_weigh_more() {
        let weights = ["garden", "gazebo", "gardens", "gazoon"].map(|word| entry(word).unwrap().0);
        assert!(
            weights.is_sorted_by(|more, less| more > less),
            "{weights:?}"
        );
    }

    #[test]
    fn phrases_are_many_and_fit_a_line_when_spaced() {
        assert!(phrases().entries().count() >= 300);
        assert!(phrases().entries().all(|(_, length)| length <= 38));
    }
}
