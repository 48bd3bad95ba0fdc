//! Commands about the shell's own lines: replaying, saving and recalling them.

use std::path::Path;

use crate::engine::{Kind, OptionSpec, Reply, Table};
use crate::error::{Result, fail};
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
    options: &[OptionSpec::new(
        "force",
        Kind::Flag,
        "Replace the file if it exists",
    )],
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
    if Path::new(path).is_file() && !call.options.flag("force") {
        fail!("{path} exists already. Choose another name, or add `--force` to replace it.");
    }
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
    Ok(Reply::default()
        .field("file", path)
        .field("commands", shell.log.lines.len())
        .block(written))
}

fn history(shell: &mut Context, call: &Call) -> Result<Reply> {
    let lines = match &shell.keeper.history.lines[..] {
        [] => shell.keeper.store.read::<History>().lines,
        lines => lines.to_vec(),
    };
    let first = lines
        .len()
        .saturating_sub(call.options.number("last").unwrap_or(RECENT) as usize);
    let rows = lines
        .iter()
        .enumerate()
        .skip(first)
        .map(|(index, line)| vec![(index + 1).to_string(), line.replace('\n', " ")]);
    Ok(Reply::default()
        .field("history", &lines[first..])
        .block(Table::block(&[], rows)))
}
