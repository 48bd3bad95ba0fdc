//! The value that a program ends with, and how it is shown.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use super::data::{Data, shortened};
use crate::engine::{Block, Report, Table};

/// The most characters in a cell of a table that holds an array or a map.
const WIDEST_CELL: usize = 24;

/// What a program came to.
#[derive(Serialize)]
pub struct Finished {
    /// Its last expression's value.
    value: Data,
    /// What it printed, if JSON is to carry that.
    pub output: String,
}

impl Finished {
    pub(super) fn new(value: Data) -> Self {
        let output = String::new();
        Self { value, output }
    }
}

impl Report for Finished {
    fn blocks(&self) -> Vec<Block> {
        let text = match &self.value {
            Data::Plain(Value::Null) => return Vec::new(),
            Data::Plain(Value::String(text)) => text.clone(),
            Data::List(items) if let Some(table) = table(items) => {
                return vec![Block::Table(table)];
            }
            value => value.to_string(),
        };
        vec![match text.contains('\n') {
            true => Block::picture(text.lines()),
            false => Block::text(text),
        }]
    }
}

/// `items` as rows, if they are maps that have most of their keys in common.
fn table(items: &[Data]) -> Option<Table> {
    let maps = items.iter().map(|item| match item {
        Data::Map(map) => Some(map),
        _ => None,
    });
    let maps = maps.collect::<Option<Vec<_>>>()?;
    let keys = BTreeSet::from_iter(maps.iter().flat_map(|map| map.keys()));
    let most = maps.iter().map(|map| map.len()).max()?;
    if most == 0 || keys.len() > 2 * most {
        return None;
    }
    // Rhai keeps no order among keys. Names read best before numbers, and lists and long texts after them.
    let mut header = Vec::from_iter(keys.into_iter().cloned());
    header.sort_by_key(|key| match maps.iter().find_map(|map| map.get(key)) {
        _ if key == "guess" => -1,
        Some(Data::Plain(Value::String(text))) => {
            if text.len() <= WIDEST_CELL {
                0
            } else {
                3
            }
        }
        Some(Data::Plain(_)) => 1,
        _ => 2,
    });
    let rows = (maps.iter())
        .map(|map| {
            Vec::from_iter(
                header
                    .iter()
                    .map(|key| map.get(key).map(cell).unwrap_or_default()),
            )
        })
        .collect();
    Some(Table { header, rows })
}

fn cell(value: &Data) -> String {
    match value {
        Data::Plain(Value::Null) => String::new(),
        Data::Plain(Value::String(text)) => text.clone(),
        Data::Plain(Value::Number(number)) if number.is_f64() => match number.as_f64() {
            Some(tiny) if tiny != 0.0 && tiny.abs() < 0.0005 => format!("{tiny:.1e}"),
            number => format!("{:.3}", number.unwrap_or_default()),
        },
        other => shortened(&other.to_string(), WIDEST_CELL),
    }
}
