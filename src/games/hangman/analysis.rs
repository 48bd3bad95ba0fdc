//! The Hangman solver's voice: hints and `solve`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::position::HangmanPosition;
use crate::engine::{
    Advice, Analysis, Block, Builtin, Figure, Hint, Position, Reply, Solved, Task, Tone,
};
use crate::error::{Error, Result, fail};
use crate::games::alphabet::capital;
use crate::prose::{count, percent};
use crate::solver::hangman::{self, Bounds, Problem, Slot};
use crate::solver::{self, Goal, Limits};
use crate::watch::Watch;
use crate::words::Letter;

impl HangmanPosition {
    /// The unfinished words that some listed word fits.
    fn open_slots(&self) -> Vec<Slot<'_>> {
        let open = self
            .slots
            .iter()
            .filter(|slot| !self.is_solved(slot) && !slot.candidates.is_empty());
        open.map(|slot| Slot {
            lexicon: slot.candidates.lexicon(),
            candidates: slot.candidates.ids(),
        })
        .collect()
    }

    fn problem<'a>(&'a self, slots: &'a [Slot<'a>]) -> Problem<'a> {
        Problem {
            slots,
            guessed: &self.guessed,
            misses_left: self.misses_left().max(1),
        }
    }

    fn letter(&self, text: &str) -> Result<Letter> {
        self.single_letter(text)
            .ok_or_else(|| Error::new(format!("`{text}` is not a letter. Give a single one.")))
    }

    /// With no candidate to go by: the letters that are most common in words of these lengths.
    fn common_letters(&self, top: usize) -> Result<Advice> {
        let mut weights = BTreeMap::<Letter, u64>::new();
        for lexicon in self.slots.iter().map(|slot| slot.candidates.lexicon()) {
            for id in lexicon.ids() {
                for &letter in lexicon.letters(id) {
                    *weights.entry(letter).or_default() += u64::from(lexicon.weight(id));
                }
            }
        }
        let allowed = self.allowed();
        let mut letters: Vec<_> = allowed
            .ids()
            .iter()
            .map(|&id| allowed.lexicon().letters(id)[0])
            .collect();
        if letters.is_empty() {
            fail!(
                "Every letter of the word list has been tried. `load` a list in the secret's alphabet."
            );
        }
        letters.sort_by_key(|letter| Reverse(weights.get(letter)));
        let hints = letters
            .iter()
            .take(top)
            .map(|letter| Hint::new(letter.to_string()))
            .collect();
        let caveat =
            Some("No listed word fits, so these are simply the commonest letters.".to_owned());
        Ok(Advice {
            hints,
            proven: false,
            caveat,
        })
    }

    /// The figures of guessing the whole answer.
    fn appraise_answer(&self, answer: &str, watch: &Watch) -> Result<Hint> {
        let chance = match &self.open_slots()[..] {
            [slot] if self.slots.len() == 1 => {
                let total: f64 = slot
                    .candidates
                    .iter()
                    .map(|&id| f64::from(slot.lexicon.weight(id)))
                    .sum();
                self.candidates()
                    .find(answer)
                    .map_or(0.0, |id| f64::from(slot.lexicon.weight(id)) / total)
            }
            _ => 0.0,
        };
        let mut hint = Hint {
            exact: true,
            ..Hint::new(answer)
        }
        .with(Figure::Chance, Some(chance));
        let missed = self.after(answer, &Self::miss())?;
        let (mut win, mut misses) = (0.0, 0.0);
        if let Some(analysis) = missed
            .analysis()
            .filter(|_| chance < 1.0 && self.misses_left() > 1)
        {
            let advice = analysis.advise(Builtin::Best, 1, watch)?;
            let figure = |figure| {
                advice.hints[0]
                    .figures
                    .get(&figure)
                    .copied()
                    .unwrap_or_default()
            };
            (win, misses) = (figure(Figure::WinChance), figure(Figure::ExpectedMisses));
            hint.exact = advice.proven && advice.hints[0].exact;
        }
        Ok(hint
            .with(Figure::WinChance, Some(chance + (1.0 - chance) * win))
            .with(
                Figure::ExpectedMisses,
                Some((1.0 - chance) * (1.0 + misses)),
            ))
    }

    fn bounds(&self, task: &Task, watch: &Watch) -> Result<Bounds> {
        if task.goal != Goal::FewestGuesses {
            fail!("Hangman is solved for the best chance of winning. Leave out `--worst-case`.");
        }
        if task.top > 1 {
            fail!("Hangman is solved for one letter. Use `hint --top`, or `--opener` for another.");
        }
        let slots = self.open_slots();
        let slot = match &slots[..] {
            [slot] => slot,
            [] => fail!("No listed word fits the mask. `load` another list, or `undo`."),
            _ => fail!("The exact solver plays single words. For a phrase, use `hint`."),
        };
        let opener = task
            .opener
            .as_deref()
            .map(|text| self.letter(text))
            .transpose()?;
        if opener.is_some_and(|letter| self.guessed.contains(&letter)) {
            fail!("That opener has been guessed already. Choose another letter.");
        }
        hangman::solve(
            slot,
            &self.guessed,
            self.misses_left(),
            opener,
            Limits {
                time: task.time,
                memory: task.memory,
                work: None,
            },
            watch,
        )
    }
}

impl Analysis for HangmanPosition {
    fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        let slots = self.open_slots();
        if slots.is_empty() {
            return self.common_letters(top);
        }
        let problem = self.problem(&slots);
        let (mut choices, mut proven) = match strategy {
            Builtin::Greedy(measure) => (hangman::rank(&problem, measure, top), false),
            Builtin::Best | Builtin::Optimal => {
                let found = hangman::best(&problem, top, watch)?;
                (found.hints, found.proven)
            }
        };
        if let (Builtin::Optimal, false, [slot]) = (strategy, proven, &slots[..]) {
            let bounds = hangman::solve(
                slot,
                &self.guessed,
                problem.misses_left,
                None,
                Limits::default(),
                watch,
            )?;
            // A longer search that ends unproven is not always the better one.
            if bounds.proven || Some(bounds.win_chance) > choices[0].win_chance {
                let choice = hangman::appraise(&problem, bounds.letter, watch)?;
                choices.retain(|other| other.guess != bounds.letter);
                choices.insert(
                    0,
                    solver::Hint {
                        win_chance: Some(bounds.win_chance),
                        ..choice
                    },
                );
                choices.truncate(top);
                proven = bounds.proven;
            }
        }
        // A word that the list lacks may cost misses that the search knows nothing of.
        let is_partial = slots.len()
            < self
                .slots
                .iter()
                .filter(|slot| !self.is_solved(slot))
                .count();
        let hints = choices.iter().map(|choice| Hint {
            exact: choice.exact && !is_partial,
            ..hint(choice)
        });
        let caveat =
            is_partial.then(|| "The figures leave out words that no listed word fits.".to_owned());
        Ok(Advice {
            hints: hints.collect(),
            proven: proven && !is_partial,
            caveat,
        })
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        let slots = self.open_slots();
        match self.single_letter(guess) {
            _ if slots.is_empty() => {
                fail!("No listed word fits, so there is nothing to rate by. `load` another list.")
            }
            Some(letter) => Ok(hint(&hangman::appraise(
                &self.problem(&slots),
                letter,
                watch,
            )?)),
            None => self.appraise_answer(guess, watch),
        }
    }

    fn solve(&self, task: &Task, watch: &Watch) -> Result<Solved> {
        solve_all(&[(self.clone(), 1.0)], task, watch)
    }
}

fn hint(choice: &solver::Hint<Letter>) -> Hint {
    Hint {
        exact: choice.exact,
        ..Hint::new(choice.guess.to_string())
    }
    .with(Figure::WinChance, choice.win_chance)
    .with(Figure::ExpectedMisses, choice.expected)
    .with(Figure::HitChance, Some(choice.chance))
    .with(Figure::Entropy, Some(choice.entropy))
    .with(Figure::WordsLeft, Some(choice.words_left))
    .with(Figure::LargestGroup, Some(choice.largest_group))
}

/// Solves each position, and sums the results by the positions' weights.
pub fn solve_all(
    positions: &[(HangmanPosition, f64)],
    task: &Task,
    watch: &Watch,
) -> Result<Solved> {
    let share = Task {
        time: task.time.map(|time| time / positions.len().max(1) as u32),
        ..task.clone()
    };
    let mut solved = Vec::new();
    for (position, weight) in positions {
        watch.progress("solve", solved.len() as u64, positions.len() as u64);
        let watch = if positions.len() > 1 {
            watch.quiet()
        } else {
            watch.clone()
        };
        solved.push((position, *weight, position.bounds(&share, &watch)?));
    }
    let Some((_, _, likeliest)) = solved
        .iter()
        .max_by(|left, right| left.1.total_cmp(&right.1))
    else {
        fail!("There is no word to solve for. Load another list.");
    };
    let all = || solved.iter().map(|(_, _, bounds)| bounds);
    let average = |figure: fn(&Bounds) -> f64| {
        let weight: f64 = solved.iter().map(|(_, weight, _)| weight).sum();
        solved
            .iter()
            .map(|(_, weight, bounds)| weight * figure(bounds))
            .sum::<f64>()
            / weight
    };
    let (win_chance, best_possible) = (
        average(|bounds| bounds.win_chance),
        average(|bounds| bounds.best_possible),
    );
    let words: usize = solved
        .iter()
        .map(|(position, ..)| position.candidates().len())
        .sum();
    let lost: u64 = all().map(|bounds| bounds.lost).sum();
    let total: u64 = all().map(|bounds| bounds.total_misses).sum();
    let proven = all().all(|bounds| bounds.proven);

    let verdict = match proven {
        true => format!("the best play wins {}, proven", percent(win_chance)),
        false => format!(
            "the best play wins at least {} and at most {}",
            percent(win_chance),
            percent(best_possible)
        ),
    };
    let rows = solved.iter().map(|(position, _, bounds)| {
        vec![
            position.mask.as_feedback(),
            position.candidates().len().to_string(),
            capital(position.language(), bounds.letter),
            bounds.lost.to_string(),
            percent(bounds.win_chance),
            if bounds.proven {
                "proven".to_owned()
            } else {
                percent(bounds.best_possible)
            },
        ]
    });
    let reply = Reply::default()
        .field("solvable", lost == 0)
        .field("guess", likeliest.letter.to_string())
        .field("total", total)
        .field("mean", average(|bounds| bounds.mean_misses))
        .field("worst", all().map(|bounds| bounds.worst).max())
        .field("proven", proven)
        .field("candidates", words)
        .field("lost", lost)
        .field("win_chance", win_chance)
        .field("best_possible", best_possible)
        .block(Block::Text(
            Tone::Strong,
            format!("Over {}, {verdict}.", count(words, "word")),
        ))
        .block(crate::engine::Table::block(
            &["Mask", "Words", "Open with", "Lost", "Win", "At most"],
            rows,
        ));
    Ok(Solved { reply, tree: None })
}
