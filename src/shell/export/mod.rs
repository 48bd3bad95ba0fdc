//! Results in other forms: files of strategies, pictures and spreadsheets, and histograms.

mod plot;
mod sheet;
mod tree;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

pub use plot::plot;
pub use sheet::{csv, sheet};
pub use tree::TreeFormat;

use crate::engine::{Block, Tone};
use crate::error::{Error, Result, fail};
use crate::store::{check_writable, write_atomically};
use crate::watch::wait_for;

/// Fails if `path` is in no folder, is one, or is read-only.
pub fn check_path(path: &str) -> Result<()> {
    match Path::new(path).parent() {
        Some(folder) if folder != Path::new("") && !folder.is_dir() => {
            fail!(
                "Cannot write {path}: there is no folder {}. Create it, or choose another.",
                folder.display()
            )
        }
        _ if Path::new(path).is_dir() => fail!("{path} is a folder. Name a file in it."),
        _ => check_writable(path.as_ref()).map_err(|cause| refusal(path, &cause)),
    }
}

/// Writes `text` to `path`, and says that it now holds `what`.
pub fn write(path: &str, text: &str, what: &str) -> Result<Block> {
    check_path(path)?;
    let file = PathBuf::from(path);
    let own = own_stream(&file);
    let is_descriptor = file.starts_with("/dev/fd") || file.starts_with("/proc");
    let is_stream = own.is_some() || is_descriptor || (file.exists() && !file.is_file());
    let replacing = match file.is_file() && !is_stream {
        true => ", in place of what was there",
        false => "",
    };
    let written = if is_stream {
        let text = text.to_owned();
        match wait_for(|| own.map_or_else(|| File::options().append(true).open(file), Ok))? {
            Ok(mut stream) => wait_for(move || stream.write_all(text.as_bytes()))?,
            Err(cause) => Err(cause),
        }
    } else {
        write_atomically(&file, text)
    };
    written.map_err(|cause| refusal(path, &cause))?;
    let said = format!("Wrote {what} to {path}{replacing}.");
    Ok(Block::Text(Tone::Faint, said))
}

fn refusal(path: &str, cause: &std::io::Error) -> Error {
    Error::new(format!(
        "Cannot write {path}: {cause}. Choose another place."
    ))
}

/// Standard output or error, if `path` is where it goes. Replacing that would lose what it holds.
#[cfg(unix)]
fn own_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let identity = |facts: std::fs::Metadata| (facts.dev(), facts.ino());
    let wanted = path.metadata().map(identity).ok()?;
    let streams = [
        std::io::stdout().as_fd().try_clone_to_owned(),
        std::io::stderr().as_fd().try_clone_to_owned(),
    ];
    let mut streams = streams.into_iter().flatten().map(File::from);
    streams.find(|stream| stream.metadata().map(identity).ok() == Some(wanted))
}

#[cfg(not(unix))]
fn own_stream(_: &Path) -> Option<File> {
    None
}

/// A bar for each count in `distribution`, and for short gaps between them.
pub fn histogram(distribution: &BTreeMap<u32, u64>) -> Block {
    let range = distribution
        .keys()
        .next()
        .zip(distribution.keys().next_back());
    let costs: Vec<u32> = match range {
        Some((&least, &most)) if most - least < 20 => (least..=most).collect(),
        _ => distribution.keys().copied().collect(),
    };
    Block::Bars(
        costs
            .iter()
            .map(|cost| {
                (
                    cost.to_string(),
                    distribution.get(cost).copied().unwrap_or(0),
                )
            })
            .collect(),
    )
}

/// `text` as the content or a quoted attribute of HTML or SVG.
fn escape_markup(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", u32::from(c)),
        c if c.is_control() => "\u{fffd}".to_owned(),
        c => c.to_string(),
    };
    text.chars().map(escape).collect()
}
