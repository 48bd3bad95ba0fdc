//! Rules out guesses that leave too few turns for a family of words such as _ILLS.
//!
//! Let the secret always be in a family's largest group. The guesses before the last must then,
//! between them, take all its words but one out of that group. That is a small covering problem,
//! and a position in which it has no solution is lost. This holds for any words and any rule.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::position::Position;
use crate::platform::Watch;
use crate::solver::space::kernel::Batch;
use crate::solver::space::lanes::{BLOCK, Block, Code, with_code};
use crate::solver::{Problem, Space};
use crate::words::WordId;

/// Traps are looked for only if some family has this many words. Smaller ones are soon searched.
const DANGEROUS: usize = 12;
/// The sizes of the families that are then watched. Further words of a larger one are left out.
const SMALLEST: usize = 7;
const LARGEST: usize = 20;
/// The most families that are watched, largest first.
const MOST_FAMILIES: usize = 400;
/// Fixed, since which of several equal moves is found depends on the families watched.
const MOST_BYTES: usize = 8 << 20;

/// Some words of a family, as a bit for each.
type Members = u32;

/// The large families among the candidates of a problem.
pub struct Traps<'a> {
    problem: Problem<'a>,
    families: Vec<Family>,
    /// For each word, its families and its bit in each.
    memberships: Vec<Vec<(u32, Members)>>,
}

/// Words that differ in one place only.
struct Family {
    words: Vec<WordId>,
    covering: OnceLock<Covering>,
}

/// What the guesses do to one family.
struct Covering {
    /// For each word as a guess, where in `taken` it is.
    kinds: Vec<u16>,
    /// The distinct sets that a guess takes out of the largest group.
    taken: Vec<Members>,
    /// Those that are in no other, largest first.
    largest: Vec<Members>,
    /// For each set, the guesses known to be too few (low half) and known to be enough (high half).
    known: Vec<AtomicU8>,
}

/// The families of a position that have no guess to spare.
#[derive(Default)]
pub struct Threats<'a> {
    families: Vec<(&'a Covering, Members)>,
    /// The guesses that may come between this one and the last.
    spare: u8,
    pub is_lost: bool,
}

impl<'a> Traps<'a> {
    /// None if the problem has no limit or no dangerous family.
    pub fn find(problem: &Problem<'a>, watch: &Watch) -> Option<Self> {
        let space = problem.space;
        if !space.is_wordle() || problem.guesses_left.is_none() {
            return None;
        }
        let spelling = space.spelling();
        let mut families = Vec::new();
        for place in 0..spelling.length {
            let mut by_rest = FxHashMap::<_, Vec<WordId>>::default();
            for &word in problem.candidates {
                let (before, after) = spelling.of(word).split_at(place);
                by_rest.entry((before, &after[1..])).or_default().push(word);
            }
            families.extend(
                by_rest
                    .into_values()
                    .filter(|words| words.len() >= SMALLEST),
            );
            watch.check().ok()?;
        }
        families.sort_unstable_by(|left, right| right.len().cmp(&left.len()).then(left.cmp(right)));
        families.first().filter(|words| words.len() >= DANGEROUS)?;
        let (mut memberships, mut watched) = (vec![Vec::new(); space.lexicon().len()], Vec::new());
        let mut bytes = 0;
        for mut words in families.into_iter().take(MOST_FAMILIES) {
            words.truncate(LARGEST);
            bytes += (1 << words.len()) + 2 * space.lexicon().len();
            if bytes > MOST_BYTES {
                break;
            }
            for (bit, word) in words.iter().enumerate() {
                memberships[word.index()].push((watched.len() as u32, 1 << bit));
            }
            watched.push(Family {
                words,
                covering: OnceLock::new(),
            });
        }
        Some(Self {
            problem: *problem,
            families: watched,
            memberships,
        })
    }

    /// What the families ask of the next guess in `position`.
    pub fn threats<C: Code>(&self, position: &Position<C>) -> Threats<'_> {
        let mut threats = Threats::default();
        let left = position.guesses_left;
        // With two guesses left the scan is exact, and with many no family that is watched is a threat.
        if !(3..LARGEST as u32 / 2).contains(&left) || position.rows.len() <= left as usize {
            return threats;
        }
        threats.spare = left as u8 - 2;
        let mut present = [0; MOST_FAMILIES];
        let mut crowded = Vec::new();
        for &row in position.rows {
            for &(family, bit) in &self.memberships[position.frame.word(row).index()] {
                present[family as usize] |= bit;
                // Hardly any guess takes out fewer than two words.
                if Members::count_ones(present[family as usize]) == 2 * (left - 1) {
                    crowded.push(family as usize);
                }
            }
        }
        for family in crowded {
            let (members, family) = (present[family], &self.families[family]);
            let covering =
                (family.covering).get_or_init(|| Covering::new(&self.problem, &family.words));
            if !covering.is_covered(members, threats.spare) {
                threats.is_lost |= !covering.is_covered(members, threats.spare + 1);
                threats.families.push((covering, members));
            }
        }
        threats
    }
}

impl Threats<'_> {
    pub fn count(&self) -> usize {
        self.families.len()
    }

    /// Whether every family can still be told apart after `guess`, which is allowed.
    #[inline]
    pub fn allow(&self, guess: WordId) -> bool {
        self.families.iter().all(|&(covering, members)| {
            let taken = covering.taken[usize::from(covering.kinds[guess.index()])];
            covering.is_covered(members & !taken, self.spare)
        })
    }
}

impl Covering {
    fn new(problem: &Problem, words: &[WordId]) -> Self {
        let everyone = (1 << words.len()) - 1;
        // A guess that gets no kind of its own is credited with taking out every word.
        let (mut kinds, mut taken) = (vec![0; problem.space.lexicon().len()], vec![everyone]);
        let mut numbers = FxHashMap::default();
        let sets =
            with_code!(problem.space, C => taken_out::<C>(problem.space, problem.allowed, words));
        for (guess, &set) in problem.allowed.iter().zip(&sets) {
            kinds[guess.index()] = *numbers.entry(set).or_insert_with(|| {
                taken.push(set);
                u16::try_from(taken.len() - 1).unwrap_or(0)
            });
        }
        let mut by_size = taken[1..].to_vec();
        by_size.sort_unstable_by_key(|&set| std::cmp::Reverse((set.count_ones(), set)));
        let mut largest: Vec<Members> = Vec::new();
        for set in by_size {
            if largest.iter().all(|other| set & !other != 0) {
                largest.push(set);
            }
        }
        let known = (0..=everyone).map(|_| AtomicU8::new(0xf0)).collect();
        Self {
            kinds,
            taken,
            largest,
            known,
        }
    }

    /// Whether so many `guesses` can take out all of `members` but one.
    fn is_covered(&self, members: Members, guesses: u8) -> bool {
        let (size, most) = (members.count_ones(), self.largest[0].count_ones());
        if size <= 1 || size > 1 + most * u32::from(guesses) {
            return size <= 1;
        }
        let known = self.known[members as usize].load(Relaxed);
        let (too_few, enough) = (known % 16, known / 16);
        if guesses <= too_few || guesses >= enough {
            return guesses >= enough;
        }
        // Of any two words, some guess takes out one.
        let without_first = members & (members - 1);
        let two = members ^ (without_first & (without_first - 1));
        let mut takers = self.largest.iter().filter(|&&taken| taken & two != 0);
        let is_covered = takers.any(|taken| self.is_covered(members & !taken, guesses - 1));
        let known = if is_covered {
            guesses * 16 + too_few
        } else {
            enough * 16 + guesses
        };
        self.known[members as usize].store(known, Relaxed);
        is_covered
    }
}

/// For each of `guesses`, the `words` that are outside its largest group.
fn taken_out<C: Code>(space: &Space, guesses: &[WordId], words: &[WordId]) -> Vec<Members> {
    let batch = Batch::<C>::new(space, guesses.to_vec());
    let mut rows = vec![Block::default(); words.len()];
    let mut sets = Vec::with_capacity(guesses.len());
    for block in 0..batch.blocks() {
        batch.score_as_guesses(block, words, &mut rows);
        sets.extend((0..BLOCK).map(|lane| {
            let outcomes = || rows.iter().map(|row| row.0[lane].index());
            // Any group gives a true bound, so a vote that finds a majority will do.
            let (mut leader, mut lead) = (0, 0);
            for outcome in outcomes() {
                leader = if lead == 0 { outcome } else { leader };
                lead += if outcome == leader { 1 } else { -1 };
            }
            outcomes().rev().fold(0, |set, outcome| {
                set << 1 | Members::from(outcome != leader)
            })
        }));
    }
    sets
}
