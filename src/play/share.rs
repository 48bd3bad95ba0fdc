//! A game's result as squares, which give nothing away.

use serde::{Deserialize, Serialize};

use super::round::Round;
use crate::engine::{
    Beside, Colour, Grid, Marks, Moves, NO_PEG, Options, Palette, Part, Row, Score, ShareStyle,
    Status, View, names,
};
use crate::prose::count;

const KEYCAPS: [&str; 10] = ["0️⃣", "1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣"];

/// What a game of points has come to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Points {
    /// How many have been earned.
    pub points: u32,
    /// How many fill the game's bar, which may be fewer than there are.
    pub most: u32,
    /// What the game calls that many.
    pub rank: Option<String>,
}

impl Points {
    /// Those of `round`, if it is a game of points.
    pub fn of(round: &Round) -> Option<Self> {
        let Score::Points { points, most } = round.position().score() else {
            return None;
        };
        let facts = round.position().facts().fields;
        let mut parts = round.view(&Options::default()).parts.into_iter();
        let meter = parts.find_map(|part| match part {
            Part::Meter(meter) if meter.value == points => Some(meter),
            _ => None,
        });
        Some(Self {
            points,
            most: meter.map_or(most, |meter| meter.most),
            rank: (facts.get("rank").and_then(|rank| rank.as_str())).map(str::to_owned),
        })
    }
}

impl std::fmt::Display for Points {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{} points", self.points, self.most)?;
        (self.rank.iter()).try_for_each(|rank| write!(f, " ({rank})"))
    }
}

/// A title such as `wordle 4/6*`, then an empty line and the squares if the game has any.
pub fn lines(round: &Round, settings: &Options) -> Vec<String> {
    let (setup, view, moves) = (round.setup(), round.view(settings), round.history().len());
    let (style, palette) = (&setup.info.share, palette_for(&view, Palette::of(settings)));
    let square = |colour| {
        let own = match &view.marks {
            Some(Marks::Tiles(kinds)) => kinds.iter().find(|kind| kind.colour == colour),
            _ => None,
        };
        let own = own.and_then(|kind| style.squares.get(&kind.key)?.first());
        own.map_or(palette.shown(colour).square(), String::as_str)
    };
    let taken = |number: usize| match round.status() {
        Status::Won => number.to_string(),
        Status::Lost | Status::Draw => "X".to_owned(),
        Status::Playing => "?".to_owned(),
    };
    let (score, rows) = match (round.position().score(), round.status()) {
        (Score::Points { .. }, _) => {
            let unit = ["word", "letter"][usize::from(setup.info.moves == Moves::Letters)];
            let points = Points::of(round).map(|points| points.to_string());
            (
                format!("{}, {}", points.unwrap_or_default(), count(moves, unit)),
                Vec::new(),
            )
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
                boards(view.grids(), style, &square),
            )
        }
        (_, Status::Won) => (format!("won in {moves}"), Vec::new()),
        (_, Status::Lost) => ("lost".to_owned(), Vec::new()),
        (_, Status::Draw) => ("drawn".to_owned(), Vec::new()),
        (_, Status::Playing) => (format!("{} so far", count(moves, "move")), Vec::new()),
    };
    let date = setup.options.text(names::DATE).unwrap_or_default();
    let usual = format!("{} {{date}} {{score}}", setup.game);
    let title = style.title.as_ref().unwrap_or(&usual);
    let title = title.replace("{date}", date).replace("{score}", &score);
    let title = (title.lines()).map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    let gap = (!rows.is_empty()).then(String::new);
    title.chain(gap).chain(rows).collect()
}

/// The `chosen` palette, unless one of its squares would be read as another of the game's marks.
fn palette_for(view: &View, chosen: Palette) -> Palette {
    let colours: Vec<_> = match &view.marks {
        Some(Marks::Tiles(kinds)) => kinds.iter().map(|kind| kind.colour).collect(),
        Some(Marks::Counts(all) | Marks::Pegs(all)) => all.iter().map(|one| one.colour).collect(),
        _ => Vec::new(),
    };
    let is_misread =
        |&colour| chosen.shown(colour) != colour && colours.contains(&chosen.shown(colour));
    match colours.iter().any(is_misread) {
        true => Palette::Standard,
        false => chosen,
    }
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
fn boards<'s>(
    grids: &[Grid],
    style: &ShareStyle,
    square: &dyn Fn(Colour) -> &'s str,
) -> Vec<String> {
    let squares = |row: &Row| -> Vec<_> {
        match &row.beside {
            Beside::Nothing => row
                .cells
                .iter()
                .filter_map(|cell| cell.colour)
                .map(square)
                .collect(),
            Beside::Counts(counts, _)
                if style.digits && counts.iter().all(|count| count.1 < 10) =>
            {
                Vec::from_iter(counts.iter().map(|&(_, count)| KEYCAPS[count as usize]))
            }
            Beside::Counts(counts, _) | Beside::Pegs(counts, _) => {
                let counted = counts.iter().flat_map(|&(colour, count)| {
                    std::iter::repeat_n(square(colour), count as usize)
                });
                let rest = std::iter::repeat(NO_PEG);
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
