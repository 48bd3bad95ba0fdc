//! What a guess is told, as a type: tiles, counts or text. Each kind is written and read here alone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::palette::{Colour, Palette};
use crate::error::{Result, fail};
use crate::prose::{count, listed};

/// What one guess is told on one board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// For each letter, the index of its kind in [`Marks::Tiles`].
    Tiles(Vec<u8>),
    /// A number for each counter of [`Marks::Counts`] or [`Marks::Pegs`].
    Counts(Vec<u32>),
    /// Anything else.
    Text(Arc<str>),
    /// The guess is the secret. The game gives this itself, so a rule never does.
    Won,
}

/// Which kind of [`Mark`] a game gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
pub enum Marks {
    /// A tile of one of these kinds for each letter.
    Tiles(Vec<TileKind>),
    /// Numbers beside the guess.
    Counts(Vec<Counter>),
    /// Numbers shown as that many pegs, beside a guess of coloured pegs.
    Pegs(Vec<Counter>),
    /// Words beside the guess.
    Text,
}

/// One of the things that a tile can say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileKind {
    /// What stands for it in written feedback.
    pub key: char,
    /// What is drawn under it where there is no colour. It may be typed too.
    pub sign: char,
    /// Its colour, and that of its square in a shared grid.
    pub colour: Colour,
    /// What it says of its letter, such as "the right place".
    pub meaning: String,
}

impl TileKind {
    /// A kind whose sign is its key.
    pub fn new(key: char, colour: Colour, meaning: &str) -> Self {
        Self {
            key,
            sign: key,
            colour,
            meaning: meaning.to_owned(),
        }
    }
}

/// One of the things that feedback counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counter {
    /// What follows the number 1, such as "bull". It may be empty.
    pub one: String,
    /// What follows any other number.
    pub many: String,
    /// The colour of its number or its pegs.
    pub colour: Colour,
}

/// Fills a shared row of counts up to the length of its guess.
pub const NO_PEG: &str = "➖";

/// How a win is written and typed.
pub const WON: &str = "won";

impl Marks {
    /// Wordle's tiles: 0 is absent, 1 the wrong place and 2 the right place.
    pub fn wordle() -> Self {
        let kind = |key, sign, colour, meaning| TileKind {
            sign,
            ..TileKind::new(key, colour, meaning)
        };
        Self::Tiles(vec![
            kind('b', 'x', Colour::Grey, "absent"),
            kind('y', '>', Colour::Yellow, "the wrong place"),
            kind('g', '^', Colour::Green, "the right place"),
        ])
    }

    /// Whether a game with these marks can give `mark` to a guess of `length` letters.
    pub(crate) fn admits(&self, mark: &Mark, length: usize) -> bool {
        match (self, mark) {
            (Self::Tiles(kinds), Mark::Tiles(tiles)) => {
                tiles.len() == length && tiles.iter().all(|&tile| usize::from(tile) < kinds.len())
            }
            (Self::Counts(counters) | Self::Pegs(counters), Mark::Counts(counts)) => {
                counts.len() == counters.len()
            }
            (Self::Text, Mark::Text(text)) => &**text != WON,
            _ => false,
        }
    }

    /// `mark` as JSON, saved games and scripts have it.
    pub(crate) fn written(&self, mark: &Mark) -> String {
        match (self, mark) {
            (Self::Tiles(kinds), Mark::Tiles(tiles)) => tiles
                .iter()
                .map(|&tile| kinds[usize::from(tile)].key)
                .collect(),
            (Self::Counts(counters) | Self::Pegs(counters), Mark::Counts(counts)) => {
                let counted = counters.iter().zip(counts).map(|(counter, &number)| {
                    let noun = if number == 1 {
                        &counter.one
                    } else {
                        &counter.many
                    };
                    format!("{number} {noun}").trim_end().to_owned()
                });
                counted.collect::<Vec<_>>().join(", ")
            }
            (_, Mark::Text(text)) => text.to_string(),
            _ => WON.to_owned(),
        }
    }

    /// The mark that [`Marks::written`] wrote as `text`, for a guess of `length` letters.
    pub(crate) fn unwritten(&self, text: &str, length: usize) -> Result<Mark> {
        let mark = match self {
            _ if text == WON => return Ok(Mark::Won),
            Self::Tiles(kinds) => Mark::Tiles(tiles_in(kinds, text)?),
            Self::Counts(_) | Self::Pegs(_) => Mark::Counts(numbers_in(text)),
            Self::Text => Mark::Text(text.into()),
        };
        if !self.admits(&mark, length) {
            fail!(
                "`{text}` is no feedback in this game. {}",
                self.how_to_type()
            );
        }
        Ok(mark)
    }

    /// A sentence on what to type.
    pub(crate) fn how_to_type(&self) -> String {
        let what = match self {
            Self::Tiles(kinds) => {
                let kind = |kind: &TileKind| match kind.sign == kind.key {
                    true => format!("{} for {}", kind.key, kind.meaning),
                    false => format!("{} or {} for {}", kind.key, kind.sign, kind.meaning),
                };
                return format!(
                    "Type {}.",
                    listed(&kinds.iter().rev().map(kind).collect::<Vec<_>>(), "and")
                );
            }
            Self::Counts(counters) | Self::Pegs(counters) if counters.len() > 1 => {
                let names: Vec<_> = counters.iter().map(|counter| &counter.many).collect();
                format!("the numbers of {}", listed(&names, "and"))
            }
            _ => "its feedback".to_owned(),
        };
        format!("Type {what}, or `{WON}` if it was the secret.")
    }

    /// Whether `typed` spells `mark`, a count or text: as it is written, or by its numbers or squares.
    /// With three numbers or more, the last may be left out.
    pub(crate) fn spells(&self, typed: &str, mark: &Mark) -> bool {
        let bare = |text: &str| text.to_lowercase().replace([' ', ','], "");
        let (Self::Counts(counters) | Self::Pegs(counters), Mark::Counts(counts)) = (self, mark)
        else {
            return bare(typed) == bare(&self.written(mark));
        };
        if typed.contains(char::is_alphabetic) {
            return bare(typed) == bare(&self.written(mark));
        }
        let numbers = counts_in(counters, typed);
        numbers == *counts || counts.len() > 2 && numbers == counts[..counts.len() - 1]
    }
}

/// The counts in `typed`, as numbers or as squares of either palette.
pub fn counts_in(counters: &[Counter], typed: &str) -> Vec<u32> {
    let squares_in = |palette: Palette| {
        Vec::from_iter(counters.iter().map(|counter| {
            // A count that is named after one colour may be drawn in another.
            let named = Colour::named(&counter.one).filter(|&named| named != counter.colour);
            let colours = [counter.colour].into_iter().chain(named);
            let squares = colours.map(|colour| typed.matches(palette.shown(colour).square()));
            squares.map(Iterator::count).sum::<usize>() as u32
        }))
    };
    let all = [Palette::HighContrast, Palette::Standard].map(squares_in);
    let squares = all.into_iter().max_by_key(|all| all.iter().sum::<u32>());
    let squares =
        squares.filter(|all| all.iter().any(|&count| count > 0) || typed.contains(NO_PEG));
    match numbers_in(typed)[..] {
        [] => squares.unwrap_or_default(),
        [both] if counters.len() == 2 => vec![both / 10, both % 10],
        [_] if counters.len() > 2 => typed.chars().filter_map(|c| c.to_digit(10)).collect(),
        ref numbers => numbers.to_vec(),
    }
}

fn numbers_in(text: &str) -> Vec<u32> {
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.filter_map(|digits| digits.parse().ok()).collect()
}

/// The rows of `length` tiles in `typed`, where `won` stands for a whole row.
pub fn rows_in(kinds: &[TileKind], typed: &str, length: usize) -> Result<Vec<Mark>> {
    let wrong_length = |tiles| {
        let tiles = count(tiles, "tile");
        fail!("A row has {length} tiles, and that one has {tiles}. Type one for each letter.")
    };
    let (mut rows, mut begun) = (Vec::new(), Vec::new());
    for group in typed
        .to_lowercase()
        .split(|c: char| c == ',' || c.is_whitespace())
    {
        if group == WON && begun.is_empty() {
            rows.push(Mark::Won);
            continue;
        }
        let more = tiles_in(kinds, group)?;
        // A group that runs over the end of a row means that some row is too short.
        if !begun.is_empty() && begun.len() + more.len() > length {
            return wrong_length(begun.len());
        }
        if more.len() > length && more.len() % length > 0 {
            return wrong_length(more.len());
        }
        begun.extend(more);
        if begun.len() % length == 0 {
            rows.extend(
                std::mem::take(&mut begun)
                    .chunks(length)
                    .map(|row| Mark::Tiles(row.to_vec())),
            );
        }
    }
    if rows.is_empty() || !begun.is_empty() {
        return wrong_length(begun.len());
    }
    Ok(rows)
}

/// Keys, signs, numbers from 0, squares of either palette, and chats' names for those squares.
fn tiles_in(kinds: &[TileKind], text: &str) -> Result<Vec<u8>> {
    // One palette's square may be another tile's in the other, so a row is read in one alone.
    let read = |palette| tiles_shown_in(palette, kinds, text);
    read(Palette::Standard).or_else(|error| read(Palette::HighContrast).or(Err(error)))
}

fn tiles_shown_in(palette: Palette, kinds: &[TileKind], mut text: &str) -> Result<Vec<u8>> {
    let mut tiles = Vec::new();
    while let Some(first) = text.chars().next() {
        let shortcode = text.strip_prefix(':').and_then(|rest| rest.split_once(':'));
        let spelling;
        (spelling, text) =
            text.split_at(shortcode.map_or(first.len_utf8(), |(name, _)| name.len() + 2));
        let name =
            shortcode.and_then(|(name, _)| name.split(['_', '-']).find(|part| *part != "large"));
        let colour = match name.unwrap_or(spelling) {
            // Variation selectors and zero-width spaces come along with pasted squares.
            "\u{fe0f}" | "\u{fe0e}" | "\u{200b}" => continue,
            "." | "-" | "_" | "⬜" | "black" | "white" => Some(Colour::Grey),
            other => Colour::ALL
                .iter()
                .find(|row| row.1 == other || row.2 == other)
                .map(|row| row.0),
        };
        let tile = (kinds
            .iter()
            .position(|kind| kind.key == first || kind.sign == first))
        .or_else(|| {
            first
                .to_digit(10)
                .map(|digit| digit as usize)
                .filter(|&tile| tile < kinds.len())
        })
        .or_else(|| (kinds.iter()).position(|kind| Some(palette.shown(kind.colour)) == colour));
        match tile {
            Some(tile) => tiles.push(tile as u8),
            None => fail!(
                "`{spelling}` is not a tile. {}",
                Marks::Tiles(kinds.to_vec()).how_to_type()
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
        let marks = Marks::wordle();
        let Marks::Tiles(kinds) = &marks else {
            unreachable!()
        };
        let rows = rows_in(kinds, text, 5)?;
        Ok(rows
            .iter()
            .map(|row| marks.written(row))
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
        assert_eq!(
            read("bbbbb, g g g g g Won").as_deref(),
            Ok("bbbbb ggggg won")
        );
    }

    #[test]
    fn a_short_row_does_not_borrow_from_the_next() {
        for (typed, cause) in [
            ("bbbb gggggg", "has 4 tiles"),
            ("bbbbbb", "has 6 tiles"),
            ("bbrbb", "`r` is not a tile"),
        ] {
            assert!(
                read(typed).unwrap_err().to_string().contains(cause),
                "{typed}"
            );
        }
    }

    #[test]
    fn counts_are_read_by_their_numbers_names_or_squares() {
        let counter = |colour: Colour| Counter {
            one: colour.name().into(),
            many: colour.name().into(),
            colour,
        };
        let marks = Marks::Counts(
            [Colour::Green, Colour::Yellow, Colour::Grey]
                .map(counter)
                .into(),
        );
        let mark = Mark::Counts(vec![3, 0, 2]);
        for typed in [
            "3 0 2",
            "3,0",
            "302",
            "30",
            "3 Green, 0 yellow, 2 grey",
            "🟩🟩🟩⬛⬛",
        ] {
            assert!(marks.spells(typed, &mark), "{typed}");
        }
        for typed in ["3", "0 3 2", "3 grey, 0 yellow, 2 green", ""] {
            assert!(!marks.spells(typed, &mark), "{typed}");
        }
        assert_eq!(marks.unwritten(&marks.written(&mark), 5), Ok(mark));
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
