//! The words of one game: numbered, in alphabetical order, and split into letters.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::{Entry, Language, Letter, Standing};

/// A word's place in its [`Lexicon`]. IDs order as their words do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WordId(pub u32);

impl WordId {
    /// The ID as an index into a table with a row for each word.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How likely a word is as the answer, from 1 to 65,535; 1 for all when they are equally likely.
///
/// Whole numbers make sums exact, so rankings are the same on every platform and thread count.
pub type Weight = u32;

const HEAVIEST: f64 = 65_535.0;
/// How many times less likely an earlier answer is. Puzzles do repeat them.
const PAST_ODDS: f32 = 20.0;

/// Distinct words in alphabetical order, each with its letters, weight and standing.
pub struct Lexicon {
    language: Language,
    /// Every word's spelling, end to end, and where each starts.
    spellings: String,
    spelling_starts: Vec<u32>,
    /// Every word's letters, end to end; word `i` has those from `starts[i]` to `starts[i + 1]`.
    letters: Vec<Letter>,
    starts: Vec<u32>,
    weights: Vec<Weight>,
    /// The weights before earlier answers were lowered, if any were. They tell how well known a word is.
    listed_weights: Option<Vec<Weight>>,
    standings: Vec<Standing>,
    alphabet: OnceLock<Vec<Letter>>,
}

impl Lexicon {
    /// Numbers `entries`. Those with the same letters become one word: the likeliest of them, or else
    /// the one with the fewest accents.
    pub fn new<'a>(language: Language, entries: impl IntoIterator<Item = Entry<'a>>) -> Self {
        let (given, weights) = Self::in_given_order(language, entries);
        let mut order = Vec::from_iter(given.ids());
        if order.is_sorted_by(|&left, &right| given.letters(left) < given.letters(right)) {
            return given;
        }
        let entry = |id: WordId| Entry {
            weight: weights[id.index()],
            ..given.entry(id)
        };
        let accents = |entry: Entry<'_>| entry.text.chars().filter(|c| !c.is_ascii()).count();
        order.sort_by(|&left, &right| {
            given.letters(left).cmp(given.letters(right)).then_with(|| {
                let (left, right) = (entry(left), entry(right));
                (right.standing.cmp(&left.standing))
                    .then(right.weight.total_cmp(&left.weight))
                    .then(accents(left).cmp(&accents(right)))
            })
        });
        order.dedup_by_key(|id| given.letters(*id));
        Self::in_given_order(given.language.clone(), order.into_iter().map(entry)).0
    }

    /// Numbers `entries` as they come, which is often in order. Also gives their weights, unrounded.
    fn in_given_order<'a>(
        language: Language,
        entries: impl IntoIterator<Item = Entry<'a>>,
    ) -> (Self, Vec<f32>) {
        let (mut letters, mut spellings) = (Vec::new(), String::new());
        let (mut starts, mut spelling_starts) = (vec![0], vec![0]);
        let (mut weights, mut standings) = (Vec::new(), Vec::new());
        for entry in entries {
            language.spell(entry.text, &mut letters);
            starts.push(letters.len() as u32);
            spellings.push_str(entry.text);
            spelling_starts.push(spellings.len() as u32);
            weights.push(entry.weight);
            standings.push(entry.standing);
        }
        let lexicon = Self {
            language,
            spellings,
            spelling_starts,
            letters,
            starts,
            weights: whole_weights(&weights),
            listed_weights: None,
            standings,
            alphabet: OnceLock::new(),
        };
        (lexicon, weights)
    }

    /// The same words, of which those with the letters in `past` are less likely as the answer.
    pub(super) fn lowering(mut self, past: &FxHashSet<Vec<Letter>>) -> Self {
        if past.is_empty() {
            return self;
        }
        // Raising the others keeps whole weights whole, and so their ratios exact.
        let raised = self.ids().map(|id| match past.contains(self.letters(id)) {
            true => self.entry(id).weight,
            false => self.entry(id).weight * PAST_ODDS,
        });
        let weights = whole_weights(&Vec::from_iter(raised));
        self.listed_weights = Some(std::mem::replace(&mut self.weights, weights));
        self
    }

    /// The language that its words are played in.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// How many words it has.
    pub fn len(&self) -> usize {
        self.standings.len()
    }

    /// Whether it has no word.
    pub fn is_empty(&self) -> bool {
        self.standings.is_empty()
    }

    /// Every word, in order.
    pub fn ids(&self) -> impl Iterator<Item = WordId> + use<> {
        (0..self.len() as u32).map(WordId)
    }

    /// The words whose standing is `least` or more, in order.
    pub fn ids_from(&self, least: Standing) -> impl Iterator<Item = WordId> {
        self.ids()
            .filter(move |id| self.standings[id.index()] >= least)
    }

    /// A word as it is shown.
    pub fn spelling(&self, id: WordId) -> &str {
        let starts = &self.spelling_starts;
        &self.spellings[starts[id.index()] as usize..starts[id.index() + 1] as usize]
    }

    /// A word as it is played.
    pub fn letters(&self, id: WordId) -> &[Letter] {
        &self.letters[self.starts[id.index()] as usize..self.starts[id.index() + 1] as usize]
    }

    /// How likely a word is as the answer.
    pub fn weight(&self, id: WordId) -> Weight {
        self.weights[id.index()]
    }

    /// A word with its standing, and its weight whether or not it is an earlier answer.
    pub fn entry(&self, id: WordId) -> Entry<'_> {
        Entry {
            text: self.spelling(id),
            weight: self.listed_weights.as_ref().unwrap_or(&self.weights)[id.index()] as f32,
            standing: self.standings[id.index()],
        }
    }

    /// The weight of all its words.
    pub fn total_weight(&self) -> u64 {
        self.weights.iter().copied().map(u64::from).sum()
    }

    /// The word with these letters.
    pub fn find(&self, letters: &[Letter]) -> Option<WordId> {
        self.first_from(letters)
            .filter(|&id| self.letters(id) == letters)
    }

    /// The first word that does not come before `letters` in the alphabet. If any word begins
    /// with them, this one does.
    pub fn first_from(&self, letters: &[Letter]) -> Option<WordId> {
        let (mut low, mut high) = (0, self.len() as u32);
        while low < high {
            let middle = low.midpoint(high);
            match self.letters(WordId(middle)) < letters {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        (low < self.len() as u32).then_some(WordId(low))
    }

    /// The distinct letters of its words, marks included, in alphabetical order.
    pub fn alphabet(&self) -> &[Letter] {
        self.alphabet
            .get_or_init(|| Letter::distinct(&self.letters))
    }
}

fn whole_weights(weights: &[f32]) -> Vec<Weight> {
    let heaviest = weights.iter().copied().fold(0.0, f32::max);
    if weights.iter().all(|&weight| weight == heaviest) {
        return vec![1; weights.len()];
    }
    // Small counts are kept as they are, so that their ratios stay exact.
    let small_counts =
        f64::from(heaviest) <= HEAVIEST && weights.iter().all(|weight| weight.fract() == 0.0);
    let scale = if small_counts {
        1.0
    } else {
        HEAVIEST / f64::from(heaviest)
    };
    let whole = |&weight: &f32| ((f64::from(weight) * scale).round() as Weight).max(1);
    weights.iter().map(whole).collect()
}
