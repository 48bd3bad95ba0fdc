//! The `stats` command.

use crate::engine::{Block, Kind, Reply, Tone};
use crate::error::Result;
use crate::prose::percent;
use crate::shell::command::{Argument, Call, Command, Need};
use crate::shell::context::Context;
use crate::shell::export::histogram;
use crate::store::{Stats, Tally};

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
    games.retain(|name, _| call.first().is_none_or(|game| *name == game.to_lowercase()));
    let mut reply = Reply::default().field("games", &games);
    for (game, stats) in &games {
        for (title, tally) in [
            (game.clone(), &stats.unaided),
            (format!("{game}, with help"), &stats.helped),
        ] {
            let Tally {
                played,
                won,
                streak,
                best_streak,
                distribution,
            } = tally;
            if *played > 0 {
                let share = percent(*won as f64 / *played as f64);
                let line = format!(
                    "{title}: {played} played, {won} won ({share}), streak {streak}, best streak {best_streak}"
                );
                reply = reply
                    .block(Block::Text(Tone::Strong, line))
                    .block(histogram(distribution));
            }
        }
    }
    Ok(if games.is_empty() {
        reply.text("No results yet. Games that you play against the shell at the prompt count; those played elsewhere do not.")
    } else {
        reply
    })
}
