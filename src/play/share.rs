//! A game's result as squares, which give nothing away.

use super::round::Round;
use crate::engine::{
    Beside, Colour, Grid, Moves, Options, Palette, Part, Row, Score, Status, names,
};
use crate::prose::count;

/// A header such as `wordle 4/6*`, then an empty line and the squares if the game has any.
pub fn lines(round: &Round, settings: &Options) -> Vec<String> {
    let (setup, view, moves) = (round.setup(), round.view(settings), round.history().len());
    let square = |colour| Palette::of(settings).shown(colour).square();
    let taken = |number: usize| match round.status() {
        Status::Won => number.to_string(),
        Status::Lost | Status::Draw => "X".to_owned(),
        Status::Playing => "?".to_owned(),
    };
    let (score, rows) = match (round.position().score(), round.status()) {
        (Score::Points { points, most }, _) => {
            // The bar that the player has watched may be full before the last point.
            let full = view.parts.iter().find_map(|part| match part {
                Part::Meter(meter) if meter.value == points => Some(meter.most),
                _ => None,
            });
            let unit = if setup.info.moves == Moves::Letters {
                "letter"
            } else {
                "word"
            };
            let (most, moves) = (full.unwrap_or(most), count(moves, unit));
            (format!("{points}/{most} points, {moves}"), Vec::new())
        }
        (Score::Misses { made, limit }, _) => {
            let is_miss =
                |turn| round.situation_at(turn + 1).spent() > round.situation_at(turn).spent();
            let squares = (0..moves).map(|turn| {
                square(if is_miss(turn) {
                    Colour::Grey
                } else {
                    Colour::Green
                })
            });
            (
                format!("{}/{limit} misses", taken(made as usize)),
                vec![squares.collect()],
            )
        }
        (Score::Guesses { limit }, _) if view.marks.is_some() => {
            let limit = limit.map_or("∞".to_owned(), |limit| limit.to_string());
            let star = if setup.info.hard { "*" } else { "" };
            (
                format!("{}/{limit}{star}", taken(moves)),
                boards(view.grids(), &square),
            )
        }
        (_, Status::Won) => (format!("won in {moves}"), Vec::new()),
        (_, Status::Lost) => ("lost".to_owned(), Vec::new()),
        (_, Status::Draw) => ("drawn".to_owned(), Vec::new()),
        (_, Status::Playing) => (format!("{} so far", count(moves, "move")), Vec::new()),
    };
    let date = setup
        .options
        .text(names::DATE)
        .map(|date| format!(" {date}"));
    let header = format!("{}{} {score}", setup.game, date.unwrap_or_default());
    let gap = (!rows.is_empty()).then(String::new);
    [header].into_iter().chain(gap).chain(rows).collect()
}

/// `text` from after the score of a share's title, if it has one.
pub fn without_title(text: &str) -> &str {
    let score = (text.split_whitespace()).find(|word| rows_scored(word).is_some());
    let rest = score.and_then(|score| text.split_once(score));
    rest.map_or(text, |(_, rest)| rest)
}

/// The rows behind a score such as `3/6*` or `X/6`.
pub fn rows_scored(word: &str) -> Option<usize> {
    let (taken, limit) = word.trim_end_matches('*').split_once('/')?;
    let limit = limit
        .parse()
        .ok()
        .or((limit == "∞").then_some(usize::MAX))?;
    let is_unwon = matches!(taken, "X" | "x" | "?");
    taken.parse().ok().or(is_unwon.then_some(limit))
}

/// The squares of each board, two abreast.
fn boards(grids: &[Grid], square: &dyn Fn(Colour) -> &'static str) -> Vec<String> {
    let squares = |row: &Row| -> Vec<_> {
        match &row.beside {
            Beside::Nothing => row
                .cells
                .iter()
                .filter_map(|cell| cell.colour)
                .map(square)
                .collect(),
            Beside::Counts(counts, _) | Beside::Pegs(counts, _) => {
                let counted = counts.iter().flat_map(|&(colour, count)| {
                    std::iter::repeat_n(square(colour), count as usize)
                });
                let rest = std::iter::repeat("➖");
                counted.chain(rest).take(row.cells.len()).collect()
            }
            // Text could say anything of the secret.
            Beside::Text(_) => vec![square(
                row.cells
                    .first()
                    .and_then(|cell| cell.colour)
                    .unwrap_or(Colour::Grey),
            )],
        }
    };
    let pair = |pair: &[Grid]| {
        let rows: Vec<Vec<_>> = pair
            .iter()
            .map(|grid| {
                grid.rows
                    .iter()
                    .map(squares)
                    .filter(|row| !row.is_empty())
                    .collect()
            })
            .collect();
        let width = rows[0].first().map_or(pair[0].width, Vec::len);
        let line = |index: usize| {
            let halves = rows.iter().map(|rows| {
                rows.get(index)
                    .map_or("  ".repeat(width), |row| row.concat())
            });
            halves.collect::<Vec<_>>().join(" ").trim_end().to_owned()
        };
        (0..rows.iter().map(Vec::len).max().unwrap_or(0))
            .map(line)
            .collect::<Vec<_>>()
    };
    let pairs: Vec<_> = grids
        .chunks(2)
        .map(pair)
        .filter(|lines| !lines.is_empty())
        .collect();
    pairs.join(&String::new())
}
