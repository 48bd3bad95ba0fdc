//! The parts of a game, one under another, with the line that is being typed.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::grids::Grids;
use super::pen::Pen;
use super::picture::{Align, Picture};
use super::pose::Pose;
use super::tile::{Size, Tiler};
use crate::board::screen::{Game, Part, Tile};
use crate::board::wording as say;
use crate::engine::{Block, Gallows, Place, Tone};

/// Columns and lines.
pub type Room = (usize, usize);

/// All of the game but its keyboard and its last lists of words, if that fits the `room`.
pub fn whole(pen: Pen, game: &Game, size: Size, room: Room, pose: Pose) -> Option<Picture> {
    let mut pieces = pieces(pen, game, size, room.0)?;
    let gap = usize::from(size <= Size::Spaced);
    if let Some(at) = pieces.iter().position(Option::is_none) {
        let others: usize = pieces.iter().flatten().map(|it| it.height + gap).sum();
        let left = (room.0, room.1.checked_sub(others)?);
        pieces[at] = Some(Grids::new(pen, size, game, pose)?.whole(left)?);
    }
    Some(Picture::stack(pieces.into_iter().flatten(), gap)).filter(|whole| whole.fits(room))
}

/// The parts that stand in order, and the lists of words that end the view and may stand beside it.
fn split(game: &Game) -> (&[Part], &[Part]) {
    let lists = (game.parts.iter().rev()).take_while(|part| matches!(part, Part::Words(_)));
    game.parts.split_at(game.parts.len() - lists.count())
}

/// Each part in this `size` of tile, with none in place of the boards; or none if it cannot be.
pub fn pieces(pen: Pen, game: &Game, size: Size, width: usize) -> Option<Vec<Option<Picture>>> {
    let is_line = |part: &Part| matches!(part, Part::Line(_));
    let runs = (split(game).0).chunk_by(|one, next| is_line(one) && is_line(next));
    let piece = |run: &[Part]| match run {
        [Part::Grids(_)] => Some(None),
        _ => {
            let parts = run.iter().map(|it| part(pen, game, it, size, width));
            Some(Some(Picture::lines(parts.collect::<Option<Vec<_>>>()?)))
        }
    };
    let entry = entry(pen, game, width).map(|entry| Some(Some(entry)));
    runs.map(piece).chain(entry).collect()
}

fn part(pen: Pen, game: &Game, part: &Part, size: Size, width: usize) -> Option<Picture> {
    let tiler = |rows: &[Vec<Tile>]| {
        let letters = rows.iter().flatten().map(|tile| &*tile.text);
        Tiler::new(pen, size, letters.filter(|text| !text.is_empty()))
    };
    Some(match part {
        Part::Grids(_) => Picture::default(),
        Part::Tiles(rows) => tiler(rows)?.rows(rows),
        Part::Cells { rows, is_labelled } if *is_labelled => labelled(tiler(rows)?, rows),
        Part::Cells { rows, .. } => tiler(rows)?.rows(rows),
        Part::Mask(words) => mask(pen, game, words, size, width)?,
        &Part::Gallows {
            misses,
            limit,
            is_gentle,
            ref label,
        } => {
            let gallows = Gallows { misses, limit };
            let picture = (size < Size::Narrow).then(|| self::gallows(pen, gallows, is_gentle));
            let dots = dots(pen, gallows, label);
            Picture::row(picture.into_iter().chain([dots]), 4, Align::Centre)
        }
        Part::Meter(meter) => Picture::lines(pen.block(&Block::Meter(meter.clone()), width)),
        Part::Words(words) => {
            let most = if size <= Size::Small { 6 } else { 2 };
            columns(pen, words, (width.min(60), most))
        }
        Part::Line(line) if pen.line(line).width <= width => pen.line(line),
        Part::Line(line) => {
            let text = String::from_iter(line.iter().map(|(_, text)| &**text));
            pen.paragraph(line[0].0, &text, width, Align::Start)
        }
        Part::Paragraph(text) => pen.paragraph(Tone::Plain, text, width, Align::Centre),
        Part::Abreast(parts) => {
            // Text beside tiles is a label, and they stay as low as it is.
            let size = size.max(Size::Small);
            let parts = parts
                .iter()
                .map(|it| self::part(pen, game, it, size, width));
            Picture::row(parts.collect::<Option<Vec<_>>>()?, 1, Align::Centre)
        }
    })
}

/// Cells under their columns' letters, and after their rows' numbers.
fn labelled(tiler: Tiler, rows: &[Vec<Tile>]) -> Picture {
    let ((across, down), faint) = (tiler.size.gaps(), |it: String| {
        tiler.pen.text(Tone::Faint, &it)
    });
    let digits = rows.len().to_string().len();
    let letter = |column| faint(Place::letter(column).into()).centred(tiler.extent().0);
    let letters = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(letter);
    let row = |(number, row): (usize, Picture)| {
        let number = Some(number)
            .filter(|&it| it > 0)
            .map(|it| faint(format!("{it:>digits$}")));
        let number = number.unwrap_or(Picture::blank(digits, 1));
        Picture::row([number, row], 1, Align::Centre)
    };
    let rows = (1..).zip(rows.iter().map(|row| tiler.row(row))).map(row);
    let header = row((0, Picture::spaced(letters, across)));
    Picture::lines([header, Picture::column(rows, down, Align::Start)])
}

/// What is being typed, or as much of its end as fits.
pub fn entry(pen: Pen, game: &Game, width: usize) -> Option<Picture> {
    let entry = game.entry.as_ref()?;
    let mut shown = &*entry.text;
    while let Some(first) = shown.graphemes(true).next()
        && entry.label.width() + shown.width() >= width
    {
        shown = &shown[first.len()..];
    }
    let tone = [Tone::Strong, Tone::Bad][usize::from(entry.is_refused)];
    Some(Picture::line([
        pen.text(Tone::Faint, &entry.label),
        pen.text(tone, shown),
        pen.text(Tone::Faint, if entry.is_open { "▌" } else { "" }),
    ]))
}

/// The secret on tiles, broken between its words.
fn mask(pen: Pen, game: &Game, words: &[Vec<Tile>], size: Size, width: usize) -> Option<Picture> {
    let keys = game.keyboard.iter().flatten().map(|key| &*key.text);
    let tiler = Tiler::new(pen, size, keys)?;
    let fitting = (1..).take_while(|&tiles| tiler.span(tiles, 0).0 <= width);
    let (most, mut lines) = (fitting.count().max(1), Vec::<Vec<Tile>>::new());
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= most => {
                line.extend([Tile::default()].into_iter().chain(word.clone()))
            }
            _ if word.len() > most && size != Size::Tiny => return None,
            _ => lines.extend(word.chunks(most).map(<[_]>::to_vec)),
        }
    }
    if game.is_right_to_left {
        lines.iter_mut().for_each(|line| line.reverse());
    }
    Some(tiler.rows(&lines))
}

/// The transcript's picture, with its lines joined up.
fn gallows(pen: Pen, gallows: Gallows, is_gentle: bool) -> Picture {
    const JOINED: [(char, char); 6] = [
        ('|', '│'),
        ('-', '─'),
        ('+', '┐'),
        ('=', '▀'),
        ('/', '╱'),
        ('\\', '╲'),
    ];
    let tone = [Tone::Strong, Tone::Bad][usize::from(gallows.misses >= gallows.limit)];
    let joined = |stroke| {
        JOINED
            .iter()
            .find(|it| it.0 == stroke)
            .map_or(stroke, |it| it.1)
    };
    let line = |line: String| String::from_iter(line.replacen('+', "┌", 1).chars().map(joined));
    let lines = gallows.lines(is_gentle).into_iter().map(line);
    Picture::lines(lines.map(|line| pen.text(tone, &line)))
}

/// A dot for each miss that is allowed, crossed out once it is made.
fn dots(pen: Pen, Gallows { misses, limit }: Gallows, label: &str) -> Picture {
    const MOST_DOTS: u32 = 12;
    let left = limit.saturating_sub(misses);
    let dots = [(Tone::Good, "● ", left), (Tone::Bad, "× ", limit - left)].into_iter();
    let dots = dots.filter(|_| limit <= MOST_DOTS);
    let dots = dots.map(|(tone, dot, times)| pen.text(tone, &dot.repeat(times as usize)));
    let label =
        (pen.text(Tone::Faint, label)).at_least(say::misses_left(pen.speech, 99).width(), 1);
    Picture::lines([Picture::line(dots), label])
}

/// The lists of words that end the view, filling this `room`.
pub fn words(pen: Pen, game: &Game, room: Room) -> Option<Picture> {
    let lists = split(game).1;
    let words = lists.iter().flat_map(|part| match part {
        Part::Words(words) => words.clone(),
        _ => Vec::new(),
    });
    let words = columns(pen, &Vec::from_iter(words), room);
    (!lists.is_empty()).then(|| words.at_least(room.0, room.1))
}

/// `words` in columns; if they do not all fit the room, the last of them.
fn columns(pen: Pen, words: &[String], (width, height): Room) -> Picture {
    let cell = words.iter().map(|word| word.width()).max().unwrap_or(0) + 2;
    let across = (width / cell).max(1);
    let left_out = match words.len() > across * height {
        true => words.len() - across * (height - 1),
        false => 0,
    };
    let more = (left_out > 0).then(|| pen.faint(say::MORE_WORDS, &[&left_out]));
    let word = |word: &String| pen.text(Tone::Plain, word).at_least(cell.min(width), 1);
    let rows = words[left_out..].chunks(across);
    let rows = rows.map(|row| Picture::line(row.iter().map(word)));
    Picture::lines(more.into_iter().chain(rows))
}
