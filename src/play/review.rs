//! How much of a game's result was skill, and how much luck.
//!
//! Let V be the cost expected at a position under the best play, and Q that after the move that
//! was chosen. The choice costs Q − V, and the feedback's luck is Q less what the move really cost
//! and the next V. The sums cancel, so: taken + still expected = first V + costs − luck.

use serde::Serialize;

use super::bench::{Bench, Played};
use super::{Deal, Round, appraise};
use crate::engine::{Ask, Builtin, Figure, Hint, Random, Status, Strategy, View};
use crate::error::{Result, fail};

/// The verdict on one move.
#[derive(Clone, Debug, Serialize)]
pub struct MoveReview {
    /// The move.
    pub guess: String,
    /// What it was told.
    pub feedback: String,
    /// The candidates before it.
    pub before: usize,
    /// The candidates after it.
    pub after: usize,
    /// The best move.
    pub best: String,
    /// Expected guesses or misses that the choice lost against the best move.
    pub cost: f64,
    /// Guesses or misses that the feedback saved against what the move could expect.
    pub luck: f64,
    /// The chance of winning after the best move and after this one, in games that tell it.
    pub win_chances: Option<(f64, f64)>,
    /// Whether the cost and the luck are proven, not estimated.
    pub exact: bool,
}

/// The verdict on a game.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// One for each move.
    pub moves: Vec<MoveReview>,
    /// The guesses or misses that the best play expects from the start.
    pub optimum: f64,
    /// Those that the game has taken.
    pub taken: u32,
    /// Those that the best play still expects, if the game is not solved.
    pub remaining: f64,
    /// The sum of the moves' costs.
    pub cost: f64,
    /// The sum of the moves' luck.
    pub luck: f64,
    /// Whether every figure is proven.
    pub exact: bool,
}

/// A position with its best move.
struct Stage {
    view: View,
    /// None once the game has ended.
    best: Option<Hint>,
    proven: bool,
}

impl Stage {
    fn new(round: &Round, turns: usize) -> Result<Self> {
        let view = round.view_at(turns);
        let ended = match view.position.status() {
            Status::Playing => false,
            Status::Won => true,
            Status::Lost => view.position.misses().is_some(),
        };
        if ended {
            return Ok(Self {
                view,
                best: None,
                proven: true,
            });
        }
        let mut ask = Ask::new(1, &round.setup().watch.quiet(), Random::new(0));
        let advice = Builtin::Best.advise(&view, &mut ask)?;
        let best = advice.hints.into_iter().next();
        Ok(Self {
            view,
            proven: advice.proven && best.as_ref().is_some_and(|best| best.exact),
            best,
        })
    }

    fn expected(&self) -> Result<f64> {
        self.best.as_ref().map_or(Ok(0.0), expected_cost)
    }

    fn spent(&self) -> u32 {
        self.view
            .position
            .misses()
            .unwrap_or(self.view.history.len() as u32)
    }

    fn words(&self) -> usize {
        let boards = self.view.position.boards();
        let open = boards.iter().filter(|board| !board.solved);
        open.map(|board| board.candidates.len()).sum()
    }
}

fn expected_cost(hint: &Hint) -> Result<f64> {
    match hint.expected_cost() {
        Some(cost) => Ok(cost),
        None => fail!(
            "A review needs the solver and a secret that is in the word list. `load` a list that has it."
        ),
    }
}

/// Reviews the moves of `round`.
pub fn review(round: &Round) -> Result<Review> {
    let watch = &round.setup().watch;
    if round.history().is_empty() {
        fail!(
            "There is no move to review. Play a game, or type one in: `review crane moist --word light`."
        );
    }
    let mut stage = Stage::new(round, 0)?;
    let optimum = stage.expected()?;
    let mut moves = Vec::new();
    for (index, turn) in round.history().iter().enumerate() {
        watch.progress("review", index as u64, round.history().len() as u64);
        let next = Stage::new(round, index + 1)?;
        let Some(mut best) = stage.best.clone() else {
            break;
        };
        let chosen = match best.guess == turn.guess {
            true => best.clone(),
            false => appraise(&*stage.view.position, &turn.guess, &watch.quiet())?,
        };
        let expected = expected_cost(&chosen)?;
        let cost = expected - stage.expected()?;
        if cost.abs() < 1e-9
            && chosen.figures.get(&Figure::WinChance) == best.figures.get(&Figure::WinChance)
        {
            best.guess.clone_from(&chosen.guess);
        }
        let win_chance = |hint: &Hint| hint.figures.get(&Figure::WinChance).copied();
        moves.push(MoveReview {
            guess: turn.guess.clone(),
            feedback: turn.feedback.to_string(),
            before: stage.words(),
            after: next.words(),
            cost,
            luck: expected - f64::from(next.spent() - stage.spent()) - next.expected()?,
            win_chances: win_chance(&best).zip(win_chance(&chosen)),
            exact: stage.proven && chosen.exact && next.proven,
            best: best.guess,
        });
        stage = next;
    }
    Ok(Review {
        optimum,
        taken: stage.spent(),
        remaining: stage.expected()?,
        cost: moves.iter().map(|reviewed| reviewed.cost).sum(),
        luck: moves.iter().map(|reviewed| reviewed.luck).sum(),
        exact: moves.iter().all(|reviewed| reviewed.exact),
        moves,
    })
}

/// How `best` plays the game of `round` when its secrets are `secrets`.
pub fn best_line(round: &Round, secrets: Vec<String>) -> Result<Played> {
    let deals = [Deal {
        secrets,
        outline: round.deal().outline.clone(),
    }];
    let bench = Bench {
        setup: round.setup(),
        deals: &deals,
        strategy: &Builtin::Best,
        opener: None,
        seed: 0,
    };
    Ok(bench.run()?.swap_remove(0))
}
