//! Fitting a game to the window: the largest tiles that leave room for the rest.

use super::grids::Grids;
use super::parts::Room;
use super::pen::Pen;
use super::picture::{Align, Picture};
use super::pose::{Pose, Scroll};
use super::tile::Size;
use super::{keyboard, panels, parts};
use crate::board::screen::Game;
use crate::board::wording as say;
use crate::engine::BoardState;

/// The columns between a game and what stands beside it.
const BESIDE: usize = 5;
/// The fewest rows that are worth showing of a board that does not fit.
const FEWEST_ROWS: usize = 5;

/// What goes with a game.
struct Extras {
    below: Picture,
    beside: Picture,
}

/// `game` in this `room`, and how far what does not fit can be scrolled.
pub fn of(pen: Pen, game: &Game, pose: Pose, room: Room) -> (Picture, Scroll) {
    let scroll = pose.scroll;
    let panels = match (&game.ending, &game.advice) {
        (Some(ending), _) => panels::ending(pen, ending),
        (None, Some(advice)) => panels::advice(pen, advice),
        (None, None) => vec![Picture::default()],
    };
    let boards: Vec<_> = (0..game.grids().len()).collect();
    let aids = aids(pen, game, &boards, room);
    let last = panels.len() - 1;
    let (fuller, briefest) = (&panels[..last.max(1)], &panels[last..]);
    let at_end = &panels[..usize::from(game.ending.is_some())];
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
        .filter(|&size| parts::whole(pen, game, size, room, pose).is_some())
        .collect();
    let whole = attempts.into_iter().find_map(|(sizes, panels, aids)| {
        let with = |size, aid| {
            let extras: Vec<_> = panels.iter().flat_map(|panel| extras(panel, aid)).collect();
            let within = |&room| {
                let whole = |room| parts::whole(pen, game, size, room, pose);
                extras.iter().find_map(|it| arranged(whole, it, room))
            };
            rooms.iter().find_map(within)
        };
        let mut sizes = fitting.iter().filter(|size| sizes.contains(size));
        sizes.find_map(|&size| aids.iter().find_map(|aid| with(size, aid)))
    });
    match whole {
        Some(whole) => (whole, Scroll::default()),
        None if boards.is_empty() => last_lines(pen, game, scroll, &briefest[0], room),
        None => some_boards(pen, game, pose, &briefest[0], room),
    }
}

/// The keyboard and the words found, from the roomiest to the smallest.
fn aids(pen: Pen, game: &Game, boards: &[usize], room: Room) -> Vec<Picture> {
    let mut keyboards = keyboard::variants(pen, game, boards);
    keyboards.retain(|keyboard| keyboard.fits(room) && game.ending.is_none());
    let rooms = [
        (panels::WIDTH - BESIDE, room.1.clamp(6, 20) - 4),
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
        Picture::stack(pieces.into_iter().flatten(), 1)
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
    whole: impl Fn(Room) -> Option<Picture>,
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
    let main = Picture::stack([whole(left)?, below.clone()], 1);
    Some(Picture::row([main, beside.clone()], BESIDE, Align::Centre))
}

/// The latest rows of as many boards as fit. The solved ones make way for the others.
fn some_boards(
    pen: Pen,
    game: &Game,
    pose: Pose,
    panel: &Picture,
    room: Room,
) -> (Picture, Scroll) {
    let (all, scroll) = (game.grids(), pose.scroll);
    let (rows_in_use, turn) = (all[0].rows_in_use, all[0].turn);
    let sized = |size| Grids::new(pen, size, game, pose);
    let Some(tiny) = sized(Size::Tiny) else {
        return Default::default();
    };
    let has_cursor = |board: usize| {
        let row = all[board].rows.get(turn);
        row.is_some_and(|row| row.tiles.iter().any(|tile| tile.has_cursor))
    };
    let is_past = game.ending.is_some() || turn + 1 < rows_in_use;
    let is_past = is_past || all.iter().all(|grid| grid.state == BoardState::Solved);
    let is_wanted = |&board: &usize| is_past || all[board].state != BoardState::Solved;
    let wanted: Vec<_> = (0..all.len()).filter(is_wanted).collect();
    let roomier = [Size::Small, Size::Narrow]
        .into_iter()
        .filter_map(sized)
        .find(|grids| grids.most_abreast(room.0) >= wanted.len());
    let grids = roomier.unwrap_or(tiny);

    let abreast = grids.most_abreast(room.0).max(1).min(wanted.len());
    let cursor = wanted.iter().position(|&board| has_cursor(board));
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
        .filter(|keyboard| leaves(keyboard, rows_in_use));
    let flattest = (keyboards.iter().min_by_key(|keyboard| keyboard.height))
        .filter(|keyboard| leaves(keyboard, FEWEST_ROWS));
    if let Some(keyboard) = roomiest.or(flattest).filter(|keyboard| keyboard.height > 0) {
        below.extend([Picture::blank(0, 1), keyboard.clone()]);
    }

    let rows = grids.most_rows(height(&below)).clamp(1, all[0].rows.len());
    let hidden = rows_in_use.saturating_sub(rows);
    let top = hidden.saturating_sub(scroll.rows).min(turn);
    let (after, solved) = (wanted.len() - abreast - first, all.len() - wanted.len());
    let notes = [
        (first, say::MORE_LEFT),
        (top, say::EARLIER_ROWS),
        (solved, say::SOLVED_BOARDS),
        (after, say::MORE_RIGHT),
    ];
    let notes = notes.into_iter().filter(|(count, _)| *count > 0);
    let notes = notes.map(|(count, note)| pen.faint(note, &[&count]));
    below[0] = Picture::spaced(notes, 2).at_least(0, 1);
    below.insert(0, grids.band(boards, top..top + rows));
    let (rows, boards) = (hidden, wanted.len() - abreast);
    (Picture::stack(below, 0), Scroll { rows, boards })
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
    let mut pieces = Vec::from_iter(pieces.into_iter().flatten());
    let height = Picture::lines(pieces.clone()).height + panel.height;
    let hidden = height.saturating_sub(room.1);
    // The words may be what is to be found, so they stand beside the grid if they cannot stand below.
    if let Some(tallest) = pieces.iter_mut().max_by_key(|piece| piece.height)
        && let Some(width) = room.0.checked_sub(tallest.width + 2).filter(|&it| it >= 10)
        && let lines @ 1.. = tallest.height.saturating_sub(hidden)
        && let Some(words) = parts::words(pen, game, (width, lines))
    {
        let (x, y) = (tallest.width + 2, tallest.height.saturating_sub(lines));
        *tallest = Picture::group(vec![(0, 0, tallest.clone()), (x, y, words)]);
    }
    let whole = Picture::stack(pieces.into_iter().chain([panel.clone()]), 0);
    let rows = whole.height.saturating_sub(room.1);
    let shown = whole.window(rows.saturating_sub(scroll.rows), room.1);
    (shown, Scroll { rows, boards: 0 })
}
