//! The shell as the host of a top-level script.

use std::sync::Arc;

use super::command::Call;
use super::commands::START;
use super::context::Context;
use super::dispatch::{Outcome, execute, split, wants_secret};
use super::event::{Code, Event, Failure, Listener, Origin, Step};
use super::lexer::Token;
use super::session::Running;
use crate::engine::{Block, Fields, Kind, Role, Strategy, Value};
use crate::error::{Error, Result, fail};
use crate::play::{Host, Order, Round};
use crate::script::{Program, Workspace};
use crate::store::Counting;
use crate::words::WordList;

/// Runs the `program` of `call`. If it fails, the state is as it was.
pub fn run(
    program: Program,
    call: &Call,
    shell: &mut Context,
    workspace: &mut Workspace,
    out: &mut dyn Listener,
) -> Step {
    let (before, written) = (shell.checkpoint(), call.written(&shell.session));
    let library = shell.session.library();
    let seed = shell.session.seed();
    let origin = std::mem::replace(&mut shell.origin, Origin::Script);
    let mut host = Hosting {
        shell,
        out,
        output: String::new(),
    };
    let finished = workspace.run(program, library, seed, &mut host);
    let output = host.output;
    shell.origin = origin;
    let name = call.command.name;
    match finished {
        // A reader that leaves early, as `head` does, has what it wanted.
        _ if out.is_closed() => Ok(()),
        Ok(mut finished) => {
            // `save` writes the commands that a script ran in its place.
            if shell.log.lines.len() == before.logged() {
                shell.log.lines.push(written);
            }
            finished.output = output;
            shell.reply(out, name, finished.into())
        }
        Err(error) => {
            shell.roll_back(before);
            let mut failure = Failure::new(name, Code::Script, error);
            failure.output = Some(output);
            shell.fail(out, failure)
        }
    }
}

/// The shell while it runs one script.
struct Hosting<'a> {
    shell: &'a mut Context,
    out: &'a mut dyn Listener,
    output: String,
}

impl Host for Hosting<'_> {
    fn run(&mut self, order: &Order) -> Result<Fields> {
        let (commands, shown) = match order {
            Order::Line { text, shown } => {
                let lines = text.lines().map(split).collect::<Result<Vec<_>>>()?;
                (lines.concat(), *shown)
            }
            Order::Command {
                name,
                arguments,
                options,
            } => {
                let quoted = |word: &String| Token {
                    quoted: true,
                    ..Token::plain(word)
                };
                let words = [Token::plain(name)]
                    .into_iter()
                    .chain(arguments.iter().map(quoted));
                (
                    vec![words.chain(options.iter().map(Token::plain)).collect()],
                    false,
                )
            }
        };
        let shell = &mut *self.shell;
        let mut fields = Fields::new();
        for words in commands {
            let outcome = execute(shell, &words).map_err(|failure| failure.error)?;
            let Outcome::Reply(_, reply) = outcome else {
                fail!("A script cannot answer questions. Give the answer as an option.");
            };
            if shown {
                shell.tell(self.out, Event::Text(reply.blocks()));
            }
            for warning in reply.warnings() {
                shell.tell(self.out, Event::Warning(warning));
            }
            shell.session.watch.check()?;
            fields = reply.fields();
        }
        // Whatever a script learns of the running game may be passed on to its player.
        _ = self.running();
        Ok(fields)
    }

    fn run_on(&mut self, round: Round, order: &Order) -> Result<(Fields, Round)> {
        let own = Running {
            round: round.clone(),
            words: self.shell.session.loaded(false)?,
            counting: Counting {
                key: String::new(),
                helped: true,
                counts: false,
            },
            stored: None,
            quiz: None,
        };
        let (theirs, logged) = (
            self.shell.session.running.replace(own),
            self.shell.log.lines.len(),
        );
        let fields = self.run(order);
        let own = std::mem::replace(&mut self.shell.session.running, theirs);
        self.shell.log.lines.truncate(logged);
        Ok((fields?, own.map_or(round, |own| own.round)))
    }

    fn deal(&mut self, game: &str, role: Role, options: &[String]) -> Result<Round> {
        let base = &self.shell.base;
        let session = &mut self.shell.session;
        let game = session.registry.game(game)?.clone();
        let words: Vec<_> = options.iter().map(Token::plain).collect();
        let call = Call::parse(&START, Some(game.clone()), &words, session, base)?;
        if role == Role::Start && wants_secret(&call)? {
            fail!("A script cannot ask for a secret. Give it as `word`.");
        }
        Ok(session.deal(&game, role, &call.game_options)?.round)
    }

    fn running(&mut self) -> Result<Round> {
        if self.shell.session.playing().is_some() {
            self.shell.note_help();
        }
        self.shell.session.round().cloned()
    }

    fn strategy(&self, name: Option<&str>) -> Result<Arc<dyn Strategy>> {
        let session = &self.shell.session;
        let base = &self.shell.base;
        let resolve = |name: &str| {
            base.resolve(
                Value::Text(name.to_owned()),
                &Kind::Strategy,
                &session.registry,
            )
            .to_string()
        };
        session.strategy(name.map(resolve).as_deref())
    }

    fn words(&self) -> Result<Arc<WordList>> {
        Ok(self.shell.session.loaded(false)?.words)
    }

    fn print(&mut self, text: &str) -> Result<()> {
        if self.shell.run_options.json {
            self.output.extend([text, "\n"]);
        }
        let printed = Event::Text(vec![Block::picture(text.split('\n'))]);
        self.shell.tell(self.out, printed);
        match self.out.is_closed() {
            true => Err(Error::Interrupted),
            false => Ok(()),
        }
    }
}
