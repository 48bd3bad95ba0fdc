//! The loop that feeds the shell from the program's arguments, a pipe or the prompt.

use super::commands::takes_rest;
use super::complete::Completer;
use super::dispatch::check_usage;
use super::event::{Asking, Code, Event, Input, Listener, Origin, Prompt, Step};
use super::lexer::Token;
use super::step::{Shell, Task};
use crate::config::settings;
use crate::engine::Block;
use crate::error::Result;
use crate::store::History;

/// Standard input, output and error.
pub trait Console: Listener {
    /// Whether a person is typing at a terminal.
    fn is_interactive(&self) -> bool;

    /// Reads a line of standard input; `prompt` is shown only on a terminal.
    fn read(&mut self, prompt: &Prompt, completer: Completer) -> Result<Input>;

    /// Draws the shell's screen and hands it presses, until the player leaves. Gives the last step.
    fn play(&mut self, shell: &mut Shell) -> Result<Step>;
}

/// What to run before the prompt, or in its place.
pub enum Launch {
    /// Nothing: read standard input.
    Input,
    /// The lines of `-c`.
    Lines(String),
    /// A command file, and its arguments.
    File(String, Vec<String>),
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

impl Shell {
    /// Runs `launch`, and then reads standard input if that is all there is or `stay` says so.
    pub fn run(&mut self, launch: Launch, stay: bool, console: &mut dyn Console) -> Exit {
        let reads_input = stay || matches!(launch, Launch::Input);
        let (mut lines_read, is_bare) = (0, matches!(launch, Launch::Input));
        // Only a warning, since a strategy's file may move and `hint` alone needs it.
        if let Err(error) = self.session().strategy(None) {
            let warning = format!("The `strategy` in games.toml will not work. {error}");
            self.context.tell(console, Event::Warning(warning));
        }
        let mut step = match launch {
            Launch::Input => Ok(()),
            Launch::Lines(text) => self.feed(Some(&text), &mut lines_read, console),
            Launch::File(path, arguments) => self.launch_file(&path, &arguments, console),
            Launch::Command(words) => {
                let words = match words.split_first() {
                    Some((name, code @ [_, ..])) if takes_rest(name) => {
                        vec![name.clone(), code.join(" ")]
                    }
                    _ => words,
                };
                let words: Vec<_> = words.into_iter().map(Token::plain).collect();
                if let Err(error) = check_usage(&self.context, &words) {
                    _ = self.fail(console, &words[0].text, Code::BadUsage, error);
                    return Exit::Usage;
                }
                let origin = match console.is_interactive() {
                    true => Origin::Prompt,
                    false => Origin::File,
                };
                (self.step_words(words, origin, console))
                    .and_then(|()| self.feed(Some(""), &mut lines_read, console))
            }
        };
        if reads_input && console.is_interactive() {
            self.welcome(console);
            if is_bare {
                self.run_init(console);
            }
            _ = self.feed(None, &mut lines_read, console);
            return Exit::Done;
        }
        if reads_input && step.is_ok() {
            step = self.feed(None, &mut lines_read, console);
        }
        match step {
            Err(failure) if failure.error.code() == Code::Interrupted => Exit::Interrupted,
            Ok(()) if !self.failed => Exit::Done,
            _ => Exit::Failed,
        }
    }

    /// Runs the user's `init.wsh`, if there is one. A failure is shown, and the prompt follows.
    fn run_init(&mut self, console: &mut dyn Console) {
        let own = self.session().registry.own_file.as_ref();
        let file = own.map(|(games, _)| games.with_file_name("init.wsh"));
        if let Some(file) = file.filter(|file| self.session().platform().is_file(file)) {
            _ = self.launch_file(&file.to_string_lossy(), &[], console);
        }
    }

    fn launch_file(&mut self, path: &str, arguments: &[String], console: &mut dyn Console) -> Step {
        let step = match self.run_file(path.as_ref(), arguments, console) {
            Ok(step) => step,
            Err(error) => return self.fail(console, "replay", Code::File, error),
        };
        let context = &mut self.context;
        context.keep();
        if step.is_err() && context.log.lines.is_empty() && !path.ends_with(".wsh") {
            let advice = format!(
                "If {path} is a word list, give the letters and guesses too: `wordsh {path} 5 6`."
            );
            context.tell(console, Event::Warning(advice));
        }
        step
    }

    /// Runs the lines of `given`, or else of standard input. That answers the questions of both.
    fn feed(&mut self, given: Option<&str>, read: &mut usize, console: &mut dyn Console) -> Step {
        let at_prompt = given.is_none() && console.is_interactive();
        let mut given = given.map(str::lines);
        while let Some(prompt) = self.prompt().filter(|_| !console.is_closed()) {
            if self.board().is_some() {
                let step = console.play(self).unwrap_or_else(|error| {
                    let step = self.fail(console, "play", Code::Failed, error);
                    self.proceed(step, console)
                });
                step.or_else(|failure| at_prompt.then_some(()).ok_or(failure))?;
                continue;
            }
            let completer = self.completer(console.is_interactive());
            let (input, origin) = match &mut given {
                Some(lines) if prompt.asking == Asking::Command => {
                    let line = lines.next().map(str::to_owned);
                    (Ok(line.map_or(Input::End, Input::Line)), Origin::File)
                }
                _ if console.is_interactive() => (console.read(&prompt, completer), Origin::Prompt),
                _ => {
                    // A program that answers must see the question before it is waited for.
                    self.pose(console);
                    *read += 1;
                    self.context.place = given.is_none().then(|| format!("<stdin>:{read}"));
                    (console.read(&prompt, completer), Origin::File)
                }
            };
            let step = match input {
                Ok(Input::End) if self.is_idle() => break,
                Ok(input) => self.step(input, origin, console),
                Err(error) => {
                    // Code that lacks a line must not run.
                    self.tasks.pop_if(|task| matches!(task, Task::Code(..)));
                    let step = self.fail(console, "", Code::BadLine, error);
                    self.proceed(step, console)
                }
            };
            if !at_prompt {
                step?;
            }
        }
        Ok(())
    }

    /// What helps with the next line. Only a person `is_typing` needs the code that came before.
    pub fn completer(&self, is_typing: bool) -> Completer {
        let before = match self.tasks.last() {
            Some(Task::Code(lines, ..)) if is_typing => format!("{lines}\n"),
            Some(Task::Rhai) => "eval ".to_owned(),
            _ => String::new(),
        };
        let names = is_typing.then(|| (self.workspace.vocabulary(), self.context.last.clone()));
        Completer::new(self.session().clone(), before, names.unwrap_or_default())
    }

    fn welcome(&mut self, console: &mut dyn Console) {
        let mut blocks = Vec::new();
        if self.prompt().is_some() && self.context.log.lines.is_empty() {
            let game = (self.session().settings.text(settings::GAME)).unwrap_or_default();
            blocks = vec![
                Block::text(
                    "For help with today's puzzle: `guess crane`, then `feedback bbybg`, then `hint`.",
                ),
                Block::text(format!(
                    "To play here: `{game} start`. `games` lists the rest; `resume` picks one up."
                )),
                Block::text("`help` lists the commands, Tab completes them, and Ctrl-D leaves."),
            ];
        }
        let history: History = self.context.keeper.store.read();
        self.context.tell(console, Event::Text(blocks));
        for line in &history.lines {
            self.context.tell(console, Event::Recall(line.clone()));
        }
        self.context.keeper.history = history;
    }
}
