//! A game of Wordle as its player knows it.

use std::sync::Arc;

use serde_json::json;

use super::board::WordleBoard;
use super::knowledge::{Knowledge, requirement};
use super::{adversary, draw, typed};
use crate::engine::{
    Analysis, Block, Board, Checked, Duel, Feedback, Fields, Position, Reply, Scene, Status, Turn,
};
use crate::error::{Error, Result, fail};
use crate::games::deduction::{Deduces, Deduction};
use crate::prose::count;
use crate::solver::{Clue, LENGTHS, Mode, Outcome, Pattern, Space, score};
use crate::words::{Language, Letter, Word, WordSet};

/// What stays the same through a game.
pub struct Rules {
    pub space: Space,
    pub length: usize,
    pub limit: Option<u32>,
    pub mode: Mode,
    pub sequence: bool,
    pub adversary: bool,
    /// Whether the user types the feedback, and so may mistype it.
    pub assisted: bool,
}

/// The guesses so far, and what each board has told of them.
#[derive(Clone)]
pub struct WordlePosition {
    pub rules: Arc<Rules>,
    pub guesses: Vec<Word>,
    pub boards: Vec<WordleBoard>,
    allowed: WordSet,
}

impl WordlePosition {
    /// The position before the first guess.
    pub fn opening(rules: Rules, candidates: WordSet, boards: usize) -> Self {
        let board = WordleBoard::new(candidates);
        Self {
            rules: Arc::new(rules),
            guesses: Vec::new(),
            allowed: board.legal.clone(),
            boards: vec![board; boards],
        }
    }

    pub fn language(&self) -> &Language {
        self.rules.space.lexicon().language()
    }

    /// Whether `--sequence` still hides the board at `index`.
    pub fn is_hidden(&self, index: usize) -> bool {
        self.rules.sequence && !self.boards[..index].iter().all(WordleBoard::is_solved)
    }

    /// The boards that are showing and unsolved, with their indices.
    pub fn open_boards(&self) -> impl Iterator<Item = (usize, &WordleBoard)> {
        let boards = self.boards.iter().enumerate();
        boards.filter(|(index, board)| !board.is_solved() && !self.is_hidden(*index))
    }

    pub fn guesses_left(&self) -> Option<u32> {
        self.rules
            .limit
            .map(|limit| limit.saturating_sub(self.guesses.len() as u32))
    }

    /// `text` as a word that could be played on these boards.
    fn word(&self, text: &str) -> Result<Word> {
        let word = self.language().word(text);
        let capitals = || self.language().uppercase(&word.spelling);
        let length = self.rules.length;
        if let Some(other) = word.letters.iter().find(|letter| !letter.is_alphabetic()) {
            fail!("`{other}` is not a letter. Type a word of {length} letters.");
        }
        if word.letters.len() != length {
            let (typed, letters) = (word.letters.len(), count(word.letters.len(), "letter"));
            let or = match self.rules.assisted
                && self.guesses.is_empty()
                && LENGTHS.contains(&typed)
            {
                true => format!(", or begin with `assist --length {typed}` after the game's name"),
                false => String::new(),
            };
            fail!("{} has {letters}. Type a word of {length}{or}.", capitals());
        }
        Ok(word)
    }

    /// The first clue of `board` that `word` goes against under `mode`, in words.
    fn breach(&self, board: &WordleBoard, word: &[Letter], mode: Mode) -> Option<String> {
        board
            .clues
            .iter()
            .zip(&self.guesses)
            .find_map(|(clue, guess)| {
                let requirement = requirement(clue.breach(word, mode)?, self.language());
                let guess = self.language().uppercase(&guess.spelling);
                Some(format!(
                    "{guess} got {}, so {requirement}",
                    self.written(clue)
                ))
            })
    }

    fn written(&self, clue: &Clue) -> String {
        clue.pattern.written(self.rules.length)
    }

    /// "Board 2: " where there are several.
    fn on_board(&self, index: usize) -> String {
        if self.boards.len() > 1 {
            format!("Board {}: ", index + 1)
        } else {
            String::new()
        }
    }
}

impl Position for WordlePosition {
    fn status(&self) -> Status {
        match self.guesses_left() {
            _ if self.boards.iter().all(WordleBoard::is_solved) => Status::Won,
            Some(0) => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn candidates(&self) -> WordSet {
        self.open_boards()
            .next()
            .map_or(&self.boards[0], |(_, board)| board)
            .candidates
            .clone()
    }

    fn allowed(&self) -> WordSet {
        self.allowed.clone()
    }

    /// What hard mode leaves legal would narrow the shell's secret down.
    fn completions(&self) -> WordSet {
        match self.rules.assisted && self.status() == Status::Playing {
            true => self.allowed(),
            false => WordSet::whole(self.allowed.lexicon()),
        }
    }

    fn judge(&self, guess: &str, secrets: &[String]) -> Result<Feedback> {
        let clues = self.new_clues(&self.word(guess)?.letters, |index, row| {
            match secrets.get(index) {
                Some(secret) => Ok(score(row, &self.word(secret)?.letters)),
                None if self.rules.adversary => {
                    Ok(adversary::dodge(&self.boards[0].candidates, row))
                }
                None => fail!(
                    "Board {} has no secret. Give one for each board.",
                    index + 1
                ),
            }
        })?;
        Ok(Feedback(
            clues.iter().map(|(_, clue)| self.written(clue)).collect(),
        ))
    }

    fn after(&self, guess: &str, feedback: &Feedback) -> Result<Arc<dyn Position>> {
        let word = self.word(guess)?;
        let patterns = typed::patterns(&feedback.0, self.rules.length)?;
        let mut rows = patterns.iter().copied();
        let clues = self.new_clues(&word.letters, |index, _| {
            rows.next()
                .ok_or_else(|| self.missing_row(index, patterns.len()))
        })?;
        if rows.next().is_some() {
            fail!("{}", self.row_count_message(patterns.len()));
        }
        let mut next = self.clone();
        next.guesses.push(word);
        for (index, clue) in clues {
            let learnt = next.boards[index].learn(clue, &self.rules.space, self.rules.mode);
            learnt.map_err(|conflict| Error::new(format!("{}{conflict}", self.on_board(index))))?;
        }
        if self.rules.mode != Mode::Normal {
            // No word could obey several boards at once, so obeying one of them is enough.
            let mut ids: Vec<_> = next
                .open_boards()
                .flat_map(|(_, board)| board.legal.ids())
                .copied()
                .collect();
            ids.sort();
            ids.dedup();
            next.allowed = WordSet::new(self.allowed.lexicon(), ids);
        }
        Ok(Arc::new(next))
    }

    fn check(&self, typed: &str, force: bool) -> Result<Checked> {
        let word = self.word(typed)?;
        let lexicon = self.allowed.lexicon();
        let listed = lexicon.find(&word.letters).map(|id| lexicon.spelling(id));
        let capitals = || self.language().uppercase(&word.spelling);
        let mode = self.rules.mode;
        let breaches = self
            .open_boards()
            .map(|(_, board)| self.breach(board, &word.letters, mode));
        if let Some([breach, ..]) = breaches.collect::<Option<Vec<_>>>().as_deref() {
            let mode = if mode == Mode::Ultra { "ultra" } else { "hard" };
            fail!("{} is not allowed in {mode} mode: {breach}.", capitals());
        }
        if listed.is_none() && !force {
            let spelling = &word.spelling;
            fail!(
                "{} is not in the word list. To play it anyway, type `guess {spelling} --force`.",
                capitals()
            );
        }
        Ok(Checked::Move(listed.unwrap_or(&word.spelling).to_owned()))
    }

    fn read_feedback(&self, _: &str, typed: &[String]) -> Result<Feedback> {
        let patterns = typed::patterns(typed, self.rules.length)?;
        Ok(Feedback(
            patterns
                .iter()
                .map(|pattern| pattern.written(self.rules.length))
                .collect(),
        ))
    }

    fn draw(&self, scene: &Scene<'_>) -> Vec<Block> {
        draw::game(self, scene)
    }

    fn facts(&self) -> Fields {
        let boards = self.boards.iter().enumerate().map(|(index, board)| {
            json!({
                "patterns": board.clues.iter().map(|clue| self.written(clue)).collect::<Vec<_>>(),
                "candidates": board.candidates.len(),
                "solved": board.is_solved(),
                "hidden": self.is_hidden(index),
            })
        });
        let reply = Reply::default().field("guesses_left", self.guesses_left());
        reply
            .field("boards", boards.collect::<Vec<_>>())
            .field("length", self.rules.length)
            .fields
    }

    fn progress(&self, turn: usize) -> String {
        self.rules
            .limit
            .map_or(turn.to_string(), |limit| format!("{turn}/{limit}"))
    }

    fn feedback_question(&self) -> String {
        draw::feedback_label(self.guesses.len() + 1)
    }

    fn boards(&self) -> Vec<Board> {
        let board = |(board, number): (&WordleBoard, usize)| Board {
            label: format!("Board {number}"),
            candidates: board.candidates.clone(),
            solved: board.is_solved(),
            hidden: self.is_hidden(number - 1),
        };
        self.boards.iter().zip(1..).map(board).collect()
    }

    fn caveat(&self) -> Option<String> {
        let remedy = match self.rules.assisted {
            true => "If a row is mistyped, `undo` takes it back.",
            false => "The list lacks this secret, but it can be guessed.",
        };
        let caveats = self.open_boards().filter(|(_, board)| board.widened).filter_map(|(index, board)| {
            let text = match board.candidates.is_empty() {
                false => "No expected answer fits, so the candidates are widened to all allowed words.".to_owned(),
                true => format!(
                    "No listed word fits. The word is {}. {remedy}",
                    Knowledge::of(&board.clues, self.language()).ok()?.summary()
                ),
            };
            Some(self.on_board(index) + text.as_str())
        });
        caveats.reduce(|all, next| format!("{all}\n{next}"))
    }

    fn solution(&self) -> Vec<String> {
        let secret = |board: &WordleBoard| match board.is_solved() {
            true => Some(self.guesses[board.clues.len() - 1].spelling.clone()),
            false => board
                .candidates
                .iter()
                .next()
                .filter(|_| self.rules.adversary)
                .map(str::to_owned),
        };
        self.boards.iter().filter_map(secret).collect()
    }

    fn analysis(&self) -> Option<&dyn Analysis> {
        Some(self)
    }

    fn duel(&self) -> Option<Duel<'_>> {
        (self.rules.adversary && !self.candidates().is_empty()).then(|| Duel {
            position: self,
            adversary: &*self.rules,
            allowance: self.guesses_left(),
        })
    }

    fn letters(&self) -> Result<Reply> {
        Ok(draw::alphabet_map(self).reply())
    }

    fn objection_to(&self, text: &str, _: &[Turn]) -> Result<Option<String>> {
        let word = self.word(text)?;
        let mut boards: Vec<_> = self.open_boards().collect();
        if boards.is_empty() {
            boards.extend(self.boards.iter().enumerate());
        }
        let objections = boards.into_iter().map(|(index, board)| {
            let unexpected = || match self.rules.space.lexicon().find(&word.letters) {
                _ if board.candidates.contains(text) => None,
                Some(_) => Some("it fits the clues, but is not an expected answer".to_owned()),
                None => Some("it fits the clues, but is not in the word list".to_owned()),
            };
            let objection = self
                .breach(board, &word.letters, Mode::Ultra)
                .or_else(unexpected)?;
            Some(self.on_board(index) + objection.as_str())
        });
        Ok(objections
            .collect::<Option<Vec<_>>>()
            .map(|objections| objections.join("; ")))
    }

    fn share(&self, scene: &Scene<'_>) -> (String, Vec<String>) {
        draw::share(self, scene)
    }
}

impl Deduces for WordlePosition {
    fn deduction(&self) -> Result<Deduction<'_>> {
        let boards = self.open_boards().map(|(_, board)| board.candidates.ids());
        let boards: Vec<_> = boards.filter(|candidates| !candidates.is_empty()).collect();
        if boards.is_empty() {
            let no_words =
                || "The word list has no word of this length. `load` another.".to_owned();
            fail!("{}", self.caveat().unwrap_or_else(no_words));
        }
        Ok(Deduction {
            boards,
            hidden: (0..self.boards.len())
                .filter(|&index| self.is_hidden(index))
                .count(),
            space: &self.rules.space,
            allowed: self.allowed.ids(),
            mode: self.rules.mode,
            guesses_left: self.guesses_left().filter(|&left| left > 0),
        })
    }

    fn mark(&self, outcome: Outcome) -> String {
        Pattern(outcome.0).written(self.rules.length)
    }
}
