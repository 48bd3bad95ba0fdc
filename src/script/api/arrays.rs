//! Lets a word list or a range do all that an array does.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, EvalContext, Map, NativeCallContext};

use super::bounded::array;
use super::{Api, Game, Outcome, Words};
use crate::script::data::{Data, name_of, texts_of};

/// Gives `engine` what a module cannot: the changes that turn a word list into an array.
pub fn install(engine: &mut Engine) {
    let (words, anything) = (TypeId::of::<Words>(), TypeId::of::<Dynamic>());
    let add = |context: NativeCallContext, arguments: &mut [&mut Dynamic]| {
        arguments.iter_mut().for_each(|value| make_array(value));
        context.call_native_fn_raw("+=", true, arguments)
    };
    let set = |_: NativeCallContext, arguments: &mut [&mut Dynamic]| {
        let (index, item) = (arguments[1].as_int().unwrap_or(0), arguments[2].take());
        let list = arguments[0].clone_cast::<Words>();
        let mut items = list.to_array();
        items[list.place(index)?] = item;
        *arguments[0] = items.into();
        Ok(())
    };
    #[expect(deprecated, reason = "Rhai marks the interfaces that may yet change")]
    engine
        .register_raw_fn("+=", [words, anything], add)
        .register_raw_fn("index$set$", [words, TypeId::of::<i64>(), anything], set)
        .on_missing_function(as_an_array);
}

fn numbers_of(value: &Dynamic) -> Option<Array> {
    let inclusive = || Some(value.read_lock::<RangeInclusive<i64>>()?.clone());
    let range =
        (value.read_lock::<Range<i64>>()).map(|range| range.start..=range.end.saturating_sub(1));
    range.or_else(inclusive).map(array)
}

fn make_array(value: &mut Dynamic) {
    let words = value.read_lock::<Words>().map(|words| words.to_array());
    if let Some(words) = words {
        *value = words.into();
    }
}

/// Tries a call that no function takes again, with arrays in place of its range or its word lists.
fn as_an_array(
    name: &str,
    arguments: &mut [&mut Dynamic],
    is_method: bool,
    mut context: EvalContext,
) -> Outcome<Option<Dynamic>> {
    if let (true, [range, rest @ ..]) = (is_method && !name.contains('$'), &mut *arguments)
        && let Some(mut numbers) = numbers_of(range).map(Dynamic::from_array)
    {
        let rest = rest.iter_mut().map(|value| &mut **value);
        return match name {
            "to_array" => Ok(Some(numbers)),
            _ => (context.call_native_fn_raw(
                name,
                true,
                &mut Vec::from_iter([&mut numbers].into_iter().chain(rest)),
            ))
            .map(Some),
        };
    }
    if name.contains('$') || !arguments.iter().any(|value| value.is::<Words>()) {
        return Ok(None);
    }
    let mut copies: Vec<_> = arguments.iter().map(|value| (**value).clone()).collect();
    copies.iter_mut().for_each(make_array);
    let result = context.call_native_fn_raw(name, true, &mut copies.iter_mut().collect::<Vec<_>>());
    if let Err(rhai::EvalAltResult::ErrorFunctionNotFound(..)) =
        result.as_ref().map_err(|error| &**error)
    {
        return Ok(None);
    }
    // A method such as `sort` has changed the list, which is an array from here on.
    if (is_method || name.ends_with('=')) && texts_of(&copies[0]) != texts_of(arguments[0]) {
        if arguments[0].is_read_only() {
            let place = rhai::Position::NONE;
            return Err(rhai::EvalAltResult::ErrorNonPureMethodCallOnConstant(
                name.to_owned(),
                place,
            )
            .into());
        }
        *arguments[0] = copies.swap_remove(0);
    }
    result.map(Some)
}

pub fn register(api: &mut Api) {
    api.section(
        "Word lists",
        "A word list is in alphabetical order, and costs nothing to pass around. It takes `for`, `in`, `[i]` and \
         every method of an array; one that changes it, such as `sort`, turns it into an array.",
    );
    // What `compile` puts after a `+=`.
    api.also("+", |mut value: Dynamic| {
        make_array(&mut value);
        value
    });
    api.everywhere.set_iterable::<Words>();
    api.also("index$get$", |words: &mut Words, index: i64| {
        words.at(index)
    });
    for name in ["to_string", "to_debug"] {
        api.also(name, |words: &mut Words| words.to_string());
    }
    for (name, when_equal) in [("==", true), ("!=", false)] {
        let compare = move |words: Words, other: Dynamic| {
            let other = texts_of(&other).filter(|_| !other.is_string());
            other.is_some_and(|other| words.set.iter().eq(&other)) == when_equal
        };
        api.also(name, compare);
        api.also(name, move |other: Array, words: Words| {
            compare(words, other.into())
        });
    }
    // Rhai's own would write the name of the type.
    api.also("to_json", |map: Map| -> Outcome<String> {
        Ok(Data::naming(&map.into(), name_of::<Game>)?
            .to_json()
            .to_string())
    });
    api.document("words.len()", "How many words it has");
    for name in ["len", "get$len"] {
        api.also(name, |words: &mut Words| words.set.len() as i64);
    }
    api.document("words.is_empty()", "Whether it has none");
    for name in ["is_empty", "get$is_empty"] {
        api.also(name, |words: &mut Words| words.set.is_empty());
    }
    api.add(
        "words.contains(word)",
        "Whether it has the word",
        |words: &mut Words, word: &str| words.find(word).is_some(),
    );
    api.also("contains", |words: &mut Words, letter: char| {
        words.set.contains(&letter.to_string())
    });
    api.add(
        "words.to_array()",
        "Its words as an array",
        |words: &mut Words| words.to_array(),
    );
}
