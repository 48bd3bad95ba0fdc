//! `reload`: taking up an edited `games.toml` or script without losing the moves.

use std::sync::Arc;

use crate::engine::{Note, Random, Reply, Role, names};
use crate::error::Result;
use crate::play::{Deal, Occasion};
use crate::shell::command::{Call, Command, Effect};
use crate::shell::context::Context;
use crate::shell::session::{Prepared, Running, Session};

pub static RELOAD: Command = Command {
    summary: "Read games.toml and the scripts again",
    details: "The running game's moves are played again under the new rules. If that fails, nothing changes.",
    examples: &["wordle start; guess slate; reload"],
    effect: Effect::Personal,
    ..Command::new("reload", reload)
};

fn reload(shell: &mut Context, _: &Call) -> Result<Reply> {
    let session = &mut shell.session;
    let (old, new) = (&session.registry, session.registry.reloaded()?);
    // A choice made in this shell stays, unless the file has changed that setting.
    let is_edited = |name: &str| new.settings.get(name) != old.settings.get(name);
    session.settings = (session.settings.filtered(|name| !is_edited(name))).over(&new.settings);
    session.registry = Arc::new(new);
    let note = Reply::of(Note::faint("Read games.toml and the scripts again."));
    // A quiz takes up new rules with its next entry.
    let Some(running) = session.running.clone().filter(|game| game.quiz.is_none()) else {
        return Ok(note);
    };
    let again = played_again(&running, session)
        .map_err(|error| error.at("Nothing has changed, since the running game cannot go on"))?;
    shell.go_on_with(again)?;
    Ok(note.and(shell.game_reply(Occasion::Look)?))
}

/// The game `old` under the rules that `session` has now.
fn played_again(old: &Running, session: &mut Session) -> Result<Running> {
    let (round, before) = (&old.round, old.round.setup());
    let game = session.registry.game_of(before)?.clone();
    let Prepared { mut setup, .. } =
        session.prepare_on(&old.words, &game, before.role, &before.given)?;
    setup.options = before
        .options
        .filtered(|name| name == names::DATE)
        .over(&setup.options);
    let deal = match &round.deal().secrets[..] {
        [] if before.role == Role::Start => round.deal().clone(),
        secrets => Deal::new(&setup, secrets.to_vec(), &mut Random::new(0))?,
    };
    let words = old.words.clone();
    let mut new = session.open(Prepared { setup, words }, deal)?;
    match before.takes_feedback() {
        true => new.round.replay(round.history(), round.known())?,
        false => (round.history().iter())
            .try_for_each(|turn| new.round.guess(&turn.guess, &[], true).map(drop))?,
    }
    if let Some(guess) = round.pending() {
        new.round.guess(guess, &[], true)?;
    }
    if round.gave_up() {
        new.round.give_up()?;
    }
    new.round.recall_clues(round.clues());
    (new.counting, new.stored) = (old.counting.clone(), old.stored.clone());
    // Other rules may have told the player more, or allowed more guesses.
    new.counting.helped |= new.round.history() != round.history()
        || new.round.position().score() != round.position().score();
    Ok(new)
}
