//! What a guess does to all the boards one move deep, and the rankings made of that.

use rayon::prelude::*;

use super::Boards;
use crate::error::Result;
use crate::platform::Watch;
use crate::solver::log2::{ONE, log2};
use crate::solver::ranking::split::Secrets;
use crate::solver::space::lanes::{Code, with_code};
use crate::solver::{self, Hint, Hints, Measure, Mode, Problem};
use crate::words::WordId;

/// The most pairs of guess and candidate that a ranking scores before it turns to a sample.
const MOST_PAIRS: usize = 60_000_000;
const SMALLEST_SAMPLE: usize = 32;
/// How many of the guesses that do best on a sample are rated again on all the candidates.
const FINALISTS: usize = 128;
/// The pairs in one job for a thread.
const PAIRS_PER_JOB: usize = 400_000;

/// The best `top` guesses by `measure` over all the boards.
///
/// A word that is sure to solve a board comes first: it has to be played, and its clues are free.
pub fn rank(boards: &Boards, measure: Measure, top: usize, watch: &Watch) -> Result<Hints> {
    let view = View::new(boards);
    let sure = view.sure_guesses();
    let mut rated = view.rate(&sure, watch)?;
    let fault = |rated: &Rated| match measure {
        Measure::Entropy | Measure::Frequency => -rated.figures.entropy,
        Measure::Minimax => rated.figures.largest_group.into(),
        Measure::Expected => rated.figures.words_left,
    };
    keep_best(&mut rated, top, fault);
    let mut sampled = None;
    if rated.len() < top {
        let mut others;
        let candidates = (measure == Measure::Frequency).then(|| view.allowed_candidates());
        if let Some(candidates) = candidates.filter(|words| !words.is_empty()) {
            let ranking = solver::rank(&view.problem(&candidates), measure, top, watch)?;
            let guesses: Vec<_> = ranking.hints.iter().map(|one| one.guess).collect();
            others = view.rate(&guesses, watch)?;
        } else {
            (others, sampled) = view.leaders(boards.allowed, top, MOST_PAIRS, fault, watch)?;
        }
        others.retain(|other| !sure.contains(&other.figures.guess));
        rated.extend(others);
    }
    Ok(Hints {
        hints: rated.iter().take(top).map(|rated| rated.figures).collect(),
        proven: false,
        sampled,
    })
}

/// A guess with its one-move figures.
#[derive(Clone, Copy)]
pub(super) struct Rated {
    pub figures: Hint,
    /// The sum of the logarithms of how many groups it makes of each board.
    pub spread: f64,
}

impl Rated {
    fn new(guess: WordId) -> Self {
        Self {
            figures: Hint::new(guess),
            spread: 0.0,
        }
    }

    fn add(&mut self, rating: &Hint, copies: u32) {
        let times = f64::from(copies);
        let missed = (0..copies).fold(1.0, |missed, _| missed * (1.0 - rating.chance));
        self.figures.add(&Hint {
            chance: if copies == 1 {
                rating.chance
            } else {
                1.0 - missed
            },
            entropy: times * rating.entropy,
            groups: copies * rating.groups,
            largest_group: copies * rating.largest_group,
            words_left: times * rating.words_left,
            ..*rating
        });
        self.spread += times * log2(rating.groups.into()) as f64 / ONE as f64;
    }
}

/// Keeps the `top` with the least `fault`, in order. Ties go to the likelier, then the earlier word.
pub(super) fn keep_best(rated: &mut Vec<Rated>, top: usize, fault: impl Fn(&Rated) -> f64) {
    let order = |left: &Rated, right: &Rated| {
        (fault(left).total_cmp(&fault(right)))
            .then(right.figures.chance.total_cmp(&left.figures.chance))
            .then(left.figures.guess.cmp(&right.figures.guess))
    };
    if top < rated.len() {
        rated.select_nth_unstable_by(top, order);
        rated.truncate(top);
    }
    rated.sort_unstable_by(order);
}

/// A position with its equal boards merged, so that no work is done twice.
pub(super) struct View<'a> {
    pub boards: Boards<'a>,
    /// Each set of candidates, and how many boards have it.
    pub distinct: Vec<(&'a [WordId], u32)>,
}

impl<'a> View<'a> {
    pub fn new(boards: &Boards<'a>) -> Self {
        let mut distinct: Vec<(&[WordId], u32)> = Vec::new();
        for &board in boards.boards {
            match distinct.iter_mut().find(|(other, _)| *other == board) {
                Some((_, copies)) => *copies += 1,
                None => distinct.push((board, 1)),
            }
        }
        Self {
            boards: *boards,
            distinct,
        }
    }

    /// The game with one board that has these `candidates`.
    pub fn problem<'b>(&'b self, candidates: &'b [WordId]) -> Problem<'b> {
        Problem {
            space: self.boards.space,
            candidates,
            allowed: self.boards.allowed,
            mode: Mode::Normal,
            guesses_left: self.boards.guesses_left.filter(|&left| left > 0),
        }
    }

    pub fn is_allowed(&self, word: WordId) -> bool {
        self.boards.allowed.binary_search(&word).is_ok()
    }

    /// The candidates of any board, ascending.
    pub fn candidates(&self) -> Vec<WordId> {
        let mut words: Vec<_> =
            (self.distinct.iter().flat_map(|(board, _)| *board).copied()).collect();
        words.sort();
        words.dedup();
        words
    }

    pub fn allowed_candidates(&self) -> Vec<WordId> {
        let mut words = self.candidates();
        words.retain(|&word| self.is_allowed(word));
        words
    }

    /// The allowed words that are some board's only candidate.
    pub fn sure_guesses(&self) -> Vec<WordId> {
        let only = self.distinct.iter().filter(|(board, _)| board.len() == 1);
        let words = only.map(|(board, _)| board[0]);
        words.filter(|&word| self.is_allowed(word)).collect()
    }

    /// How many candidates each guess is scored against.
    pub fn size(&self) -> usize {
        self.distinct.iter().map(|(board, _)| board.len()).sum()
    }

    pub fn rate(&self, guesses: &[WordId], watch: &Watch) -> Result<Vec<Rated>> {
        self.rate_on_sample(guesses, usize::MAX, watch)
    }

    /// The `top` of `guesses` by `fault`, and the size of the sample if `most_pairs` called for one.
    pub fn leaders(
        &self,
        guesses: &[WordId],
        top: usize,
        most_pairs: usize,
        fault: impl Fn(&Rated) -> f64 + Copy,
        watch: &Watch,
    ) -> Result<(Vec<Rated>, Option<usize>)> {
        let affordable = most_pairs / guesses.len().max(1);
        let per_board = (affordable / self.distinct.len()).max(SMALLEST_SAMPLE);
        let sizes = self.distinct.iter().map(|(board, _)| board.len());
        let sample: usize = sizes.map(|size| size.min(per_board)).sum();
        let sampled = (self.size() > affordable.max(sample)).then_some(sample);
        let mut guesses = guesses.to_vec();
        if sampled.is_some() {
            let mut finalists = self.rate_on_sample(&guesses, per_board, watch)?;
            keep_best(&mut finalists, top.max(FINALISTS), fault);
            guesses = finalists.iter().map(|rated| rated.figures.guess).collect();
        }
        let mut rated = self.rate(&guesses, watch)?;
        keep_best(&mut rated, top, fault);
        Ok((rated, sampled))
    }

    fn rate_on_sample(&self, guesses: &[WordId], size: usize, watch: &Watch) -> Result<Vec<Rated>> {
        let mut rated: Vec<_> = guesses.iter().copied().map(Rated::new).collect();
        for &(board, copies) in &self.distinct {
            let problem = self.problem(board);
            with_code!(problem.space, C => add_board::<C>(&problem, copies, size, &mut rated, watch))?;
        }
        Ok(rated)
    }
}

/// Adds to each of `rated` its figures on at most `size` candidates of one board.
fn add_board<C: Code>(
    problem: &Problem,
    copies: u32,
    size: usize,
    rated: &mut [Rated],
    watch: &Watch,
) -> Result<()> {
    let secrets = if problem.candidates.len() <= size {
        Secrets::<C>::all(problem)
    } else {
        Secrets::sample(problem, size)
    };
    let job = |job: &mut [Rated]| {
        let mut outcomes = Vec::new();
        watch.check().map(|()| {
            for rated in job {
                let guess = rated.figures.guess;
                let rating = secrets.split(guess, &mut outcomes).rating(problem, guess);
                rated.add(&rating, copies);
            }
        })
    };
    let job_size = PAIRS_PER_JOB.div_ceil(secrets.len().max(1));
    if rated.len() <= job_size {
        return job(rated);
    }
    rated.par_chunks_mut(job_size).try_for_each(job)
}
