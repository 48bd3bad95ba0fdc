//! Holds the searches to an exhaustive one that knows no bounds, on seeded random games.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::field::Field;
use super::playout::{Playouts, Trial};
use super::ranking::View;
use super::*;
use crate::error::Error;
use crate::platform::Watch;
use crate::solver::Measure;
use crate::solver::tests::{Shape, seeded};
use crate::solver::{Hint, Hints};

type Sets = Vec<Vec<WordId>>;

/// The chance of losing, and the expected guesses.
type Score = (f64, f64);

const MEASURES: [Measure; 4] = [
    Measure::Entropy,
    Measure::Minimax,
    Measure::Expected,
    Measure::Frequency,
];

struct Position {
    space: Space,
    boards: Sets,
    hidden: usize,
    allowed: Vec<WordId>,
    guesses_left: Option<u32>,
}

impl Position {
    fn start(words: usize, length: usize, alphabet: u32, boards: usize, seed: u64) -> Self {
        let shape = Shape {
            words,
            length,
            alphabet,
            heaviest: if seed.is_multiple_of(2) { 1 } else { 16 },
        };
        let lexicon = shape.draw(&mut seeded(seed));
        let allowed: Vec<_> = lexicon.ids().collect();
        Self {
            space: Space::wordle(lexicon),
            boards: vec![allowed.clone(); boards],
            hidden: 0,
            allowed,
            guesses_left: None,
        }
    }

    /// A few words on each board. Boards may share words, or be the same.
    fn random(seed: u64, words: usize) -> Self {
        let rng = &mut seeded(seed);
        let count = rng.random_range(2..=3);
        let mut position = Self::start(words, 3, rng.random_range(5..=12), count, seed);
        for board in &mut position.boards {
            let size = rng.random_range(1..=5);
            *board = board.sample(rng, size).copied().collect();
            board.sort();
        }
        if rng.random_bool(0.2) {
            position.boards[1] = position.boards[0].clone();
        }
        let limit = count as u32 + rng.random_range(0..=3) - 1;
        position.guesses_left = rng.random_bool(0.7).then_some(limit);
        position
    }

    fn ask<T>(&self, question: impl FnOnce(&Boards, &Watch) -> T) -> T {
        let boards: Vec<_> = self.boards.iter().map(Vec::as_slice).collect();
        let boards = Boards {
            space: &self.space,
            boards: &boards,
            hidden: self.hidden,
            allowed: &self.allowed,
            guesses_left: self.guesses_left,
        };
        question(&boards, &Watch::default())
    }

    fn best(&self, top: usize) -> Hints {
        self.ask(|boards, watch| best(boards, top, watch)).unwrap()
    }

    fn appraise(&self, guess: WordId) -> Hint {
        (self.ask(|boards, watch| appraise(boards, guess, watch))).unwrap()
    }

    /// The groups that `guess` makes of `board`, each with its chance.
    fn split(&self, board: &[WordId], guess: WordId) -> Vec<(Vec<WordId>, f64)> {
        let weight = |words: &[WordId]| -> f64 {
            let weight = |&word| f64::from(self.space.lexicon().weight(word));
            words.iter().map(weight).sum()
        };
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &word in board {
            let outcome = self.space.outcome(guess, word);
            groups.entry(outcome).or_default().push(word);
        }
        let with_chance = |group: Vec<_>| (group.clone(), weight(&group) / weight(board));
        groups.into_values().map(with_chance).collect()
    }

    /// The optimum after each allowed guess.
    fn optima(&self) -> BTreeMap<WordId, Score> {
        let (known, left) = (&mut BTreeMap::new(), self.guesses_left.unwrap_or(99));
        let after = |&guess: &WordId| (guess, self.after(&self.boards, guess, left, known));
        self.allowed.iter().map(after).collect()
    }

    fn after(
        &self,
        boards: &Sets,
        guess: WordId,
        left: u32,
        known: &mut BTreeMap<(Sets, u32), Score>,
    ) -> Score {
        let mut outcomes = vec![(Sets::new(), 1.0)];
        for board in boards {
            let so_far = std::mem::take(&mut outcomes);
            for (group, chance) in self.split(board, guess) {
                for (mut sets, before) in so_far.clone() {
                    sets.extend((group != [guess]).then(|| group.clone()));
                    outcomes.push((sets, before * chance));
                }
            }
        }
        let mut total = (0.0, 1.0);
        for (sets, chance) in outcomes {
            let score = self.optimum(sets, left.saturating_sub(1), known);
            total = (total.0 + chance * score.0, total.1 + chance * score.1);
        }
        total
    }

    fn optimum(&self, boards: Sets, left: u32, known: &mut BTreeMap<(Sets, u32), Score>) -> Score {
        if boards.is_empty() {
            return (0.0, 0.0);
        }
        let key = (boards, left);
        if let Some(&score) = known.get(&key) {
            return score;
        }
        let acts = |guess: &WordId| {
            let on = |board: &Vec<_>| board.contains(guess) || self.split(board, *guess).len() > 1;
            key.0.iter().any(on)
        };
        let guesses = self.allowed.iter().copied().filter(acts);
        let best = least(guesses.map(|guess| self.after(&key.0, guess, left, known)));
        let score = if left == 0 { (1.0, best.1) } else { best };
        known.insert(key, score);
        score
    }

    /// The guesses that `choose` takes to find one secret on each board.
    fn play(mut self, seed: u64, choose: impl Fn(&Self) -> WordId) -> usize {
        let rng = &mut seeded(seed);
        let draw = |board: &Vec<WordId>| *board.choose(rng).unwrap();
        let mut secrets: Vec<_> = self.boards.iter().map(draw).collect();
        let solved_by = |_: &usize| {
            let guess = choose(&self);
            for (board, &secret) in self.boards.iter_mut().zip(&secrets) {
                let told = self.space.outcome(guess, secret);
                board.retain(|&word| word != guess && self.space.outcome(guess, word) == told);
            }
            self.boards.retain(|board| !board.is_empty());
            secrets.retain(|&secret| secret != guess);
            secrets.is_empty()
        };
        (1..100).find(solved_by).expect("the game never ends")
    }
}

fn least(scores: impl Iterator<Item = Score>) -> Score {
    let better = |best: Score, next: Score| {
        let ties = is_close(next.0, best.0);
        if (ties && next.1 < best.1) || (!ties && next.0 < best.0) {
            next
        } else {
            best
        }
    };
    scores.reduce(better).unwrap()
}

fn is_close(left: f64, right: f64) -> bool {
    (left - right).abs() < 1e-6
}

/// Checks each claim against the optima, and returns how many of the moves were exact.
fn check_claims(position: &Position, top: usize, seed: u64) -> (usize, usize) {
    let optima = position.optima();
    let Hints {
        hints: moves,
        proven,
        ..
    } = position.best(top);
    assert_eq!(position.best(1).hints, moves[..1], "seed {seed}");
    assert_eq!(position.appraise(moves[0].guess), moves[0], "seed {seed}");
    let (first, best) = (optima[&moves[0].guess], least(optima.values().copied()));
    let is_best = is_close(first.0, best.0) && is_close(first.1, best.1);
    assert!(is_best || !proven, "seed {seed}: {first:?} for {best:?}");
    for one in &moves {
        let (expected, optimum) = (one.expected.unwrap(), optima[&one.guess]);
        assert!(!one.exact || is_close(expected, optimum.1), "seed {seed}");
        if let Some(worst) = one.worst.filter(|_| one.exact) {
            let can_lose = position.guesses_left.is_some_and(|left| worst > left);
            assert_eq!(can_lose, optimum.0 > 0.0, "seed {seed}");
        }
    }
    (moves.iter().filter(|one| one.exact).count(), moves.len())
}

#[test]
fn every_guess_of_a_small_game_gets_its_optimum() {
    for seed in 0..80 {
        let position = Position::random(seed, 12);
        assert!(position.best(1).proven, "seed {seed}");
        let (exact, all) = check_claims(&position, usize::MAX, seed);
        assert_eq!((exact, all), (position.allowed.len(), exact), "seed {seed}");
    }
}

#[test]
fn a_shortlist_claims_no_false_proof() {
    let (mut exact, mut all) = (0, 0);
    for seed in 0..12 {
        let counts = check_claims(&Position::random(seed, 150), 5, seed);
        (exact, all) = (exact + counts.0, all + counts.1);
    }
    assert!(0 < exact && exact < all, "{exact} of {all} are exact");
}

#[test]
fn playouts_come_close_to_the_optimum_and_do_not_beat_it() {
    for seed in 0..30 {
        let mut position = Position::random(seed, 12);
        position.guesses_left = None;
        let (guess, (_, optimum)) = position.optima().pop_first().unwrap();
        let expected = position.ask(|boards, _| {
            let field = &mut Field::new(&View::new(boards), &Watch::default());
            let guess = field.index(guess);
            let (mut playouts, mut trial) = (Playouts::new(field, None), Trial::new(field, guess));
            (0..2000).for_each(|_| playouts.extend(field, &mut trial));
            trial.expected()
        });
        assert!((-0.03..0.4).contains(&(expected - optimum)), "seed {seed}");
    }
}

#[test]
fn one_move_figures_match_a_plain_count() {
    for seed in 0..30 {
        let position = Position::random(seed, 30);
        let ranking = position.ask(|boards, watch| rank(boards, Measure::Entropy, 99, watch));
        let moves = ranking.unwrap().hints;
        assert_eq!(moves.len(), position.allowed.len());
        let unsure = moves.iter().skip_while(|one| one.chance == 1.0);
        assert!(unsure.is_sorted_by_key(|one| -one.entropy));
        for one in moves {
            let (mut unsolved, mut bits, mut left) = (1.0, 0.0, 0.0);
            let sizes = |board| {
                position
                    .split(board, one.guess)
                    .into_iter()
                    .map(|(group, _)| group.len() as u32)
            };
            let largest: u32 = position
                .boards
                .iter()
                .filter_map(|board| sizes(board).max())
                .sum();
            let boards = position.boards.iter();
            for (group, chance) in boards.flat_map(|board| position.split(board, one.guess)) {
                unsolved *= if group == [one.guess] {
                    1.0 - chance
                } else {
                    1.0
                };
                bits -= chance * chance.log2();
                left += chance * group.len() as f64;
            }
            assert!(is_close(one.chance, 1.0 - unsolved) && is_close(one.entropy, bits));
            assert!(is_close(one.words_left, left) && one.largest_group == largest);
        }
    }
}

#[test]
fn every_strategy_finishes_its_games_and_best_is_quickest() {
    let mut totals = [0; 5];
    for (seed, (length, boards)) in (0..).zip([(3, 2), (4, 4), (5, 4), (7, 3), (12, 2), (4, 32)]) {
        let start = || Position::start(300, length, 20, boards, seed);
        totals[0] += start().play(seed, |position| position.best(1).hints[0].guess);
        for (total, measure) in totals[1..].iter_mut().zip(MEASURES) {
            let first = |boards: &Boards, watch: &Watch| rank(boards, measure, 1, watch).unwrap();
            *total += start().play(seed, |position| position.ask(first).hints[0].guess);
        }
    }
    assert!(totals[0] * 4 <= totals[1..].iter().sum(), "{totals:?}");
}

#[test]
fn a_large_game_gets_the_same_advice_on_any_number_of_threads() {
    let position = Position::start(30_000, 5, 26, 4, 1);
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| position.best(2))
    };
    let moves = on_threads(1);
    assert_eq!(moves, on_threads(3));
    assert!(!moves.proven && !moves.hints[0].exact && moves.sampled.is_some());
    let interrupted = position.ask(|boards, watch| {
        watch.interrupt();
        best(boards, 1, watch)
    });
    assert_eq!(interrupted, Err(Error::Interrupted));
}

#[test]
fn only_allowed_words_are_advised() {
    for seed in 0..30 {
        let mut position = Position::random(seed, 20);
        let banned = position.boards[0].clone();
        position.allowed.retain(|word| !banned.contains(word));
        position.boards.truncate(1 + seed as usize % 2);
        let rankings = MEASURES.map(|by| position.ask(|boards, watch| rank(boards, by, 9, watch)));
        for moves in rankings
            .into_iter()
            .map(Result::unwrap)
            .chain([position.best(9)])
        {
            assert!(!moves.hints.is_empty(), "seed {seed}");
            assert!(moves.hints.iter().all(|one| !banned.contains(&one.guess)));
        }
    }
}

#[test]
fn hidden_boards_add_guesses_and_rule_out_a_proof() {
    let mut position = Position::start(12, 3, 6, 1, 0);
    let alone = position.best(1);
    position.hidden = 2;
    let moves = position.best(1);
    assert!(alone.proven && !moves.proven && !moves.hints[0].exact);
    assert!(moves.hints[0].expected.unwrap() >= alone.hints[0].expected.unwrap() + 2.0);
}
