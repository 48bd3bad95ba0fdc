//! The text round a game: its heading, what to do next, and the keys.

use super::pen::Pen;
use super::picture::Picture;
use crate::board::screen::{Action, Content, Game, Guidance, Page};
use crate::board::{Screen, wording as say};
use crate::engine::{Block, Table, TileKind, Tone};
use crate::terminal::board::keys;

/// The title, the caption of a quiz, and the latest clues.
pub fn heading(pen: Pen, game: &Game, width: usize, height: usize) -> Picture {
    let notes = String::from_iter(game.notes.iter().map(|note| format!(" · {note}")));
    let title = pen.line(&vec![
        (Tone::Strong, game.title.clone()),
        (Tone::Faint, notes),
    ]);
    let caption = game.caption.iter().flatten();
    let caption = caption.flat_map(|(tone, text)| pen.wrapped(*tone, text, width));
    let mut clues = pen.wrapped(Tone::Good, &game.clues.join(" "), width);
    clues.retain(|line| line.width > 0);
    clues.drain(..clues.len().saturating_sub(height / 8));
    let lines = [title].into_iter().chain(caption.take(height / 3));
    Picture::stack(lines.chain(clues), 0)
}

pub fn guidance(pen: Pen, guidance: &Guidance, width: usize) -> Vec<Picture> {
    let Guidance { text, legend, .. } = guidance;
    if legend.is_empty() || (guidance.is_familiar && pen.has_colour()) {
        return pen.wrapped(Tone::Faint, text, width);
    }
    // Each kind of tile, with the key that types it or the sign that stands for it.
    let line = |with_meanings: bool| {
        let kind = |kind: &TileKind| {
            let mark = [kind.sign, kind.key][usize::from(pen.has_colour())];
            let mut line = vec![(Tone::Tile(kind.colour), format!(" {mark} "))];
            line.extend(with_meanings.then(|| (Tone::Faint, format!(" {} ", kind.meaning))));
            pen.line(&line)
        };
        let label = pen.text(Tone::Faint, text);
        Picture::spaced([label].into_iter().chain(legend.iter().map(kind)), 1)
    };
    let full = Some(line(true)).filter(|line| line.width <= width);
    Vec::from_iter(full.or_else(|| (!text.is_empty()).then(|| line(false))))
}

/// The keys that matter now, as many as fit; the last two always do.
pub fn keys(pen: Pen, screen: &Screen, width: usize) -> Picture {
    let key = |name: &str, label: &str| {
        Picture::spaced(
            [pen.text(Tone::Strong, name), pen.text(Tone::Faint, label)],
            1,
        )
    };
    let scroll = matches!(screen.content, Content::Page(_))
        .then(|| key("↑↓", &say::SCROLL.text(pen.speech)));
    let action = |it: &Action| key(&keys::name(it, "^", pen.speech), &it.label).on_click(&it.press);
    let mut keys = Vec::from_iter(scroll.into_iter().chain(screen.actions.iter().map(action)));
    loop {
        let roomy = Some(Picture::spaced(keys.clone(), 3)).filter(|it| it.width <= width);
        let line = roomy.unwrap_or_else(|| Picture::spaced(keys.clone(), 2));
        if line.width <= width || keys.len() <= 2 {
            return line;
        }
        keys.remove(keys.len() - 3);
    }
}

pub fn page(pen: Pen, page: &Page, width: usize) -> Picture {
    let row = |action: &Action| {
        vec![
            keys::name(action, "Ctrl-", pen.speech),
            action.label.clone(),
        ]
    };
    let scroll = vec!["PgUp PgDn ← →".to_owned(), say::ON_SCROLL.text(pen.speech)];
    let table = Table::block(&[], page.keys.iter().map(row).chain([scroll]));
    let keys = (!page.keys.is_empty()).then_some([Block::Gap, table]);
    let blocks = page.blocks.iter().chain(keys.iter().flatten());
    Picture::lines(blocks.flat_map(|block| pen.block(block, width)))
}
