//! Results in other forms: files of strategies, pictures and spreadsheets, and histograms.

mod plot;
mod sheet;
mod tree;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

pub use plot::plot;
pub use sheet::{csv, sheet};
pub use tree::TreeFormat;

use crate::engine::{Block, Tone};
use crate::error::{Code, Error, Result, fail};
use crate::platform::Platform;

/// Fails if `path` is in no folder, is one, or is read-only.
pub fn check_path(platform: &dyn Platform, path: &str) -> Result<()> {
    match Path::new(path).parent() {
        Some(folder) if folder != Path::new("") && !platform.is_folder(folder) => fail!(
            File: "Cannot write {path}: there is no folder {}. Create it, or choose another.",
            folder.display()
        ),
        _ if platform.is_folder(path.as_ref()) => {
            fail!(File: "{path} is a folder. Name a file in it.")
        }
        _ => (platform.check_writable(path.as_ref())).map_err(|cause| refusal(path, &cause)),
    }
}

/// Writes `text` to `path`, and says that it now holds `what`.
pub fn write(platform: &dyn Platform, path: &str, text: &str, what: &str) -> Result<Block> {
    check_path(platform, path)?;
    let replacing = match platform.is_file(path.as_ref()) {
        true => ", in place of what was there",
        false => "",
    };
    (platform.write(path.as_ref(), text.as_bytes())).map_err(|cause| refusal(path, &cause))?;
    let said = format!("Wrote {what} to {path}{replacing}.");
    Ok(Block::Text(Tone::Faint, said))
}

fn refusal(path: &str, cause: &std::io::Error) -> Error {
    match cause.kind() {
        ErrorKind::Interrupted => Error::Interrupted,
        _ => Error::Failed(
            Code::File,
            format!("Cannot write {path}: {cause}. Choose another place."),
        ),
    }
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
