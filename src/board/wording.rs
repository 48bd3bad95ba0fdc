//! All that the board says in its own words, on any front end.

use std::fmt::Display;

use crate::prose::count;

/// A sentence or a label, in which `{0}` and `{1}` stand for what is filled in.
#[derive(Clone, Copy)]
pub struct Phrase(&'static str);

impl Phrase {
    pub fn text(self) -> String {
        self.with(&[])
    }

    /// It with these `values`. Braces in a value stay as they are.
    pub fn with(self, values: &[&dyn Display]) -> String {
        let pieces = self.0.split(['{', '}']).enumerate();
        let fill = |(at, piece): (usize, &str)| match piece.parse().map(|n: usize| values.get(n)) {
            Ok(Some(value)) if at % 2 == 1 => value.to_string(),
            _ => piece.to_owned(),
        };
        pieces.map(fill).collect()
    }
}

pub fn misses_left(misses: u32) -> String {
    LEFT.with(&[&count(misses as usize, "miss")])
}

pub fn words_left(words: usize) -> String {
    LEFT.with(&[&count(words, "word")])
}

macro_rules! phrases {
    ($($name:ident: $text:literal,)*) => {
        $(pub const $name: Phrase = Phrase($text);)*
    };
}

phrases! {
    // The menu.
    UNFINISHED: "Unfinished",
    TODAY: "Today",
    HELP_ME: "Help me",
    NEW_GAME: "New game",
    QUIZ_TO_GO: "A quiz, {0} to go",
    PLAYERS_QUIZ_TO_GO: "A quiz for {1}, {0} to go",
    PUZZLE_OF: "The puzzle of {0}",
    HELP_ELSEWHERE: "Get help with a puzzle that you play elsewhere",

    // Actions.
    ACCEPT: "accept",
    AGAIN: "again",
    ANSWER: "answer",
    ASSIST: "assist",
    BACK: "back",
    CHANGE: "change",
    CLEAR: "clear",
    CLUE: "clue",
    COPY: "copy",
    CORRECT: "correct",
    FILL_IN: "fill in",
    GIVE_UP: "give up",
    GUESS: "guess",
    HELP: "help",
    HINT: "hint",
    LEAVE: "leave",
    MENU: "menu",
    MOVE: "move",
    NEXT: "next",
    PLAY: "play",
    REVIEW: "review",
    RULES: "rules",
    TODAYS: "today's",
    UNDO: "undo",

    // The same, explained.
    ON_ENTER: "Play what you have typed",
    ON_ANSWER: "Type the whole answer",
    ON_CHANGE: "Change a tile; so does a click, or pasting the squares",
    ON_CORRECT: "Choose an earlier row, to correct it",
    ON_PICK: "Pick the cell that the arrows have led to; so does a click or a drag",
    ON_HINT: "Show the best moves, and type each in turn",
    ON_CLUE: "Get a clue",
    ON_UNDO: "Undo the last move",
    ON_GIVE_UP: "Give up",
    ON_MENU: "Choose another game",
    ON_LEAVE: "Leave; `play` comes back to this game",
    INVITATION: "A game with a hint, a clue or an undo is counted apart. A friend can play this one: wordsh play {0} --id {1}",

    // Round a game.
    HELPING: "helping",
    HARD: "hard",
    GUESS_NUMBER: "guess {0}",
    FEEDBACK: "Feedback: ",
    WHOLE_ANSWER: "The whole answer: ",
    LEFT: "{0} left",

    // What to do next.
    COLOUR_TILES: "Type or click:",
    MARK_BLANKS: "Mark where the letter is, with Space or a click. Enter with none is a miss.",
    CORRECT_ROW: "Type the right feedback for row {0}.",
    GUESS_OR_GO_BACK: "Enter guesses it; Esc goes back to letters.",
    GUESS_IT: "Enter guesses it.",
    TYPE_OR_TAB: "Type your guess, or Tab for the best.",
    SEE_RULES: "{0} ? gives the rules.",
    PICK_CELLS: "Pick {0} with the mouse, or with the arrows and Space.",
    PICK_LINE: "Drag along a line, or pick its two ends with the arrows and Space.",
    PICK_PATH: "Type, drag through neighbours, or pick them with the arrows and Space.",
    PICK_ANY: "Type or click the letters, and press Enter.",

    // Notices.
    UNLISTED: "{0} is not in the word list. Enter again plays it anyway.",
    CONFIRM_GIVING_UP: "Press it again to give up, and see the answer.",
    COPIED: "Copied.",
    STOPPED: "Stopped.",
    SECRET_FIRST: "This game asks for its secret first. Leave with Esc, and type `play` and its name.",
    PASTE_TOO_LONG: "What you pasted is longer than a move. Type the word first, and then paste its squares.",
    COLOUR_EVERY_TILE: "Colour every tile, or paste the squares.",
    TOO_MANY_TILES: "That is more than this guess has tiles for. Enter accepts them; Backspace goes back.",
    NO_SUCH_ROW: "That share has no row {0}. Paste the squares of this guess alone.",
    SHARE_IS_COMING: "That is a share's title. Its squares come next; Backspace starts again.",
    LATER_ROW: "That does not go with the later row {0}",
    ENOUGH_PICKED: "A move has {0}. Enter plays them; picking one again drops it.",

    // Advice, and the end.
    BEST: "Best:",
    BEST_MOVES: "Best moves",
    WORDS_LEFT: "Words left",
    AFTER_FEEDBACK: "after the feedback",
    THINKING: "thinking…",
    PROVEN: "proven",
    EVERYDAY: "everyday",
    PLAYED: "played",
    WITH_HELP: "with help",
    WON: "won",
    STREAK: "streak",
    BEST_STREAK: "best streak",
    REVIEWING: "Reviewing…",
    THE_SOLVER: "The solver",

    // A terminal's own.
    TOO_SMALL: "The window is too small. The board needs {0}×{1}; Esc leaves.",
    COPY_CAVEAT: "Copied, if your terminal allows it. Esc prints the squares too.",
    SCROLL: "scroll",
    ON_SCROLL: "See rows and boards that do not fit",
    MORE_BELOW: "↓ more",
    MORE_LEFT: "← {0} more",
    MORE_RIGHT: "{0} more →",
    EARLIER_ROWS: "PgUp: {0} earlier",
    SOLVED_BOARDS: "{0} solved",
    MORE_WORDS: "{0} more; Esc lists them all",
}
