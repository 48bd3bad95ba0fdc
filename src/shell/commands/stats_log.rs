//! `stats --log`: the finished games, with skill and luck over time.

use serde::Serialize;

use crate::config::game_name;
use crate::engine::{Block, Reply, Report, Table};
use crate::error::Result;
use crate::play::share::Points;
use crate::prose::count;
use crate::shell::command::Call;
use crate::shell::context::Context;
use crate::shell::export;
use crate::store::FinishedGame;

/// The option that writes the log.
pub const CSV: &str = "csv";
/// How many games the table shows.
const LATEST: usize = 20;
/// The chart has at most this many bars, each the mean of as many games as that takes.
const BARS: usize = 30;

/// The finished games, the latest first.
#[derive(Serialize)]
struct Log {
    log: Vec<Entry>,
    #[serde(skip)]
    written: Option<Block>,
}

#[derive(Serialize)]
struct Entry {
    /// What `resume --log` takes.
    number: usize,
    /// The day on which it ended.
    date: String,
    game: String,
    /// The day whose puzzle it is.
    daily: Option<String>,
    won: bool,
    helped: bool,
    elsewhere: bool,
    moves: Vec<String>,
    answers: Vec<String>,
    #[serde(flatten)]
    points: Option<Points>,
    skill: Option<u8>,
    luck: Option<u8>,
    #[serde(skip)]
    result: String,
}

impl Entry {
    fn new(number: usize, game: FinishedGame) -> Self {
        Self {
            number,
            result: game.result(),
            date: game.ended.to_string(),
            daily: game.saved.date().map(str::to_owned),
            won: game.won,
            helped: game.saved.counting.helped,
            elsewhere: game.elsewhere,
            moves: game
                .saved
                .turns
                .into_iter()
                .map(|turn| turn.guess)
                .collect(),
            game: game.saved.game,
            answers: game.answers,
            points: game.points,
            skill: game.rating.map(|rating| rating.skill),
            luck: game.rating.map(|rating| rating.luck),
        }
    }

    fn cells(&self) -> [String; 12] {
        let points = self.points.as_ref();
        [
            self.date.clone(),
            self.game.clone(),
            self.daily.clone().unwrap_or_default(),
            self.won.to_string(),
            self.helped.to_string(),
            self.elsewhere.to_string(),
            self.moves.join(" "),
            self.answers.join(" "),
            written(points.map(|points| points.points)),
            written(points.and_then(|points| points.rank.as_ref())),
            written(self.skill),
            written(self.luck),
        ]
    }
}

fn written(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn log(shell: &mut Context, call: &Call) -> Result<Reply> {
    let all = (1..).zip(shell.keeper.store.all_finished());
    let mut log = Vec::from_iter(all.map(|(number, game)| Entry::new(number, game)));
    log.retain(|entry| {
        call.first()
            .is_none_or(|game| entry.game == game_name(game))
    });
    let written = call.options.text(CSV).map(|path| {
        let header = [
            "date",
            "game",
            "daily",
            "won",
            "helped",
            "elsewhere",
            "moves",
            "answers",
            "points",
            "rank",
            "skill",
            "luck",
        ];
        let sheet = export::sheet(header, log.iter().rev().map(Entry::cells))?;
        export::write(
            shell.session.platform(),
            path,
            &sheet,
            &count(log.len(), "game"),
        )
    });
    let written = written.transpose()?;
    Ok(Log { log, written }.into())
}

impl Report for Log {
    fn blocks(&self) -> Vec<Block> {
        let row = |entry: &Entry| {
            let how = match (entry.elsewhere, entry.helped) {
                (true, _) => ", elsewhere",
                (false, true) => ", with help",
                (false, false) => "",
            };
            let result = format!("{}{how}", entry.result);
            vec![
                entry.number.to_string(),
                entry.date.clone(),
                entry.game.clone(),
                result,
                written(entry.skill),
                written(entry.luck),
            ]
        };
        let mut blocks = match &self.log[..] {
            [] => vec![Block::text("No finished games yet.")],
            log => vec![
                Table::block(
                    &["", "Date", "Game", "Result", "Skill", "Luck"],
                    log.iter().take(LATEST).map(row),
                ),
                Block::faint(format!(
                    "{} in all. `resume --log N` opens one, for `review` or `share`.",
                    count(log.len(), "game")
                )),
            ],
        };
        let oldest_first = || self.log.iter().rev();
        let skill = Vec::from_iter(oldest_first().filter_map(|entry| entry.skill));
        let luck = Vec::from_iter(oldest_first().filter_map(|entry| entry.luck));
        if skill.len() > 1 {
            let title = format!(
                "Over {}, from the first:",
                count(skill.len(), "reviewed game")
            );
            let chart = Block::picture([chart("Skill", &skill), chart("Luck", &luck)]);
            blocks.extend([Block::Gap, Block::text(title), chart]);
        }
        blocks.extend(self.written.clone());
        blocks
    }
}

/// A line of bars for `marks` from 0 to 99, and their mean.
fn chart(title: &str, marks: &[u8]) -> String {
    let mean =
        |marks: &[u8]| marks.iter().map(|&mark| usize::from(mark)).sum::<usize>() / marks.len();
    let heights = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let bar = |marks| heights[mean(marks).min(99) * heights.len() / 100];
    let bars = String::from_iter(marks.chunks(marks.len().div_ceil(BARS)).map(bar));
    format!("{title:6}{bars}  mean {}", mean(marks))
}
