//! All that the board says in its own words, on any front end. `catalogues/` has it in other languages.

use std::fmt::Display;

use super::speech::Speech;
use crate::prose::count;

/// A sentence or a label, in which `{0}` and `{1}` stand for what is filled in.
#[derive(Clone, Copy)]
pub struct Phrase {
    name: &'static str,
    english: &'static str,
}

impl Phrase {
    pub fn text(self, speech: Speech) -> String {
        self.with(speech, &[])
    }

    /// It with these `values`. Braces in a value stay as they are.
    pub fn with(self, speech: Speech, values: &[&dyn Display]) -> String {
        let translated = speech.catalogue().and_then(|it| it.board.get(self.name));
        let pieces = translated.map_or(self.english, |it| it).split(['{', '}']);
        let fill = |(at, piece): (usize, &str)| match piece.parse().map(|n: usize| values.get(n)) {
            Ok(Some(value)) if at % 2 == 1 => value.to_string(),
            _ => piece.to_owned(),
        };
        pieces.enumerate().map(fill).collect()
    }
}

pub fn misses_left(speech: Speech, misses: u32) -> String {
    [MISSES_LEFT, MISS_LEFT][usize::from(misses == 1)].with(speech, &[&misses])
}

pub fn words_left(speech: Speech, words: usize) -> String {
    match speech.is_english() {
        // Only English sets its thousands apart with commas.
        true => LEFT.with(speech, &[&count(words, "word")]),
        false => [WORDS_FIT, WORD_FITS][usize::from(words == 1)].with(speech, &[&words]),
    }
}

macro_rules! phrases {
    ($($name:ident: $english:literal,)*) => {
        $(pub const $name: Phrase = Phrase { name: stringify!($name), english: $english };)*
        #[cfg(test)]
        const ALL: &[Phrase] = &[$($name),*];
    };
}

phrases! {
    // The menu.
    UNFINISHED: "Unfinished",
    TODAY: "Today",
    HELP_ME: "Help me",
    NEW_GAME: "New game",
    FINISHED: "Finished",
    BEGUN: "Begun",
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
    COPY_DAY: "copy the day",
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
    NEXT_DAILY: "next daily",
    PLAY: "play",
    REVIEW: "review",
    RULES: "rules",
    SHUFFLE: "shuffle",
    STATISTICS: "statistics",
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
    MOVE_NUMBER: "move {0}",
    FEEDBACK: "Feedback: ",
    WHOLE_ANSWER: "The whole answer: ",
    LEFT: "{0} left",
    MISS_LEFT: "{0} miss left",
    MISSES_LEFT: "{0} misses left",

    // In place of what a shipped game says in English.
    WORD_FITS: "{0} word left",
    WORDS_FIT: "{0} words left",
    TYPE_A_MOVE: "Type your move, and press Enter.",
    TYPE_A_LETTER: "Type a letter.",
    TYPE_FEEDBACK: "Type what the game answered, and press Enter.",
    TOO_SHORT: "A move has {0} letters.",
    YOU_WIN: "You win!",
    YOU_LOST: "You lost.",
    PLAYER_WINS: "Player {0} wins!",
    DRAW: "It is a draw.",
    ANSWER_WAS: "Not this time. The answer: {0}",
    SKILL_AND_LUCK: "Skill {0} and luck {1}, out of 99.",
    SOLVERS_LINE: "The solver would have played {0}.",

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

    // The same for a finger.
    TAP_TILES: "Tap a tile to change it:",
    TAP_BLANKS: "Tap where the letter is. With none marked it is a miss.",
    TAP_OR_TYPE: "Type your guess, or tap a suggestion.",
    TAP_CELLS: "Tap {0} tiles.",
    TAP_LINE: "Drag along a word, or tap its two ends.",
    TAP_PATH: "Drag through neighbouring letters.",
    TAP_ANY: "Tap the letters of a word.",

    SPELL_IT: "Type the word, then press Enter. You have one try.",

    // A quiz.
    QUIZ: "Quiz",
    QUIZ_FOR: "Quiz for {0}",
    QUIZ_PROGRESS: "{0}: {1} of {2}",
    WAS_RIGHT: "score {0} ({1} was right)",
    WAS_MISSED: "score {0} ({1} was missed)",
    QUIZ_CLUE: "Clue: {0}",
    READ_OUT: "Listen for the word.",
    JUMBLED: "Its letters are {0}.",
    QUIZ_OVER: "{0} is over: {1} of {2} right.",
    QUIZ_MISSED: "Missed: {0}.",
    SLIP: "{0}, not {1}",
    NO_ANSWER: "{0}, which had no answer",

    // On paper.
    NAME: "Name",
    COPY_NUMBER: "Copy {0}",
    ANSWER_KEY: "Answer key",
    FILL_BLANKS: "Fill in the missing letters.",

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
    DAY_STREAK: "days",
    BEST_POINTS: "most points",
    REVIEWING: "Reviewing…",

    // A terminal's own.
    TOO_SMALL: "The window is too small. The board needs {0}×{1}; Esc leaves.",
    COPY_CAVEAT: "Copied, if your terminal allows it. Esc prints the squares too.",
    SCROLL: "scroll",
    SPACE_KEY: "Space",
    ON_SCROLL: "See rows and boards that do not fit",
    MORE_BELOW: "↓ more",
    MORE_LEFT: "← {0} more",
    MORE_RIGHT: "{0} more →",
    EARLIER_ROWS: "PgUp: {0} earlier",
    SOLVED_BOARDS: "{0} solved",
    MORE_WORDS: "{0} more; Esc lists them all",
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_catalogue_has_every_phrase_with_its_blanks_and_nothing_else() {
        let blanks = |text: &str| ["{0}", "{1}", "{", "}"].map(|it| text.matches(it).count());
        let german = Speech::named("de").catalogue().unwrap();
        for code in ["de", "es", "fr", "it", "nl", "pt"] {
            let catalogue = Speech::named(code).catalogue().unwrap();
            let names = BTreeSet::from_iter(catalogue.board.keys().map(String::as_str));
            assert_eq!(names, ALL.iter().map(|it| it.name).collect(), "{code}");
            for Phrase { name, english } in ALL {
                assert_eq!(
                    blanks(&catalogue.board[*name]),
                    blanks(english),
                    "{code} {name}"
                );
            }
            assert!(catalogue.games.keys().eq(german.games.keys()), "{code}");
        }
    }
}
