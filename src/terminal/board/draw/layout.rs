//! Fitting a game to the window: the largest tiles that leave room for the rest.

use super::grids::Grids;
use super::pen::Pen;
use super::picture::{Align, Picture};
use super::tile::Size;
use super::{keyboard, panels, parts};
use crate::engine::{BoardState, Tone};
use crate::terminal::board::state::{Game, Scroll};

/// The columns between a game and what stands beside it.
const BESIDE: usize = 5;
/// The fewest rows that are worth showing of a board that does not fit.
const FEWEST_ROWS: usize = 5;

/// Columns and lines.
type Room = (usize, usize);

/// What goes with a game.
struct Extras {
    below: Picture,
    beside: Picture,
}

/// `game` in this `room`, and how far what does not fit can be scrolled.
pub fn of(pen: Pen, game: &Game, scroll: Scroll, room: Room) -> (Picture, Scroll) {
    let panels = match (game.shown_ending(), &game.advice) {
        (Some(ending), _) => panels::ending(pen, game, ending),
        (None, Some(advice)) => panels::advice(pen, game, advice),
        (None, None) => vec![Picture::default()],
    };
    let boards: Vec<_> = (0..game.view.grids().len()).collect();
    let aids = aids(pen, game, &boards, room);
    let last = panels.len() - 1;
    let (fuller, briefest) = (&panels[..last.max(1)], &panels[last..]);
    let at_end = &panels[..usize::from(game.shown_ending().is_some())];
    let (roomy, good, all) = (&aids[..1], &aids[..aids.len().min(2)], &aids[..]);
    let down_to = |smallest| Size::Huge..=smallest;
    // Tiles shrink before a keyboard or a panel tells less, but a lone letter comes last.
    let attempts = [
        (down_to(Size::Spaced), at_end, good),
        (down_to(Size::Large), fuller, roomy),
        (down_to(Size::Narrow), fuller, good),
        (down_to(Size::Tiny), fuller, good),
        (down_to(Size::Tiny), briefest, good),
        (down_to(Size::Tiny), briefest, all),
    ];
    // A free line above and below is worth another arrangement, but not smaller tiles or keys.
    let rooms = [(room.0 - 2, room.1.saturating_sub(2)), room];
    let fitting: Vec<_> = (Size::ALL.into_iter())
        .filter(|&size| parts::whole(pen, game, size, room).is_some())
        .collect();
    let whole = attempts.into_iter().find_map(|(sizes, panels, aids)| {
        let with = |size, aid| {
            let extras: Vec<_> = panels.iter().flat_map(|panel| extras(panel, aid)).collect();
            let within = |&room| {
                extras
                    .iter()
                    .find_map(|extras| arranged(pen, game, size, extras, room))
            };
            rooms.iter().find_map(within)
        };
        let mut sizes = fitting.iter().filter(|size| sizes.contains(size));
        sizes.find_map(|&size| aids.iter().find_map(|aid| with(size, aid)))
    });
    match whole {
        Some(whole) => (whole, Scroll::default()),
        None if boards.is_empty() => last_lines(pen, game, scroll, &briefest[0], room),
        None => some_boards(pen, game, scroll, &briefest[0], room),
    }
}

/// The keyboard and the words found, from the roomiest to the smallest.
fn aids(pen: Pen, game: &Game, boards: &[usize], room: Room) -> Vec<Picture> {
    let mut keyboards = keyboard::variants(pen, game, boards);
    keyboards.retain(|keyboard| keyboard.fits(room) && game.shown_ending().is_none());
    let rooms = [
        (
            panels::WIDTH - BESIDE,
            room.1.saturating_sub(4).clamp(2, 16),
        ),
        (room.0.min(2 * panels::WIDTH) - 2, 4),
        (room.0 - 2, 2),
    ];
    let lists: Vec<_> = rooms
        .into_iter()
        .filter_map(|room| parts::words(pen, game, room))
        .collect();
    let aid = |index: usize| {
        let pieces =
            [&keyboards, &lists].map(|variants| variants.get(index).or(variants.last()).cloned());
        Picture::column(pieces.into_iter().flatten(), 1, Align::Centre)
    };
    (0..keyboards.len().max(lists.len()).max(1))
        .map(aid)
        .collect()
}

/// The ways to set `panel` and `aid` round a game, the best first.
fn extras(panel: &Picture, aid: &Picture) -> Vec<Extras> {
    let both = Picture::column([panel.clone(), aid.clone()], 1, Align::Centre);
    let set = |below: &Picture, beside: &Picture| Extras {
        below: below.clone(),
        beside: beside.clone(),
    };
    let nothing = Picture::default();
    match panel.height {
        0 => vec![set(&both, &nothing), set(&nothing, &both)],
        _ => vec![set(aid, panel), set(&nothing, &both), set(&both, &nothing)],
    }
}

fn arranged(
    pen: Pen,
    game: &Game,
    size: Size,
    Extras { below, beside }: &Extras,
    room: Room,
) -> Option<Picture> {
    let taken = |extent: usize, gap: usize| if extent > 0 { extent + gap } else { 0 };
    let left = (
        room.0.checked_sub(taken(beside.width, BESIDE))?,
        room.1.checked_sub(taken(below.height, 1))?,
    );
    if beside.height > room.1 || below.width > left.0 || left.0 < panels::WIDTH / 3 {
        return None;
    }
    let main = Picture::column(
        [parts::whole(pen, game, size, left)?, below.clone()],
        1,
        Align::Centre,
    );
    Some(Picture::row([main, beside.clone()], BESIDE, Align::Centre))
}

/// The latest rows of as many boards as fit. The solved ones make way for the others.
fn some_boards(
    pen: Pen,
    game: &Game,
    scroll: Scroll,
    panel: &Picture,
    room: Room,
) -> (Picture, Scroll) {
    let all = game.view.grids();
    let sized = |size| Grids::new(pen, size, game);
    let Some(tiny) = sized(Size::Tiny) else {
        return Default::default();
    };
    let is_wanted = |&board: &usize| {
        game.ending.is_some()
            || game.is_correcting()
            || tiny.state_of(&all[board]) != BoardState::Solved
    };
    let wanted: Vec<_> = (0..all.len()).filter(is_wanted).collect();
    let roomier = [Size::Small, Size::Narrow]
        .into_iter()
        .filter_map(sized)
        .find(|grids| grids.most_abreast(room.0) >= wanted.len());
    let grids = roomier.unwrap_or(tiny);

    let abreast = grids.most_abreast(room.0).max(1).min(wanted.len());
    let cursor = game.marking().and_then(|marking| {
        wanted
            .iter()
            .position(|&board| board == marking.cursor().board)
    });
    let first = cursor
        .map_or(scroll.boards, |cursor| (cursor + 1).saturating_sub(abreast))
        .min(wanted.len() - abreast);
    let boards = &wanted[first..first + abreast];

    // The first line under the boards is kept for saying what is out of sight.
    let mut below = vec![
        Picture::blank(0, 1),
        parts::entry(pen, game, room.0).unwrap_or_default(),
        panel.clone(),
    ];
    let height = |below: &[Picture]| {
        room.1
            .saturating_sub(below.iter().map(|piece| piece.height).sum())
    };
    // The roomiest keyboard gives way to the rows played, and the flattest only to the last few.
    let keyboards = aids(pen, game, boards, room);
    let leaves = |keyboard: &&Picture, rows| {
        grids.most_rows(height(&below).saturating_sub(keyboard.height + 1)) >= rows
    };
    let roomiest = keyboards
        .first()
        .filter(|keyboard| leaves(keyboard, grids.rows_in_use()));
    let flattest = (keyboards.iter().min_by_key(|keyboard| keyboard.height))
        .filter(|keyboard| leaves(keyboard, FEWEST_ROWS));
    if let Some(keyboard) = roomiest.or(flattest).filter(|keyboard| keyboard.height > 0) {
        below.extend([Picture::blank(0, 1), keyboard.clone()]);
    }

    let rows = grids
        .most_rows(height(&below))
        .clamp(1, grids.rows().max(1));
    let hidden = grids.rows_in_use().saturating_sub(rows);
    let top = hidden.saturating_sub(scroll.rows).min(game.turn());
    let (after, solved) = (wanted.len() - abreast - first, all.len() - wanted.len());
    let notes = [
        (first, format!("← {first} more")),
        (top, format!("PgUp: {top} earlier")),
        (solved, format!("{solved} solved")),
        (after, format!("{after} more →")),
    ];
    let notes = notes
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(_, note)| pen.text(Tone::Faint, note));
    below[0] = Picture::row(notes, 2, Align::Start).at_least(0, 1);
    let picture = Picture::column(
        [grids.band(boards, top..top + rows)]
            .into_iter()
            .chain(below),
        0,
        Align::Centre,
    );
    (
        picture,
        Scroll {
            rows: hidden,
            boards: wanted.len() - abreast,
        },
    )
}

/// The end of a view that is too long for the window.
fn last_lines(
    pen: Pen,
    game: &Game,
    scroll: Scroll,
    panel: &Picture,
    room: Room,
) -> (Picture, Scroll) {
    let pieces = parts::pieces(pen, game, Size::Tiny, room.0).unwrap_or_default();
    let whole = Picture::column(
        pieces.into_iter().flatten().chain([panel.clone()]),
        0,
        Align::Centre,
    );
    let hidden = whole.height.saturating_sub(room.1);
    (
        whole.window(hidden.saturating_sub(scroll.rows), room.1),
        Scroll {
            rows: hidden,
            boards: 0,
        },
    )
}
