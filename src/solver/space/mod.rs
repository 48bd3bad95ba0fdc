//! A guessing game as the solver sees it: words, and the outcome of each guess against each secret.

pub mod features;
pub mod kernel;
pub mod lanes;
pub mod mode;
pub mod pattern;
mod recent;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use features::Features;
use kernel::{Batch, Role};
use lanes::{Block, with_code};
use mode::Mode;
use pattern::score;
use recent::RecentHints;

use crate::words::{Lexicon, WordId};

/// What a guess is told. For Wordle it is the number of the [`Pattern`](super::Pattern).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome(pub u32);

/// The words of a game and the way they score. The game is won by guessing the secret itself.
pub struct Space {
    lexicon: Arc<Lexicon>,
    /// A row for each guess, when the game is not Wordle.
    table: Option<Vec<u16>>,
    spelling: OnceLock<Spelling>,
    features: OnceLock<Features>,
    likeliest_first: OnceLock<Vec<WordId>>,
    recent_hints: RecentHints,
    outcome_count: usize,
    level: Level,
}

/// Where outcomes come from.
pub(crate) enum Scoring<'a> {
    Wordle(&'a Spelling),
    Tabulated,
}

/// Every word's letters, as their places in the alphabet.
pub(crate) struct Spelling {
    pub length: usize,
    letters: Vec<u32>,
}

impl Spelling {
    fn new(lexicon: &Lexicon) -> Self {
        let places: FxHashMap<_, u32> = lexicon.alphabet().iter().zip(0..).collect();
        let letters = lexicon.ids().flat_map(|id| lexicon.letters(id));
        Self {
            length: word_length(lexicon),
            letters: letters.map(|letter| places[letter]).collect(),
        }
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
    /// Wordle on `lexicon`, whose words have one length, of twelve letters at most.
    pub fn wordle(lexicon: Arc<Lexicon>) -> Self {
        let patterns = 3usize.pow(word_length(&lexicon) as u32);
        Self::new(lexicon, None, patterns)
    }

    /// The game in which a guess is told `outcomes[guess * lexicon.len() + secret]`.
    ///
    /// The outcome of guessing the secret itself must be in no other cell.
    pub fn tabulated(lexicon: Arc<Lexicon>, outcomes: Vec<u16>) -> Self {
        let highest = outcomes.iter().copied().max().unwrap_or(0);
        Self::new(lexicon, Some(outcomes), usize::from(highest) + 1)
    }

    fn new(lexicon: Arc<Lexicon>, table: Option<Vec<u16>>, outcome_count: usize) -> Self {
        Self {
            lexicon,
            table,
            spelling: OnceLock::new(),
            features: OnceLock::new(),
            likeliest_first: OnceLock::new(),
            recent_hints: RecentHints::default(),
            outcome_count,
            level: Level::new(),
        }
    }

    /// Its words.
    pub fn lexicon(&self) -> &Arc<Lexicon> {
        &self.lexicon
    }

    /// What `guess` is told when the answer is `secret`.
    pub fn outcome(&self, guess: WordId, secret: WordId) -> Outcome {
        Outcome(match &self.table {
            Some(table) => table[guess.index() * self.lexicon.len() + secret.index()].into(),
            None => score(self.lexicon.letters(guess), self.lexicon.letters(secret)).0,
        })
    }

    /// What `guess` is told for each of `secrets`.
    pub fn outcomes(&self, guess: WordId, secrets: &[WordId]) -> Vec<Outcome> {
        with_code!(self, C => {
            let batch = Batch::<C>::new(self, secrets.to_vec());
            let mut blocks = vec![Block::default(); batch.blocks()];
            batch.score(guess, Role::Guess, 0, &mut blocks);
            unpack(&blocks, secrets.len())
        })
    }

    #[inline]
    pub(crate) fn scoring(&self) -> Scoring<'_> {
        match self.table {
            Some(_) => Scoring::Tabulated,
            None => Scoring::Wordle(self.spelling.get_or_init(|| Spelling::new(&self.lexicon))),
        }
    }

    /// Its words' features, if it is Wordle.
    pub(crate) fn features(&self) -> Option<&Features> {
        let Scoring::Wordle(spelling) = self.scoring() else {
            return None;
        };
        let list = || Features::new(spelling, self.lexicon.alphabet().len());
        Some(self.features.get_or_init(list))
    }

    /// Every word, the likeliest first.
    pub(crate) fn likeliest_first(&self) -> &[WordId] {
        self.likeliest_first.get_or_init(|| {
            let mut words: Vec<_> = self.lexicon.ids().collect();
            words.sort_by_key(|&word| Reverse(self.lexicon.weight(word)));
            words
        })
    }

    pub(crate) fn recent_hints(&self) -> &RecentHints {
        &self.recent_hints
    }

    /// One more than the highest outcome.
    pub(crate) fn outcome_count(&self) -> usize {
        self.outcome_count
    }

    /// How many values a vector lane must tell apart: outcomes, and for Wordle letters too.
    pub(crate) fn code_count(&self) -> usize {
        match self.table {
            Some(_) => self.outcome_count,
            None => self.outcome_count.max(self.lexicon.alphabet().len()),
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

fn unpack<C: Copy + Into<u32>>(blocks: &[Block<C>], count: usize) -> Vec<Outcome> {
    let codes = blocks.iter().flat_map(|block| &block.0).take(count);
    codes.map(|&code| Outcome(code.into())).collect()
}

/// A position in a guessing game.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// The game.
    pub space: &'a Space,
    /// The words that could be the answer: ascending, and at least one.
    pub candidates: &'a [WordId],
    /// The words that may be guessed now: ascending, the candidates among them.
    pub allowed: &'a [WordId],
    /// How clues bind later guesses. Always normal for a tabulated game.
    pub mode: Mode,
    /// The guesses that remain, one at least, or `None` when there is no limit.
    pub guesses_left: Option<u32>,
}

impl Problem<'_> {
    /// The same position for a search of its `top` moves. With two candidates or fewer the best move
    /// is one of them, and laying out the other guesses would be most of the work.
    pub(crate) fn trimmed_for(mut self, top: usize) -> Self {
        if self.candidates.len() <= 2 && top <= 1 {
            self.allowed = self.candidates;
        }
        self
    }

    pub(crate) fn weight(&self, word: WordId) -> u64 {
        self.space.lexicon.weight(word).into()
    }

    pub(crate) fn total_weight(&self) -> u64 {
        self.candidates.iter().map(|&word| self.weight(word)).sum()
    }

    /// The weight of `guess` if it is a candidate, and otherwise 0.
    pub(crate) fn winning_weight(&self, guess: WordId) -> u64 {
        (self.candidates.binary_search(&guess)).map_or(0, |_| self.weight(guess))
    }
}
