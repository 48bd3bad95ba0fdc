//! Commands that look words up: `find` and `anagram`.

use std::sync::Arc;

use serde::Serialize;

use crate::config::LANGUAGE;
use crate::engine::{Block, Kind, OptionSpec, Reply, Report, Tone, Value};
use crate::error::Result;
use crate::prose::count;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::words::{Constraint, Constraints, Entry, WordList, anagrams, shipped};

/// How many words of each kind a terminal is shown, unless all are asked for.
const MOST_SHOWN: usize = 120;

pub(super) const HAS: OptionSpec = OptionSpec::new(
    "has",
    Kind::Text("LETTERS"),
    "Letters that the word has; `zz` needs two",
)
.repeated();
pub(super) const NOT: OptionSpec = OptionSpec::new(
    "not",
    Kind::Text("LETTERS"),
    "Letters that it lacks; `--has e --not ee` leaves exactly one E",
)
.repeated();
pub(super) const NOT_AT: OptionSpec = OptionSpec::new(
    "not-at",
    Kind::Text("LETTER:N"),
    "A letter that is not in place N",
)
.repeated();
const LENGTH: OptionSpec =
    OptionSpec::new("length", Kind::Text("N|A-B"), "How many letters it has");
const FROM: OptionSpec = OptionSpec::new(
    "from",
    Kind::Text("RACK"),
    "Letters to lay it from, each at most once; `?` is a blank",
);
const ONLY: OptionSpec = OptionSpec::new(
    "only",
    Kind::Text("LETTERS"),
    "The only letters that it may have, each any number of times",
);
const REGEX: OptionSpec = OptionSpec::new(
    "regex",
    Kind::Text("REGEX"),
    "A regular expression that matches somewhere in it",
);
const WORDS: OptionSpec = OptionSpec::new(
    "words",
    Kind::Number(1..=12),
    "Allow phrases of up to this many words",
);
const OFFENSIVE: OptionSpec = OptionSpec::new("offensive", Kind::Flag, "Include offensive words");
const ALL: OptionSpec = OptionSpec::new("all", Kind::Flag, "Show every one on a terminal too");

pub static FIND: Command = Command {
    summary: "Find the words that fit a pattern, a rack or some letters",
    details: "In a pattern `?`, `_` and `.` are one letter, `*` is any run and `[abc]` one of these. \
              Likely words come first, and a pipe gets one a line.",
    arguments: &[Argument(Kind::Text("PATTERN"), Need::Optional)],
    options: &[
        HAS, NOT, NOT_AT, LENGTH, FROM, ONLY, REGEX, LANGUAGE, OFFENSIVE, ALL,
    ],
    examples: &[
        "find ba???a",
        "find *e --has a --not rt --length 4",
        "find --from quiz?? --length 6",
    ],
    effect: Effect::Helps,
    ..Command::new("find", find)
};

pub static ANAGRAM: Command = Command {
    summary: "Find the words or phrases that use every one of some letters",
    details: "Spaces and punctuation are ignored. In an anagram of one word, `?` is a blank.",
    arguments: &[Argument(Kind::Text("LETTERS"), Need::AtLeastOne)],
    options: &[WORDS, LANGUAGE, OFFENSIVE, ALL],
    examples: &["anagram listen", "anagram dormitory --words 2"],
    effect: Effect::Helps,
    ..Command::new("anagram", anagram)
};

/// What the pattern and the options of `call` ask of a word.
pub(super) fn constraints_of(call: &Call) -> Result<Vec<Constraint>> {
    type Reader = fn(&str) -> Result<Constraint>;
    let readers: [(_, Reader); 7] = [
        (LENGTH, Constraint::length),
        (HAS, |text| Ok(Constraint::Has(text.to_owned()))),
        (NOT, |text| Ok(Constraint::Not(text.to_owned()))),
        (NOT_AT, Constraint::not_at),
        (FROM, |text| Ok(Constraint::From(text.to_owned()))),
        (ONLY, |text| Ok(Constraint::Only(text.to_owned()))),
        (REGEX, |text| Ok(Constraint::Regex(text.to_owned()))),
    ];
    let pattern = call
        .first()
        .map(|text| Ok(Constraint::Pattern(text.to_owned())));
    let options = readers
        .iter()
        .flat_map(|(spec, read)| call.options.texts(spec.name).iter().map(|text| read(text)));
    pattern.into_iter().chain(options).collect()
}

/// The list to search.
fn searched(shell: &Context, call: &Call) -> Result<Arc<WordList>> {
    let session = &shell.session;
    let asked = call.options.text(LANGUAGE.name);
    let mut list = session.list_for(asked, false)?;
    // Games play the English list without a language. It has no accents, so here none counts.
    let own = list.words.language().code();
    let usual = (session.registry.is_shipped(&list) && own.is_none()).then_some(shipped::ENGLISH);
    if let Some(code) = asked.or(usual).filter(|&code| own != Some(code)) {
        let mut options = list.options;
        options.add(LANGUAGE.name, Value::Text(code.to_owned()));
        list = session.read(&list.name, &options)?;
    }
    Ok(match call.options.flag(OFFENSIVE.name) {
        true => Arc::new(list.words.with_offensive()),
        false => list.words,
    })
}

fn find(shell: &mut Context, call: &Call) -> Result<Reply> {
    let list = searched(shell, call)?;
    let constraints = Constraints::new(list.language(), constraints_of(call)?)?;
    let words = list.find(&constraints);
    note_shown(shell, &list, &words);
    let found = FoundWords {
        words: words.iter().map(|&entry| Match::of(&[entry])).collect(),
        list: list.name().to_owned(),
        shows_all: call.options.flag(ALL.name),
    };
    Ok(found.into())
}

fn anagram(shell: &mut Context, call: &Call) -> Result<Reply> {
    let list = searched(shell, call)?;
    let most_words = call.options.number(WORDS.name).unwrap_or(1) as usize;
    let letters = call.arguments.join(" ");
    let found = anagrams(&list, &letters, most_words, &shell.session.watch)?;
    note_shown(shell, &list, found.phrases.iter().flatten());
    let found = FoundAnagrams {
        words: found.phrases.iter().map(|words| Match::of(words)).collect(),
        complete: found.is_complete,
        most_words,
        shows_all: call.options.flag(ALL.name),
    };
    Ok(found.into())
}

/// A quiz counts its entries among these `words` as helped.
fn note_shown<'a>(
    shell: &mut Context,
    list: &WordList,
    words: impl IntoIterator<Item = &'a Entry<'a>> + Clone,
) {
    let language = list.language();
    shell.note_shown(|entry| {
        let letters = language.letters(entry);
        (words.clone().into_iter()).any(|word| language.letters(word.text) == letters)
    });
}

/// A word or phrase that was found.
#[derive(Serialize)]
#[serde(transparent)]
struct Match {
    text: String,
    #[serde(skip)]
    is_obscure: bool,
}

impl Match {
    fn of(words: &[Entry<'_>]) -> Self {
        Self {
            text: Vec::from_iter(words.iter().map(|word| word.text)).join(" "),
            is_obscure: words.iter().any(Entry::is_obscure),
        }
    }
}

/// The result of `find`.
#[derive(Serialize)]
struct FoundWords {
    words: Vec<Match>,
    #[serde(skip)]
    list: String,
    #[serde(skip)]
    shows_all: bool,
}

impl Report for FoundWords {
    fn blocks(&self) -> Vec<Block> {
        let nothing = format!("No word of {} fits.", self.list);
        vec![listing(&self.words, "word", &nothing, self.shows_all)]
    }
}

/// The result of `anagram`.
#[derive(Serialize)]
struct FoundAnagrams {
    words: Vec<Match>,
    complete: bool,
    #[serde(skip)]
    most_words: usize,
    #[serde(skip)]
    shows_all: bool,
}

impl Report for FoundAnagrams {
    fn blocks(&self) -> Vec<Block> {
        let nothing = match self.most_words {
            1 => "No word has just these letters. `--words 2` looks for phrases.",
            _ => "Found no anagram.",
        };
        vec![listing(&self.words, "anagram", nothing, self.shows_all)]
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter((!self.complete).then(|| {
            format!(
                "The search stopped after {}, the commonest words first. \
                 For all of them, give fewer letters or a smaller --words.",
                count(self.words.len(), "anagram")
            )
        }))
    }
}

/// A terminal shows the obscure matches apart, and a pipe gets all in their order.
fn listing(found: &[Match], noun: &str, nothing: &str, shows_all: bool) -> Block {
    let most = if shows_all { usize::MAX } else { MOST_SHOWN };
    let mut screen = Vec::from_iter(found.is_empty().then(|| Block::text(nothing)));
    for (is_obscure, tone, noun) in [
        (false, Tone::Strong, noun.to_owned()),
        (true, Tone::Faint, format!("obscure {noun}")),
    ] {
        let these = found.iter().filter(|found| found.is_obscure == is_obscure);
        let all = these.clone().count();
        let cut = match all > most {
            true => ", the first of them (--all shows all)",
            false => "",
        };
        if all > 0 {
            screen.push(Block::Text(tone, format!("{}{cut}:", count(all, &noun))));
            let shown = these.take(most).map(|found| found.text.clone());
            screen.push(Block::Columns(shown.collect()));
        }
    }
    let lines = found.iter().map(|found| found.text.clone()).collect();
    Block::Listing { screen, lines }
}
