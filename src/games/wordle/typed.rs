//! Feedback as people type or paste it.

use crate::error::{Result, fail};
use crate::prose::count;
use crate::solver::{Pattern, Tile};

/// The patterns in `typed`, of `length` tiles each.
pub fn patterns(typed: &[String], length: usize) -> Result<Vec<Pattern>> {
    let text = typed.join(" ").to_lowercase();
    let mut tiles = Vec::new();
    for group in text.split([' ', ',', '\t', '\u{a0}']) {
        let begun = tiles.len() % length;
        let more = tiles_of(group)?;
        // A group that runs over the end of a row means that some row is too short.
        if begun > 0 && begun + more.len() > length {
            return wrong_length(begun, length);
        }
        if more.len() > length && more.len() % length > 0 {
            return wrong_length(more.len(), length);
        }
        tiles.extend(more);
    }
    if tiles.is_empty() || tiles.len() % length > 0 {
        return wrong_length(tiles.len() % length, length);
    }
    Ok(tiles.chunks(length).map(Pattern::from_tiles).collect())
}

fn wrong_length<T>(tiles: usize, length: usize) -> Result<T> {
    fail!(
        "A row has {length} tiles, and that one has {}. Type one for each letter.",
        count(tiles, "tile")
    )
}

fn tiles_of(mut text: &str) -> Result<Vec<Tile>> {
    let mut tiles = Vec::new();
    while let Some(first) = text.chars().next() {
        let shortcode = text.strip_prefix(':').and_then(|rest| rest.split_once(':'));
        let (spelling, rest) = match shortcode {
            Some((name, _)) => text.split_at(name.len() + 2),
            None => text.split_at(first.len_utf8()),
        };
        text = rest;
        let colour = spelling
            .trim_matches(':')
            .split(['_', '-'])
            .find(|part| *part != "large");
        match shortcode.and(colour).unwrap_or(spelling) {
            "^" | "g" | "2" | "🟩" | "🟧" | "green" | "orange" => tiles.push(Tile::Correct),
            ">" | "y" | "1" | "🟨" | "🟦" | "yellow" | "blue" => tiles.push(Tile::Misplaced),
            "x" | "b" | "0" | "." | "-" | "_" | "⬛" | "⬜" | "black" | "white" => {
                tiles.push(Tile::Absent)
            }
            // Variation selectors and zero-width spaces come along with pasted squares.
            "\u{fe0f}" | "\u{fe0e}" | "\u{200b}" => {}
            _ => fail!(
                "`{spelling}` is not a tile. Type g or ^ for the right place, y or > for the wrong place, \
                 and b or x for absent."
            ),
        }
    }
    Ok(tiles)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str) -> Result<String> {
        let patterns = patterns(&[text.to_owned()], 5)?;
        Ok(patterns
            .iter()
            .map(|pattern| pattern.written(5))
            .collect::<Vec<_>>()
            .join(" "))
    }

    #[test]
    fn every_spelling_of_a_row_is_read() {
        for row in [
            "bybgg",
            "X>X^^",
            "0,1,0,2,2",
            ". y _ G g",
            "-y-gg",
            "⬛\u{fe0f}🟨⬜🟩🟩",
            "⬜🟦⬜🟧🟧",
            ":black_large_square::yellow_square::white_large_square::green_square::large_green_square:",
        ] {
            assert_eq!(read(row).as_deref(), Ok("bybgg"), "{row}");
        }
        assert_eq!(read("bbbbb, g g g g g").as_deref(), Ok("bbbbb ggggg"));
    }

    #[test]
    fn a_short_row_does_not_borrow_from_the_next() {
        assert!(
            read("bbbb gggggg")
                .unwrap_err()
                .to_string()
                .contains("has 4 tiles")
        );
        assert!(
            read("bbbbbb")
                .unwrap_err()
                .to_string()
                .contains("has 6 tiles")
        );
        assert!(
            read("bbrbb")
                .unwrap_err()
                .to_string()
                .contains("`r` is not a tile")
        );
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(512))]

        #[test]
        fn any_text_is_read_or_refused(text in "([:_gyb ,🟩⬛]|green|\\PC){0,12}") {
            if let Ok(written) = read(&text) {
                prop_assert_eq!(read(&written), Ok(written));
            }
        }
    }
}
