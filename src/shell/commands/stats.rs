//! The `stats` command.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::config::game_name;
use crate::engine::{Block, Kind, Reply, Report};
use crate::error::Result;
use crate::prose::percent;
use crate::shell::command::{Argument, Call, Command, Need};
use crate::shell::context::Context;
use crate::shell::export::histogram;
use crate::store::{GameStats, Stats, Tally};

pub static STATS: Command = Command {
    summary: "Show your wins, streaks and a histogram",
    details: "Only games that you played at the prompt against the shell count. Those with `hint`, `undo` or any \
              other help are counted apart. The histogram is of wins, by guesses, or by misses in Hangman.",
    arguments: &[Argument(Kind::Game, Need::Optional)],
    examples: &["stats", "stats wordle"],
    ..Command::new("stats", stats)
};

fn stats(shell: &mut Context, call: &Call) -> Result<Reply> {
    let mut games = shell.keeper.store.read::<Stats>().games;
    games.retain(|name, _| call.first().is_none_or(|game| *name == game_name(game)));
    Ok(Totals { games }.into())
}

/// A player's results, by game.
#[derive(Serialize)]
struct Totals {
    games: BTreeMap<String, GameStats>,
}

impl Report for Totals {
    fn blocks(&self) -> Vec<Block> {
        if self.games.is_empty() {
            return vec![Block::text(
                "No results yet. Games that you play against the shell at the prompt count; those played elsewhere do not.",
            )];
        }
        let mut blocks = Vec::new();
        for (game, stats) in &self.games {
            let tallies = [("", &stats.unaided), (", with help", &stats.helped)];
            for (how, tally) in tallies.into_iter().filter(|(_, tally)| tally.played > 0) {
                let Tally {
                    played,
                    won,
                    streak,
                    best_streak,
                    ..
                } = tally;
                let share = percent(*won as f64 / *played as f64);
                let line = format!(
                    "{game}{how}: {played} played, {won} won ({share}), streak {streak}, best streak {best_streak}"
                );
                blocks.extend([Block::strong(line), histogram(&tally.distribution)]);
            }
        }
        blocks
    }
}
