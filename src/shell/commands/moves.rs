//! Commands that play the running game.

use serde::Serialize;

use super::today::Today;
use crate::engine::{
    Block, Checked, Kind, Moves, Note, OptionSpec, Place, Reply, Report, Status, Tone, Turn,
};
use crate::error::{Code, Error, Result, fail};
use crate::play::{Occasion, Round, share};
use crate::prose::count;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::shell::session::{Running, Session};

/// The option that plays an unlisted word.
const FORCE: &str = "force";

pub static GUESS: Command = Command {
    summary: "Play a word or letter",
    details: "With no game running, it begins helping with one played elsewhere. \
              During a game, the move alone is enough, without `guess`. When helping, a word that the shipped \
              list lacks is taken if its feedback comes with it. In a game without feedback the rest of the line is the move, \
              such as `a1 c3`; where words are to be found, it may be several of them.",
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
    options: &[OptionSpec::new(
        "today",
        Kind::Flag,
        "All of today's puzzles that you have played",
    )],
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
    let (line, is_forced) = (call.arguments.join(" "), call.options.flag(FORCE));
    let round = shell.session.round()?;
    if let Some(words) = several_moves(round, &line) {
        return guess_each(shell, &words, is_forced);
    }
    let (typed, feedback) = match round.setup().takes_whole_line() {
        true => (&line, &[][..]),
        false => (&call.arguments[0], &call.arguments[1..]),
    };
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

/// The words of `line`, if the game takes several on a line and they are not one move together.
fn several_moves<'a>(round: &Round, line: &'a str) -> Option<Vec<&'a str>> {
    let words = line.split(|c: char| c.is_whitespace() || c == ',');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let are_moves = round.setup().info.moves == Moves::Words
        && round.status() == Status::Playing
        && (words.len() > 1 || line.contains(','))
        && words.first()?.parse::<Place>().is_err()
        && round.check(line, false).is_err();
    are_moves.then_some(words)
}

/// What became of the words of one line.
#[derive(Default, Serialize)]
struct SeveralMoves {
    played: Vec<String>,
    refused: Vec<Refused>,
}

#[derive(Serialize)]
struct Refused {
    guess: String,
    reason: String,
}

impl Report for SeveralMoves {
    fn blocks(&self) -> Vec<Block> {
        let all = count(self.played.len() + self.refused.len(), "word");
        vec![Block::strong(format!(
            "Played {} of {all}.",
            self.played.len()
        ))]
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter(self.refused.iter().map(|word| word.reason.clone()))
    }
}

/// Plays those of `words` that the game takes. It fails only if it takes none.
fn guess_each(shell: &mut Context, words: &[&str], is_forced: bool) -> Result<Reply> {
    let (round, mut moves) = (
        &mut shell.session.running_mut()?.round,
        SeveralMoves::default(),
    );
    for &word in words {
        match round.guess(word, &[], is_forced) {
            Ok(_) => moves
                .played
                .extend(round.history().last().map(|turn| turn.guess.clone())),
            Err(Error::Failed(Code::BadMove | Code::GameOver | Code::Failed, reason)) => {
                moves.refused.push(Refused {
                    guess: word.to_owned(),
                    reason,
                });
            }
            Err(fault) => return Err(fault),
        }
    }
    if moves.played.is_empty() {
        fail!(BadMove: "{}", moves.warnings().join("\n"));
    }
    Ok(Reply::of(moves).and(shell.game_reply(Occasion::Look)?))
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

fn share(shell: &mut Context, call: &Call) -> Result<Reply> {
    let text = match call.options.flag("today") {
        true => Today::of(shell).share(shell)?,
        false => share::lines(shell.session.round()?, &shell.session.settings).join("\n"),
    };
    Ok(Squares { text }.into())
}
