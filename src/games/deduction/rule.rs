//! A rule: how a guess is marked against a secret.

use std::sync::Arc;

use crate::cache::Cache;
use crate::engine::{Mark, Marks, Part, TileKind, Turn};
use crate::error::{Result, fail};
use crate::solver::Tile;
use crate::solver::pairs::Overlay;
use crate::words::{Entry, Language, Letter, Lexicon, Word, WordSet};

type ByPattern = dyn Fn(&[Tile]) -> Result<Mark> + Send + Sync;
type ByTile = dyn Fn(&str, &str) -> Result<u8> + Send + Sync;
type ByWords = dyn Fn(&str, &[&str]) -> Result<Vec<Mark>> + Send + Sync;
type Lies = dyn Fn(&Mark) -> Result<Vec<Mark>> + Send + Sync;
type Explain = dyn Fn(&str) -> Result<Option<String>> + Send + Sync;
type Wins = dyn Fn(&str, &str) -> Result<bool> + Send + Sync;
type Partners = dyn Fn(&str, &WordSet) -> Result<WordSet> + Send + Sync;
type Draw = dyn Fn(&[Turn]) -> Result<Vec<Part>> + Send + Sync;

/// What a mark depends on. The less that is, the less of it the solver has to ask for.
pub(super) enum MarkedBy {
    Wordle,
    Pattern(Box<ByPattern>),
    Tile(Box<ByTile>),
    Words(Box<ByWords>),
}

/// The rule of a game that is won by guessing the secret. [`Deduction`](crate::Deduction) makes
/// a whole game of it, with its solver.
pub struct Rule {
    pub(super) marked_by: MarkedBy,
    /// Whether a mark follows from how many tiles have each colour.
    pub(super) only_counts: bool,
    pub(crate) marks: Marks,
    pub(crate) words: Option<WordSet>,
    pub(crate) guesses: Option<u32>,
    pub(crate) lies: Option<Box<Lies>>,
    /// Why a word that the list lacks can be no guess, if it cannot.
    pub(crate) refusal: Option<Box<Explain>>,
    /// Whether a word that the list lacks needs no `--force`.
    pub(crate) takes_unlisted: bool,
    /// The text mark that some other typed text stands for.
    pub(crate) alias: Option<Box<Explain>>,
    /// What stands in place of the boards.
    pub(crate) view: Option<Box<Draw>>,
    /// Whether only the words that may be drawn are expected as answers, and not the rarer ones too.
    pub(crate) common: bool,
    /// Whether its own words have taken `--dictionary` into account, so that it does not replace them.
    pub(crate) heeds_dictionary: bool,
    /// Whether a guess counts as a secret that it differs from.
    pub(super) wins: Option<Box<Wins>>,
    /// What makes the secret a pair of words.
    pub(super) pairing: Option<Arc<Pairing>>,
}

/// Which words make a secret together, and what they show together.
pub struct Pairing {
    partners: Box<Partners>,
    kinds: usize,
    /// The tile that is shown, by one word's tile and then the other's.
    tiles: Vec<u8>,
}

impl Pairing {
    /// Those of `others` that go with `word`.
    pub fn partners_of(&self, word: &str, others: &WordSet) -> Result<WordSet> {
        let partners = (self.partners)(word, others)?;
        let is_among = |id| others.ids().first().is_some_and(|&first| first <= id);
        Ok(
            match Arc::ptr_eq(partners.lexicon(), others.lexicon())
                && partners.ids().iter().take(1).all(|&id| is_among(id))
            {
                true => partners,
                false => others.filter(|other| partners.contains(other)),
            },
        )
    }

    /// Whether two words, listed or not, make a secret.
    pub fn allows(&self, first: &str, second: &str, language: &Language) -> Result<bool> {
        let other = Lexicon::new(language.clone(), [Entry::plain(second)]);
        let other = WordSet::whole(&Arc::new(other));
        Ok(!other.contains(first) && !self.partners_of(first, &other)?.is_empty())
    }

    /// How rows of `length` tiles become one.
    pub fn overlay(&self, length: usize) -> Overlay {
        Overlay::new(self.kinds, length, self.tiles.clone())
    }

    /// Whether each tile is the better of two, so that Wordle's colours keep their meaning.
    pub fn shows_the_better(&self) -> bool {
        let better = |at: usize| (at / self.kinds).max(at % self.kinds) as u8;
        (0..self.tiles.len())
            .map(better)
            .eq(self.tiles.iter().copied())
    }
}

impl Rule {
    fn new(marks: Marks, marked_by: MarkedBy) -> Self {
        Self {
            marked_by,
            only_counts: false,
            marks,
            words: None,
            guesses: None,
            lies: None,
            refusal: None,
            takes_unlisted: false,
            alias: None,
            view: None,
            common: false,
            heeds_dictionary: false,
            wins: None,
            pairing: None,
        }
    }

    /// Wordle's own.
    pub fn wordle() -> Self {
        Self::new(Marks::wordle(), MarkedBy::Wordle)
    }

    /// A rule whose mark follows from the tiles that Wordle would give, as Mastermind's pegs do.
    /// It is nearly as fast as Wordle's.
    pub fn by_pattern(
        marks: Marks,
        mark: impl Fn(&[Tile]) -> Result<Mark> + Send + Sync + 'static,
    ) -> Self {
        Self::new(marks, MarkedBy::Pattern(Box::new(mark)))
    }

    /// The same where only the numbers of correct, misplaced and absent tiles matter. It is as fast
    /// on words of up to twelve letters.
    pub fn by_counts(
        marks: Marks,
        mark: impl Fn([usize; 3]) -> Result<Mark> + Send + Sync + 'static,
    ) -> Self {
        let known = Cache::default();
        let by_pattern = move |tiles: &[Tile]| {
            let count = |kind| tiles.iter().filter(|&&tile| tile == kind).count();
            let counts = [Tile::Correct, Tile::Misplaced, Tile::Absent].map(count);
            known.try_get(counts, || mark(counts))
        };
        Self {
            only_counts: true,
            ..Self::by_pattern(marks, by_pattern)
        }
    }

    /// A rule that marks each place alone. `tile` gets the guess's letter and the secret's, and
    /// gives an index into `kinds`. It is nearly as fast as Wordle's.
    pub fn by_tile(
        kinds: Vec<TileKind>,
        tile: impl Fn(&str, &str) -> Result<u8> + Send + Sync + 'static,
    ) -> Self {
        Self::new(Marks::Tiles(kinds), MarkedBy::Tile(Box::new(tile)))
    }

    /// Any other rule. `score` gets a guess and some secrets, and gives a mark for each secret.
    pub fn by_words(
        marks: Marks,
        score: impl Fn(&str, &[&str]) -> Result<Vec<Mark>> + Send + Sync + 'static,
    ) -> Self {
        Self::new(marks, MarkedBy::Words(Box::new(score)))
    }

    /// Plays on these `words`, unless `--dictionary` names others.
    #[must_use]
    pub fn with_words(self, words: &WordSet) -> Self {
        Self {
            words: Some(words.renumbered()),
            ..self
        }
    }

    /// Allows this many `guesses`, and one more for each further board, unless `--guesses` is given.
    #[must_use]
    pub fn with_guesses(self, guesses: u32) -> Self {
        Self {
            guesses: Some(guesses),
            ..self
        }
    }

    /// Makes the feedback lie: in place of a true mark, one of those that `lies` gives for it is shown.
    #[must_use]
    pub fn with_lies(
        self,
        lies: impl Fn(&Mark) -> Result<Vec<Mark>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            lies: Some(Box::new(lies)),
            ..self
        }
    }

    /// Lets a guess count as the secret whenever `wins` says so of the two, in that order. That
    /// holds in play alone: the solver aims at the secret itself.
    #[must_use]
    pub fn with_wins(
        self,
        wins: impl Fn(&str, &str) -> Result<bool> + Send + Sync + 'static,
    ) -> Self {
        Self {
            wins: Some(Box::new(wins)),
            ..self
        }
    }

    /// Makes the secret a pair of words on one board, which is won by guessing both.
    ///
    /// `partners` gets a word and some others, and gives those that go with it. `overlay` gets the
    /// tiles that the two words give at one place, as indices into the kinds of tile, and gives the
    /// one that is shown. It fails unless the rule is Wordle's or [`Rule::by_tile`], without lies.
    pub fn with_pairs(
        self,
        partners: impl Fn(&str, &WordSet) -> Result<WordSet> + Send + Sync + 'static,
        overlay: impl Fn(u8, u8) -> Result<u8>,
    ) -> Result<Self> {
        let (Marks::Tiles(kinds), MarkedBy::Wordle | MarkedBy::Tile(_), None) =
            (&self.marks, &self.marked_by, &self.lies)
        else {
            fail!("A pair of secrets needs Wordle's tiles or a rule for each tile, and no lies.");
        };
        let kinds = kinds.len();
        // Neither word is the first, so the tiles are always asked about in one order.
        let tile = |at: usize| {
            let (a, b) = ((at / kinds) as u8, (at % kinds) as u8);
            overlay(a.min(b), a.max(b))
        };
        let tiles = (0..kinds * kinds).map(tile).collect::<Result<Vec<_>>>()?;
        self.admit(&[Mark::Tiles(tiles.clone())], tiles.len())?;
        let partners = Box::new(partners);
        Ok(Self {
            pairing: Some(Arc::new(Pairing {
                partners,
                kinds,
                tiles,
            })),
            ..self
        })
    }

    /// Whether it is Wordle's and tells the truth, so that tiles can be reasoned about without a list.
    pub(super) fn is_wordle(&self) -> bool {
        matches!(self.marked_by, MarkedBy::Wordle) && self.lies.is_none()
    }

    /// The true mark of `guess` against each of `secrets`, given by spelling and letters.
    pub(super) fn score(&self, guess: &Word, secrets: &[(&str, &[Letter])]) -> Result<Vec<Mark>> {
        let length = guess.letters.len();
        let letters = secrets.iter().map(|&(_, letters)| letters);
        let marks: Vec<_> = match &self.marked_by {
            MarkedBy::Words(score) => {
                let spellings: Vec<_> = secrets.iter().map(|&(spelling, _)| spelling).collect();
                score(&guess.spelling, &spellings)?
            }
            _ if letters.clone().any(|secret| secret.len() != length) => {
                fail!("This rule compares words place by place, so they must all have one length.")
            }
            MarkedBy::Wordle => {
                let tiles = |secret| {
                    pattern(&guess.letters, secret)
                        .into_iter()
                        .map(|tile| tile as u8)
                };
                letters
                    .map(|secret| Mark::Tiles(tiles(secret).collect()))
                    .collect()
            }
            MarkedBy::Pattern(mark) => {
                let known = Cache::default();
                let mark = |tiles: Vec<Tile>| known.try_get(tiles.clone(), || mark(&tiles));
                let patterns = letters.map(|secret| pattern(&guess.letters, secret));
                patterns.map(mark).collect::<Result<_>>()?
            }
            MarkedBy::Tile(tile) => {
                let known = Cache::default();
                let tile = |(&a, &b): (&Letter, &Letter)| {
                    known.try_get((a, b), || tile(&a.to_string(), &b.to_string()))
                };
                let row = |secret| Result::from_iter(guess.letters.iter().zip(secret).map(tile));
                let marks = letters.map(|secret| row(secret).map(Mark::Tiles));
                marks.collect::<Result<_>>()?
            }
        };
        if marks.len() != secrets.len() {
            fail!("The game's rule must give one mark for each secret. Mend the rule.");
        }
        self.admit(&marks, length).map(|()| marks)
    }

    /// Fails unless all `marks` are of the kind that the rule has declared.
    pub(super) fn admit(&self, marks: &[Mark], length: usize) -> Result<()> {
        match marks.iter().find(|mark| !self.marks.admits(mark, length)) {
            Some(mark) => fail!(
                "The game's rule gave {mark:?}, which is not of the kind that it declares. Mend the rule."
            ),
            None => Ok(()),
        }
    }
}

/// Wordle's tiles for words of any one length; the solver's scorer stops at twelve letters.
pub(super) fn pattern(guess: &[Letter], secret: &[Letter]) -> Vec<Tile> {
    let pairs = || guess.iter().zip(secret);
    let mut spare: Vec<_> = pairs().filter(|(a, b)| a != b).map(|(_, b)| b).collect();
    let tile =
        |(letter, there): (&Letter, &Letter)| match spare.iter().position(|&other| other == letter)
        {
            _ if letter == there => Tile::Correct,
            Some(at) => {
                spare.swap_remove(at);
                Tile::Misplaced
            }
            None => Tile::Absent,
        };
    pairs().map(tile).collect()
}
