//! The `script` engine: games whose rules are a script's hooks.

mod free;
mod rules;
mod scored;
mod table;

use std::sync::{Arc, Mutex, PoisonError};

use rhai::Dynamic;

use self::free::FreePosition;
use self::rules::{Rules, Shape};
use self::scored::ScoredPosition;
use super::data::texts_of;
use super::limits::{self, Limits};
use super::runner::Runner;
use super::source::Script;
use crate::engine::{
    Engine, Kind, Objection, OptionSpec, Options, Pool, Position, Random, Role, Setup, names,
};
use crate::error::{Result, fail};
use crate::prose::count;
use crate::watch::Watch;

/// The hook that makes a guessing game.
pub const SCORE: &str = "score";
/// The first hook of any other game.
pub const SETUP: &str = "setup";
const HELP: &str = "help";

const SCRIPT: &str = "script";
const LENGTH: &str = "length";
const GUESSES: &str = "guesses";
const PUZZLE: &str = "puzzle";

const DEFAULT_LENGTH: u32 = 5;
const LONGEST: u32 = 64;
/// How many games' words and tables are kept.
const KEPT: usize = 4;
/// How many puzzles a free-form game has; few enough for a short ID.
const SEEDS: usize = 26usize.pow(6);

/// The engine of games that scripts define.
#[derive(Default)]
pub struct ScriptEngine {
    /// The latest last. Each lasts until its script is edited.
    kept: Mutex<Vec<Arc<Rules>>>,
}

/// What stays the same through one game.
#[derive(Clone)]
struct Match {
    name: String,
    rules: Arc<Rules>,
    runner: Runner,
    limit: Option<u32>,
}

impl Match {
    fn guesses_left(&self, played: u32) -> Option<u32> {
        self.limit.map(|limit| limit.saturating_sub(played))
    }

    fn progress(&self, turn: usize) -> String {
        self.limit
            .map_or(turn.to_string(), |limit| format!("{turn}/{limit}"))
    }
}

/// The lines in what `hook` returned: a string, or an array of them.
fn lines_of(runner: &Runner, hook: &str, value: &Dynamic) -> Result<Vec<String>> {
    let texts = texts_of(value)
        .ok_or_else(|| runner.mistyped(hook, value, "a string, or an array of lines"))?;
    Ok(texts
        .iter()
        .flat_map(|text| text.split('\n'))
        .map(str::to_owned)
        .collect())
}

impl ScriptEngine {
    /// The game's rules for words of `length` letters, or else of the length in its options.
    fn rules_of(&self, setup: &Setup, length: Option<u32>) -> Result<Arc<Rules>> {
        let length = length.or(setup.options.number(LENGTH));
        let key = rules::Key::new(setup, length);
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().rfind(|rules| rules.key == key).cloned();
        if let Some(rules) = known.filter(|rules| rules.script.is_current()) {
            return Ok(rules);
        }
        let rules = Arc::new(Rules::read(setup, key)?);
        let mut kept = kept();
        kept.retain(|old| old.key != rules.key);
        let surplus = kept.len().saturating_sub(KEPT - 1);
        kept.drain(..surplus);
        kept.push(Arc::clone(&rules));
        Ok(rules)
    }

    /// The outline of a guessing game: the length that its secret sets, if it sets one.
    fn scored_outline(setup: &Setup, rules: &Rules, secrets: &[String]) -> Result<String> {
        let game = &setup.game;
        if setup.options.has(PUZZLE) {
            fail!("{game} has a secret and no puzzle. Set it with `--word`.");
        }
        let secret = match secrets {
            [] => return Ok(String::new()),
            [secret] => secret,
            _ => fail!("{game} has one secret. Give `--word` once."),
        };
        if rules.words.contains(secret) {
            return Ok(String::new());
        }
        let letters = setup.words.language().letters(secret);
        let length = letters.len() as u32;
        if rules.length.is_none()
            || !letters.iter().all(|letter| letter.is_alphabetic())
            || !(1..=LONGEST).contains(&length)
        {
            fail!(
                "`{secret}` cannot be a secret of {game}. Choose one like `{}`.",
                rules.example()
            );
        }
        if let Some(asked) = setup.given.number(LENGTH).filter(|&asked| asked != length) {
            fail!("The secret must have {asked} letters, and it has {length}. Change it.");
        }
        Ok(if rules.length == Some(length) {
            String::new()
        } else {
            length.to_string()
        })
    }
}

impl Engine for ScriptEngine {
    fn rules(&self, options: &Options) -> String {
        let own = || {
            let runner = Runner {
                script: Script::open(options.text(SCRIPT).unwrap_or_default(), None)?,
                limits: Limits::of(&Options::default()),
                watch: Watch::default(),
            };
            Ok(match runner.defines(HELP, &[])? {
                true => lines_of(&runner, HELP, &runner.call(HELP, [])?)?.join(" "),
                false => format!("Its rules are in {}.", runner.script.path),
            })
        };
        let text: Result<String> = own();
        let limit = options
            .number(GUESSES)
            .map(|limit| format!(" You have {}.", count(limit as usize, "guess")));
        text.map_or_else(
            |error| error.to_string(),
            |text| text + limit.unwrap_or_default().as_str(),
        )
    }

    fn options(&self) -> Vec<OptionSpec> {
        vec![
            OptionSpec::new(SCRIPT, Kind::File, "The script that has the rules"),
            OptionSpec::new(LENGTH, Kind::Number(1..=LONGEST), "Letters in a word"),
            OptionSpec::new(GUESSES, Kind::Number(1..=1000), "Guesses or moves allowed"),
            OptionSpec::new(
                PUZZLE,
                Kind::Text("TEXT"),
                "The puzzle, in a game that has no secret",
            ),
        ]
    }

    fn settings(&self) -> Vec<OptionSpec> {
        limits::SETTINGS.into()
    }

    fn check(&self, options: &Options) -> Result<(), Objection> {
        if options.has(SCRIPT) {
            return Ok(());
        }
        Err(Objection {
            option: SCRIPT,
            message: "This game needs its rules: add `script = \"FILE.rhai\"`.".to_owned(),
        })
    }

    fn pool(&self, setup: &Setup) -> Result<Pool> {
        let rules = self.rules_of(setup, None)?;
        Ok(match rules.shape {
            Shape::Scored => Pool::new(
                rules
                    .require_secrets(setup)?
                    .iter()
                    .map(str::to_owned)
                    .collect(),
            ),
            Shape::Free => Pool::none(),
        })
    }

    fn outline(&self, setup: &Setup, secrets: &[String], random: &mut Random) -> Result<String> {
        let rules = self.rules_of(setup, None)?;
        let game = &setup.game;
        match rules.shape {
            Shape::Scored => Self::scored_outline(setup, &rules, secrets),
            Shape::Free if !secrets.is_empty() => fail!(
                "{game} has no secret, so it takes no `--{}`. Try `--{PUZZLE}`.",
                names::WORD
            ),
            Shape::Free if setup.role == Role::Assist => fail!(
                "{game} has no secret, so there is none to assist with or to solve for. Type `{game} start`, perhaps with `--{PUZZLE}`, and then `hint`."
            ),
            Shape::Free => {
                // Letters, since an ID spells those most briefly.
                let seed = random.below(SEEDS);
                let letters = (0..SEEDS.ilog(26))
                    .map(|place| char::from(b'a' + (seed / 26usize.pow(place) % 26) as u8));
                let puzzle = setup
                    .options
                    .text(PUZZLE)
                    .map(|puzzle| format!(" {puzzle}"));
                Ok(letters.chain(puzzle.unwrap_or_default().chars()).collect())
            }
        }
    }

    fn open(&self, setup: &Setup, outline: &str) -> Result<Arc<dyn Position>> {
        let rules = self.rules_of(
            setup,
            outline
                .parse()
                .ok()
                .filter(|length| (1..=LONGEST).contains(length)),
        )?;
        let game = Arc::new(Match {
            name: setup.game.clone(),
            runner: rules::runner(setup, &rules.script),
            limit: setup.options.number(GUESSES),
            rules,
        });
        Ok(match game.rules.shape {
            Shape::Free => Arc::new(FreePosition::opening(game, setup, outline)?),
            Shape::Scored if setup.role == Role::Assist => {
                game.rules.require_secrets(setup)?;
                Arc::new(ScoredPosition::opening(game))
            }
            Shape::Scored => Arc::new(ScoredPosition::opening(game)),
        })
    }
}
