//! The menu of games.

use unicode_width::UnicodeWidthStr;

use super::pen::Pen;
use super::picture::Picture;
use super::tile::{Size, Tiler};
use crate::board::screen::{Face, Menu, Tile};
use crate::board::wording as say;
use crate::engine::{Colour, Tone};

const NAME: [&str; 6] = ["W", "O", "R", "D", "S", "H"];
const SECTION: usize = 12;
/// In a narrower window, the headings stand above their lines and not beside them.
const WIDE: usize = 60;

/// The program's name, and as much of the menu round the chosen line as fits.
pub fn of(pen: Pen, menu: &Menu, (width, height): (usize, usize)) -> Picture {
    let size = match height {
        34.. if width >= WIDE => Size::Huge,
        18.. => Size::Large,
        _ => Size::Small,
    };
    let colour = |at| {
        if at < 4 {
            Colour::Green
        } else {
            Colour::Yellow
        }
    };
    let tiles = Vec::from_iter((0..6).map(|at| Tile::new(NAME[at], Face::Filled(colour(at)))));
    let tiler = |size| Tiler::new(pen, size, NAME.into_iter());
    let name =
        (tiler(size).or(tiler(Size::Large))).map_or_else(Picture::default, |it| it.row(&tiles));

    let games = menu.offers.iter().map(|offer| offer.game.width());
    let games = games.max().unwrap_or(0);
    let (mut lines, mut chosen) = (Vec::new(), 0);
    for (index, offer) in menu.offers.iter().enumerate() {
        let is_first = index == 0 || menu.offers[index - 1].section != offer.section;
        let mut heading = pen
            .text(Tone::Faint, if is_first { &offer.section } else { "" })
            .at_least(SECTION, 1);
        if width < WIDE {
            lines.extend(is_first.then_some(std::mem::take(&mut heading)));
            heading = Picture::default();
        } else if is_first && index > 0 {
            lines.push(Picture::blank(0, 1));
        }
        let (tone, aside, mark) = match index == menu.chosen {
            true => (Tone::Tile(Colour::Green), Tone::Plain, '▸'),
            false => (Tone::Strong, Tone::Faint, ' '),
        };
        if index == menu.chosen {
            chosen = lines.len();
        }
        let game = pen
            .text(tone, &format!("{mark}{} ", offer.game))
            .at_least(games + 3, 1);
        let room = width.saturating_sub(heading.width + game.width + 3);
        let mut about: String = offer.about.chars().take(room).collect();
        if about.len() < offer.about.len() {
            about.pop();
            about.push('…');
        }
        lines.push(Picture::line([heading, game, pen.text(aside, &about)]).on_click(&offer.press));
    }
    let (list, room) = (Picture::lines(lines), height - name.height - 2);
    let top = chosen
        .saturating_sub(room / 2)
        .min(list.height.saturating_sub(room));
    let more = (top + room < list.height).then(|| pen.faint(say::MORE_BELOW, &[]));
    let more = more.unwrap_or(Picture::blank(0, 1));
    Picture::stack([name, Picture::stack([list.window(top, room), more], 0)], 1)
}
