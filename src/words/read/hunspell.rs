//! Reads a Hunspell dictionary: a count, then a stem on each line, with flags after a slash.

use std::path::Path;

use encoding_rs::Encoding;

use super::collector::Collector;
use super::spelling::Flaw;
use crate::error::Result;
use crate::words::{encoding, text};

/// What the `.aff` file beside a dictionary says of it.
#[derive(Default)]
pub(super) struct Affixes {
    pub encoding: Option<&'static Encoding>,
    style: FlagStyle,
    /// Flags of stems that are not words by themselves.
    not_words: Vec<String>,
}

/// How a stem's flags are written.
#[derive(Clone, Copy, Default)]
enum FlagStyle {
    #[default]
    Characters,
    Pairs,
    Numbers,
}

impl Affixes {
    /// The settings for the dictionary at `path`, which may come without any.
    pub fn beside(path: &Path) -> Self {
        let mut affixes = Self::default();
        let settings = text::read(&path.with_extension("aff")).unwrap_or_default();
        for line in settings.lines() {
            let mut fields = line.split_whitespace();
            match (fields.next(), fields.next()) {
                (Some("SET"), Some(label)) => affixes.encoding = encoding::by_label(label),
                (Some("FLAG"), Some("long")) => affixes.style = FlagStyle::Pairs,
                (Some("FLAG"), Some("num")) => affixes.style = FlagStyle::Numbers,
                (Some("NEEDAFFIX" | "ONLYINCOMPOUND" | "FORBIDDENWORD"), Some(flag)) => {
                    affixes.not_words.push(flag.to_owned());
                }
                _ => {}
            }
        }
        affixes
    }

    fn rules_out(&self, flags: &str) -> bool {
        self.not_words.iter().any(|flag| match self.style {
            FlagStyle::Characters => flags.contains(flag),
            FlagStyle::Pairs => flags
                .as_bytes()
                .chunks(2)
                .any(|pair| pair == flag.as_bytes()),
            FlagStyle::Numbers => flags.split(',').any(|number| number == flag),
        })
    }
}

fn is_count(line: &str) -> bool {
    line.trim().parse::<u32>().is_ok()
}

fn stems(text: &str) -> impl Iterator<Item = &str> + Clone {
    // A line that starts with a tab is a comment.
    text.lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with(['#', '\t', '/']))
}

/// Whether `text` is such a dictionary: by its count and its name, or by its flags.
pub(super) fn recognises(text: &str, named_dic: bool) -> bool {
    let lines = stems(text).take(200);
    let has_flags = |line: &&str| {
        line.trim().split_once('/').is_some_and(|(stem, flags)| {
            !stem.contains([' ', '\t', ',', ';']) && !flags.starts_with(' ') && !flags.is_empty()
        })
    };
    let flagged = lines.clone().filter(has_flags);
    let in_capitals = flagged
        .clone()
        .filter(|line| line.ends_with(char::is_uppercase));
    match lines.clone().next() {
        Some(first) if is_count(first) => named_dic || flagged.count() > 0,
        _ => in_capitals.count() * 4 > lines.count(),
    }
}

pub(super) fn read(text: &str, affixes: &Affixes, out: &mut Collector<'_>) -> Result<()> {
    out.note("Read as a Hunspell dictionary: the stems, without the endings that it would add.");
    let mut lines = stems(text).peekable();
    lines.next_if(|line| is_count(line));
    for line in lines {
        // Remarks follow a tab, or a space if they are like `po:noun`.
        let entry = line.split('\t').next().unwrap_or(line);
        let before_remark = entry
            .split_once(':')
            .and_then(|(start, _)| start.rsplit_once(' '));
        let entry = before_remark.map_or(entry, |(entry, _)| entry);
        let (stem, flags) = entry.split_once('/').unwrap_or((entry, ""));
        match affixes.rules_out(flags.trim()) && !stem.contains(char::is_numeric) {
            true => out.skip(Flaw::Fragment, stem, 1),
            false => out.add(stem, None)?,
        }
    }
    Ok(())
}
