//! Choosing between letters that win equally many listed words, in case the secret is unlisted.

use super::Problem;
use super::ranking::{Figures, tables};
use crate::solver::{Hint, Hints};
use crate::words::Letter;

/// How many of the best letters have the first one's chance of winning.
fn equals(listed: &Hints<Letter>) -> usize {
    let is_as_good = |hint: &&Hint<Letter>| hint.win_chance == listed.hints[0].win_chance;
    listed.hints.iter().take_while(is_as_good).count()
}

/// Whether [`hedge`] has anything to choose between.
pub fn has_free_choice(listed: &Hints<Letter>) -> bool {
    equals(listed) > 1
}

/// Orders the letters that are best for the `listed` words by the misses that they risk, when the
/// secret is one of the `unlisted` words with the chance `doubt`. No listed word is lost by it.
pub fn hedge(listed: &mut Hints<Letter>, unlisted: &Problem, doubt: f64) {
    let Some(fewest) = listed.hints.first().and_then(|hint| hint.expected) else {
        return;
    };
    let figures = Figures::new(&tables(unlisted));
    let risk = |hint: &Hint<Letter>| {
        let more_misses = hint.expected.unwrap_or(fewest) - fewest;
        (1.0 - doubt) * more_misses + doubt * (1.0 - figures.of(hint.guess).chance)
    };
    let equals = equals(listed);
    listed.hints[..equals].sort_by(|left, right| risk(left).total_cmp(&risk(right)));
    listed.proven &= listed.hints[0].exact && listed.hints[0].expected == Some(fewest);
}
