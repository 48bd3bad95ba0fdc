//! Replaces the standard functions that could hang, or fill the memory, within a single step.

use std::any::TypeId;

use rhai::{Array, Blob, Dynamic, ImmutableString, NativeCallContext};

use super::{Api, Outcome};
use crate::script::data::STRING_BYTES;
use crate::script::guard::{must_stop, reserve, throw};

pub fn register(api: &mut Api) {
    api.also("sleep", |_: i64| no_sleep());
    api.also("sleep", |_: f64| no_sleep());
    api.also("blob", |length: i64| blob(length, 0));
    api.also("blob", blob);
    api.changing("pad", pad_blob);
    api.changing("pad", pad_array);
    api.changing("pad", pad_text);
    api.changing("pad", |text: &mut ImmutableString, length, with: char| {
        pad_text(text, length, &with.to_string())
    });
    api.changing("replace", replace);
    api.changing("replace", |text: &mut _, old: char, new: &str| {
        replace(text, &old.to_string(), new)
    });
    api.also("to_chars", |text: &str| array(text.chars()));
    api.also("to_array", |bytes: &mut Blob| {
        array(bytes.iter().copied().map(i64::from))
    });
    // Rhai's own gives bytes, for which this build has no arithmetic.
    api.everywhere.set_iter(TypeId::of::<Blob>(), |bytes| {
        let bytes = bytes.cast::<Blob>().into_iter();
        Box::new(bytes.map(|byte| i64::from(byte).into()))
    });
    api.also("split", |text: &str| match text {
        "" => array([text]),
        _ => array(text.split_whitespace()),
    });
    for (name, backwards) in [("split", false), ("split_rev", true)] {
        let split = move |text: &str, at: &str, most: i64| match most.max(1) as usize {
            _ if text.is_empty() => array([text]),
            most if backwards => array(text.rsplitn(most, at)),
            most => array(text.splitn(most, at)),
        };
        let at_char = move |text: &str, at: char, most| split(text, &at.to_string(), most);
        api.also(name, split);
        api.also(name, at_char);
        api.also(name, move |text: &str, at: &str| split(text, at, i64::MAX));
        api.also(name, move |text: &str, at| at_char(text, at, i64::MAX));
    }
    api.also("parse_json", |context: NativeCallContext, text: &str| {
        reserve(text.len().saturating_mul(STRING_BYTES))?;
        context.engine().parse_json(text, true)
    });
}

/// An array of `items`, which are given up once the script must stop.
pub fn array<T: Into<Dynamic>>(items: impl IntoIterator<Item = T>) -> Array {
    let fits = |count: usize| reserve(count * size_of::<Dynamic>()).is_ok();
    let items = items.into_iter().enumerate();
    let items = items.take_while(|&(count, _)| fits(count) && !must_stop());
    items.map(|(_, item)| item.into()).collect()
}

fn no_sleep() -> Outcome<()> {
    throw!("A script cannot `sleep`. Leave it out.")
}

fn pad_blob(bytes: &mut Blob, length: i64, byte: i64) -> Outcome<()> {
    bytes.extend(blob(length.saturating_sub(bytes.len() as i64), byte)?);
    Ok(())
}

fn blob(length: i64, byte: i64) -> Outcome<Blob> {
    let length = length.max(0) as usize;
    reserve(length)?;
    Ok(vec![byte as u8; length])
}

fn pad_array(items: &mut Array, length: i64, item: Dynamic) -> Outcome<()> {
    let missing = (length.max(0) as usize).saturating_sub(items.len());
    reserve(missing.saturating_mul(size_of::<Dynamic>()))?;
    items.extend(array(std::iter::repeat_n(item, missing)));
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: i64, with: &str) -> Outcome<()> {
    let missing = (length.max(0) as usize).saturating_sub(text.chars().count());
    reserve(missing)?;
    text.make_mut().extend(with.chars().cycle().take(missing));
    Ok(())
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Outcome<()> {
    reserve(text.matches(old).count().saturating_mul(new.len()))?;
    if !text.is_empty() {
        *text = text.replace(old, new).into();
    }
    Ok(())
}
