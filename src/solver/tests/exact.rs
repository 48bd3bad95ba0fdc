use std::time::Duration;

use super::naive::{Naive, replay};
use super::{Game, blind_game, middling_game, on_threads};
use crate::platform::Watch;
use crate::solver::{Goal, Mode, Problem, Search, Solution, Verdict, solve};

fn verdict(problem: &Problem, search: Search) -> Verdict {
    solve(problem, &search, &Watch::default()).unwrap()
}

pub fn mean(problem: &Problem, guesses: u64) -> f64 {
    guesses as f64 / problem.total_weight() as f64
}

/// The solution in `verdict`, once its tree has been replayed to the figures that it claims.
pub fn replayed(problem: &Problem, verdict: Verdict) -> Option<Solution> {
    let Verdict::Solved(solution) = verdict else {
        assert_eq!(verdict, Verdict::Unsolvable);
        return None;
    };
    let (turns, line) = (replay(problem, &solution.tree), solution.lines[0]);
    let games = || turns.iter().map(|&turns| u64::from(turns));
    let weighted = games()
        .zip(problem.candidates)
        .map(|(turns, &word)| turns * problem.weight(word));
    assert_eq!(line.guess, solution.tree.guess);
    assert_eq!(line.total, games().sum::<u64>());
    assert_eq!(line.mean, mean(problem, weighted.sum()));
    assert_eq!(Some(&line.worst), turns.iter().max());
    assert!(line.worst <= problem.guesses_left.unwrap_or(u32::MAX));
    Some(solution)
}

pub fn proven_means(problem: &Problem, search: Search) -> Vec<f64> {
    replayed(problem, verdict(problem, search)).map_or(Vec::new(), |solution| {
        assert!(solution.proven);
        solution.lines.iter().map(|line| line.mean).collect()
    })
}

#[test]
fn ranks_moves_as_the_naive_search_does() {
    let mut solvable = 0;
    for seed in 0..400 {
        let game = match seed % 20 {
            0 => Game::random(seed, 18, 140),
            _ => Game::random(seed, 11, 26),
        };
        let problem = &game.problem();
        let top = 1 + seed as usize % 3;
        let winners = Naive::default()
            .ranked(problem)
            .into_iter()
            .filter(|score| score.0 == 0);
        let means: Vec<_> = winners
            .take(top)
            .map(|score| mean(problem, score.1))
            .collect();
        assert_eq!(
            proven_means(
                problem,
                Search {
                    top,
                    ..Search::default()
                }
            ),
            means,
            "seed {seed}"
        );
        solvable += usize::from(!means.is_empty());
    }
    assert!((100..350).contains(&solvable), "both verdicts are tested");
}

#[test]
fn plays_on_from_any_opener_as_the_naive_search_does() {
    for seed in 1000..1300 {
        let game = Game::random(seed, 14, 26);
        let problem = &game.problem();
        let opener = problem.allowed[seed as usize % problem.allowed.len()];
        let (lost, guesses) = Naive::default().after(problem, opener);
        let search = Search {
            opener: Some(opener),
            ..Search::default()
        };
        let expected = Vec::from_iter((lost == 0).then(|| mean(problem, guesses)));
        assert_eq!(proven_means(problem, search), expected, "seed {seed}");
    }
}

#[test]
fn finds_the_shortest_worst_case_and_then_the_best_mean() {
    for seed in 2000..2150 {
        let game = Game::random(seed, 11, 24);
        let problem = &game.problem();
        let expected = (1..=problem.guesses_left.unwrap_or(11)).find_map(|limit| {
            let (lost, guesses) = Naive::default().best(&Problem {
                guesses_left: Some(limit),
                ..*problem
            });
            (lost == 0).then(|| (limit, mean(problem, guesses)))
        });
        let search = Search {
            goal: Goal::ShortestWorstCase,
            top: 2,
            ..Search::default()
        };
        let line = replayed(problem, verdict(problem, search)).map(|solution| solution.lines[0]);
        assert_eq!(
            line.map(|line| (line.worst, line.mean)),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn the_strategy_depends_on_neither_threads_nor_memory_nor_top() {
    for (mode, heaviest) in [(Mode::Normal, 1), (Mode::Hard, 1), (Mode::Ultra, 500)] {
        let game = middling_game(1, mode, heaviest);
        let problem = &game.problem();
        let tree = |threads, search| {
            let verdict = on_threads(threads, || verdict(problem, search));
            replayed(problem, verdict).unwrap().tree
        };
        let usual = tree(1, Search::default());
        assert_eq!(
            tree(
                4,
                Search {
                    top: 3,
                    ..Search::default()
                }
            ),
            usual
        );
        assert_eq!(
            tree(
                3,
                Search {
                    memory: 20_000,
                    ..Search::default()
                }
            ),
            usual
        );
    }
}

#[test]
fn a_stopped_search_gives_a_strategy_and_a_bound_around_the_optimum() {
    let game = middling_game(2, Mode::Normal, 1);
    let problem = &game.problem();
    let interrupted = Watch::default();
    interrupted.interrupt();
    for opener in [None, Some(problem.allowed[7])] {
        let search = Search {
            opener,
            ..Search::default()
        };
        let optimum = proven_means(problem, search)[0];
        let timed_out = verdict(
            problem,
            Search {
                time: Some(Duration::ZERO),
                ..search
            },
        );
        for verdict in [timed_out, solve(problem, &search, &interrupted).unwrap()] {
            let solution = replayed(problem, verdict).unwrap();
            assert!(!solution.proven);
            assert!((solution.lower_bound..=solution.lines[0].mean).contains(&optimum));
        }
    }
}

#[test]
fn a_search_with_no_time_claims_nothing_false() {
    for seed in 4000..4080 {
        let game = Game::random(seed, 30, 60);
        let problem = &game.problem();
        let optimum = proven_means(problem, Search::default()).first().copied();
        match verdict(
            problem,
            Search {
                time: Some(Duration::ZERO),
                ..Search::default()
            },
        ) {
            Verdict::Undecided { lower_bound } => {
                assert!(optimum.is_none_or(|mean| mean >= lower_bound))
            }
            verdict => {
                let bound = replayed(problem, verdict).map(|solution| solution.lower_bound);
                assert!(
                    bound.is_some() == optimum.is_some() && bound <= optimum,
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_game_too_long_to_search_is_left_undecided() {
    let game = blind_game(400);
    assert!(matches!(
        verdict(&game.problem(), Search::default()),
        Verdict::Undecided { .. }
    ));
}
