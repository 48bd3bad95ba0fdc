use super::naive::Naive;
use super::{Game, Shape, blind_game, lexicon_of, mastermind, middling_game, on_threads, seeded};
use crate::error::Error;
use crate::platform::Watch;
use crate::solver::space::lanes::available_levels;
use crate::solver::{Hint, Hints, Mode, Problem, Space, appraise, best};

/// A plan's weight lost and guesses summed by weight.
fn score(problem: &Problem, plan: &Hint) -> (u64, u64) {
    let whole = |share: f64| (share * problem.total_weight() as f64).round() as u64;
    (
        whole(1.0 - plan.win_chance.unwrap()),
        whole(plan.expected.unwrap()),
    )
}

#[test]
fn small_positions_get_the_likeliest_win_and_then_the_best_mean() {
    let watch = &Watch::default();
    for seed in 3000..3300 {
        let game = Game::random(seed, 10, 24);
        let (problem, mut naive) = (&game.problem(), Naive::default());
        let found = best(problem, 3, watch).unwrap();
        if !found.proven {
            let is_early = problem.guesses_left > Some(3);
            assert!(is_early && problem.mode != Mode::Normal, "seed {seed}");
            continue;
        }
        let exact_plans = found.hints.iter().take_while(|plan| plan.exact);
        let scores = exact_plans.map(|plan| score(problem, plan));
        for (score, expected) in scores.zip(naive.ranked(problem)) {
            assert_eq!(score, expected, "seed {seed}");
        }
        let guess = problem.allowed[0];
        let plan = appraise(problem, guess, watch).unwrap();
        assert!(plan.exact || problem.mode != Mode::Normal);
        if plan.exact {
            assert_eq!(
                score(problem, &plan),
                naive.after(problem, guess),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_family_is_split_rather_than_guessed_at() {
    let lexicon = lexicon_of("drill frill grill krill prill puked".split(' '));
    let mut game = Game::new(Space::wordle(lexicon.clone()));
    game.candidates.pop();
    game.guesses_left = Some(3);
    let plan = best(&game.problem(), 1, &Watch::default()).unwrap().hints[0];
    assert_eq!(lexicon.spelling(plan.guess), "puked");
    assert_eq!((plan.worst, plan.win_chance), (Some(3), Some(1.0)));
}

#[test]
fn the_first_plan_depends_on_neither_top_nor_threads_and_is_appraised_alike() {
    let watch = &Watch::default();
    let shape = Shape {
        words: 900,
        length: 5,
        alphabet: 16,
        heaviest: 1000,
    };
    let large = Game::new(Space::wordle(shape.draw(&mut seeded(4))));
    for (mut game, is_proven) in [(middling_game(3, Mode::Normal, 1), true), (large, false)] {
        game.guesses_left = Some(6);
        let problem = &game.problem();
        let one = on_threads(1, || best(problem, 1, watch).unwrap());
        let many = on_threads(3, || best(problem, 20, watch).unwrap());
        assert_eq!((one.proven, many.hints.len()), (is_proven, 20));
        assert_eq!(one.hints, many.hints[..1]);
        assert_eq!(
            appraise(problem, one.hints[0].guess, watch),
            Ok(one.hints[0])
        );
    }
}

#[test]
fn a_game_too_long_to_search_still_gets_a_move() {
    let plans = best(&blind_game(400).problem(), 1, &Watch::default()).unwrap();
    assert_eq!((plans.proven, plans.hints[0].worst), (false, None));
}

#[test]
fn an_interrupted_hint_is_an_error() {
    let watch = Watch::default();
    watch.interrupt();
    let game = middling_game(5, Mode::Hard, 1);
    assert_eq!(best(&game.problem(), 1, &watch), Err(Error::Interrupted));
}

/// The hints along one game, in which the secret is the middle candidate.
fn hints_along(mut game: Game) -> Vec<Hints> {
    let (secret, mut all) = (game.candidates[game.candidates.len() / 2], Vec::new());
    while game.candidates.len() > 1 {
        let found = best(&game.problem(), 3, &Watch::default()).unwrap();
        let outcome = |word| game.space.outcome(found.hints[0].guess, word);
        game.candidates
            .retain(|&word| outcome(word) == outcome(secret));
        all.push(found);
    }
    all
}

#[test]
fn every_instruction_set_and_number_of_threads_gives_the_same_hints() {
    let words = |length, heaviest| {
        Shape {
            words: 700,
            length,
            alphabet: 16,
            heaviest,
        }
        .draw(&mut seeded(6))
    };
    let in_mode = |mode, game| Game {
        mode,
        guesses_left: Some(6),
        ..game
    };
    let games: [&(dyn Fn() -> Game + Sync); 6] = [
        &|| Game::new(Space::wordle(words(5, 1))),
        &|| in_mode(Mode::Hard, Game::new(Space::wordle(words(5, 1000)))),
        &|| in_mode(Mode::Ultra, Game::new(Space::wordle(words(7, 1)))),
        &|| {
            Game::new(Space::from_tiles(words(5, 9), 3, |a, b| {
                (a.cmp(&b) as i8 + 1) as u8
            }))
        },
        &|| mastermind(5, 5),
        &|| mastermind(5, 10),
    ];
    for (index, game) in games.into_iter().enumerate() {
        // Of the largest game, only the first move: it is the one that is chosen on samples.
        let hints = |game: Game| match game.candidates.len() {
            ..10_000 => hints_along(game),
            _ => vec![best(&game.problem(), 3, &Watch::default()).unwrap()],
        };
        let first = on_threads(1, || hints(game()));
        for (level, threads) in available_levels().into_iter().zip([2, 5, 1, 3]) {
            let others = on_threads(threads, || hints(game().on_level(level)));
            assert_eq!(others, first, "game {index} on {level:?}");
        }
    }
}

#[test]
fn a_huge_game_of_few_outcomes_gets_a_near_best_move_and_a_fair_estimate() {
    let (game, watch) = (mastermind(5, 10), &Watch::default());
    let found = best(&game.problem(), 1, watch).unwrap();
    let leader = found.hints[0];
    assert!(found.sampled.is_some() && !found.proven);
    // One code of each kind: the colours and places are all alike.
    let kinds = [
        "00000", "00001", "00011", "00012", "00112", "00123", "01234",
    ];
    let lexicon = game.space.lexicon();
    let kinds = kinds.map(|code| lexicon.find(&lexicon.language().letters(code)).unwrap());
    let ratings = crate::solver::rate_each(&game.problem(), &kinds);
    assert!(
        ratings
            .iter()
            .all(|other| other.entropy < leader.entropy + 0.02)
    );
    assert!((5.0..7.5).contains(&leader.expected.unwrap()), "{leader:?}");
    assert!(appraise(&game.problem(), kinds[0], watch).unwrap().expected > leader.expected);
}
