//! Results in other forms: files of strategies, pictures and spreadsheets, and histograms.

pub mod paper;
mod plot;
mod sheet;
mod tree;

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use plot::plot;
pub use sheet::{csv, sheet, table};
pub use tree::TreeFormat;

use super::command::{Argument, Call};
use super::session::Session;
use crate::engine::{Block, Kind, OptionSpec, Tone, names};
use crate::error::{Code, Error, Result, fail};
use crate::platform::{FileKind, Platform};
use crate::store::is_stored_name;

/// The option of every command that writes a file.
pub const FORCE: OptionSpec =
    OptionSpec::new(names::FORCE, Kind::Flag, "Replace a file that exists");

/// A file that `call` would replace without having been told to. It fails now, rather than after a
/// long search, if a file cannot be written or is one of the shell's own.
pub fn replaced_by(call: &Call, session: &Session) -> Result<Option<String>> {
    let (command, platform) = (call.command, session.platform());
    let is_output = |index| matches!(command.argument(index), Some(Argument(Kind::Output, _)));
    let arguments = (call.arguments.iter().enumerate()).filter(|(index, _)| is_output(*index));
    let options = (command.options.iter()).filter(|spec| spec.kind == Kind::Output);
    let paths = (arguments.map(|(_, path)| &**path))
        .chain(options.filter_map(|spec| call.options.text(spec.name)));
    let (mut places, mut replaced) = (BTreeSet::new(), Vec::new());
    for path in paths {
        check_path(platform, path)?;
        let (kind, place) = (
            platform.kind(path.as_ref()),
            real_place(platform, path.as_ref()),
        );
        let name = place.file_name().unwrap_or_default().to_string_lossy();
        let is_stored =
            is_stored_name(&name) && place == real_place(platform, &session.home.data.join(&*name));
        if is_stored || place == real_place(platform, &session.home.games_file()) {
            fail!(
                "{path} is one of wordsh's own files, which no command replaces. Choose another name."
            );
        }
        if kind != Some(FileKind::Stream) && !places.insert(place) {
            fail!("{path} is named twice, and would keep only one result. Choose two names.");
        }
        replaced.extend(platform.is_file(path.as_ref()).then_some(path));
    }
    let is_unasked = !replaced.is_empty() && !call.options.flag(FORCE.name);
    Ok(is_unasked.then(|| replaced.join(" and ")))
}

/// Where writing to `path` would write, however it is spelled or linked to.
fn real_place(platform: &dyn Platform, path: &Path) -> PathBuf {
    let path = platform.current_folder().join(path);
    let in_real_folder = || Some(platform.canonical(path.parent()?)?.join(path.file_name()?));
    (platform.canonical(&path).or_else(in_real_folder)).unwrap_or(path)
}

/// Fails if `path` is in no folder, is one, or is read-only.
fn check_path(platform: &dyn Platform, path: &str) -> Result<()> {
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
