//! What the board says of itself: the title, what to do next, and the keys.

use super::pen::Pen;
use super::picture::{Align, Picture};
use crate::engine::{Block, Marks, Score, Status, Table, TileKind, Tone, names};
use crate::terminal::board::keys::Press;
use crate::terminal::board::state::{Game, State, Typing};

/// The game's name and manner, and how far it has got.
pub fn title(pen: Pen, game: &Game) -> Picture {
    let (round, setup) = (&game.round, game.round.setup());
    let is_counted = round.status() == Status::Playing
        && matches!(round.position().score(), Score::Guesses { .. });
    let notes = [
        setup.options.text(names::DATE).map(str::to_owned),
        game.is_helping().then(|| "helping".to_owned()),
        setup.info.hard.then(|| "hard".to_owned()),
        is_counted.then(|| format!("guess {}", round.progress())),
    ];
    let notes = notes
        .iter()
        .flatten()
        .map(|note| pen.text(Tone::Faint, &format!(" · {note}")));
    Picture::line(
        [pen.text(Tone::Strong, &setup.game.to_uppercase())]
            .into_iter()
            .chain(notes),
    )
}

/// What to do next, where nothing has been said in reply to a key.
pub fn guidance(pen: Pen, game: &Game, width: usize) -> Vec<Picture> {
    let view = &game.view;
    let text = match &game.typing {
        Typing::Feedback(_, Some(marking)) if !marking.kinds().is_empty() => {
            let full = colours(pen, "Type or click:", marking.kinds(), true);
            return vec![if full.width <= width {
                full
            } else {
                colours(pen, "Colour each tile:", marking.kinds(), false)
            }];
        }
        Typing::Feedback(_, Some(_)) => {
            "Mark where the letter is, with Space or a click. Enter with none is a miss.".to_owned()
        }
        Typing::Feedback(turn, None) if game.is_correcting() => {
            format!("Type the right feedback for row {}.", turn + 1)
        }
        Typing::Feedback(..) => view.request.clone(),
        _ if game.ending.is_some() => String::new(),
        Typing::Answer => "Enter guesses it; Esc goes back to letters.".to_owned(),
        Typing::Move if !game.typed.is_empty() && game.is_by_letter() => {
            "Enter guesses it.".to_owned()
        }
        Typing::Move if game.is_helping() && !game.is_by_letter() => {
            "Type your guess, or Tab for the best.".to_owned()
        }
        Typing::Move if !game.round.history().is_empty() || game.is_helping() => {
            // Everyone knows Wordle's colours, where they can be seen.
            return match &view.marks {
                Some(marks @ Marks::Tiles(kinds))
                    if *marks != Marks::wordle() || !pen.has_colour() =>
                {
                    Some(colours(pen, "", kinds, true))
                        .into_iter()
                        .filter(|line| line.width <= width)
                        .collect()
                }
                _ => Vec::new(),
            };
        }
        Typing::Move if view.goal.is_empty() => view.request.clone(),
        // The rules are a key away here.
        Typing::Move => view
            .goal
            .split_once("; `help")
            .map_or(view.goal.clone(), |(goal, _)| {
                format!("{goal}. ? gives the rules.")
            }),
    };
    pen.wrapped(Tone::Faint, &text, width)
}

/// Each kind of tile, with the key that types it or the sign that stands for it.
fn colours(pen: Pen, label: &str, kinds: &[TileKind], with_meanings: bool) -> Picture {
    let kind = |kind: &TileKind| {
        let mark = if pen.has_colour() {
            kind.key
        } else {
            kind.sign
        };
        let meaning = with_meanings.then(|| pen.text(Tone::Faint, &format!(" {} ", kind.meaning)));
        Picture::line(
            [pen.text(Tone::Tile(kind.colour), &format!(" {mark} "))]
                .into_iter()
                .chain(meaning),
        )
    };
    Picture::row(
        [pen.text(Tone::Faint, label)]
            .into_iter()
            .chain(kinds.iter().rev().map(kind)),
        1,
        Align::Start,
    )
}

/// The keys that matter now, as many as fit; the last two always do.
pub fn keys(pen: Pen, state: &State, width: usize) -> Picture {
    let (enter, tab) = (
        |does| ("Enter", does, Press::Enter),
        |does| ("Tab", does, Press::Tab),
    );
    let (help, undo) = (("?", "help", Press::Help), ("^U", "undo", Press::Undo));
    let (clue, leave) = (
        ("!", "clue", Press::Char('!')),
        ("Esc", "leave", Press::Escape),
    );
    let (menu, back) = (("^N", "menu", Press::Menu), ("Esc", "back", Press::Escape));
    let mut keys = match &state.game {
        _ if state.page.is_some() => vec![("↑↓", "scroll", Press::Down), back],
        Some(game) if state.menu.is_none() => match (game.shown_ending(), &game.typing) {
            (Some(ending), _) if ending.has_next => vec![enter("next"), help, leave],
            (Some(ending), _) => {
                let review = matches!(ending.review, Some(Ok(_))).then_some((
                    "r",
                    "review",
                    Press::Char('r'),
                ));
                let keys = [enter("again"), ("c", "copy", Press::Char('c'))]
                    .into_iter()
                    .chain(review);
                keys.chain([("m", "menu", Press::Char('m')), help, leave])
                    .collect()
            }
            (_, Typing::Feedback(_, marking)) => {
                let marks = [
                    ("Space", "change", Press::Char(' ')),
                    ("←→", "move", Press::Right),
                ];
                let keys = [enter("accept")]
                    .into_iter()
                    .chain(marks.into_iter().filter(|_| marking.is_some()));
                keys.chain([undo, help, if game.is_correcting() { back } else { leave }])
                    .collect()
            }
            (_, Typing::Answer) => vec![enter("guess"), help, back],
            (_, Typing::Move) => {
                let mut keys = vec![
                    tab(if game.advice.is_some() {
                        "fill in"
                    } else {
                        "hint"
                    }),
                    clue,
                    undo,
                ];
                keys.extend(
                    (game.is_helping() && !game.view.grids().is_empty() && game.turn() > 0)
                        .then_some(("↑", "correct", Press::Up)),
                );
                keys.extend(game.is_by_letter().then(|| enter("answer")));
                keys.extend([menu, help, leave]);
                keys
            }
        },
        game => vec![
            enter("play"),
            ("t", "today's", Press::Char('t')),
            ("a", "assist", Press::Char('a')),
            ("?", "rules", Press::Help),
            if game.is_some() { back } else { leave },
        ],
    };
    loop {
        let key = |(key, does, press): &(&str, &str, Press)| {
            Picture::row(
                [pen.text(Tone::Strong, key), pen.text(Tone::Faint, does)],
                1,
                Align::Start,
            )
            .on_click(press.clone())
        };
        let line = Picture::row(
            keys.iter().map(key),
            if width < 80 { 2 } else { 3 },
            Align::Start,
        );
        if line.width <= width || keys.len() <= 2 {
            return line;
        }
        keys.remove(keys.len() - 3);
    }
}

/// The page that `?` shows.
pub fn help(game: &Game) -> Vec<Block> {
    let (setup, is_helping) = (game.round.setup(), game.is_helping());
    let keys = [
        (!game.is_by_letter(), "Enter", "Play what you have typed"),
        (game.is_by_letter(), "Enter", "Type the whole answer"),
        (
            is_helping,
            "Space",
            "Change a tile; so does a click, or pasting the squares",
        ),
        (is_helping, "↑ ↓", "Choose an earlier row, to correct it"),
        (true, "Tab", "Show the best moves, and type each in turn"),
        (true, "!", "Get a clue"),
        (true, "Ctrl-U", "Undo the last move"),
        (true, "Ctrl-G", "Give up"),
        (true, "Ctrl-N", "Choose another game"),
        (true, "PgUp PgDn ← →", "See rows and boards that do not fit"),
        (true, "Esc", "Leave; `play` comes back to this game"),
    ];
    let keys = keys
        .into_iter()
        .filter(|key| key.0)
        .map(|(_, key, does)| vec![key.to_owned(), does.to_owned()]);
    let mut blocks = vec![
        Block::Text(Tone::Strong, setup.game.to_uppercase()),
        Block::text(setup.engine.rules(&setup.options)),
        Block::Gap,
        Table::block(&[], keys),
    ];
    if let Some(id) = game.round.id() {
        let invitation = format!(
            "A game with a hint, a clue or an undo is counted apart. A friend can play this one: wordsh play {} --id {id}",
            setup.game
        );
        blocks.extend([Block::Gap, Block::Text(Tone::Faint, invitation)]);
    }
    blocks
}
