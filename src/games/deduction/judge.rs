//! A rule applied to one list of words: on the solver's kernels where they serve, else by asking it.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::rule::{MarkedBy, Rule};
use super::table::{Extent, MarkedSpace, word};
use crate::cache::Cache;
use crate::engine::{Mark, Marks, WON};
use crate::error::{Result, fail};
use crate::solver::{LENGTHS, Pattern, Space, Tile};
use crate::words::{Letter, Lexicon, Word, WordId, WordSet};

/// A rule is asked about every pattern of words up to this long: 6,561 questions.
const LONGEST_PATTERN: usize = 8;
/// It is asked about every pair of letters of an alphabet up to this large.
const LARGEST_ALPHABET: usize = 128;
/// The kernels tell apart as many rows as Wordle has at twelve letters.
const MOST_ROWS: usize = 531_441;

/// Marks guesses against the words of one lexicon. Every game on those words shares it.
pub struct Judge {
    pub rule: Arc<Rule>,
    pub lexicon: Arc<Lexicon>,
    /// Every word of the lexicon.
    pub words: WordSet,
    /// The length of its words, unless that varies.
    pub length: Option<usize>,
    /// The scores of all its words, if a kernel computes them.
    pub native: Option<Arc<MarkedSpace>>,
    /// Otherwise, those that positions have needed. One serves every later position of its game.
    pub tables: Cache<Extent, Arc<MarkedSpace>>,
    /// The mark for each of Wordle's patterns, if that is what marks follow from.
    pub by_pattern: Vec<Mark>,
    /// In a game for two words, the pairs that it opens with.
    pub pairs: Cache<(), Arc<Pairs>>,
    lies: Cache<Mark, Arc<[Mark]>>,
}

/// Pairs of words that could be the secret.
pub struct Pairs {
    pub all: Vec<[WordId; 2]>,
    /// The words that they have.
    pub words: WordSet,
    /// Whether words were left out, because too many fit.
    pub is_partial: bool,
}

/// How a guess splits some words.
pub struct Groups {
    /// The true marks that it gets.
    pub marks: Vec<Mark>,
    /// For each word, the index of its mark.
    pub of_word: Vec<usize>,
}

impl Groups {
    fn new<K: Eq + std::hash::Hash>(
        keys: impl Iterator<Item = K>,
        mark: impl Fn(&K) -> Mark,
    ) -> Self {
        let (mut marks, mut indices) = (Vec::new(), FxHashMap::default());
        let index = |key| {
            *indices.entry(key).or_insert_with_key(|key| {
                marks.push(mark(key));
                marks.len() - 1
            })
        };
        let of_word = keys.map(index).collect();
        Self { marks, of_word }
    }
}

/// The distinct `marks` in order, and where each of `marks` is among them.
fn numbered(marks: &[Mark]) -> (Vec<Mark>, Vec<u16>) {
    let distinct = Vec::from_iter(BTreeSet::from_iter(marks).into_iter().cloned());
    let code = |mark| distinct.partition_point(|other| other < mark) as u16;
    let codes = marks.iter().map(code).collect();
    (distinct, codes)
}

impl Judge {
    /// `length` is that of the lexicon's words, which an empty one cannot tell.
    pub fn new(rule: &Arc<Rule>, lexicon: Arc<Lexicon>, length: Option<usize>) -> Result<Self> {
        let words = Arc::clone(&lexicon);
        let alphabet = || lexicon.alphabet();
        let mut by_pattern = Vec::new();
        let native = match (&rule.marked_by, &rule.marks, length) {
            (MarkedBy::Words(_), ..) => None,
            (_, _, None) => fail!(
                "This rule compares words place by place, so the game's words must all have one length."
            ),
            (MarkedBy::Wordle, _, Some(length)) if length <= *LENGTHS.end() => {
                Some(MarkedSpace::of_tiles(Space::wordle(words), 3, length))
            }
            (MarkedBy::Wordle, ..) => fail!(
                "Wordle's rule takes words of {} letters at most. Choose a shorter length.",
                LENGTHS.end()
            ),
            (MarkedBy::Pattern(mark), _, Some(length @ ..=LONGEST_PATTERN)) => {
                let patterns =
                    (0..3u32.pow(length as u32)).map(|code| mark(&Pattern(code).tiles(length)));
                by_pattern = patterns.collect::<Result<_>>()?;
                rule.admit(&by_pattern, length)?;
                let (marks, codes) = numbered(&by_pattern);
                Some(MarkedSpace::of_marks(
                    Space::from_patterns(words, codes),
                    marks,
                ))
            }
            (MarkedBy::Pattern(mark), _, Some(length))
                if rule.only_counts
                    && length <= *LENGTHS.end()
                    && alphabet().len() <= LARGEST_ALPHABET =>
            {
                let row = |at: usize| {
                    let mut tiles = [
                        vec![Tile::Correct; at / (length + 1)],
                        vec![Tile::Misplaced; at % (length + 1)],
                    ]
                    .concat();
                    tiles.resize(length, Tile::Absent);
                    mark(&tiles)
                };
                let by_counts = (0..length * (length + 1))
                    .map(row)
                    .collect::<Result<Vec<_>>>()?;
                rule.admit(&by_counts, length)?;
                let (marks, codes) = numbered(&by_counts);
                let code = |correct, misplaced| codes[correct * (length + 1) + misplaced];
                Some(MarkedSpace::of_marks(
                    Space::from_counts(words, code),
                    marks,
                ))
            }
            (MarkedBy::Tile(tile), Marks::Tiles(kinds), Some(length))
                if length <= *LENGTHS.end()
                    && kinds.len().saturating_pow(length as u32) <= MOST_ROWS
                    && alphabet().len() <= LARGEST_ALPHABET =>
            {
                let mut tiles = FxHashMap::default();
                for (&a, &b) in alphabet()
                    .iter()
                    .flat_map(|a| alphabet().iter().map(move |b| (a, b)))
                {
                    let kind = tile(&a.to_string(), &b.to_string())?;
                    rule.admit(&[Mark::Tiles(vec![kind])], 1)?;
                    tiles.insert((a, b), kind);
                }
                let space = Space::from_tiles(words, kinds.len() as u32, |a, b| tiles[&(a, b)]);
                Some(MarkedSpace::of_tiles(space, kinds.len() as u32, length))
            }
            _ => None,
        };
        Ok(Self {
            rule: Arc::clone(rule),
            words: WordSet::whole(&lexicon),
            lexicon,
            length,
            native: native.map(Arc::new),
            tables: Cache::new(4 + 2 * rayon::current_num_threads()),
            by_pattern,
            pairs: Cache::default(),
            lies: Cache::default(),
        })
    }

    /// The listed word with this `id`.
    pub fn word(&self, id: WordId) -> Word {
        word(&self.lexicon, id)
    }

    /// The true mark of `guess` when the secret is `secret`.
    pub fn mark(&self, guess: &Word, secret: &Word) -> Result<Mark> {
        match guess.letters == secret.letters {
            true => Ok(Mark::Won),
            false => self.unless_won(guess, secret),
        }
    }

    /// What the rule itself gives, even to the secret.
    pub fn unless_won(&self, guess: &Word, secret: &Word) -> Result<Mark> {
        Ok(self
            .rule
            .score(guess, &[(&secret.spelling, &secret.letters)])?
            .swap_remove(0))
    }

    /// How `guess` splits `words`, which are of its lexicon.
    pub fn split(&self, guess: &Word, words: &WordSet) -> Result<Groups> {
        let itself = self.lexicon.find(&guess.letters);
        if let Some((scores, guess)) = self.native.as_ref().zip(itself) {
            let outcomes = scores.space.outcomes(guess, words.ids());
            return Ok(Groups::new(outcomes.into_iter(), |&outcome| {
                scores.mark(outcome)
            }));
        }
        let others = words.ids().iter().filter(|&&id| Some(id) != itself);
        let others: Vec<(_, &[Letter])> = others
            .map(|&id| (self.lexicon.spelling(id), self.lexicon.letters(id)))
            .collect();
        let mut marks = self.rule.score(guess, &others)?;
        if let Some(at) = itself.and_then(|id| words.ids().binary_search(&id).ok()) {
            marks.insert(at, Mark::Won);
        }
        Ok(Groups::new(marks.into_iter(), Mark::clone))
    }

    /// The marks that may be shown when the true one is `mark`.
    pub fn shown_for(&self, mark: &Mark) -> Result<Arc<[Mark]>> {
        let Some(lies) = self.rule.lies.as_ref().filter(|_| *mark != Mark::Won) else {
            return Ok([mark.clone()].into());
        };
        self.lies.try_get(mark.clone(), || {
            let shown = lies(mark)?;
            if shown.is_empty() {
                let mark = self.written(mark);
                fail!("The game's rule has no lie for {mark}. Mend the rule.");
            }
            let length = match mark {
                Mark::Tiles(tiles) => tiles.len(),
                _ => 0,
            };
            self.rule.admit(&shown, length).map(|()| shown.into())
        })
    }

    /// Those of `words` that, as the secret, could have shown `guess` the mark `shown`.
    pub fn fitting(&self, words: &WordSet, guess: &Word, shown: &Mark) -> Result<WordSet> {
        let Groups { marks, of_word } = self.split(guess, words)?;
        let fits = |mark| match self.rule.lies {
            Some(_) => Ok(self.shown_for(mark)?.contains(shown)),
            None => Ok(mark == shown),
        };
        let fits = marks.iter().map(fits).collect::<Result<Vec<_>>>()?;
        let mut groups = of_word.into_iter();
        Ok(words.filter_ids(|_| groups.next().is_some_and(|group| fits[group])))
    }

    /// `mark` as feedback. Wordle's win is a row of greens; in other games that may be no win.
    pub fn written(&self, mark: &Mark) -> String {
        match (mark, self.length) {
            (Mark::Won, Some(length)) if self.rule.is_wordle() => "g".repeat(length),
            (Mark::Won, _) => WON.to_owned(),
            _ => self.rule.marks.written(mark),
        }
    }

    /// The mark that [`Judge::written`] wrote as `text`.
    pub fn unwritten(&self, text: &str, guess: &Word) -> Result<Mark> {
        Ok(
            match self.rule.marks.unwritten(text, guess.letters.len())? {
                Mark::Tiles(tiles)
                    if self.rule.is_wordle()
                        && tiles.iter().all(|&tile| tile == Tile::Correct as u8) =>
                {
                    Mark::Won
                }
                mark => mark,
            },
        )
    }
}
