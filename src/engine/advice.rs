//! Hints, and what a game's own solver offers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::reply::Fields;
use super::solved::Solved;
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::prose::percent;
use crate::solver::{Goal, Measure, Outcome, Space};
use crate::words::{WordId, WordSet};

/// A strategy that is built into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// The best found in a fixed amount of work.
    Best,
    /// The same among words that most people know.
    Everyday,
    /// The proven best, however long that takes.
    Optimal,
    /// The best by a measure that looks one move ahead.
    Greedy(Measure),
}

impl Builtin {
    /// Each with its name and what it plays.
    pub const ALL: [(Self, &'static str, &'static str); 7] = [
        (
            Self::Best,
            "best",
            "The best move that a short search finds; often proven",
        ),
        (
            Self::Everyday,
            "everyday",
            "The same among words that most people know",
        ),
        (
            Self::Optimal,
            "optimal",
            "The proven best move, however long that takes",
        ),
        (
            Self::Greedy(Measure::Entropy),
            "entropy",
            "The most information",
        ),
        (
            Self::Greedy(Measure::Minimax),
            "minimax",
            "The smallest worst group",
        ),
        (
            Self::Greedy(Measure::Expected),
            "expected",
            "The fewest words left on average",
        ),
        (
            Self::Greedy(Measure::Frequency),
            "frequency",
            "The commonest letters",
        ),
    ];

    /// The strategy called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|row| row.1.eq_ignore_ascii_case(name))
            .map(|row| row.0)
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        Self::ALL
            .iter()
            .find(|row| row.0 == self)
            .map_or("", |row| row.1)
    }
}

/// A number behind a hint. The order is that of the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    /// Guesses to the end, this one included.
    #[serde(rename = "expected")]
    ExpectedGuesses,
    /// Of winning within the limit.
    WinChance,
    /// Misses to the end.
    ExpectedMisses,
    /// Of being the answer.
    Chance,
    /// Of the letter being in the secret.
    HitChance,
    /// The most guesses to the end, this one included.
    Worst,
    /// Information, in bits.
    Entropy,
    /// Candidates left on average.
    WordsLeft,
    /// Candidates left at worst.
    LargestGroup,
    /// What the move scores, in a game of points.
    Points,
    /// A script's own rating.
    Score,
}

impl Figure {
    /// Its JSON field and its column's title.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::ExpectedGuesses => ("expected", "Guesses"),
            Self::WinChance => ("win_chance", "Win"),
            Self::ExpectedMisses => ("expected_misses", "Misses"),
            Self::Chance => ("chance", "Answer?"),
            Self::HitChance => ("hit_chance", "Hit"),
            Self::Worst => ("worst", "Worst"),
            Self::Entropy => ("entropy", "Bits"),
            Self::WordsLeft => ("words_left", "Words left"),
            Self::LargestGroup => ("largest_group", "At most"),
            Self::Points => ("points", "Points"),
            Self::Score => ("score", "Score"),
        }
    }

    /// Whether its values are whole numbers.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Worst | Self::LargestGroup | Self::Points)
    }

    /// A value of it, for the screen.
    pub fn written(self, value: f64) -> String {
        match self {
            Self::Chance if value == 0.0 => "no".to_owned(),
            Self::WinChance | Self::Chance | Self::HitChance => percent(value),
            Self::WordsLeft => format!("{value:.1}"),
            _ if self.is_whole() => format!("{value}"),
            _ => format!("{value:.3}"),
        }
    }
}

/// One suggested move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The word or letter.
    pub guess: String,
    /// The numbers behind it.
    pub figures: BTreeMap<Figure, f64>,
    /// Whether its expected guesses or misses are proven rather than estimated.
    pub exact: bool,
    /// What else its strategy has said.
    #[serde(default)]
    pub remarks: Remarks,
}

/// What a strategy says with a move, beside its figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remarks {
    /// The fields of its own that it has returned.
    #[serde(flatten)]
    pub fields: Fields,
    /// The lines that it has printed, which go with its first move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub printed: Vec<String>,
}

impl Remarks {
    /// Whether the strategy has said nothing.
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.printed.is_empty()
    }

    /// The field called `name`, on one line and with few digits. Empty if there is none.
    pub fn written(&self, name: &str) -> String {
        match self.fields.get(name) {
            None => String::new(),
            Some(serde_json::Value::String(text)) => text.replace('\n', " "),
            Some(value) if value.is_f64() => format!("{:.3}", value.as_f64().unwrap_or_default()),
            Some(value) => value.to_string(),
        }
    }
}

impl Hint {
    /// A move without figures.
    pub fn new(guess: impl Into<String>) -> Self {
        Self {
            guess: guess.into(),
            figures: BTreeMap::new(),
            exact: false,
            remarks: Remarks::default(),
        }
    }

    /// Adds a figure, if it is known.
    #[must_use]
    pub fn with(mut self, figure: Figure, value: Option<impl Into<f64>>) -> Self {
        self.figures
            .extend(value.map(|value| (figure, value.into())));
        self
    }

    /// One of its figures for the screen, with a `~` if it is an estimate; empty if it lacks it.
    pub(crate) fn written(&self, figure: Figure) -> String {
        let is_mean = matches!(figure, Figure::ExpectedGuesses | Figure::ExpectedMisses);
        let about = if is_mean && !self.exact { "~" } else { "" };
        let value = self.figures.get(&figure);
        value.map_or(String::new(), |&value| {
            about.to_owned() + &*figure.written(value)
        })
    }

    /// The guesses or misses expected from here to the end, this move included.
    pub fn expected_cost(&self) -> Option<f64> {
        let figure = |figure| self.figures.get(&figure).copied();
        figure(Figure::ExpectedGuesses).or(figure(Figure::ExpectedMisses))
    }
}

/// A strategy's answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Advice {
    /// Best first, and at least one.
    pub hints: Vec<Hint>,
    /// Whether the first is proven to be the best move.
    pub proven: bool,
    /// What limits the advice, such as that it rests on a sample.
    pub caveat: Option<String>,
}

impl Advice {
    /// The figures that are worth a column.
    pub(crate) fn columns(&self) -> BTreeSet<Figure> {
        let figures = || self.hints.iter().flat_map(|hint| &hint.figures);
        let mut columns = BTreeSet::from_iter(figures().map(|(&figure, _)| figure));
        let is_certain = figures().all(|(&figure, &it)| figure != Figure::WinChance || it >= 1.0);
        if is_certain && columns.contains(&Figure::ExpectedGuesses) {
            columns.remove(&Figure::WinChance);
        }
        columns
    }

    /// Advice that claims nothing about its `hints`.
    pub fn new(hints: Vec<Hint>) -> Self {
        Self {
            hints,
            ..Self::default()
        }
    }
}

/// What `solve` is asked for.
#[derive(Clone, Debug)]
pub struct Task {
    /// What to make as small as possible.
    pub goal: Goal,
    /// The first move, if it is fixed.
    pub opener: Option<String>,
    /// How many moves to rank.
    pub top: usize,
    /// When to settle for the best so far.
    pub time: Option<Duration>,
    /// The most memory to use, in bytes.
    pub memory: usize,
}

impl Task {
    /// The best play by a position's `analysis`, if it has one.
    pub(crate) fn solve(
        &self,
        analysis: Option<Box<dyn Analysis + '_>>,
        watch: &Watch,
    ) -> Result<Solved> {
        match analysis {
            Some(analysis) => analysis.solve(self, watch),
            None => fail!("This game has no exact solver. Try `hint` or `bench`."),
        }
    }
}

/// A game's scores in bulk.
pub struct Scorer {
    /// The words and their outcomes.
    pub space: Arc<Space>,
    /// The guesses that it has outcomes for.
    pub guesses: WordSet,
    /// Writes an outcome in the game's own notation.
    pub mark: Box<dyn Fn(Outcome) -> String + Send + Sync>,
}

impl Scorer {
    /// Whether it has outcomes for the guess with this `id`.
    pub(crate) fn has(&self, id: WordId) -> bool {
        let lexicon = self.guesses.lexicon();
        id.index() < lexicon.len()
            && (self.guesses.len() == lexicon.len()
                || self.guesses.ids().binary_search(&id).is_ok())
    }
}

/// A game's own solver, at one position.
pub trait Analysis {
    /// The `top` moves by a built-in strategy.
    fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice>;

    /// The figures of one legal move, comparable with those of [`Builtin::Best`].
    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint>;

    /// The best play from here.
    fn solve(&self, task: &Task, watch: &Watch) -> Result<Solved>;

    /// The game's own nudges, from vague to strong. Without any, `clue` describes the secret.
    fn clues(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// What scores guesses in bulk against `words` as the secrets, if anything does.
    fn scorer(&self, _words: &WordSet, _watch: &Watch) -> Result<Option<Scorer>> {
        Ok(None)
    }
}
