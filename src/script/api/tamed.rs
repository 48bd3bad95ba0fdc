//! Replaces the standard functions that could hang, or fill the memory, within a single step.

use std::sync::Once;

use rhai::{Array, Dynamic, ImmutableString};

use super::{Api, Outcome};
use crate::error::Error;
use crate::script::guard::{afford, is_running, must_stop};

pub fn register(api: &mut Api) {
    hush_sorting();
    api.also("sleep", |_: i64| no_sleep());
    api.also("sleep", |_: f64| no_sleep());
    api.also("blob", |length: i64| blob(length, 0));
    api.also("blob", blob);
    api.also(
        "pad",
        |bytes: &mut rhai::Blob, length: i64, byte: i64| -> Outcome<()> {
            bytes.extend(blob(length.saturating_sub(bytes.len() as i64), byte)?);
            Ok(())
        },
    );
    api.also("pad", pad_array);
    api.also("pad", pad_text);
    api.also(
        "pad",
        |text: &mut ImmutableString, length: i64, with: char| {
            pad_text(text, length, &with.to_string())
        },
    );
    api.also("replace", replace);
    api.also(
        "replace",
        |text: &mut ImmutableString, old: char, new: &str| replace(text, &old.to_string(), new),
    );
    api.also("to_chars", |text: &str| -> Outcome<Array> {
        afford(text.len().saturating_mul(size_of::<Dynamic>()))?;
        Ok(text.chars().map(Dynamic::from).collect())
    });
}

/// Rust panics when a comparison contradicts itself. Rhai's `sort` catches that and throws an
/// error instead, so the panic's own message would only alarm.
fn hush_sorting() {
    static HUSHED: Once = Once::new();
    HUSHED.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let message = panic.payload_as_str().unwrap_or_default();
            if !(message.contains("total order") && is_running()) {
                usual(panic);
            }
        }));
    });
}

fn no_sleep() -> Outcome<()> {
    Err(Error::new("A script cannot `sleep`. Leave it out.").into())
}

fn blob(length: i64, byte: i64) -> Outcome<rhai::Blob> {
    let length = usize::try_from(length).unwrap_or(0);
    afford(length)?;
    Ok(vec![byte as u8; length])
}

fn pad_array(items: &mut Array, length: i64, item: Dynamic) -> Outcome<()> {
    let length = usize::try_from(length).unwrap_or(0);
    afford(length.saturating_mul(size_of::<Dynamic>()))?;
    // One by one, since each copy may itself be large.
    while items.len() < length && !must_stop() {
        items.push(item.clone());
    }
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: i64, with: &str) -> Outcome<()> {
    let missing = usize::try_from(length)
        .unwrap_or(0)
        .saturating_sub(text.chars().count());
    afford(missing)?;
    text.make_mut().extend(with.chars().cycle().take(missing));
    Ok(())
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Outcome<()> {
    afford(text.matches(old).count().saturating_mul(new.len()))?;
    if !text.is_empty() {
        *text = text.replace(old, new).into();
    }
    Ok(())
}
