//! What a game of Hangman looks like.

use super::mask::{Mask, Style};
use super::position::HangmanPosition;
use crate::engine::{Block, Kind, Occasion, OptionSpec, Palette, Role, Scene, Status, Tone, Turn};
use crate::games::alphabet::capital;
use crate::solver::Tile;
use crate::words::Letter;

/// The setting that chooses the picture.
pub const GALLOWS: OptionSpec = OptionSpec::new(
    "gallows",
    Kind::Choice(&["classic", "gentle"]),
    "Hangman's picture: a gallows, or balloons for classrooms",
);

const SCAFFOLD: [&str; 7] = [
    "  +----+",
    "  |",
    "  |",
    "  |",
    "  |",
    "  |",
    "=============",
];
/// The figure, stroke by stroke: row, column, character.
const STROKES: [(usize, usize, char); 10] = [
    (1, 7, '|'),
    (2, 7, 'O'),
    (3, 7, '|'),
    (4, 7, '|'),
    (3, 6, '/'),
    (3, 8, '\\'),
    (5, 6, '/'),
    (5, 8, '\\'),
    (5, 5, '_'),
    (5, 9, '_'),
];
/// A mask wider than this is broken between words.
const MASK_WIDTH: usize = 76;

/// How many strokes are showing after each miss, for each limit from 4 to 10.
const fn strokes_after(limit: u32) -> &'static [usize] {
    match limit {
        ..=4 => &[0, 2, 4, 6, 8],
        5 => &[0, 4, 5, 6, 7, 8],
        6 => &[0, 2, 4, 5, 6, 7, 8],
        7 => &[0, 1, 2, 4, 5, 6, 7, 8],
        8 => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        9 => &[0, 1, 2, 4, 5, 6, 7, 8, 9, 10],
        10.. => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    }
}

fn gallows(misses: u32, limit: u32) -> Vec<String> {
    let mut rows = SCAFFOLD.map(|row| format!("{row:13}").chars().collect::<Vec<_>>());
    for &(row, column, stroke) in &STROKES[..strokes_after(limit)[misses.min(limit) as usize]] {
        rows[row][column] = stroke;
    }
    rows.map(String::from_iter).into()
}

/// A balloon for each miss that is left.
fn balloons(left: u32, limit: u32) -> Vec<String> {
    let row = |held: &str, gone: &str| {
        (0..limit)
            .map(|n| if n < left { held } else { gone })
            .collect()
    };
    vec![
        row(" _  ", "    "),
        row("(_) ", "    "),
        row(" |  ", " .  "),
        "=".repeat(4 * limit as usize - 1),
    ]
}

/// The whole game.
pub fn game(position: &HangmanPosition, scene: &Scene<'_>) -> Vec<Block> {
    if let Some(guess) = scene.pending {
        let answers = if position.single_letter(guess).is_some() {
            "the new mask"
        } else {
            "`yes`"
        };
        let guess = position.language().uppercase(guess);
        return vec![Block::text(format!(
            "{guess}: type {answers}, or `no` for a miss."
        ))];
    }
    let mut blocks = Vec::new();
    if let (Occasion::Move, Some(turn)) = (scene.occasion, scene.history.last()) {
        blocks.push(match is_miss(turn) {
            true => Block::Text(Tone::Bad, "Sorry, bad guess.".to_owned()),
            false => Block::Text(Tone::Good, "Good guess!".to_owned()),
        });
    }
    let gentle = scene.settings.text(GALLOWS.name) == Some("gentle");
    let limit = position.rules.limit;
    blocks.push(Block::picture(match gentle {
        true => balloons(position.misses_left(), limit),
        false => gallows(position.misses_made(), limit),
    }));

    let capitals = |letter: Letter| capital(position.language(), letter);
    let chosen: Vec<_> = position.guessed.iter().copied().map(capitals).collect();
    let answers = position
        .wrong_answers
        .iter()
        .map(|answer| position.language().uppercase(answer));
    let wrong: Vec<_> = position
        .wrong_letters()
        .map(capitals)
        .chain(answers)
        .collect();
    blocks.extend([
        Block::text(format!("Letters chosen: {}", chosen.join(" "))),
        Block::text(format!("Wrong guesses: {}", wrong.join(" "))),
        Block::text(format!("Misses left: {}", position.misses_left())),
        Block::Gap,
        Block::Picture(
            mask_lines(&position.mask, position.rules.style)
                .map(|line| vec![(Tone::Strong, line)])
                .collect(),
        ),
        Block::Gap,
    ]);
    let lead = match (gentle, position.rules.phrases) {
        (false, true) => "You're Dead! The phrase was:",
        (false, false) => "Sorry, you lost. The word was:",
        (true, true) => "Good try! The phrase was:",
        (true, false) => "Good try! The word was:",
    };
    blocks.extend(match (scene.status, scene.secrets) {
        (Status::Playing, _) if scene.occasion == Occasion::Opening && !scene.guided => {
            let then = if scene.role == Role::Assist {
                ", then the new mask or `no`"
            } else {
                " to guess it"
            };
            Some(Block::Text(Tone::Faint, format!("Type a letter{then}.")))
        }
        (Status::Playing, _) => None,
        (Status::Won, _) => Some(Block::Text(Tone::Good, "You Win!".to_owned())),
        (Status::Lost, [secret, ..]) => Some(Block::Text(Tone::Bad, format!("{lead} {secret}"))),
        (Status::Lost, []) => Some(Block::Text(Tone::Bad, "Sorry, you lost.".to_owned())),
    });
    blocks
}

fn mask_lines(mask: &Mask, style: Style) -> impl Iterator<Item = String> {
    let is_space =
        |cell: &Option<super::mask::Glyph>| cell.as_ref().is_some_and(|glyph| glyph.text == " ");
    let most = if style == Style::Blanks {
        MASK_WIDTH / 2
    } else {
        MASK_WIDTH
    };
    let mut lines: Vec<Vec<_>> = Vec::new();
    for word in mask.0.split_inclusive(is_space) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() <= most => line.extend_from_slice(word),
            _ => lines.push(word.to_vec()),
        }
    }
    lines.into_iter().map(move |line| Mask(line).drawn(style))
}

fn is_miss(turn: &Turn) -> bool {
    turn.feedback == HangmanPosition::miss()
}

/// The misses, and a square for each move.
pub fn share(position: &HangmanPosition, scene: &Scene<'_>) -> (String, Vec<String>) {
    let misses = match scene.status {
        Status::Won => position.misses_made().to_string(),
        Status::Lost => "X".to_owned(),
        Status::Playing => "?".to_owned(),
    };
    let palette = Palette::of(scene.settings);
    let square = |turn| {
        palette.square(if is_miss(turn) {
            Tile::Absent
        } else {
            Tile::Correct
        })
    };
    (
        format!("{misses}/{} misses", position.rules.limit),
        vec![scene.history.iter().map(square).collect()],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figure_grows_on_every_miss_and_is_complete_on_the_last() {
        let ink = |rows: Vec<String>| rows.concat().chars().filter(|c| *c != ' ').count();
        for limit in 4..=10 {
            assert_eq!(
                gallows(0, limit)
                    .iter()
                    .map(|row| row.trim_end())
                    .collect::<Vec<_>>(),
                SCAFFOLD
            );
            for misses in 1..=limit {
                assert!(
                    ink(gallows(misses, limit)) > ink(gallows(misses - 1, limit)),
                    "{misses} of {limit}"
                );
                assert_ne!(balloons(misses, limit), balloons(misses - 1, limit));
            }
            let last = gallows(limit, limit).join("\n");
            assert!(
                last.contains('O') && last.contains("/|\\") && last.contains("/ \\"),
                "{last}"
            );
        }
    }

    #[test]
    fn five_misses_draw_head_and_body_then_each_limb() {
        let figure = |misses| {
            gallows(misses, 5)[2..6]
                .iter()
                .map(|row| &row[6..9])
                .collect::<Vec<_>>()
                .join(",")
        };
        assert_eq!(
            [1, 2, 3, 4, 5].map(figure),
            [
                " O , | , | ,   ",
                " O ,/| , | ,   ",
                " O ,/|\\, | ,   ",
                " O ,/|\\, | ,/  ",
                " O ,/|\\, | ,/ \\"
            ]
        );
    }
}
