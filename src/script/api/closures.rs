//! Calling a script's function on every word of a list.

use rhai::{Array, Caches, Dynamic, EvalContext, FnPtr, Map, NativeCallContext, Scope};

use super::{Api, Outcome, Words, whole};
use crate::error::Error;
use crate::script::data::{described, number_of};
use crate::words::WordId;

impl Words {
    /// What `function` gives for each word, and its index if it takes that too.
    fn each(&self, context: &NativeCallContext, function: &FnPtr) -> Outcome<Array> {
        let words = self.words().zip(0i64..);
        let (name, captured) = (function.fn_name(), function.curry());
        let takes = |count: &usize| {
            let mut modules = context.iter_namespaces();
            modules.any(|module| module.get_script_fn(name, captured.len() + count).is_some())
        };
        let Some(count) = [1, 2].into_iter().find(takes) else {
            // A native function, or one that wants the word as `this`: as Rhai's own `map` calls it.
            let call = |(mut word, index): (Dynamic, i64)| {
                let (caller, this) = (context.fn_name(), Some(&mut word));
                function.call_raw_with_extra_args(
                    caller,
                    context,
                    this,
                    [],
                    [index.into()],
                    Some(0),
                )
            };
            return words.map(call).collect();
        };
        // Rhai would look every function up anew for each word. One context keeps its look-ups.
        let mut state = context.global_runtime_state().clone();
        let (mut caches, mut scope) = (Caches::new(), Scope::new());
        let mut calls =
            EvalContext::new(context.engine(), &mut state, &mut caches, &mut scope, None);
        let mut arguments = Vec::new();
        let call = |(word, index): (Dynamic, i64)| {
            arguments.clear();
            arguments.extend_from_slice(captured);
            arguments.extend([word, index.into()].into_iter().take(count));
            // The usual few need no list of their own.
            match &mut arguments[..] {
                [word] => calls.call_fn_raw(name, false, false, &mut [word]),
                [first, second] => calls.call_fn_raw(name, false, false, &mut [first, second]),
                all => calls.call_fn_raw(name, false, false, &mut Vec::from_iter(all)),
            }
        };
        words.map(call).collect()
    }

    fn filter(&self, context: &NativeCallContext, test: &FnPtr) -> Outcome<Self> {
        let verdicts = self.each(context, test)?;
        let kept = self
            .set
            .ids()
            .iter()
            .zip(verdicts)
            .filter(|(_, verdict)| verdict.as_bool() == Ok(true));
        Ok(self.only(kept.map(|(&id, _)| id)))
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
                return Err(Error::new(format!(
                    "The rating of `{word}` is {rating}. Give a number."
                ))
                .into());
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
            best.first()
                .map_or_else(|| words.at(0), |&(_, id)| Ok(words.word(id)))
        },
    );
    api.add(
        "words.best_by(rating, n)",
        "The best n, as an array of `#{guess, score}`",
        |context: NativeCallContext, words: Words, rate: FnPtr, top: i64| -> Outcome<Array> {
            let entry = |(score, id): (f64, WordId)| {
                Map::from([
                    ("guess".into(), words.word(id)),
                    ("score".into(), score.into()),
                ])
                .into()
            };
            Ok(words
                .best_by(&context, &rate, whole(top, "n")?)?
                .into_iter()
                .map(entry)
                .collect())
        },
    );
    api.add(
        "words.filter(test)",
        "The list of the words that pass the test",
        |context: NativeCallContext, words: Words, test: FnPtr| words.filter(&context, &test),
    );
}
