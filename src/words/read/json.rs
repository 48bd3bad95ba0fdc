//! Reads JSON, JSON Lines, and arrays of strings pasted from source code.

use std::borrow::Cow;

use serde_json::{Deserializer, Map, Value};

use super::cells::{Row, Separator};
use super::collector::{Collector, MOST_ENTRIES};
use super::report::excerpt;
use super::table::{self, Table};
use super::{header, names};
use crate::error::{Result, fail};

/// JSON's cells are divided as surely as those of a file with tabs.
const DIVIDED: Option<Separator> = Some(Separator::Character('\t'));
/// The most keys of a record that are taken for columns.
const MOST_KEYS: usize = 200;

/// Reads `text` if it is JSON or an array in source code, and says whether it was.
pub(super) fn read(text: &str, named_json: bool, out: &mut Collector<'_>) -> Result<bool> {
    let start = without_wrapping(text);
    let opens = |bracket| start.strip_prefix(bracket).map(str::trim_start);
    let looks_like_json = opens('{').is_some_and(|rest| rest.starts_with(['"', '}']))
        || opens('[').is_some_and(|rest| rest.starts_with(['"', '{', '[', ']']));
    let mut failure = None;
    if looks_like_json || (named_json && start.starts_with(['[', '{'])) {
        if start
            .bytes()
            .filter(|byte| matches!(byte, b',' | b'[' | b'{'))
            .count()
            > MOST_ENTRIES
        {
            fail!("more than the limit of {MOST_ENTRIES} values; use a part of the list");
        }
        match Deserializer::from_str(start)
            .into_iter()
            .collect::<Result<Vec<Value>, _>>()
        {
            Ok(mut values) => {
                out.note("Read as JSON.");
                let is_document = values.len() == 1;
                let value = values
                    .pop_if(|_| is_document)
                    .unwrap_or(Value::Array(values));
                return read_value(&value, out).map(|()| true);
            }
            Err(error) => failure = Some(error),
        }
    }
    match (array_literal(start), failure) {
        (Some(strings), _) => {
            out.note("Read as an array in source code.");
            strings.iter().try_for_each(|text| out.add(text, None))?;
            Ok(true)
        }
        (None, Some(error)) => {
            fail!("this is not valid JSON: {error}; mend it, or put one word on each line")
        }
        (None, None) => Ok(false),
    }
}

/// `text` without the comments before it, and the fence that a chat puts around code.
fn without_wrapping(text: &str) -> &str {
    let mut rest = text.trim();
    while ["//", "#", "```"]
        .iter()
        .any(|start| rest.starts_with(start))
    {
        rest = rest
            .split_once('\n')
            .map_or("", |(_, rest)| rest.trim_start());
    }
    rest.trim_end_matches('`')
}

fn read_value(value: &Value, out: &mut Collector<'_>) -> Result<()> {
    match value {
        Value::Array(items) => read_array(items, out),
        Value::Object(object) => read_object(object, out),
        _ => out.add(&cell(value), None),
    }
}

fn cell(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Number(number) => number.to_string().into(),
        _ => "".into(),
    }
}

fn read_array(items: &[Value], out: &mut Collector<'_>) -> Result<()> {
    let names = keys(items.iter());
    let row = |place: usize| match &items[place] {
        Value::Object(record) => fields(record, &names).collect(),
        Value::Array(cells) => cells.iter().map(cell).collect(),
        item => vec![cell(item)],
    };
    let mut table = Table::new(items.len(), &row);
    table.header = names.iter().map(|&name| name.into()).collect();
    if items.first().is_some_and(Value::is_array) {
        header::take(&mut table, DIVIDED, false, out);
    }
    let is_flat = !items.iter().any(|item| item.is_array() || item.is_object());
    table::read(&table, DIVIDED.filter(|_| !is_flat), out)
}

/// The keys of the first few records, in the order met.
fn keys<'a>(items: impl Iterator<Item = &'a Value>) -> Vec<&'a str> {
    let mut keys = Vec::new();
    for key in items
        .take(100)
        .filter_map(Value::as_object)
        .flat_map(Map::keys)
    {
        if keys.len() < MOST_KEYS && !keys.contains(&key.as_str()) {
            keys.push(key);
        }
    }
    keys
}

fn fields<'a>(
    record: &'a Map<String, Value>,
    names: &[&str],
) -> impl Iterator<Item = Cow<'a, str>> {
    names
        .iter()
        .map(|&name| record.get(name).map_or("".into(), cell))
}

/// An object either wraps the list, as `{"words": [...]}` does, or has the words as its keys.
fn read_object(object: &Map<String, Value>, out: &mut Collector<'_>) -> Result<()> {
    let is_nested = |value: &Value| value.is_array() || value.is_object();
    let parts: Vec<_> = object
        .iter()
        .filter(|(_, value)| is_nested(value))
        .collect();
    let lists: Vec<_> = parts
        .iter()
        .copied()
        .filter(|(_, value)| value.is_array())
        .collect();
    let options = out.options();
    let column = options.column.as_deref();
    let find = |wanted: &dyn Fn(&str) -> bool| parts.iter().copied().find(|(key, _)| wanted(key));

    if let Some((key, part)) =
        find(&|key| column.is_some_and(|name| name.eq_ignore_ascii_case(key)))
    {
        out.note(format!("Took entries from '{}'.", excerpt(key)));
        out.set_column(None);
        return read_value(part, out);
    }
    if options.takes_every_column() && !lists.is_empty() {
        out.set_column(None);
        return lists.iter().try_for_each(|(_, list)| read_value(list, out));
    }
    let has_words_as_keys = column == Some("1")
        || (parts.len() == object.len()
            && lists.is_empty()
            && parts.len() > 1
            && find(&names::is_for_entries).is_none());
    let wrapped = match (&lists[..], &parts[..]) {
        _ if has_words_as_keys || parts.len() > MOST_KEYS => None,
        ([only], _) | ([], [only]) => Some(*only),
        _ => find(&names::is_for_entries),
    };
    if let Some((key, part)) = wrapped {
        out.note(format!("Took entries from '{}'.", excerpt(key)));
        return read_value(part, out);
    }
    if let ([(first, _), (second, _), ..], false) = (&lists[..], has_words_as_keys) {
        fail!(
            "the file has several lists, such as '{0}' and '{1}'; choose with --column \"{0}\", \
             take them all with --column all, or take the keys as the words with --column 1",
            excerpt(first),
            excerpt(second)
        );
    }
    read_keys(object, out)
}

fn read_keys(object: &Map<String, Value>, out: &mut Collector<'_>) -> Result<()> {
    let names = keys(object.values());
    let members: Vec<_> = object.iter().collect();
    let row = |place: usize| {
        let (key, value) = members[place];
        let mut row: Row<'_> = vec![key.into()];
        match value {
            Value::Object(record) => row.extend(fields(record, &names)),
            _ => row.push(cell(value)),
        }
        row
    };
    let mut table = Table::new(members.len(), &row);
    // Unless they are numbers or dates, the keys are the words.
    let has_words = object
        .keys()
        .take(100)
        .any(|key| key.chars().all(char::is_alphabetic));
    let key_name = if has_words { "word" } else { "id" };
    table.header = [key_name]
        .iter()
        .chain(&names)
        .map(|&name| name.into())
        .collect();
    table::read(&table, DIVIDED, out)
}

/// The strings of `['apple', 'bread']` or `const words = ["apple", "bread"];`.
fn array_literal(text: &str) -> Option<Vec<String>> {
    let first_line = text.lines().next()?;
    let declared = first_line
        .split_once('=')
        .filter(|(name, _)| !name.contains(['"', '\'', ',']));
    let value = &text[declared.map_or(0, |(name, _)| name.len() + 1)..];
    let mut rest = value.trim_start().strip_prefix(['[', '(', '{'])?;
    let mut strings = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if rest.starts_with("//") || rest.starts_with('#') {
            rest = rest.split_once('\n')?.1;
            continue;
        }
        if let Some(after) = rest.strip_prefix([']', ')', '}']) {
            // A second array would be lost without a word.
            return (!strings.is_empty() && !after.contains(['"', '\''])).then_some(strings);
        }
        let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        let inside = &rest[1..];
        let mut ends = inside.match_indices(quote).map(|(end, _)| end);
        let end = ends.find(|&end| !inside[..end].ends_with('\\'))?;
        strings.push(inside[..end].replace("\\'", "'").replace("\\\"", "\""));
        rest = &inside[end + 1..];
    }
}
