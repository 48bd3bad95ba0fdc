//! Whether one strategy did better than another on the same games, or may just have been lucky.

use serde::Serialize;

use super::bench::Played;

/// One strategy's games against those of another, secret by secret.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Versus {
    /// Its mean cost less the other's, over the games that both solved. None if there are none.
    pub difference: Option<f64>,
    /// How far the true difference may be from that, with 95% confidence. It is 0 if nothing was
    /// left to chance, and none if there are too few games to tell.
    pub margin: Option<f64>,
    /// The games in which it did better.
    pub better: usize,
    /// Those in which it did as well.
    pub same: usize,
    /// Those in which it did worse.
    pub worse: usize,
}

/// What `game` cost more than `other`. An unsolved game is worse than any that was solved.
pub fn extra_cost(game: &Played, other: &Played) -> i64 {
    let cost = |game: &Played| i64::from(game.cost.unwrap_or(u32::MAX));
    cost(game) - cost(other)
}

impl Versus {
    /// Compares `games` with `others`, both on deals drawn from a `population` of this many, or
    /// from one without end.
    pub fn new(games: &[Played], others: &[Played], population: Option<usize>) -> Self {
        let pairs = || games.iter().zip(others);
        let with_sign = |sign| {
            let signs = pairs().map(|(game, other)| extra_cost(game, other).signum());
            signs.filter(|&found| found == sign).count()
        };
        let differences: Vec<_> = pairs()
            .filter_map(|(game, other)| Some(f64::from(game.cost?) - f64::from(other.cost?)))
            .collect();
        let is_random = games.iter().chain(others).any(|game| game.is_random);
        let unplayed = match population.filter(|_| !is_random) {
            Some(all) => 1.0 - games.len() as f64 / all as f64,
            None => 1.0,
        };
        let solved = differences.len() as f64;
        let difference = (solved > 0.0).then(|| differences.iter().sum::<f64>() / solved);
        Self {
            difference,
            margin: difference.and_then(|mean| margin(&differences, mean, unplayed)),
            better: with_sign(-1),
            same: with_sign(0),
            worse: with_sign(1),
        }
    }
}

/// Half of Student's 95% interval for the `mean` of `differences`, which narrows to nothing with
/// the share of all games that is `unplayed`.
fn margin(differences: &[f64], mean: f64, unplayed: f64) -> Option<f64> {
    if unplayed <= 0.0 {
        return Some(0.0);
    }
    let games = differences.len() as f64;
    let freedom = Some(games - 1.0).filter(|&freedom| freedom > 0.0)?;
    // As if one more game had gone better by 1 and one worse: strategies that seldom differ may
    // not differ at all in a sample, and that proves nothing.
    let squares = 2.0 + (differences.iter().map(|one| (one - mean).powi(2))).sum::<f64>();
    Some(student(freedom) * (unplayed * squares / freedom / games).sqrt())
}

/// The 97.5th percentile of Student's t, from its series in 1 / `freedom`.
fn student(freedom: f64) -> f64 {
    let terms = [3.0, 2.556, 2.822, 2.372, 1.96];
    terms.iter().fold(0.0, |sum, term| sum / freedom + term)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;

    fn played(costs: impl IntoIterator<Item = Option<u32>>) -> Vec<Played> {
        let game = |cost| Played {
            cost,
            ..Played::default()
        };
        costs.into_iter().map(game).collect()
    }

    #[test]
    fn the_percentiles_are_those_of_the_tables() {
        for (freedom, wanted) in [(1.0, 12.706), (2.0, 4.303), (9.0, 2.262), (99.0, 1.984)] {
            assert!((student(freedom) / wanted - 1.0).abs() < 0.015, "{freedom}");
        }
    }

    #[test]
    fn unsolved_games_are_counted_but_not_averaged() {
        let games = played([Some(3), Some(6), None, None]);
        let others = played([Some(4), Some(4), Some(9), None]);
        let wanted = Versus {
            difference: Some(0.5),
            margin: Some(0.0),
            better: 1,
            same: 1,
            worse: 2,
        };
        assert_eq!(Versus::new(&games, &others, Some(4)), wanted);
        assert_eq!(Versus::new(&games[..1], &others[..1], Some(4)).margin, None);
    }

    #[test]
    fn the_margin_holds_the_true_difference_19_times_in_20() {
        const TRIALS: usize = 1000;
        // Each case has the cost of each of 1,000 games, where the other strategy always takes 4.
        let unlike: fn(usize) -> u32 = |game| [2, 3, 3, 4, 4, 4, 4, 5, 5, 7][game % 10];
        let alike: fn(usize) -> u32 = |game| 4 + u32::from(game % 50 == 0);
        let mut random = Random::new(21);
        for (cost, games, most) in [
            (unlike, 10, 0.985),
            (unlike, 100, 0.97),
            (unlike, 800, 0.97),
            (alike, 100, 1.0),
        ] {
            let all: Vec<_> = (0..1000).map(|game| Some(cost(game))).collect();
            let truth = f64::from(all.iter().flatten().sum::<u32>()) / 1000.0 - 4.0;
            let others = played(vec![Some(4); games]);
            let covered = (0..TRIALS).filter(|_| {
                let sample = played(random.sample(all.clone(), games));
                let versus = Versus::new(&sample, &others, Some(all.len()));
                (versus.difference.unwrap() - truth).abs() <= versus.margin.unwrap()
            });
            let share = covered.count() as f64 / TRIALS as f64;
            assert!((0.93..=most).contains(&share), "{games} games: {share}");
        }
    }
}
