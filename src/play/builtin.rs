//! The built-in strategies, for any game: by its own solver, or else by trying every move.

use std::collections::BTreeMap;

use crate::engine::{Advice, Ask, Builtin, Figure, Hint, Position, Situation, Strategy};
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::solver::Measure;

impl Strategy for Builtin {
    fn name(&self) -> &str {
        Builtin::name(*self)
    }

    fn advise(&self, situation: &Situation, ask: &mut Ask) -> Result<Advice> {
        let position = &*situation.position;
        if let Some(analysis) = position.analysis() {
            return analysis.advise(*self, ask.top, &ask.watch);
        }
        let measure = match self {
            Self::Best | Self::Everyday | Self::Greedy(Measure::Expected) => Figure::WordsLeft,
            Self::Greedy(Measure::Minimax) => Figure::LargestGroup,
            _ => fail!(
                "{} has no `{}` strategy. Use best, expected or minimax.",
                situation.game,
                self.name()
            ),
        };
        let allowed = position.allowed();
        let hints = allowed
            .iter()
            .map(|guess| appraise(position, guess, &ask.watch));
        let mut hints = hints.collect::<Result<Vec<_>>>()?;
        if hints.is_empty() {
            fail!("There is no legal move. Type `undo` or `giveup`.");
        }
        hints.sort_by(|left, right| {
            let order = |figure| left.figures[&figure].total_cmp(&right.figures[&figure]);
            order(measure).then(order(Figure::Chance).reverse())
        });
        hints.truncate(ask.top);
        Ok(Advice::new(hints))
    }
}

/// If the first of `best`'s hints is obscure, the best everyday move, with figures that compare.
pub fn everyday_instead(
    position: &dyn Position,
    hints: &[Hint],
    watch: &Watch,
) -> Result<Option<Hint>> {
    // A move of cells is no word, and listing all such moves takes long.
    if hints.first().is_some_and(|hint| hint.guess.contains(' ')) {
        return Ok(None);
    }
    let allowed = position.allowed();
    let is_everyday = |hint: &&Hint| !allowed.is_obscure(&hint.guess);
    let Some(analysis) = position
        .analysis()
        .filter(|_| !hints.iter().take(1).all(|hint| is_everyday(&hint)))
    else {
        return Ok(None);
    };
    if let Some(shown) = hints.iter().find(is_everyday) {
        return Ok(Some(shown.clone()));
    }
    // Not every game has the strategy, and against an adversary its move may be a dead end.
    let advice = analysis.advise(Builtin::Everyday, 1, watch);
    let hints = advice.unwrap_or_default().hints;
    let found = hints.first().filter(is_everyday);
    let found = found.and_then(|hint| analysis.appraise(&hint.guess, watch).ok());
    watch.check()?;
    Ok(found)
}

/// The figures of one legal move.
pub fn appraise(position: &dyn Position, guess: &str, watch: &Watch) -> Result<Hint> {
    if let Some(analysis) = position.analysis() {
        return analysis.appraise(guess, watch);
    }
    watch.check()?;
    let candidates = position.candidates();
    if candidates.is_empty() {
        fail!("There are no candidates to reason from. `undo`, or use a script as the strategy.");
    }
    let mut groups = BTreeMap::<_, u32>::new();
    for secret in candidates.iter() {
        *groups
            .entry(position.judge(guess, &[secret.to_owned()])?)
            .or_default() += 1;
    }
    let total = candidates.len() as f64;
    let squares: f64 = groups.values().map(|&size| f64::from(size).powi(2)).sum();
    Ok(Hint::new(guess)
        .with(
            Figure::Chance,
            Some(f64::from(u8::from(candidates.contains(guess))) / total),
        )
        .with(Figure::WordsLeft, Some(squares / total))
        .with(Figure::LargestGroup, groups.into_values().max()))
}
