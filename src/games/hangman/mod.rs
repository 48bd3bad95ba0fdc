//! Hangman: on words or phrases, against the computer, a second player or an adversary.

mod adversary;
mod analysis;
mod levels;
mod mask;
mod position;
mod slots;
mod unlisted;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::engine::{
    Answer, Engine, Graded, Guide, Info, Kind, Moves, OptionSpec, Options, Pool, Position,
    Question, Random, Repeats, Role, Secret, Setup, Solved, Task, names,
};
use crate::error::{Result, fail};
use crate::words::{Entry, Standing, WordList};
use mask::{Mask, Style};
use position::{HangmanPosition, Rules};

const LENGTH: &str = "length";
const MISSES: &str = "misses";
const LEVEL: &str = "level";
const STYLE: &str = "style";
const MASK: &str = "mask";
const PHRASES: &str = "phrases";
const ADVERSARY: &str = "adversary";

const DEFAULT_MISSES: u32 = 6;
/// The longest word that the solver takes.
const LONGEST_WORD: usize = 64;

/// The engine of Hangman, Phrases and Evil Hangman.
pub struct Hangman;

impl Engine for Hangman {
    fn rules(&self, options: &Options) -> String {
        let secret = match (options.flag(PHRASES), options.flag(ADVERSARY)) {
            (true, _) => "a phrase",
            (false, true) => "a word that changes to dodge you for as long as it can",
            (false, false) => "a word",
        };
        format!(
            "Uncover {secret}, one letter at a time. A letter that it lacks is a miss, and {} misses lose. \
             `guess` also takes the whole answer. In a game on paper, feedback is the new mask, or `no`.",
            misses(options)
        )
    }

    fn options(&self) -> Vec<OptionSpec> {
        vec![
            OptionSpec::new(
                LENGTH,
                Kind::Number(1..=LONGEST_WORD as u32),
                "Letters in the word",
            ),
            OptionSpec::new(
                MISSES,
                Kind::Number(4..=10),
                "Misses that lose the game, 4 to 10",
            ),
            OptionSpec::new(
                LEVEL,
                Kind::Choice(levels::SPELLINGS),
                "1, 2 or 3, or easy, medium or hard",
            ),
            OptionSpec::new(
                STYLE,
                Kind::Choice(&["stars", "blanks"]),
                "How hidden letters look",
            ),
            OptionSpec::new(
                names::HUMAN,
                Kind::Flag,
                "A second player types the secret, unseen",
            ),
            OptionSpec::new(
                MASK,
                Kind::Text("MASK"),
                "For `assist`: the blanks on the paper, such as _a__e",
            ),
            OptionSpec::new(PHRASES, Kind::Flag, "Draw the secret from the phrase list"),
            OptionSpec::new(
                ADVERSARY,
                Kind::Flag,
                "No secret: the largest family of words is kept",
            ),
        ]
    }

    fn info(&self, options: &Options) -> Result<Info> {
        let question = |text: &str, answer, lasting| Question {
            text: text.to_owned(),
            answer,
            lasting,
        };
        let opponent = question(
            "Who picks the word: the computer (1) or a second player (2)? ",
            Answer::Menu(vec![(Role::Start, None), (Role::Start, Some(names::HUMAN))]),
            false,
        );
        let text = format!(
            "How many misses are allowed (4 to 10, Enter for {})? ",
            misses(options)
        );
        let misses = question(&text, Answer::Option(MISSES), false);
        let level = question(
            "Choose a level: Easy (1), Medium (2) or Hard (3): ",
            Answer::Option(LEVEL),
            true,
        );
        let questions = match (options.flag(PHRASES), options.flag(ADVERSARY)) {
            (true, _) => vec![level],
            (false, true) => vec![misses],
            (false, false) => vec![opponent, misses],
        };
        Ok(Info {
            moves: Moves::Letters,
            keeps_capitals: true,
            remembers_secrets: true,
            secret: if options.flag(ADVERSARY) {
                Secret::Dodging
            } else {
                Secret::Drawn
            },
            phrases: options.flag(PHRASES),
            guide: Guide {
                questions,
                again: "Would you like to play again? (y/n): ",
            },
            ..Info::default()
        })
    }

    fn levels(&self, setup: &Setup) -> Option<Vec<Graded>> {
        let mut graded = levels::grade(
            entries(setup)
                .map(|entry| entry.text)
                .take_while(|_| !setup.watch.is_interrupted()),
            list(setup).language(),
        );
        let wanted = setup.options.text(LEVEL).map(levels::number);
        graded.retain(|entry| wanted.is_none_or(|wanted| entry.level == wanted));
        Some(graded)
    }

    fn pool(&self, setup: &Setup) -> Result<Pool> {
        if setup.options.flag(ADVERSARY) {
            return Ok(Pool::none());
        }
        let (game, name) = (&setup.game, list(setup).name());
        let all = playable(setup)?;
        let Some(level) = setup.options.text(LEVEL).map(levels::number) else {
            let used_up = format!(
                "Every phrase of {name} has been played. `load` another list with `--phrases`."
            );
            let repeats = if setup.options.flag(PHRASES) {
                Repeats::Never(used_up)
            } else {
                Repeats::Avoided
            };
            return Ok(Pool {
                repeats,
                ..Pool::new(all.iter().map(|entry| entry.text.to_owned()).collect())
            });
        };
        let graded = self.levels(setup).unwrap_or_default().into_iter();
        setup.watch.check()?;
        let words: Vec<_> = graded.map(|entry| entry.text).collect();
        if words.is_empty() {
            fail!(
                "Level {level} is empty, because {name} is too short to cut in three. Play level 3."
            );
        }
        let used_up = format!(
            "Level {level} is used up: each entry has been played. Choose another; `{game} list` shows them."
        );
        Ok(Pool {
            repeats: Repeats::Never(used_up),
            ..Pool::new(words)
        })
    }

    fn outline(&self, setup: &Setup, secrets: &[String], random: &mut Random) -> Result<String> {
        let options = &setup.options;
        let typed_mask = options.text(MASK);
        let mask = match (secrets, setup.role) {
            (_, Role::Start) if typed_mask.is_some() => {
                fail!(
                    "`--mask` describes a game on paper. Type `{} assist --mask ...`.",
                    setup.game
                )
            }
            ([_, _, ..], _) => fail!(
                "{} has one secret. Give `--word` once, with a phrase in quotes.",
                setup.game
            ),
            ([_], _) if options.flag(ADVERSARY) => {
                fail!("{} has no secret. Play `hangman` to set one.", setup.game)
            }
            ([secret], _) => Mask::of_secret(secret, list(setup).language())?,
            ([], Role::Start) => Mask::blank(adversary::length(setup, random)?),
            ([], Role::Assist) => match (typed_mask, options.number(LENGTH)) {
                (Some(typed), _) => Mask::typed(typed, setup.words.language())?,
                (None, Some(length)) => Mask::blank(length as usize),
                (None, None) => fail!(
                    "Say what the paper shows: `{} assist --mask _____`, or `--mask \"___ ____\"` for a phrase.",
                    setup.game
                ),
            },
        };
        Ok(mask.outline())
    }

    fn open(&self, setup: &Setup, outline: &str) -> Result<Arc<dyn Position>> {
        Ok(Arc::new(opening(setup, outline)?))
    }

    /// Without a mask, every shape of word in the list is solved, and the results are summed.
    fn solve(&self, setup: &Setup, task: &Task) -> Result<Solved> {
        if setup.options.flag(ADVERSARY) {
            if !setup.options.has(LENGTH) {
                let game = &setup.game;
                fail!("{game} picks its length at random. Give one: `solve {game} --length 8`.");
            }
            let outline = self.outline(setup, &[], &mut Random::new(0))?;
            return task.solve(opening(setup, &outline)?.analysis(), &setup.watch);
        }
        let setup = &on_its_level(setup)?;
        let mut shapes = BTreeMap::<String, f64>::new();
        if let Some(typed) = setup.options.text(MASK) {
            shapes.insert(Mask::typed(typed, setup.words.language())?.outline(), 1.0);
        } else if setup.options.flag(PHRASES) {
            fail!("The exact solver plays single words. For a phrase, use `hint`.");
        } else {
            for entry in playable(setup)? {
                let outline = Mask::of_secret(entry.text, setup.words.language())?.outline();
                *shapes.entry(outline).or_default() += f64::from(entry.weight);
            }
        }
        let openings = shapes
            .into_iter()
            .map(|(outline, weight)| Ok((opening(setup, &outline)?, weight)));
        analysis::solve_all(&openings.collect::<Result<Vec<_>>>()?, task, &setup.watch)
    }
}

/// `setup` with only the words of its level, if it has one.
fn on_its_level(setup: &Setup) -> Result<Setup> {
    let mut setup = setup.clone();
    if setup.options.has(LEVEL) {
        let level: BTreeSet<_> = Hangman.pool(&setup)?.words.into_iter().collect();
        let mut words = WordList::new(setup.words.name(), setup.words.language().clone());
        let kept = entries(&setup).filter(|entry| level.contains(entry.text));
        kept.for_each(|entry| words.push(entry));
        setup.words = Arc::new(words);
    }
    Ok(setup)
}

fn misses(options: &Options) -> u32 {
    options.number(MISSES).unwrap_or(DEFAULT_MISSES)
}

fn list(setup: &Setup) -> &WordList {
    if setup.options.flag(PHRASES) {
        &setup.phrases
    } else {
        &setup.words
    }
}

/// The entries that may be drawn, in the list's order.
fn entries(setup: &Setup) -> impl Iterator<Item = Entry<'_>> {
    let wanted = setup.options.number(LENGTH).map(|length| length as usize);
    list(setup).entries().filter_map(move |(entry, length)| {
        let fits = wanted.map_or(length <= mask::LONGEST, |wanted| wanted == length);
        (fits && entry.standing == Standing::Secret).then_some(entry)
    })
}

fn playable(setup: &Setup) -> Result<Vec<Entry<'_>>> {
    let entries: Vec<_> = entries(setup).collect();
    match setup.options.number(LENGTH) {
        _ if !entries.is_empty() => Ok(entries),
        Some(length) => fail!(
            "{} has no entry of {length} letters. Give another `--length`.",
            list(setup).name()
        ),
        None => fail!(
            "{} has nothing to play. Load another list.",
            list(setup).name()
        ),
    }
}

fn opening(setup: &Setup, outline: &str) -> Result<HangmanPosition> {
    let options = &setup.options;
    let language = setup.language();
    let mask = match options.text(MASK) {
        Some(typed) => Mask::typed(typed, language)?,
        None => Mask::of_secret(outline, language)?,
    };
    let rules = Rules {
        words: Arc::clone(&setup.words),
        language: language.clone(),
        limit: misses(options),
        style: if options.text(STYLE) == Some("blanks") {
            Style::Blanks
        } else {
            Style::Stars
        },
        phrases: options.flag(PHRASES),
        adversary: options.flag(ADVERSARY) && setup.role == Role::Start,
    };
    Ok(HangmanPosition::opening(rules, mask))
}
