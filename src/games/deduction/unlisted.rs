//! Hints for Wordle when no listed word fits: the likeliest spellings that do.

use std::sync::Arc;

use super::state::DeductionPosition;
use crate::engine::{Advice, Figure, Hint};
use crate::error::Result;
use crate::games::alphabet::alphabet;
use crate::platform::Watch;
use crate::solver::spelling::Speller;
use crate::solver::{self, Measure, Problem, Space};
use crate::words::{Entry, Lexicon, WordId, WordSet, shipped};

/// The likeliest spellings, up to so many, are the candidates for choosing a listed word to play first.
const MOST_CANDIDATES: usize = 100;
/// A sure win is worth this many bits besides those that it tells.
const BITS_PER_WIN: f64 = 2.0;

/// The `top` moves for the first open board, unless some board still has a candidate.
pub fn advise(state: &DeductionPosition, top: usize, watch: &Watch) -> Result<Option<Advice>> {
    let Some((index, spellings)) = spellings(state) else {
        return Ok(None);
    };
    let lexicon = spellings.lexicon();
    let hint = |word: &str, weight: u32| {
        Hint::new(word).with(
            Figure::Chance,
            Some(f64::from(weight) / lexicon.total_weight() as f64),
        )
    };
    let likeliest = spellings.likeliest(top.max(1)).into_iter();
    let mut hints =
        Vec::from_iter(likeliest.map(|id| hint(lexicon.spelling(id), lexicon.weight(id))));
    let mut caveat = format!(
        "{}No listed word fits, so these are unlisted spellings that fit every clue, and may not be words. \
         `guess WORD --force` plays one.",
        state.on_board(index)
    );
    if let Some(word) = divider(state, &spellings, watch)? {
        caveat += " The first move is none of them, but tells them apart.";
        hints.insert(0, hint(&word, 0));
        hints.truncate(top.max(1));
    }
    Ok(Some(Advice {
        caveat: Some(caveat),
        ..Advice::new(hints)
    }))
}

/// A listed word that tells so much of `spellings` that it beats guessing the likeliest of them.
fn divider(
    state: &DeductionPosition,
    spellings: &WordSet,
    watch: &Watch,
) -> Result<Option<String>> {
    if state.guesses_left() == Some(1) {
        return Ok(None);
    }
    let (unlisted, likeliest) = (spellings.lexicon(), spellings.likeliest(MOST_CANDIDATES));
    let guesses = state.allowed.iter().map(Entry::plain);
    let entries = likeliest
        .iter()
        .map(|&id| unlisted.entry(id))
        .chain(guesses);
    let lexicon = Arc::new(Lexicon::new(state.language().clone(), entries));
    let found = likeliest
        .iter()
        .filter_map(|&id| lexicon.find(unlisted.letters(id)));
    let mut candidates = Vec::from_iter(found);
    let first = candidates[0];
    candidates.sort_unstable();
    let allowed: Vec<WordId> = lexicon.ids().collect();
    let problem = Problem {
        space: &Space::wordle(Arc::clone(&lexicon)),
        candidates: &candidates,
        allowed: &allowed,
        mode: state.rules.mode,
        guesses_left: None,
    };
    let best = solver::rank(&problem, Measure::Entropy, 1, watch)?.hints[0];
    let guessed = solver::rate(&problem, first);
    let is_better =
        best.chance == 0.0 && best.entropy > guessed.entropy + BITS_PER_WIN * guessed.chance;
    Ok(is_better.then(|| lexicon.spelling(best.guess).to_owned()))
}

/// The first open board, and the spellings that fit it if there are any.
fn spellings(state: &DeductionPosition) -> Option<(usize, WordSet)> {
    let (judge, (index, board)) = (&state.rules.judge, state.open_boards().next()?);
    let has_run_out =
        (state.open_boards()).all(|(_, board)| board.widened && board.candidates.is_empty());
    if !has_run_out || !judge.rule.is_wordle() || state.rules.own_words {
        return None;
    }
    let (clues, letters) = (
        board.scored_guesses(&state.guesses),
        alphabet(&judge.lexicon),
    );
    let speller = Speller::of(&state.rules.words);
    let spellings = speller.fitting(judge.length?, &clues, &board.known, letters, &judge.lexicon);
    // The shipped list lacks these on purpose.
    let unfit = shipped::Unfit::of(state.language());
    let spellings = spellings.filter_ids(|id| !unfit.has(spellings.lexicon().letters(id)));
    (!spellings.is_empty()).then_some((index, spellings))
}
