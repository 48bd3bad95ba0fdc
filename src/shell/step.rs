//! The shell as a step function. All that waits for a later line is a [`Task`] on one stack.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::command::{Action, Call};
use super::dispatch::{self, Outcome, identify, split, without_secrets};
use super::event::{Asking, Event, Input, Listener, Origin, Prompt};
use super::guided::{Guided, Next, SECRET_QUESTION, give_secret};
use super::lexer::{self, Token};
use super::session::Session;
use super::state::{Manner, State};
use super::{command_file, commands, host};
use crate::config::Base;
use crate::engine::{Block, Reply, Status, Tone};
use crate::error::{Error, Result, fail};
use crate::script::{Workspace, is_unfinished};
use crate::words::text::LONGEST_LINE;

/// The shell. Give it lines with [`Shell::step`], and ask [`Shell::prompt`] what it wants next.
pub struct Shell {
    pub(super) state: State,
    /// What is under way, the innermost last.
    tasks: Vec<Task>,
    /// The command files being run, the innermost last.
    files: Vec<PathBuf>,
    /// `FILE:LINE` of the running line, unless it was typed or given with `-c`.
    pub(super) place: Option<String>,
    /// Whether `--keep-going` has passed over a failure.
    pub(super) failed: bool,
    quitting: bool,
    /// Where top-level scripts run, and `eval` keeps its variables.
    workspace: Workspace,
}

enum Task {
    /// The commands that are left of a line.
    Commands(VecDeque<Vec<Token>>, Origin),
    /// A line whose code leaves a bracket open.
    Code(String),
    /// A `start` that waits for its secret.
    Secret(Call),
    /// A guided game, and the question that it has asked.
    Guided(Box<Guided>, Prompt),
}

/// How a step ended. An error has been sent as an event already.
pub type Step = Result<()>;

impl Shell {
    /// A shell that waits for its first command.
    pub fn new(session: Session, manner: Manner) -> Self {
        Self {
            state: State::new(session, manner),
            tasks: Vec::new(),
            files: Vec::new(),
            place: None,
            failed: false,
            quitting: false,
            workspace: Workspace::default(),
        }
    }

    /// The games, the settings and the running game.
    pub fn session(&self) -> &Session {
        &self.state.session
    }

    /// What the next line is for; none after `quit`.
    pub fn prompt(&self) -> Option<Prompt> {
        Some(match self.tasks.last() {
            _ if self.quitting => return None,
            Some(Task::Code(_)) => Prompt::new(Asking::Command, "... "),
            Some(Task::Secret(_)) => Prompt::new(Asking::Secret, SECRET_QUESTION),
            Some(Task::Guided(_, question)) => question.clone(),
            _ => Prompt::new(Asking::Command, command_prompt(self.session())),
        })
    }

    /// Takes one input, and runs until another is needed. It never waits for one.
    pub fn step(&mut self, input: Input, origin: Origin, out: &mut dyn Listener) -> Step {
        let Some(prompt) = self.prompt() else {
            return Ok(());
        };
        self.state.origin = origin;
        if origin.is_person() {
            self.session().watch.reset();
        } else if prompt.asking != Asking::Command {
            let answer = match &input {
                Input::Line(line) if prompt.asking == Asking::Answer => {
                    without_secrets(line).unwrap_or(line.clone())
                }
                _ => String::new(),
            };
            self.show(Block::picture([answer]), out);
        }
        let step = match (self.tasks.pop(), input) {
            (task, Input::Line(line)) if line.len() > LONGEST_LINE => {
                (self.tasks).extend(task.filter(|task| !matches!(task, Task::Code(_))));
                let limit = LONGEST_LINE >> 20;
                let refusal = format!(
                    "The line is longer than the limit of {limit} MB. For a word list, use `load`."
                );
                self.finish("", Err(Error::new(refusal)), out)
            }
            (Some(Task::Guided(guided, _)), Input::Line(line)) => {
                self.answer(guided, prompt, &line, out)
            }
            (Some(Task::Guided(..)), Input::Cancelled) => {
                self.end_guided(Err(Error::Interrupted), out)
            }
            (Some(Task::Guided(..)), Input::End) => self.end_guided(Ok(()), out),
            (Some(Task::Secret(start)), input) => self.take_secret(start, input, out),
            (_, Input::Cancelled) => Err(Error::Interrupted),
            (Some(Task::Code(code)), Input::End) => self.take_line(&code, out),
            (_, Input::End) => Ok(()),
            (task, Input::Line(mut line)) => {
                if let Some(Task::Code(code)) = task {
                    line = format!("{code}\n{line}");
                }
                if continues(&line) {
                    self.tasks.push(Task::Code(line));
                    return Ok(());
                }
                self.take_line(&line, out)
            }
        };
        self.proceed(step, out)
    }

    /// Runs one command that is split into words already.
    pub(super) fn step_words(&mut self, words: Vec<Token>, out: &mut dyn Listener) -> Step {
        self.tasks
            .push(Task::Commands([words].into(), Origin::File));
        self.proceed(Ok(()), out)
    }

    /// Goes on with the tasks, after something that ended in `step`, until one needs a line.
    fn proceed(&mut self, mut step: Step, out: &mut dyn Listener) -> Step {
        loop {
            let by_hand = self.state.origin.is_person();
            let is_interrupted = step == Err(Error::Interrupted);
            if step.is_err() && !is_interrupted && self.state.manner.keep_going && !by_hand {
                (self.failed, step) = (true, Ok(()));
            }
            if self.quitting || out.is_closed() {
                self.tasks.clear();
            }
            step = match self.tasks.pop() {
                None => return step,
                Some(Task::Commands(mut commands, origin)) => match commands.pop_front() {
                    Some(words) if step.is_ok() => {
                        self.tasks.push(Task::Commands(commands, origin));
                        self.state.origin = origin;
                        self.run_command(&words, out)
                    }
                    _ => step,
                },
                Some(Task::Guided(..)) if is_interrupted && !by_hand => self.end_guided(step, out),
                // A command that fails between two questions does not end the game.
                Some(Task::Guided(mut guided, asked)) => {
                    if by_hand {
                        self.session().watch.reset();
                    }
                    match guided.advance(self.session()) {
                        Ok(Next::Ask(question)) => {
                            self.tasks.push(Task::Guided(guided, question));
                            return Ok(());
                        }
                        Ok(Next::Run(start)) => match self.perform(start, out) {
                            Ok(()) => {
                                self.tasks.push(Task::Guided(guided, asked));
                                Ok(())
                            }
                            failure => self.end_guided(failure, out),
                        },
                        Ok(Next::End(farewell)) => {
                            (farewell.into_iter())
                                .for_each(|text| self.show(Block::text(text), out));
                            self.end_guided(Ok(()), out)
                        }
                        Err(error) => self.end_guided(Err(error), out),
                    }
                }
                Some(waiting) => {
                    self.tasks.push(waiting);
                    return step;
                }
            };
        }
    }

    fn take_line(&mut self, line: &str, out: &mut dyn Listener) -> Step {
        self.note_line(&command_prompt(self.session()), line, out);
        self.queue(line, out)
    }

    fn queue(&mut self, line: &str, out: &mut dyn Listener) -> Step {
        match split(line) {
            Ok(commands) => (self.tasks).push(Task::Commands(commands.into(), self.state.origin)),
            Err(error) => return self.finish("", Err(error), out),
        }
        Ok(())
    }

    /// Puts a line in the history or echoes it, and keeps any secret in it out of both.
    fn note_line(&mut self, prompt: &str, line: &str, out: &mut dyn Listener) {
        let state = &mut self.state;
        let event = match (state.origin, without_secrets(line)) {
            _ if line.trim().is_empty() => return,
            (Origin::Prompt, Some(masked)) => Event::Conceal(format!("{prompt}{masked}")),
            (Origin::Prompt, None) => {
                state.keeper.remember(line);
                Event::Recall(line.to_owned())
            }
            (Origin::File, masked) if state.manner.echo && !state.guided => {
                let echoed = format!("{prompt}{}", masked.as_deref().unwrap_or(line));
                let strong = |line: &str| vec![(Tone::Strong, line.to_owned())];
                Event::Text(vec![Block::Picture(echoed.lines().map(strong).collect())])
            }
            _ => return,
        };
        state.tell(out, event);
    }

    fn run_command(&mut self, words: &[Token], out: &mut dyn Listener) -> Step {
        let as_guess = dispatch::how_to_guess(&self.state, words);
        let (name, outcome) = dispatch::execute(&mut self.state, words);
        let result = match (outcome, as_guess) {
            (Ok(Outcome::Deferred(call)), _) => return self.take_on(call, out),
            (Ok(Outcome::Reply(reply)), Some(how)) => Ok(reply.aside(how)),
            (Ok(Outcome::Reply(reply)), None) => Ok(reply),
            (Err(error), Some(how)) => Err(error.and(how)),
            (Err(error), None) => Err(error),
        };
        self.finish(&name, result, out)
    }

    /// Runs a call that an answer has made. A failure is for the caller to report.
    fn perform(&mut self, call: Call, out: &mut dyn Listener) -> Result<()> {
        let name = call.command.name;
        if let Outcome::Reply(reply) = dispatch::perform(&mut self.state, call)? {
            self.report(Event::Reply(name.to_owned(), reply), out);
        }
        Ok(())
    }

    /// Runs a command that needs more than the state.
    fn take_on(&mut self, call: Call, out: &mut dyn Listener) -> Step {
        let name = call.command.name;
        match call.command.action {
            Action::Reply(_) => self.tasks.push(Task::Secret(call)),
            Action::Guided => match self.guided(call) {
                Ok(guided) => {
                    self.state.guided = true;
                    let unasked = Prompt::new(Asking::Answer, "");
                    self.tasks.push(Task::Guided(Box::new(guided), unasked));
                }
                Err(error) => return self.finish(name, Err(error), out),
            },
            Action::Replay => return self.replay(&call, out),
            Action::Script(program) => {
                let (state, workspace) = (&mut self.state, &mut self.workspace);
                return match host::run(program(&call), &call, state, workspace, out) {
                    (Err(error), output) => self.fail(name, error, Some(output), false, out),
                    (reply, _) => self.finish(name, reply, out),
                };
            }
            Action::Quit => {
                self.quitting = true;
                return self.finish(name, Ok(Reply::default()), out);
            }
        }
        Ok(())
    }

    fn take_secret(&mut self, mut start: Call, input: Input, out: &mut dyn Listener) -> Step {
        let name = start.command.name;
        let error = match input {
            Input::Cancelled => Error::Interrupted,
            Input::End => Error::new(
                "The input ended before the second player's secret. Give it on the next line.",
            ),
            Input::Line(secret) => match give_secret(&mut start, &secret, self.session()) {
                Ok(()) => match self.perform(start, out) {
                    Ok(()) => return Ok(()),
                    Err(error) => error,
                },
                Err(reason) if self.state.manner.json => reason,
                Err(reason) => {
                    self.tasks.push(Task::Secret(start));
                    self.show(Block::Text(Tone::Bad, reason.to_string()), out);
                    return Ok(());
                }
            },
        };
        self.finish(name, Err(error), out)
    }

    fn guided(&self, call: Call) -> Result<Guided> {
        let game = call.named_game()?.clone();
        let name = &game.name;
        if self.state.manner.json {
            fail!(
                "A guided game asks questions, which `--json` cannot carry. Type `{name} start` instead."
            );
        }
        if self.state.guided {
            fail!("A guided game is running already. Finish it, or type `:{name} start`.");
        }
        Guided::new(game, call.game_options, self.session())
    }

    /// Takes a line at a question. A legal answer wins over a command's name, and a leading `:`
    /// forces the command.
    fn answer(
        &mut self,
        mut guided: Box<Guided>,
        question: Prompt,
        line: &str,
        out: &mut dyn Listener,
    ) -> Step {
        let answer = line.trim();
        // A row of squares pasted from a chat begins with a colon too.
        let forced = (answer.strip_prefix(':'))
            .filter(|rest| !rest.is_empty() && !rest.ends_with(':'))
            .filter(|_| question.asking == Asking::Answer);
        let taken = match (question.asking, forced) {
            (Asking::Secret, _) => give_secret(&mut guided.start, line, self.session()),
            (_, Some(_)) => Ok(()),
            _ => (guided.answer(answer, self.session()))
                .and_then(|call| call.map_or(Ok(()), |call| self.perform(call, out))),
        };
        if taken == Err(Error::Interrupted) {
            return self.end_guided(taken, out);
        }
        self.tasks.push(Task::Guided(guided, question.clone()));
        let typed = forced.unwrap_or(answer).trim_start();
        let first = split(typed).unwrap_or_default().into_iter().next();
        let is_command = question.asking == Asking::Answer
            && first.is_some_and(|words| identify(&words, &self.session().registry).is_some());
        match taken {
            Ok(()) if forced.is_none() => {}
            Err(reason) if !is_command => {
                self.show(Block::Text(Tone::Bad, reason.to_string()), out)
            }
            _ => {
                self.note_line(&question.text, typed, out);
                return self.queue(
                    &format!("{}{typed}", if is_command { ":" } else { "" }),
                    out,
                );
            }
        }
        Ok(())
    }

    /// Leaves the questions. The game keeps its moves.
    fn end_guided(&mut self, result: Result<()>, out: &mut dyn Listener) -> Step {
        self.state.guided = false;
        let is_kept = self.state.origin.is_person() && self.session().playing().is_some();
        match result {
            // No failure, but it still ends the line, and a shell that was started for this game.
            Err(Error::Interrupted) if is_kept => {
                let kept = "The game is kept. In a later shell, `resume` picks it up.";
                self.show(Block::text(kept), out);
                result
            }
            Err(error) => self.finish(commands::GUIDED.name, Err(error), out),
            Ok(()) => Ok(()),
        }
    }

    fn replay(&mut self, call: &Call, out: &mut dyn Listener) -> Step {
        let (name, path) = (call.command.name, &call.arguments[0]);
        let (before, failed_before) = (self.state.checkpoint(), std::mem::take(&mut self.failed));
        let ran = self.run_file(path.as_ref(), out);
        // Only `--keep-going` gets to the end of a file that had a failure.
        let reply = (Reply::default().field("file", path)).field("had_failures", self.failed);
        self.failed |= failed_before;
        match ran {
            Ok(Ok(())) => self.finish(name, Ok(reply), out),
            Ok(Err(error)) => {
                self.state.roll_back(before);
                self.fail(name, error, None, true, out)
            }
            Err(error) => self.finish(name, Err(error), out),
        }
    }

    /// Runs a command file, which answers its own questions. Fails if it cannot be opened.
    pub(super) fn run_file(&mut self, path: &Path, out: &mut dyn Listener) -> Result<Step> {
        let (text, real) = command_file::read(path, &self.files)?;
        self.files.push(real);
        let base = std::mem::replace(&mut self.state.base, Base::beside(path));
        let tasks = std::mem::take(&mut self.tasks);
        let outer = (tasks, self.place.take(), base, self.state.origin);
        let mut lines = text.lines().zip(1..);
        let mut step = Ok(());
        while step.is_ok() && !self.quitting && !out.is_closed() {
            self.pose(out);
            let input = match lines.next() {
                Some((line, number)) => {
                    self.place = Some(format!("{}:{number}", path.display()));
                    Input::Line(line.to_owned())
                }
                None if self.is_idle() => break,
                None => Input::End,
            };
            step = self.step(input, Origin::File, out);
        }
        self.files.pop();
        (self.tasks, self.place, self.state.base, self.state.origin) = outer;
        Ok(step)
    }

    /// Whether no command waits for a line.
    pub(super) fn is_idle(&self) -> bool {
        self.tasks.is_empty()
    }

    /// Shows the question, if there is one, where no terminal asks it.
    pub(super) fn pose(&mut self, out: &mut dyn Listener) {
        if let Some(prompt) = self.prompt().filter(|next| next.asking != Asking::Command) {
            self.state.tell(out, Event::Question(prompt.text));
        }
    }

    fn show(&mut self, block: Block, out: &mut dyn Listener) {
        self.state.tell(out, Event::Text(vec![block]));
    }

    /// Reports how the command `name` ended.
    pub(super) fn finish(
        &mut self,
        name: &str,
        result: Result<Reply>,
        out: &mut dyn Listener,
    ) -> Step {
        match result {
            Ok(reply) => self.report(Event::Reply(name.to_owned(), reply), out),
            Err(error) => return self.fail(name, error, None, false, out),
        }
        // A search that Ctrl-C cut short still replies, but what follows it must not run.
        self.session().watch.check()
    }

    fn fail(
        &mut self,
        name: &str,
        error: Error,
        output: Option<String>,
        repeated: bool,
        out: &mut dyn Listener,
    ) -> Step {
        let error = match &self.place {
            Some(place) if !repeated => error.at(place),
            _ => error,
        };
        let failure = Event::Failure {
            command: name.to_owned(),
            error: error.clone(),
            output,
            repeated,
        };
        self.report(failure, out);
        Err(error)
    }

    /// Every command ends here, and this is where games are stored. A replay may yet be taken
    /// back, so what it did is stored when it ends.
    fn report(&mut self, event: Event, out: &mut dyn Listener) {
        let state = &mut self.state;
        if self.files.is_empty() {
            (state.keeper).keep(&mut state.session, state.origin.is_person());
        }
        state.tell(out, event);
    }
}

/// Whether `line` ends in code that leaves a bracket open.
fn continues(line: &str) -> bool {
    let commands = lexer::scan(line, commands::takes_rest).commands;
    matches!(
        commands.last().map(Vec::as_slice),
        Some([name, code]) if commands::takes_rest(&name.text) && is_unfinished(&code.text)
    )
}

fn command_prompt(session: &Session) -> String {
    let Ok(round) = session.round() else {
        return "wordsh> ".to_owned();
    };
    let progress = || round.progress();
    let stage = match round.status() {
        Status::Won => "won".to_owned(),
        Status::Lost => "lost".to_owned(),
        Status::Playing if round.pending().is_some() => format!("{} feedback", progress()),
        Status::Playing => progress(),
    };
    format!("{} {stage}> ", round.setup().game)
}
