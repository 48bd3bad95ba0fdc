//! Replaces Rhai's `sort` and its kin, which take a comparison that fails for a tie.

use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Once;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, FuncRegistration, NativeCallContext};

use super::{Api, Outcome};
use crate::script::data::{described, number_of};
use crate::script::guard::{is_running, throw};

pub fn register(api: &mut Api) {
    silence_sort_panics();
    // So that a constant refuses them.
    let changing = |name| FuncRegistration::new(name).with_purity(false);
    for (sort, order) in [("sort", "order"), ("sort_by", "order_by")] {
        changing(sort).set_into_module(&mut api.everywhere, sort_with);
        api.also(order, |call: NativeCallContext, mut items: Array, by| {
            sort_with(call, &mut items, by).map(|()| items)
        });
    }
    let ascending: fn(&mut Array) -> _ = |items| sort(items, natural);
    let descending: fn(&mut Array) -> _ = |items| sort(items, |a, b| natural(b, a));
    for (sort, order, how) in [
        ("sort", "order", ascending),
        ("sort_desc", "order_desc", descending),
    ] {
        changing(sort).set_into_module(&mut api.everywhere, how);
        api.also(order, move |mut items: Array| {
            how(&mut items).map(|()| items)
        });
    }
    changing("dedup").set_into_module(&mut api.everywhere, dedup);
}

/// The order of two numbers, or of two plain values of one type.
fn natural(a: &Dynamic, b: &Dynamic) -> Outcome<Ordering> {
    fn by<T: PartialOrd, E>(a: Result<T, E>, b: Result<T, E>) -> Option<Ordering> {
        a.ok()?.partial_cmp(&b.ok()?)
    }
    let texts = [a, b].map(Dynamic::as_immutable_string_ref);
    let order = by(a.as_int(), b.as_int())
        .or_else(|| by(texts[0].as_deref(), texts[1].as_deref()))
        .or_else(|| number_of(a)?.partial_cmp(&number_of(b)?))
        .or_else(|| by(a.as_char(), b.as_char()))
        .or_else(|| by(a.as_bool(), b.as_bool()))
        .or_else(|| by(a.as_unit(), b.as_unit()));
    let Some(order) = order else {
        let [a, b] = [a, b].map(described);
        throw!(
            "There is no order between {a} and {b}. Sort with a comparison: `sort(|a, b| ...)`."
        );
    };
    Ok(order)
}

fn compare(call: &NativeCallContext, by: &FnPtr, a: &Dynamic, b: &Dynamic) -> Outcome<Dynamic> {
    match by.call_raw(call, None, [a.clone(), b.clone()]) {
        Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => throw!(
            "`{}` needs a function that compares two items, such as `|a, b| a.len() < b.len()`.",
            call.fn_name()
        ),
        answer => answer,
    }
}

fn sort_with(call: NativeCallContext, items: &mut Array, by: FnPtr) -> Outcome<()> {
    sort(items, |a, b| {
        let answer = compare(&call, &by, a, b)?;
        let is_first = answer.as_bool().map(|first| if first { -1.0 } else { 1.0 });
        let sign = number_of(&answer).or(is_first.ok());
        sign.and_then(|sign| sign.partial_cmp(&0.0)).ok_or_else(|| {
            let wanted = "a number, below 0 if the first item comes first, or `true` if it does";
            format!("The comparison gave {}. Give {wanted}.", described(&answer)).into()
        })
    })
}

/// Sorts `items`, or gives the first failure of `order`.
fn sort(items: &mut Array, order: impl Fn(&Dynamic, &Dynamic) -> Outcome<Ordering>) -> Outcome<()> {
    let mut last = Ok(Ordering::Equal);
    let sorted = catch_unwind(AssertUnwindSafe(|| {
        items.sort_by(|a, b| {
            if last.is_ok() {
                last = order(a, b);
            }
            *last.as_ref().unwrap_or(&Ordering::Equal)
        });
    }));
    last?;
    sorted.or_else(|_| {
        throw!("The comparison contradicts itself. For a random order, use `shuffled`.")
    })
}

fn dedup(call: NativeCallContext, items: &mut Array, same: FnPtr) -> Outcome<()> {
    let mut kept = Array::new();
    for item in &*items {
        let answer =
            (kept.last()).map_or(Ok(Dynamic::FALSE), |last| compare(&call, &same, last, item))?;
        match answer.as_bool() {
            Ok(is_same) => kept.extend((!is_same).then(|| item.clone())),
            Err(_) => throw!(
                "The comparison gave {}. Give `true` or `false`.",
                described(&answer)
            ),
        }
    }
    *items = kept;
    Ok(())
}

/// Rust panics when a comparison contradicts itself. The script gets an error for that, so the
/// panic's own message would only alarm.
fn silence_sort_panics() {
    static SILENCED: Once = Once::new();
    SILENCED.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let message = panic.payload_as_str().unwrap_or_default();
            if !(message.contains("total order") && is_running()) {
                usual(panic);
            }
        }));
    });
}
