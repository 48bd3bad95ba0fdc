//! What stands between the cells of a line, and how that is guessed.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::lines::{self, regex};
use super::names;
use super::options::ReadOptions;
use super::sheet::Kind;
use crate::error::{Result, fail};

/// The marks that are taken for separators unasked.
const USUAL: [&str; 10] = ["\t", ";", ",", "|", "/", ":", "=", "，", "、", "،"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Separator<'t> {
    /// This text. If it is one byte, cells may be quoted as in CSV.
    Mark(&'t str),
    /// A dash of any length, since word processors change some and not others.
    Dash,
    /// Two spaces or more, or a space beside a number.
    Gap,
    FirstSpace,
    EverySpace,
}
use Separator::{Dash, EverySpace, FirstSpace, Gap, Mark};

impl<'t> Separator<'t> {
    /// The one that a user or an Anki file calls `name`.
    pub fn named(name: &'t str) -> Result<Self> {
        Ok(match &*name.to_lowercase() {
            "" => fail!("--separator is empty; give the text to split at, or tab or space"),
            "space" | " " => FirstSpace,
            "tab" | r"\t" => Mark("\t"),
            "comma" => Mark(","),
            "semicolon" => Mark(";"),
            "colon" => Mark(":"),
            "pipe" => Mark("|"),
            _ => Mark(name),
        })
    }

    /// What it looks like between two cells.
    pub fn text(self) -> &'t str {
        match self {
            Mark(mark) => mark,
            Dash => " - ",
            Gap => "  ",
            FirstSpace | EverySpace => " ",
        }
    }

    /// Replaces `cells` by those of `line`, which has no quoted ones.
    pub fn split<'l>(self, line: &'l str, cells: &mut Vec<&'l str>) {
        static SPACED: LazyLock<Regex> = LazyLock::new(|| regex(r"\s[-–—]\s"));
        static LOOSE: LazyLock<Regex> = LazyLock::new(|| regex(r"-\s|\s-|[–—]"));
        cells.clear();
        match self {
            Dash | Mark("-") if SPACED.is_match(line) => cells.extend(SPACED.split(line)),
            Dash => cells.extend(LOOSE.splitn(line, 2)),
            Mark(mark) if let [byte] = *mark.as_bytes() => {
                cells.extend(line.split(char::from(byte)))
            }
            Mark(mark) => cells.extend(line.split(mark)),
            Gap => cells.extend(between_gaps(line)),
            FirstSpace => cells.extend(line.trim().splitn(2, char::is_whitespace)),
            EverySpace => cells.extend(line.split_whitespace()),
        }
    }

    fn is_usual(self) -> bool {
        !matches!(self, Mark(mark) if !USUAL.contains(&mark))
    }
}

/// A separator in one line.
#[derive(Clone, Copy)]
struct Found<'t> {
    separator: Separator<'t>,
    before: &'t str,
    after: &'t str,
}

impl Found<'_> {
    /// Whether it may as well be the punctuation of a sentence.
    fn is_punctuation(&self, phrases: bool) -> bool {
        let is_spaced = match self.separator {
            Mark("," | ";" | ":") => self.after.starts_with(' '),
            Mark("，" | "、" | "،") => true,
            Gap => return phrases,
            _ => false,
        };
        is_spaced && (phrases || Kind::of(self.before.trim()) == Kind::Prose)
    }

    /// Whether it stands between a word and its clue or count, unlike that of `km/h` or `otter, heron`.
    fn follows_word(&self) -> bool {
        let is_more = matches!(Kind::of(self.after.trim()), Kind::Prose | Kind::Number);
        let is_clear = matches!(self.separator, Dash | Mark("\t" | "=" | ":"));
        Kind::of(self.before.trim()) == Kind::Word && self.separator != Gap && (is_clear || is_more)
    }
}

/// The separator of a header, or else the one that most `lines` have. Fails if that is a rare one.
pub(super) fn guess<'t>(lines: &[&'t str], options: &ReadOptions) -> Result<Option<Separator<'t>>> {
    let heads = |mark: &&str| {
        lines
            .first()
            .is_some_and(|top| top.contains(mark) && names::are_sure(top.split(*mark)))
    };
    if let Some(mark) = USUAL.into_iter().find(heads) {
        return Ok(Some(Mark(mark)));
    }
    let phrases = options.phrases && options.column.is_none();
    let mut votes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for found in lines.iter().filter_map(|line| first_in(line, phrases)) {
        votes.entry(found.separator).or_default().push(found);
    }
    let votes = votes
        .into_values()
        .rev()
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let ask = |mark: &str, line: &str| {
        let (line, column) = (super::report::excerpt(line), options.column_option());
        fail!(
            "lines such as '{line}' can be read in two ways; for an entry and its clue add --separator \"{mark}\", and for one entry {column} line{}",
            if line.contains(' ') && !options.phrases {
                " --phrases"
            } else {
                ""
            }
        )
    };
    let hyphenated = Vec::from_iter(
        lines
            .iter()
            .filter(|line| line.trim_matches('-').contains('-')),
    );
    if hyphenated.len() > votes.len().max(2)
        && hyphenated.len() * 4 >= lines.len() * 3
        && votes.first().is_none_or(|it| it.separator != Dash)
    {
        return ask("-", hyphenated[0]);
    }
    let Some(&Found {
        separator,
        before,
        after,
    }) = votes.first()
    else {
        return Ok(None);
    };
    let example = [before, separator.text(), after].concat();
    let firm = votes
        .iter()
        .filter(|it| !it.is_punctuation(phrases))
        .count();
    let is_everywhere =
        votes.len() == lines.len() && lines.len() > 2 && !(phrases && separator == Gap);
    // In a list where only some words have a clue, the others have no separator.
    let with_clue = votes.iter().filter(|it| it.follows_word()).count();
    let is_occasional = with_clue * 2 > votes.len() && (!phrases || separator == Mark("\t"));
    match separator.is_usual() {
        false if firm * 2 >= lines.len() && firm > 1 => ask(separator.text(), &example),
        true if is_everywhere && firm == 0 => ask(separator.text(), &example),
        true if is_everywhere || firm * 2 >= lines.len() || is_occasional => Ok(Some(separator)),
        _ => Ok(None),
    }
}

/// Whether `line` is a word, a separator and a clue.
pub(super) fn has_clue(line: &str) -> bool {
    first_in(line, false).is_some_and(|found| found.follows_word() && !found.after.starts_with(' '))
}

/// The likeliest separator of `line`: a tab, or else the first mark outside quotes, brackets and
/// numbers such as `1,200`. A sentence's punctuation and a comma between synonyms come last.
fn first_in(line: &str, phrases: bool) -> Option<Found<'_>> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let marks = r"-*[#@\\/|:=~^+•→⇒↔]+>*|-+>|--+|[–—]";
        regex(&format!(
            r#""[^"]*"|\([^()]*\)|[0-9]([,:/][0-9]+)+|(?<mark>[;,，、،]|\s[-–—]\s|{marks})"#
        ))
    });
    let line = Some(line).filter(|line| !lines::is_plain(line))?.trim();
    if let Some((before, after)) = line.split_once('\t') {
        return Some(Found {
            separator: Mark("\t"),
            before,
            after,
        });
    }
    let marks = TOKEN
        .captures_iter(line)
        .take(50)
        .filter_map(|token| token.name("mark"));
    let found = marks.map(|mark| Found {
        separator: if mark.as_str().starts_with(char::is_whitespace) {
            Dash
        } else {
            Mark(mark.as_str())
        },
        before: &line[..mark.start()],
        after: &line[mark.end()..],
    });
    // At either end of a line, a rare mark is only an ornament.
    let is_inside = |it: &Found<'_>| {
        [it.before, it.after]
            .iter()
            .all(|side| side.contains(char::is_alphanumeric))
    };
    let is_listing = |it: &Found<'_>| it.separator == Mark(",") && it.after.starts_with(' ');
    let found = (found.filter(|it| it.separator.is_usual() || is_inside(it)))
        .min_by_key(|it| (it.is_punctuation(phrases), is_listing(it)));
    found
        .filter(|it| !it.before.trim().contains("  "))
        .or_else(|| match between_gaps(line)[..] {
            [before, after, ..] => Some(Found {
                separator: Gap,
                before,
                after,
            }),
            _ => None,
        })
}

fn between_gaps(line: &str) -> Vec<&str> {
    // Two spaces have an empty word between them.
    let stands_apart = |word| matches!(Kind::of(word), Kind::Number | Kind::Figure | Kind::Empty);
    let (mut cells, mut start, mut at) = (Vec::new(), 0, 0);
    for word in line.split(' ') {
        if stands_apart(word) {
            cells.extend([line[start..at].trim(), word]);
            start = at + word.len();
        }
        at += word.len() + 1;
    }
    cells.push(line[start..].trim());
    cells.retain(|cell| !cell.is_empty());
    cells
}
