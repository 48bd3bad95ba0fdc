//! What the live board asks of the shell. Its orders become the calls that the prompt would make.

use std::slice::from_ref;

use super::command::{Call, Command, Subject};
use super::commands::{ASSIST, CLUE, FEEDBACK, GIVEUP, GUESS, HELP, QUIZ, RESUME, START, UNDO};
use super::commands::{MISSED, NO_HELP, NUMBER, PLAYER, Remark, find, today::Today};
use super::context::Context;
use super::dispatch;
use super::log::written_knowledge;
use super::quiz::{self, QuizReport};
use crate::board::screen::{Offer, Progress};
use crate::board::wording::{self as say, Phrase};
use crate::board::{Begin, Host, Order, Outcome, Record, Speech, Way};
use crate::config::Game;
use crate::engine::{Block, Note, Opponent, Options, Reply, Role, Turn, Value, names};
use crate::error::{Error, Result, fail};
use crate::play::{GameReport, Round, Verdict};
use crate::store::{Rating, SavedGame, Stats};
use crate::words::shipped::senses;

/// How many of this month's finished games the menu offers.
const FINISHED: usize = 5;

impl Host for Context {
    fn running(&self) -> Result<&Round> {
        self.session.round()
    }

    fn settings(&self) -> &Options {
        &self.session.settings
    }

    fn obey(&mut self, order: Order) -> Result<Outcome> {
        let (before, bare) = (self.checkpoint(), |command| Call::bare(command, None));
        let reply = match order {
            Order::Begin(begin) => beginning(self, &begin).and_then(|call| run(self, call)),
            Order::Again => again(self).and_then(|call| run(self, call)),
            Order::Guess { typed, is_forced } => run(self, guess(&[&typed], is_forced)),
            Order::Feedback { turn, typed } => give_feedback(self, turn, &typed),
            Order::Undo => run(self, bare(&UNDO)),
            Order::GiveUp => run(self, bare(&GIVEUP)),
            Order::Clue => run(self, bare(&CLUE)),
        };
        let reply = reply.inspect_err(|_| self.roll_back(before))?;
        Ok(outcome_of(self, &reply))
    }

    fn id(&self) -> Option<String> {
        let running = self.session.running.as_ref()?;
        running.round.id().filter(|_| running.quiz.is_none())
    }

    fn rules(&mut self, game: &str) -> Result<Vec<Block>> {
        Ok(run(self, call(&HELP, &[game]))?.blocks())
    }

    fn offers(&mut self) -> Vec<Offer> {
        let speech = Speech::of(self.settings());
        let offer = |section: Phrase, game: &str, about: String, way: Way| Offer {
            section: section.text(speech),
            game: game.to_owned(),
            about,
            progress: None,
            press: way.of(game),
        };
        let mut offers: Vec<Offer> = Vec::new();
        for saved in self.keeper.store.unfinished().iter().rev() {
            let is_first = offers.iter().all(|offer| offer.game != saved.game);
            let about = progress(saved, speech).filter(|_| is_first);
            offers.extend(about.map(|it| offer(say::UNFINISHED, &saved.game, it, Way::Resume)));
        }
        let Today { date, today } = Today::of(self);
        for daily in today {
            let about = match (daily.progress, daily.result) {
                (Progress::New, _) => say::PUZZLE_OF.with(speech, &[&date]),
                (Progress::Begun, _) => say::BEGUN.text(speech),
                (_, Some(result)) if speech.is_english() => format!("✓ {result}"),
                _ => format!("✓ {}", say::FINISHED.text(speech)),
            };
            offers.push(Offer {
                progress: Some(daily.progress),
                ..offer(say::TODAY, &daily.game, about, Way::Daily)
            });
        }
        let session = &self.session;
        let (games, default) = (&session.registry.games, session.default_game().ok());
        let help = say::HELP_ELSEWHERE.text(speech);
        offers.extend(default.map(|it| offer(say::HELP_ME, &it.name, help, Way::Assist)));
        let new = |game: &Game| {
            offer(
                say::NEW_GAME,
                &game.name,
                speech.game_text(&game.about),
                Way::Start,
            )
        };
        offers.extend(games.iter().map(new));
        let (mut finished, first) = (
            self.keeper.store.finished(None, session.platform().today()),
            offers.len(),
        );
        while let Some(game) = finished.pop().filter(|_| offers.len() < first + FINISHED) {
            let (name, moves) = (&game.saved.game, progress(&game.saved, speech));
            offers.push(offer(
                say::FINISHED,
                name,
                moves.unwrap_or_default(),
                Way::Reopen,
            ));
            finished.retain(|other| other.saved.game != *name);
        }
        offers
    }

    fn meaning(&self, round: &Round, word: &str) -> Option<String> {
        let senses = senses(&round.setup().words, word, self.session.platform());
        senses.into_iter().next()
    }

    fn record(&mut self) -> Option<Record> {
        let running = self.id().and(self.session.running.as_ref())?;
        let (mut stats, setup) = (self.keeper.store.read::<Stats>(), running.round.setup());
        let counts = setup.info.opponent != Some(Opponent::Person);
        let (game, is_helped) = (
            stats.games.remove(&setup.game).filter(|_| counts)?,
            running.counting.helped,
        );
        let today = self.session.platform().today();
        Some(Record {
            tally: if is_helped { game.helped } else { game.unaided },
            is_helped,
            days: (stats.days.get(&setup.game)).map_or(0, |days| days.streak(today)),
        })
    }

    fn statistics(&mut self, game: Option<&str>) -> Result<Vec<Block>> {
        let stats = find("stats", Subject::None).map(|it| call(it, game.as_slice()));
        stats.map_or(Ok(Vec::new()), |call| Ok(run(self, call)?.blocks()))
    }

    fn dailies_left(&mut self) -> Option<Vec<String>> {
        let date = self.running().ok()?.setup().options.text(names::DATE)?;
        (date == self.session.platform().today().to_string()).then(|| {
            let all = Today::of(self).today.into_iter();
            let left = all.filter(|daily| daily.progress != Progress::Done);
            left.map(|daily| daily.game).collect()
        })
    }

    fn share_of_the_day(&mut self) -> Result<String> {
        Today::of(self).share(self)
    }

    fn rate(&mut self, rating: Rating) {
        if let Some(running) = &self.session.running {
            (self.keeper.store).rate_finished(&running.counting.key, rating);
        }
    }

    fn note_refused(&mut self, typed: &str) {
        quiz::note_wrong(self, typed);
    }

    fn note_help(&mut self) {
        Context::note_help(self);
        self.keep();
    }
}

/// Stores what a command has done, and says what its `reply` tells besides the running game.
pub fn outcome_of(context: &mut Context, reply: &Reply) -> Outcome {
    context.keep();
    let has_next = reply.all::<QuizReport>().any(|it| it.next.is_some());
    let is_told = |game: &&GameReport| game.round.framing().verdict != Verdict::Withheld;
    let finished = reply
        .get::<GameReport>()
        .filter(|_| has_next)
        .filter(is_told);
    let remarks = reply.all::<Remark>().map(|it| it.remark.clone());
    let notes = reply.all::<Note>().map(|note| note.text.clone());
    Outcome {
        finished: finished.map(|game| game.round.clone()),
        remarks: remarks.chain(notes).collect(),
        warnings: [reply.warnings(), context.keeper.store.take_warnings()].concat(),
    }
}

/// Runs a call that needs no further line.
pub fn run(context: &mut Context, call: Call) -> Result<Reply> {
    match dispatch::perform(context, call).map_err(|failure| failure.error)? {
        dispatch::Outcome::Reply(_, reply) => Ok(reply),
        _ => fail!("{}", say::SECRET_FIRST.text(Speech::of(context.settings()))),
    }
}

fn call(command: &'static Command, arguments: &[&str]) -> Call {
    Call {
        arguments: arguments.iter().map(|&it| it.to_owned()).collect(),
        ..Call::bare(command, None)
    }
}

fn guess(arguments: &[&str], is_forced: bool) -> Call {
    let mut call = call(&GUESS, arguments);
    if is_forced {
        call.options.add(names::FORCE, Value::Flag(true));
    }
    call
}

/// How far a stored game has got, if it is worth going on with.
fn progress(saved: &SavedGame, speech: Speech) -> Option<String> {
    let Some(quiz) = &saved.quiz else {
        let moves = Vec::from_iter(saved.turns.iter().map(|turn| turn.guess.to_uppercase()));
        return (!moves.is_empty()).then(|| moves.join(" "));
    };
    Some(match &quiz.sitting.player {
        Some(name) => say::PLAYERS_QUIZ_TO_GO.with(speech, &[&quiz.entries.len(), name]),
        None => say::QUIZ_TO_GO.with(speech, &[&quiz.entries.len()]),
    })
}

fn beginning(context: &mut Context, Begin { game, way }: &Begin) -> Result<Call> {
    if *way == Way::Resume {
        let unfinished = context.keeper.store.unfinished();
        let is_meant =
            |saved: &SavedGame| saved.game == *game && progress(saved, Speech::default()).is_some();
        let Some(at) = unfinished.iter().rev().position(is_meant) else {
            return Ok(call(&RESUME, &[game]));
        };
        let mut call = call(&RESUME, &[]);
        call.options.add(NUMBER, Value::Number(at as u32 + 1));
        return Ok(call);
    }
    if *way == Way::Reopen {
        let (all, mut call) = (context.keeper.store.all_finished(), call(&RESUME, &[]));
        let at = all.iter().position(|it| it.saved.game == *game);
        (call.options).add("log", Value::Number(at.unwrap_or(all.len()) as u32 + 1));
        return Ok(call);
    }
    let command = if *way == Way::Assist { &ASSIST } else { &START };
    let mut call = Call::bare(command, Some(context.session.registry.game(game)?.clone()));
    if *way == Way::Daily {
        call.game_options.add(names::DAILY, Value::Flag(true));
    }
    Ok(call)
}

fn again(context: &Context) -> Result<Call> {
    let (session, setup) = (&context.session, context.session.round()?.setup());
    let mut call = Call::bare(&START, Some(session.current_game()?.clone()));
    let Some(quiz) = session.running.as_ref().and_then(|it| it.quiz.as_ref()) else {
        let is_kept = |name: &str| !names::SECRET_SOURCES.contains(&name) || name == names::PICKER;
        call.game_options = setup.given.filtered(is_kept);
        if setup.role == Role::Assist {
            call.command = &ASSIST;
        }
        return Ok(call);
    };
    let sitting = &quiz.saved.sitting;
    let is_perfect = sitting.answers.iter().all(|answer| answer.won);
    (call.command, call.game_options) = (&QUIZ, quiz.saved.options.clone());
    (call.options).add(
        if is_perfect { names::RESTART } else { MISSED },
        Value::Flag(true),
    );
    call.options.add(NO_HELP, Value::Flag(sitting.no_help));
    if let Some(player) = &sitting.player {
        call.options.add(PLAYER, Value::Text(player.clone()));
    }
    Ok(call)
}

/// Gives `turn` its feedback. The turns after it are taken back, and played again.
fn give_feedback(context: &mut Context, turn: usize, typed: &str) -> Result<Reply> {
    let (round, speech) = (
        context.session.round()?.clone(),
        Speech::of(context.settings()),
    );
    while context.session.round()?.history().len() > turn + 1 {
        run(context, call(&UNDO, &[]))?;
    }
    let mut reply = run(context, call(&FEEDBACK, &[typed]))?;
    for (
        later,
        Turn {
            guess: word,
            feedback,
        },
    ) in round.history().iter().enumerate().skip(turn + 1)
    {
        let blame = |error: Error| error.at(say::LATER_ROW.with(speech, &[&round.capitals(word)]));
        reply = run(context, guess(&[word, &feedback.0.join(" / ")], true)).map_err(blame)?;
        for known in round.known().iter().filter(|it| it.after == later + 1) {
            (context.session.running_mut()?.round).replay(&[], from_ref(known))?;
            context.log.lines.push(written_knowledge(known));
        }
    }
    Ok(reply)
}
