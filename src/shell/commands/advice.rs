//! Commands that tell what is known of the answer, without choosing a move.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::{Block, BoardState, Facts, Kind, Listing, OptionSpec, Reply, Secret, Tone};
use crate::error::{Result, fail};
use crate::play::{self, transcript};
use crate::prose::count;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;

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

fn clue(shell: &mut Context, _: &Call) -> Result<Reply> {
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

fn letters(shell: &mut Context, _: &Call) -> Result<Reply> {
    let round = shell.session.round()?;
    let Some(keyboard) = round.view(&shell.session.settings).keyboard else {
        fail!("{} has no alphabet map. Try `board`.", round.setup().game);
    };
    let is_narrowed = round.position().facts().listing == Listing::Secrets;
    let candidates = round.position().candidates().filter(|_| is_narrowed);
    Ok(play::letters::reply(&keyboard, &candidates))
}

fn candidates(shell: &mut Context, call: &Call) -> Result<Reply> {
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

fn why(shell: &mut Context, call: &Call) -> Result<Reply> {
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
