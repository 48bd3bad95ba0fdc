//! Random numbers that follow `--seed`.

use rhai::{Array, Dynamic};

use super::{Api, Outcome, Words};
use crate::engine::Random;
use crate::script::guard::{throw, with_random};

/// The functions here. A strategy that names none of them is the same in every game.
pub const RANDOM_FUNCTIONS: [&str; 3] = ["random", "choose", "shuffled"];

pub fn register(api: &mut Api) {
    api.section(
        "Random numbers",
        "They follow `--seed`, and are the same on every platform and any number of threads.",
    );
    api.add(
        "random()",
        "A number from 0 up to, but not including, 1",
        || -> Outcome<f64> { Ok((with_random(Random::bits)? >> 11) as f64 / (1u64 << 53) as f64) },
    );
    api.add(
        "random(n)",
        "A whole number from 0 to n - 1",
        |bound: i64| -> Outcome<i64> { Ok(place(usize::try_from(bound).unwrap_or(0))? as i64) },
    );
    api.add(
        "choose(list)",
        "One item of an array or word list",
        |items: &mut Array| -> Outcome<Dynamic> { Ok(items[place(items.len())?].clone()) },
    );
    api.also("choose", |words: &mut Words| {
        words.at(place(words.set.len())? as i64)
    });
    api.add(
        "shuffled(list)",
        "Its items as an array, in random order",
        |items: Array| -> Outcome<Array> {
            Ok(with_random(|random| random.sample(items, usize::MAX))?)
        },
    );
}

fn place(choices: usize) -> Outcome<usize> {
    if choices == 0 {
        throw!("There is nothing to choose from. Check for an empty list first.");
    }
    Ok(with_random(|random| random.below(choices))?)
}
