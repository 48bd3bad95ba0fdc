//! Strategies against one another, in a game for two.

use std::sync::Arc;

use rayon::prelude::*;

use super::deal::Deal;
use super::round::Round;
use crate::engine::{Ask, DuelOutcome, Opponent, Random, Setup, Standing, Status, Strategy, Value};
use crate::error::{Result, fail};

/// A game that lasts this long is a draw.
const MOST_MOVES: usize = 400;

/// One strategy's games against one other.
pub struct Match<'a> {
    /// The game.
    pub setup: &'a Setup,
    /// The puzzles. The two take turns to begin, and each puzzle is played from both sides.
    pub deals: &'a [Deal],
    /// The strategy whose results are given.
    pub strategy: &'a dyn Strategy,
    /// None for the game's own opponent.
    pub against: Option<&'a dyn Strategy>,
    /// What the strategies' random numbers follow from.
    pub seed: u64,
}

impl Match<'_> {
    /// How each of so many `games` ends for the strategy, which begins the first, the third and so on.
    pub fn run(&self, games: usize) -> Result<Vec<DuelOutcome>> {
        let setups = [false, true].map(|is_second| {
            let mut setup = self.setup.clone();
            match self.against {
                Some(_) => Arc::make_mut(&mut setup.info).opponent = Some(Opponent::Person),
                None => setup
                    .options
                    .add(Opponent::SECOND.name, Value::Flag(is_second)),
            }
            Arc::new(setup)
        });
        let play = |game: usize| self.play(&setups[game % 2], game);
        let outcomes: Vec<_> = match [self.strategy]
            .into_iter()
            .chain(self.against)
            .any(|side| side.is_bound_to_thread())
        {
            true => (0..games).map(play).collect(),
            false => (0..games).into_par_iter().map(play).collect(),
        };
        outcomes.into_iter().collect()
    }

    fn play(&self, setup: &Arc<Setup>, game: usize) -> Result<DuelOutcome> {
        setup.watch.check()?;
        let deal = self.deals[game / 2 % self.deals.len()].clone();
        let mut round = Round::new(Arc::clone(setup), deal)?;
        let ask = |side| {
            Ask::new(
                1,
                &setup.watch.quiet(),
                Random::derived(self.seed, side, game as u64),
            )
        };
        let (mut own_ask, mut other_ask) = (ask("strategy"), ask("against"));
        let opener = round.position().standing();
        let is_own = |player| {
            self.against.is_none()
                || (opener == Some(Standing::Turn(player))) == game.is_multiple_of(2)
        };
        while let (Status::Playing, Some(Standing::Turn(player))) =
            (round.status(), round.position().standing())
            && round.history().len() < MOST_MOVES
        {
            let (strategy, ask) = match self.against {
                Some(other) if !is_own(player) => (other, &mut other_ask),
                _ => (self.strategy, &mut own_ask),
            };
            let Some(hint) = strategy
                .advise(&round.situation(), ask)?
                .hints
                .into_iter()
                .next()
            else {
                fail!("{} gave no move.", strategy.name());
            };
            round.guess(&hint.guess, &[], false)?;
        }
        Ok(match (round.status(), round.position().standing()) {
            (Status::Won, Some(Standing::Won(winner))) if is_own(winner) => DuelOutcome::Win,
            (Status::Won | Status::Lost, _) => DuelOutcome::Loss,
            (Status::Playing | Status::Draw, _) => DuelOutcome::Draw,
        })
    }
}
