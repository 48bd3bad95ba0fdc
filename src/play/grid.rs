//! What the squares of a friend's game give away, though they show no letters.

use super::round::Round;
use crate::engine::{Feedback, Mark, Marks, Options, Secret, TileKind, rows_in};
use crate::error::{Result, fail};
use crate::words::{WordId, WordSet};

/// How many guesses are tried before the answers that allow every row are set aside.
const GUESSES_AT_A_TIME: usize = 32;

/// The kinds of tile in the game of `round` and how many make a row, if a grid of its squares can
/// be read: it has one board, one secret, and tiles that tell the truth.
pub fn tiles(round: &Round) -> Option<(Vec<TileKind>, usize)> {
    let (info, view) = (&round.setup().info, round.view(&Options::default()));
    let is_plain = info.secret == Secret::Drawn && !info.lies;
    match (&view.marks, view.grids()) {
        (Some(Marks::Tiles(kinds)), [grid]) if is_plain && grid.width > 0 => {
            Some((kinds.clone(), grid.width))
        }
        _ => None,
    }
}

/// The rows in `typed`, as feedback in the game of `round`, which has had no move.
pub fn read(round: &Round, typed: &str) -> Result<Vec<Feedback>> {
    let (position, allowed) = (round.position(), round.position().allowed());
    let (Some((kinds, length)), Some(any_guess)) = (tiles(round), allowed.iter().next()) else {
        fail!(
            "`grid` reads the tiles of one board, and only if they are true to one secret. {} has none such. Try `grid wordle`.",
            round.setup().game
        );
    };
    let rows = rows_in(&kinds, typed, length)?;
    let marks = Marks::Tiles(kinds);
    let feedback = |row: &Mark| position.read_feedback(any_guess, &marks.written(row));
    rows.iter().map(feedback).collect()
}

/// For each of `rows`, the guesses that get it from the secret of `round`.
pub fn guesses_behind(round: &Round, rows: &[Feedback]) -> Result<Vec<WordSet>> {
    let (position, allowed) = (round.position(), round.position().allowed());
    let told = (allowed.iter()).map(|guess| position.judge(guess, &round.deal().secrets));
    let told = told.collect::<Result<Vec<_>>>()?;
    let behind = |row| {
        let mut told = told.iter();
        allowed.filter_ids(|_| told.next() == Some(row))
    };
    Ok(rows.iter().map(behind).collect())
}

/// The candidates of `round` against which each of `rows` is what some guess gets.
pub fn answers_allowing(round: &Round, rows: &[Feedback]) -> Result<WordSet> {
    let (position, watch) = (round.position(), &round.setup().watch);
    let candidates = position.candidates();
    let scorer = (position.analysis()).map(|analysis| analysis.scorer(&candidates, watch));
    let scorer = scorer.transpose()?.flatten();
    let Some(scorer) = scorer.filter(|all| all.guesses.len() == position.allowed().len()) else {
        fail!("This game has too many words to try every guess on every answer. Give `--word`.");
    };
    let mut rows = rows.to_vec();
    rows.sort();
    rows.dedup();
    // Every answer allows the winning row, and would otherwise wait for its own turn as the guess.
    if let Some(&word) = candidates.ids().first() {
        let win = Feedback::new((scorer.mark)(scorer.space.outcome(word, word)));
        rows.retain(|row| *row != win);
    }

    // An answer is scored only until it has shown every row, which for most is soon.
    let mut doubtful: Vec<WordId> = candidates.ids().to_vec();
    let mut shown = vec![false; candidates.lexicon().len() * rows.len()];
    let mut lacking = vec![rows.len(); candidates.lexicon().len()];
    // For each outcome that has come up, which of the rows it is, if any.
    let mut row_of: Vec<Option<Option<usize>>> = Vec::new();
    for guesses in scorer.guesses.ids().chunks(GUESSES_AT_A_TIME) {
        watch.check()?;
        let outcomes = guesses
            .iter()
            .map(|&guess| scorer.space.outcomes(guess, &doubtful));
        for (outcome, answer) in outcomes.flat_map(|outcomes| outcomes.into_iter().zip(&doubtful)) {
            let code = outcome.0 as usize;
            if row_of.len() <= code {
                row_of.resize(code + 1, None);
            }
            let find = || {
                rows.binary_search(&Feedback::new((scorer.mark)(outcome)))
                    .ok()
            };
            if let Some(row) = *row_of[code].get_or_insert_with(find) {
                let was_shown =
                    std::mem::replace(&mut shown[answer.index() * rows.len() + row], true);
                lacking[answer.index()] -= usize::from(!was_shown);
            }
        }
        doubtful.retain(|answer| lacking[answer.index()] > 0);
    }
    Ok(candidates.filter_ids(|answer| lacking[answer.index()] == 0))
}
