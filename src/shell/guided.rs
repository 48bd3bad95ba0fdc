//! The guided game, and a second player's secret: questions whose answers turn into the commands
//! that a user could type.

use super::command::Call;
use super::commands::{ASSIST, FEEDBACK, GUESS, GUIDED, START};
use super::context::Context;
use super::dispatch::{Outcome, identify, perform, split, wants_secret};
use super::event::Event;
use super::event::{Asking, Code, Failure, Input, Listener, Prompt, Step};
use super::session::Session;
use crate::config::Game;
use crate::engine::{Answer, Block, Guide, Options, Question, Random, Role, Tone, Value, names};
use crate::error::{Error, Result, fail};
use crate::play::{Deal, transcript};
use crate::prose::{abridged, listed};

/// Asks for the secret of a game with `--human`.
pub const SECRET_QUESTION: &str = "Second player, type the secret (it will not show): ";

/// A guided game, between two answers.
pub struct Guided {
    game: Game,
    guide: Guide,
    /// The options that hold for every game of the series.
    lasting: Options,
    /// The command that the answers so far would begin the next game with.
    start: Call,
    stage: Stage,
    /// What it has asked.
    pub question: Prompt,
}

#[derive(Clone, Copy)]
enum Stage {
    /// The guide's questions before this one are answered.
    Question(usize),
    Playing,
    Again,
    Declined,
}

impl Guided {
    /// The series of games that `call` asks for.
    pub fn begin(call: Call, context: &mut Context) -> Result<Self> {
        let (game, given) = (call.named_game()?.clone(), call.game_options);
        let name = &game.name;
        if context.run_options.json {
            fail!(
                "A guided game asks questions, which `--json` cannot carry. Type `{name} start` instead."
            );
        }
        if context.guided {
            fail!("A guided game is running already. Finish it, or type `:{name} start`.");
        }
        // What would stop the game is better said before the questions than after them.
        context.session.check_supply(&game, Role::Start, &given)?;
        let guide = game.info(&given)?.guide;
        context.guided = true;
        Ok(Self {
            guide,
            start: start_of(&game, &given),
            game,
            lasting: given,
            stage: Stage::Question(0),
            question: Prompt::new(Asking::Answer, ""),
        })
    }

    /// Goes on to the next question that no option has answered. False if the series is over.
    pub fn advance(&mut self, context: &mut Context, out: &mut dyn Listener) -> Result<bool> {
        // How the list was read belongs before the first question.
        for warning in context.session.list_warnings.take_new() {
            context.tell(out, Event::Warning(warning));
        }
        let ask = |text: &str| Prompt::new(Asking::Answer, text);
        self.question = loop {
            match (self.stage, context.session.playing()) {
                (Stage::Question(index), _) => match self.guide.questions.get(index) {
                    question if (index > 0 || question.is_none()) && wants_secret(&self.start)? => {
                        break Prompt::new(Asking::Secret, SECRET_QUESTION);
                    }
                    Some(question) if !self.is_settled(question) => break ask(&question.text),
                    Some(_) => self.pass(index),
                    None => {
                        self.stage = Stage::Playing;
                        run(self.start.clone(), context, out)?;
                    }
                },
                (Stage::Playing, Some(round)) if round.pending().is_some() => {
                    break ask(&transcript::feedback_question(round.history().len() + 1));
                }
                (Stage::Playing, Some(round)) => break ask(round.setup().info.moves.question()),
                (Stage::Playing, None) => {
                    // A given secret is for the first game only.
                    let once = [
                        names::WORD,
                        names::ID,
                        names::DAILY,
                        names::DATE,
                        names::RESTART,
                    ];
                    self.lasting = self.lasting.filtered(|name| !once.contains(&name));
                    self.stage = Stage::Again;
                    if (context
                        .session
                        .check_supply(&self.game, Role::Start, &self.lasting))
                    .is_err()
                    {
                        let last = "There is nothing left to play here: every entry has come up.";
                        context.show(out, Block::text(last));
                        return Ok(false);
                    }
                }
                (Stage::Again, _) => break ask(self.guide.again),
                (Stage::Declined, _) => return Ok(false),
            }
        };
        Ok(true)
    }

    /// Takes a line at a question, and gives it back if it is a command. A legal answer wins over
    /// a command's name, and a leading `:` forces the command. Only Ctrl-C makes it fail.
    pub fn hear(
        &mut self,
        line: &str,
        context: &mut Context,
        out: &mut dyn Listener,
    ) -> Result<Option<String>> {
        let (answer, is_secret) = (line.trim(), self.question.asking == Asking::Secret);
        // A row of squares pasted from a chat begins with a colon too.
        let forced = (answer.strip_prefix(':'))
            .filter(|rest| !is_secret && !rest.is_empty() && !rest.ends_with(':'));
        let typed = forced.unwrap_or(answer).trim_start();
        let first = split(typed).unwrap_or_default().into_iter().next();
        let is_command =
            first.is_some_and(|words| identify(&words, &context.session.registry).is_some());
        let taken = match forced {
            Some(_) if is_command => return Ok(Some(format!(":{typed}"))),
            Some(_) => return Ok(Some(typed.to_owned())),
            None if is_secret => give_secret(&mut self.start, line, &context.session),
            None => self.take(answer, context, out),
        };
        match taken {
            Ok(()) | Err(Error::Interrupted) => taken?,
            Err(_) if is_command && !is_secret => return Ok(Some(typed.to_owned())),
            Err(reason) => explain(&reason, context, out),
        }
        Ok(None)
    }

    /// Leaves the questions, for the reason in `result` if there is one. The game keeps its moves.
    pub fn end(result: Result<()>, context: &mut Context, out: &mut dyn Listener) -> Step {
        context.guided = false;
        match result {
            // No failure, but it still ends the line, and a shell that was started for this game.
            Err(Error::Interrupted)
                if context.origin.is_person() && context.session.playing().is_some() =>
            {
                let kept = "The game is kept. In a later shell, `resume` picks it up.";
                context.show(out, Block::text(kept));
                Ok(result?)
            }
            _ => result
                .or_else(|error| context.fail(out, Failure::new(GUIDED.name, Code::Failed, error))),
        }
    }

    /// Takes an answer, or fails with the reason to ask again.
    fn take(&mut self, answer: &str, context: &mut Context, out: &mut dyn Listener) -> Result<()> {
        let session = &context.session;
        match (self.stage, answer) {
            (Stage::Question(index), _) => {
                self.start = self.start_after(&self.guide.questions[index], answer, session)?;
                self.pass(index);
            }
            (Stage::Playing, _) => {
                let round = session.round()?;
                let command = match round.pending() {
                    Some(_) => &FEEDBACK,
                    None if round.setup().takes_bare(answer) => &GUESS,
                    None => fail!("{}", round.setup().info.moves.refusal(answer)),
                };
                let mut call = Call::bare(command, None);
                call.arguments.push(answer.to_owned());
                run(call, context, out)?;
            }
            (_, "y" | "Y") => {
                self.start = start_of(&self.game, &self.lasting);
                self.stage = Stage::Question(0);
            }
            (_, "n" | "N") => self.stage = Stage::Declined,
            _ => fail!("Please answer y or n."),
        }
        Ok(())
    }

    fn is_settled(&self, question: &Question) -> bool {
        let given = &self.start.game_options;
        match &question.answer {
            Answer::Menu(_) => names::SECRET_SOURCES.iter().any(|name| given.has(name)),
            Answer::Option(name) => given.has(name) || given.has(names::ID),
        }
    }

    fn pass(&mut self, index: usize) {
        if self.guide.questions[index].lasting {
            self.lasting = self.start.game_options.clone();
        }
        self.stage = Stage::Question(index + 1);
    }

    fn start_after(&self, question: &Question, answer: &str, session: &Session) -> Result<Call> {
        let (game, mut start) = (&self.game, self.start.clone());
        match &question.answer {
            Answer::Menu(choices) => {
                let choice = answer
                    .parse()
                    .ok()
                    .and_then(|number: usize| choices.get(number.checked_sub(1)?));
                let Some((role, flag)) = choice else {
                    let numbers: Vec<_> = (1..=choices.len()).map(|n| n.to_string()).collect();
                    fail!("Please answer {}.", listed(&numbers, "or"));
                };
                if *role == Role::Assist {
                    start.command = &ASSIST;
                }
                if let Some(flag) = flag {
                    start.game_options.add(flag, Value::Flag(true));
                }
            }
            Answer::Option(name) if answer.is_empty() && game.defaults.has(name) => {}
            Answer::Option(name) => {
                for spec in game.specs().iter().filter(|spec| spec.name == *name) {
                    start.game_options.add(name, spec.parse(answer)?);
                }
                session.check_supply(game, Role::Start, &start.game_options)?;
            }
        }
        Ok(start)
    }
}

fn start_of(game: &Game, options: &Options) -> Call {
    Call {
        game_options: options.clone(),
        ..Call::bare(&START, Some(game.clone()))
    }
}

/// Runs a call that answers have made. A failure is for the caller to report.
fn run(call: Call, context: &mut Context, out: &mut dyn Listener) -> Result<()> {
    let step = perform(context, call).and_then(|outcome| match outcome {
        Outcome::Reply(name, reply) => context.reply(out, name, reply),
        Outcome::Deferred(_) | Outcome::Replacing(..) => Ok(()),
    });
    step.map_err(|failure| failure.error)
}

fn explain(reason: &Error, context: &mut Context, out: &mut dyn Listener) {
    context.show(out, Block::Text(Tone::Bad, abridged(&reason.to_string())));
}

/// Runs `start` with the secret in `input`, or gives it back if another is to be asked for.
pub fn start_with_secret(
    mut start: Call,
    input: Input,
    context: &mut Context,
    out: &mut dyn Listener,
) -> Result<Option<Call>> {
    let secret = match input {
        Input::Line(secret) => secret,
        Input::Cancelled => return Err(Error::Interrupted),
        _ => {
            fail!("The input ended before the second player's secret. Give it on the next line.")
        }
    };
    match give_secret(&mut start, &secret, &context.session) {
        Ok(()) => run(start, context, out).map(|()| None),
        Err(reason) if context.run_options.json => Err(reason),
        Err(reason) => {
            explain(&reason, context, out);
            Ok(Some(start))
        }
    }
}

/// Puts a second player's `secret` into `start`, or fails with the reason to ask again.
fn give_secret(start: &mut Call, secret: &str, session: &Session) -> Result<()> {
    let secrets = vec![secret.to_owned()];
    let mut options = start.game_options.filtered(|name| name != names::HUMAN);
    options.add(names::WORD, Value::List(secrets.clone()));
    let setup = session
        .prepare(start.named_game()?, Role::Start, &options)?
        .setup;
    Deal::new(&setup, secrets, &mut Random::new(0))?;
    (start.game_options, start.hides_secret) = (options, true);
    Ok(())
}
