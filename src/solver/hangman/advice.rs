//! The best letter that a fixed amount of search finds, and what other letters would cost.

use super::figures::{Figures, tables};
use super::phrase;
use super::search::{Cost, Goal, Group, Search, UNLIMITED, WIDTHS, lost_weight, missed_weight};
use super::table::Table;
use super::{Choice, Choices, Problem};
use crate::error::Result;
use crate::solver::Measure;
use crate::watch::Watch;
use crate::words::Letter;

/// The words that a hint may visit after its first, narrowest round.
const WORK: u64 = 1_500_000;
/// Letters beyond those asked for that are searched in case they turn out better.
const SPARE_ROWS: usize = 2;

/// The `top` letters with the best chance of winning, then the fewest expected misses.
///
/// The work is fixed, so a position always gets the same advice, and the first letter does not
/// depend on `top`. Figures that are not exact are ones that some strategy reaches; for a phrase
/// they are estimates.
pub fn best(problem: &Problem, top: usize, watch: &Watch) -> Result<Choices> {
    let tables = tables(problem);
    let figures = Figures::new(&tables);
    let [table] = &tables[..] else {
        return phrase::best(&tables, &figures, problem.misses_left, top, watch);
    };
    let mut advice = Advice::new(table, problem.misses_left, watch)?;
    let mut others = figures.ranked(Measure::Frequency);
    let Some(first) = advice.letter.or(others.first().map(|choice| choice.letter)) else {
        return Ok(Choices {
            choices: Vec::new(),
            proven: false,
        });
    };
    others.retain(|choice| choice.letter != first);
    others.truncate(if top > 1 {
        top.saturating_add(SPARE_ROWS)
    } else {
        0
    });
    others.insert(0, figures.of(first));
    let mut choices = advice.appraise(others)?;
    choices.truncate(top);
    Ok(Choices {
        choices,
        proven: advice.best.exact,
    })
}

/// The figures that [`best`] would give `letter`, which need not be in any candidate.
pub fn appraise(problem: &Problem, letter: Letter, watch: &Watch) -> Result<Choice> {
    let tables = tables(problem);
    let choice = Figures::new(&tables).of(letter);
    let [table] = &tables[..] else {
        return phrase::appraise(&tables, choice, problem.misses_left, watch);
    };
    Ok(Advice::new(table, problem.misses_left, watch)?.appraise(vec![choice])?[0])
}

#[derive(Clone, Copy)]
struct Outlook {
    cost: Cost,
    exact: bool,
}

/// A finished search for the best letter of one word.
struct Advice<'a> {
    table: &'a Table,
    search: Search<'a>,
    root: Group,
    watch: &'a Watch,
    /// None if no letter tells the candidates apart.
    letter: Option<Letter>,
    best: Outlook,
}

impl<'a> Advice<'a> {
    fn new(table: &'a Table, misses_left: u32, watch: &'a Watch) -> Result<Self> {
        let mut search = Search::new(table, Goal::LossesThenMisses, None, watch);
        let root = search.root(misses_left);
        let (mut letter, mut best) = (None, UNSEARCHED);
        widen(&mut search, watch, |search| {
            let ((cost, column), exact) = search.proving(|search| search.choose(root)).ok()?;
            letter = column.map(|column| table.letters[column as usize]);
            best = Outlook { cost, exact };
            (!exact).then_some(())
        })?;
        Ok(Self {
            table,
            search,
            root,
            watch,
            letter,
            best,
        })
    }

    /// Fills in the searched figures of `choices`, and sorts them by those.
    fn appraise(&mut self, choices: Vec<Choice>) -> Result<Vec<Choice>> {
        let mut rows: Vec<_> = choices.into_iter().map(|row| (row, UNSEARCHED)).collect();
        let mut open = Vec::new();
        for (choice, outlook) in &mut rows {
            // A letter that is sure to hit and tells nothing leaves the position as it is.
            let is_idle =
                choice.hit_chance == 1.0 && choice.largest_group as usize == self.root.len;
            if is_idle || Some(choice.letter) == self.letter {
                *outlook = self.best;
            } else {
                open.push((self.table.column(choice.letter), outlook));
            }
        }
        widen(&mut self.search, self.watch, |search| {
            for (column, outlook) in open.iter_mut().filter(|(_, outlook)| !outlook.exact) {
                let after = search.proving(|search| search.after(self.root, *column, UNLIMITED));
                let (cost, exact) = after.ok()?;
                // The best letter has been chosen, so the extra work may not overturn it.
                **outlook = Outlook {
                    cost: cost.max(self.best.cost),
                    exact: exact && cost >= self.best.cost,
                };
            }
            open.iter().any(|(_, outlook)| !outlook.exact).then_some(())
        })?;
        rows.sort_by_key(|(_, outlook)| outlook.cost);

        let total = self.root.weight;
        let complete = |(choice, outlook): (Choice, Outlook)| Choice {
            win_chance: Some((total - lost_weight(outlook.cost)) as f64 / total as f64),
            expected_misses: Some(missed_weight(outlook.cost) as f64 / total as f64),
            exact: outlook.exact,
            ..choice
        };
        Ok(rows.into_iter().map(complete).collect())
    }
}

const UNSEARCHED: Outlook = Outlook {
    cost: UNLIMITED,
    exact: false,
};

/// Runs `round` at each width for as long as it returns some. The first round always finishes.
fn widen(
    search: &mut Search,
    watch: &Watch,
    mut round: impl FnMut(&mut Search) -> Option<()>,
) -> Result<()> {
    watch.check()?;
    search.allow(None);
    for width in WIDTHS {
        search.width = width;
        if round(search).is_none() {
            break;
        }
        if width == WIDTHS[0] {
            search.allow(Some(WORK));
        }
    }
    watch.check()
}
