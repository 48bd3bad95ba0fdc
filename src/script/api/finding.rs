//! Searching a word list with the index and the constraints that `find` and `anagram` use.

use rhai::{Array, Dynamic, Map};

use super::words::listed;
use super::{Api, Outcome, Words, whole};
use crate::engine::unknown;
use crate::error::{Error, Result};
use crate::script::data::{described, text_of};
use crate::script::guard::{self, must_stop, throw};
use crate::words::{Constraint, Constraints, Entry, Node, Visits, WordId, WordList, anagrams};

const KEYS: [&str; 8] = [
    "pattern", "has", "not", "not_at", "length", "from", "only", "regex",
];

pub fn register(api: &mut Api) {
    api.section(
        "Finding words",
        "These run natively. On `dictionary()`, `find` and `anagrams` use the index of the commands of those \
         names, and are far quicker than a filter that goes through every word.",
    );
    api.add(
        "words.find(constraints)",
        "The words that fit a map such as `#{ only: \"raegint\", has: \"r\", length: \"4-\" }`. Its keys are the \
         options of `find`: `pattern`, `has`, `not`, `not_at`, `length`, `from`, `only` and `regex`",
        |words: &mut Words, given: Map| -> Outcome<Words> {
            let given = given.iter().map(|(key, value)| constraint(key, value));
            let given = given.collect::<Outcome<Vec<_>>>()?;
            Ok(words.allowed_by(&Constraints::new(words.language(), given)?))
        },
    );
    api.add(
        "words.anagrams(letters, n)",
        "An array of the phrases of up to n words that use every letter; without n, of the single words",
        phrases,
    );
    api.also("anagrams", |words: &mut Words, letters: &str| {
        phrases(words, letters, 1)
    });
    api.add(
        "words.has_prefix(text)",
        "Whether a word begins with the text",
        |words: &mut Words, text: &str| words.set.has_prefix(text),
    );
    api.add(
        "words.next_letters(text)",
        "An array of the letters that follow the text at the start of its words",
        |words: &mut Words, text: &str| -> Array {
            let letters = words.set.next_letters(&words.language().letters(text));
            letters
                .iter()
                .map(|letter| letter.to_string().into())
                .collect()
        },
    );
    api.add(
        "words.paths(cells, links)",
        "The words that can be spelled from cell to cell, using each at most once. `cells` is an array of \
         strings, and `links[i]` has the places of the cells that may follow `cells[i]`",
        |words: &mut Words, cells: Dynamic, links: Array| along(words, &cells, &links, Visits::Once),
    );
    api.add(
        "words.walks(cells, links)",
        "The same, where a word may come back to a cell",
        |words: &mut Words, cells: Dynamic, links: Array| along(words, &cells, &links, Visits::Any),
    );
    api.add(
        "words.chains(letters, before, n)",
        "Up to n of the shortest arrays of words that go on from the array `before` until all the letters are \
         used, each word beginning with the last letter of the one before; likelier words first",
        chains,
    );
}

fn constraint(key: &str, value: &Dynamic) -> Outcome<Constraint> {
    let text = match value.as_int() {
        Ok(number) => number.to_string(),
        Err(_) if value.is_array() => listed(value)?.concat(),
        Err(_) => match text_of(value) {
            Some(text) => text,
            None => throw!("`{key}` takes a string, not {}.", described(value)),
        },
    };
    Ok(match key {
        "pattern" => Constraint::Pattern(text),
        "has" => Constraint::Has(text),
        "not" => Constraint::Not(text),
        "not_at" => Constraint::not_at(&text)?,
        "length" => Constraint::length(&text)?,
        "from" => Constraint::From(text),
        "only" => Constraint::Only(text),
        "regex" => Constraint::Regex(text),
        _ => return Err(unknown("constraint", key, &KEYS).into()),
    })
}

fn phrases(words: &mut Words, letters: &str, most_words: i64) -> Outcome<Array> {
    let mut own = WordList::new("", words.language().clone());
    if words.whole_list().is_none() {
        (words.set.ids().iter()).for_each(|&id| own.push(words.set.lexicon().entry(id)));
    }
    let (list, most_words) = (words.whole_list().unwrap_or(&own), whole(most_words, "n")?);
    let found = guard::waiting(|| anagrams(list, letters, most_words, &guard::watch()))?;
    if !found.is_complete {
        throw!("`{letters}` has too many anagrams to list. Give fewer letters, or a smaller n.");
    }
    let text = |phrase: &Vec<Entry<'_>>| {
        let words = Vec::from_iter(phrase.iter().map(|entry| entry.text));
        Dynamic::from(words.join(" "))
    };
    Ok(found.phrases.iter().map(text).collect())
}

/// Holds a native search to the script's limits. What stopped it is on record already.
fn permit() -> Result<()> {
    (!must_stop()).then_some(()).ok_or(Error::Interrupted)
}

fn along(words: &Words, cells: &Dynamic, links: &Array, visits: Visits) -> Outcome<Words> {
    let cells = listed(cells)?;
    let place = |item: &Dynamic| {
        let place = usize::try_from(item.as_int().ok()?).ok();
        place.filter(|&place| place < cells.len())
    };
    let node = |(cell, next): (&String, &Dynamic)| {
        Some(Node {
            letters: Some(words.language().letters(cell)).filter(|letters| !letters.is_empty())?,
            next: (next.as_array_ref().ok()?.iter().map(place)).collect::<Option<_>>()?,
        })
    };
    let graph: Option<Vec<_>> = cells.iter().zip(links).map(node).collect();
    let Some(graph) = graph.filter(|_| links.len() == cells.len()) else {
        throw!("Each cell needs a letter, and in `links` an array of places in `cells`, from 0.");
    };
    let found = words.set.along(&graph, visits, &permit)?;
    Ok(words.only(found.ids().iter().copied()))
}

fn chains(words: &mut Words, letters: Dynamic, before: Dynamic, most: i64) -> Outcome<Array> {
    let spelled = |texts| Outcome::Ok(words.language().letters(&listed(texts)?.concat()));
    let (mut missing, used) = (spelled(&letters)?, spelled(&before)?);
    missing.retain(|letter| !used.contains(letter));
    let (first, most) = (used.last().copied(), whole(most, "n")?);
    let found = words.set.chains(&missing, first, most, &permit)?;
    let array = |chain: &Vec<WordId>| Dynamic::from_iter(chain.iter().map(|&id| words.word(id)));
    Ok(found.iter().map(array).collect())
}
