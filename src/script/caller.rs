//! Calls a script's functions many times over.
//!
//! Rhai's stable ways to call look every function up anew each time. A context of our own keeps
//! its look-ups, and making one takes Rhai's `internals`.

use std::rc::Rc;

use rhai::{
    Caches, Dynamic, Engine, EvalContext, GlobalRuntimeState, Module, NativeCallContext, Scope,
};

use super::data::bytes_in;
use super::guard::{Outcome, hold};

/// Calls a script's functions.
pub struct Hooks<'a>(EvalContext<'a, 'a, 'static, 'a, 'a, 'a>);

impl Hooks<'_> {
    /// Lends `work` the functions of `module`.
    pub fn of<T>(engine: &Engine, module: &Rc<Module>, work: impl FnOnce(&mut Hooks) -> T) -> T {
        let mut state = engine.new_global_runtime_state();
        state.lib.push(Rc::clone(module));
        lend(engine, state, work)
    }

    /// Lends `work` the functions of the script that made the native `call`.
    pub fn within<T>(call: &NativeCallContext, work: impl FnOnce(&mut Hooks) -> T) -> T {
        lend(call.engine(), call.global_runtime_state().clone(), work)
    }

    /// Calls `hook`.
    pub fn call(&mut self, hook: &str, mut arguments: impl AsMut<[Dynamic]>) -> Outcome<Dynamic> {
        // The usual few need no list of their own.
        match arguments.as_mut() {
            [only] => self.0.call_fn_raw(hook, false, false, &mut [only]),
            [first, last] => self.0.call_fn_raw(hook, false, false, &mut [first, last]),
            all => (self.0).call_fn_raw(hook, false, false, &mut Vec::from_iter(all)),
        }
    }

    /// Calls `hook` with `this` bound, which counts towards its memory.
    pub fn call_on(&mut self, this: &mut Dynamic, hook: &str, mut on: Dynamic) -> Outcome<Dynamic> {
        hold(bytes_in([&*this])?)?;
        self.0.call_fn_raw(hook, true, true, &mut [this, &mut on])
    }
}

fn lend<T>(
    engine: &Engine,
    mut state: GlobalRuntimeState,
    work: impl FnOnce(&mut Hooks) -> T,
) -> T {
    let (mut caches, mut scope) = (Caches::new(), Scope::new());
    let context = EvalContext::new(engine, &mut state, &mut caches, &mut scope, None);
    work(&mut Hooks(context))
}
