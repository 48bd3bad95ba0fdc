//! `bench` in a game for two: every strategy against every other, or one against the game's opponent.

use std::sync::Arc;

use serde::Serialize;

use crate::engine::{Block, DuelOutcome, Opponent, Options, Reply, Report, Setup, Strategy, Table};
use crate::error::{Result, fail};
use crate::play::bench;
use crate::play::matches::Match;

/// How many games each pair plays, unless `--games` says otherwise.
const GAMES: u32 = 100;

#[derive(Serialize)]
struct Matches {
    game: String,
    results: Vec<Record>,
}

/// How one strategy did against another.
#[derive(Serialize)]
struct Record {
    strategy: String,
    against: String,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    /// Its wins in the games that it began.
    wins_first: usize,
}

impl Record {
    fn new(strategy: &str, against: &str, outcomes: &[DuelOutcome]) -> Self {
        let number = |wanted, step| {
            outcomes
                .iter()
                .step_by(step)
                .filter(|&&outcome| outcome == wanted)
                .count()
        };
        Self {
            strategy: strategy.to_owned(),
            against: against.to_owned(),
            games: outcomes.len(),
            wins: number(DuelOutcome::Win, 1),
            draws: number(DuelOutcome::Draw, 1),
            losses: number(DuelOutcome::Loss, 1),
            wins_first: number(DuelOutcome::Win, 2),
        }
    }
}

impl Report for Matches {
    fn blocks(&self) -> Vec<Block> {
        let header = [
            "Strategy",
            "Against",
            "Games",
            "Won",
            "Drawn",
            "Lost",
            "Won moving first",
        ];
        let row = |record: &Record| {
            let figures = [
                record.games,
                record.wins,
                record.draws,
                record.losses,
                record.wins_first,
            ];
            let names = [record.strategy.clone(), record.against.clone()];
            names
                .into_iter()
                .chain(figures.map(|figure| figure.to_string()))
                .collect()
        };
        vec![
            Table::block(&header, self.results.iter().map(row)),
            Block::faint("The two take turns to move first."),
        ]
    }
}

/// Plays the matches that the command's `options` ask for.
pub fn play(
    setup: &Setup,
    strategies: &[Arc<dyn Strategy>],
    options: &Options,
    seed: u64,
) -> Result<Reply> {
    if let Some(name) = ["opener", "secrets", "plot", "csv"]
        .iter()
        .find(|name| options.has(name))
    {
        fail!(
            "In a game for two, `bench` takes no `--{name}`. Leave it out; `--puzzle` sets where the games begin."
        );
    }
    let games = options.number("games").unwrap_or(GAMES) as usize;
    let deals = bench::deals(
        setup,
        setup.engine.pool(setup)?,
        Some(games.div_ceil(2)),
        seed,
    )?
    .deals;
    let level = setup
        .options
        .text(Opponent::OPTION.name)
        .unwrap_or("medium");
    let mut pairs = Vec::new();
    for (index, strategy) in strategies.iter().enumerate() {
        pairs.extend(
            strategies[index + 1..]
                .iter()
                .map(|other| (&**strategy, Some(&**other))),
        );
    }
    if let [only] = strategies {
        if setup.info.opponent == Some(Opponent::Person) {
            fail!(
                "`bench` needs two sides. Give a second `--strategy`, or `--opponent easy`, `medium` or `hard`."
            );
        }
        pairs.push((&**only, None));
    }
    let record = |(strategy, against): (&dyn Strategy, Option<&dyn Strategy>)| {
        let outcomes = Match {
            setup,
            deals: &deals,
            strategy,
            against,
            seed,
        }
        .run(games)?;
        Ok(Record::new(
            strategy.name(),
            against.map_or(level, Strategy::name),
            &outcomes,
        ))
    };
    let results = pairs.into_iter().map(record).collect::<Result<_>>()?;
    Ok(Reply::of(Matches {
        game: setup.game.clone(),
        results,
    }))
}
