//! Calling a script's function on every word of a list.

use rhai::{Array, Dynamic, FnPtr, Map, NativeCallContext};

use super::{Api, Outcome, Words, whole};
use crate::script::caller::Hooks;
use crate::script::data::{described, number_of};
use crate::script::guard::throw;
use crate::words::WordId;

impl Words {
    /// What `function` gives for each word, as an array's `map` would give it.
    fn each(&self, context: &NativeCallContext, function: &FnPtr) -> Outcome<Array> {
        let (name, captured) = (function.fn_name(), function.curry());
        let mut modules = context.iter_namespaces();
        if !modules.any(|module| module.get_script_fn(name, captured.len() + 1).is_some()) {
            // A native function, or one that wants an index, or the word as `this`.
            return context.call_native_fn("map", (self.to_array(), function.clone()));
        }
        Hooks::within(context, |hooks| {
            let mut arguments = Vec::new();
            let call = |&id| {
                arguments.clear();
                arguments.extend_from_slice(captured);
                arguments.push(self.word(id));
                hooks.call(name, &mut arguments)
            };
            self.set.ids().iter().map(call).collect()
        })
    }

    fn filter(&self, context: &NativeCallContext, test: &FnPtr) -> Outcome<Self> {
        let verdicts = self.each(context, test)?.into_iter().zip(self.set.ids());
        let kept = verdicts.filter(|(verdict, _)| verdict.as_bool() == Ok(true));
        Ok(self.only(kept.map(|(_, &id)| id)))
    }

    /// The words with their ratings, highest first and otherwise in order.
    fn best_by(
        &self,
        context: &NativeCallContext,
        rate: &FnPtr,
        top: usize,
    ) -> Outcome<Vec<(f64, WordId)>> {
        let mut rated = Vec::with_capacity(self.set.len());
        for (rating, &id) in self.each(context, rate)?.iter().zip(self.set.ids()) {
            let Some(rating) = number_of(rating).filter(|rating| !rating.is_nan()) else {
                let (word, rating) = (self.word(id), described(rating));
                throw!("The rating of `{word}` is {rating}. Give a number.");
            };
            rated.push((rating, id));
        }
        let order = |left: &(f64, WordId), right: &(f64, WordId)| {
            right.0.total_cmp(&left.0).then(left.1.cmp(&right.1))
        };
        if top < rated.len() {
            rated.select_nth_unstable_by(top, order);
            rated.truncate(top);
        }
        rated.sort_unstable_by(order);
        Ok(rated)
    }
}

pub fn register(api: &mut Api) {
    api.add(
        "words.map(function)",
        "An array of what the function gives for each word",
        |context: NativeCallContext, words: Words, function: FnPtr| words.each(&context, &function),
    );
    api.add(
        "words.best_by(rating)",
        "The word that the function rates highest; of equals, the first",
        |context: NativeCallContext, words: Words, rate: FnPtr| -> Outcome<Dynamic> {
            let best = words.best_by(&context, &rate, 1)?;
            match best.first() {
                Some(&(_, id)) => Ok(words.word(id)),
                None => throw!("`best_by` has no word to choose, since this list is empty. Check `is_empty()` first."),
            }
        },
    );
    api.add(
        "words.best_by(rating, n)",
        "The best n, as an array of `#{guess, score}`",
        |context: NativeCallContext, words: Words, rate: FnPtr, top: i64| -> Outcome<Array> {
            let entry = |(score, id): (f64, WordId)| {
                let fields = [("guess", words.word(id)), ("score", score.into())];
                Map::from(fields.map(|(name, value)| (name.into(), value))).into()
            };
            let best = words.best_by(&context, &rate, whole(top, "n")?)?;
            Ok(best.into_iter().map(entry).collect())
        },
    );
    api.add(
        "words.filter(test)",
        "The list of the words that pass the test",
        |context: NativeCallContext, words: Words, test: FnPtr| words.filter(&context, &test),
    );
}
