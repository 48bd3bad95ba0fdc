//! The Hangman solver's voice: hints and `solve`.

use super::position::HangmanPosition;
use crate::engine::{
    Advice, Analysis, Builtin, Chances, Figure, Finding, Hint, Odds, Opening, Position, Solved,
    Task,
};
use crate::error::{Error, Result, fail};
use crate::platform::Watch;
use crate::prose::count;
use crate::solver::hangman::{self, Bounds, Problem, Slot};
use crate::solver::{self, Goal, Limits, Measure};
use crate::words::Letter;

/// With more candidates than this, the letters that suit them suit unlisted words as well.
const MOST_TO_HEDGE: usize = 12;
/// With more misses left than this, an unlisted word can wait until the candidates run out.
const MOST_MISSES_TO_HEDGE: u32 = 3;

impl HangmanPosition {
    /// How many of the unfinished words some listed word fits, and how many none does.
    fn listed_and_unlisted(&self) -> (usize, usize) {
        let open = || self.slots.iter().filter(|slot| !self.is_solved(slot));
        let unlisted = open().filter(|slot| slot.candidates.is_empty()).count();
        (open().count() - unlisted, unlisted)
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

    /// Advice when no listed word fits anywhere: one move deep, on a sample of spellings.
    fn advise_unlisted(&self, problem: &Problem, measure: Measure, top: usize) -> Result<Advice> {
        if problem.slots.is_empty() {
            fail!(
                "No spelling in the list's letters fits. `undo`, or `load` a list in the secret's alphabet."
            );
        }
        let letters = hangman::rank(problem, measure, top);
        let caveat = "No listed word fits, so this is a guess beyond the list, from how its words are spelled.";
        Ok(Advice {
            caveat: Some(caveat.to_owned()),
            ..Advice::new(letters.iter().map(unlisted_hint).collect())
        })
    }

    /// `best` for a few candidates of one word, minding that the secret may be none of them.
    fn advise_hedging(&self, problem: &Problem, top: usize, watch: &Watch) -> Result<Advice> {
        let mut found = hangman::best(problem, usize::MAX, watch)?;
        let mut caveat = None;
        if hangman::has_free_choice(&found) {
            let (rivals, doubt) = self.rivals(&self.slots[0]);
            hangman::hedge(&mut found, &self.problem(&[Slot::of(&rivals)]), doubt);
            caveat = (doubt > 0.5).then(|| {
                "The secret may well be unlisted, so the order also rests on how words are spelled. \
                 The figures are for the listed candidates."
                    .to_owned()
            });
        }
        Ok(Advice {
            hints: found.hints.iter().take(top).map(hint).collect(),
            proven: found.proven,
            caveat,
        })
    }

    /// The figures of guessing the whole answer.
    fn appraise_answer(&self, answer: &str, watch: &Watch) -> Result<Hint> {
        let candidates = self.candidates();
        let weight = |&id| f64::from(candidates.lexicon().weight(id));
        let chance = match candidates.find(answer) {
            Some(id) if self.slots.len() == 1 => {
                weight(&id) / candidates.ids().iter().map(weight).sum::<f64>()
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
        let mut open = self
            .slots
            .iter()
            .filter(|slot| !self.is_solved(slot) && !slot.candidates.is_empty());
        let slot = match (open.next(), open.next()) {
            (Some(slot), None) => &Slot::of(&slot.candidates),
            (None, _) => fail!("No listed word fits the mask. `load` another list, or `undo`."),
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
        let (words, (listed, unlisted)) = (self.open_words(), self.listed_and_unlisted());
        let slots: Vec<_> = words.iter().map(Slot::of).collect();
        let problem = self.problem(&slots);
        match strategy {
            Builtin::Greedy(measure) if listed == 0 => {
                return self.advise_unlisted(&problem, measure, top);
            }
            _ if listed == 0 => return self.advise_unlisted(&problem, Measure::Frequency, top),
            Builtin::Best | Builtin::Everyday
                if self.slots.len() == 1
                    && !self.rules.adversary
                    && words[0].len() <= MOST_TO_HEDGE
                    && problem.misses_left <= MOST_MISSES_TO_HEDGE =>
            {
                return self.advise_hedging(&problem, top, watch);
            }
            _ => {}
        }
        let (mut choices, mut proven) = match strategy {
            Builtin::Greedy(measure) => (hangman::rank(&problem, measure, top), false),
            Builtin::Best | Builtin::Everyday | Builtin::Optimal => {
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
        let caveat = (unlisted > 0).then(|| {
            format!(
                "The list lacks {}, so this is partly a guess beyond it, from how its words are spelled.",
                count(unlisted, "word")
            )
        });
        Ok(Advice {
            hints: choices.iter().map(hint).collect(),
            proven: proven && unlisted == 0,
            caveat,
        })
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        let words = self.open_words();
        let slots: Vec<_> = words.iter().map(Slot::of).collect();
        let problem = self.problem(&slots);
        match (self.single_letter(guess), self.listed_and_unlisted()) {
            (Some(letter), (0, _)) => Ok(unlisted_hint(&hangman::rate(&problem, letter))),
            (Some(letter), _) => Ok(hint(&hangman::appraise(&problem, letter, watch)?)),
            (None, (0, _)) => fail!("No listed word fits, so only single letters can be rated."),
            (None, _) => self.appraise_answer(guess, watch),
        }
    }

    fn solve(&self, task: &Task, watch: &Watch) -> Result<Solved> {
        solve_all(&[(self.clone(), 1.0)], task, watch)
    }
}

/// A sample of spellings tells how likely a letter is, but not how many words are left.
fn unlisted_hint(choice: &solver::Hint<Letter>) -> Hint {
    Hint::new(choice.guess.to_string())
        .with(Figure::HitChance, Some(choice.chance))
        .with(Figure::Entropy, Some(choice.entropy))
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
    let Some((position, _, likeliest)) = solved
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
    let masks = Vec::from_iter(solved.iter().map(|(position, _, bounds)| {
        let chances = Chances {
            proven: bounds.proven,
            candidates: position.candidates().len(),
            lost: bounds.lost,
            win_chance: bounds.win_chance,
            best_possible: bounds.best_possible,
        };
        (
            position.mask.as_feedback(),
            bounds.letter.to_string(),
            chances,
        )
    }));
    let odds = Odds {
        solvable: all().all(|bounds| bounds.lost == 0),
        best: Opening {
            guess: likeliest.letter.to_string(),
            total: all().map(|bounds| bounds.total_misses).sum(),
            mean: average(|bounds| bounds.mean_misses),
            worst: all().map(|bounds| bounds.worst).max().unwrap_or(0),
            line: Vec::new(),
        },
        chances: Chances {
            proven: all().all(|bounds| bounds.proven),
            candidates: masks.iter().map(|(.., chances)| chances.candidates).sum(),
            lost: all().map(|bounds| bounds.lost).sum(),
            win_chance: average(|bounds| bounds.win_chance),
            best_possible: average(|bounds| bounds.best_possible),
        },
        masks,
    };
    Ok(Solved::new(Finding::Odds(odds), position.language()))
}
