//! Commands that run Rhai, and the help on writing it.

use crate::engine::{Block, Kind, Table, Tone};
use crate::error::Result;
use crate::script::{self, Example, Program, Purpose};
use crate::shell::command::{Action, Argument, Command, Need};
use crate::shell::session::Session;

pub static RUN: Command = Command {
    summary: "Run a Rhai script",
    details: "SCRIPT is a path, or the name of a script that is built in or in your script folder. \
              It gets the other words as `args`. If it fails, the shell is as it was.",
    arguments: &[
        Argument(Kind::Script, Need::One),
        Argument(Kind::Text("ARG"), Need::Many),
    ],
    examples: &["load common; run tournament wordle 20 entropy positional"],
    ..Command::acting(
        "run",
        Action::Script(|call| {
            Program::File(call.arguments[0].clone(), call.arguments[1..].to_vec())
        }),
    )
};

pub static EVAL: Command = Command {
    summary: "Run a line of Rhai",
    details: "It takes the rest of the line, and goes on while a bracket is open. Alone at the prompt, it takes \
              lines of Rhai until Ctrl-D. Variables, functions and imports are kept. `game` is the running game, \
              and `last` is the latest command's reply, as `--json` gives it. \
              `eval --seed N CODE` fixes the line's random numbers and games.",
    arguments: &[Argument(Kind::Text("CODE"), Need::RestOfLine)],
    examples: &[
        "eval wordle_score(\"geese\", \"those\")",
        "guess crane bbybg; hint --strategy entropy; eval last.hints",
        "guess crane bbybg; eval game.candidates.matching(\"a__le\")",
    ],
    ..Command::acting(
        "eval",
        Action::Script(|call| Program::Code(call.arguments[0].clone())),
    )
};

pub static EXPECT: Command = Command {
    summary: "Fail unless a line of Rhai is true",
    details: "It makes a command file a test: a failure shows the values that were compared, and ends the file with status 1. \
              It has what `eval` has, `last` included.",
    arguments: &[Argument(Kind::Text("CONDITION"), Need::RestOfLine)],
    examples: &[
        "load common; bench --games 20 --strategy entropy; expect last.results[0].mean < 4",
    ],
    ..Command::acting(
        "expect",
        Action::Script(|call| Program::Condition(call.arguments[0].clone())),
    )
};

/// The first strategy of `help scripting` and of the guide.
const FIRST_STRATEGY: &str = "\
// mine.rhai
fn guess(game) {
    let words = game.candidates;
    words.best_by(|word| words.entropy(word))
}";

fn indented(text: &str) -> Block {
    Block::picture(text.lines().map(|line| format!("  {line}")))
}

/// `help scripting`
pub fn scripting(session: &Session) -> Vec<Block> {
    let names = |purpose| {
        let names = session.library().names(purpose).into_iter();
        names.map(|(name, _)| name).collect::<Vec<_>>().join(", ")
    };
    vec![
        Block::text("Scripts are written in Rhai, which reads like JavaScript. A function returns its last expression, and `|word| ...` is a function without a name. Save this as mine.rhai:"),
        Block::Gap,
        indented(FIRST_STRATEGY),
        Block::Gap,
        Block::text("It plays the candidate that tells the most. Try it, edit it, and try it again:"),
        Block::Gap,
        indented("load common\nbench wordle --strategy mine.rhai --strategy entropy\nguess crane bbybg; hint --strategy mine.rhai\neval game.candidates.letter_counts()"),
        Block::Gap,
        Table::block(
            &["A script with", "Is", "Used by"],
            [
                ["fn guess(game)", "a strategy", "hint, strategy, bench"],
                ["fn pick(words, game)", "a rule for secrets", "--picker"],
                ["fn score, mark, tile or words", "a guessing game", "FILE.rhai start"],
                ["fn setup, move, view, status", "any other game", "FILE.rhai start"],
                ["none of these", "a program", "run"],
            ]
            .map(|row| row.map(str::to_owned).into()),
        ),
        Block::Gap,
        Block::text(format!("Strategies: {}.", names(Purpose::Strategy))),
        Block::text(format!("Pickers: {}.", names(Purpose::Picker))),
        Block::text(format!("A script in {} is known by its name.", session.home.scripts().display())),
        Block::Text(
            Tone::Faint,
            "`plugin new` writes a script to start from. `help functions` lists what scripts can call, `help NAME` explains one or a strategy's options, `set` their limits, and `wordsh --export FOLDER` copies out the built-in ones.".to_owned(),
        ),
    ]
}

/// `help NAME` for a function, a strategy or a picker, if there is one of that name or path.
pub fn topic(session: &Session, name: &str) -> Result<Option<Vec<Block>>> {
    let mut blocks = function(
        name.trim_end_matches("()")
            .rsplit('.')
            .next()
            .unwrap_or(name),
    );
    let library = session.library();
    for (purpose, option) in [(Purpose::Strategy, "strategy"), (Purpose::Picker, "picker")] {
        let mut named = library.names(purpose).into_iter();
        let about = named.find(|(known, _)| *known == name.to_lowercase());
        let declared = match (library.options(name, purpose), &about) {
            (Ok(declared), _) => declared.options,
            (Err(error), _) if error.place().is_some() => return Err(error),
            (Err(_), Some(_)) => Default::default(),
            (Err(_), None) => continue,
        };
        blocks.extend((!blocks.is_empty()).then_some(Block::Gap));
        let about = about.map_or(String::new(), |(_, about)| format!(": {about}"));
        blocks.push(Block::strong(
            format!("--{option} {name}{about}").trim_end_matches([':', ' ']),
        ));
        let rows = declared.iter().map(|(key, option)| {
            let help = Some(option.help.trim_end_matches('.')).filter(|help| !help.is_empty());
            let takes = Vec::from_iter(
                help.into_iter()
                    .map(str::to_owned)
                    .chain([option.expectation()]),
            );
            vec![
                format!("  {key}={}", option.default_text()),
                takes.join(": "),
            ]
        });
        match declared.first_key_value() {
            None => blocks.push(Block::text("It has no options.")),
            Some((key, first)) => blocks.extend([
                Table::block(&[], rows),
                Block::faint(format!(
                    "Set them as in `--{option} {name}:{key}={}`, with commas between several.",
                    first.default_text()
                )),
            ]),
        }
    }
    Ok(Some(blocks).filter(|blocks| !blocks.is_empty()))
}

/// The forms of the function called `name`, and an example.
fn function(name: &str) -> Vec<Block> {
    let sections = script::reference().into_iter();
    let entries = sections.flat_map(|section| section.entries);
    let form = |entry: script::Entry| {
        [
            Block::strong(entry.usage),
            Block::text(format!("{}.", entry.meaning)),
        ]
    };
    let mut blocks = Vec::from_iter(entries.filter(|entry| entry.name() == name).flat_map(form));
    let (title, lines) = match script::example(name).filter(|_| !blocks.is_empty()) {
        Some(Example::Typed(line, reply)) => {
            let after = line
                .contains("game.")
                .then_some(", after `load common; guess crane bbybg`");
            (
                format!("Example{}", after.unwrap_or_default()),
                format!("wordsh> {line}\n{reply}"),
            )
        }
        Some(Example::Quoted(path, line)) => (format!("Example, from {path}"), line.to_owned()),
        None => return blocks,
    };
    blocks.extend([Block::Gap, Block::strong(title), indented(&lines)]);
    blocks
}

/// `help functions`
pub fn functions(_: &Session) -> Vec<Block> {
    let section = |section: script::Section| {
        let rows = section
            .entries
            .iter()
            .map(|entry| vec![format!("  {}", entry.usage), entry.meaning.to_owned()]);
        [
            Block::Text(Tone::Strong, section.title.to_owned()),
            Block::text(section.introduction),
            Table::block(&[], rows),
            Block::Gap,
        ]
    };
    script::reference().into_iter().flat_map(section).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn every_function_has_an_example() {
        let entries = script::reference()
            .into_iter()
            .flat_map(|section| section.entries);
        let without = entries.filter(|entry| script::example(entry.name()).is_none());
        assert_eq!(Vec::from_iter(without.map(|entry| entry.usage)), [""; 0]);
    }

    #[test]
    fn the_reference_page_lists_the_registered_functions() {
        let mut page = String::from(
            "# Functions for scripts\n\nThis page is generated from the registered functions, which `help functions` shows too. \
             `SNAPSHOTS=overwrite cargo test` writes it anew.\n[Scripting](scripting.md) is the guide. \
             Rhai's standard library is there as well, except `eval` and `sleep`.\n",
        );
        for section in script::reference() {
            page += &format!(
                "\n## {}\n\n{}\n\n| Call | Meaning |\n|---|---|\n",
                section.title, section.introduction
            );
            for entry in section.entries {
                page += &format!("| `{}` | {} |\n", entry.usage, entry.meaning);
            }
        }
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/scripting-api.md");
        snapbox::assert_data_eq!(page, snapbox::Data::read_from(&file, None).raw());
    }
}
