//! Wordle's tiles and patterns, and the plain scorer that every fast path must agree with.

use std::ops::RangeInclusive;

use crate::words::Letter;

/// The lengths that a Wordle word may have.
pub const LENGTHS: RangeInclusive<usize> = 3..=LONGEST;
pub(crate) const LONGEST: usize = 12;

/// What one letter of a guess is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tile {
    /// The secret has no further copy of the letter.
    Absent,
    /// The secret has the letter elsewhere.
    Misplaced,
    /// The secret has the letter here.
    Correct,
}

impl Tile {
    /// Its letter in a written pattern: `b`, `y` or `g`.
    pub fn symbol(self) -> char {
        ['b', 'y', 'g'][self as usize]
    }

    /// Its mark under a letter on the screen: `x`, `>` or `^`.
    pub fn mark(self) -> &'static str {
        ["x", ">", "^"][self as usize]
    }
}

/// A row of tiles as a number in base three, first tile highest, so patterns order as they read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(pub u32);

impl Pattern {
    /// The pattern of these tiles.
    pub fn from_tiles(tiles: &[Tile]) -> Self {
        Self(tiles.iter().fold(0, |code, &tile| code * 3 + tile as u32))
    }

    /// Its tiles, for a word of `length` letters.
    pub fn tiles(self, length: usize) -> Vec<Tile> {
        let tile = |place| match self.0 / 3u32.pow(place) % 3 {
            0 => Tile::Absent,
            1 => Tile::Misplaced,
            _ => Tile::Correct,
        };
        (0..length as u32).rev().map(tile).collect()
    }

    /// The pattern written with `g`, `y` and `b`.
    pub fn written(self, length: usize) -> String {
        self.tiles(length).into_iter().map(Tile::symbol).collect()
    }
}

/// Scores `guess` against `secret`. Both have the same length, twelve letters at most.
pub fn score(guess: &[Letter], secret: &[Letter]) -> Pattern {
    let length = guess.len();
    let mut tiles = [Tile::Absent; LONGEST];
    let mut accounted_for = [false; LONGEST];
    for place in (0..length).filter(|&place| guess[place] == secret[place]) {
        tiles[place] = Tile::Correct;
        accounted_for[place] = true;
    }
    for place in (0..length).filter(|&place| guess[place] != secret[place]) {
        let spare = (0..length).find(|&at| !accounted_for[at] && secret[at] == guess[place]);
        if let Some(at) = spare {
            tiles[place] = Tile::Misplaced;
            accounted_for[at] = true;
        }
    }
    Pattern::from_tiles(&tiles[..length])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::Language;

    #[test]
    fn repeated_and_accented_letters_score_by_the_rules() {
        for (guess, secret, expected) in [
            ("geese", "those", "bbbgg"),
            ("added", "dread", "yybyg"),
            ("balsa", "float", "byybb"),
            ("sease", "essay", "yyyyb"),
            ("sueno", "sueño", "gggbg"),
            ("kilim", "kılıç", "gbgbb"),
        ] {
            let letters = |word| Language::default().letters(word);
            assert_eq!(
                score(&letters(guess), &letters(secret)).written(5),
                expected
            );
        }
    }
}
