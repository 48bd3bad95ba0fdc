//! Hints and `solve` against an adversary, whose replies are known beforehand.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::{
    Advice, Analysis, Builtin, Feedback, Figure, Finding, Hint, Opening, Plan, Position, Scope,
    Scorer, Solved, Status, Task, TreeNode,
};
use crate::error::{Error, Result, fail};
use crate::platform::Watch;
use crate::solver::Limits;
use crate::solver::adversary::{self, Adversary, Remaining};
use crate::words::WordSet;

/// A position of a game whose secret dodges.
pub struct Cornering<'a> {
    /// What the player knows.
    pub position: &'a dyn Position,
    /// The solver for a secret drawn at random, which serves where there is nothing to search.
    pub plain: Box<dyn Analysis + 'a>,
    /// What replies to the player's moves.
    pub adversary: &'a dyn Adversary,
    /// The most guesses or misses that a win may still cost, if there is a limit.
    pub allowance: Option<u32>,
}

/// Moves that win, with what they cost.
#[derive(Default)]
struct Route {
    moves: Vec<String>,
    cost: u32,
    /// No route that was open to the search costs less.
    floor: u32,
}

impl Route {
    fn is_proven(&self) -> bool {
        self.floor == self.cost
    }
}

impl Analysis for Cornering<'_> {
    /// The `top` first moves of the cheapest routes found.
    fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        let limits = match strategy {
            Builtin::Best if self.can_dodge() => self.adversary.hint_limits(),
            Builtin::Optimal if self.can_dodge() => Limits::default(),
            _ => return self.plain.advise(strategy, top, watch),
        };
        let routes = self.routes(top, limits, watch)?;
        watch.check()?;
        let hints = routes.iter().map(|route| self.hint(route));
        Ok(Advice {
            hints: hints.collect::<Result<_>>()?,
            proven: routes[0].is_proven(),
            caveat: None,
        })
    }

    fn scorer(&self, words: &WordSet, watch: &Watch) -> Result<Option<Scorer>> {
        self.plain.scorer(words, watch)
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        if !self.can_dodge() {
            return self.plain.appraise(guess, watch);
        }
        self.hint(&self.route_after(guess, self.adversary.hint_limits(), watch)?)
    }

    /// The cheapest way to win. There is one game to play, so its total, mean and worst are equal.
    fn solve(&self, task: &Task, watch: &Watch) -> Result<Solved> {
        let limits = Limits {
            work: None,
            time: task.time.map(|time| time / task.top as u32),
            memory: task.memory,
        };
        let routes = match &task.opener {
            Some(opener) => {
                let opener = self.position.check(opener)?.listed()?;
                vec![self.route_after(&opener, limits, watch)?]
            }
            None => self.routes(task.top, limits, watch)?,
        };
        let best = &routes[0];
        let wins = self.allows(best.cost);
        let words = self.position.candidates();
        let opening = |route: &Route, line| Opening {
            guess: route.moves[0].clone(),
            total: route.cost.into(),
            mean: route.cost.into(),
            worst: route.cost,
            line,
        };
        let plan = Plan {
            solvable: (wins || !self.allows(best.floor)).then_some(wins),
            best: opening(best, Vec::new()),
            proven: best.is_proven(),
            lower_bound: best.floor.into(),
            moves: Vec::from_iter(
                routes
                    .iter()
                    .map(|route| opening(route, route.moves.clone())),
            ),
            candidates: words.len(),
            scope: match self.position.score().misses() {
                Some(_) => Scope::CorneringMisses,
                None => Scope::CorneringGuesses,
            },
        };
        Ok(Solved {
            tree: Some(tree(self.position, &best.moves)?),
            ..Solved::new(Finding::Plan(plan), words.lexicon().language())
        })
    }
}

impl Cornering<'_> {
    fn can_dodge(&self) -> bool {
        self.position.candidates().len() > 1
    }

    fn allows(&self, cost: u32) -> bool {
        self.allowance.is_none_or(|most| cost <= most)
    }

    /// The cheapest route, then those of the most promising other first moves.
    fn routes(&self, top: usize, limits: Limits, watch: &Watch) -> Result<Vec<Route>> {
        let remaining = remaining(self.position);
        let mut routes = vec![self.route(self.position, limits, watch)?];
        if top > 1 && remaining.candidates.len() > 1 && !watch.is_interrupted() {
            for step in self.adversary.steps(&remaining, watch)?.listed {
                if routes.len() == top || watch.is_interrupted() {
                    break;
                }
                let guess = remaining.allowed.lexicon().spelling(step.guess);
                if guess != routes[0].moves[0] {
                    // A move may lead to a dead end, if the adversary must be left one word.
                    routes.extend(self.route_after(guess, limits, watch).ok());
                }
            }
            // A search that was cut short may have missed a cheaper route. Its floor holds for all.
            let floor = routes[0].floor;
            routes.sort_by_key(|route| route.cost);
            routes[0].floor = floor;
        }
        Ok(routes)
    }

    fn route(&self, position: &dyn Position, limits: Limits, watch: &Watch) -> Result<Route> {
        let remaining = remaining(position);
        if remaining.candidates.is_empty() || remaining.allowed.is_empty() {
            fail!("There is no way to win from there. Try another move, or `undo`.");
        }
        let (line, floor) = match adversary::cheapest(self.adversary, &remaining, limits, watch) {
            Err(Error::Interrupted) if !watch.is_interrupted() => {
                // The search keeps no error, so one that the game's rule has is asked for again.
                self.adversary.steps(&remaining, watch)?;
                fail!("No way to win from there was found. Try another move, or `undo`.")
            }
            found => found?,
        };
        let moves = (line.moves.iter()).map(|&guess| remaining.allowed.lexicon().spelling(guess));
        let word = remaining.candidates.lexicon().spelling(line.word);
        Ok(Route {
            moves: moves.chain([word]).map(str::to_owned).collect(),
            cost: line.cost,
            floor,
        })
    }

    fn route_after(&self, guess: &str, limits: Limits, watch: &Watch) -> Result<Route> {
        let (_, next) = reply_to(self.position, guess)?;
        let mut route = match next.status() {
            Status::Won => Route::default(),
            _ => self.route(&*next, limits, watch)?,
        };
        let misses = next.score().misses().zip(self.position.score().misses());
        let cost = misses.map_or(1, |(after, before)| after - before);
        route.moves.insert(0, guess.to_owned());
        route.cost += cost;
        route.floor += cost;
        Ok(route)
    }

    fn hint(&self, route: &Route) -> Result<Hint> {
        let guess = &route.moves[0];
        let (_, next) = reply_to(self.position, guess)?;
        let cost = match self.position.score().misses() {
            Some(_) => Figure::ExpectedMisses,
            None => Figure::ExpectedGuesses,
        };
        let hint = Hint {
            exact: route.is_proven(),
            ..Hint::new(guess)
        };
        Ok(hint
            .with(cost, Some(route.cost))
            .with(Figure::WinChance, Some(self.allows(route.cost)))
            .with(Figure::WordsLeft, Some(next.candidates().len() as u32)))
    }
}

fn remaining(position: &dyn Position) -> Remaining {
    Remaining {
        candidates: position.candidates(),
        allowed: position.allowed(),
    }
}

/// The adversary's reply to `guess`, and the position after it.
fn reply_to(position: &dyn Position, guess: &str) -> Result<(Feedback, Arc<dyn Position>)> {
    let feedback = position.judge(guess, &[])?;
    let next = position.after(guess, &feedback)?;
    Ok((feedback, next))
}

/// `moves` as a tree that never forks. It ends at the win, even if that comes before the last.
fn tree(position: &dyn Position, moves: &[String]) -> Result<TreeNode> {
    let (feedback, next) = reply_to(position, &moves[0])?;
    let mut node = TreeNode {
        guess: moves[0].clone(),
        answer: next.status() == Status::Won,
        next: BTreeMap::new(),
    };
    if !node.answer {
        (node.next).insert(feedback.to_string(), tree(&*next, &moves[1..])?);
    }
    Ok(node)
}
