//! A rule: how a guess is marked against a secret.

use crate::cache::Cache;
use crate::engine::{Mark, Marks, Part, TileKind, Turn};
use crate::error::{Result, fail};
use crate::solver::Tile;
use crate::words::{Letter, Word, WordSet};

type ByPattern = dyn Fn(&[Tile]) -> Result<Mark> + Send + Sync;
type ByTile = dyn Fn(&str, &str) -> Result<u8> + Send + Sync;
type ByWords = dyn Fn(&str, &[&str]) -> Result<Vec<Mark>> + Send + Sync;
type Lies = dyn Fn(&Mark) -> Result<Vec<Mark>> + Send + Sync;
type Explain = dyn Fn(&str) -> Result<Option<String>> + Send + Sync;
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
    /// The text mark that some other typed text stands for.
    pub(crate) alias: Option<Box<Explain>>,
    /// What stands in place of the boards.
    pub(crate) view: Option<Box<Draw>>,
    /// Whether only the words that may be drawn are expected as answers, and not the rarer ones too.
    pub(crate) common: bool,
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
            alias: None,
            view: None,
            common: false,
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
