//! Games whose secret dodges. Every reply is known beforehand, so a strategy is one line of moves.
//!
//! The search is depth first. It tries the most promising move of each position, then the two most
//! promising, then four, until the cheapest line meets a lower bound or the budget ends.

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::platform::Watch;
use crate::solver::budget::{Budget, Limits, Stopped, Work};
use crate::solver::key::{Key, Kind};
use crate::words::{WordId, WordSet};

const HINT_BYTES: usize = 16 << 20;
/// What a position takes in the table, with its line and the table's spare room.
const ENTRY_BYTES: usize = 256;

/// A position against an adversary.
#[derive(Clone)]
pub struct Remaining {
    /// The words that it can still claim; at least one.
    pub candidates: WordSet,
    /// The moves to choose from.
    pub allowed: WordSet,
}

/// A move that rules something out.
#[derive(Clone, Copy)]
pub struct Step {
    /// One of the allowed moves.
    pub guess: WordId,
    /// What it costs, in guesses or misses.
    pub cost: u32,
    /// The rest of the game costs at least this.
    pub floor: u32,
}

/// The moves of a position.
pub struct Steps {
    /// The most promising first.
    pub listed: Vec<Step>,
    /// False if there were too many to rate them all.
    pub is_complete: bool,
    /// About how many nanoseconds rating them takes, worked out from sizes alone.
    pub work: Work,
}

/// The side of a game that has no secret and keeps as many words as it can.
pub trait Adversary {
    /// The moves of a position with two candidates or more.
    fn steps(&self, remaining: &Remaining, watch: &Watch) -> Result<Steps>;

    /// The position after its reply to `guess`.
    fn after(&self, remaining: &Remaining, guess: WordId) -> Remaining;

    /// What it costs to name the last candidate.
    fn last_cost(&self) -> u32;

    /// The work that one hint may take.
    fn hint_work(&self) -> Work;

    /// The limits under which a position always gets the same line.
    fn hint_limits(&self) -> Limits {
        Limits {
            time: None,
            memory: HINT_BYTES,
            work: Some(self.hint_work()),
        }
    }
}

/// A way to corner the adversary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The moves that leave it one candidate.
    pub moves: Vec<WordId>,
    /// That candidate.
    pub word: WordId,
    /// What the moves and naming the word cost.
    pub cost: u32,
}

/// The cheapest line found from `remaining`, and a cost that no line is below.
pub fn cheapest(
    adversary: &dyn Adversary,
    remaining: &Remaining,
    limits: Limits,
    watch: &Watch,
) -> Result<(Line, u32)> {
    let progress = if limits.work.is_some() {
        watch.quiet()
    } else {
        watch.clone()
    };
    let mut search = Search {
        adversary,
        budget: Budget::new(limits, &progress),
        watch: &progress,
        width: 1,
        table: FxHashMap::default(),
        most_entries: limits.memory / ENTRY_BYTES,
    };
    let mut known = Known::default();
    while search.improve(remaining, &mut known, u32::MAX).is_ok()
        && known.floor < known.cost()
        && search.width < remaining.allowed.len()
    {
        search.width *= 2;
        let widest = remaining.allowed.len().next_power_of_two();
        let [done, rounds] = [search.width, widest * 2].map(|width| width.ilog2().into());
        progress.progress("Widening the search", done, rounds);
    }
    if limits.work.is_some() {
        watch.check()?;
    }
    // Only Ctrl-C stops the first round, which always finds a line.
    Ok((known.line.ok_or(Error::Interrupted)?, known.floor))
}

/// What has been learnt of a position.
#[derive(Clone, Default)]
struct Known {
    line: Option<Line>,
    /// No line costs less.
    floor: u32,
    /// A search of this width found no other line below this cost.
    searched: (usize, u32),
}

impl Known {
    fn cost(&self) -> u32 {
        self.line.as_ref().map_or(u32::MAX, |line| line.cost)
    }
}

struct Search<'a> {
    adversary: &'a dyn Adversary,
    budget: Budget,
    /// Without the deadline, which must not stop the first round.
    watch: &'a Watch,
    /// How many moves of each position are tried.
    width: usize,
    table: FxHashMap<Key, Known>,
    most_entries: usize,
}

impl Search<'_> {
    /// Looks for lines that cost less than `limit`. What it adds to `known` holds even if it stops.
    fn improve(
        &mut self,
        remaining: &Remaining,
        known: &mut Known,
        limit: u32,
    ) -> Result<(), Stopped> {
        if let [word] = *remaining.candidates.ids() {
            known.floor = self.adversary.last_cost();
            known.line = Some(Line {
                moves: Vec::new(),
                word,
                cost: known.floor,
            });
        }
        let mut limit = limit.min(known.cost());
        let (width, searched_below) = known.searched;
        if known.floor >= limit || (width == self.width && searched_below >= limit) {
            return Ok(());
        }
        if self.width > 1 {
            self.budget.check()?;
        }
        let steps = self.adversary.steps(remaining, self.watch);
        let steps = steps.map_err(|_| Stopped)?;
        self.budget.spend(steps.work);

        let mut floor = if steps.is_complete { u32::MAX } else { 0 };
        for (index, step) in steps.listed.iter().enumerate() {
            let mut rest_floor = step.floor;
            if index < self.width && step.cost + step.floor < limit {
                let next = self.adversary.after(remaining, step.guess);
                let rest = self.recall_and_improve(&next, limit - step.cost)?;
                rest_floor = rest_floor.max(rest.floor);
                if let Some(mut line) = rest.line.filter(|line| step.cost + line.cost < limit) {
                    line.moves.insert(0, step.guess);
                    line.cost += step.cost;
                    limit = line.cost;
                    known.line = Some(line);
                }
            }
            floor = floor.min(step.cost + rest_floor);
        }
        known.floor = known.floor.max(floor);
        known.searched = (self.width, limit);
        Ok(())
    }

    fn recall_and_improve(&mut self, remaining: &Remaining, limit: u32) -> Result<Known, Stopped> {
        let key = Key::of_all(Kind::Word, remaining.candidates.ids())
            + Key::of_all(Kind::Guess, remaining.allowed.ids());
        let mut known = self.table.get(&key).cloned().unwrap_or_default();
        self.improve(remaining, &mut known, limit)?;
        if self.table.len() >= self.most_entries {
            self.table.clear();
        }
        self.table.insert(key, known.clone());
        Ok(known)
    }
}
