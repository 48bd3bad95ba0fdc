//! The shell as a step function. All that waits for a later line is a [`Task`] on one stack.

use std::collections::VecDeque;

use super::command::{Action, Call};
use super::context::{Context, RunOptions};
use super::dispatch::{self, Outcome, split};
use super::event::{Asking, Code, Event, Failure, Input, Listener, Origin, Prompt, Step};
use super::guided::{Guided, SECRET_QUESTION, start_with_secret};
use super::lexer::{self, Token};
use super::log::command_name;
use super::pasted::Share;
use super::secrets::{has_secret_in_code, without_secrets};
use super::session::Session;
use super::{commands, host};
use crate::board::{self, Board};
use crate::engine::{Block, Reply, Status, Tone, Value, names};
use crate::error::{Error, Result};
use crate::script::{Scanner, Workspace};
use crate::words::text::LONGEST_LINE;

/// The shell. Give it lines with [`Shell::step`], and ask [`Shell::prompt`] what it wants next.
pub struct Shell {
    pub(super) context: Context,
    /// What is under way, the innermost last.
    pub(super) tasks: Vec<Task>,
    /// Whether `--keep-going` has passed over a failure.
    pub(super) failed: bool,
    pub(super) quitting: bool,
    /// Where top-level scripts run, and `eval` keeps its variables.
    pub(super) workspace: Workspace,
}

pub(super) enum Task {
    /// The commands that are left of a line.
    Commands(VecDeque<Vec<Token>>, Origin),
    /// Lines whose code leaves a bracket open.
    Code(String, Scanner),
    /// The Rhai prompt, where every line is code for `eval`.
    Rhai,
    /// A pasted share whose rows are still coming.
    Share(Share),
    /// A `start` that waits for its secret.
    Secret(Call),
    /// A call that would replace these files, and waits for a yes.
    Replace(Call, String),
    Guided(Box<Guided>),
    /// A `play` whose board opens next, with what came of the game that it has begun.
    Play(Option<Box<board::Outcome>>),
    Board(Box<Board>),
}

impl Shell {
    /// A shell that waits for its first command.
    pub fn new(session: Session, run_options: RunOptions) -> Self {
        Self {
            context: Context::new(session, run_options),
            tasks: Vec::new(),
            failed: false,
            quitting: false,
            workspace: Workspace::default(),
        }
    }

    /// The games, the settings and the running game.
    pub fn session(&self) -> &Session {
        &self.context.session
    }

    /// What the next line is for; none after `quit`.
    pub fn prompt(&self) -> Option<Prompt> {
        Some(match self.tasks.last() {
            _ if self.quitting => return None,
            Some(Task::Rhai) => Prompt::new(Asking::Command, "rhai> "),
            Some(Task::Code(..)) => Prompt::new(Asking::Command, "... "),
            Some(Task::Share(_)) if self.context.guided => Prompt::new(Asking::Answer, "... "),
            Some(Task::Share(_)) => Prompt::new(Asking::Command, "... "),
            Some(Task::Secret(_)) => Prompt::new(Asking::Secret, SECRET_QUESTION),
            Some(Task::Replace(_, files)) => {
                Prompt::new(Asking::Answer, format!("Replace {files}? (y/n) "))
            }
            Some(Task::Guided(guided)) => guided.question.clone(),
            _ => Prompt::new(Asking::Command, command_prompt(self.session())),
        })
    }

    /// Takes one input, and runs until another is needed. It never waits for one.
    pub fn step(&mut self, input: Input, origin: Origin, out: &mut dyn Listener) -> Step {
        let Some(prompt) = self.prompt() else {
            return Ok(());
        };
        self.context.origin = origin;
        if origin.is_person() {
            self.session().watch.reset();
        } else if prompt.asking != Asking::Command {
            let answer = match &input {
                Input::Line(line) if prompt.asking == Asking::Answer => {
                    without_secrets(line, &self.session().registry).unwrap_or(line.clone())
                }
                _ => String::new(),
            };
            self.context.show(out, Block::picture([answer]));
        }
        if let (None | Some(Task::Guided(..)), Input::Line(line)) = (self.tasks.last(), &input)
            && prompt.asking != Asking::Secret
            && let Some(share) = Share::begin(line, self.session())
        {
            let step = self.take_share(share, out);
            return self.proceed(step, out);
        }
        let context = &mut self.context;
        let step = match (self.tasks.pop(), input) {
            (Some(Task::Board(board)), input) => return self.take_on_board(board, input, out),
            // They may come late, when the board has been left.
            (task, Input::Press(_) | Input::Answer(_)) => {
                self.tasks.extend(task);
                return Ok(());
            }
            (task, Input::Line(line)) if line.len() > LONGEST_LINE => {
                (self.tasks).extend(task.filter(|task| !matches!(task, Task::Code(..))));
                let limit = LONGEST_LINE >> 20;
                let refusal = format!(
                    "The line is longer than the limit of {limit} MB. For a word list, use `load`."
                );
                self.fail(out, "", Code::BadLine, Error::new(refusal))
            }
            (Some(Task::Guided(mut guided)), Input::Line(line)) => {
                match guided.hear(&line, context, out) {
                    Ok(commands) => {
                        self.tasks.push(Task::Guided(guided));
                        commands.map_or(Ok(()), |line| self.take_line(&line, out))
                    }
                    Err(error) => Guided::end(Err(error), context, out),
                }
            }
            (Some(Task::Rhai), Input::Line(line)) => self.take_rhai(&line, out),
            (Some(Task::Rhai), Input::Cancelled) => {
                self.tasks.push(Task::Rhai);
                Ok(())
            }
            (Some(Task::Guided(_)), Input::Cancelled) => {
                Guided::end(Err(Error::Interrupted), context, out)
            }
            (Some(Task::Guided(_)), Input::End) => Guided::end(Ok(()), context, out),
            (Some(Task::Secret(start)), input) => start_with_secret(start, input, context, out)
                .map(|again| self.tasks.extend(again.map(Task::Secret)))
                .or_else(|error| self.fail(out, commands::START.name, Code::Failed, error)),
            (Some(Task::Replace(mut call, files)), input @ (Input::Line(_) | Input::End)) => {
                match input {
                    Input::Line(line) if ["y", "yes"].contains(&&*line.trim().to_lowercase()) => {
                        call.options.add(names::FORCE, Value::Flag(true));
                        let outcome = dispatch::perform(context, call);
                        self.conclude(outcome, None, out)
                    }
                    _ => {
                        let kept = Error::new(format!("Kept {files}. Choose another name."));
                        self.fail(out, call.command.name, Code::File, kept)
                    }
                }
            }
            (_, Input::Cancelled) => Err(Error::Interrupted.into()),
            (Some(Task::Share(mut share)), Input::Line(line))
                if share.takes(&line, &context.session) =>
            {
                share.add(&line);
                self.take_share(share, out)
            }
            (Some(Task::Share(share)), next) => {
                let line = share.line(context);
                let step = self.take_line(&line, out);
                self.proceed(step, out)?;
                return self.step(next, origin, out);
            }
            (Some(Task::Code(lines, _)), Input::End) => self.take_line(&lines, out),
            (_, Input::End) => Ok(()),
            (Some(Task::Code(mut lines, mut scanner)), Input::Line(line)) => {
                lines.extend(["\n", &line]);
                scanner.add_line(&line);
                self.take_code(lines, scanner, out)
            }
            (_, Input::Line(line)) => {
                let scanner = scan_code(&line);
                self.take_code(line, scanner, out)
            }
        };
        self.proceed(step, out)
    }

    /// Runs one command that is split into words already.
    pub(super) fn step_words(
        &mut self,
        words: Vec<Token>,
        origin: Origin,
        out: &mut dyn Listener,
    ) -> Step {
        let commands = Task::Commands([words].into(), origin);
        self.tasks.push(commands);
        self.proceed(Ok(()), out)
    }

    /// Goes on with the tasks, after something that ended in `step`, until one needs a line.
    pub(super) fn proceed(&mut self, mut step: Step, out: &mut dyn Listener) -> Step {
        loop {
            let by_hand = self.context.origin.is_person();
            let is_interrupted =
                matches!(&step, Err(failure) if failure.error.code() == Code::Interrupted);
            if step.is_err() && !is_interrupted && self.context.run_options.keep_going && !by_hand {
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
                        self.context.origin = origin;
                        self.run_command(&words, out)
                    }
                    _ => step,
                },
                Some(Task::Guided(_)) if is_interrupted && !by_hand => {
                    Guided::end(Err(Error::Interrupted), &mut self.context, out)
                }
                // A command that fails between two questions does not end the game.
                Some(Task::Guided(mut guided)) => match guided.advance(&mut self.context, out) {
                    Ok(true) => {
                        self.tasks.push(Task::Guided(guided));
                        return Ok(());
                    }
                    end => Guided::end(end.map(drop), &mut self.context, out),
                },
                Some(Task::Play(_) | Task::Board(_)) if step.is_err() => step,
                Some(Task::Play(begun)) => {
                    let board = Board::open(begun.map(|begun| *begun), &mut self.context);
                    self.tasks.push(Task::Board(Box::new(board)));
                    step
                }
                Some(waiting) => {
                    self.tasks.push(waiting);
                    return step;
                }
            };
        }
    }

    /// Runs `lines`, or waits for more if their code is unfinished.
    fn take_code(&mut self, lines: String, scanner: Scanner, out: &mut dyn Listener) -> Step {
        if !scanner.is_unfinished() {
            return self.take_line(&lines, out);
        }
        self.tasks.push(Task::Code(lines, scanner));
        Ok(())
    }

    /// Takes a `line` at the Rhai prompt.
    fn take_rhai(&mut self, line: &str, out: &mut dyn Listener) -> Step {
        if ["quit", "exit"].contains(&line.trim()) {
            return Ok(());
        }
        self.tasks.push(Task::Rhai);
        let line = match line.split_whitespace().next() {
            None => return Ok(()),
            // The history has each line with its `eval`.
            Some("eval" | ":eval" | "expect" | "help") if line.trim().contains(' ') => {
                line.to_owned()
            }
            Some(_) => format!(
                "{} {line}",
                command_name(commands::EVAL.name, &self.session().registry)
            ),
        };
        let scanner = scan_code(&line);
        self.take_code(line, scanner, out)
    }

    /// Runs what a `share` stands for, or waits for more of its rows.
    fn take_share(&mut self, share: Share, out: &mut dyn Listener) -> Step {
        if share.is_complete() {
            let line = share.line(&mut self.context);
            return self.take_line(&line, out);
        }
        self.tasks.push(Task::Share(share));
        Ok(())
    }

    /// Takes a line of commands. It goes in the history or is echoed, without any secret.
    fn take_line(&mut self, line: &str, out: &mut dyn Listener) -> Step {
        let context = &mut self.context;
        match (
            context.origin,
            without_secrets(line, &context.session.registry),
        ) {
            _ if line.trim().is_empty() => {}
            // The next pupil would find the answers in the history.
            (Origin::Prompt, _) if context.session.refuses_help() => {}
            (Origin::Prompt, Some(masked)) => context.tell(out, Event::Conceal(masked)),
            (Origin::Prompt, None) => {
                if !has_secret_in_code(line) {
                    context.keeper.remember(line);
                }
                context.tell(out, Event::Recall(line.to_owned()));
                context.session.watch.check()?;
            }
            (Origin::File, masked) if context.run_options.echo && !context.guided => {
                let prompt = command_prompt(&context.session);
                let echoed = format!("{prompt}{}", masked.as_deref().unwrap_or(line));
                let strong = |line: &str| vec![(Tone::Strong, line.to_owned())];
                context.show(out, Block::Picture(echoed.lines().map(strong).collect()));
            }
            _ => {}
        }
        let expand = |words| match context.files.last() {
            Some(file) => file.expand_all(words),
            None => Ok(words),
        };
        match split(line)
            .and_then(|all| all.into_iter().map(expand).collect::<Result<VecDeque<_>>>())
        {
            Ok(mut commands) => {
                commands.retain(|words| !words.is_empty());
                self.tasks.push(Task::Commands(commands, context.origin));
                Ok(())
            }
            Err(error) => self.fail(out, "", Code::BadLine, error),
        }
    }

    fn run_command(&mut self, words: &[Token], out: &mut dyn Listener) -> Step {
        if let (Origin::Prompt, Some((command, None, []))) = (
            self.context.origin,
            dispatch::identify(words, &self.session().registry),
        ) && command.name == commands::EVAL.name
            && !self.session().refuses_help()
        {
            let welcome = "Each line is Rhai now. `game` is the running game, and `last` the latest reply. Ctrl-D or `quit` goes back.";
            self.context.show(out, Block::faint(welcome));
            self.tasks.push(Task::Rhai);
            return Ok(());
        }
        let as_guess = dispatch::how_to_guess(&self.context, words);
        let outcome = dispatch::execute(&mut self.context, words);
        self.conclude(outcome, as_guess, out)
    }

    /// Reports what became of a command, or takes it further. Its name could have been `as_guess`.
    fn conclude(
        &mut self,
        outcome: Result<Outcome, Failure>,
        as_guess: Option<String>,
        out: &mut dyn Listener,
    ) -> Step {
        match outcome {
            Ok(Outcome::Replacing(call, files)) => {
                self.tasks.push(Task::Replace(call, files));
                Ok(())
            }
            Ok(Outcome::Deferred(call)) => self.take_on(call, out),
            Ok(Outcome::Reply(name, reply)) => {
                (self.context).reply(out, name, as_guess.into_iter().fold(reply, Reply::aside))
            }
            Err(mut failure) => {
                failure.error = as_guess.into_iter().fold(failure.error, Error::and);
                self.context.fail(out, failure)
            }
        }
    }

    /// Runs a command that needs more than the context.
    fn take_on(&mut self, call: Call, out: &mut dyn Listener) -> Step {
        let name = call.command.name;
        match call.command.action {
            Action::Reply(_) => self.tasks.push(Task::Secret(call)),
            Action::Guided => match Guided::begin(call, &mut self.context) {
                Ok(guided) => self.tasks.push(Task::Guided(Box::new(guided))),
                Err(error) => return self.fail(out, name, Code::Failed, error),
            },
            Action::Board => return self.ask_for_board(call, out),
            Action::Replay => return self.replay(&call, out),
            Action::Script(program) => {
                return host::run(
                    program(&call),
                    &call,
                    &mut self.context,
                    &mut self.workspace,
                    out,
                );
            }
            Action::Quit => {
                self.quitting = true;
                return self.context.reply(out, name, Reply::default());
            }
        }
        Ok(())
    }

    /// Whether no command waits for a line.
    pub(super) fn is_idle(&self) -> bool {
        self.tasks.is_empty()
    }

    /// Shows the question where no terminal asks it. False if there is none.
    pub(super) fn pose(&mut self, out: &mut dyn Listener) -> bool {
        let question = self.prompt().filter(|next| next.asking != Asking::Command);
        question.is_some_and(|question| {
            self.context.tell(out, Event::Question(question.text));
            true
        })
    }

    pub(super) fn fail(
        &mut self,
        out: &mut dyn Listener,
        name: &str,
        code: Code,
        error: Error,
    ) -> Step {
        self.context.fail(out, Failure::new(name, code, error))
    }
}

/// A scanner that has read the code which `line` ends in, if any.
fn scan_code(line: &str) -> Scanner {
    let mut scanner = Scanner::default();
    let commands = lexer::scan(line, commands::takes_rest).commands;
    if let Some([name, code]) = commands.last().map(Vec::as_slice)
        && commands::takes_rest(&name.text)
    {
        scanner.add_line(&code.text);
    }
    scanner
}

fn command_prompt(session: &Session) -> String {
    let Ok(round) = session.round() else {
        return "wordsh> ".to_owned();
    };
    let progress = || round.progress();
    let stage = match round.status() {
        Status::Won => "won".to_owned(),
        Status::Lost => "lost".to_owned(),
        Status::Draw => "draw".to_owned(),
        Status::Playing if round.pending().is_some() => format!("{} feedback", progress()),
        Status::Playing => progress(),
    };
    format!("{} {stage}> ", round.setup().game)
}
