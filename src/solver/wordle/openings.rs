//! The first hints of the shipped games, which take longer than any other and never change.
//!
//! `openings.txt` is what the search finds. The test `openings` of the shell finds it again, and with
//! `SNAPSHOTS=overwrite` writes it anew.

use crate::error::Result;
use crate::hash::{scramble, stable_hash};
use crate::solver::{Hint, Hints, Problem, rate_each};
use crate::words::WordId;

/// A line for each move, best first: the question's fingerprint, the size of the search's sample
/// or `-`, the word, and its expected guesses, worst case and chance of winning.
static OPENINGS: &str = include_str!("openings.txt");

/// Smaller positions are quick to search, and so not worth a fingerprint.
const FEWEST_CANDIDATES: usize = 500;

#[cfg(test)]
thread_local! {
    /// While it is set, it stands in for the file, and what this thread finds is added to it.
    pub static FOUND: std::cell::RefCell<Option<String>> = const { std::cell::RefCell::new(None) };
}

/// What is asked about a position.
#[derive(Clone, Copy)]
pub(super) enum Question {
    /// So many of the best moves.
    Best(usize),
    /// The figures of this move.
    Appraisal(WordId),
}

/// The stored answer to `question` if there is one, and otherwise what `search` finds.
pub(super) fn find_or(
    problem: &Problem,
    question: Question,
    search: impl FnOnce() -> Result<Hints>,
) -> Result<Hints> {
    #[cfg(test)]
    if let Some(mut file) = FOUND.with_borrow(Option::<String>::clone) {
        if let Some(found) = find(&file, problem, question) {
            return Ok(found);
        }
        let found = search()?;
        file.push_str(&written(problem, question, &found));
        assert_eq!(find(&file, problem, question).as_ref(), Some(&found));
        FOUND.set(Some(file));
        return Ok(found);
    }
    find(OPENINGS, problem, question).map_or_else(search, Ok)
}

fn find(file: &str, problem: &Problem, question: Question) -> Option<Hints> {
    if problem.candidates.len() < FEWEST_CANDIDATES {
        return None;
    }
    let (lexicon, fingerprint) = (problem.space.lexicon(), fingerprint(problem, question)?);
    let top = match question {
        Question::Best(top) => top,
        Question::Appraisal(_) => 1,
    };
    let moves = file
        .lines()
        .filter_map(|line| line.strip_prefix(&fingerprint));
    let fields = |line| <[&str; 5]>::try_from(Vec::from_iter(str::split_whitespace(line))).ok();
    let moves = moves.take(top).map(fields).collect::<Option<Vec<_>>>()?;
    let [sample, ..] = moves.get(top - 1)?;
    let guesses = moves
        .iter()
        .map(|[_, word, ..]| lexicon.find(&lexicon.language().letters(word)));
    let ratings = rate_each(problem, &guesses.collect::<Option<Vec<_>>>()?);
    let hint = |(rating, [_, _, expected, worst, win_chance]): (Hint, &[&str; 5])| Hint {
        expected: expected.parse().ok(),
        worst: worst.parse().ok(),
        win_chance: win_chance.parse().ok(),
        ..rating
    };
    Some(Hints {
        hints: ratings.into_iter().zip(&moves).map(hint).collect(),
        proven: false,
        sampled: sample.parse().ok(),
    })
}

#[cfg(test)]
fn written(problem: &Problem, question: Question, found: &Hints) -> String {
    let position = fingerprint(problem, question).unwrap();
    let sample = found
        .sampled
        .map_or("-".to_owned(), |size| size.to_string());
    let line = |hint: &Hint| {
        let word = problem.space.lexicon().spelling(hint.guess);
        let [expected, win_chance] = [hint.expected, hint.win_chance].map(Option::unwrap);
        let worst = hint.worst.unwrap();
        format!("{position} {sample} {word} {expected} {worst} {win_chance}\n")
    };
    found.hints.iter().map(line).collect()
}

/// A hash of all that a hint depends on: the rules, the words and the weights.
fn fingerprint(problem: &Problem, question: Question) -> Option<String> {
    let (lexicon, rule) = (problem.space.lexicon(), problem.space.rule().bytes()?);
    let limits = format!(
        "{:?} {:?} {:?}",
        problem.mode,
        problem.guesses_left,
        lexicon.language().code()
    );
    let allowed = (problem.allowed.iter()).map(|&word| stable_hash(lexicon.spelling(word).bytes()));
    let candidates = (problem.candidates.iter())
        .map(|&word| u64::from(word.0) << 32 | u64::from(lexicon.weight(word)));
    let rules = stable_hash(limits.bytes().chain(rule));
    let appraised = match question {
        Question::Best(_) => None,
        Question::Appraisal(guess) => Some(u64::from(guess.0)),
    };
    let hash = allowed
        .chain(candidates)
        .chain(appraised)
        .fold(rules, |hash, next| scramble(hash ^ next));
    Some(format!("{hash:016x}"))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::solver::{Mode, Space};
    use crate::words::{Entry, Lexicon, shipped};

    #[test]
    fn no_move_is_stored_twice() {
        let moves = std::collections::BTreeSet::from_iter(OPENINGS.lines());
        assert_eq!(moves.len(), OPENINGS.lines().count());
    }

    #[test]
    fn any_other_position_is_searched() {
        let lexicon = shipped::english().lexicon(5);
        let words: Vec<_> = lexicon.ids().collect();
        let usual = Problem {
            space: &Space::wordle(Arc::clone(&lexicon)),
            candidates: &words,
            allowed: &words,
            mode: Mode::Normal,
            guesses_left: Some(6),
        };
        assert_eq!(
            find(OPENINGS, &usual, Question::Best(1)).map(|found| found.hints.len()),
            Some(1)
        );
        assert_eq!(find(OPENINGS, &usual, Question::Best(7)), None);

        let plain = words
            .iter()
            .map(|&word| Entry::plain(lexicon.spelling(word)));
        let unweighted = Space::wordle(Arc::new(Lexicon::new(lexicon.language().clone(), plain)));
        let greens_only = Space::from_tiles(Arc::clone(&lexicon), 2, |a, b| u8::from(a == b));
        let mut others = [usual; 4];
        others[0].space = &unweighted;
        others[1].space = &greens_only;
        others[2].guesses_left = Some(5);
        others[3].candidates = &words[1..];
        assert!(
            others
                .iter()
                .all(|other| find(OPENINGS, other, Question::Best(1)).is_none())
        );
    }
}
