//! The live board as a task of the shell: opening it, handing it presses, and closing it.

use std::mem::take;

use super::board_host::outcome_of;
use super::command::Call;
use super::commands::{ASSIST, START};
use super::context::Context;
use super::dispatch::{self, Outcome};
use super::event::{Code, Event, Input, Listener, Step};
use super::job::Job;
use super::step::{Shell, Task};
use crate::board::{Board, Screen};
use crate::engine::{Block, Options};
use crate::error::Error;
use crate::play::Occasion;

impl Shell {
    /// What a front end is to draw, while the board is open. It then takes presses in place of lines.
    pub fn screen(&self) -> Option<Screen> {
        Some(self.board()?.screen(&self.session().settings))
    }

    /// The slow work that the screen waits for. It holds the game's ID, and so is not for showing.
    pub fn job(&self) -> Option<Job> {
        let (number, request) = self.board()?.job()?;
        Job::new(number, request, self.session())
    }

    pub(super) fn board(&self) -> Option<&Board> {
        match self.tasks.last()? {
            Task::Board(board) => Some(board),
            _ => None,
        }
    }

    /// Runs `play`: begins the game that it names, and leaves the board to be opened.
    pub(super) fn ask_for_board(&mut self, call: Call, out: &mut dyn Listener) -> Step {
        let is_helped = call.options.flag(ASSIST.name);
        let is_new = call.game.is_some() || is_helped || call.game_options != Options::default();
        let game = call.game_meant(self.session())?.clone();
        let command = if is_helped { &ASSIST } else { &START };
        if let Some(obstacle) = obstacle(&self.context) {
            let remedy = format!("Type `{} {}` instead.", game.name, command.name);
            let error = Error::new(obstacle).and(remedy);
            return self.fail(out, call.command.name, Code::Failed, error);
        }
        let start = Call {
            game_options: call.game_options,
            ..Call::bare(command, Some(game))
        };
        match is_new.then(|| dispatch::perform(&mut self.context, start)) {
            None => self.tasks.push(Task::Play(None)),
            Some(Ok(Outcome::Reply(_, reply))) => {
                let outcome = outcome_of(&mut self.context, &reply);
                self.tasks.push(Task::Play(Some(Box::new(outcome))));
            }
            Some(Ok(Outcome::Deferred(start) | Outcome::Replacing(start, _))) => {
                self.tasks.extend([Task::Play(None), Task::Secret(start)])
            }
            Some(Err(failure)) => return self.context.fail(out, failure),
        }
        Ok(())
    }

    /// Hands `input` to the open `board`. Anything but a press or an answer closes it.
    pub(super) fn take_on_board(
        &mut self,
        mut board: Box<Board>,
        input: Input,
        out: &mut dyn Listener,
    ) -> Step {
        let (origin, was_guided) = (self.context.origin, take(&mut self.context.guided));
        let (stays, mut line) = (matches!(input, Input::Press(_) | Input::Answer(_)), None);
        match input {
            Input::Press(press) => board.press(press, &mut self.context),
            Input::Answer(answer) => board.hear(*answer, &mut self.context),
            Input::Line(_) => line = Some(input),
            Input::Cancelled | Input::End => {}
        }
        // An interruption has stopped the press, and is no reason to stop what follows the board.
        self.session().watch.reset();
        if stays && !board.is_left() {
            self.tasks.push(Task::Board(board));
        } else {
            let blocks = self.scrollback(&board).unwrap_or_default();
            self.context.tell(out, Event::Text(blocks));
        }
        self.context.guided = was_guided;
        self.proceed(Ok(()), out)?;
        line.map_or(Ok(()), |line| self.step(line, origin, out))
    }

    /// The board's game as the prompt shows it, with its squares if it is over.
    fn scrollback(&self, board: &Board) -> Option<Vec<Block>> {
        let share = board.share()?;
        let mut blocks = self.context.game_reply(Occasion::Look).ok()?.blocks();
        if !share.is_empty() {
            blocks.extend([Block::Gap, Block::picture(share)]);
        }
        Some(blocks)
    }
}

/// Why the board cannot be shown.
fn obstacle(context: &Context) -> Option<&'static str> {
    match () {
        () if context.run_options.json => Some("`--json` cannot carry the live board."),
        () if !context.run_options.has_screen => {
            Some("The live board needs a terminal for its keys and its screen.")
        }
        () if !context.files.is_empty() => Some("A command file cannot open the live board."),
        () => None,
    }
}
