//! Holds the searches to an exhaustive one that knows no bounds, on seeded random lists.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::search::{EVERY_LETTER, Goal, Search, WIDTHS, lost_weight, missed_weight};
use super::solve::least_lost;
use super::table::HitTable;
use super::*;
use crate::error::Error;
use crate::platform::Watch;
use crate::solver::Measure;
use crate::solver::budget::{Budget, Limits};
use crate::solver::tests::{Shape, seeded};
use crate::solver::{Hint, Hints};
use crate::words::WordList;

/// The weight lost, then the weight of the misses.
type Score = (u64, u64);

struct Position {
    lexicon: Arc<Lexicon>,
    candidates: Vec<WordId>,
    guessed: Vec<Letter>,
    misses_left: u32,
}

impl Position {
    fn start(lexicon: Arc<Lexicon>, misses_left: u32) -> Self {
        Self {
            candidates: lexicon.ids().collect(),
            lexicon,
            guessed: Vec::new(),
            misses_left,
        }
    }

    fn of(words: &str, misses_left: u32) -> Self {
        let length = words.split(' ').next().unwrap().chars().count();
        let list = WordList::from_words("test", words.split(' '));
        Self::start(list.lexicon_with_punctuation(length), misses_left)
    }

    /// A small list, at the start or after a letter.
    fn random(seed: u64) -> Self {
        let rng = &mut seeded(seed);
        let shape = Shape {
            words: rng.random_range(1..=70),
            length: rng.random_range(2..=4),
            alphabet: rng.random_range(3..=8),
            heaviest: *[1, 1, 8, 60_000].choose(rng).unwrap(),
        };
        let mut position = Self::start(shape.draw(rng), rng.random_range(1..=4));
        let letter = *position.lexicon.alphabet().choose(rng).unwrap();
        let secret = *position.candidates.choose(rng).unwrap();
        let is_hidden = |other: &Letter| *other != letter;
        if rng.random_bool(0.4) && position.lexicon.letters(secret).iter().any(is_hidden) {
            let mut groups = position.split(&position.candidates, letter).into_values();
            position.candidates = groups.find(|group| group.contains(&secret)).unwrap();
            position.guessed.push(letter);
        }
        position
    }

    /// A list too large for any search to finish.
    fn large() -> Self {
        let shape = Shape {
            words: 3000,
            length: 4,
            alphabet: 26,
            heaviest: 1,
        };
        Self::start(shape.draw(&mut seeded(1)), 6)
    }

    fn slot(&self) -> Slot<'_> {
        Slot {
            lexicon: &self.lexicon,
            candidates: &self.candidates,
        }
    }

    /// Asks about a phrase that has this word `copies` times.
    fn ask<T>(&self, copies: usize, question: impl FnOnce(&Problem) -> T) -> T {
        question(&Problem {
            slots: &vec![self.slot(); copies],
            guessed: &self.guessed,
            misses_left: self.misses_left,
        })
    }

    fn best(&self, top: usize) -> Hints<Letter> {
        (self.ask(1, |problem| best(problem, top, &Watch::default()))).unwrap()
    }

    fn appraise(&self, letter: Letter) -> Hint<Letter> {
        (self.ask(1, |problem| appraise(problem, letter, &Watch::default()))).unwrap()
    }

    fn solve(&self, opener: Option<Letter>, time: Option<Duration>, watch: &Watch) -> Bounds {
        let (guessed, misses) = (&self.guessed, self.misses_left);
        solve(
            &self.slot(),
            guessed,
            misses,
            opener,
            Limits {
                time,
                ..Limits::default()
            },
            watch,
        )
        .unwrap()
    }

    fn weight(&self, words: &[WordId]) -> u64 {
        let weight = |&word| u64::from(self.lexicon.weight(word));
        words.iter().map(weight).sum()
    }

    fn split(&self, words: &[WordId], letter: Letter) -> BTreeMap<Vec<bool>, Vec<WordId>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &word in words {
            let shown = self.lexicon.letters(word).iter().map(|&at| at == letter);
            groups.entry(shown.collect()).or_default().push(word);
        }
        groups
    }

    fn open_letters(&self) -> impl Iterator<Item = Letter> {
        let letters = self.lexicon.alphabet().iter().copied();
        letters.filter(|letter| !self.guessed.contains(letter))
    }

    /// The optimum after each letter.
    fn optima(&self) -> BTreeMap<Letter, Score> {
        let known = &mut BTreeMap::new();
        let after = |letter| self.after(&self.candidates, letter, self.misses_left, known);
        (self.open_letters().zip(self.open_letters().map(after))).collect()
    }

    fn after(
        &self,
        words: &[WordId],
        letter: Letter,
        misses_left: u32,
        known: &mut BTreeMap<(Vec<WordId>, u32), Score>,
    ) -> Score {
        let mut total = (0, 0);
        for (shown, group) in self.split(words, letter) {
            let missed = u32::from(!shown.contains(&true));
            total.1 += u64::from(missed) * self.weight(&group);
            let key = (group, misses_left - missed);
            let score = match (known.get(&key), &key) {
                (Some(&score), _) => score,
                (_, (group, 0)) => (self.weight(group), 0),
                (_, (group, left)) => (self.open_letters())
                    .filter(|&next| self.split(group, next).len() > 1)
                    .map(|next| self.after(group, next, *left, known))
                    .min()
                    .unwrap_or((0, 0)),
            };
            known.insert(key, score);
            total = (total.0 + score.0, total.1 + score.1);
        }
        total
    }

    fn score(&self, choice: &Hint<Letter>) -> Score {
        let whole = |share: f64| (share * self.weight(&self.candidates) as f64).round() as u64;
        let (wins, misses) = (choice.win_chance, choice.expected);
        (whole(1.0 - wins.unwrap()), whole(misses.unwrap()))
    }
}

#[test]
fn every_letter_of_a_small_list_gets_its_optimum() {
    for seed in 0..150 {
        let position = Position::random(seed);
        let optima = position.optima();
        let Hints {
            hints: choices,
            proven,
            ..
        } = position.best(usize::MAX);
        assert!(proven, "seed {seed}");
        assert_eq!(Some(&optima[&choices[0].guess]), optima.values().min());
        assert!(choices.is_sorted_by_key(|choice| position.score(choice)));
        assert_eq!(position.best(1).hints, choices[..1], "seed {seed}");
        let appraised = optima.keys().map(|&letter| position.appraise(letter));
        for choice in appraised.chain(choices) {
            assert!(choice.exact, "seed {seed}");
            assert_eq!(position.score(&choice), optima[&choice.guess], "{seed}");
        }
    }
}

#[test]
fn a_narrow_or_forgetful_search_claims_no_false_proof() {
    let (watch, mut fell_short) = (Watch::default(), 0);
    for seed in 0..200 {
        let position = Position::random(seed);
        let optimum = position.optima().into_values().min().unwrap();
        let table = HitTable::new(&position.slot(), &position.guessed);
        let mut search = Search::new(&table, Goal::LossesThenMisses, Budget::unlimited(&watch));
        if seed % 2 == 0 {
            search.memory = 8;
        }
        let root = search.root(position.misses_left);
        for width in WIDTHS {
            search.width = width;
            let ((cost, _), proven) = search.proving(|search| search.choose(root)).ok().unwrap();
            let found = (lost_weight(cost), missed_weight(cost));
            assert!(found >= optimum && (found == optimum || !proven), "{seed}");
            assert!(proven || width != EVERY_LETTER);
            fell_short += u32::from(found > optimum);
        }
        for size in [2, 5, 20] {
            let floor = least_lost(&mut search, root, size).ok().unwrap();
            assert!(floor <= optimum.0, "seed {seed}");
        }
    }
    assert!(fell_short > 20, "the lists are too easy to test anything");
}

#[test]
fn solve_proves_small_lists_and_brackets_them_when_stopped() {
    let stopped = Watch::default();
    stopped.interrupt();
    for seed in 0..150 {
        let position = Position::random(seed);
        let optima = position.optima();
        let total = position.weight(&position.candidates);
        for opener in [None, optima.keys().next().copied()] {
            let best = optima.values().min().unwrap();
            let lost = opener.map_or(best, |letter| &optima[&letter]).0;
            let chance = (total - lost) as f64 / total as f64;
            let bounds = position.solve(opener, None, &Watch::default());
            assert!(bounds.proven, "seed {seed}");
            assert_eq!((bounds.win_chance, bounds.best_possible), (chance, chance));
            assert_eq!(optima[&bounds.letter].0, lost);
            assert_eq!(bounds.worst == position.misses_left, lost > 0);
            if total == position.candidates.len() as u64 {
                assert_eq!((bounds.lost, bounds.total_misses), optima[&bounds.letter]);
            }
            let early = position.solve(opener, None, &stopped);
            assert!((early.win_chance..=early.best_possible).contains(&chance));
        }
    }
}

#[test]
fn a_large_list_gets_estimates_that_do_not_depend_on_what_is_asked() {
    let position = Position::large();
    let (one, many) = (position.best(1), position.best(20));
    assert!(!one.proven && !one.hints[0].exact);
    assert_eq!(one.hints, many.hints[..1]);
    assert_eq!(position.appraise(one.hints[0].guess), one.hints[0]);
    assert!((many.hints).is_sorted_by_key(|choice| position.score(choice)));

    let at_once = position.solve(None, Some(Duration::ZERO), &Watch::default());
    assert!(!at_once.proven && at_once.win_chance < one.hints[0].win_chance.unwrap());

    let watch = Watch::default();
    watch.interrupt();
    for copies in [1, 2] {
        let result = position.ask(copies, |problem| best(problem, 1, &watch));
        assert_eq!(result, Err(Error::Interrupted));
    }
}

#[test]
fn one_move_figures_match_a_plain_count() {
    for seed in 0..50 {
        let position = Position::random(seed);
        let total = position.weight(&position.candidates) as f64;
        let ranked = |measure| position.ask(1, |problem| rank(problem, measure, usize::MAX));
        for choice in ranked(Measure::Frequency) {
            let (mut hits, mut bits, mut left, mut largest) = (0.0, 0.0, 0.0, 0);
            for (shown, group) in position.split(&position.candidates, choice.guess) {
                let share = position.weight(&group) as f64 / total;
                hits += if shown.contains(&true) { share } else { 0.0 };
                bits -= share * share.log2();
                left += share * group.len() as f64;
                largest = largest.max(group.len() as u32);
            }
            let errors = [
                choice.chance - hits,
                choice.entropy - bits,
                choice.words_left - left,
            ];
            assert!(errors.iter().all(|error| error.abs() < 1e-6), "{seed}");
            assert_eq!(choice.largest_group, largest);
        }
        assert!(ranked(Measure::Frequency).is_sorted_by_key(|one| (-one.chance, one.guess)));
        assert!(ranked(Measure::Entropy).is_sorted_by_key(|one| -one.entropy));
        assert!(ranked(Measure::Minimax).is_sorted_by_key(|one| one.largest_group));
        assert!(ranked(Measure::Expected).is_sorted_by_key(|one| one.words_left));
    }
}

#[test]
fn marks_are_never_guessed_and_an_absent_letter_costs_a_miss() {
    let position = Position::of("don't won't", 2);
    let choices = position.best(usize::MAX).hints;
    let mut letters: Vec<_> = choices.iter().map(|one| one.guess.to_string()).collect();
    letters.sort();
    assert_eq!(letters.concat(), "dnotw");
    assert_eq!(position.score(&choices[0]), (0, 1));
    assert_eq!(position.score(&position.appraise('z'.into())), (1, 3));
}

#[test]
fn long_words_and_large_alphabets_are_told_apart() {
    let stem = "a".repeat(63);
    let endings = ('一'..).take(100).map(|last| format!("{stem}{last}"));
    let position = Position::of(&endings.collect::<Vec<_>>().join(" "), 3);
    assert_eq!(position.score(&position.best(1).hints[0]), (97, 294));
}

#[test]
fn a_phrase_is_estimated_from_its_words_together() {
    // A first letter misses only if neither word has it, and then the last miss is spent.
    let position = Position::of("bat cat", 1);
    let watch = Watch::default();
    let choices = position.ask(2, |problem| best(problem, 5, &watch)).unwrap();
    assert!(!choices.proven);
    assert_eq!(choices.hints[0].chance, 1.0);
    let ask = |letter| position.ask(2, |problem| appraise(problem, letter, &watch));
    let (risky, absent) = (ask('b'.into()).unwrap(), ask('z'.into()).unwrap());
    assert_eq!((risky.chance, risky.exact), (0.75, false));
    assert!((risky.win_chance.unwrap() - 0.75).abs() < 0.05);
    assert_eq!((absent.win_chance, absent.expected), (Some(0.0), Some(1.0)));
}
