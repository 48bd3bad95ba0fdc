//! From a command's words to its reply: finding the command, and running it.

use super::call::option_name;
use super::command::{Action, Call, Command, Effect, Subject};
use super::commands::{
    self, BOARD, FEEDBACK, GIVEUP, GUESS, GUIDED, HELP, PLAY, QUIT, QUIZ, START,
};
use super::context::Context;
use super::event::{Code, Failure, Origin};
use super::export;
use super::lexer::{self, Token};
use super::quiz;
use super::session::Session;
use crate::config::{Base, Game, Registry};
use crate::engine::{Checked, Kind, Reply, Role, Status, did_you_mean, names};
use crate::error::{Error, Result, fail};
use crate::play::Round;

/// What became of a command that has not failed.
pub enum Outcome {
    /// The command's name and its reply.
    Reply(&'static str, Reply),
    /// It needs more than the context: other lines, an answer, or a script's output.
    Deferred(Call),
    /// It would replace the file at this path, so the person at the prompt is to be asked.
    Replacing(Call, String),
}

/// The command that `words` begin with, the game that they name, and the words that are left.
/// A user's game wins over a command of its name, unless a colon comes first.
pub fn identify<'w>(
    words: &'w [Token],
    registry: &Registry,
) -> Option<(&'static Command, Option<Game>, &'w [Token])> {
    identify_from(words, registry, &Base::here())
}

/// The same for a line whose paths start from `base`.
fn identify_from<'w>(
    words: &'w [Token],
    registry: &Registry,
    base: &Base,
) -> Option<(&'static Command, Option<Game>, &'w [Token])> {
    let (first, rest) = words.split_first()?;
    let forced = first.text.strip_prefix(':');
    let first = forced.unwrap_or(&first.text);
    let is_command =
        forced.is_some() && commands::command_names().contains(&&*first.to_lowercase());
    let second = rest.first().map_or("", |word| &word.text);
    if let Some(game) = registry.find_game_from(first, base).filter(|_| !is_command) {
        return Some(match commands::find(second, Subject::GameBefore) {
            Some(command) => (command, Some(game.clone()), &rest[1..]),
            None if second.eq_ignore_ascii_case(PLAY.name) => {
                (&PLAY, Some(game.clone()), &rest[1..])
            }
            None => (&GUIDED, Some(game.clone()), rest),
        });
    }
    if let Some(command) = commands::find(first, Subject::GameAfter) {
        let game = registry.find_game_from(second, base).cloned();
        let rest = &rest[usize::from(game.is_some())..];
        return Some((command, game, rest));
    }
    commands::find(first, Subject::None).map(|command| (command, None, rest))
}

/// The commands of `line`.
pub fn split(line: &str) -> Result<Vec<Vec<Token>>> {
    lexer::split(line, commands::takes_rest)
}

/// Runs one command, which has at least one word.
pub fn execute(context: &mut Context, words: &[Token]) -> Result<Outcome, Failure> {
    let first = &words[0].text;
    let found = identify_from(words, &context.session.registry, &context.base);
    let bare = bare_command(&context.session, words);
    let found = found.filter(|(command, ..)| !is_move(&context.session, command, words));
    let mut attempt = |command: &'static Command, game, words| {
        let call = Call::parse(command, game, words, &context.session, &context.base);
        let call = call.map_err(|error| Failure::new(command.name, Code::BadUsage, error))?;
        perform(context, call)
    };
    if let Some((command, game, rest)) = found {
        return attempt(command, game, rest);
    }
    let Some(command) = bare else {
        let error = unknown_command(&context.session, first);
        return Err(Failure::new(
            &first.to_lowercase(),
            Code::UnknownCommand,
            error,
        ));
    };
    attempt(command, None, words).map_err(|mut failure| {
        let other = suggestion(&context.session, first).filter(|other| other != first);
        if let Some(other) = other {
            failure.error = failure.error.and(format!("Or did you mean `{other}`?"));
        }
        failure
    })
}

/// Whether `words`, which name this `command`, are a game's name that the running game takes as a move.
fn is_move(session: &Session, command: &Command, words: &[Token]) -> bool {
    let line = Vec::from_iter(words.iter().map(|word| &*word.text)).join(" ");
    let is_taken = |round: &Round| {
        let takes = |typed| {
            matches!(
                round.check(typed, false),
                Ok(Checked::Move(_) | Checked::Harmless(_))
            )
        };
        takes(&words[0].text) || takes(&line)
    };
    command.subject == Subject::GameAlone
        && !words[0].text.starts_with(':')
        && bare_command(session, words).is_some()
        && session.playing().is_some_and(is_taken)
        && Call::parse(&GUESS, None, words, session, &Base::here()).is_ok()
}

/// Runs a call. If it fails, the state is as it was.
pub fn perform(context: &mut Context, call: Call) -> Result<Outcome, Failure> {
    let name = call.command.name;
    let as_kind = |code| move |error| Failure::new(name, code, error);
    if context.origin == Origin::Script {
        refuse_from_script(&call)?;
    }
    if context.session.refuses_help() && !gives_no_help(&call) {
        return Err(as_kind(Code::Failed)(Error::new(format!(
            "This quiz allows no help, so `{name}` waits until it is over. `giveup` passes an entry, and `quit` leaves."
        ))));
    }
    match export::replaced_by(&call, &context.session).map_err(as_kind(Code::File))? {
        Some(path) if context.origin == Origin::Prompt => {
            return Ok(Outcome::Replacing(call, path));
        }
        Some(path) => {
            let refusal = format!(
                "{path} exists already. Choose another name, or add `--force` to replace it."
            );
            return Err(as_kind(Code::File)(Error::new(refusal)));
        }
        None => {}
    }
    let run = match call.command.action {
        Action::Reply(run) if !wants_secret(&call).map_err(as_kind(Code::BadUsage))? => run,
        _ => return Ok(Outcome::Deferred(call)),
    };
    let (before, written) = (context.checkpoint(), call.written(&context.session));
    let turns = context
        .session
        .round()
        .map_or(0, |round| round.history().len());
    let reply = run(context, &call).map_err(|error| {
        context.roll_back(before);
        if name == GUESS.name {
            quiz::note_wrong(context, &call.arguments.join(" "));
        }
        as_kind(Code::Failed)(error)
    })?;
    if name == GUESS.name {
        quiz::note_move(context, turns);
    }
    let effect = call.command.effect;
    // A review or benchmark of a given secret changes nothing, and would show it.
    if !matches!(effect, Effect::Begins | Effect::Personal) && !call.game_options.has(names::WORD) {
        context.log.lines.push(written);
    }
    match (effect, &mut context.session.running) {
        (Effect::Helps, Some(running)) if running.round.status() == Status::Playing => {
            context.note_help();
        }
        (Effect::Moves, Some(running)) if !context.origin.is_person() && running.quiz.is_none() => {
            running.counting.counts = false;
            context.note_help();
        }
        _ => {}
    }
    let quiz = quiz::follow(context).map_err(as_kind(Code::Failed))?;
    Ok(Outcome::Reply(name, reply.and(quiz)))
}

/// Whether `call` can neither show nor narrow an answer. `quiz` sees to that itself.
fn gives_no_help(call: &Call) -> bool {
    let harmless = [&GUESS, &GIVEUP, &BOARD, &PLAY, &QUIZ, &HELP, &QUIT];
    harmless.iter().any(|it| it.name == call.command.name)
}

/// Whether `call` starts a game whose secret a second player has yet to type.
pub fn wants_secret(call: &Call) -> Result<bool> {
    Ok(match &call.game {
        Some(game) if call.command.name == START.name => {
            (game.options_for(Role::Start, &call.game_options)?).flag(names::HUMAN)
        }
        _ => false,
    })
}

/// Checks a command from the program's own arguments without running it.
pub fn check_usage(context: &Context, words: &[Token]) -> Result<()> {
    let Some((command, game, rest)) = identify(words, &context.session.registry) else {
        return Ok(());
    };
    let call = Call::parse(command, game, rest, &context.session, &context.base)?;
    let options = call
        .game
        .map(|game| game.options_for(Role::Start, &call.game_options));
    options.transpose().map(drop)
}

/// What a line that is no command is to the running game.
fn bare_command(session: &Session, words: &[Token]) -> Option<&'static Command> {
    let round = session.playing()?;
    let has_one_word = words[1..].iter().all(|word| option_name(word).is_some());
    let may_be_move =
        has_one_word || round.setup().takes_feedback() || round.setup().takes_whole_line();
    match round.pending() {
        Some(_) => Some(&FEEDBACK),
        None => (may_be_move && round.setup().takes_bare(&words[0].text)).then_some(&GUESS),
    }
}

fn suggestion(session: &Session, typed: &str) -> Option<String> {
    let names = [commands::command_names(), session.registry.game_names()].concat();
    did_you_mean(&typed.to_lowercase(), names).map(str::to_owned)
}

fn unknown_command(session: &Session, typed: &str) -> Error {
    let shown: String = typed.chars().take(40).collect();
    let game = session.current_game().map_or("GAME", |game| &game.name);
    let remedy = match (suggestion(session, typed), session.round()) {
        _ if commands::find(typed, Subject::GameBefore).is_some() => {
            format!("Name the game first: `{game} {typed}`.")
        }
        (Some(name), _) => format!("Did you mean `{name}`?"),
        (None, Ok(round)) if round.status() != Status::Playing => {
            format!("The game is over; `{game} start` begins another.")
        }
        (None, _) => {
            format!("To play it as a move, type `guess {shown}`; `help` lists the commands.")
        }
    };
    Error::new(format!("Unknown command `{shown}`. {remedy}"))
}

/// For a command's name that is also a legal move: how to play it.
pub fn how_to_guess(context: &Context, words: &[Token]) -> Option<String> {
    let ([word], Ok(round)) = (words, context.session.round()) else {
        return None;
    };
    let registry = &context.session.registry;
    identify(words, registry).filter(|(command, ..)| {
        !context.guided
            && !is_move(&context.session, command, words)
            && round.setup().takes_bare(&word.text)
    })?;
    let Ok(Checked::Move(guess)) = round.position().check(&word.text) else {
        return None;
    };
    round.expect_move().ok()?;
    Some(format!(
        "To play {} as a guess, type `guess {guess}`.",
        guess.to_uppercase()
    ))
}

/// Scripts may not write files, nor reach what belongs to the person at the shell.
fn refuse_from_script(call: &Call) -> Result<()> {
    let Command { name, options, .. } = call.command;
    if let Some(spec) = options
        .iter()
        .find(|spec| spec.kind == Kind::Output && call.options.has(spec.name))
    {
        fail!(
            "A script cannot write files, so `{name} --{}` is refused. Type it at the prompt.",
            spec.name
        );
    }
    match (call.command.action, call.command.effect) {
        (Action::Guided, _) => {
            fail!("A script cannot answer a guided game's questions. Use `start(name)` instead.")
        }
        (Action::Reply(_), effect) if effect != Effect::Personal => Ok(()),
        _ => fail!(
            "A script cannot use `{name}`: scripts write no files and run no others. Type it at the prompt."
        ),
    }
}
