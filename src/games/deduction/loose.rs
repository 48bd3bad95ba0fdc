//! Loose knowledge, such as "it has an A and ends in E", and whether it goes with a board's rows.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::board::Board;
use super::knowledge::{Knowledge, requirement, unseated};
use super::state::DeductionPosition;
use crate::error::{Result, fail};
use crate::games::alphabet::alphabet;
use crate::solver::{Breach, ScoredGuess};
use crate::words::{Constraint, Constraints, Language, Letter};

/// Knowledge whose patterns can be lined up in more ways than this is given the benefit of the doubt.
const MOST_ALIGNMENTS: usize = 5000;

/// Where knowledge and rows part. Rows are counted from 0.
#[derive(Debug, PartialEq, Eq)]
enum Clash {
    /// No word is like that, whatever the rows.
    Itself,
    /// With this row alone, perhaps over one plain requirement.
    Row(usize, Option<Breach>),
    /// With this row and those above it.
    Rows(usize),
}

/// Loose knowledge of a word of `length` letters from `alphabet`, under Wordle's rule.
struct Loose<'a> {
    known: &'a Constraints,
    alphabet: &'a [Letter],
    length: usize,
    language: &'a Language,
}

impl Loose<'_> {
    /// The first clash with `clues`, which agree among themselves.
    fn clash(&self, clues: &[ScoredGuess]) -> Option<Clash> {
        if !self.allows(&[]) {
            return Some(Clash::Itself);
        }
        let rows = || 0..clues.len();
        let alone = rows().find(|&row| !self.allows(&clues[row..=row]));
        let alone = alone.map(|row| Clash::Row(row, self.breach(&clues[row])));
        alone.or_else(|| {
            rows()
                .find(|&row| !self.allows(&clues[..=row]))
                .map(Clash::Rows)
        })
    }

    /// Whether some string of letters fits the knowledge and `clues`.
    fn allows(&self, clues: &[ScoredGuess]) -> bool {
        self.allows_aligned(clues, &Cell::new(MOST_ALIGNMENTS))
    }

    /// A `*` leaves open where the letters after it stand, so each of its lengths is tried in turn.
    fn allows_aligned(&self, clues: &[ScoredGuess], tries: &Cell<usize>) -> bool {
        let Some(left) = tries.get().checked_sub(1) else {
            return true;
        };
        tries.set(left);
        let given = self.known.given();
        let first_run = given
            .iter()
            .enumerate()
            .find_map(|(index, constraint)| match constraint {
                Constraint::Pattern(text) => Some((index, around_a_run(text)?)),
                _ => None,
            });
        self.has_room(clues)
            && first_run.is_none_or(|(index, (before, after))| {
                (0..=self.length).any(|size| {
                    let mut given = given.to_vec();
                    given[index] = Constraint::Pattern([before, &"?".repeat(size), after].concat());
                    Constraints::new(self.language, given).is_ok_and(|known| {
                        Loose {
                            known: &known,
                            ..*self
                        }
                        .allows_aligned(clues, tries)
                    })
                })
            })
    }

    /// Whether every letter that is needed finds a place, and every place finds a letter. If each
    /// can be done, both can at once; so without a `*`, some string of letters fits.
    fn has_room(&self, clues: &[ScoredGuess]) -> bool {
        let Ok(rows) = Knowledge::of(clues, self.language) else {
            return false;
        };
        let (mut needed, mut spare) = (Vec::new(), Vec::new());
        for &letter in self.alphabet {
            let [(own_least, own_most), (least, most)] =
                [self.known.copies(letter), rows.copies(letter)].map(RangeInclusive::into_inner);
            let (least, most) = (least.max(own_least), most.min(own_most).min(self.length));
            if least > most {
                return false;
            }
            needed.extend(std::iter::repeat_n(letter, least));
            spare.extend(std::iter::repeat_n(letter, most));
        }
        let fits = |letter, place| rows.permits(letter, place) && self.permits(letter, place);
        let homeless = unseated(needed.len(), self.length, |copy, place| {
            fits(needed[copy], place)
        });
        let unfilled = unseated(self.length, spare.len(), |place, copy| {
            fits(spare[copy], place)
        });
        homeless.is_none() && unfilled.is_none()
    }

    fn permits(&self, letter: Letter, place: usize) -> bool {
        self.known.permits(letter, place, self.length)
    }

    /// A requirement of `clue` that the knowledge plainly denies.
    fn breach(&self, clue: &ScoredGuess) -> Option<Breach> {
        let row = Knowledge::of(std::slice::from_ref(clue), self.language).ok()?;
        clue.guess.iter().enumerate().find_map(|(place, &letter)| {
            let (own, told) = (self.known.copies(letter), row.copies(letter));
            let is_only = || {
                (self.alphabet.iter()).all(|&other| other == letter || !self.permits(other, place))
            };
            match row.permits(letter, place) {
                _ if told.start() > own.end() => Some(Breach::TooFew(letter, *told.start())),
                _ if told.end() < own.start() => Some(Breach::TooMany(letter, *told.end())),
                true if !self.permits(letter, place) => Some(Breach::MustBeAt(letter, place)),
                false if is_only() => Some(Breach::CannotBeAt(letter, place)),
                _ => None,
            }
        })
    }
}

/// What stands before and after the first `*` of a `pattern`. One in brackets is a symbol.
fn around_a_run(pattern: &str) -> Option<(&str, &str)> {
    let is_outside = |at: &usize| pattern[..*at].rfind('[') <= pattern[..*at].rfind(']');
    let at = pattern
        .match_indices('*')
        .map(|(at, _)| at)
        .find(is_outside)?;
    Some((&pattern[..at], &pattern[at + 1..]))
}

impl DeductionPosition {
    /// The game once the secret of the board at `index` is known to meet `given`.
    pub fn with_knowledge(&self, index: usize, given: &[Constraint]) -> Result<Self> {
        let judge = &self.rules.judge;
        for constraint in given {
            if let (Constraint::NotAt(_, place), Some(length)) = (constraint, judge.length)
                && *place > length
            {
                fail!("There is no position {place}. Give one from 1 to {length}.");
            }
        }
        let mut next = self.clone();
        let board = &mut next.boards[index];
        board.know(given, &self.guesses, judge)?;
        let before = match self.boards[index].known.given() {
            [] => "",
            _ => " and like what you have said before",
        };
        match (self.clash(board)?, judge.length) {
            (None, _) => Ok(next),
            (Some(Clash::Itself), Some(length)) if judge.rule.is_wordle() => fail!(
                "No word of {length} letters is like that{before}. Type it again, with a `?` for each letter that a pattern leaves open; `assist --length` sets another length."
            ),
            (Some(Clash::Itself), _) => {
                fail!("No listed word is like that{before}. Type it again.")
            }
            (Some(clash), _) => fail!(
                "That contradicts {}. Type it again, or `undo` if the row is wrong.",
                self.described(board, &clash)
            ),
        }
    }

    /// Fails if no string of letters could have got the rows of `board` and be what is known of it.
    pub fn check_knowledge(&self, board: &Board) -> Result<()> {
        let known = board.known.given();
        if known.is_empty() || !self.rules.judge.rule.is_wordle() {
            return Ok(());
        }
        self.clash(board)?.map_or(Ok(()), |clash| {
            fail!(
                "What you know ({}) contradicts {}. Type the feedback again, or `undo` what is wrong.",
                written(known),
                self.described(board, &clash)
            )
        })
    }

    /// Wordle's tiles can be reasoned about. Under any other rule, the list decides.
    fn clash(&self, board: &Board) -> Result<Option<Clash>> {
        let (judge, language) = (&self.rules.judge, self.language());
        if !board.candidates.is_empty() {
            return Ok(None);
        }
        if let Some(length) = judge.length.filter(|_| judge.rule.is_wordle()) {
            let mut letters: BTreeSet<_> = language
                .letters(&written(board.known.given()))
                .into_iter()
                .collect();
            letters.retain(|letter| letter.is_alphabetic());
            letters.extend(
                alphabet(&judge.lexicon)
                    .iter()
                    .chain(judge.lexicon.alphabet()),
            );
            letters.extend(self.guesses.iter().flat_map(|guess| &guess.letters));
            let loose = Loose {
                known: &board.known,
                alphabet: &Vec::from_iter(letters),
                length,
                language,
            };
            return Ok(loose.clash(&board.scored_guesses(&self.guesses)));
        }
        let alike = judge.words.allowed_by(&board.known);
        let mut left = alike.clone();
        for (row, (guess, mark)) in self.guesses.iter().zip(&board.marks).enumerate() {
            left = judge.fitting(&left, guess, mark)?;
            if left.is_empty() && !alike.is_empty() {
                let is_alone = judge.fitting(&alike, guess, mark)?.is_empty();
                return Ok(Some(if is_alone {
                    Clash::Row(row, None)
                } else {
                    Clash::Rows(row)
                }));
            }
        }
        Ok(Some(Clash::Itself))
    }

    /// `row 1: CRANE got bbybg, so position 5 must be E`
    fn described(&self, board: &Board, clash: &Clash) -> String {
        let judge = &self.rules.judge;
        let (row, with, breach) = match *clash {
            Clash::Itself => return "itself".to_owned(),
            Clash::Row(row, breach) => (row, "", breach),
            Clash::Rows(row) => (row, ", with those above it", None),
        };
        let consequence = match breach {
            Some(breach) => format!("so {}", requirement(breach, self.language())),
            None if judge.rule.is_wordle() => "which leaves some letter no place".to_owned(),
            None => "which no such word in the list gives".to_owned(),
        };
        let (guess, mark) = (
            self.capitals(&self.guesses[row]),
            judge.written(&board.marks[row]),
        );
        format!("row {}{with}: {guess} got {mark}, {consequence}", row + 1)
    }
}

/// Knowledge as it was typed.
pub fn written(given: &[Constraint]) -> String {
    Vec::from_iter(given.iter().map(Constraint::to_string)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;
    use crate::solver::score;

    const LETTERS: [char; 4] = ['a', 'b', 'c', 'd'];

    fn string(code: usize) -> String {
        (0..4)
            .map(|place| LETTERS[code >> (2 * place) & 3])
            .collect()
    }

    fn constraint(random: &mut Random) -> Constraint {
        let letters = string(random.below(256))[..1 + random.below(2)].to_owned();
        let piece =
            |random: &mut Random| ["?", "?", "?", "?", "a", "b", "[ac]", "[^b]"][random.below(8)];
        match random.below(5) {
            0 => Constraint::Has(letters),
            1 => Constraint::Not(letters),
            2 => Constraint::NotAt(letters, 1 + random.below(4)),
            3 => {
                let runs = (0..3).map(|_| [["*", ""][random.below(2)], piece(random)].concat());
                Constraint::Pattern(runs.collect::<String>() + ["*", ""][random.below(2)])
            }
            _ => Constraint::Pattern((0..4).map(|_| piece(random)).collect()),
        }
    }

    #[test]
    fn knowledge_clashes_exactly_when_no_string_fits_and_the_row_named_is_to_blame() {
        let (language, mut random) = (Language::default(), Random::new(15));
        let strings: Vec<_> = (0..256).map(|code| language.word(&string(code))).collect();
        let mut kinds = [0; 4];
        for case in 0..2000 {
            let secret = &strings[random.below(256)].letters;
            let mut clue = |_| {
                let guess = strings[random.below(256)].letters.clone();
                let pattern = score(&guess, secret);
                ScoredGuess { guess, pattern }
            };
            let clues: Vec<_> = (0..case % 4).map(&mut clue).collect();
            let given: Vec<_> = (0..=case % 3).map(|_| constraint(&mut random)).collect();
            let known = Constraints::new(&language, given).unwrap();
            let some_fits = |clues: &[ScoredGuess]| {
                let mut alike =
                    (strings.iter()).filter(|word| known.allow(&word.spelling, &word.letters));
                alike.any(|word| clues.iter().all(|clue| clue.fits(&word.letters)))
            };
            let loose = Loose {
                known: &known,
                alphabet: &LETTERS.map(Letter::from),
                length: 4,
                language: &language,
            };
            let (kind, holds) = match loose.clash(&clues) {
                None => (0, some_fits(&clues)),
                Some(Clash::Itself) => (1, !some_fits(&[])),
                Some(Clash::Row(row, _)) => (2, some_fits(&[]) && !some_fits(&clues[row..=row])),
                Some(Clash::Rows(row)) => {
                    (3, some_fits(&clues[..row]) && !some_fits(&clues[..=row]))
                }
            };
            assert!(holds, "{:?} {clues:?}", known.given());
            kinds[kind] += 1;
        }
        assert!(kinds.iter().all(|&cases| cases >= 10), "{kinds:?}");
    }
}
