//! Search of every combination of outcomes, for positions with few candidates.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::field::{Field, Index};
use crate::solver::budget::Stopped;

/// A board's candidates, as a bit for each.
type Set = u128;

/// The most combinations of secrets for which a search is begun.
const MOST_COMBINATIONS: usize = 4000;
/// What a loss costs, in guesses: enough to put winning first.
const LOSS: f64 = 1e5;
/// Costs this close are equal but for rounding.
const ROUNDING: f64 = 1e-9;
/// What a combination of outcomes costs to visit, in steps.
const VISIT: usize = 20;
const NO_LIMIT: u32 = u32::MAX;

/// What comes of the best play found.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub guess: Index,
    /// The expected guesses, plus [`LOSS`] times the chance of losing.
    pub cost: f64,
    pub expected: f64,
    pub worst: u32,
    /// Whether no play costs less.
    pub proven: bool,
}

pub(super) struct Endgame {
    start: Vec<Set>,
    guesses_left: u32,
    /// The guesses to try besides candidates.
    probes: Vec<Index>,
    /// Whether those and the candidates are all the allowed words.
    has_every_probe: bool,
    /// How many candidates, and how many other words, are tried at each step.
    width: usize,
    known: FxHashMap<(Vec<Set>, u32), Value>,
}

impl Endgame {
    /// None if the position is too large.
    pub fn new(field: &Field, guesses_left: Option<u32>) -> Option<Self> {
        let combinations = (field.boards.iter())
            .fold(1usize, |product, board| product.saturating_mul(board.len()));
        if combinations > MOST_COMBINATIONS || field.weights.len() > Set::BITS as usize {
            return None;
        }
        let set = |board: &[Index]| board.iter().map(|&word| 1 << word).sum();
        Some(Self {
            start: field.boards.iter().map(|board| set(board)).collect(),
            guesses_left: guesses_left.filter(|&left| left > 0).unwrap_or(NO_LIMIT),
            probes: Vec::new(),
            has_every_probe: false,
            width: 0,
            known: FxHashMap::default(),
        })
    }

    pub fn set_probes(&mut self, probes: Vec<Index>, has_every_probe: bool) {
        (self.probes, self.has_every_probe) = (probes, has_every_probe);
    }

    /// Starts a round of this `width`.
    pub fn begin_round(&mut self, width: usize) {
        self.known.retain(|_, value| value.proven);
        self.width = width;
    }

    /// The best play from the start, trying at least `width` first guesses.
    pub fn best(&mut self, field: &mut Field, width: usize) -> Result<Value, Stopped> {
        let boards = self.start.clone();
        self.choose(field, &boards, self.guesses_left, width.max(self.width))
    }

    /// The best play from the start that opens with `guess`.
    pub fn opening(&mut self, field: &mut Field, guess: Index) -> Result<Value, Stopped> {
        let boards = self.start.clone();
        self.after(field, &boards, self.guesses_left, guess, f64::INFINITY)
    }

    /// `boards` is sorted.
    fn value(&mut self, field: &mut Field, boards: &[Set], left: u32) -> Result<Value, Stopped> {
        if boards.iter().all(|board| board.is_power_of_two()) {
            let words = boards.iter().fold(0, |all, board| all | board).count_ones();
            return Ok(Value {
                guess: 0,
                cost: f64::from(words) + if words > left { LOSS } else { 0.0 },
                expected: words.into(),
                worst: words,
                proven: true,
            });
        }
        if left == 0 {
            let mut value = self.value(field, boards, NO_LIMIT)?;
            value.cost += LOSS;
            return Ok(value);
        }
        let key = (boards.to_vec(), left);
        if let Some(&value) = self.known.get(&key) {
            return Ok(value);
        }
        let value = self.choose(field, boards, left, self.width)?;
        self.known.insert(key, value);
        Ok(value)
    }

    fn choose(
        &mut self,
        field: &mut Field,
        boards: &[Set],
        left: u32,
        width: usize,
    ) -> Result<Value, Stopped> {
        if let Some(sure) = boards.iter().find(|board| board.is_power_of_two()) {
            // It has to be played some time, and its clues are worth most now.
            return self.after(field, boards, left, sure.ilog2() as Index, f64::INFINITY);
        }
        let all = boards.iter().fold(0, |all, board| all | board);
        let mut best = Value {
            guess: 0,
            cost: f64::INFINITY,
            expected: 0.0,
            worst: 0,
            proven: true,
        };
        self.try_each(
            field,
            boards,
            left,
            members(all).collect(),
            width,
            &mut best,
        )?;
        if floor(boards, left, 0.0) < best.cost - ROUNDING {
            let tells = |&guess: &Index| {
                let outcomes = field.outcomes(guess);
                let first = |board: Set| outcomes[board.ilog2() as Index];
                let splits =
                    |&board: &Set| members(board).any(|word| outcomes[word] != first(board));
                boards.iter().any(splits)
            };
            let ruled_out = (0..Set::BITS as usize).take(self.candidates());
            let ruled_out = ruled_out.filter(|&word| all >> word & 1 == 0);
            let probes = self
                .probes
                .iter()
                .copied()
                .chain(ruled_out)
                .filter(tells)
                .collect();
            self.try_each(field, boards, left, probes, width, &mut best)?;
            best.proven &= self.has_every_probe || floor(boards, left, 0.0) >= best.cost - ROUNDING;
        }
        Ok(best)
    }

    fn candidates(&self) -> usize {
        self.start
            .iter()
            .fold(0, |all, board| all | board)
            .count_ones() as usize
    }

    /// Tries the `width` most promising of `guesses` that might improve on `best`.
    fn try_each(
        &mut self,
        field: &mut Field,
        boards: &[Set],
        left: u32,
        guesses: Vec<Index>,
        width: usize,
        best: &mut Value,
    ) -> Result<(), Stopped> {
        let weighed: Vec<_> = (boards.iter().map(|&board| (board, weight(field, board)))).collect();
        let boards_listed = || {
            weighed
                .iter()
                .map(|&(board, weight)| (members(board), weight))
        };
        let words = boards.iter().map(|board| board.count_ones() as usize).sum();
        let with_promise = |guess| (field.promise(guess, boards_listed(), words), guess);
        let mut guesses: Vec<_> = guesses.into_iter().map(with_promise).collect();
        guesses.sort_by(|left, right| right.0.total_cmp(&left.0));
        let mut tried = 0;
        for (_, guess) in guesses {
            if floor(boards, left, chance(field, boards, guess)) >= best.cost - ROUNDING {
                continue;
            }
            if tried == width {
                best.proven = false;
                break;
            }
            tried += 1;
            let value = self.after(field, boards, left, guess, best.cost)?;
            let proven = best.proven && value.proven;
            if value.cost < best.cost - ROUNDING {
                *best = value;
            }
            best.proven = proven;
        }
        Ok(())
    }

    /// The value of `guess`; but once its cost is seen to reach `limit`, only a floor for that.
    fn after(
        &mut self,
        field: &mut Field,
        boards: &[Set],
        left: u32,
        guess: Index,
        limit: f64,
    ) -> Result<Value, Stopped> {
        let parts: Vec<_> = (boards.iter().map(|&board| split(field, board, guess))).collect();
        let needed = f64::from(needed(boards));
        // The cost starts at its floor, and each combination adds what it takes beyond that.
        let mut total = Value {
            guess,
            cost: 1.0 + needed - chance(field, boards, guess),
            expected: 1.0,
            worst: 0,
            proven: true,
        };
        let left = if left == NO_LIMIT { left } else { left - 1 };
        let mut odometer = vec![0; boards.len()];
        let mut next = Vec::with_capacity(boards.len());
        loop {
            field.spend(VISIT);
            field.budget.check()?;
            let mut chance = 1.0;
            next.clear();
            for (parts, &at) in parts.iter().zip(&odometer) {
                chance *= parts[at].1;
                next.extend(Some(parts[at].0).filter(|&part| part != 0));
            }
            next.sort_unstable();
            let value = self.value(field, &next, left)?;
            let solved = f64::from(u8::from(next.len() < boards.len()));
            total.cost += chance * (value.cost - (needed - solved));
            total.expected += chance * value.expected;
            total.worst = total.worst.max(1 + value.worst);
            total.proven &= value.proven;

            let turning = (0..parts.len()).find(|&board| odometer[board] + 1 < parts[board].len());
            match turning {
                Some(board) if total.cost < limit - ROUNDING => {
                    odometer[..board].fill(0);
                    odometer[board] += 1;
                }
                _ => return Ok(total),
            }
        }
    }
}

fn members(set: Set) -> impl Iterator<Item = Index> {
    let nonempty = |set: Set| (set != 0).then_some(set);
    let rests = successors(nonempty(set), move |rest| nonempty(rest & (rest - 1)));
    rests.map(|rest| rest.trailing_zeros() as Index)
}

fn only(word: Index) -> Set {
    Set::checked_shl(1, word as u32).unwrap_or(0)
}

fn weight(field: &Field, set: Set) -> f64 {
    members(set).map(|word| field.weights[word]).sum()
}

/// The chance that `guess` solves some board.
fn chance(field: &Field, boards: &[Set], guess: Index) -> f64 {
    let holders = boards.iter().filter(|&board| board & only(guess) != 0);
    let chances = holders.map(|&board| field.weights[guess] / weight(field, board));
    chances.fold(0.0, |some, this| some + (1.0 - some) * this)
}

/// What `guess` can leave of `board`, with the chance of each. Solving it leaves nothing.
fn split(field: &mut Field, board: Set, guess: Index) -> Vec<(Set, f64)> {
    let outcomes = field.outcomes(guess);
    let total = weight(field, board);
    let (mut parts, mut rest) = (Vec::new(), board);
    while rest != 0 {
        let told = outcomes[rest.trailing_zeros() as Index];
        let part: Set = (members(rest)
            .filter(|&word| outcomes[word] == told)
            .map(only))
        .sum();
        field.spend(rest.count_ones() as usize);
        parts.push((part & !only(guess), weight(field, part) / total));
        rest &= !part;
    }
    // The largest parts are the likeliest to refute the guess.
    parts.sort_by_key(|&(part, _)| std::cmp::Reverse(part.count_ones()));
    parts
}

/// Guesses that no play can do without: one for each of some boards that share no word.
fn needed(boards: &[Set]) -> u32 {
    let (mut taken, mut count) = (0, 0);
    for board in boards {
        if board & taken == 0 {
            taken |= board;
            count += 1;
        }
    }
    count
}

/// The least that a guess can cost which has this `chance` of solving a board.
fn floor(boards: &[Set], left: u32, chance: f64) -> f64 {
    let needed = needed(boards);
    let losing = match left.checked_sub(needed) {
        None => 1.0,
        Some(0) => 1.0 - chance,
        Some(_) => 0.0,
    };
    1.0 + f64::from(needed) - chance + LOSS * losing
}
