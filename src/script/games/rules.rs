//! A game's script with its words: what every game played by it shares.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::table::Table;
use super::{DEFAULT_LENGTH, SCORE, SCRIPT, SETUP};
use crate::engine::{Options, Setup, names};
use crate::error::{Result, fail};
use crate::prose::count;
use crate::script::data::{from_json, texts_of};
use crate::script::limits::{Limits, TABLE};
use crate::script::runner::Runner;
use crate::script::source::Script;
use crate::words::{Entry, Lexicon, Standing, WordSet};

const WORDS: &str = "words";

/// The hooks that a script may leave out, with their parameters.
const OPTIONAL_SCORED: [(&str, &[&str]); 3] = [
    ("label", &["score"]),
    ("view", &["history"]),
    ("symmetric", &[]),
];
const OPTIONAL_FREE: [(&str, &[&str]); 4] = [
    ("moves", &["state"]),
    ("hint", &["state"]),
    ("feedback", &["state"]),
    ("facts", &["state"]),
];
const REQUIRED_FREE: [(&str, &[&str]); 3] = [
    ("move", &["state", "word"]),
    ("view", &["state"]),
    ("status", &["state"]),
];

/// Which set of hooks a script has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// `score`: the game is won by guessing the secret.
    Scored,
    /// `setup`, `move`, `view` and `status`.
    Free,
}

/// All that a game's words and scores depend on, besides the text of its script.
#[derive(PartialEq, Eq)]
pub struct Key {
    /// The script and the dictionary.
    sources: Options,
    length: Option<u32>,
    list: (u64, Option<String>),
    most_tabulated: usize,
}

impl Key {
    pub fn new(setup: &Setup, length: Option<u32>) -> Self {
        let language = setup.words.language().code().map(str::to_owned);
        Self {
            sources: (setup.options).filtered(|name| [SCRIPT, names::DICTIONARY].contains(&name)),
            length,
            list: (setup.words.fingerprint(), language),
            most_tabulated: setup.settings.number(TABLE).unwrap_or(u32::MAX) as usize,
        }
    }
}

pub struct Rules {
    pub key: Key,
    pub script: Arc<Script>,
    pub shape: Shape,
    /// The length of its words if they come from a dictionary, and none if they are its own.
    pub length: Option<u32>,
    /// Every word that may be played.
    pub words: WordSet,
    /// The words that the solver tries: all, or only the secrets if all are too many.
    pub tabulated: WordSet,
    /// The possible secrets, from the lexicon of `tabulated`.
    pub secrets: WordSet,
    optional_hooks: Vec<&'static str>,
    table: OnceLock<Table>,
    /// Held while the table is made, so that only one thread makes it.
    tabulating: Mutex<()>,
}

/// Calls `script` under the limits of `setup`.
pub fn runner(setup: &Setup, script: &Arc<Script>) -> Runner {
    Runner {
        script: Arc::clone(script),
        limits: Limits::of(&setup.settings),
        watch: setup.watch.clone(),
    }
}

impl Rules {
    /// Reads the game's script, checks its hooks, and gathers its words.
    pub fn read(setup: &Setup, key: Key) -> Result<Self> {
        let script = Script::open(key.sources.text(SCRIPT).unwrap_or_default(), None)?;
        let runner = runner(setup, &script);
        let (shape, optional) = if runner.defines(SETUP, &["game"])? {
            for (hook, parameters) in REQUIRED_FREE {
                runner.require(hook, parameters, "whole game")?;
            }
            (Shape::Free, &OPTIONAL_FREE[..])
        } else {
            runner.require(SCORE, &["guess", "secret"], "game")?;
            (Shape::Scored, &OPTIONAL_SCORED[..])
        };
        let mut optional_hooks = Vec::new();
        for &(hook, parameters) in optional {
            optional_hooks.extend(runner.defines(hook, parameters)?.then_some(hook));
        }

        let has_own_words =
            !key.sources.has(names::DICTIONARY) && runner.defines(WORDS, &["options"])?;
        let length = (!has_own_words).then(|| key.length.unwrap_or(DEFAULT_LENGTH));
        let lexicon = match length {
            Some(length) => setup.words.lexicon(length as usize),
            None => own_words(&runner, setup, key.length)?,
        };
        let tabulated = match lexicon.len() <= key.most_tabulated {
            true => Arc::clone(&lexicon),
            false => only_secrets(&lexicon),
        };
        Ok(Self {
            key,
            script,
            shape,
            length,
            words: WordSet::whole(&lexicon),
            secrets: WordSet::new(&tabulated, tabulated.ids_from(Standing::Secret)),
            tabulated: WordSet::whole(&tabulated),
            optional_hooks,
            table: OnceLock::new(),
            tabulating: Mutex::default(),
        })
    }

    /// Whether the script has this optional `hook`.
    pub fn has(&self, hook: &str) -> bool {
        self.optional_hooks.contains(&hook)
    }

    /// A word of the game, for messages.
    pub fn example(&self) -> &str {
        self.secrets.iter().next().unwrap_or("word")
    }

    /// The possible secrets, of which there must be some.
    pub fn require_secrets(&self, setup: &Setup) -> Result<&WordSet> {
        if self.secrets.is_empty() {
            fail!(
                "{} has no word of {}. Give another `--length`, or load another list.",
                setup.words.name(),
                count(self.length.unwrap_or_default() as usize, "letter")
            );
        }
        Ok(&self.secrets)
    }

    /// Whether there are few enough secrets for a table.
    pub fn fits_table(&self) -> bool {
        self.tabulated.len() <= self.key.most_tabulated
    }

    /// What limits the solver's claims, if it does not try every word.
    pub fn narrowing(&self) -> Option<String> {
        (self.tabulated.len() < self.words.len()).then(|| {
            format!(
                "Only the {} were tried as guesses; `set {TABLE} {}` tries every word.",
                count(self.tabulated.len(), "possible secret"),
                self.words.len()
            )
        })
    }

    /// The table of scores, which the first to ask for it makes.
    pub fn table(&self, make: impl FnOnce() -> Result<Table>) -> Result<&Table> {
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        if !self.fits_table() {
            fail!(
                "This game has {}, and its table of scores holds at most {}. Load a shorter list, or raise the limit with `set {TABLE}`.",
                count(self.tabulated.len(), "secret"),
                self.key.most_tabulated
            );
        }
        let _only_maker = self
            .tabulating
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = self.table.get() {
            return Ok(table);
        }
        let table = make()?;
        Ok(self.table.get_or_init(|| table))
    }
}

fn own_words(runner: &Runner, setup: &Setup, length: Option<u32>) -> Result<Arc<Lexicon>> {
    let answer = runner.call(WORDS, [from_json(&serde_json::json!({ "length": length }))])?;
    let is_playable = |word: &String| !word.is_empty() && !word.contains(char::is_whitespace);
    let Some(words) =
        texts_of(&answer).filter(|words| !words.is_empty() && words.iter().all(is_playable))
    else {
        return Err(runner.mistyped(
            WORDS,
            &answer,
            "an array of at least one string, without spaces",
        ));
    };
    let language = setup.words.language();
    let words: Vec<_> = words.iter().map(|word| language.lowercase(word)).collect();
    let entries = words.iter().map(|word| Entry::plain(word));
    Ok(Arc::new(Lexicon::new(language.clone(), entries)))
}

fn only_secrets(lexicon: &Lexicon) -> Arc<Lexicon> {
    let entries = lexicon.ids_from(Standing::Secret).map(|id| Entry {
        weight: lexicon.weight(id) as f32,
        ..Entry::plain(lexicon.spelling(id))
    });
    Arc::new(Lexicon::new(lexicon.language().clone(), entries))
}
