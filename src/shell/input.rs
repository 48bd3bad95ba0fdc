//! Where lines come from: the prompt, a pipe, `-c`, or files that replay other files.

use std::path::{Path, PathBuf};

use super::{Asking, Completer, Shell, Typed};
use crate::config::Base;
use crate::engine::Block;
use crate::error::{Error, Result, fail};
use crate::words::text::{self, LONGEST_LINE};

/// How deep replays may nest.
const DEEPEST_REPLAY: usize = 32;
/// How a command file that `save` wrote names its format.
pub const FORMAT_LINE: &str = "# wordsh commands, format ";
/// The format that `save` writes.
pub const FORMAT: u32 = 1;

/// Where the line that is running came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A person typed it.
    Prompt,
    /// A file, a pipe or the command line gave it.
    File,
    /// A script is running it.
    Script,
}

/// Lines that are being run.
pub struct Frame {
    /// As it was typed, and as the file system knows it; none for `-c`.
    file: Option<(PathBuf, PathBuf)>,
    lines: Vec<String>,
    /// How many lines have been given out.
    read: usize,
}

impl Frame {
    /// The commands of `-c`.
    pub fn of_text(text: &str) -> Self {
        Self {
            file: None,
            lines: text.lines().map(str::to_owned).collect(),
            read: 0,
        }
    }
}

impl Shell<'_> {
    /// A command file, unless running it would go round in circles.
    pub(super) fn frame_of_file(&self, path: &Path) -> Result<Frame> {
        let text = text::read(path)?;
        let name = path.display();
        let format = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix(FORMAT_LINE)?.trim().parse().ok());
        if format.is_some_and(|format: u32| format > FORMAT) {
            fail!("{name} was saved by a newer wordsh. Update wordsh to replay it.");
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self
            .frames
            .iter()
            .flat_map(|frame| &frame.file)
            .any(|(_, running)| *running == real)
        {
            fail!(
                "{name} is already being replayed, and this cycle would never end. Remove this `replay`."
            );
        }
        if self.frames.len() >= DEEPEST_REPLAY {
            fail!("Replays nest at most {DEEPEST_REPLAY} deep. Merge some of the files.");
        }
        Ok(Frame {
            file: Some((path.to_owned(), real)),
            ..Frame::of_text(&text)
        })
    }

    /// What paths in the running line are relative to.
    pub(super) fn base(&self) -> Base {
        let file = self.frames.last().and_then(|frame| frame.file.as_ref());
        file.map_or(Base::here(), |(path, _)| Base::beside(path))
    }

    /// `FILE:LINE` of the running line, unless it was typed or given with `-c`.
    pub(super) fn place(&self) -> Option<String> {
        match self.frames.last() {
            Some(Frame {
                file: Some((path, _)),
                read,
                ..
            }) => Some(format!("{}:{read}", path.display())),
            None if self.lines_read > 0 && !self.console.is_interactive() => {
                Some(format!("<stdin>:{}", self.lines_read))
            }
            _ => None,
        }
    }

    /// The next line. A file answers its own questions; those of `-c` go to standard input.
    pub(super) fn next_line(&mut self, prompt: &str, asking: Asking) -> Result<Typed> {
        let frame = self
            .frames
            .last_mut()
            .filter(|frame| asking == Asking::Command || frame.file.is_some());
        let from_person = frame.is_none() && self.console.is_interactive();
        // A program that answers through a pipe must see the question before it is waited for.
        if asking != Asking::Command && !from_person && !self.manner.json {
            self.console.pose(prompt);
        }
        let typed = match frame {
            Some(frame) if frame.read == frame.lines.len() => Typed::End,
            Some(frame) => {
                frame.read += 1;
                Typed::Line(std::mem::take(&mut frame.lines[frame.read - 1]))
            }
            None => {
                self.lines_read += 1;
                self.console
                    .read(prompt, asking, Completer::new(self.session.clone()))?
            }
        };
        self.origin = if from_person {
            Origin::Prompt
        } else {
            Origin::File
        };
        if asking != Asking::Command && !from_person && !self.manner.json {
            let answer = match &typed {
                Typed::Line(line) if asking == Asking::Answer => {
                    self.without_secrets(line).unwrap_or(line.clone())
                }
                _ => String::new(),
            };
            self.show(&[Block::picture([answer])]);
        }
        match typed {
            Typed::Line(line) if line.len() > LONGEST_LINE => Err(Error::new(format!(
                "The line is longer than the limit of {} MB. For a word list, use `load`.",
                LONGEST_LINE >> 20
            ))),
            typed => Ok(typed),
        }
    }

    /// The answer to a question; none at the end of the input.
    pub(super) fn ask(&mut self, question: &str, asking: Asking) -> Result<Option<String>> {
        if self.origin == Origin::Script {
            fail!("A script cannot answer questions. Give the answer as an option.");
        }
        match self.next_line(question, asking)? {
            Typed::Line(answer) if !self.console.is_closed() => Ok(Some(answer)),
            Typed::Cancelled => Err(Error::Interrupted),
            _ => {
                self.input_ended = true;
                Ok(None)
            }
        }
    }
}
