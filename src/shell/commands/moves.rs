//! Commands that play the running game.

use crate::engine::{Block, Kind, OptionSpec, Reply, Tone, Turn};
use crate::error::Result;
use crate::play::{Occasion, share};
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::state::State;

/// The option that plays an unlisted word.
const FORCE: &str = "force";

pub static GUESS: Command = Command {
    summary: "Play a word or letter",
    details: "With no game running, it begins helping with one played elsewhere. \
              During a game, the move alone is enough, without `guess`.",
    arguments: &[
        Argument(Kind::Move, Need::One),
        Argument(Kind::Text("FEEDBACK"), Need::Many),
    ],
    options: &[OptionSpec::new(
        FORCE,
        Kind::Flag,
        "Play it although the word list lacks it",
    )],
    examples: &["guess crane bbybg", "hangman start; guess e"],
    effect: Effect::Moves,
    ..Command::new("guess", guess)
};

pub static FEEDBACK: Command = Command {
    summary: "Say what the last guess was told",
    details: "For Wordle, a tile for each letter: g, ^ or 2 for the right place; y, > or 1 for the wrong place; \
              b, x, 0, ., - or _ for absent. Pasted squares work too. With several boards, give a row for each \
              unsolved one. For Hangman, the new mask or `no`. A second `feedback` corrects the first.",
    arguments: &[Argument(Kind::Text("FEEDBACK"), Need::AtLeastOne)],
    examples: &[
        "guess crane; feedback bbybg",
        "hangman assist --mask _____; guess e; feedback e___e",
    ],
    effect: Effect::Moves,
    ..Command::new("feedback", feedback)
};

pub static UNDO: Command = Command {
    summary: "Take back the last guess and its feedback",
    examples: &["guess crane bbybg; undo"],
    effect: Effect::Moves,
    ..Command::new("undo", |shell, _| {
        shell.session.running_mut()?.round.undo()?;
        shell.note_help();
        shell.game_reply(Occasion::Look)
    })
};

pub static BOARD: Command = Command {
    summary: "Show the game",
    examples: &["dordle start; guess slate; board"],
    ..Command::new("board", |shell, _| shell.game_reply(Occasion::Look))
};

pub static GIVEUP: Command = Command {
    summary: "End the game and see the secret",
    examples: &["wordle start; giveup"],
    effect: Effect::Moves,
    ..Command::new("giveup", |shell, _| {
        shell.session.running_mut()?.round.give_up()?;
        shell.game_reply(Occasion::Look)
    })
};

pub static SHARE: Command = Command {
    summary: "Show the result as squares, without letters",
    examples: &["wordle start --word brine; tiger; brine; share"],
    ..Command::new("share", share)
};

fn guess(shell: &mut State, call: &Call) -> Result<Reply> {
    shell.assist_unless_running()?;
    let round = &mut shell.session.running_mut()?.round;
    let Some(remark) = round.guess(
        &call.arguments[0],
        &call.arguments[1..],
        call.options.flag(FORCE),
    )?
    else {
        return shell.game_reply(Occasion::Move);
    };
    let mut reply = shell.game_reply(Occasion::Look)?.field("remark", &remark);
    reply.blocks.insert(0, Block::Text(Tone::Strong, remark));
    Ok(reply)
}

fn feedback(shell: &mut State, call: &Call) -> Result<Reply> {
    let round = &mut shell.session.running_mut()?.round;
    let corrected = round.history().last().filter(|_| round.pending().is_none());
    let note = corrected.map(|Turn { guess, feedback }| {
        let guess = round.capitals(guess);
        format!("That corrects the feedback for {guess}, which was {feedback}.")
    });
    round.feedback(&call.arguments)?;
    let mut reply = shell.game_reply(Occasion::Move)?;
    (reply.blocks).extend(note.map(|note| Block::Text(Tone::Faint, note)));
    Ok(reply)
}

fn share(shell: &mut State, _: &Call) -> Result<Reply> {
    let lines = share::lines(shell.session.round()?, &shell.session.settings);
    Ok(Reply::default()
        .field("text", lines.join("\n"))
        .block(Block::picture(lines)))
}
