//! Hints for Wordle when no listed word fits: the likeliest spellings that do.

use super::state::DeductionPosition;
use crate::engine::{Advice, Figure, Hint};
use crate::games::alphabet::alphabet;
use crate::solver::spelling::Speller;
use crate::words::shipped;

/// The `top` spellings for the first open board, unless some board still has a candidate.
pub fn advise(state: &DeductionPosition, top: usize) -> Option<Advice> {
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
    let spellings = spellings.filter(|word| !shipped::is_slur(word));

    let lexicon = spellings.lexicon();
    let hint = |id| {
        let chance = f64::from(lexicon.weight(id)) / lexicon.total_weight() as f64;
        Hint::new(lexicon.spelling(id)).with(Figure::Chance, Some(chance))
    };
    let caveat = format!(
        "{}No listed word fits, so these are unlisted spellings that fit every clue, and may not be words. \
         `guess WORD --force` plays one.",
        state.on_board(index)
    );
    (!spellings.is_empty()).then(|| Advice {
        caveat: Some(caveat),
        ..Advice::new(
            spellings
                .likeliest(top.max(1))
                .into_iter()
                .map(hint)
                .collect(),
        )
    })
}
