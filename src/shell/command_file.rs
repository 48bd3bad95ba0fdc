//! Command files: their format line, their arguments, and opening one inside others.

use std::path::{Path, PathBuf};

use super::lexer::Token;
use crate::error::{Result, fail};
use crate::platform::Platform;
use crate::words::text;

/// How deep replays may nest.
const DEEPEST_REPLAY: usize = 32;
/// How a command file that `save` wrote names its format.
pub const FORMAT_LINE: &str = "# wordsh commands, format ";
/// The format that `save` writes.
pub const FORMAT: u32 = 1;

/// A command file that is being run.
pub struct CommandFile {
    /// As the file system knows it.
    real: PathBuf,
    arguments: Vec<String>,
    /// Whether `save` wrote it, in a shell that began with the shipped lists.
    pub is_saved: bool,
}

impl CommandFile {
    /// The file at `path` with its text, unless running it inside those that are `open` would go
    /// round in circles.
    pub fn open(
        platform: &dyn Platform,
        path: &Path,
        arguments: &[String],
        open: &[Self],
    ) -> Result<(Self, String)> {
        let text = text::read(platform, path)?;
        let name = path.display();
        let format = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix(FORMAT_LINE)?.trim().parse().ok());
        if format.is_some_and(|format: u32| format > FORMAT) {
            fail!("{name} was saved by a newer wordsh. Update wordsh to replay it.");
        }
        let real = platform.canonical(path).unwrap_or_else(|| path.to_owned());
        if open.iter().any(|file| file.real == real) {
            fail!(
                "{name} is already being replayed, and this cycle would never end. Remove this `replay`."
            );
        }
        if open.len() >= DEEPEST_REPLAY {
            fail!("Replays nest at most {DEEPEST_REPLAY} deep. Merge some of the files.");
        }
        let arguments = arguments.to_vec();
        Ok((
            Self {
                real,
                arguments,
                is_saved: format.is_some(),
            },
            text,
        ))
    }

    /// What `word` stands for, if it is `$1` to `$9`, `--option=$1` or `$@`. An argument is never
    /// split again, so it cannot add a command.
    pub fn expand(&self, word: &str) -> Result<Option<Vec<String>>> {
        let Some((before, name)) = word.rsplit_once('$') else {
            return Ok(None);
        };
        let is_alone = before.is_empty() || (before.starts_with("--") && before.ends_with('='));
        match name.as_bytes() {
            b"@" if before.is_empty() => Ok(Some(self.arguments.clone())),
            [digit @ b'1'..=b'9'] if is_alone => {
                match self.arguments.get(usize::from(digit - b'1')) {
                    Some(argument) => Ok(Some(vec![format!("{before}{argument}")])),
                    None => fail!(
                        "This line needs the file's argument `${name}`. Give it after the file's name, or put `${name}` in quotes."
                    ),
                }
            }
            _ => Ok(None),
        }
    }

    /// A command's `words`, with the arguments in their places.
    pub fn expand_all(&self, words: Vec<Token>) -> Result<Vec<Token>> {
        let mut expanded = Vec::new();
        for word in words {
            match self.expand(if word.quoted { "" } else { &word.text })? {
                Some(texts) => expanded.extend(texts.into_iter().map(Token::plain)),
                None => expanded.push(word),
            }
        }
        Ok(expanded)
    }
}
