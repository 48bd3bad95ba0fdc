//! Everything that has a name: engines, games, dictionaries, languages and settings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::plugins::Plugins;
use crate::engine::{Engine, Info, Kind, OptionSpec, Options, Role, names, unknown};
use crate::error::{Error, Result, fail};
use crate::games::Hangman;
use crate::games::deduction::Deduction;
use crate::platform::Platform;
use crate::script::{Presets, ScriptEngine};
use crate::words::{Language, LanguageRules};

/// The option that names the language of a list.
pub const LANGUAGE: OptionSpec = OptionSpec::new(
    names::LANGUAGE,
    Kind::Language,
    "The language: its letters and, with no list loaded, its words",
);

/// A registered game: an engine plus defaults.
#[derive(Clone)]
pub struct Game {
    /// What users type.
    pub name: String,
    /// One line for `games`.
    pub about: String,
    /// What plays it.
    pub engine: Arc<dyn Engine>,
    /// Its options' defaults.
    pub defaults: Options,
}

impl Game {
    /// What it is like when the user has `given` these options.
    pub fn info(&self, given: &Options) -> Result<Info> {
        self.engine.info(&given.over(&self.defaults))
    }

    /// The options that it has whatever it says of itself: its engine's, then those of every game.
    pub fn engine_specs(&self) -> Vec<OptionSpec> {
        [self.engine.options(), OptionSpec::common(), vec![LANGUAGE]].concat()
    }

    /// Every option that it takes, its own first. A game that cannot say has only the others.
    pub fn specs(&self) -> Vec<OptionSpec> {
        let own = self.info(&Options::default()).unwrap_or_default().options;
        let mut specs = [own, self.engine_specs()].concat();
        let mut seen = BTreeSet::new();
        specs.retain(|spec| seen.insert(spec.name));
        specs
    }

    /// The `given` options over its defaults, if they go together.
    pub fn options_for(&self, role: Role, given: &Options) -> Result<Options> {
        let sources: Vec<_> = names::SECRET_SOURCES
            .into_iter()
            .filter(|name| given.has(name))
            .collect();
        match (&sources[..], role) {
            ([source, ..], Role::Assist) => fail!(
                "`--{source}` sets the secret, and `assist` has none. Type `{} start` to play it here.",
                self.name
            ),
            ([first, second, ..], _) if (*first, *second) != (names::DATE, names::DAILY) => {
                fail!("`--{first}` and `--{second}` both choose the secret. Give only one of them.")
            }
            _ => {}
        }
        let is_overridden = |name: &str| {
            names::SECRET_SOURCES.contains(&name) && (role == Role::Assist || !sources.is_empty())
        };
        let options = given.over(&self.defaults.filtered(|name| !is_overridden(name)));
        let options = options.over(&self.info(given)?.defaults);
        self.engine
            .check(&options)
            .map_err(|objection| Error::new(objection.message))?;
        Ok(options)
    }
}

/// The registry. It starts with the engines alone; `games.toml` gives the rest.
#[derive(Clone)]
pub struct Registry {
    /// Where the files that it names are.
    pub platform: Arc<dyn Platform>,
    /// The engines, by the name that `games.toml` uses.
    pub engines: BTreeMap<String, Arc<dyn Engine>>,
    /// The games, in the order of their files.
    pub games: Vec<Game>,
    /// Each dictionary's path and `load` options, and its `about`.
    pub dictionaries: BTreeMap<String, Options>,
    /// Each language's description and table.
    pub languages: BTreeMap<String, (String, LanguageRules)>,
    /// The options and names that it gives strategies and pickers.
    pub presets: Presets,
    /// The settings that the shell starts with.
    pub settings: Options,
    /// The games that are one file.
    pub plugins: Plugins,
    /// The user's `games.toml`, and the registry as it was before that.
    pub own_file: Option<(PathBuf, Arc<Registry>)>,
}

impl Registry {
    /// A registry of the built-in engines.
    pub fn new(platform: Arc<dyn Platform>) -> Self {
        let engines: [(&str, Arc<dyn Engine>); _] = [
            ("wordle", Arc::new(Deduction::wordle())),
            ("hangman", Arc::new(Hangman)),
            ("script", Arc::new(ScriptEngine::new(&platform))),
        ];
        Self {
            platform,
            engines: engines
                .map(|(name, engine)| (name.to_owned(), engine))
                .into(),
            games: Vec::new(),
            dictionaries: BTreeMap::new(),
            languages: BTreeMap::new(),
            presets: Presets::default(),
            settings: Options::default(),
            plugins: Plugins::default(),
            own_file: None,
        }
    }

    /// The game called `name`, in any case, or that of the script at this path.
    pub fn find_game(&self, name: &str) -> Option<&Game> {
        let small = name.to_lowercase();
        let registered = self.games.iter().find(|game| game.name == small);
        registered.or_else(|| self.find_plugin(name))
    }

    /// As [`Registry::find_game`], with the choices if there is none.
    pub fn game(&self, name: &str) -> Result<&Game> {
        self.find_game(name)
            .ok_or_else(|| unknown("game", name, &self.game_names()))
    }

    /// The games' names, in order.
    pub fn game_names(&self) -> Vec<&str> {
        self.games.iter().map(|game| game.name.as_str()).collect()
    }

    /// The language called `code`.
    pub fn language(&self, code: &str) -> Result<Language> {
        let code = code.to_lowercase();
        match self.languages.get(&code) {
            Some((_, rules)) => Ok(Language::new(&code, rules)),
            None => Err(unknown(
                "language",
                &code,
                &self.languages.keys().collect::<Vec<_>>(),
            )),
        }
    }

    /// Checks a value that is the name of something registered.
    pub fn check_name(&self, kind: &Kind, name: &str) -> Result<()> {
        match kind {
            Kind::Game => self.game(name).map(drop),
            Kind::Language => self.language(name).map(drop),
            _ => Ok(()),
        }
    }
}
