//! What the squares of a friend's game give away, though they show no letters.

use super::round::Round;
use super::share::without_title;
use crate::engine::{Feedback, Mark, Marks, Options, Secret, counts_in, rows_in};
use crate::error::{Result, fail};
use crate::prose::count;
use crate::words::{WordId, WordSet};

/// How many guesses are tried before the answers that allow every row are set aside.
const GUESSES_AT_A_TIME: usize = 32;

/// Stands between the rows of one board and those of the next.
pub const NEXT_BOARD: &str = "/";

/// The marks of the game of `round` and the length of a guess, if a grid of its squares can be
/// read: its secrets are fixed, and its tiles or counts tell the truth.
pub fn marks(round: &Round) -> Option<(Marks, usize)> {
    let (info, view) = (&round.setup().info, round.view(&Options::default()));
    let (width, is_plain) = (
        view.grids().first()?.width,
        info.secret == Secret::Drawn && !info.lies,
    );
    let marks = view
        .marks
        .filter(|marks| *marks != Marks::Text && is_plain && width > 0);
    marks.map(|marks| (marks, width))
}

/// The rows of each board in `typed`, as feedback in the game of `round`, which has had no move.
pub fn read(round: &Round, typed: &[String]) -> Result<Vec<Vec<Feedback>>> {
    let (position, allowed, game) = (
        round.position(),
        round.position().allowed(),
        &round.setup().game,
    );
    let (Some((marks, length)), Some(any_guess)) = (marks(round), allowed.iter().next()) else {
        fail!(
            "`grid` reads tiles and counts, and only if they are true to a fixed secret. {game} has none such. Try `grid wordle`."
        );
    };
    let (boards, typed) = (
        position.facts().boards.len(),
        typed.split(|word| word == NEXT_BOARD),
    );
    if typed.clone().count() != boards {
        fail!(
            "{game} has {}. Give the rows of each in turn, with `{NEXT_BOARD}` between one board and the next.",
            count(boards, "board")
        );
    }
    let won = Vec::from_iter(std::iter::repeat_n(any_guess.to_owned(), boards));
    let won = position.judge(any_guess, &won)?.0.swap_remove(0);
    let board = |rows: &[String]| {
        let all = round
            .setup()
            .info
            .share
            .with_keys(without_title(&rows.join(" ")));
        let rows = match &marks {
            Marks::Counts(counters) | Marks::Pegs(counters) => {
                let rows = all
                    .split_whitespace()
                    .map(|row| Mark::Counts(counts_in(counters, row)));
                rows.collect()
            }
            Marks::Tiles(kinds) => rows_in(kinds, &all, length)?,
            Marks::Text => Vec::new(),
        };
        let feedback = |(row, number): (&Mark, usize)| match row {
            Mark::Won => Ok(Feedback::new(&won)),
            Mark::Tiles(_) if boards == 1 => position.read_feedback(any_guess, &marks.written(row)),
            _ if marks.admits(row, length) => {
                // Counts that only the secret itself gets are written as a win.
                let read = position.read_feedback(any_guess, &marks.written(row)).ok();
                let win = read.filter(|read| *read == Feedback::new(&won));
                Ok(win.unwrap_or_else(|| Feedback::new(marks.written(row))))
            }
            _ => fail!(
                "Row {number} is no feedback of {game}. Write its counts side by side, as in `21`."
            ),
        };
        rows.iter().zip(1..).map(feedback).collect()
    };
    typed.map(board).collect()
}

/// For each turn, the guesses that get its row on all `boards` from the secrets of `round`.
pub fn guesses_behind(round: &Round, boards: &[Vec<Feedback>]) -> Result<Vec<WordSet>> {
    let (position, allowed) = (round.position(), round.position().allowed());
    let told = (allowed.iter()).map(|guess| position.judge(guess, &round.deal().secrets));
    let told = told.collect::<Result<Vec<_>>>()?;
    let behind = |turn| {
        let mut told = told.iter();
        allowed.filter_ids(|_| {
            let mut marks = told.next().into_iter().flat_map(|told| &told.0).zip(boards);
            marks.all(|(mark, rows)| {
                rows.get(turn)
                    .is_none_or(|row: &Feedback| row.0[0] == *mark)
            })
        })
    };
    let turns = boards.iter().map(Vec::len).max().unwrap_or(0);
    Ok((0..turns).map(behind).collect())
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
