//! The menu of games.

use super::pen::Pen;
use super::picture::{Align, Picture};
use super::tile::{Face, Size, Tile, Tiler};
use crate::engine::{Colour, Tone};
use crate::terminal::board::keys::Press;
use crate::terminal::board::state::Menu;

const NAME: [(&str, Colour); 6] = [
    ("W", Colour::Green),
    ("O", Colour::Green),
    ("R", Colour::Green),
    ("D", Colour::Green),
    ("S", Colour::Yellow),
    ("H", Colour::Yellow),
];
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
    let tiler = [size, Size::Large]
        .into_iter()
        .find_map(|size| Tiler::new(pen, size, NAME.iter().map(|tile| tile.0)));
    let tiles = NAME
        .iter()
        .filter_map(|&(letter, colour)| Some(tiler?.draw(Tile::new(letter, Face::Filled(colour)))));
    let name = Picture::row(tiles, 1, Align::Start);

    let games = menu
        .offers
        .iter()
        .map(|offer| pen.text(Tone::Plain, &offer.game).width)
        .max()
        .unwrap_or(0);
    let (mut lines, mut chosen) = (Vec::new(), 0);
    for (index, offer) in menu.offers.iter().enumerate() {
        let is_first = index == 0 || menu.offers[index - 1].section != offer.section;
        let mut heading = pen
            .text(Tone::Faint, if is_first { offer.section } else { "" })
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
        lines.push(
            Picture::line([heading, game, pen.text(aside, &about)]).on_click(Press::Offer(index)),
        );
    }
    let (list, room) = (Picture::lines(lines), height - name.height - 2);
    let top = chosen
        .saturating_sub(room / 2)
        .min(list.height.saturating_sub(room));
    let more = pen.text(
        Tone::Faint,
        if top + room < list.height {
            "↓ more"
        } else {
            ""
        },
    );
    Picture::column(
        [
            name,
            Picture::column([list.window(top, room), more], 0, Align::Centre),
        ],
        1,
        Align::Centre,
    )
}
