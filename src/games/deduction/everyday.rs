//! The strategy `everyday`: the best move among the words that most people know.

use super::analysis::Solver;
use super::state::DeductionPosition;
use crate::engine::{Advice, Analysis, Builtin, Figure, Hint};
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::Mode;
use crate::words::WordSet;

/// When the best move is an obscure candidate, an everyday one is looked for among so many.
const MOST_TO_SIFT: usize = 6;
/// In hard and ultra mode, an everyday move may lose this much more often than the best move.
const MOST_RISK: f64 = 0.001;

impl Solver<'_> {
    /// Up to `top` everyday guesses. A secret must be played in the end, so once a board has only
    /// obscure candidates, those count too.
    pub fn everyday(&self, top: usize, watch: &Watch) -> Result<Advice> {
        let state = self.0;
        let lexicon = state.allowed.lexicon();
        let boards: Vec<&WordSet> = state
            .open_boards()
            .map(|(_, board)| &board.candidates)
            .collect();
        let is_known = |id| !lexicon.entry(id).is_obscure();
        let has = |words: &WordSet, id| words.ids().binary_search(&id).is_ok();
        let known = |board: &&WordSet| board.filter_ids(is_known);
        let known: Vec<_> = boards.iter().map(known).collect();
        // A search must be able to play every candidate, which a ranking under lies need not.
        let is_ranking =
            state.rules.judge.rule.lies.is_some() && known.iter().all(|words| !words.is_empty());
        let plain = DeductionPosition {
            allowed: (state.allowed).filter_ids(|id| {
                is_known(id) || !is_ranking && boards.iter().any(|board| has(board, id))
            }),
            ..state.clone()
        };
        let solver = Solver(&plain);
        let mut advice = solver.advise(Builtin::Best, top, watch)?;

        if let Some(&likeliest) = known
            .first()
            .map(|words| words.likeliest(1))
            .unwrap_or_default()
            .first()
            && known.iter().all(|words| !words.is_empty())
        {
            let is_everyday = |hint: &Hint| !state.allowed.is_obscure(&hint.guess);
            if !advice.hints.first().is_some_and(is_everyday) {
                advice = solver.advise(Builtin::Best, MOST_TO_SIFT, watch)?;
            }
            advice.hints.retain(is_everyday);
            advice.hints.truncate(top.max(1));
            if advice.hints.is_empty() {
                advice
                    .hints
                    .push(solver.appraise(lexicon.spelling(likeliest), watch)?);
            }
        }
        if let Some(safer) = self.escape(&advice.hints[0], watch)? {
            advice = safer;
        }
        // Whatever was proven holds only among these words.
        advice.proven = false;
        advice.hints.iter_mut().for_each(|hint| hint.exact = false);
        Ok(advice)
    }

    /// The best move, if the everyday move `own` leads into a trap that only an obscure word avoids.
    fn escape(&self, own: &Hint, watch: &Watch) -> Result<Option<Advice>> {
        let risk = |hint: &Hint| 1.0 - hint.figures.get(&Figure::WinChance).unwrap_or(&1.0);
        if self.0.rules.mode == Mode::Normal || risk(own) <= MOST_RISK {
            return Ok(None);
        }
        let best = self.advise(Builtin::Best, 1, watch)?;
        let is_safer = best.hints[0].guess != own.guess
            && risk(&self.appraise(&own.guess, watch)?) > risk(&best.hints[0]) + MOST_RISK;
        Ok(is_safer.then(|| Advice {
            caveat: Some(
                "The best everyday word risks a trap here, so this is `best`'s advice.".to_owned(),
            ),
            ..best
        }))
    }
}
