//! Nudges towards the secret, from vague to strong, for every game that has one.
//!
//! A nudge is a statement about a word. Where the shell holds no secret, it is the statement that
//! the likeliest share of the candidates agree on, with that share.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use super::blank::{Blank, blanked};
use super::round::Round;
use crate::engine::{BoardState, Colour, Listing, Options, Part, Secret, View};
use crate::error::{Result, fail};
use crate::prose::{count, percent};
use crate::words::{Constraints, Language, Letter, Word};

/// Those of the Latin, Greek and Cyrillic scripts, without their accents.
const VOWELS: &str = "aeiouæøœıαεηιουωаеиоуыэюяіє";

/// One nudge.
#[derive(Clone, Debug, PartialEq)]
pub struct Clue {
    /// What it says, and how sure that is unless it is certain.
    pub text: String,
    /// The chance that it is true.
    pub chance: f64,
}

impl Clue {
    fn new(statement: String, chance: f64) -> Self {
        let text = match percent(chance) {
            sure if sure == percent(1.0) => statement,
            sure => format!("{statement} ({sure} sure)"),
        };
        Self { text, chance }
    }
}

impl Round {
    /// The clues that have been given, the latest last. `undo` cannot take one back.
    pub fn clues(&self) -> &[String] {
        &self.clues
    }

    /// Notes `clues` as given already.
    pub fn recall_clues(&mut self, clues: &[String]) {
        self.clues.extend_from_slice(clues);
    }

    /// The vaguest clue that has not been given, or else the strongest again; and how many more
    /// there are at this position.
    pub fn clue(&mut self) -> Result<(Clue, usize)> {
        let all = all(self)?;
        // A quiz's caption shows the list's own clue already, on as many lines as it takes.
        let bare = |text: &str| text.split_whitespace().collect::<String>();
        let caption: String =
            (self.caption().iter().flatten().map(|(_, text)| bare(text))).collect();
        let is_new = |text: &String| !self.clues.contains(text) && !caption.ends_with(&bare(text));
        let mut fresh = all.iter().filter(|clue| is_new(&clue.text));
        let next = fresh.next().unwrap_or(&all[all.len() - 1]).clone();
        let more = fresh.count();
        self.clues.retain(|given| *given != next.text);
        self.clues.push(next.text.clone());
        Ok((next, more))
    }
}

/// Every nudge that `round` has at its position, from vague to strong, board after board.
fn all(round: &Round) -> Result<Vec<Clue>> {
    round.expect_move()?;
    let own = round.position().analysis().map(|game| game.clues());
    let own = own.transpose()?.unwrap_or_default();
    let mut clues = Vec::new();
    for target in targets(round) {
        let mut more = Vec::from_iter(target.meaning(round));
        if own.is_empty() {
            more.extend(target.shape().into_iter().chain(target.letter()));
        }
        clues.extend(more.into_iter().map(|clue| Clue {
            text: format!("{}{}", target.label, clue.text),
            ..clue
        }));
    }
    clues.extend(own.into_iter().map(|text| Clue::new(text, 1.0)));
    match round.setup().info.secret {
        _ if !clues.is_empty() => Ok(clues),
        Secret::None => fail!(
            "{} has no clue to give here. Try `hint`.",
            round.setup().game
        ),
        _ => fail!("There is no word to give a clue to. If the feedback was mistyped, `undo` it."),
    }
}

/// One secret, as far as the shell knows it.
struct Target {
    /// "Board 2: " where there are several.
    label: String,
    /// What it may be, with the chances, likeliest first. There is at least one.
    words: Vec<(Word, f64)>,
    /// The places whose letters the player can see.
    seen: BTreeSet<usize>,
    /// What the player has said of it.
    told: Constraints,
    language: Language,
}

fn targets(round: &Round) -> Vec<Target> {
    let (facts, view) = (round.position().facts(), round.view(&Options::default()));
    let (secrets, language) = (&round.deal().secrets, round.setup().language());
    let target = |label, words: Vec<(&str, f64)>, board| Target {
        label,
        told: told(round, board),
        words: Vec::from_iter((words.iter()).map(|&(text, chance)| (language.word(text), chance))),
        seen: seen(&view, board),
        language: language.clone(),
    };
    if let ([phrase], [_, _, ..]) = (&secrets[..], &facts.boards[..]) {
        return vec![target(String::new(), vec![(phrase, 1.0)], None)];
    }
    let is_drawn = round.setup().info.secret == Secret::Drawn;
    let boards = facts.boards.iter().enumerate();
    let open = boards.filter(|(_, board)| board.state == BoardState::Open);
    let targets = open.filter_map(|(index, board)| {
        let words = match secrets.get(index) {
            Some(secret) if is_drawn => vec![(&**secret, 1.0)],
            _ if facts.listing == Listing::Secrets => board.candidates.chances(),
            _ => Vec::new(),
        };
        let several = facts.boards.len() > 1;
        let label = several.then(|| format!("{}: ", board.label));
        let board = several.then_some(index);
        (!words.is_empty()).then(|| target(label.unwrap_or_default(), words, board))
    });
    targets.collect()
}

/// The loose knowledge of one `board` of several.
fn told(round: &Round, board: Option<usize>) -> Constraints {
    let known = (round.known().iter()).filter(|known| known.board == board.unwrap_or(0));
    let given = known.flat_map(|known| known.constraints.clone());
    Constraints::new(round.setup().language(), given).unwrap_or_default()
}

/// The places that `view` shows in a mask or as green tiles, on one `board` of several.
fn seen(view: &View, board: Option<usize>) -> BTreeSet<usize> {
    let mut seen = BTreeSet::new();
    for part in &view.parts {
        let Part::Mask(mask) = part else { continue };
        let mut words = mask.cells.split(|cell| cell.as_deref() == Some(" "));
        let cells = board.map_or(Some(&mask.cells[..]), |board| words.nth(board));
        let cells = cells.unwrap_or_default();
        seen.extend((0..cells.len()).filter(|&place| cells[place].is_some()));
    }
    let grid = view.grids().get(board.unwrap_or(0));
    for row in grid.iter().flat_map(|grid| &grid.rows) {
        // A coloured cell without a sign is a peg, whose colour is no feedback.
        let green = (row.cells.iter().enumerate())
            .filter(|(_, cell)| cell.colour == Some(Colour::Green) && cell.sign.is_some());
        seen.extend(green.map(|(place, _)| place));
    }
    seen
}

/// Whether `letter` is a vowel, in a script where that is plain.
fn is_vowel(letter: Letter) -> Option<bool> {
    let text = letter.to_string();
    let base = text.nfd().next().filter(|base| base.is_alphabetic())?;
    // Й decomposes into И and a mark.
    (base < '\u{530}').then(|| VOWELS.contains(base) && text != "й")
}

impl Target {
    fn likeliest(&self) -> &Word {
        &self.words[0].0
    }

    /// The likeliest of the `answers` that its words give, with its chance; ties go to the least.
    fn vote<T: Ord>(&self, answer: impl Fn(&[Letter]) -> T) -> Option<(T, f64)> {
        let mut votes = BTreeMap::new();
        for (word, chance) in &self.words {
            *votes.entry(answer(&word.letters)).or_insert(0.0) += chance;
        }
        (votes.into_iter()).min_by(|left, right| right.1.total_cmp(&left.1))
    }

    /// The list's own clue.
    fn meaning(&self, round: &Round) -> Option<Clue> {
        let (setup, (word, chance)) = (round.setup(), &self.words[0]);
        let lists = [&setup.words, &setup.phrases];
        let clue = lists.iter().find_map(|list| list.clue(&word.spelling))?;
        let blank = Blank::of(&setup.info);
        Some(Clue::new(
            blanked(clue, &word.spelling, &self.language, blank),
            *chance,
        ))
    }

    /// How many vowels it has, and whether a letter is repeated.
    fn shape(&self) -> Vec<Clue> {
        let letters = &self.likeliest().letters;
        let has_vowels = letters.iter().any(|&letter| is_vowel(letter).is_some());
        let is_latin = letters.iter().any(|letter| letter.to_string().is_ascii());
        let mut clues = Vec::new();
        if has_vowels {
            let vowels = self.vote(|word| {
                let vowels = word
                    .iter()
                    .filter(|&&letter| is_vowel(letter) == Some(true));
                vowels.count()
            });
            clues.extend(vowels.map(|(vowels, chance)| {
                let but_y = if is_latin { ", not counting Y" } else { "" };
                Clue::new(format!("It has {}{but_y}.", count(vowels, "vowel")), chance)
            }));
        }
        if !letters.contains(&' '.into()) {
            let repeats = self.vote(|word| {
                let is_repeat = |place: usize| word[..place].contains(&word[place]);
                let is_double = word.windows(2).any(|pair| pair[0] == pair[1]);
                (is_double, (0..word.len()).any(is_repeat))
            });
            let is_word = letters.iter().any(|letter| letter.is_alphabetic());
            let unit = if is_word { "letter" } else { "symbol" };
            clues.extend(repeats.map(|(repeats, chance)| {
                let statement = match repeats {
                    (true, _) => format!("It has a double {unit}."),
                    (false, true) => format!("It repeats a {unit}, but not side by side."),
                    (false, false) => format!("It repeats no {unit}."),
                };
                Clue::new(statement, chance)
            }));
        }
        clues
    }

    /// The hidden letter that is surest, unless it is all that is hidden.
    fn letter(&self) -> Option<Clue> {
        let letters = &self.likeliest().letters;
        let is_open = |place| self.told.permits('?'.into(), place, letters.len());
        let hidden =
            (0..letters.len()).filter(|&place| !self.seen.contains(&place) && is_open(place));
        let hidden: Vec<_> = hidden.collect();
        let distinct: BTreeSet<_> = hidden.iter().map(|&place| letters[place]).collect();
        if distinct.len() < 2 {
            return None;
        }
        let votes = hidden.into_iter().filter_map(|place| {
            let (letter, chance) = self.vote(|word| word.get(place).copied())?;
            Some((place, letter?, chance))
        });
        let (place, letter, chance) = votes.min_by(|left, right| right.2.total_cmp(&left.2))?;
        let words: Vec<_> = letters[..place].split(|&gap| gap == ' '.into()).collect();
        let of_word = (letters.contains(&' '.into())).then(|| format!(" of word {}", words.len()));
        let statement = format!(
            "It has {} in position {}{}.",
            self.language.uppercase(&letter.to_string()),
            words.last()?.len() + 1,
            of_word.unwrap_or_default(),
        );
        Some(Clue::new(statement, chance))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vowels_are_told_in_three_scripts_and_no_other() {
        let vowels =
            |word| Vec::from_iter(Language::default().letters(word).into_iter().map(is_vowel));
        assert_eq!(
            vowels("éyйёώβ"),
            [true, false, false, true, true, false].map(Some)
        );
        assert_eq!(vowels("ש7"), [None, None]);
    }
}
