//! A script with `fn pick(words, game)` as a word-selection rule.

use std::sync::Arc;

use rhai::Dynamic;
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::{Game, Strategies, Words, with_options};
use super::data::{described, texts_of};
use super::options::Tuned;
use crate::engine::{Picker, Random, Setup};
use crate::error::Result;
use crate::words::{Entry, Lexicon, WordSet};

/// The hook of a picker.
pub const PICK: &str = "pick";

pub struct ScriptPicker {
    pub tuned: Tuned,
    pub strategies: Strategies,
}

impl Picker for ScriptPicker {
    fn pick(&self, words: &[String], setup: &Setup, random: &mut Random) -> Result<Vec<String>> {
        let offered = weighted(words, setup);
        let game = Game::dealing(setup.clone(), offered.clone(), self.strategies.clone());
        let arguments = [
            Dynamic::from(Words::plain(offered.clone())),
            Dynamic::from(game),
        ];
        let runner = &self.tuned.runner;
        let answer = with_options(&self.tuned.values, || {
            runner.with_hooks(PICK, Some(random), |hooks| hooks.call(PICK, arguments))
        })?;
        let Some(picked) = texts_of(&answer) else {
            return Err(runner.mistyped(PICK, &answer, "one word as a string, or a list of words"));
        };
        if picked.is_empty() {
            let message = format!(
                "`pick` kept no word of {}. Widen its rule, or load another list.",
                setup.words.name()
            );
            return Err(runner.blame(PICK, &message));
        }
        let mut seen = FxHashSet::default();
        let mut secrets = Vec::new();
        for word in picked {
            let Some(secret) = spelling(&word, &offered, setup) else {
                let word = described(&word.into());
                let message = format!(
                    "`pick` returned {word}, which is not a word of this game. Return some of `words`."
                );
                return Err(runner.blame(PICK, &message));
            };
            if seen.insert(secret.clone()) {
                secrets.push(secret);
            }
        }
        Ok(secrets)
    }
}

/// `words`, with the weights that the game's list gives them.
fn weighted(words: &[String], setup: &Setup) -> WordSet {
    let mut entries: FxHashMap<_, _> = words
        .iter()
        .map(|word| (&**word, Entry::plain(word)))
        .collect();
    for (listed, _) in setup.words.entries() {
        entries
            .entry(listed.text)
            .and_modify(|entry| *entry = listed);
    }
    let entries = words.iter().map(|word| entries[&**word]);
    WordSet::whole(&Arc::new(Lexicon::new(
        setup.words.language().clone(),
        entries,
    )))
}

/// `word` as the game spells it, if it was `offered`, or is a rarer word of a length that was.
fn spelling(word: &str, offered: &WordSet, setup: &Setup) -> Option<String> {
    let lexicon = offered.lexicon();
    if let Some(id) = offered.find(word) {
        return Some(lexicon.spelling(id).to_owned());
    }
    let letters = lexicon.language().letters(word);
    lexicon
        .ids()
        .find(|&id| lexicon.letters(id).len() == letters.len())?;
    let listed = setup.words.lexicon(letters.len());
    listed
        .find(&letters)
        .map(|id| listed.spelling(id).to_owned())
}
