//! The `solve` command.

use std::time::Duration;

use super::bench::subject;
use crate::config::settings;
use crate::engine::{
    Block, Kind, OptionSpec, Reply, Report, Role, Secret, Setup, Solved, Status, Task, names,
};
use crate::error::{Result, fail};
use crate::play::tree::SavedTree;
use crate::shell::command::{Call, Command, Effect, Subject};
use crate::shell::context::Context;
use crate::shell::export;
use crate::solver::Goal;

pub static SOLVE: Command = Command {
    summary: "Find the proven best play",
    details: "It works from the running game's position, or from the start of the game that is named. Total counts \
              the guesses from there over all candidates, and Mean weighs the candidates by how likely they are. \
              With `--time`, or on Ctrl-C, it gives the best so far and a bound. For Hangman it finds the best chance of winning, \
              and against an adversary the moves that corner it soonest.",
    subject: Subject::GameAfter,
    options: &[
        OptionSpec::new("opener", Kind::Move, "Fix the first move"),
        OptionSpec::new(
            "top",
            Kind::Number(1..=u32::MAX),
            "Rank the best N moves exactly",
        ),
        OptionSpec::new(
            "worst-case",
            Kind::Flag,
            "Make the longest game as short as possible",
        ),
        OptionSpec::new(
            "time",
            Kind::Text("SECONDS"),
            "Settle for the best so far after this long",
        ),
        OptionSpec::new(
            "memory",
            Kind::Number(16..=1 << 20),
            "The most memory to use, in MB",
        ),
        OptionSpec::new(
            "tree",
            Kind::Output,
            "Write the strategy as .txt, .json, .dot or .html",
        ),
        export::FORCE,
    ],
    examples: &[
        "load common; guess crane bbybg; solve --top 3 --tree plan.html",
        "load common; solve hangman --mask _a__e",
    ],
    effect: Effect::Helps,
    ..Command::new("solve", solve)
};

fn solve(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &shell.session;
    let options = &call.options;
    let megabytes = options
        .number("memory")
        .or(session.settings.number(settings::SOLVER_MEMORY))
        .unwrap_or(1024);
    let task = Task {
        goal: if options.flag("worst-case") {
            Goal::ShortestWorstCase
        } else {
            Goal::FewestGuesses
        },
        opener: options.text("opener").map(str::to_owned),
        top: options.number("top").unwrap_or(1) as usize,
        time: options.text("time").map(duration).transpose()?,
        memory: (megabytes as usize).saturating_mul(1 << 20),
    };
    let file = options
        .text("tree")
        .map(|path| export::TreeFormat::of(path).map(|format| (path, format)))
        .transpose()?;
    if let Some(name) = names::SECRET_SOURCES
        .iter()
        .find(|name| call.game_options.has(name))
    {
        fail!("`solve` plans for every secret, so it takes no `--{name}`. Leave it out.");
    }
    let running = session
        .round()
        .ok()
        .filter(|round| call.game.is_none() && round.status() == Status::Playing);
    let (setup, history, mut solved) = match running {
        Some(round) => {
            let game = &round.setup().game;
            if let Some((name, _)) = call.game_options.iter().next() {
                fail!(
                    "`--{name}` cannot change the running game. To solve from the start, type `solve {game} --{name} ...`."
                );
            }
            round.expect_move()?;
            (
                Setup::clone(round.setup()),
                round.history(),
                task.solve(round.position().analysis(), &session.watch)?,
            )
        }
        None => {
            let (game, given) = subject(session, call)?;
            let mut setup = session.prepare(&game, Role::Assist, &given)?.setup;
            if setup.info.secret == Secret::Dodging {
                setup.role = Role::Start;
            }
            let solved = game.engine.solve(&setup, &task)?;
            (setup, &[][..], solved)
        }
    };
    let mut warnings = Vec::from_iter(setup.caveat());
    let mut written = None;
    match (file, solved.tree.take()) {
        (Some((path, format)), Some(tree)) => {
            let text = format.write(&SavedTree::new(&setup.game, history, tree));
            written = Some(export::write(shell.session.platform(), path, &text, "the strategy")?);
        }
        (Some((path, _)), None) => warnings.push(format!(
            "There is no tree to write, so {path} is untouched. Only a guessing game that can always be won has one."
        )),
        (None, _) => {}
    }
    Ok(SolveReport {
        solved,
        written,
        warnings,
    }
    .into())
}

/// What was found, and what became of its tree.
#[derive(serde::Serialize)]
struct SolveReport {
    #[serde(flatten)]
    solved: Solved,
    #[serde(skip)]
    written: Option<Block>,
    #[serde(skip)]
    warnings: Vec<String>,
}

impl Report for SolveReport {
    fn blocks(&self) -> Vec<Block> {
        self.solved
            .blocks()
            .into_iter()
            .chain(self.written.clone())
            .collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}

fn duration(text: &str) -> Result<Duration> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let with_unit = || text.parse::<jiff::SignedDuration>().ok()?.try_into().ok();
    match seconds.or_else(with_unit) {
        // Far enough off to mean never, and near enough for any clock to add.
        Some(time) => Ok(time.min(Duration::from_secs(u32::MAX.into()))),
        None => fail!("`time` takes seconds, such as 2.5, or a time such as 10m, not `{text}`."),
    }
}
