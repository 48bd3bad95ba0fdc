//! What each press does: on a page, in the menu, in a game, and at its end.

use std::mem::take;

use super::host::{Host, Order};
use super::model::Board;
use super::play::{Play, Typing};
use super::press::{Direction, Press};
use super::screen::{Menu, Page};
use super::{feedback, guidance, wording as say};
use crate::engine::{Block, Checked, Moves, Pick, Tone, Written};
use crate::error::{Error, Result, fail};
use crate::play::share::rows_scored;

impl Board {
    /// Does what `press` asks. What is refused is explained, and left to be edited.
    pub fn press(&mut self, press: Press, host: &mut dyn Host) {
        self.clipboard = None;
        if let Err(error) = self.take(press, host) {
            self.fault = error.place().cloned();
            self.notice = Some(match error {
                Error::Interrupted => (Tone::Strong, say::STOPPED.text(self.speech)),
                error => (Tone::Bad, error.to_string()),
            });
        }
    }

    fn take(&mut self, press: Press, host: &mut dyn Host) -> Result<()> {
        // These follow from other presses, and so leave the notice as it is.
        match (&press, &mut self.play) {
            (Press::Turned, Some(play)) => play.turning = None,
            (Press::Drag(_) | Press::Release, Some(_)) => return self.pick(&press, host),
            _ => return self.take_deliberate(press, host),
        }
        Ok(())
    }

    fn take_deliberate(&mut self, press: Press, host: &mut dyn Host) -> Result<()> {
        let is_insisted = self.questioned.take() == Some(press.clone());
        (self.notice, self.fault) = (None, None);
        if self.is_in_share(&press, host) {
            return Ok(());
        }
        if let Some(play) = &mut self.play {
            // Where words of any length come fast, a letter after a refusal begins the next.
            let is_next = matches!(press, Press::Char(_) | Press::Letter(_) | Press::Cell(_))
                || (matches!(press, Press::Arrow(_)) && play.cells().is_some());
            if take(&mut play.is_refused) && is_next && play.is_move() && !play.has_grids() {
                play.replace_entry("");
            }
            // The key that skips to the end must not also begin the next game.
            let is_over = play.turning.take().is_some() && play.ending.is_some();
            if is_over && (is_next || press == Press::Enter) {
                return Ok(());
            }
        }
        match self.meaning(press) {
            Press::Leave => self.is_left = true,
            Press::Begin(begin) => self.begin(Order::Begin(begin), host)?,
            Press::Arrow(_) if self.page.is_some() => {}
            _ if self.page.is_some() => self.page = None,
            Press::CopyDay => self.copy(host.share_of_the_day()?),
            Press::Statistics => {
                let play = self.play.as_ref().filter(|_| self.menu.is_none());
                self.page = Some(page(
                    host.statistics(play.map(|it| &*it.round.setup().game))?,
                ));
            }
            press if self.menu.is_some() => self.press_in_menu(press, host)?,
            press => self.press_in_game(press, is_insisted, host)?,
        }
        Ok(())
    }

    /// What a character stands for: an action, or itself. A paste gets one kind of line end.
    fn meaning(&self, press: Press) -> Press {
        let key = match press {
            Press::Char(key) => key,
            Press::Paste(text) => return Press::Paste(text.replace('\r', "\n")),
            press => return press,
        };
        let letter = key.to_string();
        let is_covered = self.menu.is_some() || self.page.is_some();
        let typing = (self.play.as_ref()).filter(|it| !is_covered && it.shown_ending().is_none());
        // In a move or feedback of no fixed form, any sign may be text.
        let is_text = typing.is_some_and(|play| {
            play.marking().is_some_and(|it| it.has_kind(&letter))
                || !(play.typed.is_empty() || play.is_move() && play.length().is_some())
        });
        match (self.actions().into_iter()).find(|it| it.shortcut == Some(key)) {
            Some(action) if !is_text => action.press,
            _ if key == 'q' && typing.is_none() && self.page.is_none() => Press::Leave,
            _ => Press::Letter(letter),
        }
    }

    /// Takes `press` if it is part of a share that arrives as plain keys. Its title is known at the
    /// first Enter, when the marks that its digits have made are taken back.
    fn is_in_share(&mut self, press: &Press, host: &mut dyn Host) -> bool {
        let mut keys = take(&mut self.keys);
        let title = keys.lines().next().unwrap_or_default();
        let due = title.split(' ').skip(1).find_map(rows_scored);
        let rows = keys.lines().skip(1).filter(|row| !row.is_empty()).count();
        match press {
            Press::Char(key) => keys.push(*key),
            Press::Enter if due.is_some_and(|due| rows < due) => keys.push('\n'),
            _ => return false,
        }
        self.keys = keys.clone();
        let Some(play) = self.play.as_mut().filter(|_| keys.contains('\n')) else {
            return false;
        };
        play.select(play.turn());
        if !matches!(play.typing, Typing::Feedback(..))
            || self.press_in_game(Press::Paste(keys), false, host).is_err()
        {
            self.notice = Some((Tone::Strong, say::SHARE_IS_COMING.text(self.speech)));
        }
        true
    }

    fn press_in_menu(&mut self, press: Press, host: &mut dyn Host) -> Result<()> {
        let Some(Menu { offers, chosen }) = &mut self.menu else {
            return Ok(());
        };
        let (offer, count) = (offers.get(*chosen), offers.len());
        match (press, offer) {
            (Press::Escape, _) if self.play.is_some() => self.menu = None,
            (Press::Escape, _) => self.is_left = true,
            (_, None) => {}
            (Press::Arrow(Direction::Up), _) => *chosen = (*chosen + count - 1) % count,
            (Press::Arrow(Direction::Down), _) => *chosen = (*chosen + 1) % count,
            (Press::Arrow(Direction::Right), Some(offer)) => {
                let next = (*chosen..count).find(|&at| offers[at].section != offer.section);
                *chosen = next.unwrap_or(0)
            }
            (Press::Arrow(Direction::Left), _) => {
                let section = &offers[(*chosen + count - 1) % count].section;
                *chosen = (offers.iter().position(|it| it.section == *section)).unwrap_or(0)
            }
            (Press::Choose(line), _) => *chosen = line.min(count - 1),
            (Press::Enter, Some(offer)) => {
                let press = offer.press.clone();
                self.take(press, host)?
            }
            (Press::Help, Some(offer)) => self.page = Some(page(host.rules(&offer.game)?)),
            _ => {}
        }
        Ok(())
    }

    fn press_in_game(&mut self, press: Press, insists: bool, host: &mut dyn Host) -> Result<()> {
        let Some(play) = &mut self.play else {
            return Ok(());
        };
        if play.is_helping() && feedback::press(play, &press)? {
            return Ok(());
        }
        let (is_move, is_empty) = (play.is_move(), play.entry().trim().is_empty());
        let is_answer = matches!(play.typing, Typing::Answer);
        match press {
            _ if !play.allows(&press) => {}
            Press::Help => self.page = Some(guidance::help(play, host.id())),
            Press::Escape if is_answer || !play.picking.picked.is_empty() => {
                play.select(play.turn())
            }
            Press::Escape => self.is_left = true,
            Press::Menu => self.show_menu(host),
            Press::Enter if play.has_next => self.show(Default::default(), host)?,
            Press::Letter(key) if play.has_next && key == " " => self.take(Press::Enter, host)?,
            _ if play.has_next => {}
            Press::Undo => self.change(Order::Undo, host)?,
            _ if play.shown_ending().is_some() => self.press_at_end(&press, host)?,
            Press::GiveUp if insists => self.change(Order::GiveUp, host)?,
            Press::GiveUp => {
                self.notice = Some((Tone::Strong, say::CONFIRM_GIVING_UP.text(self.speech)));
                self.questioned = Some(press);
            }
            Press::Clue => {
                host.obey(Order::Clue)?;
                play.round = host.running()?.clone();
                let table = play.round.clues().last().filter(|it| it.contains('\n'));
                self.page = table.map(|table| page(vec![Block::picture(table.lines())]));
            }
            Press::Hint if is_move && play.advice.is_some() => play.suggest(),
            Press::Hint if is_move => {
                host.note_help();
                self.advise();
            }
            Press::Word(word) if is_move => play.offer(&word),
            Press::Shuffle if play.may_shuffle() => play.shuffle(),
            Press::Letter(key) if key == " " && play.may_shuffle() => play.shuffle(),
            _ if is_pick(play, &press) => self.pick(&press, host)?,
            Press::Backspace if is_empty && !play.is_correcting() => {
                let Some(guess) = play.round.pending() else {
                    return Ok(());
                };
                let guess = if play.is_by_letter() { "" } else { guess }.to_owned();
                self.change(Order::Undo, host)?;
                (self.play.iter_mut()).for_each(|play| play.replace_entry(&guess));
            }
            Press::Backspace => play.erase(),
            Press::Enter if !is_move && !is_answer => {
                let (turn, typed) = (play.turn(), feedback::written(play));
                if !typed.is_empty() {
                    self.change(Order::Feedback { turn, typed }, host)?;
                }
            }
            Press::Enter if is_empty && is_move && play.takes_answer() => {
                play.typing = Typing::Answer
            }
            Press::Enter if is_empty => play.typing = Typing::Move,
            Press::Enter => self.guess(insists, host)?,
            _ if feedback::is_begun_by(play, &press) => {
                self.guess(false, host)?;
                if let Some(play) = &mut self.play
                    && !matches!(&press, Press::Letter(key) if key == " ")
                {
                    feedback::press(play, &press)?;
                }
            }
            Press::Letter(key) if is_move && play.is_by_letter() && key != " " => {
                play.replace_entry(&key);
                let played = self.guess(false, host);
                self.play.iter_mut().for_each(|play| play.typed.clear());
                played?;
            }
            Press::Letter(key) => play.add(&key)?,
            Press::Paste(text) => {
                if is_move && play.takes_answer() {
                    play.typing = Typing::Answer;
                }
                play.add(&Vec::from_iter(text.split_whitespace()).join(" "))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn press_at_end(&mut self, press: &Press, host: &mut dyn Host) -> Result<()> {
        match press {
            Press::Copy => self.copy(self.share().unwrap_or_default().join("\n")),
            Press::Review => {
                self.page = (self.play.as_ref()).and_then(|play| play.review.clone().map(page))
            }
            Press::Enter => self.begin(Order::Again, host)?,
            _ => {}
        }
        Ok(())
    }

    fn copy(&mut self, text: String) {
        self.notice = Some((Tone::Good, say::COPIED.text(self.speech)));
        self.clipboard = Some(text);
    }

    /// Takes a press on the cells, and plays the move that it may complete.
    fn pick(&mut self, press: &Press, host: &mut dyn Host) -> Result<()> {
        let Some(play) = &mut self.play else {
            return Ok(());
        };
        let (Some(cells), picking) = (play.cells().cloned(), &mut play.picking) else {
            return Ok(());
        };
        let mut is_move = false;
        match (press, picking.cursor) {
            (Press::Arrow(direction), _) => picking.step(&cells, *direction),
            (Press::Drag(place), _) => picking.drag(&cells, *place),
            (Press::Release, _) => is_move = picking.release(&cells),
            (Press::Cell(place), _) => is_move = picking.press(&cells, *place, self.speech)?,
            (_, Some(cursor)) => is_move = picking.pick(&cells, cursor, self.speech)?,
            (_, None) => {}
        }
        // Picked letters go on from typed ones, but picked places are a move of their own.
        if cells.written == Written::Places && !picking.picked.is_empty() {
            play.typed.clear();
        }
        if is_move {
            self.guess(false, host)
        } else {
            Ok(())
        }
    }

    /// Plays the entry. A word that the list lacks has to be insisted on.
    fn guess(&mut self, is_forced: bool, host: &mut dyn Host) -> Result<()> {
        let Some(play) = &mut self.play else {
            return Ok(());
        };
        let typed = play.entry().trim().to_owned();
        play.replace_entry(&typed);
        play.is_refused = true;
        let length = play.length().filter(|&it| it > play.tiles(&typed).len());
        if let Some(length) = length.filter(|_| play.is_dubbed()) {
            fail!("{}", say::TOO_SHORT.with(self.speech, &[&length]));
        }
        // Several words may be several moves, which only the shell can tell.
        let are_several =
            play.round.setup().info.moves == Moves::Words && typed.contains([' ', ',']);
        let checked = (!are_several).then(|| play.round.check(&typed, is_forced));
        if let Some(Err(_) | Ok(Checked::Unlisted(_))) = checked {
            host.note_refused(&typed);
        }
        if let Some(Checked::Unlisted(guess)) = checked.transpose()? {
            self.questioned = Some(Press::Enter);
            fail!(
                "{}",
                say::UNLISTED.with(self.speech, &[&play.round.capitals(&guess)])
            );
        }
        self.change(Order::Guess { typed, is_forced }, host)
    }
}

fn page(blocks: Vec<Block>) -> Page {
    let keys = Vec::new();
    Page { blocks, keys }
}

/// Whether `press` is meant for the cells. Space picks the one under the cursor, and so does Enter
/// unless it has a move to play.
fn is_pick(play: &Play, press: &Press) -> bool {
    let Some(cells) = play.cells() else {
        return false;
    };
    let has_move = match cells.pick {
        Pick::Count(_) | Pick::Line => play.picking.is_whole(cells),
        _ => !play.entry().is_empty(),
    };
    match press {
        Press::Arrow(_) | Press::Cell(_) => true,
        Press::Letter(key) => play.picking.cursor.is_some() && key == " ",
        Press::Enter => play.picking.cursor.is_some() && !has_move,
        _ => false,
    }
}
