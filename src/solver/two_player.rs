//! Who wins a game for two, by proof-number search.
//!
//! The search asks whether the player to move can reach a goal: first a win, then a draw. It always
//! looks next at the position where the fewest further ones could settle that, so a short proof is
//! found without going through the long ones. What it has settled goes into a table, by position.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::budget::{Budget, Limits, Work};
use crate::error::Result;
use crate::platform::Watch;

/// A line of play this long is taken for one that never ends.
const DEEPEST: usize = 300;
/// About what a position takes, in the tree and in the table.
const BYTES_PER_MOVE: usize = 400;

/// How a game ends for the player that the search is for, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Loss,
    Draw,
    Win,
}

/// How a position stands for that player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    OwnTurn,
    OthersTurn,
    Over(Ending),
}

/// A position, with what the search must know of it.
pub struct Reached<S> {
    pub state: S,
    /// Equal for equal positions.
    pub key: u64,
    pub stage: Stage,
}

/// The rules of a game for two.
pub trait Game {
    type State;

    /// The moves to try in a game that is not over; at least one.
    fn moves(&self, state: &Self::State) -> Result<Vec<String>>;

    /// The position after one of those.
    fn after(&self, state: &Self::State, chosen: &str) -> Result<Reached<Self::State>>;
}

/// The worst and the best that the best play of both may come to, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bounds {
    pub least: Ending,
    pub most: Ending,
}

impl Bounds {
    const UNKNOWN: Self = Self {
        least: Ending::Loss,
        most: Ending::Win,
    };

    fn settles(self, goal: Ending) -> bool {
        self.least >= goal || self.most < goal
    }
}

/// A first move, and what is known of it.
#[derive(Clone, Debug)]
pub struct Rated {
    pub chosen: String,
    pub bounds: Bounds,
    /// How many moves were tried after it. A lost move that took long to refute is the best bluff.
    effort: Work,
}

/// How many of the best moves a search must find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    One,
    All,
}

/// Rates the `first` moves from `state`, the best first and equals in the order given. A unit of
/// work is one move, and each of the two goals may take that of `limits`.
pub fn rate<G: Game>(
    game: &G,
    state: &G::State,
    first: Vec<String>,
    wanted: Wanted,
    limits: Limits,
    watch: &Watch,
) -> Result<Vec<Rated>> {
    let unrated = |chosen| Rated {
        chosen,
        bounds: Bounds::UNKNOWN,
        effort: 0,
    };
    let mut rated = Vec::from_iter(first.into_iter().map(unrated));
    let mut budget = Budget::new(limits, watch);
    let mut search = Search {
        game,
        goal: Ending::Win,
        table: FxHashMap::default(),
        tried: 0,
    };
    for goal in [Ending::Win, Ending::Draw] {
        search.goal = goal;
        let node = |rated: &Rated| Ok(search.node(game.after(state, &rated.chosen)?));
        let mut nodes = rated.iter().map(node).collect::<Result<Vec<_>>>()?;
        let reaches = |node: &Node<_>| node.bounds.least >= goal;
        while !(wanted == Wanted::One && nodes.iter().any(reaches))
            && budget.check().is_ok()
            && (search.tried as usize).saturating_mul(BYTES_PER_MOVE) < limits.memory
        {
            let open = nodes.iter_mut().zip(&mut rated);
            let open = open.filter(|(node, _)| !node.bounds.settles(goal));
            let Some((node, rated)) = open.min_by_key(|(node, _)| node.proof) else {
                break;
            };
            let before = search.tried;
            if !search.grow(node, DEEPEST)? {
                break;
            }
            rated.effort += search.tried - before;
            budget.spend(search.tried - before);
        }
        for (node, rated) in nodes.iter().zip(&mut rated) {
            rated.bounds = node.bounds;
        }
        if nodes.iter().any(reaches) {
            break;
        }
        limits.work.into_iter().for_each(|work| budget.allow(work));
    }
    rated.sort_by_key(|rated| Reverse((rated.bounds, rated.effort)));
    Ok(rated)
}

struct Node<S> {
    reached: Reached<S>,
    bounds: Bounds,
    /// The fewest open positions that could prove the goal, and the fewest that could disprove it.
    proof: u32,
    disproof: u32,
    next: Vec<Node<S>>,
}

struct Search<'a, G> {
    game: &'a G,
    goal: Ending,
    table: FxHashMap<u64, Bounds>,
    tried: Work,
}

impl<G: Game> Search<'_, G> {
    fn node(&self, reached: Reached<G::State>) -> Node<G::State> {
        let bounds = match reached.stage {
            Stage::Over(ending) => Bounds {
                least: ending,
                most: ending,
            },
            _ => Bounds::UNKNOWN,
        };
        let mut node = Node {
            reached,
            bounds,
            proof: 1,
            disproof: 1,
            next: Vec::new(),
        };
        self.recall(&mut node);
        node
    }

    /// Adds what the table knows of `node`. True if that settles it.
    fn recall(&self, node: &mut Node<G::State>) -> bool {
        if let Some(known) = self.table.get(&node.reached.key) {
            node.bounds.least = node.bounds.least.max(known.least);
            node.bounds.most = node.bounds.most.min(known.most);
        }
        if node.bounds.settles(self.goal) {
            node.next = Vec::new();
            (node.proof, node.disproof) = match node.bounds.least >= self.goal {
                true => (0, u32::MAX),
                false => (u32::MAX, 0),
            };
        }
        node.bounds.settles(self.goal)
    }

    /// Tries the moves of the most telling open position under `node`. False if that lies too deep.
    fn grow(&mut self, node: &mut Node<G::State>, depth: usize) -> Result<bool> {
        if self.recall(node) {
            return Ok(true);
        }
        let is_own = node.reached.stage == Stage::OwnTurn;
        let open = (node.next.iter_mut()).filter(|next| !next.bounds.settles(self.goal));
        match open.min_by_key(|next| if is_own { next.proof } else { next.disproof }) {
            _ if depth == 0 => return Ok(false),
            Some(next) => {
                if !self.grow(next, depth - 1)? {
                    return Ok(false);
                }
            }
            None => {
                for chosen in self.game.moves(&node.reached.state)? {
                    self.tried += 1;
                    let reached = self.game.after(&node.reached.state, &chosen)?;
                    node.next.push(self.node(reached));
                }
            }
        }
        let next = || node.next.iter();
        let best = |bound: fn(&Node<_>) -> Ending| match is_own {
            true => next().map(bound).fold(Ending::Loss, Ord::max),
            false => next().map(bound).fold(Ending::Win, Ord::min),
        };
        // The player to move needs one good move; against that player, every move must fail.
        let needs = |number: fn(&Node<_>) -> u32, one_is_enough| match one_is_enough {
            true => next().map(number).fold(u32::MAX, u32::min),
            false => next().map(number).fold(0, u32::saturating_add),
        };
        node.proof = needs(|next| next.proof, is_own);
        node.disproof = needs(|next| next.disproof, !is_own);
        node.bounds = Bounds {
            least: best(|next| next.bounds.least),
            most: best(|next| next.bounds.most),
        };
        if self.recall(node) {
            self.table.insert(node.reached.key, node.bounds);
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;

    /// Numbered positions, each with its stage and the later ones that it leads to.
    struct Graph(Vec<(Stage, Vec<usize>)>);

    impl Graph {
        /// Positions are reached in several ways, and a player may move twice running.
        fn random(random: &mut Random) -> Self {
            let size = 8 + random.below(20);
            let position = |at: usize| {
                let ending = [Ending::Loss, Ending::Draw, Ending::Win][random.below(3)];
                let stage = match random.below(5) {
                    _ if at == 0 => Stage::OwnTurn,
                    _ if at + 3 >= size => Stage::Over(ending),
                    0 => Stage::Over(ending),
                    1 | 2 => Stage::OwnTurn,
                    _ => Stage::OthersTurn,
                };
                let next = (0..3).map(|_| (at + 1 + random.below(6)).min(size - 1));
                (stage, next.collect())
            };
            Self((0..size).map(position).collect())
        }

        fn minimax(&self, at: usize) -> Ending {
            let next = self.0[at].1.iter().map(|&next| self.minimax(next));
            match self.0[at].0 {
                Stage::Over(ending) => ending,
                Stage::OwnTurn => next.max().unwrap(),
                Stage::OthersTurn => next.min().unwrap(),
            }
        }
    }

    impl Game for Graph {
        type State = usize;

        fn moves(&self, &at: &usize) -> Result<Vec<String>> {
            Ok(self.0[at].1.iter().map(usize::to_string).collect())
        }

        fn after(&self, _: &usize, chosen: &str) -> Result<Reached<usize>> {
            let state: usize = chosen.parse().unwrap();
            Ok(Reached {
                state,
                key: state as u64,
                stage: self.0[state].0,
            })
        }
    }

    fn rated(graph: &Graph, wanted: Wanted, work: Option<Work>) -> Vec<Rated> {
        let limits = Limits {
            work,
            ..Limits::default()
        };
        rate(
            graph,
            &0,
            graph.moves(&0).unwrap(),
            wanted,
            limits,
            &Watch::default(),
        )
        .unwrap()
    }

    #[test]
    fn it_agrees_with_plain_minimax_and_claims_no_more_on_a_small_budget() {
        for seed in 0..500 {
            let graph = Graph::random(&mut Random::new(seed));
            let truth = |rated: &Rated| graph.minimax(rated.chosen.parse().unwrap());
            let best = graph.minimax(0);
            assert_eq!(
                rated(&graph, Wanted::One, None)[0].bounds.least,
                best,
                "{seed}"
            );
            for rated in rated(&graph, Wanted::All, None) {
                assert_eq!(rated.bounds.least == best, truth(&rated) == best, "{seed}");
                assert!(rated.bounds.most <= best, "{seed}");
            }
            for rated in rated(&graph, Wanted::One, Some(seed % 12)) {
                assert!(
                    (rated.bounds.least..=rated.bounds.most).contains(&truth(&rated)),
                    "{seed}"
                );
            }
        }
    }

    #[test]
    fn a_game_that_goes_round_for_ever_is_left_open() {
        let circle = Graph(vec![
            (Stage::OwnTurn, vec![1]),
            (Stage::OthersTurn, vec![0]),
        ]);
        assert_eq!(rated(&circle, Wanted::All, None)[0].bounds, Bounds::UNKNOWN);
    }
}
