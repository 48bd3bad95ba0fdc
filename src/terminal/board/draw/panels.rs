//! What stands beside a game: the advice while it is helped, and the results at its end.

use ratatui::style::{Color, Style};
use unicode_segmentation::UnicodeSegmentation;

use super::pen::Pen;
use super::picture::{Align, Picture};
use crate::engine::{Block, Colour, Table, Tone};
use crate::prose::{count, percent};
use crate::store::Tally;
use crate::terminal::board::keys::Press;
use crate::terminal::board::state::{Advice, Ending, Game, WordsLeft};
use crate::terminal::style::shades;

/// The columns of a panel.
pub const WIDTH: usize = 40;
/// The columns of the hint's table that fit: the move, and its two leading figures.
const FIGURES: usize = 3;
const CHANCE_BAR: usize = 12;
/// The least and the most columns of a distribution's longest bar.
const TALLY_BAR: (usize, usize) = (6, 16);
/// A distribution or a shared grid with more rows than this is cut short, or left out.
const MOST_ROWS: usize = 9;

/// The advice, from the fullest to the briefest. None changes its size when the hint comes.
pub fn advice(pen: Pen, game: &Game, advice: &Advice) -> Vec<Picture> {
    let panel = |moves: usize, words: usize| {
        let lines = match advice.left.len() {
            0 => 0,
            1 => 1 + words,
            boards => 1 + words.min(boards),
        };
        let left = Picture::lines(words_left(pen, game, &advice.left, words)).at_least(0, lines);
        let best = Picture::lines(best_moves(pen, game, advice, moves)).at_least(WIDTH, moves + 1);
        Picture::column([best, left], 1, Align::Start)
    };
    let moves: Vec<_> = advice
        .moves()
        .into_iter()
        .map(|guess| suggestion(pen, game, guess, Tone::Strong))
        .collect();
    let best = fitted([pen.text(Tone::Faint, "Best:")].into_iter().chain(moves));
    let left = advice
        .left
        .iter()
        .take(1)
        .map(|left| word_line(pen, game, left, advice.left.len() > 1));
    vec![
        panel(5, 12),
        panel(5, 7),
        panel(5, 5),
        panel(3, 5),
        panel(3, 3),
        Picture::lines([best].into_iter().chain(left)),
    ]
}

/// As many of `pieces` as fit on a line of the panel.
fn fitted(pieces: impl Iterator<Item = Picture>) -> Picture {
    let mut used = 0;
    let fits = |piece: &Picture| {
        used += piece.width + 1;
        used <= WIDTH + 1
    };
    Picture::row(pieces.take_while(fits), 1, Align::Start).at_least(WIDTH, 1)
}

fn suggestion(pen: Pen, game: &Game, word: &str, tone: Tone) -> Picture {
    let tone = if game.typed == word { Tone::Good } else { tone };
    pen.text(tone, &game.round.capitals(word))
        .on_click(Press::Word(word.to_owned()))
}

fn best_moves(pen: Pen, game: &Game, advice: &Advice, most: usize) -> Vec<Picture> {
    let heading = |aside: &str| {
        Picture::line([
            pen.text(Tone::Strong, "Best moves  "),
            pen.text(Tone::Faint, aside),
        ])
    };
    let reply = match &advice.hint {
        None if game.round.pending().is_some() => return vec![heading("after the feedback")],
        None => return vec![heading("thinking…")],
        Some(Err(error)) => {
            return pen
                .wrapped(Tone::Faint, &error.to_string(), WIDTH)
                .into_iter()
                .take(most + 1)
                .collect();
        }
        Some(Ok(reply)) => reply,
    };
    let table = reply.blocks.iter().find_map(|block| match block {
        Block::Table(table) => Some(table.clone()),
        _ => None,
    });
    let Table { header, rows } = table.unwrap_or_default();
    let figures = |row: &[String], tone| {
        let figures = row
            .iter()
            .take(FIGURES)
            .skip(1)
            .map(|figure| format!("{figure:>10}"));
        pen.text(tone, &figures.collect::<String>())
    };
    let first = WIDTH - 10 * (FIGURES - 1);
    let top = Picture::line([
        heading(if advice.is_proven() { "proven" } else { "" }).at_least(first, 1),
        figures(&header, Tone::Faint),
    ]);
    let row = |guess: &str| {
        let everyday = advice.everyday().filter(|&(word, _)| word == guess);
        let label = pen.text(Tone::Faint, everyday.map_or("", |_| " everyday"));
        let figures = match advice.ranked().zip(&rows).find(|&(word, _)| word == guess) {
            Some((_, row)) => figures(row, Tone::Plain),
            None => (everyday.and_then(|(_, extra)| extra))
                .map(|extra| pen.text(Tone::Plain, &format!("{extra:>+10.3}")))
                .unwrap_or_default(),
        };
        let word = Picture::line([suggestion(pen, game, guess, Tone::Plain), label]);
        Picture::line([word.at_least(first, 1), figures])
    };
    let moves = advice.moves().into_iter().take(most).map(row);
    [top].into_iter().chain(moves).collect()
}

/// A heading, and at most `most` lines under it.
fn words_left(pen: Pen, game: &Game, left: &[WordsLeft], most: usize) -> Vec<Picture> {
    let [
        WordsLeft {
            count: number,
            likeliest,
            ..
        },
    ] = left
    else {
        // Those nearest to being solved matter most.
        let mut boards: Vec<_> = left.iter().collect();
        if boards.len() > most {
            boards.sort_by_key(|left| left.count);
        }
        let heading = (!left.is_empty()).then(|| pen.text(Tone::Strong, "Words left"));
        return heading
            .into_iter()
            .chain(
                boards
                    .iter()
                    .take(most)
                    .map(|left| word_line(pen, game, left, true)),
            )
            .collect();
    };
    let top = likeliest.first().map_or(1.0, |&(_, chance)| chance);
    let line = |(word, chance): &(String, f64)| {
        let bar = "━".repeat((chance / top * CHANCE_BAR as f64).ceil() as usize);
        let word = suggestion(pen, game, word, Tone::Plain).at_least(WIDTH - CHANCE_BAR - 8, 1);
        Picture::line([
            word,
            pen.text(Tone::Good, &bar).at_least(CHANCE_BAR, 1),
            pen.text(Tone::Plain, &format!("{:>8}", percent(*chance))),
        ])
    };
    let heading = pen.text(Tone::Strong, &format!("{} left", count(*number, "word")));
    [heading]
        .into_iter()
        .chain(likeliest.iter().take(most).map(line))
        .collect()
}

/// One board's words on one line.
fn word_line(pen: Pen, game: &Game, left: &WordsLeft, is_numbered: bool) -> Picture {
    let label = match is_numbered {
        true => format!("#{:<2} {:>5}:", left.board, left.count),
        false => format!("{} left:", left.count),
    };
    let word = |(word, chance): &(String, f64)| {
        Picture::line([
            suggestion(pen, game, word, Tone::Plain),
            pen.text(Tone::Faint, &format!(" {} ", percent(*chance))),
        ])
    };
    fitted(
        [pen.text(Tone::Faint, &label)]
            .into_iter()
            .chain(left.likeliest.iter().map(word)),
    )
}

/// The results, from the fullest to the briefest. None changes its size when the review comes.
pub fn ending(pen: Pen, game: &Game, ending: &Ending) -> Vec<Picture> {
    let (tone, result) = game
        .round
        .ending(&game.view)
        .unwrap_or((Tone::Plain, String::new()));
    let result = pen.paragraph(tone, &result, WIDTH, Align::Start);
    if ending.has_next {
        return vec![result];
    }
    let tally = ending.tally.as_ref().filter(|(tally, _)| tally.played > 0);
    let figures = tally
        .map(|(tally, is_helped)| figures(pen, tally, *is_helped))
        .unwrap_or_default();
    let squares = squares(pen, &ending.share);
    let room = WIDTH.saturating_sub(squares.width + 2);
    let bars = |width| tally.map(|(tally, _)| distribution(pen, game, tally, width));
    let charts = match bars(room).filter(|bars| bars.width > 0) {
        None => squares,
        Some(beside) if beside.width <= room => {
            Picture::row([beside.at_least(room, 0), squares], 2, Align::Start)
        }
        Some(_) => Picture::column(bars(WIDTH).into_iter().chain([squares]), 1, Align::Start),
    };
    let sections = [result, figures, charts, review(pen, ending)];
    let panel = |sections: &[Picture], gap| {
        Picture::column(sections.to_vec(), gap, Align::Start).at_least(WIDTH, 0)
    };
    vec![
        panel(&sections, 1),
        panel(&sections, 0),
        panel(&sections[..3], 1),
        panel(&sections[..2], 0),
        panel(&sections[..1], 0),
    ]
}

fn figures(pen: Pen, tally: &Tally, is_helped: bool) -> Picture {
    let figure = |figure: String, name| {
        Picture::column(
            [pen.text(Tone::Strong, &figure), pen.text(Tone::Faint, name)],
            0,
            Align::Centre,
        )
    };
    let figures = [
        figure(
            tally.played.to_string(),
            if is_helped { "with help" } else { "played" },
        ),
        figure(
            format!(
                "{}%",
                u128::from(tally.won) * 100 / u128::from(tally.played)
            ),
            "won",
        ),
        figure(tally.streak.to_string(), "streak"),
        figure(tally.best_streak.to_string(), "best streak"),
    ];
    Picture::row(figures, 3, Align::Start)
}

/// The wins by what they took, with this game's bar lit, in `width` columns if that can be.
fn distribution(pen: Pen, game: &Game, tally: &Tally, width: usize) -> Picture {
    const USUAL_BARS: u32 = 6;
    let (Some(&least), Some(&most)) = (
        tally.distribution.keys().next(),
        tally.distribution.keys().next_back(),
    ) else {
        return Picture::default();
    };
    let (spent, longest) = (
        game.round.situation().spent(),
        tally.distribution.values().copied().fold(1, u64::max),
    );
    let first = if most <= USUAL_BARS {
        least.min(1)
    } else {
        least.max(spent.min(most).saturating_sub(USUAL_BARS))
    };
    let labels = format!("00  {longest}").len();
    let full = width.saturating_sub(labels).clamp(TALLY_BAR.0, TALLY_BAR.1) as u64;
    let bar = |cost: u32| {
        let wins = tally.distribution.get(&cost).copied().unwrap_or(0);
        let colour = if cost == spent && tally.streak > 0 {
            Colour::Green
        } else {
            Colour::Grey
        };
        let length = wins.saturating_mul(full).div_ceil(longest) as usize;
        let bar = match pen.has_colour() {
            true => Picture::text(
                &"▇".repeat(length),
                Style::new().fg(Color::Indexed(pen.shades(colour).0)),
            ),
            false => pen.text(Tone::Plain, &"▇".repeat(length)),
        };
        Picture::row(
            [
                pen.text(Tone::Faint, &format!("{cost:>2}")),
                bar,
                pen.text(Tone::Plain, &wins.to_string()),
            ],
            1,
            Align::Start,
        )
    };
    Picture::lines((first..=most.max(USUAL_BARS)).take(MOST_ROWS).map(bar))
}

/// What `c` copies. Its squares are drawn, since a black one cannot be seen on a dark screen.
fn squares(pen: Pen, share: &[String]) -> Picture {
    let square = |text: &str| match Colour::ALL.iter().find(|row| row.2 == text) {
        Some(row) if pen.has_colour() => {
            Picture::text("■ ", Style::new().fg(Color::Indexed(shades(row.0).0)))
        }
        _ => pen.text(Tone::Plain, text),
    };
    let rows = share
        .iter()
        .skip(2)
        .map(|row| Picture::line(row.graphemes(true).map(square)));
    let rows = Some(Picture::lines(rows)).filter(|rows| rows.fits((WIDTH, MOST_ROWS)));
    let header = pen.paragraph(
        Tone::Faint,
        share.first().map_or("", |header| header),
        WIDTH,
        Align::Start,
    );
    Picture::lines([header].into_iter().chain(rows))
}

fn review(pen: Pen, ending: &Ending) -> Picture {
    const LINES: usize = 6;
    let blocks = ending
        .review
        .iter()
        .flatten()
        .flat_map(|review| &review.blocks);
    let paragraphs = blocks.filter_map(|block| match block {
        Block::Text(Tone::Plain, text) => {
            Some(pen.wrapped(Tone::Plain, &text.replace("`best`", "The solver"), WIDTH))
        }
        _ => None,
    });
    let mut lines: Vec<_> = ending
        .review
        .is_none()
        .then(|| pen.text(Tone::Faint, "Reviewing…"))
        .into_iter()
        .collect();
    for paragraph in paragraphs {
        if lines.len() + paragraph.len() <= LINES {
            lines.extend(paragraph);
        }
    }
    Picture::lines(lines).at_least(0, LINES)
}
