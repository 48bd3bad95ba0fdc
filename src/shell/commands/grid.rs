//! The `grid` command.

use serde::Serialize;

use super::bench::subject;
use crate::config::Game;
use crate::engine::{Block, Feedback, Kind, Options, Reply, Report, Role, Table, names};
use crate::error::Result;
use crate::play::{Round, grid};
use crate::prose::{count, listed};
use crate::shell::command::{Argument, Call, Command, Effect, Need, Subject};
use crate::shell::context::Context;
use crate::shell::session::Session;
use crate::words::WordSet;

/// The table has room for this many letters of guesses in a row.
const ROOM: usize = 48;
/// How many answers are shown.
const MOST_ANSWERS: usize = 60;

pub static GRID: Command = Command {
    summary: "Read a friend's squares",
    details: "With `--word`, it shows the likely guesses behind each row. Without, it shows the answers that \
              allow all the rows. With several boards, `/` stands between them. A share that is pasted at the prompt \
              needs no command, and uses the answer if you have finished that puzzle.",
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
    let boards = grid::read(&round, &call.arguments)?;
    if round.setup().role == Role::Start {
        return guesses(round, &boards);
    }
    let answers = |rows: &Vec<Feedback>| {
        Ok(Answers {
            candidates: grid::answers_allowing(&round, rows)?,
            rows: rows.len(),
            round: round.clone(),
        })
    };
    let mut boards = boards.iter().map(answers).collect::<Result<Vec<_>>>()?;
    let reply = match boards.len() {
        1 => Reply::of(boards.pop()),
        _ => Reply::of(Boards { boards }),
    };
    Ok(
        reply
            .aside("With the answer as `--word`, `grid` shows the likely guesses behind each row."),
    )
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
    if call.game.is_none() && session.round().is_ok_and(|own| grid::marks(own).is_none()) {
        return open(session.default_game()?, &call.game_options);
    }
    let (game, given) = subject(session, call)?;
    open(&game, &given)
}

/// The guesses that could be behind a friend's rows.
#[derive(Serialize)]
struct Guesses {
    rows: Vec<Behind>,
    #[serde(skip)]
    round: Round,
}

#[derive(Serialize)]
struct Behind {
    pattern: String,
    /// The likeliest first.
    guesses: Vec<String>,
}

impl Report for Guesses {
    fn blocks(&self) -> Vec<Block> {
        let line = |Behind { pattern, guesses }: &Behind| {
            let shown = &guesses[..guesses
                .len()
                .min(ROOM / (guesses.first().map_or(0, String::len) + 1))];
            let shown = self.round.capitals(&shown.join(" "));
            vec![pattern.clone(), guesses.len().to_string(), shown]
        };
        let header = ["Row", "Words", "Likeliest guesses"];
        let answers = Vec::from_iter(
            self.round
                .deal()
                .secrets
                .iter()
                .map(|answer| self.round.capitals(answer)),
        );
        let against = Block::text(format!("Against {}:", listed(&answers, "and")));
        vec![against, Table::block(&header, self.rows.iter().map(line))]
    }

    fn warnings(&self) -> Vec<String> {
        let unexplained = self.rows.iter().position(|row| row.guesses.is_empty());
        Vec::from_iter(unexplained.map(|index| {
            let row = index + 1;
            format!(
                "No listed word gets row {row}. Check the answer; or the list lacks that guess."
            )
        }))
    }
}

fn guesses(round: Round, boards: &[Vec<Feedback>]) -> Result<Reply> {
    let behind = grid::guesses_behind(&round, boards)?;
    let rows = behind.iter().enumerate().map(|(turn, words)| Behind {
        pattern: Vec::from_iter(
            boards
                .iter()
                .filter_map(|rows| Some(rows.get(turn)?.to_string())),
        )
        .join(" "),
        guesses: Vec::from_iter(words.chances().iter().map(|(guess, _)| guess.to_string())),
    });
    let rows = rows.collect();
    Ok(Guesses { rows, round }.into())
}

/// The answers that allow a friend's rows.
#[derive(Serialize)]
struct Answers {
    candidates: WordSet,
    #[serde(skip)]
    rows: usize,
    #[serde(skip)]
    round: Round,
}

impl Report for Answers {
    fn blocks(&self) -> Vec<Block> {
        let (answers, round) = (&self.candidates, &self.round);
        let summary = format!(
            "Of {}, {} {} {}.",
            count(round.position().candidates().len(), "answer"),
            count(answers.len(), "word"),
            ["allow", "allows"][usize::from(answers.len() == 1)],
            ["those rows", "that row"][usize::from(self.rows == 1)],
        );
        let likeliest = answers.chances().into_iter().take(MOST_ANSWERS);
        let likeliest = likeliest.map(|(answer, _)| round.capitals(answer));
        let mut blocks = vec![Block::strong(summary), Block::Columns(likeliest.collect())];
        if answers.len() > MOST_ANSWERS {
            blocks.push(Block::faint(
                "Those are the likeliest; `--json` gives them all.",
            ));
        }
        blocks
    }
}

/// The same for each of several boards.
#[derive(Serialize)]
struct Boards {
    boards: Vec<Answers>,
}

impl Report for Boards {
    fn blocks(&self) -> Vec<Block> {
        let board = |(answers, number): (&Answers, usize)| {
            [
                vec![Block::text(format!("Board {number}"))],
                answers.blocks(),
                vec![Block::Gap],
            ]
            .concat()
        };
        self.boards.iter().zip(1..).flat_map(board).collect()
    }
}
