//! The dictionaries that are built into the program.

mod meanings;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

pub use self::meanings::{english_senses, senses};
use super::table::Table;
use super::{Language, Letter, WordList};
use crate::error::Result;
use crate::platform::Platform;

/// The code of the language that is played unless another is chosen.
pub const ENGLISH: &str = "en";

/// A list of so many entries is a dictionary, which nobody has read through. A smaller one has what
/// its maker wants.
const LARGE: usize = 5_000;

/// The English list's fingerprint, and the one that it had with its offensive words, which stored
/// games know it by.
const SAME_ENGLISH: (u64, u64) = (0xdba0_077f_e8ba_ce43, 0xd50d_d57e_f6d5_85fe);

/// A language's shipped list.
struct Shipped {
    name: &'static str,
    code: &'static str,
    /// A comment and the offensive words, then a comment and the slurs.
    unfit: &'static str,
    /// A comment, and a phrase on each line.
    phrases: &'static str,
    /// Makes its table, if that is in the program.
    embedded: Option<fn() -> Table>,
    table: OnceLock<Table>,
    /// The list in each language that it was asked for in, since a list keeps its lexicons.
    lists: Mutex<Vec<Arc<WordList>>>,
}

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
    ($name:literal) => {{
        // A constant could be copied into each piece of code that names it.
        static PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".packed"));
        Table::unpack(PACKED).expect("the build packed it")
    }};
}

macro_rules! shipped {
    ($name:literal, $code:literal, $phrases:expr, $embedded:expr) => {
        Shipped {
            name: $name,
            code: $code,
            unfit: include_str!(concat!("../../dictionaries/offensive/", $name, ".txt")),
            phrases: include_str!(concat!("../../dictionaries/", $phrases, ".txt")),
            embedded: $embedded,
            table: OnceLock::new(),
            lists: Mutex::new(Vec::new()),
        }
    };
}

/// A web page fetches these, when their language is chosen.
macro_rules! optional {
    ($name:literal, $code:literal) => {{
        #[cfg(target_family = "wasm")]
        let embedded = None;
        #[cfg(not(target_family = "wasm"))]
        let embedded: Option<fn() -> Table> = Some(|| embedded!($name));
        shipped!($name, $code, concat!("sayings/", $name), embedded)
    }};
}

static LISTS: [Shipped; 7] = [
    shipped!("english", "en", "phrases", Some(|| embedded!("english"))),
    optional!("german", "de"),
    optional!("spanish", "es"),
    optional!("french", "fr"),
    optional!("portuguese", "pt"),
    optional!("italian", "it"),
    optional!("dutch", "nl"),
];

impl Shipped {
    /// The list of `language`. One with no code is taken for English.
    fn of(language: &Language) -> Option<&'static Self> {
        let code = language.code().unwrap_or(ENGLISH);
        LISTS.iter().find(|shipped| shipped.code == code)
    }

    /// Its offensive words and its slurs.
    fn unfit(&self) -> [impl Iterator<Item = &'static str> + use<>; 2] {
        let (offensive, slurs) = self.unfit.split_once("\n#").unwrap_or_default();
        [offensive, slurs].map(|part| part.lines().skip(1))
    }

    fn list(&'static self, language: &Language, make: impl FnOnce() -> Table) -> Arc<WordList> {
        let table = self.table.get_or_init(|| {
            let mut table = make();
            if table.fingerprint == SAME_ENGLISH.0 {
                table.fingerprint = SAME_ENGLISH.1;
            }
            table
        });
        let mut lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(list) = lists.iter().find(|list| list.language() == language) {
            return Arc::clone(list);
        }
        let mut list = WordList::of_table(self.name, table).in_language(language.clone());
        let [offensive, _] = self.unfit();
        list.offensive = offensive.map(Box::from).collect();
        Arc::clone(lists.push_mut(Arc::new(list)))
    }

    /// The same, where a table that is not in the program comes from `platform`.
    fn read(&'static self, language: &Language, platform: &dyn Platform) -> Result<Arc<WordList>> {
        let mut fetched = None;
        if self.embedded.is_none() && self.table.get().is_none() {
            fetched = Some(Table::read(platform, &self.download())?);
        }
        let make = || (fetched.or_else(|| Some(self.embedded?()))).expect("it has no table yet");
        Ok(self.list(language, make))
    }

    fn download(&self) -> PathBuf {
        format!("dictionaries/{}.packed", self.name).into()
    }
}

/// English words of every length. Any could be an answer; only common ones are secrets.
pub fn english() -> Arc<WordList> {
    LISTS[0].list(&Language::default(), || embedded!("english"))
}

/// Family-friendly English phrases.
pub fn phrases() -> Arc<WordList> {
    static LIST: LazyLock<Arc<WordList>> = LazyLock::new(|| {
        Arc::new(WordList::from_words(
            "phrases",
            entry_lines(LISTS[0].phrases),
        ))
    });
    Arc::clone(&LIST)
}

/// The dictionary that the built-in `games.toml` names by `path`, played in `language`. The phrases
/// are that language's own, if it has a list.
pub fn by_path(
    path: &str,
    language: &Language,
    platform: &dyn Platform,
) -> Option<Result<Arc<WordList>>> {
    let name = path.strip_prefix("dictionaries/")?.strip_suffix(".txt")?;
    if name == "phrases" {
        return Some(Ok(match language.code() {
            Some(_) => {
                let file = Shipped::of(language).unwrap_or(&LISTS[0]).phrases;
                let phrases = WordList::from_words(name, entry_lines(file));
                Arc::new(phrases.in_language(language.clone()))
            }
            None => phrases(),
        }));
    }
    let shipped = LISTS.iter().find(|shipped| shipped.name == name)?;
    Some(shipped.read(language, platform))
}

/// The offensive words and slurs of `language`; none if no list of it is shipped.
pub fn unfit_words(language: &Language) -> impl Iterator<Item = &'static str> + use<> {
    let parts = Shipped::of(language).into_iter().flat_map(Shipped::unfit);
    parts.flatten()
}

/// The same, by their letters.
pub struct Unfit(FxHashMap<Vec<Letter>, Offence>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Offence {
    Offensive,
    Slur,
}

impl Unfit {
    /// Those of `language`; none if no list of it is shipped.
    pub fn of(language: &Language) -> Self {
        let parts = Shipped::of(language).into_iter().flat_map(Shipped::unfit);
        let parts = parts.zip([Offence::Offensive, Offence::Slur]);
        let words = parts
            .flat_map(|(words, offence)| words.map(move |word| (language.letters(word), offence)));
        Self(words.collect())
    }

    /// Whether the word with these `letters` is one of them.
    pub fn has(&self, letters: &[Letter]) -> bool {
        self.0.contains_key(letters)
    }
}

/// Takes the slurs out of a large list that was loaded with a language, and sets its offensive
/// words aside. Gives how many entries went.
pub fn make_fit_to_show(list: &mut WordList) -> usize {
    let language = list.language().clone();
    if list.len() < LARGE || language.code().is_none() || Shipped::of(&language).is_none() {
        return 0;
    }
    let unfit = Unfit::of(&language);
    list.offensive = list.remove(|letters| unfit.has(letters));
    let removed = list.offensive.len();
    (list.offensive).retain(|word| unfit.0[&language.letters(word)] != Offence::Slur);
    removed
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
                contents(&loaded)
                    == contents(
                        &by_path(
                            path,
                            &Language::default(),
                            &crate::platform::Native::default()
                        )
                        .unwrap()
                        .unwrap()
                    ),
                "{path}"
            );
        }
    }

    #[test]
    fn the_table_has_the_fingerprint_of_its_entries() {
        let mut copy = WordList::new("copy", english().language().clone());
        english().entries().for_each(|(entry, _)| copy.push(entry));
        assert_eq!((copy.fingerprint(), english().fingerprint()), SAME_ENGLISH);
    }

    #[test]
    fn a_packed_list_unpacks_whole_or_not_at_all() {
        let packed = format::pack(&format::rows(include_str!(
            "../../dictionaries/english.txt"
        )));
        assert_eq!(Table::unpack(&packed).unwrap().fingerprint, SAME_ENGLISH.0);
        let short = format::pack(&format::rows("été 1000 *\nétés 300\nêtre 3\n"));
        assert_eq!(
            format::unpack(&short).unwrap(),
            "été 1000 *\nétés 300\nêtre 3\n"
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
    }

    #[test]
    fn no_list_has_a_word_that_is_unfit_to_show() {
        for shipped in &LISTS {
            let unfit = BTreeSet::from_iter(shipped.unfit().into_iter().flatten());
            let list = shipped
                .read(&Language::default(), &crate::platform::Native::default())
                .unwrap();
            assert!(unfit.len() > 300, "{}", shipped.name);
            assert_eq!(
                list.entries().find(|(entry, _)| unfit.contains(entry.text)),
                None
            );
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
