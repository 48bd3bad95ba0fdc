//! A script's error as the user reads it: the file, the line, the cause and the source.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rhai::{EvalAltResult as Fault, Position};

use super::data::shortened;
use super::guard::Outcome;
use super::remedies::explain;
use super::scan;
use super::source::Script;
use crate::error::{Code, Error, Result, SourcePlace};

/// The line between two entries of `eval`, after which lines are counted from 1 again.
pub const BREAK: &str = "\0";
/// The most characters of a value or a message that an error repeats.
const LONGEST_MESSAGE: usize = 2000;

/// Words the errors of one call into a script.
pub struct Reporter<'a> {
    pub script: &'a Script,
    /// The function to point at when Rhai knows no better place.
    pub hook: Option<&'a str>,
}

impl Reporter<'_> {
    /// The result of a call, given its `outcome` and what stopped it, if anything did.
    pub fn conclude<T>(&self, (outcome, stop): (Outcome<T>, Option<Error>)) -> Result<T> {
        let mut fault = match (outcome, &stop) {
            (_, Some(Error::Interrupted)) => return Err(Error::Interrupted),
            (Ok(value), None) => return Ok(value),
            (Ok(_), Some(stop)) => return Err(self.at_hook(&stop.to_string())),
            (Err(fault), _) => *fault,
        };
        let mut file = self.script.path.clone();
        let (mut place, mut is_in_function) = (None, false);
        let cause = loop {
            if !fault.position().is_none() {
                place = Some((file.clone(), fault.position()));
            }
            if let Fault::ErrorInFunctionCall(name, ..) = &fault {
                is_in_function |= rhai::is_valid_identifier(name);
            }
            match fault {
                Fault::ErrorInFunctionCall(_, source, inner, _)
                | Fault::ErrorInModule(source, inner, _) => {
                    file = if source.is_empty() { file } else { source };
                    fault = *inner;
                }
                cause => break cause,
            }
        };
        let message = stop.map_or_else(
            || explain(cause, self.script, self.hook, is_in_function),
            |stop| stop.to_string(),
        );
        let message = shortened(&message, LONGEST_MESSAGE);
        Err(match place {
            Some((file, position)) => self.at(&file, position, &message),
            None => self.at_hook(&message),
        })
    }

    /// An error that shows where the hook is defined.
    pub fn at_hook(&self, message: &str) -> Error {
        let text = &*self.script.text;
        let definition = self
            .hook
            .and_then(|hook| scan::declaration(text, "fn", hook));
        let position = definition.map_or(Position::NONE, |at| {
            let before = text[..at].split('\n');
            let column = before
                .clone()
                .next_back()
                .map_or(0, |line| line.chars().count());
            let fitted = |number: usize| number.try_into().unwrap_or(u16::MAX);
            Position::new(fitted(before.count()), fitted(column + 1))
        });
        self.at(&self.script.path, position, message)
    }

    fn at(&self, file: &str, position: Position, message: &str) -> Error {
        let Some(number) = position.line() else {
            return Error::Failed(Code::Script, format!("{file}: {message}"));
        };
        let located = |line, text: &str| {
            let (file, column) = (file.to_owned(), position.position().unwrap_or(1));
            let message = format!("{file}:{line}: {text}");
            Error::Script(Box::new(SourcePlace { file, line, column }), message)
        };
        let text = match file == self.script.path {
            true => self.script.text.clone(),
            false => self.script.import(file).unwrap_or_default(),
        };
        // An error at the very end of a file is shown after its last line.
        let lines: Vec<_> = text.trim_end().lines().take(number).collect();
        let Some(&line) = lines.last() else {
            return located(number, message);
        };
        let since_break = (lines.iter().rev().take_while(|&&line| line != BREAK)).count();
        let column = position.position().unwrap_or(1).saturating_sub(1);
        let start = (line.char_indices().nth(column)).filter(|_| lines.len() == number);
        let start = start.map_or(line.len(), |(start, _)| start);
        let name = line[start..]
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next();
        let span = start..start + name.map_or(0, str::len);
        let snippet = Snippet::source(line)
            .line_start(since_break)
            .annotation(AnnotationKind::Primary.span(span));
        let source = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        // A message that quotes another script's source reads best with that last.
        let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
        located(since_break, format!("{first}\n{source}\n{rest}").trim_end())
    }
}
