//! The prompt: line editing, recall and Tab.

use std::collections::VecDeque;
use std::io::{ErrorKind, IsTerminal};
use std::time::Duration;

use rustyline::completion::Pair;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, CompletionType, Config, Context, Editor};
use unicode_width::UnicodeWidthStr;

use crate::error::{Error, Result};
use crate::prose::harmless;
use crate::shell::{Completer, Input};
use crate::store::History;
use crate::watch::Watch;

/// Reads lines from a person.
pub struct LineEditor {
    /// Made on first use, since a run with `-c` or a file may never ask.
    editor: Option<Editor<Helper, MemHistory>>,
    /// The rest of a paste of several lines, which arrives as one string.
    pasted: VecDeque<String>,
    /// The width of each line of the last entry, with its prompt.
    on_screen: Vec<usize>,
    watch: Watch,
}

struct Helper(Completer);

impl rustyline::completion::Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, found) = self.0.complete(&line[..cursor]);
        Ok((
            start,
            found
                .into_iter()
                .map(|one| Pair {
                    display: one.label,
                    replacement: one.replacement,
                })
                .collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Helper {}
impl rustyline::validate::Validator for Helper {}
impl rustyline::Helper for Helper {}

impl LineEditor {
    pub fn new(watch: &Watch) -> Self {
        Self {
            editor: None,
            pasted: VecDeque::new(),
            on_screen: Vec::new(),
            watch: watch.clone(),
        }
    }

    fn editor(&mut self) -> rustyline::Result<&mut Editor<Helper, MemHistory>> {
        let editor = match self.editor.take() {
            Some(editor) => editor,
            None => {
                // With output redirected, the prompt goes to the terminal and not into the results.
                let behavior = if std::io::stdout().is_terminal() {
                    Behavior::Stdio
                } else {
                    Behavior::PreferTerm
                };
                let config = Config::builder().max_history_size(History::CAPACITY)?;
                let config = config
                    .completion_type(CompletionType::List)
                    .behavior(behavior)
                    .build();
                let history = MemHistory::with_config(&config);
                Editor::with_history(config, history)?
            }
        };
        Ok(self.editor.insert(editor))
    }

    pub fn read(&mut self, prompt: &str, completer: Completer) -> Result<Input> {
        if let Some(line) = self.pasted.pop_front() {
            return Ok(Input::Line(line));
        }
        let entry = self.editor().and_then(|editor| {
            editor.set_helper(Some(Helper(completer)));
            editor.readline(prompt)
        });
        match entry {
            Ok(entry) => {
                self.on_screen = format!("{prompt}{entry}")
                    .split('\n')
                    .map(UnicodeWidthStr::width)
                    .collect();
                self.pasted = entry.lines().map(str::to_owned).collect();
                Ok(Input::Line(self.pasted.pop_front().unwrap_or_default()))
            }
            Err(ReadlineError::Interrupted) => Ok(Input::Cancelled),
            Err(ReadlineError::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {
                Err(Error::new(
                    "The terminal sent something that is not UTF-8. Set it to UTF-8, and type the line again.",
                ))
            }
            // Ctrl-D, or the terminal has gone.
            Err(_) => Ok(Input::End),
        }
    }

    /// Reads with the terminal's echo off, which hides the line whatever the colours are.
    pub fn read_secret(&mut self, prompt: &str) -> Input {
        match rpassword::prompt_password(prompt) {
            Ok(secret) => Input::Line(secret),
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {
                // It has raised the signal too; let that land now, and not in the next command.
                (0..100)
                    .take_while(|_| !self.watch.is_interrupted())
                    .for_each(|_| std::thread::sleep(Duration::from_millis(5)));
                Input::Cancelled
            }
            Err(_) => Input::End,
        }
    }

    pub fn remember(&mut self, line: &str) {
        // A stored line is drawn as it is when it is recalled, so it must not control the terminal.
        let line = line
            .split('\n')
            .map(harmless)
            .collect::<Vec<_>>()
            .join("\n");
        _ = self
            .editor()
            .and_then(|editor| editor.add_history_entry(line));
    }

    /// What moves the cursor up over the last entry and wipes it, on a screen this wide.
    pub fn erase_sequence(&mut self, width: usize) -> String {
        let rows = (self.on_screen.drain(..)).map(|columns| columns / width.max(1) + 1);
        // Row by row: wiping from the top of the screen makes some terminals save it to scroll back to.
        "\x1b[A\r\x1b[2K".repeat(rows.sum())
    }
}
