//! A JSON value that borrows its text, and keeps every member of an object whose keys repeat.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

pub(super) enum Node<'t> {
    Text(Cow<'t, str>),
    Number(f64),
    Array(Vec<Node<'t>>),
    /// Each key, with its value.
    Object(Vec<(Node<'t>, Node<'t>)>),
    /// `true`, `false` or `null`.
    Other,
}

impl<'t> Node<'t> {
    /// Its text, which is empty unless it is a string.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self {
            text
        } else {
            ""
        }
    }

    /// Its items, which are none unless it is an array.
    pub fn items(&self) -> &[Self] {
        if let Self::Array(items) = self {
            items
        } else {
            &[]
        }
    }

    /// Its keys and values, which are none unless it is an object.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Self)> + Clone {
        let members = if let Self::Object(members) = self {
            &members[..]
        } else {
            &[]
        };
        members.iter().map(|(key, value)| (key.text(), value))
    }
}

impl<'t> Deserialize<'t> for Node<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Node::Other)
    }
}

/// Defines the visitor's method for each kind of plain value.
macro_rules! visit {
    ($($method:ident($($value:ident: $kind:ty)?) => $node:expr,)*) => {
        $(fn $method<E>(self $(, $value: $kind)?) -> Result<Self, E> { Ok($node) })*
    };
}

impl<'t> Visitor<'t> for Node<'t> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    visit! {
        visit_borrowed_str(text: &'t str) => Self::Text(text.into()),
        visit_str(text: &str) => Self::Text(text.to_owned().into()),
        visit_u64(number: u64) => Self::Number(number as f64),
        visit_i64(number: i64) => Self::Number(number as f64),
        visit_f64(number: f64) => Self::Number(number),
        visit_bool(_truth: bool) => Self::Other,
        visit_unit() => Self::Other,
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut items: A) -> Result<Self, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Self::Array)
    }

    fn visit_map<A: MapAccess<'t>>(self, mut members: A) -> Result<Self, A::Error> {
        let members = std::iter::from_fn(|| members.next_entry().transpose());
        members.collect::<Result<_, _>>().map(Self::Object)
    }
}
