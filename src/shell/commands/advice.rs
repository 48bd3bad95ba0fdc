//! Commands that help with the running game.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::settings;
use crate::engine::{
    Advice, Block, BoardState, Builtin, Checked, Facts, Figure, Hint, Kind, Listing, OptionSpec,
    Reply, Secret, Table, Tone,
};
use crate::error::{Result, fail};
use crate::play::{self, Round, appraise, everyday_instead, transcript};
use crate::prose::{count, percent};
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::state::State;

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

pub static CLUE: Command = Command {
    summary: "Get a nudge that does not name the answer",
    details: "Each is stronger than the last: the word list's own clue, the vowels, repeated letters, and then \
              one letter. When helping, a clue that is not certain says how sure it is. It counts as help.",
    examples: &["wordle start; clue; clue", "guess crane bbybg; clue"],
    effect: Effect::Helps,
    ..Command::new("clue", clue)
};

pub static CANDIDATES: Command = Command {
    summary: "List the words that still fit",
    details: "The likeliest come first, with their chances, unless all are equally likely.",
    options: &[
        OptionSpec::new(
            "board",
            Kind::Number(1..=u32::MAX),
            "Only this board, or this word of a phrase",
        ),
        OptionSpec::new(
            "all",
            Kind::Flag,
            "Show every word, not just the likeliest screenful",
        ),
        OptionSpec::new("legal", Kind::Flag, "List the legal moves instead"),
        OptionSpec::new(
            "plain",
            Kind::Flag,
            "Every word on a line of its own, and nothing else",
        ),
    ],
    examples: &["guess crane bbybg; candidates"],
    effect: Effect::Helps,
    ..Command::new("candidates", candidates)
};

pub static LETTERS: Command = Command {
    summary: "Show the alphabet map and the most common letters",
    examples: &["guess crane bbybg; letters"],
    effect: Effect::Helps,
    ..Command::new("letters", letters)
};

pub static WHY: Command = Command {
    summary: "Say which clue rules a word out",
    arguments: &[Argument(Kind::Move, Need::One)],
    examples: &["guess crane bbybg; why slate"],
    effect: Effect::Helps,
    ..Command::new("why", why)
};

fn hint(shell: &mut State, call: &Call) -> Result<Reply> {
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

/// What it costs to play the everyday `hint` rather than the obscure `best`: as data, and in words.
fn everyday_note(round: &Round, hint: &Hint, best: &Hint) -> (serde_json::Value, String) {
    let extra = hint
        .expected_cost()
        .zip(best.expected_cost())
        .map(|(cost, least)| cost - least);
    let risk = |hint: &Hint| {
        hint.figures
            .get(&Figure::WinChance)
            .map(|chance| 1.0 - chance)
    };
    let more_risk = risk(hint).zip(risk(best)).map(|(risk, least)| risk - least);
    let guesses = match extra {
        Some(more @ 0.0005..) => format!(": {more:.3} guesses more, on average"),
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
    match rated
        .expected_cost()
        .zip(best.expected_cost())
        .map(|(rated, best)| rated - best)
    {
        _ if word == other => format!("{word} is the hint too."),
        Some(more @ 0.0005..) => {
            format!("{word} takes {more:.3} {unit} more than {other}, on average.")
        }
        Some(-0.0005..) => format!("{word} takes as many {unit} as {other}, on average."),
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

fn clue(shell: &mut State, _: &Call) -> Result<Reply> {
    let round = &mut shell.session.running_mut()?.round;
    let (clue, more) = round.clue()?;
    let mut reply = Reply::default()
        .field("clue", &clue.text)
        .field("chance", clue.chance)
        .field("clues_left", more);
    reply.blocks.push(match clue.text.contains('\n') {
        true => Block::picture(clue.text.lines()),
        false => Block::text(clue.text),
    });
    if round.setup().info.secret == Secret::Dodging && clue.chance < 1.0 {
        reply = reply.aside("The adversary has not settled on a word, and may dodge this.");
    }
    Ok(match more {
        0 => reply.aside("That is the last clue for now; `hint` names a move."),
        _ => reply,
    })
}

fn letters(shell: &mut State, _: &Call) -> Result<Reply> {
    let round = shell.session.round()?;
    let Some(keyboard) = round.view(&shell.session.settings).keyboard else {
        fail!("{} has no alphabet map. Try `board`.", round.setup().game);
    };
    let is_narrowed = round.position().facts().listing == Listing::Secrets;
    let candidates = round.position().candidates().filter(|_| is_narrowed);
    Ok(play::letters::reply(&keyboard, &candidates))
}

fn candidates(shell: &mut State, call: &Call) -> Result<Reply> {
    let round = shell.session.round()?;
    let (all, plain) = (call.options.flag("all"), call.options.flag("plain"));
    if call.options.flag("legal") {
        let legal = round.position().allowed();
        let reply = Reply::default().field("legal", legal.iter().collect::<Vec<_>>());
        return Ok(Reply {
            blocks: match plain {
                true => vec![Block::picture(legal.iter())],
                false => transcript::columns(&legal, all),
            },
            ..reply
        });
    }
    let Facts {
        mut boards,
        listing,
        caveat,
        ..
    } = round.position().facts();
    let (noun, one, many) = match listing {
        Listing::Secrets => ("word", "fits", "fit"),
        Listing::Unfound => ("word", "is left", "are left"),
        Listing::Moves => ("move", "is legal", "are legal"),
        Listing::Unknown => fail!(
            "{} does not say which words are left. `board` shows the game.",
            round.setup().game
        ),
    };
    let several = boards.len() > 1;
    match call.options.number("board").map(|number| number as usize) {
        Some(number) if number > boards.len() => fail!(
            "`board` takes a number from 1 to {} here, not `{number}`.",
            boards.len()
        ),
        Some(number) => boards = vec![boards.swap_remove(number - 1)],
        None if boards.iter().all(|board| board.state == BoardState::Solved) => {}
        None => boards.retain(|board| board.state == BoardState::Open),
    }
    let mut seen = BTreeSet::new();
    let mut words: Vec<_> = boards
        .iter()
        .flat_map(|board| board.candidates.iter())
        .filter(|&word| seen.insert(word))
        .collect();
    if boards.len() > 1 {
        words.sort_by_cached_key(|word| boards[0].candidates.lexicon().language().letters(word));
    }
    let mut reply = Reply::default().field("candidates", &words).warning(caveat);
    if listing == Listing::Secrets {
        let mut chances = BTreeMap::new();
        for (word, chance) in boards.iter().flat_map(|board| board.candidates.chances()) {
            // That it is the answer of one board at least.
            let so_far = chances.entry(word).or_insert(0.0);
            *so_far += (1.0 - *so_far) * chance;
        }
        reply = reply.field(
            "chances",
            Vec::from_iter(words.iter().map(|word| chances[word])),
        );
    }
    if plain {
        return Ok(reply.block(Block::picture(words)));
    }
    for board in &boards {
        let label = if several {
            format!("{}: ", board.label)
        } else {
            String::new()
        };
        let verb = if board.candidates.len() == 1 {
            one
        } else {
            many
        };
        reply.blocks.push(Block::Text(
            Tone::Strong,
            format!("{label}{} {verb}.", count(board.candidates.len(), noun)),
        ));
        reply.blocks.extend(match listing {
            Listing::Secrets => transcript::with_chances(&board.candidates, all),
            Listing::Unfound => {
                let words = &board.candidates;
                let [everyday, obscure] = [false, true].map(|obscure| {
                    words.filter_ids(|id| words.lexicon().entry(id).is_obscure() == obscure)
                });
                let known = Vec::from_iter(everyday.iter());
                reply.fields.insert("everyday".to_owned(), known.into());
                let mut blocks = transcript::columns(&everyday, all);
                if !obscure.is_empty() {
                    let many = count(obscure.len(), "obscure word");
                    let title = format!("{many}, which another dictionary may lack:");
                    blocks.push(Block::Text(Tone::Faint, title));
                    blocks.extend(transcript::columns(&obscure, all));
                }
                blocks
            }
            _ => transcript::columns(&board.candidates, all),
        });
    }
    Ok(reply)
}

fn why(shell: &mut State, call: &Call) -> Result<Reply> {
    let round = shell.session.round()?;
    let word = round.setup().words.language().lowercase(&call.arguments[0]);
    let objection = round.position().objection_to(&word, round.history())?;
    let text = match &objection {
        Some(objection) => format!("{} is ruled out: {objection}.", round.capitals(&word)),
        None if round.setup().info.secret == Secret::None => {
            format!("{} is a legal move.", round.capitals(&word))
        }
        None => format!("{} still fits.", round.capitals(&word)),
    };
    Ok(Reply::default()
        .field("word", word)
        .field("fits", objection.is_none())
        .field("reason", objection)
        .text(text))
}
