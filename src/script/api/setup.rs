//! What a game's hooks may ask about the game that they serve: its options and its word list.

use std::cell::RefCell;
use std::sync::Arc;

use rhai::{Array, Dynamic, Map};

use super::bounded::array;
use super::{Api, Outcome, Words};
use crate::engine::{Fields, Options};
use crate::error::{Result, fail};
use crate::script::data::from_json;
use crate::script::guard::throw;
use crate::words::{Entry, Language, Lexicon, Standing, WordList, WordSet, shipped};

/// The game whose hook is running.
pub struct GameContext {
    pub options: Options,
    pub words: Arc<WordList>,
}

/// Whose hook is running.
#[derive(Clone)]
enum Caller {
    Game(Arc<GameContext>),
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
pub fn in_context<T>(game: &Arc<GameContext>, work: impl FnOnce() -> T) -> T {
    called_by(Caller::Game(Arc::clone(game)), work)
}

/// Runs `work`, whose hook is that of a strategy or a picker with these `options`.
pub fn with_options<T>(options: &Arc<Fields>, work: impl FnOnce() -> T) -> T {
    called_by(Caller::Tuned(Arc::clone(options)), work)
}

/// What `work` makes of the language of the game whose hook is running, if it has one.
pub fn in_language<T>(work: impl FnOnce(&Language) -> T) -> Option<T> {
    CALLER.with_borrow(|caller| match caller {
        Some(Caller::Game(game)) if game.words.language().code().is_some() => {
            Some(work(game.words.language()))
        }
        _ => None,
    })
}

/// The game whose hook has called `function`.
pub fn game_context(function: &str) -> Result<Arc<GameContext>> {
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
            Ok(game_context("lowercase")?.words.language().lowercase(text))
        },
    );
    api.add(
        "uppercase(text)",
        "The same in capitals, letter for letter: `ß` stays",
        |text: &str| -> Outcome<String> {
            Ok(game_context("uppercase")?.words.language().uppercase(text))
        },
    );
    api.add(
        "plain_letters(text)",
        "Its letters as the game's language counts them, in an array: in Spanish, `Á` is `a`",
        |text: &str| -> Outcome<Array> {
            let letters = game_context("plain_letters")?
                .words
                .language()
                .letters(text);
            Ok(array(letters.iter().map(ToString::to_string)))
        },
    );
    api.add(
        "language()",
        "The code of the game's language, such as `de`, or `()` if its list has none",
        || -> Outcome<Dynamic> {
            let game = game_context("language")?;
            Ok(game
                .words
                .language()
                .code()
                .map_or(Dynamic::UNIT, Into::into))
        },
    );
    api.add(
        "list_clues()",
        "The entries of the game's list that have a clue, as an array of `#{word, clue}`",
        || -> Outcome<Array> {
            let entry = |(word, clue): (&str, &str)| {
                Map::from([("word".into(), word.into()), ("clue".into(), clue.into())]).into()
            };
            Ok(game_context("list_clues")?
                .words
                .clues()
                .map(entry)
                .collect())
        },
    );
    api.add(
        "offensive_words()",
        "The words that no game may show unasked, so that a grid's filling can avoid them",
        || -> Outcome<Words> {
            let game = game_context("offensive_words")?;
            let language = game.words.language();
            let lexicon = Lexicon::new(
                language.clone(),
                shipped::unfit_words(language).map(Entry::plain),
            );
            Ok(Words::plain(WordSet::whole(&Arc::new(lexicon))))
        },
    );
    api.add(
        "assert(condition)",
        "Fails unless the condition is true. `plugin check` runs each `fn test_*()` of a script",
        |holds: bool| -> Outcome<()> {
            holds
                .then_some(())
                .ok_or_else(|| "This assertion is false.".into())
        },
    );
    api.add(
        "dictionary()",
        "The list of all words in use, at every length; `eval` and programs have it too",
        || -> Outcome<Words> { Ok(whole_list(&game_context("dictionary")?.words)) },
    );
}
