//! Colours, and keeping users' text from acting on the terminal.

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::engine::{Palette, Tone};
use crate::prose::harmless;
use crate::solver::Tile;

/// How text is coloured, if at all.
#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: bool,
    pub palette: Palette,
}

impl Ink {
    /// `text` in `tone`, safe to print.
    pub fn paint(self, tone: Tone, text: &str) -> String {
        let text = harmless(text);
        match self.style(tone) {
            style if self.colour && !text.is_empty() => format!("{style}{text}{style:#}"),
            _ => text,
        }
    }

    fn style(self, tone: Tone) -> Style {
        let on = |back, front| Ansi256Color(front).on(Ansi256Color(back)).bold();
        let (black, white) = (16, 231);
        match (tone, self.palette) {
            (Tone::Plain, _) => Style::new(),
            (Tone::Strong, _) => Style::new().bold(),
            (Tone::Faint, _) => Style::new().dimmed(),
            (Tone::Good, Palette::Standard) => AnsiColor::Green.on_default().bold(),
            (Tone::Good, Palette::HighContrast) => AnsiColor::Cyan.on_default().bold(),
            (Tone::Bad, _) => AnsiColor::Red.on_default().bold(),
            (Tone::Tile(Tile::Absent), _) => on(239, white),
            (Tone::Tile(Tile::Misplaced), Palette::Standard) => on(220, black),
            (Tone::Tile(Tile::Correct), Palette::Standard) => on(28, white),
            (Tone::Tile(Tile::Misplaced), Palette::HighContrast) => on(117, black),
            (Tone::Tile(Tile::Correct), Palette::HighContrast) => on(208, black),
        }
    }
}
