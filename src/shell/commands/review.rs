//! The `review` command.

use serde::Serialize;

use super::bench::subject;
use crate::config::Game;
use crate::engine::{
    Block, Checked, Kind, Options, Reply, Report, Role, Secret, Status, Table, Tone, Value, names,
};
use crate::error::{Result, fail};
use crate::play::Round;
use crate::play::review::{self, MoveReview, Review};
use crate::prose::{count, listed, percent};
use crate::shell::command::{Argument, Call, Command, Effect, Need, Subject};
use crate::shell::context::Context;
use crate::shell::session::Session;

/// With more boards than this, the feedback would not fit the table.
const MOST_BOARDS_SHOWN: usize = 4;

pub static REVIEW: Command = Command {
    summary: "Judge the skill and luck of each move",
    details: "It reviews the last game, or the moves given: the last is the answer, unless `--word` names it. \
              Cost is what a choice lost against the best move, and Saved is what its feedback gave or took, both \
              in expected guesses, or misses in Hangman. What the game took is what the best play expects, plus \
              the costs, less what was saved. A ~ marks an estimate. Skill and Luck are the same from 0 to 99: \
              skill is 0 for a wasted guess, and luck is 50 for what could be expected.",
    subject: Subject::GameAfter,
    arguments: &[Argument(Kind::Move, Need::Many)],
    examples: &[
        "review crane moist light",
        "review hangman e a t r --word treat",
    ],
    effect: Effect::Helps,
    ..Command::new("review", review)
};

fn review(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &shell.session;
    let is_typed = call.game.is_some() || names_secret(&call.game_options);
    let round = match &call.arguments[..] {
        [] if !is_typed && session.running.is_some() => session.round()?.clone(),
        [] => fail!(
            "Play a game first, or give the moves of one from elsewhere, the answer last: `review crane moist light`."
        ),
        [.., last] if last.chars().count() == 1 && !names_secret(&call.game_options) => {
            fail!("A review needs the answer. Put it after `{last}`, or name it with `--word`.")
        }
        _ => typed_round(session, call)?,
    };
    // After a loss, the answer follows the last guess.
    let gives_answer = round.status() == Status::Lost && !names_secret(&call.game_options);
    match call
        .arguments
        .get(round.history().len()..)
        .unwrap_or_default()
    {
        [] => {}
        [_] if gives_answer => {}
        [guess, ..] => fail!(
            "The game is over before `{guess}`. Leave out the moves from there on, or allow more."
        ),
    }
    let secrets = if call.arguments.is_empty() {
        round.revealed()
    } else {
        Some(round.deal().secrets.clone())
    };
    let slips = unlisted(&round, &call.arguments);
    let mut report = ReviewReport::new(&round, secrets)?;
    report.warnings.splice(..0, slips);
    Ok(report.into())
}

/// The result of `review`.
#[derive(Clone, Serialize)]
pub struct ReviewReport {
    game: String,
    status: Status,
    /// The figures.
    #[serde(flatten)]
    pub review: Review,
    /// The moves of `best` against the same secrets, if those are known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_line: Option<Vec<String>>,
    #[serde(skip)]
    best_cost: Option<u32>,
    #[serde(skip)]
    round: Round,
    #[serde(skip)]
    warnings: Vec<String>,
}

impl ReviewReport {
    /// Reviews `round`, given those of its `secrets` that may be shown.
    pub fn new(round: &Round, secrets: Option<Vec<String>>) -> Result<Self> {
        let round = review::with_unlisted_words(round, secrets.as_deref().unwrap_or_default())?;
        let review = review::review(&round)?;
        let is_known = round.setup().role == Role::Start || round.status() == Status::Won;
        let secrets = secrets.filter(|secrets| is_known && !secrets.is_empty());
        let line = secrets.map(|secrets| review::best_line(&round, secrets));
        let line = line.transpose()?;
        Ok(Self {
            game: round.setup().game.clone(),
            status: round.status(),
            review,
            best_cost: line.as_ref().and_then(|line| line.cost),
            best_line: line.map(|line| line.moves),
            warnings: Vec::from_iter(round.setup().caveat()),
            round,
        })
    }
}

impl Report for ReviewReport {
    fn blocks(&self) -> Vec<Block> {
        let (review, round) = (&self.review, &self.round);
        let noun = round.position().score().unit();
        let mut blocks = vec![
            table(review, round),
            Block::Gap,
            Block::text(format!(
                "Skill {} and luck {}, out of 99.",
                review.skill, review.luck_score
            )),
            Block::text(totals(review, noun, self.status)),
        ];
        if let (Some(moves), Some(cost)) = (&self.best_line, self.best_cost) {
            blocks.push(Block::text(format!(
                "`best` would have played {}: {}.",
                round.capitals(&moves.join(" ")),
                count(cost as usize, noun)
            )));
        }
        if !review.exact {
            let note = "Figures with a ~ are estimates.";
            blocks.push(Block::Text(Tone::Faint, note.to_owned()));
        }
        blocks
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}

/// A warning about the `typed` moves that a game would have refused, which may be slips.
fn unlisted(round: &Round, typed: &[String]) -> Option<String> {
    let opening = round.situation_at(0).position;
    let refused = typed
        .iter()
        .filter(|guess| opening.check(guess).and_then(Checked::listed).is_err());
    let refused: Vec<_> = refused.map(|guess| format!("`{guess}`")).collect();
    (!refused.is_empty()).then(|| {
        format!(
            "The word list lacks {}. A review takes the guesses alone, without their feedback.",
            listed(&refused, "and")
        )
    })
}

fn names_secret(given: &Options) -> bool {
    names::SECRET_SOURCES.iter().any(|name| given.has(name))
}

/// The game that the typed moves belong to: the one named, or else the first that takes them all.
fn typed_round(session: &Session, call: &Call) -> Result<Round> {
    let play = |game: &Game, given: &Options| {
        let mut given = given.clone();
        if !names_secret(&given) && game.info(&given)?.secret == Secret::Drawn {
            let last = call.arguments.last().cloned();
            given.add(names::WORD, Value::List(Vec::from_iter(last)));
        }
        let mut round = session.clone().deal(game, Role::Start, &given)?.round;
        for guess in &call.arguments {
            if round.status() != Status::Playing {
                break;
            }
            if let Some(remark) = round.guess(guess, &[], true)? {
                fail!("{remark}");
            }
        }
        Ok(round)
    };
    let (game, given) = subject(session, call)?;
    let takes_moves = |round: &Round| {
        call.arguments
            .first()
            .is_some_and(|guess| round.setup().info.moves.takes_bare(guess))
    };
    let first = play(&game, &given);
    if call.game.is_some() || first.as_ref().is_ok_and(takes_moves) {
        return first;
    }
    // Only a game of another kind is tried, lest a slip in one game be read as a move in its cousin.
    let mut others = session
        .registry
        .games
        .iter()
        .filter(|other| !std::sync::Arc::ptr_eq(&other.engine, &game.engine));
    others
        .find_map(|other| play(other, &call.game_options).ok().filter(takes_moves))
        .map_or(first, Ok)
}

fn signed(value: f64, exact: bool) -> String {
    let value = if value.abs() < 0.005 { 0.0 } else { value };
    format!("{}{value:+.2}", if exact { "" } else { "~" })
}

fn table(review: &Review, round: &Round) -> Block {
    let capitals = |word: &str| round.capitals(word);
    let has_risk = review
        .moves
        .iter()
        .any(|turn| turn.win_chances.is_some_and(|(_, chosen)| chosen < 1.0));
    let shows_feedback = round
        .history()
        .iter()
        .all(|turn| turn.feedback.0.len() <= MOST_BOARDS_SHOWN);
    let mut header = vec!["Move"];
    header.extend(shows_feedback.then_some("Feedback"));
    header.extend(["Before", "After", "Best", "Skill", "Cost", "Luck", "Saved"]);
    header.extend(has_risk.then_some("Win"));
    let row = |turn: &MoveReview| {
        let mut row = vec![capitals(&turn.guess)];
        row.extend(shows_feedback.then(|| turn.feedback.clone()));
        row.extend([
            turn.before.to_string(),
            turn.after.to_string(),
            capitals(&turn.best),
        ]);
        row.extend([turn.skill.to_string(), signed(turn.cost, turn.exact)]);
        row.extend([turn.luck_score.to_string(), signed(turn.luck, turn.exact)]);
        row.extend(has_risk.then(|| {
            turn.win_chances
                .map(|(_, chosen)| percent(chosen))
                .unwrap_or_default()
        }));
        row
    };
    Table::block(&header, review.moves.iter().map(row))
}

fn totals(review: &Review, noun: &str, status: Status) -> String {
    let Review {
        optimum,
        cost,
        luck,
        remaining,
        ..
    } = review;
    let about = if review.exact { "" } else { "~" };
    let taken = count(review.taken as usize, noun);
    let taken = match (status, *remaining > 0.0) {
        (Status::Lost, true) => {
            format!("Lost after {taken}, with {about}{remaining:.2} still to go")
        }
        (Status::Lost, false) => format!("Lost with {taken}"),
        (_, true) => format!("{taken} so far, and {about}{remaining:.2} to come"),
        (_, false) => taken,
    };
    let (cost, luck) = (cost.abs().copysign(cost + 0.005), *luck);
    let fortune = if luck < 0.0 {
        "bad luck added"
    } else {
        "luck saved"
    };
    format!(
        "{taken}: the best play expects {about}{optimum:.2}, your choices added {about}{cost:.2}, and {fortune} {about}{:.2}.",
        luck.abs()
    )
}
