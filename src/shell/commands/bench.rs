//! The `bench` command.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::config::{Game, PHRASES};
use crate::engine::{
    Block, Kind, Listing, OptionSpec, Options, Pool, Reply, Report, Role, Score, Setup, Table,
    Tone, Value, names,
};
use crate::error::{Result, fail};
use crate::play::Deal;
use crate::play::bench::{self, Bench, Played, Summary};
use crate::prose::{count, percent};
use crate::shell::command::{Call, Command, Subject};
use crate::shell::context::Context;
use crate::shell::export;
use crate::shell::session::Session;
use crate::words::Language;

/// How many of the hardest games are named.
const HARDEST: usize = 5;
/// How many strategies get a column each in the table of distributions.
const MOST_SIDE_BY_SIDE: usize = 5;

pub static BENCH: Command = Command {
    summary: "Play every secret with one strategy or several",
    details: "A guessing game is played until it is solved, even past its limit, and Won counts those within it. \
              Hangman's figures are misses. On the shipped list the secrets are the common words. \
              A sample follows `--seed`, and is the same on every run without one.",
    subject: Subject::GameAfter,
    options: &[
        OptionSpec::new(
            "strategy",
            Kind::Strategy,
            "A strategy to play; give several to compare them",
        )
        .repeated(),
        OptionSpec::new("opener", Kind::Move, "Begin every game with this move"),
        OptionSpec::new("secrets", Kind::Dictionary, "Play the words of this list"),
        OptionSpec::new(
            "games",
            Kind::Number(1..=1_000_000),
            "Play a sample of this many games",
        ),
        OptionSpec::new(
            "plot",
            Kind::Output,
            "Draw the distributions as an SVG picture",
        ),
        OptionSpec::new("csv", Kind::Output, "Write a row for each game"),
        export::FORCE,
    ],
    examples: &[
        "bench wordle --games 50 --opener slate --strategy entropy --strategy minimax",
        "bench hangman --length 4 --strategy frequency --csv games.csv --plot games.svg",
    ],
    ..Command::new("bench", bench)
};

/// The game that a call names, or else the running one with its rules, or else the default one.
pub(super) fn subject(session: &Session, call: &Call) -> Result<(Game, Options)> {
    if let Some(game) = &call.game {
        return Ok((game.clone(), call.game_options.clone()));
    }
    let running = session
        .round()
        .map(|round| round.setup().given.clone())
        .unwrap_or_default();
    let rules = running.filtered(|name| !names::SECRET_SOURCES.contains(&name));
    Ok((
        session.current_game()?.clone(),
        call.game_options.over(&rules),
    ))
}

fn bench(shell: &mut Context, call: &Call) -> Result<Reply> {
    shell.note_help_in_quiz();
    let session = &shell.session;
    let (game, given) = subject(session, call)?;
    if let Some(name) = [names::ID, names::DAILY, names::DATE, names::HUMAN]
        .iter()
        .find(|name| given.has(name))
    {
        fail!(
            "`bench` plays many secrets, so it takes no `--{name}`. Give `--secrets FILE` or `--games N`."
        );
    }
    let ending = (call.options.text("plot")).and_then(|path| Path::new(path).extension());
    if ending.is_some_and(|ending| !ending.eq_ignore_ascii_case("svg")) {
        fail!("`--plot` draws SVG only. End the file's name in .svg.");
    }
    let setup = session.prepare(&game, Role::Start, &given)?.setup;
    let strategies = match call.options.texts("strategy") {
        [] => vec![session.strategy(None)?],
        names => names
            .iter()
            .map(|name| session.strategy(Some(name)))
            .collect::<Result<_>>()?,
    };

    let seed = session.seed.unwrap_or(0);
    let (deals, warning) = deals(session, &setup, &call.options, seed)?;
    let opening = setup.engine.open(&setup, &deals[0].outline)?;
    if matches!(opening.score(), Score::Points { .. })
        && opening.facts().listing == Listing::Unfound
    {
        fail!(
            "{} ends when every word is found, so all strategies take as many moves. Try `solve`.",
            game.name
        );
    }
    let opener = call.options.text("opener");
    let mut runs = Vec::new();
    for strategy in &strategies {
        let played = Bench {
            setup: &setup,
            deals: &deals,
            strategy: &**strategy,
            opener,
            seed,
        }
        .run()?;
        runs.push((Summary::new(strategy.name(), &played), played));
    }

    let counts_misses = opening.score().misses().is_some();
    let unit = if counts_misses { "Misses" } else { "Guesses" };
    let summaries: Vec<_> = runs.iter().map(|(summary, _)| summary).collect();
    let mut written = Vec::new();
    if let Some(path) = call.options.text("plot") {
        let picture = export::plot(&game.name, unit, &summaries);
        written.push(export::write(
            session.platform(),
            path,
            &picture,
            "the picture",
        )?);
    }
    if let Some(path) = call.options.text("csv") {
        let (rows, games) = (export::csv(unit, &deals, &runs)?, deals.len() * runs.len());
        written.push(export::write(
            session.platform(),
            path,
            &rows,
            &count(games, "game"),
        )?);
    }
    let stopped = (runs.iter()).filter_map(|(summary, played)| given_up(summary, played));
    let warnings = warning.into_iter().chain(stopped).collect();
    let result = |(summary, played): (Summary, Vec<Played>)| {
        let (hardest, hardest_costs) = hardest(&deals, &played)
            .map(|(secret, game)| (secret, game.cost))
            .unzip();
        StrategyResult {
            summary,
            hardest,
            hardest_costs,
        }
    };
    let report = BenchReport {
        game: game.name,
        results: runs.into_iter().map(result).collect(),
        unit,
        language: setup.language().clone(),
        written,
        warnings,
    };
    Ok(report.into())
}

#[derive(Serialize)]
struct BenchReport {
    game: String,
    results: Vec<StrategyResult>,
    #[serde(skip)]
    unit: &'static str,
    #[serde(skip)]
    language: Language,
    #[serde(skip)]
    written: Vec<Block>,
    #[serde(skip)]
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct StrategyResult {
    #[serde(flatten)]
    summary: Summary,
    hardest: Vec<String>,
    #[serde(skip)]
    hardest_costs: Vec<Option<u32>>,
}

impl Report for BenchReport {
    fn blocks(&self) -> Vec<Block> {
        let summaries: Vec<_> = self.results.iter().map(|result| &result.summary).collect();
        let mut blocks = vec![comparison(&summaries), Block::Gap];
        match &summaries[..] {
            [only] if only.distribution.is_empty() => _ = blocks.pop(),
            [only] => blocks.extend([
                Block::Text(
                    Tone::Strong,
                    format!("Games by {}", self.unit.to_lowercase()),
                ),
                export::histogram(&only.distribution),
            ]),
            several => blocks.push(distributions(several, self.unit)),
        }
        blocks.push(Block::Gap);
        for result in self.results.iter().filter(|one| !one.hardest.is_empty()) {
            let named = (result.hardest.iter().zip(&result.hardest_costs)).map(|(secret, cost)| {
                let cost = cost.map_or("unsolved".to_owned(), |cost| cost.to_string());
                format!("{} ({cost})", self.language.uppercase(secret))
            });
            blocks.push(Block::text(format!(
                "Hardest for {}: {}",
                result.summary.strategy,
                named.collect::<Vec<_>>().join(", ")
            )));
        }
        blocks.extend(self.written.clone());
        blocks
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}

/// The games to play, and a warning if `--secrets` had words that this game cannot use.
fn deals(
    session: &Session,
    setup: &Setup,
    options: &Options,
    seed: u64,
) -> Result<(Vec<Deal>, Option<String>)> {
    if setup.options.has(names::WORD) {
        return Ok((vec![session.dealer.deal(setup, None, None)?], None));
    }
    let (mut pool, warning) = match options.text("secrets") {
        Some(name) => secrets(session, setup, name)?,
        None => (setup.engine.pool(setup)?, None),
    };
    if let Some(picker) = setup.options.text(names::PICKER) {
        let mut random = crate::engine::Random::derived(seed, "picker", 0);
        pool.words = session
            .picker(picker)?
            .pick(&pool.words, setup, &mut random)?;
    }
    if pool.words.len() < pool.draw {
        fail!(
            "A game needs {}, and there are only {}. Give a longer list.",
            count(pool.draw, "secret"),
            pool.words.len()
        );
    }
    Ok((
        bench::deals(
            setup,
            pool,
            options.number("games").map(|games| games as usize),
            seed,
        )?,
        warning,
    ))
}

/// The pool that the game would have if the list called `name` were its own.
fn secrets(session: &Session, setup: &Setup, name: &str) -> Result<(Pool, Option<String>)> {
    let mut options = Options::default();
    options.add(PHRASES, Value::Flag(setup.info.phrases));
    if let Some(code) = setup.words.language().code() {
        options.add(crate::config::LANGUAGE.name, Value::Text(code.to_owned()));
    }
    let list = session.read_given(name, &options)?.words;
    let mut on_list = Setup {
        words: Arc::clone(&list),
        phrases: list,
        ..setup.clone()
    };
    on_list
        .options
        .add(names::DICTIONARY, Value::Text(name.to_owned()));
    let pool = setup.engine.pool(&on_list)?;
    if pool.draw == 0 {
        fail!("{} has no secret. Leave out `--secrets`.", setup.game);
    }
    let unfit = on_list
        .secret_words()
        .count()
        .saturating_sub(pool.words.len());
    let warning = (unfit > 0).then(|| {
        format!(
            "Left out {} of {name} for not fitting this game.",
            count(unfit, "word")
        )
    });
    Ok((pool, warning))
}

/// Shows how a strategy went on, if it had to be stopped in some game.
fn given_up(summary: &Summary, played: &[Played]) -> Option<String> {
    let mut stopped = played
        .iter()
        .filter(|game| game.cost.is_none() && !game.moves.is_empty());
    let moves = &stopped.next()?.moves;
    Some(format!(
        "`{}` was getting nowhere, and was stopped in {}. The first began {} ... and its last move was {}.",
        summary.strategy,
        count(stopped.count() + 1, "game"),
        moves[..moves.len().min(6)].join(" "),
        moves.last()?
    ))
}

fn hardest<'a>(
    deals: &'a [Deal],
    played: &'a [Played],
) -> impl Iterator<Item = (String, &'a Played)> {
    let mut games: Vec<_> = deals.iter().zip(played).collect();
    games.retain(|(deal, _)| !deal.secrets.is_empty());
    games.sort_by_key(|(_, game)| (game.won, Reverse(game.cost.unwrap_or(u32::MAX))));
    let shown = HARDEST.div_ceil(deals[0].secrets.len().max(1));
    games
        .into_iter()
        .take(shown)
        .map(|(deal, game)| (deal.secrets.join(" "), game))
}

fn comparison(summaries: &[&Summary]) -> Block {
    let any_unsolved = summaries.iter().any(|summary| summary.unsolved > 0);
    let mut header = vec!["Strategy", "Games", "Won", "Lost", "Total", "Mean", "Worst"];
    header.extend(any_unsolved.then_some("Unsolved"));
    let row = |summary: &&Summary| {
        let Summary {
            strategy,
            games,
            wins,
            total,
            mean,
            worst,
            unsolved,
            ..
        } = summary;
        let won = percent(*wins as f64 / *games as f64);
        let mut row = vec![
            strategy.clone(),
            games.to_string(),
            won,
            (games - wins).to_string(),
        ];
        row.extend(match unsolved < games {
            true => [total.to_string(), format!("{mean:.4}"), worst.to_string()],
            false => ["-"; 3].map(str::to_owned),
        });
        row.extend(any_unsolved.then(|| unsolved.to_string()));
        row
    };
    Table::block(&header, summaries.iter().map(row))
}

fn distributions(summaries: &[&Summary], unit: &str) -> Block {
    let costs: BTreeSet<_> = summaries
        .iter()
        .flat_map(|summary| summary.distribution.keys())
        .collect();
    let names = summaries.iter().map(|summary| summary.strategy.clone());
    let mut rows: Vec<Vec<_>> = vec![[unit.to_owned()].into_iter().chain(names).collect()];
    for &cost in &costs {
        let games = summaries
            .iter()
            .map(|summary| summary.distribution.get(cost).unwrap_or(&0).to_string());
        rows.push([cost.to_string()].into_iter().chain(games).collect());
    }
    // Many names fit the screen only one under another.
    if summaries.len() > MOST_SIDE_BY_SIDE.max(costs.len() / 2) {
        let column = |column: usize| rows.iter().map(|row| row[column].clone()).collect();
        rows = (0..=summaries.len()).map(column).collect();
    }
    let header = rows.remove(0);
    Block::Table(Table { header, rows })
}
