//! What a game's script says of itself: which hooks it has, and what its `info` comes to.

use std::sync::Arc;

use serde::Deserialize;

use super::info::{InfoMap, default_of};
use crate::engine::{Engine, Kind, Marks, Moves, Opponent, OptionSpec, Options, ShareStyle, names};
use crate::error::{Result, fail};
use crate::games::deduction::{Deduction, LENGTH};
use crate::hash::stable_hash;
use crate::script::data::{Data, texts_of};
use crate::script::runner::Runner;
use crate::script::scan;
use crate::script::source::{Script, about};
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
