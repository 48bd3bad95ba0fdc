//! The pairs of words that fit a board's rows.

use std::sync::Arc;

use crate::engine::Mark;
use crate::error::Result;
use crate::games::deduction::judge::{Groups, Judge, Pairs};
use crate::games::deduction::rule::Pairing;
use crate::platform::Watch;
use crate::solver::pairs::Overlay;
use crate::words::{Word, WordId, WordSet};

/// Pairs are made of so many words at most, the likeliest that fit.
const MOST_WORDS: usize = 4000;

/// What one guess was told. A row of greens may be a word of the pair, or a mix of the two.
#[derive(Clone)]
pub struct Told {
    pub guess: Word,
    pub tiles: Vec<u8>,
    /// Whether the guess is one of the two words, unless the player has not said.
    pub is_found: Option<bool>,
}

/// A row, ready to test the words of one set.
struct Test<'a> {
    told: &'a Told,
    overlay: &'a Overlay,
    marks: Vec<Mark>,
    /// By word, the index of its mark.
    mark_of: Vec<usize>,
}

impl<'a> Test<'a> {
    fn new(told: &'a Told, words: &WordSet, judge: &Judge, overlay: &'a Overlay) -> Result<Self> {
        let Groups { marks, of_word } = judge.split(&told.guess, words)?;
        let mut mark_of = vec![0; judge.lexicon.len()];
        (words.ids().iter().zip(of_word)).for_each(|(word, mark)| mark_of[word.index()] = mark);
        Ok(Self {
            told,
            overlay,
            marks,
            mark_of,
        })
    }

    fn mark(&self, word: WordId) -> &Mark {
        &self.marks[self.mark_of[word.index()]]
    }

    /// Whether `word` could fit beside some other.
    fn may_fit(&self, word: WordId) -> bool {
        let can_show = |(&own, &shown)| self.overlay.can_show(own, shown);
        match (self.mark(word), self.told.is_found) {
            (Mark::Tiles(tiles), Some(false)) => tiles.iter().zip(&self.told.tiles).all(can_show),
            (_, is_found) => is_found != Some(false),
        }
    }

    fn fits(&self, pair: [WordId; 2]) -> bool {
        match pair.map(|word| self.mark(word)) {
            [Mark::Tiles(first), Mark::Tiles(second)] => {
                self.told.is_found != Some(true)
                    && self
                        .overlay
                        .tiles(first, second)
                        .eq(self.told.tiles.iter().copied())
            }
            _ => self.told.is_found != Some(false),
        }
    }
}

impl Pairs {
    /// The pairs of `words` that fit all `rows`.
    pub fn among(
        words: &WordSet,
        rows: &[Told],
        judge: &Judge,
        (pairing, overlay): (&Pairing, &Overlay),
        watch: &Watch,
    ) -> Result<Self> {
        let tests = rows
            .iter()
            .map(|told| Test::new(told, words, judge, overlay));
        let tests = tests.collect::<Result<Vec<_>>>()?;
        let fitting = words.filter_ids(|word| tests.iter().all(|test| test.may_fit(word)));
        let mut ids = fitting.likeliest(MOST_WORDS);
        // A word that has been played may be one of the two, however rare it is.
        ids.extend(
            rows.iter()
                .filter_map(|told| fitting.find(&told.guess.spelling)),
        );
        ids.sort_unstable();
        ids.dedup();
        let mut pairs = Vec::new();
        for (at, &word) in ids.iter().enumerate() {
            watch.check()?;
            let later = WordSet::new(&judge.lexicon, ids[at + 1..].iter().copied());
            let partners = pairing.partners_of(judge.lexicon.spelling(word), &later)?;
            let own = partners.ids().iter().map(|&other| [word, other]);
            pairs.extend(own.filter(|&pair| tests.iter().all(|test| test.fits(pair))));
        }
        Ok(Self::new(pairs, judge, ids.len() < fitting.len()))
    }

    /// Those that fit one more row.
    pub fn narrowed(&self, told: &Told, judge: &Judge, overlay: &Overlay) -> Result<Arc<Self>> {
        let test = Test::new(told, &self.words, judge, overlay)?;
        let mut may_fit = vec![false; judge.lexicon.len()];
        (self.words.ids().iter()).for_each(|&word| may_fit[word.index()] = test.may_fit(word));
        let fits = |&pair: &[WordId; 2]| {
            may_fit[pair[0].index()] && may_fit[pair[1].index()] && test.fits(pair)
        };
        let pairs = self.all.iter().copied().filter(fits).collect();
        Ok(Arc::new(Self::new(pairs, judge, self.is_partial)))
    }

    fn new(pairs: Vec<[WordId; 2]>, judge: &Judge, is_partial: bool) -> Self {
        let mut is_used = vec![false; judge.lexicon.len()];
        (pairs.as_flattened().iter()).for_each(|word| is_used[word.index()] = true);
        Self {
            all: pairs,
            words: judge.words.filter_ids(|word| is_used[word.index()]),
            is_partial,
        }
    }
}
