//! One board with two secret words, as in Xordle. `docs/searches.md` has the method.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::log2::{ONE, log2};
use super::space::kernel::Batch;
use super::space::lanes::{Block, Code, with_code};
use super::space::rule::Role;
use super::{Hint, Hints, Measure, Space};
use crate::error::Result;
use crate::platform::Watch;
use crate::words::WordId;

/// Every guess is rated on a sample of so many pairs.
const FIRST_SAMPLE: usize = 400;
/// The best so many are rated again, on a larger one.
const FINALISTS: usize = 128;
const SECOND_SAMPLE: usize = 10_000;
/// So many pairs are played out. If that is all of them, the best few guesses are compared by it.
const PLAYED_OUT: usize = 250;
const CONTENDERS: usize = 12;
/// A later move of those games is the best, on a sample, of some finalists and the likeliest words.
const LATER_SAMPLE: usize = 128;
const LATER_FINALISTS: usize = 48;
const LATER_WORDS: usize = 16;
/// Finding one of the two words is worth this many bits besides those that it tells.
const BITS_PER_WORD: f64 = 3.0;
/// A lost game is as bad as this many more guesses.
const LOSS: f64 = 50.0;

/// How the tiles that two words give become the one row that is shown.
pub struct Overlay {
    kinds: u32,
    length: u32,
    /// The tile that is shown, by the first word's tile and then the second's.
    tiles: Vec<u8>,
    /// The same for whole rows, if those fit a byte.
    rows: Vec<[u8; 256]>,
}

impl Overlay {
    /// For rows of `length` tiles of so many `kinds`, of which `a` and `b` show `tiles[a * kinds + b]`.
    pub fn new(kinds: usize, length: usize, tiles: Vec<u8>) -> Self {
        let mut overlay = Self {
            kinds: kinds as u32,
            length: length as u32,
            tiles,
            rows: Vec::new(),
        };
        if let count @ ..=256 = overlay.kinds.saturating_pow(overlay.length) {
            let row = |first| std::array::from_fn(|second| overlay.row(first, second as u32) as u8);
            overlay.rows = (0..count).map(row).collect();
        }
        overlay
    }

    fn tile(&self, first: u8, second: u8) -> u8 {
        self.tiles[usize::from(first) * self.kinds as usize + usize::from(second)]
    }

    /// The tiles that two rows show.
    pub fn tiles(&self, first: &[u8], second: &[u8]) -> impl Iterator<Item = u8> {
        first.iter().zip(second).map(|(&a, &b)| self.tile(a, b))
    }

    /// Whether `own` shows as `shown` beside some other tile.
    pub fn can_show(&self, own: u8, shown: u8) -> bool {
        (0..self.kinds as u8).any(|other| self.tile(own, other) == shown)
    }

    #[inline]
    fn row(&self, mut first: u32, mut second: u32) -> u32 {
        if let Some(rows) = self.rows.get(first as usize) {
            return rows[second as usize % 256].into();
        }
        let (kinds, mut row, mut unit) = (self.kinds, 0, 1);
        for _ in 0..self.length {
            row += unit * u32::from(self.tile((first % kinds) as u8, (second % kinds) as u8));
            (first, second, unit) = (first / kinds, second / kinds, unit * kinds);
        }
        row
    }
}

/// A position. The game is won once both words have been guessed.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// How a guess scores against one word. Its outcomes are rows of tiles.
    pub space: &'a Space,
    /// How two rows become one.
    pub overlay: &'a Overlay,
    /// The pairs that could be the secret: one at least, and none with both words played.
    pub pairs: &'a [[WordId; 2]],
    /// The guesses so far.
    pub played: &'a [WordId],
    /// The words that may be guessed.
    pub allowed: &'a [WordId],
    /// The guesses that remain, or `None` when there is no limit.
    pub guesses_left: Option<u32>,
}

/// The best `top` guesses by a `measure`, or else by playing them out. The first does not depend on `top`.
pub fn best(
    problem: &Problem,
    measure: Option<Measure>,
    top: usize,
    watch: &Watch,
) -> Result<Hints> {
    with_code!(problem.space, C => {
        let all = Secrets::<C>::all(problem);
        let ranked = all.ranked(measure, top, watch)?;
        let is_race = measure.is_none() && all.cases.len() <= PLAYED_OUT;
        let contenders = ranked.iter().take(if is_race { top.max(CONTENDERS) } else { top });
        let figures = |&guess: &WordId| match measure {
            Some(_) => all.rate(guess, &mut Scratch::default()),
            None => all.played_out(guess, &ranked),
        };
        let contenders = Vec::from_iter(contenders.copied());
        let mut hints: Vec<_> = contenders.par_iter().map(figures).collect();
        if is_race {
            let fault = |hint: &Hint| hint.expected.unwrap_or(0.0) - LOSS * hint.win_chance.unwrap_or(0.0);
            let raced = CONTENDERS.min(hints.len());
            hints[..raced].sort_by(|left, right| fault(left).total_cmp(&fault(right)));
        }
        hints.truncate(top);
        let sampled = (all.cases.len() > FIRST_SAMPLE).then_some(FIRST_SAMPLE);
        watch.check().map(|()| Hints { hints, proven: false, sampled })
    })
}

/// The figures that [`best`] would give `guess`.
pub fn appraise(problem: &Problem, guess: WordId, watch: &Watch) -> Result<Hint> {
    with_code!(problem.space, C => {
        let all = Secrets::<C>::all(problem);
        Ok(all.played_out(guess, &all.ranked(None, 1, watch)?))
    })
}

/// A pair that could be the secret.
#[derive(Clone, Copy)]
struct Case {
    words: [WordId; 2],
    /// Which of them have yet to be guessed.
    unfound: [bool; 2],
    weight: u64,
}

impl Case {
    fn unfound_words(&self) -> impl Iterator<Item = WordId> {
        let words = self.words.into_iter().zip(self.unfound);
        words.filter_map(|(word, is_unfound)| is_unfound.then_some(word))
    }
}

/// Up to `size` of `cases` at even steps of weight, each with the number of steps in it.
fn sample(cases: &[Case], size: usize) -> impl Iterator<Item = Case> {
    let total: u64 = cases.iter().map(|case| case.weight).sum();
    let (step, is_whole) = (total.div_ceil(size as u64), cases.len() <= size);
    let mut passed = step / 2;
    cases.iter().filter_map(move |&case| {
        passed += case.weight;
        if is_whole || passed < step {
            return is_whole.then_some(case);
        }
        let weight = passed / step;
        passed %= step;
        Some(Case { weight, ..case })
    })
}

/// Pairs, laid out to be split by one guess after another.
struct Secrets<'a, C> {
    problem: &'a Problem<'a>,
    cases: Vec<Case>,
    /// The first words and the second.
    words: [Batch<'a, C>; 2],
}

#[derive(Default)]
struct Scratch<C> {
    rows: [Vec<Block<C>>; 2],
    /// The weight and the size of each outcome's group; all zero between uses.
    groups: Vec<(u64, u32)>,
    filled: Vec<u32>,
}

/// Sums over some games, by the weights of their secrets.
#[derive(Default)]
struct Record {
    guesses: u64,
    lost: u64,
    worst: u32,
}

impl<'a, C: Code> Secrets<'a, C> {
    fn all(problem: &'a Problem<'a>) -> Self {
        let weight = |word| u64::from(problem.space.lexicon().weight(word));
        let case = |&words: &[WordId; 2]| Case {
            words,
            unfound: words.map(|word| !problem.played.contains(&word)),
            weight: weight(words[0]) * weight(words[1]),
        };
        Self::new(problem, problem.pairs.iter().map(case).collect())
    }

    fn new(problem: &'a Problem<'a>, cases: Vec<Case>) -> Self {
        let words = |side: usize| cases.iter().map(|case| case.words[side]).collect();
        let words = [0, 1].map(|side| Batch::new(problem.space, words(side)));
        Self {
            problem,
            cases,
            words,
        }
    }

    fn sampled(&self, size: usize) -> Self {
        Self::new(self.problem, sample(&self.cases, size).collect())
    }

    /// Tells `visit` each case with what `guess` is told: a row, the space's win if it is one of
    /// the words, or one more than that if it is the last of them.
    #[inline]
    fn split(
        &self,
        guess: WordId,
        rows: &mut [Vec<Block<C>>; 2],
        mut visit: impl FnMut(&Case, u32),
    ) {
        for (words, rows) in self.words.iter().zip(&mut *rows) {
            rows.resize(words.blocks(), Block::default());
            words.score(guess, Role::Guess, rows);
        }
        let (win, overlay) = (self.problem.space.win(), self.problem.overlay);
        for (cases, (first, second)) in self.cases.chunks(64).zip(rows[0].iter().zip(&rows[1])) {
            for (case, (&first, &second)) in cases.iter().zip(first.0.iter().zip(&second.0)) {
                let (first, second): (u32, u32) = (first.into(), second.into());
                let outcome = match first.max(second) == win {
                    true => win + u32::from(case.unfound_words().eq([guess])),
                    false => overlay.row(first, second),
                };
                visit(case, outcome);
            }
        }
    }

    /// The figures of `guess` one move deep. Its chance is that of finding a word.
    fn rate(&self, guess: WordId, scratch: &mut Scratch<C>) -> Hint {
        let Scratch {
            rows,
            groups,
            filled,
        } = scratch;
        let (win, mut found, mut count) = (self.problem.space.win(), 0, 0);
        groups.resize(win as usize + 2, (0, 0));
        filled.resize(self.cases.len().min(groups.len()) + 1, 0);
        self.split(guess, rows, |case, outcome| {
            let group = &mut groups[outcome as usize];
            filled[count] = outcome;
            count += usize::from(group.1 == 0);
            *group = (group.0 + case.weight, group.1 + 1);
            if outcome >= win && case.unfound_words().any(|word| word == guess) {
                found += case.weight;
            }
        });
        let bits = |weight: u64| weight as f64 * log2(weight) as f64;
        let (mut hint, mut total, mut concentration) = (Hint::new(guess), 0, 0.0);
        for &outcome in &filled[..count] {
            let (weight, size) = std::mem::take(&mut groups[outcome as usize]);
            total += weight;
            concentration += bits(weight);
            hint.words_left += weight as f64 * f64::from(size);
            hint.largest_group = hint.largest_group.max(size);
        }
        Hint {
            chance: found as f64 / total as f64,
            entropy: (bits(total) - concentration) / ONE as f64 / total as f64,
            groups: count as u32,
            words_left: hint.words_left / total as f64,
            ..hint
        }
    }

    /// The allowed guesses that get somewhere, best first: the finalists, or `top` if that is more.
    fn ranked(&self, measure: Option<Measure>, top: usize, watch: &Watch) -> Result<Vec<WordId>> {
        let mut guesses = self.problem.allowed.to_vec();
        let mut rest = Vec::new();
        for size in [FIRST_SAMPLE, SECOND_SAMPLE] {
            let sample = self.sampled(size);
            let rate =
                |scratch: &mut _, &guess| watch.check().map(|()| sample.rate(guess, scratch));
            let hints = guesses.par_iter().map_init(Scratch::default, rate);
            let mut hints = hints.collect::<Result<Vec<_>>>()?;
            hints.retain(|hint| hint.groups > 1 || hint.chance > 0.0);
            let lexicon = self.problem.space.lexicon();
            let key = |hint: &Hint| {
                (
                    worth(hint, measure),
                    hint.chance,
                    lexicon.weight(hint.guess),
                )
            };
            hints.sort_by(|left, right| {
                key(right)
                    .partial_cmp(&key(left))
                    .unwrap_or(std::cmp::Ordering::Equal)
            });
            guesses = hints.iter().map(|hint| hint.guess).collect();
            rest.extend(guesses.drain(FINALISTS.min(guesses.len())..));
        }
        guesses.extend(rest.into_iter().take(top.saturating_sub(FINALISTS)));
        Ok(guesses)
    }

    /// The figures of `guess`, with those of the games that follow it for a sample of the pairs.
    fn played_out(&self, guess: WordId, finalists: &[WordId]) -> Hint {
        let (secrets, scratch) = (self.sampled(PLAYED_OUT).cases, &mut Scratch::default());
        let total: u64 = secrets.iter().map(|case| case.weight).sum();
        let (finalists, mut record) = (
            &finalists[..LATER_FINALISTS.min(finalists.len())],
            Record::default(),
        );
        self.play(guess, 1, secrets, finalists, scratch, &mut record);
        Hint {
            expected: Some(record.guesses as f64 / total as f64),
            worst: (self.cases.len() <= PLAYED_OUT).then_some(record.worst),
            win_chance: Some((total - record.lost) as f64 / total as f64),
            ..self.rate(guess, scratch)
        }
    }

    /// Plays `guess` at this `turn`, and then on to the end for each of the `secrets`.
    fn play(
        &self,
        guess: WordId,
        turn: u32,
        secrets: Vec<Case>,
        finalists: &[WordId],
        scratch: &mut Scratch<C>,
        record: &mut Record,
    ) {
        let after = |case: &Case| Case {
            unfound: [0, 1].map(|side| case.unfound[side] && case.words[side] != guess),
            ..*case
        };
        // For each outcome that a secret gets: those secrets, and all the pairs that it leaves.
        let mut groups = FxHashMap::<u32, [Vec<Case>; 2]>::default();
        Self::new(self.problem, secrets).split(guess, &mut scratch.rows, |case, outcome| {
            groups.entry(outcome).or_default()[0].push(after(case));
        });
        self.split(guess, &mut scratch.rows, |case, outcome| {
            groups
                .entry(outcome)
                .and_modify(|group| group[1].push(after(case)));
        });
        for [secrets, left] in groups.into_values() {
            if left.len() == 1 || left[0].unfound == [false; 2] {
                let last = turn + left[0].unfound_words().count() as u32;
                let weight: u64 = secrets.iter().map(|case| case.weight).sum();
                record.guesses += weight * u64::from(last);
                record.worst = record.worst.max(last);
                record.lost +=
                    weight * u64::from(self.problem.guesses_left.is_some_and(|left| last > left));
            } else {
                let left = Self::new(self.problem, left);
                let next = left.sampled(LATER_SAMPLE).quick_guess(finalists, scratch);
                left.play(next, turn + 1, secrets, finalists, scratch, record);
            }
        }
    }

    fn quick_guess(&self, finalists: &[WordId], scratch: &mut Scratch<C>) -> WordId {
        let mut weights = FxHashMap::<WordId, u64>::default();
        for case in &self.cases {
            (case.unfound_words())
                .for_each(|word| *weights.entry(word).or_default() += case.weight);
        }
        let mut words = Vec::from_iter(weights.keys().copied());
        words.sort_unstable_by_key(|word| (Reverse(weights[word]), *word));
        words.truncate(LATER_WORDS);
        let mut best = (f64::MIN, words[0]);
        // Of two pairs, a word of one tells as much as any guess could.
        for &guess in words
            .iter()
            .chain(finalists.iter().filter(|_| self.cases.len() > 2))
        {
            let worth = worth(&self.rate(guess, scratch), None);
            best = if worth > best.0 { (worth, guess) } else { best };
        }
        best.1
    }
}

/// How good a guess looks one move deep: more is better.
fn worth(hint: &Hint, measure: Option<Measure>) -> f64 {
    match measure {
        None => hint.entropy + BITS_PER_WORD * hint.chance,
        Some(Measure::Entropy) => hint.entropy,
        Some(Measure::Minimax) => -f64::from(hint.largest_group),
        Some(Measure::Expected) => -hint.words_left,
        Some(Measure::Frequency) => hint.chance,
    }
}
