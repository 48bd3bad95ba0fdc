//! The ways in which a space can tell a guess's outcome, each in the form that scores fastest.
//!
//! Inside the solver an outcome goes by its number: the outcomes that a rule has are counted from 0,
//! and the win comes last. So a game with few outcomes gets narrow lanes, whatever its own codes.

use super::Outcome;
use super::lanes::BLOCK;
use super::pattern::{Pattern, Tile};
use crate::solver::budget::Budget;
use crate::words::{Letter, WordId};

/// Where the numbers of outcomes come from.
pub(crate) enum Rule {
    /// The pattern itself.
    Wordle,
    /// By the correct tiles times the length, plus the tiles that are not absent.
    Counts(Vec<u8>),
    /// By pattern.
    Patterns(Vec<u32>),
    Tiles(Tiles),
    Table(OutcomeTable),
}

/// The tile of each pair of letters.
pub(crate) struct Tiles {
    pub kinds: u32,
    /// The length of a row: the alphabet, padded to whole vectors.
    stride: usize,
    /// A row for each letter of a guess, and the same with a row for each letter of a secret.
    rows: [Vec<u8>; 2],
}

/// A row for each guess and a column for each secret.
pub(crate) struct OutcomeTable {
    /// By word: where its row starts, and its column.
    places: Vec<(Option<usize>, Option<usize>)>,
    cells: Vec<u16>,
}

/// Numbers the distinct `codes` in ascending order. Returns each code's number, and each number's outcome.
fn number(codes: impl Iterator<Item = u16>) -> (Vec<u16>, Vec<Outcome>) {
    let mut numbers = vec![0; 1 << u16::BITS];
    codes.for_each(|code| numbers[usize::from(code)] = 1);
    let mut outcomes = Vec::new();
    for (code, number) in (0..)
        .zip(&mut numbers)
        .filter(|(_, is_used)| **is_used == 1)
    {
        *number = outcomes.len() as u16;
        outcomes.push(Outcome(code));
    }
    outcomes.push(Outcome(outcomes.last().map_or(0, |highest| highest.0 + 1)));
    (numbers, outcomes)
}

/// Where `pattern` is in the table of [`Rule::Counts`].
pub(crate) fn counts(pattern: Pattern, length: usize) -> usize {
    let tiles = (0..length as u32).map(|place| pattern.0 / 3u32.pow(place) % 3);
    let values = tiles.map(|tile| match tile {
        _ if tile == Tile::Correct as u32 => length + 1,
        _ => tile as usize,
    });
    values.sum()
}

impl Rule {
    /// The rule that tells each pattern `codes[pattern]`, and the outcome of each of its numbers.
    pub fn of_patterns(length: usize, alphabet: usize, codes: &[u16]) -> (Self, Vec<Outcome>) {
        let won = 3usize.pow(length as u32) - 1;
        let wrong_guesses = (0..)
            .zip(&codes[..won])
            .map(|(pattern, &code)| (counts(Pattern(pattern), length), code));
        let (by_counts, numbers, outcomes) = Self::of_counts(length, wrong_guesses.collect());
        if let Some(rule) = by_counts.filter(|_| alphabet <= 0x100) {
            return (rule, outcomes);
        }
        let numbers = codes[..won]
            .iter()
            .map(|&code| numbers[usize::from(code)].into());
        let win = outcomes.len() as u32 - 1;
        (Self::Patterns(numbers.chain([win]).collect()), outcomes)
    }

    /// The rule that tells wrong guesses these `codes` by their [`counts`], unless equal counts have
    /// different codes. Also gives each code's number, and each number's outcome.
    pub fn of_counts(
        length: usize,
        mut codes: Vec<(usize, u16)>,
    ) -> (Option<Self>, Vec<u16>, Vec<Outcome>) {
        // When all tiles but one are correct, the last cannot be misplaced.
        codes.retain(|&(counts, _)| counts != length * length);
        let (numbers, outcomes) = number(codes.iter().map(|&(_, code)| code));
        let number = |code: u16| numbers[usize::from(code)];
        let mut by_counts = vec![0; (length * (length + 1) + 1).next_multiple_of(BLOCK)];
        (codes.iter()).for_each(|&(counts, code)| by_counts[counts] = number(code) as u8);
        by_counts[length * (length + 1)] = (outcomes.len() - 1) as u8;
        let agrees =
            (codes.iter()).all(|&(counts, code)| u16::from(by_counts[counts]) == number(code));
        (agrees.then_some(Self::Counts(by_counts)), numbers, outcomes)
    }

    /// Bytes that tell it from every other rule, if a few are enough.
    pub fn bytes(&self) -> Option<Vec<u8>> {
        Some(match self {
            Self::Wordle => vec![0],
            Self::Counts(numbers) => [&[1], &numbers[..]].concat(),
            Self::Tiles(tiles) => [&[2, tiles.kinds as u8], &tiles.rows[0][..]].concat(),
            Self::Patterns(_) | Self::Table(_) => return None,
        })
    }
}

impl Tiles {
    pub fn new(alphabet: &[Letter], kinds: u32, tile: impl Fn(Letter, Letter) -> u8) -> Self {
        let stride = alphabet.len().next_multiple_of(BLOCK);
        let [mut by_guess, mut by_secret] = [0; 2].map(|_| vec![0; alphabet.len() * stride]);
        for (row, &guess) in alphabet.iter().enumerate() {
            for (column, &secret) in alphabet.iter().enumerate() {
                let tile = tile(guess, secret);
                assert!(u32::from(tile) < kinds, "a tile is one of the kinds");
                by_guess[row * stride + column] = tile;
                by_secret[column * stride + row] = tile;
            }
        }
        Self {
            kinds,
            stride,
            rows: [by_guess, by_secret],
        }
    }

    /// The tiles of one `letter`, in this `role`, against each letter of the alphabet.
    #[inline(always)]
    pub fn row(&self, letter: u32, role: Role) -> &[u8] {
        &self.rows[role as usize][letter as usize * self.stride..][..self.stride]
    }

    /// The number for two different words.
    pub fn score(&self, guess: &[u32], secret: &[u32]) -> u32 {
        let tiles = (guess.iter().zip(secret))
            .map(|(&guess, &secret)| self.row(guess, Role::Guess)[secret as usize]);
        tiles.fold(0, |number, tile| number * self.kinds + u32::from(tile))
    }
}

/// The part that one word plays against many, which play the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Guess,
    Secret,
}

impl OutcomeTable {
    /// The table of `cells` on a lexicon of so many `words`, and the outcome of each of its numbers.
    pub fn new(
        words: usize,
        guesses: &[WordId],
        secrets: &[WordId],
        mut cells: Vec<u16>,
    ) -> (Self, Vec<Outcome>) {
        assert_eq!(cells.len(), guesses.len() * secrets.len());
        let mut places = vec![(None, None); words];
        for (row, guess) in guesses.iter().enumerate() {
            places[guess.index()].0 = Some(row * secrets.len());
        }
        for (column, secret) in secrets.iter().enumerate() {
            places[secret.index()].1 = Some(column);
        }
        let rows = cells.chunks(secrets.len().max(1)).zip(guesses);
        let wrong_guesses = rows.flat_map(|(row, guess)| {
            let (before, rest) = row.split_at(places[guess.index()].1.unwrap_or(row.len()));
            before.iter().chain(rest.iter().skip(1)).copied()
        });
        let (numbers, outcomes) = number(wrong_guesses);
        (cells.iter_mut()).for_each(|cell| *cell = numbers[usize::from(*cell)]);
        (Self { places, cells }, outcomes)
    }

    pub fn has_row(&self, word: WordId) -> bool {
        self.places[word.index()].0.is_some()
    }

    /// Whether swapping each guess with its image keeps the secrets, and only renames outcomes.
    /// It is false if the budget ends first.
    pub fn is_symmetric(&self, images: &[Option<WordId>], budget: &Budget) -> bool {
        let pairs = || {
            (self.places.iter().zip(images)).map(|(&own, image)| {
                (
                    own,
                    image.map_or((None, None), |image| self.places[image.index()]),
                )
            })
        };
        let columns = pairs().filter_map(|(own, image)| Some((own.1?, image.1)));
        let Some(columns) = columns
            .map(|(own, image)| Some((own, image?)))
            .collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let mut renamed = vec![None; 1 << u16::BITS];
        pairs().all(|((row, won), (image, _))| {
            let Some((row, image)) = row.zip(image) else {
                return true;
            };
            let (row, image) = (&self.cells[row..], &self.cells[image..]);
            let agrees = |&(own, other): &(usize, usize)| {
                Some(own) == won
                    || *renamed[usize::from(row[own])].get_or_insert(image[other]) == image[other]
            };
            budget.check().is_ok() && columns.iter().all(agrees)
        })
    }

    /// The number for two different words, if it has a cell for them.
    #[inline]
    pub fn get(&self, guess: WordId, secret: WordId) -> Option<u32> {
        Some(self.cells[self.places[guess.index()].0? + self.places[secret.index()].1?].into())
    }
}
