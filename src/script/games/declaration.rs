//! What a game's script says of itself: which hooks it has, and what its `info` returns.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::engine::{Colour, Counter, Kind, Marks, Moves, OptionSpec, Options, TileKind, names};
use crate::error::{Error, Result, fail};
use crate::script::api::colour;
use crate::script::data::{Data, texts_of};
use crate::script::runner::Runner;
use crate::script::source::Script;

/// A function that a game's script may define.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hook(pub &'static str, &'static [&'static str]);

pub const INFO: Hook = Hook("info", &[]);
pub const HELP: Hook = Hook("help", &[]);
pub const WORDS: Hook = Hook("words", &["options"]);

pub const SCORE: Hook = Hook("score", &["guess", "secret"]);
pub const MARK: Hook = Hook("mark", &["tiles"]);
pub const TILE: Hook = Hook("tile", &["guess", "secret"]);
pub const LIES: Hook = Hook("lies", &["mark"]);
pub const REFUSAL: Hook = Hook("refusal", &["guess"]);
pub const LABEL: Hook = Hook("label", &["score"]);
pub const HISTORY_VIEW: Hook = Hook("view", &["history"]);

pub const DEAL: Hook = Hook("deal", &["game"]);
pub const SETUP: Hook = Hook("setup", &["game"]);
pub const MOVE: Hook = Hook("move", &["state", "word"]);
pub const VIEW: Hook = Hook("view", &["state"]);
pub const STATUS: Hook = Hook("status", &["state"]);
pub const MOVES: Hook = Hook("moves", &["state"]);
pub const HINT: Hook = Hook("hint", &["state"]);
pub const FEEDBACK: Hook = Hook("feedback", &["state"]);
pub const FACTS: Hook = Hook("facts", &["state"]);
pub const CANDIDATES: Hook = Hook("candidates", &["state"]);
pub const CLUE: Hook = Hook("clue", &["state"]);
pub const SOLUTION: Hook = Hook("solution", &["state"]);
pub const SOLVE: Hook = Hook("solve", &["state"]);

/// A script with one of these is no program.
pub const GAME_HOOKS: [Hook; 2] = [SETUP, SCORE];

/// What `info` returns.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a map")]
struct Told {
    tiles: Option<Value>,
    counts: Option<Vec<String>>,
    pegs: Option<Vec<String>>,
    guesses: Option<u32>,
    common: bool,
    secret: bool,
    letters: bool,
    options: BTreeMap<String, ToldOption>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a map with `key`, `colour` and `meaning`"
)]
struct ToldTile {
    key: char,
    #[serde(alias = "color")]
    colour: String,
    meaning: String,
    sign: Option<char>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with `help`")]
struct ToldOption {
    #[serde(default)]
    help: String,
    #[serde(rename = "value")]
    default: Option<Value>,
    min: Option<u32>,
    max: Option<u32>,
    choices: Option<Vec<String>>,
    alias: Option<String>,
}

/// A game's script, read and checked.
pub struct Declaration {
    pub script: Arc<Script>,
    hooks: Vec<Hook>,
    pub help: String,
    /// The marks of a guessing game, if it names them.
    pub marks: Option<Marks>,
    /// The guesses or moves allowed, unless an option says otherwise.
    pub guesses: Option<u32>,
    /// Whether only the common words are expected as answers.
    pub common: bool,
    /// Whether a game with a state is dealt a secret.
    pub secret: bool,
    pub moves: Moves,
    pub options: Vec<OptionSpec>,
    pub defaults: Options,
}

impl Declaration {
    /// Checks the hooks of the script that `runner` runs.
    pub fn read(runner: &Runner) -> Result<Self> {
        let strictly = |Hook(name, parameters): Hook| runner.defines(name, parameters);
        let has_state = strictly(SETUP)?;
        let (required, released, added): (&[_], &[_], &[_]) = match has_state {
            true => (
                &[MOVE, VIEW, STATUS],
                &[SETUP, HELP, WORDS, MOVES, HINT, FEEDBACK, FACTS],
                &[CANDIDATES, SOLUTION, CLUE, DEAL, SOLVE],
            ),
            false => (
                &[],
                &[SCORE, HELP, WORDS, LABEL, HISTORY_VIEW],
                &[MARK, TILE, LIES, REFUSAL],
            ),
        };
        for Hook(name, parameters) in required {
            runner.require(name, parameters, "whole game")?;
        }
        // A script without `info` may be older than some hooks, and use their names for its own helpers.
        let has_info = strictly(INFO).unwrap_or(false);
        let may_be_older = !has_info && (has_state || strictly(SCORE)?);
        let mut hooks = Vec::from_iter(has_info.then_some(INFO));
        for &hook in released {
            hooks.extend(strictly(hook)?.then_some(hook));
        }
        for &hook in added {
            hooks.extend(
                strictly(hook)
                    .or_else(|error| may_be_older.then_some(false).ok_or(error))?
                    .then_some(hook),
            );
        }
        if !hooks
            .iter()
            .any(|hook| [SETUP, SCORE, MARK, TILE, LIES, INFO, WORDS].contains(hook))
        {
            runner.require(SCORE.0, SCORE.1, "game")?;
        }

        let help = match hooks
            .contains(&HELP)
            .then(|| runner.call(HELP.0, []))
            .transpose()?
        {
            Some(help) => texts_of(&help)
                .ok_or_else(|| runner.mistyped(HELP.0, &help, "a string"))?
                .join(" "),
            None => format!("Its rules are in {}.", runner.script.path),
        };
        let blame = |cause: &dyn std::fmt::Display| {
            runner.blame(INFO.0, &format!("`info` has a fault: {cause}"))
        };
        let told = match has_info {
            true => Data::of(&runner.call(INFO.0, [])?)?.to_json(),
            false => serde_json::json!({}),
        };
        let told = Told::deserialize(told).map_err(|cause| blame(&format_args!("{cause}.")))?;
        let (mut options, mut defaults) = (Vec::new(), Options::default());
        for (name, option) in &told.options {
            options.push(
                option
                    .spec(name, &mut defaults)
                    .map_err(|cause| blame(&cause))?,
            );
        }
        Ok(Self {
            script: Arc::clone(&runner.script),
            hooks,
            help,
            marks: told.marks().map_err(|cause| blame(&cause))?,
            guesses: told.guesses,
            common: told.common || may_be_older,
            secret: told.secret,
            moves: if told.letters {
                Moves::Letters
            } else {
                Moves::Other
            },
            options,
            defaults,
        })
    }

    /// Whether the script has this optional `hook`.
    pub fn has(&self, hook: Hook) -> bool {
        self.hooks.contains(&hook)
    }
}

impl Told {
    fn marks(&self) -> Result<Option<Marks>> {
        Ok(Some(match (&self.tiles, &self.counts, &self.pegs) {
            (None, None, None) => return Ok(None),
            (Some(tiles), None, None) if tiles == "wordle" => Marks::wordle(),
            (Some(tiles), None, None) => Marks::Tiles(kinds(tiles)?),
            (None, Some(names), None) if !names.is_empty() => Marks::Counts(counters(names)?),
            (None, None, Some(names)) if !names.is_empty() => Marks::Pegs(counters(names)?),
            _ => fail!("give just one of `tiles`, `counts` and `pegs`, with something in it."),
        }))
    }
}

fn kinds(tiles: &Value) -> Result<Vec<TileKind>> {
    let tiles = Vec::<ToldTile>::deserialize(tiles);
    let tiles = tiles.map_err(|cause| {
        Error::new(format!(
            "`tiles` is \"wordle\" or an array of kinds of tile ({cause})."
        ))
    })?;
    let mut kinds = Vec::<TileKind>::new();
    for ToldTile {
        key,
        colour: name,
        meaning,
        sign,
    } in tiles
    {
        let kind = TileKind {
            sign: sign.unwrap_or(key),
            ..TileKind::new(key, colour(&name)?, &meaning)
        };
        let is_typable =
            |c: char| !c.is_whitespace() && !c.is_uppercase() && !",/;:#\"'".contains(c);
        let is_taken = |c| kinds.iter().any(|other| other.key == c || other.sign == c);
        if [kind.key, kind.sign]
            .into_iter()
            .any(|c| !is_typable(c) || is_taken(c))
            || kinds.iter().any(|other| other.colour == kind.colour)
        {
            fail!(
                "each kind of tile needs a colour of its own, and a small letter or a sign of its own as its key."
            );
        }
        kinds.push(kind);
    }
    if kinds.len() < 2 {
        fail!("`tiles` needs two kinds or more.");
    }
    Ok(kinds)
}

/// A name is a colour, a noun that takes an s, or `one/many`.
fn counters(names: &[String]) -> Result<Vec<Counter>> {
    if names
        .iter()
        .any(|name| name.contains(|c: char| c.is_ascii_digit()))
    {
        fail!("what is counted has no digits in its name.");
    }
    let usual = Colour::ALL.into_iter().map(|row| row.0).cycle();
    let counter = |(name, usual): (&String, Colour)| {
        let (one, many) = match (name.split_once('/'), Colour::named(name)) {
            (Some((one, many)), _) => (one.to_owned(), many.to_owned()),
            (None, None) if !name.is_empty() => (name.clone(), format!("{name}s")),
            (None, _) => (name.clone(), name.clone()),
        };
        Counter {
            one,
            many,
            colour: Colour::named(name).unwrap_or(usual),
        }
    };
    Ok(names.iter().zip(usual).map(counter).collect())
}

impl ToldOption {
    /// Its declaration; its default goes into `defaults`.
    fn spec(&self, name: &str, defaults: &mut Options) -> Result<OptionSpec> {
        let is_taken = names::SECRET_SOURCES.contains(&name)
            || [names::DICTIONARY, names::LANGUAGE, "script"].contains(&name);
        if is_taken || name.len() < 3 || !name.chars().all(|c| c.is_lowercase() || c == '-') {
            fail!(
                "an option cannot be called `{name}`. Choose three or more small letters that no other option has."
            );
        }
        // Declarations last as long as the program, and a script is read again only after an edit.
        let lasting = |text: &str| -> &'static str { text.to_owned().leak() };
        let kind = match (&self.choices, &self.default) {
            (Some(choices), _) => Kind::Choice(
                Vec::from_iter(choices.iter().map(|choice| lasting(&choice.to_lowercase()))).leak(),
            ),
            (None, Some(Value::Bool(_))) => Kind::Flag,
            (None, default)
                if self.min.or(self.max).is_some() || matches!(default, Some(Value::Number(_))) =>
            {
                Kind::Number(self.min.unwrap_or(0)..=self.max.unwrap_or(u32::MAX))
            }
            (None, _) => Kind::Text("TEXT"),
        };
        let spec = OptionSpec {
            alias: self.alias.as_deref().map(lasting),
            ..OptionSpec::new(lasting(name), kind, lasting(&self.help))
        };
        if let Some(default) = &self.default {
            defaults.add(
                name,
                spec.parse(&default.as_str().map_or(default.to_string(), str::to_owned))?,
            );
        }
        Ok(spec)
    }
}
