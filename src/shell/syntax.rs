//! What each part of a half-typed entry is: for colour, and for choosing what to suggest.
//!
//! It goes by names alone. No script runs and no move is checked, so nothing here tells a secret.

use std::ops::Range;

use super::call::option_name;
use super::command::{Argument, Command, Subject};
use super::commands;
use super::lexer::{self, Token, word_end};
use super::session::Session;
use crate::engine::{Kind, Role, names};
use crate::script::{self, Scanner};

/// What a part of an entry is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    /// The name of a command or a game.
    Command,
    /// A first word that nothing can take.
    Unknown,
    /// An option's name.
    Option,
    /// What may be a move or a secret.
    Move,
    /// Any other argument or value, or a name in code.
    Word,
    /// Text in quotes.
    Quoted,
    /// A number.
    Number,
    /// A keyword of Rhai.
    Keyword,
    /// A comment.
    Comment,
}

/// A range of bytes, and what is there.
pub type Span = (Range<usize>, Syntax);

/// Where the Rhai begins that `line` ends in, if it does.
pub fn code_start(line: &str) -> Option<usize> {
    let scanned = lexer::scan(line, commands::takes_rest);
    let name = scanned.commands.last()?.first()?;
    let end = word_end(line, name.start);
    (commands::takes_rest(&name.text) && end < line.len()).then_some(end)
}

/// Whether `line` ends in Rhai that leaves a bracket open.
pub fn is_unfinished(line: &str) -> bool {
    code_start(line).is_some_and(|start| {
        let mut scanner = Scanner::default();
        scanner.add_line(&line[start..]);
        scanner.is_unfinished()
    })
}

/// The lines of `entry` as the shell will take them, with unfinished code joined to what follows.
pub fn lines(entry: &str) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for (end, _) in entry.match_indices('\n') {
        if !is_unfinished(&entry[start..end]) {
            lines.push(start..end);
            start = end + 1;
        }
    }
    lines.push(start..entry.len());
    lines
}

/// The parts of `entry`, in order.
pub fn spans(entry: &str, session: &Session) -> Vec<Span> {
    let of_line = |line: Range<usize>| {
        let moved = move |at| at + line.start;
        (line_spans(&entry[line], session).into_iter())
            .map(move |(range, syntax)| (moved(range.start)..moved(range.end), syntax))
    };
    lines(entry).into_iter().flat_map(of_line).collect()
}

fn line_spans(line: &str, session: &Session) -> Vec<Span> {
    let code = code_start(line);
    let words = &line[..code.unwrap_or(line.len())];
    let mut spans = Vec::new();
    for command in lexer::scan(words, commands::takes_rest).commands {
        let ranges = command
            .iter()
            .map(|word| word.start..word_end(words, word.start));
        spans.extend(ranges.zip(command_syntax(&command, session)));
    }
    let rest = spans.last().map_or(0, |(range, _)| range.end);
    match code {
        Some(start) => spans.extend(code_spans(line, start)),
        None => spans
            .extend((line[rest..].find('#')).map(|at| (rest + at..line.len(), Syntax::Comment))),
    }
    spans
}

/// The parts of the Rhai that begins at `start` of `line`.
fn code_spans(line: &str, start: usize) -> impl Iterator<Item = Span> {
    let span = move |(range, kind): (Range<usize>, _)| {
        let syntax = match kind {
            script::Syntax::Keyword => Syntax::Keyword,
            script::Syntax::Number => Syntax::Number,
            script::Syntax::Text => Syntax::Quoted,
            script::Syntax::Comment => Syntax::Comment,
            script::Syntax::Name | script::Syntax::Symbol => Syntax::Word,
        };
        (start + range.start..start + range.end, syntax)
    };
    script::tokens(&line[start..]).into_iter().map(span)
}

/// What each of one command's `words` is.
fn command_syntax(words: &[Token], session: &Session) -> Vec<Syntax> {
    let games = session.registry.game_names();
    let name =
        |at: usize| (words.get(at)).map(|word| word.text.trim_start_matches(':').to_lowercase());
    let (first, second) = (name(0).unwrap_or_default(), name(1).unwrap_or_default());
    let is_game = |name: &str| games.contains(&name) || name.ends_with(".rhai");
    let (command, names) = match (commands::find(&first, Subject::None))
        .or(commands::find(&first, Subject::GameAfter))
    {
        _ if is_game(&first) => {
            let verb = commands::find(&second, Subject::GameBefore);
            (
                verb,
                1 + usize::from(verb.is_some() || second == commands::PLAY.name),
            )
        }
        Some(command) => {
            let names_game = command.subject == Subject::GameAfter && is_game(&second);
            (Some(command), 1 + usize::from(names_game))
        }
        None => {
            let mut known = games.iter().copied().chain(commands::command_names());
            let may_go_on = words.len() == 1 && known.any(|name| name.starts_with(&first));
            let is_unknown =
                session.playing().is_none() && !may_go_on && !first.contains(['/', '.']);
            let mut syntax = vec![Syntax::Move; words.len()];
            syntax
                .iter_mut()
                .take(usize::from(is_unknown))
                .for_each(|first| *first = Syntax::Unknown);
            return syntax;
        }
    };
    let syntax = |(at, word): (usize, &Token)| match option_name(word) {
        _ if at < names => Syntax::Command,
        Some(_) => Syntax::Option,
        None if may_be_move(command, &words[at - 1]) => Syntax::Move,
        None if word.quoted => Syntax::Quoted,
        None if word.text.parse::<u32>().is_ok() => Syntax::Number,
        None => Syntax::Word,
    };
    words.iter().enumerate().map(syntax).collect()
}

/// Whether the word after `previous` may be a move or a secret to `command`.
fn may_be_move(command: Option<&Command>, previous: &Token) -> bool {
    let (options, arguments) = command.map_or((&[][..], &[][..]), |it| (it.options, it.arguments));
    let option = option_name(previous).unwrap_or_default();
    let is_value = (options.iter()).any(|spec| spec.is_called(option) && spec.kind != Kind::Flag);
    option == names::WORD || !is_value && matches!(arguments, [Argument(Kind::Move, _), ..])
}

/// Whether the earlier `line` may be suggested unasked. A move never is, since it may be the answer
/// to today's puzzle or to the next pupil's quiz; and while a secret is held, no word at all.
pub fn may_suggest(line: &str, session: &Session) -> bool {
    let holds_secret = (session.playing()).is_some_and(|round| round.setup().role == Role::Start);
    let is_safe = |(range, syntax): Span| match syntax {
        Syntax::Move | Syntax::Unknown => false,
        Syntax::Command => true,
        Syntax::Option if !line[range].contains('=') => true,
        _ => !holds_secret,
    };
    !line.contains('\n')
        && !line.contains("--word=")
        && spans(line, session).into_iter().all(is_safe)
}
