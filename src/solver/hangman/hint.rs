//! The best letter that a fixed amount of search finds, and what other letters would cost.

use rayon::prelude::*;

use super::Problem;
use super::phrase;
use super::ranking::{Figures, tables};
use super::search::{
    Cost, EVERY_LETTER, Goal, Search, UNLIMITED, WIDTHS, lost_weight, missed_weight,
};
use super::sets::Group;
use super::table::{Column, HitTable};
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::budget::Budget;
use crate::solver::{Hint, Hints, Measure};
use crate::words::Letter;

/// The steps that the search for the best letter may take.
const WORK: u64 = 12_000_000;
/// The same for all the other letters that are shown.
const ROWS_WORK: u64 = 2_000_000;
/// The fewest and the most letters that enter the race.
const FEWEST_CONTENDERS: usize = 5;
const MOST_CONTENDERS: usize = 12;
/// How many stay in it to the end.
const FINALISTS: usize = 3;
/// Sets of at most this many words are first tried with every letter at once.
const SMALL: usize = 40;
/// With this many words, playing out the fewest contenders is all the work there is time for.
const LARGE: usize = 15_000;

/// The `top` letters with the best chance of winning, then the fewest expected misses.
///
/// The work is fixed, so a position always gets the same advice, and the first letter does not
/// depend on `top`. Figures that are not exact are ones that some strategy reaches; for a phrase
/// they are estimates.
pub fn best(problem: &Problem, top: usize, watch: &Watch) -> Result<Hints<Letter>> {
    let tables = tables(problem);
    let figures = Figures::new(&tables);
    let [table] = &tables[..] else {
        return phrase::best(&tables, &figures, problem.misses_left, top, watch);
    };
    let mut advice = Advice::new(table, problem.misses_left, watch)?;
    // The letters that were searched come first, then the others from the commonest down.
    let searched = advice.rows.iter().map(|row| figures.of(row.letter));
    let mut choices: Vec<_> = searched.take(top).collect();
    if choices.len() < top {
        let others = figures.ranked(Measure::Frequency).into_iter();
        choices.extend(others.filter(|choice| advice.row(choice.guess).is_none()));
    }
    choices.truncate(top);
    Ok(Hints {
        hints: advice.appraise(choices)?,
        sampled: None,
        proven: advice.proven,
    })
}

/// The figures that [`best`] would give `letter`, which need not be in any candidate.
pub fn appraise(problem: &Problem, letter: Letter, watch: &Watch) -> Result<Hint<Letter>> {
    let tables = tables(problem);
    let choice = Figures::new(&tables).of(letter);
    let [table] = &tables[..] else {
        return phrase::appraise(&tables, choice, problem.misses_left, watch);
    };
    Ok(Advice::new(table, problem.misses_left, watch)?.appraise(vec![choice])?[0])
}

/// A first letter, and the best play found after it.
#[derive(Clone, Copy)]
struct SearchedLetter {
    letter: Letter,
    column: Column,
    cost: Cost,
    exact: bool,
}

/// A finished search for the best letter of one word.
struct Advice<'a> {
    table: &'a HitTable,
    search: Search<'a>,
    root: Group,
    watch: &'a Watch,
    /// The letters that were searched, best first. Empty if none tells the candidates apart.
    rows: Vec<SearchedLetter>,
    proven: bool,
}

impl<'a> Advice<'a> {
    fn new(table: &'a HitTable, misses_left: u32, watch: &'a Watch) -> Result<Self> {
        let search = Search::new(table, Goal::LossesThenMisses, Budget::unlimited(watch));
        let mut advice = Self {
            table,
            root: search.root(misses_left),
            search,
            watch,
            rows: Vec::new(),
            proven: false,
        };
        watch.check()?;
        if advice.root.len <= SMALL {
            advice.search.budget.allow(WORK / 4);
            advice.prove();
        }
        if advice.root.len >= LARGE {
            advice.play_out_side_by_side();
        } else if !advice.proven {
            advice.search.budget.allow(WORK);
            advice.race();
            advice.prove();
        }
        watch.check().map(|()| advice)
    }

    fn unsearched(&self, column: Column) -> SearchedLetter {
        SearchedLetter {
            letter: self.table.letters[column as usize],
            column,
            cost: UNLIMITED,
            exact: false,
        }
    }

    /// Plays the commonest letters out on all threads, each in a search of its own.
    fn play_out_side_by_side(&mut self) {
        let contenders = self.search.contenders(self.root).into_iter();
        let rows = contenders.map(|column| self.unsearched(column));
        self.rows = rows.take(FEWEST_CONTENDERS).collect();
        let (table, root, watch) = (self.table, self.root, self.watch);
        self.rows.par_chunks_mut(1).with_max_len(1).for_each(|row| {
            let mut search = Search::new(table, Goal::LossesThenMisses, Budget::unlimited(watch));
            improve(&mut search, root, WIDTHS[0], row);
        });
        self.rows.sort_by_key(|row| row.cost);
    }

    /// Searches the commonest letters ever more widely, dropping the worst after each round.
    fn race(&mut self) {
        self.search.may_stop = false;
        let affordable = self.search.budget.spent() + WORK / 2;
        for column in self
            .search
            .contenders(self.root)
            .into_iter()
            .take(MOST_CONTENDERS)
        {
            if self.rows.len() >= FEWEST_CONTENDERS && self.search.budget.spent() > affordable {
                break;
            }
            let mut row = self.unsearched(column);
            improve(
                &mut self.search,
                self.root,
                WIDTHS[0],
                std::slice::from_mut(&mut row),
            );
            self.rows.push(row);
        }
        self.search.may_stop = true;
        let mut racing = self.rows.len();
        for &width in &WIDTHS[1..WIDTHS.len() - 1] {
            self.rows.sort_by_key(|row| row.cost);
            racing = (racing * 2 / 3).max(FINALISTS).min(racing);
            if !improve(&mut self.search, self.root, width, &mut self.rows[..racing]) {
                break;
            }
        }
        self.rows.sort_by_key(|row| row.cost);
    }

    /// Searches with every letter, if the work that is left allows it.
    fn prove(&mut self) {
        (self.search.width, self.search.may_stop) = (EVERY_LETTER, true);
        let Ok((cost, column)) = self.search.choose(self.root) else {
            return;
        };
        self.proven = true;
        if let Some(column) = column {
            self.rows.retain(|row| row.column != column);
            let row = self.unsearched(column);
            self.rows.insert(
                0,
                SearchedLetter {
                    cost,
                    exact: true,
                    ..row
                },
            );
        }
    }

    fn row(&self, letter: Letter) -> Option<SearchedLetter> {
        self.rows.iter().copied().find(|row| row.letter == letter)
    }

    /// Fills in the searched figures of `choices`, and sorts them by those.
    fn appraise(&mut self, choices: Vec<Hint<Letter>>) -> Result<Vec<Hint<Letter>>> {
        let (least, least_is_exact) =
            (self.rows.first()).map_or((0, true), |row| (row.cost, self.proven));
        let first = self.rows.first().map(|row| row.letter);
        let start = |choice: &Hint<Letter>| {
            let (letter, column) = (choice.guess, self.table.column(choice.guess));
            // A letter that is sure to hit and tells nothing leaves the position as it is.
            let is_idle = choice.chance == 1.0 && choice.largest_group as usize == self.root.len;
            let (cost, exact) = if is_idle {
                (least, least_is_exact)
            } else {
                (UNLIMITED, false)
            };
            self.row(letter).unwrap_or(SearchedLetter {
                letter,
                column,
                cost,
                exact,
            })
        };
        let mut rows: Vec<_> = choices.iter().map(start).collect();
        // The first letter keeps its figures, whatever else is asked for.
        let kept = usize::from(rows.first().map(|row| row.letter) == first);
        let others = rows.get_mut(kept..).unwrap_or_default();
        self.search.budget.allow(ROWS_WORK);
        let rounds = if self.root.len >= LARGE {
            1
        } else {
            WIDTHS.len()
        };
        for &width in &WIDTHS[..rounds] {
            self.search.may_stop = width != WIDTHS[0];
            if !improve(&mut self.search, self.root, width, others) {
                break;
            }
        }
        self.watch.check()?;

        let total = self.root.weight;
        let complete = |(choice, row): (Hint<Letter>, SearchedLetter)| {
            // The best letter has been chosen, so the extra work may not overturn it.
            let cost = row.cost.max(least);
            let choice = Hint {
                win_chance: Some((total - lost_weight(cost)) as f64 / total as f64),
                expected: Some(missed_weight(cost) as f64 / total as f64),
                exact: row.exact && row.cost == cost,
                ..choice
            };
            (cost, choice)
        };
        let mut choices: Vec<_> = choices.into_iter().zip(rows).map(complete).collect();
        choices.sort_by_key(|&(cost, _)| cost);
        Ok(choices.into_iter().map(|(_, choice)| choice).collect())
    }
}

/// Searches each of `rows` at `width`, and says whether the work lasted.
fn improve(search: &mut Search, root: Group, width: u32, rows: &mut [SearchedLetter]) -> bool {
    search.width = width;
    // The narrowest round has nothing to add to a row that has had any.
    let is_open =
        |row: &&mut SearchedLetter| !row.exact && (width != WIDTHS[0] || row.cost == UNLIMITED);
    for row in rows.iter_mut().filter(is_open) {
        let after = search.proving(|search| search.after(root, row.column, UNLIMITED));
        let Ok((cost, exact)) = after else {
            return false;
        };
        (row.cost, row.exact) = (cost.min(row.cost), exact);
    }
    true
}
