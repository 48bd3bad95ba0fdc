//! What stands beside a game: the advice while it is helped, and the results at its end.

use ratatui::style::{Color, Style};
use unicode_segmentation::UnicodeSegmentation;

use super::pen::Pen;
use super::picture::{Align, Picture};
use crate::board::screen::{Advice, Bar, Ending, Suggestion, WordsLeft};
use crate::board::wording as say;
use crate::engine::{Colour, Tone};
use crate::terminal::style::shades;

/// The columns of a panel.
pub const WIDTH: usize = 40;
/// How many of a move's figures fit, and the columns of each.
const FIGURES: (usize, usize) = (2, 10);
const CHANCE_BAR: usize = 12;
/// The least and the most columns of a distribution's longest bar.
const TALLY_BAR: (usize, usize) = (6, 16);
/// A shared grid with more rows than this is left out.
const MOST_ROWS: usize = 9;
const REVIEW_LINES: usize = 6;
const MEANING_LINES: usize = 4;

/// The advice, from the fullest to the briefest. None changes its size when the hint comes.
pub fn advice(pen: Pen, advice: &Advice) -> Vec<Picture> {
    let panel = |(moves, words): (usize, usize)| {
        let lines = match advice.left.len() {
            0 => 0,
            1 => 1 + words,
            boards => 1 + words.min(boards),
        };
        let left = words_left(pen, &advice.left, words).at_least(0, lines);
        let best = best_moves(pen, advice, moves).at_least(WIDTH, moves + 1);
        Picture::column([best, left], 1, Align::Start)
    };
    let moves = (advice.moves.iter()).map(|it| suggestion(pen, it, Tone::Strong));
    let best = fitted(pen.faint(say::BEST, &[]), moves);
    let left = (advice.left.first()).map(|left| word_line(pen, left, advice.left.len() > 1));
    let panels = [(5, 12), (5, 7), (5, 5), (3, 5), (3, 3)].map(panel);
    let briefest = Picture::lines([best].into_iter().chain(left));
    panels.into_iter().chain([briefest]).collect()
}

/// `label`, and as many of `pieces` as fit on a line of the panel.
fn fitted(label: Picture, pieces: impl Iterator<Item = Picture>) -> Picture {
    let mut used = 0;
    let fits = |piece: &Picture| {
        used += piece.width + 1;
        used <= WIDTH + 1
    };
    Picture::spaced([label].into_iter().chain(pieces).take_while(fits), 1).at_least(WIDTH, 1)
}

fn suggestion(pen: Pen, word: &Suggestion, tone: Tone) -> Picture {
    let tone = if word.is_typed { Tone::Good } else { tone };
    pen.text(tone, &word.text).on_click(&word.press)
}

fn best_moves(pen: Pen, advice: &Advice, most: usize) -> Picture {
    if let Some(error) = &advice.error {
        return (pen.paragraph(Tone::Faint, error, WIDTH, Align::Start)).window(0, most + 1);
    }
    let (count, each) = FIGURES;
    let row = |name: Picture, note: &str, figures: &[String], tone| {
        let name = Picture::spaced([name, pen.text(Tone::Faint, note)], 1);
        let figures = figures.iter().take(count).map(|it| format!("{it:>each$}"));
        let figures = pen.text(tone, &String::from_iter(figures));
        Picture::line([name.at_least(WIDTH - count * each, 1), figures])
    };
    let title = pen.text(
        Tone::Strong,
        &format!("{} ", say::BEST_MOVES.text(pen.speech)),
    );
    let top = row(title, &advice.status, &advice.columns, Tone::Faint);
    let name = |word| suggestion(pen, word, Tone::Plain);
    let moves = advice.moves.iter().take(most);
    let moves = moves.map(|it| row(name(it), &it.note, &it.figures, Tone::Plain));
    Picture::lines([top].into_iter().chain(moves))
}

/// A heading, and at most `most` lines under it.
fn words_left(pen: Pen, left: &[WordsLeft], most: usize) -> Picture {
    let [only] = left else {
        // Those nearest to being solved matter most.
        let mut boards: Vec<_> = left.iter().collect();
        if boards.len() > most {
            boards.sort_by_key(|left| left.count);
        }
        let heading =
            (!left.is_empty()).then(|| pen.text(Tone::Strong, &say::WORDS_LEFT.text(pen.speech)));
        let lines = boards.iter().take(most).map(|it| word_line(pen, it, true));
        return Picture::lines(heading.into_iter().chain(lines));
    };
    let top = only.likeliest.first().map_or(1.0, |&(_, chance)| chance);
    let line = |(word, chance): &(Suggestion, f64)| {
        let bar = "━".repeat((chance / top * CHANCE_BAR as f64).ceil() as usize);
        Picture::line([
            suggestion(pen, word, Tone::Plain).at_least(WIDTH - CHANCE_BAR - 8, 1),
            pen.text(Tone::Good, &bar).at_least(CHANCE_BAR, 1),
            pen.text(Tone::Plain, &format!("{:>8}", word.figures.concat())),
        ])
    };
    let lines = only.likeliest.iter().take(most).map(line);
    Picture::lines(
        [pen.text(Tone::Strong, &only.title)]
            .into_iter()
            .chain(lines),
    )
}

/// One board's words on one line.
fn word_line(pen: Pen, left: &WordsLeft, is_numbered: bool) -> Picture {
    let label = match is_numbered {
        true => format!("#{:<2} {:>5}:", left.board, left.count),
        false => format!("{}:", say::LEFT.with(pen.speech, &[&left.count])),
    };
    let word = |(word, _): &(Suggestion, f64)| {
        let chance = pen.text(Tone::Faint, &format!(" {} ", word.figures.concat()));
        Picture::line([suggestion(pen, word, Tone::Plain), chance])
    };
    fitted(
        pen.text(Tone::Faint, &label),
        left.likeliest.iter().map(word),
    )
}

/// The results, from the fullest to the briefest. None changes its size when the review comes.
pub fn ending(pen: Pen, ending: &Ending) -> Vec<Picture> {
    let result = pen.paragraph(ending.result.0, &ending.result.1, WIDTH, Align::Start);
    let result = Picture::lines([result, meanings(pen, &ending.meanings)]);
    let Some(title) = ending.share.first() else {
        return vec![result];
    };
    let figure = |(figure, name): &(String, String)| {
        let lines = [pen.text(Tone::Strong, figure), pen.text(Tone::Faint, name)];
        Picture::stack(lines, 0)
    };
    let figures = |gap| Picture::spaced(ending.figures.iter().map(figure), gap);
    let figures = figures(
        [3, 2]
            .into_iter()
            .find(|&gap| figures(gap).width <= WIDTH)
            .unwrap_or(1),
    );
    let title = pen.paragraph(Tone::Faint, title, WIDTH, Align::Start);
    let squares = Picture::lines([title].into_iter().chain(squares(pen, &ending.share)));
    let room = WIDTH.saturating_sub(squares.width + 2);
    let bars = |width| distribution(pen, &ending.bars, width);
    let charts = match bars(room).width {
        0 => squares,
        width if width <= room => Picture::spaced([bars(room).at_least(room, 0), squares], 2),
        _ => Picture::column([bars(WIDTH), squares], 1, Align::Start),
    };
    let sections = [result, figures, charts, review(pen, ending)];
    let panel = |(count, gap): (usize, usize)| {
        Picture::column(sections[..count].to_vec(), gap, Align::Start).at_least(WIDTH, 0)
    };
    [(4, 1), (4, 0), (3, 1), (2, 0), (1, 0)].map(panel).into()
}

/// The first few `meanings`, in the same few lines however many there are.
fn meanings(pen: Pen, meanings: &[String]) -> Picture {
    let each = (MEANING_LINES / meanings.len().max(1)).max(1);
    let shortened = |meaning: &String| {
        let mut lines = pen.wrapped(Tone::Faint, meaning, WIDTH - 1);
        if lines.len() > each {
            lines.truncate(each);
            lines[each - 1] = Picture::line([lines[each - 1].clone(), pen.text(Tone::Faint, "…")]);
        }
        lines
    };
    Picture::lines(meanings.iter().take(MEANING_LINES).flat_map(shortened))
}

/// The wins by what they took, with this game's bar lit, in `width` columns if that can be.
fn distribution(pen: Pen, bars: &[Bar], width: usize) -> Picture {
    let longest = bars.iter().map(|bar| bar.wins).fold(1, u64::max);
    let labels = format!("00  {longest}").len();
    let full = width.saturating_sub(labels).clamp(TALLY_BAR.0, TALLY_BAR.1) as u64;
    let line = |bar: &Bar| {
        let colour = [Colour::Grey, Colour::Green][usize::from(bar.is_latest)];
        let length = bar.wins.saturating_mul(full).div_ceil(longest) as usize;
        let pieces = [
            pen.text(Tone::Faint, &format!("{:>2}", bar.cost)),
            pen.shaded(colour, &"▇".repeat(length)),
            pen.text(Tone::Plain, &bar.wins.to_string()),
        ];
        Picture::spaced(pieces, 1)
    };
    Picture::lines(bars.iter().map(line))
}

/// The rows of a share. Its squares are drawn, since a black one cannot be seen on a dark screen.
fn squares(pen: Pen, share: &[String]) -> Option<Picture> {
    let square = |text: &str| match Colour::ALL.iter().find(|row| row.2 == text) {
        Some(row) if pen.has_colour() => {
            Picture::text("■ ", Style::new().fg(Color::Indexed(shades(row.0).0)))
        }
        _ => pen.text(Tone::Plain, text),
    };
    let row = |row: &String| Picture::line(row.graphemes(true).map(square));
    Some(Picture::lines(share.iter().skip(2).map(row))).filter(|it| it.fits((WIDTH, MOST_ROWS)))
}

fn review(pen: Pen, ending: &Ending) -> Picture {
    let mut lines =
        Vec::from_iter((ending.review.is_none()).then(|| pen.faint(say::REVIEWING, &[])));
    for sentence in ending.review.iter().flatten() {
        let more = pen.wrapped(Tone::Plain, sentence, WIDTH);
        if lines.len() + more.len() <= REVIEW_LINES {
            lines.extend(more);
        }
    }
    Picture::lines(lines).at_least(0, REVIEW_LINES)
}
