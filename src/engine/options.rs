//! Options: declared once, then read alike from a command, `games.toml` or a script.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::error::{Result, fail};
use crate::prose::listed;

/// The options that the layers above the engines act on.
pub mod names {
    /// The game's word list.
    pub const DICTIONARY: &str = "dictionary";
    /// Which letters count as the same.
    pub const LANGUAGE: &str = "language";
    /// A file of earlier answers.
    pub const PAST: &str = "past";
    /// The secrets, given outright.
    pub const WORD: &str = "word";
    /// A script that chooses the secret.
    pub const PICKER: &str = "picker";
    /// Today's puzzle.
    pub const DAILY: &str = "daily";
    /// The puzzle of some date.
    pub const DATE: &str = "date";
    /// A daily puzzle or a quiz begins anew.
    pub const RESTART: &str = "restart";
    /// A file that exists is replaced.
    pub const FORCE: &str = "force";
    /// The puzzle that an ID stands for.
    pub const ID: &str = "id";
    /// The secret is typed unseen by a second player.
    pub const HUMAN: &str = "human";
    /// Other answers that are as right as the secret, with slashes between them.
    pub const ALSO: &str = "also";
    /// The options that each say where the secret comes from.
    pub const SECRET_SOURCES: [&str; 6] = [WORD, HUMAN, ID, DATE, DAILY, PICKER];
}

/// What an option or argument takes; this decides how it is checked and completed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Nothing: it is on or off.
    Flag,
    /// A whole number in this range.
    Number(RangeInclusive<u32>),
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Any text, which messages and help call by this name.
    Text(&'static str),
    /// A file to read.
    File,
    /// A file to write.
    Output,
    /// A file, or the name of a registered dictionary.
    Dictionary,
    /// The code of a registered language.
    Language,
    /// A built-in strategy, or a script's name or path.
    Strategy,
    /// A script's name or path.
    Script,
    /// The name or path of a script that chooses secrets.
    Picker,
    /// A move of the running game.
    Move,
    /// The name of a registered game.
    Game,
    /// Something that `help` explains.
    Topic,
    /// The name of a setting.
    Setting,
}

impl Kind {
    /// Any whole number, for an option whose range depends on others.
    pub const ANY_NUMBER: Self = Self::Number(0..=u32::MAX);

    /// What stands for the value in a usage line.
    pub(crate) fn placeholder(&self) -> String {
        match self {
            Self::Choice(choices) => return choices.join("|"),
            Self::Flag => "",
            Self::Number(_) => "N",
            Self::Text(name) => name,
            Self::File | Self::Output => "FILE",
            Self::Dictionary => "FILE|NAME",
            Self::Language => "CODE",
            Self::Strategy => "STRATEGY",
            Self::Script | Self::Picker => "SCRIPT",
            Self::Move => "WORD",
            Self::Game => "GAME",
            Self::Topic => "TOPIC",
            Self::Setting => "KEY",
        }
        .to_owned()
    }

    /// The valid values, as the end of "it takes ...".
    pub(crate) fn expectation(&self) -> String {
        match self {
            Self::Flag => "true or false".to_owned(),
            Self::Number(range) if *range.end() == u32::MAX => match range.start() {
                0 => "a whole number".to_owned(),
                least => format!("a whole number from {least} up"),
            },
            Self::Number(range) => format!("a number from {} to {}", range.start(), range.end()),
            Self::Choice(choices) => listed(choices, "or"),
            other => match other.placeholder() {
                name if name.starts_with(['A', 'E', 'I', 'O']) => format!("an {name}"),
                name => format!("a {name}"),
            },
        }
    }

    /// Whether the value may be a path, which is then relative to the file that holds it.
    pub(crate) fn may_be_path(&self) -> bool {
        matches!(
            self,
            Self::File
                | Self::Output
                | Self::Dictionary
                | Self::Strategy
                | Self::Script
                | Self::Picker
        )
    }
}

/// The declaration of an option or setting.
#[derive(Clone, Debug)]
pub struct OptionSpec {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    pub(crate) help: &'static str,
    pub(crate) repeats: bool,
    /// Another spelling of its name.
    pub(crate) alias: Option<&'static str>,
}

impl OptionSpec {
    /// The option `--name`, which `games.toml` and scripts call `name`.
    pub const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self {
            name,
            kind,
            help,
            repeats: false,
            alias: None,
        }
    }

    /// Whether `name` is its name, in any case or spelling.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        [Some(self.name), self.alias]
            .into_iter()
            .flatten()
            .any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Lets it be given several times.
    #[must_use]
    pub(crate) const fn repeated(mut self) -> Self {
        self.repeats = true;
        self
    }

    /// The options of every game.
    pub(crate) fn common() -> Vec<Self> {
        use names::*;
        vec![
            Self::new(DICTIONARY, Kind::Dictionary, "Play on this word list"),
            Self::new(
                WORD,
                Kind::Text("WORD"),
                "Set the secret; once for each board",
            )
            .repeated(),
            Self::new(PICKER, Kind::Picker, "Let a script choose the secret"),
            Self::new(DAILY, Kind::Flag, "Today's puzzle, the same for everyone"),
            Self::new(
                DATE,
                Kind::Text("YYYY-MM-DD"),
                "The daily puzzle of that date",
            ),
            Self::new(RESTART, Kind::Flag, "Begin a daily puzzle anew, as helped"),
            Self::new(ID, Kind::Text("ID"), "The game that showed this ID"),
            Self::new(
                PAST,
                Kind::File,
                "Earlier answers, which count as 20 times less likely",
            ),
        ]
    }

    /// Checks `text` as this option's value.
    pub(crate) fn parse(&self, text: &str) -> Result<Value> {
        let lower = text.to_lowercase();
        let value = match &self.kind {
            Kind::Flag => match lower.as_str() {
                "true" | "on" | "yes" => Some(Value::Flag(true)),
                "false" | "off" | "no" => Some(Value::Flag(false)),
                _ => None,
            },
            Kind::Number(range) => text
                .parse()
                .ok()
                .filter(|n| range.contains(n))
                .map(Value::Number),
            Kind::Choice(choices) => choices.contains(&&*lower).then_some(Value::Text(lower)),
            _ if text.is_empty() => None,
            _ if self.repeats => Some(Value::List(vec![text.to_owned()])),
            _ => Some(Value::Text(text.to_owned())),
        };
        match value {
            Some(value) => Ok(value),
            None => fail!(
                "`{}` takes {}, not `{text}`.",
                self.name,
                self.kind.expectation()
            ),
        }
    }
}

/// A checked value of an option.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    /// On or off.
    Flag(bool),
    /// A whole number.
    Number(u32),
    /// A word, name or path.
    Text(String),
    /// The values of a repeated option.
    List(Vec<String>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(on) => on.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(texts) => texts.join(", ").fmt(f),
        }
    }
}

/// Checked options by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options(BTreeMap<String, Value>);

impl Options {
    /// Whether the flag `name` is on.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Value::Flag(true))
    }

    /// The number given for `name`.
    pub fn number(&self, name: &str) -> Option<u32> {
        match self.get(name)? {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The text given for `name`.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.texts(name).first().map(String::as_str)
    }

    /// Every text given for `name`.
    pub(crate) fn texts(&self, name: &str) -> &[String] {
        match self.get(name) {
            Some(Value::Text(text)) => std::slice::from_ref(text),
            Some(Value::List(texts)) => texts,
            _ => &[],
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    /// Whether `name` is given and not switched off.
    pub fn has(&self, name: &str) -> bool {
        self.get(name)
            .is_some_and(|value| *value != Value::Flag(false))
    }

    /// Gives `name` a value, or one more if it is a repeated option.
    pub(crate) fn add(&mut self, name: &str, value: Value) {
        match (self.0.get_mut(name), value) {
            (Some(Value::List(texts)), Value::List(more)) => texts.extend(more),
            (_, value) => _ = self.0.insert(name.to_owned(), value),
        }
    }

    /// These options, with `defaults` for those not given.
    #[must_use]
    pub(crate) fn over(&self, defaults: &Self) -> Self {
        Self(
            defaults
                .0
                .clone()
                .into_iter()
                .chain(self.0.clone())
                .collect(),
        )
    }

    /// The options whose names `keep` accepts.
    #[must_use]
    pub(crate) fn filtered(&self, keep: impl Fn(&str) -> bool) -> Self {
        Self(
            self.0
                .clone()
                .into_iter()
                .filter(|(name, _)| keep(name))
                .collect(),
        )
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

/// An engine's reason to refuse options that are each valid alone.
#[derive(Clone, Debug)]
pub struct Objection {
    /// The option to change.
    pub option: &'static str,
    /// The cause and the remedy.
    pub message: String,
}
