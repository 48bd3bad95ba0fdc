//! The review of a game that a strategy has played.

use serde::Serialize;

use super::report::ReviewReport;
use crate::engine::{
    Block, Hint, Listing, Note, Remarks, Reply, Report, Score, Status, Table, Tone,
};
use crate::error::{Error, Result};
use crate::play::review::words_left;
use crate::play::watched::Watched;
use crate::prose::count;

/// Reviews the game that the strategy called `strategy` has played.
pub fn review(strategy: &str, watched: &Watched) -> Result<Reply> {
    let Watched {
        round,
        played,
        hints,
    } = watched;
    let status = if played.won {
        Status::Won
    } else {
        Status::Lost
    };
    let remarks: Vec<_> = (hints.iter())
        .map(|hint| hint.as_ref().map(remarks).unwrap_or_default())
        .collect();
    let moves = match ReviewReport::new(round, Some(round.deal().secrets.clone())) {
        Ok(mut judged) => {
            judged.status = status;
            for (turn, remarks) in judged.review.moves.iter_mut().zip(&remarks) {
                turn.remarks = Some(remarks.clone());
            }
            Reply::of(judged)
        }
        Err(Error::Interrupted) => return Err(Error::Interrupted),
        Err(_) => Reply::of(Unjudged::new(watched, status, &remarks)),
    };
    let unit = round.position().score().unit();
    let text = match played.cost.map(|cost| count(cost as usize, unit)) {
        Some(cost) if played.won => format!("`{strategy}` won with {cost}."),
        Some(cost) => format!("`{strategy}` lost with {cost}."),
        None => format!(
            "`{strategy}` was stopped after {}.",
            count(played.moves.len(), "move")
        ),
    };
    let remarks = Commentary {
        strategy: strategy.to_owned(),
        by_move: (played.moves.iter().map(|guess| round.capitals(guess)))
            .zip(remarks)
            .collect(),
    };
    let tone = Tone::Strong;
    Ok(Reply::of(Note { tone, text }).and(moves).and(remarks))
}

/// All that a strategy gave with a move, its figures included.
fn remarks(hint: &Hint) -> Remarks {
    let mut remarks = hint.remarks.clone();
    for (figure, &value) in &hint.figures {
        let value = if figure.is_whole() {
            (value as u64).into()
        } else {
            value.into()
        };
        remarks.fields.insert(figure.names().0.to_owned(), value);
    }
    remarks
}

/// What a strategy said at each move. In JSON that is part of the move.
#[derive(Serialize)]
struct Commentary {
    strategy: String,
    #[serde(skip)]
    by_move: Vec<(String, Remarks)>,
}

impl Report for Commentary {
    fn blocks(&self) -> Vec<Block> {
        let mut rows = Vec::new();
        for (guess, remarks) in &self.by_move {
            let fields =
                (remarks.fields.keys()).map(|name| format!("{name}: {}", remarks.written(name)));
            let fields = Vec::from_iter(fields).join(", ");
            let printed = remarks.printed.iter().flat_map(|text| text.lines());
            let lines = fields.lines().chain(printed).map(str::to_owned);
            let mut guess = guess.clone();
            rows.extend(lines.map(|line| vec![std::mem::take(&mut guess), line]));
        }
        match rows.is_empty() {
            true => Vec::new(),
            false => vec![Block::Gap, Table::block(&["Move", "Remarks"], rows)],
        }
    }
}

/// The moves of a game in which no solver can say what they cost.
#[derive(Serialize)]
struct Unjudged {
    game: String,
    status: Status,
    moves: Vec<PlainMove>,
}

#[derive(Serialize)]
struct PlainMove {
    guess: String,
    feedback: String,
    /// The candidates, in a game that narrows a secret down.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<usize>,
    /// The points so far, in a game of points.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<u32>,
    remarks: Remarks,
    #[serde(skip)]
    capitals: String,
}

impl Unjudged {
    fn new(Watched { round, .. }: &Watched, status: Status, remarks: &[Remarks]) -> Self {
        let narrows = round.position().facts().listing == Listing::Secrets;
        let words = |turns| narrows.then(|| words_left(&round.situation_at(turns)));
        let moves = round
            .history()
            .iter()
            .enumerate()
            .map(|(at, turn)| PlainMove {
                guess: turn.guess.clone(),
                feedback: turn.feedback.to_string(),
                before: words(at),
                after: words(at + 1),
                points: match round.situation_at(at + 1).position.score() {
                    Score::Points { points, .. } => Some(points),
                    _ => None,
                },
                remarks: remarks[at].clone(),
                capitals: round.capitals(&turn.guess),
            });
        Self {
            game: round.setup().game.clone(),
            status,
            moves: moves.collect(),
        }
    }
}

impl Report for Unjudged {
    fn blocks(&self) -> Vec<Block> {
        type Figure = fn(&PlainMove) -> Option<String>;
        let columns: [(_, Figure); _] = [
            ("Move", |turn| Some(turn.capitals.clone())),
            ("Feedback", |turn| {
                Some(turn.feedback.clone()).filter(|text| !text.is_empty())
            }),
            ("Before", |turn| Some(turn.before?.to_string())),
            ("After", |turn| Some(turn.after?.to_string())),
            ("Points", |turn| Some(turn.points?.to_string())),
        ];
        let (header, cells): (Vec<_>, Vec<_>) = (columns.into_iter())
            .filter(|(_, cell)| self.moves.iter().any(|turn| cell(turn).is_some()))
            .unzip();
        let row = |turn| {
            cells
                .iter()
                .map(|cell| cell(turn).unwrap_or_default())
                .collect()
        };
        vec![
            Table::block(&header, self.moves.iter().map(row)),
            Block::faint("No solver can say here what each move cost."),
        ]
    }
}
