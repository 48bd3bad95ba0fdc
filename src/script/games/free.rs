//! A game of any shape: a script keeps its state, and says what each move does to it.

use std::sync::Arc;

use rhai::{Dynamic, Map};
use serde_json::Value;

use super::{Match, PUZZLE, SETUP, lines_of};
use crate::engine::{
    Advice, Analysis, Block, Builtin, Checked, Feedback, Fields, Hint, Position, Random, Reply,
    Scene, Setup, Solved, Status, Task,
};
use crate::error::{Error, Result, fail};
use crate::hash::stable_hash;
use crate::script::api::Words;
use crate::script::data::{Data, from_json, quoted_unless_text, text_of, texts_of};
use crate::script::strategy::hints_of;
use crate::watch::Watch;
use crate::words::WordSet;

const MOVE: &str = "move";
const VIEW: &str = "view";
const STATUS: &str = "status";
const MOVES: &str = "moves";
const HINT: &str = "hint";
const FEEDBACK: &str = "feedback";
const FACTS: &str = "facts";

/// A state, and all that the script says about it. Asking at once means that a broken hook fails
/// the move, and not the drawing of it.
pub struct FreePosition {
    game: Arc<Match>,
    seed: u64,
    played: u32,
    /// May hold a secret, so nothing of it leaves this module.
    state: Data,
    own_status: Status,
    view: Vec<String>,
    moves: WordSet,
    facts: Fields,
}

impl FreePosition {
    /// The position that `setup` makes of an `outline`: a seed, and perhaps a puzzle.
    pub fn opening(game: Arc<Match>, setup: &Setup, outline: &str) -> Result<Self> {
        let (seed, puzzle) = outline
            .split_once(' ')
            .map_or((outline, None), |(seed, puzzle)| (seed, Some(puzzle)));
        let seed = stable_hash(seed.bytes());
        let list = |set: &WordSet| Dynamic::from(Words::plain(set.clone()));
        let given = Map::from([
            ("words".into(), list(&game.rules.words)),
            ("secrets".into(), list(game.rules.require_secrets(setup)?)),
            ("guesses".into(), from_json(&game.limit.into())),
            (PUZZLE.into(), from_json(&puzzle.into())),
        ]);
        let state = Self::transition(&game, SETUP, Random::new(seed), [given.into()])?;
        Self::new(game, SETUP, seed, 0, &state)
    }

    /// Calls a hook that gives a state. What it throws is a refusal, in its own words.
    fn transition<const N: usize>(
        game: &Match,
        hook: &str,
        mut random: Random,
        arguments: [Dynamic; N],
    ) -> Result<Dynamic> {
        game.runner.with_hooks(hook, Some(&mut random), |hooks| {
            match hooks.call(hook, arguments) {
                Ok(state) => Ok(Ok(state)),
                Err(fault) => match fault.unwrap_inner() {
                    rhai::EvalAltResult::ErrorRuntime(reason, _) => {
                        Ok(Err(Error::new(quoted_unless_text(reason))))
                    }
                    _ => Err(fault),
                },
            }
        })?
    }

    fn new(
        game: Arc<Match>,
        made_by: &str,
        seed: u64,
        played: u32,
        state: &Dynamic,
    ) -> Result<Self> {
        let Match { runner, rules, .. } = &*game;
        let copy = |hook, value: &Dynamic| {
            Data::of(value).map_err(|error| runner.blame(hook, &error.to_string()))
        };
        let data = copy(made_by, state)?;
        if state.is_unit() || data.loss().is_some() {
            return Err(runner.mistyped(
                made_by,
                state,
                "the game's state, made of maps, arrays, word lists, strings and numbers",
            ));
        }
        let ask = |hook| runner.call(hook, [state.clone()]);
        let status = ask(STATUS)?;
        let own_status = match text_of(&status).as_deref() {
            Some("playing") => Status::Playing,
            Some("won") => Status::Won,
            Some("lost") => Status::Lost,
            _ => return Err(runner.mistyped(STATUS, &status, r#""playing", "won" or "lost""#)),
        };
        let moves = match own_status {
            Status::Playing if rules.has(MOVES) => {
                let moves = ask(MOVES)?;
                let shared = moves.read_lock::<Words>().map(|words| words.set.clone());
                (shared.or_else(|| Some(WordSet::from_words(&texts_of(&moves)?))))
                    .ok_or_else(|| runner.mistyped(MOVES, &moves, "a list of words"))?
            }
            Status::Playing => rules.words.clone(),
            _ => rules.words.filter_ids(|_| false),
        };
        let mut facts = Fields::new();
        if rules.has(FACTS) {
            let told = ask(FACTS)?;
            let Value::Object(fields) = copy(FACTS, &told)?.to_json() else {
                return Err(runner.mistyped(FACTS, &told, "a map"));
            };
            facts = fields;
            // These names are the shell's.
            facts.retain(|name, _| {
                !["ok", "command", "error", "game", STATUS, "secrets"].contains(&&**name)
            });
        }
        let view = lines_of(runner, VIEW, &ask(VIEW)?)?;
        Ok(Self {
            game,
            seed,
            played,
            state: data,
            own_status,
            view,
            moves,
            facts,
        })
    }

    /// The state after `word`. Its random numbers depend on the turn alone, so undo and replay agree.
    fn moved(&self, word: &str) -> Result<Dynamic> {
        let random = Random::derived(self.seed, MOVE, self.played.into());
        Self::transition(
            &self.game,
            MOVE,
            random,
            [self.state.to_dynamic(), word.into()],
        )
    }
}

impl Position for FreePosition {
    fn status(&self) -> Status {
        match self.own_status {
            Status::Playing if self.game.guesses_left(self.played) == Some(0) => Status::Lost,
            status => status,
        }
    }

    fn candidates(&self) -> WordSet {
        self.moves.clone()
    }

    fn allowed(&self) -> WordSet {
        self.moves.clone()
    }

    fn judge(&self, guess: &str, _: &[String]) -> Result<Feedback> {
        if !self.game.rules.has(FEEDBACK) {
            return Ok(Feedback::new("ok"));
        }
        let feedback = self.game.runner.call(FEEDBACK, [self.moved(guess)?])?;
        let text =
            text_of(&feedback).or_else(|| feedback.as_int().ok().map(|number| number.to_string()));
        text.map(Feedback::new).ok_or_else(|| {
            self.game
                .runner
                .mistyped(FEEDBACK, &feedback, "a string or an integer")
        })
    }

    fn after(&self, guess: &str, _: &Feedback) -> Result<Arc<dyn Position>> {
        let next = Self::new(
            Arc::clone(&self.game),
            MOVE,
            self.seed,
            self.played + 1,
            &self.moved(guess)?,
        )?;
        Ok(Arc::new(next))
    }

    fn check(&self, typed: &str, _: bool) -> Result<Checked> {
        let listed = self
            .moves
            .find(typed)
            .map(|id| self.moves.lexicon().spelling(id).to_owned());
        let is_legal = listed.is_some() || !self.game.rules.has(MOVES);
        let word =
            listed.unwrap_or_else(|| self.game.rules.words.lexicon().language().lowercase(typed));
        // The script's own reason comes first, since it says more.
        _ = self.moved(&word)?;
        if !is_legal {
            fail!("`{typed}` is not a legal move here. `candidates` lists those that are.");
        }
        Ok(Checked::Move(word))
    }

    fn draw(&self, scene: &Scene<'_>) -> Vec<Block> {
        let outcome = scene.outcome(str::to_uppercase);
        [Block::picture(&self.view)]
            .into_iter()
            .chain(outcome)
            .collect()
    }

    fn facts(&self) -> Fields {
        let reply = Reply {
            fields: self.facts.clone(),
            ..Reply::default()
        };
        reply
            .field("guesses_left", self.game.guesses_left(self.played))
            .field(VIEW, &self.view)
            .fields
    }

    fn progress(&self, turn: usize) -> String {
        self.game.progress(turn)
    }

    fn move_question(&self) -> String {
        "Enter your move: ".to_owned()
    }

    fn caveat(&self) -> Option<String> {
        let is_stuck = self.status() == Status::Playing && self.moves.is_empty();
        is_stuck.then(|| "There is no legal move. Type `undo` or `giveup`.".to_owned())
    }

    fn objection_to(&self, word: &str, _: &[crate::engine::Turn]) -> Result<Option<String>> {
        match self.check(word, false) {
            Err(Error::Failed(reason)) => Ok(Some(reason.trim_end_matches('.').to_owned())),
            checked => checked.map(|_| None),
        }
    }

    fn analysis(&self) -> Option<&dyn Analysis> {
        Some(self)
    }
}

/// The script's `hint` stands in for the `best` strategy.
impl Analysis for FreePosition {
    fn advise(&self, strategy: Builtin, top: usize, _: &Watch) -> Result<Advice> {
        let Match {
            name,
            runner,
            rules,
            ..
        } = &*self.game;
        if !rules.has(HINT) {
            fail!(
                "{name} has no `fn {HINT}(state)`. Add one to {}, or use a script as the strategy.",
                runner.script.path
            );
        }
        if strategy != Builtin::Best {
            fail!(
                "{name} has no `{}` strategy. Use `best`, or a script.",
                strategy.name()
            );
        }
        let answer = runner.call(HINT, [self.state.to_dynamic()])?;
        hints_of(runner, HINT, &answer, self, top).map(Advice::new)
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        let hints = self.advise(Builtin::Best, usize::MAX, watch)?.hints;
        Ok(hints
            .into_iter()
            .find(|hint| hint.guess == guess)
            .unwrap_or_else(|| Hint::new(guess)))
    }

    fn solve(&self, _: &Task, _: &Watch) -> Result<Solved> {
        fail!(
            "{} has no exact solver. Try `hint` or `bench`.",
            self.game.name
        )
    }
}
