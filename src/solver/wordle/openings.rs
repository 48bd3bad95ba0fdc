//! The first hints on the shipped list, which take longer than any other and never change.
//!
//! `openings.txt` is what the search finds. The test below finds it again, and with
//! `SNAPSHOTS=overwrite` writes it anew.

use crate::hash::stable_hash;
use crate::solver::{Hint, Hints, Problem, rate};

/// A line for each move, best first: the position's fingerprint, the size of the search's sample
/// or `-`, the word, and its expected guesses, worst case and chance of winning.
static OPENINGS: &str = include_str!("openings.txt");

/// Smaller positions are quick to search, and so not worth a fingerprint.
const FEWEST_CANDIDATES: usize = 10_000;

/// The stored hints for `problem`, if there are `top` of them.
pub(super) fn find(problem: &Problem, top: usize) -> Option<Hints> {
    if problem.candidates.len() < FEWEST_CANDIDATES || !problem.space.is_wordle() {
        return None;
    }
    let (lexicon, fingerprint) = (problem.space.lexicon(), fingerprint(problem));
    let (mut hints, mut sampled) = (Vec::new(), None);
    let moves = (OPENINGS.lines()).filter_map(|line| line.strip_prefix(&fingerprint));
    for line in moves.take(top) {
        let fields: Vec<_> = line.split_whitespace().collect();
        let [sample, word, expected, worst, win_chance] = fields.try_into().ok()?;
        sampled = sample.parse().ok();
        hints.push(Hint {
            expected: expected.parse().ok(),
            worst: worst.parse().ok(),
            win_chance: win_chance.parse().ok(),
            ..rate(problem, lexicon.find(&lexicon.language().letters(word))?)
        });
    }
    (hints.len() == top).then_some(Hints {
        hints,
        proven: false,
        sampled,
    })
}

/// A hash of all that a hint for Wordle depends on: the rules, the words and the weights.
fn fingerprint(problem: &Problem) -> String {
    let lexicon = problem.space.lexicon();
    let rules = format!(
        "{:?} {:?} {:?}",
        problem.mode,
        problem.guesses_left,
        lexicon.language().code()
    );
    let allowed = (problem.allowed.iter()).flat_map(|&word| lexicon.spelling(word).bytes());
    let candidates = (problem.candidates.iter())
        .flat_map(|&word| [word.0, lexicon.weight(word)])
        .flat_map(u32::to_le_bytes);
    let hash = stable_hash(rules.bytes().chain(allowed).chain(candidates));
    format!("{hash:016x}")
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;
    use std::path::Path;
    use std::sync::Arc;

    use super::*;
    use crate::platform::Watch;
    use crate::solver::wordle::hint::search;
    use crate::solver::{Mode, Space};
    use crate::words::{Entry, Lexicon, WordId, shipped};

    /// As many as the search tries; more would be found in another way.
    const MOVES: usize = 6;

    fn opening<'a>(space: &'a Space, words: &'a [WordId], mode: Mode) -> Problem<'a> {
        Problem {
            space,
            candidates: words,
            allowed: words,
            mode,
            guesses_left: Some(6),
        }
    }

    #[test]
    fn the_stored_openings_are_what_the_search_finds() {
        let space = Space::wordle(shipped::english().lexicon(5));
        let words: Vec<_> = space.lexicon().ids().collect();
        let (mut file, mut are_read_back) = (String::new(), true);
        for mode in [Mode::Normal, Mode::Hard, Mode::Ultra] {
            let problem = opening(&space, &words, mode);
            let found = search(&problem, MOVES, &Watch::default()).unwrap();
            let sample = found
                .sampled
                .map_or("-".to_owned(), |size| size.to_string());
            for hint in &found.hints {
                let (position, word) =
                    (fingerprint(&problem), space.lexicon().spelling(hint.guess));
                let (expected, worst) = (hint.expected.unwrap(), hint.worst.unwrap());
                let win_chance = hint.win_chance.unwrap();
                _ = writeln!(
                    file,
                    "{position} {sample} {word} {expected} {worst} {win_chance}"
                );
            }
            are_read_back &= find(&problem, MOVES) == Some(found);
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/solver/wordle/openings.txt");
        snapbox::assert_data_eq!(&file, snapbox::Data::read_from(&path, None).raw());
        // A file that has just been written anew is not the one that was built in.
        assert!(are_read_back || file != OPENINGS);
    }

    #[test]
    fn any_other_position_is_searched() {
        let lexicon = shipped::english().lexicon(5);
        let words: Vec<_> = lexicon.ids().collect();
        let space = Space::wordle(Arc::clone(&lexicon));
        let usual = opening(&space, &words, Mode::Normal);
        assert_eq!(find(&usual, 1).map(|found| found.hints.len()), Some(1));
        assert_eq!(find(&usual, MOVES + 1), None);

        let unweighted = words
            .iter()
            .map(|&word| Entry::plain(lexicon.spelling(word)));
        let unweighted = Space::wordle(Arc::new(Lexicon::new(
            lexicon.language().clone(),
            unweighted,
        )));
        let others = [
            opening(&unweighted, &words, Mode::Normal),
            Problem {
                guesses_left: Some(5),
                ..usual
            },
            Problem {
                candidates: &words[1..],
                ..usual
            },
        ];
        assert!(others.iter().all(|other| find(other, 1).is_none()));
    }
}
