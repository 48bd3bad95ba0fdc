//! The shell as the host of a top-level script.

use std::sync::Arc;

use serde_json::json;

use super::command::Call;
use super::commands::{BenchReport, START};
use super::context::Context;
use super::dispatch::{Outcome, execute, split, wants_secret};
use super::event::{Code, Event, Failure, Listener, Origin, Step};
use super::lexer::Token;
use super::log::command_name;
use super::secrets::has_secret_in_code;
use super::session::Running;
use crate::engine::{Block, Fields, Kind, Random, Reply, Role, Strategy, Value};
use crate::error::{Error, Result, fail};
use crate::play::{Host, Order, Round};
use crate::script::{Program, Workspace};
use crate::store::Counting;
use crate::words::WordList;

/// Runs the `program` of `call`. If it fails, the state is as it was.
pub fn run(
    mut program: Program,
    call: &Call,
    shell: &mut Context,
    workspace: &mut Workspace,
    out: &mut dyn Listener,
) -> Step {
    let (before, name) = (shell.checkpoint(), call.command.name);
    let round_before = shell.session.round().ok().cloned();
    let seed = given_seed(&mut program).unwrap_or_else(|| match workspace.draws {
        0 => shell.session.seed(),
        draws => Random::derived(shell.session.seed(), "program", draws).bits(),
    });
    let code = match &program {
        Program::Code(code) | Program::Condition(code) => Some(code),
        Program::File(..) => None,
    };
    // The games that a line deals follow from its own seed too, so that `save` can repeat it.
    let deals = (Random::derived(seed, "dealer", 0).bits(), 0);
    let outer_deals = code.map(|_| shell.session.dealer.swap(deals));
    let (library, mut random) = (shell.session.library(), Random::derived(seed, "script", 0));
    let origin = std::mem::replace(&mut shell.origin, Origin::Script);
    let mut host = Hosting {
        shell,
        out,
        output: String::new(),
        latest: Reply::default(),
    };
    let finished = workspace.run(&program, &library, &mut random, &mut host);
    let output = host.output;
    shell.origin = origin;
    let has_dealt = outer_deals.is_some_and(|outer| shell.session.dealer.swap(outer) != deals);
    let has_drawn = has_dealt || random.used() > 0;
    workspace.draws += u64::from(has_drawn);
    let logged = finished.and_then(|finished| {
        let (written, has_run_commands) = (
            call.written(&shell.session),
            shell.log.lines.len() > before.logged(),
        );
        match code.filter(|_| !has_secret_in_code(&written)) {
            // `save` writes the commands that it ran in its place.
            None => shell
                .log
                .lines
                .extend((!has_run_commands).then_some(written)),
            Some(code) => {
                let seeded = format!(
                    "{} --seed {seed} {code}",
                    command_name(name, &shell.session.registry)
                );
                shell.log.lines.truncate(before.logged());
                shell
                    .log
                    .lines
                    .push(if has_drawn { seeded } else { written });
                // What the line did to the game may rest on a strategy that has changed since.
                let has_changed = |running: &Running| json!(running.round) != json!(round_before);
                if let Some(running) = shell
                    .session
                    .running
                    .clone()
                    .filter(|running| has_run_commands && has_changed(running))
                {
                    shell.go_on_with(running)?;
                }
            }
        }
        Ok(finished)
    });
    match logged {
        // A reader that leaves early, as `head` does, has what it wanted.
        _ if out.is_closed() => Ok(()),
        Ok(mut finished) => {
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

/// Takes `--seed N` off the start of a line of code.
fn given_seed(program: &mut Program) -> Option<u64> {
    let (Program::Code(code) | Program::Condition(code)) = program else {
        return None;
    };
    let (seed, rest) =
        (code.strip_prefix("--seed ")?.trim_start()).split_once(char::is_whitespace)?;
    let seed = seed.parse().ok()?;
    *code = rest.to_owned();
    Some(seed)
}

/// The shell while it runs one script.
struct Hosting<'a> {
    shell: &'a mut Context,
    out: &'a mut dyn Listener,
    output: String,
    /// The reply to the script's latest command.
    latest: Reply,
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
            self.latest = reply;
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

    fn benched(&self) -> Vec<Fields> {
        self.latest
            .get::<BenchReport>()
            .map(BenchReport::games)
            .unwrap_or_default()
    }

    fn last(&self) -> Result<Fields> {
        let last = self.shell.last.as_ref().and_then(Event::json);
        last.ok_or_else(|| Error::new("`last` is the reply of the latest command, and there has been none. Run one first."))
    }

    fn deal(&mut self, game: &str, role: Role, options: &[String]) -> Result<Round> {
        self.shell.note_help_in_quiz();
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

    fn words(&mut self) -> Result<Arc<WordList>> {
        self.shell.note_help_in_quiz();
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
