//! The game on the board: how it stood after its last move, and what has been typed since.

use unicode_segmentation::UnicodeSegmentation;

use super::host::Finding;
use super::marking::Marking;
use super::picking::{Picking, shuffle};
use super::press::Press;
use super::screen::Ending;
use super::speech::Speech;
use super::wording as say;
use crate::engine::{
    Block, BoardState, Cells, Hint, Key, KeyState, Keyboard, Listing, Moves, Options, Pick, Score,
    Secret, Setup, View, Written,
};
use crate::error::{Result, fail};
use crate::games::alphabet::{capital, keys};
use crate::play::Round;

/// How many of a board's likeliest words are kept.
const LIKELIEST: usize = 16;
/// The most bytes that a move or its feedback may have.
const LONGEST_ENTRY: usize = 2000;

/// All that a script has to say is asked for in [`Play::new`], so drawing runs none.
pub struct Play {
    pub round: Round,
    pub view: View,
    pub speech: Speech,
    pub score: Score,
    pub progress: String,
    /// The secret of a game that is lost.
    pub missed: Option<String>,
    /// What has been typed and not yet sent.
    pub typed: String,
    pub typing: Typing,
    pub picking: Picking,
    /// Whether what was typed has just been refused.
    pub is_refused: bool,
    /// While the last row turns over: the keyboard before it, which tells no more than the tiles.
    pub turning: Option<Option<Keyboard>>,
    pub advice: Option<Advising>,
    pub ending: Option<Ending>,
    /// The whole review, once it has come.
    pub review: Option<Vec<Block>>,
    /// Whether the shell has gone on to another game already, as in a quiz.
    pub has_next: bool,
    /// Once one of today's puzzles is over: the others that are not done yet.
    pub dailies_left: Option<Vec<String>>,
}

/// What the keys are typing.
pub enum Typing {
    Move,
    /// The whole answer, where a key would otherwise be a move.
    Answer,
    /// The feedback for this turn: on its tiles if that can be, or else as text.
    Feedback(usize, Option<Marking>),
}

/// The words left, and the hint once it has come.
pub struct Advising {
    /// Each open board's number, how many words fit it, and the likeliest with their chances.
    pub left: Vec<(usize, usize, Likeliest)>,
    pub hint: Option<Finding>,
    /// Whether the best move is to be typed when it comes.
    pub is_awaited: bool,
}

type Likeliest = Vec<(String, f64)>;

impl Play {
    /// `round` with nothing typed.
    pub fn new(round: Round, settings: &Options) -> Self {
        let mut view = round.view(settings);
        // The caption stands under the title, where a small window does not lose it.
        view.parts.drain(..round.caption().len());
        if view.keyboard.is_none() && round.setup().info.moves == Moves::Letters {
            view.keyboard = Some(plain_keyboard(round.setup()));
        }
        let mut play = Self {
            view,
            speech: Speech::of(settings),
            score: round.position().score(),
            progress: round.progress(),
            missed: None,
            typed: String::new(),
            typing: Typing::Move,
            picking: Picking::default(),
            is_refused: false,
            turning: None,
            advice: None,
            ending: None,
            review: None,
            has_next: false,
            dailies_left: None,
            round,
        };
        play.select(play.latest());
        play
    }

    /// Makes the keys give the feedback for `turn`, or else type the next move.
    pub fn select(&mut self, turn: usize) {
        let played = self.round.history().get(turn).map(|turn| &*turn.guess);
        let marking = |guess| Marking::new(&self.view, turn, guess, played.is_none(), self.speech);
        self.typing = (played.or(self.round.pending()))
            .map_or(Typing::Move, |guess| Typing::Feedback(turn, marking(guess)));
        self.replace_entry("");
    }

    /// The move or feedback so far: what is typed, and then what is picked.
    pub fn entry(&self) -> String {
        let picked = self.cells().map(|cells| cells.write(&self.picking.picked));
        let picked = (self.round.setup().language()).lowercase(&picked.unwrap_or_default());
        format!("{}{picked}", self.typed)
    }

    pub fn replace_entry(&mut self, text: &str) {
        text.clone_into(&mut self.typed);
        self.picking.picked.clear();
    }

    /// Types a suggested move, for Enter to play.
    pub fn offer(&mut self, guess: &str) {
        self.replace_entry(guess);
        self.picking.cursor = None;
    }

    /// Whether Space shuffles the cells, which it does unless it picks one.
    pub fn may_shuffle(&self) -> bool {
        self.picking.cursor.is_none() && self.cells().is_some_and(|it| it.pick == Pick::Pool)
    }

    /// Shuffles the cells once more. What was picked stays as typed.
    pub fn shuffle(&mut self) {
        self.replace_entry(&self.entry());
        self.picking.shuffles += 1;
        shuffle(&mut self.view.parts, self.picking.shuffles);
    }

    /// Adds `text` to the entry, as far as a move has room.
    pub fn add(&mut self, text: &str) -> Result<()> {
        let length = self.length().filter(|_| self.is_move());
        let names_cells = self.cells().is_some_and(|it| it.written == Written::Places);
        let gap = if names_cells && !self.picking.picked.is_empty() {
            " "
        } else {
            ""
        };
        let entry = format!("{}{gap}{text}", self.entry());
        self.picking.cursor = None;
        let is_too_long = entry.len() > LONGEST_ENTRY
            || length.is_some_and(|length| self.tiles(&entry).len() > length);
        match is_too_long {
            true if text.graphemes(true).count() > 1 => {
                fail!("{}", say::PASTE_TOO_LONG.text(self.speech))
            }
            false if text != " " || (length.is_none() && entry != " ") => {
                self.replace_entry(&entry)
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes away the last cell or letter of the entry.
    pub fn erase(&mut self) {
        if self.picking.picked.pop().is_none() {
            let last = self.typed.grapheme_indices(true).next_back();
            self.typed.truncate(last.map_or(0, |(at, _)| at));
        }
    }

    /// Types the best move, or the one after that which is typed.
    pub fn suggest(&mut self) {
        let Some(advice) = &mut self.advice else {
            return;
        };
        advice.is_awaited = advice.hint.is_none();
        let moves = advice.moves();
        let typed = moves.iter().position(|hint| hint.guess == self.typed);
        if let Some(hint) = moves.get(typed.map_or(0, |typed| (typed + 1) % moves.len())) {
            let guess = hint.guess.clone();
            self.offer(&guess);
        }
    }

    /// The turn that has yet to be played.
    pub fn latest(&self) -> usize {
        self.round.history().len()
    }

    /// The turn that the keys are for.
    pub fn turn(&self) -> usize {
        match self.typing {
            Typing::Feedback(turn, _) => turn,
            _ => self.latest(),
        }
    }

    /// Whether `press` may be offered and obeyed. In a quiz without help, most keys are neither.
    pub fn allows(&self, press: &Press) -> bool {
        let is_help = matches!(press, Press::Hint | Press::Clue | Press::Undo | Press::Menu);
        !(is_help && self.round.framing().refuses_help)
    }

    pub fn is_move(&self) -> bool {
        matches!(self.typing, Typing::Move)
    }

    /// Whether the game is played elsewhere, so that the player gives the feedback.
    pub fn is_helping(&self) -> bool {
        self.round.setup().takes_feedback()
    }

    /// Whether the keys are correcting an earlier row.
    pub fn is_correcting(&self) -> bool {
        self.turn() < self.latest()
    }

    /// Whether one key is one move.
    pub fn is_by_letter(&self) -> bool {
        self.round.setup().info.moves == Moves::Letters
    }

    /// Whether there is a whole answer to be typed, in place of a letter.
    pub fn takes_answer(&self) -> bool {
        self.is_by_letter() && self.round.setup().info.secret != Secret::None
    }

    /// Whether the board's own phrases stand in for the game's, which are English. A user's
    /// script may be in any language.
    pub fn is_dubbed(&self) -> bool {
        !self.speech.is_english() && self.round.setup().info.fingerprint.is_none()
    }

    pub fn has_grids(&self) -> bool {
        !self.view.grids().is_empty()
    }

    /// The end of the game, unless something is still to be seen or corrected first.
    pub fn shown_ending(&self) -> Option<&Ending> {
        (self.ending.as_ref()).filter(|_| self.turning.is_none() && !self.is_correcting())
    }

    /// The cells that a move can be picked from now.
    pub fn cells(&self) -> Option<&Cells> {
        (self.view.cells()).filter(|_| self.is_move() && self.ending.is_none())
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

    /// `text` on tiles.
    pub fn tiles(&self, text: &str) -> Vec<String> {
        (self.round.setup().language()).tiles(&self.round.capitals(text))
    }
}

/// For a game of single letters that draws no keyboard, and so could not be played by touch.
fn plain_keyboard(setup: &Setup) -> Keyboard {
    let key = |letter| Key::new(capital(setup.language(), letter), KeyState::Untried);
    let keys = keys(&setup.words.all_lengths(), [])
        .into_iter()
        .map(key)
        .collect();
    let mut keyboard = Keyboard { keys };
    keyboard.arrange(setup.language());
    keyboard
}

impl Advising {
    /// The words left in `round`, without a hint as yet.
    pub fn new(round: &Round) -> Self {
        let facts = round.position().facts();
        let open = (facts.boards.iter().zip(1..)).filter(|(board, _)| {
            board.state == BoardState::Open && facts.listing == Listing::Secrets
        });
        let left = open.map(|(board, number)| {
            let likeliest = board.candidates.chances().into_iter().take(LIKELIEST);
            let likeliest = likeliest.map(|(word, chance)| (word.to_owned(), chance));
            (number, board.candidates.len(), likeliest.collect())
        });
        Self {
            left: left.collect(),
            hint: None,
            is_awaited: false,
        }
    }

    /// The moves to offer. An everyday one comes second, so that the smallest panel has it.
    pub fn moves(&self) -> Vec<&Hint> {
        let Some(Finding::Hints { advice, everyday }) = &self.hint else {
            return Vec::new();
        };
        let is_other = |hint: &&Hint| everyday.as_ref().is_none_or(|it| it.guess != hint.guess);
        let mut others = advice.hints.iter().filter(is_other);
        let best = others.next();
        best.into_iter().chain(everyday).chain(others).collect()
    }
}
