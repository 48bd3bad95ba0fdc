//! Hints in a game for a pair of words.

use super::state::PairPosition;
use crate::engine::{Advice, Analysis, Builtin, Hint, Solved, Task};
use crate::error::{Result, fail};
use crate::games::deduction::analysis::Solver;
use crate::platform::Watch;
use crate::prose::count;
use crate::solver::pairs::{self, Problem};
use crate::words::WordSet;

impl PairPosition {
    fn with_problem<T>(
        &self,
        allowed: &WordSet,
        work: impl FnOnce(&Problem) -> Result<T>,
    ) -> Result<T> {
        let scores = self.single.rules.judge.native.as_ref();
        let Some(scores) = scores.filter(|_| !self.fitting.all.is_empty()) else {
            let no_pairs = || "No two words of the list go together. `load` another.".to_owned();
            fail!(
                "{}",
                self.caveat()
                    .filter(|_| !self.rows.is_empty())
                    .unwrap_or_else(no_pairs)
            );
        };
        work(&Problem {
            space: &scores.space,
            overlay: &self.rules.overlay,
            pairs: &self.fitting.all,
            played: &self.played(),
            allowed: allowed.ids(),
            guesses_left: self.single.guesses_left().filter(|&left| left > 0),
        })
    }
}

impl Analysis for &PairPosition {
    fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        let (mut allowed, words) = (self.single.allowed.clone(), &self.fitting.words);
        let measure = match strategy {
            Builtin::Greedy(measure) => Some(measure),
            Builtin::Best => None,
            Builtin::Everyday => {
                let is_known = |id| !words.lexicon().entry(id).is_obscure();
                allowed =
                    allowed.filter_ids(|id| is_known(id) || words.ids().binary_search(&id).is_ok());
                None
            }
            Builtin::Optimal => {
                fail!("The exact solver plays for one word. For a pair, use the `best` strategy.")
            }
        };
        let found = self.with_problem(&allowed, |problem| {
            pairs::best(problem, measure, top.max(1), watch)
        })?;
        let sampled = |size| format!("Shortlisted on a sample of {}.", count(size, "pair"));
        Ok(Advice {
            caveat: found.sampled.map(sampled),
            ..Advice::new(Vec::from_iter(
                found
                    .hints
                    .iter()
                    .map(|hint| Solver(&self.single).hint(hint)),
            ))
        })
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        let solver = Solver(&self.single);
        let guess = solver.id_of(guess)?;
        let found = self.with_problem(&self.single.allowed, |problem| {
            pairs::appraise(problem, guess, watch)
        })?;
        Ok(solver.hint(&found))
    }

    fn solve(&self, _: &Task, _: &Watch) -> Result<Solved> {
        fail!("The exact solver plays for one word. For a pair, try `hint` or `bench`.")
    }
}
