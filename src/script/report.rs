//! A script's error as the user reads it: the file, the line, the cause and the source.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rhai::{EvalAltResult as Fault, ParseErrorType, Position};

use super::api;
use super::data::{quoted_unless_text, shortened};
use super::guard::Outcome;
use super::limits::too_deep;
use super::scan;
use super::source::Script;
use crate::engine::did_you_mean;
use crate::error::{Code, Error, Result, SourcePlace};
use crate::prose::listed;

/// The line between two entries of `eval`, after which lines are counted from 1 again.
pub const BREAK: &str = "\0";
/// The most characters of a value or a message that an error repeats.
const LONGEST_MESSAGE: usize = 2000;

const TO_WORD_LIST: &str = "`game.allowed.among(array)` makes one, in alphabetical order.";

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
        let mut place = None;
        let cause = loop {
            if !fault.position().is_none() {
                place = Some((file.clone(), fault.position()));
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
        let message = stop.map_or_else(|| self.explain(cause), |stop| stop.to_string());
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
        let mut files = self.script.files().into_iter();
        let (_, text) = files.find(|(path, _)| path == file).unwrap_or_default();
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

    fn explain(&self, mut cause: Fault) -> String {
        cause.clear_position();
        let remedy = match &cause {
            Fault::ErrorRuntime(thrown, _) if !thrown.is_unit() => {
                return quoted_unless_text(thrown);
            }
            // A method call finds the script's own `guess`, which then calls itself.
            Fault::ErrorStackOverflow(_)
                if self.hook == Some("guess") && self.script.text.contains(".guess(") =>
            {
                return "A strategy cannot call `game.guess`: its game is read-only. Return the move instead.".to_owned();
            }
            Fault::ErrorStackOverflow(_) => return too_deep().to_string(),
            Fault::ErrorFunctionNotFound(call, _) => self.function_remedy(call),
            Fault::ErrorVariableNotFound(name, _) if self.declares(name) => format!(
                "A function sees nothing outside itself but constants: write `const {name} = ...` at the top, and `global::{name}` here."
            ),
            Fault::ErrorDataRace(..) => format!(
                "A closure cannot use the array whose method calls it. Give it a copy, `let copy = list;`, or use a word list. {TO_WORD_LIST}"
            ),
            Fault::ErrorMismatchDataType(_, found, _) if found == "char" => {
                "`for letter in letters(word)` gives each letter as a string.".to_owned()
            }
            Fault::Exit(..) => return "A hook cannot `exit`. Use `return`.".to_owned(),
            Fault::ErrorParsing(ParseErrorType::Reserved(_), _) => {
                "Choose another name.".to_owned()
            }
            Fault::ErrorDotExpr(message, _) if message.contains("No writable property") => {
                return "This property is read-only. Copy it into a variable, and change that."
                    .to_owned();
            }
            _ => String::new(),
        };
        let cause = (cause.to_string()).replace("&str | ImmutableString | String", "string");
        let message = format!("{}. {remedy}", cause.trim_end_matches('.'));
        message.trim_end().to_owned()
    }

    /// Whether the script has a variable called `name` at the start of a line.
    fn declares(&self, name: &str) -> bool {
        let declares = |line| {
            ["let", "const"]
                .map(|keyword| scan::declaration(line, keyword, name))
                .contains(&Some(0))
        };
        self.script.text.lines().any(declares)
    }

    fn function_remedy(&self, call: &str) -> String {
        let name = call.split([' ', '(']).next().unwrap_or(call);
        let reference = api::reference();
        let entries = || reference.iter().flat_map(|section| &section.entries);
        let forms: Vec<_> = entries().filter(|entry| entry.name() == name).collect();
        if self.hook.is_some() && forms.iter().any(|entry| entry.needs_shell) {
            return "Only `run` and `eval` reach the shell; a strategy, picker or game does not."
                .to_owned();
        }
        let needs_words = forms.iter().any(|entry| entry.usage.starts_with("words."));
        if needs_words && call.contains("(array") {
            return format!("This is an array, and `{name}` needs a word list. {TO_WORD_LIST}");
        }
        if !forms.is_empty() {
            let forms = Vec::from_iter(forms.iter().map(|entry| format!("`{}`", entry.usage)));
            return format!("Call it as {}.", listed(&forms, "or"));
        }
        match did_you_mean(name, entries().map(api::Entry::name)) {
            Some(near) => format!("Did you mean `{near}`?"),
            None => "`help functions` lists those that wordsh adds to Rhai.".to_owned(),
        }
    }
}
