//! A game for a pair of words, as its player knows it.

use std::sync::Arc;

use super::candidates::Told;
use crate::engine::{Feedback, Mark, WON};
use crate::error::{Result, fail};
use crate::games::deduction::judge::Pairs;
use crate::games::deduction::rule::Pairing;
use crate::games::deduction::state::DeductionPosition;
use crate::platform::Watch;
use crate::prose::count;
use crate::solver::pairs::Overlay;
use crate::words::{Word, WordId, WordSet};

/// Follows a row of greens that is a mix of the two words.
pub const NEITHER: &str = "neither";

/// What stays the same through a game.
pub struct PairRules {
    pub pairing: Arc<Pairing>,
    pub overlay: Overlay,
    /// The words that are expected in the secret.
    pub answers: WordSet,
    pub watch: Watch,
}

/// The rows so far, and the pairs that fit them.
#[derive(Clone)]
pub struct PairPosition {
    pub rules: Arc<PairRules>,
    /// The same rows as a game for one word, which checks guesses, reads tiles and draws them.
    pub single: DeductionPosition,
    pub rows: Vec<Told>,
    pub fitting: Arc<Pairs>,
}

impl PairPosition {
    /// The opening position. `single` is that of the same game for one word.
    pub fn opening(
        mut single: DeductionPosition,
        pairing: &Arc<Pairing>,
        watch: &Watch,
    ) -> Result<Self> {
        let judge = Arc::clone(&single.rules.judge);
        let (Some(length), Some(_)) = (judge.length, &judge.native) else {
            fail!(
                "These words are too long, or have too many letters, to be paired. Choose a shorter `--length`."
            );
        };
        let rules = PairRules {
            pairing: Arc::clone(pairing),
            overlay: pairing.overlay(length),
            answers: single.boards[0].candidates.clone(),
            watch: watch.quiet(),
        };
        let all = || {
            Pairs::among(
                &rules.answers,
                &[],
                &judge,
                (pairing, &rules.overlay),
                watch,
            )
        };
        let fitting = judge.pairs.try_get((), || all().map(Arc::new))?;
        single.boards[0].candidates = fitting.words.clone();
        Ok(Self {
            rules: Arc::new(rules),
            single,
            rows: Vec::new(),
            fitting,
        })
    }

    /// The listed words among the guesses.
    pub fn played(&self) -> Vec<WordId> {
        let lexicon = &self.single.rules.judge.lexicon;
        Vec::from_iter(
            self.rows
                .iter()
                .filter_map(|told| lexicon.find(&told.guess.letters)),
        )
    }

    /// The guesses that are words of the secret, or may be.
    pub fn found(&self) -> Vec<&Word> {
        let mut found = Vec::<&Word>::new();
        for Told {
            guess, is_found, ..
        } in &self.rows
        {
            if *is_found != Some(false) && found.iter().all(|word| word.letters != guess.letters) {
                found.push(guess);
            }
        }
        found
    }

    /// Both words, once they have been guessed.
    pub fn solution(&self) -> Option<Vec<String>> {
        let (found, played) = (self.found(), self.played());
        let lexicon = &self.single.rules.judge.lexicon;
        let is_played = |pair: &&[WordId; 2]| pair.iter().all(|word| played.contains(word));
        match (&found[..], &self.fitting.all[..]) {
            ([] | [_], _) => None,
            (_, []) => Some(found.iter().map(|word| word.spelling.clone()).collect()),
            (_, pairs) => Some(
                pairs
                    .iter()
                    .find(is_played)?
                    .map(|word| lexicon.spelling(word).to_owned())
                    .into(),
            ),
        }
    }

    /// The tiles that `guess` gets from itself.
    fn own_tiles(&self, guess: &Word) -> Result<Mark> {
        self.single.rules.judge.unless_won(guess, guess)
    }

    /// The feedback for `guess` when the secret has these `words`.
    pub fn feedback(&self, guess: &Word, words: &[String]) -> Result<Feedback> {
        let judge = &self.single.rules.judge;
        let marks = words
            .iter()
            .map(|word| judge.mark(guess, &self.single.word(word)?));
        let both = |first, second| match (first, second) {
            (Mark::Tiles(first), Mark::Tiles(second)) => {
                Mark::Tiles(self.rules.overlay.tiles(&first, &second).collect())
            }
            _ => Mark::Won,
        };
        let Some(mark) = marks.collect::<Result<Vec<_>>>()?.into_iter().reduce(both) else {
            fail!("This game has no secret. Give `--word` twice.");
        };
        self.written(guess, mark, Some(false))
    }

    /// `mark` as feedback. Where the shell holds the secret, greens alone mean a word that is found.
    pub fn written(&self, guess: &Word, mark: Mark, is_found: Option<bool>) -> Result<Feedback> {
        let (marks, own) = (&self.single.rules.judge.rule.marks, self.own_tiles(guess)?);
        let (mark, remark) = match mark {
            Mark::Won => (own, self.single.rules.assisted.then_some(WON)),
            mark if mark == own && is_found == Some(false) => (mark, Some(NEITHER)),
            mark => (mark, None),
        };
        Ok(Feedback(
            [marks.written(&mark)]
                .into_iter()
                .chain(remark.map(str::to_owned))
                .collect(),
        ))
    }

    /// The position once `guess` has got `feedback`.
    pub fn next(&self, guess: Word, feedback: &Feedback) -> Result<Self> {
        let (judge, rules) = (&self.single.rules.judge, &self.rules);
        let text = |index: usize| feedback.0.get(index).map(String::as_str);
        let mark =
            (judge.rule.marks).unwritten(text(0).unwrap_or_default(), guess.letters.len())?;
        let is_found = match text(1) {
            Some(remark) => Some(remark == WON),
            None if mark != self.own_tiles(&guess)? => Some(false),
            None => (!self.single.rules.assisted).then_some(true),
        };
        let Mark::Tiles(tiles) = mark.clone() else {
            fail!("`{feedback}` is no row of tiles. Type one for each letter.");
        };
        let mut next = self.clone();
        let told = Told {
            guess: guess.clone(),
            tiles,
            is_found,
        };
        next.fitting = self.fitting.narrowed(&told, judge, &rules.overlay)?;
        next.rows.push(told);
        let board = &mut next.single.boards[0];
        let among = |words| {
            Pairs::among(
                words,
                &next.rows,
                judge,
                (&rules.pairing, &rules.overlay),
                &rules.watch,
            )
        };
        if next.fitting.is_partial {
            next.fitting = Arc::new(among(if board.widened {
                &judge.words
            } else {
                &rules.answers
            })?);
        }
        if next.fitting.all.is_empty() && !std::mem::replace(&mut board.widened, true) {
            next.fitting = Arc::new(among(&judge.words)?);
        }
        let (played, is_won) = (next.played(), next.solution().is_some());
        let board = &mut next.single.boards[0];
        board.candidates =
            (next.fitting.words).filter_ids(|word| is_won || !played.contains(&word));
        board.marks.push(if is_won { Mark::Won } else { mark });
        next.single.guesses.push(guess);
        Ok(next)
    }

    /// What to know about the pairs that are counted.
    pub fn caveat(&self) -> Option<String> {
        let board = &self.single.boards[0];
        Some(match &self.fitting.all[..] {
            _ if board.is_solved() => return None,
            [] if self.single.rules.assisted => "No pair of listed words fits. If a row is mistyped, `undo` takes it back.".to_owned(),
            [] => "The list lacks a word of this secret, but it can be guessed.".to_owned(),
            _ if self.fitting.is_partial => {
                let words = count(self.fitting.words.len(), "word");
                format!("So many words fit that only the pairs of the likeliest {words} are counted.")
            }
            _ if board.widened => "No pair of expected answers fits, so the candidates are widened to all allowed words.".to_owned(),
            _ => return None,
        })
    }
}
