//! Commands about the shell's own lines: replaying, saving and recalling them.

use serde::Serialize;

use crate::engine::{Block, Kind, OptionSpec, Reply, Report, Table};
use crate::error::Result;
use crate::prose::count;
use crate::shell::command::{Action, Argument, Call, Command, Effect, Need};
use crate::shell::command_file::{FORMAT, FORMAT_LINE};
use crate::shell::context::Context;
use crate::shell::export;
use crate::store::History;

/// How many lines `history` shows unless told otherwise.
const RECENT: u32 = 20;

pub static REPLAY: Command = Command {
    summary: "Run a command file",
    details: "Paths in the file are relative to it, and it may replay others. In it, `$1` to `$9` stand for \
              the ARGs, and `$@` for all of them. \
              If one of its commands fails, the shell is as it was before the file.",
    arguments: &[
        Argument(Kind::File, Need::One),
        Argument(Kind::Text("ARG"), Need::Many),
    ],
    examples: &["guess crane bbybg; save today.wsh; replay today.wsh"],
    ..Command::acting("replay", Action::Replay)
};

pub static SAVE: Command = Command {
    summary: "Write the commands so far as a command file",
    details: "It replays to the same games. Secrets are written as IDs, so a reader cannot see them.",
    arguments: &[Argument(Kind::Output, Need::One)],
    options: &[export::FORCE],
    examples: &["wordle start; guess slate; save game.wsh"],
    effect: Effect::Personal,
    ..Command::new("save", save)
};

pub static HISTORY: Command = Command {
    summary: "Show the last lines typed at the prompt",
    details: "Up recalls them, and Ctrl-R searches them. Lines that hold a secret are left out.",
    options: &[OptionSpec::new(
        "last",
        Kind::Number(1..=u32::MAX),
        "How many lines",
    )],
    examples: &["history --last 5"],
    effect: Effect::Personal,
    ..Command::new("history", history)
};

pub static QUIT: Command = Command {
    summary: "Leave the shell; so does Ctrl-D",
    examples: &["quit"],
    ..Command::acting("quit", Action::Quit)
};

fn save(shell: &mut Context, call: &Call) -> Result<Reply> {
    let path = &call.arguments[0];
    let lines: String = shell
        .log
        .lines
        .iter()
        .map(|line| format!("{line}\n"))
        .collect();
    let written = export::write(
        shell.session.platform(),
        path,
        &format!("{FORMAT_LINE}{FORMAT}\n{lines}"),
        &count(shell.log.lines.len(), "command"),
    )?;
    let (file, commands) = (path.clone(), shell.log.lines.len());
    Ok(Saved {
        file,
        commands,
        written,
    }
    .into())
}

#[derive(Serialize)]
struct Saved {
    file: String,
    commands: usize,
    #[serde(skip)]
    written: Block,
}

impl Report for Saved {
    fn blocks(&self) -> Vec<Block> {
        vec![self.written.clone()]
    }
}

/// The latest lines of the history.
#[derive(Serialize)]
struct Recent {
    history: Vec<String>,
    /// How many came before them.
    #[serde(skip)]
    earlier: usize,
}

impl Report for Recent {
    fn blocks(&self) -> Vec<Block> {
        let numbered = self.history.iter().zip(self.earlier + 1..);
        let rows = numbered.map(|(line, number)| vec![number.to_string(), line.replace('\n', " ")]);
        vec![Table::block(&[], rows)]
    }
}

fn history(shell: &mut Context, call: &Call) -> Result<Reply> {
    let lines = match &shell.keeper.history.lines[..] {
        [] => shell.keeper.store.read::<History>().lines,
        lines => lines.to_vec(),
    };
    let last = call.options.number("last").unwrap_or(RECENT);
    let earlier = lines.len().saturating_sub(last as usize);
    let history = lines[earlier..].to_vec();
    Ok(Recent { history, earlier }.into())
}
