//! The board's state, the screen that shows it, and the orders that change it.

use std::sync::atomic::{AtomicU32, Ordering};

use super::host::{Answer, Finding, Host, Order, Outcome, Request};
use super::play::{Advising, Play};
use super::press::{Direction, Press};
use super::screen::{Action, Content, Ending, Game, Menu, Page, Screen};
use super::speech::Speech;
use super::{feedback, guidance, panels, parts, wording as say};
use crate::config::settings;
use crate::engine::{Options, Palette, Role, Status, Tone};
use crate::error::{Result, SourcePlace};
use crate::play::share;

/// The board. A page lies over the menu, and the menu over the game.
#[derive(Default)]
pub struct Board {
    pub(super) speech: Speech,
    pub(super) play: Option<Play>,
    pub(super) menu: Option<Menu>,
    pub(super) page: Option<Page>,
    pub(super) notice: Option<(Tone, String)>,
    pub(super) fault: Option<SourcePlace>,
    pub(super) clipboard: Option<String>,
    /// A press that was questioned, and is obeyed if it comes again at once.
    pub(super) questioned: Option<Press>,
    /// The keys since the last press of another kind, in case they are a share that is pasted as keys.
    pub(super) keys: String,
    pub(super) is_left: bool,
    job: Option<(u32, Request)>,
}

impl Board {
    /// The board of the game that has just `begun` or is being played, or else the menu.
    pub fn open(begun: Option<Outcome>, host: &mut dyn Host) -> Self {
        let mut board = Self {
            speech: Speech::of(host.settings()),
            ..Self::default()
        };
        let is_playing = (host.running()).is_ok_and(|it| it.status() == Status::Playing);
        let shown = begun.or(is_playing.then(Outcome::default));
        if shown.is_none_or(|outcome| board.show(outcome, host).is_err()) {
            board.show_menu(host);
        }
        board
    }

    /// Whether the player has left it.
    pub fn is_left(&self) -> bool {
        self.is_left
    }

    /// What is to stay of the game on it, if there is one: its squares, once it is over.
    pub fn share(&self) -> Option<&[String]> {
        let ending = self.play.as_ref()?.ending.as_ref();
        Some(ending.map_or(&[], |ending| &ending.share))
    }

    /// The slow work that it waits for, and its number.
    pub fn job(&self) -> Option<(u32, Request)> {
        self.job
    }

    /// Takes what has been worked out, unless the game has moved on since.
    pub fn hear(&mut self, Answer { job, finding }: Answer, host: &mut dyn Host) {
        let (Some(play), Some(_)) = (&mut self.play, self.job.take_if(|it| it.0 == job)) else {
            return;
        };
        match (finding, &mut play.ending, &mut play.advice) {
            (
                Finding::Review {
                    summary,
                    page,
                    rating,
                },
                Some(ending),
                _,
            ) => {
                rating.into_iter().for_each(|rating| host.rate(rating));
                (ending.review, play.review) = (Some(summary), Some(page))
            }
            (_, Some(ending), _) => ending.review = Some(Vec::new()),
            (finding, _, Some(advice)) => {
                advice.hint = Some(finding);
                if advice.is_awaited && play.entry().is_empty() && play.is_move() {
                    play.suggest();
                }
            }
            _ => {}
        }
    }

    pub fn screen(&self, settings: &Options) -> Screen {
        let all = || {
            vec![
                Direction::Up,
                Direction::Down,
                Direction::Left,
                Direction::Right,
            ]
        };
        let (content, arrows) = match (&self.page, &self.menu, &self.play) {
            (None, Some(menu), _) => (Content::Menu(menu.clone()), all()),
            (None, None, Some(play)) => {
                let arrows = (play.cells()).map_or_else(|| feedback::arrows(play), |_| all());
                (Content::Game(Box::new(game(play, settings))), arrows)
            }
            (page, ..) => (Content::Page(page.clone().unwrap_or_default()), Vec::new()),
        };
        Screen {
            content,
            notice: self.notice.clone(),
            fault: self.fault.clone().filter(|_| self.notice.is_some()),
            actions: self.actions(),
            arrows,
            palette: Palette::of(settings),
            language: self.speech,
            job: self.job.map(|(number, _)| number),
            clipboard: self.clipboard.clone(),
        }
    }

    pub(super) fn actions(&self) -> Vec<Action> {
        match (&self.page, &self.menu, &self.play) {
            (None, Some(menu), play) => guidance::in_menu(menu, play.is_some(), self.speech),
            (None, None, Some(play)) => guidance::in_game(play),
            _ => vec![guidance::action(say::BACK, Press::Escape, self.speech)],
        }
    }

    pub(super) fn show_menu(&mut self, host: &mut dyn Host) {
        let offers = host.offers();
        self.menu = Some(Menu { offers, chosen: 0 });
    }

    /// Gives an order that begins a game.
    pub(super) fn begin(&mut self, order: Order, host: &mut dyn Host) -> Result<()> {
        let outcome = host.obey(order)?;
        (self.menu, self.page) = (None, None);
        self.show(outcome, host)
    }

    /// Gives an order that changes the running game.
    pub(super) fn change(&mut self, order: Order, host: &mut dyn Host) -> Result<()> {
        let (outcome, before) = (host.obey(order)?, self.play.take());
        self.show(outcome, host)?;
        let (Some(play), Some(before)) = (&mut self.play, before) else {
            return Ok(());
        };
        play.picking.cursor = before.picking.cursor;
        (0..before.picking.shuffles).for_each(|_| play.shuffle());
        if !play.is_helping() && play.latest() > before.latest() {
            let verdict = play.view.verdict.clone().filter(|_| play.ending.is_none());
            let verdict = verdict.map(|(tone, text)| (tone, self.speech.game_text(&text)));
            self.notice = self.notice.take().or(verdict);
            let turns = play.has_grids() && host.settings().text(settings::MOTION) != Some("off");
            play.turning = turns.then_some(before.view.keyboard);
        }
        Ok(())
    }

    /// Shows the running game with what was said, or first the finished one that it follows.
    pub(super) fn show(&mut self, outcome: Outcome, host: &mut dyn Host) -> Result<()> {
        let said = [
            (Tone::Bad, outcome.warnings),
            (Tone::Strong, outcome.remarks),
        ];
        let said = said.into_iter().find(|(_, texts)| !texts.is_empty());
        self.notice = said.map(|(tone, texts)| (tone, texts.join(" ")));
        self.job = None;
        let has_next = outcome.finished.is_some();
        let round = outcome
            .finished
            .map_or_else(|| host.running().cloned(), Ok)?;
        let play = self.play.insert(Play::new(round, host.settings()));
        let round = &play.round;
        let Some(result) = panels::result(play) else {
            if round.setup().role == Role::Assist {
                self.advise();
            }
            return Ok(());
        };
        let lost = round.revealed().filter(|_| round.status() == Status::Lost);
        (play.missed, play.has_next) = (lost.into_iter().flatten().next(), has_next);
        let explained = |word: &String| {
            let meaning = host.meaning(round, word)?;
            Some(format!("{}: {meaning}", round.capitals(word)))
        };
        // A caption, such as a quiz's, has the clue already.
        let secrets = round.revealed().filter(|_| round.caption().is_empty());
        let ending = play.ending.insert(Ending {
            result,
            meanings: secrets.iter().flatten().filter_map(explained).collect(),
            share: Vec::new(),
            figures: Vec::new(),
            bars: Vec::new(),
            review: has_next.then(Vec::new),
        });
        if !has_next {
            if !round.setup().info.is_test {
                ending.share = share::lines(round, host.settings());
            }
            if let Some(record) = host.record() {
                panels::add_statistics(ending, &record, round.situation().spent(), self.speech);
            }
            play.dailies_left = host.dailies_left();
            self.ask(Request::Review);
        }
        Ok(())
    }

    /// Shows the words left, and asks for the best moves.
    pub(super) fn advise(&mut self) {
        let Some(play) = &mut self.play else { return };
        play.advice = Some(Advising::new(&play.round));
        if play.round.pending().is_none() {
            self.ask(Request::Hint);
        }
    }

    fn ask(&mut self, request: Request) {
        // Shared by all boards, so that none takes a late answer that was meant for another.
        static JOBS: AtomicU32 = AtomicU32::new(1);
        self.job = Some((JOBS.fetch_add(1, Ordering::Relaxed), request));
    }
}

fn game(play: &Play, settings: &Options) -> Game {
    // A clue of several lines has a page.
    let is_shown = |clue: &&String| play.ending.is_none() && !clue.contains('\n');
    let keyboard = parts::keyboard(play);
    let mut keys = keyboard.iter().flatten();
    Game {
        title: play.round.setup().game.to_uppercase(),
        notes: guidance::notes(play),
        caption: play.round.caption().to_vec(),
        clues: Vec::from_iter(play.round.clues().iter().filter(is_shown).cloned()),
        parts: parts::of(play, &play.view.parts, settings),
        marks: play.view.marks.clone(),
        is_right_to_left: (keys.next()).is_some_and(|key| parts::is_right_to_left(&key.text)),
        entry: parts::entry(play),
        keyboard,
        guidance: guidance::next_step(play),
        is_turning: play.turning.is_some(),
        advice: (play.advice.as_ref()).map(|advice| panels::advice(play, advice)),
        ending: play.shown_ending().cloned(),
    }
}
