//! A game of deduction as its player knows it: the guesses, and what each board has told of them.

use std::sync::Arc;

use super::board::{Board, clue};
use super::judge::Judge;
use super::knowledge::{Knowledge, requirement};
use crate::engine::{BoardState, Mark, Status};
use crate::error::{Result, fail};
use crate::prose::count;
use crate::solver::{LENGTHS, Mode};
use crate::words::{Language, Word, WordId, WordList, WordSet};

/// What stays the same through a game.
pub struct Rules {
    /// The game's name.
    pub game: String,
    pub judge: Arc<Judge>,
    /// The list in use, with its words of every length.
    pub words: Arc<WordList>,
    /// Whether its words are the rule's own, and not a dictionary's.
    pub own_words: bool,
    pub limit: Option<u32>,
    pub mode: Mode,
    pub sequence: bool,
    pub adversary: bool,
    /// The word that the adversary must be cornered into, in a challenge.
    pub target: Option<WordId>,
    /// Whether the user types the feedback, and so may mistype it.
    pub assisted: bool,
    /// The side of the largest square table of scores that may be made.
    pub table: usize,
}

/// The guesses so far, and what each board has told of them.
#[derive(Clone)]
pub struct DeductionPosition {
    pub rules: Arc<Rules>,
    pub guesses: Vec<Word>,
    pub boards: Vec<Board>,
    pub allowed: WordSet,
}

impl DeductionPosition {
    pub fn language(&self) -> &Language {
        self.rules.judge.lexicon.language()
    }

    pub fn capitals(&self, word: &Word) -> String {
        self.language().uppercase(&word.spelling)
    }

    pub fn board_state(&self, index: usize) -> BoardState {
        match self.boards[index].is_solved() {
            true => BoardState::Solved,
            false if self.rules.sequence && !self.boards[..index].iter().all(Board::is_solved) => {
                BoardState::Hidden
            }
            false => BoardState::Open,
        }
    }

    /// The boards that are showing and unsolved, with their indices.
    pub fn open_boards(&self) -> impl Iterator<Item = (usize, &Board)> {
        let boards = self.boards.iter().enumerate();
        boards.filter(|&(index, _)| self.board_state(index) == BoardState::Open)
    }

    pub fn guesses_left(&self) -> Option<u32> {
        self.rules
            .limit
            .map(|limit| limit.saturating_sub(self.guesses.len() as u32))
    }

    /// The word of a challenge, once a move has ruled it out.
    pub fn lost_target(&self) -> Option<WordId> {
        self.rules
            .target
            .filter(|target| !self.boards[0].candidates.ids().contains(target))
    }

    pub fn standing(&self) -> Status {
        match self.guesses_left() {
            _ if self.lost_target().is_some() => Status::Lost,
            _ if self.boards.iter().all(Board::is_solved) => Status::Won,
            Some(0) => Status::Lost,
            _ => Status::Playing,
        }
    }

    /// `text` as a word that could be played on these boards.
    pub fn word(&self, text: &str) -> Result<Word> {
        let word = self.language().word(text);
        let (Some(length), own_words) = (self.rules.judge.length, self.rules.own_words) else {
            return Ok(word);
        };
        if let Some(other) = word
            .letters
            .iter()
            .find(|letter| !own_words && !letter.is_alphabetic())
        {
            fail!("`{other}` is not a letter. Type a word of {length} letters.");
        }
        let typed = word.letters.len();
        if typed != length {
            let or = match self.rules.assisted
                && !own_words
                && self.guesses.is_empty()
                && LENGTHS.contains(&typed)
            {
                true => format!(", or begin with `assist --length {typed}` after the game's name"),
                false => String::new(),
            };
            let (unit, whole) = if own_words {
                ("symbol", "guess")
            } else {
                ("letter", "word")
            };
            fail!(
                "{} has {}. Type a {whole} of {length}{or}.",
                self.capitals(&word),
                count(typed, unit)
            );
        }
        Ok(word)
    }

    /// The first row of `board` that `word` goes against under `mode`, in words.
    pub fn breach(&self, board: &Board, word: &Word, mode: Mode) -> Result<Option<String>> {
        let judge = &self.rules.judge;
        for (guess, mark) in self
            .guesses
            .iter()
            .zip(&board.marks)
            .filter(|_| mode != Mode::Normal)
        {
            let consequence = if judge.rule.is_wordle() {
                let breach = clue(guess, mark).breach(&word.letters, mode);
                breach.map(|breach| format!("so {}", requirement(breach, self.language())))
            } else {
                let its_own = judge.mark(guess, word)?;
                let fits = judge.shown_for(&its_own)?.contains(mark);
                (!fits).then(|| match (&judge.rule.lies, judge.written(&its_own)) {
                    _ if its_own == Mark::Won => "and did not win".to_owned(),
                    (Some(_), truth) => format!("which no lie makes of {truth}"),
                    (None, truth) => format!("and would have got {truth}"),
                })
            };
            if let Some(consequence) = consequence {
                return Ok(Some(format!(
                    "{} got {}, {consequence}",
                    self.capitals(guess),
                    judge.written(mark)
                )));
            }
        }
        Ok(None)
    }

    /// "Board 2: " where there are several.
    pub fn on_board(&self, index: usize) -> String {
        match self.boards.len() {
            1 => String::new(),
            _ => format!("Board {}: ", index + 1),
        }
    }

    /// What to know about boards whose expected answers have run out.
    pub fn caveat(&self) -> Option<String> {
        let remedy = match self.rules.assisted {
            true => "If a row is mistyped, `undo` takes it back.",
            false => "The list lacks this secret, but it can be guessed.",
        };
        let caveat = |(index, board): (usize, &Board)| {
            let known = (self.rules.judge.rule.is_wordle() && board.known.given().is_empty())
                .then(|| Knowledge::of(&board.scored_guesses(&self.guesses), self.language()));
            let known = known
                .and_then(Result::ok)
                .map(|known| format!(" The word is {}.", known.summary()));
            let text = match board.candidates.is_empty() {
                false => {
                    "No expected answer fits, so the candidates are widened to all allowed words."
                        .to_owned()
                }
                true => format!("No listed word fits.{} {remedy}", known.unwrap_or_default()),
            };
            self.on_board(index) + text.as_str()
        };
        let widened = self.open_boards().filter(|(_, board)| board.widened);
        widened
            .map(caveat)
            .reduce(|all, next| format!("{all}\n{next}"))
    }
}
