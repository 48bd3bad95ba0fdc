use super::naive::groups;
use super::{Game, Shape, lexicon_of, mastermind, seeded};
use crate::solver::ranking::sieve::{Sieve, Trays};
use crate::solver::space::kernel::{Batch, Role};
use crate::solver::space::lanes::{BLOCK, Block, Code, available_levels, with_code};
use crate::solver::{Hint, LENGTHS, Measure, Problem, Space, rank, rate};
use crate::watch::Watch;
use crate::words::WordId;

fn assert_kernels_agree<C: Code>(space: &Space) {
    let words: Vec<_> = space.lexicon().ids().collect();
    let few: Vec<_> = words.iter().copied().step_by(words.len() / 12).collect();
    let batch = Batch::<C>::new(space, words.clone());
    let [mut as_guess, mut as_secret] = [0; 2].map(|_| vec![Block::default(); batch.blocks()]);
    let mut first_block = vec![Block::default(); few.len()];
    batch.score_as_guesses(0, &few, &mut first_block);
    for (&word, first_block) in few.iter().zip(&first_block) {
        batch.score(word, Role::Guess, 0, &mut as_guess);
        batch.score(word, Role::Secret, 0, &mut as_secret);
        for (index, &other) in words.iter().enumerate() {
            let lane = |blocks: &[Block<C>]| blocks[index / BLOCK].0[index % BLOCK].into();
            assert_eq!(space.outcome(word, other).0, lane(&as_guess));
            assert_eq!(space.outcome(other, word).0, lane(&as_secret));
        }
        assert!(first_block.0 == as_secret[0].0);
    }
}

#[test]
fn the_kernels_equal_the_plain_scorer_at_every_length_on_every_instruction_set() {
    for length in LENGTHS {
        // Four letters make many repeats, and a thousand do not fit a byte.
        for (words, alphabet) in [(300, 4), (200, 26), (400, 1000)] {
            let shape = Shape {
                words,
                length,
                alphabet,
                heaviest: 1,
            };
            let lexicon = shape.draw(&mut seeded(length as u64));
            assert_eq!(lexicon.alphabet().len() > 256, alphabet > 256);
            for level in available_levels() {
                let space = Space::wordle(lexicon.clone()).on_level(level);
                with_code!(space, C => assert_kernels_agree::<C>(&space));
            }
        }
    }
}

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
