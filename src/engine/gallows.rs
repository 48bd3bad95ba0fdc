//! The picture that counts misses: a gallows, or balloons for classrooms.

use serde::{Deserialize, Serialize};

use super::options::{Kind, OptionSpec, Options};

/// How many misses have been made, and how many lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gallows {
    /// The misses so far.
    pub misses: u32,
    /// The figure is complete on this miss.
    pub limit: u32,
}

impl Gallows {
    /// The setting that chooses the picture.
    pub(crate) const SETTING: OptionSpec = OptionSpec::new(
        "gallows",
        Kind::Choice(&["classic", "gentle"]),
        "Hangman's picture: a gallows, or balloons for classrooms",
    );

    /// Whether `settings` ask for balloons and kind words.
    pub fn is_gentle(settings: &Options) -> bool {
        settings.text(Self::SETTING.name) == Some("gentle")
    }

    /// The picture: balloons if it `is_gentle`.
    pub(crate) fn lines(self, is_gentle: bool) -> Vec<String> {
        // There are pictures for 4 to 10 misses; any other limit skips or repeats some.
        let limit = self.limit.clamp(4, 10);
        let misses = (u64::from(self.misses.min(self.limit)) * u64::from(limit)
            / u64::from(self.limit.max(1))) as u32;
        match is_gentle {
            true => balloons(limit - misses, limit),
            false => gallows(misses, limit),
        }
    }
}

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
