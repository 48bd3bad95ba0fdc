//! Commands that begin a game.

use serde::Serialize;

use super::resume::go_on;
use super::today::Today;
use crate::engine::{
    Block, Kind, Note, OptionSpec, Reply, Report, Role, Secret, Status, Table, Tone, names,
};
use crate::error::Result;
use crate::play::Occasion;
use crate::shell::command::{Action, Call, Command, Effect, Subject};
use crate::shell::context::Context;
use crate::shell::lexer::quote;
use crate::store::SavedGame;

/// A command this long still fits in 80 columns after the invitation to play it.
const SHORT_COMMAND: usize = 51;

pub static GAMES: Command = Command {
    summary: "List the games and dictionaries",
    options: &[OptionSpec::new(
        "today",
        Kind::Flag,
        "Today's puzzles, each as new, begun or done",
    )],
    examples: &["games", "games --today"],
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
    details: "`help GAME` lists a game's options. At the prompt, a daily puzzle that you have begun goes on where it \
              was, and `resume` goes back to the game that was running.",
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
    details: "You type each guess and the feedback that it got.",
    subject: Subject::GameBefore,
    examples: &["wordle assist --length 6", "hangman assist --mask _a__e"],
    effect: Effect::Begins,
    ..Command::new("assist", |shell, call| begin(shell, call, Role::Assist))
};

/// The games and dictionaries that have names.
#[derive(Serialize)]
struct Catalogue {
    games: Vec<Named>,
    dictionaries: Vec<Named>,
}

#[derive(Serialize)]
struct Named {
    name: String,
    about: String,
}

impl Report for Catalogue {
    fn blocks(&self) -> Vec<Block> {
        let table = |title, entries: &[Named]| {
            let row = |named: &Named| vec![named.name.clone(), named.about.clone()];
            Table::block(&[title, ""], entries.iter().map(row))
        };
        vec![
            table("Game", &self.games),
            Block::Gap,
            table("Dictionary", &self.dictionaries),
            Block::Gap,
            Block::faint(
                "`GAME start` plays one, `help GAME` explains it, and `load` sets the dictionary.",
            ),
        ]
    }
}

fn games(shell: &mut Context, call: &Call) -> Result<Reply> {
    if call.options.flag("today") {
        return Ok(Today::of(shell).into());
    }
    let registry = &shell.session.registry;
    let named = |name: &str, about: &str| Named {
        name: name.to_owned(),
        about: about.to_owned(),
    };
    let games = (registry.games.iter()).map(|game| named(&game.name, &game.summary()));
    let dictionaries = (registry.dictionaries.iter())
        .map(|(name, keys)| named(name, keys.text("about").unwrap_or_default()));
    Ok(Reply::of(Catalogue {
        games: games.collect(),
        dictionaries: dictionaries.collect(),
    }))
}

/// The command with which a friend can play the game that has just begun.
#[derive(Serialize)]
struct Invitation {
    #[serde(skip)]
    command: String,
}

impl Report for Invitation {
    fn blocks(&self) -> Vec<Block> {
        let gap = [" ", "\n"][usize::from(self.command.len() > SHORT_COMMAND)];
        let text = format!("A friend can play this one:{gap}{}", self.command);
        // As a picture, since a command that is wrapped cannot be pasted.
        let lines = (text.lines()).map(|line| vec![(Tone::Faint, line.to_owned())]);
        vec![Block::Picture(lines.collect())]
    }
}

fn begin(shell: &mut Context, call: &Call, role: Role) -> Result<Reply> {
    let game = call.named_game()?;
    let given = call.game_options.filtered(|name| name != names::RESTART);
    let mut running = shell.session.deal(game, role, &given)?;
    // Who chose the secret knows it. The word of a challenge against an adversary is no secret.
    let setup = running.round.setup();
    running.counting.helped =
        setup.options.has(names::WORD) && setup.info.secret == Secret::Drawn && !call.hides_secret;
    let is_daily = setup.options.has(names::DATE);
    let mut earlier = match is_daily || setup.options.has(names::ID) {
        true => shell.keeper.earlier_plays(&running.round, &shell.session),
        false => Vec::new(),
    };
    let (id, restarts) = (running.round.id(), call.game_options.flag(names::RESTART));
    let is_this = |game: &SavedGame| is_daily && game.id == id && shell.origin.is_person();
    if let Some(at) = earlier.iter().rposition(is_this).filter(|_| !restarts) {
        let reply = go_on(shell, earlier.swap_remove(at))?;
        let how = match shell.session.round()?.status() {
            Status::Playing => "Going on where you were",
            _ => "You have finished this one",
        };
        let note = format!("{how}; `--restart` begins it anew, as helped.");
        return Ok(Reply::of(Note::faint(note)).and(reply));
    }
    running.counting.helped |= !earlier.is_empty();
    let is_known = !earlier.is_empty() && shell.origin.is_person();
    if is_known {
        (shell.keeper).supersede(&earlier, |game| restarts && game.id == id);
    }
    let known = is_known
        .then(|| Note::faint("You have played this puzzle before, so it counts as helped."));
    let other_list = shell.session.other_list(&running);
    let other_script = shell.session.other_script(&running);
    let invitation = running.round.id().map(|id| Invitation {
        command: format!("{} start --id {id}", quote(&game.name)),
    });
    shell.begin(running);
    let opening = shell.game_reply(Occasion::Opening)?;
    Ok((Reply::of(invitation).and(known).and(opening))
        .warning(other_list)
        .warning(other_script))
}
