//! What a board's clues say about its secret, whether or not any list has it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::games::alphabet::capital;
use crate::prose::listed;
use crate::solver::{Breach, ScoredGuess, Tile};
use crate::words::{Language, Letter};

/// Clues that some string of letters fits.
pub struct Knowledge<'a> {
    language: &'a Language,
    placed: Vec<Option<Letter>>,
    letters: BTreeMap<Letter, Bounds>,
}

#[derive(Default)]
struct Bounds {
    least: usize,
    most: Option<usize>,
    barred_from: BTreeSet<usize>,
}

impl<'a> Knowledge<'a> {
    /// Sums up `clues`, or names the conflict between them.
    pub fn of(clues: &[ScoredGuess], language: &'a Language) -> Result<Self> {
        let length = clues.first().map_or(0, |clue| clue.guess.len());
        let mut known = Self {
            language,
            placed: vec![None; length],
            letters: BTreeMap::new(),
        };
        let checked = clues
            .iter()
            .try_for_each(|clue| known.add(clue))
            .and_then(|()| known.check());
        checked.map(|()| known).map_err(|conflict| {
            let remedy = if clues.len() > 1 {
                ", or `undo` if an earlier row is wrong"
            } else {
                ""
            };
            Error::new(format!(
                "That feedback is impossible: {conflict}. Type it again{remedy}."
            ))
        })
    }

    fn name(&self, letter: Letter) -> String {
        capital(self.language, letter)
    }

    fn add(&mut self, clue: &ScoredGuess) -> Result<(), String> {
        let mut found = BTreeMap::<Letter, usize>::new();
        let mut exhausted = BTreeSet::new();
        for (place, (&letter, tile)) in clue
            .guess
            .iter()
            .zip(clue.pattern.tiles(clue.guess.len()))
            .enumerate()
        {
            let name = self.name(letter);
            *found.entry(letter).or_default() += usize::from(tile != Tile::Absent);
            match tile {
                Tile::Correct => match self.placed[place].replace(letter) {
                    Some(other) if other != letter => {
                        let other = self.name(other);
                        return Err(format!(
                            "position {} cannot be both {other} and {name}",
                            place + 1
                        ));
                    }
                    _ => continue,
                },
                Tile::Misplaced if exhausted.contains(&letter) => {
                    return Err(format!(
                        "a later {name} cannot be yellow when an earlier one is grey"
                    ));
                }
                Tile::Misplaced => {}
                Tile::Absent => _ = exhausted.insert(letter),
            }
            self.letters
                .entry(letter)
                .or_default()
                .barred_from
                .insert(place);
        }
        for (letter, found) in found {
            let bounds = self.letters.entry(letter).or_default();
            bounds.least = bounds.least.max(found);
            if exhausted.contains(&letter) {
                bounds.most = Some(bounds.most.unwrap_or(found).min(found));
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        let mut unplaced = Vec::new();
        for (&letter, bounds) in &self.letters {
            let name = self.name(letter);
            let is_at = |place: &usize| self.placed[*place] == Some(letter);
            if let Some(place) = bounds.barred_from.iter().copied().find(is_at) {
                return Err(format!(
                    "one row has {name} in position {}, and another rules that out",
                    place + 1
                ));
            }
            let placed = (0..self.placed.len()).filter(is_at).count();
            let least = bounds.least.max(placed);
            match bounds.most {
                Some(0) if least > 0 => {
                    return Err(format!(
                        "one row has {name} in the word, and another has it absent"
                    ));
                }
                Some(most) if least > most => {
                    return Err(format!(
                        "the word would need {least} of {name}, and one row allows only {most}"
                    ));
                }
                _ => unplaced.extend(std::iter::repeat_n(letter, least - placed)),
            }
        }
        let fits = |copy: usize, place: usize| {
            self.placed[place].is_none() && self.permits(unplaced[copy], place)
        };
        match unseated(unplaced.len(), self.placed.len(), fits) {
            Some(copy) => Err(format!(
                "{} must be in the word, but no position is left for it",
                self.name(unplaced[copy])
            )),
            None => Ok(()),
        }
    }

    /// Whether no tile keeps `letter` from `place`.
    pub fn permits(&self, letter: Letter, place: usize) -> bool {
        match self.placed.get(place) {
            Some(Some(placed)) => *placed == letter,
            _ => (self.letters.get(&letter))
                .is_none_or(|bounds| !bounds.barred_from.contains(&place)),
        }
    }

    /// How often the secret may have `letter`.
    pub fn copies(&self, letter: Letter) -> RangeInclusive<usize> {
        let bounds = self.letters.get(&letter);
        let most = bounds.and_then(|bounds| bounds.most);
        bounds.map_or(0, |bounds| bounds.least)..=most.unwrap_or(usize::MAX)
    }

    /// What is known, as a clause: `_R__E, with I, without A and T`.
    pub fn summary(&self) -> String {
        let place =
            |letter: &Option<Letter>| letter.map_or("_".to_owned(), |letter| self.name(letter));
        let names = |keep: &dyn Fn(Letter, &Bounds) -> bool| -> Vec<_> {
            let letters = self
                .letters
                .iter()
                .filter(|&(&letter, bounds)| keep(letter, bounds));
            letters.map(|(&letter, _)| self.name(letter)).collect()
        };
        let placed = |letter| {
            self.placed
                .iter()
                .filter(|&&placed| placed == Some(letter))
                .count()
        };
        let mut summary: String = self.placed.iter().map(place).collect();
        for (word, letters) in [
            (
                "with",
                names(&|letter, bounds| bounds.least > placed(letter)),
            ),
            ("without", names(&|_, bounds| bounds.most == Some(0))),
        ] {
            if !letters.is_empty() {
                summary += &format!(", {word} {}", listed(&letters, "and"));
            }
        }
        summary
    }
}

/// The first of some `items` that cannot have a seat of its own that it `fits`, even if the others
/// move aside (bipartite matching).
pub fn unseated(items: usize, seats: usize, fits: impl Fn(usize, usize) -> bool) -> Option<usize> {
    type Fits<'a> = &'a dyn Fn(usize, usize) -> bool;
    fn seat(
        item: usize,
        holders: &mut [Option<usize>],
        tried: &mut [bool],
        fits: Fits<'_>,
    ) -> bool {
        (0..holders.len()).any(|place| {
            let is_free = fits(item, place)
                && !std::mem::replace(&mut tried[place], true)
                && holders[place].is_none_or(|other| seat(other, holders, tried, fits));
            if is_free {
                holders[place] = Some(item);
            }
            is_free
        })
    }
    let mut holders = vec![None; seats];
    (0..items).find(|&item| !seat(item, &mut holders, &mut vec![false; seats], &fits))
}

/// What a word lacks, as a clause.
pub fn requirement(breach: Breach, language: &Language) -> String {
    let name = |letter| capital(language, letter);
    match breach {
        Breach::MustBeAt(letter, place) => {
            format!("position {} must be {}", place + 1, name(letter))
        }
        Breach::CannotBeAt(letter, place) => {
            format!("position {} cannot be {}", place + 1, name(letter))
        }
        Breach::TooFew(letter, 1) => format!("the word must contain {}", name(letter)),
        Breach::TooFew(letter, 2) => format!("the word needs two {}s", name(letter)),
        Breach::TooFew(letter, least) => format!("the word needs {least} {}s", name(letter)),
        Breach::TooMany(letter, 0) => format!("the word has no {}", name(letter)),
        Breach::TooMany(letter, 1) => format!("the word has only one {}", name(letter)),
        Breach::TooMany(letter, most) => format!("the word has only {most} {}s", name(letter)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;
    use crate::solver::{Mode, Pattern};

    /// Guesses use three letters, so a fourth stands for all the others.
    fn word(code: usize, base: usize) -> Vec<Letter> {
        (0..4)
            .map(|place| ['a', 'b', 'c', 'd'][code / base.pow(place) % base].into())
            .collect()
    }

    #[test]
    fn clues_conflict_exactly_when_no_string_fits_them() {
        let mut random = Random::new(7);
        let mut possible = 0;
        for case in 0..6000 {
            let mut clue = |_| ScoredGuess {
                guess: word(random.below(81), 3),
                pattern: Pattern(random.below(81) as u32),
            };
            let clues: Vec<_> = (0..=case % 3).map(&mut clue).collect();
            let mut strings = (0..256).map(|code| word(code, 4));
            let fits = strings.any(|string| clues.iter().all(|clue| clue.fits(&string)));
            assert_eq!(
                Knowledge::of(&clues, &Language::default()).is_ok(),
                fits,
                "{clues:?}"
            );
            possible += usize::from(fits);
        }
        assert!(
            (500..5500).contains(&possible),
            "both answers must be exercised"
        );
    }

    #[test]
    fn ultra_mode_allows_exactly_the_words_that_fit() {
        for (guess, secret) in
            (0..81).flat_map(|guess| (0..256).step_by(7).map(move |secret| (guess, secret)))
        {
            let guess = word(guess, 3);
            let clue = ScoredGuess {
                pattern: crate::solver::score(&guess, &word(secret, 4)),
                guess,
            };
            for string in (0..256).step_by(3).map(|code| word(code, 4)) {
                assert_eq!(
                    clue.breach(&string, Mode::Ultra).is_none(),
                    clue.fits(&string)
                );
            }
        }
    }
}
