//! Hiding a word in its own clue, which may be an example sentence.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use crate::engine::Info;
use crate::words::Language;
use crate::words::inflection::are_forms;

/// What stands for a hidden word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blank {
    /// A dash for each letter.
    EachLetter,
    /// Four dashes, which tell nothing of its length.
    Fixed,
}

impl Blank {
    /// The one that suits a game.
    pub fn of(info: &Info) -> Self {
        if info.is_test {
            Self::Fixed
        } else {
            Self::EachLetter
        }
    }
}

/// A text in cells, each with its letters as they are compared.
struct Spelled<'a> {
    cells: Vec<&'a str>,
    letters: Vec<String>,
    /// The cells of each word. In a script without capitals, which may run words together, of each letter.
    words: Vec<Range<usize>>,
}

impl<'a> Spelled<'a> {
    fn new(text: &'a str, language: &Language) -> Self {
        let bare = |cell: &&str| -> String {
            let small = language.lowercase(cell).to_uppercase().to_lowercase();
            (small
                .nfd()
                .filter(|&c| c.is_alphanumeric() && !is_combining_mark(c)))
            .collect()
        };
        let cells = Vec::from_iter(text.graphemes(true));
        let letters = Vec::from_iter(cells.iter().map(bare));
        let joins = |at: usize| letters[at].contains(|c: char| c.is_lowercase() || c.is_numeric());
        let mut words = Vec::<Range<usize>>::new();
        for at in (0..cells.len()).filter(|&at| !letters[at].is_empty()) {
            match words.last_mut() {
                Some(word) if word.end == at && joins(at) && joins(at - 1) => word.end += 1,
                _ => words.push(at..at + 1),
            }
        }
        Self {
            cells,
            letters,
            words,
        }
    }

    fn text(&self, cells: &Range<usize>) -> String {
        self.letters[cells.clone()].concat()
    }

    /// The cells of `word` that spell `part`.
    fn find(&self, word: &Range<usize>, part: &str) -> Option<Range<usize>> {
        let from = |start| (start + 1..=word.end).map(move |end| start..end);
        (word.clone().flat_map(from)).find(|cells| self.text(cells) == part)
    }
}

/// `clue` with a blank for `entry` and for each of its inflections, whatever their accents, hyphens and spaces.
pub fn blanked(clue: &str, entry: &str, language: &Language, blank: Blank) -> String {
    let (clue, entry) = (Spelled::new(clue, language), Spelled::new(entry, language));
    let (mut shown, mut next) = (String::new(), 0);
    for first in 0..clue.words.len() {
        let hidden = (clue.words[first].start >= next)
            .then(|| hidden(&clue, first, &entry, language.code()));
        if let Some(cells) = hidden.flatten() {
            shown += &clue.cells[next..cells.start].concat();
            shown += &"_".repeat(if blank == Blank::Fixed {
                4
            } else {
                cells.len()
            });
            next = cells.end;
        }
    }
    shown + clue.cells[next..].concat().as_str()
}

/// The cells to hide, if `entry` begins at the clue's word number `first`.
fn hidden(
    clue: &Spelled,
    first: usize,
    entry: &Spelled,
    code: Option<&str>,
) -> Option<Range<usize>> {
    let (wanted, words) = (entry.letters.concat(), &clue.words[first..]);
    let up_to = |word: &Range<usize>| words[0].start..word.end;
    let is_one =
        |cells: &Range<usize>| entry.words.len() > 1 || !clue.cells[cells.clone()].contains(&" ");
    let mut spans = words
        .iter()
        .take(entry.words.len() + 1)
        .map(up_to)
        .filter(is_one);
    if let Some(cells) = spans.find(|cells| are_forms(&clue.text(cells), &wanted, code)) {
        // A regular ending stays, so that the sentence can still be read.
        let stem = wanted
            .char_indices()
            .last()
            .map_or("", |(at, _)| &wanted[..at]);
        let stem = [&wanted, stem].into_iter().find_map(|part| {
            (cells.clone().map(|last| cells.start..last + 1)).find(|start| clue.text(start) == part)
        });
        return Some(
            stem.filter(|_| clue.text(&cells).len() > wanted.len())
                .unwrap_or(cells),
        );
    }
    let are_alike = |(own, other)| are_forms(&entry.text(own), &clue.text(other), code);
    match words.get(entry.words.len().checked_sub(1)?) {
        Some(last) if entry.words.iter().zip(words).all(are_alike) => Some(up_to(last)),
        _ if is_built_on(&clue.text(&words[0]), &wanted, code) => clue.find(&words[0], &wanted),
        _ => None,
    }
}

/// Whether `word` is plainly made from `base`, and so spells it out: UNHAPPY, or a German compound.
fn is_built_on(word: &str, base: &str, code: Option<&str>) -> bool {
    const LONGEST_WORD: usize = 64;
    let parts = word.split_once(base).filter(|_| word.len() <= LONGEST_WORD);
    parts.is_some_and(|(before, after)| match code {
        Some("de" | "nl") => base.len() >= 5,
        _ => {
            base.len() >= 4
                && ["", "un"].contains(&before)
                && ["", "ly", "ful", "less", "ness"].contains(&after)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::LanguageRules;

    #[test]
    fn a_clue_hides_its_own_word_in_every_form_and_no_other() {
        for (clue, entry, expected) in [
            (
                "Otters swim; an OTTER dives.",
                "otter",
                "_____s swim; an _____ dives.",
            ),
            (
                "Anna and Dan ran an errand",
                "an",
                "Anna and Dan ran __ errand",
            ),
            ("Two libraries in town", "library", "Two ______ies in town"),
            ("One library", "libraries", "One _______"),
            ("Hopping, not hoping", "hop", "___ping, not hoping"),
            (
                "She is making what he made",
                "make",
                "She is ___ing what he ____",
            ),
            ("Sharp knives", "knife", "Sharp ______"),
            ("Geese honk", "goose", "_____ honk"),
            (
                "A cat's catalogue of cattle",
                "cat",
                "A ___'s catalogue of cattle",
            ),
            ("Another mother", "other", "Another mother"),
            (
                "Un cafe\u{301} noir, a CAFE",
                "café",
                "Un ____ noir, a ____",
            ),
            ("Ice cream, icecream", "ice-cream", "_________, ________"),
            (
                "He spilled the beans",
                "spill the beans",
                "He _________________",
            ),
            ("Dont do it", "don't", "____ do it"),
            ("Eine STRASSE", "straße", "Eine _______"),
            ("Smart art", "art", "Smart ___"),
            ("Unhappy", "happy", "Un_____"),
            ("A pen for it", "ape", "A pen for it"),
            ("私は学生です", "学生", "私は__です"),
        ] {
            assert_eq!(
                blanked(clue, entry, &Language::default(), Blank::EachLetter),
                expected
            );
        }
    }

    #[test]
    fn other_languages_have_their_own_endings_and_a_test_tells_no_length() {
        for (code, clue, entry, expected) in [
            (
                "de",
                "Zwei Häuser, ein Hausmeister",
                "haus",
                "Zwei ____er, ein Hausmeister",
            ),
            ("de", "Die Gartentür", "garten", "Die ____tür"),
            ("es", "Las luces cantan", "luz", "Las ____ces cantan"),
            (
                "fr",
                "Les chevaux et le chevalier",
                "cheval",
                "Les ____ux et le chevalier",
            ),
            ("it", "Due gatti", "gatto", "Due ____"),
            ("ru", "Много книг и книгами", "книга", "Много ____ и ____ми"),
        ] {
            let language = Language::new(code, &LanguageRules::default());
            assert_eq!(blanked(clue, entry, &language, Blank::Fixed), expected);
        }
    }
}
