//! The guided game: questions whose answers turn into the commands that a user could type.

use super::command::Call;
use super::commands::{ASSIST, FEEDBACK, GUESS, START};
use super::dispatch::wants_secret;
use super::event::{Asking, Prompt};
use super::session::Session;
use crate::config::Game;
use crate::engine::{Answer, Guide, Options, Question, Random, Role, Value, names};
use crate::error::{Result, fail};
use crate::play::{Deal, transcript};
use crate::prose::listed;

/// Asks for the secret of a game with `--human`.
pub const SECRET_QUESTION: &str = "Second player, type the secret (it will not show): ";

/// A guided game, between two answers.
pub struct Guided {
    game: Game,
    guide: Guide,
    /// The options that hold for every game of the series.
    lasting: Options,
    /// The command that the answers so far would begin the next game with.
    pub start: Call,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    /// The guide's questions before this one are answered.
    Question(usize),
    Playing,
    Again,
    Declined,
}

/// What a guided game needs next.
pub enum Next {
    Ask(Prompt),
    /// This command, which begins a game.
    Run(Call),
    /// Nothing: it is over, perhaps with a last word.
    End(Option<&'static str>),
}

impl Guided {
    /// A series of games with the `given` options.
    pub fn new(game: Game, given: Options, session: &Session) -> Result<Self> {
        // What would stop the game is better said before the questions than after them.
        session.check_supply(&game, Role::Start, &given)?;
        Ok(Self {
            guide: game.info(&given)?.guide,
            start: start_of(&game, &given),
            game,
            lasting: given,
            stage: Stage::Question(0),
        })
    }

    /// Goes on to what is needed next, past the questions that options have answered.
    pub fn advance(&mut self, session: &Session) -> Result<Next> {
        let ask = |text: &str| Ok(Next::Ask(Prompt::new(Asking::Answer, text)));
        match self.stage {
            Stage::Question(index) => {
                let question = self.guide.questions.get(index);
                if (index > 0 || question.is_none()) && wants_secret(&self.start)? {
                    return Ok(Next::Ask(Prompt::new(Asking::Secret, SECRET_QUESTION)));
                }
                match question {
                    Some(question) if !self.is_settled(question) => return ask(&question.text),
                    Some(_) => self.pass(index),
                    None => {
                        self.stage = Stage::Playing;
                        return Ok(Next::Run(self.start.clone()));
                    }
                }
            }
            Stage::Playing => match session.playing() {
                Some(round) if round.pending().is_some() => {
                    return ask(&transcript::feedback_question(round.history().len() + 1));
                }
                Some(round) => return ask(round.setup().info.moves.question()),
                None => {
                    // A given secret is for the first game only.
                    let once = [names::WORD, names::ID, names::DAILY, names::DATE];
                    self.lasting = self.lasting.filtered(|name| !once.contains(&name));
                    self.stage = Stage::Again;
                    if (session.check_supply(&self.game, Role::Start, &self.lasting)).is_err() {
                        let farewell =
                            "There is nothing left to play here: every entry has come up.";
                        return Ok(Next::End(Some(farewell)));
                    }
                }
            },
            Stage::Again => return ask(self.guide.again),
            Stage::Declined => return Ok(Next::End(None)),
        }
        self.advance(session)
    }

    /// Takes an answer, or fails with the reason to ask again. A move comes back as its command.
    pub fn answer(&mut self, answer: &str, session: &Session) -> Result<Option<Call>> {
        match (self.stage, answer) {
            (Stage::Question(index), _) => {
                self.start = self.start_after(&self.guide.questions[index], answer, session)?;
                self.pass(index);
            }
            (Stage::Playing, _) => {
                let round = session.round()?;
                let command = match round.pending() {
                    Some(_) => &FEEDBACK,
                    None if round.setup().info.moves.takes_bare(answer) => &GUESS,
                    None => fail!("{}", round.setup().info.moves.refusal(answer)),
                };
                let mut call = Call::bare(command, None);
                call.arguments.push(answer.to_owned());
                return Ok(Some(call));
            }
            (_, "y" | "Y") => {
                self.start = start_of(&self.game, &self.lasting);
                self.stage = Stage::Question(0);
            }
            (_, "n" | "N") => self.stage = Stage::Declined,
            _ => fail!("Please answer y or n."),
        }
        Ok(None)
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

/// Puts a second player's `secret` into `start`, or fails with the reason to ask again.
pub fn give_secret(start: &mut Call, secret: &str, session: &Session) -> Result<()> {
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
