//! Splits lines into cells, and says what a cell holds.
//!
//! Frequency lists have stray quotes, at which a CSV parser would silently swallow the lines that
//! follow. Here a quote counts only if it is closed where a cell ends.

use std::borrow::Cow;

use super::lines::without_marker;
use super::number::Number;

/// A row's cells, trimmed and unquoted.
pub(super) type Row<'a> = Vec<Cow<'a, str>>;

/// What stands between the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// One character, with cells quoted as in CSV.
    Character(char),
    /// What follows a word before its meaning or count, such as ` - `. Only the first one counts,
    /// unless the line has nothing but single words between them.
    Once(&'static str),
    /// Any white space.
    Space,
    /// Two spaces or more, so that a cell can hold single ones.
    Gap,
    /// The spaces between text and numbers, as in `ice cream 1 200`.
    BeforeOrAfterNumber,
}

const MARKS: [Separator; 13] = {
    use Separator::{Character, Once};
    [
        Character(';'),
        Character(','),
        Character('|'),
        Character('，'),
        Character('、'),
        Character('،'),
        Once(" - "),
        Once(" – "),
        Once(" — "),
        Once(" -> "),
        Once(" / "),
        Once(":"),
        Once("="),
    ]
};

impl Separator {
    /// The separator that at least half of `lines` have. None suits a list of one entry a line.
    pub fn detect(lines: &[&str]) -> Option<Self> {
        let is_common = |count: usize| count > 0 && count * 2 >= lines.len();
        let with_tab = lines.iter().filter(|line| line.trim().contains('\t'));
        if is_common(with_tab.count()) {
            return Some(Self::Character('\t'));
        }
        let marks: Vec<_> = lines.iter().filter_map(|line| first_mark(line)).collect();
        let uses = |mark: &Self| marks.iter().filter(|used| *used == mark).count();
        let commonest = MARKS.into_iter().max_by_key(uses);
        let in_columns = lines.iter().all(|line| line.trim().contains("  "));
        let is_enough = |count| is_common(count) && (count * 2 > lines.len() || !in_columns);
        if let Some(mark) = commonest.filter(|mark| is_enough(uses(mark))) {
            return Some(mark);
        }
        // The first of the best, hence the reversal.
        let by_spaces = [Self::Space, Self::Gap, Self::BeforeOrAfterNumber]
            .into_iter()
            .rev();
        let is_split = |separator: &Self| {
            let split = lines
                .iter()
                .filter(|line| separator.split(without_remark(line)).len() > 1);
            let count = split.count();
            // A full row and a short one are words in rows, but `sea lion` and `otter` are not.
            let is_long = |line: &&str| separator.split(line).len() > 2;
            count * 2 > lines.len() || (lines.len() == 2 && lines.iter().any(is_long))
        };
        by_spaces
            .filter(is_split)
            .max_by_key(|separator| separator.regularity(lines))
    }

    /// How many of `lines` have the most usual number of cells.
    pub fn regularity(self, lines: &[&str]) -> usize {
        let mut widths: Vec<_> = lines.iter().map(|line| self.split(line).len()).collect();
        widths.sort_unstable();
        widths
            .chunk_by(|left, right| left == right)
            .map(<[_]>::len)
            .max()
            .unwrap_or(0)
    }

    /// The cells of `line`, without empty ones at its end.
    pub fn split(self, line: &str) -> Row<'_> {
        let mut row = match self {
            Self::Character(mark) => split_quoted(line, mark),
            Self::Once(mark) => {
                let only_words = (line.split(mark)).all(|cell| Kind::of(cell.trim()) == Kind::Word);
                let cells = line.splitn(if only_words { usize::MAX } else { 2 }, mark);
                cells.map(|cell| cell.trim().into()).collect()
            }
            Self::Space => split_spaces(line, |_, _, _| true),
            Self::Gap => split_spaces(line, |_, gap, _| gap != " "),
            Self::BeforeOrAfterNumber => split_spaces(line, |left, _, right| {
                Number::parse(left).is_some() != Number::parse(right).is_some()
            }),
        };
        while row.pop_if(|cell| cell.is_empty()).is_some() {}
        row
    }
}

/// The first mark outside quotes and brackets, not counting those in `90,0` and `12:30`.
fn first_mark(line: &str) -> Option<Separator> {
    let (mut quoted, mut bracketed) = (false, false);
    for (place, character) in line.char_indices() {
        let (before, rest) = line.split_at(place);
        quoted ^= character == '"' && (quoted || rest[1..].contains('"'));
        bracketed = character == '(' || (bracketed && character != ')');
        let in_number = matches!(character, ',' | ':')
            && before.ends_with(|c: char| c.is_ascii_digit())
            && rest[1..].starts_with(|c: char| c.is_ascii_digit());
        let starts_here = |mark: &Separator| match *mark {
            Separator::Character(mark) => mark == character,
            Separator::Once(mark) => rest.starts_with(mark),
            _ => false,
        };
        if !(quoted || bracketed || in_number || character.is_alphanumeric())
            && let Some(mark) = MARKS.into_iter().find(starts_here)
        {
            return Some(mark);
        }
    }
    None
}

fn split_quoted(line: &str, mark: char) -> Row<'_> {
    let mut row = Row::new();
    let mut rest = Some(line);
    while let Some(text) = rest {
        let (cell, after) = quoted_cell(text, mark).unwrap_or_else(|| {
            let (cell, after) = text.split_once(mark).unzip();
            (cell.unwrap_or(text).trim().into(), after)
        });
        row.push(cell);
        rest = after;
    }
    row
}

/// The quoted cell that starts `text`, and what follows its separator.
pub(super) fn quoted_cell(text: &str, mark: char) -> Option<(Cow<'_, str>, Option<&str>)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end..].starts_with("\"\"") {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let rest = match inside[end + 1..].trim_start_matches(' ') {
        "" => None,
        after => Some(after.strip_prefix(mark)?),
    };
    let cell = inside[..end].trim();
    match cell.contains('"') {
        true => Some((cell.replace("\"\"", "\"").into(), rest)),
        false => Some((cell.into(), rest)),
    }
}

/// Splits at those runs of white space that `divides`, given the tokens on either side.
fn split_spaces(line: &str, divides: impl Fn(&str, &str, &str) -> bool) -> Row<'_> {
    let offset = |token: &str| token.as_ptr().addr() - line.as_ptr().addr();
    let mut tokens = line.split_whitespace();
    let Some(mut left) = tokens.next() else {
        return Row::new();
    };
    let mut row = Row::new();
    let mut start = offset(left);
    for right in tokens {
        let end = offset(left) + left.len();
        let gap = &line[end..offset(right)];
        let groups_digits = !gap.is_ascii()
            && [left, right]
                .iter()
                .all(|t| t.starts_with(char::is_numeric));
        if !groups_digits && divides(left, gap, right) {
            row.push(line[start..end].into());
            start = offset(right);
        }
        left = right;
    }
    row.push(line[start..].trim_end().into());
    row
}

/// The word in a cell, without its marker, quotes, remark or trailing punctuation.
pub(super) fn bare(cell: &str) -> &str {
    if cell.starts_with(char::is_alphabetic) && cell.ends_with(char::is_alphabetic) {
        return cell;
    }
    let word = without_remark(without_marker(cell.trim())).trim_end_matches([',', ';']);
    let pairs = ["\"\"", "''", "“”", "‘’", "„“", "«»", "``", "**"];
    let unquoted = |pair: &&str| {
        let marks = |c| pair.contains(c);
        Some(
            word.strip_prefix(marks)?
                .strip_suffix(marks)?
                .trim_matches(marks)
                .trim(),
        )
    };
    pairs.iter().find_map(unquoted).unwrap_or(word)
}

/// `apple (noun)` without its remark. A number in brackets stays, as a count.
fn without_remark(cell: &str) -> &str {
    let remark = cell
        .strip_suffix([')', ']'])
        .and_then(|cell| cell.split_once(['(', '[']));
    match remark {
        Some((word, remark))
            if word.len() > 1 && word.ends_with(' ') && Number::parse(remark).is_none() =>
        {
            word.trim_end()
        }
        _ => cell,
    }
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Number,
    Word,
    /// Several words.
    Text,
    /// A date, a code or a mark.
    Other,
}

impl Kind {
    pub fn of(cell: &str) -> Self {
        let word = bare(cell);
        if cell.is_empty() {
            Self::Empty
        } else if Number::parse(cell).is_some() {
            Self::Number
        } else if !word.contains(char::is_alphabetic) {
            Self::Other
        } else if word.contains(char::is_whitespace) {
            Self::Text
        } else if word.contains(|c: char| c.is_numeric() || "/@=".contains(c)) {
            Self::Other
        } else {
            Self::Word
        }
    }
}

/// How a line or a cell begins, which sets a title or a header apart from the entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Lower,
    Capitalised,
    Upper,
}

impl Case {
    pub fn of(text: &str) -> Self {
        let mut letters = text
            .chars()
            .filter(|c| c.is_alphabetic())
            .map(char::is_uppercase);
        match (letters.next(), letters.next()) {
            (Some(true), Some(true)) => Self::Upper,
            (Some(true), _) => Self::Capitalised,
            _ => Self::Lower,
        }
    }
}
