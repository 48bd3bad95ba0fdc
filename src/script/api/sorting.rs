//! Replaces Rhai's `sort` and its kin, which take a comparison that fails for a tie.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, NativeCallContext};

use super::{Api, Outcome};
use crate::script::data::{described, number_of};
use crate::script::guard::throw;

pub fn register(api: &mut Api) {
    for (sort, order) in [("sort", "order"), ("sort_by", "order_by")] {
        api.changing(sort, sort_with);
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
        api.changing(sort, how);
        api.also(order, move |mut items: Array| {
            how(&mut items).map(|()| items)
        });
    }
    api.changing("dedup", dedup);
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

/// A stable merge sort. Rust's own cannot fail, and panics when `order` contradicts itself.
fn sort(items: &mut Array, order: impl Fn(&Dynamic, &Dynamic) -> Outcome<Ordering>) -> Outcome<()> {
    let (mut places, mut run) = (Vec::from_iter(0..items.len()), 1);
    while run < items.len() {
        let mut merged = Vec::with_capacity(items.len());
        for pair in places.chunks(2 * run) {
            let (mut left, mut right) = pair.split_at(run.min(pair.len()));
            while let (&[early, ..], &[late, ..]) = (left, right) {
                let overtakes = order(&items[late], &items[early])?.is_lt();
                merged.extend(if overtakes { &mut right } else { &mut left }.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        (places, run) = (merged, 2 * run);
    }
    *items = places.into_iter().map(|at| items[at].take()).collect();
    Ok(())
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
