//! Checking a command's words against its declaration, and writing them back.
//!
//! Parsed here rather than by clap, because `--y-g` must be a pattern, and because a game's options
//! are the same declarations that check `games.toml`.

use std::path::Path;
use std::slice::Iter;

use super::command::{Argument, Call, Command, Need, Subject};
use super::lexer::Token;
use super::log::{command_name, written_game, written_options, written_value};
use super::session::Session;
use crate::config::{Base, Game, Registry};
use crate::engine::{Kind, OptionSpec, Value, did_you_mean, names, unknown};
use crate::error::{Error, Result, fail};

/// A path with more spaces than this needs its quotes.
const MOST_SPACES: usize = 16;

/// The name in `token`, if that has the form of an option and not of a pattern such as `--y-g`.
pub fn option_name(token: &Token) -> Option<&str> {
    // Word processors turn `--` into a dash.
    let name = ["--", "—", "–"]
        .iter()
        .find_map(|dashes| token.text.strip_prefix(dashes))?;
    let is_pattern = name
        .chars()
        .all(|c| "gybx^>012.-_, ".contains(c.to_ascii_lowercase()));
    (!token.quoted && !is_pattern && name.starts_with(char::is_alphabetic)).then_some(name)
}

/// The text of `first`, joined with words from `rest` if it is the start of a path with spaces:
/// that is, if it names no file and they together do.
fn whole_value(
    first: &Token,
    rest: &mut Iter<'_, Token>,
    kind: &Kind,
    base: &Base,
    registry: &Registry,
) -> String {
    let exists = |path: &str| {
        registry
            .platform
            .is_file(&registry.with_its_quotes(Path::new(&base.join(path, registry))))
    };
    if kind.may_be_path() && !exists(&first.text) {
        let mut path = first.text.clone();
        for (index, word) in rest.clone().enumerate().take(MOST_SPACES) {
            path = format!("{path} {}", word.text);
            if exists(&path) {
                rest.nth(index);
                return path;
            }
        }
    }
    first.text.clone()
}

impl Call {
    /// Checks the `words` that follow the names of the command and its `game`.
    pub fn parse(
        command: &'static Command,
        game: Option<Game>,
        words: &[Token],
        session: &Session,
        base: &Base,
    ) -> Result<Self> {
        let mut call = Self::bare(command, game);
        let game_specs = call.game_specs(session)?;
        let checked = |kind: &Kind, value: Value| {
            session.registry.check_name(kind, &value.to_string())?;
            Ok(base.resolve(value, kind, &session.registry))
        };
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let Some(name) = option_name(word).filter(|_| !call.passes_options_on()) else {
                let Some(Argument(kind, _)) = command.argument(call.arguments.len()) else {
                    return Err(call.surplus(&word.text, session));
                };
                let text = whole_value(word, &mut words, kind, base, &session.registry);
                call.arguments
                    .push(checked(kind, Value::Text(text))?.to_string());
                continue;
            };
            let (name, attached) = name
                .split_once('=')
                .map_or((name, None), |(name, value)| (name, Some(value)));
            let is_named = |spec: &&OptionSpec| spec.is_called(name);
            let (spec, options) = match (
                command.options.iter().find(is_named),
                game_specs.iter().find(is_named),
            ) {
                (Some(spec), _) => (spec, &mut call.options),
                (None, Some(spec)) => (spec, &mut call.game_options),
                (None, None) => {
                    // A script with a fault has declared no options, and the fault says more.
                    call.game
                        .iter()
                        .try_for_each(|game| game.info(&call.game_options).map(drop))?;
                    let names = command
                        .options
                        .iter()
                        .chain(&game_specs)
                        .map(|spec| format!("--{}", spec.name));
                    return Err(unknown(
                        "option",
                        &format!("--{name}"),
                        &names.collect::<Vec<_>>(),
                    ));
                }
            };
            if options.get(spec.name).is_some() && !spec.repeats {
                fail!(
                    "`--{}` is given twice, and takes one value. Leave one out.",
                    spec.name
                );
            }
            let text = match attached {
                Some(text) => text.to_owned(),
                None if spec.kind == Kind::Flag => "true".to_owned(),
                None => match words.next().filter(|next| option_name(next).is_none()) {
                    Some(next) => {
                        whole_value(next, &mut words, &spec.kind, base, &session.registry)
                    }
                    None => fail!(
                        "`--{}` needs {} after it.",
                        spec.name,
                        spec.kind.expectation()
                    ),
                },
            };
            options.add(spec.name, checked(&spec.kind, spec.parse(&text)?)?);
        }
        if let Some(Argument(kind, Need::One | Need::AtLeastOne | Need::RestOfLine)) =
            command.arguments.get(call.arguments.len())
        {
            fail!(
                "`{}` needs {}: type `{}`.",
                command.name,
                kind.expectation(),
                command.usage()
            );
        }
        Ok(call)
    }

    /// Once a script or command file is named, the words after it are its own, whatever they look like.
    fn passes_options_on(&self) -> bool {
        matches!(
            self.command.arguments,
            [Argument(Kind::Script | Kind::File, _), _]
        ) && !self.arguments.is_empty()
    }

    /// The options of the game that the call is about.
    pub fn game_specs(&self, session: &Session) -> Result<Vec<OptionSpec>> {
        Ok(match (&self.game, self.command.subject) {
            (None, Subject::None) => Vec::new(),
            _ => self.game_meant(session)?.specs(),
        })
    }

    fn surplus(&self, word: &str, session: &Session) -> Error {
        let Command { name, subject, .. } = self.command;
        match subject {
            Subject::GameAlone => unknown("action", word, &["play", "start", "assist", "list"]),
            Subject::GameAfter if self.game.is_none() => match session.registry.game(word) {
                Ok(game) => Error::new(format!(
                    "Name the game before the options: `{name} {} ...`.",
                    game.name
                )),
                Err(error) => error,
            },
            _ => {
                let options = self.command.options.iter().map(|spec| spec.name);
                let remedy = match did_you_mean(word.trim_start_matches('-'), options) {
                    Some(option) => format!("Did you mean `--{option}`?"),
                    None if self.game_options.has(names::WORD) => {
                        "Put quotes around a secret that has spaces: `--word \"sea lion\"`."
                            .to_owned()
                    }
                    None => format!(
                        "Type `{}`, with quotes around anything that has spaces.",
                        self.command.usage()
                    ),
                };
                Error::new(format!("`{name}` has a word too many. {remedy}"))
            }
        }
    }

    /// The call as a line that means the same from any folder, and writes no file.
    pub fn written(&self, session: &Session) -> String {
        let registry = &session.registry;
        let command = command_name(self.command.name, registry);
        let mut line = match (self.command.name, &self.game) {
            (name, Some(game)) if self.command.subject == Subject::GameBefore => {
                format!("{} {name}", written_game(game, registry))
            }
            (_, Some(game)) => format!("{command} {}", written_game(game, registry)),
            (_, None) => command,
        };
        for (index, text) in self.arguments.iter().enumerate() {
            line.push(' ');
            line += &match self.command.argument(index) {
                Some(Argument(_, Need::RestOfLine)) | None => text.clone(),
                Some(Argument(kind, _)) => written_value(text, kind, registry),
            };
        }
        let game_specs = self.game_specs(session).unwrap_or_default();
        line += &written_options(&self.options, self.command.options, registry);
        line += &written_options(&self.game_options, &game_specs, registry);
        line
    }
}
