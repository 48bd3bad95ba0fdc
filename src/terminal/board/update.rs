//! What each press does: in the menu, in a game, and at its end.

use unicode_segmentation::UnicodeSegmentation;

use super::driver::Board;
use super::keys::Press;
use super::state::{Game, Menu, State, Typing};
use super::{draw, helping};
use crate::engine::Tone;
use crate::error::{Result, fail};

/// The most bytes that a move or its feedback may have.
const LONGEST_ENTRY: usize = 2000;
/// How many rows a page key or the wheel scrolls.
const SCROLL_STEP: usize = 3;

/// What only the terminal can do.
#[derive(Debug, PartialEq, Eq)]
pub enum Errand {
    Leave,
    Suspend,
    Repaint,
    Copy(String),
}

impl Board<'_> {
    /// Does what `press` asks. What is refused is explained, and left to be edited.
    pub fn press(&mut self, press: Press) -> Option<Errand> {
        let is_insisted = self.questioned.take() == Some(press.clone());
        let State {
            game,
            menu,
            page,
            notice,
            scroll,
        } = &mut self.state;
        *notice = None;
        if let Some(game) = game {
            // Where words of any length come fast, a letter after a refusal begins the next.
            let is_free = game.view.grids().is_empty() && matches!(game.typing, Typing::Move);
            if std::mem::take(&mut game.is_refused) && is_free && matches!(press, Press::Char(_)) {
                game.typed.clear();
            }
            // The key that skips to the end must not also begin the next game.
            if game.reveal.take().is_some()
                && game.ending.is_some()
                && matches!(press, Press::Enter | Press::Char(_))
            {
                return None;
            }
        }
        let done = match press {
            Press::Quit => return Some(Errand::Leave),
            Press::Suspend => return Some(Errand::Suspend),
            Press::Repaint => return Some(Errand::Repaint),
            _ if page.is_some() => {
                match press {
                    Press::Up | Press::PageUp => {
                        scroll.rows = scroll.rows.saturating_sub(SCROLL_STEP)
                    }
                    Press::Down | Press::PageDown => scroll.rows += SCROLL_STEP,
                    _ => (*page, scroll.rows) = (None, 0),
                }
                return None;
            }
            _ if menu.is_some() => self.press_in_menu(press),
            _ => self.press_in_game(press, is_insisted),
        };
        done.unwrap_or_else(|error| {
            self.state.notice = Some((Tone::Bad, error.to_string()));
            None
        })
    }

    fn press_in_menu(&mut self, press: Press) -> Result<Option<Errand>> {
        let Some(Menu { offers, chosen }) = &mut self.state.menu else {
            return Ok(None);
        };
        let (offer, last) = (offers[*chosen].clone(), offers.len() - 1);
        match press {
            Press::Up => *chosen = chosen.checked_sub(1).unwrap_or(last),
            Press::Down | Press::Tab => *chosen = (*chosen + 1) % offers.len(),
            Press::PageUp => *chosen = chosen.saturating_sub(SCROLL_STEP),
            Press::PageDown => *chosen = last.min(*chosen + SCROLL_STEP),
            Press::Offer(clicked) => {
                *chosen = clicked;
                return self.press_in_menu(Press::Enter);
            }
            Press::Enter => self.begin(offer.command)?,
            Press::Char('t') => self.begin(format!(":{} start --daily", offer.game))?,
            Press::Char('a') => self.begin(format!(":{} assist", offer.game))?,
            Press::Char('?') | Press::Help => {
                self.state.page = Some(self.run(format!(":help {}", offer.game))?.blocks)
            }
            Press::Escape if self.state.game.is_some() => self.state.menu = None,
            Press::Escape | Press::Char('q') => return Ok(Some(Errand::Leave)),
            _ => {}
        }
        Ok(None)
    }

    fn press_in_game(&mut self, press: Press, is_insisted: bool) -> Result<Option<Errand>> {
        let State {
            game: Some(game),
            scroll,
            notice,
            ..
        } = &mut self.state
        else {
            return Ok(Some(Errand::Leave));
        };
        if game.is_helping() && helping::press(game, &press)? {
            return Ok(None);
        }
        let is_move = matches!(game.typing, Typing::Move);
        // In a move or feedback of no fixed form, these two signs may be text.
        let takes_signs = game.typed.is_empty() || is_move && game.length().is_some();
        match press {
            Press::Help => self.state.page = Some(draw::help(game)),
            Press::Char('?') if takes_signs => self.state.page = Some(draw::help(game)),
            Press::Escape if matches!(game.typing, Typing::Answer) => game.select(game.turn()),
            Press::Escape => return Ok(Some(Errand::Leave)),
            Press::Menu => self.show_menu(),
            Press::Up | Press::PageUp => scroll.rows += SCROLL_STEP,
            Press::Down | Press::PageDown => scroll.rows = scroll.rows.saturating_sub(SCROLL_STEP),
            Press::Left => scroll.boards = scroll.boards.saturating_sub(SCROLL_STEP),
            Press::Right => scroll.boards += SCROLL_STEP,
            _ if game.ending.as_ref().is_some_and(|ending| ending.has_next) => {
                if matches!(press, Press::Enter | Press::Char(' ')) {
                    self.show_running();
                }
            }
            Press::Undo => self.play(":undo".to_owned())?,
            _ if game.shown_ending().is_some() => return self.press_at_end(&press),
            Press::GiveUp if is_insisted => self.play(":giveup".to_owned())?,
            Press::GiveUp => {
                *notice = Some((
                    Tone::Strong,
                    "Ctrl-G again gives up, and shows the answer.".to_owned(),
                ));
                self.questioned = Some(press);
            }
            Press::Char('!') if takes_signs => self.ask_for_clue()?,
            Press::Tab if is_move && game.advice.is_some() => game.suggest(),
            Press::Tab if is_move => {
                self.shell.note_help();
                self.work_out_advice();
            }
            Press::Word(word) if is_move => game.typed = word,
            Press::Backspace
                if game.typed.is_empty()
                    && game.round.pending().is_some()
                    && !game.is_correcting() =>
            {
                let guess = game
                    .round
                    .pending()
                    .filter(|_| !game.is_by_letter())
                    .unwrap_or_default()
                    .to_owned();
                self.play(":undo".to_owned())?;
                self.game()?.typed = guess;
            }
            Press::Backspace => {
                let last = game.typed.grapheme_indices(true).next_back();
                game.typed.truncate(last.map_or(0, |(at, _)| at));
            }
            Press::Enter if !is_move && !matches!(game.typing, Typing::Answer) => {
                self.give_feedback()?
            }
            Press::Enter if game.typed.trim().is_empty() => {
                game.typing = if is_move && game.is_by_letter() {
                    Typing::Answer
                } else {
                    Typing::Move
                };
            }
            Press::Enter => self.guess(is_insisted)?,
            _ if helping::begins_feedback(game, &press) => {
                self.guess(false)?;
                let game = self.game()?;
                if game.marking().is_some() && press != Press::Char(' ') {
                    helping::press(game, &press)?;
                }
            }
            Press::Char(letter) if is_move && game.is_by_letter() => {
                game.typed = letter.to_string();
                let played = if letter == ' ' {
                    Ok(())
                } else {
                    self.guess(false)
                };
                self.game()?.typed.clear();
                played?;
            }
            Press::Char(letter) => add_text(game, &letter.to_string())?,
            Press::Paste(text) => {
                if is_move && game.is_by_letter() {
                    game.typing = Typing::Answer;
                }
                add_text(game, &text.split_whitespace().collect::<Vec<_>>().join(" "))?;
            }
            _ => {}
        }
        Ok(None)
    }

    fn press_at_end(&mut self, press: &Press) -> Result<Option<Errand>> {
        let State {
            game:
                Some(Game {
                    ending: Some(ending),
                    ..
                }),
            notice,
            page,
            ..
        } = &mut self.state
        else {
            return Ok(None);
        };
        match (press, &ending.review) {
            (Press::Char('c'), _) => {
                *notice = Some((
                    Tone::Good,
                    "Copied, if your terminal allows it. Esc prints the squares too.".to_owned(),
                ));
                return Ok(Some(Errand::Copy(ending.share.join("\n"))));
            }
            (Press::Char('r'), Some(review)) => *page = Some(review.clone()?.blocks),
            (Press::Char('m'), _) => self.show_menu(),
            (Press::Char('q'), _) => return Ok(Some(Errand::Leave)),
            (Press::Enter, _) => self
                .shell
                .again()
                .map_or(Ok(()), |again| self.begin(again))?,
            _ => {}
        }
        Ok(None)
    }
}

/// Adds `text` to what is typed, as far as a move has room.
fn add_text(game: &mut Game, text: &str) -> Result<()> {
    let length = game
        .length()
        .filter(|_| matches!(game.typing, Typing::Move));
    if text == " " && (length.is_some() || game.typed.is_empty()) {
        return Ok(());
    }
    let before = game.typed.len();
    game.typed.push_str(text);
    if game.typed.len() > LONGEST_ENTRY
        || length.is_some_and(|length| game.typed_row().cells.len() > length)
    {
        game.typed.truncate(before);
        if text.chars().count() > 1 {
            fail!(
                "What you pasted is longer than a move. Type the word first, and then paste its squares."
            );
        }
    }
    Ok(())
}
