//! What the board says of itself: how far the game is, what to do next, and what can be done.

use super::picking::is_prompt;
use super::play::{Play, Typing};
use super::press::{Direction, Press, Way};
use super::screen::{Action, Guidance, Menu, Page, Progress};
use super::speech::Speech;
use super::wording::{self as say, Phrase};
use crate::engine::{Block, Marks, Pick, Score, TileKind, Tone, names};

/// What follows the title.
pub fn notes(play: &Play) -> Vec<String> {
    let setup = play.round.setup();
    let is_counted =
        play.ending.is_none() && !setup.info.is_test && matches!(play.score, Score::Guesses { .. });
    let is_guessed = setup.info.opponent.is_none() && play.view.cells().is_none();
    let number = [say::MOVE_NUMBER, say::GUESS_NUMBER][usize::from(is_guessed)];
    let notes = [
        setup.options.text(names::DATE).map(str::to_owned),
        play.is_helping().then(|| say::HELPING.text(play.speech)),
        setup.info.hard.then(|| say::HARD.text(play.speech)),
        is_counted.then(|| number.with(play.speech, &[&play.progress])),
    ];
    notes.into_iter().flatten().collect()
}

pub fn next_step(play: &Play) -> Guidance {
    let (view, speech) = (&play.view, play.speech);
    let kinds = match (play.marking(), &view.marks) {
        (Some(marking), _) => marking.kinds(),
        (_, Some(Marks::Tiles(kinds))) if play.latest() > 0 && play.ending.is_none() => kinds,
        _ => &[],
    };
    let spoken = |kind: &TileKind| TileKind {
        meaning: speech.game_text(&kind.meaning),
        ..kind.clone()
    };
    let both = |phrases: [Phrase; 2], number: usize| phrases.map(|it| it.with(speech, &[&number]));
    let own = |text: &String| [text.clone(), text.clone()];
    let is_new = play.latest() == 0 && play.entry().is_empty();
    let [text, touch] = match (&play.typing, play.cells().map(|cells| cells.pick)) {
        (Typing::Feedback(_, Some(_)), _) if kinds.is_empty() => {
            both([say::MARK_BLANKS, say::TAP_BLANKS], 0)
        }
        (Typing::Feedback(_, Some(_)), _) => both([say::COLOUR_TILES, say::TAP_TILES], 0),
        (Typing::Feedback(turn, _), _) if play.is_correcting() => {
            both([say::CORRECT_ROW; 2], turn + 1)
        }
        (Typing::Feedback(..), _) if play.is_dubbed() => both([say::TYPE_FEEDBACK; 2], 0),
        (Typing::Feedback(..), _) => own(&view.request),
        _ if play.ending.is_some() => Default::default(),
        (Typing::Answer, _) => both([say::GUESS_OR_GO_BACK, say::GUESS_IT], 0),
        (_, Some(_)) if !is_new => Default::default(),
        (_, Some(Pick::Count(count))) => both([say::PICK_CELLS, say::TAP_CELLS], count),
        (_, Some(Pick::Line)) => both([say::PICK_LINE, say::TAP_LINE], 0),
        (_, Some(Pick::Path)) => both([say::PICK_PATH, say::TAP_PATH], 0),
        (_, Some(Pick::Any | Pick::Pool)) => both([say::PICK_ANY, say::TAP_ANY], 0),
        _ if play.is_by_letter() && !play.typed.is_empty() => both([say::GUESS_IT; 2], 0),
        _ if play.is_helping() && !play.is_by_letter() => {
            both([say::TYPE_OR_TAB, say::TAP_OR_TYPE], 0)
        }
        _ if play.round.setup().info.is_test => both([say::SPELL_IT; 2], 0),
        _ if play.latest() > 0 || play.is_helping() => Default::default(),
        _ if play.is_dubbed() && play.is_by_letter() => both([say::TYPE_A_LETTER; 2], 0),
        _ if play.is_dubbed() => both([say::TYPE_A_MOVE; 2], 0),
        _ if view.goal.is_empty() => own(&view.request),
        _ if view.is_unfamiliar => [
            say::SEE_RULES.with(speech, &[&view.goal]),
            view.goal.clone(),
        ],
        _ => own(&view.goal),
    };
    let has_legend = play.marking().is_some() || text.is_empty();
    Guidance {
        text,
        touch,
        legend: kinds
            .iter()
            .rev()
            .filter(|_| has_legend)
            .map(spoken)
            .collect(),
        is_familiar: play.marking().is_none() && view.marks == Some(Marks::wordle()),
    }
}

pub fn action(label: Phrase, press: Press, speech: Speech) -> Action {
    let shortcut = match &press {
        Press::Clue => Some('!'),
        Press::Help => Some('?'),
        Press::Copy => Some('c'),
        Press::CopyDay => Some('d'),
        Press::Review => Some('r'),
        Press::Statistics => Some('s'),
        Press::Begin(begin) if begin.way == Way::Daily => Some('t'),
        Press::Begin(_) => Some('a'),
        _ => None,
    };
    Action {
        label: label.text(speech),
        press,
        shortcut,
    }
}

/// Those of `actions` whose condition holds.
fn offered<const N: usize>(speech: Speech, actions: [(bool, Phrase, Press); N]) -> Vec<Action> {
    let offered = actions.into_iter().filter(|action| action.0);
    Vec::from_iter(offered.map(|(_, label, press)| action(label, press, speech)))
}

pub fn in_menu(menu: &Menu, has_game: bool, speech: Speech) -> Vec<Action> {
    let has_played = (menu.offers.iter()).any(|it| it.progress == Some(Progress::Done));
    let game = menu.offers.get(menu.chosen).map_or("", |offer| &offer.game);
    offered(
        speech,
        [
            (true, say::PLAY, Press::Enter),
            (true, say::TODAYS, Way::Daily.of(game)),
            (true, say::ASSIST, Way::Assist.of(game)),
            (true, say::RULES, Press::Help),
            (true, say::STATISTICS, Press::Statistics),
            (has_played, say::COPY_DAY, Press::CopyDay),
            (has_game, say::BACK, Press::Escape),
            (!has_game, say::LEAVE, Press::Leave),
        ],
    )
}

fn at_end(play: &Play) -> Vec<Action> {
    let next = play.dailies_left.iter().flatten().next();
    let mut actions = offered(
        play.speech,
        [
            (true, say::AGAIN, Press::Enter),
            (
                next.is_some(),
                say::NEXT_DAILY,
                Way::Daily.of(next.map_or("", |game| game)),
            ),
            (!play.round.setup().info.is_test, say::COPY, Press::Copy),
            (play.review.is_some(), say::REVIEW, Press::Review),
            (play.dailies_left.is_some(), say::COPY_DAY, Press::CopyDay),
            (true, say::MENU, Press::Menu),
            (true, say::STATISTICS, Press::Statistics),
        ],
    );
    // With no move to be typed, plain letters are free.
    for action in &mut actions {
        match action.press {
            Press::Begin(_) => action.shortcut = Some('n'),
            Press::Menu => action.shortcut = Some('m'),
            _ => {}
        }
    }
    actions
}

pub fn in_game(play: &Play) -> Vec<Action> {
    let (is_marking, speech) = (play.marking().is_some(), play.speech);
    let mut actions = match (play.shown_ending(), &play.typing) {
        (Some(_), _) if play.has_next => vec![action(say::NEXT, Press::Enter, speech)],
        (Some(_), _) => at_end(play),
        (_, Typing::Feedback(..)) => offered(
            speech,
            [
                (true, say::ACCEPT, Press::Enter),
                (is_marking, say::CHANGE, Press::Char(' ')),
                (is_marking, say::MOVE, Press::Arrow(Direction::Right)),
                (true, say::UNDO, Press::Undo),
            ],
        ),
        (_, Typing::Answer) => vec![action(say::GUESS, Press::Enter, speech)],
        (_, Typing::Move) => {
            let confirms = play.cells().is_some_and(|cells| !is_prompt(cells.pick));
            let corrects = play.is_helping() && play.has_grids() && play.turn() > 0;
            offered(
                speech,
                [
                    (confirms, say::PLAY, Press::Enter),
                    (play.may_shuffle(), say::SHUFFLE, Press::Shuffle),
                    (play.advice.is_none(), say::HINT, Press::Hint),
                    (play.advice.is_some(), say::FILL_IN, Press::Hint),
                    (true, say::CLUE, Press::Clue),
                    (true, say::UNDO, Press::Undo),
                    (corrects, say::CORRECT, Press::Arrow(Direction::Up)),
                    (play.takes_answer(), say::ANSWER, Press::Enter),
                    (true, say::MENU, Press::Menu),
                    (true, say::GIVE_UP, Press::GiveUp),
                ],
            )
        }
    };
    actions.retain(|action| play.allows(&action.press));
    let (label, press) = match play.typing {
        _ if !play.picking.picked.is_empty() => (say::CLEAR, Press::Escape),
        Typing::Answer => (say::BACK, Press::Escape),
        _ if play.is_correcting() => (say::BACK, Press::Escape),
        _ => (say::LEAVE, Press::Leave),
    };
    actions.extend([
        action(say::HELP, Press::Help, speech),
        action(label, press, speech),
    ]);
    actions
}

/// The rules and the keys, with the game's `id` if that may be seen.
pub fn help(play: &Play, id: Option<String>) -> Page {
    let (setup, is_helping, speech) = (play.round.setup(), play.is_helping(), play.speech);
    let mut blocks = vec![
        Block::Text(Tone::Strong, setup.game.to_uppercase()),
        Block::text(setup.engine.rules(&setup.options)),
    ];
    if let Some(id) = id {
        let invitation = say::INVITATION.with(play.speech, &[&setup.game, &id]);
        blocks.extend([Block::Gap, Block::Text(Tone::Faint, invitation)]);
    }
    let mut keys = offered(
        speech,
        [
            (!play.is_by_letter(), say::ON_ENTER, Press::Enter),
            (play.takes_answer(), say::ON_ANSWER, Press::Enter),
            (play.view.cells().is_some(), say::ON_PICK, Press::Char(' ')),
            (is_helping, say::ON_CHANGE, Press::Char(' ')),
            (is_helping, say::ON_CORRECT, Press::Arrow(Direction::Up)),
            (true, say::ON_HINT, Press::Hint),
            (true, say::ON_CLUE, Press::Clue),
            (true, say::ON_UNDO, Press::Undo),
            (true, say::ON_GIVE_UP, Press::GiveUp),
            (true, say::ON_MENU, Press::Menu),
            (true, say::ON_LEAVE, Press::Leave),
        ],
    );
    keys.retain(|key| play.allows(&key.press));
    let keys = if play.shown_ending().is_some() {
        in_game(play)
    } else {
        keys
    };
    Page { blocks, keys }
}
