//! All that the board shows.

use serde_json::Value;

use super::marking::Marking;
use crate::engine::{
    Block, BoardState, Keyboard, Listing, Moves, Options, Reply, Row, Status, Tone, View,
};
use crate::error::Result;
use crate::play::{Round, share};
use crate::shell::Offer;
use crate::store::Tally;

/// How many of a board's likeliest words are kept.
const LIKELIEST: usize = 16;

/// The board at one moment. A page lies over the menu, and the menu over the game.
#[derive(Default)]
pub struct State {
    pub game: Option<Game>,
    pub menu: Option<Menu>,
    /// Something to read, such as the keys and the rules.
    pub page: Option<Vec<Block>>,
    /// What the last key has brought, until the next.
    pub notice: Option<(Tone, String)>,
    pub scroll: Scroll,
}

/// How far what does not fit the window has been moved.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    /// Back from the latest row of a game, or on from the first line of a page.
    pub rows: usize,
    /// On from the first board.
    pub boards: usize,
}

impl Scroll {
    /// Keeps it within `most`.
    pub fn limit(&mut self, most: Self) {
        self.rows = self.rows.min(most.rows);
        self.boards = self.boards.min(most.boards);
    }
}

/// The games to choose from.
pub struct Menu {
    pub offers: Vec<Offer>,
    pub chosen: usize,
}

/// A game as it stood after its last move, with what has been typed since.
pub struct Game {
    pub round: Round,
    pub view: View,
    pub settings: Options,
    /// What has been typed and not yet sent.
    pub typed: String,
    pub typing: Typing,
    /// Whether what was typed has just been refused.
    pub is_refused: bool,
    pub reveal: Option<Reveal>,
    /// Always there when helping; otherwise once a hint is asked for.
    pub advice: Option<Advice>,
    pub ending: Option<Ending>,
}

/// What the keys are typing.
pub enum Typing {
    /// A move.
    Move,
    /// The whole answer, where a key would otherwise be a move.
    Answer,
    /// The feedback for this turn: on its tiles if that can be, or else as text.
    Feedback(usize, Option<Marking>),
}

/// The last row, while its tiles turn over.
pub struct Reveal {
    /// A tile takes two of these: one on its edge, and one to land.
    pub ticks: usize,
    /// The keyboard before the move, which must not tell what the tiles have not.
    pub keyboard: Option<Keyboard>,
}

/// The words left and the best moves.
pub struct Advice {
    /// For each open board; none if the game's candidates are not what the secret may be.
    pub left: Vec<WordsLeft>,
    /// The reply to `hint`, once it has come.
    pub hint: Option<Result<Reply>>,
    /// Whether Tab was pressed before that.
    pub is_awaited: bool,
}

/// What still fits one board.
pub struct WordsLeft {
    /// Counted from 1.
    pub board: usize,
    pub count: usize,
    /// The likeliest first, with their chances.
    pub likeliest: Vec<(String, f64)>,
}

/// What is shown once a game is over.
pub struct Ending {
    /// The results that it is counted among, and whether those are of helped games.
    pub tally: Option<(Tally, bool)>,
    pub share: Vec<String>,
    /// The reply to `review`, once it has come.
    pub review: Option<Result<Reply>>,
    /// Whether the shell has gone on to another game already, as in a quiz.
    pub has_next: bool,
}

impl Game {
    /// `round` with nothing typed.
    pub fn new(round: Round, settings: &Options) -> Self {
        let is_over = round.status() != Status::Playing;
        let mut view = round.view(settings);
        // The caption stands under the title, where a small window does not lose it.
        view.parts.drain(..round.caption().len());
        let mut game = Self {
            view,
            settings: settings.clone(),
            typed: String::new(),
            typing: Typing::Move,
            is_refused: false,
            reveal: None,
            advice: None,
            ending: is_over.then(|| Ending {
                tally: None,
                share: share::lines(&round, settings),
                review: None,
                has_next: false,
            }),
            round,
        };
        game.select(game.round.history().len());
        game
    }

    /// Makes the keys give the feedback for `turn`, or else type the next move.
    pub fn select(&mut self, turn: usize) {
        let played = self.round.history().get(turn).map(|turn| &*turn.guess);
        self.typed.clear();
        self.typing = played
            .or(self.round.pending())
            .map_or(Typing::Move, |guess| {
                Typing::Feedback(
                    turn,
                    Marking::new(&self.view, turn, guess, played.is_none()),
                )
            });
    }

    /// Types the best move, or the one after that which is typed.
    pub fn suggest(&mut self) {
        let Some(advice) = &mut self.advice else {
            return;
        };
        advice.is_awaited = advice.hint.is_none();
        let moves = advice.moves();
        let next = moves
            .iter()
            .position(|guess| *guess == self.typed)
            .map_or(0, |typed| (typed + 1) % moves.len());
        if let Some(guess) = moves.get(next) {
            self.typed = (*guess).to_owned();
        }
    }

    /// The turn that the keys are for.
    pub fn turn(&self) -> usize {
        match self.typing {
            Typing::Feedback(turn, _) => turn,
            _ => self.round.history().len(),
        }
    }

    /// Whether the game is played elsewhere, so that the player gives the feedback.
    pub fn is_helping(&self) -> bool {
        self.round.setup().takes_feedback()
    }

    /// Whether the keys are correcting an earlier row.
    pub fn is_correcting(&self) -> bool {
        self.turn() < self.round.history().len()
    }

    /// Whether one key is one move.
    pub fn is_by_letter(&self) -> bool {
        self.round.setup().info.moves == Moves::Letters
    }

    /// The end of the game, unless something is still to be seen or corrected first.
    pub fn shown_ending(&self) -> Option<&Ending> {
        (self.ending.as_ref()).filter(|_| self.reveal.is_none() && !self.is_correcting())
    }

    /// The tiles that are being marked.
    pub fn marking(&self) -> Option<&Marking> {
        match &self.typing {
            Typing::Feedback(_, marking) => marking.as_ref(),
            _ => None,
        }
    }

    /// How many letters a move has, if that is fixed.
    pub fn length(&self) -> Option<usize> {
        (self.view.grids().first().map(|grid| grid.width)).filter(|&width| width > 0)
    }

    /// What has been typed, on tiles.
    pub fn typed_row(&self) -> Row {
        Row::unmarked(&self.round.capitals(&self.typed))
    }
}

impl Advice {
    /// The words left in `round`, without a hint as yet.
    pub fn new(round: &Round) -> Self {
        let facts = round.position().facts();
        let open = (facts.boards.iter().zip(1..)).filter(|(board, _)| {
            board.state == BoardState::Open && facts.listing == Listing::Secrets
        });
        let left = open.map(|(board, number)| WordsLeft {
            board: number,
            count: board.candidates.len(),
            likeliest: (board.candidates.chances().into_iter().take(LIKELIEST))
                .map(|(word, chance)| (word.to_owned(), chance))
                .collect(),
        });
        Self {
            left: left.collect(),
            hint: None,
            is_awaited: false,
        }
    }

    fn field(&self, name: &str) -> Option<&Value> {
        self.hint.as_ref()?.as_ref().ok()?.fields.get(name)
    }

    /// Whether the best move is proven to be so.
    pub fn is_proven(&self) -> bool {
        self.field("proven").is_some_and(|proven| *proven == true)
    }

    /// The moves of the hint, the best first.
    pub fn ranked(&self) -> impl Iterator<Item = &str> {
        let hints = self.field("hints").and_then(Value::as_array);
        (hints.into_iter().flatten()).filter_map(|hint| hint["guess"].as_str())
    }

    /// If the best move is obscure: the best everyday one, and the guesses that it costs.
    pub fn everyday(&self) -> Option<(&str, Option<f64>)> {
        let everyday = self.field("everyday")?;
        Some((
            everyday["guess"].as_str()?,
            everyday["extra_guesses"].as_f64(),
        ))
    }

    /// The moves to offer. An everyday one comes second, so that the smallest panel has it.
    pub fn moves(&self) -> Vec<&str> {
        let everyday = self.everyday().map(|(guess, _)| guess);
        let mut others = self.ranked().filter(|&guess| Some(guess) != everyday);
        let best = others.next();
        best.into_iter().chain(everyday).chain(others).collect()
    }
}
