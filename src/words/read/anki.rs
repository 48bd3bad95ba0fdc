//! The lines at the top of an Anki export, such as `#separator:tab`, which say how to read it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::lines::regex;
use super::separator::Separator;
use super::sheet::{MOST_COLUMNS, Sheet};

#[derive(Default)]
pub(super) struct Directives<'t> {
    pub separator: Option<&'t str>,
    is_html: bool,
    /// The names of all columns, with separators between them.
    columns: &'t str,
    /// The columns that are no fields of a note, such as `tags`, each with its number.
    others: Vec<(&'t str, usize)>,
}

impl<'t> Directives<'t> {
    pub fn of(text: &'t str) -> Self {
        let mut found = Self::default();
        for (key, value) in text
            .lines()
            .map_while(|line| line.strip_prefix('#')?.split_once(':'))
        {
            match (
                key,
                key.strip_suffix(" column").zip(value.trim().parse().ok()),
            ) {
                ("separator", _) => {
                    found.separator = Some(value.trim_matches(' ')).filter(|name| !name.is_empty())
                }
                ("html", _) => found.is_html = value.trim() == "true",
                ("columns", _) => found.columns = value,
                (_, Some(column @ (_, 1..=MOST_COLUMNS))) => found.others.push(column),
                _ => {}
            }
        }
        found
    }

    /// Gives `sheet` the header that the directives describe.
    pub fn name_columns(&self, sheet: &mut Sheet, separator: Separator<'_>) {
        if self.others.is_empty() && self.columns.is_empty() {
            return;
        }
        let widest = sheet.records().map(|record| record.width()).max();
        let names = self
            .columns
            .split(separator.text())
            .chain(std::iter::repeat(""));
        sheet.header = names
            .take(widest.unwrap_or(0).min(MOST_COLUMNS))
            .map(str::to_owned)
            .collect();
        for &(name, number) in &self.others {
            sheet
                .header
                .get_mut(number - 1)
                .into_iter()
                .for_each(|own| name.clone_into(own));
        }
    }

    /// `cell` as a card shows it: without tags, entities or sounds.
    pub fn plain<'c>(&self, cell: &'c str) -> Cow<'c, str> {
        static MARKUP: LazyLock<Regex> =
            LazyLock::new(|| regex(r"</?([a-z]+)[^<>]*>|&(#?\w+);|\[sound:[^\]]*\]"));
        if self.separator.is_none() && !self.is_html {
            return cell.into();
        }
        MARKUP.replace_all(cell, |found: &Captures<'_>| {
            match found
                .get(1)
                .or(found.get(2))
                .map_or("", |name| name.as_str())
            {
                "" => "",
                _ if !self.is_html => &found[0],
                "br" | "div" | "p" | "li" | "nbsp" => " ",
                "amp" => "&",
                "lt" => "<",
                "gt" => ">",
                "quot" => "\"",
                "apos" | "#39" | "#x27" => "'",
                _ if found[0].starts_with('&') => &found[0],
                _ => "",
            }
            .to_owned()
        })
    }
}
