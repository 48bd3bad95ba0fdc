//! Results in other forms: files of strategies, pictures and spreadsheets, and histograms.

mod plot;
mod sheet;
mod tree;

use std::collections::BTreeMap;
use std::path::Path;

pub use plot::plot;
pub use sheet::csv;
pub use tree::TreeFormat;

use crate::engine::{Block, Tone};
use crate::error::{Result, fail};
use crate::store::write_atomically;

/// Fails if `path` is in no folder, or is one.
pub fn check_folder(path: &str) -> Result<()> {
    match Path::new(path).parent() {
        Some(folder) if folder != Path::new("") && !folder.is_dir() => {
            fail!(
                "Cannot write {path}: there is no folder {}. Create it, or choose another.",
                folder.display()
            )
        }
        _ if Path::new(path).is_dir() => fail!("{path} is a folder. Name a file in it."),
        _ => Ok(()),
    }
}

/// Writes `text` to `path`, and says that it now holds `what`.
pub fn write(path: &str, text: &str, what: &str) -> Result<Block> {
    check_folder(path)?;
    let replacing = if Path::new(path).is_file() {
        ", in place of what was there"
    } else {
        ""
    };
    match write_atomically(Path::new(path), text) {
        Ok(()) => Ok(Block::Text(
            Tone::Faint,
            format!("Wrote {what} to {path}{replacing}."),
        )),
        Err(cause) => fail!("Cannot write {path}: {cause}. Choose another place."),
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
