//! A game for a pair of words as a [`Position`].

use std::sync::Arc;

use super::state::{NEITHER, PairPosition};
use crate::engine::{
    Analysis, Checked, Facts, Feedback, Mark, Part, Position, Role, Scene, Score, Status, Tone,
    Turn, View, WON,
};
use crate::error::{Result, fail};
use crate::prose::count;
use crate::words::{WordId, WordSet};

/// Up to so many pairs are spelled out when helping.
const MOST_SHOWN: usize = 10;

impl Position for PairPosition {
    fn status(&self) -> Status {
        self.single.status()
    }

    /// The words of the pairs that fit, but for those that have been played.
    fn candidates(&self) -> WordSet {
        self.single.candidates()
    }

    fn allowed(&self) -> WordSet {
        self.single.allowed()
    }

    fn judge(&self, guess: &str, secrets: &[String]) -> Result<Feedback> {
        self.feedback(&self.single.word(guess)?, secrets)
    }

    fn after(&self, guess: &str, feedback: &Feedback) -> Result<Arc<dyn Position>> {
        Ok(Arc::new(self.next(self.single.word(guess)?, feedback)?))
    }

    fn check(&self, typed: &str) -> Result<Checked> {
        self.single.check(typed)
    }

    fn stands_for(&self, guess: &str, secrets: &[String]) -> Result<Option<String>> {
        self.single.stands_for(guess, secrets)
    }

    fn read_feedback(&self, guess: &str, typed: &str) -> Result<Feedback> {
        let (word, typed) = (self.single.word(guess)?, typed.to_lowercase());
        let before = |remark| typed.trim().strip_suffix(remark).map(str::trim);
        let (tiles, is_found) = match (before(WON), before(NEITHER)) {
            (Some(tiles), _) => (tiles, Some(true)),
            (_, Some(tiles)) => (tiles, Some(false)),
            _ => (&*typed, None),
        };
        let own = self.single.rules.judge.unless_won(&word, &word)?;
        let mark = match tiles.is_empty() && is_found.is_some() {
            true => own.clone(),
            false => match self.single.read_marks(&word, tiles)?.swap_remove(0).1 {
                Mark::Won => own.clone(),
                mark => mark,
            },
        };
        match is_found {
            Some(true) if mark != own => {
                fail!("A word of the secret cannot get those tiles. Type them without `{WON}`.")
            }
            Some(true) => self.written(&word, Mark::Won, is_found),
            _ => self.written(&word, mark, is_found),
        }
    }

    fn score(&self) -> Score {
        self.single.score()
    }

    fn facts(&self) -> Facts {
        let mut facts = self.single.facts();
        facts.fields["boards"][0]["candidates"] = self.fitting.all.len().into();
        Facts {
            caveat: self.caveat(),
            solution: self.solution().unwrap_or_default(),
            ..facts
        }
    }

    fn view(&self, scene: &Scene<'_>) -> View {
        let mut view = self.single.view(scene);
        let rules = &self.single.rules;
        let letters = count(rules.judge.length.unwrap_or(0), "letter");
        let limit = (rules.limit).map(|limit| format!(" in {}", count(limit as usize, "guess")));
        view.goal = format!(
            "Find two words of {letters} on one board{}.",
            limit.unwrap_or_default()
        );
        view.is_unfamiliar = true;
        if scene.status != Status::Playing || self.rows.is_empty() {
            return view;
        }
        let mut lines = Vec::new();
        for told in &self.rows {
            let (word, guess) = (self.single.capitals(&told.guess), &told.guess);
            let is_green =
                rules.judge.unless_won(guess, guess) == Ok(Mark::Tiles(told.tiles.clone()));
            lines.extend(match told.is_found {
                Some(true) => Some((Tone::Good, format!("{word} is one of the two."))),
                Some(false) => {
                    is_green.then(|| (Tone::Plain, format!("{word} is neither of the two.")))
                }
                None => None,
            });
        }
        if scene.role == Role::Assist {
            let pairs = &self.fitting.all;
            let word = |&word: &WordId| self.single.capitals(&rules.judge.word(word));
            let shown = pairs
                .iter()
                .map(|pair| pair.each_ref().map(word).join(" + "));
            let fit = format!(
                "{} {}",
                count(pairs.len(), "pair"),
                if pairs.len() == 1 { "fits" } else { "fit" }
            );
            lines.push((
                Tone::Plain,
                match pairs.len() {
                    1..=MOST_SHOWN => format!("{fit}: {}.", Vec::from_iter(shown).join(", ")),
                    _ => format!("{fit}."),
                },
            ));
        }
        view.parts
            .extend(lines.into_iter().map(|line| Part::Line(vec![line])));
        view
    }

    /// `text` is one word of the secret, or both.
    fn objection_to(&self, text: &str, history: &[Turn]) -> Result<Option<String>> {
        let judge = &self.single.rules.judge;
        let words = text.split([' ', '+', ',']).filter(|word| !word.is_empty());
        let words = words
            .map(|word| self.single.word(word))
            .collect::<Result<Vec<_>>>()?;
        let spellings = Vec::from_iter(words.iter().map(|word| word.spelling.clone()));
        match &spellings[..] {
            [_] => {}
            [first, second]
                if self
                    .rules
                    .pairing
                    .allows(first, second, self.single.language())? => {}
            [_, _] => return Ok(Some("those two words do not go together".to_owned())),
            _ => fail!("The secret has two words. Give one of them, or both in quotes."),
        }
        for (told, Turn { guess, feedback }) in self.rows.iter().zip(history) {
            let got = format!("{} got {feedback}", self.single.capitals(&told.guess));
            let would = self.judge(guess, &spellings)?;
            let is_it = words.iter().any(|word| word.letters == told.guess.letters);
            let fits = match (&words[..], told.is_found) {
                (_, Some(false)) if is_it => false,
                ([word], Some(false)) => match judge.mark(&told.guess, word)? {
                    Mark::Tiles(own) => (own.iter().zip(&told.tiles))
                        .all(|(&own, &shown)| self.rules.overlay.can_show(own, shown)),
                    _ => false,
                },
                ([_], _) => true,
                (_, Some(true)) => is_it,
                _ => would.0.first() == feedback.0.first(),
            };
            if !fits {
                let from = if words.len() == 1 {
                    " from it alone"
                } else {
                    ""
                };
                return Ok(Some(format!("{got}, and would have got {would}{from}")));
            }
        }
        let ids = words.iter().map(|word| judge.lexicon.find(&word.letters));
        let Some(ids) = ids.collect::<Option<Vec<_>>>() else {
            return Ok(Some(
                "it fits the clues, but is not in the word list".to_owned(),
            ));
        };
        let has_them = |pair: &[WordId; 2]| ids.iter().all(|word| pair.contains(word));
        let is_expected =
            |word| self.single.boards[0].widened || self.rules.answers.ids().contains(word);
        Ok(match self.fitting.all.iter().any(has_them) {
            true => None,
            false if ids.len() == 1 && ids.iter().all(is_expected) => {
                Some("no word that goes with it gives the rest of the tiles".to_owned())
            }
            false => Some("it fits the clues, but is not an expected answer".to_owned()),
        })
    }

    fn analysis(&self) -> Option<Box<dyn Analysis + '_>> {
        Some(Box::new(self))
    }
}
