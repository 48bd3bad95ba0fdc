//! From a dictionary's name or path, and the options of `load`, to a word list.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{LANGUAGE, Registry};
use crate::engine::{Kind, OptionSpec, Options, Value, did_you_mean};
use crate::error::{Error, Result, fail};
use crate::watch::Watch;
use crate::words::text::BUILT_IN;
use crate::words::{Entry, ReadOptions, Report, Standing, WordList, read_list, shipped};

/// The dictionary that games use until `load` gives another.
pub const SHIPPED_WORDS: &str = "english";
/// The same for phrases.
pub const SHIPPED_PHRASES: &str = "phrases";

/// Where a list's file is.
pub const PATH: &str = "path";
/// The flag for a list of phrases.
pub const PHRASES: &str = "phrases";
/// The flag that leaves only the common words as answers.
pub const COMMON: &str = "common";
const ALLOWED: &str = "allowed";
const COLUMN: &str = "column";
const WEIGHTS: &str = "weights";
const ENCODING: &str = "encoding";

/// The options of `load`, which are also the keys of a dictionary in `games.toml`.
pub const fn load_options() -> &'static [OptionSpec] {
    const {
        &[
            OptionSpec::new(
                ALLOWED,
                Kind::File,
                "More words that may be guessed, but are not expected as answers",
            ),
            OptionSpec::new(PHRASES, Kind::Flag, "Keep each line whole, as a phrase"),
            LANGUAGE,
            OptionSpec::new(
                COLUMN,
                Kind::Text("NAME|N|all"),
                "The column that holds the words",
            ),
            OptionSpec::new(
                WEIGHTS,
                Kind::Text("NAME|N|none"),
                "The column that holds the counts",
            ),
            OptionSpec::new(
                ENCODING,
                Kind::Text("LABEL"),
                "The file's encoding, such as windows-1251",
            ),
            OptionSpec::new(
                COMMON,
                Kind::Flag,
                "Expect only words that are drawn as secrets, all equally",
            ),
        ]
    }
}

/// A word list, with what it takes to read it again.
#[derive(Clone)]
pub struct List {
    /// The name or path that it was asked for by.
    pub name: String,
    /// The options that it was asked for with.
    pub options: Options,
    /// Its entries.
    pub words: Arc<WordList>,
}

impl Registry {
    /// Whether `load name` with these `options` gives phrases.
    pub fn gives_phrases(&self, name: &str, options: &Options) -> bool {
        self.source(name, options).flag(PHRASES)
    }

    /// Whether `list` has only its common words as answers.
    pub fn is_common(&self, list: &List) -> bool {
        self.source(&list.name, &list.options).flag(COMMON)
    }

    fn source(&self, name: &str, options: &Options) -> Options {
        let mut source = options.clone();
        match self.dictionaries.get(&name.to_lowercase()) {
            Some(registered) => source = source.over(registered),
            None => source.add(PATH, Value::Text(name.to_owned())),
        }
        source
    }

    /// Reads the dictionary or file called `name`. A file comes with a report on how it was read.
    pub fn load(
        &self,
        name: &str,
        options: &Options,
        watch: &Watch,
    ) -> Result<(List, Option<Report>)> {
        let source = self.source(name, options);
        let text = |key| source.text(key).map(str::to_owned);
        let read_options = ReadOptions {
            language: source
                .text(LANGUAGE.name)
                .map(|code| self.language(code))
                .transpose()?
                .unwrap_or_default(),
            phrases: source.flag(PHRASES),
            column: text(COLUMN),
            weights: text(WEIGHTS),
            encoding: text(ENCODING),
        };
        let path = source.text(PATH).unwrap_or(name);
        let allowed = source.text(ALLOWED).map(Path::new);
        let (mut words, report) = match path.strip_prefix(BUILT_IN).and_then(shipped::by_path) {
            Some(words) => (varied(words, allowed, &read_options, watch)?, None),
            None => {
                let read = read_list(Path::new(path), allowed, &read_options, watch);
                let (words, report) = read.map_err(|error| self.with_suggestion(error, path))?;
                (Arc::new(words), Some(report))
            }
        };
        if source.flag(COMMON) {
            words = Arc::new(only_common(&words, name));
        }
        Ok((
            List {
                name: name.to_owned(),
                options: options.clone(),
                words,
            },
            report,
        ))
    }

    fn with_suggestion(&self, error: Error, path: &str) -> Error {
        let file = Path::new(path)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        match did_you_mean(&file, self.dictionaries.keys().map(String::as_str)) {
            Some(name) if !Path::new(path).exists() => {
                Error::new(format!("{error}. Did you mean the dictionary `{name}`?"))
            }
            _ => error,
        }
    }
}

/// A shipped list in another language, or with more allowed words, if either is asked for.
fn varied(
    words: Arc<WordList>,
    allowed: Option<&Path>,
    options: &ReadOptions,
    watch: &Watch,
) -> Result<Arc<WordList>> {
    if options.column.is_some() || options.weights.is_some() || options.encoding.is_some() {
        fail!(
            "{} is built in, and has no columns or encoding to choose. Leave those options out.",
            words.name()
        );
    }
    if allowed.is_none() && options.language.code().is_none() {
        return Ok(words);
    }
    let mut list = WordList::new(words.name(), options.language.clone());
    words.entries().for_each(|(entry, _)| list.push(entry));
    if let Some(allowed) = allowed {
        let known: BTreeSet<_> = words.entries().map(|(entry, _)| entry.text).collect();
        let (more, _) = read_list(allowed, None, options, watch)?;
        let new = more
            .entries()
            .filter(|(entry, _)| !known.contains(entry.text));
        new.for_each(|(entry, _)| {
            list.push(Entry {
                standing: Standing::Allowed,
                ..Entry::plain(entry.text)
            })
        });
    }
    Ok(Arc::new(list))
}

fn only_common(words: &WordList, name: &str) -> WordList {
    let mut list = WordList::new(name, words.language().clone());
    for (entry, _) in words.entries() {
        let standing = if entry.standing == Standing::Secret {
            Standing::Secret
        } else {
            Standing::Allowed
        };
        list.push(Entry {
            standing,
            ..Entry::plain(entry.text)
        });
    }
    list
}
