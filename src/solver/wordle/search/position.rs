//! A node of the search: the candidates that remain, the guesses left, and which guesses are legal.

use std::borrow::Cow;

use super::cost::{Cost, Penalty};
use super::frame::{Frame, RowIndex};
use crate::solver::Mode;
use crate::solver::key::{Key, Kind};
use crate::solver::space::lanes::{BLOCK, Code, set_bits};
use crate::solver::space::symmetry::Symmetry;
use crate::words::WordId;

/// The guesses left in a game without a limit, or in one that is already lost.
pub const UNLIMITED: u32 = u32::MAX;

/// By how many the candidates must outnumber the groups for sizes to tell more than clashes.
const CROWD: usize = 8;

/// Some rows of a frame, and the state of the game in which they are the candidates.
#[derive(Clone, Copy)]
pub struct Position<'a, C> {
    pub frame: &'a Frame<'a, C>,
    /// Ascending, and so heaviest first.
    pub rows: &'a [RowIndex],
    pub weight: u64,
    pub guesses_left: u32,
    /// The guesses made since the search began.
    pub depth: u32,
    /// No guess splits the candidates into more groups than this, the win aside.
    pub most_groups: usize,
    /// A bit for each legal column, before the clue of `unapplied` is taken into account.
    legal: &'a [u64],
    /// The last guess, if it binds later ones. Most positions are refuted before that matters.
    unapplied: Option<WordId>,
    /// Stands for the rules that earlier clues impose.
    rules: Key,
}

impl<'a, C: Code> Position<'a, C> {
    /// The position with all of a frame's candidates and guesses.
    pub fn start(frame: &'a Frame<'a, C>, guesses_left: Option<u32>) -> Self {
        Self {
            frame,
            rows: &frame.all_rows,
            weight: frame.all_rows.iter().map(|&row| frame.weight(row)).sum(),
            guesses_left: guesses_left.unwrap_or(UNLIMITED),
            depth: 0,
            most_groups: (frame.space.win() as usize).max(1),
            legal: &frame.all_columns,
            unapplied: None,
            rules: Key::default(),
        }
    }

    /// The position after `guess` leaves `rows`, of this `weight`. This one must come from [`Self::with_legal`].
    #[inline]
    pub fn after(&self, guess: WordId, weight: u64, rows: &'a [RowIndex]) -> Self {
        debug_assert!(self.unapplied.is_none());
        Self {
            rows,
            weight,
            guesses_left: match self.guesses_left {
                1 | UNLIMITED => UNLIMITED,
                left => left - 1,
            },
            depth: self.depth + 1,
            unapplied: (self.frame.mode != Mode::Normal).then_some(guess),
            ..*self
        }
    }

    /// Equal for two positions of one search only if they have the same cost.
    #[inline]
    pub fn key(&self) -> Key {
        let candidates: Key = (self.rows.iter().map(|&row| self.frame.keys[row as usize])).sum();
        candidates + self.limit_key() + self.rules()
    }

    /// The same, but equal for most positions that `symmetry` turns into each other.
    pub fn symmetric_key(&self, symmetry: &Symmetry) -> Key {
        symmetry.key(self.frame.space.spelling(), &self.frame.words(self.rows)) + self.limit_key()
    }

    /// Best play rules out a word with every guess, so more guesses than words are no help.
    #[inline]
    fn limit_key(&self) -> Key {
        Key::of(
            Kind::GuessesLeft,
            self.guesses_left.min(self.rows.len() as u32),
        )
    }

    #[inline]
    fn rules(&self) -> Key {
        let Some(guess) = self.unapplied else {
            return self.rules;
        };
        let (Mode::Hard, Some(features)) = (self.frame.mode, self.frame.space.features()) else {
            return self.rules + Key::of(Kind::Guess, guess.0);
        };
        // A legal guess has every feature required so far, so its clue repeats the earlier ones.
        let clue = features.clue(guess, self.frame.word(self.rows[0]));
        let shared = clue.filter(|&(_, is_shared)| is_shared);
        shared.map(|(id, _)| Key::of(Kind::Feature, id)).sum()
    }

    /// A bit for each legal column.
    pub fn legal(&self) -> Cow<'a, [u64]> {
        let mut legal = Cow::Borrowed(self.legal);
        let Some(guess) = self.unapplied else {
            return legal;
        };
        let (Frame { space, guesses, .. }, secret) = (self.frame, self.frame.word(self.rows[0]));
        let Some(features) = space.features().filter(|_| space.is_wordle()) else {
            guesses.retain_fitting(guess, secret, legal.to_mut());
            return legal;
        };
        for (id, is_shared) in features.clue(guess, secret) {
            if is_shared || self.frame.mode == Mode::Ultra {
                guesses.retain(features.meaning(id), is_shared, legal.to_mut());
            }
        }
        legal
    }

    /// The same position, given the result of [`Self::legal`], so that moves can be made from it.
    pub fn with_legal(&self, legal: &'a [u64]) -> Self {
        Self {
            legal,
            unapplied: None,
            rules: self.rules(),
            ..*self
        }
    }

    /// Whether [`Self::own_frame`] could be any smaller than the frame it has.
    pub fn can_shrink(&self) -> bool {
        self.rows.len() < self.frame.rows() || !self.frame.is_pruned
    }

    /// A frame with just its candidates and the guesses that they can need.
    pub fn own_frame(&self) -> Frame<'a, C> {
        let mut others = self.legal().into_owned();
        for &row in self.rows {
            others[row as usize / BLOCK] &= !(1 << (row as usize % BLOCK));
        }
        let mut words = Vec::with_capacity(self.frame.columns());
        for (block, &mask) in self.frame.guesses.words().chunks(BLOCK).zip(&others) {
            words.extend(set_bits(mask).map(|lane| block[lane]));
        }
        self.frame.pruned(self.frame.words(self.rows), words)
    }

    /// The same position in the result of [`Self::own_frame`].
    pub fn moved_to(&self, frame: &'a Frame<'a, C>) -> Self {
        Self {
            frame,
            rows: &frame.all_rows,
            ..self.with_legal(&frame.all_columns)
        }
    }

    /// The weight of the likeliest candidate.
    #[inline]
    pub fn heaviest(&self) -> u64 {
        self.frame.weight(self.rows[0])
    }

    /// Whether the candidates are equally likely.
    pub fn is_uniform(&self) -> bool {
        self.weight == self.heaviest() * self.rows.len() as u64
    }

    /// Whether the game has few outcomes, and the candidates are many more than those.
    pub fn is_crowded(&self) -> bool {
        self.frame.space.has_few_outcomes() && self.rows.len() > self.most_groups + CROWD
    }

    /// A lower bound on its cost from counting alone. It is exact for one word or two.
    ///
    /// The first guess finds one word at most, and each later turn finds at most `most_groups`
    /// times as many as the turn before could. At best the heaviest words are found first.
    #[inline]
    pub fn counting_bound(&self, penalty: Penalty) -> Cost {
        let (mut unfound, mut weight, mut found_now) = (self.rows, self.weight, 1);
        let (mut cost, mut turn) = (weight, 1);
        while found_now < unfound.len() {
            let found;
            (found, unfound) = unfound.split_at(found_now);
            weight -= found.iter().map(|&row| self.frame.weight(row)).sum::<u64>();
            cost += weight;
            if turn == self.guesses_left {
                cost += penalty.on(weight);
            }
            turn += 1;
            found_now = found_now.saturating_mul(self.most_groups);
        }
        cost
    }
}
