//! Reading the terminal's events, with the two things that raw mode hides: Ctrl-C, and a paste
//! that arrives as plain keys.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event};

use super::display;
use super::keys::Key;
use crate::board::Press;
use crate::platform::Watch;
use crate::shell::is_share;

/// Keys that follow one another faster than this may be a paste.
const BURST: Duration = Duration::from_millis(10);
/// The most keys that are read ahead.
const LONGEST_BURST: usize = 10_000;
/// How often Ctrl-C is looked for while the shell is busy.
const PATIENCE: Duration = Duration::from_millis(100);

/// The events that have been read ahead.
#[derive(Default)]
pub struct Events(VecDeque<Event>);

impl Events {
    /// The next event, unless `deadline` comes first.
    pub fn next(&mut self, deadline: Option<Instant>) -> io::Result<Option<Event>> {
        let wait = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if self.0.is_empty() && wait.map_or(Ok(true), event::poll)? {
            self.read_burst()?;
        }
        Ok(self.0.pop_front())
    }

    /// Reads an event and the text that follows it at once, as one paste if that is a share.
    fn read_burst(&mut self) -> io::Result<()> {
        let mut text = String::new();
        loop {
            let event = event::read()?;
            match Key::of_key(&event) {
                Some(Key::Press(Press::Char(key))) => text.push(key),
                Some(Key::Press(Press::Enter)) => text.push('\n'),
                _ if event.is_key_release() => {}
                _ => text.clear(),
            }
            self.0.push_back(event);
            if text.is_empty() || self.0.len() > LONGEST_BURST || !event::poll(BURST)? {
                break;
            }
        }
        if is_share(&text) {
            self.0 = [Event::Paste(text)].into();
        }
        Ok(())
    }

    /// Runs `work`, and interrupts it through `watch` if Ctrl-C is pressed meanwhile.
    pub fn heeding_ctrl_c<T>(&mut self, watch: &Watch, work: impl FnOnce() -> T) -> T {
        let (working, ended) = channel::<()>();
        let listen = move || {
            while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                while display::is_open() && event::poll(Duration::ZERO).unwrap_or(false) {
                    self.0.extend(event::read().ok());
                }
                let is_stop = |event| Key::of_key(event) == Some(Key::Press(Press::Leave));
                if let Some(at) = self.0.iter().position(is_stop) {
                    // What was typed ahead of it is called off too.
                    self.0.drain(..at);
                    return watch.interrupt();
                }
            }
        };
        thread::scope(|scope| {
            // Without the thread, a script's time limit still ends the work.
            _ = thread::Builder::new().spawn_scoped(scope, listen);
            let _working = working;
            work()
        })
    }
}
