//! A guessing game's hooks as a [`Rule`].

use std::sync::{Arc, Mutex, PoisonError};

use rhai::{Dynamic, ImmutableString};
use rustc_hash::FxHashMap;

use super::declaration::{
    HISTORY_VIEW, Hook, INFO, LABEL, LIES, MARK, OVERLAY, PARTNERS, REFUSAL, SCORE, TALLY, TILE,
    WINS,
};
use super::hooks::GameScript;
use crate::engine::{Mark, Marks, WON};
use crate::error::{Error, Result};
use crate::games::deduction::Rule;
use crate::prose::{count, listed};
use crate::script::api::{Outcome, Words, history};
use crate::script::caller::Hooks;
use crate::script::data::{described, text_of, texts_of};
use crate::words::WordSet;

/// The rule of `script`, without its words.
pub fn of(script: &GameScript) -> Result<Rule> {
    let declaration = &script.declaration;
    let has_own_marks = [SCORE, MARK, TALLY].iter().any(|&hook| script.has(hook));
    let marks = (declaration.marks.clone()).unwrap_or_else(|| {
        if has_own_marks {
            Marks::Text
        } else {
            Marks::wordle()
        }
    });
    let reader = Arc::new(MarkReader {
        script: script.clone(),
        marks: marks.clone(),
        labels: Mutex::default(),
    });
    let own = || Arc::clone(&reader);
    let mut rule = match (own(), marks) {
        (reader, marks) if script.has(SCORE) => {
            Rule::by_words(marks, move |guess, secrets| reader.scores(guess, secrets))
        }
        (reader, marks) if script.has(MARK) => Rule::by_pattern(marks, move |tiles| {
            let pattern: String = tiles.iter().map(|tile| tile.symbol()).collect();
            reader.script.with_hooks(MARK, None, |hooks| {
                let value = hooks.call(MARK.0, [Dynamic::from(pattern.clone())])?;
                reader.mark(hooks, MARK, &value, tiles.len(), &|| {
                    format!("the tiles {pattern:?}")
                })
            })
        }),
        (reader, marks) if script.has(TALLY) => Rule::by_counts(marks, move |counts| {
            reader.script.with_hooks(TALLY, None, |hooks| {
                let value = hooks.call(TALLY.0, counts.map(|count| Dynamic::from(count as i64)))?;
                let length = counts.iter().sum();
                reader.mark(hooks, TALLY, &value, length, &|| {
                    format!("the counts {counts:?}")
                })
            })
        }),
        (reader, Marks::Tiles(kinds)) if script.has(TILE) => {
            Rule::by_tile(kinds.clone(), move |guess, secret| {
                let kind = |value: &Dynamic| {
                    kinds
                        .iter()
                        .position(|kind| Some(kind.key.to_string()) == text_of(value))
                };
                let kind = reader.script.ask(
                    TILE,
                    [guess.into(), secret.into()],
                    &reader.wanted(1),
                    kind,
                )?;
                Ok(kind as u8)
            })
        }
        (_, marks) if marks == Marks::wordle() => Rule::wordle(),
        _ => {
            let remedy = "These marks need `fn score(guess, secret)` or `fn mark(tiles)`; tiles may also have `fn tile(guess, secret)`.";
            return Err(script.runner.blame(INFO.0, remedy));
        }
    };
    rule.guesses = declaration.guesses;
    rule.common = declaration.common;
    rule.heeds_dictionary = true;
    rule.takes_unlisted = declaration.unlisted;
    if let (reader, true) = (own(), script.has(LIES)) {
        rule = rule.with_lies(move |mark| reader.lies(mark));
    }
    if let (script, true) = (script.clone(), script.has(REFUSAL)) {
        rule.refusal = Some(Box::new(move |guess| {
            script.reason(REFUSAL, [guess.into()])
        }));
    }
    if let (script, true) = (script.clone(), script.has(HISTORY_VIEW)) {
        rule.view = Some(Box::new(move |turns| {
            Ok(script.view(HISTORY_VIEW, history(turns).into())?.parts)
        }));
    }
    if let (script, true) = (script.clone(), script.has(WINS)) {
        rule = rule.with_wins(move |guess, secret| {
            let read = |answer: &Dynamic| answer.as_bool().ok();
            script.ask(WINS, [guess.into(), secret.into()], "true or false", read)
        });
    }
    if script.has(PARTNERS) || script.has(OVERLAY) {
        rule = with_pairs(rule, &reader)?;
    }
    rule.alias = Some(Box::new(move |typed| Ok(reader.label_of(typed))));
    Ok(rule)
}

/// `rule` with a pair of words as its secret.
fn with_pairs(rule: Rule, reader: &MarkReader) -> Result<Rule> {
    let script = reader.script.clone();
    let (Marks::Tiles(kinds), false, false) = (
        &reader.marks,
        script.has(LIES),
        [SCORE, MARK, TALLY].iter().any(|&hook| script.has(hook)),
    ) else {
        let fault =
            "A pair of secrets needs Wordle's tiles or `fn tile(guess, secret)`, and no `lies`.";
        return Err(script.runner.blame(PARTNERS.0, fault));
    };
    if !script.has(PARTNERS) || !script.has(OVERLAY) {
        let fault =
            "A pair of secrets needs both `fn partners(word, words)` and `fn overlay(a, b)`.";
        let present = if script.has(PARTNERS) {
            PARTNERS
        } else {
            OVERLAY
        };
        return Err(script.runner.blame(present.0, fault));
    }
    let overlay = |a: u8, b: u8| {
        let keys = [a, b].map(|tile| kinds[usize::from(tile)].key.to_string().into());
        let kind = |answer: &Dynamic| {
            let key = text_of(answer)?;
            (0..)
                .zip(kinds)
                .find_map(|(at, kind)| (kind.key.to_string() == key).then_some(at))
        };
        reader.script.ask(OVERLAY, keys, &reader.wanted(1), kind)
    };
    let partners = move |word: &str, others: &WordSet| {
        let arguments = [word.into(), Dynamic::from(Words::plain(others.clone()))];
        let wanted = "a word list or an array of strings";
        script.ask(PARTNERS, arguments, wanted, |answer| {
            script.word_set(answer)
        })
    };
    rule.with_pairs(partners, overlay)
}

/// Turns what hooks return into marks.
struct MarkReader {
    script: GameScript,
    marks: Marks,
    /// The label of each score that has turned up, written out.
    labels: Mutex<FxHashMap<String, Label>>,
}

/// A score's text mark, and its value if it is a number.
type Label = (Arc<str>, Option<i64>);

/// A score that is worth looking up rather than reading again.
#[derive(PartialEq, Eq, Hash)]
enum ScoreKey {
    Number(i64),
    Text(ImmutableString),
}

impl MarkReader {
    fn scores(&self, guess: &str, secrets: &[&str]) -> Result<Vec<Mark>> {
        let length = self.script.context.words.language().letters(guess).len();
        let argument = Dynamic::from(ImmutableString::from(guess));
        let mut known = FxHashMap::<_, Mark>::default();
        self.script.with_hooks(SCORE, None, |hooks| {
            let mark = |&secret: &&str| {
                let value = hooks.call(SCORE.0, [argument.clone(), secret.into()])?;
                let score = value.as_int().map(ScoreKey::Number).or_else(|_| {
                    value
                        .as_immutable_string_ref()
                        .map(|text| ScoreKey::Text(text.clone()))
                });
                if let Some(mark) = score.as_ref().ok().and_then(|score| known.get(score)) {
                    return Ok(mark.clone());
                }
                let mark = match self.mark(hooks, SCORE, &value, length, &|| {
                    format!("the guess {guess:?} and the secret {secret:?}")
                }) {
                    // The secret's own score only ever helps to read typed feedback.
                    Err(_) if guess == secret && self.marks == Marks::Text => {
                        return Ok(Mark::Text("".into()));
                    }
                    mark => mark?,
                };
                known.extend(score.ok().map(|score| (score, mark.clone())));
                Ok(mark)
            };
            secrets.iter().map(mark).collect()
        })
    }

    /// The `value` that `hook` returned for some `arguments`, as a mark for `length` letters.
    fn mark(
        &self,
        hooks: &mut Hooks<'_>,
        hook: Hook,
        value: &Dynamic,
        length: usize,
        arguments: &dyn Fn() -> String,
    ) -> Outcome<Mark> {
        let refusal = |hook: Hook, value: &Dynamic, wanted: &str| {
            Error::new(format!(
                "`{}` returned {} for {}. Return {wanted}.",
                hook.0,
                described(value),
                arguments()
            ))
        };
        let number = |value: &Dynamic| u32::try_from(value.as_int().ok()?).ok();
        let mark = match &self.marks {
            Marks::Tiles(kinds) => texts_of(value).and_then(|keys| {
                let kind = |key| {
                    kinds
                        .iter()
                        .position(|kind| kind.key == key)
                        .map(|kind| kind as u8)
                };
                keys.concat()
                    .chars()
                    .map(kind)
                    .collect::<Option<_>>()
                    .map(Mark::Tiles)
            }),
            Marks::Counts(_) | Marks::Pegs(_) => match value.as_array_ref() {
                Ok(counts) => counts
                    .iter()
                    .map(number)
                    .collect::<Option<_>>()
                    .map(Mark::Counts),
                Err(_) => number(value).map(|only| Mark::Counts(vec![only])),
            },
            Marks::Text if value.is_int() || text_of(value).is_some() => {
                let labels = || self.labels.lock().unwrap_or_else(PoisonError::into_inner);
                let known = labels().get(&value.to_string()).cloned();
                let label = match known {
                    Some((label, _)) => label,
                    None if !self.script.has(LABEL) => value.to_string().into(),
                    None => {
                        let own = hooks.call(LABEL.0, [value.clone()])?;
                        text_of(&own)
                            .ok_or_else(|| refusal(LABEL, &own, "a string"))?
                            .into()
                    }
                };
                if &*label == WON {
                    return Err(refusal(
                        hook,
                        value,
                        "another feedback, since only the secret itself wins",
                    )
                    .into());
                }
                labels().insert(value.to_string(), (Arc::clone(&label), value.as_int().ok()));
                Some(Mark::Text(label))
            }
            Marks::Text => None,
        };
        let mark = mark.filter(|mark| self.marks.admits(mark, length));
        Ok(mark.ok_or_else(|| refusal(hook, value, &self.wanted(length)))?)
    }

    fn wanted(&self, length: usize) -> String {
        match &self.marks {
            Marks::Tiles(kinds) => {
                let keys: Vec<_> = kinds.iter().map(|kind| kind.key.to_string()).collect();
                format!(
                    "a string of {}, each {}",
                    count(length, "tile"),
                    listed(&keys, "or")
                )
            }
            Marks::Counts(counters) | Marks::Pegs(counters) => format!(
                "an array of {} from 0 up",
                count(counters.len(), "whole number")
            ),
            Marks::Text => "a string or an integer".to_owned(),
        }
    }

    fn lies(&self, truth: &Mark) -> Result<Vec<Mark>> {
        let written = self.marks.written(truth);
        let (argument, length) = match truth {
            Mark::Counts(counts) => (
                counts
                    .iter()
                    .map(|&count| Dynamic::from(i64::from(count)))
                    .collect(),
                0,
            ),
            Mark::Tiles(tiles) => (Dynamic::from(written.clone()), tiles.len()),
            _ => (self.score_behind(&written), 0),
        };
        self.script.with_hooks(LIES, None, |hooks| {
            let lies = hooks.call(LIES.0, [argument])?;
            let Some(lies) = lies
                .as_array_ref()
                .ok()
                .filter(|lies| !lies.is_empty())
                .map(|lies| lies.clone())
            else {
                return Err(format!(
                    "`lies` returned {} for {written}. Return an array of one mark or more.",
                    described(&lies)
                )
                .into());
            };
            lies.iter()
                .map(|lie| self.mark(hooks, LIES, lie, length, &|| written.clone()))
                .collect()
        })
    }

    /// What the rule returned for the text mark `shown`.
    fn score_behind(&self, shown: &str) -> Dynamic {
        let labels = self.labels.lock().unwrap_or_else(PoisonError::into_inner);
        let scores = labels.iter().filter(|(_, (label, _))| **label == *shown);
        match scores.min() {
            Some((_, (_, Some(number)))) => (*number).into(),
            score => score.map_or(shown, |(text, _)| text).into(),
        }
    }

    /// The label of the score that `typed` spells, whatever the case, spaces, commas and leading zeros.
    fn label_of(&self, typed: &str) -> Option<String> {
        let bare = |text: &str| {
            let bare = text.to_lowercase().replace([' ', ','], "");
            bare.parse::<i64>()
                .map_or(bare, |number| number.to_string())
        };
        let labels = self.labels.lock().unwrap_or_else(PoisonError::into_inner);
        let spelled = labels
            .iter()
            .filter(|(score, _)| bare(score) == bare(typed));
        spelled.map(|(_, (label, _))| label.to_string()).min()
    }
}
