//! The guided game: questions that turn into the same commands that a user could type.

use super::call::Call;
use super::command::Command;
use super::commands::{ASSIST, FEEDBACK, GUESS, START};
use super::dispatch::{Stop, identify, split};
use super::input::Origin;
use super::{Asking, Shell};
use crate::config::Game;
use crate::engine::{
    Answer, Block, Options, Question, Random, Reply, Role, Status, Tone, Value, names,
};
use crate::error::{Error, Result, fail};
use crate::play::Deal;
use crate::prose::listed;

/// What became of a question.
enum Heard<T> {
    /// It had a legal answer.
    Answer(T),
    /// A command was run instead, which may have changed what there is to ask.
    Command,
    /// The input has ended, or the user has quit.
    End,
}

/// The `GAME` command.
pub fn guided(shell: &mut Shell<'_>, call: &Call) -> Result<Reply> {
    let Some(game) = &call.game else {
        fail!("Name a game. `games` lists them.")
    };
    if shell.manner.json {
        fail!(
            "A guided game asks questions, which `--json` cannot carry. Type `{} start` instead.",
            game.name
        );
    }
    if shell.guided {
        fail!(
            "A guided game is running already. Finish it, or type `:{} start`.",
            game.name
        );
    }
    // What would stop the game is better said before the questions than after them.
    shell.session.dealer.check_supply(
        &shell
            .session
            .prepare(game, Role::Start, &call.game_options)?
            .setup,
    )?;
    shell.guided = true;
    shell.input_ended = false;
    let outcome = shell.play_until_declined(game, call.game_options.clone());
    shell.guided = false;
    let is_playing = shell
        .session
        .round()
        .is_ok_and(|round| round.status() == Status::Playing);
    match outcome {
        Err(Error::Interrupted) if is_playing && shell.origin == Origin::Prompt => {
            // No failure, but it still ends the line, and a shell that was started for this game.
            shell.session.watch.interrupt();
            Ok(Reply::default().text("The game is kept. In a later shell, `resume` picks it up."))
        }
        Err(error) if !shell.input_ended => Err(error),
        _ => Ok(Reply::default()),
    }
}

impl Shell<'_> {
    fn play_until_declined(&mut self, game: &Game, mut lasting: Options) -> Result<()> {
        let guide = game.engine.guide(&lasting.over(&game.defaults));
        loop {
            let mut start = Call {
                game_options: lasting.clone(),
                ..Call::bare(&START, Some(game.clone()))
            };
            for question in &guide.questions {
                if !self.put(question, game, &mut start)? {
                    return Ok(());
                }
                if question.lasting {
                    lasting = start.game_options.clone();
                }
                if start.command.name == START.name {
                    start.game_options =
                        self.with_typed_secret(game, Role::Start, &start.game_options)?;
                }
            }
            let opening = self.perform(&start)?;
            self.report(start.command.name, opening);
            if !self.play_turns()? {
                return Ok(());
            }
            // A given secret is for the first game only.
            lasting = lasting.filtered(|name| {
                ![names::WORD, names::ID, names::DAILY, names::DATE].contains(&name)
            });
            if self
                .session
                .dealer
                .check_supply(&self.session.prepare(game, Role::Start, &lasting)?.setup)
                .is_err()
            {
                self.show(&[Block::text(
                    "There is nothing left to play here: every entry has come up.",
                )]);
                return Ok(());
            }
            let again = self.insist(guide.again, |_, answer| match answer {
                "y" | "Y" => Ok(true),
                "n" | "N" => Ok(false),
                _ => fail!("Please answer y or n."),
            })?;
            if again != Some(true) {
                return Ok(());
            }
        }
    }

    /// Asks `question` unless an option has answered it, and notes the answer in `start`.
    /// False at the end of the input.
    fn put(&mut self, question: &Question, game: &Game, start: &mut Call) -> Result<bool> {
        let given = &start.game_options;
        let is_settled = match &question.answer {
            Answer::Menu(_) => names::SECRET_SOURCES.iter().any(|name| given.has(name)),
            Answer::Option(name) => given.has(name) || given.has(names::ID),
        };
        if is_settled {
            return Ok(true);
        }
        let answered = self.insist(&question.text, |shell, answer| {
            let mut options = given.clone();
            let mut role = Role::Start;
            match &question.answer {
                Answer::Menu(choices) => {
                    let choice = answer
                        .parse()
                        .ok()
                        .and_then(|number: usize| choices.get(number.checked_sub(1)?));
                    let Some((its_role, flag)) = choice else {
                        let numbers: Vec<_> = (1..=choices.len())
                            .map(|number| number.to_string())
                            .collect();
                        fail!("Please answer {}.", listed(&numbers, "or"));
                    };
                    role = *its_role;
                    flag.iter()
                        .for_each(|flag| options.add(flag, Value::Flag(true)));
                }
                Answer::Option(name) if answer.is_empty() && game.defaults.has(name) => {}
                Answer::Option(name) => {
                    for spec in game.specs().iter().filter(|spec| spec.name == *name) {
                        options.add(name, spec.parse(answer)?);
                    }
                    shell
                        .session
                        .dealer
                        .check_supply(&shell.session.prepare(game, role, &options)?.setup)?;
                }
            }
            Ok((role, options))
        })?;
        let Some((role, options)) = answered else {
            return Ok(false);
        };
        start.game_options = options;
        if role == Role::Assist {
            start.command = &ASSIST;
        }
        Ok(true)
    }

    /// The `given` options, with the secret that a second player types if they call for one.
    pub(super) fn with_typed_secret(
        &mut self,
        game: &Game,
        role: Role,
        given: &Options,
    ) -> Result<Options> {
        if !game.options_for(role, given)?.flag(names::HUMAN) {
            return Ok(given.clone());
        }
        loop {
            let Some(secret) = self.ask(
                "Second player, type the secret (it will not show): ",
                Asking::Secret,
            )?
            else {
                fail!(
                    "The input ended before the second player's secret. Give it on the next line."
                );
            };
            let mut options = given.filtered(|name| name != names::HUMAN);
            options.add(names::WORD, Value::List(vec![secret.clone()]));
            let setup = self.session.prepare(game, role, &options)?.setup;
            match Deal::new(&setup, vec![secret], &mut Random::new(0)) {
                Ok(_) => return Ok(options),
                Err(reason) if self.manner.json => return Err(reason),
                Err(reason) => self.show(&[Block::Text(Tone::Bad, reason.to_string())]),
            }
        }
    }

    /// Asks for moves and feedback until the game is over. False at the end of the input.
    fn play_turns(&mut self) -> Result<bool> {
        loop {
            let round = self.session.round()?;
            let (question, command): (_, &'static Command) = match round.pending() {
                _ if round.status() != Status::Playing => return Ok(true),
                Some(_) => (round.position().feedback_question(), &FEEDBACK),
                None => (round.position().move_question(), &GUESS),
            };
            let heard = self.hear(&question, |shell, answer| {
                let round = shell.session.round()?;
                if round.pending().is_none() && !round.position().takes_bare(answer) {
                    fail!("{}", round.position().not_a_move(answer));
                }
                shell.perform(&Call {
                    arguments: vec![answer.to_owned()],
                    ..Call::bare(command, None)
                })
            })?;
            match heard {
                Heard::Answer(reply) => self.report(command.name, reply),
                Heard::Command => {}
                Heard::End => return Ok(false),
            }
        }
    }

    /// Asks until `accept` takes an answer; none at the end of the input.
    fn insist<T>(
        &mut self,
        question: &str,
        accept: impl Fn(&mut Self, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        loop {
            match self.hear(question, &accept)? {
                Heard::Answer(answer) => return Ok(Some(answer)),
                Heard::Command => {}
                Heard::End => return Ok(None),
            }
        }
    }

    /// Asks until `accept` takes an answer or a command is typed. A legal answer wins over a
    /// command's name, and a leading `:` forces the command.
    fn hear<T>(
        &mut self,
        question: &str,
        accept: impl Fn(&mut Self, &str) -> Result<T>,
    ) -> Result<Heard<T>> {
        loop {
            let Some(line) = self.ask(question, Asking::Answer)? else {
                return Ok(Heard::End);
            };
            let answer = line.trim();
            // A row of squares pasted from a chat begins with a colon too.
            let forced = answer
                .strip_prefix(':')
                .filter(|rest| !rest.is_empty() && !rest.ends_with(':'));
            let reason = match forced.map_or_else(|| accept(self, answer), |_| Err(Error::new("")))
            {
                Ok(accepted) => return Ok(Heard::Answer(accepted)),
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Err(reason) => reason,
            };
            let first = split(answer)
                .ok()
                .and_then(|commands| commands.into_iter().next());
            let is_command =
                first.is_some_and(|words| identify(&words, &self.session.registry).is_some());
            if forced.is_none() && !is_command {
                self.show(&[Block::Text(Tone::Bad, reason.to_string())]);
                continue;
            }
            self.note_line(question, forced.unwrap_or(answer));
            match self.run_line(forced.unwrap_or(answer)) {
                Err(Stop::Interrupted) if self.origin != Origin::Prompt => {
                    return Err(Error::Interrupted);
                }
                _ => self.session.watch.reset(),
            }
            return Ok(if self.quitting {
                Heard::End
            } else {
                Heard::Command
            });
        }
    }
}
