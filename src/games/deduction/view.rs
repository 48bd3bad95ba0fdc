//! What a game of deduction looks like: its boards, and what the keyboard can tell without a list.

use std::collections::{BTreeMap, BTreeSet};

use super::board::Board;
use super::loose::written;
use super::rule::{MarkedBy, pattern};
use super::state::DeductionPosition;
use crate::engine::{
    Beside, BoardState, Cell, Colour, Grid, Key, KeyState, Keyboard, Mark, Marks, Part, Role, Row,
    Scene, Status, Tone, View,
};
use crate::games::alphabet::{capital, keys};
use crate::prose::count;
use crate::solver::{Mode, Pattern, Tile};
use crate::words::{Letter, Word};

/// The whole game.
pub fn of(state: &DeductionPosition, scene: &Scene<'_>) -> View {
    let rule = &state.rules.judge.rule;
    let grids = || {
        (0..state.boards.len())
            .map(|index| grid(state, index, scene.pending))
            .collect()
    };
    let mut parts = match rule.view.as_ref().map(|view| view(scene.history)) {
        None => vec![Part::Grids(grids())],
        Some(Ok(parts)) => parts,
        Some(Err(fault)) => fault.to_string().lines().map(Part::text).collect(),
    };
    let target = state
        .rules
        .target
        .map(|target| state.capitals(&state.rules.judge.word(target)));
    let keyboard = keyboard(state);
    if scene.status == Status::Playing && !state.guesses.is_empty() {
        let reminder = target
            .as_ref()
            .map(|target| format!("Corner it into {target}."));
        parts.extend(
            reminder
                .or_else(|| ranges(&keyboard))
                .map(|text| Part::Line(vec![(Tone::Faint, text)])),
        );
    }
    for (index, board) in state.open_boards() {
        let known = Some(board.known.given()).filter(|known| !known.is_empty());
        let line = known.map(|known| format!("{}Known: {}", state.on_board(index), written(known)));
        parts.extend(line.map(|text| Part::Line(vec![(Tone::Faint, text)])));
    }
    let each = if state.open_boards().count() > 1 {
        ", for each unsolved board"
    } else {
        ""
    };
    let request = match (scene.role, scene.pending) {
        (Role::Assist, Some(_)) if rule.is_wordle() => {
            let each = each.replace("for", "a row for");
            format!("Now its feedback{each}: g for green, y for yellow, b for grey.")
        }
        (Role::Assist, Some(_)) => format!("Now its feedback{each}. {}", rule.marks.how_to_type()),
        (Role::Assist, None) => {
            "Type your guess and then its feedback, or ask for a `hint`.".to_owned()
        }
        (Role::Start, _) if state.rules.own_words => "Type a guess.".to_owned(),
        (Role::Start, _) => "Type a word to guess it.".to_owned(),
    };
    View {
        parts,
        keyboard: Some(keyboard),
        marks: Some(rule.marks.clone()),
        goal: goal(state, target.as_deref()),
        is_unfamiliar: state.rules.own_words || !rule.is_wordle(),
        request,
        verdict: None,
        ending: target
            .filter(|_| state.lost_target().is_some())
            .map(|target| format!("You lost: that rules out {target}.")),
    }
}

fn goal(state: &DeductionPosition, target: Option<&str>) -> String {
    let rules = &state.rules;
    let secrets = match (
        state.boards.len(),
        rules.judge.length.filter(|_| !rules.own_words),
    ) {
        (1, Some(length)) => format!("a word of {}", count(length, "letter")),
        (1, None) => "the secret".to_owned(),
        (boards, Some(length)) => format!("{boards} words of {}", count(length, "letter")),
        (boards, None) => format!("{boards} secrets"),
    };
    let aim = target.map_or(format!("Find {secrets}"), |target| {
        format!("Corner the word into {target}, without ever ruling that out")
    });
    let limit = rules
        .limit
        .map(|limit| format!(" in {}", count(limit as usize, "guess")));
    let mode = match rules.mode {
        Mode::Normal => "",
        Mode::Hard => ", in hard mode",
        Mode::Ultra => ", in ultra mode",
    };
    format!("{aim}{}{mode}.", limit.unwrap_or_default())
}

fn grid(state: &DeductionPosition, index: usize, pending: Option<&str>) -> Grid {
    let board_state = state.board_state(index);
    let played = state.guesses.iter().zip(&state.boards[index].marks);
    let mut rows: Vec<_> = played
        .map(|(guess, mark)| row(state, guess, Some(mark)))
        .collect();
    let pending = pending.filter(|_| board_state == BoardState::Open);
    rows.extend(pending.map(|guess| row(state, &state.language().word(guess), None)));
    Grid {
        rows,
        width: state.rules.judge.length.unwrap_or(0),
        state: board_state,
    }
}

fn row(state: &DeductionPosition, guess: &Word, mark: Option<&Mark>) -> Row {
    let judge = &state.rules.judge;
    let marks = &judge.rule.marks;
    let mut row = Row::spelling(&guess.spelling, state.language());
    if let Marks::Pegs(_) = marks {
        for (cell, letter) in row.cells.iter_mut().zip(&guess.letters) {
            let symbol = judge.lexicon.alphabet().binary_search(letter).ok();
            cell.colour = symbol.and_then(|symbol| Colour::PEGS.get(symbol).copied());
        }
    }
    let Some(mark) = mark else { return row };
    let own_mark =
        (*mark == Mark::Won && *marks != Marks::Text).then(|| judge.unless_won(guess, guess).ok());
    let shown = own_mark.flatten().unwrap_or_else(|| mark.clone());
    match (marks, &shown) {
        (Marks::Tiles(kinds), Mark::Tiles(tiles)) => {
            for (cell, kind) in row
                .cells
                .iter_mut()
                .zip(tiles.iter().map(|&tile| &kinds[usize::from(tile)]))
            {
                *cell = Cell {
                    colour: Some(kind.colour),
                    sign: Some(kind.sign),
                    ..cell.clone()
                };
            }
            return row;
        }
        (Marks::Counts(counters) | Marks::Pegs(counters), Mark::Counts(counts)) => {
            let counts = counters
                .iter()
                .map(|counter| counter.colour)
                .zip(counts.iter().copied())
                .collect();
            let beside = if let Marks::Pegs(_) = marks {
                Beside::Pegs
            } else {
                Beside::Counts
            };
            row.beside = beside(counts, judge.written(mark));
        }
        _ => row.beside = Beside::Text(judge.written(mark)),
    }
    if *mark == Mark::Won {
        row.cells
            .iter_mut()
            .for_each(|cell| _ = cell.colour.get_or_insert(Colour::Green));
    }
    row
}

fn keyboard(state: &DeductionPosition) -> Keyboard {
    let judge = &state.rules.judge;
    let played = state
        .guesses
        .iter()
        .flat_map(|guess| &guess.letters)
        .copied();
    let letters = keys(&judge.lexicon, played);
    let is_won = state.standing() == Status::Won;
    let told: Vec<_> = (state.boards.iter().enumerate())
        .map(|(index, board)| {
            (is_won || state.board_state(index) == BoardState::Open)
                .then(|| told(state, board, &letters))
        })
        .collect();
    let key = |&letter: &Letter| Key {
        text: capital(state.language(), letter),
        seat: None,
        states: told
            .iter()
            .map(|told| {
                Some(
                    told.as_ref()?
                        .states
                        .get(&letter)
                        .copied()
                        .unwrap_or_default(),
                )
            })
            .collect(),
        places: match &told[..] {
            [Some(told)] => told
                .places
                .iter()
                .map(|letters| letters.contains(&letter))
                .collect(),
            _ => Vec::new(),
        },
    };
    Keyboard {
        keys: letters.iter().map(key).collect(),
    }
}

/// What one board's marks say of letters by logic alone, so that it gives nothing away.
#[derive(Default)]
struct Told {
    states: BTreeMap<Letter, KeyState>,
    /// The letters left for each place, under a rule that marks each place alone.
    places: Vec<BTreeSet<Letter>>,
}

fn told(state: &DeductionPosition, board: &Board, alphabet: &[Letter]) -> Told {
    let rule = &state.rules.judge.rule;
    let mut told = Told::default();
    let mut note = |letter, state: KeyState| {
        let known = told.states.entry(letter).or_default();
        *known = state.max(*known);
    };
    for (guess, mark) in state.guesses.iter().zip(&board.marks) {
        let patterns = patterns(state, board, guess, mark);
        for &letter in &guess.letters {
            let copies =
                || (0..guess.letters.len()).filter(|&place| guess.letters[place] == letter);
            let all = |holds: &dyn Fn(&Vec<Tile>) -> bool| {
                !patterns.is_empty() && patterns.iter().all(holds)
            };
            note(
                letter,
                match () {
                    () if copies().any(|place| all(&|tiles| tiles[place] == Tile::Correct)) => {
                        KeyState::Placed
                    }
                    () if all(&|tiles| copies().any(|place| tiles[place] != Tile::Absent)) => {
                        KeyState::Present
                    }
                    () if all(&|tiles| copies().all(|place| tiles[place] == Tile::Absent)) => {
                        KeyState::Absent
                    }
                    () => KeyState::Tried,
                },
            );
        }
    }
    for &letter in alphabet {
        match board.known.copies(letter).into_inner() {
            (1.., _) => note(letter, KeyState::Present),
            (_, 0) => note(letter, KeyState::Absent),
            _ => {}
        }
    }
    let (MarkedBy::Tile(tile), None, None, Some(length)) = (
        &rule.marked_by,
        &rule.lies,
        &rule.pairing,
        state.rules.judge.length,
    ) else {
        return told;
    };
    let fits = |letter: Letter, place: usize| {
        state
            .guesses
            .iter()
            .zip(&board.marks)
            .all(|(guess, mark)| match mark {
                Mark::Tiles(tiles) => {
                    tile(&guess.letters[place].to_string(), &letter.to_string()) == Ok(tiles[place])
                }
                _ => guess.letters[place] == letter,
            })
    };
    let left = |place| {
        alphabet
            .iter()
            .copied()
            .filter(|&letter| fits(letter, place))
            .collect()
    };
    let places: Vec<BTreeSet<_>> = (0..length).map(left).collect();
    for &letter in alphabet {
        match places
            .iter()
            .filter(|left| left.contains(&letter))
            .map(BTreeSet::len)
            .min()
        {
            None => note(letter, KeyState::Absent),
            Some(1) => note(letter, KeyState::Placed),
            Some(_) => {}
        }
    }
    Told { places, ..told }
}

/// The rows of Wordle's tiles that could lie behind `mark`; none if the rule does not say.
fn patterns(state: &DeductionPosition, board: &Board, guess: &Word, mark: &Mark) -> Vec<Vec<Tile>> {
    let (judge, length) = (&state.rules.judge, guess.letters.len());
    match mark {
        Mark::Won => vec![vec![Tile::Correct; length]],
        _ if judge.rule.lies.is_some() => Vec::new(),
        _ if (judge.rule.pairing.as_ref()).is_some_and(|pairing| !pairing.shows_the_better()) => {
            Vec::new()
        }
        Mark::Tiles(tiles)
            if judge.by_pattern.is_empty()
                && judge.rule.marks == Marks::wordle()
                && !matches!(judge.rule.marked_by, MarkedBy::Tile(_)) =>
        {
            let tile =
                |&tile: &u8| [Tile::Absent, Tile::Misplaced, Tile::Correct][usize::from(tile)];
            let tiles: Vec<_> = tiles.iter().map(tile).collect();
            // A rule of its own may mean something else by Wordle's colours.
            let words = board.candidates.ids();
            let agrees = |&id| pattern(&guess.letters, judge.lexicon.letters(id)) == tiles;
            let is_meant =
                judge.rule.is_wordle() || (!words.is_empty() && words.iter().all(agrees));
            Vec::from_iter(is_meant.then_some(tiles))
        }
        _ => {
            let codes = (0..)
                .zip(&judge.by_pattern)
                .filter(|(_, other)| *other == mark);
            codes.map(|(code, _)| Pattern(code).tiles(length)).collect()
        }
    }
}

/// The letters left for each tile, as `A-D  R  E-Z`, if the keyboard tells them.
fn ranges(keyboard: &Keyboard) -> Option<String> {
    let range = |place: usize| {
        let runs = keyboard
            .keys
            .split(|key| !key.places[place])
            .filter_map(|run| match run {
                [] => None,
                [only] => Some(only.text.clone()),
                [first, .., last] => Some(format!("{}-{}", first.text, last.text)),
            });
        (runs.reduce(|runs, run| format!("{runs},{run}"))).unwrap_or("none".to_owned())
    };
    let ranges: Vec<_> = (0..keyboard.keys.first()?.places.len())
        .map(range)
        .collect();
    (!ranges.is_empty()).then(|| format!("Left for each tile: {}", ranges.join("  ")))
}
