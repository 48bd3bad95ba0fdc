//! Drawing spellings of a given shape, a place at a time.
//!
//! Every beginning is continued with every letter, and then most are dropped. The likely ones stay
//! as they are; the others are thinned evenly, and the survivors take over their chance. So the
//! sample has no repeats, and its chances estimate those of all spellings without bias.

use super::ngrams::{Context, EDGE, Ngrams, Symbol};
use crate::words::Letter;

/// How much more promising a beginning is for each needed letter that it has placed.
const PLACED_BONUS: f64 = 8.0;

/// A letter that a place may hold.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub letter: Letter,
    pub symbol: Symbol,
}

/// The first letters of a spelling.
#[derive(Clone, Copy)]
struct Beginning {
    chance: f64,
    context: Context,
    /// It adds this choice to this beginning of the place before.
    choice: u16,
    parent: u16,
    /// A bit for each needed letter that it does not have yet.
    owed: u32,
}

/// About `size` spellings that take a choice from each of `places` and have the `needed` letters,
/// each with the chance of all those that it stands for.
pub(super) fn draw(
    ngrams: &Ngrams,
    places: &[Vec<Choice>],
    needed: &[Letter],
    size: u16,
) -> Vec<(Vec<Letter>, f64)> {
    let needed = &needed[..needed.len().min(u32::BITS as usize - 1)];
    let mut steps = vec![vec![Beginning {
        chance: 1.0,
        context: ngrams.after_only(EDGE),
        choice: 0,
        parent: 0,
        owed: (1 << needed.len()) - 1,
    }]];
    let (mut chances, mut longer) = (Vec::new(), Vec::new());
    for (place, (choices, prospects)) in places.iter().zip(prospects(ngrams, places)).enumerate() {
        let pays = |choice: &Choice| {
            let debts = needed.iter().rev().map(|&letter| letter == choice.letter);
            debts.fold(0, |bits, is_paid| bits << 1 | u32::from(is_paid))
        };
        let pays: Vec<_> = choices.iter().map(pays).collect();
        longer.clear();
        for (parent, beginning) in (0..).zip(&steps[place]) {
            if choices.len() > 1 {
                ngrams.chances(beginning.context, &mut chances);
            }
            let is_pressed = beginning.owed.count_ones() as usize >= places.len() - place;
            let urgency =
                (0..beginning.owed.count_ones()).fold(1.0, |so_far, _| so_far / PLACED_BONUS);
            for (at, choice) in choices.iter().enumerate() {
                let payable = beginning.owed & pays[at];
                if is_pressed && payable == 0 {
                    continue;
                }
                let step = match choices.len() {
                    1 => ngrams.chance(beginning.context, choice.symbol),
                    _ => chances[usize::from(choice.symbol)],
                };
                let next = Beginning {
                    chance: beginning.chance * f64::from(step),
                    context: beginning.context,
                    choice: at as u16,
                    parent,
                    owed: beginning.owed ^ (payable & payable.wrapping_neg()),
                };
                let bonus = if payable == 0 { 1.0 } else { PLACED_BONUS };
                longer.push((next, next.chance * prospects[at] * urgency * bonus));
            }
        }
        let mut kept = thinned(&longer, size.into());
        for beginning in &mut kept {
            let symbol = choices[usize::from(beginning.choice)].symbol;
            beginning.context = ngrams.after(beginning.context, symbol);
        }
        steps.push(kept);
    }
    let spelled = |whole: &Beginning| {
        let (mut letters, mut beginning) = (Vec::with_capacity(places.len()), whole);
        for (choices, shorter) in places.iter().zip(&steps).rev() {
            letters.push(choices[usize::from(beginning.choice)].letter);
            beginning = &shorter[usize::from(beginning.parent)];
        }
        letters.reverse();
        (
            letters,
            whole.chance * f64::from(ngrams.chance(whole.context, EDGE)),
        )
    };
    steps[places.len()].iter().map(spelled).collect()
}

/// For each choice of each place, how well the rest of the word can follow it, by pairs of letters.
fn prospects(ngrams: &Ngrams, places: &[Vec<Choice>]) -> Vec<Vec<f64>> {
    let mut prospects = vec![Vec::new(); places.len()];
    let (mut followers, mut chances) = (vec![(EDGE, 1.0)], Vec::new());
    for (choices, prospects) in places.iter().zip(&mut prospects).rev() {
        for choice in choices {
            ngrams.chances(ngrams.after_only(choice.symbol), &mut chances);
            let onward = |&(symbol, prospect): &(Symbol, f64)| {
                f64::from(chances[usize::from(symbol)]) * prospect
            };
            prospects.push(followers.iter().map(onward).sum());
        }
        let symbols = choices.iter().map(|choice| choice.symbol);
        followers = symbols.zip(prospects.iter().copied()).collect();
    }
    prospects
}

/// About `size` of the beginnings, chosen by the promise that each comes with.
fn thinned(beginnings: &[(Beginning, f64)], size: usize) -> Vec<Beginning> {
    if beginnings.len() <= size + size / 8 {
        return beginnings.iter().map(|&(kept, _)| kept).collect();
    }
    // The promise that is sure of a place. Each round takes it nearer to the one that fills `size`.
    let mut enough = f64::INFINITY;
    for _ in 0..3 {
        let (mut sure, mut rest) = (0, 0.0);
        for &(_, promise) in beginnings {
            sure += usize::from(promise >= enough);
            rest += if promise < enough { promise } else { 0.0 };
        }
        enough = (rest / size.saturating_sub(sure).max(1) as f64).max(f64::MIN_POSITIVE);
    }
    let mut gap = enough / 2.0;
    let survivor = |&(beginning, promise): &(Beginning, f64)| {
        if promise >= enough {
            return Some(beginning);
        }
        gap -= promise;
        (gap < 0.0).then(|| {
            gap += enough;
            Beginning {
                chance: beginning.chance / promise * enough,
                ..beginning
            }
        })
    };
    beginnings.iter().filter_map(survivor).collect()
}
