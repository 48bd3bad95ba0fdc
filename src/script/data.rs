//! Rhai's values as plain data, which other threads and JSON can take.

use std::collections::BTreeMap;
use std::fmt::Display;

use rhai::{Dynamic, FnPtr, ImmutableString, Map};
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};

use super::word_list::Words;
use crate::error::{Result, fail};

/// How deep a value may nest to be copied.
const DEEPEST: usize = 64;
/// How deep any value may nest. Rhai copies and drops them by recursion, which the stack must hold.
const DEEPEST_KEPT: usize = 1000;
/// The most bytes in a copy, roughly. Rhai shares strings, so a copy may be far the larger.
const LARGEST: usize = 256 << 20;
/// About what one short string takes in an array.
pub const STRING_BYTES: usize = 80;
/// How much of a value an error quotes.
const QUOTED: usize = 60;

/// A copy of a Rhai value.
#[derive(Clone, Serialize)]
#[serde(untagged)]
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

/// Describes a value of a type that this module does not know.
type Namer = fn(&Dynamic) -> Option<String>;

/// `value` as text, if it is a `T`.
pub fn name_of<T: Clone + Display + 'static>(value: &Dynamic) -> Option<String> {
    Some(value.read_lock::<T>()?.to_string())
}

impl Data {
    /// Copies `value`.
    pub fn of(value: &Dynamic) -> Result<Self> {
        Self::naming(value, |_| None)
    }

    /// Copies `value`, and asks `namer` to describe what cannot be copied.
    pub fn naming(value: &Dynamic, namer: Namer) -> Result<Self> {
        Self::copy(value, namer, DEEPEST, &mut { LARGEST })
    }

    fn copy(value: &Dynamic, namer: Namer, depth: usize, room: &mut usize) -> Result<Self> {
        let text = value.as_immutable_string_ref();
        let size = size_of::<Self>() + text.as_ref().map_or(0, |text| text.len());
        if depth == 0 || size > *room {
            fail!(
                "This value is too large, or nests more than {DEEPEST} deep. Return a part of it."
            );
        }
        *room -= size;
        let mut inner = |value| Self::copy(value, namer, depth - 1, room);
        if let Ok(items) = value.as_array_ref() {
            return Ok(Self::List(items.iter().map(inner).collect::<Result<_>>()?));
        }
        if let Ok(map) = value.as_map_ref() {
            let entries = (map.iter()).map(|(key, value)| Ok((key.to_string(), inner(value)?)));
            return Ok(Self::Map(entries.collect::<Result<_>>()?));
        }
        if let Some(words) = value.read_lock::<Words>() {
            return Ok(Self::Words(words.clone()));
        }
        let plain = (text.map(|text| text.as_str().into()))
            .or(value.as_unit().map(Value::from))
            .or(value.as_bool().map(Value::from))
            .or(value.as_int().map(Value::from))
            .or(value.as_float().map(Value::from));
        let other = || match value.type_name().rsplit_once("::") {
            _ if value.is::<FnPtr>() => "a function".to_owned(),
            Some((_, name)) => format!("a {}", name.to_lowercase()),
            None => value.to_string(),
        };
        Ok((plain.map(Self::Plain))
            .or(value.as_char().map(Self::Char))
            .unwrap_or_else(|_| Self::Other(namer(value).unwrap_or_else(other))))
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
            Self::Map(map) => {
                let entry = |(key, value): (&String, &Self)| (key.into(), value.to_dynamic());
                Map::from_iter(map.iter().map(entry)).into()
            }
            Self::Words(words) => Dynamic::from(words.clone()),
            Self::Other(description) => description.into(),
        }
    }

    /// As JSON.
    pub fn to_json(&self) -> Value {
        json!(self)
    }
}

/// Much as Rhai code would write it.
impl Display for Data {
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
                let entries = map.iter().map(|(key, value)| format!("{key}: {value}"));
                write!(f, "#{{{}}}", Vec::from_iter(entries).join(", "))
            }
            Self::Words(words) => words.fmt(f),
            Self::Other(description) => description.fmt(f),
        }
    }
}

/// Roughly how many bytes `values` take together. What they share counts once.
pub fn bytes_in<'a>(values: impl IntoIterator<Item = &'a Dynamic>) -> Result<usize> {
    fn bytes(value: &Dynamic, depth: usize, seen: &mut FxHashSet<*const ()>) -> Option<usize> {
        let depth = depth.checked_sub(1)?;
        // A variable that a closure has captured may hold that closure.
        let captured = value.read_lock::<Dynamic>().filter(|_| value.is_shared());
        let inside = if let Some(value) = captured {
            let is_new = seen.insert(std::ptr::from_ref(&*value).cast());
            if is_new {
                bytes(&value, depth, seen)?
            } else {
                0
            }
        } else if let Ok(text) = value.as_immutable_string_ref() {
            usize::from(seen.insert(text.as_ptr().cast())) * (text.len() + STRING_BYTES / 2)
        } else if let Ok(items) = value.as_array_ref() {
            sum(items.iter(), depth, seen)?
        } else if let Ok(map) = value.as_map_ref() {
            let keys = map.keys().map(|key| key.len() + STRING_BYTES / 2);
            keys.sum::<usize>() + sum(map.values(), depth, seen)?
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            sum(function.iter_curry(), depth, seen)?
        } else if let Some(words) = value.read_lock::<Words>() {
            words.bytes()
        } else {
            value.as_blob_ref().map_or(0, |blob| blob.len())
        };
        Some(size_of::<Dynamic>() + inside)
    }
    fn sum<'a>(
        values: impl Iterator<Item = &'a Dynamic>,
        depth: usize,
        seen: &mut FxHashSet<*const ()>,
    ) -> Option<usize> {
        values.map(|value| bytes(value, depth, seen)).sum()
    }
    match sum(values.into_iter(), DEEPEST_KEPT, &mut FxHashSet::default()) {
        Some(total) => Ok(total),
        None => {
            fail!("A value nests more than {DEEPEST_KEPT} deep. To add to an array, use `push`.")
        }
    }
}

/// A JSON value as a Rhai value.
pub fn from_json(value: &Value) -> Dynamic {
    rhai::serde::to_dynamic(value).unwrap_or_default()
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
    Some(
        shared_texts_of(value)?
            .iter()
            .map(ToString::to_string)
            .collect(),
    )
}

/// The texts in an array, or the one in a string, without a copy of each.
pub fn shared_texts_of(value: &Dynamic) -> Option<Vec<ImmutableString>> {
    let shared = |item: &Dynamic| match item.as_immutable_string_ref() {
        Ok(text) => Some(text.clone()),
        Err(_) => text_of(item).map(Into::into),
    };
    let Ok(items) = value.as_array_ref() else {
        return Some(vec![shared(value)?]);
    };
    let mut room = LARGEST;
    let within_room = |item| {
        let text = shared(item)?;
        room = room.checked_sub(text.len())?;
        Some(text)
    };
    items.iter().map(within_room).collect()
}

/// A whole or a fractional number.
pub fn number_of(value: &Dynamic) -> Option<f64> {
    let whole = value.as_int().map(|whole| whole as f64);
    whole.or(value.as_float()).ok()
}

/// `text`, cut short if it has more than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A short form of `value` for a message.
pub fn described(value: &Dynamic) -> String {
    match Data::of(value) {
        _ if value.is_unit() => "nothing, which is `()`".to_owned(),
        _ if number_of(value).is_some() => format!("the number {value}"),
        Ok(data) => shortened(&data.to_string(), QUOTED),
        Err(_) => "a value too large to show".to_owned(),
    }
}

/// A string as it is, and anything else as [`described`].
pub fn quoted_unless_text(value: &Dynamic) -> String {
    text_of(value).unwrap_or_else(|| described(value))
}
