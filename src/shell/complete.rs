//! What Tab offers, worked out from the command table.

use std::path::PathBuf;

use super::call::option_name;
use super::command::{Argument, Call, Subject};
use super::commands::{self, SET, help_topics};
use super::dispatch::identify;
use super::lexer::{self, Token, quote};
use super::session::Session;
use crate::config::settings;
use crate::config::{Base, Registry};
use crate::engine::{Kind, Options, Role};
use crate::script::Purpose;

/// One way to finish a word.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Completion {
    /// What a list of choices shows.
    pub label: String,
    /// What takes the word's place in the line.
    pub replacement: String,
}

/// Completes lines for one state of the shell.
pub struct Completer(Session);

impl Completer {
    pub(super) fn new(session: Session) -> Self {
        Self(session)
    }

    /// Where the last word of `line` begins, and the ways to finish it.
    pub fn complete(&self, line: &str) -> (usize, Vec<Completion>) {
        let mut scanned = lexer::scan(line, commands::takes_rest);
        let mut words = scanned.commands.pop().unwrap_or_default();
        let typed = words.pop_if(|_| scanned.in_word).unwrap_or(Token {
            start: line.len(),
            ..Token::plain("")
        });
        let (names, kind) = self.expected(&words, &typed.text);
        let prefix = typed.text.to_lowercase();
        let names = names
            .into_iter()
            .chain(kind.iter().flat_map(|kind| self.names_of(kind)));
        let moves = (kind == Some(Kind::Move)).then(|| self.moves(&typed.text));
        let finished = |name: String| Completion {
            replacement: format!("{name} "),
            label: name,
        };
        let mut found: Vec<_> = names
            .filter(|name| name.starts_with(&prefix))
            .chain(moves.flatten().unwrap_or_default())
            .map(finished)
            .collect();
        // Where a name may stand too, files come in once one has been begun.
        let names_come_first =
            matches!(kind, Some(Kind::Strategy | Kind::Script | Kind::Picker)) && prefix.is_empty();
        if kind.is_some_and(|kind| kind.may_be_path()) && !names_come_first {
            found.extend(files(&typed.text, &self.0.registry));
        }
        found.sort();
        found.dedup();
        (typed.start, found)
    }

    /// The names, and the kind of value, that may follow `words`.
    fn expected(&self, words: &[Token], typed: &str) -> (Vec<String>, Option<Kind>) {
        let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect::<Vec<_>>();
        let Some((command, game, rest)) = identify(words, &self.0.registry) else {
            if !words.is_empty() {
                return (Vec::new(), None);
            }
            let names = owned([commands::command_names(), self.0.registry.game_names()].concat());
            // A command's name wins here as it does when the line is run.
            let is_move = self
                .0
                .round()
                .is_ok_and(|round| round.expect_move().is_ok())
                && !names
                    .iter()
                    .any(|name| name.starts_with(&typed.to_lowercase()));
            return (names, is_move.then_some(Kind::Move));
        };
        let game_specs = Call::bare(command, game.clone())
            .game_specs(&self.0)
            .unwrap_or_default();
        let specs = || command.options.iter().chain(&game_specs);
        let takes_value = |word: &Token| {
            let name = option_name(word)?;
            specs().find(|spec| spec.name == name && spec.kind != Kind::Flag)
        };
        if let Some(spec) = rest.last().and_then(takes_value) {
            return (Vec::new(), Some(spec.kind.clone()));
        }
        let options = || specs().map(|spec| format!("--{}", spec.name)).collect();
        let values = rest
            .iter()
            .filter(|word| takes_value(word).is_some())
            .count();
        let given = rest
            .iter()
            .filter(|word| option_name(word).is_none())
            .count()
            .saturating_sub(values);
        match (command.subject, command.argument(given), rest) {
            _ if typed.starts_with('-') => (options(), None),
            (Subject::GameAlone, _, []) => {
                let actions = [
                    commands::names_of(Subject::GameBefore),
                    vec![commands::PLAY.name],
                ];
                (owned(actions.concat()), None)
            }
            (Subject::GameAfter, None, []) if game.is_none() => (Vec::new(), Some(Kind::Game)),
            (_, _, [key]) if command.name == SET.name => {
                let mut specs = settings::specs().into_iter();
                (
                    Vec::new(),
                    specs
                        .find(|spec| spec.name == key.text)
                        .map(|spec| spec.kind),
                )
            }
            (_, Some(Argument(kind, _)), _) => (Vec::new(), Some(kind.clone())),
            (_, None, _) => (options(), None),
        }
    }

    fn names_of(&self, kind: &Kind) -> Vec<String> {
        let registry = &self.0.registry;
        match kind {
            Kind::Choice(choices) => choices.iter().map(|&choice| choice.to_owned()).collect(),
            Kind::Dictionary => registry.dictionaries.keys().cloned().collect(),
            Kind::Language => registry.languages.keys().cloned().collect(),
            Kind::Game => registry
                .games
                .iter()
                .map(|game| game.name.clone())
                .collect(),
            Kind::Strategy => self.scripts(Purpose::Strategy),
            Kind::Setting => settings::specs()
                .iter()
                .map(|spec| spec.name.to_owned())
                .collect(),
            Kind::Script => self.scripts(Purpose::Program),
            Kind::Picker => self.scripts(Purpose::Picker),
            Kind::Topic => help_topics(registry),
            _ => Vec::new(),
        }
    }

    fn scripts(&self, purpose: Purpose) -> Vec<String> {
        let names = self.0.library().names(purpose);
        names.into_iter().map(|(name, _)| name).collect()
    }

    /// The moves of the running game, or of the one that a first `guess` would begin.
    fn moves(&self, prefix: &str) -> Option<Vec<String>> {
        let round = match self.0.round() {
            Ok(round) => round.clone(),
            Err(_) => {
                self.0
                    .clone()
                    .deal(
                        self.0.default_game().ok()?,
                        Role::Assist,
                        &Options::default(),
                    )
                    .ok()?
                    .round
            }
        };
        let allowed = round.completions();
        let lexicon = allowed.lexicon();
        let prefix = lexicon.language().letters(prefix);
        let fitting = allowed.filter_ids(|id| lexicon.letters(id).starts_with(&prefix));
        Some(fitting.iter().map(str::to_owned).collect())
    }
}

/// The files and folders whose paths begin with `typed`.
fn files(typed: &str, registry: &Registry) -> Vec<Completion> {
    let (folder, prefix) =
        typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let place = PathBuf::from(Base::here().join(folder, registry));
    let completion = |name: String| {
        let is_shown =
            name.starts_with(prefix) && (prefix.starts_with('.') || !name.starts_with('.'));
        (is_shown && !name.contains(char::is_control)).then(|| {
            match registry.platform.is_folder(&place.join(&name)) {
                // The quote stays open, since the path goes on.
                true => Completion {
                    replacement: quote(&format!("{folder}{name}/"))
                        .trim_end_matches('"')
                        .to_owned(),
                    label: format!("{name}/"),
                },
                false => Completion {
                    replacement: quote(&format!("{folder}{name}")) + " ",
                    label: name,
                },
            }
        })
    };
    (registry.platform.names_in(&place).into_iter())
        .filter_map(completion)
        .collect()
}
