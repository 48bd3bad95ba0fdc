//! The best guess that a fixed amount of work finds, and what other guesses would cost.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Boards;
use super::endgame::{Endgame, Value};
use super::field::{Field, Index};
use super::playout::{Playouts, Trial};
use super::ranking::{Rated, View};
use super::shortlist::{fault, shortlist, sure_guesses};
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::budget::Stopped;
use crate::solver::{self, Hint, Hints, Problem, Work};
use crate::words::WordId;

/// How many guesses are shortlisted. A search may use any of them at any step.
const SHORTLIST: usize = 64;
/// How many guesses a search tries at each step, round by round.
const WIDTHS: [usize; 3] = [1, 3, usize::MAX];
/// How many it tries at the first step, at least.
const FIRST_WIDTH: usize = 6;
/// The steps that a search may take.
const SEARCH_WORK: Work = 400_000;
/// How many guesses enter the playouts. The worse half drop out after each round.
const CONTENDERS: usize = 64;
/// While every board has more words than this, information is all that counts: there is no race.
const FAR_FROM_SOLVED: usize = 500;
/// The samples in the first round, which double in each further one.
const FIRST_SAMPLES: usize = 48;
/// The steps that the playouts may take. No round takes over a third of those that are left.
const PLAYOUT_WORK: Work = 9_000_000;
/// What a bit of the shortlist's measure is worth in guesses, before any playout.
const GUESSES_PER_BIT: f64 = 0.1;
/// How many samples that opinion counts as.
const PRIOR_SAMPLES: f64 = 100.0;
/// The fewest and the most samples behind a figure that is shown, and the steps that it may take.
const FEWEST_SHOWN: usize = 12;
const MOST_SHOWN: usize = 256;
const SHOWN_WORK: Work = 400_000;
/// A rough figure for the guesses that a hidden board takes, since it has had the earlier clues.
const GUESSES_PER_HIDDEN_BOARD: f64 = 1.5;

/// The best `top` guesses for all the boards together: winning first, then the fewest guesses.
///
/// The work is fixed, so a position always gets the same advice, and the first guess does not
/// depend on `top`.
pub fn best(boards: &Boards, top: usize, watch: &Watch) -> Result<Hints> {
    let view = View::new(boards);
    if let Some(problem) = single_board(&view) {
        let plans = solver::best(&problem, top, watch)?;
        let moves = plans.hints.iter().map(|plan| from_plan(boards, plan));
        return Ok(Hints {
            hints: moves.collect(),
            proven: plans.proven && boards.hidden == 0,
            sampled: plans.sampled,
        });
    }
    let mut advice = Advice::new(&view, watch);
    let Some((first, proven)) = advice.first()? else {
        return super::rank(boards, solver::Measure::Entropy, top, watch);
    };
    let mut rows = vec![first];
    if top > 1 {
        let mut seen = FxHashSet::from_iter([first.figures.guess]);
        let mut rivals = advice.rivals(top)?;
        rivals.retain(|other| seen.len() < top && seen.insert(other.guess));
        // Searches build on each other, but playouts share little and can run side by side.
        let others: Result<Vec<_>> = match advice.endgame {
            Some(_) => rivals.into_iter().map(|other| advice.row(other)).collect(),
            None => (rivals.into_par_iter().with_max_len(1))
                .map(|other| Advice::new(&view, watch).row(other))
                .collect(),
        };
        rows.extend(others?.into_iter().map(|row| row.no_better_than(&first)));
        rows.sort_by(|left, right| left.cost.total_cmp(&right.cost));
    }
    let moves = rows
        .iter()
        .take(top)
        .map(|row| with_hidden(boards, row.figures));
    Ok(Hints {
        hints: moves.collect(),
        proven: proven && boards.hidden == 0,
        sampled: advice.sampled,
    })
}

/// The figures for one guess, which need not be allowed, by the method of [`best`].
pub fn appraise(boards: &Boards, guess: WordId, watch: &Watch) -> Result<Hint> {
    let view = View::new(boards);
    if let Some(problem) = single_board(&view) {
        return Ok(from_plan(
            boards,
            &solver::appraise(&problem, guess, watch)?,
        ));
    }
    let mut advice = Advice::new(&view, watch);
    let row = match advice.first()? {
        Some((first, _)) if first.figures.guess == guess => first,
        Some((first, _)) => advice.row(advice.rate(guess)?)?.no_better_than(&first),
        None => advice.row(advice.rate(guess)?)?,
    };
    Ok(with_hidden(boards, row.figures))
}

/// The position as a game of one board, which leaves a guess for each hidden one.
fn single_board<'a>(view: &'a View) -> Option<Problem<'a>> {
    let &[board] = view.boards.boards else {
        return None;
    };
    let mut problem = view.problem(board);
    problem.guesses_left = guesses_for_visible(&view.boards);
    (board.iter().all(|&word| view.is_allowed(word))).then_some(problem)
}

/// None when there is no limit, or no hope of keeping to it.
fn guesses_for_visible(boards: &Boards) -> Option<u32> {
    let left = boards.guesses_left?.saturating_sub(boards.hidden as u32);
    (left > 0).then_some(left)
}

fn from_plan(boards: &Boards, plan: &Hint) -> Hint {
    with_hidden(
        boards,
        Hint {
            win_chance: None,
            ..*plan
        },
    )
}

fn with_hidden(boards: &Boards, visible: Hint) -> Hint {
    if boards.hidden == 0 {
        return visible;
    }
    let more = GUESSES_PER_HIDDEN_BOARD * boards.hidden as f64;
    Hint {
        expected: visible.expected.map(|expected| expected + more),
        worst: None,
        exact: false,
        ..visible
    }
}

/// A guess with all its figures, and the cost that orders it.
#[derive(Clone, Copy)]
struct RatedGuess {
    figures: Hint,
    cost: f64,
}

impl RatedGuess {
    fn searched(figures: Hint, value: &Value) -> Self {
        Self {
            figures: Hint {
                expected: Some(value.expected),
                worst: Some(value.worst),
                exact: value.proven,
                ..figures
            },
            cost: value.cost,
        }
    }

    /// The first guess has been chosen, so noise or a little more work may not overturn it.
    fn no_better_than(mut self, first: &Self) -> Self {
        if self.cost < first.cost {
            self.cost = first.cost;
            let is_settled = self.figures.exact && first.figures.exact;
            if !is_settled && self.figures.expected < first.figures.expected {
                self.figures.expected = first.figures.expected;
                (self.figures.worst, self.figures.exact) = (None, false);
            }
        }
        self
    }
}

struct Advice<'a> {
    view: &'a View<'a>,
    watch: &'a Watch,
    field: Field<'a>,
    /// None if the position is too large to search.
    endgame: Option<Endgame>,
    playouts: Playouts,
    /// Made when first needed, since most moves of a game are plain without it.
    shortlist: Option<Vec<Rated>>,
    sampled: Option<usize>,
}

impl<'a> Advice<'a> {
    fn new(view: &'a View<'a>, watch: &'a Watch) -> Self {
        let field = Field::new(view, watch);
        let left = guesses_for_visible(&view.boards);
        let is_allowed = |word| view.is_allowed(field.word(word));
        Self {
            view,
            watch,
            endgame: Endgame::new(&field, left)
                .filter(|_| (0..field.weights.len()).all(is_allowed)),
            playouts: Playouts::new(&field, left),
            field,
            shortlist: None,
            sampled: None,
        }
    }

    /// The best guess, and whether that is proven. None if no word is allowed.
    fn first(&mut self) -> Result<Option<(RatedGuess, bool)>> {
        if let Some(sure) = sure_guesses(self.view, self.watch)?.first() {
            return Ok(Some((self.row(sure.figures)?, true)));
        }
        if let Some(value) = self.search(|endgame, field| endgame.best(field, FIRST_WIDTH))? {
            let figures = self.rate(self.field.word(value.guess))?;
            return Ok(Some((RatedGuess::searched(figures, &value), value.proven)));
        }
        let Some((figures, trial)) = self.race()? else {
            return Ok(None);
        };
        Ok(Some((self.estimated(figures, trial)?, false)))
    }

    /// At least `top` guesses worth showing, if there are so many.
    fn rivals(&mut self, top: usize) -> Result<Vec<Hint>> {
        let mut rivals = sure_guesses(self.view, self.watch)?;
        if top <= SHORTLIST {
            rivals.extend(self.shortlist()?);
        } else {
            rivals.extend(shortlist(self.view, top, self.watch)?.0);
        }
        Ok(rivals.iter().map(|rated| rated.figures).collect())
    }

    fn rate(&self, guess: WordId) -> Result<Hint> {
        Ok(self.view.rate(&[guess], self.watch)?[0].figures)
    }

    fn row(&mut self, figures: Hint) -> Result<RatedGuess> {
        let guess = self.field.index(figures.guess);
        match self.search(|endgame, field| endgame.opening(field, guess))? {
            Some(value) => Ok(RatedGuess::searched(figures, &value)),
            None => {
                let trial = self.trial(figures.guess);
                self.estimated(figures, trial)
            }
        }
    }

    fn shortlist(&mut self) -> Result<&[Rated]> {
        if self.shortlist.is_none() {
            let (rated, sampled) = shortlist(self.view, SHORTLIST, self.watch)?;
            let guesses = rated.iter().map(|rated| rated.figures.guess);
            let mut probes: Vec<Index> = guesses.map(|word| self.field.index(word)).collect();
            probes.retain(|&probe| probe >= self.field.weights.len());
            if let Some(endgame) = &mut self.endgame {
                let known = probes.len() + self.field.weights.len();
                endgame.set_probes(probes, known == self.view.boards.allowed.len());
            }
            (self.shortlist, self.sampled) = (Some(rated), sampled);
        }
        Ok(self.shortlist.as_deref().unwrap_or_default())
    }

    /// The best that `round` finds as it is widened, or none if even the narrowest is too much work.
    fn search(
        &mut self,
        round: impl Fn(&mut Endgame, &mut Field) -> Result<Value, Stopped>,
    ) -> Result<Option<Value>> {
        let run = |advice: &mut Self, width| {
            let endgame = advice.endgame.as_mut()?;
            endgame.begin_round(width);
            round(endgame, &mut advice.field).ok()
        };
        // Candidates alone often settle it, and that saves making the shortlist.
        self.field.budget.allow(SEARCH_WORK);
        let Some(mut best) = run(self, WIDTHS[0]) else {
            return Ok(None);
        };
        if best.proven {
            return Ok(Some(best));
        }
        self.shortlist()?;
        self.field.budget.allow(SEARCH_WORK);
        for width in WIDTHS {
            match run(self, width) {
                Some(value) if value.proven => return Ok(Some(value)),
                Some(value) if value.cost < best.cost => best = value,
                Some(_) => {}
                // Playouts of the shortlist are a better guide than a search without it.
                None if width == WIDTHS[0] => return Ok(None),
                None => break,
            }
        }
        self.watch.check().map(|()| Some(best))
    }

    /// Plays the shortlist's leaders out against each other, and returns the winner.
    fn race(&mut self) -> Result<Option<(Hint, Trial)>> {
        let is_far = (self.field.boards.iter()).all(|board| board.len() > FAR_FROM_SOLVED);
        let contenders = if is_far { 1 } else { CONTENDERS };
        let leaders: Vec<_> = self.shortlist()?.iter().take(contenders).copied().collect();
        let stop_at = self.field.budget.spent() + PLAYOUT_WORK;
        let enter = |rated: Rated| (rated, self.trial(rated.figures.guess));
        let mut racers: Vec<_> = leaders.into_iter().map(enter).collect();
        let mut samples = FIRST_SAMPLES;
        while racers.len() > 1 && self.field.budget.spent() < stop_at {
            let round_ends =
                self.field.budget.spent() + (stop_at - self.field.budget.spent()).div_ceil(3);
            while racers[0].1.samples < samples && self.field.budget.spent() < round_ends {
                self.watch.check()?;
                for (_, trial) in &mut racers {
                    self.playouts.extend(&mut self.field, trial);
                }
            }
            let belief = |(rated, trial): &(Rated, Trial)| {
                let prior = GUESSES_PER_BIT * fault(self.view, rated);
                PRIOR_SAMPLES * prior + trial.samples as f64 * trial.cost()
            };
            racers.sort_by(|left, right| belief(left).total_cmp(&belief(right)));
            racers.truncate(racers.len() / 2);
            samples *= 2;
        }
        Ok((racers.into_iter().next()).map(|(rated, trial)| (rated.figures, trial)))
    }

    fn trial(&mut self, guess: WordId) -> Trial {
        let guess = self.field.index(guess);
        Trial::new(&mut self.field, guess)
    }

    fn estimated(&mut self, figures: Hint, mut trial: Trial) -> Result<RatedGuess> {
        let stop_at = self.field.budget.spent() + SHOWN_WORK;
        while trial.samples < FEWEST_SHOWN
            || (trial.samples < MOST_SHOWN && self.field.budget.spent() < stop_at)
        {
            self.watch.check()?;
            self.playouts.extend(&mut self.field, &mut trial);
        }
        let expected = Some(trial.expected());
        Ok(RatedGuess {
            figures: Hint {
                expected,
                ..figures
            },
            cost: trial.cost(),
        })
    }
}
