//! Cuts all the allowed words down to the few that are worth a search.

use std::cmp::Reverse;

use super::ranking::{Rated, View, keep_best};
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::log2::{ONE, log2};
use crate::solver::space::Spelling;
use crate::words::WordId;

/// How many words that look good letter by letter are rated in full.
const PROMISING: usize = 500;
/// More are, for few candidates: as many as make this many pairs.
const PROMISING_PAIRS: usize = 100_000;
/// What rating a guess on a board costs besides its candidates, in candidates.
const PER_BOARD: usize = 8;
/// How many of the candidates likeliest to solve a board are rated too.
const LIKELY: usize = 150;
/// The most pairs of guess and candidate that are scored before turning to a sample.
const MOST_PAIRS: usize = 8_000_000;
/// How many bits on each board a guess's certainty of solving one is worth.
const BITS_PER_SOLVE: f64 = 3.0;
/// How much the number of groups counts beside the entropy, since small groups are soon solved.
const SPREAD_VALUE: f64 = 1.5;

/// Guesses, the most promising first, and the size of the sample that chose them if one did.
pub(super) fn shortlist(
    view: &View,
    top: usize,
    watch: &Watch,
) -> Result<(Vec<Rated>, Option<usize>)> {
    let mut guesses = view.boards.allowed.to_vec();
    if view.boards.space.is_wordle() {
        let spelling = view.boards.space.spelling();
        let values = letter_values(view, spelling);
        let affordable = PROMISING_PAIRS / (view.size() + PER_BOARD * view.distinct.len());
        keep_highest(&mut guesses, top.max(PROMISING).max(affordable), |word| {
            word_value(spelling.of(word), &values)
        });
        guesses.extend(likely_candidates(view));
        guesses.sort_unstable();
        guesses.dedup();
    }
    view.leaders(&guesses, top, MOST_PAIRS, |rated| fault(view, rated), watch)
}

/// The words that are sure to solve a board, the most informative first.
pub(super) fn sure_guesses(view: &View, watch: &Watch) -> Result<Vec<Rated>> {
    let mut rated = view.rate(&view.sure_guesses(), watch)?;
    keep_best(&mut rated, usize::MAX, |rated| fault(view, rated));
    Ok(rated)
}

/// Less is better: the bits that a guess fails to give to the average board.
pub(super) fn fault(view: &View, rated: &Rated) -> f64 {
    let bits = rated.figures.entropy + SPREAD_VALUE * rated.spread;
    -bits / view.boards.boards.len() as f64 - BITS_PER_SOLVE * rated.figures.chance
}

fn keep_highest(words: &mut Vec<WordId>, top: usize, value: impl Fn(WordId) -> u64) {
    if top < words.len() {
        let mut valued: Vec<_> = (words.iter().map(|&word| (Reverse(value(word)), word))).collect();
        valued.select_nth_unstable(top);
        *words = valued[..top].iter().map(|&(_, word)| word).collect();
    }
}

fn likely_candidates(view: &View) -> Vec<WordId> {
    let mut likely = Vec::new();
    for &(board, _) in &view.distinct {
        let problem = view.problem(board);
        let total = problem.total_weight();
        let chance = |&word: &WordId| (Reverse(problem.weight(word) * ONE / total), word);
        likely.extend(board.iter().map(chance));
    }
    likely.sort_unstable();
    let words = likely.into_iter().map(|(_, word)| word);
    (words.filter(|&word| view.is_allowed(word)).take(LIKELY)).collect()
}

/// The information that one tile gives by itself, summed over the boards.
#[derive(Clone, Copy, Default)]
struct TileValue {
    first_copy: u64,
    /// A letter that the guess has had already tells little more than whether it is here.
    later_copy: u64,
}

/// A value for each place of each letter.
fn letter_values(view: &View, spelling: &Spelling) -> Vec<TileValue> {
    let (length, letters) = (
        spelling.length,
        view.boards.space.lexicon().alphabet().len(),
    );
    let mut values = vec![TileValue::default(); letters * length];
    for &(board, copies) in &view.distinct {
        let problem = view.problem(board);
        let (mut anywhere, mut here) = (vec![0; letters], vec![0; letters * length]);
        for &word in board {
            let (weight, word) = (problem.weight(word), spelling.of(word));
            for (place, &letter) in word.iter().enumerate() {
                here[letter as usize * length + place] += weight;
                if !word[..place].contains(&letter) {
                    anywhere[letter as usize] += weight;
                }
            }
        }
        let total = problem.total_weight();
        let bits = |weight| {
            let surprise = u128::from(weight) * u128::from(log2(total) - log2(weight));
            (surprise / u128::from(total)) as u64 * u64::from(copies)
        };
        for (tile, value) in values.iter_mut().enumerate() {
            let (correct, present) = (here[tile], anywhere[tile / length]);
            value.first_copy += bits(correct) + bits(present - correct) + bits(total - present);
            value.later_copy += (bits(correct) + bits(total - correct)) / 2;
        }
    }
    values
}

fn word_value(word: &[u32], values: &[TileValue]) -> u64 {
    let tile = |(place, letter): (usize, &u32)| {
        let value = values[*letter as usize * word.len() + place];
        if word[..place].contains(letter) {
            value.later_copy
        } else {
            value.first_copy
        }
    };
    word.iter().enumerate().map(tile).sum()
}
