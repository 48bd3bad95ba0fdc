//! Command files: their format line, and opening one inside others.

use std::path::{Path, PathBuf};

use crate::error::{Result, fail};
use crate::words::text;

/// How deep replays may nest.
const DEEPEST_REPLAY: usize = 32;
/// How a command file that `save` wrote names its format.
pub const FORMAT_LINE: &str = "# wordsh commands, format ";
/// The format that `save` writes.
pub const FORMAT: u32 = 1;

/// The text of the file at `path` and its real path, unless running it inside the files that are
/// `open` would go round in circles.
pub fn read(path: &Path, open: &[PathBuf]) -> Result<(String, PathBuf)> {
    let text = text::read(path)?;
    let name = path.display();
    let format = text
        .lines()
        .next()
        .and_then(|line| line.strip_prefix(FORMAT_LINE)?.trim().parse().ok());
    if format.is_some_and(|format: u32| format > FORMAT) {
        fail!("{name} was saved by a newer wordsh. Update wordsh to replay it.");
    }
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if open.contains(&real) {
        fail!(
            "{name} is already being replayed, and this cycle would never end. Remove this `replay`."
        );
    }
    if open.len() >= DEEPEST_REPLAY {
        fail!("Replays nest at most {DEEPEST_REPLAY} deep. Merge some of the files.");
    }
    Ok((text, real))
}
