//! The `grid` command.

use super::bench::subject;
use crate::config::Game;
use crate::engine::{Block, Feedback, Kind, Options, Reply, Role, Table, Tone, names};
use crate::error::Result;
use crate::play::share::without_title;
use crate::play::{Round, grid};
use crate::prose::count;
use crate::shell::command::{Argument, Call, Command, Effect, Need, Subject};
use crate::shell::context::Context;
use crate::shell::session::Session;

/// The table has room for this many letters of guesses in a row.
const ROOM: usize = 48;
/// How many answers are shown.
const MOST_ANSWERS: usize = 60;

pub static GRID: Command = Command {
    summary: "Read a friend's squares",
    details: "With `--word`, it shows the likely guesses behind each row. Without, it shows the answers that \
              allow all the rows. A share that is pasted at the prompt needs no command.",
    subject: Subject::GameAfter,
    arguments: &[Argument(Kind::Text("ROW"), Need::AtLeastOne)],
    examples: &[
        "grid bybbb bgggg ggggg --word table",
        "load common; grid bybbb gggyy",
    ],
    effect: Effect::Helps,
    ..Command::new("grid", read_grid)
};

fn read_grid(shell: &mut Context, call: &Call) -> Result<Reply> {
    let round = opening(&shell.session, call)?;
    let rows = grid::read(&round, without_title(&call.arguments.join(" ")))?;
    match round.setup().role {
        Role::Start => guesses(&round, &rows),
        Role::Assist => answers(&round, &rows),
    }
}

/// The friend's game before its first move: the one named, or the running one if it has such
/// squares, or else the default.
fn opening(session: &Session, call: &Call) -> Result<Round> {
    let is_given = |name: &&str| call.game_options.has(name);
    let role = match names::SECRET_SOURCES.iter().any(is_given) {
        true => Role::Start,
        false => Role::Assist,
    };
    let open = |game: &Game, given: &Options| Ok(session.clone().deal(game, role, given)?.round);
    if call.game.is_none() && session.round().is_ok_and(|own| grid::tiles(own).is_none()) {
        return open(session.default_game()?, &call.game_options);
    }
    let (game, given) = subject(session, call)?;
    open(&game, &given)
}

fn guesses(round: &Round, rows: &[Feedback]) -> Result<Reply> {
    let behind = grid::guesses_behind(round, rows)?;
    let (mut objects, mut lines) = (Vec::new(), Vec::new());
    for (row, words) in rows.iter().zip(&behind) {
        let pattern = row.to_string();
        let guesses = Vec::from_iter(words.chances().into_iter().map(|(guess, _)| guess));
        let shown = &guesses[..guesses.len().min(ROOM / (pattern.len() + 1))];
        let shown = round.capitals(&shown.join(" "));
        objects.push(serde_json::json!({"pattern": pattern, "guesses": guesses}));
        lines.push(vec![pattern, guesses.len().to_string(), shown]);
    }
    let unexplained = behind.iter().position(|words| words.is_empty());
    let warning = unexplained.map(|index| {
        format!(
            "No listed word gets row {}. Check the answer; or the list lacks that guess.",
            index + 1
        )
    });
    Ok(Reply::default()
        .field("rows", objects)
        .block(Table::block(&["Row", "Words", "Likeliest guesses"], lines))
        .warning(warning))
}

fn answers(round: &Round, rows: &[Feedback]) -> Result<Reply> {
    let answers = grid::answers_allowing(round, rows)?;
    let verb = if answers.len() == 1 {
        "allows"
    } else {
        "allow"
    };
    let summary = format!(
        "Of {}, {} {verb} {}.",
        count(round.position().candidates().len(), "answer"),
        count(answers.len(), "word"),
        if rows.len() == 1 {
            "that row"
        } else {
            "those rows"
        }
    );
    let mut reply = Reply::default()
        .field("candidates", Vec::from_iter(answers.iter()))
        .block(Block::Text(Tone::Strong, summary));
    let likeliest = answers.chances().into_iter().take(MOST_ANSWERS);
    let likeliest = likeliest.map(|(answer, _)| round.capitals(answer));
    reply.blocks.push(Block::Columns(likeliest.collect()));
    if answers.len() > MOST_ANSWERS {
        reply = reply.aside("Those are the likeliest; `--json` gives them all.");
    }
    Ok(
        reply
            .aside("With the answer as `--word`, `grid` shows the likely guesses behind each row."),
    )
}
