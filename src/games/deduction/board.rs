//! One board: its marks, and the words that they leave.

use super::judge::Judge;
use super::knowledge::Knowledge;
use crate::engine::Mark;
use crate::error::Result;
use crate::solver::{Mode, Pattern, ScoredGuess};
use crate::words::{Constraint, Constraints, Word, WordSet};

/// What is known about one secret.
#[derive(Clone)]
pub struct Board {
    /// One for each guess, up to the one that solved it; none while the board is hidden.
    pub marks: Vec<Mark>,
    /// What the player knows besides.
    pub known: Constraints,
    /// The words that fit every mark, and what is known.
    pub candidates: WordSet,
    /// The words that the mode leaves legal.
    pub legal: WordSet,
    /// Whether the expected answers ran out, so that the candidates come from all allowed words.
    pub widened: bool,
}

impl Board {
    /// A board before the first guess.
    pub fn new(candidates: WordSet, legal: WordSet) -> Self {
        Self {
            marks: Vec::new(),
            known: Constraints::default(),
            candidates,
            legal,
            widened: false,
        }
    }

    /// Whether its secret has been guessed.
    pub fn is_solved(&self) -> bool {
        self.marks.last() == Some(&Mark::Won)
    }

    /// Takes in the mark for the next of `guesses`. Fails if no string of letters could have got them all.
    pub fn learn(&mut self, guesses: &[Word], mark: Mark, judge: &Judge, mode: Mode) -> Result<()> {
        self.narrow(&guesses[self.marks.len()], &mark, judge, mode)?;
        self.marks.push(mark);
        self.widen_if_empty(guesses, judge)
    }

    /// Takes in `more` that is known, besides the marks for `guesses`.
    pub fn know(&mut self, more: &[Constraint], guesses: &[Word], judge: &Judge) -> Result<()> {
        let (language, old) = (judge.lexicon.language(), self.known.given());
        let new = Vec::from_iter(more.iter().filter(|constraint| !old.contains(constraint)));
        // The candidates have passed the old tests. What `Not` means depends on every `Has`.
        let has = old
            .iter()
            .filter(|constraint| matches!(constraint, Constraint::Has(_)));
        let tests = Constraints::new(language, has.chain(new.iter().copied()).cloned())?;
        self.known = Constraints::new(language, old.iter().chain(new).cloned())?;
        self.candidates = self.candidates.allowed_by(&tests);
        self.widen_if_empty(guesses, judge)
    }

    fn widen_if_empty(&mut self, guesses: &[Word], judge: &Judge) -> Result<()> {
        if self.candidates.is_empty() {
            if judge.rule.is_wordle() {
                Knowledge::of(&self.scored_guesses(guesses), judge.lexicon.language())?;
            }
            let narrow = |words, (guess, mark)| judge.fitting(&words, guess, mark);
            self.candidates = guesses
                .iter()
                .zip(&self.marks)
                .try_fold(self.legal.allowed_by(&self.known), narrow)?;
            self.widened = true;
        }
        Ok(())
    }

    /// Drops the candidates and the guesses that `mark` rules out.
    pub fn narrow(&mut self, guess: &Word, mark: &Mark, judge: &Judge, mode: Mode) -> Result<()> {
        self.candidates = judge.fitting(&self.candidates, guess, mark)?;
        match mode {
            Mode::Normal => {}
            Mode::Ultra => self.legal = judge.fitting(&self.legal, guess, mark)?,
            Mode::Hard => {
                let clue = clue(guess, mark);
                self.legal = self
                    .legal
                    .filter_ids(|id| clue.breach(judge.lexicon.letters(id), mode).is_none());
            }
        }
        Ok(())
    }

    /// Its rows, if the rule is Wordle's.
    pub fn scored_guesses(&self, guesses: &[Word]) -> Vec<ScoredGuess> {
        guesses
            .iter()
            .zip(&self.marks)
            .map(|(guess, mark)| clue(guess, mark))
            .collect()
    }
}

/// A guess with its mark under Wordle's rule.
pub fn clue(guess: &Word, mark: &Mark) -> ScoredGuess {
    let code = match mark {
        Mark::Tiles(tiles) => tiles
            .iter()
            .fold(0, |code, &tile| code * 3 + u32::from(tile)),
        _ => 3u32.pow(guess.letters.len() as u32) - 1,
    };
    ScoredGuess {
        guess: guess.letters.clone(),
        pattern: Pattern(code),
    }
}
