//! What a game's script says of itself: which hooks it has, and what its `info` returns.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::engine::{
    self, Colour, Counter, Engine, Kind, Marks, Moves, Opponent, OptionSpec, Options, ShareStyle,
    TileKind, names, unknown,
};
use crate::error::{Error, Result, fail};
use crate::games::deduction::{Deduction, LENGTH};
use crate::hash::stable_hash;
use crate::script::api::colour;
use crate::script::data::{Data, texts_of};
use crate::script::runner::Runner;
use crate::script::scan;
use crate::script::source::{Script, about, is_path};
use crate::words::text::BUILT_IN;

/// A function that a game's script may define.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hook(pub &'static str, pub &'static [&'static str]);

pub const INFO: Hook = Hook("info", &[]);
pub const HELP: Hook = Hook("help", &[]);
pub const WORDS: Hook = Hook("words", &["options"]);

pub const SCORE: Hook = Hook("score", &["guess", "secret"]);
pub const MARK: Hook = Hook("mark", &["tiles"]);
pub const TILE: Hook = Hook("tile", &["guess", "secret"]);
pub const TALLY: Hook = Hook("tally", &["green", "yellow", "grey"]);
pub const WINS: Hook = Hook("wins", &["guess", "secret"]);
pub const PARTNERS: Hook = Hook("partners", &["word", "words"]);
pub const OVERLAY: Hook = Hook("overlay", &["a", "b"]);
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
pub const COMPLETIONS: Hook = Hook("completions", &["state"]);
pub const WORD_REFUSAL: Hook = Hook("refusal", &["state", "word"]);
pub const TURN: Hook = Hook("turn", &["state"]);
pub const PROMISING: Hook = Hook("promising", &["state"]);
pub const SOLVE: Hook = Hook("solve", &["state"]);

/// The option that sets the puzzle of a game without a secret.
pub const PUZZLE: &str = "puzzle";
pub const LENGTH_OPTION: OptionSpec =
    OptionSpec::new(LENGTH, Kind::Number(1..=64), "Letters in a word");
pub const PUZZLE_OPTION: OptionSpec = OptionSpec::new(
    PUZZLE,
    Kind::Text("TEXT"),
    "The puzzle, in a game that has no secret",
);

/// The two kinds of game that a script may define.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameKind {
    /// It says how a guess is marked against the secret.
    Guessing,
    /// It keeps a state, and says what each move does to it.
    State,
}

impl GameKind {
    /// The kind of game in the script with this `text`, if it has one.
    pub fn of(text: &str) -> Option<Self> {
        let defines = |hook: &Hook| scan::defines(text, hook.0);
        let marks = [SCORE, MARK, TALLY, TILE, LIES, PARTNERS, WORDS, INFO]
            .iter()
            .any(defines);
        (defines(&SETUP).then_some(Self::State)).or(marks.then_some(Self::Guessing))
    }

    /// The options that every such game has, and to which `info` may give defaults.
    fn options(self) -> Vec<OptionSpec> {
        let own = match self {
            Self::Guessing => Deduction::wordle().options(),
            Self::State => vec![LENGTH_OPTION, PUZZLE_OPTION],
        };
        let language = OptionSpec::new(names::LANGUAGE, Kind::Language, "");
        let mut specs = [own, OptionSpec::common(), vec![language]].concat();
        specs.retain(|spec| {
            spec.name == names::PICKER || !names::SECRET_SOURCES.contains(&spec.name)
        });
        specs
    }

    /// The hooks that it must have, and those that it may.
    pub fn hooks(self) -> (&'static [Hook], &'static [Hook]) {
        match self {
            Self::Guessing => (
                &[],
                &[
                    SCORE,
                    MARK,
                    TALLY,
                    TILE,
                    LIES,
                    WINS,
                    PARTNERS,
                    OVERLAY,
                    REFUSAL,
                    LABEL,
                    HISTORY_VIEW,
                ],
            ),
            Self::State => (
                &[SETUP, MOVE, VIEW, STATUS],
                &[
                    DEAL,
                    MOVES,
                    COMPLETIONS,
                    CANDIDATES,
                    WORD_REFUSAL,
                    SOLUTION,
                    HINT,
                    CLUE,
                    SOLVE,
                    FACTS,
                    FEEDBACK,
                ],
            ),
        }
    }
}

/// The keys of [`InfoMap`].
const INFO_KEYS: [&str; 15] = [
    "about", "players", "tiles", "counts", "pegs", "guesses", "common", "secret", "letters",
    "options", "unlisted", "colours", "share", "test", "paper",
];

/// What `info` returns.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map")]
struct InfoMap {
    about: Option<String>,
    players: Option<u32>,
    tiles: Option<Value>,
    counts: Option<Vec<String>>,
    pegs: Option<Vec<String>>,
    guesses: Option<u32>,
    common: bool,
    secret: bool,
    letters: bool,
    unlisted: bool,
    test: bool,
    paper: Option<String>,
    /// The colour of each count, where it is not the one that its name gives.
    colours: Vec<String>,
    share: ShareStyle,
    options: BTreeMap<String, ToldOption>,
    /// Defaults for the options that every such game has, as in `games.toml`.
    #[serde(flatten)]
    defaults: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a map with `key`, `colour` and `meaning`"
)]
struct InfoTile {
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
    pub kind: GameKind,
    pub hooks: Vec<Hook>,
    pub about: String,
    pub is_for_two: bool,
    pub help: String,
    /// The marks of a guessing game, if it names them.
    pub marks: Option<Marks>,
    /// The guesses or moves allowed, unless an option says otherwise.
    pub guesses: Option<u32>,
    /// Whether only the common words are expected as answers.
    pub common: bool,
    /// Whether a guess that the list lacks is taken, unless `refusal` objects.
    pub unlisted: bool,
    /// Whether a game with a state is dealt a secret.
    pub secret: bool,
    /// Whether it is a test, whose moves count exactly as they are spelled.
    pub is_test: bool,
    pub paper: Option<String>,
    pub moves: Moves,
    pub share: ShareStyle,
    pub options: Vec<OptionSpec>,
    pub defaults: Options,
}

/// The name of every hook that a game may have.
pub fn all_hooks() -> impl Iterator<Item = &'static str> {
    let kinds = [GameKind::Guessing, GameKind::State].map(GameKind::hooks);
    let own = kinds
        .into_iter()
        .flat_map(|(required, optional)| required.iter().chain(optional));
    own.chain(&[INFO, HELP, WORDS, TURN, PROMISING])
        .map(|hook| hook.0)
}

impl Declaration {
    /// A hash of its files' lines, whatever ends them; none for a built-in script.
    pub fn fingerprint(&self) -> Option<u64> {
        let files = self.script.files();
        let lines = files.iter().flat_map(|(_, text)| text.trim_end().lines());
        let bytes = lines.flat_map(|line| line.bytes().chain(*b"\n"));
        (!self.script.path.starts_with(BUILT_IN)).then(|| stable_hash(bytes))
    }

    /// Checks the hooks of the script that `runner` runs.
    pub fn read(runner: &Runner) -> Result<Self> {
        let Some(kind) = GameKind::of(&runner.script.text) else {
            fail!(
                "{} is no game: it needs `fn score(guess, secret)` or `fn setup(game)`. `help scripting` shows both.",
                runner.script.path
            );
        };
        let (required, optional) = kind.hooks();
        for Hook(name, parameters) in required {
            runner.require(name, parameters, "whole game")?;
        }
        let mut hooks = Vec::new();
        for hook in [&[INFO, HELP, WORDS], required, optional].concat() {
            hooks.extend(runner.defines(hook.0, hook.1)?.then_some(hook));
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
        let info = match hooks.contains(&INFO) {
            true => Data::of(&runner.call(INFO.0, [])?)?.to_json(),
            false => serde_json::json!({}),
        };
        let info = InfoMap::deserialize(info).map_err(|cause| blame(&format_args!("{cause}.")))?;
        let (mut options, mut defaults) = (Vec::new(), Options::default());
        for (name, option) in &info.options {
            options.push(
                option
                    .spec(name, &mut defaults)
                    .map_err(|cause| blame(&cause))?,
            );
        }
        let is_for_two = match (info.players, kind) {
            (None | Some(1), _) => false,
            (Some(2), GameKind::State) if !info.secret => true,
            _ => {
                return Err(blame(
                    &"`players` is 1, or 2 in a game that has `fn setup` and no `secret`.",
                ));
            }
        };
        if is_for_two {
            let tried = if runner.defines(PROMISING.0, PROMISING.1)? {
                PROMISING
            } else {
                MOVES
            };
            for hook in [TURN, tried] {
                runner.require(hook.0, hook.1, "game for two")?;
                hooks.extend((!hooks.contains(&hook)).then_some(hook));
            }
            options.extend([Opponent::OPTION, Opponent::SECOND]);
        }
        let usual = [kind.options(), options.clone()].concat();
        for (key, value) in &info.defaults {
            let (name, value) =
                default_of(key, value, &usual, &runner.script).map_err(|cause| blame(&cause))?;
            defaults.add(name, value);
        }
        Ok(Self {
            script: Arc::clone(&runner.script),
            kind,
            moves: match info.letters {
                true => Moves::Letters,
                false if hooks.contains(&CANDIDATES) && !info.secret => Moves::Words,
                false => Moves::Other,
            },
            hooks,
            about: (info.about.clone()).unwrap_or_else(|| about(&runner.script.text).to_owned()),
            is_for_two,
            help,
            marks: info.marks().map_err(|cause| blame(&cause))?,
            guesses: info.guesses,
            common: info.common,
            unlisted: info.unlisted,
            share: info.share.clone(),
            secret: info.secret,
            is_test: info.test,
            paper: info.paper.clone(),
            options,
            defaults,
        })
    }

    /// Whether the script has this optional `hook`.
    pub fn has(&self, hook: Hook) -> bool {
        self.hooks.contains(&hook)
    }
}

/// The default that `info` gives under `key`. A file that it names lies beside the `script`.
fn default_of(
    key: &str,
    value: &Value,
    specs: &[OptionSpec],
    script: &Script,
) -> Result<(&'static str, engine::Value)> {
    let Some(spec) = specs.iter().find(|spec| spec.is_called(key)) else {
        let keys = Vec::from_iter(
            INFO_KEYS
                .into_iter()
                .chain(specs.iter().map(|spec| spec.name)),
        );
        return Err(unknown("key", key, &keys));
    };
    let mut text = value.as_str().map_or(value.to_string(), str::to_owned);
    if spec.kind.may_be_path() && (spec.kind == Kind::File || is_path(&text)) {
        if text.contains(['/', '\\', ':']) || text == ".." {
            fail!("`{key}` names a file in the script's own folder, without a path.");
        }
        text = Path::new(&script.path)
            .with_file_name(text)
            .to_string_lossy()
            .into_owned();
    }
    Ok((spec.name, spec.parse(&text)?))
}

impl InfoMap {
    fn marks(&self) -> Result<Option<Marks>> {
        Ok(Some(match (&self.tiles, &self.counts, &self.pegs) {
            (None, None, None) => return Ok(None),
            (Some(tiles), None, None) if tiles == "wordle" => Marks::wordle(),
            (Some(tiles), None, None) => Marks::Tiles(kinds(tiles)?),
            (None, Some(names), None) if !names.is_empty() => {
                Marks::Counts(counters(names, &self.colours)?)
            }
            (None, None, Some(names)) if !names.is_empty() => {
                Marks::Pegs(counters(names, &self.colours)?)
            }
            _ => fail!("give just one of `tiles`, `counts` and `pegs`, with something in it."),
        }))
    }
}

fn kinds(tiles: &Value) -> Result<Vec<TileKind>> {
    let tiles = Vec::<InfoTile>::deserialize(tiles);
    let tiles = tiles.map_err(|cause| {
        Error::new(format!(
            "`tiles` is \"wordle\" or an array of kinds of tile ({cause})."
        ))
    })?;
    let mut kinds = Vec::<TileKind>::new();
    for InfoTile {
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
fn counters(names: &[String], colours: &[String]) -> Result<Vec<Counter>> {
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
    let mut counters = Vec::from_iter(names.iter().zip(usual).map(counter));
    for (counter, name) in counters.iter_mut().zip(colours) {
        counter.colour = colour(name)?;
    }
    Ok(counters)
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
