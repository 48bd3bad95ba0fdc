//! A game of any shape: a script keeps its state, and says what each move does to it.

use std::sync::Arc;

use rhai::{Dynamic, Map};
use serde_json::{Value, json};

use super::declaration::{
    CANDIDATES, COMPLETIONS, FACTS, FEEDBACK, Hook, MOVE, MOVES, SETUP, SOLUTION, STATUS, VIEW,
    WORD_REFUSAL,
};
use super::hooks::GameScript;
use super::picks;
use super::two_player::{self, Searched};
use crate::engine::{
    Analysis, Board, BoardState, Cells, Checked, Facts, Feedback, Fields, Listing, Moves, Opponent,
    Part, Player, Position, Random, Role, Scene, Score, Standing, Status, Tone, Turn, View,
    Written,
};
use crate::error::{Code, Error, Result, fail};
use crate::games::alphabet::alphabet;
use crate::play::transcript;
use crate::prose::{count, listed};
use crate::script::api::Words;
use crate::script::data::{Data, text_of, texts_of};
use crate::words::WordSet;

/// Names in JSON that are the shell's.
const RESERVED: [&str; 6] = ["ok", "command", "error", "game", "status", "secrets"];
/// An opponent that has this many moves running is taken never to hand over.
const MOST_REPLIES: usize = 200;

/// What stays the same through one game.
pub struct Rules {
    /// The game's name.
    pub game: String,
    pub script: GameScript,
    pub words: Words,
    pub limit: Option<u32>,
    pub seed: u64,
    pub role: Role,
    /// In a game for two.
    pub opponent: Option<Opponent>,
}

impl Rules {
    fn copy(&self, hook: Hook, value: &Dynamic) -> Result<Data> {
        Data::of(value).map_err(|error| self.script.runner.blame(hook.0, &error.to_string()))
    }

    /// The map that `hook` returned, as JSON fields.
    pub fn fields(&self, hook: Hook, value: &Dynamic) -> Result<Fields> {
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
    pub(super) rules: Arc<Rules>,
    played: u32,
    /// May hold a secret, so nothing of it leaves this folder.
    pub(super) state: Data,
    own_status: Status,
    /// In a game for two.
    pub(super) standing: Option<Standing>,
    /// The side that the person plays against a strategy.
    side: Option<Player>,
    /// The moves that the strategy has just made.
    replies: Vec<String>,
    view: View,
    /// None where they are the letters or the picks that `move` takes, which are found when asked for.
    moves: Option<Words>,
    candidates: Option<WordSet>,
    completions: Option<WordSet>,
    solution: Vec<String>,
    facts: Fields,
}

impl StatePosition {
    /// The state that `setup` makes of the `game` that it is given, and then any first move of the opponent's.
    pub fn first(rules: Rules, game: Map) -> Result<Self> {
        let random = Some(&mut Random::new(rules.seed));
        let state = rules.script.request(SETUP, random, [game.into()])?;
        let mut first = Self::new(Arc::new(rules), SETUP, 0, &state)?;
        let Rules {
            opponent, script, ..
        } = &*first.rules;
        if let Some(Standing::Turn(player)) = first.standing
            && *opponent != Some(Opponent::Person)
        {
            let is_second = script.context.options.flag(Opponent::SECOND.name);
            first.side =
                Some([Player::One, Player::Two][usize::from((player == Player::Two) != is_second)]);
        }
        first.answered()
    }

    fn new(rules: Arc<Rules>, made_by: Hook, played: u32, state: &Dynamic) -> Result<Self> {
        let script = &rules.script;
        let data = rules.copy(made_by, state)?;
        if state.is_unit() || data.loss().is_some() {
            let wanted = "the game's state, made of maps, arrays, word lists, strings and numbers";
            return Err(script.mistyped(made_by, state, wanted));
        }
        let standing =
            |_| script.with_hooks(STATUS, None, |hooks| two_player::standing(hooks, state));
        let standing = rules.opponent.map(standing).transpose()?;
        let status = |status: &Dynamic| match &*text_of(status)? {
            "playing" => Some(Status::Playing),
            "won" => Some(Status::Won),
            "lost" => Some(Status::Lost),
            _ => None,
        };
        let own_status = match standing {
            Some(Standing::Turn(_)) => Status::Playing,
            Some(Standing::Won(_)) => Status::Won,
            Some(Standing::Draw) => Status::Draw,
            None => script.ask(
                STATUS,
                [state.clone()],
                r#""playing", "won" or "lost""#,
                status,
            )?,
        };
        let list = |hook| {
            let ask = || {
                script.ask(hook, [state.clone()], "a list of words", |list| {
                    script.word_set(list)
                })
            };
            script.has(hook).then(ask).transpose()
        };
        let (view, candidates) = (script.view(VIEW, state.clone())?, list(CANDIDATES)?);
        // Where words are to be found, no other is a move.
        let unfound = candidates.clone().filter(|_| !script.declaration.secret);
        let (moves, completions) = match own_status {
            Status::Playing => (list(MOVES)?.or(unfound), list(COMPLETIONS)?),
            _ => (Some(no_words()), None),
        };
        let is_implied = script.declaration.moves == Moves::Letters || named_cells(&view).is_some();
        let facts = match script.has(FACTS) {
            true => rules.fields(FACTS, &script.call(FACTS, [state.clone()])?)?,
            false => Fields::new(),
        };
        let solution = match script.has(SOLUTION) {
            true => script.ask(SOLUTION, [state.clone()], "a list of words", texts_of)?,
            false => Vec::new(),
        };
        Ok(Self {
            moves: (moves.map(Words::plain)).or_else(|| (!is_implied).then(|| rules.words.clone())),
            rules,
            played,
            state: data,
            own_status,
            standing,
            side: None,
            replies: Vec::new(),
            view,
            candidates,
            completions,
            solution,
            facts,
        })
    }

    /// The state after `word`. Its random numbers depend on the turn alone, so undo and replay agree.
    /// A game for two has none, since its search must know what each move does.
    fn moved(&self, word: &str) -> Result<Dynamic> {
        let mut random = Random::derived(self.rules.seed, MOVE.0, self.played.into());
        let random = self.standing.is_none().then_some(&mut random);
        (self.rules.script).request(MOVE, random, [self.state.to_dynamic(), word.into()])
    }

    fn next(&self, word: &str) -> Result<Self> {
        let next = Self::new(
            Arc::clone(&self.rules),
            MOVE,
            self.played + 1,
            &self.moved(word)?,
        )?;
        Ok(Self {
            side: self.side,
            ..next
        })
    }

    /// The position after a move of the opponent's, which uses none of the player's.
    fn replied(&self, reply: &str) -> Result<Self> {
        let replies = [&self.replies[..], &[reply.to_owned()]].concat();
        Ok(Self {
            replies,
            played: self.played,
            ..self.next(reply)?
        })
    }

    /// The position once a strategy, if one plays the other side, has had its turn.
    fn answered(mut self) -> Result<Self> {
        while let (Some(side), Some(searched), Some(opponent)) =
            (self.side, self.searched(), self.rules.opponent)
            && searched.player != side
        {
            if self.replies.len() == MOST_REPLIES {
                let fault = format!(
                    "The opponent has made {MOST_REPLIES} moves running. Let `turn` go back to the other player."
                );
                return Err(self.rules.script.runner.blame("turn", &fault));
            }
            self = self.replied(&searched.reply(opponent)?)?;
        }
        Ok(self)
    }

    /// The search for the player to move, in a game for two that is not over.
    pub(super) fn searched(&self) -> Option<Searched<'_>> {
        let Some(Standing::Turn(player)) = self.standing else {
            return None;
        };
        Some(Searched {
            script: &self.rules.script,
            state: self.state.to_dynamic(),
            player,
            seed: Random::derived(self.rules.seed, "search", self.played.into()).bits(),
        })
    }

    fn guesses_left(&self) -> Option<u32> {
        (self.rules.limit).map(|limit| limit.saturating_sub(self.played))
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

    /// The move as the game lists it, if it does.
    fn listed(&self, typed: &str) -> Option<String> {
        let moves = &self.moves.as_ref()?.set;
        let listed = moves.lexicon().spelling(moves.find(typed)?);
        // In a test, CAFE is not taken for CAFÉ.
        let is_exact = || listed == self.rules.words.language().lowercase(typed);
        (!self.rules.script.declaration.is_test || is_exact()).then(|| listed.to_owned())
    }

    /// The move, as it is written, if `typed` picks cells. `moves` may list them in reading order.
    fn picked(&self, typed: &str) -> Result<Option<String>> {
        let Some(cells) = named_cells(&self.view) else {
            return Ok(None);
        };
        let picked = picks::read(cells, typed, self.rules.words.language())?;
        Ok(picked.map(|mut places| {
            let as_typed = cells.write(&places);
            places.sort_by_key(|place| (place.row, place.column));
            let listed = self
                .listed(&as_typed)
                .or_else(|| self.listed(&cells.write(&places)));
            listed.unwrap_or(as_typed)
        }))
    }

    /// Whose turn it is or who has won, after what the opponent has just played.
    fn turn_lines(&self, view: &mut View) {
        let language = self.rules.words.language();
        let replies = Vec::from_iter(self.replies.iter().map(|reply| language.uppercase(reply)));
        let mut line = match &replies[..] {
            [] => String::new(),
            _ => format!("Your opponent played {}. ", listed(&replies, "and")),
        };
        match (self.standing, self.side) {
            (Some(Standing::Turn(player)), None) => line += &format!("{player} to move."),
            (Some(Standing::Turn(_)), Some(_)) => line += "Your turn.",
            (Some(Standing::Won(player)), None) => view.ending = Some(format!("{player} wins.")),
            _ => {}
        }
        let line = (!line.is_empty()).then(|| vec![(Tone::Strong, line.trim_end().to_owned())]);
        view.parts.extend(line.map(Part::Line));
    }
}

fn no_words() -> WordSet {
    WordSet::from_words::<&str>(&[])
}

/// The grid of `view`, if a move names its cells.
fn named_cells(view: &View) -> Option<&Cells> {
    view.cells()
        .filter(|cells| cells.written == Written::Places)
}

impl Position for StatePosition {
    fn status(&self) -> Status {
        match (self.own_status, self.standing, self.side) {
            (Status::Playing, None, _) if self.guesses_left() == Some(0) => Status::Lost,
            (Status::Playing, ..) if self.guesses_left() == Some(0) => Status::Draw,
            (_, Some(Standing::Won(winner)), Some(side)) if winner != side => Status::Lost,
            (status, ..) => status,
        }
    }

    fn standing(&self) -> Option<Standing> {
        self.standing
    }

    fn candidates(&self) -> WordSet {
        let moves = || self.moves.as_ref().map(|moves| moves.set.clone());
        self.candidates
            .clone()
            .or_else(moves)
            .unwrap_or_else(no_words)
    }

    fn allowed(&self) -> WordSet {
        let tried = match (&self.moves, named_cells(&self.view)) {
            (Some(moves), _) => return moves.set.clone(),
            (None, Some(cells)) => picks::all(cells),
            (None, None) => Vec::from_iter(
                alphabet(self.rules.words.set.lexicon())
                    .iter()
                    .map(ToString::to_string),
            ),
        };
        let mut legal = Vec::new();
        for word in tried {
            match self.moved(&word) {
                Ok(_) => legal.push(word),
                Err(Error::Failed(Code::BadMove, _)) => {}
                // Playing it then shows the script's fault.
                Err(_) => return WordSet::from_words(&[word]),
            }
        }
        WordSet::from_words(&legal)
    }

    fn completions(&self) -> WordSet {
        // Where words are to be found, or few picks are legal, the legal moves are the answers.
        let is_telling = self.listing() == Listing::Unfound || named_cells(&self.view).is_some();
        let usual = || {
            if is_telling {
                no_words()
            } else {
                self.allowed()
            }
        };
        self.completions.clone().unwrap_or_else(usual)
    }

    /// The script's feedback, and then each reply of the opponent's.
    fn judge(&self, guess: &str, _: &[String]) -> Result<Feedback> {
        let script = &self.rules.script;
        let text =
            |value: &Dynamic| text_of(value).or_else(|| Some(value.as_int().ok()?.to_string()));
        let mut feedback = Feedback::new(match script.has(FEEDBACK) {
            true => script.ask(
                FEEDBACK,
                [self.moved(guess)?],
                "a string or an integer",
                text,
            )?,
            false => "ok".to_owned(),
        });
        if self.side.is_some() {
            feedback.0.extend(self.next(guess)?.answered()?.replies);
        }
        Ok(feedback)
    }

    fn after(&self, guess: &str, feedback: &Feedback) -> Result<Arc<dyn Position>> {
        let mut replies = feedback.0.iter().skip(1);
        let next = replies.try_fold(self.next(guess)?, |next, reply| next.replied(reply))?;
        Ok(Arc::new(next))
    }

    fn check(&self, typed: &str) -> Result<Checked> {
        let (script, language) = (&self.rules.script, self.rules.words.language());
        let known = self
            .listed(typed)
            .map_or_else(|| self.picked(typed), |word| Ok(Some(word)))?;
        let is_known = known.is_some();
        let word = known.unwrap_or_else(|| language.lowercase(typed));
        // The script's own reason comes first, since it says more.
        if !is_known && self.listing() == Listing::Unfound && script.has(WORD_REFUSAL) {
            let arguments = [self.state.to_dynamic(), word.as_str().into()];
            if let Some(reason) = script.reason(WORD_REFUSAL, arguments)? {
                fail!(BadMove: "{reason}");
            }
        }
        let is_illegal = script.has(MOVES) && self.listed(&word).is_none();
        match self.moved(&word) {
            // `move` need not cope with what `moves` does not list.
            Err(Error::Script(..)) if is_illegal => {}
            moved => _ = moved?,
        }
        match (self.listing(), self.rules.role) {
            _ if is_illegal => {
                fail!(
                    "`{typed}` is not a legal move here. `candidates --legal` lists those that are."
                )
            }
            _ if is_known => Ok(Checked::Move(word)),
            // Another site's dictionary may have it.
            (Listing::Unfound, Role::Assist) => Ok(Checked::Unlisted(word)),
            // The list leaves it out only so as never to show it.
            (Listing::Unfound, Role::Start) if script.context.words.is_offensive(&word) => {
                Ok(Checked::Unlisted(word))
            }
            (Listing::Unfound, Role::Start) => {
                fail!("{} is not in the word list.", language.uppercase(&word))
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
        let has_no_move = (self.moves.as_ref()).is_some_and(|moves| moves.set.is_empty());
        let is_stuck = self.status() == Status::Playing && has_no_move;
        let state = match self.status() {
            Status::Won => BoardState::Solved,
            _ => BoardState::Open,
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
        if let Some(standing) = self.standing {
            let (player, winner) = match standing {
                Standing::Turn(player) => (Some(player), None),
                Standing::Won(winner) => (None, Some(winner)),
                Standing::Draw => (None, None),
            };
            let turns = [
                ("player", json!(player)),
                ("winner", json!(winner)),
                ("replies", json!(self.replies)),
            ];
            fields.extend(turns.map(|(name, value)| (name.to_owned(), value)));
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
        let feedback = last.and_then(|turn| turn.feedback.0.first().cloned());
        let ending = match (self.score(), scene.status, self.listing()) {
            (Score::Points { points, .. }, Status::Lost, Listing::Unfound) => Some(format!(
                "You end with {}. `candidates` lists the words that are left.",
                count(points as usize, "point")
            )),
            _ => None,
        };
        let mut view = View {
            ending,
            verdict: feedback.map(|text| (Tone::Strong, text)),
            ..self.view.clone()
        };
        // After `giveup` it is nobody's turn.
        if scene.status == self.status() {
            self.turn_lines(&mut view);
        }
        view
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
