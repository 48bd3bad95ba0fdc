//! From a press to the shell's commands, and from their replies to the next state.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::adviser::{Job, reply_to};
use super::keys::Press;
use super::state::{Advice, Game, Menu, Reveal, State, Typing};
use super::{draw, helping};
use crate::config::settings;
use crate::engine::{Block, Checked, Reply, Status, Tone};
use crate::error::{Error, Result, fail};
use crate::play::{Occasion, Round, transcript};
use crate::shell::{Asking, Event, Input, Origin, Shell, quote};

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

/// The board, with the shell that it drives.
pub struct Board<'s> {
    pub state: State,
    shell: &'s mut Shell,
    /// The hint or the review that is being worked out.
    job: Option<Job>,
    /// A press that was questioned, and is obeyed if it comes again at once.
    questioned: Option<Press>,
}

impl<'s> Board<'s> {
    /// The board of the running game, or the menu if none is being played.
    pub fn open(shell: &'s mut Shell) -> Self {
        let mut board = Self {
            state: State::default(),
            shell,
            job: None,
            questioned: None,
        };
        match board.shell.session().round().map(Round::status) {
            Ok(Status::Playing) => board.show_running(),
            _ => board.show_menu(),
        }
        board
    }

    /// The game as the prompt shows it, with its squares if it is over.
    pub fn close(self) -> Vec<Event> {
        let (Some(game), Ok(mut reply)) = (self.state.game, self.shell.look()) else {
            return Vec::new();
        };
        if let Some(ending) = game.ending.filter(|ending| !ending.has_next) {
            reply
                .blocks
                .extend([Block::Gap, Block::picture(ending.share)]);
        }
        vec![Event::Text(reply.blocks)]
    }

    /// Whether anything will change without a key.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || (self.state.game.as_ref()).is_some_and(|game| game.reveal.is_some())
    }

    /// Turns a tile further, and takes what has been worked out.
    pub fn tick(&mut self) {
        let Some(game) = &mut self.state.game else {
            return;
        };
        let rows = game.view.grids().iter().filter_map(|grid| grid.rows.last());
        let tiles = rows.map(|row| row.cells.len()).max().unwrap_or(0);
        game.reveal.iter_mut().for_each(|reveal| reveal.ticks += 1);
        game.reveal.take_if(|reveal| reveal.ticks > 2 * tiles + 1);
        let Some(result) = self.job.as_ref().and_then(Job::result) else {
            return;
        };
        self.job = None;
        match (&mut game.ending, &mut game.advice) {
            (Some(ending), _) => ending.review = Some(result),
            (None, Some(advice)) => {
                advice.hint = Some(result);
                if advice.is_awaited && game.typed.is_empty() && matches!(game.typing, Typing::Move)
                {
                    suggest(game);
                }
            }
            (None, None) => {}
        }
    }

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
            game.is_refused = false;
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
                    self.show_next();
                }
            }
            Press::Undo => self.play(":undo".to_owned(), None)?,
            _ if game.shown_ending().is_some() => return self.press_at_end(&press),
            Press::GiveUp if is_insisted => {
                let mut lost = game.round.clone();
                lost.give_up()?;
                self.play(":giveup".to_owned(), Some(lost))?;
            }
            Press::GiveUp => {
                *notice = Some((
                    Tone::Strong,
                    "Ctrl-G again gives up, and shows the answer.".to_owned(),
                ));
                self.questioned = Some(press);
            }
            Press::Char('!') if takes_signs => self.ask_for_clue()?,
            Press::Tab if is_move && game.advice.is_some() => suggest(game),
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
                self.play(":undo".to_owned(), None)?;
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

    fn game(&mut self) -> Result<&mut Game> {
        (self.state.game.as_mut()).ok_or_else(|| Error::new("No game is running."))
    }

    /// Runs one command, as the prompt would.
    fn run(&mut self, line: String) -> Result<Reply> {
        let reply = reply_to(self.shell, line, Origin::Board)?;
        if self
            .shell
            .prompt()
            .is_some_and(|prompt| prompt.asking != Asking::Command)
        {
            _ = self
                .shell
                .step(Input::Cancelled, Origin::Board, &mut Vec::new());
            fail!(
                "This game asks for its secret first. Leave with Esc, and type `play` and its name."
            );
        }
        Ok(reply)
    }

    /// Runs a command that begins a game.
    fn begin(&mut self, line: String) -> Result<()> {
        let reply = self.run(line)?;
        self.state.menu = None;
        self.show(&reply, None)
    }

    /// Plays what has been typed. A word that the list lacks has to be insisted on.
    fn guess(&mut self, is_insisted: bool) -> Result<()> {
        let game = self.game()?;
        let typed = game.typed.trim().to_owned();
        game.is_refused = true;
        if let Checked::Unlisted(guess) = game.round.check(&typed, is_insisted)? {
            let guess = game.round.capitals(&guess);
            self.questioned = Some(Press::Enter);
            fail!("{guess} is not in the word list. Enter again plays it anyway.");
        }
        let mut after = game.round.clone();
        after.guess(&typed, &[], is_insisted)?;
        let force = if is_insisted { " --force" } else { "" };
        self.play(format!(":guess {}{force}", quote(&typed)), Some(after))
    }

    fn give_feedback(&mut self) -> Result<()> {
        for line in helping::commands(self.game()?)? {
            self.play(line, None)?;
        }
        Ok(())
    }

    fn ask_for_clue(&mut self) -> Result<()> {
        self.run(":clue".to_owned())?;
        self.game()?.round = self.shell.session().round()?.clone();
        Ok(())
    }

    /// Runs a command that changes the running game; if it is a move, into `after`.
    fn play(&mut self, line: String, after: Option<Round>) -> Result<()> {
        let reply = self.run(line)?;
        let before = self.state.game.take();
        let is_move = after.is_some();
        self.show(&reply, after)?;
        let (Some(before), Some(game)) = (before, &mut self.state.game) else {
            return Ok(());
        };
        if game.notes.is_empty() && game.ending.is_none() {
            game.notes = before.notes;
        }
        if is_move && game.round.history().len() > before.round.history().len() {
            let verdict = (game.view.verdict.clone()).filter(|_| game.ending.is_none());
            self.state.notice = self.state.notice.take().or(verdict);
            let moves = game.settings.text(settings::MOTION) != Some("off")
                && !game.view.grids().is_empty();
            game.reveal = moves.then_some(Reveal {
                ticks: 0,
                keyboard: before.view.keyboard,
            });
        }
        Ok(())
    }

    /// Shows the game that `reply` is about. If the shell has gone on to another, that is `after`.
    fn show(&mut self, reply: &Reply, after: Option<Round>) -> Result<()> {
        let running = self.shell.session().round()?.clone();
        let finished = after.filter(|after| !Arc::ptr_eq(after.setup(), running.setup()));
        let remark = reply
            .fields
            .get("remark")
            .and_then(|remark| remark.as_str());
        let mut notes = self.news(reply, finished.iter().chain([&running]));
        notes.retain(|(_, text)| Some(&**text) != remark);
        let warning = (!reply.warnings.is_empty()).then(|| (Tone::Bad, reply.warnings.join(" ")));
        self.state.notice = warning.or(remark.map(|remark| (Tone::Strong, remark.to_owned())));
        (self.state.scroll.rows, self.job) = (0, None);

        let has_next = finished.is_some();
        let mut game = Game::new(finished.unwrap_or(running), self.shell.settings());
        game.notes = notes;
        match &mut game.ending {
            Some(ending) if has_next => ending.has_next = true,
            Some(ending) => {
                ending.tally = self.shell.tally();
                self.job = Some(Job::begin(self.shell, ":review"));
            }
            None => {}
        }
        let wants_advice = game.is_helping() && game.ending.is_none();
        self.state.game = Some(game);
        if wants_advice {
            self.work_out_advice();
        }
        Ok(())
    }

    /// The paragraphs of `reply` that do not merely tell how `rounds` look.
    fn news<'r>(
        &self,
        reply: &Reply,
        rounds: impl Iterator<Item = &'r Round>,
    ) -> Vec<(Tone, String)> {
        let paragraph = |block: &Block| match block {
            Block::Text(tone, text) => Some((*tone, text.clone())),
            _ => None,
        };
        let shown = |round| {
            [Occasion::Opening, Occasion::Move]
                .map(|occasion| transcript::of(round, occasion, false, self.shell.settings()))
        };
        let known: Vec<_> = rounds
            .flat_map(shown)
            .flatten()
            .filter_map(|block| paragraph(&block))
            .collect();
        reply
            .blocks
            .iter()
            .filter_map(paragraph)
            .filter(|text| !known.contains(text))
            .collect()
    }

    fn show_running(&mut self) {
        // It fails only if there is no game, and then any key leaves.
        _ = self.shell.look().and_then(|reply| self.show(&reply, None));
    }

    /// Goes on to the game that the shell has begun meanwhile, with what it said of that.
    fn show_next(&mut self) {
        let said = self
            .state
            .game
            .take()
            .map(|game| game.notes)
            .unwrap_or_default();
        self.show_running();
        if let Some(game) = self
            .state
            .game
            .as_mut()
            .filter(|game| game.notes.is_empty())
        {
            game.notes = said;
        }
    }

    fn show_menu(&mut self) {
        self.state.menu = Some(Menu {
            offers: self.shell.offers(),
            chosen: 0,
        });
    }

    fn work_out_advice(&mut self) {
        let Some(game) = &mut self.state.game else {
            return;
        };
        game.advice = Some(Advice::new(&game.round));
        let is_due = game.round.pending().is_none();
        self.job = is_due.then(|| Job::begin(self.shell, ":hint"));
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

/// Types the best move, or the one after that which is typed.
fn suggest(game: &mut Game) {
    let Some(advice) = &mut game.advice else {
        return;
    };
    advice.is_awaited = advice.hint.is_none();
    let moves = advice.moves();
    let next = moves
        .iter()
        .position(|guess| *guess == game.typed)
        .map_or(0, |typed| (typed + 1) % moves.len());
    if let Some(guess) = moves.get(next) {
        game.typed = (*guess).to_owned();
    }
}
