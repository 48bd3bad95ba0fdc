//! The words that the solver is given at a position: all of them if a kernel scores them, and
//! otherwise as many as a table may hold.

use std::sync::Arc;

use super::state::Rules;
use super::table::{Extent, MarkedSpace, tabulate};
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::prose::count;
use crate::solver::{Hint, Mode, Problem};
use crate::words::{Standing, WordId, WordSet};

/// The setting that caps a table of scores, as the side of a square.
pub const TABLE: &str = "script-table";
/// A hint asks a rule for no more scores than this, which takes a script a second or two.
const HINT_CELLS: usize = 2_000_000;
/// In ultra mode it scores up to so many words against each other, to try those that are no candidates.
const HINT_SIDE: usize = 300;

/// What the scores are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// Advice, soon: a sample will do.
    Hint,
    /// The same, with this guess among those scored.
    Rating(WordId),
    /// A script's own ratings, which fall back on the rule if a sample is all that fits.
    Splits,
    /// A search of every candidate.
    Proof,
}

/// Candidates and guesses with their scores.
pub struct SolverInput {
    pub scores: Arc<MarkedSpace>,
    boards: Vec<WordSet>,
    pub allowed: WordSet,
    /// What has been left out, if anything has. Nothing is proven then.
    pub caveat: Option<String>,
}

impl SolverInput {
    /// For the candidates of some `boards`, none of them empty. What is left out depends on the
    /// position alone, so that a hint is the same whatever has been asked before.
    pub fn new(
        rules: &Rules,
        boards: &[&WordSet],
        allowed: &WordSet,
        need: Need,
        watch: &Watch,
    ) -> Result<Self> {
        let judge = &rules.judge;
        let lexicon = &judge.lexicon;
        if let Some(scores) = &judge.native {
            let boards = boards.iter().map(|&board| board.clone()).collect();
            return Ok(Self {
                scores: Arc::clone(scores),
                boards,
                allowed: allowed.clone(),
                caveat: None,
            });
        }
        let most_cells = rules.table.saturating_pow(2);
        let cells = if matches!(need, Need::Proof | Need::Splits) {
            most_cells
        } else {
            most_cells.min(HINT_CELLS)
        };
        let candidates: usize = boards.iter().map(|board| board.len()).sum();
        if need == Need::Proof && candidates > rules.table {
            fail!(
                "A proof needs the scores of all {}, and a table holds {}. Raise the limit with `set {TABLE}`, or use `hint`.",
                count(candidates, "candidate"),
                rules.table
            );
        }
        let room = if need == Need::Splits && candidates > rules.table {
            1
        } else {
            cells.isqrt()
        };
        let sample = |board: &&WordSet| {
            WordSet::new(
                lexicon,
                spread(
                    board.ids(),
                    (board.len() as u64 * room as u64 / candidates as u64).max(1) as usize,
                ),
            )
        };
        let sampled: Vec<_> = boards.iter().map(sample).collect();
        let secrets = union(sampled.iter().flat_map(WordSet::ids).copied());

        let is_tried = |id: WordId| {
            lexicon.len() <= rules.table || lexicon.entry(id).standing == Standing::Secret
        };
        let others = allowed.filter_ids(|id| is_tried(id) && secrets.binary_search(&id).is_err());
        let most_tried = match (rules.mode, need) {
            (Mode::Normal, _) => cells / secrets.len(),
            (_, Need::Proof) => rules.table,
            _ => HINT_SIDE.min(room),
        };
        let others = spread(others.ids(), most_tried.saturating_sub(secrets.len()));
        let tried = WordSet::new(lexicon, union(secrets.iter().copied().chain(others)));
        let rated = if let Need::Rating(guess) = need {
            Some(guess)
        } else {
            None
        };
        let caveat = match (
            secrets.len() < candidates.min(lexicon.len()) && room < candidates,
            tried.len() < allowed.len(),
        ) {
            (true, _) => Some(format!(
                "Rated on a sample of {}.",
                count(secrets.len(), "candidate")
            )),
            (false, true) if candidates > 2 && judge.rule.lies.is_some() => Some(format!(
                "Only {} were tried as guesses.",
                count(tried.len(), "word")
            )),
            (false, true) if candidates > 2 && lexicon.len() > rules.table => Some(format!(
                "Only {} were tried as guesses; `set {TABLE} {}` lets `solve` try every word.",
                count(tried.len(), "word"),
                lexicon.len()
            )),
            (false, true) if candidates > 2 => Some(format!(
                "Only {} were tried as guesses; `solve` tries all.",
                count(tried.len(), "word")
            )),
            _ => None,
        };
        let extent = Extent {
            guesses: union(tried.ids().iter().copied().chain(rated)),
            // A table can tell whether a word still fits only if that is one of its secrets.
            secrets: match rules.mode {
                Mode::Normal => secrets,
                _ => tried.ids().to_vec(),
            },
        };
        let make = || tabulate(&extent, &judge.rule, lexicon, watch).map(Arc::new);
        let scores = match judge.tables.find(|kept| kept.covers(&extent)) {
            Some(kept) => kept,
            None => judge.tables.try_get(extent.clone(), make)?,
        };
        Ok(Self {
            scores,
            boards: sampled,
            allowed: tried,
            caveat,
        })
    }

    /// `hint`, which is not exact if anything was left out.
    pub fn settled(&self, mut hint: Hint) -> Hint {
        hint.exact &= self.caveat.is_none();
        hint
    }

    /// Each board's candidates.
    pub fn boards(&self) -> Vec<&[WordId]> {
        self.boards.iter().map(WordSet::ids).collect()
    }

    /// The first board.
    pub fn problem(&self, mode: Mode, guesses_left: Option<u32>) -> Problem<'_> {
        Problem {
            space: &self.scores.space,
            candidates: self.boards[0].ids(),
            allowed: self.allowed.ids(),
            mode,
            guesses_left,
        }
    }
}

/// Up to `most` of `ids`, evenly spaced.
fn spread(ids: &[WordId], most: usize) -> impl Iterator<Item = WordId> {
    let taken = most.min(ids.len());
    (0..taken).map(move |index| ids[(index as u64 * ids.len() as u64 / taken as u64) as usize])
}

fn union(ids: impl Iterator<Item = WordId>) -> Vec<WordId> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}
