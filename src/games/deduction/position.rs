//! A game of deduction as a [`Position`].

use std::sync::Arc;

use serde_json::json;

use super::board::Board;
use super::state::DeductionPosition;
use crate::engine::{
    self, Analysis, BoardState, Checked, Facts, Feedback, Mark, Position, Random, Scene, Score,
    Status, Turn, View, fields_of,
};
use crate::error::{Result, fail};
use crate::games::cornering::Cornering;
use crate::solver::Mode;
use crate::words::{Constraint, Standing, WordSet};

impl DeductionPosition {
    fn written(&self, marks: &[(usize, Mark)]) -> Feedback {
        Feedback(
            marks
                .iter()
                .map(|(_, mark)| self.rules.judge.written(mark))
                .collect(),
        )
    }
}

impl Position for DeductionPosition {
    fn status(&self) -> Status {
        self.standing()
    }

    fn candidates(&self) -> WordSet {
        let first = self
            .open_boards()
            .next()
            .map_or(&self.boards[0], |(_, board)| board);
        first.candidates.clone()
    }

    fn allowed(&self) -> WordSet {
        match self.lost_target() {
            Some(_) => self.allowed.filter_ids(|_| false),
            None => self.allowed.clone(),
        }
    }

    fn judge(&self, guess: &str, secrets: &[String]) -> Result<Feedback> {
        let judge = &self.rules.judge;
        let marks = self.new_marks(&self.word(guess)?, |index, row, guess| {
            let truth = match secrets.get(index) {
                _ if self.rules.adversary => {
                    return self.rules.dodge(&self.boards[0].candidates, guess);
                }
                Some(secret) => judge.mark(guess, &self.word(secret)?)?,
                None => fail!(
                    "Board {} has no secret. Give one for each board.",
                    index + 1
                ),
            };
            if judge.rule.lies.is_none() {
                return Ok(truth);
            }
            // An ID holds the secrets, so the same ID tells the same lies.
            let shown = judge.shown_for(&truth)?;
            let purpose = format!("lie {} {}", secrets[index], guess.spelling);
            Ok(shown[Random::derived(0, &purpose, row as u64).below(shown.len())].clone())
        })?;
        Ok(self.written(&marks))
    }

    fn after(&self, guess: &str, feedback: &Feedback) -> Result<Arc<dyn Position>> {
        let (judge, mode) = (&self.rules.judge, self.rules.mode);
        let word = self.word(guess)?;
        let marks = self.marks_from(&word, &feedback.0, |text, guess| {
            judge.unwritten(text, guess)
        })?;
        let mut next = self.clone();
        next.guesses.push(word);
        for (index, mark) in marks {
            let learnt = next.boards[index].learn(&next.guesses, mark, judge, mode);
            let learnt = learnt.and_then(|()| next.check_knowledge(&next.boards[index]));
            learnt.map_err(|conflict| match self.boards.len() {
                1 => conflict,
                _ => conflict.at(format_args!("Board {}", index + 1)),
            })?;
        }
        if mode != Mode::Normal {
            // No word could obey several boards at once, so obeying one of them is enough.
            let mut ids: Vec<_> = next
                .open_boards()
                .flat_map(|(_, board)| board.legal.ids())
                .copied()
                .collect();
            ids.sort();
            ids.dedup();
            next.allowed = WordSet::new(&judge.lexicon, ids);
        }
        Ok(Arc::new(next))
    }

    fn check(&self, typed: &str) -> Result<Checked> {
        let (judge, mode) = (&self.rules.judge, self.rules.mode);
        let word = self.word(typed)?;
        let listed = judge.lexicon.find(&word.letters);
        match (listed, &judge.rule.refusal) {
            (None, Some(refusal)) => {
                refusal(&word.spelling)?.map_or(Ok(()), |reason| fail!("{reason}"))?
            }
            (None, None) if self.rules.own_words => {
                let example = judge
                    .lexicon
                    .ids_from(Standing::Secret)
                    .next()
                    .map(|id| self.capitals(&judge.word(id)));
                fail!(
                    "{} is not a guess in {}. Type one like {}.",
                    self.capitals(&word),
                    self.rules.game,
                    example.unwrap_or_default()
                )
            }
            _ => {}
        }
        let breaches = self
            .open_boards()
            .map(|(_, board)| self.breach(board, &word, mode));
        if let Some([breach, ..]) = breaches.collect::<Result<Option<Vec<_>>>>()?.as_deref() {
            let mode = if mode == Mode::Ultra { "ultra" } else { "hard" };
            fail!(
                "{} is not allowed in {mode} mode: {breach}.",
                self.capitals(&word)
            );
        }
        Ok(match listed {
            Some(id) => Checked::Move(judge.lexicon.spelling(id).to_owned()),
            None if judge.rule.takes_unlisted => Checked::Move(word.spelling),
            None => Checked::Unlisted(word.spelling),
        })
    }

    fn stands_for(&self, guess: &str, secrets: &[String]) -> Result<Option<String>> {
        let Some(wins) = &self.rules.judge.rule.wins else {
            return Ok(None);
        };
        let is_played = |secret: &str| self.guesses.iter().any(|guess| guess.spelling == secret);
        let mut open = secrets.iter().filter(|secret| !is_played(secret));
        if open.clone().any(|secret| secret == guess) {
            return Ok(None);
        }
        let counts = |secret: &String| {
            wins(guess, secret)
                .map(|wins| wins.then(|| secret.clone()))
                .transpose()
        };
        open.find_map(counts).transpose()
    }

    fn read_feedback(&self, guess: &str, typed: &str) -> Result<Feedback> {
        Ok(self.written(&self.read_marks(&self.word(guess)?, typed)?))
    }

    fn knowing(&self, board: usize, constraints: &[Constraint]) -> Result<Arc<dyn Position>> {
        Ok(Arc::new(self.with_knowledge(board, constraints)?))
    }

    fn score(&self) -> Score {
        Score::Guesses {
            limit: self.rules.limit,
        }
    }

    fn facts(&self) -> Facts {
        let judge = &self.rules.judge;
        let boards = || self.boards.iter().enumerate();
        let board = |(index, board): (usize, &Board)| engine::Board {
            label: format!("Board {}", index + 1),
            candidates: board.candidates.clone(),
            state: self.board_state(index),
        };
        let told = |(index, board): (usize, &Board)| {
            json!({
                "patterns": board.marks.iter().map(|mark| judge.written(mark)).collect::<Vec<_>>(),
                "candidates": board.candidates.len(),
                "solved": board.is_solved(),
                "hidden": self.board_state(index) == BoardState::Hidden,
            })
        };
        let secret = |board: &Board| match board.is_solved() {
            true => Some(self.guesses[board.marks.len() - 1].spelling.clone()),
            false => board
                .candidates
                .iter()
                .next()
                .filter(|_| self.rules.adversary)
                .map(str::to_owned),
        };
        let mut fields = json!({
            "guesses_left": self.guesses_left(),
            "boards": Vec::from_iter(boards().map(told)),
            "length": judge.length,
        });
        if let Some(target) = self.rules.target {
            fields["target"] = judge.lexicon.spelling(target).into();
        }
        Facts {
            boards: boards().map(board).collect(),
            caveat: self.caveat(),
            solution: self.boards.iter().filter_map(secret).collect(),
            fields: fields_of(&fields),
            ..Facts::default()
        }
    }

    fn view(&self, scene: &Scene<'_>) -> View {
        super::view::of(self, scene)
    }

    fn objection_to(&self, text: &str, _: &[Turn]) -> Result<Option<String>> {
        let word = self.word(text)?;
        let mut boards: Vec<_> = self.open_boards().collect();
        if boards.is_empty() {
            boards.extend(self.boards.iter().enumerate());
        }
        let objections = boards.into_iter().map(|(index, board)| {
            let unexpected = || match self.rules.judge.lexicon.find(&word.letters) {
                _ if board.candidates.contains(text) => None,
                Some(_) => Some("it fits the clues, but is not an expected answer".to_owned()),
                None => Some("it fits the clues, but is not in the word list".to_owned()),
            };
            let unlike = || {
                let fault = board.known.objection(text)?;
                Some(format!("it {fault}, against what you know"))
            };
            let objection = self.breach(board, &word, Mode::Ultra)?;
            let objection = objection.or_else(unlike).or_else(unexpected);
            Ok(objection.map(|objection| self.on_board(index) + objection.as_str()))
        });
        Ok(objections
            .collect::<Result<Option<Vec<_>>>>()?
            .map(|objections| objections.join("; ")))
    }

    fn analysis(&self) -> Option<Box<dyn Analysis + '_>> {
        let plain = Box::new(super::analysis::Solver(self));
        Some(match self.rules.adversary {
            true => Box::new(Cornering {
                position: self,
                plain,
                adversary: &*self.rules,
                allowance: self.guesses_left(),
            }),
            false => plain,
        })
    }
}
