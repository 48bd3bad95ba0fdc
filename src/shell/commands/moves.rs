//! Commands that play the running game.

use serde::Serialize;

use crate::engine::{Block, Checked, Kind, Note, OptionSpec, Reply, Report, Tone, Turn};
use crate::error::{Code, Result, fail};
use crate::play::{Occasion, share};
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::shell::session::{Running, Session};

/// The option that plays an unlisted word.
const FORCE: &str = "force";

pub static GUESS: Command = Command {
    summary: "Play a word or letter",
    details: "With no game running, it begins helping with one played elsewhere. \
              During a game, the move alone is enough, without `guess`. When helping, a word that the shipped \
              list lacks is taken if its feedback comes with it.",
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
    summary: "Take back the last guess and its feedback, or the last `know`",
    examples: &["guess crane bbybg; undo"],
    effect: Effect::Moves,
    ..Command::new("undo", |shell, _| {
        let Running { round, quiz, .. } = shell.session.running_mut()?;
        if quiz
            .as_ref()
            .is_some_and(|quiz| quiz.saved.entries.is_empty())
        {
            fail!(
                "The quiz is over, and its answers stand. `quiz --missed` has the missed entries."
            );
        }
        round.undo()?;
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

/// What the game says of a move that it has not taken, or has taken only as an exception.
#[derive(Serialize)]
pub struct Remark {
    /// What it says.
    pub remark: String,
    #[serde(skip)]
    tone: Tone,
}

impl Report for Remark {
    fn blocks(&self) -> Vec<Block> {
        vec![Block::Text(self.tone, self.remark.clone())]
    }
}

fn guess(shell: &mut Context, call: &Call) -> Result<Reply> {
    shell.assist_unless_running()?;
    let (typed, feedback) = (&call.arguments[0], &call.arguments[1..]);
    let is_forced = call.options.flag(FORCE);
    let is_accepted = !feedback.is_empty() && was_accepted_elsewhere(&shell.session, typed);
    let round = &mut shell.session.running_mut()?.round;
    let played = round.guess(typed, feedback, is_accepted || is_forced);
    if let Some(remark) = played.map_err(|error| error.or_code(Code::BadMove))? {
        let tone = Tone::Strong;
        return Ok(Reply::of(Remark { remark, tone }).and(shell.game_reply(Occasion::Look)?));
    }
    let exception = (is_accepted && !is_forced).then(|| Remark {
        remark: format!(
            "{} is not in the word list, but it got feedback, so it is taken.",
            round.capitals(typed)
        ),
        tone: Tone::Faint,
    });
    Ok(shell.game_reply(Occasion::Move)?.and(exception))
}

/// Whether `typed`, which came with feedback, is a word that the other game has and the shipped
/// list lacks. A user's own list is taken to be that game's.
fn was_accepted_elsewhere(session: &Session, typed: &str) -> bool {
    session
        .running
        .as_ref()
        .is_some_and(|Running { round, words, .. }| {
            round.setup().takes_feedback()
                && session.registry.is_shipped(words)
                && matches!(round.check(typed, false), Ok(Checked::Unlisted(_)))
        })
}

fn feedback(shell: &mut Context, call: &Call) -> Result<Reply> {
    let round = &mut shell.session.running_mut()?.round;
    let corrected = round.history().last().filter(|_| round.pending().is_none());
    let note = corrected.map(|Turn { guess, feedback }| {
        let guess = round.capitals(guess);
        Note::faint(format!(
            "That corrects the feedback for {guess}, which was {feedback}."
        ))
    });
    (round.feedback(&call.arguments)).map_err(|error| error.or_code(Code::BadFeedback))?;
    Ok(shell.game_reply(Occasion::Move)?.and(note))
}

/// A result as squares.
#[derive(Serialize)]
struct Squares {
    text: String,
}

impl Report for Squares {
    fn blocks(&self) -> Vec<Block> {
        vec![Block::picture(self.text.lines())]
    }
}

fn share(shell: &mut Context, _: &Call) -> Result<Reply> {
    let text = share::lines(shell.session.round()?, &shell.session.settings).join("\n");
    Ok(Squares { text }.into())
}
