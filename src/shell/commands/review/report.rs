//! The review of a game that has a solver, and how it reads.

use serde::Serialize;

use crate::engine::{Block, Report, Role, Status, Table, Tone};
use crate::error::Result;
use crate::play::Round;
use crate::play::review::{self, MoveReview, Review};
use crate::prose::{count, percent};

/// With more boards than this, the feedback would not fit the table.
const MOST_BOARDS_SHOWN: usize = 4;

/// The result of `review`.
#[derive(Clone, Serialize)]
pub struct ReviewReport {
    game: String,
    pub(super) status: Status,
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

impl ReviewReport {
    /// It in a few sentences, which call the best strategy `solver`.
    pub fn summary(&self, solver: &str) -> Vec<String> {
        let (review, noun) = (&self.review, self.round.position().score().unit());
        let (skill, luck) = (review.skill, review.luck_score);
        let mut sentences = vec![
            format!("Skill {skill} and luck {luck}, out of 99."),
            totals(review, noun, self.status),
        ];
        if let (Some(moves), Some(cost)) = (&self.best_line, self.best_cost) {
            let (moves, cost) = (
                self.round.capitals(&moves.join(" ")),
                count(cost as usize, noun),
            );
            sentences.push(format!("{solver} would have played {moves}: {cost}."));
        }
        sentences
    }
}

impl Report for ReviewReport {
    fn blocks(&self) -> Vec<Block> {
        let review = &self.review;
        let mut blocks = vec![table(review, &self.round), Block::Gap];
        blocks.extend(self.summary("`best`").into_iter().map(Block::text));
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
    let is_strategy = review.moves.iter().any(|turn| turn.remarks.is_some());
    let whose = if is_strategy { "its" } else { "your" };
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
        "{taken}: the best play expects {about}{optimum:.2}, {whose} choices added {about}{cost:.2}, and {fortune} {about}{:.2}.",
        luck.abs()
    )
}
