//! How much of a game's result was skill, and how much luck.
//!
//! Let V be the cost expected at a position under the best play, and Q that after the move that
//! was chosen. The choice costs Q − V, and the feedback's luck is Q less what the move really cost
//! and the next V. The sums cancel, so: taken + still expected = first V + costs − luck.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::bench::{Bench, Played, is_listed};
use super::builtin::appraise;
use super::deal::Deal;
use super::round::Round;
use crate::engine::{
    Ask, BoardState, Builtin, Figure, Hint, Listing, Random, Remarks, Setup, Situation, Status,
    Strategy,
};
use crate::error::{Result, fail};
use crate::words::{Entry, Standing};

/// Estimated chances of winning that differ by less than this count as equal.
const ESTIMATED_WIN_SLACK: f64 = 0.005;

/// The verdict on one move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The cost as a mark: 99 for a best move, and 0 for one that wastes a whole guess or miss.
    pub skill: u8,
    /// The luck as a mark: 50 for none, 99 for a whole guess or miss saved, and 0 for one lost.
    pub luck_score: u8,
    /// The chance of winning after the best move and after this one, in games that tell it.
    pub win_chances: Option<(f64, f64)>,
    /// Whether the cost and the luck are proven, not estimated.
    pub exact: bool,
    /// What a strategy said of the move, if one chose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remarks: Option<Remarks>,
}

/// The verdict on a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The mean of the moves' marks for skill.
    pub skill: u8,
    /// The mean of their marks for luck.
    pub luck_score: u8,
    /// Whether every figure is proven.
    pub exact: bool,
}

/// A position with its best move, and the move that was played from it.
struct Stage {
    situation: Situation,
    /// None once the game has ended.
    best: Option<Hint>,
    chosen: Option<Hint>,
    proven: bool,
}

fn win_chance(hint: &Hint) -> Option<f64> {
    hint.figures.get(&Figure::WinChance).copied()
}

impl Stage {
    fn new(round: &Round, turns: usize) -> Result<Self> {
        let situation = round.situation_at(turns);
        let ended = match situation.position.status() {
            Status::Playing => false,
            Status::Won | Status::Draw => true,
            Status::Lost => situation.position.score().misses().is_some(),
        };
        if ended {
            return Ok(Self {
                situation,
                best: None,
                chosen: None,
                proven: true,
            });
        }
        let watch = round.setup().watch.quiet();
        let mut advice =
            Builtin::Best.advise(&situation, &mut Ask::new(1, &watch, Random::new(0)))?;
        let mut best = advice.hints.swap_remove(0);
        let proven = advice.proven && best.exact;
        let chosen = round
            .history()
            .get(turns)
            .map(|turn| match best.guess == turn.guess {
                true => Ok(best.clone()),
                false => appraise(&*situation.position, &turn.guess, &watch),
            });
        let chosen = chosen.transpose()?;
        if let Some(chosen) = &chosen {
            // A move that rates as well as the hint is a best move too.
            let slack = if proven { 1e-9 } else { ESTIMATED_WIN_SLACK };
            let wins_as_often =
                win_chance(chosen) >= win_chance(&best).map(|chance| chance - slack);
            if wins_as_often && expected_cost(chosen)? <= expected_cost(&best)? + 1e-9 {
                best = chosen.clone();
            }
        }
        Ok(Self {
            situation,
            best: Some(best),
            chosen,
            proven,
        })
    }

    fn expected(&self) -> Result<f64> {
        self.best.as_ref().map_or(Ok(0.0), expected_cost)
    }
}

/// The candidates of the boards that are still open.
pub fn words_left(situation: &Situation) -> usize {
    let boards = situation.position.facts().boards;
    let open = boards
        .iter()
        .filter(|board| board.state != BoardState::Solved);
    open.map(|board| board.candidates.len()).sum()
}

fn expected_cost(hint: &Hint) -> Result<f64> {
    match hint.expected_cost() {
        Some(cost) => Ok(cost),
        None => fail!(
            "A review needs a solver that knows what each move should cost, and this game has none here. Try `hint WORD`."
        ),
    }
}

/// `round` played again on a list that has its `secrets` and guesses, if its own lacks any: the
/// solver can only rate listed words.
pub fn with_unlisted_words(round: &Round, secrets: &[String]) -> Result<Round> {
    let (setup, opening) = (round.setup(), round.situation_at(0).position);
    let language = setup.words.language();
    let secrets = secrets
        .iter()
        .filter(|secret| !is_listed(setup, &*opening, secret));
    let guesses = round
        .history()
        .iter()
        .map(|turn| turn.guess.clone())
        .filter(|guess| !opening.allowed().contains(guess));
    let mut missing: BTreeMap<_, _> = guesses.map(|guess| (guess, Standing::Allowed)).collect();
    missing.extend(secrets.map(|secret| (language.lowercase(secret), Standing::Answer)));
    if missing.is_empty() {
        return Ok(round.clone());
    }
    let mut words = setup.words.in_language(language.clone());
    let mut weight = f32::MAX;
    for (entry, _) in setup.words.entries() {
        missing.remove(entry.text);
        weight = weight.min(entry.weight);
    }
    missing.iter().for_each(|(text, &standing)| {
        words.push(Entry {
            text,
            weight,
            standing,
        })
    });
    let setup = Setup {
        words: Arc::new(words),
        ..Setup::clone(setup)
    };
    let mut again = Round::new(Arc::new(setup), round.deal().clone())?;
    again.replay(round.history(), round.known())?;
    if round.status() != again.status() {
        again.give_up()?;
    }
    Ok(again)
}

/// Reviews the moves of `round`.
pub fn review(round: &Round) -> Result<Review> {
    let watch = &round.setup().watch;
    if round.position().facts().listing != Listing::Secrets {
        fail!(
            "{} does not narrow a secret down, so there is no skill and luck to tell apart. `share` sums the game up.",
            round.setup().game
        );
    }
    if round.history().is_empty() {
        fail!(
            "There is no move to review. Play a game, or type one in: `review crane moist light`."
        );
    }
    let mut stage = Stage::new(round, 0)?;
    let optimum = stage.expected()?;
    let mut moves = Vec::new();
    for (index, turn) in round.history().iter().enumerate() {
        watch.progress("review", index as u64, round.history().len() as u64);
        let next = Stage::new(round, index + 1)?;
        let (Some(best), Some(chosen)) = (&stage.best, &stage.chosen) else {
            break;
        };
        let expected = expected_cost(chosen)?;
        let cost = expected - stage.expected()?;
        let spent = f64::from(next.situation.spent() - stage.situation.spent());
        let luck = expected - spent - next.expected()?;
        // Where winning comes first, a reckless move can cost nothing and still be worse.
        let risk = win_chance(best).zip(win_chance(chosen));
        let risk = risk.map_or(0.0, |(best, chosen)| best - chosen);
        moves.push(MoveReview {
            guess: turn.guess.clone(),
            feedback: turn.feedback.to_string(),
            before: words_left(&stage.situation),
            after: words_left(&next.situation),
            cost,
            luck,
            skill: out_of_99(1.0 - cost.max(risk)),
            luck_score: out_of_99((1.0 + luck) / 2.0),
            win_chances: win_chance(best).zip(win_chance(chosen)),
            exact: stage.proven && chosen.exact && next.proven,
            best: best.guess.clone(),
            remarks: None,
        });
        stage = next;
    }
    let mean = |mark: fn(&MoveReview) -> u8| {
        let sum: f64 = moves.iter().map(mark).map(f64::from).sum();
        (sum / moves.len() as f64).round() as u8
    };
    Ok(Review {
        skill: mean(|reviewed| reviewed.skill),
        luck_score: mean(|reviewed| reviewed.luck_score),
        optimum,
        taken: stage.situation.spent(),
        remaining: stage.expected()?,
        cost: moves.iter().map(|reviewed| reviewed.cost).sum(),
        luck: moves.iter().map(|reviewed| reviewed.luck).sum(),
        exact: moves.iter().all(|reviewed| reviewed.exact),
        moves,
    })
}

/// A `share` of the whole as a mark: in percent, but no less than 0 and no more than 99.
fn out_of_99(share: f64) -> u8 {
    (share * 100.0).round().clamp(0.0, 99.0) as u8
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
