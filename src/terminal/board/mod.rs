//! The live board in a terminal: it draws the shell's screen, and reports presses.

// Each file imports only from those above it.
mod keys;

mod display;
mod draw;

mod events;

#[cfg(test)]
mod tests;

use std::io;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use self::display::Display;
use self::draw::{Drawn, Pose};
use self::events::Events;
use self::keys::Key;
use super::progress::Progress;
use super::style::Ink;
use crate::board::{Answer, Press};
use crate::engine::Palette;
use crate::error::{Error, Result};
use crate::platform::Watch;
use crate::platform::roomy_thread;
use crate::shell::{Event, Input, Listener, Origin, Shell, Step};

/// How often a turning tile moves on, and work in the background is looked at.
const TICK: Duration = Duration::from_millis(60);
/// A key that takes longer than this may have had a progress bar drawn over the board.
const SLOW: Duration = Duration::from_millis(250);

/// What the board needs of the terminal that it is shown in.
pub struct Setting<'a> {
    pub colour: bool,
    pub progress: &'a Progress,
    /// Interrupts a press that takes long.
    pub watch: Watch,
}

/// Shows the board until the player leaves. What the shell says then goes to `out`.
pub fn play(shell: &mut Shell, setting: &Setting<'_>, out: &mut dyn Listener) -> Result<Step> {
    display::with(|display| run(shell, display, setting, &mut Afterwards(out))).map_err(|cause| {
        Error::new(format!(
            "The terminal cannot show the live board: {cause}. The game goes on at the prompt."
        ))
    })
}

/// The shell says nothing until the board has been left, so its first word ends the display.
struct Afterwards<'a>(&'a mut dyn Listener);

impl Listener for Afterwards<'_> {
    fn hear(&mut self, event: Event, palette: Palette) {
        display::give_back();
        self.0.hear(event, palette);
    }

    fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}

fn run(
    shell: &mut Shell,
    display: &mut Display,
    setting: &Setting<'_>,
    out: &mut dyn Listener,
) -> io::Result<Step> {
    let (mut events, mut pose, mut step) = (Events::default(), Pose::default(), Ok(()));
    let (mut worker, mut next_tick) = (None::<Worker>, Instant::now());
    while let Some(screen) = shell.screen().filter(|_| display::is_open()) {
        if worker.as_ref().map(|worker| worker.job) != screen.job {
            worker = Worker::begin(shell).transpose()?;
        }
        let (colour, palette) = (setting.colour, screen.palette);
        let ink = Ink { colour, palette };
        let drawn: Drawn = display.draw(|buffer| draw::paint(&screen, pose, ink, buffer))?;
        pose.limit(drawn.overflow);
        // With nothing under way it sleeps until the next key.
        let is_turning = screen.game().is_some_and(|game| game.is_turning);
        let due = (is_turning || worker.is_some()).then_some(next_tick);
        let input = match events.next(due)? {
            Some(event) => match Key::of(event, &screen, &drawn.spots) {
                Some(Key::Press(press)) => Input::Press(press),
                other => {
                    match other {
                        Some(Key::Scroll(direction)) => pose.scroll(&screen, direction),
                        Some(Key::Suspend) => display.suspend()?,
                        Some(Key::Repaint) => display.wipe()?,
                        _ => {}
                    }
                    continue;
                }
            },
            None => {
                next_tick = Instant::now() + TICK;
                match worker.as_ref().and_then(|it| it.done.try_recv().ok()) {
                    Some(answer) => Input::Answer(Box::new(answer)),
                    None if pose.turn(&screen) => Input::Press(Press::Turned),
                    None => continue,
                }
            }
        };
        let began = Instant::now();
        step = events.heeding_ctrl_c(&setting.watch, || shell.step(input, Origin::Board, out));
        setting.progress.clear();
        if let Some(after) = shell.screen().filter(|_| display::is_open()) {
            pose.follow(&screen, &after);
            after.clipboard.iter().try_for_each(|it| display.copy(it))?;
            if began.elapsed() > SLOW {
                display.wipe()?;
            }
        }
    }
    Ok(step)
}

/// A thread that does the board's slow work, so that no key waits for it. Dropping it stops that.
struct Worker {
    job: u32,
    watch: Watch,
    done: Receiver<Answer>,
}

impl Worker {
    fn begin(shell: &Shell) -> Option<io::Result<Self>> {
        let (job, watch, (sender, done)) = (shell.job()?, Watch::default(), channel());
        let session = shell.session().hearing(&watch);
        let worker = Self {
            job: job.number,
            watch,
            done,
        };
        let thread = roomy_thread().spawn(move || _ = sender.send(job.run(&session)));
        Some(thread.map(|_| worker))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.watch.interrupt();
    }
}
