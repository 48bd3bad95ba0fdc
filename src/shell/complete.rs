//! Help with a line that is being typed. What Tab offers is worked out from the command table.

use std::ops::Range;
use std::path::PathBuf;

use super::call::option_name;
use super::command::{Argument, Call, Subject};
use super::commands::{self, SET, help_topics};
use super::dispatch::identify;
use super::event::Event;
use super::lexer::{self, Token, quote};
use super::session::Session;
use super::syntax::{self, Span};
use crate::config::settings;
use crate::config::{Base, Registry};
use crate::engine::{Kind, Options, Role, Value, fields_of};
use crate::script::{Purpose, Vocabulary, split_options};

/// How many earlier lines are looked at for one suggestion.
const MOST_CONSIDERED: usize = 200;

/// One way to finish a word.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Completion {
    /// What a list of choices shows.
    pub label: String,
    /// What takes the word's place in the line.
    pub replacement: String,
}

impl Completion {
    /// One that the line goes on from without a space.
    fn unfinished(label: String) -> Self {
        let replacement = label.clone();
        Self { label, replacement }
    }
}

/// Completes, colours and suggests for one state of the shell. Places are counted in bytes.
#[derive(Clone)]
pub struct Completer {
    session: Session,
    /// What the shell will put before the entry: the earlier lines of unfinished code.
    before: String,
    /// What `eval` has been given, and the reply that it calls `last`.
    names: (Vocabulary, Option<Event>),
}

impl Completer {
    pub(super) fn new(
        session: Session,
        before: String,
        names: (Vocabulary, Option<Event>),
    ) -> Self {
        Self {
            session,
            before,
            names,
        }
    }

    /// The parts of `entry`, in order.
    pub fn spans(&self, entry: &str) -> Vec<Span> {
        let place = |at: usize| at.saturating_sub(self.before.len());
        (syntax::spans(&(self.before.clone() + entry), &self.session).into_iter())
            .map(|(range, syntax)| (place(range.start)..place(range.end), syntax))
            .filter(|(range, _)| !range.is_empty())
            .collect()
    }

    /// The rest of the latest line of `history` that begins with `typed` and tells no secret.
    pub fn suggest<'h>(&self, typed: &str, history: &'h [String]) -> Option<&'h str> {
        let typed = Some(typed).filter(|typed| !typed.trim().is_empty())?;
        let start = self.before.clone() + typed;
        let fitting = history.iter().rev().filter(|line| line.starts_with(&start));
        let line = (fitting.take(MOST_CONSIDERED))
            .find(|line| syntax::may_suggest(line, &self.session))?;
        Some(&line[start.len()..])
    }

    /// Whether earlier lines may be recalled. They may hold the answers to a quiz without help.
    pub fn may_recall(&self) -> bool {
        !self.session.refuses_help()
    }

    /// Whether `entry` ends in code that needs more lines.
    pub fn is_unfinished(&self, entry: &str) -> bool {
        syntax::is_unfinished(&self.last_line(entry))
    }

    /// The line that `entry` ends in, as the shell will take it.
    fn last_line(&self, entry: &str) -> String {
        let mut all = self.before.clone() + entry;
        all.split_off(syntax::lines(&all).pop().unwrap_or_default().start)
    }

    /// Where the word at `cursor` begins, and the ways to finish it.
    pub fn complete(&self, entry: &str, cursor: usize) -> (usize, Vec<Completion>) {
        let end = self.quoted_end(entry, cursor).unwrap_or(cursor);
        let line = self.last_line(&entry[..end]);
        let (start, found) = match syntax::code_start(&line) {
            Some(start) => self.complete_code(&line, start),
            None => self.complete_word(&line),
        };
        (end.saturating_sub(line.len() - start), found)
    }

    /// `entry` with `chosen` in place of the `word` that ends at the cursor, and the new cursor.
    /// `chosen` is a replacement, or as much of one as all have in common.
    pub fn apply(&self, entry: &str, word: Range<usize>, chosen: &str) -> (String, usize) {
        let end = self.quoted_end(entry, word.end);
        let rest = &entry[end.unwrap_or(word.end)..];
        let head = format!("{}{chosen}", &entry[..word.start]);
        let tail = match chosen.ends_with(' ') {
            // The path goes on, and must not swallow the rest of the line.
            _ if end.is_some() && lexer::scan(chosen, |_| false).open_quote => format!("\"{rest}"),
            true => rest.strip_prefix(' ').unwrap_or(rest).to_owned(),
            false => rest.to_owned(),
        };
        (format!("{head}{tail}"), head.len())
    }

    /// Where the word ends, if `cursor` is in or just after one whose quotes are closed.
    fn quoted_end(&self, entry: &str, cursor: usize) -> Option<usize> {
        let line = self.last_line(&entry[..cursor]);
        let mut scanned = lexer::scan(&line, commands::takes_rest);
        let word = scanned.commands.pop()?.pop();
        let word = word.filter(|word| scanned.in_word && word.quoted)?;
        let start = cursor.checked_sub(line.len() - word.start)?;
        let end = lexer::word_end(entry, start);
        (!lexer::scan(&entry[start..end], |_| false).open_quote).then_some(end)
    }

    /// The same for the Rhai that begins at `start`.
    fn complete_code(&self, line: &str, start: usize) -> (usize, Vec<Completion>) {
        let (vocabulary, last) = &self.names;
        let fields = |name: &str| match name {
            "game" => self.session.round().ok().map(fields_of),
            _ => last.as_ref().and_then(Event::json),
        };
        let (at, found) =
            vocabulary.complete(&line[start..], |name| fields(name).unwrap_or_default());
        (
            start + at,
            found.into_iter().map(Completion::unfinished).collect(),
        )
    }

    /// The same for the options in `NAME:KEY=VALUE,…`, once `typed` has its colon.
    fn script_options(&self, typed: &str, kind: &Kind) -> Option<Vec<Completion>> {
        let purpose = match kind {
            Kind::Strategy => Purpose::Strategy,
            Kind::Picker => Purpose::Picker,
            _ => return None,
        };
        let (name, given) = split_options(typed);
        let last = given?.rsplit(',').next()?;
        let name = Base::here().resolve(Value::Text(name.to_owned()), kind, &self.session.registry);
        let declared = self
            .session
            .library()
            .options(&name.to_string(), purpose)
            .ok()?
            .options;
        let ends = match last.split_once('=') {
            None => Vec::from_iter(declared.keys().map(|key| format!("{key}="))),
            Some((key, _)) => Vec::from_iter(
                declared
                    .get(key)?
                    .choices()
                    .iter()
                    .map(|choice| format!("{key}={choice}")),
            ),
        };
        let before = &typed[..typed.len() - last.len()];
        let completion = |label: String| Completion {
            replacement: quote(&format!("{before}{label}")),
            label,
        };
        Some(
            ends.into_iter()
                .filter(|end| end.starts_with(last))
                .map(completion)
                .collect(),
        )
    }

    /// Where the last word of `line` begins, and the ways to finish it.
    fn complete_word(&self, line: &str) -> (usize, Vec<Completion>) {
        let mut scanned = lexer::scan(line, commands::takes_rest);
        let mut words = scanned.commands.pop().unwrap_or_default();
        let typed = words.pop_if(|_| scanned.in_word).unwrap_or(Token {
            start: line.len(),
            ..Token::plain("")
        });
        if let Some(found) = self.spaced_path(line, &words) {
            return found;
        }
        let (names, kind) = self.expected(&words, &typed.text);
        if let Some(found) = kind
            .as_ref()
            .and_then(|kind| self.script_options(&typed.text, kind))
        {
            return (typed.start, found);
        }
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
            found.extend(files(&typed, &self.session.registry));
        }
        found.sort();
        found.dedup();
        (typed.start, found)
    }

    /// The same for a path that has spaces and no quotes, if one begins among `words`.
    fn spaced_path(&self, line: &str, words: &[Token]) -> Option<(usize, Vec<Completion>)> {
        let registry = &self.session.registry;
        (1..words.len()).find_map(|at| {
            let Token { text, start, .. } = &words[at];
            let found = files(&Token::plain(&line[*start..]), registry);
            let is_whole = (registry.platform).is_file(Base::here().join(text, registry).as_ref());
            (!found.is_empty() && !is_whole).then_some(())?;
            let kind = self.expected(&words[..at], text).1?;
            (kind.may_be_path() && !self.names_of(&kind).contains(text)).then_some((*start, found))
        })
    }

    /// The names, and the kind of value, that may follow `words`.
    fn expected(&self, words: &[Token], typed: &str) -> (Vec<String>, Option<Kind>) {
        let owned = |names: Vec<&str>| names.into_iter().map(str::to_owned).collect::<Vec<_>>();
        let Some((command, game, rest)) = identify(words, &self.session.registry) else {
            if !words.is_empty() {
                return (Vec::new(), None);
            }
            let names = owned(
                [
                    commands::command_names(),
                    self.session.registry.game_names(),
                ]
                .concat(),
            );
            // A command's name wins here as it does when the line is run.
            let is_move = self
                .session
                .round()
                .is_ok_and(|round| round.expect_move().is_ok())
                && !names
                    .iter()
                    .any(|name| name.starts_with(&typed.to_lowercase()));
            return (names, is_move.then_some(Kind::Move));
        };
        let game_specs = Call::bare(command, game.clone())
            .game_specs(&self.session)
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
        let registry = &self.session.registry;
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
        let names = self.session.library().names(purpose);
        names.into_iter().map(|(name, _)| name).collect()
    }

    /// The moves of the running game, or of the one that a first `guess` would begin.
    fn moves(&self, prefix: &str) -> Option<Vec<String>> {
        let round = match self.session.round() {
            Ok(round) => round.clone(),
            Err(_) => {
                self.session
                    .clone()
                    .deal(
                        self.session.default_game().ok()?,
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
fn files(typed: &Token, registry: &Registry) -> Vec<Completion> {
    let path = &typed.text;
    let (folder, prefix) =
        path.split_at(path.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let place = PathBuf::from(Base::here().join(folder, registry));
    let mut names = registry.platform.names_in(&place);
    names.retain(|name| {
        let is_hidden = name.starts_with('.') && !prefix.starts_with('.');
        name.starts_with(prefix) && !is_hidden && !name.contains(char::is_control)
    });
    let written = |name: &str| quote(&format!("{folder}{name}"));
    // All are quoted or none, so that they have a beginning in common.
    let has_quotes = typed.quoted || names.iter().any(|name| written(name).starts_with('"'));
    let completion = |name: String| {
        let is_folder = registry.platform.is_folder(&place.join(&name));
        let label = if is_folder { name + "/" } else { name };
        let mut replacement = match written(&label) {
            bare if has_quotes && !bare.starts_with('"') => format!("\"{bare}\""),
            written => written,
        };
        match (is_folder, has_quotes) {
            // The quote stays open, since the path goes on.
            (true, true) => _ = replacement.pop(),
            (true, false) => {}
            (false, _) => replacement.push(' '),
        }
        Completion { label, replacement }
    };
    names.into_iter().map(completion).collect()
}
