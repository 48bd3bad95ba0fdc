//! Which moves a position tries, in what order, and in which frame.

use super::best_moves::{BestMoves, Leaders};
use super::breadth::Breadth;
use super::cost::{Cost, IMPOSSIBLE, Penalty};
use super::partition::{Move, Partition};
use super::position::Position;
use super::searcher::Searcher;
use crate::solver::budget::{Stopped, Work};
use crate::solver::space::lanes::Code;

/// How many promising moves a full search tries before it lists the rest.
const FIRST_FEW: usize = 2;
const ROWS_TO_RESCUE: usize = 400;
/// Fewer moves than this are quicker to try than to compare for symmetry.
const FEWEST_TO_COMPARE: usize = 6;

impl Searcher<'_> {
    /// Offers the moves of the position at the top of a search to `best`.
    pub fn try_first_moves<C: Code>(
        &self,
        position: &Position<C>,
        best: &BestMoves,
    ) -> Result<(), Stopped> {
        self.try_moves(position, position.counting_bound(self.penalty), best)
    }

    /// Offers the moves of `position` to `best`. None costs less than `floor`.
    ///
    /// Which of several equal moves wins depends only on the arguments, not on the table.
    pub(super) fn try_moves<C: Code>(
        &self,
        position: &Position<C>,
        floor: Cost,
        best: &BestMoves,
    ) -> Result<(), Stopped> {
        let legal = position.legal();
        let position = position.with_legal(&legal);
        let favourites = match self.breadth.moves(position.weight) {
            Some(count) => count,
            // Symmetry leaves few openers, and the earliest word of each kind reads best.
            None if position.depth == 0 && self.symmetry.is_some() => 0,
            // A good move found early spares listing the thousands that cannot beat it.
            None if best.limit_for(0) == IMPOSSIBLE => FIRST_FEW,
            None => 0,
        };
        if favourites > 0 {
            let moves = self.favourites(&position, favourites, best.limit_for(0))?;
            self.contest(&position, &moves, 0, floor, best)?;
        }
        match self.breadth {
            Breadth::Full => self.try_every_move(&position, favourites, floor, best),
            Breadth::Narrow { rescuers, .. } => {
                let (limit, a_loss) = (best.limit_for(favourites), Penalty::STRICT.on(1));
                if rescuers == 0 || !(floor..limit).contains(&a_loss) {
                    return Ok(());
                }
                // Among traps few moves win, and a small position can afford to try many.
                let times = self
                    .traps
                    .map_or(1, |_| (ROWS_TO_RESCUE / position.rows.len()).clamp(1, 16));
                let moves = self.favourites(&position, favourites + times * rescuers, limit)?;
                self.contest(&position, &moves, favourites, a_loss, best)
            }
        }
    }

    fn try_every_move<C: Code>(
        &self,
        position: &Position<C>,
        first_order: usize,
        floor: Cost,
        best: &BestMoves,
    ) -> Result<(), Stopped> {
        let limit = best.limit_for(first_order);
        if limit <= floor {
            return Ok(());
        }
        let (mut moves, most_groups) = self.moves_below(position, limit)?;
        // A frame of its own pays when there are many moves to try. It drops redundant guesses,
        // which a ranking of several moves must keep.
        if best.places() == 1
            && position.can_shrink()
            && moves.len().saturating_mul(position.rows.len()) > position.frame.columns()
        {
            return self.in_own_frame(position, |position| {
                self.try_every_move(position, first_order, floor, best)
            });
        }
        moves.sort_unstable_by_key(|played| (played.bound, played.column));
        let mut position = *position;
        let was_counted = position.is_crowded();
        position.most_groups = most_groups;
        if let (Some(best), true) = (
            moves.first(),
            position.is_uniform()
                && position.guesses_left > 2
                && !was_counted
                && self.threats(&position).count() == 0,
        ) {
            // A guess that makes k groups of n words is bounded by 3n - k guesses or one fewer.
            let groups = 3 * position.rows.len() - (best.bound / position.heaviest()) as usize;
            position.most_groups = position.most_groups.min(groups);
        }
        if best.places() == 1 && moves.len() >= FEWEST_TO_COMPARE {
            self.keep_distinct(&position, &mut moves);
        }
        self.contest(&position, &moves, first_order, floor, best)
    }

    /// Keeps the first of each set of `moves` that a symmetry of the position turns into each other.
    fn keep_distinct<C: Code>(&self, position: &Position<C>, moves: &mut Vec<Move>) {
        if let Some(symmetry) = self.symmetry {
            let (frame, candidates) = (position.frame, position.frame.words(position.rows));
            self.budget.spend((3000 + 40 * moves.len()) as Work);
            symmetry.keep_distinct(frame.space.spelling(), &candidates, moves, |played| {
                played.guess
            });
        }
    }

    /// Calls `work` on `position` in a frame made for it, where scans are shorter.
    pub(super) fn in_own_frame<C: Code, T>(
        &self,
        position: &Position<C>,
        work: impl FnOnce(&Position<C>) -> T,
    ) -> T {
        let frame = position.own_frame().stored(self.budget);
        let (before, after) = (position.frame.columns(), frame.columns());
        (self.budget).spend(40 * before as Work + after as Work * frame.rows() as Work / 4);
        work(&position.moved_to(&frame))
    }

    /// Every move bounded below `limit`, and a number of groups that no move exceeds.
    pub fn moves_below<C: Code>(
        &self,
        position: &Position<C>,
        limit: Cost,
    ) -> Result<(Vec<Move>, usize), Stopped> {
        let mut moves = Vec::new();
        let most_groups = self.scan(position, limit, &mut |played, _| {
            moves.push(played);
            limit
        })?;
        self.budget.spend(30 * moves.len() as Work);
        Ok((moves, most_groups))
    }

    /// The `count` most promising moves bounded below `limit`, best first.
    pub fn favourites<C: Code>(
        &self,
        position: &Position<C>,
        count: usize,
        limit: Cost,
    ) -> Result<Vec<Move>, Stopped> {
        // In a small position the bound says nearly everything. In a large one it only shortlists.
        let shortlisted = count + count * position.rows.len().min(64) / 8;
        let mut moves = Vec::new();
        if position.is_crowded() && position.guesses_left > 2 {
            moves = self.evenest(position, shortlisted)?;
        }
        if moves.is_empty() {
            let mut leaders = Leaders::new(shortlisted, limit);
            self.scan(position, limit, &mut |played, _| leaders.offer(played))?;
            moves.extend(leaders.into_moves());
        }
        if moves.len() > count {
            if count > 1 {
                self.keep_distinct(position, &mut moves);
            }
            self.budget
                .spend((15 * position.rows.len() * moves.len()) as Work);
            moves.sort_by_cached_key(|&played| Partition::new(position, played).promise(position));
            moves.truncate(count);
        }
        Ok(moves)
    }
}
