//! What can be asked of a word: for `find`, for what a player knows, and for a puzzle's rules.

use std::fmt;
use std::ops::RangeInclusive;

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::pattern::{self, Pattern};
use crate::error::{Error, Result, fail};
use crate::prose::count;
use crate::words::{Language, Letter};

/// One demand on a word, as it was typed. It is shown as the words of a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Constraint {
    /// The whole word: `?`, `_` and `.` are one letter, `*` any run, `[abc]` one of these.
    Pattern(String),
    /// It has these letters, each at least as often as it stands here.
    Has(String),
    /// It has none of these letters. One that `Has` asks for is limited instead: with `e` there,
    /// `ee` here leaves exactly one.
    Not(String),
    /// It has none of these letters at this place, counted from 1.
    NotAt(String, usize),
    /// Its length is from the first number to the second.
    Length(usize, usize),
    /// It can be laid from this rack, each letter at most once; `?` is a blank.
    From(String),
    /// It has only these letters, each any number of times.
    Only(String),
    /// This regular expression matches somewhere in its spelling.
    Regex(String),
}

impl Constraint {
    /// Reads a length: `5`, `4-7`, or `4-` and `-7` with an open end.
    pub fn length(text: &str) -> Result<Self> {
        let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
        let number = |text: &str, open| {
            if text.is_empty() {
                Ok(open)
            } else {
                text.parse()
            }
        };
        match (number(least, 1), number(most, usize::MAX)) {
            (Ok(least), Ok(most)) if least <= most && most > 0 => Ok(Self::Length(least, most)),
            _ => fail!("`{text}` is no length. Give a number such as 5, or a range such as 4-7."),
        }
    }

    /// Reads letters and the place where they are not: `e:5`.
    pub fn not_at(text: &str) -> Result<Self> {
        match text
            .rsplit_once(':')
            .map(|(letters, place)| (letters, place.parse()))
        {
            Some((letters, Ok(place @ 1..))) if !letters.is_empty() => {
                Ok(Self::NotAt(letters.to_owned(), place))
            }
            _ => fail!(
                "`{text}` is not a letter and its place. Write e:5 for an E that is not fifth."
            ),
        }
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pattern(pattern) => pattern.fmt(f),
            Self::Has(letters) => write!(f, "--has {letters}"),
            Self::Not(letters) => write!(f, "--not {letters}"),
            Self::NotAt(letters, place) => write!(f, "--not-at {letters}:{place}"),
            Self::Length(least, usize::MAX) => write!(f, "--length {least}-"),
            Self::Length(least, most) if least == most => write!(f, "--length {least}"),
            Self::Length(least, most) => write!(f, "--length {least}-{most}"),
            Self::From(rack) => write!(f, "--from {rack}"),
            Self::Only(letters) => write!(f, "--only {letters}"),
            Self::Regex(regex) => write!(f, "--regex {regex}"),
        }
    }
}

/// A constraint, or a part of one, in a language's letters.
#[derive(Clone, Debug)]
enum Test {
    Pattern(Pattern, String),
    AtLeast(Letter, usize),
    AtMost(Letter, usize),
    NotAt(Letter, usize),
    Length(RangeInclusive<usize>),
    Rack { letters: Vec<Letter>, blanks: usize },
    Only(Vec<Letter>),
    Regex(Regex),
}

fn copies(letter: Letter, letters: &[Letter]) -> usize {
    letters.iter().filter(|&&other| other == letter).count()
}

/// The letters of `word` that `rack` has no copy left for.
fn lacking(word: &[Letter], rack: &[Letter]) -> impl Iterator<Item = Letter> {
    let lacks = |&place: &usize| copies(word[place], &word[..=place]) > copies(word[place], rack);
    (0..word.len()).filter(lacks).map(|place| word[place])
}

impl Test {
    fn passes(&self, spelling: &str, word: &[Letter]) -> bool {
        match self {
            Self::Pattern(pattern, _) => pattern.fits(word),
            Self::AtLeast(letter, least) => copies(*letter, word) >= *least,
            Self::AtMost(letter, most) => copies(*letter, word) <= *most,
            Self::NotAt(letter, place) => word.get(place.wrapping_sub(1)) != Some(letter),
            Self::Length(lengths) => lengths.contains(&word.len()),
            Self::Rack { letters, blanks } => (lacking(word, letters).enumerate())
                .all(|(used, letter)| used < *blanks && letter.is_alphabetic()),
            Self::Only(letters) => word.iter().all(|letter| letters.contains(letter)),
            Self::Regex(regex) => regex.is_match(spelling),
        }
    }

    /// Why `word`, which fails, does so.
    fn objection(&self, word: &[Letter], language: &Language) -> String {
        let capital = |letter: &Letter| language.uppercase(&letter.to_string());
        let first = |letter: Option<Letter>| letter.as_ref().map(capital).unwrap_or_default();
        match self {
            Self::Pattern(_, typed) => format!("does not fit {typed}"),
            Self::AtLeast(letter, 1) => format!("has no {}", capital(letter)),
            Self::AtLeast(letter, least) => {
                format!("has {} fewer than {least} times", capital(letter))
            }
            Self::AtMost(letter, 0) => format!("has the letter {}", capital(letter)),
            Self::AtMost(letter, most) => {
                format!("has {} more than {}", capital(letter), count(*most, "time"))
            }
            Self::NotAt(letter, place) => format!("has {} in place {place}", capital(letter)),
            Self::Length(lengths) if word.len() < *lengths.start() => {
                format!("is shorter than {}", count(*lengths.start(), "letter"))
            }
            Self::Length(lengths) => format!("is longer than {}", count(*lengths.end(), "letter")),
            Self::Rack { letters, .. } => format!(
                "needs one {} more than there is",
                first(lacking(word, letters).last())
            ),
            Self::Only(letters) => {
                let stray = word
                    .iter()
                    .copied()
                    .find(|letter| !letters.contains(letter));
                format!("has {}, which is not among the letters", first(stray))
            }
            Self::Regex(regex) => format!("does not match {regex}"),
        }
    }
}

/// Constraints that have been checked, and are ready to test words. The default allows every word.
///
/// To store them, store what [`Constraints::given`] returns.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    language: Language,
    given: Vec<Constraint>,
    tests: Vec<Test>,
}

/// What every allowed word is sure to be like, so that an index can pass over most others.
pub(super) struct Outline {
    pub lengths: RangeInclusive<usize>,
    /// It begins with this.
    pub first: Option<Letter>,
    /// It has every one of these.
    pub required: Vec<Letter>,
    /// It has no letters but these, except for so many.
    pub permitted: Option<(Vec<Letter>, usize)>,
}

impl Constraints {
    /// Reads the `given` constraints in the letters of `language`. An error shows the faulty place.
    pub fn new(language: &Language, given: impl IntoIterator<Item = Constraint>) -> Result<Self> {
        let given: Vec<_> = given.into_iter().collect();
        let letters = |text| pattern::letters(text, false, language);
        let mut required = Vec::new();
        for constraint in &given {
            if let Constraint::Has(text) = constraint {
                required.extend(letters(text)?);
            }
        }
        let mut tests = Vec::new();
        for constraint in &given {
            match constraint {
                Constraint::Pattern(text) => {
                    tests.push(Test::Pattern(Pattern::parse(text, language)?, text.clone()))
                }
                Constraint::Has(text) => {
                    let all = letters(text)?;
                    tests.extend(
                        all.iter()
                            .map(|&letter| Test::AtLeast(letter, copies(letter, &all))),
                    );
                }
                Constraint::Not(text) => {
                    let all = letters(text)?;
                    let most = |letter| {
                        if required.contains(&letter) {
                            copies(letter, &all) - 1
                        } else {
                            0
                        }
                    };
                    tests.extend(all.iter().map(|&letter| Test::AtMost(letter, most(letter))));
                }
                Constraint::NotAt(text, place) => {
                    tests.extend(
                        letters(text)?
                            .iter()
                            .map(|&letter| Test::NotAt(letter, *place)),
                    );
                }
                Constraint::Length(least, most) => tests.push(Test::Length(*least..=*most)),
                Constraint::From(text) => {
                    let rack = pattern::letters(text, true, language)?.into_iter();
                    let (blanks, letters): (Vec<_>, _) =
                        rack.partition(|&tile| pattern::is_blank(tile));
                    let blanks = blanks.len();
                    tests.push(Test::Rack { letters, blanks });
                }
                Constraint::Only(text) => tests.push(Test::Only(letters(text)?)),
                Constraint::Regex(text) => tests.push(Test::Regex(regex(text, language)?)),
            }
        }
        let language = language.clone();
        Ok(Self {
            language,
            given,
            tests,
        })
    }

    /// These constraints and `more`.
    pub fn and(&self, more: impl IntoIterator<Item = Constraint>) -> Result<Self> {
        Self::new(&self.language, self.given.iter().cloned().chain(more))
    }

    /// The constraints as they were given.
    pub fn given(&self) -> &[Constraint] {
        &self.given
    }

    /// Whether they allow the word with this `spelling` and these `letters`.
    pub fn allow(&self, spelling: &str, letters: &[Letter]) -> bool {
        self.tests.iter().all(|test| test.passes(spelling, letters))
    }

    /// Why they rule `word` out, as the rest of a sentence that begins with it: `has no E`.
    /// The earliest constraint that it breaks is the one named.
    pub fn objection(&self, word: &str) -> Option<String> {
        let word = self.language.word(word);
        let failed =
            (self.tests.iter()).find(|test| !test.passes(&word.spelling, &word.letters))?;
        Some(failed.objection(&word.letters, &self.language))
    }

    /// Whether their patterns and places leave room for `letter` at `place`, counted from 0, in a
    /// word of `length` letters.
    pub(crate) fn permits(&self, letter: Letter, place: usize, length: usize) -> bool {
        self.tests.iter().all(|test| match test {
            Test::Pattern(pattern, _) => pattern.permits(letter, place, length),
            Test::NotAt(barred, at) => (*barred, *at) != (letter, place + 1),
            _ => true,
        })
    }

    /// How often a word has `letter`, as far as their patterns and counts tell.
    pub(crate) fn copies(&self, letter: Letter) -> RangeInclusive<usize> {
        let (mut least, mut most) = (0, usize::MAX);
        for test in &self.tests {
            match test {
                Test::Pattern(pattern, _) => {
                    least = least.max(pattern.letters().filter(|&own| own == letter).count());
                }
                Test::AtLeast(own, bound) if *own == letter => least = least.max(*bound),
                Test::AtMost(own, bound) if *own == letter => most = most.min(*bound),
                _ => {}
            }
        }
        least..=most
    }

    pub(super) fn outline(&self) -> Outline {
        let (mut least, mut most) = (0, usize::MAX);
        let mut narrow = |lengths: RangeInclusive<usize>| {
            (least, most) = (least.max(*lengths.start()), most.min(*lengths.end()));
        };
        let (mut first, mut required, mut permitted) = (None, Vec::new(), None);
        for test in &self.tests {
            match test {
                Test::Pattern(pattern, _) => {
                    narrow(pattern.lengths());
                    first = first.or(pattern.first());
                    required.extend(pattern.letters());
                }
                Test::AtLeast(letter, _) => required.push(*letter),
                Test::Length(lengths) => narrow(lengths.clone()),
                Test::Rack { letters, blanks } => {
                    narrow(0..=letters.len() + blanks);
                    permitted = Some((letters.clone(), *blanks));
                }
                Test::Only(letters) => permitted = Some((letters.clone(), 0)),
                Test::AtMost(..) | Test::NotAt(..) | Test::Regex(_) => {}
            }
        }
        let lengths = least..=most;
        Outline {
            lengths,
            first,
            required,
            permitted,
        }
    }
}

fn regex(text: &str, language: &Language) -> Result<Regex> {
    // The library ignores case by Unicode's default, which is not that of Turkish.
    let composed: String = text.nfc().collect();
    let composed = composed
        .replace('İ', "i")
        .replace('I', &language.lowercase("I"));
    let regex = RegexBuilder::new(&composed).case_insensitive(true).build();
    regex.map_err(|error| Error::new(format!("The regular expression needs mending.\n{error}")))
}
