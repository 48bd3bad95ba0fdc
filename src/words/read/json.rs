//! Reads the lists in JSON, JSON Lines or source code.

use std::borrow::Cow;

use serde_json::{Deserializer, Map, Value};

use super::collector::{Collector, MOST_ENTRIES};
use super::names::{self, Role};
use super::report::excerpt;
use super::table::{Table, WIDEST_TABLE};
use super::{columns, says, source};
use crate::error::{Result, fail};

/// An array, or an object whose keys are the words, after the keys that lead to it.
type List<'v> = (Vec<&'v str>, &'v Value);

pub(super) fn read(text: &str, out: &mut Collector<'_>) -> Result<()> {
    let is_start = |byte: &u8| matches!(byte, b',' | b'[' | b'{');
    if text.bytes().filter(is_start).count() > MOST_ENTRIES {
        fail!("more than the limit of {MOST_ENTRIES} values; use a part of the list");
    }
    let values = Deserializer::from_str(text).into_iter();
    let roots = match values.collect::<Result<Vec<Value>, _>>() {
        Ok(mut values) if values.len() == 1 => vec![(String::new(), values.remove(0))],
        Ok(values) => vec![(String::new(), Value::Array(values))],
        Err(_) => source::parse(text, out)?,
    };
    let mut lists = Vec::new();
    for (name, root) in &roots {
        find_lists(root, Vec::from_iter(name.split_whitespace()), &mut lists);
    }
    // Objects beside one list called `words` only describe it.
    let is_words = |(path, _): &List<'_>| path.iter().any(|key| names::heads_list(key, false));
    if lists.iter().any(is_words)
        && lists
            .iter()
            .all(|list| is_words(list) || list.1.is_object())
    {
        lists.retain(is_words);
    }

    let (option, given) = (out.column_option(), &out.options.column);
    let (name, column) = match given.as_ref().and_then(|given| given.rsplit_once(':')) {
        Some((name, column)) => (Some(name.to_owned()), Some(column.to_owned())),
        None => (given.clone(), None),
    };
    let is_named =
        |path: &[&str]| says(&name, &path.join(".")) || path.iter().any(|key| says(&name, key));
    let is_chosen = |(path, _): &&List<'_>| {
        (!path.is_empty() || lists.len() > 1) && (says(&name, "all") || is_named(path))
    };
    match &lists[..] {
        _ if lists.iter().any(|list| is_chosen(&list)) => {
            let prefix = format!("{}:", name.as_deref().unwrap_or_default());
            let mut chosen = lists.iter().filter(is_chosen);
            chosen.try_for_each(|list| read_list(list, &column, &prefix, out))
        }
        [] => Ok(()),
        [only] => read_list(only, given, "", out),
        _ if says(given, "1") => read_list(&(Vec::new(), &roots[0].1), given, "", out),
        [(first, _), ..] => {
            let shown = lists.iter().take(8).map(|list| excerpt(&list.0.join(".")));
            fail!(
                "the file has {} lists, such as '{}'; choose as in {option} \"{}\", or take them all with {option} all",
                lists.len(),
                Vec::from_iter(shown).join("', '"),
                first.join(".")
            )
        }
    }
}

fn find_lists<'v>(value: &'v Value, path: Vec<&'v str>, lists: &mut Vec<List<'v>>) {
    let is_nested = |value: &Value| value.is_array() || value.is_object();
    let holds_words =
        |(key, value): &(&String, &Value)| value.is_array() && names::heads_list(key, true);
    let parts: Vec<_> = match value {
        Value::Object(object) if !has_words_as_keys(object) => {
            object.iter().filter(|(_, part)| is_nested(part)).collect()
        }
        Value::Array(items) => items
            .iter()
            .filter_map(Value::as_object)
            .flatten()
            .filter(holds_words)
            .collect(),
        _ => Vec::new(),
    };
    if parts.is_empty() {
        lists.push((path.clone(), value));
    }
    for (key, part) in parts {
        find_lists(part, [&path[..], &[key]].concat(), lists);
    }
}

/// Whether `object` has several records with a field in common, and no arrays in them.
fn has_words_as_keys(object: &Map<String, Value>) -> bool {
    let field = object
        .values()
        .next()
        .and_then(|first| first.as_object()?.keys().next());
    let is_record = |record: &Map<_, _>| {
        field.is_some_and(|field| record.contains_key(field))
            && !record.values().any(Value::is_array)
    };
    object.len() > 1
        && object
            .values()
            .all(|value| value.as_object().is_some_and(is_record))
}

fn cell(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Number(number) => number.to_string().into(),
        _ => "".into(),
    }
}

fn read_list(
    (path, list): &List<'_>,
    column: &Option<String>,
    name: &str,
    out: &mut Collector<'_>,
) -> Result<()> {
    if let Some(key) = path.last() {
        out.note(format!("Read the list '{}'.", excerpt(key)));
    }
    let mut table = Table::new(", ");
    match list {
        Value::Array(items) if items.iter().all(Value::is_string) => {
            return out.add_all(items.iter().filter_map(Value::as_str).map(str::trim));
        }
        Value::Array(items) => items
            .iter()
            .for_each(|item| push_row(&mut table, None, item)),
        Value::Object(object) if !names::are_sure(object.keys().map(String::as_str)) => {
            table.header.push(String::new());
            (object.iter()).for_each(|(key, value)| push_row(&mut table, Some(key), value));
            // The keys are the words, unless they are numbers or dates, or a field has the words.
            let has_field = table
                .header
                .iter()
                .any(|name| Role::exact(name) == Some(Role::Entries));
            table.header[0] = if has_field { "id" } else { "word" }.to_owned();
        }
        record => push_row(&mut table, None, record),
    }
    columns::read(table, column, name, out)
}

fn push_row(table: &mut Table, key: Option<&str>, value: &Value) {
    let mut cells = Vec::from_iter(key.map(|key| (0, key.into())));
    match value {
        Value::Object(record) => {
            for (name, value) in record {
                let known = table.header.iter().position(|known| known == name);
                cells.push((known.unwrap_or(table.header.len()), cell(value)));
                let is_new = known.is_none() && table.header.len() < WIDEST_TABLE;
                table.header.extend(is_new.then(|| name.clone()));
            }
            cells.sort_by_key(|cell| cell.0);
        }
        Value::Array(items) if key.is_none() => cells.extend(items.iter().map(cell).enumerate()),
        _ => {
            // The value beside a key is a column without a name.
            table
                .header
                .resize(table.header.len().max(cells.len() * 2), String::new());
            cells.push((cells.len(), cell(value)));
        }
    }
    table.push_row(cells.into_iter());
}
