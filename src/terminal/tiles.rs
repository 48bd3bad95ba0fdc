//! Tiles and keys of one line, with colour or with marks, for the transcript and the live board.

use std::iter::{repeat, repeat_n};

use unicode_width::UnicodeWidthStr;

use crate::engine::{
    Beside, Captioned, Cell, Cells, Colour, Key, KeyState, Keyboard, Line, Meter, Place, Tone,
    Written,
};
use crate::prose::harmless;

const BETWEEN_BOARDS: usize = 3;
const METER_WIDTH: usize = 20;

/// The columns that `line` takes.
pub fn width(line: &Line) -> usize {
    line.iter().map(|(_, text)| harmless(text).width()).sum()
}

/// This many columns of nothing.
pub fn space(columns: usize) -> (Tone, String) {
    (Tone::Plain, " ".repeat(columns))
}

/// What stands to the left and the right of a tile's letter.
pub type Edges<'a> = [&'a str; 2];
pub const MARGINS: Edges = [" ", " "];

/// `text` between its `edges`, in the middle of room for a letter of this many `columns`.
pub fn tile(text: &str, columns: usize, [left, right]: Edges<'_>) -> String {
    let spare = columns.saturating_sub(text.width());
    let (before, after) = (" ".repeat(spare / 2), " ".repeat(spare.div_ceil(2)));
    format!("{before}{left}{text}{right}{after}")
}

/// `grids` side by side, wrapped to `room` columns. Tiles close up if that saves a wrap.
pub fn grids(grids: &[Captioned], colour: bool, room: usize) -> Vec<Line> {
    const SPACINGS: [(Edges, usize); 3] = [(MARGINS, 1), (MARGINS, 0), (["", ""], 0)];
    let rows = grids.iter().flat_map(|board| &board.grid.rows);
    let letters = rows.flat_map(|row| &row.cells).map(|it| it.text.width());
    let columns = letters.max().unwrap_or(1);
    let draw =
        |&spacing| Vec::from_iter(grids.iter().map(|it| panel(it, colour, spacing, columns)));
    // Without colour there are no tiles to set apart.
    abreast(
        SPACINGS[if colour { 0 } else { 2 }..].iter().map(draw),
        room,
    )
}

/// The first of these `ways` to draw some panels that fits them side by side; or else the last, wrapped.
fn abreast(ways: impl Iterator<Item = Vec<Vec<Line>>>, room: usize) -> Vec<Line> {
    let (mut panels, mut cell) = (Vec::new(), 1);
    for way in ways {
        cell = way.iter().flatten().map(width).max().unwrap_or(0) + BETWEEN_BOARDS;
        panels = way;
        if cell * panels.len() <= room + BETWEEN_BOARDS {
            break;
        }
    }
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

fn panel(
    board: &Captioned,
    colour: bool,
    (edges, gap): (Edges, usize),
    columns: usize,
) -> Vec<Line> {
    let spaced = |tiles: Line| Vec::from_iter(tiles.chunks(1)).join(&space(gap));
    let caption = |tone, text: &String| (!text.is_empty()).then(|| vec![(tone, text.clone())]);
    let mut lines: Vec<Line> = caption(Tone::Strong, &board.title).into_iter().collect();
    for (index, row) in board.grid.rows.iter().enumerate() {
        let tone = |cell: &Cell| cell.colour.map_or(Tone::Strong, Tone::Tile);
        let letters = (row.cells.iter()).map(|it| (tone(it), tile(&it.text, columns, edges)));
        let mut line = spaced(letters.collect());
        line.push(space(2));
        line.extend(beside(&row.beside, row.cells.len(), colour, false));
        match &row.beside {
            Beside::Nothing => _ = line.pop(),
            Beside::Pegs(_, text) if colour => line.extend([space(2), (Tone::Faint, text.clone())]),
            Beside::Counts(..) if colour => line.push(space(1)),
            _ => {}
        }
        lines.push(line);
        // Colour says it all, but the signs under the latest row teach how feedback is typed.
        let is_latest = index + 1 == board.grid.rows.len() && board.title.is_empty();
        let sign = |cell: &Cell| Some((Tone::Faint, tile(&cell.sign?.to_string(), columns, edges)));
        let signs: Option<Line> = row.cells.iter().map(sign).collect();
        lines.extend(signs.filter(|_| !colour || is_latest).map(spaced));
    }
    lines.extend(caption(Tone::Faint, &board.footer));
    lines
}

/// What stands beside a row that has this many tiles, and so as many `holes` for pegs.
pub fn beside(beside: &Beside, holes: usize, colour: bool, is_tight: bool) -> Line {
    let gap = if is_tight { "" } else { " " };
    match beside {
        Beside::Nothing => Line::new(),
        Beside::Counts(counts, _) if colour => {
            let count =
                |&(kind, count): &(_, u32)| [(Tone::Tile(kind), format!("{gap}{count}{gap}"))];
            Vec::from_iter(counts.iter().map(count)).join(&space(gap.len()))
        }
        Beside::Pegs(counts, _) if colour => {
            let pegs =
                (counts.iter()).flat_map(|&(kind, count)| repeat_n((kind, '●'), count as usize));
            let holes = pegs.chain(repeat((Colour::Brown, '·'))).take(holes);
            let holes = holes.map(|(kind, dot)| (Tone::Peg(kind), format!("{dot}{gap}")));
            let edge = (Tone::Peg(Colour::Brown), gap.to_owned());
            [edge].into_iter().chain(holes).collect()
        }
        Beside::Counts(_, text) | Beside::Pegs(_, text) | Beside::Text(text) => {
            vec![(Tone::Plain, text.clone())]
        }
    }
}

/// A tile that stands alone. Without colour, one that has it stands in brackets.
fn marked(cell: &Cell, columns: usize, colour: bool) -> (Tone, String) {
    let (tone, edges) = match cell.colour {
        Some(kind) if colour => (Tone::Tile(kind), MARGINS),
        None | Some(Colour::Grey) => (Tone::Strong, MARGINS),
        Some(Colour::Yellow) => (Tone::Plain, ["(", ")"]),
        Some(_) => (Tone::Plain, ["[", "]"]),
    };
    (tone, tile(&cell.text, columns, edges))
}

/// A grid to pick from. Its columns and rows are labelled if moves name them.
pub fn cells(cells: &Cells, colour: bool) -> Vec<Line> {
    let texts = cells.slots().map(|(_, slot)| slot.tile.text.width());
    let columns = texts.max().unwrap_or(1).max(1);
    let gap = usize::from(colour && cells.width() * (columns + 3) < 60);
    let pitch = columns + 2 + gap;
    let labelled = cells.written == Written::Places;
    let letter = |column| {
        format!(
            "{:^1$}{2}",
            Place::letter(column),
            columns + 2,
            " ".repeat(gap)
        )
    };
    let letters = (0..cells.width()).map(|column| (Tone::Faint, letter(column)));
    let header = labelled.then(|| [space(3)].into_iter().chain(letters).collect());
    let rows = cells.rows.iter().zip(1..).map(|(row, number)| {
        let mut line = vec![match labelled {
            true => (Tone::Faint, format!("{number:>2} ")),
            false => space((cells.width() - row.len()) * pitch / 2),
        }];
        for slot in row {
            let drawn = slot
                .as_ref()
                .map(|slot| marked(&slot.tile, columns, colour));
            line.extend([drawn.unwrap_or(space(columns + 2)), space(gap)]);
        }
        line
    });
    header.into_iter().chain(rows).collect()
}

/// `pieces` side by side, from the top.
pub fn joined(pieces: impl Iterator<Item = Vec<Line>>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for piece in pieces {
        let indent = lines.iter().map(|line| width(line) + 1).max().unwrap_or(0);
        lines.resize(lines.len().max(piece.len()), Line::new());
        for (line, more) in lines.iter_mut().zip(piece) {
            line.push(space(indent - width(line)));
            line.extend(more);
        }
    }
    lines
}

/// Rows of tiles, centred on one another.
pub fn picture(rows: &[Vec<Cell>], colour: bool) -> Vec<Line> {
    let lines: Vec<Line> = rows
        .iter()
        .map(|row| {
            row.iter()
                .flat_map(|cell| [marked(cell, 0, colour), space(1)])
                .collect()
        })
        .collect();
    let widest = lines.iter().map(width).max().unwrap_or(0);
    let centred = |line: &Line| [vec![space((widest - width(line)) / 2)], line.clone()].concat();
    lines.iter().map(centred).collect()
}

/// A label, a bar and the figures.
pub fn meter(meter: &Meter) -> Line {
    let Meter { label, value, most } = meter;
    let filled = (*value.min(most) as usize * METER_WIDTH).div_ceil((*most as usize).max(1));
    vec![
        (Tone::Strong, format!("{label} ")),
        (Tone::Good, "█".repeat(filled)),
        (Tone::Faint, "░".repeat(METER_WIDTH - filled)),
        (Tone::Plain, format!(" {value}/{most}")),
    ]
}

/// A key, with margins unless it `is_tight`. One that is ruled out is a dot.
/// Without colour, `[A]` is in place and `(A)` in the word.
pub fn key(letter: &str, state: KeyState, colour: bool, is_tight: bool) -> (Tone, String) {
    let margins = if is_tight { ["", ""] } else { MARGINS };
    let (tone, text, edges) = match (state, colour) {
        (KeyState::Untried, _) => (Tone::Plain, letter, margins),
        (KeyState::Absent, _) => (Tone::Faint, ".", margins),
        (KeyState::Tried, true) => (Tone::Faint, letter, margins),
        (KeyState::Present, true) => (Tone::Tile(Colour::Yellow), letter, margins),
        (KeyState::Placed, true) => (Tone::Tile(Colour::Green), letter, margins),
        (KeyState::Tried, false) => (Tone::Plain, letter, [" ", "?"]),
        (KeyState::Present, false) => (Tone::Plain, letter, ["(", ")"]),
        (KeyState::Placed, false) => (Tone::Plain, letter, ["[", "]"]),
    };
    (tone, tile(text, letter.width(), edges))
}

/// A keyboard for each open board if there is colour to draw them small, and otherwise one for all.
pub fn keyboards(all: &Keyboard, colour: bool, room: usize) -> Vec<Line> {
    let rows = |gap, state: &dyn Fn(&Key) -> KeyState, is_tight| {
        let row = |(index, row): (usize, Vec<&Key>)| {
            let keys = (row.iter()).map(|it| [key(&it.text, state(it), colour, is_tight)]);
            [
                vec![space(index % 3)],
                Vec::from_iter(keys).join(&space(gap)),
            ]
            .concat()
        };
        Vec::from_iter(all.rows().into_iter().enumerate().map(row))
    };
    let Some(Key { states, places, .. }) = all.keys.first() else {
        return Vec::new();
    };
    if !colour || states.len() < 2 {
        // Where keys tell of places, they are drawn for the first that is still in doubt.
        let is_in_doubt =
            |&place: &usize| all.keys.iter().filter(|it| it.places[place]).count() > 1;
        let next = (0..places.len()).find(is_in_doubt);
        let state = |key: &Key| next.and_then(|at| key.state_at(at)).unwrap_or(key.state());
        return rows(0, &state, false);
    }
    let panel = |board: usize, gap| {
        let title = vec![(Tone::Faint, format!("#{}", board + 1))];
        let state = |key: &Key| key.states[board].unwrap_or_default();
        [vec![title], rows(gap, &state, true)].concat()
    };
    let open = || (0..states.len()).filter(|&board| states[board].is_some());
    let panels = |gap| open().map(|board| panel(board, gap)).collect();
    abreast([1, 0].into_iter().map(panels), room)
}
