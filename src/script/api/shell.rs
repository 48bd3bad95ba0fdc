//! What only top-level scripts can do: play games and run the shell's commands.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, Map, NativeCallContext};

use super::game::Access;
use super::setup::whole_list;
use super::{Api, Game, Outcome};
use crate::engine::Role;
use crate::error::{Error, Result, fail};
use crate::play::{Order, Round};
use crate::script::closure;
use crate::script::data::{described, from_json, text_of, texts_of};
use crate::script::guard::waiting;
use crate::script::host::ask_shell;

/// A map of options as a command takes them: `#{ worst_case: true }` is `--worst-case=true`.
fn option_words(options: &Map) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for (name, value) in options.iter().filter(|(_, value)| !value.is_unit()) {
        let is_scalar = value.is_bool() || value.is_int() || value.is_float();
        let Some(texts) = texts_of(value).or_else(|| is_scalar.then(|| vec![value.to_string()]))
        else {
            fail!(
                "The option `{name}` cannot be {}. Give a string, a number, `true` or a list of strings.",
                described(value)
            );
        };
        let name = name.replace('_', "-");
        words.extend(texts.iter().map(|text| format!("--{name}={text}")));
    }
    Ok(words)
}

fn order(command: &str, arguments: &[&str], options: &Map) -> Result<Order> {
    Ok(Order::Command {
        name: command.to_owned(),
        arguments: arguments.iter().map(|&word| word.to_owned()).collect(),
        options: option_words(options)?,
    })
}

fn commands(line: &str, shown: bool) -> Order {
    let text = line.to_owned();
    Order::Line { text, shown }
}

fn run(order: Order) -> Outcome<Dynamic> {
    Ok(from_json(&ask_shell(|host| host.run(&order))?.into()))
}

/// Benchmarks `game`, and then calls `each` with the result of every game that was played.
fn bench(
    call: &NativeCallContext,
    game: &str,
    mut options: Map,
    each: Option<FnPtr>,
) -> Outcome<Dynamic> {
    let mut closures = Vec::new();
    if let Some(given) = options.get_mut("strategy") {
        let several = given.clone().try_cast::<Array>();
        let named = |strategy: Dynamic| match strategy.clone().try_cast::<FnPtr>() {
            Some(function) => {
                closures.push(function);
                closure::name(closures.len() - 1).into()
            }
            None => strategy,
        };
        *given = several
            .unwrap_or_else(|| vec![given.take()])
            .into_iter()
            .map(named)
            .filter(|it| !it.is_unit())
            .collect();
    }
    let order = order("bench", &[game], &options)?;
    let reply = closure::lending(call, &closures, || run(order))?;
    if let Some(each) = each {
        for game in ask_shell(|host| Ok(host.benched()))? {
            _ = each.call_raw(call, None, [from_json(&game.into())])?;
        }
    }
    Ok(reply)
}

fn deal(game: &str, role: Role, options: &Map) -> Outcome<Game> {
    let round = ask_shell(|host| host.deal(game, role, &option_words(options)?))?;
    Ok(Game(Rc::new(Access::Own(Box::new(RefCell::new(round))))))
}

impl Game {
    /// Runs a command as if this game were the running one.
    fn run(&self, order: Order) -> Outcome<Dynamic> {
        let Access::Own(round) = &*self.0 else {
            return run(order);
        };
        let before = round.borrow().clone();
        let (fields, after) = ask_shell(|host| host.run_on(before, &order))?;
        round.replace(after);
        Ok(from_json(&fields.into()))
    }

    /// Makes a move: directly in the script's own game, and in the shell's by the `command`.
    fn change(
        &self,
        command: &str,
        arguments: &[&str],
        directly: impl FnOnce(&mut Round) -> Result<()>,
    ) -> Outcome<()> {
        match &*self.0 {
            Access::Own(round) => Ok(waiting(|| directly(&mut round.borrow_mut()))?),
            _ => run(order(command, arguments, &Map::new())?).map(drop),
        }
    }

    /// Plays `guess`, and gives its feedback if it has got any.
    fn guess(&self, guess: &Dynamic, feedback: Option<&str>) -> Outcome<Dynamic> {
        let mistyped = || Error::new(format!("A move is a string, not {}.", described(guess)));
        let guess = text_of(guess).ok_or_else(mistyped)?;
        let turns = || -> Result<_> {
            Ok((self.round()?).map_or(Vec::new(), |round| round.history().to_vec()))
        };
        let before = turns()?.len();
        let arguments: Vec<_> = [&*guess].into_iter().chain(feedback).collect();
        let typed: Vec<_> = feedback.into_iter().map(str::to_owned).collect();
        self.change("guess", &arguments, |round| {
            round.guess(&guess, &typed, false).map(drop)
        })?;
        Ok(turns()?
            .get(before)
            .map_or(Dynamic::UNIT, |turn| turn.feedback.to_string().into()))
    }
}

/// Registers a function of a text and a map of options, which may be left out.
fn with_options<T: Clone + 'static>(
    api: &mut Api,
    name: &str,
    function: impl Fn(&str, &Map) -> Outcome<T> + Copy + 'static,
) {
    api.also(name, move |text: &str, options: Map| {
        function(text, &options)
    });
    api.also(name, move |text: &str| function(text, &Map::new()));
}

pub fn register(api: &mut Api) {
    api.section(
        "Top-level scripts",
        "Only `run` and `eval` have these; `run` also gives the array `args`, and `eval` the latest reply as `last`. `options` is a map such as \
         `#{ length: 6, hard: true }`, and may be left out. A command gives its JSON fields as a map.",
    );
    let alone = api.document("start(name, options)", "Deals a game for the script alone");
    let assisting = api.document(
        "assist(name, options)",
        "The same, for a game whose feedback the script gives",
    );
    for (name, role) in [(alone, Role::Start), (assisting, Role::Assist)] {
        with_options(api, name, move |game, options| deal(game, role, options));
    }
    // A script's own `fn guess(game)` hides the method of that name.
    for (usage, meaning) in [
        (
            "game.guess(move)",
            "Plays a move and gives its feedback; in a game from `assist`, that is the second argument",
        ),
        (
            "game.play(move)",
            "The same, for a script that has a `fn guess` of its own",
        ),
    ] {
        let name = api.document(usage, meaning);
        api.also(name, |game: &mut Game, guess: Dynamic| {
            game.guess(&guess, None)
        });
        api.also(name, |game: &mut Game, guess: Dynamic, feedback: &str| {
            game.guess(&guess, Some(feedback))
        });
    }
    api.add(
        "game.feedback(text)",
        "Gives the last guess its feedback",
        |game: &mut Game, text: &str| {
            game.change("feedback", &[text], |round| {
                round.feedback(&[text.to_owned()])
            })
        },
    );
    api.add(
        "game.undo()",
        "Takes back the last guess",
        |game: &mut Game| game.change("undo", &[], Round::undo),
    );
    api.add(
        "game.giveup()",
        "Ends the game; `game.secrets` then holds its secrets",
        |game: &mut Game| game.change("giveup", &[], Round::give_up),
    );
    api.add(
        "game.solve(options)",
        "The proven best play from its position",
        |game: &mut Game, options: Map| game.run(order("solve", &[], &options)?),
    );
    api.also("solve", |game: &mut Game| {
        game.run(order("solve", &[], &Map::new())?)
    });
    api.add(
        "game.shell(line)",
        "Runs commands, such as `review`, on this game",
        |game: &mut Game, line: &str| game.run(commands(line, false)),
    );
    api.also("dictionary", || -> Outcome<_> {
        Ok(whole_list(&ask_shell(|host| host.words())?))
    });
    for (usage, meaning) in [
        ("load(list, options)", "Sets the word list, as `load` does"),
        (
            "solve(name, options)",
            "The proven best play from the start of a game",
        ),
    ] {
        let name = api.document(usage, meaning);
        with_options(api, name, move |subject, options| {
            run(order(name, &[subject], options)?)
        });
    }
    api.add(
        "bench(name, options)",
        "Benchmarks a game. `strategy` is a name, a closure such as `|game| game.candidates[0]`, or an array of them",
        |call: NativeCallContext, game: &str, options: Map| bench(&call, game, options, None),
    );
    api.also("bench", |call: NativeCallContext, game: &str| {
        bench(&call, game, Map::new(), None)
    });
    api.add(
        "bench(name, options, each)",
        "The same, and calls `each` with every game as `#{strategy, secrets, moves, cost, won}`; `cost` is `()` if it was never solved",
        |call: NativeCallContext, game: &str, options: Map, each: FnPtr| bench(&call, game, options, Some(each)),
    );
    api.add(
        "shell(line)",
        "Runs commands silently, and gives the last one's fields",
        |line: &str| run(commands(line, false)),
    );
    api.add(
        "show(line)",
        "The same, and prints their replies",
        |line: &str| run(commands(line, true)),
    );
}
