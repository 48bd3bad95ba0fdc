//! From a command's words to its reply: finding the command, and running it.

use super::call::option_name;
use super::command::{Action, Argument, Call, Command, Effect, Subject};
use super::commands::{self, ANAGRAM, FEEDBACK, GRID, GUESS, GUIDED, PLAY, REVIEW, START};
use super::context::Context;
use super::event::{Code, Failure, Origin};
use super::lexer::{self, Token};
use super::quiz;
use super::session::Session;
use crate::config::{Game, Registry};
use crate::engine::{Checked, Kind, Reply, Role, Status, did_you_mean, names};
use crate::error::{Error, Result, fail};

/// What became of a command that has not failed.
pub enum Outcome {
    /// The command's name and its reply.
    Reply(&'static str, Reply),
    /// It needs more than the context: other lines, an answer, or a script's output.
    Deferred(Call),
}

/// The command that `words` begin with, the game that they name, and the words that are left.
/// A game's name wins, since a user's own game may be older than a command.
pub fn identify<'w>(
    words: &'w [Token],
    registry: &Registry,
) -> Option<(&'static Command, Option<Game>, &'w [Token])> {
    let (first, rest) = words.split_first()?;
    let first = first.text.strip_prefix(':').unwrap_or(&first.text);
    let second = rest.first().map_or("", |word| &word.text);
    if let Some(game) = registry.find_game(first) {
        return Some(match commands::find(second, Subject::GameBefore) {
            Some(command) => (command, Some(game.clone()), &rest[1..]),
            None if second.eq_ignore_ascii_case(PLAY.name) => {
                (&PLAY, Some(game.clone()), &rest[1..])
            }
            None => (&GUIDED, Some(game.clone()), rest),
        });
    }
    if let Some(command) = commands::find(first, Subject::GameAfter) {
        let game = registry.find_game(second).cloned();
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
    let found = identify(words, &context.session.registry);
    let may_be_move = gives_way(context, first);
    let bare = bare_command(&context.session, words).filter(|_| found.is_none() || may_be_move);
    let mut attempt = |command: &'static Command, game, words| {
        let call = Call::parse(command, game, words, &context.session, &context.base);
        perform(
            context,
            call.map_err(|error| Failure::new(command.name, Code::BadUsage, error))?,
        )
    };
    match (bare.map(|command| attempt(command, None, words)), found) {
        (Some(Ok(played)), _) => Ok(played),
        (_, Some((command, game, rest))) => attempt(command, game, rest),
        (Some(Err(mut failure)), None) => {
            if let Some(other) = suggestion(&context.session, first) {
                failure.error = failure.error.and(format!("Or did you mean `{other}`?"));
            }
            Err(failure)
        }
        (None, None) => {
            let error = unknown_command(&context.session, first);
            Err(Failure::new(
                &first.to_lowercase(),
                Code::UnknownCommand,
                error,
            ))
        }
    }
}

/// Whether the command `name` yields to a move of that spelling. Files and programs that are older
/// than a name may use it as one, but none is older than a quiz or a game that came with it.
fn gives_way(context: &Context, name: &str) -> bool {
    let registry = &context.session.registry;
    let is_new_game = (context.session.running.as_ref()).is_some_and(|running| {
        running.quiz.is_some() || registry.is_newcomer(&running.round.setup().game)
    });
    !context.origin.is_person() && registry.is_newcomer(name) && !is_new_game
}

/// Runs a call. If it fails, the state is as it was.
pub fn perform(context: &mut Context, call: Call) -> Result<Outcome, Failure> {
    let name = call.command.name;
    let as_kind = |code| move |error| Failure::new(name, code, error);
    if context.origin == Origin::Script {
        refuse_from_script(&call)?;
    }
    (call.check_outputs(&context.session)).map_err(as_kind(Code::File))?;
    let run = match call.command.action {
        Action::Reply(run) if !wants_secret(&call).map_err(as_kind(Code::BadUsage))? => run,
        _ => return Ok(Outcome::Deferred(call)),
    };
    let (before, written) = (context.checkpoint(), call.written(&context.session));
    let reply = run(context, &call).map_err(|error| {
        let failure = Failure::new(name, code_of(&error, &call, &context.session), error);
        context.roll_back(before);
        failure
    })?;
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
    let reply = quiz::follow(context, reply).map_err(as_kind(Code::Failed))?;
    Ok(Outcome::Reply(name, reply))
}

/// The kind of `error` that `call` has just failed with.
fn code_of(error: &Error, call: &Call, session: &Session) -> Code {
    let is_about = |command: &Command| call.command.name == command.name;
    match (session.round(), call.command.arguments) {
        (Err(no_game), _) if no_game == *error => Code::NoGame,
        (Ok(round), _) if round.expect_move().as_ref() == Err(error) => match round.pending() {
            Some(_) => Code::FeedbackDue,
            None => Code::GameOver,
        },
        _ if is_about(&FEEDBACK) => Code::BadFeedback,
        (Ok(round), _) if is_about(&GUESS) => {
            match round.check(&call.arguments[0], call.options.flag("force")) {
                Ok(_) if call.arguments.len() > 1 => Code::BadFeedback,
                _ => Code::BadMove,
            }
        }
        (_, [Argument(Kind::Dictionary | Kind::Output, _)]) => Code::File,
        _ => Code::Failed,
    }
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
    let may_be_move = has_one_word || round.setup().takes_feedback();
    match round.pending() {
        Some(_) => Some(&FEEDBACK),
        None => {
            (may_be_move && round.setup().info.moves.takes_bare(&words[0].text)).then_some(&GUESS)
        }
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
    let is_played = gives_way(context, &word.text);
    identify(words, registry).filter(|_| {
        !context.guided && !is_played && round.setup().info.moves.takes_bare(&word.text)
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

/// `line` with stars from the first secret on, if it gives one with `--word`.
pub fn without_secrets(line: &str) -> Option<String> {
    let commands = lexer::scan(line, commands::takes_rest).commands;
    // A review or a friend's grid is of a game that is over, and an anagram's `--words` is no slip.
    let is_over = |words: &&Vec<Token>| {
        words.first().is_some_and(|name| {
            [REVIEW.name, GRID.name, ANAGRAM.name].contains(&&*name.text.to_lowercase())
        })
    };
    let mut words = commands.iter().filter(|words| !is_over(words)).flatten();
    // `--human` asks for the secret, and a player may not wait to be asked.
    for words in commands.iter().filter(|words| !is_over(words)) {
        let is_human =
            |word: &Token| option_name(word).is_some_and(|name| name.starts_with(names::HUMAN));
        let Some(at) = words.iter().position(is_human) else {
            continue;
        };
        let is_told = words[at].text.contains('=')
            || words
                .get(at + 1)
                .is_some_and(|next| option_name(next).is_none());
        if is_told {
            return Some(format!(
                "{}--{} ***",
                &line[..words[at].start],
                names::HUMAN
            ));
        }
    }
    // A slip such as `--wrod` gives a secret just the same.
    let is_word = |name: &str| {
        let name = name.split('=').next().unwrap_or_default().to_lowercase();
        strsim::osa_distance(&name, names::WORD) <= 1 || names::WORD.starts_with(&name)
    };
    let option = words.find(|word| option_name(word).is_some_and(is_word))?;
    Some(format!("{}--word ***", &line[..option.start]))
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
