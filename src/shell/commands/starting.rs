//! Commands that begin a game.

use super::quiz;
use crate::engine::{Block, Kind, OptionSpec, Reply, Role, Secret, Table, Tone, names};
use crate::error::{Error, Result};
use crate::play::Occasion;
use crate::shell::command::{Action, Argument, Call, Command, Effect, Need, Subject};
use crate::shell::context::Context;
use crate::store::SavedGames;

/// A command this long still fits in 80 columns after the invitation to play it.
const SHORT_COMMAND: usize = 51;

pub static GAMES: Command = Command {
    summary: "List the games and dictionaries",
    examples: &["games"],
    ..Command::new("games", games)
};

pub static PLAY: Command = Command {
    summary: "Play on a full-screen board",
    details: "`GAME play` is the same. With a game or options it begins a new game; without, it shows the running \
              one, or else a menu. On the board, `?` lists the keys, and Esc leaves with the game still running.",
    subject: Subject::GameAfter,
    options: &[OptionSpec::new(
        "assist",
        Kind::Flag,
        "Get help with a game played elsewhere",
    )],
    effect: Effect::Personal,
    ..Command::acting("play", Action::Board)
};

pub static GUIDED: Command = Command {
    summary: "Play by answering questions",
    details: "At a question a legal answer wins over a command's name; a leading `:` forces the command. \
              Ctrl-C leaves the questions and keeps the game.",
    subject: Subject::GameAlone,
    examples: &["wordle", "hangman --misses 8"],
    ..Command::acting("guided", Action::Guided)
};

pub static START: Command = Command {
    summary: "Play here: the shell holds the secret",
    details: "It replaces the running game. `help GAME` lists a game's options.",
    subject: Subject::GameBefore,
    examples: &[
        "wordle start --hard",
        "quordle start --daily",
        "hangman start --level easy",
    ],
    effect: Effect::Begins,
    ..Command::new("start", |shell, call| begin(shell, call, Role::Start))
};

pub static ASSIST: Command = Command {
    summary: "Get help with a game played elsewhere",
    details: "You type each guess and the feedback that it got. It replaces the running game.",
    subject: Subject::GameBefore,
    examples: &["wordle assist --length 6", "hangman assist --mask _a__e"],
    effect: Effect::Begins,
    ..Command::new("assist", |shell, call| begin(shell, call, Role::Assist))
};

pub static RESUME: Command = Command {
    summary: "Pick up the last unfinished game or quiz",
    details: "A game at the prompt is stored after every move, so it outlives the shell.",
    arguments: &[Argument(Kind::Game, Need::Optional)],
    effect: Effect::Personal,
    ..Command::new("resume", resume)
};

fn games(shell: &mut Context, _: &Call) -> Result<Reply> {
    let registry = &shell.session.registry;
    let games: Vec<_> = registry
        .games
        .iter()
        .map(|game| (&*game.name, &*game.about))
        .collect();
    let dictionaries = registry.dictionaries.iter();
    let dictionaries: Vec<_> = dictionaries
        .map(|(name, keys)| (&**name, keys.text("about").unwrap_or_default()))
        .collect();
    let mut reply = Reply::default();
    for (field, title, entries) in [
        ("games", "Game", games),
        ("dictionaries", "Dictionary", dictionaries),
    ] {
        let objects = entries
            .iter()
            .map(|(name, about)| serde_json::json!({"name": name, "about": about}));
        let rows = entries
            .iter()
            .map(|&(name, about)| vec![name.to_owned(), about.to_owned()]);
        reply = reply
            .field(field, objects.collect::<Vec<_>>())
            .block(Table::block(&[title, ""], rows))
            .block(Block::Gap);
    }
    Ok(reply
        .aside("`GAME start` plays one, `help GAME` explains it, and `load` sets the dictionary."))
}

fn begin(shell: &mut Context, call: &Call, role: Role) -> Result<Reply> {
    let game = call.named_game()?;
    let mut running = shell.session.deal(game, role, &call.game_options)?;
    // Who chose the secret knows it. The word of a challenge against an adversary is no secret.
    let setup = running.round.setup();
    running.counting.helped =
        setup.options.has(names::WORD) && setup.info.secret == Secret::Drawn && !call.hides_secret;
    let id = running.round.id();
    shell.begin(running);
    let mut reply = shell.game_reply(Occasion::Opening)?;
    if let Some(id) = id {
        // As a picture, since a command that is wrapped cannot be pasted.
        let command = format!("{} start --id {id}", game.name);
        let gap = if command.len() > SHORT_COMMAND {
            "\n"
        } else {
            " "
        };
        let text = format!("A friend can play this one:{gap}{command}");
        let lines = text
            .lines()
            .map(|line| vec![(Tone::Faint, line.to_owned())]);
        reply.blocks.insert(0, Block::Picture(lines.collect()));
    }
    Ok(reply)
}

fn resume(shell: &mut Context, call: &Call) -> Result<Reply> {
    let mut saved = shell.keeper.store.read::<SavedGames>().games;
    saved.retain(|saved| {
        call.first()
            .is_none_or(|game| saved.game == game.to_lowercase())
    });
    if let Some(unfinished) = quiz::to_resume(shell, call.first(), !saved.is_empty()) {
        return quiz::resume(shell, unfinished);
    }
    // The running game comes up only when there is no other.
    let running = shell.session.running.as_ref();
    let running = running.and_then(|running| running.stored.as_deref());
    saved.sort_by_key(|saved| running.is_none_or(|running| !running.is_same(saved)));
    let none = || {
        let of = call
            .first()
            .map(|game| format!(" of {game}"))
            .unwrap_or_default();
        Error::new(format!(
            "There is no unfinished game{of} to resume. `games` lists those that you can start."
        ))
    };
    let session = &mut shell.session;
    let (running, changed) = (shell.keeper).restore(saved.pop().ok_or_else(none)?, session)?;
    let lists = [&running.words, &session.loaded(false)?];
    (shell.log).resumption(&running.round, lists, &session.registry);
    session.running = Some(running);
    Ok(shell.game_reply(Occasion::Look)?.warning(changed))
}
