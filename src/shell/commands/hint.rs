//! `hint`: the best moves, or a rating of the player's own.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::config::settings;
use crate::engine::{
    Advice, Block, BoardState, Builtin, Checked, Figure, Hint, Kind, Listing, OptionSpec, Reply,
    Report, Strategy, Table,
};
use crate::error::{Error, Result};
use crate::play::{Round, appraise, everyday_instead};
use crate::prose::percent;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::shell::session::Session;

/// A smaller difference in cost would be written as 0.000.
const VISIBLE_COST: f64 = 0.0005;

pub static HINT: Command = Command {
    summary: "Suggest the best moves, or rate the one given",
    details: "Guesses is how many the game should take from here, this one included, and Worst is the most; \
              a ~ marks an estimate. Answer? is the chance that the word is the answer. Bits is what it tells, \
              and Words left and At most are the candidates that it leaves on average and at worst. \
              Win, the chance of winning in time, shows when that is not certain.",
    arguments: &[Argument(Kind::Move, Need::Many)],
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

/// A strategy's advice in one game.
pub struct Hints {
    /// The moves, best first; or the move that was asked about, and then the best.
    pub advice: Advice,
    /// Whose advice it is.
    pub strategy: String,
    /// The best move that most people know, if the first is an obscure word.
    pub everyday: Option<Hint>,
    /// Whether the first move is the player's own.
    is_rating: bool,
    round: Round,
}

fn hint(shell: &mut Context, call: &Call) -> Result<Reply> {
    shell.assist_unless_running()?;
    let session = &shell.session;
    let round = session.round()?;
    let strategy = session.strategy(call.options.text("strategy"))?;
    let top = (call.options.number("top")).or(session.settings.number(settings::HINTS));
    let advice = match call.first() {
        None => round.advise(&*strategy, session.ask(top.unwrap_or(1) as usize))?,
        Some(_) => rating(session, &*strategy, &call.arguments.join(" "))?,
    };
    let everyday = match (call.first(), Builtin::named(strategy.name())) {
        (None, Some(Builtin::Best | Builtin::Optimal)) => {
            everyday_instead(&**round.position(), &advice.hints, &session.watch)?
        }
        _ => None,
    };
    Ok(Reply::of(Hints {
        advice,
        strategy: strategy.name().to_owned(),
        everyday,
        is_rating: call.first().is_some(),
        round: round.clone(),
    }))
}

/// The move `typed`, and then the choice of `strategy` with the same figures.
fn rating(session: &Session, strategy: &dyn Strategy, typed: &str) -> Result<Advice> {
    let round = session.round()?;
    round.expect_move()?;
    let guess = round.position().check(typed)?.forced()?;
    let mut advice = round.advise(strategy, session.ask(1))?;
    let choice = advice.hints.swap_remove(0);
    let appraised = |mut hint: Hint| {
        let solvers = appraise(&**round.position(), &hint.guess, &session.watch)?;
        hint.figures.extend(solvers.figures);
        hint.exact = solvers.exact;
        Ok::<_, Error>(hint)
    };
    advice.proven &= choice.guess == guess;
    if choice.guess == guess {
        advice.hints = vec![appraised(choice)?];
        return Ok(advice);
    }
    let mut rated = appraised(Hint::new(&guess))?;
    // A search has figures for its choice already, and would take long to rank every move.
    let is_searched = matches!(
        Builtin::named(strategy.name()),
        Some(Builtin::Best | Builtin::Optimal | Builtin::Everyday)
    );
    let is_own = |figure| !rated.figures.contains_key(figure);
    if !is_searched && (choice.figures.keys().any(is_own) || !choice.remarks.fields.is_empty()) {
        // Only the strategy has these, and only for the moves that it lists.
        let mut ask = session.ask(usize::MAX);
        ask.is_quiet = true;
        let all = round.advise(strategy, ask);
        let mut listed = all.unwrap_or_default().hints.into_iter();
        session.watch.check()?;
        if let Some(mut own) = listed.find(|hint| hint.guess == guess) {
            own.figures.extend(rated.figures);
            rated = Hint {
                exact: rated.exact,
                ..own
            };
        }
    }
    advice.hints = vec![
        rated,
        if is_searched {
            choice
        } else {
            appraised(choice)?
        },
    ];
    Ok(advice)
}

/// One move of a game's advice, with each figure under its own name.
struct InGame<'a>(&'a Hint, &'a Round);

impl Serialize for InGame<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(hint, _), position) = (self, self.1.position());
        let could_be = (position.facts().boards.iter())
            .any(|board| board.state == BoardState::Open && board.candidates.contains(&hint.guess));
        let is_unlisted = matches!(position.check(&hint.guess), Ok(Checked::Unlisted(_)));
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("guess", &hint.guess)?;
        fields.serialize_entry("candidate", &could_be)?;
        fields.serialize_entry("unlisted", &is_unlisted)?;
        fields.serialize_entry("exact", &hint.exact)?;
        for (&figure, &value) in &hint.figures {
            match (figure.names().0, figure.is_whole()) {
                (name, true) => fields.serialize_entry(name, &(value as u64))?,
                (name, false) => fields.serialize_entry(name, &value)?,
            }
        }
        if !hint.remarks.is_empty() {
            fields.serialize_entry("remarks", &hint.remarks)?;
        }
        fields.end()
    }
}

impl Serialize for Hints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let hints = (self.advice.hints.iter()).map(|hint| InGame(hint, &self.round));
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("hints", &Vec::from_iter(hints))?;
        fields.serialize_entry("proven", &self.advice.proven)?;
        fields.serialize_entry("strategy", &self.strategy)?;
        fields.serialize_entry("caveat", &self.advice.caveat)?;
        if let Some(hint) = &self.everyday {
            fields.serialize_entry("everyday", &Everyday::new(hint, &self.advice.hints[0]))?;
        }
        fields.end()
    }
}

impl Report for Hints {
    fn blocks(&self) -> Vec<Block> {
        let (round, hints) = (&self.round, &self.advice.hints);
        let (first, strategy) = (round.capitals(&hints[0].guess), &self.strategy);
        let verdict = match self.advice.proven {
            _ if self.is_rating => comparison(round, &hints[0], hints.get(1).unwrap_or(&hints[0])),
            true => format!("{first} is proven best."),
            false => format!("{first} is the choice of `{strategy}`, not proven best."),
        };
        let loose = (!self.is_rating && is_out_of_order(hints))
            .then_some("The order rests on more than these rounded estimates.");
        let notes = [Some(&*verdict), loose, self.advice.caveat.as_deref()];
        let notes = Vec::from_iter(notes.into_iter().flatten()).join(" ");
        let mut blocks = vec![hint_table(round, &self.advice), Block::faint(notes)];
        let everyday = (self.everyday.iter()).map(|hint| Everyday::new(hint, &hints[0]));
        blocks.extend(everyday.map(|everyday| Block::faint(everyday.sentence(round))));
        let facts = round.position().facts();
        if hints[0].figures.get(&Figure::Chance) == Some(&0.0)
            && (facts.boards.len(), facts.listing) == (1, Listing::Secrets)
        {
            blocks.push(Block::faint(likeliest_answers(round)));
        }
        blocks
    }
}

/// The guesses or misses that `hint` takes beyond `best`, on average.
fn extra_cost(hint: &Hint, best: &Hint) -> Option<f64> {
    Some(hint.expected_cost()? - best.expected_cost()?)
}

/// What it costs to play an everyday word rather than the obscure best one.
#[derive(Serialize)]
struct Everyday<'a> {
    guess: &'a str,
    extra_guesses: Option<f64>,
    extra_risk: Option<f64>,
}

impl<'a> Everyday<'a> {
    fn new(hint: &'a Hint, best: &Hint) -> Self {
        let risk = |hint: &Hint| Some(1.0 - hint.figures.get(&Figure::WinChance)?);
        Self {
            guess: &hint.guess,
            extra_guesses: extra_cost(hint, best),
            extra_risk: risk(hint).zip(risk(best)).map(|(risk, least)| risk - least),
        }
    }

    fn sentence(&self, round: &Round) -> String {
        let guesses = match self.extra_guesses {
            Some(more @ VISIBLE_COST..) => format!(": {more:.3} guesses more, on average"),
            Some(_) => ": no more guesses, on average".to_owned(),
            None => String::new(),
        };
        let losses = match self.extra_risk {
            Some(more @ 0.001..) => format!(", and {} more games lost", percent(more)),
            _ => String::new(),
        };
        let word = round.capitals(self.guess);
        format!("The best everyday word is {word}{guesses}{losses}.")
    }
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

fn hint_table(round: &Round, advice: &Advice) -> Block {
    let (figures, hints) = (advice.columns(), &advice.hints);
    let own = hints.iter().flat_map(|hint| hint.remarks.fields.keys());
    let own: std::collections::BTreeSet<_> = own.map(String::as_str).collect();
    let rows = hints.iter().map(|hint| {
        [round.capitals(&hint.guess)]
            .into_iter()
            .chain(figures.iter().map(|&figure| hint.written(figure)))
            .chain(own.iter().map(|name| hint.remarks.written(name)))
            .collect()
    });
    let header: Vec<_> = ["Move"]
        .into_iter()
        .chain(figures.iter().map(|figure| figure.names().1))
        .chain(own.iter().copied())
        .collect();
    Table::block(&header, rows)
}
