//! The prompt: line editing, recall, Tab, pastes, and keeping secrets off the screen.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, IsTerminal};

use rustyline::error::ReadlineError;
use rustyline::{Behavior, ColorMode, CompletionType, Config};
use unicode_width::UnicodeWidthStr;

use super::helper::{Helper, painted};
use super::main_thread::MainThread;
use super::recall::Recall;
#[cfg(unix)]
use super::signals::restoring;
use super::streams::write_to_screen;
use crate::error::{Error, Result};
use crate::prose::harmless;
use crate::shell::{Asking, Completer, Input, Prompt, is_share};

type Editor = rustyline::Editor<Helper, Recall>;

/// Reads lines from a person.
pub struct LineEditor {
    /// Made on first use, since a run with `-c` or a file may never ask.
    editor: Option<Editor>,
    recall: Recall,
    has_colour: bool,
    main: MainThread,
    /// Whether the terminal can neither edit a line nor wipe one.
    pub is_dumb: bool,
    /// The lines of a paste that have yet to run.
    pasted: VecDeque<String>,
    /// The last prompt, and how many rows it fills with its line.
    last: (String, usize),
    /// Whether a dumb terminal has shown lines that were typed ahead.
    has_shown_more: bool,
    /// Whether the last line has called for a secret on the next.
    expects_secret: bool,
}

impl LineEditor {
    pub fn new(has_colour: bool, main: MainThread) -> Self {
        let term = std::env::var("TERM").unwrap_or_default().to_lowercase();
        Self {
            editor: None,
            recall: Recall::default(),
            has_colour,
            main,
            // The terminals that rustyline does not edit on.
            is_dumb: ["dumb", "cons25", "emacs"].contains(&&*term),
            pasted: VecDeque::new(),
            last: Default::default(),
            has_shown_more: false,
            expects_secret: false,
        }
    }

    /// Whether a person has been asked for a line.
    pub fn is_used(&self) -> bool {
        self.editor.is_some()
    }

    fn take_editor(&mut self) -> Option<Editor> {
        self.editor
            .take()
            .or_else(|| new_editor(self.recall.clone()))
    }

    pub fn read(&mut self, prompt: &Prompt, completer: Completer) -> Result<Input> {
        // If that command has failed, a pasted secret must not run as the next one.
        if self.expects_secret && prompt.asking != Asking::Secret {
            self.drop_paste();
        }
        let input = self.next_line(prompt, completer);
        self.expects_secret = matches!(&input, Ok(Input::Line(line)) if line.contains("--human"));
        input
    }

    fn next_line(&mut self, prompt: &Prompt, completer: Completer) -> Result<Input> {
        let (text, is_secret) = (harmless(&prompt.text), prompt.asking == Asking::Secret);
        if self.pasted.is_empty() {
            let entry = match is_secret && self.is_dumb {
                true => self.read_unechoed(&text),
                false => self.edit(&text, prompt.asking, completer.clone()),
            };
            let entry = match entry {
                Ok(entry) => entry,
                Err(ReadlineError::Interrupted) => return Ok(Input::Cancelled),
                Err(ReadlineError::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {
                    return Err(Error::new(
                        "The terminal sent something that is not UTF-8. Set it to UTF-8, and type the line again.",
                    ));
                }
                // Ctrl-D, or the terminal has gone.
                Err(_) => return Ok(Input::End),
            };
            let shown = format!("{text}{entry}");
            let rows = shown.split('\n').map(|line| line.width() / size().0 + 1);
            self.last = (text.clone(), rows.sum());
            if !entry.contains('\n') || is_share(&entry) {
                return Ok(Input::Line(entry));
            }
            // A paste may hold a secret, so it is wiped, and each line is shown as it is taken.
            self.wipe();
            self.pasted = entry.lines().map(str::to_owned).collect();
        }
        let line = self.pasted.pop_front().unwrap_or_default();
        let mut shown = harmless(if is_secret { "" } else { &line });
        let rows = (text.width() + shown.width()).div_ceil(size().0);
        if self.has_colour && !self.is_dumb && prompt.asking == Asking::Command {
            shown = painted(&shown, &completer);
        }
        write_to_screen(&format!("{text}{shown}\n"));
        self.last = (text, rows);
        Ok(Input::Line(line))
    }

    fn edit(
        &mut self,
        prompt: &str,
        asking: Asking,
        completer: Completer,
    ) -> rustyline::Result<String> {
        let mut editor = self.take_editor().ok_or(ReadlineError::Eof)?;
        self.recall.lines().is_closed = !completer.may_recall();
        editor.set_helper(Some(Helper {
            completer,
            asking,
            recall: self.recall.clone(),
            has_colour: self.has_colour,
            most_lines: if self.is_dumb { 1 } else { size().1 / 2 },
        }));
        let mut prompt = prompt.to_owned();
        if self.is_dumb {
            // There rustyline would write it to standard output, among the results.
            write_to_screen(&std::mem::take(&mut prompt));
        }
        let read = self
            .main
            .run(move || (restoring(|| editor.readline(&prompt)), editor));
        let (entry, editor) = read.ok_or(ReadlineError::Eof)?;
        self.editor = Some(editor);
        self.has_shown_more = self.is_dumb && is_input_waiting();
        entry
    }

    /// Reads with the terminal's own echo off.
    fn read_unechoed(&mut self, prompt: &str) -> rustyline::Result<String> {
        if std::mem::take(&mut self.has_shown_more) {
            self.wipe();
        }
        restoring(|| rpassword::prompt_password(prompt)).map_err(|cause| match cause.kind() {
            ErrorKind::Interrupted => ReadlineError::Interrupted,
            _ => ReadlineError::Eof,
        })
    }

    /// Forgets what was pasted or typed ahead.
    pub fn drop_paste(&mut self) {
        self.pasted.clear();
        // The editor holds what it has read beyond the last line, and only a new one does not.
        if self.is_used() {
            self.editor = new_editor(self.recall.clone());
        }
    }

    pub fn remember(&mut self, line: &str) {
        // A stored line is drawn as it is when it is recalled, so it must not control the terminal.
        let lines: Vec<_> = line.split('\n').map(harmless).collect();
        self.recall.lines().all.push(lines.join("\n"));
    }

    /// Shows `line` in place of the one that was just typed.
    pub fn replace_line(&mut self, line: &str) {
        self.wipe();
        write_to_screen(&harmless(&format!("{}{line}", self.last.0)));
        write_to_screen("\n");
    }

    /// Takes the last entry off the screen. A dumb terminal can only scroll it away.
    fn wipe(&mut self) {
        let rows = std::mem::take(&mut self.last.1);
        write_to_screen(&match self.is_dumb {
            true => "\n".repeat(size().1),
            // Row by row: wiping from the top makes some terminals save the screen to scroll back to.
            false => "\x1b[A\r\x1b[2K".repeat(rows),
        });
    }
}

fn new_editor(history: Recall) -> Option<Editor> {
    // With output redirected, the prompt goes to the terminal and not into the results.
    let behavior = match io::stdout().is_terminal() {
        true => Behavior::Stdio,
        false => Behavior::PreferTerm,
    };
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .behavior(behavior)
        // Only then is the highlighter asked, which hides secrets.
        .color_mode(ColorMode::Forced)
        .build();
    Editor::with_history(config, history).ok()
}

/// The terminal's columns and rows.
fn size() -> (usize, usize) {
    terminal_size::terminal_size().map_or((80, 24), |(width, height)| {
        (width.0.into(), height.0.into())
    })
}

#[cfg(unix)]
fn is_input_waiting() -> bool {
    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use std::os::fd::AsFd;
    let input = io::stdin();
    poll(
        &mut [PollFd::new(input.as_fd(), PollFlags::POLLIN)],
        PollTimeout::ZERO,
    ) == Ok(1)
}

#[cfg(not(unix))]
fn restoring<T>(edit: impl FnOnce() -> T) -> T {
    edit()
}

#[cfg(not(unix))]
fn is_input_waiting() -> bool {
    false
}
