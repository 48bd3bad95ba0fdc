//! The presses that give and correct feedback, in a game that is played elsewhere.

use super::play::{Play, Typing};
use super::press::{Direction, Press};
use super::wording as say;
use crate::engine::{BoardState, Marks, WON, rows_in};
use crate::error::{Result, fail};
use crate::play::shared::Shared;

/// The arrows that choose a row or a tile.
pub fn arrows(play: &Play) -> Vec<Direction> {
    let is_marking = play.marking().is_some();
    let arrows = [
        (Direction::Up, may_choose(play)),
        (Direction::Down, play.is_correcting()),
        (Direction::Left, is_marking),
        (Direction::Right, is_marking),
    ];
    let taken = arrows.into_iter().filter(|arrow| arrow.1);
    taken.map(|arrow| arrow.0).collect()
}

fn may_choose(play: &Play) -> bool {
    play.is_helping() && play.has_grids() && play.round.pending().is_none()
}

/// Takes `press` if it marks a tile or chooses a row. False if it means something else.
pub fn press(play: &mut Play, press: &Press) -> Result<bool> {
    let (turn, latest) = (play.turn(), play.latest());
    match press {
        Press::Arrow(Direction::Up) if may_choose(play) => play.select(turn.saturating_sub(1)),
        Press::Arrow(Direction::Down) if turn < latest => play.select(turn + 1),
        Press::Escape if turn < latest => play.select(latest),
        Press::Tile(place) if may_choose(play) && place.turn < latest && place.turn != turn => {
            play.select(place.turn);
            return mark(play, press);
        }
        Press::Paste(text) if matches!(play.typing, Typing::Feedback(..)) => {
            let due = pasted(play, text)?;
            if due == WON || !mark(play, &Press::Paste(due.clone()))? {
                play.add(&Vec::from_iter(due.split_whitespace()).join(" "))?;
            }
        }
        _ => return mark(play, press),
    }
    Ok(true)
}

/// The feedback that `text` gives for the chosen turn. A whole share has rows for every turn.
fn pasted(play: &Play, text: &str) -> Result<String> {
    let (share, turn) = (Shared::of(text), play.turn());
    let is_whole = match share.title[..] {
        // Bare rows are one for each board, or with one board one for each turn.
        [] => play.view.grids().len() == 1 && share.feedback(1).is_some(),
        _ => share.has_rows() || share.due().is_some(),
    };
    let due = match share.feedback(turn) {
        _ if !is_whole => text.to_owned(),
        Some(rows) if play.marking().is_some() => rows.replace(" / ", " "),
        Some(rows) => rows,
        None => fail!("{}", say::NO_SUCH_ROW.with(play.speech, &[&(turn + 1)])),
    };
    Ok(play.round.setup().info.share.with_keys(&due))
}

fn mark(play: &mut Play, press: &Press) -> Result<bool> {
    // Solving one board may bring the next into view, whose rows are then typed as text.
    let has_hidden = (play.view.grids().iter()).any(|grid| grid.state == BoardState::Hidden);
    let is_single = play.view.grids().len() == 1;
    let Typing::Feedback(_, Some(marking)) = &mut play.typing else {
        return Ok(false);
    };
    match press {
        Press::Arrow(Direction::Left) => marking.step(-1),
        Press::Arrow(Direction::Right) => marking.step(1),
        Press::Backspace if play.typed.is_empty() && !marking.is_at_start() => marking.erase(),
        Press::Tile(place) => return Ok(marking.turn_over(*place)),
        Press::Letter(_) | Press::Paste(_) if has_hidden && marking.is_at_end() => {
            return Ok(false);
        }
        Press::Letter(key) => match &**key {
            " " => _ = marking.turn_over(marking.cursor()),
            // These come along with squares that are pasted as keys.
            "\u{fe0e}" | "\u{fe0f}" | "\u{200b}" => {}
            // Where tiles cannot tell a win, as when they lie, it is typed.
            _ if !play.typed.is_empty() => return Ok(false),
            "w" if is_single && !marking.has_kind(key) => return Ok(false),
            _ => marking.write(&play.round.setup().info.share.with_keys(key))?,
        },
        Press::Paste(text) => marking.write(text)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// Whether `press` begins the feedback for a word that is typed in full, and so stands for Enter.
pub fn is_begun_by(play: &Play, press: &Press) -> bool {
    let Some(Marks::Tiles(kinds)) = &play.view.marks else {
        return false;
    };
    let is_whole = play.length() == Some(play.tiles(&play.typed).len());
    (play.is_helping() && play.is_move() && is_whole)
        && match press {
            Press::Paste(_) => true,
            Press::Letter(key) => key == " " || rows_in(kinds, key, 1).is_ok(),
            Press::Tile(place) => place.turn == play.turn(),
            _ => false,
        }
}

/// What has been marked and typed, as `feedback` takes it.
pub fn written(play: &Play) -> String {
    let marked = play.marking().filter(|_| play.typed != WON);
    let marked = marked.map(|marking| marking.written()).unwrap_or_default();
    format!("{marked} {}", play.typed).trim().to_owned()
}
