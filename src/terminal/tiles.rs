//! Drawing boards and keyboards, with colour or with marks.

use unicode_width::UnicodeWidthStr;

use super::draw::{space, width};
use crate::engine::{Grid, Line, Row, Tone};
use crate::solver::Tile;

const BETWEEN_BOARDS: usize = 3;

/// `grids` side by side, wrapped to `room` columns. Tiles lose their padding if that saves a wrap.
pub fn grids(grids: &[Grid], colour: bool, room: usize) -> Vec<Line> {
    let letters = grids.iter().flat_map(|grid| grid.rows.iter().flatten());
    let letter_width = letters.map(|(letter, _)| letter.width()).max().unwrap_or(1);
    let draw_all = |padded| {
        grids
            .iter()
            .map(|grid| panel(grid, colour, padded, letter_width))
            .collect::<Vec<_>>()
    };
    let cell_of = |panels: &[Vec<Line>]| {
        panels.iter().flatten().map(width).max().unwrap_or(0) + BETWEEN_BOARDS
    };
    let mut panels = draw_all(colour);
    if cell_of(&panels) * panels.len() > room + BETWEEN_BOARDS {
        panels = draw_all(false);
    }
    let cell = cell_of(&panels);
    let most_abreast = ((room + BETWEEN_BOARDS) / cell).max(1);
    let abreast = panels
        .len()
        .div_ceil(panels.len().div_ceil(most_abreast).max(1))
        .max(1);
    let bands = panels.chunks(abreast).map(|band| {
        let height = band.iter().map(Vec::len).max().unwrap_or(0);
        let part = |panel: &Vec<Line>, row: usize| {
            let mut part = panel.get(row).cloned().unwrap_or_default();
            part.push(space(cell - width(&part)));
            part
        };
        (0..height)
            .map(|row| band.iter().flat_map(|panel| part(panel, row)).collect())
            .collect::<Vec<Line>>()
    });
    bands.collect::<Vec<_>>().join(&Line::new())
}

fn panel(grid: &Grid, colour: bool, padded: bool, letter_width: usize) -> Vec<Line> {
    let margin = if padded { " " } else { "" };
    let tile = |text: &str| {
        format!(
            "{margin}{text}{}{margin}",
            " ".repeat(letter_width.saturating_sub(text.width()))
        )
    };
    let caption = |tone, text: &String| (!text.is_empty()).then(|| vec![(tone, text.clone())]);
    let mut lines: Vec<Line> = caption(Tone::Strong, &grid.title).into_iter().collect();
    for (index, row) in grid.rows.iter().enumerate() {
        lines.push(
            row.iter()
                .map(|(letter, kind)| (kind.map_or(Tone::Strong, Tone::Tile), tile(letter)))
                .collect(),
        );
        // Colour says it all, but the marks under the latest row teach how feedback is typed.
        let is_latest = index + 1 == grid.rows.len() && grid.title.is_empty();
        let marks: Option<Line> = row
            .iter()
            .map(|(_, kind)| kind.map(|kind| (Tone::Faint, tile(kind.mark()))))
            .collect();
        lines.extend(marks.filter(|_| !colour || is_latest));
    }
    lines.extend(caption(Tone::Faint, &grid.footer));
    lines
}

/// Rows of keys; one that is ruled out is a dot. Without colour, `[A]` is in place and `(A)` in the word.
pub fn keyboard(rows: &[Row], colour: bool) -> Vec<Line> {
    let key = |(letter, tile): &(String, Option<Tile>)| match tile {
        None => (Tone::Plain, format!(" {letter} ")),
        Some(Tile::Absent) => (Tone::Faint, format!(" {:1$} ", ".", letter.width())),
        Some(tile) if colour => (Tone::Tile(*tile), format!(" {letter} ")),
        Some(Tile::Correct) => (Tone::Plain, format!("[{letter}]")),
        Some(Tile::Misplaced) => (Tone::Plain, format!("({letter})")),
    };
    rows.iter()
        .enumerate()
        .map(|(index, row)| {
            [space(index % 3)]
                .into_iter()
                .chain(row.iter().map(key))
                .collect()
        })
        .collect()
}
