//! Which list a language is played with, when none is loaded.

use super::session::Session;
use crate::config::{LANGUAGE, List, PHRASES, SHIPPED_PHRASES, SHIPPED_WORDS, settings};
use crate::engine::{Options, Value};
use crate::error::{Error, Result};
use crate::words::shipped::ENGLISH;

impl Session {
    /// The language that `set` has chosen, unless that is English, which is played without one.
    pub(super) fn language(&self) -> Option<&str> {
        let code = self.settings.text(settings::LANGUAGE);
        code.filter(|code| !code.eq_ignore_ascii_case(ENGLISH))
    }

    /// A copy whose setting is English, for a game that names its own language if it has one.
    pub(super) fn without_language(&self) -> Self {
        let mut session = self.clone();
        (session.settings).add(settings::LANGUAGE, Value::Text(ENGLISH.to_owned()));
        session
    }

    /// The name of the dictionary of the language called `code`: a shipped one, or else the user's.
    pub(super) fn dictionary_of(&self, code: &str) -> Result<&str> {
        if code.eq_ignore_ascii_case(ENGLISH) {
            return Ok(SHIPPED_WORDS);
        }
        let has_language = |source: &Options| {
            let own = source.text(LANGUAGE.name);
            own.is_some_and(|own| own.eq_ignore_ascii_case(code)) && !source.flag(PHRASES)
        };
        let dictionaries = self.registry.dictionaries.iter();
        let names = dictionaries
            .filter(|(_, source)| has_language(source))
            .map(|(name, _)| &**name);
        let first = names.min_by_key(|name| !self.registry.is_built_in(name, &Options::default()));
        first.ok_or_else(|| {
            Error::new(format!(
                "wordsh has no word list for `{code}`. Load one of your own: `load FILE --language {code}`."
            ))
        })
    }

    /// The words or the `phrases` of a game that `asks` for a language: what is loaded, unless that
    /// is the shipped list of another language.
    pub(super) fn list_for(&self, asks: Option<&str>, phrases: bool) -> Result<List> {
        let Some(code) = asks else {
            return self.loaded(phrases);
        };
        let serves = |list: &&List| {
            let own = list.words.language().code().unwrap_or(ENGLISH);
            own.eq_ignore_ascii_case(code) || !self.registry.is_shipped(list)
        };
        let loaded = if phrases { &self.phrases } else { &self.words };
        match loaded.as_ref().filter(serves) {
            Some(list) => Ok(list.clone()),
            None => self.list_of(asks, phrases),
        }
    }

    /// The words or the `phrases` of the language called `code`.
    pub(super) fn list_of(&self, code: Option<&str>, phrases: bool) -> Result<List> {
        let mut options = Options::default();
        let name = match code {
            _ if phrases => SHIPPED_PHRASES,
            Some(code) => self.dictionary_of(code)?,
            None => SHIPPED_WORDS,
        };
        if let Some(code) = code.filter(|_| phrases || name == SHIPPED_WORDS) {
            options.add(LANGUAGE.name, Value::Text(code.to_owned()));
        }
        self.read(name, &options)
    }
}
