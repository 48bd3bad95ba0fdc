//! What a game of Wordle looks like: boards, keyboard, guided rows and the grid to share.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::board::{WordleBoard, tiles};
use super::position::WordlePosition;
use crate::engine::{
    Block, Grid, Line, Occasion, Palette, Position, Role, Row, Scene, Status, Tone,
};
use crate::games::alphabet::{AlphabetMap, capital, padded};
use crate::prose::{count, listed};
use crate::solver::{Clue, Mode, Tile};
use crate::words::Letter;

const QWERTY: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS_A_ROW: usize = 12;
/// This many candidates are listed after each feedback, unasked.
const FEW: usize = 10;
/// With more boards than this, solved ones are left out during play to save the screen.
const BOARDS_ALWAYS_DRAWN: usize = 4;

/// The whole game.
pub fn game(position: &WordlePosition, scene: &Scene<'_>) -> Vec<Block> {
    let mut blocks = if scene.history.is_empty() && scene.pending.is_none() {
        if scene.status == Status::Playing {
            vec![introduction(position, scene)]
        } else {
            Vec::new()
        }
    } else if scene.guided && position.boards.len() == 1 {
        guided_turn(position, scene)
    } else {
        turn(position, scene)
    };
    blocks.extend(scene.outcome(|secret| position.language().uppercase(secret)));
    blocks
}

fn introduction(position: &WordlePosition, scene: &Scene<'_>) -> Block {
    let rules = &position.rules;
    let words = match position.boards.len() {
        1 => "a word".to_owned(),
        boards => count(boards, "word"),
    };
    let limit = rules
        .limit
        .map(|limit| format!(" in {limit} guesses"))
        .unwrap_or_default();
    let mode = match rules.mode {
        Mode::Normal => "",
        Mode::Hard => ", in hard mode",
        Mode::Ultra => ", in ultra mode",
    };
    let advice = match (scene.role, scene.guided) {
        (Role::Start, _) => "Type a word to guess it.",
        (Role::Assist, true) => {
            "Feedback is ^ for the right place, > for the wrong place and x for absent."
        }
        (Role::Assist, false) => "Type your guess and then its feedback, or ask for a `hint`.",
    };
    Block::text(format!(
        "Find {words} of {} letters{limit}{mode}. {advice}",
        rules.length
    ))
}

fn turn(position: &WordlePosition, scene: &Scene<'_>) -> Vec<Block> {
    let several = position.boards.len() > 1;
    let playing = scene.status == Status::Playing;
    let is_left_out = |board: &WordleBoard| {
        playing && position.boards.len() > BOARDS_ALWAYS_DRAWN && board.is_solved()
    };
    let boards = || position.boards.iter().enumerate();
    let drawn =
        boards().filter(|&(index, board)| !position.is_hidden(index) && !is_left_out(board));
    let mut blocks = vec![Block::Grids(
        drawn
            .map(|(index, board)| grid(position, scene, index, board))
            .collect(),
    )];

    let left_out: Vec<_> = boards()
        .filter(|(_, board)| is_left_out(board))
        .map(|(index, _)| format!("#{}", index + 1))
        .collect();
    if !left_out.is_empty() {
        blocks.push(Block::Text(
            Tone::Faint,
            format!("Solved: {}.", listed(&left_out, "and")),
        ));
    }
    if let hidden @ 1.. = boards()
        .filter(|&(index, _)| position.is_hidden(index))
        .count()
    {
        blocks.push(Block::Text(
            Tone::Faint,
            format!("{} still hidden.", count(hidden, "board")),
        ));
    }
    match scene.role {
        _ if !playing => {}
        Role::Start => blocks.extend([Block::Gap, keyboard(position)]),
        Role::Assist if scene.pending.is_some() => {
            let each = if position.open_boards().count() > 1 {
                ", a row for each unsolved board"
            } else {
                ""
            };
            blocks.push(Block::Text(
                Tone::Faint,
                format!("Now its feedback{each}: g for green, y for yellow, b for grey."),
            ));
        }
        Role::Assist if several => {}
        Role::Assist => blocks.push(Block::text(what_fits(position))),
    }
    blocks
}

fn what_fits(position: &WordlePosition) -> String {
    let candidates = position.candidates();
    let words = || {
        candidates
            .iter()
            .map(|word| position.language().uppercase(word))
            .collect::<Vec<_>>()
    };
    match candidates.len() {
        0 => "No listed word fits.".to_owned(),
        1 => format!("1 word fits: {}", words().concat()),
        many @ ..=FEW => format!("{many} words fit: {}", words().join(" ")),
        many => format!("{} fit.", count(many, "word")),
    }
}

fn grid(position: &WordlePosition, scene: &Scene<'_>, index: usize, board: &WordleBoard) -> Grid {
    let played = position.guesses.iter().zip(&board.clues);
    let mut rows: Vec<_> = played
        .map(|(guess, clue)| row(position, &guess.spelling, Some(clue)))
        .collect();
    rows.extend(
        scene
            .pending
            .filter(|_| !board.is_solved())
            .map(|guess| row(position, guess, None)),
    );
    let several = position.boards.len() > 1;
    let footer = match scene.role {
        _ if !several => String::new(),
        _ if board.is_solved() => "solved".to_owned(),
        Role::Assist => format!("{} fit", board.candidates.len()),
        Role::Start => String::new(),
    };
    Grid {
        title: if several {
            format!("#{}", index + 1)
        } else {
            String::new()
        },
        rows,
        footer,
    }
}

fn row(position: &WordlePosition, guess: &str, clue: Option<&Clue>) -> Row {
    let mut tiles = clue.map(tiles).unwrap_or_default().into_iter();
    guess
        .graphemes(true)
        .map(|letter| (position.language().uppercase(letter), tiles.next()))
        .collect()
}

fn keyboard(position: &WordlePosition) -> Block {
    let best = best_tiles(position);
    let key = |letter: Letter| {
        (
            capital(position.language(), letter),
            best.get(&letter).copied(),
        )
    };
    let letters = alphabet_map(position).drawn_letters();
    Block::Keyboard(
        match letters.iter().copied().eq(('a'..='z').map(Letter::from)) {
            true => QWERTY
                .map(|row| row.chars().map(Letter::from).map(key).collect())
                .into(),
            false => letters
                .chunks(KEYS_A_ROW)
                .map(|row| row.iter().copied().map(key).collect())
                .collect(),
        },
    )
}

/// The best tile that each letter has had on the unsolved boards, or on all once they are solved.
fn best_tiles(position: &WordlePosition) -> BTreeMap<Letter, Tile> {
    let is_won = position.status() == Status::Won;
    let boards = position
        .boards
        .iter()
        .filter(|board| is_won || !board.is_solved());
    let mut best = BTreeMap::new();
    for clue in boards.flat_map(|board| &board.clues) {
        for (&letter, tile) in clue.guess.iter().zip(tiles(clue)) {
            let known = best.entry(letter).or_insert(tile);
            *known = tile.max(*known);
        }
    }
    best
}

/// Which letters the clues have found, and which they have ruled out.
pub fn alphabet_map(position: &WordlePosition) -> AlphabetMap {
    let best = best_tiles(position);
    let (not_used, used) = best
        .keys()
        .partition(|&letter| best[letter] == Tile::Absent);
    AlphabetMap {
        candidates: position.candidates(),
        used,
        not_used,
    }
}

/// `Feedback: `, as wide as the `Guess N = ` above it.
pub fn feedback_label(turn: usize) -> String {
    padded("Feedback: ", guess_label(turn).len())
}

fn guess_label(turn: usize) -> String {
    format!("Guess {turn} = ")
}

fn guided_turn(position: &WordlePosition, scene: &Scene<'_>) -> Vec<Block> {
    let mut blocks = Vec::new();
    let just_typed =
        scene.role == Role::Assist && scene.pending.is_none() && scene.occasion == Occasion::Move;
    if !just_typed {
        blocks.push(Block::Picture(guided_rows(position, scene)));
    }
    if scene.pending.is_some() {
        return blocks;
    }
    let spoilers = scene.role == Role::Assist && scene.status != Status::Won;
    let map = alphabet_map(position);
    blocks.push(Block::Gap);
    if spoilers {
        blocks.push(Block::Text(Tone::Strong, "Valid Word(s) Found:".to_owned()));
        blocks.extend(position.boards()[0].columns(false));
        blocks.extend(
            position
                .candidates()
                .is_empty()
                .then(|| Block::text("None.")),
        );
        blocks.push(Block::Gap);
    }
    blocks.extend([map.map(), Block::Gap]);
    if spoilers {
        blocks.extend([map.most_common_lines(), Block::Gap]);
    }
    blocks
}

/// Every guess; the last has its feedback under it, and the others have theirs beside them.
fn guided_rows(position: &WordlePosition, scene: &Scene<'_>) -> Vec<Line> {
    let rows = grid(position, scene, 0, &position.boards[0]).rows;
    let mut lines = Vec::new();
    for (row, turn) in rows.iter().zip(1..) {
        let letters: String = row.iter().map(|(letter, _)| letter.as_str()).collect();
        let marks = row.iter().filter_map(|(letter, tile)| {
            tile.map(|tile| (Tone::Tile(tile), padded(tile.mark(), letter.width())))
        });
        let mut line = vec![(Tone::Plain, guess_label(turn) + letters.as_str())];
        if turn < rows.len() {
            line.push((Tone::Plain, "   ".to_owned()));
        } else if scene.pending.is_none() {
            lines.push(std::mem::replace(
                &mut line,
                vec![(Tone::Plain, feedback_label(turn))],
            ));
        }
        line.extend(marks);
        lines.push(line);
    }
    lines
}

/// The score, and a grid of squares for each board, two abreast.
pub fn share(position: &WordlePosition, scene: &Scene<'_>) -> (String, Vec<String>) {
    let rules = &position.rules;
    let taken = match scene.status {
        Status::Won => position.guesses.len().to_string(),
        Status::Lost => "X".to_owned(),
        Status::Playing => "?".to_owned(),
    };
    let limit = rules
        .limit
        .map_or("∞".to_owned(), |limit| limit.to_string());
    let star = if rules.mode == Mode::Normal { "" } else { "*" };

    let palette = Palette::of(scene.settings);
    let squares = |board: &WordleBoard, row: usize| match board.clues.get(row) {
        Some(clue) => tiles(clue)
            .into_iter()
            .map(|tile| palette.square(tile))
            .collect(),
        None => "  ".repeat(rules.length),
    };
    let pairs = position.boards.chunks(2).map(|pair| {
        let height = pair
            .iter()
            .map(|board| board.clues.len())
            .max()
            .unwrap_or(0);
        let line = |row| {
            pair.iter()
                .map(|board| squares(board, row))
                .collect::<Vec<_>>()
                .join(" ")
        };
        (0..height)
            .map(|row| line(row).trim_end().to_owned())
            .collect::<Vec<_>>()
    });
    let pairs: Vec<_> = pairs.filter(|lines| !lines.is_empty()).collect();
    (format!("{taken}/{limit}{star}"), pairs.join(&String::new()))
}
