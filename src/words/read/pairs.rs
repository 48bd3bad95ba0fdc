//! Reads lines that take turns: an entry, then its clue.

use super::collector::Collector;
use super::lines::{self, Line, Outline};
use super::options::ReadOptions;
use super::report::excerpt;
use super::separator;
use crate::error::{Result, fail};

/// In Markdown, this begins each definition of the term above it.
const DEFINITION: &str = ": ";

/// Fails if `lines` look like terms with their definitions below them.
pub(super) fn ask_if_likely(lines: &[&str], options: &ReadOptions) -> Result<()> {
    let words = |line: &str| line.split_whitespace().count();
    let is_pair = |pair: &&[&str]| {
        let is_sentence = words(pair[1]) > 3 || (words(pair[1]) > 1 && pair[1].ends_with('.'));
        let is_term = words(pair[0]) < 3 && !pair[0].contains([',', ';', '\t', '|']);
        is_term
            && (pair[1].starts_with(DEFINITION) || (is_sentence && !separator::has_clue(pair[1])))
    };
    let pairs = || lines.windows(2).filter(is_pair);
    let is_marked = pairs()
        .filter(|pair| pair[1].starts_with(DEFINITION))
        .count()
        > 1;
    let count = pairs().count();
    match pairs()
        .next()
        .filter(|_| is_marked || (count > 2 && count * 5 >= lines.len() * 2))
    {
        Some(pair) => fail!(
            "'{}' may be the clue of '{}' above it; if the lines take turns add --pairs, and if each is an entry {} line",
            excerpt(pair[1].trim_start_matches(DEFINITION)),
            excerpt(pair[0]),
            options.column_option()
        ),
        None => Ok(()),
    }
}

pub(super) fn read(text: &str, out: &mut Collector<'_>) -> Result<()> {
    let (mut outline, mut paragraphs) = (Outline::new(text), vec![Vec::new()]);
    let mut has_header = out.options.header == Some(true);
    out.reading.header = has_header;
    for line in text.lines() {
        let class = match outline.classify(line) {
            // An entry may well end in a colon here, and so may a clue.
            Line::Marked("title") if line.trim_end().ends_with(':') => Line::Entry,
            class => class,
        };
        match (out.account_for(line, class)?, paragraphs.last_mut()) {
            (Line::Entry, _) if std::mem::take(&mut has_header) => out.pass_over("header", line),
            (Line::Entry | Line::Header, Some(last)) => last.push(lines::content(line).trim()),
            (_, Some(last)) if !last.is_empty() => paragraphs.push(Vec::new()),
            _ => {}
        }
    }
    // Blank lines keep the pairs in step, unless they stand inside them too.
    let is_marked = paragraphs
        .iter()
        .flatten()
        .any(|line| line.starts_with(DEFINITION));
    if is_marked || paragraphs.iter().all(|lines| lines.len() < 2) {
        paragraphs = vec![paragraphs.concat()];
    }
    for lines in &paragraphs {
        if !is_marked && lines.len() % 2 == 1 && lines.len() > 1 {
            fail!(
                "--pairs needs a clue below each entry, but the lines from '{}' to '{}' are odd in number; mend that, or if the first line is a title add --header yes",
                excerpt(lines[0]),
                excerpt(lines[lines.len() - 1])
            );
        }
        let pairs: Vec<_> = match is_marked {
            true => lines
                .chunk_by(|_, next| next.starts_with(DEFINITION))
                .collect(),
            false => lines.chunks(2).collect(),
        };
        for pair in pairs {
            let clues = pair[1..]
                .iter()
                .map(|clue| clue.trim_start_matches(DEFINITION).trim());
            out.add(
                pair[0].trim_end_matches(':'),
                None,
                &Vec::from_iter(clues).join("; "),
            )?;
        }
    }
    Ok(())
}
