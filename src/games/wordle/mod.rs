//! Wordle and its family: several boards, hard modes, and the adversary.

mod adversary;
mod board;
mod draw;
mod knowledge;
mod position;
mod rows;
mod typed;

use std::sync::Arc;

use crate::engine::{
    Answer, Engine, Guide, Kind, Objection, OptionSpec, Options, Pool, Position, Question, Random,
    Role, Setup, names,
};
use crate::error::{Result, fail};
use crate::prose::{count, listed};
use crate::solver::{LENGTHS, Mode, Space};
use crate::words::{Lexicon, Standing, WordSet};
use position::{Rules, WordlePosition};

const LENGTH: &str = "length";
const GUESSES: &str = "guesses";
const BOARDS: &str = "boards";
const HARD: &str = "hard";
const ULTRA: &str = "ultra";
const SEQUENCE: &str = "sequence";
const ADVERSARY: &str = "adversary";

const DEFAULT_LENGTH: usize = 5;
const MOST_BOARDS: u32 = 32;
/// Guesses beyond one for each board: 6 for Wordle, 9 for Quordle.
const SPARE_GUESSES: u32 = 5;

/// The engine of Wordle, Quordle, Absurdle and their kin.
pub struct Wordle;

impl Engine for Wordle {
    fn rules(&self, options: &Options) -> String {
        let boards = boards(options);
        let letters = options
            .number(LENGTH)
            .map_or(DEFAULT_LENGTH, |length| length as usize);
        let goal = match (limit(options), boards) {
            (None, _) => format!(
                "Corner a word of {letters} letters, which changes to dodge you for as long as it can."
            ),
            (Some(limit), 1) => format!("Find a word of {letters} letters in {limit} guesses."),
            (Some(limit), _) => format!(
                "Find {boards} words of {letters} letters in {limit} guesses; each guess plays on every board."
            ),
        };
        format!(
            "{goal} Each letter of a guess is told whether it is in the right place (green, `g` or `^`), \
             in the wrong place (yellow, `y` or `>`) or absent (grey, `b` or `x`)."
        )
    }

    fn options(&self) -> Vec<OptionSpec> {
        let lengths = *LENGTHS.start() as u32..=*LENGTHS.end() as u32;
        vec![
            OptionSpec::new(LENGTH, Kind::Number(lengths), "Letters in a word, 3 to 12"),
            OptionSpec::new(
                GUESSES,
                Kind::ANY_NUMBER,
                "Guesses allowed, 3 to 12; more with several boards",
            ),
            OptionSpec::new(
                BOARDS,
                Kind::Number(1..=MOST_BOARDS),
                "Boards played at once, up to 32",
            ),
            OptionSpec::new(
                HARD,
                Kind::Flag,
                "Greens stay in place, and letters found are used again",
            ),
            OptionSpec::new(ULTRA, Kind::Flag, "Every guess must fit all clues so far"),
            OptionSpec::new(
                SEQUENCE,
                Kind::Flag,
                "Hide each board until those before it are solved",
            ),
            OptionSpec::new(
                ADVERSARY,
                Kind::Flag,
                "No secret and no limit: the largest group is kept",
            ),
        ]
    }

    fn check(&self, options: &Options) -> Result<(), Objection> {
        let object = |option, message: String| Err(Objection { option, message });
        let boards = boards(options);
        let range = if boards == 1 {
            3..=12
        } else {
            boards.max(3)..=2 * MOST_BOARDS
        };
        if let Some(guesses) = options
            .number(GUESSES)
            .filter(|guesses| !range.contains(guesses))
        {
            let with = if boards == 1 {
                String::new()
            } else {
                format!(" with {boards} boards")
            };
            let range = Kind::Number(range).expectation();
            return object(
                GUESSES,
                format!("`guesses` takes {range}{with}, not `{guesses}`."),
            );
        }
        let words = options.texts(names::WORD).len();
        if boards > MOST_BOARDS {
            return object(
                names::WORD,
                format!("A game has at most {MOST_BOARDS} boards. Give fewer words."),
            );
        }
        if options.flag(ADVERSARY) && (boards > 1 || words > 0) {
            let option = if words > 0 { names::WORD } else { BOARDS };
            return object(
                option,
                format!("The adversary has one board and no secret. Leave out `{option}`."),
            );
        }
        if words > 0 && words != boards as usize {
            let boards = count(boards as usize, "board");
            return object(
                names::WORD,
                format!("This game has {boards}. Give `--word` once for each."),
            );
        }
        Ok(())
    }

    fn guide(&self, _: &Options) -> Guide {
        let role = Question {
            text: "Shall I help with a game played elsewhere (1) or pick a secret word (2)? "
                .to_owned(),
            answer: Answer::Menu(vec![(Role::Assist, None), (Role::Start, None)]),
            lasting: false,
        };
        Guide {
            questions: vec![role],
            ..Guide::default()
        }
    }

    fn dodges(&self, options: &Options) -> bool {
        options.flag(ADVERSARY)
    }

    fn pool(&self, setup: &Setup) -> Result<Pool> {
        if setup.options.flag(ADVERSARY) {
            return Ok(Pool::none());
        }
        let lexicon = lexicon(setup, wanted_length(setup))?;
        let words = lexicon
            .ids_from(Standing::Secret)
            .map(|id| lexicon.spelling(id).to_owned());
        Ok(Pool {
            draw: boards(&setup.options) as usize,
            ..Pool::new(words.collect())
        })
    }

    /// One mark for each letter of each board: `_____ _____`.
    fn outline(&self, setup: &Setup, secrets: &[String], _: &mut Random) -> Result<String> {
        let words: Vec<_> = secrets
            .iter()
            .map(|secret| setup.words.language().letters(secret))
            .collect();
        let length = words.first().map_or(wanted_length(setup), Vec::len);
        if !words.iter().flatten().all(|letter| letter.is_alphabetic()) {
            fail!("A secret word has letters only. Leave out its digits, spaces and marks.");
        }
        if !LENGTHS.contains(&length) {
            fail!("A secret word has 3 to 12 letters, and this one has {length}. Choose another.");
        }
        let asked = setup
            .given
            .number(LENGTH)
            .map_or(length, |asked| asked as usize);
        if let Some(word) = words.iter().find(|word| word.len() != asked) {
            fail!(
                "The secret words must have {asked} letters, and one has {}. Change it.",
                word.len()
            );
        }
        let boards = if words.is_empty() {
            boards(&setup.options) as usize
        } else {
            words.len()
        };
        Ok(vec!["_".repeat(length); boards].join(" "))
    }

    fn open(&self, setup: &Setup, outline: &str) -> Result<Arc<dyn Position>> {
        let options = &setup.options;
        let boards = outline.split(' ').count();
        let length = outline.split(' ').next().map_or(0, str::len);
        if !LENGTHS.contains(&length) || boards > MOST_BOARDS as usize {
            fail!("This puzzle does not fit {}. Check its ID.", setup.game);
        }
        let has_secret = setup.role == Role::Start && !options.flag(ADVERSARY);
        let lexicon = match has_secret {
            // The secret can be guessed and `--force` plays any word, even on an empty list.
            true => setup.words.lexicon(length),
            false => lexicon(setup, length)?,
        };
        let adversary = setup.role == Role::Start && options.flag(ADVERSARY);
        let least = if adversary {
            Standing::Secret
        } else {
            Standing::Answer
        };
        let candidates = WordSet::new(&lexicon, lexicon.ids_from(least));
        let mode = match (options.flag(ULTRA), options.flag(HARD)) {
            (true, _) => Mode::Ultra,
            (false, true) => Mode::Hard,
            (false, false) => Mode::Normal,
        };
        let rules = Rules {
            space: Space::wordle(lexicon),
            length,
            limit: limit_on(options, boards as u32),
            mode,
            sequence: options.flag(SEQUENCE),
            adversary,
            assisted: setup.role == Role::Assist,
        };
        Ok(Arc::new(WordlePosition::opening(rules, candidates, boards)))
    }
}

fn boards(options: &Options) -> u32 {
    options
        .number(BOARDS)
        .unwrap_or(options.texts(names::WORD).len().max(1) as u32)
}

fn limit(options: &Options) -> Option<u32> {
    limit_on(options, boards(options))
}

fn limit_on(options: &Options, boards: u32) -> Option<u32> {
    options
        .number(GUESSES)
        .or((!options.flag(ADVERSARY)).then_some(boards + SPARE_GUESSES))
}

fn wanted_length(setup: &Setup) -> usize {
    setup
        .options
        .number(LENGTH)
        .map_or(DEFAULT_LENGTH, |length| length as usize)
}

/// The list's words of this `length`, of which at least one is an answer.
fn lexicon(setup: &Setup, length: usize) -> Result<Arc<Lexicon>> {
    let has_answers = |length| {
        setup
            .words
            .lexicon(length)
            .ids_from(Standing::Answer)
            .next()
            .is_some()
    };
    if has_answers(length) {
        return Ok(setup.words.lexicon(length));
    }
    let others: Vec<_> = LENGTHS
        .filter(|&other| has_answers(other))
        .map(|other| other.to_string())
        .collect();
    let remedy = match &others[..] {
        [] => "Load another list".to_owned(),
        others => format!(
            "Give `--length` {}, or load another list",
            listed(others, "or")
        ),
    };
    fail!(
        "{} has no word of {length} letters. {remedy}.",
        setup.words.name()
    )
}
