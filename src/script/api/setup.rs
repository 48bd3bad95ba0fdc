//! What a game's hooks may ask about the game that they serve: its options and its word list.

use std::cell::RefCell;
use std::sync::Arc;

use rhai::Dynamic;

use super::{Api, Outcome, Words};
use crate::engine::Options;
use crate::error::{Result, fail};
use crate::script::data::from_json;
use crate::words::{Standing, WordList};

/// The game whose hook is running.
pub struct Served {
    pub options: Options,
    pub words: Arc<WordList>,
}

thread_local! {
    /// The innermost last.
    static SERVED: RefCell<Vec<Arc<Served>>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work`, whose hooks serve `game`.
pub fn serving<T>(game: &Arc<Served>, work: impl FnOnce() -> T) -> T {
    SERVED.with_borrow_mut(|games| games.push(Arc::clone(game)));
    let result = work();
    SERVED.with_borrow_mut(Vec::pop);
    result
}

/// The game whose hook has called `function`.
pub fn served(function: &str) -> Result<Arc<Served>> {
    match SERVED.with_borrow(|games| games.last().cloned()) {
        Some(game) => Ok(game),
        None => fail!("`{function}` is for the hooks of a game. Use what `game` offers instead."),
    }
}

/// Every word of `list`, at every length.
pub fn whole_list(list: &Arc<WordList>) -> Words {
    Words::from_list(list, Standing::Allowed)
}

pub fn register(api: &mut Api) {
    api.section("Games", "For the hooks of a game's script.");
    api.add(
        "option(name)",
        "The value of one of the game's options, or `()` if it has none",
        |name: &str| -> Outcome<Dynamic> {
            Ok(from_json(&serde_json::json!(
                served("option")?.options.get(name)
            )))
        },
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
