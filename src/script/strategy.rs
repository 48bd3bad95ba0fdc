//! A script with `fn guess(game)` as a strategy.

use rhai::{Dynamic, Map};

use super::api::{Game, RANDOM_FUNCTIONS, with_options};
use super::closure;
use super::data::{Data, described, number_of, text_of, texts_of};
use super::options::Tuned;
use super::prints::{keeping_prints, print_aside};
use super::runner::Runner;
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
    tuned: Tuned,
    /// The place of the program's closure that plays, if its `fn guess` does not.
    closure: Option<usize>,
    /// Whether it keeps state in `this` or draws random numbers.
    varies: bool,
}

impl ScriptStrategy {
    pub fn new(tuned: Tuned, closure: Option<usize>) -> Self {
        let script = &tuned.runner.script;
        let varies = script.mentions(&["this"]) || script.mentions(&RANDOM_FUNCTIONS);
        Self {
            tuned,
            closure,
            varies,
        }
    }

    fn answer(&self, runner: &Runner, game: Dynamic, ask: &mut Ask) -> Result<Dynamic> {
        let random = self.varies.then_some(&mut ask.random);
        if let Some(place) = self.closure {
            return runner.guarded(Some(GUESS), random, || closure::ask(place, game));
        }
        let kept = ask.memory.take().and_then(|kept| kept.downcast().ok());
        let mut this = kept.unwrap_or_else(|| Box::new(Dynamic::from_map(Map::new())));
        let answer = with_options(&self.tuned.values, || {
            runner.with_hooks(GUESS, random, |hooks| hooks.call_on(&mut this, GUESS, game))
        });
        ask.memory = Some(this);
        answer
    }
}

impl Strategy for ScriptStrategy {
    fn name(&self) -> &str {
        &self.tuned.name
    }

    fn advise(&self, situation: &Situation, ask: &mut Ask) -> Result<Advice> {
        let runner = Runner {
            watch: ask.watch.clone(),
            ..self.tuned.runner.clone()
        };
        let game = Dynamic::from(Game::viewing(situation.clone()));
        let (answer, printed) = keeping_prints(ask.is_quiet, || self.answer(&runner, game, ask));
        let hints = answer
            .and_then(|answer| hints_of(&runner, GUESS, &answer, &*situation.position, ask.top));
        match hints {
            Ok(mut hints) => {
                hints[0].remarks.printed = printed;
                Ok(Advice::new(hints))
            }
            Err(error) => {
                // No hint will show them, and they may tell why.
                (printed.iter().filter(|_| ask.is_quiet)).for_each(|line| print_aside(line));
                Err(error.reworded(|message| format!("{message}\n{}", whereabouts(situation))))
            }
        }
    }

    fn depends_only_on_position(&self) -> bool {
        !self.varies
    }

    fn is_bound_to_thread(&self) -> bool {
        self.closure.is_some()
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

/// A move, or a map of one with its figures and the script's own fields.
fn hint_of(value: &Dynamic) -> Option<Hint> {
    let Ok(map) = value.as_map_ref() else {
        return text_of(value).map(Hint::new);
    };
    let mut hint = Hint::new(text_of(map.get(GUESS)?)?);
    for (name, value) in map.iter().filter(|(name, _)| *name != GUESS) {
        let figure = FIGURES.into_iter().find(|figure| figure.names().0 == name);
        if let Some((figure, number)) = figure.zip(number_of(value)) {
            hint.figures.insert(figure, number);
        } else if !value.is_unit() {
            let value =
                Data::of(value).map_or_else(|_| described(value).into(), |own| own.to_json());
            hint.remarks.fields.insert(name.to_string(), value);
        }
    }
    Some(hint)
}
