//! The shell as the host of a top-level script.

use std::sync::Arc;

use super::Shell;
use super::call::Call;
use super::commands::START;
use super::dispatch::split;
use super::lexer::Token;
use super::session::Running;
use crate::engine::{Block, Fields, Kind, Role, Status, Strategy, Value, names};
use crate::error::{Error, Result, fail};
use crate::play::{Host, Order, Round};
use crate::store::Conduct;

/// The shell while it runs one script.
pub struct Hosting<'s, 'a> {
    pub shell: &'s mut Shell<'a>,
    /// What the script has printed, if JSON is to carry it.
    pub output: String,
}

impl Host for Hosting<'_, '_> {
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
            let reply = shell.execute(&words).1?;
            if shown {
                shell.show(&reply.blocks);
            }
            reply
                .warnings
                .iter()
                .for_each(|warning| shell.console.warn(warning));
            shell.session.watch.check()?;
            fields = reply.fields;
        }
        // Whatever a script learns of the running game may be passed on to its player.
        _ = self.running();
        Ok(fields)
    }

    fn run_on(&mut self, round: Round, order: &Order) -> Result<(Fields, Round)> {
        let own = Running {
            round: round.clone(),
            words: self.shell.session.loaded(false)?,
            conduct: Conduct {
                key: String::new(),
                helped: true,
                counts: false,
            },
        };
        let (theirs, logged) = (
            self.shell.session.running.replace(own),
            self.shell.log.len(),
        );
        let fields = self.run(order);
        let own = std::mem::replace(&mut self.shell.session.running, theirs);
        self.shell.log.truncate(logged);
        Ok((fields?, own.map_or(round, |own| own.round)))
    }

    fn deal(&mut self, game: &str, role: Role, options: &[String]) -> Result<Round> {
        let base = self.shell.base();
        let session = &mut self.shell.session;
        let game = session.registry.game(game)?.clone();
        let words: Vec<_> = options.iter().map(Token::plain).collect();
        let call = Call::parse(&START, Some(game.clone()), &words, session, &base)?;
        if call.game_options.over(&game.defaults).flag(names::HUMAN)
            && !call.game_options.has(names::WORD)
        {
            fail!("A script cannot ask for a secret. Give it as `word`.");
        }
        Ok(session.deal(&game, role, &call.game_options)?.round)
    }

    fn running(&mut self) -> Result<Round> {
        let Running { round, conduct, .. } = self.shell.session.running_mut()?;
        conduct.helped |= round.status() == Status::Playing;
        Ok(round.clone())
    }

    fn strategy(&self, name: Option<&str>) -> Result<Arc<dyn Strategy>> {
        let session = &self.shell.session;
        let base = self.shell.base();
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

    fn print(&mut self, text: &str) -> Result<()> {
        if self.shell.manner.json {
            self.output.extend([text, "\n"]);
        }
        self.shell.show(&[Block::picture(text.split('\n'))]);
        match self.shell.console.is_closed() {
            true => Err(Error::Interrupted),
            false => Ok(()),
        }
    }
}
