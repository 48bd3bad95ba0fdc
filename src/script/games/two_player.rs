//! A script's game for two: whose turn it is, and the search that gives its hints and its opponent.

use std::hash::{DefaultHasher, Hash, Hasher};

use rhai::Dynamic;

use super::declaration::{MOVE, MOVES, PROMISING, STATUS, TURN};
use super::hooks::GameScript;
use crate::engine::{
    Advice, Builtin, DuelOutcome, Figure, Finding, Hint, Opponent, Player, Random, Standing, Task,
};
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::script::api::{Outcome, Words};
use crate::script::caller::Hooks;
use crate::script::data::{described, text_of, texts_of};
use crate::solver::two_player::{Ending, Game, Rated, Reached, Stage, Wanted, rate};
use crate::solver::{Limits, Work};

/// How many moves `hint` may try in search of a win, and again of a draw.
const HINT_WORK: Work = 3000;

/// How the game in `state` stands, by the script's `status` and `turn`.
pub fn standing(hooks: &mut Hooks<'_>, state: &Dynamic) -> Outcome<Standing> {
    let player = |value: &Dynamic| match value.as_int() {
        Ok(1) => Some(Player::One),
        Ok(2) => Some(Player::Two),
        _ => None,
    };
    let status = hooks.call(STATUS.0, [state.clone()])?;
    let (hook, value, wanted) = match (player(&status), text_of(&status).as_deref()) {
        (Some(winner), _) => return Ok(Standing::Won(winner)),
        (_, Some("draw")) => return Ok(Standing::Draw),
        (_, Some("playing")) => match hooks.call(TURN.0, [state.clone()])? {
            turn if let Some(player) = player(&turn) => return Ok(Standing::Turn(player)),
            turn => (TURN, turn, "1 or 2"),
        },
        _ => (
            STATUS,
            status,
            r#""playing", "draw", or the winner: 1 or 2"#,
        ),
    };
    Err(format!(
        "`{}` returned {}. Return {wanted}.",
        hook.0,
        described(&value)
    )
    .into())
}

/// A position of a script's game, to be searched for the `player` whose turn it is.
pub struct Searched<'a> {
    pub script: &'a GameScript,
    pub state: Dynamic,
    pub player: Player,
    /// Settles the order of equally good moves.
    pub seed: u64,
}

impl Game for Searched<'_> {
    type State = Dynamic;

    fn moves(&self, state: &Dynamic) -> Result<Vec<String>> {
        let hook = if self.script.has(PROMISING) {
            PROMISING
        } else {
            MOVES
        };
        let wanted = "a list of one move or more, for as long as `status` is \"playing\"";
        let read = |moves: &Dynamic| texts_of(moves).filter(|moves| !moves.is_empty());
        self.script.ask(hook, [state.clone()], wanted, read)
    }

    fn after(&self, state: &Dynamic, chosen: &str) -> Result<Reached<Dynamic>> {
        let (state, standing) = self.script.with_hooks(MOVE, None, |hooks| {
            let state = hooks.call(MOVE.0, [state.clone(), chosen.into()])?;
            Ok((state.clone(), standing(hooks, &state)?))
        })?;
        let mut hasher = DefaultHasher::new();
        hash(&state, &mut hasher);
        let stage = match standing {
            Standing::Turn(player) if player == self.player => Stage::OwnTurn,
            Standing::Turn(_) => Stage::OthersTurn,
            Standing::Won(player) if player == self.player => Stage::Over(Ending::Win),
            Standing::Won(_) => Stage::Over(Ending::Loss),
            Standing::Draw => Stage::Over(Ending::Draw),
        };
        Ok(Reached {
            state,
            key: hasher.finish(),
            stage,
        })
    }
}

fn hash(value: &Dynamic, hasher: &mut DefaultHasher) {
    if let Ok(items) = value.as_array_ref() {
        ('[', items.len()).hash(hasher);
        items.iter().for_each(|item| hash(item, hasher));
    } else if let Ok(map) = value.as_map_ref() {
        ('{', Vec::from_iter(map.keys())).hash(hasher);
        map.values().for_each(|item| hash(item, hasher));
    } else if let Some(words) = value.read_lock::<Words>() {
        // A game has one dictionary, so that need not be read.
        let part = words
            .whole_list()
            .is_none()
            .then(|| Vec::from_iter(words.set.iter()));
        part.hash(hasher);
    } else {
        (value.type_name(), value.to_string()).hash(hasher);
    }
}

impl Searched<'_> {
    /// Rates `only` one move, or else all that are worth trying.
    fn rate(
        &self,
        only: Option<&str>,
        wanted: Wanted,
        limits: Limits,
        watch: &Watch,
    ) -> Result<Vec<Rated>> {
        let first = match only {
            Some(only) => vec![only.to_owned()],
            None => Random::new(self.seed).sample(self.moves(&self.state)?, usize::MAX),
        };
        rate(self, &self.state, first, wanted, limits, watch)
    }

    fn within(&self, only: Option<&str>, work: Option<Work>, watch: &Watch) -> Result<Vec<Rated>> {
        let rated = self.rate(
            only,
            Wanted::One,
            Limits {
                work,
                ..Limits::default()
            },
            watch,
        )?;
        watch.check()?;
        Ok(rated)
    }

    /// The move that `opponent` makes here.
    pub fn reply(&self, opponent: Opponent) -> Result<String> {
        let work = match opponent {
            Opponent::Easy => 0,
            Opponent::Medium => HINT_WORK / 20,
            Opponent::Hard | Opponent::Person => HINT_WORK * 10,
        };
        let mut rated = self.within(None, Some(work), &self.script.runner.watch)?;
        Ok(rated.swap_remove(0).chosen)
    }

    /// Up to `top` moves of which the same is known, and nothing better of any other.
    pub fn advise(&self, strategy: Builtin, top: usize, watch: &Watch) -> Result<Advice> {
        let work = match strategy {
            Builtin::Best => Some(HINT_WORK),
            Builtin::Optimal => None,
            _ => fail!(
                "A game for two has no `{}` strategy. Use best, optimal or a script.",
                strategy.name()
            ),
        };
        let rated = self.within(None, work, watch)?;
        let (best, proven) = (rated[0].bounds, is_proven(&rated));
        let caveat = match (best.least, proven) {
            (Ending::Win, _) => "It wins against any play.",
            (Ending::Draw, true) => "It draws, and no move wins against the best play.",
            (Ending::Draw, false) => "It draws at least.",
            (Ending::Loss, true) => {
                "Every move loses against the best play; this one is the hardest to beat."
            }
            (Ending::Loss, false) => "`solve` searches to the end.",
        };
        let equals = rated.iter().filter(|rated| rated.bounds == best).take(top);
        Ok(Advice {
            proven,
            caveat: Some(caveat.to_owned()),
            ..Advice::new(equals.map(hint).collect())
        })
    }

    /// What a short search finds of one move.
    pub fn appraise(&self, chosen: &str, watch: &Watch) -> Result<Hint> {
        Ok(hint(&self.within(Some(chosen), Some(HINT_WORK), watch)?[0]))
    }

    /// How the game ends under the best play, and every move that leads there.
    pub fn solve(&self, task: &Task, watch: &Watch) -> Result<Finding> {
        let limits = Limits {
            time: task.time,
            memory: task.memory,
            work: None,
        };
        let rated = self.rate(task.opener.as_deref(), Wanted::All, limits, watch)?;
        let least = rated[0].bounds.least;
        let is_open = |rated: &Rated| rated.bounds.least < least && rated.bounds.most >= least;
        let proven = is_proven(&rated) && !rated.iter().any(is_open);
        if least == Ending::Loss && !proven {
            fail!(
                "The search ended before it found who wins. Give it more `--time` or `--memory`, or ask again after a few moves."
            );
        }
        let best = rated
            .into_iter()
            .filter(|rated| rated.bounds.least == least);
        let mut best = Vec::from_iter(best.map(|rated| rated.chosen));
        best.sort();
        let outcome = match least {
            Ending::Loss => DuelOutcome::Loss,
            Ending::Draw => DuelOutcome::Draw,
            Ending::Win => DuelOutcome::Win,
        };
        Ok(Finding::Duel {
            outcome,
            best,
            proven,
        })
    }
}

/// Whether no move can do better than the first is known to.
fn is_proven(rated: &[Rated]) -> bool {
    (rated.iter()).all(|other| other.bounds.most <= rated[0].bounds.least)
}

fn hint(Rated { chosen, bounds, .. }: &Rated) -> Hint {
    let wins = bounds.least == Ending::Win;
    let is_known = wins || bounds.most < Ending::Win;
    Hint::new(chosen).with(Figure::WinChance, is_known.then_some(u8::from(wins)))
}
