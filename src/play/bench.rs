//! Playing many games with one strategy.
//!
//! Games that have had the same feedback so far are at the same position, so they are walked
//! together as a tree, and the strategy is asked once for all of them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::deal::Deal;
use crate::engine::{
    Ask, Checked, Listing, Pool, Position, Random, Setup, Situation, Status, Strategy, Turn,
};
use crate::error::{Error, Result, fail};

/// A game that lasts this long is given up as unsolved.
const MOST_MOVES: usize = 200;
/// So is one in which a strategy without memory makes the same guess this many times running.
const MOST_REPEATS: usize = 16;
/// How many games are played when there are too many to play them all.
const DEFAULT_SAMPLE: usize = 1000;

/// How one game went.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// The moves, in order.
    pub moves: Vec<String>,
    /// Its guesses, or its misses in a game that counts those; none if it was never solved.
    pub cost: Option<u32>,
    /// Whether it was won within the limit.
    pub won: bool,
    /// Whether it was given up before it had been won or lost.
    pub is_stopped: bool,
    /// Whether the strategy drew random numbers.
    pub is_random: bool,
}

/// The games of a benchmark.
pub struct Sample {
    /// One for each game.
    pub deals: Vec<Deal>,
    /// How many games they were drawn from, unless each was made up at random.
    pub population: Option<usize>,
}

/// The deals for a benchmark: one for each word of `pool`, or a sample of `games` that follows
/// from `seed`.
pub fn deals(setup: &Setup, pool: Pool, games: Option<usize>, seed: u64) -> Result<Sample> {
    let mut random = Random::derived(seed, "bench", 0);
    let words = pool.words.len();
    let secrets: Vec<Vec<String>> = match (pool.draw, games) {
        (1, None) => pool.words.into_iter().map(|word| vec![word]).collect(),
        (1, Some(games)) => random
            .sample(pool.words, games)
            .into_iter()
            .map(|word| vec![word])
            .collect(),
        (draw, games) => {
            let one_game = |_| {
                setup.watch.check()?;
                setup.engine.draw(setup, &pool.words, draw, &mut random)
            };
            (0..games.unwrap_or(DEFAULT_SAMPLE))
                .map(one_game)
                .collect::<Result<_>>()?
        }
    };
    let used = random.used();
    let deals = secrets.into_iter().map(|secrets| {
        setup
            .watch
            .check()
            .and_then(|()| Deal::new(setup, secrets, &mut random))
    });
    let mut deals = deals.collect::<Result<Vec<_>>>()?;
    if games.is_none() && pool.draw == 0 {
        // Without secrets, games that open alike are the same game.
        deals.sort_by(|left, right| left.outline.cmp(&right.outline));
        deals.dedup();
    }
    let population = match pool.draw {
        _ if random.used() != used => None,
        0 => Some(deals.len()),
        1 => Some(words),
        _ => None,
    };
    Ok(Sample { deals, population })
}

/// Whether the game's list has `secret`, so that a strategy can be expected to find it.
pub fn is_listed(setup: &Setup, opening: &dyn Position, secret: &str) -> bool {
    let candidates = opening.candidates();
    let letters = setup.language().letters(secret);
    setup.info.phrases
        || secret.contains(' ')
        || candidates.lexicon().find(&letters).is_some()
        || opening.allowed().contains(secret)
        || opening.facts().listing != Listing::Secrets
}

/// Whether the moves so far have ruled out every listed word.
fn has_run_out(situation: &Situation) -> bool {
    let position = &situation.position;
    position.candidates().is_empty()
        && !situation.history.is_empty()
        && position.facts().listing == Listing::Secrets
}

/// One strategy's run over some deals.
pub struct Bench<'a> {
    /// The game.
    pub setup: &'a Setup,
    /// The games to play.
    pub deals: &'a [Deal],
    /// What plays them.
    pub strategy: &'a dyn Strategy,
    /// The first move of every game, if it is fixed.
    pub opener: Option<&'a str>,
    /// What the strategy's random numbers follow from.
    pub seed: u64,
}

/// The games that share a position, as indices into the deals.
struct Branch {
    situation: Situation,
    games: Vec<usize>,
    /// Whether the limit has been passed on the way here.
    lost: bool,
    /// How many earlier games have the same deal as the first of these.
    repeat: usize,
}

type Results = Vec<(usize, Played)>;

impl Bench<'_> {
    /// Plays every deal, on all threads. The results are in the order of the deals.
    pub fn run(&self) -> Result<Vec<Played>> {
        let mut by_outline = BTreeMap::<&str, Vec<usize>>::new();
        for (game, deal) in self.deals.iter().enumerate() {
            by_outline.entry(&deal.outline).or_default().push(game);
        }
        let mut roots = Vec::new();
        for (outline, games) in by_outline {
            self.setup.watch.check()?;
            let position = self.setup.engine.open(self.setup, outline)?;
            let situation = Situation {
                game: self.setup.game.clone(),
                position,
                history: Vec::new(),
            };
            let together = if self.strategy.depends_only_on_position() {
                usize::MAX
            } else {
                1
            };
            let mut repeats = BTreeMap::<_, std::ops::RangeFrom<usize>>::new();
            let root = |games: &[usize]| Branch {
                situation: situation.clone(),
                games: games.to_vec(),
                lost: false,
                repeat: (repeats.entry(&self.deals[games[0]].secrets).or_insert(0..))
                    .next()
                    .unwrap_or_default(),
            };
            roots.extend(games.chunks(together).map(root));
        }
        let mut played = vec![Played::default(); self.deals.len()];
        for (game, result) in self.walk_all(roots, &AtomicU64::new(0))? {
            played[game] = result;
        }
        Ok(played)
    }

    fn walk_all(&self, branches: Vec<Branch>, finished: &AtomicU64) -> Result<Results> {
        if self.strategy.is_bound_to_thread() {
            let each = branches
                .into_iter()
                .map(|branch| self.walk(branch, finished));
            return Ok(each.collect::<Result<Vec<_>>>()?.concat());
        }
        // `find_map_first` makes the error that is reported the same on any number of threads.
        let results = std::sync::Mutex::new(Vec::new());
        let failure = branches
            .into_par_iter()
            .with_max_len(1)
            .find_map_first(|branch| {
                let walked = self.walk(branch, finished);
                walked
                    .map(|more| results.lock().map(|mut all| all.extend(more)))
                    .err()
            });
        failure.map_or_else(|| Ok(results.into_inner().unwrap_or_default()), Err)
    }

    fn walk(&self, mut branch: Branch, finished: &AtomicU64) -> Result<Results> {
        let watch = &self.setup.watch;
        // By the deal and not its place in the run, so that a game plays alike when it is watched.
        let Deal { secrets, outline } = &self.deals[branch.games[0]];
        let purpose = format!("strategy {outline} {}", secrets.join(" "));
        let random = Random::derived(self.seed, &purpose, branch.repeat as u64);
        let mut ask = Ask::new(1, &watch.quiet(), random);
        loop {
            watch.check()?;
            if let Some(played) = branch.outcome(self.strategy) {
                return Ok(self.finish(&branch, played, &ask, finished));
            }
            if branch.situation.history.is_empty() && branch.games.len() == self.deals.len() {
                // Nothing else is going on yet, so a long first search may show its own progress.
                ask.watch = watch.clone();
            }
            let guess = match self.choose(&branch.situation, &mut ask) {
                // A strategy need not know what to do about a secret that the list lacks.
                Err(_) if has_run_out(&branch.situation) => {
                    watch.check()?;
                    return Ok(self.finish(&branch, branch.played(None), &ask, finished));
                }
                chosen => chosen?,
            };
            ask.watch = watch.quiet();
            match <[Branch; 1]>::try_from(self.split(branch, &guess)?) {
                Ok([only]) => branch = only,
                Err(several) => return self.walk_all(several, finished),
            }
        }
    }

    fn finish(
        &self,
        branch: &Branch,
        mut played: Played,
        ask: &Ask,
        finished: &AtomicU64,
    ) -> Results {
        played.is_random = ask.random.used() > 0;
        let count = branch.games.len() as u64;
        let done = finished.fetch_add(count, Ordering::Relaxed) + count;
        (self.setup.watch).progress(self.strategy.name(), done, self.deals.len() as u64);
        branch
            .games
            .iter()
            .map(|&game| (game, played.clone()))
            .collect()
    }

    fn choose(&self, situation: &Situation, ask: &mut Ask) -> Result<String> {
        let typed = match self.opener {
            Some(opener) if situation.history.is_empty() => {
                match situation.position.check(opener)? {
                    Checked::Unlisted(guess) => {
                        fail!("The opener `{guess}` is not in the word list. Choose another.")
                    }
                    checked => checked.listed()?,
                }
            }
            _ => {
                let hint = self
                    .strategy
                    .advise(situation, ask)?
                    .hints
                    .into_iter()
                    .next();
                hint.ok_or_else(|| Error::new("The strategy gave no move."))?
                    .guess
            }
        };
        match situation.position.check(&typed)? {
            Checked::Harmless(remark) => fail!("{} made no move: {remark}", self.strategy.name()),
            checked if has_run_out(situation) => checked.forced(),
            checked => checked.listed(),
        }
    }

    fn split(&self, branch: Branch, guess: &str) -> Result<Vec<Branch>> {
        let Branch {
            situation,
            games,
            lost,
            repeat,
        } = branch;
        let mut by_feedback = BTreeMap::<_, Vec<usize>>::new();
        for game in games {
            let feedback = situation.position.judge(guess, &self.deals[game].secrets)?;
            by_feedback.entry(feedback).or_default().push(game);
        }
        let branch = |(feedback, games)| {
            self.setup.watch.check()?;
            let position = situation.position.after(guess, &feedback)?;
            let lost = lost || position.status() == Status::Lost;
            let mut situation = Situation {
                position,
                ..situation.clone()
            };
            situation.history.push(Turn {
                guess: guess.to_owned(),
                feedback,
            });
            Ok(Branch {
                situation,
                games,
                lost,
                repeat,
            })
        };
        by_feedback.into_par_iter().map(branch).collect()
    }
}

impl Branch {
    /// The result of its games, if they have ended.
    fn outcome(&self, strategy: &dyn Strategy) -> Option<Played> {
        let Situation {
            position, history, ..
        } = &self.situation;
        let repeats = (history.iter().rev()).take_while(|&turn| Some(turn) == history.last());
        let is_stuck = strategy.depends_only_on_position()
            && repeats.count() >= MOST_REPEATS
            && position.analysis().is_some();
        let cost = match (position.status(), position.score().misses()) {
            (Status::Won, _) | (Status::Lost, Some(_)) => Some(self.situation.spent()),
            _ if self.has_ended() => None,
            _ if is_stuck || history.len() >= MOST_MOVES => None,
            _ => return None,
        };
        Some(self.played(cost))
    }

    /// Whether the game itself has ended. One that has only reached its limit can be played on.
    fn has_ended(&self) -> bool {
        let position = &self.situation.position;
        // In hard mode a secret that the list lacks may leave no listed word legal.
        position.status() != Status::Playing
            && position.allowed().is_empty()
            && !has_run_out(&self.situation)
    }

    fn played(&self, cost: Option<u32>) -> Played {
        let moves = self.situation.history.iter().map(|turn| turn.guess.clone());
        Played {
            moves: moves.collect(),
            cost,
            won: cost.is_some() && !self.lost,
            is_stopped: cost.is_none() && !self.has_ended(),
            is_random: false,
        }
    }
}

/// The figures of one strategy's run.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Summary {
    /// The strategy's name.
    pub strategy: String,
    /// How many games there were.
    pub games: usize,
    /// How many were won within the limit.
    pub wins: usize,
    /// How many were never solved; they are left out of the figures below.
    pub unsolved: usize,
    /// Guesses or misses in all.
    pub total: u64,
    /// Guesses or misses a game.
    pub mean: f64,
    /// The most in one game.
    pub worst: u32,
    /// How many games took each number of guesses or misses.
    pub distribution: BTreeMap<u32, u64>,
}

impl Summary {
    /// Sums up the games that `strategy` played.
    pub fn new(strategy: &str, played: &[Played]) -> Self {
        let mut distribution = BTreeMap::new();
        for cost in played.iter().filter_map(|game| game.cost) {
            *distribution.entry(cost).or_default() += 1;
        }
        let solved: u64 = distribution.values().sum();
        let total = distribution
            .iter()
            .map(|(&cost, games)| u64::from(cost) * games)
            .sum();
        Self {
            strategy: strategy.to_owned(),
            games: played.len(),
            wins: played.iter().filter(|game| game.won).count(),
            unsolved: played.len() - solved as usize,
            total,
            mean: total as f64 / solved.max(1) as f64,
            worst: distribution.keys().copied().max().unwrap_or(0),
            distribution,
        }
    }
}
