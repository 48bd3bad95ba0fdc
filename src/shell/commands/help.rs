//! The `help` command, and the reference page that is made from the same table.

use serde::{Serialize, Serializer};

use super::scripts;
use crate::config::{Game, Registry};
use crate::engine::{Block, Kind, OptionSpec, Options, Reply, Report, Role, Table, Tone, unknown};
use crate::error::Result;
use crate::prose::listed;
use crate::script::is_game;
use crate::shell::command::{Call, Command, Subject};
use crate::shell::session::Session;

/// The commands under their headings.
pub type Sections = [(&'static str, &'static [&'static Command])];

/// Explains something that is neither a command nor a game.
type Topic = fn(&Session) -> Vec<Block>;

const TOPICS: [(&str, Topic); 5] = [
    ("scripting", scripts::scripting),
    ("functions", scripts::functions),
    ("lines", lines),
    ("languages", languages),
    ("configuration", configuration),
];

/// Every command of `table`.
pub fn all(table: &Sections) -> impl Iterator<Item = &'static Command> {
    table
        .iter()
        .flat_map(|(_, commands)| commands.iter().copied())
}

/// Everything that `help` explains.
pub fn topics(table: &Sections, registry: &Registry) -> Vec<String> {
    let names = all(table)
        .map(|command| command.name)
        .chain(registry.game_names())
        .chain(TOPICS.map(|(name, _)| name));
    names.map(str::to_owned).collect()
}

pub fn help(table: &Sections, session: &Session, call: &Call) -> Result<Reply> {
    let blocks = match call.first().map(str::to_lowercase) {
        None => overview(table, &session.registry),
        Some(name) => {
            let command = all(table)
                .find(|command| command.name == name)
                .map(about_command);
            // A path may be a strategy's, which is a topic.
            let is_meant = |game: &&Game| {
                game.path()
                    .is_none_or(|path| is_game(session.platform(), path))
            };
            let game = || {
                session
                    .registry
                    .find_game(call.first()?)
                    .filter(is_meant)
                    .map(about_game)
            };
            let topic = || {
                TOPICS
                    .iter()
                    .find(|topic| topic.0 == name)
                    .map(|topic| topic.1(session))
            };
            let blocks = game().or(command).or_else(topic);
            let blocks = match blocks {
                None => scripts::topic(session, &call.arguments[0])?,
                found => found,
            };
            blocks.ok_or_else(|| unknown("topic", &name, &topics(table, &session.registry)))?
        }
    };
    Ok(Page { text: blocks }.into())
}

/// A page of help.
#[derive(Serialize)]
struct Page {
    #[serde(serialize_with = "as_lines")]
    text: Vec<Block>,
}

impl Report for Page {
    fn blocks(&self) -> Vec<Block> {
        self.text.clone()
    }
}

fn as_lines<S: Serializer>(blocks: &[Block], serializer: S) -> Result<S::Ok, S::Error> {
    let lines = blocks.iter().flat_map(|block| match block {
        Block::Text(_, text) => vec![text.clone()],
        Block::Table(table) => table.rows.iter().map(|row| row.join("  ")).collect(),
        Block::Picture(lines) => Vec::from_iter(lines.iter().flatten().map(|span| span.1.clone())),
        _ => Vec::new(),
    });
    Vec::from_iter(lines).join("\n").serialize(serializer)
}

fn heading(text: &str) -> Block {
    Block::Text(Tone::Strong, text.to_owned())
}

fn overview(table: &Sections, registry: &Registry) -> Vec<Block> {
    let width = all(table)
        .map(|command| command.usage().len())
        .max()
        .unwrap_or(0);
    let mut blocks = Vec::new();
    for (title, commands) in table {
        let rows = commands.iter().map(|command| {
            vec![
                format!("  {:width$}", command.usage()),
                command.summary.to_owned(),
            ]
        });
        blocks.extend([heading(title), Table::block(&[], rows)]);
    }
    let topics = TOPICS.map(|(name, _)| format!("`help {name}`")).join(", ");
    let games = Block::text(format!("GAME is {}.", listed(&registry.game_names(), "or")));
    blocks.extend([
        Block::Gap,
        games,
        Block::Text(
            Tone::Faint,
            format!("More: `help COMMAND`, `help GAME`, {topics}."),
        ),
    ]);
    blocks
}

fn option_usage(spec: &OptionSpec) -> String {
    let value = match &spec.kind {
        Kind::Choice(choices) if choices.len() > 3 => spec.name.to_uppercase(),
        kind => kind.placeholder(),
    };
    format!("--{} {value}", spec.name).trim_end().to_owned()
}

fn options_table(specs: &[OptionSpec], defaults: &Options) -> Block {
    let row = |spec: &OptionSpec| {
        let default = defaults
            .get(spec.name)
            .map(|value| format!(" (here: {value})"))
            .unwrap_or_default();
        vec![
            format!("  {}", option_usage(spec)),
            format!("{}{default}", spec.help),
        ]
    };
    Table::block(&[], specs.iter().map(row))
}

fn description(command: &Command) -> String {
    let takes = if command.subject == Subject::GameAfter {
        " It takes the game's options too."
    } else {
        ""
    };
    format!("{}. {}{takes}", command.summary, command.details)
        .trim_end()
        .to_owned()
}

fn about_command(command: &Command) -> Vec<Block> {
    let mut blocks = vec![heading(&command.usage()), Block::text(description(command))];
    if !command.options.is_empty() {
        blocks.extend([
            Block::Gap,
            options_table(command.options, &Options::default()),
        ]);
    }
    if !command.examples.is_empty() {
        blocks.extend([
            Block::Gap,
            heading("Examples"),
            Block::picture(command.examples.iter().map(|line| format!("  {line}"))),
        ]);
    }
    blocks
}

fn about_game(game: &Game) -> Vec<Block> {
    let name = &game.name;
    vec![
        heading(format!("{name}: {}", game.summary()).trim_end_matches([':', ' '])),
        Block::text(game.engine.rules(&game.defaults)),
        Block::Gap,
        Block::text(format!(
            "`{name} start` plays it, and `{name}` alone asks questions. A game with feedback to type also has `{name} assist`."
        )),
        options_table(
            &game.specs(),
            &game
                .options_for(Role::Start, &Options::default())
                .unwrap_or_default(),
        ),
    ]
}

fn lines(_: &Session) -> Vec<Block> {
    [
        "`;` separates commands, `#` at the start of a word opens a comment, and double quotes group words; \
         inside them, `\"\"` is one quote. Backslashes and apostrophes are ordinary characters, and letter case is ignored.",
        "A line that is no command goes to the running game as a guess, or as feedback when that is due. \
         In Hangman only a single character does. A command's name wins, so play SHARE with `guess share`. \
         A game's name alone is a move if the running game takes it. A game of your own wins over a command \
         of its name, and a leading `:` always means the command.",
    ]
    .map(Block::text)
    .into()
}

fn languages(session: &Session) -> Vec<Block> {
    let rows = session
        .registry
        .languages
        .iter()
        .map(|(code, (about, _))| vec![format!("  {code}"), about.clone()]);
    vec![
        Block::text(
            "Any alphabet works, and accented letters are distinct. `load FILE --language CODE` counts some as the same:",
        ),
        Table::block(&[], rows),
    ]
}

fn configuration(session: &Session) -> Vec<Block> {
    let home = &session.home;
    let row = |what: &str, path: &std::path::Path| format!("  {what:28}{}", path.display());
    vec![
        Block::picture([
            row("Your games and settings", &home.games_file()),
            row("Your scripts", &home.scripts()),
            row("History, games, statistics", &home.data),
        ]),
        Block::text(
            "WORDSH_HOME names one folder for all of them. `wordsh --export FOLDER` copies out the built-in games.toml and scripts. A game is an engine plus defaults:",
        ),
        Block::picture([
            "  [games.sixle]",
            "  engine = \"wordle\"",
            "  length = 6",
            "  guesses = 7",
        ]),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::commands::TABLE;

    fn options_in_markdown(specs: &[OptionSpec]) -> String {
        let row = |spec: &OptionSpec| {
            format!(
                "| `{}` | {} |\n",
                option_usage(spec).replace('|', "\\|"),
                spec.help
            )
        };
        match specs {
            [] => String::new(),
            specs => format!(
                "\n| Option | Meaning |\n|---|---|\n{}",
                specs.iter().map(row).collect::<String>()
            ),
        }
    }

    fn reference() -> String {
        let mut page = String::from(
            "# Commands\n\nThis page is generated from the command table, which `help` shows too. \
             `SNAPSHOTS=overwrite cargo test` writes it anew.\n[The shell](shell.md) explains lines, files and JSON.\n",
        );
        for (title, commands) in TABLE {
            page += &format!("\n## {title}\n");
            for command in *commands {
                page += &format!(
                    "\n### `{}`\n\n{}\n{}",
                    command.usage(),
                    description(command),
                    options_in_markdown(command.options)
                );
                if !command.examples.is_empty() {
                    page += &format!("\n```wsh\n{}\n```\n", command.examples.join("\n"));
                }
            }
        }
        let common = [OptionSpec::common(), vec![crate::config::LANGUAGE]].concat();
        page += &format!(
            "\n## Options of games\n\n### Every game\n{}",
            options_in_markdown(&common)
        );
        for (name, engine) in Registry::new(std::sync::Arc::new(crate::platform::Native::default()))
            .engines
            .iter()
            .rev()
        {
            page += &format!(
                "\n### Games of the `{name}` engine\n{}",
                options_in_markdown(&engine.options())
            );
        }
        page
    }

    /// The examples on that page are run by the tests of the docs.
    #[test]
    fn the_reference_page_is_the_command_table() {
        let page = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/commands.md");
        snapbox::assert_data_eq!(reference(), snapbox::Data::read_from(&page, None).raw());
    }

    #[test]
    fn no_name_is_one_letter_or_taken_twice() {
        let names: std::collections::BTreeSet<_> = all(TABLE).map(|command| command.name).collect();
        assert_eq!(names.len(), all(TABLE).count());
        assert!(names.iter().all(|name| name.len() > 1));
    }
}
