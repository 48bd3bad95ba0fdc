//! The exact solver's entry point.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Clue, Measure, Outcome, Pattern, Problem, Tree, rank};
use crate::error::Result;
use crate::watch::Watch;
use crate::words::WordId;

/// What [`solve`] minimises, among the strategies that always win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The expected number of guesses.
    #[default]
    FewestGuesses,
    /// The longest game, and then the expected number of guesses.
    ShortestWorstCase,
}

/// What to search for, and at what expense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    /// What to minimise.
    pub goal: Goal,
    /// The first guess, if it is given.
    pub opener: Option<WordId>,
    /// How many first guesses to rank.
    pub top: usize,
    /// When to settle for the best strategy so far.
    pub time: Option<Duration>,
    /// The most bytes that the search's tables may take.
    pub memory: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            goal: Goal::default(),
            opener: None,
            top: 1,
            time: None,
            memory: 1 << 30,
        }
    }
}

/// A first guess, with the result of the best play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The first guess.
    pub guess: WordId,
    /// The guesses summed over the candidates, whatever their weights.
    pub total: u64,
    /// The guesses expected, by the candidates' weights.
    pub mean: f64,
    /// The longest game.
    pub worst: u32,
}

/// A strategy that always wins.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// The best first guesses, best first: one at least.
    pub lines: Vec<Line>,
    /// The strategy of the first line.
    pub tree: Tree,
    /// Whether the search was exhaustive.
    pub proven: bool,
    /// No strategy has a lower mean than this.
    pub lower_bound: f64,
}

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// A strategy always wins.
    Solved(Solution),
    /// It is proven that no strategy always wins.
    Unsolvable,
    /// The search was stopped before it found a strategy that always wins.
    Undecided {
        /// No strategy has a lower mean than this.
        lower_bound: f64,
    },
}

/// Searches for the best strategy that always wins. When stopped, gives the best so far.
pub fn solve(problem: &Problem, search: &Search, watch: &Watch) -> Result<Verdict> {
    let tree = greedy(problem, search.opener, watch)?;
    let record = tree.record(problem);
    if record.lost > 0 {
        return Ok(Verdict::Undecided { lower_bound: 1.0 });
    }
    let line = Line {
        guess: tree.guess,
        total: record.total,
        mean: record.weighted as f64 / problem.total_weight() as f64,
        worst: record.worst,
    };
    Ok(Verdict::Solved(Solution {
        lines: vec![line],
        tree,
        proven: false,
        lower_bound: 1.0,
    }))
}

/// The strategy that always plays the most informative guess.
pub(super) fn greedy(problem: &Problem, opener: Option<WordId>, watch: &Watch) -> Result<Tree> {
    let guess = match (opener, problem.candidates) {
        (Some(guess), _) | (None, &[guess]) => guess,
        _ => rank(problem, Measure::Entropy, 1, watch)?.ratings[0].guess,
    };
    let mut groups = BTreeMap::<Outcome, Vec<WordId>>::new();
    for &secret in problem.candidates.iter().filter(|&&secret| secret != guess) {
        groups
            .entry(problem.space.outcome(guess, secret))
            .or_default()
            .push(secret);
    }
    let lexicon = problem.space.lexicon();
    let mut branches = Vec::new();
    for (outcome, candidates) in &groups {
        let clue = Clue {
            guess: lexicon.letters(guess).to_vec(),
            pattern: Pattern(outcome.0),
        };
        let mut allowed = if candidates.len() < 3 {
            candidates
        } else {
            problem.allowed
        }
        .to_vec();
        allowed.retain(|&word| clue.breach(lexicon.letters(word), problem.mode).is_none());
        let next = Problem {
            candidates,
            allowed: &allowed,
            ..*problem
        };
        branches.push((*outcome, greedy(&next, None, watch)?));
    }
    Ok(Tree {
        guess,
        is_answer: problem.winning_weight(guess) > 0,
        branches,
    })
}
