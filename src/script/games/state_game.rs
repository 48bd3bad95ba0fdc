//! The engine of a game that keeps a state: its words, its secret or puzzle, and its first state.

use std::sync::Arc;

use rhai::{Dynamic, Map};

use super::declaration::{DEAL, PUZZLE};
use super::hooks::GameScript;
use super::state::{Rules, StatePosition};
use crate::engine::{Engine, Info, Opponent, Options, Pool, Position, Random, Role, Secret, Setup};
use crate::error::{Result, fail};
use crate::games::deduction::{GUESSES, LENGTH};
use crate::hash::stable_hash;
use crate::prose::count;
use crate::script::api::{GameContext, Words};
use crate::script::data::{from_json, text_of};
use crate::words::{Standing, WordSet};

/// The letters of a seed, which an ID spells most briefly.
const SEED_LETTERS: u32 = 6;

pub struct StateGame {
    script: GameScript,
    words: Words,
    /// Those of its words that may be drawn.
    secrets: Words,
}

impl StateGame {
    pub fn new(script: GameScript, own_words: Option<WordSet>) -> Self {
        let GameContext { options, words } = &*script.context;
        let of_length = |length| WordSet::whole(&words.lexicon(length as usize));
        let [words, secrets] = match own_words.or_else(|| options.number(LENGTH).map(of_length)) {
            Some(words) => {
                let is_secret = |id| words.lexicon().entry(id).standing == Standing::Secret;
                [words.clone(), words.filter_ids(is_secret)].map(Words::plain)
            }
            None => {
                [Standing::Allowed, Standing::Secret].map(|least| Words::from_list(words, least))
            }
        };
        Self {
            script,
            words,
            secrets,
        }
    }

    fn limit(&self, options: &Options) -> Option<u32> {
        options.number(GUESSES).or(self.script.declaration.guesses)
    }

    /// The words that may be drawn, of which there must be some.
    fn secrets(&self, setup: &Setup) -> Result<&Words> {
        let has_secrets = match self.words.whole_list() {
            Some(list) => (list.entries())
                .any(|(entry, _)| entry.standing == Standing::Secret && !entry.has_punctuation()),
            None => !self.secrets.set.is_empty(),
        };
        if !has_secrets {
            let length = setup.options.number(LENGTH);
            let length = length.map(|length| format!(" of {}", count(length as usize, "letter")));
            fail!(
                "{} has no word{}. Give another `--length`, or load another list.",
                setup.words.name(),
                length.unwrap_or_default()
            );
        }
        Ok(&self.secrets)
    }

    /// The `game` that `deal` and `setup` are given.
    fn given(&self, setup: &Setup, secret: Option<&str>, puzzle: Option<&str>) -> Result<Map> {
        let options = serde_json::json!(self.script.context.options);
        let fields = [
            ("words", Dynamic::from(self.words.clone())),
            ("secrets", Dynamic::from(self.secrets(setup)?.clone())),
            ("secret", from_json(&secret.into())),
            ("options", from_json(&options)),
            (GUESSES, from_json(&self.limit(&setup.options).into())),
            (PUZZLE, from_json(&puzzle.into())),
        ];
        Ok(Map::from(fields.map(|(name, value)| (name.into(), value))))
    }

    /// The puzzle that the script deals, if it does. An ID then holds the puzzle itself.
    fn dealt(&self, setup: &Setup, random: &mut Random) -> Result<Option<String>> {
        let script = &self.script;
        if !script.has(DEAL) {
            return Ok(None);
        }
        let puzzle = script.request(DEAL, Some(random), [self.given(setup, None, None)?.into()])?;
        let text = text_of(&puzzle).ok_or_else(|| script.mistyped(DEAL, &puzzle, "a string"));
        text.map(Some)
    }
}

impl Engine for StateGame {
    fn rules(&self, options: &Options) -> String {
        let limit = self
            .limit(options)
            .map(|limit| format!(" You have {}.", count(limit as usize, "guess")));
        format!(
            "{}{}",
            self.script.declaration.help,
            limit.unwrap_or_default()
        )
    }

    fn info(&self, options: &Options) -> Result<Info> {
        let declaration = &self.script.declaration;
        let secret = if declaration.secret {
            Secret::Drawn
        } else {
            Secret::None
        };
        Ok(Info {
            moves: declaration.moves,
            secret,
            opponent: declaration.is_for_two.then(|| Opponent::of(options)),
            ..Info::default()
        })
    }

    fn pool(&self, setup: &Setup) -> Result<Pool> {
        Ok(match self.script.declaration.secret {
            true => Pool::new(self.secrets(setup)?.set.iter().map(str::to_owned).collect()),
            false => Pool::none(),
        })
    }

    /// The secret itself, which the state hides as it sees fit; or else a seed, and then the puzzle if one is given.
    /// A dealt puzzle has no seed before it.
    fn outline(&self, setup: &Setup, secrets: &[String], random: &mut Random) -> Result<String> {
        let (game, puzzle) = (&setup.game, setup.options.text(PUZZLE));
        match (self.script.declaration.secret, secrets, setup.role) {
            (true, _, _) if puzzle.is_some() => {
                fail!("{game} has a secret and no puzzle. Set it with `--word`.")
            }
            (true, [secret], _) => Ok(setup.words.language().lowercase(secret)),
            (true, [], _) => fail!(
                "{game} judges moves by its secret, so it can neither help with a game played elsewhere nor be solved in advance. Type `{game} start`."
            ),
            (true, ..) => fail!("{game} has one secret. Give `--word` once."),
            (false, [_, ..], _) => {
                fail!("{game} has no secret, so it takes no `--word`. Try `--{PUZZLE}`.")
            }
            (false, [], Role::Assist)
                if puzzle.is_none()
                    && (self.script.has(DEAL) || !self.script.declaration.is_for_two) =>
            {
                fail!(
                    "{game} has no secret, so it needs the puzzle: give `--{PUZZLE}`, as `help {game}` shows. Or type `{game} start`."
                )
            }
            (false, [], role) => {
                if puzzle.is_none()
                    && let Some(dealt) = self.dealt(setup, random)?
                {
                    return Ok(format!(" {dealt}"));
                }
                // A puzzle from elsewhere has no ID to keep a seed in.
                let seed = if role == Role::Start {
                    random.below(26usize.pow(SEED_LETTERS))
                } else {
                    0
                };
                let letters = (0..SEED_LETTERS)
                    .map(|place| char::from(b'a' + (seed / 26usize.pow(place) % 26) as u8));
                Ok(letters.collect::<String>()
                    + puzzle
                        .map(|puzzle| format!(" {puzzle}"))
                        .unwrap_or_default()
                        .as_str())
            }
        }
    }

    fn open(&self, setup: &Setup, outline: &str) -> Result<Arc<dyn Position>> {
        let secret = self.script.declaration.secret.then_some(outline);
        let (seed, puzzle) = match outline.split_once(' ').filter(|_| secret.is_none()) {
            Some((seed, puzzle)) => (seed, Some(puzzle)),
            None => (outline, None),
        };
        let rules = Rules {
            game: setup.game.clone(),
            script: self.script.clone(),
            words: self.words.clone(),
            limit: self.limit(&setup.options),
            role: setup.role,
            // In a game played elsewhere, the person types both sides' moves.
            opponent: (setup.info.opponent).map(|opponent| match setup.role {
                Role::Start => opponent,
                Role::Assist => Opponent::Person,
            }),
            seed: stable_hash(if seed.is_empty() { outline } else { seed }.bytes()),
        };
        let given = self.given(setup, secret, puzzle)?;
        Ok(Arc::new(StatePosition::first(rules, given)?))
    }
}
