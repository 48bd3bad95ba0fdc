//! The parts of a view, one under another, with the line that is being typed.

use unicode_width::UnicodeWidthStr;

use super::grids::Grids;
use super::pen::Pen;
use super::picture::{Align, Picture, is_right_to_left};
use super::tile::{Face, Size, Tile, Tiler};
use crate::engine::{Block, Cell, Colour, Gallows, Marks, Mask, Part, Row, Status, Tone};
use crate::prose::count;
use crate::terminal::board::keys::{Place, Press};
use crate::terminal::board::state::{Game, Typing};

/// All of the game but its keyboard and its lists of words, if that fits the `room`.
pub fn whole(pen: Pen, game: &Game, size: Size, room: (usize, usize)) -> Option<Picture> {
    let mut pieces = pieces(pen, game, size, room.0)?;
    let gap = usize::from(size <= Size::Spaced);
    if let Some(at) = pieces.iter().position(Option::is_none) {
        let others: usize = pieces
            .iter()
            .flatten()
            .map(|piece| piece.height + gap)
            .sum();
        pieces[at] =
            Some(Grids::new(pen, size, game)?.whole((room.0, room.1.checked_sub(others)?))?);
    }
    Some(Picture::column(
        pieces.into_iter().flatten(),
        gap,
        Align::Centre,
    ))
    .filter(|whole| whole.fits(room))
}

/// Each part in this `size` of tile, with none in place of the boards; or none if it cannot be.
pub fn pieces(pen: Pen, game: &Game, size: Size, width: usize) -> Option<Vec<Option<Picture>>> {
    let mut pieces = Vec::new();
    let is_line = |part: &Part| matches!(part, Part::Line(_));
    for run in game
        .view
        .parts
        .chunk_by(|one, next| is_line(one) && is_line(next))
    {
        pieces.push(Some(match &run[0] {
            Part::Grids(_) => {
                pieces.push(None);
                continue;
            }
            Part::Tiles(rows) => tiles(pen, rows, size, game)?,
            Part::Mask(mask) => self::mask(pen, mask, size, width, game)?,
            Part::Gallows(gallows) if size >= Size::Narrow => misses(pen, *gallows),
            Part::Gallows(gallows) => self::gallows(pen, *gallows, game),
            Part::Meter(meter) => Picture::lines(pen.block(&Block::Meter(meter.clone()), width)),
            Part::Cells(_) | Part::Abreast(_) => {
                let block = crate::play::transcript::block(&run[0], &Default::default());
                Picture::lines(pen.block(&block, width))
            }
            Part::Line(_) => Picture::lines(run.iter().flat_map(|part| lines(pen, part, width))),
            Part::Recap(text) if game.view.keyboard.is_none() => {
                pen.paragraph(Tone::Plain, text, width, Align::Centre)
            }
            Part::Recap(_) | Part::Words(_) => continue,
        }));
    }
    pieces.extend(entry(pen, game, width).map(Some));
    Some(pieces)
}

/// A line of the view, broken if it is too long for the window.
pub fn lines(pen: Pen, part: &Part, width: usize) -> Vec<Picture> {
    match part {
        Part::Line(line) => match &line[..] {
            [(tone, text)] if text.width() > width => pen.wrapped(*tone, text, width),
            _ => vec![pen.line(line)],
        },
        _ => Vec::new(),
    }
}

/// What is being typed, unless it goes on a board.
pub fn entry(pen: Pen, game: &Game, width: usize) -> Option<Picture> {
    let has_grids = !game.view.grids().is_empty();
    let may_be_needed =
        !has_grids || game.is_helping() && !matches!(game.view.marks, Some(Marks::Tiles(_)));
    let label = match &game.typing {
        _ if game.shown_ending().is_some() => return None,
        Typing::Feedback(_, marking) if marking.is_none() || !game.typed.is_empty() => "Feedback: ",
        Typing::Answer => "The whole answer: ",
        Typing::Move if !has_grids && (!game.is_by_letter() || !game.typed.is_empty()) => "",
        _ => return may_be_needed.then(|| Picture::blank(0, 1)),
    };
    let typed = game.typed_row().cells;
    let room = width.saturating_sub(label.len() + 1)
        / typed
            .iter()
            .map(|cell| cell.text.width())
            .fold(1, usize::max);
    let shown: String = typed[typed.len().saturating_sub(room)..]
        .iter()
        .map(|cell| &*cell.text)
        .collect();
    let tone = if game.is_refused {
        Tone::Bad
    } else {
        Tone::Strong
    };
    Some(Picture::line([
        pen.text(Tone::Faint, label),
        pen.text(tone, &shown),
        pen.text(Tone::Faint, "▌"),
    ]))
}

fn tiles(pen: Pen, rows: &[Vec<Cell>], size: Size, game: &Game) -> Option<Picture> {
    let tiler = Tiler::new(pen, size, rows.iter().flatten().map(|cell| &*cell.text))?;
    let tile = |cell: &Cell| match &*cell.text {
        " " => tiler.draw(Tile::new("", Face::Bare(Tone::Plain))),
        text => tiler
            .draw(Tile::of(cell))
            .on_click(Press::Paste(game.round.setup().language().lowercase(text))),
    };
    let (across, down) = size.gaps();
    let row = |row: &Vec<Cell>| Picture::row(row.iter().map(tile), across, Align::Start);
    Some(Picture::column(rows.iter().map(row), down, Align::Centre))
}

/// The secret on tiles, broken between its words. Once it is lost, the missed letters show too.
fn mask(pen: Pen, mask: &Mask, size: Size, width: usize, game: &Game) -> Option<Picture> {
    let keys = || {
        (game.view.keyboard.iter())
            .flat_map(|keyboard| &keyboard.keys)
            .map(|key| &*key.text)
    };
    let tiler = Tiler::new(pen, size, keys())?;
    let secret = game
        .round
        .revealed()
        .filter(|_| game.round.status() == Status::Lost);
    let secret = Row::unmarked(secret.iter().flatten().next().map_or("", |secret| secret)).cells;
    let tile = |column: usize| {
        let filled = game.marking().and_then(|marking| marking.letter_at(column));
        let missed = secret
            .get(column)
            .filter(|_| secret.len() == mask.cells.len());
        let (text, face) = match (mask.cells[column].as_deref(), filled, missed) {
            (Some(text), ..) if !text.contains(char::is_alphabetic) => {
                (text, Face::Bare(Tone::Strong))
            }
            (Some(text), ..) => (text, Face::Filled(Colour::Green)),
            (_, Some(text), _) => (text, Face::Filled(Colour::Yellow)),
            (.., Some(cell)) => (&*cell.text, Face::Outline(Tone::Bad)),
            _ if size > Size::Large => ("_", Face::Outline(Tone::Strong)),
            _ => ("", Face::Outline(Tone::Plain)),
        };
        let place = Place {
            turn: game.turn(),
            board: 0,
            column,
        };
        let has_cursor = game
            .marking()
            .is_some_and(|marking| marking.cursor() == place);
        tiler
            .draw(Tile {
                has_cursor,
                ..Tile::new(&game.round.capitals(text), face)
            })
            .on_click(Press::Tile(place))
    };
    let columns: Vec<_> = (0..mask.cells.len()).collect();
    let most = (1..)
        .take_while(|&tiles| tiler.span(tiles, 0).0 <= width)
        .count()
        .max(1);
    let mut lines: Vec<Vec<usize>> = Vec::new();
    for word in columns
        .split(|&column| mask.cells[column].as_deref() == Some(" "))
        .filter(|word| !word.is_empty())
    {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= most => {
                line.extend([word[0] - 1].iter().chain(word))
            }
            _ if word.len() > most && size != Size::Tiny => return None,
            _ => lines.extend(word.chunks(most).map(<[_]>::to_vec)),
        }
    }
    if keys().next().is_some_and(is_right_to_left) {
        lines.iter_mut().for_each(|line| line.reverse());
    }
    let (across, down) = size.gaps();
    let line = |line: Vec<usize>| Picture::row(line.into_iter().map(tile), across, Align::Start);
    Some(Picture::column(
        lines.into_iter().map(line),
        down,
        Align::Centre,
    ))
}

/// The transcript's picture, with its lines joined up.
fn gallows(pen: Pen, gallows: Gallows, game: &Game) -> Picture {
    let tone = if gallows.misses >= gallows.limit {
        Tone::Bad
    } else {
        Tone::Strong
    };
    let stroke = |stroke| match stroke {
        '|' => '│',
        '-' => '─',
        '+' => '┐',
        '=' => '▀',
        '/' => '╱',
        '\\' => '╲',
        other => other,
    };
    let lines = gallows.lines(&game.settings).into_iter();
    let picture = Picture::lines(lines.map(|line| {
        pen.text(
            tone,
            &line
                .replacen('+', "┌", 1)
                .chars()
                .map(stroke)
                .collect::<String>(),
        )
    }));
    Picture::row([picture, misses(pen, gallows)], 4, Align::Centre)
}

/// A dot for each miss that is allowed, crossed out once it is made.
fn misses(pen: Pen, Gallows { misses, limit }: Gallows) -> Picture {
    const MOST_DOTS: u32 = 12;
    let left = limit.saturating_sub(misses);
    let dots = [(Tone::Good, "● ", left), (Tone::Bad, "× ", limit - left)];
    let dots = dots
        .into_iter()
        .filter(|_| limit <= MOST_DOTS)
        .map(|(tone, dot, times)| pen.text(tone, &dot.repeat(times as usize)));
    let words = pen.text(
        Tone::Faint,
        &format!("{} left", count(left as usize, "miss")),
    );
    Picture::lines([
        Picture::line(dots),
        words.at_least("99 misses left".len(), 1),
    ])
}

/// The view's lists of words in this `room`; if they do not all fit, the last of them.
pub fn words(pen: Pen, game: &Game, (width, height): (usize, usize)) -> Option<Picture> {
    let mut lists = (game.view.parts.iter())
        .filter_map(|part| match part {
            Part::Words(words) => Some(words),
            _ => None,
        })
        .peekable();
    lists.peek()?;
    let words: Vec<_> = lists.flatten().cloned().collect();
    let cell = words.iter().map(|word| word.width()).max().unwrap_or(0) + 2;
    let across = (width / cell).max(1);
    let left_out = if words.len() > across * height {
        words.len() - across * (height - 1)
    } else {
        0
    };
    let more = (left_out > 0)
        .then(|| pen.text(Tone::Faint, &format!("{left_out} more; Esc lists them all")));
    let row = |row: &[String]| {
        Picture::line(
            row.iter()
                .map(|word| pen.text(Tone::Plain, word).at_least(cell, 1)),
        )
    };
    Some(
        Picture::lines(
            more.into_iter()
                .chain(words[left_out..].chunks(across).map(row)),
        )
        .at_least(width, height),
    )
}
