//! Rhai's values as plain data, which other threads and JSON can take.

use std::collections::BTreeMap;

use rhai::{Array, Dynamic, FnPtr, Map};
use serde_json::{Value, json};

use super::api::{Game, Words};
use super::report::shortened;
use crate::engine::Fields;
use crate::error::{Result, fail};

const DEEPEST: usize = 64;
/// The most bytes in a copy, roughly. Rhai shares strings, so a copy may be far the larger.
const LARGEST: usize = 256 << 20;
/// How much of a value an error quotes.
const QUOTED: usize = 60;

/// A copy of a Rhai value.
#[derive(Clone)]
pub enum Data {
    /// Nothing, a truth value, a number or a string.
    Plain(Value),
    Char(char),
    List(Vec<Data>),
    Map(BTreeMap<String, Data>),
    Words(Words),
    /// Something that cannot be copied, by its description.
    Other(String),
}

impl Data {
    /// Copies `value`.
    pub fn of(value: &Dynamic) -> Result<Self> {
        let mut room = LARGEST;
        Self::copy(value, DEEPEST, &mut room)
    }

    fn copy(value: &Dynamic, depth: usize, room: &mut usize) -> Result<Self> {
        let length = value.as_immutable_string_ref().map_or(0, |text| text.len());
        let Some((left, depth)) = room
            .checked_sub(size_of::<Self>() + length)
            .zip(depth.checked_sub(1))
        else {
            fail!(
                "This value is too large, or nests more than {DEEPEST} deep. Return a part of it."
            );
        };
        *room = left;
        let mut inner = |value| Self::copy(value, depth, room);
        if let Ok(items) = value.as_array_ref() {
            return Ok(Self::List(items.iter().map(inner).collect::<Result<_>>()?));
        }
        if let Ok(map) = value.as_map_ref() {
            let entries = map
                .iter()
                .map(|(key, value)| Ok((key.to_string(), inner(value)?)));
            return Ok(Self::Map(entries.collect::<Result<_>>()?));
        }
        let plain = (value.as_unit().map(|()| Value::Null))
            .or_else(|_| value.as_bool().map(Value::from))
            .or_else(|_| value.as_int().map(Value::from))
            .or_else(|_| value.as_float().map(Value::from))
            .or_else(|_| {
                value
                    .as_immutable_string_ref()
                    .map(|text| text.as_str().into())
            });
        let words = || {
            value
                .read_lock::<Words>()
                .map(|words| Self::Words(words.clone()))
        };
        let other = || match value.read_lock::<Game>() {
            Some(game) => game.to_string(),
            None if value.read_lock::<FnPtr>().is_some() => "a function".to_owned(),
            None => value.to_string(),
        };
        Ok((plain.ok().map(Self::Plain))
            .or_else(|| value.as_char().ok().map(Self::Char))
            .or_else(words)
            .unwrap_or_else(|| Self::Other(other())))
    }

    /// The description of the first thing in it that could not be copied.
    pub fn loss(&self) -> Option<&str> {
        match self {
            Self::List(items) => items.iter().find_map(Self::loss),
            Self::Map(map) => map.values().find_map(Self::loss),
            Self::Other(description) => Some(description),
            _ => None,
        }
    }

    /// The Rhai value again.
    pub fn to_dynamic(&self) -> Dynamic {
        match self {
            Self::Plain(value) => from_json(value),
            Self::Char(c) => (*c).into(),
            Self::List(items) => items.iter().map(Self::to_dynamic).collect(),
            Self::Map(map) => (map
                .iter()
                .map(|(key, value)| (key.into(), value.to_dynamic())))
            .collect::<Map>()
            .into(),
            Self::Words(words) => Dynamic::from(words.clone()),
            Self::Other(description) => description.into(),
        }
    }

    /// As JSON; a word list is a list of strings.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Plain(value) => value.clone(),
            Self::Char(c) => json!(c),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(map) => map
                .iter()
                .map(|(key, value)| (key.clone(), value.to_json()))
                .collect(),
            Self::Words(words) => words.set.iter().collect(),
            Self::Other(description) => json!(description),
        }
    }
}

/// Much as Rhai code would write it.
impl std::fmt::Display for Data {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Plain(Value::Null) => f.write_str("()"),
            Self::Plain(value) => value.fmt(f),
            Self::Char(c) => write!(f, "{c:?}"),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Map(map) => {
                let entries: Vec<_> = map
                    .iter()
                    .map(|(key, value)| format!("{key}: {value}"))
                    .collect();
                write!(f, "#{{{}}}", entries.join(", "))
            }
            Self::Words(words) => words.fmt(f),
            Self::Other(description) => description.fmt(f),
        }
    }
}

/// A JSON value as a Rhai value.
pub fn from_json(value: &Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.into(),
            None => number.as_f64().unwrap_or_default().into(),
        },
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(from_json).collect::<Array>().into(),
        Value::Object(fields) => from_fields(fields).into(),
    }
}

/// A reply's fields as a Rhai map.
pub fn from_fields(fields: &Fields) -> Map {
    fields
        .iter()
        .map(|(key, value)| (key.into(), from_json(value)))
        .collect()
}

/// The text of a string or a character.
pub fn text_of(value: &Dynamic) -> Option<String> {
    let text = value.as_immutable_string_ref().map(|text| text.to_string());
    text.or_else(|_| value.as_char().map(String::from)).ok()
}

/// The texts in a word list, in an array, or the one in a string.
pub fn texts_of(value: &Dynamic) -> Option<Vec<String>> {
    if let Some(words) = value.read_lock::<Words>() {
        return Some(words.set.iter().map(str::to_owned).collect());
    }
    match value.as_array_ref() {
        Ok(items) => items.iter().map(text_of).collect(),
        Err(_) => text_of(value).map(|text| vec![text]),
    }
}

/// A whole or a fractional number.
pub fn number_of(value: &Dynamic) -> Option<f64> {
    value
        .as_float()
        .or_else(|_| value.as_int().map(|whole| whole as f64))
        .ok()
}

/// A short form of `value` for a message.
pub fn described(value: &Dynamic) -> String {
    match Data::of(value) {
        _ if value.is_unit() => "nothing, which is `()`".to_owned(),
        Ok(data) if value.is_int() || value.is_float() => format!("the number {data}"),
        Ok(data) => shortened(&data.to_string(), QUOTED),
        Err(_) => "a value too large to show".to_owned(),
    }
}

/// A string as it is, and anything else as [`described`].
pub fn quoted_unless_text(value: &Dynamic) -> String {
    text_of(value).unwrap_or_else(|| described(value))
}
