//! One game of a strategy, with what the strategy said at each move.

use std::sync::{Arc, Mutex, PoisonError};

use super::bench::{Bench, Played};
use super::round::Round;
use crate::engine::{Advice, Ask, Hint, Situation, Strategy, Turn};
use crate::error::Result;

/// A game that a strategy has played as `bench` would have.
pub struct Watched {
    /// The game, which goes on past its limit until it is solved.
    pub round: Round,
    /// How it went.
    pub played: Played,
    /// The strategy's own hint for each move, which an opener does not have.
    pub hints: Vec<Option<Hint>>,
}

impl Watched {
    /// Lets `strategy` play the game of `round` from its start.
    pub fn new(
        round: &Round,
        strategy: &dyn Strategy,
        opener: Option<&str>,
        seed: u64,
    ) -> Result<Self> {
        let (setup, deal) = (round.setup(), round.deal());
        let recorder = Recorder(strategy, Mutex::new(Vec::from_iter(opener.map(|_| None))));
        let bench = Bench {
            setup,
            deals: std::slice::from_ref(deal),
            strategy: &recorder,
            opener,
            seed,
        };
        let played = bench.run()?.swap_remove(0);
        let mut round = Round::new(Arc::clone(setup), deal.clone())?;
        for guess in played.moves.iter().cloned() {
            let feedback = round.position().judge(&guess, &deal.secrets)?;
            round.play(Turn { guess, feedback })?;
        }
        let hints = recorder
            .1
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        Ok(Self {
            round,
            played,
            hints,
        })
    }
}

/// A strategy, and the first hint of each answer that it has given.
struct Recorder<'a>(&'a dyn Strategy, Mutex<Vec<Option<Hint>>>);

impl Strategy for Recorder<'_> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn advise(&self, situation: &Situation, ask: &mut Ask) -> Result<Advice> {
        ask.is_quiet = true;
        let advice = self.0.advise(situation, ask)?;
        let mut hints = self.1.lock().unwrap_or_else(PoisonError::into_inner);
        hints.push(advice.hints.first().cloned());
        Ok(advice)
    }

    fn depends_only_on_position(&self) -> bool {
        self.0.depends_only_on_position()
    }
}
