//! Reads a Hunspell dictionary: a count, then a stem on each line, with flags after a slash.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use regex::Regex;

use super::collector::Collector;
use super::spelling::Flaw;
use crate::error::Result;
use crate::platform::Platform;
use crate::words::text;

/// What the `.aff` file beside a dictionary says of it.
#[derive(Default)]
pub(super) struct Affixes {
    pub encoding: Option<&'static Encoding>,
    /// `long`, `num`, or anything else for flags of one character.
    flag_style: String,
    /// With `AF` lines, a stem has the number of one of these in place of its flags.
    aliases: Vec<String>,
    /// Flags of stems that are forbidden, or only a part of compounds.
    never_words: Vec<String>,
    needs_affix: Vec<String>,
    /// What stands for what in the stems, as `ĳ` does for `ij` in Dutch.
    conversions: Vec<(String, String)>,
    /// Affixes that leave a stem as it is: each one's flag, own flags and condition.
    empty_affixes: Vec<(String, String, Regex)>,
}

/// Whether `text` begins with a count, and has flags.
pub(super) fn recognises(text: &str) -> bool {
    text.lines().next().is_some_and(is_count) && text.contains('/') && !text.contains(';')
}

fn is_count(line: &str) -> bool {
    let count = line.split('#').next().unwrap_or(line);
    count.trim().parse::<u32>().is_ok()
}

impl Affixes {
    /// The settings for the dictionary at `path`, which may come without any.
    pub fn beside(platform: &dyn Platform, path: &Path) -> Self {
        let bytes = text::list_bytes(platform, &path.with_extension("aff")).unwrap_or_default();
        let declared = |line: &str| Encoding::for_label(line.strip_prefix("SET")?.as_bytes());
        let mut affixes = Self {
            encoding: UTF_8.decode(&bytes).0.lines().find_map(declared),
            ..Self::default()
        };
        for line in text::decode(&bytes, affixes.encoding).0.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["FLAG", style, ..] => affixes.flag_style = style.to_owned(),
                // The first of these lines has their count, so that aliases count from 1.
                ["AF", flags, ..] => affixes.aliases.push(flags.to_owned()),
                ["OCONV", stored, shown, ..] => affixes
                    .conversions
                    .push((stored.to_owned(), shown.to_owned())),
                ["NEEDAFFIX" | "PSEUDOROOT", flag, ..] => affixes.needs_affix.push(flag.to_owned()),
                ["ONLYINCOMPOUND" | "FORBIDDENWORD", flag, ..] => {
                    affixes.never_words.push(flag.to_owned())
                }
                [side @ ("PFX" | "SFX"), flag, removed, added, condition, ..] => {
                    let (added, own_flags) = added.split_once('/').unwrap_or((added, ""));
                    let condition = condition.replace('-', r"\-");
                    let anchored = if side == "PFX" {
                        format!("^{condition}")
                    } else {
                        condition + "$"
                    };
                    if added == removed
                        && let Ok(condition) = Regex::new(&anchored)
                    {
                        (affixes.empty_affixes).push((
                            flag.to_owned(),
                            own_flags.to_owned(),
                            condition,
                        ));
                    }
                }
                _ => {}
            }
        }
        affixes
    }

    fn has(&self, flags: &str, flag: &str) -> bool {
        let alias = flags
            .parse()
            .ok()
            .and_then(|at: usize| self.aliases.get(at));
        let flags = alias.map_or(flags, String::as_str);
        match &*self.flag_style {
            "long" => {
                (flags.match_indices(flag)).any(|(at, _)| flags[..at].chars().count() % 2 == 0)
            }
            "num" => flags.split(',').any(|number| number == flag),
            _ => flags.contains(flag),
        }
    }

    /// Whether a stem is a word as it stands, or with an affix that changes nothing.
    fn is_word(&self, stem: &str, flags: &str) -> bool {
        let has_any = |flags, wanted: &[String]| wanted.iter().any(|flag| self.has(flags, flag));
        let stands_alone =
            |flags| !has_any(flags, &self.never_words) && !has_any(flags, &self.needs_affix);
        let has_empty_affix = || {
            (self.empty_affixes.iter()).any(|(flag, own_flags, condition)| {
                self.has(flags, flag) && stands_alone(own_flags) && condition.is_match(stem)
            })
        };
        stands_alone(flags) || (!has_any(flags, &self.never_words) && has_empty_affix())
    }

    /// `stem` as people write it.
    fn as_written<'s>(&self, stem: &'s str) -> Cow<'s, str> {
        (self.conversions.iter()).fold(stem.into(), |stem, (stored, shown)| {
            match stem.contains(stored) {
                true => stem.replace(stored, shown).into(),
                false => stem,
            }
        })
    }

    pub fn read(&self, text: &str, out: &mut Collector<'_>) -> Result<()> {
        out.note(
            "Read as a Hunspell dictionary: the stems, without the endings that it would add.",
        );
        let mut lines = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .peekable();
        (lines.next_if(|line| is_count(line))).inspect(|line| out.pass_over("count", line));
        for line in lines {
            if line.starts_with(['#', '\t', '/']) {
                out.pass_over("comment", line);
                continue;
            }
            // Remarks follow a tab, or a space if they are like `po:noun`.
            let entry = line.split('\t').next().unwrap_or(line);
            let remarked = (entry.split_once(':')).and_then(|(start, _)| start.rsplit_once(' '));
            let entry = remarked.map_or(entry, |(entry, _)| entry);
            let (stem, flags) = entry.split_once('/').unwrap_or((entry, ""));
            let flaw = match self.is_word(stem, flags.split(' ').next().unwrap_or(flags)) {
                true => out.keep(&self.as_written(stem.trim()), None, "")?,
                false => Some(Flaw::Fragment),
            };
            flaw.into_iter().for_each(|flaw| out.skip(flaw, stem));
        }
        Ok(())
    }
}
