//! Driving the shell: the commands that the board sends, and the state that their replies leave.

use std::sync::Arc;

use super::adviser::{Job, reply_to};
use super::helping;
use super::keys::Press;
use super::state::{Advice, Game, Menu, Reveal, State, Typing};
use crate::config::settings;
use crate::engine::{Block, Checked, Reply, Status, Tone};
use crate::error::{Error, Result, fail};
use crate::play::{Occasion, Round, transcript};
use crate::shell::{Asking, Event, Input, Origin, Shell, quote};

/// The board, with the shell that it drives.
pub struct Board<'s> {
    pub state: State,
    pub(super) shell: &'s mut Shell,
    /// The hint or the review that is being worked out.
    job: Option<Job>,
    /// A press that was questioned, and is obeyed if it comes again at once.
    pub(super) questioned: Option<Press>,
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
                    game.suggest();
                }
            }
            (None, None) => {}
        }
    }

    pub(super) fn game(&mut self) -> Result<&mut Game> {
        (self.state.game.as_mut()).ok_or_else(|| Error::new("No game is running."))
    }

    /// Runs one command, as the prompt would.
    pub(super) fn run(&mut self, line: String) -> Result<Reply> {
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
    pub(super) fn begin(&mut self, line: String) -> Result<()> {
        let reply = self.run(line)?;
        self.state.menu = None;
        self.show(&reply, None)
    }

    /// Plays what has been typed. A word that the list lacks has to be insisted on.
    pub(super) fn guess(&mut self, is_insisted: bool) -> Result<()> {
        let game = self.game()?;
        let typed = game.typed.trim().to_owned();
        game.is_refused = true;
        if let Checked::Unlisted(guess) = game.round.check(&typed, is_insisted)? {
            let guess = game.round.capitals(&guess);
            self.questioned = Some(Press::Enter);
            fail!("{guess} is not in the word list. Enter again plays it anyway.");
        }
        let force = if is_insisted { " --force" } else { "" };
        self.play(format!(":guess {}{force}", quote(&typed)))
    }

    pub(super) fn give_feedback(&mut self) -> Result<()> {
        for line in helping::commands(self.game()?)? {
            self.play(line)?;
        }
        Ok(())
    }

    pub(super) fn ask_for_clue(&mut self) -> Result<()> {
        let reply = self.run(":clue".to_owned())?;
        let round = self.shell.session().round()?.clone();
        // A table has no room under the title.
        let is_table = round.clues().last().is_some_and(|clue| clue.contains('\n'));
        self.state.page = is_table.then_some(reply.blocks);
        self.game()?.round = round;
        Ok(())
    }

    /// Runs a command that changes the running game.
    pub(super) fn play(&mut self, line: String) -> Result<()> {
        let reply = self.run(line)?;
        let Some(before) = self.state.game.take() else {
            return Ok(());
        };
        let goes_on = Arc::ptr_eq(before.round.setup(), self.shell.session().round()?.setup());
        self.show(
            &reply,
            (!goes_on)
                .then(|| finished(&before.round, &reply))
                .flatten(),
        )?;
        let Some(game) = &mut self.state.game else {
            return Ok(());
        };
        if !game.is_helping() && game.round.history().len() > before.round.history().len() {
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

    /// Shows the running game with what `reply` says, or first the `finished` one that it follows.
    fn show(&mut self, reply: &Reply, finished: Option<Round>) -> Result<()> {
        let running = self.shell.session().round()?.clone();
        let warning = (!reply.warnings.is_empty()).then(|| (Tone::Bad, reply.warnings.join(" ")));
        self.state.notice = warning.or_else(|| self.news(reply, finished.iter().chain([&running])));
        (self.state.scroll.rows, self.job) = (0, None);

        let has_next = finished.is_some();
        let mut game = Game::new(finished.unwrap_or(running), self.shell.settings());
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

    /// What `reply` says that the pictures and captions of `rounds` do not.
    fn news<'r>(
        &self,
        reply: &Reply,
        rounds: impl Iterator<Item = &'r Round>,
    ) -> Option<(Tone, String)> {
        let paragraph = |block: &Block| match block {
            Block::Text(_, text) => Some(text.clone()),
            _ => None,
        };
        let mut news: Vec<_> = reply.blocks.iter().filter_map(paragraph).collect();
        for round in rounds {
            let shown = [Occasion::Opening, Occasion::Move]
                .map(|occasion| transcript::of(round, occasion, false, self.shell.settings()));
            let caption = round
                .caption()
                .iter()
                .flatten()
                .map(|(_, text)| text.clone());
            let known: Vec<_> = shown
                .iter()
                .flatten()
                .filter_map(paragraph)
                .chain(caption)
                .collect();
            let known = known.join(" ");
            news.retain(|text| !known.contains(text));
        }
        (!news.is_empty()).then(|| (Tone::Strong, news.join(" ")))
    }

    pub(super) fn show_running(&mut self) {
        // It fails only if there is no game, and then any key leaves.
        _ = self.shell.look().and_then(|reply| self.show(&reply, None));
    }

    pub(super) fn show_menu(&mut self) {
        self.state.menu = Some(Menu {
            offers: self.shell.offers(),
            chosen: 0,
        });
    }

    pub(super) fn work_out_advice(&mut self) {
        let Some(game) = &mut self.state.game else {
            return;
        };
        game.advice = Some(Advice::new(&game.round));
        let is_due = game.round.pending().is_none();
        self.job = is_due.then(|| Job::begin(self.shell, ":hint"));
    }
}

/// The game `before`, as the move or the giving up that `reply` answers has ended it.
fn finished(before: &Round, reply: &Reply) -> Option<Round> {
    let mut round = before.clone();
    match reply.fields.get("history")?.get(before.history().len()) {
        Some(turn) => round
            .play(serde_json::from_value(turn.clone()).ok()?)
            .ok()?,
        None => round.give_up().ok()?,
    }
    Some(round)
}
