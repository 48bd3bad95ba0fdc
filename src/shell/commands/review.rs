//! The `review` command.

mod report;
mod strategy;

pub use self::report::ReviewReport;
use super::bench::subject;
use crate::config::Game;
use crate::engine::{
    Checked, Kind, OptionSpec, Options, Random, Reply, Role, Secret, Status, Value, names,
};
use crate::error::{Result, fail};
use crate::play::watched::Watched;
use crate::play::{Dealer, Round};
use crate::prose::listed;
use crate::shell::command::{Argument, Call, Command, Effect, Need, Subject};
use crate::shell::context::Context;
use crate::shell::session::Session;
use crate::store::Rating;

pub static REVIEW: Command = Command {
    summary: "Judge the skill and luck of each move",
    details: "It reviews the last game, or the moves given: the last is the answer, unless `--word` names it. \
              Cost is what a choice lost against the best move, and Saved is what its feedback gave or took, both \
              in expected guesses, or misses in Hangman. What the game took is what the best play expects, plus \
              the costs, less what was saved. A ~ marks an estimate. Skill and Luck are the same from 0 to 99: \
              skill is 0 for a wasted guess, and luck is 50 for what could be expected.",
    subject: Subject::GameAfter,
    arguments: &[Argument(Kind::Move, Need::Many)],
    options: &[
        OptionSpec::new(
            "strategy",
            Kind::Strategy,
            "Let this strategy play the secret, as `bench` would",
        ),
        OptionSpec::new("opener", Kind::Move, "The strategy's first move"),
    ],
    examples: &[
        "review crane moist light",
        "review hangman e a t r --word treat",
        "load common; review --strategy positional --word hatch",
    ],
    effect: Effect::Helps,
    ..Command::new("review", review)
};

fn review(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &shell.session;
    match call.options.text("strategy") {
        Some(name) => return review_strategy(session, call, name),
        None if call.options.has("opener") => {
            fail!(
                "`--opener` is a strategy's first move. Add `--strategy NAME`, or give the moves alone."
            )
        }
        None => {}
    }
    let is_typed = call.game.is_some() || names_secret(&call.game_options);
    let round = match &call.arguments[..] {
        [] if !is_typed && session.running.is_some() => session.round()?.clone(),
        [] => fail!(
            "Play a game first, or give the moves of one from elsewhere, the answer last: `review crane moist light`."
        ),
        [.., last] if last.chars().count() == 1 && !names_secret(&call.game_options) => {
            fail!("A review needs the answer. Put it after `{last}`, or name it with `--word`.")
        }
        _ => typed_round(session, call)?,
    };
    // After a loss, the answer follows the last guess.
    let gives_answer = round.status() == Status::Lost && !names_secret(&call.game_options);
    match call
        .arguments
        .get(round.history().len()..)
        .unwrap_or_default()
    {
        [] => {}
        [_] if gives_answer => {}
        [guess, ..] => fail!(
            "The game is over before `{guess}`. Leave out the moves from there on, or allow more."
        ),
    }
    let secrets = if call.arguments.is_empty() {
        round.revealed()
    } else {
        Some(round.deal().secrets.clone())
    };
    let slips = unlisted(&round, &call.arguments);
    let report = ReviewReport::new(&round, secrets)?;
    if shell.origin.is_person() && round.status() != Status::Playing {
        keep_rating(shell, call, round, &report)?;
    }
    Ok(Reply::default().warning(slips).and(report))
}

/// Puts what `report` found into the log: of the running game, or of the one that was typed in.
fn keep_rating(
    shell: &mut Context,
    call: &Call,
    round: Round,
    report: &ReviewReport,
) -> Result<()> {
    let (session, keeper) = (&shell.session, &mut shell.keeper);
    let rating = Rating {
        skill: report.review.skill,
        luck: report.review.luck_score,
    };
    match &session.running {
        Some(running) if call.arguments.is_empty() => {
            keeper.store.rate_finished(&running.counting.key, rating)
        }
        _ => {
            let (setup, game) = (round.setup(), session.registry.game_of(round.setup())?);
            let words = session.prepare(game, setup.role, &setup.given)?.words;
            keeper.add_reviewed(round, words, rating, session);
        }
    }
    Ok(())
}

/// Lets the strategy called `name` play the secret that `call` names, or that of the last game.
fn review_strategy(session: &Session, call: &Call, name: &str) -> Result<Reply> {
    if let Some(first) = call.first() {
        fail!(
            "`--strategy` makes the moves itself. Name the secret with `--word {first}`, or a first move with `--opener {first}`."
        );
    }
    let strategy = session.strategy(Some(name))?;
    let (opener, seed) = (call.options.text("opener"), session.seed.unwrap_or(0));
    let round = round_to_watch(session, call, seed)?;
    strategy::review(
        strategy.name(),
        &Watched::new(&round, &*strategy, opener, seed)?,
    )
}

/// The game that `call` describes. The last one fills in a secret that is no secret any more.
fn round_to_watch(session: &Session, call: &Call, seed: u64) -> Result<Round> {
    let (game, mut given) = subject(session, call)?;
    let last = (session.round().ok()).filter(|last| last.setup().game == game.name);
    let is_described = call.game.is_some() || call.game_options.iter().next().is_some();
    if game.info(&given)?.secret != Secret::Drawn {
        if let Some(last) = last.filter(|last| !is_described && last.setup().role == Role::Start) {
            return Ok(last.clone());
        }
    } else if !names_secret(&given) {
        match last
            .and_then(Round::revealed)
            .filter(|secrets| !secrets.is_empty())
        {
            Some(secrets) => given.add(names::WORD, Value::List(secrets)),
            None => fail!("Name the secret for the strategy to play: add `--word WORD`."),
        }
    }
    // The session's own dealer would give its next game away.
    let mut session = session.clone();
    session.dealer = Dealer::new(Random::derived(seed, "review", 0).bits());
    Ok(session.deal(&game, Role::Start, &given)?.round)
}

/// A warning about the `typed` moves that a game would have refused, which may be slips.
fn unlisted(round: &Round, typed: &[String]) -> Option<String> {
    let opening = round.situation_at(0).position;
    let refused = typed
        .iter()
        .filter(|guess| opening.check(guess).and_then(Checked::listed).is_err());
    let refused: Vec<_> = refused.map(|guess| format!("`{guess}`")).collect();
    (!refused.is_empty()).then(|| {
        format!(
            "The word list lacks {}. A review takes the guesses alone, without their feedback.",
            listed(&refused, "and")
        )
    })
}

fn names_secret(given: &Options) -> bool {
    names::SECRET_SOURCES.iter().any(|name| given.has(name))
}

/// The game that the typed moves belong to: the one named, or else the first that takes them all.
fn typed_round(session: &Session, call: &Call) -> Result<Round> {
    let play = |game: &Game, given: &Options| {
        let mut given = given.clone();
        if !names_secret(&given) && game.info(&given)?.secret == Secret::Drawn {
            let last = call.arguments.last().cloned();
            given.add(names::WORD, Value::List(Vec::from_iter(last)));
        }
        let mut round = session.clone().deal(game, Role::Start, &given)?.round;
        for guess in &call.arguments {
            if round.status() != Status::Playing {
                break;
            }
            if let Some(remark) = round.guess(guess, &[], true)? {
                fail!("{remark}");
            }
        }
        Ok(round)
    };
    let (game, given) = subject(session, call)?;
    let takes_moves = |round: &Round| {
        call.arguments
            .first()
            .is_some_and(|guess| round.setup().takes_bare(guess))
    };
    let first = play(&game, &given);
    if call.game.is_some() || first.as_ref().is_ok_and(takes_moves) {
        return first;
    }
    // Only a game of another kind is tried, lest a slip in one game be read as a move in its cousin.
    let mut others = session
        .registry
        .games
        .iter()
        .filter(|other| !std::sync::Arc::ptr_eq(&other.engine, &game.engine));
    others
        .find_map(|other| play(other, &call.game_options).ok().filter(takes_moves))
        .map_or(first, Ok)
}
