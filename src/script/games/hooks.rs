//! Calling a game's hooks, with its options and its word list at their hand.

use std::collections::BTreeSet;
use std::sync::Arc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::declaration::{Declaration, Hook, MOVE, SCORE, SETUP, WORDS};
use crate::engine::{Random, View, names};
use crate::error::{Code, Error, Result, fail};
use crate::games::deduction::LENGTH;
use crate::script::api::{GameContext, Outcome, Words, in_context, view_of};
use crate::script::caller::Hooks;
use crate::script::data::{from_json, quoted_unless_text, shared_texts_of, text_of};
use crate::script::runner::Runner;
use crate::words::{Entry, Lexicon, WordSet};

/// A game's script, for one set of options and one word list.
#[derive(Clone)]
pub struct GameScript {
    pub declaration: Arc<Declaration>,
    pub runner: Runner,
    pub context: Arc<GameContext>,
}

impl GameScript {
    pub fn has(&self, hook: Hook) -> bool {
        self.declaration.has(hook)
    }

    /// Runs `work`, which calls `hook` and perhaps others, within one allowance of time and memory.
    pub fn with_hooks<T>(
        &self,
        hook: Hook,
        random: Option<&mut Random>,
        work: impl FnOnce(&mut Hooks<'_>) -> Outcome<T>,
    ) -> Result<T> {
        in_context(&self.context, || {
            self.runner.with_hooks(hook.0, random, work)
        })
    }

    pub fn call<const N: usize>(&self, hook: Hook, arguments: [Dynamic; N]) -> Result<Dynamic> {
        self.with_hooks(hook, None, |hooks| hooks.call(hook.0, arguments))
    }

    /// Calls a hook that may refuse: what it throws is the reason, in its own words.
    pub fn request<const N: usize>(
        &self,
        hook: Hook,
        random: Option<&mut Random>,
        arguments: [Dynamic; N],
    ) -> Result<Dynamic> {
        self.with_hooks(hook, random, |hooks| match hooks.call(hook.0, arguments) {
            Ok(answer) => Ok(Ok(answer)),
            Err(fault) => match fault.unwrap_inner() {
                EvalAltResult::ErrorRuntime(reason, at) if self.throws_at(*at) => {
                    let code = if hook == MOVE {
                        Code::BadMove
                    } else {
                        Code::Failed
                    };
                    Ok(Err(Error::Failed(code, quoted_unless_text(reason))))
                }
                _ => Err(fault),
            },
        })?
    }

    /// Whether the script's own `throw` stands `at` that place. Rhai reports a failure of one of our
    /// functions in the same way, and that is a fault, to be shown with its line.
    fn throws_at(&self, at: Position) -> bool {
        let stands_in = |text: &str| {
            let line = text.lines().nth(at.line()? - 1)?;
            Some(
                line.chars()
                    .skip(at.position()? - 1)
                    .take(5)
                    .eq("throw".chars()),
            )
        };
        (self.runner.script.files().iter()).any(|(_, text)| stands_in(text) == Some(true))
    }

    /// Calls `hook`, and has `read` make of its answer what is `wanted`.
    pub fn ask<const N: usize, T>(
        &self,
        hook: Hook,
        arguments: [Dynamic; N],
        wanted: &str,
        read: impl FnOnce(&Dynamic) -> Option<T>,
    ) -> Result<T> {
        let answer = self.call(hook, arguments)?;
        read(&answer).ok_or_else(|| self.mistyped(hook, &answer, wanted))
    }

    /// What a hook that may object gives as its reason.
    pub fn reason<const N: usize>(
        &self,
        hook: Hook,
        arguments: [Dynamic; N],
    ) -> Result<Option<String>> {
        let read = |value: &Dynamic| (value.is_unit().then_some(None)).or(text_of(value).map(Some));
        self.ask(hook, arguments, "the reason as a string, or nothing", read)
    }

    pub fn mistyped(&self, hook: Hook, value: &Dynamic, wanted: &str) -> Error {
        self.runner.mistyped(hook.0, value, wanted)
    }

    /// What a hook that draws makes of its `argument`.
    pub fn view(&self, hook: Hook, argument: Dynamic) -> Result<View> {
        self.ask(
            hook,
            [argument],
            "a string, or an array of lines and drawings",
            view_of,
        )
    }

    /// A word list or an array of strings as a set, in the game's language.
    pub fn word_set(&self, value: &Dynamic) -> Option<WordSet> {
        if let Some(words) = value.read_lock::<Words>() {
            return Some(words.set.clone());
        }
        let language = self.context.words.language();
        let mut words = shared_texts_of(value)?;
        for word in &mut words {
            let small = language.lowercase(word);
            if *word != small {
                *word = small.into();
            }
        }
        let lexicon = Lexicon::new(
            language.clone(),
            words.iter().map(|word| Entry::plain(word)),
        );
        Some(WordSet::whole(&Arc::new(lexicon)))
    }

    /// The words that the script supplies. `--dictionary` narrows them, unless the script reads that list itself.
    pub fn own_words(&self) -> Result<Option<WordSet>> {
        let options = &self.context.options;
        if !self.has(WORDS) {
            return Ok(None);
        }
        let length = options.number(LENGTH);
        let mut words = self.words_for(length)?;
        let length_of = |words: &WordSet, id| words.lexicon().letters(id).len();
        let is_own = (self.declaration.options.iter()).any(|spec| spec.name == LENGTH);
        let is_ignored = || {
            self.words_for(None)
                .is_ok_and(|all| all.iter().eq(words.iter()))
        };
        if let Some(length) = length.filter(|_| !is_own && is_ignored()) {
            words = words.filter_ids(|id| length_of(&words, id) == length as usize);
            if words.is_empty() {
                fail!("This game has no word of that length. Leave out `--{LENGTH}`.");
            }
        }
        if options.has(names::DICTIONARY) && !self.runner.script.mentions(&["dictionary"]) {
            let (list, example) = (&self.context.words, words.iter().next().map(str::to_owned));
            let named = list
                .entries()
                .filter_map(|(entry, _)| words.find(entry.text));
            words = WordSet::new(words.lexicon(), BTreeSet::from_iter(named));
            if words.is_empty() {
                fail!(
                    "This game has words of its own, such as `{}`, and {} has none of them. Leave that list out.",
                    example.unwrap_or_default(),
                    list.name()
                );
            }
        }
        let mut lengths = words.ids().iter().map(|&id| length_of(&words, id));
        let first = lengths.next();
        if !self.has(SETUP) && !self.has(SCORE) && lengths.any(|other| Some(other) != first) {
            let fault = "This rule compares words place by place, so they must all have one length. \
                Mend `words`, or give `--length`.";
            return Err(self.runner.blame(WORDS.0, fault));
        }
        Ok(Some(words))
    }

    fn words_for(&self, length: Option<u32>) -> Result<WordSet> {
        let mut given = serde_json::json!(self.context.options);
        given[LENGTH] = length.into();
        let is_playable = |word: &str| !word.is_empty() && !word.contains(char::is_whitespace);
        let read = |answer: &Dynamic| {
            self.word_set(answer)
                .filter(|words| !words.is_empty() && words.iter().all(is_playable))
        };
        let wanted = "an array of at least one string, without spaces";
        self.ask(WORDS, [from_json(&given)], wanted, read)
    }
}
