//! A script with `fn guess(game)` as a strategy.

use rhai::{Dynamic, Map};

use super::api::{Game, RANDOM_FUNCTIONS};
use super::data::{described, number_of, text_of, texts_of};
use super::runner::Runner;
use super::source::name_of;
use crate::engine::{Advice, Ask, Checked, Figure, Hint, Position, Situation, Strategy};
use crate::error::{Error, Result};

/// The hook of a strategy.
pub const GUESS: &str = "guess";

/// The figures that a script may give with a move, under their names in JSON.
const FIGURES: [Figure; 7] = [
    Figure::Points,
    Figure::Score,
    Figure::ExpectedGuesses,
    Figure::Chance,
    Figure::Entropy,
    Figure::WordsLeft,
    Figure::LargestGroup,
];

pub struct ScriptStrategy {
    runner: Runner,
    /// Whether it keeps state in `this` or draws random numbers.
    varies: bool,
}

impl ScriptStrategy {
    pub fn new(runner: Runner) -> Result<Self> {
        runner.require(GUESS, &["game"], "strategy")?;
        let script = &runner.script;
        let varies = script.mentions(&["this"]) || script.mentions(&RANDOM_FUNCTIONS);
        Ok(Self { runner, varies })
    }
}

impl Strategy for ScriptStrategy {
    fn name(&self) -> &str {
        name_of(&self.runner.script.path)
    }

    fn advise(&self, situation: &Situation, ask: &mut Ask) -> Result<Advice> {
        let runner = Runner {
            watch: ask.watch.clone(),
            ..self.runner.clone()
        };
        let kept = ask.memory.take().and_then(|kept| kept.downcast().ok());
        let mut this = kept.unwrap_or_else(|| Box::new(Dynamic::from_map(Map::new())));
        let game = Dynamic::from(Game::viewing(situation.clone()));
        let random = self.varies.then_some(&mut ask.random);
        let answer =
            runner.with_hooks(GUESS, random, |hooks| hooks.call_on(&mut this, GUESS, game));
        ask.memory = Some(this);
        let hints = answer
            .and_then(|answer| hints_of(&runner, GUESS, &answer, &*situation.position, ask.top));
        let placed = |message| format!("{message}\n{}", whereabouts(situation));
        hints
            .map(Advice::new)
            .map_err(|error| error.reworded(placed))
    }

    fn depends_only_on_position(&self) -> bool {
        !self.varies
    }
}

fn whereabouts(situation: &Situation) -> String {
    let moves = situation
        .history
        .iter()
        .map(|turn| format!("{} {}", turn.guess, turn.feedback));
    let after = match moves.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => none,
        moves => format!(", after {moves}"),
    };
    format!(
        "This was at turn {} of {}{after}.",
        situation.history.len() + 1,
        situation.game
    )
}

/// The first `top` moves in the `answer` of `hook`, all legal at `position`.
pub fn hints_of(
    runner: &Runner,
    hook: &str,
    answer: &Dynamic,
    position: &dyn Position,
    top: usize,
) -> Result<Vec<Hint>> {
    let hints = match answer.as_array_ref() {
        Ok(items) => items.iter().take(top).map(hint_of).collect(),
        Err(_) if answer.is_map() => hint_of(answer).map(|hint| vec![hint]),
        Err(_) => {
            texts_of(answer).map(|moves| moves.into_iter().take(top).map(Hint::new).collect())
        }
    };
    let Some(mut hints) = hints.filter(|hints: &Vec<_>| !hints.is_empty()) else {
        let wanted = "a word or letter as a string, or a list of them with the best first";
        return Err(runner.mistyped(hook, answer, wanted));
    };
    for hint in &mut hints {
        let reason = match position.check(&hint.guess).and_then(Checked::listed) {
            Ok(guess) => {
                hint.guess = guess;
                continue;
            }
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(reason) => reason.to_string(),
        };
        let value = described(&hint.guess.as_str().into());
        let reason = super::data::shortened(&reason, 200);
        return Err(runner.blame(
            hook,
            &format!("`{hook}` returned {value}, which is not a legal move. {reason}"),
        ));
    }
    Ok(hints)
}

/// A move, or a map of one with its figures.
fn hint_of(value: &Dynamic) -> Option<Hint> {
    let Ok(map) = value.as_map_ref() else {
        return text_of(value).map(Hint::new);
    };
    let with_figure = |hint: Hint, figure: Figure| {
        hint.with(figure, map.get(figure.names().0).and_then(number_of))
    };
    Some(
        FIGURES
            .into_iter()
            .fold(Hint::new(text_of(map.get(GUESS)?)?), with_figure),
    )
}
