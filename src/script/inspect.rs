//! What `plugin check` learns of a script without playing it: its kind, its hooks, and its tests.

use std::sync::Arc;

use serde::Serialize;

use super::api::{GameContext, in_context};
use super::games::{Declaration, GameKind, all_hooks};
use super::imports::compile;
use super::library::{Library, Purpose};
use super::picker::PICK;
use super::runner::Runner;
use super::source;
use super::strategy::GUESS;
use crate::engine::{Options, Random, did_you_mean};
use crate::error::Result;
use crate::platform::Platform;
use crate::words::WordList;

/// A function with a name that begins so is a test.
const TEST: &str = "test_";

/// Whether the file at `path` is the script of a game.
pub fn is_game(platform: &dyn Platform, path: &str) -> bool {
    source::read(platform, path).is_ok_and(|text| Purpose::of(&text) == Purpose::Game)
}

/// What a script is. All but the last have a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PluginKind {
    /// It chooses moves.
    Strategy,
    /// It chooses secrets.
    Picker,
    /// A game that is won by guessing the secret.
    Guessing,
    /// A game for one that keeps a state.
    Puzzle,
    /// A game for two.
    Duel,
    /// It has no hooks.
    Program,
}

/// A script that has been compiled and looked over.
pub struct Inspected {
    /// What it is.
    pub kind: PluginKind,
    /// The hooks that it has, in its own order.
    pub hooks: Vec<String>,
    /// A sentence for each function that looks like a hook and is none.
    pub near_misses: Vec<String>,
    /// The names of its tests.
    pub tests: Vec<String>,
    /// The defaults of a game's options.
    pub defaults: Options,
    runner: Runner,
}

impl Library {
    /// Looks over the script with this name or path. It fails as the script would when it is loaded.
    pub fn inspect(&self, name: &str) -> Result<Inspected> {
        let runner = self.runner(self.open(name, Purpose::Program)?);
        let (script, engine) = (&runner.script, runner.engine(|_| {}));
        let ast = runner.guarded(Some(""), None, || {
            compile(&engine, &script.path, &script.text)
        })?;
        let names = Vec::from_iter(
            script
                .text
                .split(|c: char| !c.is_alphanumeric() && c != '_'),
        );
        let mut functions = Vec::from_iter(
            ast.iter_functions()
                .map(|function| function.name.to_owned()),
        );
        functions.retain(|function| names.contains(&&**function));
        functions.sort_by_key(|function| script.text.find(&format!("fn {function}(")));
        functions.dedup();

        let game = GameKind::of(&script.text);
        let (kind, own, defaults) = match Purpose::of(&script.text) {
            Purpose::Strategy => (
                PluginKind::Strategy,
                vec![GUESS, PICK, "info"],
                Options::default(),
            ),
            Purpose::Picker => (PluginKind::Picker, vec![PICK, "info"], Options::default()),
            Purpose::Program if game != Some(GameKind::State) => {
                (PluginKind::Program, Vec::new(), Options::default())
            }
            Purpose::Game | Purpose::Program => {
                let game = Declaration::read(&runner)?;
                let kind = match game.kind {
                    GameKind::Guessing => PluginKind::Guessing,
                    GameKind::State if game.is_for_two => PluginKind::Duel,
                    GameKind::State => PluginKind::Puzzle,
                };
                (
                    kind,
                    game.hooks.iter().map(|hook| hook.0).collect(),
                    game.defaults,
                )
            }
        };
        let (hooks, others): (Vec<_>, Vec<_>) = functions
            .into_iter()
            .partition(|function| own.contains(&&**function));
        let (tests, others): (Vec<_>, Vec<_>) = others
            .into_iter()
            .partition(|function| function.starts_with(TEST));
        // A helper is named again where it is called.
        let code = String::from_iter(
            script
                .text
                .lines()
                .flat_map(|line| [line.split("//").next().unwrap_or(line), " "]),
        );
        let is_unused = |function: &&String| {
            code.split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|name| name == *function)
                .count()
                == 1
        };
        let near_misses = others
            .iter()
            .filter(is_unused)
            .filter_map(|function| near_miss(function, &hooks));
        Ok(Inspected {
            kind,
            near_misses: near_misses.collect(),
            hooks,
            tests,
            defaults,
            runner,
        })
    }
}

/// What to say of a `function` that nothing calls, if it may be meant for a hook that is not among `hooks`.
fn near_miss(function: &str, hooks: &[String]) -> Option<String> {
    let lacking =
        (all_hooks().chain([GUESS, PICK])).filter(|hook| !hooks.iter().any(|own| own == hook));
    let lacking = Vec::from_iter(lacking);
    let remedy = match function {
        "turn" | "promising" => "A game for two says `players: 2` in its `info`.".to_owned(),
        _ if lacking.contains(&function) => "It is a hook of another kind of script.".to_owned(),
        _ if function.starts_with("test") => format!("A test's name begins with `{TEST}`."),
        _ => format!(
            "Did you mean the hook `{}`?",
            did_you_mean(&function.to_lowercase(), lacking)?
        ),
    };
    Some(format!("`fn {function}` is never called. {remedy}"))
}

impl Inspected {
    /// Where its file is.
    pub fn path(&self) -> &str {
        &self.runner.script.path
    }

    /// Runs its tests as a game's hooks are run, with these `words` as the dictionary.
    pub fn run_tests(&self, words: &Arc<WordList>) -> Result<()> {
        let game = Arc::new(GameContext {
            options: self.defaults.clone(),
            words: Arc::clone(words),
        });
        for test in &self.tests {
            self.runner.require(test, &[], "script with tests")?;
            let run = || {
                (self.runner).with_hooks(test, Some(&mut Random::new(0)), |hooks| {
                    hooks.call(test, []).map(drop)
                })
            };
            in_context(&game, run)
                .map_err(|error| error.at(format_args!("The test `{test}` has failed")))?;
        }
        Ok(())
    }
}
