//! A game's [`View`] as the blocks of a scrolling transcript.

use unicode_width::UnicodeWidthStr;

use super::letters::{self, padded};
use super::round::{Round, Verdict};
use crate::engine::{
    Block, BoardState, Captioned, Facts, Gallows, Grid, Line, Marks, Options, Part, Role, Slot,
    Status, Tone, View,
};
use crate::prose::{count, listed, percent};
use crate::words::WordSet;

/// This many candidates are listed after each feedback, unasked.
const FEW: usize = 10;
/// How many candidates are shown unless all are asked for.
const SCREENFUL: usize = 120;
/// With more boards than this, solved ones are left out during play to save the screen.
const BOARDS_ALWAYS_DRAWN: usize = 4;
/// A mask wider than this is broken between words.
const MASK_WIDTH: usize = 76;

/// Why a game is being drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// It has just begun.
    Opening,
    /// A move has just been played or judged.
    Move,
    /// The player is looking again.
    Look,
}

/// The whole of `round`. It is `guided` if questions, not commands, drive it.
pub fn of(round: &Round, occasion: Occasion, guided: bool, settings: &Options) -> Vec<Block> {
    if round.status() != Status::Playing && round.framing().verdict == Verdict::Withheld {
        return Vec::new();
    }
    let mut view = round.view(settings);
    if view.is_unfamiliar {
        let (goal, game) = (view.goal.trim_end_matches('.'), &round.setup().game);
        view.goal = format!("{goal}; `help {game}` gives the rules.");
    }
    let (playing, pending) = (round.status() == Status::Playing, round.pending().is_some());
    let faint = |text: &String| (!text.is_empty()).then(|| Block::Text(Tone::Faint, text.clone()));
    let mut blocks = Vec::new();
    match view.grids() {
        [] if pending => return vec![Block::text(view.request)],
        [_, ..] if round.history().is_empty() && round.known().is_empty() && !pending => {
            let request = match guided
                && round.setup().takes_feedback()
                && view.marks == Some(Marks::wordle())
            {
                true => {
                    "Feedback is ^ for the right place, > for the wrong place and x for absent."
                }
                false => &view.request,
            };
            blocks.extend((round.caption().iter()).map(|line| Block::Picture(vec![line.clone()])));
            let opening = format!("{} {request}", view.goal);
            blocks.extend(
                (playing && !opening.trim().is_empty()).then(|| Block::text(opening.trim())),
            );
        }
        [grid] if is_in_lines(&view, guided) => blocks = guided_turn(round, &view, grid, occasion),
        _ => {
            let verdict = view.verdict.clone().filter(|_| occasion == Occasion::Move);
            blocks.extend(verdict.map(|(tone, text)| Block::Text(tone, text)));
            for part in &view.parts {
                match part {
                    Part::Grids(grids) => blocks.extend(boards(round, grids)),
                    Part::Mask(_) => blocks.extend([Block::Gap, block(part, settings), Block::Gap]),
                    _ => blocks.push(block(part, settings)),
                }
            }
            let has_recap = view.parts.iter().any(|part| matches!(part, Part::Recap(_)));
            match view.keyboard.clone() {
                _ if !playing => {}
                _ if pending => blocks.extend(faint(&view.request)),
                _ if round.setup().takes_feedback() && view.marks.is_some() => {
                    blocks.extend(what_fits(&round.position().facts()).map(Block::text))
                }
                Some(keyboard) if !has_recap => {
                    blocks.extend([Block::Gap, Block::Keyboard(keyboard)])
                }
                _ => {}
            }
            if playing && occasion == Occasion::Opening && !guided {
                blocks.extend(faint(&view.goal).into_iter().chain(faint(&view.request)));
            }
        }
    }
    blocks.extend(
        round
            .ending(&view)
            .map(|(tone, text)| Block::Text(tone, text)),
    );
    blocks
}

/// One part, whatever stands around it.
pub fn block(part: &Part, settings: &Options) -> Block {
    let uncaptioned = |grid: &Grid| Captioned {
        title: String::new(),
        grid: grid.clone(),
        footer: String::new(),
    };
    match part {
        Part::Grids(grids) => Block::Grids(grids.iter().map(uncaptioned).collect()),
        Part::Tiles(rows) => Block::Tiles(rows.clone()),
        Part::Cells(cells) => Block::Cells(cells.clone()),
        Part::Abreast(parts) => {
            Block::Abreast(parts.iter().map(|part| block(part, settings)).collect())
        }
        Part::Mask(_) => Block::Picture(
            plain_lines(part)
                .into_iter()
                .map(|line| vec![(Tone::Strong, line)])
                .collect(),
        ),
        Part::Gallows(gallows) => Block::picture(gallows.lines(Gallows::is_gentle(settings))),
        Part::Meter(meter) => Block::Meter(meter.clone()),
        Part::Words(words) => Block::Columns(words.clone()),
        Part::Line(line) => Block::Picture(vec![line.clone()]),
        Part::Recap(text) => Block::text(text),
    }
}

/// What a part says in letters, for programs.
pub fn plain_lines(part: &Part) -> Vec<String> {
    match part {
        Part::Grids(_) | Part::Gallows(_) => Vec::new(),
        Part::Tiles(rows) => rows
            .iter()
            .map(|row| row.iter().map(|cell| &*cell.text).collect())
            .collect(),
        Part::Cells(cells) => {
            let text =
                |slot: &Option<Slot>| slot.as_ref().map_or(".", |slot| &slot.tile.text).to_owned();
            let line = |row: &Vec<_>| row.iter().map(text).collect::<Vec<_>>().join(" ");
            cells.rows.iter().map(line).collect()
        }
        Part::Abreast(parts) => {
            let pieces: Vec<_> = parts.iter().flat_map(plain_lines).collect();
            let pieces: Vec<_> = pieces.iter().map(|piece| piece.trim()).collect();
            vec![pieces.join(" ")]
        }
        Part::Mask(mask) => mask.lines(MASK_WIDTH),
        Part::Meter(meter) => vec![format!("{} {}/{}", meter.label, meter.value, meter.most)],
        Part::Words(words) => vec![words.join(" ")],
        Part::Line(line) => vec![line.iter().map(|(_, text)| &**text).collect()],
        Part::Recap(text) => vec![text.clone()],
    }
}

/// `words` in columns: `all` of them, or a screenful of the likeliest.
pub fn columns(words: &WordSet, all: bool) -> Vec<Block> {
    let lexicon = words.lexicon();
    let mut ids = words.likeliest(if all { usize::MAX } else { SCREENFUL });
    ids.sort_unstable();
    let capitals = |&id| lexicon.language().uppercase(lexicon.spelling(id));
    listing(ids.iter().map(capitals).collect(), words.len())
}

/// The same, likeliest first and with their chances, unless all are equally likely.
pub fn with_chances(words: &WordSet, all: bool) -> Vec<Block> {
    let chances = words.chances();
    if chances.first().map(|first| first.1) == chances.last().map(|last| last.1) {
        return columns(words, all);
    }
    let language = words.lexicon().language();
    let shown = (chances.iter()).take(if all { usize::MAX } else { SCREENFUL / 2 });
    let item = |&(word, chance): &(&str, f64)| {
        format!("{} {:>5}", language.uppercase(word), percent(chance))
    };
    listing(shown.map(item).collect(), words.len())
}

/// The words that are `shown`, and how many more there are of the `total`.
fn listing(shown: Vec<String>, total: usize) -> Vec<Block> {
    let more = (total > shown.len()).then(|| {
        let more = count(total - shown.len(), "more word");
        let text = format!("and {more}; `candidates --all` shows them.");
        Block::Text(Tone::Faint, text)
    });
    [Block::Columns(shown)].into_iter().chain(more).collect()
}

fn boards(round: &Round, grids: &[Grid]) -> Vec<Block> {
    if let [_] = grids {
        return vec![block(&Part::Grids(grids.to_vec()), &Options::default())];
    }
    let is_crowded = round.status() == Status::Playing && grids.len() > BOARDS_ALWAYS_DRAWN;
    let known = round.position().facts().boards;
    let (mut drawn, mut solved, mut hidden) = (Vec::new(), Vec::new(), 0);
    for (index, grid) in grids.iter().enumerate() {
        let title = format!("#{}", index + 1);
        let footer = match (grid.state, known.get(index)) {
            (BoardState::Hidden, _) => {
                hidden += 1;
                continue;
            }
            (BoardState::Solved, _) if is_crowded => {
                solved.push(title);
                continue;
            }
            (BoardState::Solved, _) => "solved".to_owned(),
            (BoardState::Open, Some(board)) if round.setup().role == Role::Assist => {
                format!("{} fit", board.candidates.len())
            }
            (BoardState::Open, _) => String::new(),
        };
        drawn.push(Captioned {
            title,
            grid: grid.clone(),
            footer,
        });
    }
    let solved = (!solved.is_empty()).then(|| format!("Solved: {}.", listed(&solved, "and")));
    let hidden = (hidden > 0).then(|| format!("{} still hidden.", count(hidden, "board")));
    let notes = solved
        .into_iter()
        .chain(hidden)
        .map(|note| Block::Text(Tone::Faint, note));
    [Block::Grids(drawn)].into_iter().chain(notes).collect()
}

fn what_fits(facts: &Facts) -> Option<String> {
    let [board] = &facts.boards[..] else {
        return None;
    };
    let words = || {
        board
            .candidates
            .lexicon()
            .language()
            .uppercase(&board.candidates.iter().collect::<Vec<_>>().join(" "))
    };
    Some(match board.candidates.len() {
        0 => "No listed word fits.".to_owned(),
        1 => format!("1 word fits: {}", words()),
        many @ ..=FEW => format!("{many} words fit: {}", words()),
        many => format!("{} fit.", count(many, "word")),
    })
}

/// Whether a guess is a line of text, under which its feedback is typed.
fn is_in_lines(view: &View, guided: bool) -> bool {
    guided && matches!(view.marks, Some(Marks::Tiles(_)))
}

/// The guided game's question for feedback: `Feedback: `, as wide as the `Guess N = ` above it.
pub fn feedback_question(turn: usize) -> String {
    padded("Feedback: ", guess_label(turn).len())
}

fn guess_label(turn: usize) -> String {
    format!("Guess {turn} = ")
}

fn guided_turn(round: &Round, view: &View, grid: &Grid, occasion: Occasion) -> Vec<Block> {
    let (helping, pending) = (round.setup().takes_feedback(), round.pending().is_some());
    let mut blocks = Vec::new();
    if !helping || pending || occasion != Occasion::Move {
        blocks.push(Block::Picture(guided_rows(grid, pending)));
    }
    if pending {
        return blocks;
    }
    let candidates =
        Some(round.position().candidates()).filter(|_| helping && round.status() != Status::Won);
    blocks.push(Block::Gap);
    if let Some(candidates) = &candidates {
        blocks.push(Block::Text(Tone::Strong, "Valid Word(s) Found:".to_owned()));
        blocks.extend(columns(candidates, false));
        blocks.extend(candidates.is_empty().then(|| Block::text("None.")));
        blocks.push(Block::Gap);
    }
    let summaries = view
        .keyboard
        .iter()
        .map(letters::map)
        .chain(candidates.iter().map(letters::most_common_lines));
    blocks.extend(summaries.flat_map(|block| [block, Block::Gap]));
    blocks
}

/// Every guess; the last has its feedback under it, and the others have theirs beside them.
fn guided_rows(grid: &Grid, pending: bool) -> Vec<Line> {
    let mut lines = Vec::new();
    for (row, turn) in grid.rows.iter().zip(1..) {
        let letters: String = row.cells.iter().map(|cell| &*cell.text).collect();
        let signs = (row.cells.iter()).filter_map(|cell| {
            Some((
                Tone::Tile(cell.colour?),
                padded(&cell.sign?.to_string(), cell.text.width()),
            ))
        });
        let mut line = vec![(Tone::Plain, guess_label(turn) + letters.as_str())];
        if turn < grid.rows.len() {
            line.push((Tone::Plain, "   ".to_owned()));
        } else if !pending {
            lines.push(std::mem::replace(
                &mut line,
                vec![(Tone::Plain, feedback_question(turn))],
            ));
        }
        line.extend(signs);
        lines.push(line);
    }
    lines
}
