//! One game from deal to end: its setup, its secrets and its moves.

use std::sync::Arc;

use super::deal::Deal;
use super::id::GameId;
use crate::engine::{
    Advice, Ask, Checked, Known, Line, Options, Part, Position, Role, Scene, Score, Secret, Setup,
    Situation, Status, Strategy, Tone, Turn, View,
};
use crate::error::{Code, Result, fail};
use crate::platform::Watch;
use crate::prose::{count, listed};
use crate::words::WordSet;

/// A game in progress, or over. A refused move leaves it as it was.
#[derive(Clone)]
pub struct Round {
    setup: Arc<Setup>,
    deal: Deal,
    /// The opening position, then the one after each turn; undo drops the last.
    pub(super) positions: Vec<Arc<dyn Position>>,
    history: Vec<Turn>,
    pub(super) known: Vec<Known>,
    /// For each of `known`, the position that it took the place of.
    pub(super) before_known: Vec<Arc<dyn Position>>,
    pending: Option<String>,
    gave_up: bool,
    pub(super) clues: Vec<String>,
    framing: Framing,
}

/// What a quiz or a test puts round a game, wherever that is drawn.
#[derive(Clone, Default)]
pub struct Framing {
    /// The lines above it, such as a clue.
    pub caption: Vec<Line>,
    /// Whether all that would show or narrow its answer is refused.
    pub refuses_help: bool,
    /// What is said at its end.
    pub verdict: Verdict,
}

/// What is said at the end of a game.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Verdict {
    /// Whether it was won.
    #[default]
    Own,
    /// Nothing, since a test is marked at its end.
    Withheld,
    /// This, such as the score of a whole test.
    Replaced(Tone, String),
}

impl Round {
    /// Opens a game.
    pub fn new(setup: Arc<Setup>, deal: Deal) -> Result<Self> {
        let positions = vec![setup.engine.open(&setup, &deal.outline)?];
        Ok(Self {
            setup,
            deal,
            positions,
            history: Vec::new(),
            known: Vec::new(),
            before_known: Vec::new(),
            pending: None,
            gave_up: false,
            clues: Vec::new(),
            framing: Framing::default(),
        })
    }

    /// What it was opened with.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// Makes long work on this copy of the game hear `watch`.
    pub fn watch_with(&mut self, watch: &Watch) {
        Arc::make_mut(&mut self.setup).watch = watch.clone();
    }

    /// Its secrets, which must not be shown before the end.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The ID that a friend can play, unless the game is played elsewhere.
    pub fn id(&self) -> Option<String> {
        (self.setup.role == Role::Start).then(|| GameId::of(&self.setup, &self.deal))
    }

    /// What the player knows now.
    pub fn position(&self) -> &Arc<dyn Position> {
        &self.positions[self.history.len()]
    }

    /// The moves that have had their feedback.
    pub fn history(&self) -> &[Turn] {
        &self.history
    }

    /// The guess that waits for its feedback.
    pub fn pending(&self) -> Option<&str> {
        self.pending.as_deref()
    }

    /// Whether the player has given up.
    pub fn gave_up(&self) -> bool {
        self.gave_up
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        if self.gave_up {
            Status::Lost
        } else {
            self.position().status()
        }
    }

    /// What the player knew after the first `turns` moves.
    pub fn situation_at(&self, turns: usize) -> Situation {
        Situation {
            game: self.setup.game.clone(),
            position: Arc::clone(&self.positions[turns]),
            history: self.history[..turns].to_vec(),
        }
    }

    /// What the player knows now, with the moves that led there.
    pub fn situation(&self) -> Situation {
        self.situation_at(self.history.len())
    }

    /// The secrets as far as they are known, once the game is over.
    pub fn revealed(&self) -> Option<Vec<String>> {
        (self.status() != Status::Playing).then(|| match self.deal.secrets.is_empty() {
            true => self.position().facts().solution,
            false => self.deal.secrets.clone(),
        })
    }

    /// Fails unless a move is due.
    pub fn expect_move(&self) -> Result<()> {
        if self.status() != Status::Playing {
            let game = &self.setup.game;
            fail!(
                GameOver: "The game is over. Begin another with `{game} start` or `{game} assist`, or `undo`."
            );
        }
        if let Some(guess) = &self.pending {
            fail!(
                FeedbackDue: "{} still needs its `feedback`. Type that first, or `undo`.",
                self.capitals(guess)
            );
        }
        Ok(())
    }

    /// Checks a typed move. A secret or an offensive word can be guessed, though the list lacks it.
    pub fn check(&self, typed: &str, force: bool) -> Result<Checked> {
        self.expect_move()?;
        let letters = |text| self.setup.words.language().letters(text);
        let is_secret = self
            .deal
            .secrets
            .iter()
            .any(|secret| letters(secret) == letters(typed));
        match (self.position().check(typed)).map_err(|error| error.or_code(Code::BadMove))? {
            Checked::Unlisted(guess)
                if force || is_secret || self.setup.words.is_offensive(&guess) =>
            {
                Ok(Checked::Move(guess))
            }
            checked => Ok(checked),
        }
    }

    /// Plays a move, with its `feedback` if that was typed too. A harmless move gives its reply.
    pub fn guess(
        &mut self,
        typed: &str,
        feedback: &[String],
        force: bool,
    ) -> Result<Option<String>> {
        // With no feedback to be typed, more words can only be the rest of a phrase.
        let takes_feedback = self.setup.takes_feedback();
        let is_phrase =
            || self.position().facts().boards.len() > 1 || !self.setup.takes_bare(typed);
        if !takes_feedback && !feedback.is_empty() && is_phrase() {
            let whole = format!("{typed} {}", feedback.join(" "));
            if self.check(&whole, force).is_ok() {
                return self.guess(&whole, &[], force);
            }
        }
        let guess = match self.check(typed, force)? {
            Checked::Move(guess) => guess,
            Checked::Harmless(remark) => return Ok(Some(remark)),
            Checked::Unlisted(guess) => fail!(
                BadMove: "{} is not in the word list. To play it anyway, type `guess {guess} --force`.",
                self.capitals(&guess)
            ),
        };
        let stands_for = self.position().stands_for(&guess, &self.deal.secrets)?;
        let guess = stands_for.unwrap_or(guess);
        let feedback = match (takes_feedback, feedback) {
            (true, []) => {
                self.pending = Some(guess);
                return Ok(None);
            }
            (true, typed) => {
                let read = self
                    .position()
                    .read_feedback(&guess, &self.with_keys(typed));
                // Feedback alone, typed next, would be taken as a correction of the row before.
                let unplayed = format!("Begin with `guess {guess}`, which has not been played.");
                return read
                    .and_then(|feedback| self.play(Turn { guess, feedback }))
                    .map(|()| None)
                    .map_err(|error| error.and(unplayed).or_code(Code::BadFeedback));
            }
            (false, []) => self.position().judge(&guess, &self.deal.secrets)?,
            (false, _) => return self.refuse_feedback(),
        };
        self.play(Turn { guess, feedback }).map(|()| None)
    }

    /// Gives the waiting guess its feedback, or corrects that of the last guess.
    pub fn feedback(&mut self, typed: &[String]) -> Result<()> {
        if !self.setup.takes_feedback() {
            return self.refuse_feedback();
        }
        let mut corrected = self.clone();
        corrected.gave_up = false;
        let guess = match (&self.pending, self.history.last()) {
            (Some(guess), _) | (None, Some(Turn { guess, .. })) => guess.clone(),
            (None, None) => {
                fail!("There is no guess to give feedback for. Type `guess WORD` first.")
            }
        };
        let is_later = |known: &&Known| self.pending.is_none() && known.after == self.history.len();
        let later: Vec<_> = self.known.iter().filter(is_later).cloned().collect();
        (0..=later.len()).try_for_each(|_| corrected.undo())?;
        let feedback = corrected
            .position()
            .read_feedback(&guess, &self.with_keys(typed))?;
        corrected.replay(&[Turn { guess, feedback }], &later)?;
        *self = corrected;
        Ok(())
    }

    fn with_keys(&self, feedback: &[String]) -> String {
        self.setup.info.share.with_keys(&feedback.join(" "))
    }

    fn refuse_feedback<T>(&self) -> Result<T> {
        let game = &self.setup.game;
        if self.setup.info.secret == Secret::None {
            fail!(BadFeedback: "{game} judges every move itself. Type one move at a time, without feedback.");
        }
        fail!(
            BadFeedback: "The shell gives the feedback in this game. For one played elsewhere, type `{game} assist`."
        )
    }

    /// Adds a turn as it stands, without asking whether its guess is legal.
    pub fn play(&mut self, turn: Turn) -> Result<()> {
        self.positions
            .push(self.position().after(&turn.guess, &turn.feedback)?);
        self.history.push(turn);
        Ok(())
    }

    /// Takes back the last guess with its feedback, the last loose knowledge, or the giving up.
    pub fn undo(&mut self) -> Result<()> {
        if std::mem::take(&mut self.gave_up) || self.pending.take().is_some() {
            return Ok(());
        }
        let turns = self.history.len();
        if self.known.pop_if(|known| known.after == turns).is_some() {
            self.positions.truncate(turns);
            self.positions.extend(self.before_known.pop());
            return Ok(());
        }
        if self.history.pop().is_none() {
            fail!("There is nothing to undo: no move has been made.");
        }
        self.positions.pop();
        Ok(())
    }

    /// Ends the game as a loss.
    pub fn give_up(&mut self) -> Result<()> {
        if self.status() != Status::Playing {
            self.expect_move()?;
        }
        self.pending = None;
        self.gave_up = true;
        Ok(())
    }

    /// What `strategy` would play now.
    pub fn advise(&self, strategy: &dyn Strategy, mut ask: Ask) -> Result<Advice> {
        self.expect_move()?;
        // Taken through the earlier turns afresh, so that its state survives `undo` and edits.
        if !strategy.depends_only_on_position() {
            let is_quiet = std::mem::replace(&mut ask.is_quiet, true);
            for turns in 0..self.history.len() {
                strategy.advise(&self.situation_at(turns), &mut ask)?;
            }
            ask.is_quiet = is_quiet;
        }
        let advice = strategy.advise(&self.situation(), &mut ask)?;
        Ok(match self.setup.caveat() {
            None => advice,
            Some(caveat) => Advice {
                proven: false,
                caveat: Some(match advice.caveat {
                    Some(own) => format!("{own} {caveat}"),
                    None => caveat,
                }),
                ..advice
            },
        })
    }

    /// `word` in the capitals of the game's language.
    pub fn capitals(&self, word: &str) -> String {
        self.setup.language().uppercase(word)
    }

    /// The moves that Tab offers. What hard mode leaves legal would narrow the shell's secret down.
    pub fn completions(&self) -> WordSet {
        let is_open = self.setup.takes_feedback() && self.status() == Status::Playing;
        match self.setup.info.hard && !is_open {
            _ if self.framing.refuses_help => WordSet::from_words::<&str>(&[]),
            true => self.positions[0].completions(),
            false => self.position().completions(),
        }
    }

    /// How far the game is, for the prompt.
    pub fn progress(&self) -> String {
        let turn = self.history.len() + 1;
        match self.position().score() {
            Score::Guesses { limit: None } => turn.to_string(),
            Score::Guesses { limit: Some(limit) } => format!("{turn}/{limit}"),
            Score::Misses { made, limit } => format!(
                "turn {turn}, {} left",
                count(limit.saturating_sub(made) as usize, "miss")
            ),
            Score::Points { points, .. } => count(points as usize, "point"),
        }
    }

    /// Puts `framing` round the game.
    pub fn frame(&mut self, framing: Framing) {
        self.framing = framing;
    }

    /// What is round it.
    pub fn framing(&self) -> &Framing {
        &self.framing
    }

    /// The lines that stand above the game.
    pub fn caption(&self) -> &[Line] {
        &self.framing.caption
    }

    /// What the game looks like under the shell's `settings`.
    pub fn view(&self, settings: &Options) -> View {
        let mut view = self.position().view(&Scene {
            role: self.setup.role,
            status: self.status(),
            history: &self.history,
            pending: self.pending(),
            secrets: &self.revealed().unwrap_or_default(),
            settings,
        });
        if let Some(keyboard) = &mut view.keyboard {
            keyboard.arrange(self.setup.language());
        }
        (view.parts).splice(..0, self.caption().iter().cloned().map(Part::Line));
        view
    }

    /// The line that ends the game, once it is over: that of its `view`, or else the usual one.
    pub fn ending(&self, view: &View) -> Option<(Tone, String)> {
        if let Verdict::Replaced(tone, text) = &self.framing.verdict {
            return Some((*tone, text.clone()));
        }
        let secrets: Vec<_> = self
            .revealed()?
            .iter()
            .map(|secret| self.capitals(secret))
            .collect();
        let (tone, usual) = match (self.status(), &secrets[..]) {
            (Status::Won, _) => (Tone::Good, "You Win!!!".to_owned()),
            (Status::Draw, _) => (Tone::Strong, "It is a draw.".to_owned()),
            (_, []) => (Tone::Bad, "You lost.".to_owned()),
            (_, [secret]) => (Tone::Bad, format!("You lost. The answer was {secret}.")),
            _ => (
                Tone::Bad,
                format!("You lost. The answers were {}.", listed(&secrets, "and")),
            ),
        };
        Some((tone, view.ending.clone().unwrap_or(usual)))
    }
}
