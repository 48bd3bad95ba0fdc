//! The `bench` command.

mod matches;
pub mod report;

use std::path::Path;
use std::sync::Arc;

use self::report::{BenchReport, StrategyResult, by_hardness, named};
use crate::config::{Game, PHRASES, settings};
use crate::engine::{
    EXACT_ONLY, Kind, Listing, OptionSpec, Options, Pool, Random, Reply, Role, Score, Setup, Value,
    names,
};
use crate::error::{Result, fail};
use crate::platform::Instant;
use crate::play::bench::{self, Bench, Sample, Summary};
use crate::play::compare::Versus;
use crate::play::{Deal, GameId};
use crate::prose::count;
use crate::shell::command::{Call, Command, Subject};
use crate::shell::context::Context;
use crate::shell::export;
use crate::shell::lexer::quote;
use crate::shell::log::written_options;
use crate::shell::session::Session;

pub static BENCH: Command = Command {
    summary: "Play every secret with one strategy or several",
    details: "A guessing game is played until it is solved, even past its limit, and Won counts those within it. \
              Hangman's figures are misses. On the shipped list the secrets are the common words. \
              A sample follows `--seed`, and is the same on every run without one. \
              Each strategy after the first is compared with the first, secret by secret, with a 95% margin for chance.",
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
    let strategy_names: Vec<_> = match call.options.texts("strategy") {
        [] => vec![
            session
                .settings
                .text(settings::STRATEGY)
                .unwrap_or_default(),
        ],
        names => names.iter().map(String::as_str).collect(),
    };
    let strategies = (strategy_names.iter()).map(|name| session.strategy(Some(name)));
    let strategies = strategies.collect::<Result<Vec<_>>>()?;

    let seed = session.seed.unwrap_or(0);
    if setup.info.opponent.is_some() {
        return matches::play(&setup, &strategies, &call.options, seed);
    }
    let (Sample { deals, population }, warning) = deals(session, &setup, &call.options, seed)?;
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
    let mut rules = written_options(
        &given.filtered(|name| !names::SECRET_SOURCES.contains(&name)),
        &game.specs(),
        &session.registry,
    );
    rules.extend(opener.map(|opener| format!(" --opener {}", quote(opener))));
    let mut results: Vec<StrategyResult> = Vec::new();
    for (strategy, name) in strategies.iter().zip(strategy_names) {
        let began = Instant::now();
        let played = Bench {
            setup: &setup,
            deals: &deals,
            strategy: &**strategy,
            opener,
            seed,
        }
        .run()?;
        let seconds = began.elapsed().as_secs_f64();
        let games = by_hardness(&played);
        let worst = deal_options(&setup, &deals[games[0]], population);
        results.push(StrategyResult {
            summary: Summary::new(strategy.name(), &played),
            hardest: named(&deals, games).map(|(_, secret)| secret).collect(),
            seconds,
            versus: (results.first()).map(|first| Versus::new(&played, &first.played, population)),
            review: format!(
                "review {}{rules} --strategy {}{worst}",
                quote(game.path().unwrap_or(&game.name)),
                quote(name)
            ),
            played,
        });
    }

    let counts_misses = opening.score().misses().is_some();
    let unit = if counts_misses { "Misses" } else { "Guesses" };
    let mut written = Vec::new();
    let mut write = |path, text: String, what: &str| {
        export::write(session.platform(), path, &text, what).map(|said| written.push(said))
    };
    if let Some(path) = call.options.text("plot") {
        let summaries: Vec<_> = results.iter().map(|result| &result.summary).collect();
        write(
            path,
            export::plot(&game.name, unit, &summaries),
            "the picture",
        )?;
    }
    if let Some(path) = call.options.text("csv") {
        let runs: Vec<_> = (results.iter())
            .map(|one| (one.summary.clone(), one.played.clone()))
            .collect();
        let games = count(deals.len() * runs.len(), "game");
        write(path, export::csv(unit, &deals, &runs)?, &games)?;
    }
    let report = BenchReport {
        game: game.name,
        results,
        caveat: setup.info.has_other_wins.then_some(EXACT_ONLY),
        deals,
        unit,
        language: setup.language().clone(),
        written,
        warning,
    };
    Ok(report.into())
}

/// The options that choose `deal` among a `population`, each after a space.
fn deal_options(setup: &Setup, deal: &Deal, population: Option<usize>) -> String {
    if deal.secrets.is_empty() && population.is_none() {
        return format!(" --id {}", GameId::of(setup, deal));
    }
    let option = |secret: &String| format!(" --word {}", quote(secret));
    deal.secrets.iter().map(option).collect()
}

/// The games to play, and a warning if `--secrets` had words that this game cannot use.
fn deals(
    session: &Session,
    setup: &Setup,
    options: &Options,
    seed: u64,
) -> Result<(Sample, Option<String>)> {
    if setup.options.has(names::WORD) {
        let sample = Sample {
            deals: vec![session.dealer.deal(setup, None, None)?],
            population: Some(1),
        };
        return Ok((sample, None));
    }
    let (mut pool, warning) = match options.text("secrets") {
        Some(name) => secrets(session, setup, name)?,
        None => (setup.engine.pool(setup)?, None),
    };
    let mut random = Random::derived(seed, "picker", 0);
    if let Some(picker) = setup.options.text(names::PICKER) {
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
    let games = options.number("games").map(|games| games as usize);
    let mut sample = bench::deals(setup, pool, games, seed)?;
    sample.population.take_if(|_| random.used() > 0);
    Ok((sample, warning))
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
