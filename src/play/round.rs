//! One game from deal to end: its setup, its secrets and its moves.

use std::sync::Arc;

use super::{Deal, GameId};
use crate::engine::{
    Advice, Ask, Checked, Occasion, Options, Position, Reply, Role, Scene, Setup, Status, Strategy,
    Turn, View,
};
use crate::error::{Result, fail};

/// A game in progress, or over. A refused move leaves it as it was.
#[derive(Clone)]
pub struct Round {
    setup: Arc<Setup>,
    deal: Deal,
    /// The opening position, then the one after each turn; undo drops the last.
    positions: Vec<Arc<dyn Position>>,
    history: Vec<Turn>,
    pending: Option<String>,
    gave_up: bool,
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
            pending: None,
            gave_up: false,
        })
    }

    /// What it was opened with.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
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

    /// How the game stands.
    pub fn status(&self) -> Status {
        if self.gave_up {
            Status::Lost
        } else {
            self.position().status()
        }
    }

    /// The player's view after the first `turns` moves.
    pub fn view_at(&self, turns: usize) -> View {
        View {
            game: self.setup.game.clone(),
            position: Arc::clone(&self.positions[turns]),
            history: self.history[..turns].to_vec(),
        }
    }

    /// The player's view now.
    pub fn view(&self) -> View {
        self.view_at(self.history.len())
    }

    /// The secrets as far as they are known, once the game is over.
    pub fn revealed(&self) -> Option<Vec<String>> {
        (self.status() != Status::Playing).then(|| match self.deal.secrets.is_empty() {
            true => self.position().solution(),
            false => self.deal.secrets.clone(),
        })
    }

    /// Fails unless a move is due.
    pub fn expect_move(&self) -> Result<()> {
        if self.status() != Status::Playing {
            let game = &self.setup.game;
            fail!(
                "The game is over. Begin another with `{game} start` or `{game} assist`, or `undo`."
            );
        }
        if let Some(guess) = &self.pending {
            fail!(
                "{} still needs its `feedback`. Type that first, or `undo`.",
                guess.to_uppercase()
            );
        }
        Ok(())
    }

    /// Checks a typed move. A secret can be guessed even if the list lacks it.
    pub fn check(&self, typed: &str, force: bool) -> Result<Checked> {
        self.expect_move()?;
        let letters = |text| self.setup.words.language().letters(text);
        let is_secret = self
            .deal
            .secrets
            .iter()
            .any(|secret| letters(secret) == letters(typed));
        self.position().check(typed, force || is_secret)
    }

    /// Plays a move, with its `feedback` if that was typed too. A harmless move gives its reply.
    pub fn guess(
        &mut self,
        typed: &str,
        feedback: &[String],
        force: bool,
    ) -> Result<Option<String>> {
        // With no feedback to be typed, more words can only be the rest of a phrase.
        if self.setup.role == Role::Start
            && !feedback.is_empty()
            && self.position().boards().len() > 1
        {
            let whole = format!("{typed} {}", feedback.join(" "));
            if self.check(&whole, force).is_ok() {
                return self.guess(&whole, &[], force);
            }
        }
        let guess = match self.check(typed, force)? {
            Checked::Move(guess) => guess,
            Checked::Harmless(remark) => return Ok(Some(remark)),
        };
        let feedback = match (self.setup.role, feedback) {
            (Role::Assist, []) => {
                self.pending = Some(guess);
                return Ok(None);
            }
            (Role::Assist, typed) => {
                let read = self.position().read_feedback(&guess, typed);
                // Feedback alone, typed next, would be taken as a correction of the row before.
                let unplayed = format!("Begin with `guess {guess}`, which has not been played.");
                return read
                    .and_then(|feedback| self.play(Turn { guess, feedback }))
                    .map(|()| None)
                    .map_err(|error| error.and(unplayed));
            }
            (Role::Start, []) => self.position().judge(&guess, &self.deal.secrets)?,
            (Role::Start, _) => return self.refuse_feedback(),
        };
        self.play(Turn { guess, feedback }).map(|()| None)
    }

    /// Gives the waiting guess its feedback, or corrects that of the last guess.
    pub fn feedback(&mut self, typed: &[String]) -> Result<()> {
        if self.setup.role == Role::Start {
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
        corrected.undo()?;
        let feedback = corrected.position().read_feedback(&guess, typed)?;
        corrected.play(Turn { guess, feedback })?;
        *self = corrected;
        Ok(())
    }

    fn refuse_feedback<T>(&self) -> Result<T> {
        let game = &self.setup.game;
        fail!(
            "The shell gives the feedback in this game. For one played elsewhere, type `{game} assist`."
        )
    }

    /// Adds a turn as it stands, without asking whether its guess is legal.
    pub fn play(&mut self, turn: Turn) -> Result<()> {
        self.positions
            .push(self.position().after(&turn.guess, &turn.feedback)?);
        self.history.push(turn);
        Ok(())
    }

    /// Takes back the last guess with its feedback, or the giving up.
    pub fn undo(&mut self) -> Result<()> {
        if std::mem::take(&mut self.gave_up) || self.pending.take().is_some() {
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
            for turns in 0..self.history.len() {
                strategy.advise(&self.view_at(turns), &mut ask)?;
            }
        }
        let advice = strategy.advise(&self.view(), &mut ask)?;
        Ok(match self.setup.caveat() {
            None => advice,
            caveat => Advice {
                proven: false,
                caveat,
                ..advice
            },
        })
    }

    /// Calls `use_scene` with what drawing the game needs.
    pub fn with_scene<T>(
        &self,
        occasion: Occasion,
        guided: bool,
        settings: &Options,
        use_scene: impl FnOnce(&Scene<'_>) -> T,
    ) -> T {
        use_scene(&Scene {
            role: self.setup.role,
            status: self.status(),
            history: &self.history,
            pending: self.pending(),
            secrets: &self.revealed().unwrap_or_default(),
            occasion,
            guided,
            settings,
        })
    }

    /// The fields that every reply about the game has.
    pub fn report(&self) -> Reply {
        let mut reply = Reply::default()
            .field("game", &self.setup.game)
            .field("status", self.status());
        reply.fields.extend(self.position().facts());
        reply = reply
            .field("history", &self.history)
            .field("pending", &self.pending)
            .field("id", self.id());
        match self.revealed() {
            Some(secrets) => reply.field("secrets", secrets),
            None => reply,
        }
    }
}
