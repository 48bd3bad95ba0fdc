//! Reads the lists in JSON, JSON Lines or source code.

use std::borrow::Cow;

use super::collector::Collector;
use super::names::{self, Role};
use super::node::Node;
use super::options::says;
use super::report::excerpt;
use super::sheet::{MOST_COLUMNS, Sheet};
use super::{columns, source};
use crate::error::{Result, fail};

/// An array, or an object whose keys are the words, after the keys that lead to it.
type List<'v> = (Vec<&'v str>, &'v Node<'v>);

pub(super) fn read(text: &str, out: &mut Collector<'_>) -> Result<()> {
    let code = source::Code::scan(text, out)?;
    let roots = code.parse(out)?;
    let mut lists = Vec::new();
    for (name, root) in &roots {
        find_lists(root, Vec::from_iter(name.split_whitespace()), &mut lists);
    }
    // Objects beside one list called `words` only describe it.
    let is_words = |(path, _): &List<'_>| path.iter().any(|key| names::heads_list(key, false));
    if lists.iter().any(is_words)
        && lists
            .iter()
            .all(|list| is_words(list) || matches!(list.1, Node::Object(_)))
    {
        lists.retain(is_words);
    }

    let (option, given) = (out.options.column_option(), &out.options.column);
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
        [(first, _), ..] if lists.iter().all(|(path, _)| path == first) => {
            (lists.iter()).try_for_each(|list| read_list(list, given, "", out))
        }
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

fn find_lists<'v>(node: &'v Node<'v>, path: Vec<&'v str>, lists: &mut Vec<List<'v>>) {
    let is_nested = |(_, part): &(_, &Node<'_>)| matches!(part, Node::Array(_) | Node::Object(_));
    let holds_words =
        |(key, part): &(&str, &Node<'_>)| !part.items().is_empty() && names::heads_list(key, true);
    let in_items = node
        .items()
        .iter()
        .flat_map(Node::members)
        .filter(holds_words);
    let parts: Vec<_> = node.members().filter(is_nested).chain(in_items).collect();
    if parts.is_empty() || has_words_as_keys(node) {
        return lists.push((path, node));
    }
    for (key, part) in parts {
        find_lists(part, [&path[..], &[key]].concat(), lists);
    }
}

/// Whether `object` has several records with a field in common, and no arrays in them.
fn has_words_as_keys(object: &Node<'_>) -> bool {
    let field = (object.members().nth(1)).and_then(|(_, record)| record.members().next());
    field.is_some_and(|(field, _)| {
        object.members().all(|(_, record)| {
            record.members().any(|(key, _)| key == field)
                && record.members().all(|(_, value)| value.items().is_empty())
        })
    })
}

fn cell<'v>(node: &'v Node<'_>) -> Cow<'v, str> {
    match node {
        Node::Number(number) => number.to_string().into(),
        Node::Array(items) => Vec::from_iter(items.iter().map(cell)).join(", ").into(),
        _ => node.text().into(),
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
    let mut sheet = Sheet::new(", ");
    match list {
        Node::Array(items) if items.iter().all(|item| matches!(item, Node::Text(_))) => {
            return out.add_all(items.iter().map(|item| item.text().trim()));
        }
        Node::Array(items) => items.iter().for_each(|item| push(&mut sheet, None, item)),
        Node::Object(_) if !names::are_sure(list.members().map(|(key, _)| key)) => {
            sheet.header.push(String::new());
            (list.members()).for_each(|(key, value)| push(&mut sheet, Some(key), value));
            // The keys are the words, unless they are numbers or dates, or a field has the words.
            let has_field = sheet
                .header
                .iter()
                .any(|name| Role::exact(name) == Some(Role::Entries));
            sheet.header[0] = if has_field { "id" } else { "word" }.to_owned();
        }
        record => push(&mut sheet, None, record),
    }
    columns::read(sheet, column, name, out)
}

fn push(sheet: &mut Sheet, key: Option<&str>, value: &Node<'_>) {
    let mut cells = Vec::from_iter(key.map(|key| (0, key.into())));
    match value {
        Node::Object(_) => {
            for (name, value) in value.members() {
                let known = sheet.header.iter().position(|known| known == name);
                cells.push((known.unwrap_or(sheet.header.len()), cell(value)));
                let is_new = known.is_none() && sheet.header.len() < MOST_COLUMNS;
                sheet.header.extend(is_new.then(|| name.to_owned()));
            }
            cells.sort_by_key(|cell| cell.0);
        }
        Node::Array(items) if key.is_none() => cells.extend(items.iter().map(cell).enumerate()),
        _ => {
            // The value beside a key is a column without a name.
            sheet
                .header
                .resize(sheet.header.len().max(cells.len() * 2), String::new());
            cells.push((cells.len(), cell(value)));
        }
    }
    sheet.push(cells.into_iter());
}
