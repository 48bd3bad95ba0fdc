//! `resume`: going on with a stored game or quiz.

use serde::Serialize;

use super::quiz;
use crate::config::game_name;
use crate::engine::{Block, Kind, OptionSpec, Reply, Report, Table};
use crate::error::{Result, fail};
use crate::play::Occasion;
use crate::prose::count;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::store::SavedGame;

/// The option that picks a game by its place among the unfinished ones.
pub const NUMBER: &str = "number";

pub static RESUME: Command = Command {
    summary: "Pick up an unfinished game or quiz",
    details: "It takes the latest that is not running. A game at the prompt is stored after every move, and \
              stays until it is won, lost or given up.",
    arguments: &[Argument(Kind::Game, Need::Optional)],
    options: &[
        OptionSpec::new("list", Kind::Flag, "Show them all, with their numbers"),
        OptionSpec::new(
            NUMBER,
            Kind::Number(1..=u32::MAX),
            "Take the one with this number",
        ),
        OptionSpec::new(
            "log",
            Kind::Number(1..=u32::MAX),
            "Open the finished game with this number in `stats --log`",
        ),
    ],
    examples: &["resume --list"],
    effect: Effect::Personal,
    ..Command::new("resume", resume)
};

/// The unfinished games, the latest first.
#[derive(Serialize)]
struct Unfinished {
    unfinished: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    number: usize,
    game: String,
    /// The day whose puzzle it is.
    date: Option<String>,
    /// Whether it is played elsewhere.
    assist: bool,
    /// How many entries are left, if it is a quiz.
    entries_left: Option<usize>,
    player: Option<String>,
    moves: Vec<String>,
}

impl Listed {
    fn new(number: usize, saved: &SavedGame) -> Self {
        let quiz = saved.quiz.as_ref();
        let moves = saved.turns.iter().map(|turn| &turn.guess);
        Self {
            number,
            game: saved.game.clone(),
            date: saved.date().map(str::to_owned),
            assist: saved.id.is_none() && quiz.is_none(),
            entries_left: quiz.map(|quiz| quiz.entries.len()),
            player: quiz.and_then(|quiz| quiz.sitting.player.clone()),
            moves: moves.chain(&saved.pending).cloned().collect(),
        }
    }
}

impl Report for Unfinished {
    fn blocks(&self) -> Vec<Block> {
        if self.unfinished.is_empty() {
            return vec![Block::text("There is no unfinished game.")];
        }
        let row = |game: &Listed| {
            let whose = game.player.as_ref().map(|name| format!(" for {name}"));
            let kind = match game.entries_left {
                Some(left) => format!("quiz{}, {left} to go", whose.unwrap_or_default()),
                None if game.assist => "played elsewhere".to_owned(),
                None => game.date.clone().unwrap_or_default(),
            };
            let moves = game.moves.join(" ").to_uppercase();
            vec![game.number.to_string(), game.game.clone(), kind, moves]
        };
        vec![
            Table::block(&["", "Game", "", "Moves"], self.unfinished.iter().map(row)),
            Block::faint("`resume --number N` picks one up."),
        ]
    }
}

fn resume(shell: &mut Context, call: &Call) -> Result<Reply> {
    if let Some(number) = call.options.number("log") {
        let all = shell.keeper.store.all_finished();
        let there = count(all.len(), "finished game");
        return match all.into_iter().nth(number as usize - 1) {
            Some(finished) => go_on(shell, finished.saved),
            None => fail!("None of {there} has the number {number}. `stats --log` shows them."),
        };
    }
    let game = call.first().map(game_name);
    let mut saved = Vec::from_iter((1..).zip(shell.keeper.store.unfinished().into_iter().rev()));
    saved.retain(|(_, saved)| game.as_ref().is_none_or(|game| saved.game == *game));
    if call.options.flag("list") {
        let unfinished = saved
            .iter()
            .map(|(number, saved)| Listed::new(*number, saved));
        let unfinished = unfinished.collect();
        return Ok(Unfinished { unfinished }.into());
    }
    let of = game.map(|game| format!(" of {game}")).unwrap_or_default();
    if let Some(wanted) = call.options.number(NUMBER) {
        let there = count(saved.len(), "unfinished game");
        saved.retain(|(number, _)| *number == wanted as usize);
        if saved.is_empty() {
            fail!("None of {there}{of} has the number {wanted}. `resume --list` shows them.");
        }
    }
    // The running game comes up only when there is no other.
    let running = shell.session.running.as_ref();
    let running = running.and_then(|running| running.stored.as_deref());
    saved.sort_by_key(|(_, saved)| running.is_some_and(|running| running.is_same(saved)));
    match saved.into_iter().next() {
        Some((_, saved)) => go_on(shell, saved),
        None => fail!(
            "There is no unfinished game{of} to resume. `games` lists those that you can start."
        ),
    }
}

/// Makes a stored game the running one.
pub fn go_on(shell: &mut Context, saved: SavedGame) -> Result<Reply> {
    if let Some(quiz) = saved.quiz.clone() {
        return quiz::resume(shell, quiz, saved);
    }
    let (running, changed) = shell.keeper.restore(saved, &mut shell.session)?;
    shell.go_on_with(running)?;
    Ok(shell.game_reply(Occasion::Look)?.warning(changed))
}
