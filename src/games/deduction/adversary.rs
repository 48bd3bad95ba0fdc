//! Absurdle's side of the game: it has no word, and keeps as many as it can.

use std::cmp::Reverse;

use super::board::Board;
use super::input::{Need, SolverInput};
use super::judge::Groups;
use super::state::Rules;
use crate::engine::Mark;
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::adversary::{Adversary, Remaining, Step, Steps};
use crate::solver::{self, Hint, Measure};
use crate::words::{Word, WordId, WordSet};

/// With more pairs of guess and candidate than this, only a shortlist of guesses is rated.
const MOST_PAIRS: usize = 200_000_000;
const SHORTLIST: usize = 64;
/// Rating a guess takes about as long as this many more candidates would.
const WORK_PER_GUESS: usize = 300;
/// How many times as long it takes to see whether each guess keeps the word of a challenge.
const CHALLENGE_WORK: usize = 8;

impl Rules {
    /// The mark that keeps the most candidates, and among those tells the least.
    pub fn dodge(&self, candidates: &WordSet, guess: &Word) -> Result<Mark> {
        let Groups { marks, of_word } = self.judge.split(guess, candidates)?;
        let mut sizes = vec![0; marks.len()];
        of_word.into_iter().for_each(|group| sizes[group] += 1);
        // In Wordle: fewer tiles in the right place, then fewer in the wrong place.
        let telling = |mark: &Mark| match mark {
            Mark::Tiles(tiles) => {
                let mut sorted = tiles.clone();
                sorted.sort_unstable_by_key(|&tile| Reverse(tile));
                sorted
            }
            _ => Vec::new(),
        };
        let groups = marks.into_iter().zip(sizes);
        let kept = groups.min_by_key(|(mark, size)| {
            (
                Reverse(*size),
                *mark == Mark::Won,
                telling(mark),
                mark.clone(),
            )
        });
        Ok(kept.map_or(Mark::Won, |(mark, _)| mark))
    }

    fn reply(&self, remaining: &Remaining, guess: WordId) -> Result<Remaining> {
        let guess = self.judge.word(guess);
        let mut board = Board::new(remaining.candidates.clone(), remaining.allowed.clone());
        board.narrow(
            &guess,
            &self.dodge(&remaining.candidates, &guess)?,
            &self.judge,
            self.mode,
        )?;
        Ok(Remaining {
            candidates: board.candidates,
            allowed: board.legal,
        })
    }
}

impl Adversary for Rules {
    fn steps(&self, remaining: &Remaining, watch: &Watch) -> Result<Steps> {
        let input = SolverInput::new(
            self,
            &[&remaining.candidates],
            &remaining.allowed,
            Need::Hint,
            watch,
        )?;
        let problem = input.problem(self.mode, None);
        let (words, guesses) = (problem.candidates.len(), problem.allowed.len());
        let is_complete = words.saturating_mul(guesses) <= MOST_PAIRS;
        let top = if is_complete { guesses } else { SHORTLIST };
        let ratings = solver::rank(&problem, Measure::Minimax, top, watch)?.hints;
        let is_complete = is_complete && input.caveat.is_none();
        let most_groups = ratings.iter().map(|rating| rating.groups).max();
        let most_groups = most_groups.filter(|_| is_complete).unwrap_or(u32::MAX);
        let keeps = |target: WordId, rating: &Hint| {
            let own = problem.space.outcomes(rating.guess, problem.candidates);
            let own = problem
                .candidates
                .binary_search(&target)
                .ok()
                .map(|at| own.iter().filter(|&&outcome| outcome == own[at]).count());
            own.is_none_or(|size| size == rating.largest_group as usize)
                && self
                    .after(remaining, rating.guess)
                    .candidates
                    .ids()
                    .contains(&target)
        };
        let useful = (ratings.iter())
            .filter(|rating| rating.groups > 1 && !watch.is_interrupted())
            .filter(|rating| self.target.is_none_or(|target| keeps(target, rating)));
        let step = |rating: &Hint| Step {
            guess: rating.guess,
            cost: 1,
            floor: if input.caveat.is_none() {
                fewest_guesses(rating.largest_group, most_groups)
            } else {
                1
            },
        };
        let listed: Vec<_> = useful.map(step).collect();
        watch.check()?;
        Ok(Steps {
            // A challenge has dead ends, of which nothing is claimed.
            is_complete: is_complete && !listed.is_empty(),
            listed,
            work: guesses as u64
                * ((words + WORK_PER_GUESS) * self.target.map_or(1, |_| CHALLENGE_WORK)) as u64,
        })
    }

    /// A rule that fails here is asked again when the move is played, and reported then.
    fn after(&self, remaining: &Remaining, guess: WordId) -> Remaining {
        self.reply(remaining, guess).unwrap_or_else(|_| Remaining {
            candidates: WordSet::new(
                &self.judge.lexicon,
                remaining.candidates.ids().first().copied(),
            ),
            allowed: remaining.allowed.clone(),
        })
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
