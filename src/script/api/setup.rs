//! What a game's hooks may ask about the game that they serve: its options and its word list.

use std::cell::RefCell;
use std::sync::Arc;

use rhai::Dynamic;

use super::{Api, Outcome, Words};
use crate::engine::{Fields, Options};
use crate::error::{Result, fail};
use crate::script::data::from_json;
use crate::script::guard::throw;
use crate::words::{Standing, WordList};

/// The game whose hook is running.
pub struct Served {
    pub options: Options,
    pub words: Arc<WordList>,
}

/// Whose hook is running.
#[derive(Clone)]
enum Caller {
    Game(Arc<Served>),
    /// A strategy's or a picker's, with its options.
    Tuned(Arc<Fields>),
}

thread_local! {
    static CALLER: RefCell<Option<Caller>> = const { RefCell::new(None) };
}

fn called_by<T>(caller: Caller, work: impl FnOnce() -> T) -> T {
    let outer = CALLER.replace(Some(caller));
    let result = work();
    CALLER.set(outer);
    result
}

/// Runs `work`, whose hooks serve `game`.
pub fn serving<T>(game: &Arc<Served>, work: impl FnOnce() -> T) -> T {
    called_by(Caller::Game(Arc::clone(game)), work)
}

/// Runs `work`, whose hook is that of a strategy or a picker with these `options`.
pub fn with_options<T>(options: &Arc<Fields>, work: impl FnOnce() -> T) -> T {
    called_by(Caller::Tuned(Arc::clone(options)), work)
}

/// The game whose hook has called `function`.
pub fn served(function: &str) -> Result<Arc<Served>> {
    match CALLER.with_borrow(Clone::clone) {
        Some(Caller::Game(game)) => Ok(game),
        _ => fail!("`{function}` is for the hooks of a game. Use what `game` offers instead."),
    }
}

fn option(name: &str) -> Outcome<Dynamic> {
    CALLER.with_borrow(|caller| match caller {
        Some(Caller::Game(game)) => Ok(from_json(&serde_json::json!(game.options.get(name)))),
        Some(Caller::Tuned(options)) => match options.get(name) {
            Some(value) => Ok(from_json(value)),
            None => throw!(
                "There is no option `{name}`. Declare it: `fn info() {{ #{{ options: #{{ {name}: #{{ value: 1 }} }} }} }}`."
            ),
        },
        None => throw!("Options are known only while a hook runs. Call `option` inside `guess`, `pick` or a game's hook."),
    })
}

/// Every word of `list`, at every length.
pub fn whole_list(list: &Arc<WordList>) -> Words {
    Words::from_list(list, Standing::Allowed)
}

pub fn register(api: &mut Api) {
    api.section("Games", "For the hooks of a game's script.");
    api.add(
        "option(name)",
        "The value of an option that `info` declares, in a strategy or a picker too. A game gets `()` for one that it lacks",
        option,
    );
    api.add(
        "lowercase(text)",
        "The text in small letters, by the rules of the game's language",
        |text: &str| -> Outcome<String> {
            Ok(served("lowercase")?.words.language().lowercase(text))
        },
    );
    api.add(
        "uppercase(text)",
        "The same in capitals, letter for letter: `ß` stays",
        |text: &str| -> Outcome<String> {
            Ok(served("uppercase")?.words.language().uppercase(text))
        },
    );
    api.add(
        "dictionary()",
        "The list of all words in use, at every length; `eval` and programs have it too",
        || -> Outcome<Words> { Ok(whole_list(&served("dictionary")?.words)) },
    );
}
