//! The engine that reads a game's script, and hands on to the kind of game that it defines.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::declaration::{Declaration, GameKind, LENGTH_OPTION, PUZZLE, PUZZLE_OPTION};
use super::hooks::GameScript;
use super::rule;
use super::state_game::StateGame;
use crate::cache::{Cache, Identity};
use crate::engine::{
    Engine, Info, Kind, Objection, OptionSpec, Options, Pool, Position, Random, Setup, names,
};
use crate::error::{Error, Result, fail};
use crate::games::deduction::{Deduction, GUESSES, Rule};
use crate::platform::{Platform, Watch};
use crate::script::api::GameContext;
use crate::script::limits::Limits;
use crate::script::runner::Runner;
use crate::script::source::Script;
use crate::words::{Language, WordList, WordSet};

/// The engine's name, and that of the option that gives a game's script.
pub const SCRIPT: &str = "script";
/// How many games' words and scores are kept.
const KEPT: usize = 4;

/// The engine of games that scripts define. What it keeps of a script lasts until that is edited.
pub struct ScriptEngine {
    platform: Arc<dyn Platform>,
    /// By their paths.
    declarations: Mutex<BTreeMap<String, Arc<Declaration>>>,
    games: Cache<GameKey, Arc<dyn Engine>>,
}

type GameKey = (Identity<Declaration>, Identity<WordList>, Options, Limits);

impl ScriptEngine {
    /// The engine for scripts that are on `platform`.
    pub fn new(platform: &Arc<dyn Platform>) -> Self {
        Self {
            platform: Arc::clone(platform),
            declarations: Mutex::default(),
            games: Cache::new(KEPT),
        }
    }

    /// The script that `options` name, as it is now.
    fn script(
        &self,
        options: &Options,
        words: &Arc<WordList>,
        limits: Limits,
        watch: &Watch,
    ) -> Result<GameScript> {
        let path = options.text(SCRIPT).unwrap_or_default();
        let runner = |script| Runner {
            script,
            limits,
            watch: watch.clone(),
        };
        let declarations = || {
            self.declarations
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let known = declarations().get(path).cloned();
        let read =
            || Declaration::read(&runner(Script::open(&self.platform, path, None)?)).map(Arc::new);
        let declaration =
            (known.filter(|known| known.script.is_current())).map_or_else(read, Ok)?;
        declarations().insert(path.to_owned(), Arc::clone(&declaration));
        // A hook is told nothing of where the secret comes from.
        let options = options
            .over(&declaration.defaults)
            .filtered(|name| !names::SECRET_SOURCES.contains(&name));
        Ok(GameScript {
            runner: runner(Arc::clone(&declaration.script)),
            context: Arc::new(GameContext {
                options,
                words: Arc::clone(words),
            }),
            declaration,
        })
    }

    /// The game as far as it can be told without its words, which may take a while to make.
    fn sketch(&self, options: &Options) -> Result<(Arc<Declaration>, Arc<dyn Engine>)> {
        let no_words = Arc::new(WordList::new("", Language::default()));
        let limits = Limits::of(&Options::default());
        let script = self.script(options, &no_words, limits, &Watch::default())?;
        Ok((Arc::clone(&script.declaration), engine_of(&script, None)?))
    }

    fn game(&self, setup: &Setup) -> Result<Arc<dyn Engine>> {
        let script = self.script(
            &setup.options,
            &setup.words,
            Limits::of(&setup.settings),
            &setup.watch,
        )?;
        let key = (
            Identity::of(&script.declaration),
            Identity::of(&setup.words),
            script.context.options.clone(),
            script.runner.limits,
        );
        let game = self.games.try_get(key, || {
            if script.declaration.kind == GameKind::Guessing && setup.options.has(PUZZLE) {
                fail!(
                    "{} has a secret and no puzzle. Set it with `--word`.",
                    setup.game
                );
            }
            engine_of(&script, script.own_words()?)
        })?;
        game.check(&setup.options)
            .map_err(|objection| Error::new(objection.message))?;
        Ok(game)
    }
}

/// What plays `script`, on its `own_words` if it has any.
fn engine_of(script: &GameScript, own_words: Option<WordSet>) -> Result<Arc<dyn Engine>> {
    Ok(match script.declaration.kind {
        GameKind::State => Arc::new(StateGame::new(script.clone(), own_words)),
        GameKind::Guessing => {
            let rule = (own_words.iter()).fold(rule::of(script)?, Rule::with_words);
            Arc::new(Deduction::new(&script.declaration.help, rule))
        }
    })
}

impl Engine for ScriptEngine {
    fn rules(&self, options: &Options) -> String {
        self.sketch(options).map_or_else(
            |error| error.to_string(),
            |(declaration, game)| game.rules(&options.over(&declaration.defaults)),
        )
    }

    fn options(&self) -> Vec<OptionSpec> {
        vec![
            OptionSpec::new(SCRIPT, Kind::File, "The script that has the rules"),
            LENGTH_OPTION,
            OptionSpec::new(GUESSES, Kind::Number(1..=1000), "Guesses or moves allowed"),
            PUZZLE_OPTION,
        ]
    }

    fn info(&self, options: &Options) -> Result<Info> {
        let (declaration, game) = self.sketch(options)?;
        Ok(Info {
            options: [declaration.options.clone(), game.options()].concat(),
            about: declaration.about.clone(),
            is_test: declaration.is_test,
            paper: declaration.paper.clone(),
            share: declaration.share.clone(),
            fingerprint: declaration.fingerprint(),
            defaults: declaration.defaults.clone(),
            ..game.info(&options.over(&declaration.defaults))?
        })
    }

    fn check(&self, options: &Options) -> Result<(), Objection> {
        let message = "This game needs its rules: add `script = \"FILE.rhai\"`.".to_owned();
        options.has(SCRIPT).then_some(()).ok_or(Objection {
            option: SCRIPT,
            message,
        })
    }

    fn pool(&self, setup: &Setup) -> Result<Pool> {
        self.game(setup)?.pool(setup)
    }

    fn draw(
        &self,
        setup: &Setup,
        words: &[String],
        count: usize,
        random: &mut Random,
    ) -> Result<Vec<String>> {
        self.game(setup)?.draw(setup, words, count, random)
    }

    fn outline(&self, setup: &Setup, secrets: &[String], random: &mut Random) -> Result<String> {
        self.game(setup)?.outline(setup, secrets, random)
    }

    fn open(&self, setup: &Setup, outline: &str) -> Result<Arc<dyn Position>> {
        self.game(setup)?.open(setup, outline)
    }
}
