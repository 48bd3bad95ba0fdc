//! The engine of every game of deduction: its options, its secrets and its opening position.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::board::Board;
use super::input::TABLE;
use super::judge::Judge;
use super::pairs::PairPosition;
use super::rule::Rule;
use super::state::{DeductionPosition, Rules};
use crate::cache::{Cache, Identity};
use crate::engine::{
    Answer, Engine, Guide, Info, Kind, Marks, Objection, OptionSpec, Options, Pool, Position,
    Question, Random, Role, Secret, Setup, Value, names,
};
use crate::error::{Result, fail};
use crate::prose::{count, listed};
use crate::solver::{LENGTHS, Mode};
use crate::words::{Lexicon, Standing, WordSet};

/// The option for the letters in a word.
pub const LENGTH: &str = "length";
/// The option for the guesses allowed.
pub const GUESSES: &str = "guesses";
const BOARDS: &str = "boards";
const HARD: &str = "hard";
const ULTRA: &str = "ultra";
const SEQUENCE: &str = "sequence";
const ADVERSARY: &str = "adversary";

const DEFAULT_LENGTH: usize = 5;
const WORDLE_GUESSES: u32 = 6;
const MOST_BOARDS: u32 = 32;
/// How many lists' scores are kept.
const KEPT: usize = 4;
/// After so many draws of two words that do not go together, all pairs are tried in order.
const DRAWS_FOR_A_PAIR: usize = 2000;
/// In an outline, what stands before the word of a challenge.
const TARGET: &str = "=";

/// The engine of a game that is won by guessing the secret, under some [`Rule`].
///
/// It brings several boards, an adversary, `--ultra`, tiles and a keyboard, and the solver.
pub struct Deduction {
    rule: Arc<Rule>,
    /// None for Wordle itself, whose rules and ranges are fixed.
    help: Option<String>,
    judges: Cache<Identity<Lexicon>, Arc<Judge>>,
}

impl Deduction {
    /// The game of `rule`, which `help` explains.
    pub fn new(help: &str, rule: Rule) -> Self {
        Self {
            rule: Arc::new(rule),
            help: Some(help.to_owned()),
            judges: Cache::new(KEPT),
        }
    }

    /// Wordle, Quordle, Absurdle and their kin.
    pub fn wordle() -> Self {
        Self {
            help: None,
            ..Self::new("", Rule::wordle().with_guesses(WORDLE_GUESSES))
        }
    }

    fn lengths(&self) -> RangeInclusive<usize> {
        if self.help.is_none() { LENGTHS } else { 1..=64 }
    }

    fn own_words(&self, options: &Options) -> Option<&WordSet> {
        self.rule
            .words
            .as_ref()
            .filter(|_| self.rule.heeds_dictionary || !options.has(names::DICTIONARY))
    }

    fn boards(&self, options: &Options) -> u32 {
        let words = options.texts(names::WORD).len().max(1) as u32;
        match self.rule.pairing {
            Some(_) => 1,
            None => options.number(BOARDS).unwrap_or(words),
        }
    }

    fn limit(&self, options: &Options, boards: u32) -> Option<u32> {
        let usual = self.rule.guesses.filter(|_| !options.flag(ADVERSARY));
        options
            .number(GUESSES)
            .or(usual.map(|guesses| guesses + boards - 1))
    }

    /// The game's words of this `length`, of which at least one is an answer.
    fn answers(&self, setup: &Setup, length: usize) -> Result<Arc<Lexicon>> {
        if let Some(words) = self.own_words(&setup.options) {
            return Ok(Arc::clone(words.lexicon()));
        }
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

    fn judge(&self, lexicon: Arc<Lexicon>, length: usize) -> Result<Arc<Judge>> {
        self.judges.try_get(Identity::of(&lexicon), || {
            let mut lengths = lexicon.ids().map(|id| lexicon.letters(id).len());
            let first = lengths.next().unwrap_or(length);
            let length = lengths.all(|other| other == first).then_some(first);
            Judge::new(&self.rule, lexicon, length).map(Arc::new)
        })
    }

    /// The length that `secrets` set, if they can be this game's.
    fn length_of(&self, setup: &Setup, secrets: &[String]) -> Result<usize> {
        if let Some(words) = self.own_words(&setup.options) {
            if let Some(secret) = secrets.iter().find(|secret| !words.contains(secret)) {
                let example = words.iter().next().unwrap_or_default();
                fail!(
                    "`{secret}` cannot be a secret of {}. Choose one like `{example}`.",
                    setup.game
                );
            }
            return Ok(1);
        }
        let words: Vec<_> = secrets
            .iter()
            .map(|secret| setup.words.language().letters(secret))
            .collect();
        let length = words
            .first()
            .map_or(wanted_length(&setup.options), Vec::len);
        if !words.iter().flatten().all(|letter| letter.is_alphabetic()) {
            fail!("A secret word has letters only. Leave out its digits, spaces and marks.");
        }
        if !self.lengths().contains(&length) {
            let (least, most) = self.lengths().into_inner();
            fail!(
                "A secret word has {least} to {most} letters, and this one has {length}. Choose another."
            );
        }
        let asked = setup
            .given
            .number(LENGTH)
            .map_or(length, |asked| asked as usize);
        match words.iter().find(|word| word.len() != asked) {
            Some(word) => fail!(
                "The secret words must have {asked} letters, and one has {}. Change it.",
                word.len()
            ),
            None => Ok(length),
        }
    }
}

impl Engine for Deduction {
    fn rules(&self, options: &Options) -> String {
        let (boards, letters) = (self.boards(options), wanted_length(options));
        let goal = match (&self.help, self.limit(options, boards), boards) {
            (Some(help), None, _) => return help.clone(),
            (Some(help), Some(limit), _) => {
                return format!("{help} You have {}.", count(limit as usize, "guess"));
            }
            (None, None, _) => format!(
                "Corner a word of {letters} letters, which changes to dodge you for as long as it can. \
                 With `--word`, corner it into that word, and lose by ruling that out."
            ),
            (None, Some(limit), 1) => {
                format!("Find a word of {letters} letters in {limit} guesses.")
            }
            (None, Some(limit), _) => format!(
                "Find {boards} words of {letters} letters in {limit} guesses; each guess plays on every board."
            ),
        };
        format!(
            "{goal} Each letter of a guess is told whether it is in the right place (green, `g` or `^`), \
             in the wrong place (yellow, `y` or `>`) or absent (grey, `b` or `x`)."
        )
    }

    fn options(&self) -> Vec<OptionSpec> {
        let (least, most) = self.lengths().into_inner();
        let (length_help, guesses, guesses_help) = match self.help {
            None => (
                "Letters in a word, 3 to 12",
                Kind::ANY_NUMBER,
                "Guesses allowed, 3 to 12; more with several boards",
            ),
            Some(_) => (
                "Letters in a word",
                Kind::Number(1..=1000),
                "Guesses allowed",
            ),
        };
        let flag = |name, help| OptionSpec::new(name, Kind::Flag, help);
        let mut options = vec![
            OptionSpec::new(
                LENGTH,
                Kind::Number(least as u32..=most as u32),
                length_help,
            ),
            OptionSpec::new(GUESSES, guesses, guesses_help),
            OptionSpec::new(
                BOARDS,
                Kind::Number(1..=MOST_BOARDS),
                "Boards played at once, up to 32",
            ),
            flag(
                HARD,
                "Greens stay in place, and letters found are used again",
            ),
            flag(ULTRA, "Every guess must fit all clues so far"),
            flag(SEQUENCE, "Hide each board until those before it are solved"),
            flag(
                ADVERSARY,
                "No secret and no limit: the largest group is kept",
            ),
        ];
        options.retain(|spec| match spec.name {
            LENGTH | GUESSES => true,
            _ if self.rule.pairing.is_some() => false,
            HARD => self.rule.is_wordle(),
            ADVERSARY => self.rule.lies.is_none(),
            _ => true,
        });
        options
    }

    fn info(&self, options: &Options) -> Result<Info> {
        let role = Question {
            text: "Shall I help with a game played elsewhere (1) or pick a secret word (2)? "
                .to_owned(),
            answer: Answer::Menu(vec![(Role::Assist, None), (Role::Start, None)]),
            lasting: false,
        };
        let has_tiles = matches!(self.rule.marks, Marks::Tiles(_));
        let mut implied = Options::default();
        implied.add(LENGTH, Value::Number(DEFAULT_LENGTH as u32));
        implied.add(BOARDS, Value::Number(1));
        if let Some(limit) = self.limit(
            &options.filtered(|name| name != GUESSES),
            self.boards(options),
        ) {
            implied.add(GUESSES, Value::Number(limit));
        }
        Ok(Info {
            implied,
            secret: if options.flag(ADVERSARY) {
                Secret::Dodging
            } else {
                Secret::Drawn
            },
            hard: options.flag(HARD) || options.flag(ULTRA),
            lies: self.rule.lies.is_some(),
            has_other_wins: self.rule.wins.is_some(),
            guide: Guide {
                questions: Vec::from_iter(has_tiles.then_some(role)),
                ..Guide::default()
            },
            ..Info::default()
        })
    }

    fn check(&self, options: &Options) -> Result<(), Objection> {
        let object = |option, message: String| Err(Objection { option, message });
        let (boards, words) = (self.boards(options), options.texts(names::WORD).len());
        let (range, with) = match boards {
            1 => (3..=12, String::new()),
            _ => (
                boards.max(3)..=2 * MOST_BOARDS,
                format!(" with {boards} boards"),
            ),
        };
        if let Some(guesses) = options
            .number(GUESSES)
            .filter(|guesses| self.help.is_none() && !range.contains(guesses))
        {
            let range = Kind::Number(range).expectation();
            return object(
                GUESSES,
                format!("`guesses` takes {range}{with}, not `{guesses}`."),
            );
        }
        if boards > MOST_BOARDS {
            return object(
                names::WORD,
                format!("A game has at most {MOST_BOARDS} boards. Give fewer words."),
            );
        }
        if options.flag(ADVERSARY) && boards > 1 {
            let option = if words > 1 { names::WORD } else { BOARDS };
            return object(
                option,
                format!("The adversary has one board. Leave out `{option}`."),
            );
        }
        if self.rule.pairing.is_some() {
            return match words {
                0 | 2 => Ok(()),
                _ => object(
                    names::WORD,
                    "The secret has two words. Give `--word` twice.".to_owned(),
                ),
            };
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

    fn pool(&self, setup: &Setup) -> Result<Pool> {
        if setup.options.flag(ADVERSARY) {
            return Ok(Pool::none());
        }
        let lexicon = self.answers(setup, wanted_length(&setup.options))?;
        let words = lexicon
            .ids_from(Standing::Secret)
            .map(|id| lexicon.spelling(id).to_owned());
        Ok(Pool {
            draw: (self.rule.pairing.as_ref()).map_or(self.boards(&setup.options) as usize, |_| 2),
            ..Pool::new(words.collect())
        })
    }

    fn draw(
        &self,
        setup: &Setup,
        words: &[String],
        count: usize,
        random: &mut Random,
    ) -> Result<Vec<String>> {
        let Some(pairing) = &self.rule.pairing else {
            return Ok(random
                .sample(Vec::from_iter(words), count)
                .into_iter()
                .cloned()
                .collect());
        };
        let goes = |first: &String, second: &String| {
            setup.watch.check()?;
            Ok(pairing
                .allows(first, second, setup.language())?
                .then(|| vec![first.clone(), second.clone()]))
        };
        // Drawing again until two words go together makes every pair as likely as any other.
        let mut any = || &words[random.below(words.len())];
        let drawn = (0..DRAWS_FOR_A_PAIR).map(|_| (any(), any()));
        let all = (0..words.len())
            .flat_map(|at| words[..at].iter().map(move |other| (other, &words[at])));
        let found = drawn
            .chain(all)
            .find_map(|(first, second)| goes(first, second).transpose());
        found.unwrap_or_else(|| {
            fail!(
                "No two of these words go together in {}. Load a longer list.",
                setup.game
            )
        })
    }

    /// A blank for each letter of each board, `_____ _____`, and then the word of a challenge.
    fn outline(&self, setup: &Setup, secrets: &[String], _: &mut Random) -> Result<String> {
        let blanks = "_".repeat(self.length_of(setup, secrets)?);
        if let Some(pairing) = &self.rule.pairing {
            return match secrets {
                [] => Ok(blanks),
                [first, second] if pairing.allows(first, second, setup.language())? => Ok(blanks),
                _ => fail!(
                    "The secret of {0} is two words that go together; `help {0}` says which do. Choose others.",
                    setup.game
                ),
            };
        }
        Ok(match secrets {
            [target] if setup.options.flag(ADVERSARY) => format!("{blanks}{TARGET}{target}"),
            [] => vec![blanks; self.boards(&setup.options) as usize].join(" "),
            _ => vec![blanks; secrets.len()].join(" "),
        })
    }

    fn open(&self, setup: &Setup, outline: &str) -> Result<Arc<dyn Position>> {
        let options = &setup.options;
        let (blanks, target) = outline
            .split_once(TARGET)
            .map_or((outline, None), |(blanks, word)| (blanks, Some(word)));
        let (boards, length) = (
            blanks.split(' ').count(),
            blanks.split(' ').next().map_or(0, str::len),
        );
        let own_words = self.own_words(options).is_some();
        if !own_words && !self.lengths().contains(&length) || boards > MOST_BOARDS as usize {
            fail!("This puzzle does not fit {}. Check its ID.", setup.game);
        }
        let adversary = setup.role == Role::Start && options.flag(ADVERSARY);
        let lexicon = match setup.role == Role::Start && !adversary && !own_words {
            // The secret can be guessed and `--force` plays any word, even on an empty list.
            true => setup.words.lexicon(length),
            false => self.answers(setup, length)?,
        };
        let words = WordSet::whole(&lexicon);
        let target = target.map(|word| match words.find(word) {
            Some(id) => Ok(id),
            None => fail!("The adversary can be cornered only into a listed word, and `{word}` is none. Choose another."),
        });
        let target = target.transpose()?;
        let least = if adversary || self.rule.common {
            Standing::Secret
        } else {
            Standing::Answer
        };
        let candidates =
            words.filter_ids(|id| lexicon.entry(id).standing >= least || Some(id) == target);
        let rules = Rules {
            game: setup.game.clone(),
            judge: self.judge(lexicon, length)?,
            words: Arc::clone(&setup.words),
            own_words,
            limit: self.limit(options, boards as u32),
            mode: match (
                options.flag(ULTRA),
                options.flag(HARD) && self.rule.is_wordle(),
            ) {
                (true, _) => Mode::Ultra,
                (false, true) => Mode::Hard,
                (false, false) => Mode::Normal,
            },
            sequence: options.flag(SEQUENCE),
            adversary,
            target,
            assisted: setup.role == Role::Assist,
            table: setup.settings.number(TABLE).unwrap_or(u16::MAX.into()) as usize,
        };
        let boards = vec![Board::new(candidates, words.clone()); boards];
        let single = DeductionPosition {
            rules: Arc::new(rules),
            guesses: Vec::new(),
            boards,
            allowed: words,
        };
        Ok(match &self.rule.pairing {
            Some(pairing) => Arc::new(PairPosition::opening(single, pairing, &setup.watch)?),
            None => Arc::new(single),
        })
    }
}

fn wanted_length(options: &Options) -> usize {
    options
        .number(LENGTH)
        .map_or(DEFAULT_LENGTH, |length| length as usize)
}
