//! `hint`, `clue` and `solve` in a game that keeps a state: by its hooks, or in a game for two, by search.

use rhai::Dynamic;

use super::declaration::{CLUE, HINT, Hook, SOLVE, VIEW};
use super::state::{Rules, StatePosition};
use crate::engine::{Advice, Analysis, Builtin, Finding, Hint, Solved, Task};
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::play::transcript;
use crate::script::api::view_of;
use crate::script::data::texts_of;
use crate::script::strategy::hints_of;

impl StatePosition {
    /// What a hook that advises says of the state. It may refuse.
    fn advice(&self, hook: Hook) -> Result<Dynamic> {
        (self.rules.script).request(hook, None, [self.state.to_dynamic()])
    }

    fn own_solution(&self) -> Result<Finding> {
        let script = &self.rules.script;
        let mut answer = self.advice(SOLVE)?;
        let drawn = (answer.as_map_mut().ok()).and_then(|mut map| map.remove(VIEW.0));
        let Some(view) = drawn.as_ref().and_then(view_of) else {
            let wanted = "a map of JSON fields, with what to show as its `view`";
            return Err(script.mistyped(SOLVE, &answer, wanted));
        };
        let block = |part| transcript::block(part, &script.context.options);
        Ok(Finding::Own {
            fields: self.rules.fields(SOLVE, &answer)?,
            blocks: view.parts.iter().map(block).collect(),
        })
    }
}

/// The script's `hint` stands in for the `best` strategy.
impl Analysis for &StatePosition {
    fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        let Rules { game, script, .. } = &*self.rules;
        match (script.has(HINT), strategy, self.searched()) {
            (true, Builtin::Best, _) => {
                let mut answer = self.advice(HINT)?;
                let claim = (answer.as_map_mut().ok()).and_then(|mut map| map.remove("proven"));
                let proven = claim.is_some_and(|claim| claim.as_bool() == Ok(true));
                let mut hints = hints_of(&script.runner, HINT.0, &answer, *self, top)?;
                hints[0].exact = proven;
                Ok(Advice {
                    proven,
                    ..Advice::new(hints)
                })
            }
            (.., Some(searched)) => searched.advise(strategy, top, watch),
            (true, ..) => fail!(
                "{game} has no `{}` strategy. Use `best`, or a script.",
                strategy.name()
            ),
            (false, ..) => fail!(
                "{game} has no `fn hint(state)`. Add one to {}, or use a script as the strategy.",
                script.runner.script.path
            ),
        }
    }

    fn appraise(&self, guess: &str, watch: &Watch) -> Result<Hint> {
        if let Some(searched) = self.searched().filter(|_| !self.rules.script.has(HINT)) {
            return searched.appraise(guess, watch);
        }
        let hints = self.advise(Builtin::Best, usize::MAX, watch)?.hints;
        let own = hints.into_iter().find(|hint| hint.guess == guess);
        Ok(own.unwrap_or_else(|| Hint::new(guess)))
    }

    fn clues(&self) -> Result<Vec<String>> {
        let script = &self.rules.script;
        if !script.has(CLUE) {
            return Ok(Vec::new());
        }
        let answer = self.advice(CLUE)?;
        texts_of(&answer).ok_or_else(|| script.mistyped(CLUE, &answer, "an array of strings"))
    }

    fn solve(&self, task: &Task, watch: &Watch) -> Result<Solved> {
        let Rules { game, script, .. } = &*self.rules;
        let finding = match self.searched() {
            _ if script.has(SOLVE) => self.own_solution()?,
            Some(searched) => searched.solve(task, watch)?,
            None if self.standing.is_some() => {
                fail!("This game is over, so there is nothing to solve.")
            }
            None if script.has(HINT) => fail!("{game} has no exact solver. Try `hint` or `bench`."),
            None => fail!("{game} has no exact solver. Its script would need `fn solve(state)`."),
        };
        Ok(Solved::new(finding, script.context.words.language()))
    }
}
