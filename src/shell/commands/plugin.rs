//! `plugin`: starting a script from a template, and checking one.

use std::sync::Arc;

use serde::Serialize;

use crate::config::{game_name, is_script_path};
use crate::engine::{Block, Kind, OptionSpec, Options, Reply, Report, Role, Setup, unknown};
use crate::error::{Code, Error, Result, fail};
use crate::play::bench::{self, Bench};
use crate::play::{Deal, playouts};
use crate::prose::{count, listed};
use crate::script::{ENDING, Inspected, PluginKind, SHIPPED};
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;
use crate::shell::export;
use crate::shell::lexer::quote;
use crate::shell::session::Session;

const ACTIONS: &[&str] = &["new", "check"];
const TEMPLATES: [&str; 5] = ["strategy", "picker", "guessing", "puzzle", "duel"];
/// How many games a check plays, unless `--games` says otherwise.
const GAMES: u32 = 10;
/// A strategy or a picker passes if it works in one of these, unless `--game` names another.
const USUAL_GAMES: [&str; 3] = ["wordle", "hangman", "quordle"];

pub static PLUGIN: Command = Command {
    summary: "Begin a script of your own, or check one",
    details: "`plugin new KIND NAME` writes a short working NAME.rhai, and never replaces a file. KIND is strategy, \
              picker, guessing, puzzle or duel. `plugin check FILE.rhai` says what a script is, warns of a function \
              that is nearly a hook, runs each `fn test_*()`, and plays random games. It fails if a hook or a test \
              does, if the view shows the secret, or if no game ends.",
    arguments: &[
        Argument(Kind::Choice(ACTIONS), Need::One),
        Argument(Kind::Script, Need::AtLeastOne),
    ],
    options: &[
        OptionSpec::new(
            "games",
            Kind::Number(1..=100_000),
            "How many games a check plays; 10 unless given",
        ),
        OptionSpec::new(
            "game",
            Kind::Game,
            "Check a strategy or a picker in this game",
        ),
    ],
    examples: &["plugin new puzzle swaps; plugin check swaps.rhai --games 2; swaps.rhai start"],
    effect: Effect::Personal,
    ..Command::new("plugin", plugin)
};

fn plugin(shell: &mut Context, call: &Call) -> Result<Reply> {
    match (&*call.arguments[0].to_lowercase(), &call.arguments[1..]) {
        ("new", [kind, name]) => new(shell, &kind.to_lowercase(), name),
        ("new", _) => {
            fail!(BadUsage: "Type `plugin new KIND NAME`, where KIND is {}.", listed(&TEMPLATES, "or"))
        }
        ("check", [file]) => check(&shell.session, file, &call.options),
        ("check", _) => {
            fail!(BadUsage: "`plugin check` takes one file. Put quotes around a path that has spaces.")
        }
        (action, _) => Err(unknown("action", action, ACTIONS).or_code(Code::BadUsage)),
    }
}

#[derive(Serialize)]
struct Written {
    file: String,
    /// The template's own line on how to try it.
    #[serde(skip)]
    try_it: String,
}

impl Report for Written {
    fn blocks(&self) -> Vec<Block> {
        let check = format!("After an edit:  plugin check {}", quote(&self.file));
        vec![
            Block::text(format!("Wrote {}.", self.file)),
            Block::picture([&self.try_it, &check]),
        ]
    }
}

fn new(shell: &Context, kind: &str, name: &str) -> Result<Reply> {
    let path = format!("scripts/templates/{kind}{ENDING}");
    let Some((_, template)) = SHIPPED.iter().find(|(shipped, _)| *shipped == path) else {
        return Err(unknown("kind", kind, &TEMPLATES).or_code(Code::BadUsage));
    };
    let (platform, registry) = (shell.session.platform(), &shell.session.registry);
    // A name with a dot or a folder is a path, and has been joined to the base already.
    let file = match name.contains(['/', '\\', '.']) {
        true if is_script_path(name) => name.to_owned(),
        true => format!("{name}{ENDING}"),
        false => shell.base.join(&format!("{name}{ENDING}"), registry),
    };
    if platform.kind(file.as_ref()).is_some() {
        fail!(File: "{file} exists already, and `plugin new` replaces nothing. Choose another name.");
    }
    let named =
        |path: &str| template.replace("NAME.rhai", &quote(&path.replace(char::is_control, "")));
    export::write(platform, &file, &named(&game_name(&file)), "a script")?;
    let try_it = named(&file)
        .lines()
        .find_map(|line| Some(format!("Try it:{}", line.strip_prefix("// Try it:")?)));
    Ok(Reply::of(Written {
        file,
        try_it: try_it.unwrap_or_default(),
    }))
}

#[derive(Serialize)]
struct Checked {
    file: String,
    kind: PluginKind,
    hooks: Vec<String>,
    warnings: Vec<String>,
    /// The tests that have passed, which is all of them.
    tests: Vec<String>,
    games: usize,
    /// The game that a strategy or a picker was tried in.
    tried_in: Option<String>,
}

impl Report for Checked {
    fn blocks(&self) -> Vec<Block> {
        let kind = match self.kind {
            PluginKind::Strategy => "a strategy",
            PluginKind::Picker => "a picker",
            PluginKind::Guessing => "a guessing game",
            PluginKind::Puzzle => "a game for one",
            PluginKind::Duel => "a game for two",
            PluginKind::Program => "a program, which has no hooks and has not been run",
        };
        let hooks =
            (!self.hooks.is_empty()).then(|| format!(" Its hooks: {}.", self.hooks.join(", ")));
        let of = self.tried_in.as_ref().map(|game| format!(" of {game}"));
        let (games, tests) = (count(self.games, "game"), count(self.tests.len(), "test"));
        let mut blocks = vec![Block::text(format!(
            "{} is {kind}.{}",
            self.file,
            hooks.unwrap_or_default()
        ))];
        blocks.extend(
            self.warnings
                .iter()
                .map(|warning| Block::strong(format!("Warning: {warning}"))),
        );
        blocks.push(Block::text(format!(
            "No fault in {games}{} and {tests}.",
            of.unwrap_or_default()
        )));
        blocks
    }
}

fn check(session: &Session, file: &str, options: &Options) -> Result<Reply> {
    let script = session.library().inspect(file)?;
    let checked = Checked {
        file: file.to_owned(),
        kind: script.kind,
        hooks: script.hooks.clone(),
        warnings: script.near_misses.clone(),
        tests: script.tests.clone(),
        games: 0,
        tried_in: None,
    };
    // A near miss may well be the cause.
    let with_warnings = |error: Error| {
        script
            .near_misses
            .iter()
            .fold(error, |error, line| error.and(line))
    };
    Ok(Reply::of(
        try_out(session, &script, checked, options).map_err(with_warnings)?,
    ))
}

fn try_out(
    session: &Session,
    script: &Inspected,
    mut checked: Checked,
    options: &Options,
) -> Result<Checked> {
    let (games, seed) = (
        options.number("games").unwrap_or(GAMES) as usize,
        session.seed.unwrap_or(0),
    );
    let dealt = |name: &str| -> Result<(Arc<Setup>, Vec<Deal>)> {
        let setup = session
            .prepare(
                session.registry.game(name)?,
                Role::Start,
                &Options::default(),
            )?
            .setup;
        let deals = bench::deals(&setup, setup.engine.pool(&setup)?, Some(games), seed)?.deals;
        Ok((Arc::new(setup), deals))
    };
    let is_game = matches!(
        script.kind,
        PluginKind::Guessing | PluginKind::Puzzle | PluginKind::Duel
    );
    if is_game {
        let (setup, deals) = dealt(script.path())?;
        script.run_tests(&setup.words)?;
        checked
            .warnings
            .extend(playouts::check(&setup, &deals, seed)?);
        return Ok(Checked {
            games: deals.len(),
            ..checked
        });
    }
    script.run_tests(&session.loaded(false)?.words)?;
    if script.kind == PluginKind::Program {
        return Ok(checked);
    }
    let play = |name: &str| -> Result<usize> {
        let (setup, deals) = dealt(name)?;
        if script.kind == PluginKind::Picker {
            session
                .dealer
                .deal(&setup, None, Some(&*session.picker(script.path())?))?;
            return Ok(1);
        }
        let strategy = &*session.strategy(Some(script.path()))?;
        Ok(Bench {
            setup: &setup,
            deals: &deals,
            strategy,
            opener: None,
            seed,
        }
        .run()?
        .len())
    };
    let mut faults = Vec::new();
    for name in options
        .text("game")
        .map_or(USUAL_GAMES.to_vec(), |game| vec![game])
    {
        match play(name) {
            Ok(games) => {
                return Ok(Checked {
                    games,
                    tried_in: Some(name.to_owned()),
                    ..checked
                });
            }
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(fault) => faults.push(fault),
        }
    }
    Err(match faults.len() {
        1 => faults.remove(0),
        _ => faults
            .remove(0)
            .and("If it is meant for another game, name that with `--game`."),
    })
}
