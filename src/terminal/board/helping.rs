//! The keys that give and correct feedback, in a game that is played elsewhere.

use super::keys::Press;
use super::state::{Game, Typing};
use crate::engine::{BoardState, Marks, Turn, WON, rows_in};
use crate::error::Result;
use crate::shell::{is_share, quote, written_knowledge};

/// Takes `press` if it marks a tile or chooses a row. False if it means something else.
pub fn press(game: &mut Game, press: &Press) -> Result<bool> {
    let (turn, latest) = (game.turn(), game.round.history().len());
    let may_choose = !game.view.grids().is_empty() && game.round.pending().is_none();
    match press {
        Press::Up if may_choose => game.select(turn.saturating_sub(1)),
        Press::Down if turn < latest => game.select(turn + 1),
        Press::Escape if turn < latest => game.select(latest),
        Press::Tile(place) if may_choose && place.turn < latest && place.turn != turn => {
            game.select(place.turn);
            return mark(game, press);
        }
        _ => return mark(game, press),
    }
    Ok(true)
}

fn mark(game: &mut Game, press: &Press) -> Result<bool> {
    // Solving one board may bring the next into view, whose rows are then typed as text.
    let has_hidden = (game.view.grids().iter()).any(|grid| grid.state == BoardState::Hidden);
    let is_single = game.view.grids().len() == 1;
    let Typing::Feedback(turn, Some(marking)) = &mut game.typing else {
        return Ok(false);
    };
    match press {
        Press::Left => marking.step(-1),
        Press::Right => marking.step(1),
        Press::Backspace if game.typed.is_empty() && !marking.is_at_start() => marking.erase(),
        Press::Tile(place) => return Ok(marking.turn_over(*place)),
        Press::Char(_) | Press::Paste(_) if has_hidden && marking.is_at_end() => return Ok(false),
        Press::Char(' ') => _ = marking.turn_over(marking.cursor()),
        // These come along with squares that are pasted as keys.
        Press::Char('\u{fe0e}' | '\u{fe0f}' | '\u{200b}') => {}
        Press::Char(sign @ ('?' | '!')) => {
            return Ok(!marking.kinds().is_empty() && marking.write(&sign.to_string()).is_ok());
        }
        // Where tiles cannot tell a win, as when they lie, it is typed.
        Press::Char(_) if !game.typed.is_empty() => return Ok(false),
        Press::Char('w') if is_single && rows_in(marking.kinds(), "w", 1).is_err() => {
            return Ok(false);
        }
        Press::Char(key) => marking.write(&key.to_string())?,
        // A whole share has a row for each turn, under its title.
        Press::Paste(share) if is_single && is_share(share) => {
            let mut rows = share
                .lines()
                .filter(|line| rows_in(marking.kinds(), line, 1).is_ok());
            let row = rows.nth(*turn).unwrap_or(share);
            marking.write(row)?;
        }
        Press::Paste(squares) => marking.write(squares)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// Whether `press` begins the feedback for a word that is typed in full, and so stands for Enter.
pub fn begins_feedback(game: &Game, press: &Press) -> bool {
    let Some(Marks::Tiles(kinds)) = &game.view.marks else {
        return false;
    };
    let is_whole = game.is_helping()
        && matches!(game.typing, Typing::Move)
        && game.length() == Some(game.typed_row().cells.len());
    is_whole
        && match press {
            Press::Char(' ') | Press::Paste(_) => true,
            Press::Char(key) => rows_in(kinds, &key.to_string(), 1).is_ok(),
            Press::Tile(place) => place.turn == game.turn(),
            _ => false,
        }
}

/// The commands that give the chosen turn its feedback. The turns after it are taken back and
/// played again, which is tried on a copy first, so that a contradiction loses none of them.
pub fn commands(game: &Game) -> Result<Vec<String>> {
    let marked = game
        .marking()
        .filter(|_| game.typed != WON)
        .map(|marking| marking.written())
        .unwrap_or_default();
    let feedback = format!("{marked} {}", game.typed).trim().to_owned();
    if feedback.is_empty() {
        return Ok(Vec::new());
    }
    let mut lines = Vec::new();
    let mut trial = game.round.clone();
    let later = game
        .round
        .history()
        .get(game.turn() + 1..)
        .unwrap_or_default();
    while trial.history().len() > game.turn() + 1 {
        trial.undo()?;
        lines.push(":undo".to_owned());
    }
    trial.feedback(std::slice::from_ref(&feedback))?;
    lines.push(format!(":feedback {}", quote(&feedback)));
    for Turn { guess, feedback } in later {
        let feedback = feedback.0.join(" / ");
        let fault = format!(
            "That does not go with the later row {}",
            trial.capitals(guess)
        );
        (trial.guess(guess, std::slice::from_ref(&feedback), true))
            .map_err(|error| error.at(fault))?;
        lines.push(format!(
            ":guess {} {} --force",
            quote(guess),
            quote(&feedback)
        ));
        let turns = trial.history().len();
        for known in game
            .round
            .known()
            .iter()
            .filter(|known| known.after == turns)
        {
            trial.replay(&[], std::slice::from_ref(known))?;
            lines.push(written_knowledge(known));
        }
    }
    Ok(lines)
}
