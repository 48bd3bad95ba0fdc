//! `hint`: the best moves, or a rating of the player's own.

use std::collections::BTreeSet;

use crate::config::settings;
use crate::engine::{
    Advice, Block, BoardState, Builtin, Checked, Facts, Figure, Hint, Kind, Listing, OptionSpec,
    Reply, Table,
};
use crate::error::Result;
use crate::play::{Round, appraise, everyday_instead};
use crate::prose::percent;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;

/// A smaller difference in cost would be written as 0.000.
const VISIBLE_COST: f64 = 0.0005;

pub static HINT: Command = Command {
    summary: "Suggest the best moves, or rate the one given",
    details: "Guesses is how many the game should take from here, this one included, and Worst is the most; \
              a ~ marks an estimate. Answer? is the chance that the word is the answer. Bits is what it tells, \
              and Words left and At most are the candidates that it leaves on average and at worst. \
              Win, the chance of winning in time, shows when that is not certain.",
    arguments: &[Argument(Kind::Move, Need::Optional)],
    options: &[
        OptionSpec::new(
            "strategy",
            Kind::Strategy,
            "Ask this strategy; `strategy` lists them",
        ),
        OptionSpec::new("top", Kind::Number(1..=u32::MAX), "How many moves to show"),
    ],
    examples: &[
        "guess crane bbybg; hint",
        "guess crane bbybg; hint slate",
        "hint --strategy entropy --top 3",
    ],
    effect: Effect::Helps,
    ..Command::new("hint", hint)
};

fn hint(shell: &mut Context, call: &Call) -> Result<Reply> {
    shell.assist_unless_running()?;
    let session = &shell.session;
    let round = session.round()?;
    let strategy = session.strategy(call.options.text("strategy"))?;
    let top = call
        .options
        .number("top")
        .or(session.settings.number(settings::HINTS))
        .unwrap_or(1);
    let (advice, verdict) = match call.first() {
        None => {
            let advice = round.advise(&*strategy, session.ask(top as usize))?;
            let first = round.capitals(advice.hints.first().map_or("", |hint| &hint.guess));
            let verdict = match advice.proven {
                true => format!("{first} is proven best."),
                false => format!(
                    "{first} is the choice of `{}`, not proven best.",
                    strategy.name()
                ),
            };
            (advice, verdict)
        }
        Some(typed) => {
            round.expect_move()?;
            let guess = round.position().check(typed)?.forced()?;
            let rated = appraise(&**round.position(), &guess, &session.watch)?;
            let best = round.advise(&*strategy, session.ask(1))?;
            let verdict = comparison(round, &rated, &best.hints[0]);
            let proven = best.proven && best.hints[0].guess == guess;
            let other = best.hints.into_iter().filter(|best| best.guess != guess);
            (
                Advice {
                    hints: [rated].into_iter().chain(other).collect(),
                    proven,
                    ..best
                },
                verdict,
            )
        }
    };
    let Facts {
        boards, listing, ..
    } = round.position().facts();
    let could_be = |hint: &Hint| {
        boards
            .iter()
            .any(|board| board.state == BoardState::Open && board.candidates.contains(&hint.guess))
    };
    let objects = advice.hints.iter().map(|hint| {
        let mut fields = Reply::default()
            .field("guess", &hint.guess)
            .field("candidate", could_be(hint))
            .field(
                "unlisted",
                matches!(
                    round.position().check(&hint.guess),
                    Ok(Checked::Unlisted(_))
                ),
            )
            .field("exact", hint.exact);
        for (&figure, &value) in &hint.figures {
            let (name, _) = figure.names();
            fields = if figure.is_whole() {
                fields.field(name, value as u64)
            } else {
                fields.field(name, value)
            };
        }
        fields.fields
    });
    let everyday = match (call.first(), Builtin::named(strategy.name())) {
        (None, Some(Builtin::Best | Builtin::Optimal)) => {
            everyday_instead(&**round.position(), &advice.hints, &session.watch)?
        }
        _ => None,
    };
    let everyday = everyday.map(|hint| everyday_note(round, &hint, &advice.hints[0]));
    let reply = Reply::default()
        .field("hints", objects.collect::<Vec<_>>())
        .field("proven", advice.proven)
        .field("strategy", strategy.name())
        .field("caveat", &advice.caveat)
        .block(hint_table(round, &advice.hints));
    let is_loose = call.first().is_none() && is_out_of_order(&advice.hints);
    let loose =
        is_loose.then(|| "The order rests on more than these rounded estimates.".to_owned());
    let notes: Vec<_> = [Some(verdict), loose, advice.caveat]
        .into_iter()
        .flatten()
        .collect();
    let mut reply = reply.aside(notes.join(" "));
    if let Some((fields, text)) = everyday {
        reply = reply.field("everyday", fields).aside(text);
    }
    if advice.hints[0].figures.get(&Figure::Chance) == Some(&0.0)
        && boards.len() == 1
        && listing == Listing::Secrets
    {
        reply = reply.aside(likeliest_answers(round));
    }
    Ok(reply)
}

/// The guesses or misses that `hint` takes beyond `best`, on average.
fn extra_cost(hint: &Hint, best: &Hint) -> Option<f64> {
    Some(hint.expected_cost()? - best.expected_cost()?)
}

/// What it costs to play the everyday `hint` rather than the obscure `best`: as data, and in words.
fn everyday_note(round: &Round, hint: &Hint, best: &Hint) -> (serde_json::Value, String) {
    let extra = extra_cost(hint, best);
    let risk = |hint: &Hint| {
        hint.figures
            .get(&Figure::WinChance)
            .map(|chance| 1.0 - chance)
    };
    let more_risk = risk(hint).zip(risk(best)).map(|(risk, least)| risk - least);
    let guesses = match extra {
        Some(more @ VISIBLE_COST..) => format!(": {more:.3} guesses more, on average"),
        Some(_) => ": no more guesses, on average".to_owned(),
        None => String::new(),
    };
    let losses = match more_risk {
        Some(more @ 0.001..) => format!(", and {} more games lost", percent(more)),
        _ => String::new(),
    };
    let word = round.capitals(&hint.guess);
    (
        serde_json::json!({"guess": hint.guess, "extra_guesses": extra, "extra_risk": more_risk}),
        format!("The best everyday word is {word}{guesses}{losses}."),
    )
}

fn is_out_of_order(hints: &[Hint]) -> bool {
    let lead = |hint: &Hint| {
        let figure = |figure| hint.figures.get(&figure).copied();
        figure(Figure::ExpectedGuesses).or(figure(Figure::WinChance).map(|chance| -chance))
    };
    hints.iter().any(|hint| !hint.exact) && !hints.is_sorted_by_key(lead)
}

/// For a player who would rather have a chance of winning at once.
fn likeliest_answers(round: &Round) -> String {
    let candidates = round.position().candidates();
    let named = (candidates.chances().into_iter().take(3))
        .map(|(word, chance)| format!("{} ({})", round.capitals(word), percent(chance)));
    format!(
        "Among the likeliest answers: {}.",
        named.collect::<Vec<_>>().join(", ")
    )
}

fn comparison(round: &Round, rated: &Hint, best: &Hint) -> String {
    let (word, other) = (round.capitals(&rated.guess), round.capitals(&best.guess));
    let unit = if round.position().score().misses().is_some() {
        "misses"
    } else {
        "guesses"
    };
    match extra_cost(rated, best) {
        _ if word == other => format!("{word} is the hint too."),
        Some(more @ VISIBLE_COST..) => {
            format!("{word} takes {more:.3} {unit} more than {other}, on average.")
        }
        Some(more) if more >= -VISIBLE_COST => {
            format!("{word} takes as many {unit} as {other}, on average.")
        }
        _ => format!("The hint is {other}."),
    }
}

fn hint_table(round: &Round, hints: &[Hint]) -> Block {
    let mut figures: BTreeSet<Figure> = hints
        .iter()
        .flat_map(|hint| hint.figures.keys().copied())
        .collect();
    let is_certain = |hint: &Hint| {
        hint.figures
            .get(&Figure::WinChance)
            .is_none_or(|&chance| chance >= 1.0)
    };
    if figures.contains(&Figure::ExpectedGuesses) && hints.iter().all(is_certain) {
        figures.remove(&Figure::WinChance);
    }
    let cell = |hint: &Hint, figure: Figure| {
        let is_estimate =
            !hint.exact && matches!(figure, Figure::ExpectedGuesses | Figure::ExpectedMisses);
        let written = hint
            .figures
            .get(&figure)
            .map(|&value| figure.written(value));
        written.map_or(String::new(), |value| {
            if is_estimate {
                format!("~{value}")
            } else {
                value
            }
        })
    };
    let rows = hints.iter().map(|hint| {
        [round.capitals(&hint.guess)]
            .into_iter()
            .chain(figures.iter().map(|&figure| cell(hint, figure)))
            .collect()
    });
    let header: Vec<_> = ["Move"]
        .into_iter()
        .chain(figures.iter().map(|figure| figure.names().1))
        .collect();
    Table::block(&header, rows)
}
