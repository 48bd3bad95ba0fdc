//! A program's closures as the strategies of a benchmark.
//!
//! A closure cannot leave its thread. So the program lends it under a name while `bench` runs.

use rhai::{Dynamic, FnPtr, NativeCallContext};

use super::guard::Outcome;

const NAME: &str = "closure";

scoped_tls_hkt::scoped_thread_local!(static LENT: for<'a> &'a (dyn Fn(usize, Dynamic) -> Outcome<Dynamic> + 'a));

/// What results call the closure at this `place` among those that are lent.
pub fn name(place: usize) -> String {
    match place {
        0 => NAME.to_owned(),
        _ => format!("{NAME}-{}", place + 1),
    }
}

/// The place of the lent closure that is called `text`.
pub fn place(text: &str) -> Option<usize> {
    match text.strip_prefix(NAME).filter(|_| LENT.is_set())? {
        "" => Some(0),
        number => number
            .strip_prefix('-')?
            .parse::<usize>()
            .ok()?
            .checked_sub(1),
    }
}

/// Lends `closures`, which came with the native `call`, while `work` runs.
pub fn lending<T>(call: &NativeCallContext, closures: &[FnPtr], work: impl FnOnce() -> T) -> T {
    let ask = |place: usize, game: Dynamic| match closures.get(place) {
        Some(closure) => closure.call_raw(call, None, [game]),
        None => Err(format!("There is no `{}`.", name(place)).into()),
    };
    match closures {
        [] => work(),
        _ => LENT.set(&ask, work),
    }
}

/// Asks the lent closure at `place` for its move in `game`.
pub fn ask(place: usize, game: Dynamic) -> Outcome<Dynamic> {
    LENT.with(|ask| ask(place, game))
}
