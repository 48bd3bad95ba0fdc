//! Drawing boards and keyboards, with colour or with marks.

use unicode_width::UnicodeWidthStr;

use super::draw::{space, width};
use crate::engine::{
    Beside, Captioned, Cell, Cells, Colour, Key, KeyState, Keyboard, Line, Meter, Place, Tone,
    Written,
};

const BETWEEN_BOARDS: usize = 3;
const METER_WIDTH: usize = 20;

/// What stands round a tile's letter, and between two tiles.
#[derive(Clone, Copy)]
struct Spacing {
    margin: &'static str,
    gap: usize,
}

impl Spacing {
    /// The roomiest first. Without colour there are no tiles to set apart, and only the last is used.
    const ALL: [Self; 3] = [
        Self {
            margin: " ",
            gap: 1,
        },
        Self {
            margin: " ",
            gap: 0,
        },
        Self { margin: "", gap: 0 },
    ];
}

/// `grids` side by side, wrapped to `room` columns. Tiles close up if that saves a wrap.
pub fn grids(grids: &[Captioned], colour: bool, room: usize) -> Vec<Line> {
    let cells = grids
        .iter()
        .flat_map(|board| &board.grid.rows)
        .flat_map(|row| &row.cells);
    let letter_width = cells.map(|cell| cell.text.width()).max().unwrap_or(1);
    let spacings = &Spacing::ALL[if colour { 0 } else { Spacing::ALL.len() - 1 }..];
    let draw_all = |&spacing| {
        grids
            .iter()
            .map(|grid| panel(grid, colour, spacing, letter_width))
            .collect()
    };
    abreast(spacings.iter().map(draw_all), room)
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

fn panel(board: &Captioned, colour: bool, spacing: Spacing, letter_width: usize) -> Vec<Line> {
    let Spacing { margin, gap } = spacing;
    let spaced = |tiles: Line| {
        let tiles: Vec<_> = tiles.into_iter().map(|tile| vec![tile]).collect();
        tiles.join(&space(gap))
    };
    let tile = |text: &str| {
        format!(
            "{margin}{text}{}{margin}",
            " ".repeat(letter_width.saturating_sub(text.width()))
        )
    };
    let caption = |tone, text: &String| (!text.is_empty()).then(|| vec![(tone, text.clone())]);
    let mut lines: Vec<Line> = caption(Tone::Strong, &board.title).into_iter().collect();
    for (index, row) in board.grid.rows.iter().enumerate() {
        let letters = row.cells.iter().map(|cell| {
            (
                cell.colour.map_or(Tone::Strong, Tone::Tile),
                tile(&cell.text),
            )
        });
        lines.push(
            [
                spaced(letters.collect()),
                beside(&row.beside, row.cells.len(), colour),
            ]
            .concat(),
        );
        // Colour says it all, but the signs under the latest row teach how feedback is typed.
        let is_latest = index + 1 == board.grid.rows.len() && board.title.is_empty();
        let signs: Option<Line> = row
            .cells
            .iter()
            .map(|cell| Some((Tone::Faint, tile(&cell.sign?.to_string()))))
            .collect();
        lines.extend(signs.filter(|_| !colour || is_latest).map(spaced));
    }
    lines.extend(caption(Tone::Faint, &board.footer));
    lines
}

/// What stands beside a row that has this many tiles, and so as many `holes` for pegs.
fn beside(beside: &Beside, holes: usize, colour: bool) -> Line {
    let mut line = vec![space(2)];
    match beside {
        Beside::Nothing => line.clear(),
        Beside::Counts(counts, _) if colour => {
            let tile = |&(kind, count): &(Colour, u32)| {
                [(Tone::Tile(kind), format!(" {count} ")), space(1)]
            };
            line.extend(counts.iter().flat_map(tile));
        }
        Beside::Pegs(counts, text) if colour => {
            let pegs =
                |&(kind, count): &(Colour, u32)| (Tone::Peg(kind), "● ".repeat(count as usize));
            let edge = (Tone::Peg(Colour::Brown), " ".to_owned());
            let spare = holes.saturating_sub(counts.iter().map(|&(_, count)| count as usize).sum());
            let spare = (Tone::Peg(Colour::Brown), "· ".repeat(spare));
            line.extend(
                [edge]
                    .into_iter()
                    .chain(counts.iter().map(pegs))
                    .chain([spare]),
            );
            line.extend([space(2), (Tone::Faint, text.clone())]);
        }
        Beside::Counts(_, text) | Beside::Pegs(_, text) | Beside::Text(text) => {
            line.push((Tone::Plain, text.clone()))
        }
    }
    line
}

/// A tile whose text takes `columns`. Without colour, one that has it stands in brackets.
fn tile(cell: &Cell, columns: usize, colour: bool) -> (Tone, String) {
    let spare = columns.saturating_sub(cell.text.width());
    let (left, right) = (" ".repeat(spare / 2), " ".repeat(spare.div_ceil(2)));
    let text = &cell.text;
    match cell.colour {
        Some(kind) if colour => (Tone::Tile(kind), format!(" {left}{text}{right} ")),
        None | Some(Colour::Grey) => (Tone::Strong, format!(" {left}{text}{right} ")),
        Some(Colour::Yellow) => (Tone::Plain, format!("{left}({text}){right}")),
        Some(_) => (Tone::Plain, format!("{left}[{text}]{right}")),
    }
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
            let drawn = slot.as_ref().map(|slot| tile(&slot.tile, columns, colour));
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
                .flat_map(|cell| [tile(cell, 0, colour), space(1)])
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

/// A keyboard for each open board if there is colour to draw them small, and otherwise one for all.
pub fn keyboards(all: &Keyboard, colour: bool, room: usize) -> Vec<Line> {
    let states = all.keys.first().map_or(&[][..], |key| &key.states);
    if !colour || states.len() < 2 {
        return keyboard(all, colour);
    }
    let panel = |board: usize, gap: usize| {
        let key = |key: &Key| match key.states[board].unwrap_or_default() {
            KeyState::Untried => (Tone::Plain, key.text.clone()),
            KeyState::Tried => (Tone::Faint, key.text.clone()),
            KeyState::Absent => (Tone::Faint, format!("{:1$}", ".", key.text.width())),
            KeyState::Present => (Tone::Tile(Colour::Yellow), key.text.clone()),
            KeyState::Placed => (Tone::Tile(Colour::Green), key.text.clone()),
        };
        let row = |(index, row): (usize, Vec<&Key>)| {
            let keys: Vec<_> = row.into_iter().map(|one| vec![key(one)]).collect();
            [vec![space(index % 3)], keys.join(&space(gap))].concat()
        };
        let title = vec![(Tone::Faint, format!("#{}", board + 1))];
        [title]
            .into_iter()
            .chain(all.rows().into_iter().enumerate().map(row))
            .collect()
    };
    let open = || (0..states.len()).filter(|&board| states[board].is_some());
    abreast(
        [1, 0]
            .into_iter()
            .map(|gap| open().map(|board| panel(board, gap)).collect()),
        room,
    )
}

/// Rows of keys; one that is ruled out is a dot. Without colour, `[A]` is in place and `(A)` in the word.
fn keyboard(keyboard: &Keyboard, colour: bool) -> Vec<Line> {
    // Where keys tell of places, they are drawn for the first that is still in doubt.
    let places = keyboard.keys.first().map_or(0, |key| key.places.len());
    let next =
        (0..places).find(|&place| keyboard.keys.iter().filter(|key| key.places[place]).count() > 1);
    let key = |key: &Key| {
        let letter = &key.text;
        match next
            .and_then(|place| key.state_at(place))
            .unwrap_or(key.state())
        {
            KeyState::Untried => (Tone::Plain, format!(" {letter} ")),
            KeyState::Tried if colour => (Tone::Faint, format!(" {letter} ")),
            KeyState::Tried => (Tone::Plain, format!(" {letter}?")),
            KeyState::Absent => (Tone::Faint, format!(" {:1$} ", ".", letter.width())),
            KeyState::Present if colour => (Tone::Tile(Colour::Yellow), format!(" {letter} ")),
            KeyState::Placed if colour => (Tone::Tile(Colour::Green), format!(" {letter} ")),
            KeyState::Present => (Tone::Plain, format!("({letter})")),
            KeyState::Placed => (Tone::Plain, format!("[{letter}]")),
        }
    };
    let row = |(index, row): (usize, Vec<&Key>)| {
        [space(index % 3)]
            .into_iter()
            .chain(row.into_iter().map(key))
            .collect()
    };
    keyboard.rows().into_iter().enumerate().map(row).collect()
}
