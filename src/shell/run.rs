//! The one loop that runs the prompt, pipes, `-c` and files.

use super::dispatch::Stop;
use super::input::{Frame, Origin};
use super::lexer::{self, Token};
use super::{Asking, Shell, Typed, commands};
use crate::config::settings;
use crate::engine::{Block, Status, Tone};
use crate::error::Error;
use crate::script::is_unfinished;
use crate::store::History;

/// What to run before the prompt, or in its place.
pub enum Launch {
    /// Nothing: read standard input.
    Input,
    /// The lines of `-c`.
    Lines(String),
    /// A command file.
    File(String),
    /// One command, already split into words.
    Command(Vec<String>),
}

/// How the shell ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// All went well.
    Done = 0,
    /// A command failed.
    Failed = 1,
    /// The program was called wrongly.
    Usage = 2,
    /// Ctrl-C ended a run outside the prompt.
    Interrupted = 130,
}

impl Shell<'_> {
    /// Runs `launch`, and then reads standard input if that is all there is or `stay` says so.
    pub fn run(&mut self, launch: Launch, stay: bool) -> Exit {
        let reads_input = stay || matches!(launch, Launch::Input);
        let mut outcome = match launch {
            Launch::Input => Ok(()),
            Launch::Lines(text) => self.run_frame(Frame::of_text(&text)),
            Launch::File(path) => match self.frame_of_file(path.as_ref()) {
                Ok(frame) => self.run_frame(frame).inspect_err(|_| {
                    if self.log.is_empty() && !path.ends_with(".wsh") {
                        self.console.warn(&format!("If {path} is a word list, give the letters and guesses too: `wordsh {path} 5 6`."));
                    }
                }),
                Err(error) => Err(self.report_failure("replay", error)),
            },
            Launch::Command(words) => {
                let words: Vec<_> = words.into_iter().map(Token::plain).collect();
                if let Err(error) = self.check_usage(&words) {
                    self.report_failure(&words[0].text, error);
                    return Exit::Usage;
                }
                self.run_command(&words)
            }
        };
        if reads_input && self.console.is_interactive() {
            self.failed = false;
            self.welcome();
            outcome = self.run_lines();
        } else if reads_input && outcome.is_ok() {
            outcome = self.run_lines();
        }
        match outcome {
            Err(Stop::Interrupted) => Exit::Interrupted,
            Ok(()) if !self.failed => Exit::Done,
            _ => Exit::Failed,
        }
    }

    /// Runs the lines of `frame`.
    pub(super) fn run_frame(&mut self, frame: Frame) -> Result<(), Stop> {
        let origin = self.origin;
        self.frames.push(frame);
        let outcome = self.run_lines();
        self.frames.pop();
        self.origin = origin;
        outcome
    }

    fn run_lines(&mut self) -> Result<(), Stop> {
        let at_prompt = self.frames.is_empty() && self.console.is_interactive();
        while !self.quitting && !self.console.is_closed() {
            let prompt = self.prompt();
            let read = self.next_command_line(&prompt);
            if at_prompt {
                self.session.watch.reset();
            }
            let outcome = match read {
                Ok(Typed::End) => break,
                Ok(Typed::Cancelled) => Err(Stop::Interrupted),
                Ok(Typed::Line(line)) => {
                    self.note_line(&prompt, &line);
                    self.run_line(&line)
                }
                Err(error) => Err(self.report_failure("", error)),
            };
            match outcome {
                Err(_) if at_prompt => self.failed = false,
                Err(Stop::Failed(_)) if self.manner.keep_going => self.failed = true,
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// The next line, joined with those after it while a command says that it goes on.
    fn next_command_line(&mut self, prompt: &str) -> Result<Typed, Error> {
        let mut line = match self.next_line(prompt, Asking::Command)? {
            Typed::Line(line) => line,
            other => return Ok(other),
        };
        while self.continues(&line) {
            match self.next_line("... ", Asking::Command)? {
                Typed::Line(more) => line = format!("{line}\n{more}"),
                Typed::Cancelled => return Ok(Typed::Cancelled),
                Typed::End => break,
            }
        }
        Ok(Typed::Line(line))
    }

    /// Whether `line` ends in code that leaves a bracket open.
    fn continues(&self, line: &str) -> bool {
        let commands = lexer::scan(line, commands::takes_rest).commands;
        matches!(
            commands.last().map(Vec::as_slice),
            Some([name, code]) if commands::takes_rest(&name.text) && is_unfinished(&code.text)
        )
    }

    /// Puts a line in the history or echoes it, and keeps any secret in it out of both.
    pub(super) fn note_line(&mut self, prompt: &str, line: &str) {
        let masked = self.without_secrets(line);
        match (self.origin, masked) {
            _ if line.trim().is_empty() => {}
            (Origin::Prompt, Some(masked)) => self
                .console
                .replace_typed_line(&format!("{prompt}{masked}")),
            (Origin::Prompt, None) => {
                self.console.remember(line);
                self.history.add(line);
                self.store.update(|history: &mut History| history.add(line));
            }
            (_, masked) if self.manner.echo && !self.manner.json && !self.guided => {
                let echoed = format!("{prompt}{}", masked.as_deref().unwrap_or(line));
                self.show(&[Block::Picture(
                    echoed
                        .lines()
                        .map(|line| vec![(Tone::Strong, line.to_owned())])
                        .collect(),
                )]);
            }
            _ => {}
        }
    }

    fn prompt(&self) -> String {
        let Ok(round) = self.session.round() else {
            return "wordsh> ".to_owned();
        };
        let progress = || round.position().progress(round.history().len() + 1);
        let stage = match round.status() {
            Status::Won => "won".to_owned(),
            Status::Lost => "lost".to_owned(),
            Status::Playing if round.pending().is_some() => format!("{} feedback", progress()),
            Status::Playing => progress(),
        };
        format!("{} {stage}> ", round.setup().game)
    }

    fn welcome(&mut self) {
        self.history = self.store.read();
        self.history
            .lines
            .iter()
            .for_each(|line| self.console.remember(line));
        if !self.manner.json && !self.quitting && self.log.is_empty() {
            let game = self
                .session
                .settings
                .text(settings::GAME)
                .unwrap_or_default();
            self.show(&[
                Block::text("For help with today's puzzle: `guess crane`, then `feedback bbybg`, then `hint`."),
                Block::text(format!("To play here: `{game} start`. `games` lists the rest; `resume` picks one up.")),
                Block::text("`help` lists the commands, Tab completes them, and Ctrl-D leaves."),
            ]);
        }
        self.show_store_warnings();
    }
}
