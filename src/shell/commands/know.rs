//! The `know` command.

use super::find::{HAS, NOT, NOT_AT, constraints_of};
use crate::engine::{Kind, OptionSpec, Reply};
use crate::error::{Result, fail};
use crate::play::Occasion;
use crate::shell::command::{Argument, Call, Command, Effect, Need};
use crate::shell::context::Context;

const BOARD: OptionSpec = OptionSpec::new(
    "board",
    Kind::Number(1..=u32::MAX),
    "The board that it is about, if several are open",
);

pub static KNOW: Command = Command {
    summary: "Say what you know of the answer, without a guess",
    details: "It is for a game played elsewhere, and begins helping with one if none is running. In the pattern \
              `?`, `_` and `.` are one letter, `*` is any run and `[abc]` one of these. `undo` takes it back.",
    arguments: &[Argument(Kind::Text("PATTERN"), Need::Optional)],
    options: &[HAS, NOT, NOT_AT, BOARD],
    examples: &[
        "know ????e --has a --not rt",
        "guess crane bbybg; know --not-at a:2",
    ],
    effect: Effect::Moves,
    ..Command::new("know", know)
};

fn know(shell: &mut Context, call: &Call) -> Result<Reply> {
    let constraints = constraints_of(call)?;
    if constraints.is_empty() {
        fail!(
            "Say what you know, as in `know ????e --has a --not rt`. `board` shows what is known."
        );
    }
    shell.assist_unless_running()?;
    let board = call
        .options
        .number(BOARD.name)
        .map(|number| number as usize - 1);
    (shell.session.running_mut()?.round).know(board, constraints)?;
    shell.game_reply(Occasion::Move)
}
