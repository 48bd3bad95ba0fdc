//! The program's command line, from which `--help`, the man page and completions are all made.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::{CommandFactory, FromArgMatches, Parser, ValueHint};

use crate::config::{Registry, is_script_path, settings};
use crate::engine::did_you_mean;
use crate::error::{Result, fail};
use crate::script::is_game;
use crate::shell::{Launch, command_names};

static VERSION: LazyLock<String> = LazyLock::new(|| {
    format!(
        "{} ({} kernel)",
        env!("CARGO_PKG_VERSION"),
        crate::solver::vector_path()
    )
});

const USAGE: &str = "wordsh [OPTIONS]
       wordsh [OPTIONS] play [GAME] [GAME OPTIONS]
       wordsh [OPTIONS] COMMAND [ARG]...
       wordsh [OPTIONS] -c 'COMMAND; COMMAND'
       wordsh [OPTIONS] FILE [ARG]...
       wordsh [OPTIONS] GAME [GAME OPTIONS]
       wordsh [OPTIONS] DICTIONARY LETTERS GUESSES";

const AFTER: &str = "Type `help` at the prompt for the commands. WORDSH_HOME names one folder for settings, history and \
statistics, and NO_COLOR turns colour off. Exit status: 0 done, 1 a command failed, 2 bad usage, 130 interrupted.";

/// A scriptable shell for word games: Wordle, Hangman and their kin
#[derive(Debug, Parser)]
#[command(name = "wordsh", version = &**VERSION, override_usage = USAGE, after_help = AFTER)]
pub struct Arguments {
    /// Run these commands and exit
    #[arg(
        short = 'c',
        value_name = "COMMANDS",
        conflicts_with = "words",
        allow_hyphen_values = true
    )]
    pub commands: Option<String>,
    /// Stay at the prompt afterwards
    #[arg(short = 'i')]
    pub stay: bool,
    /// Reply with one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Make secrets, samples and scripts' random numbers repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Read this games.toml in place of your own
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub config: Option<PathBuf>,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Go on after a command fails in a file or pipe
    #[arg(long)]
    pub keep_going: bool,
    /// Show each line of a file or pipe before it runs
    #[arg(long)]
    pub echo: bool,
    /// Copy the built-in games.toml and scripts into this folder, to edit them
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath, exclusive = true)]
    pub export: Option<PathBuf>,
    /// Print completions for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,
    /// Print the man page
    #[arg(long, exclusive = true)]
    pub man: bool,
    /// Print the licences of the program, its dictionaries and its libraries
    #[arg(long, alias = "licenses", exclusive = true)]
    pub licences: bool,
    /// A command of the shell; a game to play by answering questions; a .rhai script or command file with its arguments; or a
    /// word list with the letters and guesses for a guided Wordle
    #[arg(value_name = "COMMAND|GAME|FILE", value_hint = ValueHint::FilePath, trailing_var_arg = true)]
    pub words: Vec<String>,
}

impl Arguments {
    /// Parses the process's arguments, or exits with their usage.
    pub fn from_process() -> Self {
        let words = options_first(std::env::args_os().collect());
        // Help and usage are printed while parsing, so the choice of colour is read ahead.
        let lenient = Self::command()
            .disable_help_flag(true)
            .disable_version_flag(true);
        let is_request = |word: &&OsString| {
            ["-h", "--help", "-V", "--version"]
                .iter()
                .any(|flag| word == flag)
        };
        let ahead = (lenient.ignore_errors(true))
            .try_get_matches_from(words.iter().filter(|word| !is_request(word)));
        let colour = ahead.ok().and_then(|ahead| ahead.get_one("color").copied());
        let matches = (Self::command().color(colour.unwrap_or_default())).get_matches_from(words);
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    /// What the arguments ask the shell to run.
    pub fn launch(&self, registry: &Registry) -> Result<Launch> {
        let Some((first, rest)) = self.words.split_first() else {
            return Ok(self.commands.clone().map_or(Launch::Input, Launch::Lines));
        };
        let command =
            |words: &[&str]| Launch::Command(words.iter().map(|&word| word.to_owned()).collect());
        let is_number = |word: &String| word.parse::<i64>().is_ok();
        let ending = first
            .rsplit_once('.')
            .map(|(_, ending)| ending.to_lowercase());
        let is_file = std::path::Path::new(first).exists();
        let is_own = registry.platform.is_file(first.as_ref());
        let is_list = is_own && rest.len() == 2 && rest.iter().all(is_number);
        // A script that is no game is a program.
        let is_game = !is_script_path(first) || is_game(&*registry.platform, first);
        let is_own = is_own && !is_script_path(first);
        let is_name =
            (is_game && registry.find_game(first).is_some()) || command_names().contains(&&**first);
        Ok(match (ending.as_deref(), rest) {
            // A user's list or command file wins, unless a command's arguments follow.
            (_, []) if is_name && is_own => Launch::File(first.clone(), Vec::new()),
            _ if is_name && !is_list => Launch::Command(self.words.clone()),
            (Some("rhai"), _) => Launch::Command([&["run".to_owned()], &self.words[..]].concat()),
            (Some("wsh"), _) => Launch::File(first.clone(), rest.to_vec()),
            (_, [letters, guesses]) if is_number(letters) && is_number(guesses) => {
                let game = registry.settings.text(settings::GAME).unwrap_or_default();
                command(&[
                    game,
                    "--dictionary",
                    first,
                    "--length",
                    letters,
                    "--guesses",
                    guesses,
                ])
            }
            (_, [_, ..]) if is_file => fail!(
                "A word list needs its letters and guesses: `wordsh {first} 5 6`. A command file that takes arguments ends in .wsh."
            ),
            (None, _) if !is_file && !first.contains(std::path::is_separator) => {
                match did_you_mean(first, [registry.game_names(), command_names()].concat()) {
                    Some(game) => {
                        fail!("`{first}` is neither a game nor a file. Did you mean `{game}`?")
                    }
                    None => fail!(
                        "`{first}` is neither a game nor a file. `wordsh games` lists the games."
                    ),
                }
            }
            _ => Launch::File(first.clone(), rest.to_vec()),
        })
    }
}

/// Moves the program's own options ahead of a game's or script's, so that they work in any place
/// before a `--`.
fn options_first(arguments: Vec<OsString>) -> Vec<OsString> {
    let mut command = Arguments::command();
    command.build();
    let mut arguments = arguments.into_iter();
    let mut own: Vec<_> = arguments.next().into_iter().collect();
    let mut others = vec![OsString::from("--")];
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy().into_owned();
        let name = text.split('=').next().unwrap_or_default();
        let option = command.get_arguments().find(|option| {
            option
                .get_long()
                .is_some_and(|long| name == format!("--{long}"))
                || option
                    .get_short()
                    .is_some_and(|short| name == format!("-{short}"))
        });
        match option {
            _ if text == "--" => others.extend(arguments.by_ref()),
            Some(option) => {
                own.push(argument);
                own.extend(
                    (option.get_action().takes_values() && name == text)
                        .then(|| arguments.next())
                        .flatten(),
                );
            }
            // Before any game or file, an unknown option is for clap to refuse.
            None if others.len() == 1 && text.starts_with('-') => {
                own.push(argument);
                own.extend(
                    (text.ends_with('c') && !text.starts_with("--"))
                        .then(|| arguments.next())
                        .flatten(),
                );
            }
            None => others.push(argument),
        }
    }
    if others.len() > 1 {
        own.extend(others);
    }
    own
}
