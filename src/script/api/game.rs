//! The `game` that scripts see.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use super::words::listed;
use super::{Api, Outcome, Words};
use crate::engine::{
    Ask, BoardState, Builtin, Fields, Random, Setup, Situation, Strategy, Turn, names, unknown,
};
use crate::error::{Error, Result, fail};
use crate::play::bench::Bench;
use crate::play::{Deal, Round};
use crate::script::data::from_json;
use crate::script::guard::{waiting, watch, with_random};
use crate::script::host::ask_shell;
use crate::script::source::is_path;
use crate::words::WordSet;

/// The properties of every game, besides the fields of its JSON.
const PROPERTIES: [&str; 6] = ["name", "turn", "history", "status", "candidates", "allowed"];

/// Finds a strategy by its name, for a picker to try words on.
pub type Strategies = Arc<dyn Fn(&str) -> Result<Arc<dyn Strategy>> + Send + Sync>;

/// A game in Rhai. Copies are the same game.
#[derive(Clone)]
pub struct Game(pub(super) Rc<Access>);

/// Whose game it is, which decides what a script can see and do.
pub(super) enum Access {
    /// A strategy's. It holds no secret, so none can get out.
    Strategy(Situation),
    /// A picker's, before there is a secret; with the words that it picks from.
    Picker(Box<Setup>, WordSet, Strategies),
    /// A game that a top-level script has started for itself.
    Own(Box<RefCell<Round>>),
    /// Whichever game is running in the shell.
    Running,
}

impl Game {
    /// The game as a strategy sees it.
    pub fn viewing(situation: Situation) -> Self {
        Self(Rc::new(Access::Strategy(situation)))
    }

    /// The game as a picker sees it.
    pub fn dealing(setup: Setup, words: WordSet, strategies: Strategies) -> Self {
        Self(Rc::new(Access::Picker(Box::new(setup), words, strategies)))
    }

    /// The shell's running game.
    pub fn running() -> Self {
        Self(Rc::new(Access::Running))
    }

    /// The whole game, for a top-level script.
    pub(super) fn round(&self) -> Result<Option<Round>> {
        match &*self.0 {
            Access::Own(round) => Ok(Some(round.borrow().clone())),
            Access::Running => ask_shell(|host| host.running()).map(Some),
            Access::Strategy(_) | Access::Picker(..) => Ok(None),
        }
    }

    fn with_situation<T>(&self, look: impl FnOnce(&Situation) -> T) -> Outcome<T> {
        Ok(match &*self.0 {
            Access::Strategy(situation) => look(situation),
            Access::Own(round) => look(&round.borrow().situation()),
            Access::Running => look(&ask_shell(|host| Ok(host.running()?.situation()))?),
            Access::Picker(setup, words, _) => {
                let outline =
                    |secrets: &[String]| setup.engine.outline(setup, secrets, &mut Random::new(0));
                let first: Vec<_> = words.iter().take(1).map(str::to_owned).collect();
                look(&Situation {
                    game: setup.game.clone(),
                    position: setup
                        .engine
                        .open(setup, &outline(&[]).or_else(|_| outline(&first))?)?,
                    history: Vec::new(),
                })
            }
        })
    }

    /// What `--json` says of the game, as far as this script may know it.
    fn fields(&self) -> Outcome<Fields> {
        if let Some(round) = self.round()? {
            return Ok(crate::engine::Reply::of(round.report()).fields());
        }
        self.with_situation(|situation| {
            let mut fields = situation.position.facts().fields;
            fields.insert(
                "status".to_owned(),
                serde_json::json!(situation.position.status()),
            );
            fields
        })
    }

    fn field(&self, name: &str) -> Outcome<Dynamic> {
        let fields = self.fields()?;
        let missing = || {
            let own = fields
                .keys()
                .map(String::as_str)
                .filter(|name| !PROPERTIES.contains(name));
            unknown(
                "property",
                name,
                &PROPERTIES.into_iter().chain(own).collect::<Vec<_>>(),
            )
        };
        Ok(from_json(fields.get(name).ok_or_else(missing)?))
    }

    fn boards(&self) -> Outcome<Array> {
        self.with_situation(|Situation { position, .. }| {
            let facts = position.facts();
            let board = |(index, board): (usize, crate::engine::Board)| {
                let told = (facts.fields)
                    .get("boards")
                    .and_then(|boards| boards.get(index));
                let mut map = told
                    .map(from_json)
                    .and_then(Dynamic::try_cast::<Map>)
                    .unwrap_or_default();
                map.insert(
                    "candidates".into(),
                    Dynamic::from(Words::of(board.candidates, position)),
                );
                map.insert("solved".into(), (board.state == BoardState::Solved).into());
                map.into()
            };
            (facts.boards.iter().cloned())
                .enumerate()
                .map(board)
                .collect()
        })
    }

    fn hint(&self, name: Option<&str>) -> Outcome<String> {
        let advice = match self.round()? {
            Some(round) => {
                let strategy = ask_shell(|host| host.strategy(name))?;
                let random = Random::new(with_random(Random::bits)?);
                waiting(|| round.advise(&*strategy, Ask::new(1, &watch().quiet(), random)))?
            }
            None => {
                let names = Builtin::ALL.map(|(_, name, _)| name);
                let strategy = name.map_or(Ok(Builtin::Best), |name| {
                    Builtin::named(name).ok_or_else(|| unknown("built-in strategy", name, &names))
                })?;
                self.with_situation(|situation| {
                    waiting(|| {
                        strategy.advise(
                            situation,
                            &mut Ask::new(1, &watch().quiet(), Random::new(0)),
                        )
                    })
                })??
            }
        };
        let first = advice.hints.into_iter().next();
        Ok(first
            .ok_or_else(|| Error::new("The strategy gave no move."))?
            .guess)
    }

    /// What the strategy called `name` takes to find each of `words`.
    fn costs(&self, words: Vec<String>, name: &str) -> Result<Array> {
        let Access::Picker(setup, _, strategies) = &*self.0 else {
            fail!("Only a picker has `costs`. A top-level script has `bench`.");
        };
        if is_path(name) {
            fail!(
                "`costs` takes a strategy's name, not a path. Put the script in your script folder."
            );
        }
        let strategy = strategies(name)?;
        let deal = |word| Deal::new(setup, vec![word], &mut Random::new(0));
        let deals = words.into_iter().map(deal).collect::<Result<Vec<_>>>()?;
        let bench = Bench {
            setup,
            deals: &deals,
            strategy: &*strategy,
            opener: None,
            seed: 0,
        };
        let cost = |game: crate::play::bench::Played| {
            game.cost
                .map_or(Dynamic::UNIT, |cost| i64::from(cost).into())
        };
        Ok(bench.run()?.into_iter().map(cost).collect())
    }
}

impl std::fmt::Display for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.with_situation(|situation| {
            format!("{}, turn {}", situation.game, situation.history.len() + 1)
        }) {
            Ok(text) => text.fmt(f),
            Err(_) => f.write_str("no game"),
        }
    }
}

/// The moves of a game, as scripts get them.
pub fn history(turns: &[Turn]) -> Array {
    let turn = |turn: &Turn| {
        let (guess, feedback) = (turn.guess.as_str().into(), turn.feedback.to_string().into());
        Map::from([("guess".into(), guess), ("feedback".into(), feedback)]).into()
    };
    turns.iter().map(turn).collect()
}

pub fn register(api: &mut Api) {
    api.section(
        "The game",
        "Strategies and pickers are given a `game`; in `eval` and `run` it is the running one. It has the game's JSON \
         fields too: `guesses_left` and `length` in Wordle; `mask`, `misses_left` and `guessed` in Hangman.",
    );
    api.also("index$get$", |game: &mut Game, name: &str| game.field(name));
    for name in ["to_string", "to_debug"] {
        api.also(name, |game: &mut Game| game.to_string());
    }
    api.add(
        "game.name",
        "Its name, such as `quordle`",
        |game: &mut Game| game.with_situation(|situation| situation.game.clone()),
    );
    api.add(
        "game.turn",
        "The number of the next move, from 1",
        |game: &mut Game| game.with_situation(|situation| situation.history.len() as i64 + 1),
    );
    api.add(
        "game.history",
        "The moves so far, as an array of `#{guess, feedback}`",
        |game: &mut Game| game.with_situation(|situation| history(&situation.history)),
    );
    api.add(
        "game.status",
        "`playing`, `won` or `lost`",
        |game: &mut Game| game.field("status"),
    );
    api.add(
        "game.candidates",
        "The list of words that still fit; with several boards, on the first unsolved one",
        |game: &mut Game| {
            game.with_situation(|situation| {
                Words::of(situation.position.candidates(), &situation.position)
            })
        },
    );
    api.add(
        "game.allowed",
        "The list of legal moves: words, or in Hangman the letters not yet tried",
        |game: &mut Game| {
            game.with_situation(|situation| {
                Words::of(situation.position.allowed(), &situation.position)
            })
        },
    );
    api.add(
        "game.boards",
        "An array of `#{candidates, solved}`: each board, or each word of a phrase",
        |game: &mut Game| game.boards(),
    );
    api.add(
        "game.hint()",
        "The move of `best`; in a top-level script, of the strategy that `hint` uses",
        |game: &mut Game| game.hint(None),
    );
    api.add(
        "game.hint(strategy)",
        "The move of a built-in strategy; in a top-level script, of any",
        |game: &mut Game, name: &str| game.hint(Some(name)),
    );
    api.add(
        "game.options",
        "For a picker or a top-level script: the game's options, as a map",
        |game: &mut Game| -> Outcome<Dynamic> {
            match &*game.0 {
                Access::Picker(setup, ..) => Ok(from_json(&serde_json::json!(setup.options))),
                _ if let Some(round) = game.round()? => {
                    let rules = (round.setup().options)
                        .filtered(|name| !names::SECRET_SOURCES.contains(&name));
                    Ok(from_json(&serde_json::json!(rules)))
                }
                _ => game.field("options"),
            }
        },
    );
    api.add(
        "game.costs(words, strategy)",
        "For a picker: an array of the guesses, or misses, that a strategy takes on each word; `()` if it never finds it",
        |game: &mut Game, words: Dynamic, name: &str| -> Outcome<Array> {
            let words = listed(&words)?;
            Ok(waiting(|| game.costs(words, name))?)
        },
    );
}
