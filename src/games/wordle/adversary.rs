//! Absurdle's side of the game: it has no word, and keeps as many as it can.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::board::WordleBoard;
use super::position::Rules;
use crate::error::Result;
use crate::solver::absurdle::{Adversary, Remaining, Step, Steps};
use crate::solver::{self, Clue, Measure, Pattern, Problem, Tile, score};
use crate::watch::Watch;
use crate::words::{Letter, WordId, WordSet};

/// With more pairs of guess and candidate than this, only a shortlist of guesses is rated.
const MOST_PAIRS: usize = 200_000_000;
const SHORTLIST: usize = 64;
/// Hint a guess takes about as long as this many more candidates would.
const WORK_PER_GUESS: usize = 300;

/// The pattern that keeps the most candidates, and among those tells the least.
pub fn dodge(candidates: &WordSet, guess: &[Letter]) -> Pattern {
    let mut groups = BTreeMap::<Pattern, usize>::new();
    for &id in candidates.ids() {
        *groups
            .entry(score(guess, candidates.lexicon().letters(id)))
            .or_default() += 1;
    }
    let worst = groups.into_iter().min_by_key(|&(pattern, size)| {
        let of_kind = |kind| {
            pattern
                .tiles(guess.len())
                .iter()
                .filter(|&&tile| tile == kind)
                .count()
        };
        (
            Reverse(size),
            of_kind(Tile::Correct),
            of_kind(Tile::Misplaced),
            pattern,
        )
    });
    worst.map_or(Pattern(0), |(pattern, _)| pattern)
}

impl Adversary for Rules {
    fn steps(&self, remaining: &Remaining, watch: &Watch) -> Result<Steps> {
        let (words, guesses) = (remaining.candidates.len(), remaining.allowed.len());
        let problem = Problem {
            space: &self.space,
            candidates: remaining.candidates.ids(),
            allowed: remaining.allowed.ids(),
            mode: self.mode,
            guesses_left: None,
        };
        let is_complete = words * guesses <= MOST_PAIRS;
        let top = if is_complete { guesses } else { SHORTLIST };
        let ratings = solver::rank(&problem, Measure::Minimax, top, watch)?.hints;
        let most_groups = ratings.iter().map(|rating| rating.groups).max();
        let most_groups = most_groups.filter(|_| is_complete).unwrap_or(u32::MAX);
        let useful = ratings.iter().filter(|rating| rating.groups > 1);
        let listed = useful.map(|rating| Step {
            guess: rating.guess,
            cost: 1,
            floor: fewest_guesses(rating.largest_group, most_groups),
        });
        Ok(Steps {
            listed: listed.collect(),
            is_complete,
            work: (guesses * (words + WORK_PER_GUESS)) as u64,
        })
    }

    fn after(&self, remaining: &Remaining, guess: WordId) -> Remaining {
        let guess = self.space.lexicon().letters(guess).to_vec();
        let pattern = dodge(&remaining.candidates, &guess);
        let mut board = WordleBoard {
            legal: remaining.allowed.clone(),
            ..WordleBoard::new(remaining.candidates.clone())
        };
        board.narrow(&Clue { guess, pattern }, &self.space, self.mode);
        Remaining {
            candidates: board.candidates,
            allowed: board.legal,
        }
    }

    fn last_cost(&self) -> u32 {
        1
    }

    /// Generous, since a proof nearly always ends the search long before.
    fn hint_work(&self) -> u64 {
        300_000_000
    }
}

/// The largest of at most `most_groups` groups keeps at least its share of the `words`, and the
/// last word takes a guess of its own.
fn fewest_guesses(words: u32, most_groups: u32) -> u32 {
    let shrink = |&words: &u32| (words > 1).then(|| words.div_ceil(most_groups));
    std::iter::successors(Some(words), shrink).count() as u32
}
