//! Choosing a game's secrets: at random, by date, by a picker, or as given.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::civil::Date;

use crate::engine::{Picker, Pool, Random, Repeats, Role, Setup, names};
use crate::error::{Result, fail};
use crate::prose::count;

/// The hidden part of a game, which with its setup and moves makes the whole of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// None when the game is played elsewhere or has no secret.
    pub secrets: Vec<String>,
    /// What the player sees of them at the start.
    pub outline: String,
}

impl Deal {
    /// Checks `secrets` with the game's engine.
    pub fn new(setup: &Setup, secrets: Vec<String>, random: &mut Random) -> Result<Self> {
        let secrets = match setup.info.keeps_capitals {
            true => secrets,
            false => secrets
                .iter()
                .map(|text| setup.words.language().lowercase(text))
                .collect(),
        };
        Ok(Self {
            outline: setup.engine.outline(setup, &secrets, random)?,
            secrets,
        })
    }
}

/// Draws secrets, and remembers which have come up in this run of the shell.
#[derive(Clone)]
pub struct Dealer {
    seed: u64,
    dealt: u64,
    used: Arc<BTreeSet<String>>,
}

impl Dealer {
    /// A dealer whose games follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            dealt: 0,
            used: Arc::default(),
        }
    }

    /// Goes on as if it had `dealt` games from `seed`. Gives the two as they were.
    pub fn swap(&mut self, (seed, dealt): (u64, u64)) -> (u64, u64) {
        (
            std::mem::replace(&mut self.seed, seed),
            std::mem::replace(&mut self.dealt, dealt),
        )
    }

    /// Whether `secret` has come up.
    pub fn has_used(&self, secret: &str) -> bool {
        self.used.contains(secret)
    }

    /// Notes that a game with this deal has begun.
    pub fn record(&mut self, setup: &Setup, deal: &Deal) {
        self.dealt += 1;
        if setup.info.remembers_secrets {
            Arc::make_mut(&mut self.used).extend(deal.secrets.iter().cloned());
        }
    }

    /// Fails if a game with this setup would need a secret drawn, and there is none left.
    pub fn check_supply(&self, setup: &Setup) -> Result<()> {
        if names::SECRET_SOURCES
            .iter()
            .any(|name| setup.options.has(name))
        {
            return Ok(());
        }
        self.unused(setup.engine.pool(setup)?).map(drop)
    }

    /// The next deal. That of a `date` depends on nothing but the date, the game and its list.
    pub fn deal(
        &self,
        setup: &Setup,
        date: Option<Date>,
        picker: Option<&dyn Picker>,
    ) -> Result<Deal> {
        let mut random = match date {
            Some(date) => Random::derived(0, &format!("{} {date}", stem(&setup.game)), 0),
            None => Random::derived(self.seed, "deal", self.dealt),
        };
        let given = setup.options.texts(names::WORD);
        if setup.role == Role::Assist || !given.is_empty() {
            return Deal::new(setup, given.to_vec(), &mut random);
        }
        let pool = setup.engine.pool(setup)?;
        let draw = pool.draw;
        let mut words = if date.is_some() {
            pool.words
        } else {
            self.unused(pool)?
        };
        if let Some(picker) = picker {
            if draw == 0 {
                fail!(
                    "{} has no secret for a picker to choose. Leave out `--picker`.",
                    setup.game
                );
            }
            words = pick(picker, words, draw, setup, &mut random)?;
        }
        if words.len() < draw {
            fail!(
                "This game needs {}, but {} has only {} for it. Load a longer list.",
                count(draw, "secret"),
                setup.words.name(),
                count(words.len(), "word"),
            );
        }
        let secrets = setup.engine.draw(setup, &words, draw, &mut random)?;
        Deal::new(setup, secrets, &mut random)
    }

    fn unused(&self, pool: Pool) -> Result<Vec<String>> {
        let all_used = || pool.words.iter().all(|word| self.has_used(word));
        match &pool.repeats {
            Repeats::Allowed => Ok(pool.words),
            Repeats::Avoided if all_used() => Ok(pool.words),
            Repeats::Never(message) if all_used() => fail!("{message}"),
            _ => Ok(pool
                .words
                .into_iter()
                .filter(|word| !self.has_used(word))
                .collect()),
        }
    }
}

/// A game's name without its file's ending, so that it has the same IDs and dates wherever the file is.
pub fn stem(game: &str) -> &str {
    game.rsplit_once('.').map_or(game, |(stem, _)| stem)
}

/// Asks `picker` again without the words it chose, until there is one for each board.
fn pick(
    picker: &dyn Picker,
    mut words: Vec<String>,
    draw: usize,
    setup: &Setup,
    random: &mut Random,
) -> Result<Vec<String>> {
    let mut picked = BTreeSet::new();
    while picked.len() < draw {
        let before = picked.len();
        picked.extend(picker.pick(&words, setup, random)?);
        if picked.len() == before {
            fail!(
                "This game needs {}, but the picker offers only {before}. Widen its rule.",
                count(draw, "secret")
            );
        }
        words.retain(|word| !picked.contains(word));
    }
    Ok(picked.into_iter().collect())
}
