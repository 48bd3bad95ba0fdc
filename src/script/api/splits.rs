//! How guesses split a word list: by the solver's kernels where the game has them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use super::words::listed;
use super::{Api, Outcome, Words, whole};
use crate::engine::{Builtin, Figure, Position, Scorer, unknown};
use crate::error::{Error, Result, fail};
use crate::script::guard::{waiting, watch};
use crate::solver::{self, Hint, Measure, Mode, Problem};
use crate::words::WordId;

const MEASURES: [Measure; 3] = [Measure::Entropy, Measure::Minimax, Measure::Expected];

/// Some possible secrets, and the game that scores guesses against them.
struct Secrets<'a> {
    words: &'a Words,
    position: &'a dyn Position,
    /// None if the game has no solver, or the solver lacks these words.
    scorer: Option<&'a Scorer>,
}

/// Does `work` on `words` as the possible secrets.
fn on<T>(words: &Words, work: impl FnOnce(&Secrets<'_>) -> Result<T>) -> Outcome<T> {
    Ok(waiting(|| {
        let Some(position) = words.origin.as_deref() else {
            fail!(
                "This list belongs to no game, so nothing scores against it. Use `game.candidates.among(list)`."
            );
        };
        if words.scorer.get().is_none() {
            let analysis = position.analysis().filter(|_| !words.set.is_empty());
            let scorer = analysis.map(|analysis| analysis.scorer(&words.set, &watch()));
            _ = words.scorer.set(scorer.transpose()?.flatten());
        }
        let scorer = words.scorer.get().and_then(Option::as_ref);
        work(&Secrets {
            words,
            position,
            scorer,
        })
    })?)
}

/// The figures of `guess`, whose `guess` field means nothing.
fn rate(words: &Words, guess: &str) -> Outcome<Hint> {
    // Most positions of a benchmark have one word left, which nothing splits.
    if words.set.len() != 1 || words.origin.is_none() {
        let known = words.id_of(guess).and_then(|id| words.ratings.get(id));
        return known.map_or_else(|| on(words, |secrets| secrets.rate(guess)), Ok);
    }
    Ok(Hint {
        chance: words.find(guess).map_or(0.0, |_| 1.0),
        groups: 1,
        largest_group: 1,
        words_left: 1.0,
        ..Hint::new(WordId(0))
    })
}

impl Secrets<'_> {
    /// The solver's problem, and the ID of `guess` in it.
    fn for_solver(&self, guess: &str) -> Option<(Problem<'_>, WordId)> {
        let is_scored = |id: &WordId| self.scorer.is_some_and(|scorer| scorer.has(*id));
        Some((
            self.problem(&[])?,
            self.words.id_of(guess).filter(is_scored)?,
        ))
    }

    fn problem<'a>(&'a self, allowed: &'a [WordId]) -> Option<Problem<'a>> {
        Some(Problem {
            space: &self.scorer?.space,
            candidates: self.words.set.ids(),
            allowed,
            mode: Mode::Normal,
            guesses_left: None,
        })
    }

    /// The words by the feedback that `guess` gets.
    fn partition(&self, guess: &str) -> Result<BTreeMap<String, Vec<WordId>>> {
        let ids = self.words.set.ids();
        if let Some(((problem, guess), scorer)) = self.for_solver(guess).zip(self.scorer) {
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for (outcome, &id) in problem.space.outcomes(guess, ids).into_iter().zip(ids) {
                groups.entry(outcome).or_default().push(id);
            }
            return Ok(groups
                .into_iter()
                .map(|(outcome, ids)| ((scorer.mark)(outcome), ids))
                .collect());
        }
        watch().check()?;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        let boards = self.position.facts().boards.len();
        for (secret, &id) in self.words.set.iter().zip(ids) {
            // Every board is given the same secret, so one of them tells all.
            let mut feedback = (self.position).judge(guess, &vec![secret.to_owned(); boards])?;
            feedback.0.truncate(1);
            groups.entry(feedback.to_string()).or_default().push(id);
        }
        Ok(groups)
    }

    fn rate(&self, guess: &str) -> Result<Hint> {
        if let Some(((problem, guess), scorer)) = self.for_solver(guess).zip(self.scorer) {
            return Ok(self.words.ratings.rate(&problem, guess, scorer));
        }
        let set = &self.words.set;
        let weight = |ids: &[WordId]| {
            ids.iter()
                .map(|&id| f64::from(set.lexicon().weight(id)))
                .sum::<f64>()
        };
        let total = weight(set.ids());
        let mut rating = Hint {
            chance: set.find(guess).map_or(0.0, |id| weight(&[id]) / total),
            ..Hint::new(WordId(0))
        };
        for group in self.partition(guess)?.values() {
            let share = weight(group) / total;
            rating.entropy -= share * share.log2();
            rating.groups += 1;
            rating.largest_group = rating.largest_group.max(group.len() as u32);
            rating.words_left += share * group.len() as f64;
        }
        Ok(rating)
    }

    /// The best `top` of `guesses`, each with its figures.
    fn rank(&self, guesses: &Dynamic, measure: Measure, top: usize) -> Result<Array> {
        let lexicon = self.words.set.lexicon();
        let own = guesses
            .read_lock::<Words>()
            .filter(|words| Arc::ptr_eq(words.set.lexicon(), lexicon));
        let texts =
            || listed(guesses).map_err(|_| Error::new("`rank` takes a list of guesses first."));
        let mut ranked = Vec::new();
        let mut ids = own
            .as_ref()
            .map(|words| words.set.ids().to_vec())
            .unwrap_or_default();
        if own.is_none()
            || !self
                .scorer
                .is_some_and(|scorer| ids.iter().all(|&id| scorer.has(id)))
        {
            ids.clear();
            for guess in texts()? {
                match self.for_solver(&guess) {
                    Some((_, id)) => ids.push(id),
                    None => ranked.push((self.rate(&guess)?, guess)),
                }
            }
            ids.sort_unstable();
            ids.dedup();
        }
        let needs_sorting = !ranked.is_empty();
        if let Some(problem) = self.problem(&ids).filter(|_| top > 0 && !ids.is_empty()) {
            let ratings = solver::rank(&problem, measure, top, &watch())?
                .hints
                .into_iter();
            ranked
                .extend(ratings.map(|rating| (rating, lexicon.spelling(rating.guess).to_owned())));
        }
        if needs_sorting {
            // Rounded, so that the last bit of a logarithm does not decide between equals.
            let fault = |rating: &Hint| match measure {
                Measure::Minimax => i64::from(rating.largest_group),
                Measure::Expected => (rating.words_left * 1e6).round() as i64,
                _ => (rating.entropy * -1e6).round() as i64,
            };
            ranked.sort_by(|(left, left_word), (right, right_word)| {
                (fault(left).cmp(&fault(right)))
                    .then(right.chance.total_cmp(&left.chance))
                    .then(left_word.cmp(right_word))
            });
        }
        Ok(ranked
            .iter()
            .take(top)
            .map(|(rating, guess)| figures(guess, rating).into())
            .collect())
    }
}

fn figures(guess: &str, rating: &Hint) -> Map {
    let name = |figure: Figure| figure.names().0.into();
    Map::from([
        ("guess".into(), guess.into()),
        ("groups".into(), i64::from(rating.groups).into()),
        (name(Figure::Chance), rating.chance.into()),
        (name(Figure::Entropy), rating.entropy.into()),
        (name(Figure::WordsLeft), rating.words_left.into()),
        (
            name(Figure::LargestGroup),
            i64::from(rating.largest_group).into(),
        ),
    ])
}

fn measure(name: &str) -> Result<Measure> {
    let names = MEASURES.map(|measure| Builtin::Greedy(measure).name());
    let place = names.iter().position(|&known| known == name);
    place
        .map(|place| MEASURES[place])
        .ok_or_else(|| unknown("measure", name, &names))
}

pub fn register(api: &mut Api) {
    api.section(
        "Splitting",
        "A guess splits the possible secrets into groups, one for each feedback. These work on a game's lists, such as \
         `game.candidates`, and on any part of them. They weigh words as the list does.",
    );
    api.add(
        "words.partition(guess)",
        "A map from each feedback to the list of words that give it",
        |words: &mut Words, guess: &str| -> Outcome<Map> {
            let groups = on(words, |secrets| secrets.partition(guess))?.into_iter();
            Ok(groups
                .map(|(feedback, ids)| (feedback.into(), Dynamic::from(words.only(ids))))
                .collect())
        },
    );
    api.add(
        "words.fitting(guess, feedback)",
        "One of those lists; the feedback may be spelled in any way that `feedback` takes",
        |words: &mut Words, guess: &str, feedback: &str| -> Outcome<Words> {
            on(words, |secrets| {
                let mut groups = secrets.partition(guess)?;
                if let Some(group) = groups.remove(feedback) {
                    return Ok(words.only(group));
                }
                let read = (secrets.position).read_feedback(guess, feedback)?;
                Ok(words.only(groups.remove(&read.to_string()).unwrap_or_default()))
            })
        },
    );
    api.add(
        "words.sizes(guess)",
        "The groups' sizes, largest first",
        |words: &mut Words, guess: &str| -> Outcome<Array> {
            let groups = on(words, |secrets| secrets.partition(guess))?;
            let mut sizes: Vec<_> = groups.values().map(|group| group.len() as i64).collect();
            sizes.sort_unstable();
            Ok(sizes.into_iter().rev().map(Into::into).collect())
        },
    );
    api.add(
        "words.groups(guess)",
        "How many groups there are",
        |words: &mut Words, guess: &str| rate(words, guess).map(|rating| i64::from(rating.groups)),
    );
    api.add(
        "words.entropy(guess)",
        "What the feedback tells, in bits",
        |words: &mut Words, guess: &str| rate(words, guess).map(|rating| rating.entropy),
    );
    api.add(
        "words.rate(guess)",
        "All its figures: `#{guess, entropy, groups, largest_group, words_left, chance}`",
        |words: &mut Words, guess: &str| rate(words, guess).map(|rating| figures(guess, &rating)),
    );
    api.add(
        "words.rank(guesses, measure, n)",
        "The figures of the best n guesses by `entropy`, `minimax` or `expected`, found on all cores; ties go to a possible secret",
        |words: &mut Words, guesses: Dynamic, by: &str, top: i64| {
            on(words, |secrets| secrets.rank(&guesses, measure(by)?, whole(top, "n")?))
        },
    );
}
