//! Finds a strategy that always wins, and then better ones, while an exhaustive search has none.
//!
//! The first is found with all words equally likely, since the obscure ones are the ones that lose.
//! Each later round searches its branches again, more widely, and keeps whichever is cheaper.

use super::rollout::shortlist_by_entropy;
use super::search::{Breadth, Frame, Observer, Penalty, Position, Searcher, Transpositions, Traps};
use super::strategies::Strategies;
use crate::solver::budget::{Budget, Stopped};
use crate::solver::space::lanes::Code;
use crate::solver::{Goal, Problem, Search, Tree};
use crate::words::WordId;

/// Rounds stop widening here: the exhaustive search is then no slower.
const WIDEST: usize = 64;
/// How many openers are kept and improved, at least.
const FEWEST_OPENERS: usize = 3;
/// How many are tried in the first round. Each round tries twice as many as the last.
const FIRST_TRIED: usize = 16;
const MOST_TRIED: usize = 1000;
/// The further moves that a position tries in the first round, if its first loses some game.
const RESCUERS: usize = 4;

/// The work so far, which goes on from where it was stopped.
pub struct Improver<'a, C> {
    problem: &'a Problem<'a>,
    search: &'a Search,
    frame: &'a Frame<'a, C>,
    traps: Option<&'a Traps<'a>>,
    /// The most promising first. They are listed when first needed.
    openers: Vec<WordId>,
    trees: Vec<Tree>,
    /// The moves that each position tries in this round.
    width: usize,
    /// How many of the openers, and of the trees, have had their turn in this round.
    tried: usize,
    improved: usize,
    /// What this round has learnt with equal weights, and with the real ones.
    tables: Option<[Transpositions; 2]>,
}

impl<'a, C: Code> Improver<'a, C> {
    pub fn new(
        problem: &'a Problem<'a>,
        search: &'a Search,
        frame: &'a Frame<'a, C>,
        traps: Option<&'a Traps<'a>>,
    ) -> Self {
        let openers = Vec::from_iter(search.opener);
        Self {
            problem,
            search,
            frame,
            traps,
            openers,
            trees: Vec::new(),
            width: 1,
            tried: 0,
            improved: 0,
            tables: None,
        }
    }

    /// Offers ever better strategies to `best`, until the budget ends or wider rounds would not pay.
    pub fn run(
        &mut self,
        budget: &Budget,
        best: &Strategies,
        observer: &dyn Observer,
    ) -> Result<(), Stopped> {
        let even = self.frame.with_equal_weights();
        if self.openers.is_empty() {
            let start = Position::start(&even, self.problem.guesses_left);
            let threats = self
                .traps
                .map(|traps| traps.threats(&start))
                .unwrap_or_default();
            let mut allowed = self.problem.allowed.to_vec();
            allowed.retain(|&guess| threats.allow(guess));
            let problem = Problem {
                allowed: &allowed,
                ..*self.problem
            };
            let considered = if self.traps.is_some() {
                MOST_TRIED
            } else {
                4 * FIRST_TRIED.max(self.search.top)
            };
            self.openers = shortlist_by_entropy(&problem, &start, considered, budget)
                .map_err(|_| Stopped)?
                .0;
        }
        while self.width <= WIDEST {
            let bytes = self
                .frame
                .rows()
                .saturating_mul(1024 * self.width)
                .min(self.search.memory / 16);
            let tables =
                (self.tables.take()).unwrap_or_else(|| [0; 2].map(|_| Transpositions::new(bytes)));
            let ended = self.round(&even, &tables, budget, best, observer);
            if ended.is_err() {
                self.tables = Some(tables);
                return ended;
            }
            (self.width, self.tried, self.improved) = (2 * self.width, 0, 0);
        }
        Ok(())
    }

    fn round(
        &mut self,
        even: &Frame<C>,
        tables: &[Transpositions; 2],
        budget: &Budget,
        best: &Strategies,
        observer: &dyn Observer,
    ) -> Result<(), Stopped> {
        let rescuers = RESCUERS * self.width;
        let [finder, improver] =
            [(1, &tables[0]), (self.width, &tables[1])].map(|(least, table)| Searcher {
                traps: self.traps,
                ..Searcher::new(
                    Penalty::FORBIDDEN,
                    Breadth::narrow(least, rescuers),
                    budget,
                    table,
                )
            });
        loop {
            while let Some(tree) = self.trees.get_mut(self.improved) {
                let limit = match self.search.goal {
                    Goal::FewestGuesses => self.problem.guesses_left,
                    Goal::ShortestWorstCase => Some(tree.record(self.problem).worst),
                };
                let start = Position::start(self.frame, limit);
                observer.progress(
                    "Improving the strategy",
                    self.width.ilog2() as usize,
                    1 + WIDEST.ilog2() as usize,
                );
                let ended = improver.improve(&start, tree);
                best.offer(tree);
                ended?;
                self.improved += 1;
            }
            let shortest = self
                .trees
                .iter()
                .map(|tree| tree.record(self.problem).worst)
                .min();
            let (limit, is_shorter) = match (self.search.goal, shortest) {
                (Goal::ShortestWorstCase, Some(worst @ 2..)) => (Some(worst - 1), true),
                _ => (self.problem.guesses_left, false),
            };
            let wants_more = is_shorter
                || self.trees.len()
                    < FEWEST_OPENERS.max(self.search.top) + self.width.ilog2() as usize;
            let affordable = self.tried < (FIRST_TRIED * self.width).max(self.search.top);
            let Some(&opener) = self
                .openers
                .get(self.tried)
                .filter(|_| wants_more && affordable)
            else {
                return Ok(());
            };
            if is_shorter || self.trees.iter().all(|tree| tree.guess != opener) {
                if self.trees.is_empty() {
                    observer.progress(
                        "Looking for a strategy that always wins",
                        self.tried,
                        self.openers.len(),
                    );
                }
                let found = finder.winning_tree_after(&Position::start(even, limit), opener)?;
                if let Some(tree) = found {
                    best.offer(&tree);
                    if is_shorter {
                        (self.trees, self.improved) = (vec![tree], 0);
                        continue;
                    }
                    self.trees.push(tree);
                }
            }
            self.tried += 1;
        }
    }
}
