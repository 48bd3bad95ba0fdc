//! A game of any shape: a script keeps its state, and says what each move does to it.

use std::sync::Arc;

use rhai::{Dynamic, Map};
use serde_json::Value;

use super::declaration::{
    CANDIDATES, CLUE, FACTS, FEEDBACK, HINT, Hook, MOVE, MOVES, SETUP, SOLUTION, SOLVE, STATUS,
    VIEW,
};
use super::hooks::GameScript;
use crate::engine::{
    Advice, Analysis, Board, BoardState, Builtin, Checked, Facts, Feedback, Fields, Finding, Hint,
    Listing, Moves, Part, Position, Random, Role, Scene, Score, Solved, Status, Task, Tone, Turn,
    View,
};
use crate::error::{Error, Result, fail};
use crate::games::alphabet::alphabet;
use crate::platform::Watch;
use crate::play::transcript;
use crate::prose::count;
use crate::script::api::{Words, view_of};
use crate::script::data::{Data, text_of, texts_of};
use crate::script::strategy::hints_of;
use crate::words::WordSet;

/// Names in JSON that are the shell's.
const RESERVED: [&str; 6] = ["ok", "command", "error", "game", "status", "secrets"];

/// What stays the same through one game.
pub struct Rules {
    /// The game's name.
    pub game: String,
    pub script: GameScript,
    pub words: Words,
    pub limit: Option<u32>,
    pub seed: u64,
    pub role: Role,
}

impl Rules {
    fn copy(&self, hook: Hook, value: &Dynamic) -> Result<Data> {
        Data::of(value).map_err(|error| self.script.runner.blame(hook.0, &error.to_string()))
    }

    /// The map that `hook` returned, as JSON fields.
    fn fields(&self, hook: Hook, value: &Dynamic) -> Result<Fields> {
        let Value::Object(mut fields) = self.copy(hook, value)?.to_json() else {
            return Err(self.script.mistyped(hook, value, "a map"));
        };
        fields.retain(|name, _| !RESERVED.contains(&&**name));
        Ok(fields)
    }
}

/// A state, and all that the script says about it. Asking at once means that a broken hook fails
/// the move, and not the drawing of it.
pub struct StatePosition {
    rules: Arc<Rules>,
    played: u32,
    /// May hold a secret, so nothing of it leaves this module.
    state: Data,
    own_status: Status,
    view: View,
    moves: Words,
    candidates: Option<WordSet>,
    solution: Vec<String>,
    facts: Fields,
}

impl StatePosition {
    /// The state that `setup` makes of the `game` that it is given.
    pub fn first(rules: Rules, game: Map) -> Result<Self> {
        let random = Some(&mut Random::new(rules.seed));
        let state = rules.script.request(SETUP, random, [game.into()])?;
        Self::new(Arc::new(rules), SETUP, 0, &state)
    }

    fn new(rules: Arc<Rules>, made_by: Hook, played: u32, state: &Dynamic) -> Result<Self> {
        let script = &rules.script;
        let data = rules.copy(made_by, state)?;
        if state.is_unit() || data.loss().is_some() {
            return Err(script.mistyped(
                made_by,
                state,
                "the game's state, made of maps, arrays, word lists, strings and numbers",
            ));
        }
        let own_status = script.ask(
            STATUS,
            [state.clone()],
            r#""playing", "won" or "lost""#,
            |status| match &*text_of(status)? {
                "playing" => Some(Status::Playing),
                "won" => Some(Status::Won),
                "lost" => Some(Status::Lost),
                _ => None,
            },
        )?;
        let list = |hook| {
            script.has(hook).then(|| {
                script.ask(hook, [state.clone()], "a list of words", |list| {
                    script.word_set(list)
                })
            })
        };
        let candidates = list(CANDIDATES).transpose()?;
        // Where words are to be found, no other is a move.
        let unfound = candidates.clone().filter(|_| !script.declaration.secret);
        let moves = match own_status {
            Status::Playing => list(MOVES).transpose()?.or(unfound),
            _ => Some(WordSet::from_words::<&str>(&[])),
        };
        let is_by_letter = moves.is_none() && script.declaration.moves == Moves::Letters;
        let moves = moves.map_or_else(|| rules.words.clone(), Words::plain);
        let facts = match script.has(FACTS) {
            true => rules.fields(FACTS, &script.call(FACTS, [state.clone()])?)?,
            false => Fields::new(),
        };
        let solution = match script.has(SOLUTION) {
            true => script.ask(SOLUTION, [state.clone()], "a list of words", texts_of)?,
            false => Vec::new(),
        };
        let view = script.view(VIEW, state.clone())?;
        let mut state = Self {
            rules,
            played,
            state: data,
            own_status,
            view,
            moves,
            candidates,
            solution,
            facts,
        };
        if is_by_letter {
            let letters = alphabet(state.moves.set.lexicon()).into_iter();
            let letters = letters.map(|letter| letter.to_string());
            let legal = Vec::from_iter(letters.filter(|letter| state.moved(letter).is_ok()));
            state.moves = Words::plain(WordSet::from_words(&legal));
        }
        Ok(state)
    }

    /// The state after `word`. Its random numbers depend on the turn alone, so undo and replay agree.
    fn moved(&self, word: &str) -> Result<Dynamic> {
        let random = &mut Random::derived(self.rules.seed, MOVE.0, self.played.into());
        (self.rules.script).request(MOVE, Some(random), [self.state.to_dynamic(), word.into()])
    }

    /// What a hook that advises says of the state. It may refuse.
    fn advice(&self, hook: Hook) -> Result<Dynamic> {
        (self.rules.script).request(hook, None, [self.state.to_dynamic()])
    }

    fn guesses_left(&self) -> Option<u32> {
        self.rules
            .limit
            .map(|limit| limit.saturating_sub(self.played))
    }

    fn listing(&self) -> Listing {
        let script = &self.rules.script;
        match (&self.candidates, script.declaration.secret) {
            (Some(_), true) => Listing::Secrets,
            (Some(_), false) => Listing::Unfound,
            (None, false) if script.has(MOVES) && script.declaration.moves != Moves::Letters => {
                Listing::Moves
            }
            (None, _) => Listing::Unknown,
        }
    }
}

impl Position for StatePosition {
    fn status(&self) -> Status {
        match self.own_status {
            Status::Playing if self.guesses_left() == Some(0) => Status::Lost,
            status => status,
        }
    }

    fn candidates(&self) -> WordSet {
        self.candidates
            .as_ref()
            .unwrap_or_else(|| &self.moves.set)
            .clone()
    }

    fn allowed(&self) -> WordSet {
        self.moves.set.clone()
    }

    fn judge(&self, guess: &str, _: &[String]) -> Result<Feedback> {
        let script = &self.rules.script;
        if !script.has(FEEDBACK) {
            return Ok(Feedback::new("ok"));
        }
        let text =
            |value: &Dynamic| text_of(value).or_else(|| Some(value.as_int().ok()?.to_string()));
        script
            .ask(
                FEEDBACK,
                [self.moved(guess)?],
                "a string or an integer",
                text,
            )
            .map(Feedback::new)
    }

    fn after(&self, guess: &str, _: &Feedback) -> Result<Arc<dyn Position>> {
        Ok(Arc::new(Self::new(
            Arc::clone(&self.rules),
            MOVE,
            self.played + 1,
            &self.moved(guess)?,
        )?))
    }

    fn check(&self, typed: &str) -> Result<Checked> {
        let moves = &self.moves.set;
        let listed = (moves.find(typed)).map(|id| moves.lexicon().spelling(id).to_owned());
        let (script, is_listed) = (&self.rules.script, listed.is_some());
        let word = listed.unwrap_or_else(|| self.rules.words.language().lowercase(typed));
        // The script's own reason comes first, since it says more.
        _ = self.moved(&word)?;
        match (self.listing(), self.rules.role) {
            _ if is_listed => Ok(Checked::Move(word)),
            _ if script.has(MOVES) => {
                fail!(
                    "`{typed}` is not a legal move here. `candidates --legal` lists those that are."
                )
            }
            // Another site's dictionary may have it.
            (Listing::Unfound, Role::Assist) => Ok(Checked::Unlisted(word)),
            (Listing::Unfound, Role::Start) => {
                let word = self.rules.words.language().uppercase(&word);
                fail!("{word} is not in the word list.")
            }
            _ => Ok(Checked::Move(word)),
        }
    }

    fn score(&self) -> Score {
        let number = |name| u32::try_from(self.facts.get(name)?.as_u64()?).ok();
        let pair = |name, most| number(name).zip(number(most));
        match (pair("points", "max_points"), pair("misses", "max_misses")) {
            (Some((points, most)), _) => Score::Points { points, most },
            (_, Some((made, limit))) => Score::Misses { made, limit },
            _ => Score::Guesses {
                limit: self.rules.limit,
            },
        }
    }

    fn facts(&self) -> Facts {
        let is_stuck = self.status() == Status::Playing && self.moves.set.is_empty();
        let state = if self.status() == Status::Won {
            BoardState::Solved
        } else {
            BoardState::Open
        };
        let mut fields = self.facts.clone();
        // The lines of the view leave a gallows out, so JSON has its figure.
        let drawn = self.view.parts.iter().find_map(|part| match part {
            Part::Gallows(gallows) => Some(gallows.limit.saturating_sub(gallows.misses)),
            _ => None,
        });
        let misses_left = match self.score() {
            Score::Misses { made, limit } => Some(limit.saturating_sub(made)),
            _ => drawn,
        };
        if let Some(left) = misses_left {
            fields.entry("misses_left").or_insert(left.into());
        }
        let lines = self.view.parts.iter().flat_map(transcript::plain_lines);
        fields.insert("guesses_left".to_owned(), self.guesses_left().into());
        fields.insert(VIEW.0.to_owned(), lines.collect());
        Facts {
            boards: vec![Board {
                label: "Board 1".to_owned(),
                candidates: self.candidates(),
                state,
            }],
            listing: self.listing(),
            caveat: is_stuck.then(|| "There is no legal move. Type `undo` or `giveup`.".to_owned()),
            solution: self.solution.clone(),
            fields,
        }
    }

    fn view(&self, scene: &Scene<'_>) -> View {
        let last = scene
            .history
            .last()
            .filter(|_| self.rules.script.has(FEEDBACK));
        let ending = match (self.score(), scene.status, self.listing()) {
            (Score::Points { points, .. }, Status::Lost, Listing::Unfound) => Some(format!(
                "You end with {}. `candidates` lists the words that are left.",
                count(points as usize, "point")
            )),
            _ => None,
        };
        View {
            ending,
            verdict: last.map(|turn| (Tone::Strong, turn.feedback.to_string())),
            ..self.view.clone()
        }
    }

    fn objection_to(&self, word: &str, _: &[Turn]) -> Result<Option<String>> {
        match (&self.candidates, self.rules.script.declaration.secret) {
            (Some(candidates), true) => Ok((!candidates.contains(word))
                .then(|| "it is not among the words that fit".to_owned())),
            (None, true) => fail!(
                "{} does not say which secrets still fit. Its script has no `fn candidates(state)`.",
                self.rules.game
            ),
            (_, false) => match self.check(word).and_then(Checked::listed) {
                Err(Error::Interrupted) => Err(Error::Interrupted),
                checked => Ok(checked
                    .err()
                    .map(|reason| reason.to_string().trim_end_matches('.').to_owned())),
            },
        }
    }

    fn analysis(&self) -> Option<Box<dyn Analysis + '_>> {
        Some(Box::new(self))
    }
}

/// The script's `hint` stands in for the `best` strategy.
impl Analysis for &StatePosition {
    fn advise(&self, strategy: Builtin, top: usize, _: &Watch) -> Result<Advice> {
        let Rules { game, script, .. } = &*self.rules;
        if !script.has(HINT) {
            fail!(
                "{game} has no `fn hint(state)`. Add one to {}, or use a script as the strategy.",
                script.runner.script.path
            );
        }
        if strategy != Builtin::Best {
            fail!(
                "{game} has no `{}` strategy. Use `best`, or a script.",
                strategy.name()
            );
        }
        let answer = self.advice(HINT)?;
        hints_of(&script.runner, HINT.0, &answer, *self, top).map(Advice::new)
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        let mut hints = self
            .advise(Builtin::Best, usize::MAX, watch)?
            .hints
            .into_iter();
        Ok(hints
            .find(|hint| hint.guess == guess)
            .unwrap_or_else(|| Hint::new(guess)))
    }

    fn clues(&self) -> Result<Vec<String>> {
        let script = &self.rules.script;
        if !script.has(CLUE) {
            return Ok(Vec::new());
        }
        let answer = self.advice(CLUE)?;
        texts_of(&answer).ok_or_else(|| script.mistyped(CLUE, &answer, "an array of strings"))
    }

    fn solve(&self, _: &Task, _: &Watch) -> Result<Solved> {
        let Rules { game, script, .. } = &*self.rules;
        if !script.has(SOLVE) {
            let remedy = match script.has(HINT) {
                true => "Try `hint` or `bench`",
                false => "Its script would need `fn solve(state)`",
            };
            fail!("{game} has no exact solver. {remedy}.");
        }
        let mut answer = self.advice(SOLVE)?;
        let drawn = answer
            .as_map_mut()
            .ok()
            .and_then(|mut map| map.remove(VIEW.0));
        let Some(view) = drawn.as_ref().and_then(view_of) else {
            return Err(script.mistyped(
                SOLVE,
                &answer,
                "a map of JSON fields, with what to show as its `view`",
            ));
        };
        let blocks = view
            .parts
            .iter()
            .map(|part| transcript::block(part, &script.served.options))
            .collect();
        let fields = self.rules.fields(SOLVE, &answer)?;
        let finding = Finding::Own { fields, blocks };
        Ok(Solved::new(finding, self.candidates().lexicon().language()))
    }
}
