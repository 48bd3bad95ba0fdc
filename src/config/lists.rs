//! From a dictionary's name or path, and the options of `load`, to a word list.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{LANGUAGE, Registry};
use crate::engine::{Kind, OptionSpec, Options, Value, did_you_mean};
use crate::error::{Code, Error, Result, fail};
use crate::platform::Watch;
use crate::prose::count;
use crate::words::text::BUILT_IN;
use crate::words::{ReadOptions, Reading, WordList, read_list, shipped};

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
/// The list of further guesses.
pub const ALLOWED: &str = "allowed";
const ALLOWED_COLUMN: &str = "allowed-column";
const CLUES: &str = "clues";
const COLUMN: &str = "column";
const WEIGHTS: &str = "weights";
const ENCODING: &str = "encoding";
const SEPARATOR: &str = "separator";
const HEADER: &str = "header";
const PAIRS: &str = "pairs";
const SHEET: &str = "sheet";

/// The options of `load`, which are also the keys of a dictionary in `games.toml`.
pub const fn load_options() -> &'static [OptionSpec] {
    const {
        &[
            OptionSpec::new(
                ALLOWED,
                Kind::Dictionary,
                "More words that may be guessed, but are not expected as answers",
            ),
            OptionSpec::new(
                ALLOWED_COLUMN,
                Kind::Text("NAME|N|all"),
                "The column or list that holds those",
            ),
            OptionSpec::new(PHRASES, Kind::Flag, "Keep each line whole, as a phrase"),
            LANGUAGE,
            OptionSpec::new(
                SEPARATOR,
                Kind::Text("TEXT|tab|space"),
                "What stands between an entry and its clue",
            ),
            OptionSpec::new(
                HEADER,
                Kind::Choice(&["yes", "no"]),
                "Whether the first row is a header or a title",
            ),
            OptionSpec::new(
                PAIRS,
                Kind::Flag,
                "The lines take turns: an entry, then its clue",
            ),
            OptionSpec::new(SHEET, Kind::Text("NAME|N"), "The sheet of a workbook"),
            OptionSpec::new(
                COLUMN,
                Kind::Text("NAME|N|all|line"),
                "The column or list that holds the words",
            ),
            OptionSpec::new(
                WEIGHTS,
                Kind::Text("NAME|N|none"),
                "The column that holds the counts",
            ),
            OptionSpec::new(
                CLUES,
                Kind::Text("NAME|N|none"),
                "The column that holds the clues",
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
    /// How its file was read, with the cards; none for a shipped list.
    pub reading: Option<Arc<Reading>>,
}

impl List {
    /// What `load` would say of how its file was read, for where it is read in passing.
    pub fn warning(&self) -> Option<String> {
        let reading = self.reading.as_ref()?;
        // A repeated word may be the secret, so it is not named.
        let skipped = reading.skipped.iter().map(|it| match it.is_repeated() {
            true => format!("Skipped {}: {}.", count(it.count, "entry"), it.reason),
            false => it.to_string(),
        });
        let remarks = Vec::from_iter(reading.notes.iter().cloned().chain(skipped)).join(" ");
        let name = self.words.name();
        (!remarks.is_empty())
            .then(|| format!("{name}: {remarks} `load` shows more, and takes options."))
    }
}

impl Registry {
    /// Whether `load name` with these `options` gives phrases.
    pub fn gives_phrases(&self, name: &str, options: &Options) -> bool {
        self.source(name, options).flag(PHRASES)
    }

    /// Whether `list` is built into the program.
    pub fn is_shipped(&self, list: &List) -> bool {
        self.is_built_in(&list.name, &list.options)
    }

    /// The same for what `load name` with these `options` gives.
    pub fn is_built_in(&self, name: &str, options: &Options) -> bool {
        let source = self.source(name, options);
        source
            .text(PATH)
            .is_some_and(|path| path.starts_with(BUILT_IN))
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

    /// Reads the dictionary or file called `name`.
    pub fn load(&self, name: &str, options: &Options, watch: &Watch) -> Result<List> {
        let (source, mut options) = (self.source(name, options), options.clone());
        let main = self.read_options(&source)?;
        let (mut words, mut reading) = self.read_source(&source, &main, watch)?;
        // A file may turn out to have nothing but phrases.
        let phrases = reading.as_ref().map_or(main.phrases, |it| it.phrases);
        if phrases != main.phrases {
            options.add(PHRASES, Value::Flag(true));
        }
        if let Some(allowed) = source.text(ALLOWED) {
            let its_source = self.source(allowed, &Options::default());
            let own = self.read_options(&its_source)?;
            let its_options = ReadOptions {
                language: main.language,
                phrases,
                column: (source.text(ALLOWED_COLUMN).map(str::to_owned)).or(own.column),
                weights: Some("none".to_owned()),
                clues: Some("none".to_owned()),
                encoding: own.encoding.or(main.encoding),
                is_allowed: true,
                ..own
            };
            let read = self.read_source(&its_source, &its_options, watch);
            let (more, its_reading) = read.map_err(|error| match self.platform.is_file(Path::new(allowed)) {
                true => error.reworded(|fault| format!("{fault}\nThe allowed file takes --allowed-column and --encoding. For other options, give it a [dictionaries.NAME] table in games.toml.")),
                false => error,
            })?;
            let mut all = words.in_language(its_options.language);
            all.allow(&more, phrases);
            words = Arc::new(all);
            if let Some(its_reading) = its_reading {
                let reading = reading.get_or_insert_with(|| Reading::of(&words, phrases));
                // An allowed file is expected to repeat words, and those are not worth a line.
                let skipped = its_reading.skipped.into_iter();
                (reading.skipped).extend(skipped.filter(|skipped| !skipped.is_repeated()));
                let notes = its_reading.notes.iter();
                (reading.notes).extend(notes.map(|note| format!("Allowed words: {note}")));
            }
            reading.iter_mut().for_each(|reading| reading.count(&words));
        }
        if source.flag(COMMON) {
            words = Arc::new(words.only_common(name));
        }
        let (name, reading) = (name.to_owned(), reading.map(Arc::new));
        Ok(List {
            name,
            options,
            words,
            reading,
        })
    }

    fn read_options(&self, source: &Options) -> Result<ReadOptions> {
        let text = |key| source.text(key).map(str::to_owned);
        let language = source.text(LANGUAGE.name).map(|code| self.language(code));
        Ok(ReadOptions {
            language: language.transpose()?.unwrap_or_default(),
            phrases: source.flag(PHRASES),
            separator: text(SEPARATOR),
            header: source.text(HEADER).map(|answer| answer == "yes"),
            pairs: source.flag(PAIRS),
            sheet: text(SHEET),
            column: text(COLUMN),
            weights: text(WEIGHTS),
            clues: text(CLUES),
            encoding: text(ENCODING),
            is_allowed: false,
        })
    }

    /// The entries of one file, or of a shipped list.
    fn read_source(
        &self,
        source: &Options,
        options: &ReadOptions,
        watch: &Watch,
    ) -> Result<(Arc<WordList>, Option<Reading>)> {
        let path = source.text(PATH).unwrap_or_default();
        let built_in = |path| shipped::by_path(path, &options.language, &*self.platform);
        let Some(words) = path.strip_prefix(BUILT_IN).and_then(built_in).transpose()? else {
            let read = read_list(
                &*self.platform,
                &self.with_its_quotes(Path::new(path)),
                options,
                watch,
            );
            let (mut words, mut reading) =
                read.map_err(|error| self.with_suggestion(error, path).or_code(Code::File))?;
            if let unfit @ 1.. = shipped::make_fit_to_show(&mut words) {
                reading.keep_only(&words);
                (reading.notes).push(format!("Left out as offensive: {unfit}."));
            }
            return Ok((Arc::new(words), Some(reading)));
        };
        if [
            SEPARATOR, HEADER, PAIRS, SHEET, COLUMN, WEIGHTS, CLUES, ENCODING,
        ]
        .iter()
        .any(|key| source.has(key))
        {
            fail!(
                "{} is built in, and has no columns or encoding to choose. Leave those options out.",
                words.name()
            );
        }
        Ok((words, None))
    }

    fn with_suggestion(&self, error: Error, path: &str) -> Error {
        let file = Path::new(path)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        match did_you_mean(&file, self.dictionaries.keys().map(String::as_str)) {
            Some(name) if self.platform.kind(Path::new(path)).is_none() => {
                Error::new(format!("{error}. Did you mean the dictionary `{name}`?"))
            }
            _ => error,
        }
    }

    /// `path`, or else the one file whose name differs only by the quotes that a command line drops.
    pub fn with_its_quotes(&self, path: &Path) -> PathBuf {
        let bare = |name: &str| name.replace(['"', '“', '”', '„'], "");
        let wanted = bare(&path.file_name().unwrap_or_default().to_string_lossy());
        let folder = path.parent().filter(|_| self.platform.kind(path).is_none());
        let mut names = folder.map_or_else(Vec::new, |folder| self.platform.names_in(folder));
        names.retain(|name| bare(name) == wanted);
        match &names[..] {
            [only] => path.with_file_name(only),
            _ => path.to_owned(),
        }
    }
}
