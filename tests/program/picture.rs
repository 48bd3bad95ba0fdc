//! The README's picture: a game that is really played on the board, and its screen drawn as SVG.

use std::fmt::Write;
use std::path::Path;

use vt100::{Cell, Color};

use crate::common::Sandbox;
use crate::common::terminal::Terminal;

const SCREEN: (u16, u16) = (104, 35);
/// A cell's width and height, and the margin round the screen.
const CELL: (u16, u16) = (9, 18);
const MARGIN: u16 = 14;
const BACKGROUND: &str = "#14171e";

#[test]
#[ignore = "searches the whole dictionary; `SNAPSHOTS=overwrite` redraws the picture"]
fn the_readme_shows_a_real_game() {
    let shell = Sandbox::default();
    let size = format!("stty cols {} rows {}", SCREEN.0, SCREEN.1);
    let mut terminal = shell.terminal_after(&size, &["play", "--assist"], &[]);
    terminal.set_columns(SCREEN.0).wait_for("Esc leave");
    let is_ready = |screen: &str| screen.contains("guess 3/6") && screen.contains("Guesses");
    terminal
        .press("slatebbybg\rcornybbybb\r")
        .wait_until(is_ready);
    // The help page has gone only when the frame before it is whole again.
    terminal
        .press("\t?")
        .wait_for("Esc back")
        .press(" ")
        .wait_for("Esc leave");
    let picture = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/board.svg");
    snapbox::assert_data_eq!(
        svg(&terminal),
        snapbox::Data::read_from(&picture, None).raw()
    );
}

fn svg(terminal: &Terminal) -> String {
    let (width, height) = (
        SCREEN.0 * CELL.0 + 2 * MARGIN,
        SCREEN.1 * CELL.1 + 2 * MARGIN,
    );
    // One path for each colour, so that no seams show between the cells of a tile.
    let mut fills = std::collections::BTreeMap::<(bool, String), String>::new();
    let mut rest = String::new();
    for (row, column) in
        (0..SCREEN.1).flat_map(|row| (0..SCREEN.0).map(move |column| (row, column)))
    {
        let cell = terminal.cells().cell(row, column).unwrap();
        let (x, y, (w, h)) = (MARGIN + column * CELL.0, MARGIN + row * CELL.1, CELL);
        let (front, back) = colours(cell);
        let mut fill = |is_front, colour: &str, top: u16, height: u16| {
            let path = fills.entry((is_front, colour.to_owned())).or_default();
            write!(path, "M{x} {}h{w}v{height}h-{w}z", y + top).unwrap();
        };
        if back != BACKGROUND {
            fill(false, &back, 0, h);
        }
        let (middle, centre, half) = (y + h / 2, x + w / 2, w / 2);
        let (right, bottom) = (x + w, y + h);
        let mut stroke = |path: String, width| {
            writeln!(
                rest,
                r#"<path d="{path}" stroke="{front}" stroke-width="{width}" fill="none"/>"#
            )
            .unwrap()
        };
        match cell.contents() {
            "" | " " => {}
            "█" => fill(true, &front, 0, h),
            "▀" => fill(true, &front, 0, h / 2),
            "▄" => fill(true, &front, h / 2, h / 2),
            "─" => stroke(format!("M{x} {middle}H{right}"), 1),
            "━" => stroke(format!("M{x} {middle}H{right}"), 4),
            "│" => stroke(format!("M{centre} {y}V{bottom}"), 1),
            "╭" => stroke(
                format!(
                    "M{centre} {bottom}V{}Q{centre} {middle} {right} {middle}",
                    middle + half
                ),
                1,
            ),
            "╮" => stroke(
                format!(
                    "M{centre} {bottom}V{}Q{centre} {middle} {x} {middle}",
                    middle + half
                ),
                1,
            ),
            "╰" => stroke(
                format!(
                    "M{centre} {y}V{}Q{centre} {middle} {right} {middle}",
                    middle - half
                ),
                1,
            ),
            "╯" => stroke(
                format!(
                    "M{centre} {y}V{}Q{centre} {middle} {x} {middle}",
                    middle - half
                ),
                1,
            ),
            text => {
                let weight = if cell.bold() {
                    r#" font-weight="bold""#
                } else {
                    ""
                };
                let text = text.replace('&', "&amp;").replace('<', "&lt;");
                writeln!(
                    rest,
                    r#"<text x="{x}" y="{}" fill="{front}"{weight}>{text}</text>"#,
                    bottom - 4
                )
                .unwrap();
            }
        }
    }
    let fills: String = (fills.iter())
        .map(|((_, colour), path)| format!("<path fill=\"{colour}\" d=\"{path}\"/>\n"))
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"15\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"{BACKGROUND}\"/>\n{fills}{rest}</svg>\n"
    )
}

/// A cell's text and background, in a dark theme.
fn colours(cell: &Cell) -> (String, String) {
    let shade = |colour, default: &str| {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let [red, green, blue] = match colour {
            Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
            Color::Idx(cube @ 16..) => [36, 6, 1].map(|unit| level((cube - 16) / unit % 6)),
            // Of the theme's own colours, this screen has only green.
            Color::Idx(_) => [0x3f, 0xb9, 0x50],
            _ => return default.to_owned(),
        };
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    (
        shade(
            cell.fgcolor(),
            if cell.dim() { "#7d8590" } else { "#e6edf3" },
        ),
        shade(cell.bgcolor(), BACKGROUND),
    )
}
