//! Commands that tell what is known of the answer, without choosing a move.

use serde::Serialize;

use crate::engine::{Block, Kind, Listing, Note, OptionSpec, Reply, Report, Secret};
use crate::error::{Result, fail};
use crate::play::letters::Letters;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::shell::log::LINE_END;

pub static CLUE: Command = Command {
    summary: "Get a nudge that does not name the answer",
    details: "Each is stronger than the last: the word list's own clue, the vowels, repeated letters, and then \
              one letter. When helping, a clue that is not certain says how sure it is. It counts as help.",
    options: &[OptionSpec::new(
        "given",
        Kind::Text("CLUE"),
        "Count this clue as given already; `save` writes that",
    )],
    examples: &["wordle start; clue; clue", "guess crane bbybg; clue"],
    effect: Effect::Helps,
    ..Command::new("clue", clue)
};

pub static LETTERS: Command = Command {
    summary: "Show the alphabet map and the most common letters",
    examples: &["guess crane bbybg; letters"],
    effect: Effect::Helps,
    ..Command::new("letters", letters)
};

pub static WHY: Command = Command {
    summary: "Say which clue rules a word out",
    arguments: &[Argument(Kind::Move, Need::AtLeastOne)],
    examples: &["guess crane bbybg; why slate"],
    effect: Effect::Helps,
    ..Command::new("why", why)
};

/// A nudge that has just been given.
#[derive(Serialize)]
pub struct GivenClue {
    /// What it says.
    pub clue: String,
    /// The chance that it is true.
    pub chance: f64,
    /// How many stronger ones there are at this position.
    pub clues_left: usize,
}

impl Report for GivenClue {
    fn blocks(&self) -> Vec<Block> {
        vec![match self.clue.contains('\n') {
            true => Block::picture(self.clue.lines()),
            false => Block::text(&self.clue),
        }]
    }
}

fn clue(shell: &mut Context, call: &Call) -> Result<Reply> {
    let round = &mut shell.session.running_mut()?.round;
    if let Some(given) = call.options.text("given") {
        round.recall_clues(&[given.replace(LINE_END, "\n")]);
        return Ok(Reply::default());
    }
    let (clue, clues_left) = round.clue()?;
    let may_dodge = round.setup().info.secret == Secret::Dodging && clue.chance < 1.0;
    let dodging = Note::faint("The adversary has not settled on a word, and may dodge this.");
    let last = Note::faint("That is the last clue for now; `hint` names a move.");
    let given = GivenClue {
        clue: clue.text,
        chance: clue.chance,
        clues_left,
    };
    Ok((Reply::of(given).and(may_dodge.then_some(dodging))).and((clues_left == 0).then_some(last)))
}

fn letters(shell: &mut Context, _: &Call) -> Result<Reply> {
    let round = shell.session.round()?;
    let Some(keyboard) = round.view(&shell.session.settings).keyboard else {
        fail!("{} has no alphabet map. Try `board`.", round.setup().game);
    };
    let is_narrowed = round.position().facts().listing == Listing::Secrets;
    let candidates = round.position().candidates().filter(|_| is_narrowed);
    Ok(Letters::new(keyboard, candidates).into())
}

/// Whether a word can still be the answer, and why not.
#[derive(Serialize)]
struct Why {
    word: String,
    fits: bool,
    reason: Option<String>,
    #[serde(skip)]
    capitals: String,
    #[serde(skip)]
    secret: Secret,
}

impl Report for Why {
    fn blocks(&self) -> Vec<Block> {
        let word = &self.capitals;
        vec![Block::text(match &self.reason {
            Some(reason) => format!("{word} is ruled out: {reason}."),
            None if self.secret == Secret::None => format!("{word} is a legal move."),
            None => format!("{word} still fits."),
        })]
    }
}

fn why(shell: &mut Context, call: &Call) -> Result<Reply> {
    let round = shell.session.round()?;
    let word = round
        .setup()
        .words
        .language()
        .lowercase(&call.arguments.join(" "));
    let reason = round.position().objection_to(&word, round.history())?;
    Ok(Reply::of(Why {
        capitals: round.capitals(&word),
        secret: round.setup().info.secret,
        fits: reason.is_none(),
        word,
        reason,
    }))
}
