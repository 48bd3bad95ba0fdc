//! The result of `bench`, and how it reads.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use crate::engine::{Block, Fields, Report, Table, Tone, fields_of};
use crate::play::Deal;
use crate::play::bench::{Played, Summary};
use crate::play::compare::{Versus, extra_cost};
use crate::prose::{count, percent};
use crate::shell::export;
use crate::words::Language;

/// How many secrets are named in one line.
const MOST_NAMED: usize = 5;
/// How many strategies get a column each in the table of distributions.
const MOST_SIDE_BY_SIDE: usize = 5;

#[derive(Serialize)]
pub struct BenchReport {
    pub game: String,
    pub results: Vec<StrategyResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caveat: Option<&'static str>,
    #[serde(skip)]
    pub deals: Vec<Deal>,
    /// "Guesses" or "Misses".
    #[serde(skip)]
    pub unit: &'static str,
    #[serde(skip)]
    pub language: Language,
    /// What was said of each file that was written.
    #[serde(skip)]
    pub written: Vec<Block>,
    #[serde(skip)]
    pub warning: Option<String>,
}

#[derive(Serialize)]
pub struct StrategyResult {
    #[serde(flatten)]
    pub summary: Summary,
    pub hardest: Vec<String>,
    pub seconds: f64,
    /// Against the first strategy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versus: Option<Versus>,
    /// The command that shows its worst game.
    pub review: String,
    #[serde(skip)]
    pub played: Vec<Played>,
}

/// Sorts lost games first, and then the costliest.
fn ease(game: &Played) -> (bool, Reverse<u32>) {
    (game.won, Reverse(game.cost.unwrap_or(u32::MAX)))
}

/// The indices of `played`, the hardest game first.
pub fn by_hardness(played: &[Played]) -> Vec<usize> {
    let mut games = Vec::from_iter(0..played.len());
    games.sort_by_key(|&game| ease(&played[game]));
    games
}

/// The first few of `games`, each with its secrets. None in a game without secrets.
pub fn named(deals: &[Deal], games: Vec<usize>) -> impl Iterator<Item = (usize, String)> {
    let shown = match deals[0].secrets.len() {
        0 => 0,
        secrets => MOST_NAMED.div_ceil(secrets),
    };
    (games.into_iter().take(shown)).map(|game| (game, deals[game].secrets.join(" ")))
}

fn cost(game: &Played) -> String {
    (game.cost).map_or("unsolved".to_owned(), |cost| cost.to_string())
}

impl BenchReport {
    /// Each game of each strategy, as a script gets it.
    pub fn games(&self) -> Vec<Fields> {
        let of_strategy = |result: &StrategyResult| {
            Vec::from_iter(result.played.iter().zip(&self.deals).map(|(game, deal)| {
                fields_of(&serde_json::json!({
                    "strategy": result.summary.strategy, "secrets": deal.secrets,
                    "moves": game.moves, "cost": game.cost, "won": game.won,
                }))
            }))
        };
        self.results.iter().flat_map(of_strategy).collect()
    }
}

impl Report for BenchReport {
    fn blocks(&self) -> Vec<Block> {
        let summaries: Vec<_> = self.results.iter().map(|result| &result.summary).collect();
        let mut blocks = vec![comparison(&summaries), Block::Gap];
        match &summaries[..] {
            [only] if only.distribution.is_empty() => _ = blocks.pop(),
            [only] => blocks.extend([
                Block::Text(
                    Tone::Strong,
                    format!("Games by {}", self.unit.to_lowercase()),
                ),
                export::histogram(&only.distribution),
            ]),
            several => blocks.push(distributions(several, self.unit)),
        }
        blocks.push(Block::Gap);
        for result in &self.results {
            if let Some(versus) = &result.versus {
                blocks.push(Block::text(self.verdict(result, versus)));
                blocks.extend(self.widest_gaps(result).chain([Block::Gap]));
            }
        }
        blocks.extend(self.results.iter().filter_map(|result| {
            let title = format!("Hardest for {}", result.summary.strategy);
            let games = by_hardness(&result.played);
            self.secrets(&title, games, |game| cost(&result.played[game]))
        }));
        let times = (self.results.iter())
            .map(|result| format!("{} {:.2} s", result.summary.strategy, result.seconds));
        let times = Vec::from_iter(times).join(", ");
        blocks.push(Block::Text(Tone::Faint, format!("Time: {times}.")));
        blocks.extend(self.caveat.map(Block::text));
        blocks.extend(self.written.clone());
        let worst = (self.results.iter()).min_by_key(|one| one.played.iter().map(ease).min());
        blocks.push(Block::Text(Tone::Faint, "To watch the worst game:".into()));
        blocks.push(Block::picture(worst.map(|result| &result.review)));
        blocks
    }

    fn warnings(&self) -> Vec<String> {
        let stopped = self.results.iter().filter_map(given_up);
        self.warning.iter().cloned().chain(stopped).collect()
    }
}

impl BenchReport {
    /// How `result` compares with the first, in plain words.
    fn verdict(&self, result: &StrategyResult, versus: &Versus) -> String {
        let first = &self.results[0].summary;
        let (name, other) = (&result.summary.strategy, &first.strategy);
        let unit = self.unit.to_lowercase();
        let tally = format!(
            "It did better in {}, the same in {} and worse in {}.",
            count(versus.better, "game"),
            versus.same,
            versus.worse
        );
        let Some(difference) = versus.difference else {
            return format!("{name} solved none of the games that {other} solved. {tally}");
        };
        let size = difference.abs();
        // A difference that is there must not be written as 0.000.
        let digits = if size < 0.001 { 6 } else { 3 };
        let amount = match difference {
            0.0 => format!("as many {unit} a game as"),
            ..0.0 => format!("{size:.digits$} fewer {unit} a game than"),
            _ => format!("{size:.digits$} more {unit} a game than"),
        };
        let scope = match first.unsolved + result.summary.unsolved {
            0 => "",
            _ => ", where both solved it",
        };
        let chance = match versus.margin {
            None => ". One game cannot tell whether that is chance.".to_owned(),
            Some(0.0) => {
                ". That is exact for these secrets: nothing was left to chance.".to_owned()
            }
            Some(margin) if size > margin => {
                format!(", give or take {margin:.3}. That is unlikely to be chance.")
            }
            Some(margin) => format!(
                ", give or take {margin:.3}. That could be chance: either may be the better."
            ),
        };
        format!("{name} took {amount} {other}{scope}{chance} {tally}")
    }

    /// The secrets on which `result` gained most on the first, and those on which it lost most.
    fn widest_gaps(&self, result: &StrategyResult) -> impl Iterator<Item = Block> {
        let (played, first) = (&result.played, &self.results[0].played);
        let line = move |(title, sign): (&str, i64)| {
            let gap = |game: usize| sign * extra_cost(&played[game], &first[game]);
            let mut games: Vec<_> = (0..played.len()).filter(|&game| gap(game) > 0).collect();
            games.sort_by_key(|&game| Reverse(gap(game)));
            self.secrets(title, games, |game| {
                format!("{}, not {}", cost(&played[game]), cost(&first[game]))
            })
        };
        [("Better on", -1), ("Worse on", 1)]
            .into_iter()
            .filter_map(line)
    }

    /// A line that names the first few of `games`, each with its `figures`.
    fn secrets(
        &self,
        title: &str,
        games: Vec<usize>,
        figures: impl Fn(usize) -> String,
    ) -> Option<Block> {
        let secrets: Vec<_> = named(&self.deals, games)
            .map(|(game, secret)| {
                format!("{} ({})", self.language.uppercase(&secret), figures(game))
            })
            .collect();
        (!secrets.is_empty()).then(|| Block::text(format!("{title}: {}", secrets.join(", "))))
    }
}

/// Shows how a strategy went on, if it had to be stopped in some game.
fn given_up(result: &StrategyResult) -> Option<String> {
    let mut stopped =
        (result.played.iter()).filter(|game| game.is_stopped && !game.moves.is_empty());
    let moves = &stopped.next()?.moves;
    Some(format!(
        "`{}` was getting nowhere, and was stopped in {}. The first began {} ... and its last move was {}.",
        result.summary.strategy,
        count(stopped.count() + 1, "game"),
        moves[..moves.len().min(6)].join(" "),
        moves.last()?
    ))
}

fn comparison(summaries: &[&Summary]) -> Block {
    let any_unsolved = summaries.iter().any(|summary| summary.unsolved > 0);
    let mut header = vec!["Strategy", "Games", "Won", "Lost", "Total", "Mean", "Worst"];
    header.extend(any_unsolved.then_some("Unsolved"));
    let row = |summary: &&Summary| {
        let Summary {
            strategy,
            games,
            wins,
            total,
            mean,
            worst,
            unsolved,
            ..
        } = summary;
        let won = percent(*wins as f64 / *games as f64);
        let mut row = vec![
            strategy.clone(),
            games.to_string(),
            won,
            (games - wins).to_string(),
        ];
        row.extend(match unsolved < games {
            true => [total.to_string(), format!("{mean:.4}"), worst.to_string()],
            false => ["-"; 3].map(str::to_owned),
        });
        row.extend(any_unsolved.then(|| unsolved.to_string()));
        row
    };
    Table::block(&header, summaries.iter().map(row))
}

fn distributions(summaries: &[&Summary], unit: &str) -> Block {
    let costs: BTreeSet<_> = summaries
        .iter()
        .flat_map(|summary| summary.distribution.keys())
        .collect();
    let names = summaries.iter().map(|summary| summary.strategy.clone());
    let mut rows: Vec<Vec<_>> = vec![[unit.to_owned()].into_iter().chain(names).collect()];
    for &cost in &costs {
        let games = summaries
            .iter()
            .map(|summary| summary.distribution.get(cost).unwrap_or(&0).to_string());
        rows.push([cost.to_string()].into_iter().chain(games).collect());
    }
    // Many names fit the screen only one under another.
    if summaries.len() > MOST_SIDE_BY_SIDE.max(costs.len() / 2) {
        let column = |column: usize| rows.iter().map(|row| row[column].clone()).collect();
        rows = (0..=summaries.len()).map(column).collect();
    }
    let header = rows.remove(0);
    Block::Table(Table { header, rows })
}
