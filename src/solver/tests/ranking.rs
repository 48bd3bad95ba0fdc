use std::collections::BTreeMap;

use super::naive::groups;
use super::{Game, Shape, lexicon_of, mastermind, seeded};
use crate::platform::Watch;
use crate::solver::ranking::sieve::{Sieve, Trays};
use crate::solver::space::lanes::available_levels;
use crate::solver::{Hint, Measure, Outcome, Pattern, Problem, Space, rank, rank_noisy, rate};
use crate::words::WordId;

#[test]
fn the_sieve_makes_the_plain_scorers_groups_on_every_instruction_set() {
    for (length, alphabet, words) in [(3, 12, 1100), (4, 5, 513), (5, 4, 900), (5, 26, 1300)] {
        let lexicon = Shape {
            words,
            length,
            alphabet,
            heaviest: 1,
        }
        .draw(&mut seeded(words as u64));
        for level in available_levels() {
            let game = Game::new(Space::wordle(lexicon.clone()).on_level(level));
            let problem = &game.problem();
            let sieve = Sieve::new(problem.space, problem.candidates).unwrap();
            let mut trays = Trays::default();
            for &guess in problem
                .allowed
                .iter()
                .take(40)
                .chain(problem.allowed.iter().step_by(37))
            {
                let mut sifted: Vec<_> = sieve
                    .sizes(guess, &mut trays)
                    .iter()
                    .copied()
                    .filter(|&size| size > 0)
                    .collect();
                let mut plain: Vec<_> = groups(problem, guess)
                    .values()
                    .map(|group| group.len() as u32)
                    .collect();
                sifted.sort_unstable();
                plain.sort_unstable();
                assert_eq!(sifted, plain);
            }
            let leader = rank(problem, Measure::Entropy, 1, &Watch::default())
                .unwrap()
                .hints[0];
            assert_eq!(leader, rate(problem, leader.guess));
        }
    }
}

#[test]
fn ratings_follow_their_definitions() {
    for seed in 0..60 {
        let game = Game::random(seed, if seed % 3 == 0 { 8 } else { 300 }, 400);
        let (problem, guess) = (&game.problem(), WordId(0));
        let (rating, groups) = (rate(problem, guess), groups(problem, guess));
        let (mut entropy, mut words_left) = (0.0, 0.0);
        for group in groups.values() {
            let weight = Problem {
                candidates: group,
                ..*problem
            }
            .total_weight();
            let share = weight as f64 / problem.total_weight() as f64;
            entropy -= share * share.log2();
            words_left += share * group.len() as f64;
        }
        assert!((rating.entropy - entropy).abs() < 1e-6);
        assert!((rating.words_left - words_left).abs() < 1e-9);
        assert_eq!(rating.groups as usize, groups.len());
        assert_eq!(
            Some(rating.largest_group as usize),
            groups.values().map(Vec::len).max()
        );
    }
}

#[test]
fn each_measure_puts_its_own_figure_in_order() {
    type Figure = fn(&Hint) -> f64;
    let figures: [(Measure, Figure); 3] = [
        (Measure::Entropy, |rating| -rating.entropy),
        (Measure::Minimax, |rating| rating.largest_group.into()),
        (Measure::Expected, |rating| rating.words_left),
    ];
    for (seed, (measure, figure)) in (0..30).zip(figures.into_iter().cycle()) {
        let game = Game::random(seed, 80, 200);
        let problem = &game.problem();
        let mut all: Vec<_> = (problem
            .allowed
            .iter()
            .map(|&guess| figure(&rate(problem, guess))))
        .collect();
        all.sort_by(f64::total_cmp);
        all.truncate(7);
        let ranking = rank(problem, measure, 7, &Watch::default()).unwrap();
        assert_eq!(ranking.hints.iter().map(figure).collect::<Vec<_>>(), all);
    }
}

#[test]
fn frequency_counts_a_repeated_letter_once() {
    let lexicon = lexicon_of(["eee", "eat", "tea", "ten", "fox"]);
    let game = Game::new(Space::wordle(lexicon.clone()));
    let ranking = rank(&game.problem(), Measure::Frequency, 9, &Watch::default()).unwrap();
    let words: Vec<_> = ranking
        .hints
        .iter()
        .map(|rating| lexicon.spelling(rating.guess))
        .collect();
    assert_eq!(words, ["eat", "tea", "ten", "eee", "fox"]);
}

#[test]
fn minimax_takes_knuths_total_at_mastermind() {
    fn total(problem: &Problem) -> usize {
        let guess = rank(problem, Measure::Minimax, 1, &Watch::default())
            .unwrap()
            .hints[0]
            .guess;
        let rest = groups(problem, guess)
            .into_values()
            .filter(|group| *group != [guess]);
        let later = rest.map(|group| {
            total(&Problem {
                candidates: &group,
                ..*problem
            })
        });
        problem.candidates.len() + later.sum::<usize>()
    }
    assert_eq!(total(&mastermind(4, 6).problem()), 5801);
}

#[test]
fn a_noisy_ranking_gives_the_mutual_information_of_what_is_shown() {
    let lies = |truth: u32| {
        let others = |place| {
            let unit = 3u32.pow(place);
            let tile = truth / unit % 3;
            [1, 2].map(|step| Outcome(truth - tile * unit + (tile + step) % 3 * unit))
        };
        (0..3).flat_map(others).collect::<Vec<_>>()
    };
    let shown: Vec<_> = (0..27).map(lies).collect();
    for words in [1, 9, 400] {
        let shape = Shape {
            words,
            length: 3,
            alphabet: 9,
            heaviest: 50,
        };
        let mut game = Game::new(Space::wordle(shape.draw(&mut seeded(1))));
        let (problem, watch) = (&game.problem(), &Watch::default());
        for hint in rank_noisy(problem, &shown, 5, watch).unwrap().hints {
            let mut chances = BTreeMap::<_, f64>::new();
            for &secret in problem
                .candidates
                .iter()
                .filter(|&&word| word != hint.guess)
            {
                for lie in &shown[problem.space.outcome(hint.guess, secret).0 as usize] {
                    *chances.entry(Pattern(lie.0)).or_default() +=
                        problem.weight(secret) as f64 / problem.total_weight() as f64 / 6.0;
                }
            }
            let bits: f64 = (chances.values().chain([&hint.chance]))
                .map(|chance| -chance * chance.log2())
                .sum();
            let noise = (1.0 - hint.chance) * 6f64.log2();
            assert!((hint.entropy - (bits - noise)).abs() < 1e-3);
            assert_eq!(hint.groups as usize, chances.len() + 1);
        }
        game.guesses_left = Some(1);
        let problem = &game.problem();
        let last = rank_noisy(problem, &shown, 1, watch).unwrap().hints[0].guess;
        assert!(
            (problem.candidates.iter()).all(|&word| problem.weight(word) <= problem.weight(last))
        );
    }
}
