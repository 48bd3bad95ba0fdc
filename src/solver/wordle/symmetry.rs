//! Finds guesses of a tabulated game that need not be tried, since another is just as good.
//!
//! Wordle has its features for this. A script's game has only its table, in which symmetries show:
//! swapping two colours of Mastermind turns one opener into another of the same cost.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::solver::Problem;
use crate::words::WordId;

/// The pins that one search for a symmetry may try, and the searches that may fail.
const MOST_PINS: usize = 200;
const MOST_FAILURES: usize = 8;

/// Guesses that a symmetry of the position turns into an earlier guess. Some may be missed.
pub(crate) fn mirror_images(problem: &Problem) -> FxHashSet<WordId> {
    let words = problem.allowed;
    let plain: Vec<Colour> = words
        .iter()
        .map(|&word| problem.winning_weight(word))
        .collect();
    // Each word points to an earlier one that it is known to mirror, or else to itself.
    let mut earlier: Vec<usize> = (0..words.len()).collect();
    let mut first_of_kind = FxHashMap::default();
    let mut failures = 0;
    for word in 0..words.len() {
        if earlier[word] != word || failures == MOST_FAILURES {
            continue;
        }
        let pinned = pin(problem, &plain, word);
        let kind = pinned
            .iter()
            .fold(0, |sum: u64, &colour| sum.wrapping_add(colour));
        let first = *first_of_kind.entry(kind).or_insert(word);
        if first != word {
            let mut pins_left = MOST_PINS;
            match find_symmetry(
                problem,
                &pin(problem, &plain, first),
                &pinned,
                &mut pins_left,
            ) {
                Some(images) => (0..)
                    .zip(images)
                    .for_each(|(from, to)| join(&mut earlier, from, to)),
                None => failures += 1,
            }
        }
    }
    let images = (0..words.len()).filter(|&word| earlier[word] != word);
    images.map(|word| words[word]).collect()
}

/// Sums up what is known of a word. A symmetry takes each word to one of the same colour.
type Colour = u64;

/// Refines `colours` by how each allowed word scores against the one at `pinned`.
fn pin(problem: &Problem, colours: &[Colour], pinned: usize) -> Vec<Colour> {
    let refine = |(&colour, &word): (&Colour, &WordId)| {
        let outcome = problem.space.outcome(problem.allowed[pinned], word);
        FxBuildHasher.hash_one((colour, outcome))
    };
    colours.iter().zip(problem.allowed).map(refine).collect()
}

/// A symmetry that takes the colouring `from` to the colouring `to`, as the image of each word.
///
/// Pins a word whose colour is shared to each possible image in turn, until all colours differ.
fn find_symmetry(
    problem: &Problem,
    from: &[Colour],
    to: &[Colour],
    pins_left: &mut usize,
) -> Option<Vec<usize>> {
    let sorted = |colours: &[Colour]| {
        let mut words: Vec<(Colour, usize)> = colours.iter().copied().zip(0..).collect();
        words.sort_unstable();
        words
    };
    let (sources, targets) = (sorted(from), sorted(to));
    if sources
        .iter()
        .zip(&targets)
        .any(|(source, target)| source.0 != target.0)
    {
        return None;
    }
    let Some(&[(colour, word), _]) = sources.windows(2).find(|pair| pair[0].0 == pair[1].0) else {
        let mut images = vec![0; from.len()];
        sources
            .iter()
            .zip(&targets)
            .for_each(|(source, target)| images[source.1] = target.1);
        return is_symmetry(problem, &images).then_some(images);
    };
    let from = pin(problem, from, word);
    (0..to.len())
        .filter(|&image| to[image] == colour)
        .find_map(|image| {
            *pins_left = pins_left.checked_sub(1)?;
            find_symmetry(problem, &from, &pin(problem, to, image), pins_left)
        })
}

/// Whether `images` keeps every weight and outcome. Colours only guide the search: this is the proof.
fn is_symmetry(problem: &Problem, images: &[usize]) -> bool {
    let (space, words) = (problem.space, problem.allowed);
    let pairs = || {
        words
            .iter()
            .zip(images)
            .map(|(&word, &image)| (word, words[image]))
    };
    pairs().all(|(guess, image)| {
        problem.winning_weight(guess) == problem.winning_weight(image)
            && pairs().all(|(secret, mirrored)| {
                space.outcome(guess, secret) == space.outcome(image, mirrored)
            })
    })
}

/// Records that two words mirror each other.
fn join(earlier: &mut [usize], one: usize, other: usize) {
    let [one, other] = [one, other].map(|mut word| {
        while earlier[word] != word {
            word = earlier[word];
        }
        word
    });
    earlier[one.max(other)] = one.min(other);
}
