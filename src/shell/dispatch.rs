//! From a line to its replies: finding each command, running it, and showing what it says.

use serde_json::Value;

use super::Shell;
use super::call::{Call, option_name};
use super::command::{Command, Effect, Subject};
use super::commands::{self, FEEDBACK, GUESS, GUIDED, REVIEW};
use super::input::Origin;
use super::lexer::{self, Token};
use crate::config::{Game, Registry};
use crate::engine::{
    Block, Checked, Fields, Kind, Palette, Reply, Role, Status, did_you_mean, names,
};
use crate::error::{Error, Result, fail};

/// Why a line did not run to its end. It has been reported.
pub enum Stop {
    /// A command failed, at this place and for this reason.
    Failed(Error),
    Interrupted,
}

/// The command that `words` begin with, the game that they name, and the words that are left.
pub fn identify<'w>(
    words: &'w [Token],
    registry: &Registry,
) -> Option<(&'static Command, Option<Game>, &'w [Token])> {
    let (first, rest) = words.split_first()?;
    let second = rest.first().map_or("", |word| &word.text);
    if let Some(game) = registry.find_game(&first.text) {
        return Some(match commands::find(second, Subject::GameBefore) {
            Some(command) => (command, Some(game.clone()), &rest[1..]),
            None => (&GUIDED, Some(game.clone()), rest),
        });
    }
    if let Some(command) = commands::find(&first.text, Subject::GameAfter) {
        let game = registry.find_game(second).cloned();
        let rest = &rest[usize::from(game.is_some())..];
        return Some((command, game, rest));
    }
    commands::find(&first.text, Subject::None).map(|command| (command, None, rest))
}

/// The commands of `line`.
pub fn split(line: &str) -> Result<Vec<Vec<Token>>> {
    lexer::split(line, commands::takes_rest)
}

impl Shell<'_> {
    /// Runs a line's commands and shows their replies, up to the first that fails.
    pub(super) fn run_line(&mut self, line: &str) -> Result<(), Stop> {
        let commands = split(line).map_err(|error| self.report_failure("", error))?;
        let keeps_going = self.manner.keep_going && self.origin != Origin::Prompt;
        for words in commands {
            match self.run_command(&words) {
                Err(Stop::Failed(_)) if keeps_going => self.failed = true,
                outcome => outcome?,
            }
            if self.quitting || self.console.is_closed() {
                break;
            }
        }
        Ok(())
    }

    /// Runs one command and shows its reply.
    pub(super) fn run_command(&mut self, words: &[Token]) -> Result<(), Stop> {
        let as_guess = self.how_to_guess(words);
        let (name, result) = self.execute(words);
        match (result, as_guess) {
            (Ok(reply), None) => self.report(&name, reply),
            (Ok(reply), Some(how)) => self.report(&name, reply.aside(how)),
            (Err(error), Some(how)) => return Err(self.report_failure(&name, error.and(how))),
            (Err(error), _) => return Err(self.report_failure(&name, error)),
        }
        // A search that Ctrl-C cut short still replies, but what follows it must not run.
        if self.session.watch.is_interrupted() {
            Err(Stop::Interrupted)
        } else {
            Ok(())
        }
    }

    /// Runs one command, and gives its name with its reply.
    pub(super) fn execute(&mut self, words: &[Token]) -> (String, Result<Reply>) {
        let Some(first) = words.first() else {
            return (
                String::new(),
                Err(Error::new("There is no command. `help` lists them.")),
            );
        };
        let found = identify(words, &self.session.registry);
        let is_bare = found.is_none();
        let Some((command, game, rest)) =
            found.or_else(|| Some((self.bare_command(words)?, None, words)))
        else {
            return (
                first.text.to_lowercase(),
                Err(self.unknown_command(&first.text)),
            );
        };
        let call = Call::parse(command, game, rest, &self.session, &self.base());
        let result = call.and_then(|call| self.perform(&call));
        let result =
            result.map_err(
                |error| match self.suggestion(&first.text).filter(|_| is_bare) {
                    Some(name) => error.and(format_args!("Or did you mean `{name}`?")),
                    None => error,
                },
            );
        (command.name.to_owned(), result)
    }

    /// Runs a call. If it fails, the session is as it was.
    pub(super) fn perform(&mut self, call: &Call) -> Result<Reply> {
        if self.origin == Origin::Script {
            refuse_from_script(call)?;
        }
        call.check_outputs(&self.session)?;
        let (before, logged) = (self.session.clone(), self.log.len());
        let written = call.written(&self.session);
        let result = (call.command.run)(self, call);
        match (&result, call.command.effect) {
            // A guided game that is broken off keeps its moves.
            (Err(_), _) if call.command.subject == Subject::GameAlone => {}
            (Err(_), _) => {
                self.session = before;
                self.log.truncate(logged);
            }
            (Ok(_), effect) => {
                let stands_for_itself = match effect {
                    // A review or benchmark of a given secret changes nothing, and would show it.
                    Effect::None | Effect::Moves | Effect::Helps => {
                        !call.game_options.has(names::WORD)
                    }
                    Effect::Delegates => self.log.len() == logged,
                    Effect::Begins | Effect::Personal => false,
                };
                self.log.extend(stands_for_itself.then_some(written));
                self.keep_game(effect, before.running.as_ref());
            }
        }
        result
    }

    /// Checks a command from the program's own arguments without running it.
    pub(super) fn check_usage(&self, words: &[Token]) -> Result<()> {
        let Some((command, game, rest)) = identify(words, &self.session.registry) else {
            return Ok(());
        };
        let call = Call::parse(command, game, rest, &self.session, &self.base())?;
        let options = call
            .game
            .map(|game| game.options_for(Role::Start, &call.game_options));
        options.transpose().map(drop)
    }

    /// What a line that is no command is to the running game.
    fn bare_command(&self, words: &[Token]) -> Option<&'static Command> {
        let round = self
            .session
            .round()
            .ok()
            .filter(|round| round.status() == Status::Playing)?;
        let has_one_word = words[1..].iter().all(|word| option_name(word).is_some());
        let may_be_move = has_one_word || round.setup().role == Role::Assist;
        match round.pending() {
            Some(_) => Some(&FEEDBACK),
            None => (may_be_move && round.position().takes_bare(&words[0].text)).then_some(&GUESS),
        }
    }

    fn suggestion(&self, typed: &str) -> Option<String> {
        let names = commands::command_names()
            .into_iter()
            .chain(self.session.registry.game_names());
        did_you_mean(&typed.to_lowercase(), names).map(str::to_owned)
    }

    fn unknown_command(&self, typed: &str) -> Error {
        let shown: String = typed.chars().take(40).collect();
        let game = self
            .session
            .current_game()
            .map_or("GAME", |game| &game.name);
        let remedy = match (self.suggestion(typed), self.session.round()) {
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
    fn how_to_guess(&self, words: &[Token]) -> Option<String> {
        let ([word], Ok(round)) = (words, self.session.round()) else {
            return None;
        };
        identify(words, &self.session.registry)
            .filter(|_| !self.guided && round.position().takes_bare(&word.text))?;
        let Ok(Checked::Move(guess)) = round.position().check(&word.text, false) else {
            return None;
        };
        round.expect_move().ok()?;
        Some(format!(
            "To play {} as a guess, type `guess {guess}`.",
            guess.to_uppercase()
        ))
    }

    /// `line` with stars from the first secret on, if it gives one with `--word`.
    pub(super) fn without_secrets(&self, line: &str) -> Option<String> {
        let commands = lexer::scan(line, commands::takes_rest).commands;
        // A review is of a game that is over.
        let is_review = |words: &&Vec<Token>| {
            words
                .first()
                .is_some_and(|name| name.text.eq_ignore_ascii_case(REVIEW.name))
        };
        let mut words = commands.iter().filter(|words| !is_review(words)).flatten();
        // A slip such as `--wrod` gives a secret just the same.
        let is_word = |name: &str| {
            let name = name.split('=').next().unwrap_or_default().to_lowercase();
            strsim::osa_distance(&name, names::WORD) <= 1 || names::WORD.starts_with(&name)
        };
        let option = words.find(|word| option_name(word).is_some_and(is_word))?;
        Some(format!("{}--word ***", &line[..option.start]))
    }

    /// Draws `blocks`, unless standard output is for JSON.
    pub(super) fn show(&mut self, blocks: &[Block]) {
        if !self.manner.json {
            self.console
                .show(blocks, Palette::of(&self.session.settings));
        }
    }

    pub(super) fn report(&mut self, command: &str, reply: Reply) {
        let Reply {
            mut fields,
            blocks,
            warnings,
        } = reply;
        self.show(&blocks);
        if !warnings.is_empty() {
            fields.insert("warnings".to_owned(), warnings.clone().into());
        }
        self.show_json(true, command, fields);
        warnings
            .iter()
            .for_each(|warning| self.console.warn(warning));
        self.show_store_warnings();
    }

    pub(super) fn report_failure(&mut self, command: &str, error: Error) -> Stop {
        // A replay fails with the error of its own line, which has been shown.
        let is_news = self.shown.take().is_none_or(|shown| shown != error);
        let error = match self.place() {
            Some(place) if is_news => error.at(place),
            _ => error,
        };
        let mut fields = Reply::default().field("error", error.to_string()).fields;
        fields.extend(
            self.printed
                .take()
                .map(|text| ("output".to_owned(), text.into())),
        );
        self.show_json(false, command, fields);
        if is_news {
            self.console.error(&error.to_string());
        }
        self.show_store_warnings();
        if error == Error::Interrupted {
            Stop::Interrupted
        } else {
            Stop::Failed(error)
        }
    }

    fn show_json(&mut self, ok: bool, command: &str, fields: Fields) {
        if self.manner.json {
            let mut object = Reply::default()
                .field("ok", ok)
                .field("command", command)
                .fields;
            object.extend(fields);
            self.console.show_json(&Value::Object(object));
        }
    }

    pub(super) fn show_store_warnings(&mut self) {
        self.store
            .take_warnings()
            .iter()
            .for_each(|warning| self.console.warn(warning));
    }
}

/// Scripts may not write files, nor reach what belongs to the person at the shell.
fn refuse_from_script(call: &Call) -> Result<()> {
    let Command {
        name,
        effect,
        options,
        ..
    } = call.command;
    if let Some(spec) = options
        .iter()
        .find(|spec| spec.kind == Kind::Output && call.options.has(spec.name))
    {
        fail!(
            "A script cannot write files, so `{name} --{}` is refused. Type it at the prompt.",
            spec.name
        );
    }
    if call.command.subject == Subject::GameAlone {
        fail!("A script cannot answer a guided game's questions. Use `start(name)` instead.");
    }
    if matches!(effect, Effect::Personal | Effect::Delegates) {
        fail!(
            "A script cannot use `{name}`: scripts write no files and run no others. Type it at the prompt."
        );
    }
    Ok(())
}
