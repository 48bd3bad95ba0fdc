//! The language that the board speaks. Each but English has a catalogue, which is model-translated.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize, Serializer};

use crate::config::settings;
use crate::engine::Options;

/// Each code with what `build.rs` kept of its file in `catalogues/`.
macro_rules! catalogues {
    ($($code:literal),*) => {
        [$(($code, include_str!(concat!(env!("OUT_DIR"), "/", $code, ".toml")))),*]
    };
}

const CATALOGUES: [(&str, &str); 6] = catalogues!("de", "es", "fr", "it", "nl", "pt");

/// One language's text.
#[derive(Default, Deserialize)]
pub struct Catalogue {
    /// The board's phrases, by their names.
    pub board: BTreeMap<String, String>,
    /// What shipped games say in fixed words, by its English.
    pub games: BTreeMap<String, String>,
}

/// A language that the board can speak. The default is English. It is serialised as its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speech(Option<usize>);

impl Speech {
    /// The language that `settings` choose, or English if that has no catalogue.
    pub fn of(settings: &Options) -> Self {
        Self::named(settings.text(settings::LANGUAGE).unwrap_or_default())
    }

    /// The same for a language's code.
    pub fn named(code: &str) -> Self {
        Self((CATALOGUES.iter()).position(|(known, _)| known.eq_ignore_ascii_case(code)))
    }

    pub fn is_english(self) -> bool {
        self.0.is_none()
    }

    pub fn catalogue(self) -> Option<&'static Catalogue> {
        static READ: [OnceLock<Catalogue>; CATALOGUES.len()] = [const { OnceLock::new() }; _];
        let at = self.0?;
        Some(READ[at].get_or_init(|| toml::from_str(CATALOGUES[at].1).unwrap_or_default()))
    }

    /// A game's fixed `text` in this language, if the catalogue has it.
    pub fn game_text(self, text: &str) -> String {
        let known = self.catalogue().and_then(|it| it.games.get(text));
        known.map_or(text, String::as_str).to_owned()
    }
}

impl Serialize for Speech {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.map_or("en", |at| CATALOGUES[at].0))
    }
}
