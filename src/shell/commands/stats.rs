//! `stats`: a player's totals, streaks and calendar.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Serialize;

use super::stats_log::{self, CSV};
use crate::config::game_name;
use crate::engine::{Block, Kind, OptionSpec, Reply, Report, Tone};
use crate::error::Result;
use crate::prose::{count, percent};
use crate::shell::command::{Argument, Call, Command, Need};
use crate::shell::context::Context;
use crate::shell::export::{self, histogram};
use crate::store::{Days, GameStats, Stats, Tally};

/// How many weeks the calendar shows; so many fit on a phone.
const WEEKS: i32 = 15;

pub static STATS: Command = Command {
    summary: "Show your wins, streaks and finished games",
    details: "Only games that you played by hand against the shell count as wins. Those with `hint`, `undo` or any \
              other help are counted apart. The histogram is of wins, by guesses, or by misses in Hangman. \
              The days and the log include games played elsewhere.",
    arguments: &[Argument(Kind::Game, Need::Optional)],
    options: &[
        OptionSpec::new(
            "log",
            Kind::Flag,
            "List the finished games, with skill and luck over time",
        ),
        OptionSpec::new(CSV, Kind::Output, "Write the log as a spreadsheet"),
        export::FORCE,
    ],
    examples: &["stats", "stats wordle --log"],
    ..Command::new("stats", stats)
};

fn stats(shell: &mut Context, call: &Call) -> Result<Reply> {
    if call.options.flag("log") || call.options.has(CSV) {
        return stats_log::log(shell, call);
    }
    let Stats {
        mut games,
        mut days,
        ..
    } = shell.keeper.store.read();
    let is_meant = |name: &String| call.first().is_none_or(|game| *name == game_name(game));
    games.retain(|name, _| is_meant(name));
    days.retain(|name, _| is_meant(name));
    let today = shell.session.platform().today();
    let day_streaks = (days.iter()).map(|(game, days)| (game.clone(), days.streak(today)));
    let day_streaks = day_streaks.collect();
    Ok(Totals {
        games,
        day_streaks,
        days,
        today,
    }
    .into())
}

/// A player's results, by game.
#[derive(Serialize)]
struct Totals {
    games: BTreeMap<String, GameStats>,
    day_streaks: BTreeMap<String, usize>,
    #[serde(skip)]
    days: BTreeMap<String, Days>,
    #[serde(skip)]
    today: Date,
}

impl Report for Totals {
    fn blocks(&self) -> Vec<Block> {
        if self.games.is_empty() && self.days.is_empty() {
            return vec![Block::text(
                "No results yet. Games that you play against the shell at the prompt count; those played elsewhere do not.",
            )];
        }
        let mut blocks = Vec::new();
        for (game, stats) in &self.games {
            let tallies = [("", &stats.unaided), (", with help", &stats.helped)];
            for (how, tally) in tallies.into_iter().filter(|(_, tally)| tally.played > 0) {
                let days = self.day_streaks.get(game).filter(|&&days| days > 0);
                let days = days.map(|&days| format!(", {} in a row", count(days, "day")));
                blocks.push(Block::strong(format!(
                    "{game}{how}: {}{}",
                    summary(tally),
                    days.unwrap_or_default()
                )));
                blocks.push(match tally.best_points {
                    Some(_) => Block::Bars(tally.ranks.clone().into_iter().collect()),
                    None => histogram(&tally.distribution),
                });
            }
        }
        if !self.days.is_empty() {
            let more = Block::faint("`stats --log` lists the games.");
            blocks.extend([Block::Gap, self.calendar(), more]);
        }
        blocks
    }
}

fn summary(tally: &Tally) -> String {
    let Tally {
        played,
        won,
        streak,
        best_streak,
        ..
    } = tally;
    let share = percent(*won as f64 / *played as f64);
    match tally.best_points {
        Some(best) => format!("{played} played, best {}", count(best as usize, "point")),
        None => format!(
            "{played} played, {won} won ({share}), streak {streak}, best streak {best_streak}"
        ),
    }
}

impl Totals {
    /// The latest weeks side by side, with a mark for each day that has a finished game.
    fn calendar(&self) -> Block {
        let into_week = i32::from(self.today.weekday().to_monday_zero_offset());
        let first = self
            .today
            .saturating_sub((7 * (WEEKS - 1) + into_week).days());
        let day = |week: i32, weekday: i32| first.saturating_add((7 * week + weekday).days());
        let mut months = String::new();
        for week in (0..WEEKS).filter(|&week| day(week, 6).day() <= 7) {
            let column = 4 + 2 * week as usize;
            months = format!("{months:column$}{}", day(week, 6).strftime("%b"));
        }
        let row = |(name, weekday): (&str, i32)| {
            let days = (0..WEEKS).map(|week| day(week, weekday));
            let marks = days.filter(|&day| day <= self.today).map(|day| {
                match self.days.values().any(|days| days.has(day)) {
                    true => (Tone::Good, " ■".to_owned()),
                    false => (Tone::Faint, " ·".to_owned()),
                }
            });
            [(Tone::Faint, name.to_owned())]
                .into_iter()
                .chain(marks)
                .collect()
        };
        let rows = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
            .into_iter()
            .zip(0..);
        Block::Picture(
            [vec![(Tone::Faint, months)]]
                .into_iter()
                .chain(rows.map(row))
                .collect(),
        )
    }
}
