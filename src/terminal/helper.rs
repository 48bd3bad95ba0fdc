//! What the line editor asks of the shell as keys are pressed: Tab, colour and suggestions.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};
use rustyline::completion::Pair;
use rustyline::highlight::CmdKind;
use rustyline::line_buffer::LineBuffer;
use rustyline::validate::{ValidationContext, ValidationResult};
use rustyline::{Changeset, Context, Result};
use unicode_width::UnicodeWidthStr;

use super::recall::Recall;
use crate::platform::roomy_thread;
use crate::shell::{Asking, Completer, Syntax};

/// Colour redraws the whole entry at each key, which a long paste cannot wait for.
const LONGEST_COLOURED: usize = 2000;

/// The editor's helper for one prompt.
pub struct Helper {
    pub completer: Completer,
    pub asking: Asking,
    pub recall: Recall,
    pub has_colour: bool,
    /// How many lines an entry may grow to. The editor cannot draw more than fit the screen.
    pub most_lines: usize,
}

impl Helper {
    fn colours(&self, line: &str) -> bool {
        self.has_colour && self.asking == Asking::Command && line.len() <= LONGEST_COLOURED
    }
}

/// `entry` in colour.
pub fn painted(entry: &str, completer: &Completer) -> String {
    let (mut painted, mut end) = (String::new(), 0);
    for (range, syntax) in completer.spans(entry) {
        let style = match syntax {
            Syntax::Command => AnsiColor::Blue.on_default().bold(),
            Syntax::Unknown => AnsiColor::Red.on_default(),
            Syntax::Option => AnsiColor::Cyan.on_default(),
            Syntax::Move | Syntax::Word => Style::new(),
            Syntax::Quoted => AnsiColor::Green.on_default(),
            Syntax::Number => AnsiColor::Yellow.on_default(),
            Syntax::Keyword => AnsiColor::Magenta.on_default(),
            Syntax::Comment => Style::new().dimmed(),
        };
        painted += &entry[end..range.start];
        end = range.end;
        painted += &format!("{style}{}{style:#}", &entry[range]);
    }
    painted + &entry[end..]
}

impl rustyline::completion::Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> Result<(usize, Vec<Pair>)> {
        if self.asking == Asking::Secret {
            return Ok((0, Vec::new()));
        }
        // A game's script may run, which needs more stack than the main thread has.
        let complete = || self.completer.complete(line, cursor);
        let found = std::thread::scope(|scope| {
            roomy_thread()
                .spawn_scoped(scope, complete)
                .ok()?
                .join()
                .ok()
        });
        let (start, found) = found.unwrap_or_default();
        let pairs = found.into_iter().map(|one| Pair {
            display: one.label,
            replacement: one.replacement,
        });
        Ok((start, pairs.collect()))
    }

    fn update(&self, line: &mut LineBuffer, start: usize, chosen: &str, changes: &mut Changeset) {
        let (text, cursor) = self.completer.apply(line, start..line.pos(), chosen);
        line.update(&text, cursor, changes);
    }
}

impl rustyline::highlight::Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let blanks = line.split('\n').map(|line| " ".repeat(line.width()));
        match self.asking {
            Asking::Secret => blanks.collect::<Vec<_>>().join("\n").into(),
            _ if self.colours(line) => painted(line, &self.completer).into(),
            _ => line.into(),
        }
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        let grey = match self.has_colour {
            true => Style::new().dimmed(),
            false => Style::new(),
        };
        format!("{grey}{hint}{grey:#}").into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        self.asking == Asking::Secret || kind == CmdKind::Other && self.colours(line)
    }
}

/// What stands in grey after the cursor.
pub enum Hint {
    /// The rest of an earlier line.
    Earlier(String),
    /// The sign that code goes on.
    More,
}

impl rustyline::hint::Hint for Hint {
    fn display(&self) -> &str {
        self.completion().unwrap_or("...")
    }

    fn completion(&self) -> Option<&str> {
        match self {
            Self::Earlier(rest) => Some(rest),
            Self::More => None,
        }
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = Hint;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Hint> {
        self.recall.follow(line);
        if line.ends_with('\n')
            && self.asking == Asking::Command
            && self.completer.is_unfinished(line)
        {
            return Some(Hint::More);
        }
        // Without colour a suggestion would pass for what was typed.
        (cursor == line.len() && self.colours(line)).then_some(())?;
        let rest = self
            .completer
            .suggest(line, &self.recall.lines().all)?
            .to_owned();
        Some(Hint::Earlier(rest))
    }
}

impl rustyline::validate::Validator for Helper {
    fn validate(&self, context: &mut ValidationContext) -> Result<ValidationResult> {
        let entry = context.input();
        let has_room =
            entry.split('\n').count() < self.most_lines && entry.len() < LONGEST_COLOURED;
        Ok(
            match self.asking == Asking::Command && has_room && self.completer.is_unfinished(entry)
            {
                true => ValidationResult::Incomplete,
                false => ValidationResult::Valid(None),
            },
        )
    }
}

impl rustyline::Helper for Helper {}
