//! Commands that look words up: `find` and `anagram`.

use crate::engine::{Block, Kind, OptionSpec, Options, Reply, Tone};
use crate::error::Result;
use crate::prose::count;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::words::{Constraint, Constraints, Entry, anagrams};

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
const ALL: OptionSpec = OptionSpec::new("all", Kind::Flag, "Show every one on a terminal too");

pub static FIND: Command = Command {
    summary: "Find the words that fit a pattern, a rack or some letters",
    details: "In a pattern `?`, `_` and `.` are one letter, `*` is any run and `[abc]` one of these. \
              Likely words come first, and a pipe gets one a line.",
    arguments: &[Argument(Kind::Text("PATTERN"), Need::Optional)],
    options: &[HAS, NOT, NOT_AT, LENGTH, FROM, ONLY, REGEX, ALL],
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
    options: &[WORDS, ALL],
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

fn find(shell: &mut Context, call: &Call) -> Result<Reply> {
    let list = shell.session.loaded(false)?.words;
    let constraints = Constraints::new(list.language(), constraints_of(call)?)?;
    let found = list.find(&constraints).into_iter();
    let words = found.map(|entry| (entry.text.to_owned(), entry.is_obscure()));
    let nothing = format!("No word of {} fits.", list.name());
    Ok(listing(words.collect(), "word", nothing, &call.options))
}

fn anagram(shell: &mut Context, call: &Call) -> Result<Reply> {
    let list = shell.session.loaded(false)?.words;
    let most_words = call.options.number(WORDS.name).unwrap_or(1) as usize;
    let found = anagrams(
        &list,
        &call.arguments.join(" "),
        most_words,
        &shell.session.watch,
    )?;
    let phrases = found.phrases.iter().map(|words| {
        let texts: Vec<_> = words.iter().map(|entry| entry.text).collect();
        (texts.join(" "), words.iter().any(Entry::is_obscure))
    });
    let nothing = match most_words {
        1 => "No word has just these letters. `--words 2` looks for phrases.",
        _ => "Found no anagram.",
    };
    let nothing = nothing.to_owned();
    let stopped = (!found.is_complete).then(|| {
        format!(
            "The search stopped after {}, the commonest words first. \
             For all of them, give fewer letters or a smaller --words.",
            count(found.phrases.len(), "anagram")
        )
    });
    let reply = listing(phrases.collect(), "anagram", nothing, &call.options);
    Ok(reply.field("complete", found.is_complete).warning(stopped))
}

/// What was `found`, each with whether it is obscure. A terminal shows those apart.
fn listing(found: Vec<(String, bool)>, noun: &str, nothing: String, options: &Options) -> Reply {
    let most = if options.flag(ALL.name) {
        usize::MAX
    } else {
        MOST_SHOWN
    };
    let mut screen = Vec::from_iter(found.is_empty().then(|| Block::text(nothing)));
    for (obscure, noun) in [(false, noun.to_owned()), (true, format!("obscure {noun}"))] {
        let these = found.iter().filter(|found| found.1 == obscure);
        let (all, tone) = (
            these.clone().count(),
            if obscure { Tone::Faint } else { Tone::Strong },
        );
        let cut = if all > most {
            ", the first of them (--all shows all)"
        } else {
            ""
        };
        if all > 0 {
            screen.push(Block::Text(tone, format!("{}{cut}:", count(all, &noun))));
            screen.push(Block::Columns(
                these.take(most).map(|found| found.0.clone()).collect(),
            ));
        }
    }
    let lines: Vec<_> = found.into_iter().map(|found| found.0).collect();
    Reply::default()
        .field("words", &lines)
        .block(Block::Listing { screen, lines })
}
