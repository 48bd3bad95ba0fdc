//! Tells a text's entries from what surrounds them: comments, rules, headings and list markers.

use super::cells::{Case, Kind};
use super::collector::{Collector, MOST_ENTRIES};
use super::names;
use super::report::excerpt;
use crate::error::{Result, fail};
use crate::prose::count;
use crate::words::letter::is_plain_small_letter;

/// The most bytes in a line of a list, which may hold all of its words.
const LONGEST_ROW: usize = 64 << 20;

/// The lines that hold entries, without their markers and comments.
pub(super) fn content<'a>(text: &'a str, out: &mut Collector<'_>) -> Result<Vec<&'a str>> {
    let phrases = out.takes_phrases();
    let mut content = Vec::new();
    let mut comments = 0;
    let mut headings = Vec::new();
    // How many lines have been kept since the last blank line or rule.
    let mut paragraph = 0;
    let mut first_stands_alone = false;
    let mut paragraph_starts = vec![0];
    for line in text.lines() {
        out.step()?;
        if line.len() > LONGEST_ROW {
            fail!(
                "a line is longer than the limit of {} MB; put one word on each line",
                LONGEST_ROW >> 20
            );
        }
        let trimmed = line.trim();
        // The usual line is tested for first, for speed.
        if !line.is_empty() && line.chars().all(is_plain_small_letter) {
            content.push(line);
            paragraph += 1;
        } else if is_comment(trimmed) {
            comments += 1;
        } else if is_blank(trimmed) || is_rule(trimmed) {
            if paragraph == 1 && is_rule(trimmed) {
                headings.extend(content.pop_if(|above| is_underlined(above, trimmed, phrases)));
            }
            first_stands_alone |= paragraph == 1 && content.len() == 1;
            paragraph_starts.extend((paragraph > 0).then_some(content.len()));
            paragraph = 0;
        } else if is_heading(trimmed) {
            headings.push(trimmed);
        } else {
            // Tabs at either end are empty cells.
            let line = line.trim_matches(|c: char| c.is_whitespace() && c != '\t');
            match phrases {
                true => content.push(without_marker(line)),
                false => content.extend(numbered_entries(without_comment(line))),
            }
            paragraph += 1;
        }
        if content.len() > MOST_ENTRIES {
            fail!("more than the limit of {MOST_ENTRIES} lines; use a part of the list");
        }
    }
    if !phrases && has_sections(&content, &paragraph_starts) && !is_double_spaced(text) {
        let case = Case::of(content[0]);
        headings.extend(content.extract_if(.., |line| Case::of(line) == case));
    } else if first_stands_alone && is_title(&content, text, phrases) {
        headings.insert(0, content.remove(0));
    }
    if comments > 0 {
        out.note(format!("Passed over {}.", count(comments, "comment")));
    }
    note_headings(&headings, out);
    Ok(content)
}

/// Tells the user of lines that were taken for titles or headings.
pub(super) fn note_headings(headings: &[impl AsRef<str>], out: &mut Collector<'_>) {
    let Some(first) = headings.first().map(|heading| excerpt(heading.as_ref())) else {
        return;
    };
    out.note(match headings.len() {
        1 => format!("Passed over the heading '{first}'."),
        count => format!("Passed over {count} headings, from '{first}' on."),
    });
}

fn is_comment(line: &str) -> bool {
    // `#,Word,Count` is a header, whose first column numbers the rows.
    let is_header = ["#,", "#;", "#\t"].iter().any(|start| {
        (line.strip_prefix(start)).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    });
    let is_numbered = line
        .strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(char::is_numeric));
    let is_excel_hint = line.trim_matches('"').starts_with("sep=");
    let starts = ["#", "//", "; ", ";; ", "% ", "-- ", "```"];
    is_excel_hint
        || (starts.iter().any(|start| line.starts_with(start)) && !is_header && !is_numbered)
}

/// Spreadsheets write an empty row as its separators.
fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

fn is_rule(line: &str) -> bool {
    line.len() >= 3 && !is_blank(line) && line.chars().all(|c| "=-_*~+|: \t─━═—".contains(c))
}

/// A rule under a table's header or between two words makes no title.
fn is_underlined(above: &str, rule: &str, phrases: bool) -> bool {
    let is_table = rule.contains(['|', '+', ' ', '\t']) || above.contains(['\t', ',', ';', '|']);
    let fits = above.chars().count() == rule.chars().count() || rule.starts_with(['=', '═']);
    let reads_as_title = match phrases {
        true => names::speaks_of_phrases(above),
        false => Case::of(above) != Case::Lower || names::speaks_of_list(above),
    };
    !is_table && (fits || reads_as_title)
}

fn is_heading(line: &str) -> bool {
    let section = line
        .strip_prefix('[')
        .and_then(|line| line.strip_suffix(']'));
    // A worksheet's blanks: `Name: ______`.
    let is_form = line.ends_with("___") && line.contains(':');
    is_form
        || line.ends_with(':')
        || section.is_some_and(|name| !name.is_empty() && !name.contains([',', '"', '\'']))
}

/// Whether the lines in the first one's case are several, and each heads some lines in another.
fn has_sections(content: &[&str], paragraph_starts: &[usize]) -> bool {
    let Some(case) = content.first().map(|line| Case::of(line)) else {
        return false;
    };
    let is_heading = |place: usize| {
        paragraph_starts.binary_search(&place).is_ok()
            && !content[place].contains([',', ';', '\t', '|'])
            && (content.get(place + 1)).is_some_and(|next| Case::of(next) != case)
    };
    let mut alike = (0..content.len()).filter(|&place| Case::of(content[place]) == case);
    case != Case::Lower && alike.clone().nth(1).is_some() && alike.all(is_heading)
}

/// Whether the first line, which a blank line follows, is unlike those after it.
fn is_title(content: &[&str], text: &str, phrases: bool) -> bool {
    let [first, rest @ ..] = content else {
        return false;
    };
    let first = first.trim_end_matches([',', ';', '\t']);
    let is_row = first.contains([',', ';', '\t', '|']);
    if rest.is_empty() || is_row {
        return false;
    }
    let several_words = Kind::of(first) == Kind::Text;
    if phrases {
        return names::speaks_of_phrases(first) && !is_double_spaced(text);
    }
    let unlike_rest = rest
        .iter()
        .take(20)
        .all(|line| Case::of(line) == Case::of(rest[0]))
        && Case::of(rest[0]) != Case::of(first);
    let ends_in_count = first.split(' ').count() == 2 && rest[0].ends_with(char::is_numeric);
    (several_words && names::speaks_of_list(first) && !ends_in_count)
        || (Case::of(first) != Case::Lower
            && unlike_rest
            && !ends_in_count
            && !is_double_spaced(text))
}

fn is_double_spaced(text: &str) -> bool {
    let lines = text.trim().lines().take(20);
    let blanks = lines.clone().filter(|line| is_blank(line)).count();
    blanks > 1 && blanks * 2 + 1 >= lines.count()
}

/// The entries of `line` without their markers: one, or several in `1. otter 2. heron`.
fn numbered_entries(line: &str) -> Vec<&str> {
    let is_numbered =
        |text: &str| text.starts_with(char::is_numeric) && without_marker(text).len() < text.len();
    let mut rest = without_letter(line);
    let mut entries = Vec::new();
    let is_row = line.contains(['\t', ',', ';']);
    while !is_row && is_numbered(rest) {
        let mut starts = rest.match_indices(' ').map(|(at, _)| at + 1);
        let Some(next) = starts.find(|&start| is_numbered(&rest[start..])) else {
            break;
        };
        entries.push(without_marker(rest[..next].trim_end()));
        rest = &rest[next..];
    }
    entries.push(without_marker(rest));
    entries
}

/// `text` without a leading `a.` or `B)`.
fn without_letter(text: &str) -> &str {
    match text.as_bytes() {
        [letter, b'.' | b')', b' ', ..] if letter.is_ascii_alphabetic() => text[3..].trim_start(),
        _ => text,
    }
}

/// `text` without a leading `1.`, `2)`, `(3)`, bullet or check box.
pub(super) fn without_marker(text: &str) -> &str {
    let number = text.strip_prefix('(').unwrap_or(text);
    let after_digits = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < number.len() {
        let starts_entry = |c: char| c == ' ' || c == '\u{a0}' || c.is_alphabetic();
        (after_digits.strip_prefix(['.', ')'])).filter(|rest| rest.starts_with(starts_entry))
    } else {
        let bullets = [
            "- [ ] ", "- [x] ", "- ", "* ", "+ ", "– ", "· ", "•", "◦", "▪", "☐", "\u{f0b7}",
        ];
        bullets.iter().find_map(|bullet| text.strip_prefix(bullet))
    };
    rest.map_or(text, str::trim_start)
}

fn without_comment(line: &str) -> &str {
    if !line.contains(['#', '/']) {
        return line;
    }
    let starts = [" #", "\t# ", " //", "\t//"];
    let comment = starts.iter().filter_map(|start| line.find(start)).min();
    match comment {
        Some(start) if !line[..start].contains('"') => line[..start].trim_end(),
        _ => line,
    }
}
