//! A guessing game as the solver sees it: words, and the outcome of each guess against each secret.

pub mod features;
pub mod kernel;
pub mod lanes;
pub mod mode;
pub mod pattern;
mod problem;
pub mod rule;
pub mod symmetry;
mod variants;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use features::Features;
use kernel::Batch;
use lanes::{Block, with_code};
use pattern::score;
pub use problem::Problem;
use rule::{OutcomeTable, Role, Rule, Tiles};

use crate::cache::Cache;
use crate::solver::budget::Budget;
use crate::solver::hint::Hints;
use crate::solver::key::Key;
use crate::words::{Letter, Lexicon, WordId};
use symmetry::Symmetry;

const FEW_OUTCOMES: u32 = 42;

/// What a guess is told. For Wordle it is the number of the [`Pattern`](super::Pattern).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome(pub u32);

/// The words of a game and the way they score. The game is won by guessing the secret itself.
pub struct Space {
    lexicon: Arc<Lexicon>,
    rule: Rule,
    /// The outcome that each number stands for. It is empty where they are the same.
    outcomes: Vec<Outcome>,
    spelling: OnceLock<Spelling>,
    features: OnceLock<Features>,
    likeliest_first: OnceLock<Vec<WordId>>,
    /// By all that a hint depends on: the two lists, the mode, the guesses left and `top`.
    pub(super) recent_hints: Cache<(Key, mode::Mode, Option<u32>, usize), Hints>,
    symmetry: OnceLock<Option<Symmetry>>,
    outcome_count: usize,
    level: Level,
}

/// Every word's letters, as their places in the alphabet.
pub(crate) struct Spelling {
    pub length: usize,
    letters: Vec<u32>,
}

impl Spelling {
    fn new(lexicon: &Lexicon) -> Self {
        let places: FxHashMap<_, u32> = lexicon.alphabet().iter().zip(0..).collect();
        let length = word_length(lexicon);
        let mut letters = Vec::with_capacity(lexicon.len() * length);
        for id in lexicon.ids() {
            letters.extend(lexicon.letters(id).iter().map(|letter| places[letter]));
        }
        Self { length, letters }
    }

    pub fn words(&self) -> impl Iterator<Item = &[u32]> {
        self.letters.chunks_exact(self.length)
    }

    #[inline]
    pub fn of(&self, word: WordId) -> &[u32] {
        &self.letters[word.index() * self.length..][..self.length]
    }
}

fn word_length(lexicon: &Lexicon) -> usize {
    (lexicon.ids().next()).map_or(1, |id| lexicon.letters(id).len())
}

impl Space {
    /// The most outcomes that [`Self::from_tiles`] can tell apart.
    pub const MOST_OUTCOMES: u32 = 1 << 24;

    /// Wordle on `lexicon`, whose words have one length, of twelve letters at most.
    pub fn wordle(lexicon: Arc<Lexicon>) -> Self {
        let patterns = 3usize.pow(word_length(&lexicon) as u32);
        Self {
            outcome_count: patterns,
            ..Self::new(lexicon, (Rule::Wordle, Vec::new()))
        }
    }

    /// The game, on words as for Wordle, in which a wrong guess is told `outcomes[pattern]`.
    ///
    /// It is quickest when only the number of tiles of each colour matters.
    pub fn from_patterns(lexicon: Arc<Lexicon>, outcomes: Vec<u16>) -> Self {
        let rule = Rule::of_patterns(word_length(&lexicon), lexicon.alphabet().len(), &outcomes);
        Self::new(lexicon, rule)
    }

    /// The same where a wrong guess is told `code(correct tiles, misplaced tiles)`, on an alphabet
    /// that fits a byte. No pattern is looked at, so it is quick at any length.
    pub fn from_counts(lexicon: Arc<Lexicon>, code: impl Fn(usize, usize) -> u16) -> Self {
        let length = word_length(&lexicon);
        let counts = (0..length)
            .flat_map(|correct| (0..=length - correct).map(move |misplaced| (correct, misplaced)));
        let codes = counts.map(|(correct, misplaced)| {
            (correct * (length + 1) + misplaced, code(correct, misplaced))
        });
        let (rule, _, outcomes) = Rule::of_counts(length, codes.collect());
        Self::new(lexicon, (rule.expect("each count has one code"), outcomes))
    }

    /// The game, on words as for Wordle, in which each place gets `tile(guess's letter, secret's)`.
    ///
    /// A wrong guess is told its tiles as a number in base `kinds`, first tile highest. Each tile is
    /// below `kinds`, and `kinds` to the power of the length is at most [`Self::MOST_OUTCOMES`].
    pub fn from_tiles(
        lexicon: Arc<Lexicon>,
        kinds: u32,
        tile: impl Fn(Letter, Letter) -> u8,
    ) -> Self {
        let rows = kinds.saturating_pow(word_length(&lexicon) as u32);
        assert!(rows <= Self::MOST_OUTCOMES, "too many rows of tiles");
        let rule = Rule::Tiles(Tiles::new(lexicon.alphabet(), kinds, tile));
        Self {
            outcome_count: rows as usize + 1,
            ..Self::new(lexicon, (rule, Vec::new()))
        }
    }

    /// The game in which a wrong guess is told its cell of `outcomes`, which has a row for each of
    /// `guesses` and a column for each of `secrets`. The words may have any lengths.
    ///
    /// Its problems keep to those words. In ultra mode only `secrets` are known to fit a clue.
    pub fn from_table(
        lexicon: Arc<Lexicon>,
        guesses: &[WordId],
        secrets: &[WordId],
        outcomes: Vec<u16>,
    ) -> Self {
        let (table, outcomes) = OutcomeTable::new(lexicon.len(), guesses, secrets, outcomes);
        Self::new(lexicon, (Rule::Table(table), outcomes))
    }

    fn new(lexicon: Arc<Lexicon>, (rule, outcomes): (Rule, Vec<Outcome>)) -> Self {
        Self {
            lexicon,
            rule,
            outcome_count: outcomes.len(),
            outcomes,
            spelling: OnceLock::new(),
            features: OnceLock::new(),
            likeliest_first: OnceLock::new(),
            recent_hints: Cache::new(32),
            symmetry: OnceLock::new(),
            level: Level::new(),
        }
    }

    /// Its words.
    pub fn lexicon(&self) -> &Arc<Lexicon> {
        &self.lexicon
    }

    /// What `guess` is told when the answer is `secret`. The win is above every other outcome.
    pub fn outcome(&self, guess: WordId, secret: WordId) -> Outcome {
        self.outcome_numbered(self.number(guess, secret))
    }

    /// What `guess` is told for each of `secrets`.
    pub fn outcomes(&self, guess: WordId, secrets: &[WordId]) -> Vec<Outcome> {
        let numbers = self.numbers(guess, secrets).into_iter();
        numbers
            .map(|number| self.outcome_numbered(number))
            .collect()
    }

    /// The number of an outcome, by the plain scorer.
    #[inline]
    pub(crate) fn number(&self, guess: WordId, secret: WordId) -> u32 {
        let letters = |word| self.lexicon.letters(word);
        let pattern = || score(letters(guess), letters(secret));
        match &self.rule {
            _ if guess == secret => self.win(),
            Rule::Wordle => pattern().0,
            Rule::Counts(numbers) => numbers[rule::counts(pattern(), letters(guess).len())].into(),
            Rule::Patterns(numbers) => numbers[pattern().0 as usize],
            Rule::Tiles(tiles) => {
                tiles.score(self.spelling().of(guess), self.spelling().of(secret))
            }
            // No clue is a win, so a word without a cell fits none.
            Rule::Table(table) => table.get(guess, secret).unwrap_or(self.win()),
        }
    }

    /// The same for each of `secrets`, by the kernel.
    pub(crate) fn numbers(&self, guess: WordId, secrets: &[WordId]) -> Vec<u32> {
        with_code!(self, C => {
            let batch = Batch::<C>::new(self, secrets.to_vec());
            let mut blocks = vec![Block::default(); batch.blocks()];
            batch.score(guess, Role::Guess, &mut blocks);
            unpack(&blocks, secrets.len())
        })
    }

    #[inline]
    pub(crate) fn outcome_numbered(&self, number: u32) -> Outcome {
        (self.outcomes.get(number as usize).copied()).unwrap_or(Outcome(number))
    }

    /// The number of the win, which is the last.
    #[inline]
    pub(crate) fn win(&self) -> u32 {
        self.outcome_count as u32 - 1
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Whether a guess tells as little as in Mastermind, so that games are long and groups large.
    pub(crate) fn has_few_outcomes(&self) -> bool {
        !self.is_wordle() && self.win() <= FEW_OUTCOMES
    }

    pub(crate) fn is_wordle(&self) -> bool {
        matches!(self.rule, Rule::Wordle)
    }

    /// Its words' letters. They must have one length, as they do unless the rule is a table.
    #[inline]
    pub(crate) fn spelling(&self) -> &Spelling {
        self.spelling.get_or_init(|| Spelling::new(&self.lexicon))
    }

    /// Its words' features, if an outcome follows from which of them the two words share.
    pub(crate) fn features(&self) -> Option<&Features> {
        let list = || Features::new(self.spelling(), self.lexicon.alphabet().len());
        matches!(self.rule, Rule::Wordle | Rule::Counts(_)).then(|| self.features.get_or_init(list))
    }

    /// The words that its rule can score as guesses.
    fn guesses(&self) -> Vec<WordId> {
        let is_guess = |&word: &WordId| match &self.rule {
            Rule::Table(table) => table.has_row(word),
            _ => true,
        };
        self.lexicon.ids().filter(is_guess).collect()
    }

    /// Its symmetries, if it has any and `budget` lasts until they are checked.
    fn symmetry(&self, budget: &Budget) -> Option<&Symmetry> {
        if self.symmetry.get().is_none() {
            _ = self.symmetry.set(Symmetry::find(self, budget).ok()?);
        }
        self.symmetry.get()?.as_ref()
    }

    /// Every word, the likeliest first.
    pub(crate) fn likeliest_first(&self) -> &[WordId] {
        self.likeliest_first.get_or_init(|| {
            let mut words: Vec<_> = self.lexicon.ids().collect();
            words.sort_by_key(|&word| Reverse(self.lexicon.weight(word)));
            words
        })
    }

    /// How many numbers its outcomes have.
    pub(crate) fn outcome_count(&self) -> usize {
        self.outcome_count
    }

    /// How many values a vector lane must tell apart: outcomes, and for Wordle letters too.
    pub(crate) fn code_count(&self) -> usize {
        match self.rule {
            Rule::Wordle => self.outcome_count.max(self.lexicon.alphabet().len()),
            _ => self.outcome_count,
        }
    }

    /// The instruction set that its vector code uses.
    pub(crate) fn level(&self) -> Level {
        self.level
    }

    #[cfg(test)]
    pub(crate) fn on_level(self, level: Level) -> Self {
        Self { level, ..self }
    }
}

fn unpack<C: Copy + Into<u32>>(blocks: &[Block<C>], count: usize) -> Vec<u32> {
    let codes = blocks.iter().flat_map(|block| &block.0).take(count);
    codes.map(|&code| code.into()).collect()
}
