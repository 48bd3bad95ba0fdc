//! Compiling a script on the thread that needs it, and calling its hooks.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use rhai::{Dynamic, Engine, Module, Scope};

use super::api;
pub use super::caller::Hooks;
use super::data::described;
use super::guard::{self, Outcome};
use super::imports::{Imports, compile};
use super::limits::Limits;
use super::prints::print_aside;
use super::report::Reporter;
use super::source::Script;
use crate::engine::Random;
use crate::error::{Error, Result, fail};
use crate::platform::Watch;

/// How many compiled scripts a thread keeps.
const CACHED: usize = 8;
/// How deep an expression may nest. Rhai's default differs between debug and release builds.
const DEEPEST_EXPRESSION: usize = 128;
/// A hook makes few searches, so one that keeps making them is in a loop.
const HOOK_CHARGE: Duration = Duration::from_millis(100);
/// A program may honestly play thousands of games, so the shell's work counts for little.
const PROGRAM_CHARGE: Duration = Duration::from_micros(250);

/// A script as one thread holds it, with its constants and imports in place.
struct Compiled {
    script: Arc<Script>,
    depth: usize,
    engine: Engine,
    module: Rc<Module>,
    /// The bytes that its constants take.
    held: usize,
}

thread_local! {
    /// The latest last. Never borrowed while a script runs, so calls may nest.
    static COMPILED: RefCell<Vec<Rc<Compiled>>> = const { RefCell::new(Vec::new()) };
}

/// A script whose hooks can be called, from any thread.
#[derive(Clone)]
pub struct Runner {
    pub script: Arc<Script>,
    pub limits: Limits,
    pub watch: Watch,
}

impl Runner {
    /// A Rhai engine for the script, which prints with `print` and cannot reach the shell.
    pub fn engine(&self, print: fn(&str)) -> Engine {
        let mut engine = Engine::new_raw();
        api::install(&mut engine);
        engine
            .set_module_resolver(Imports::new(&self.script))
            .set_max_call_levels(self.limits.depth)
            .set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION)
            // Code made at run time would escape both the error display and the check for state.
            .disable_symbol("eval")
            .on_progress(|_| guard::must_stop().then_some(Dynamic::UNIT))
            .on_print(print)
            .on_debug(move |text, _, _| print(text));
        engine
    }

    /// Runs `work` under the limits, as a `hook` or else as a program, and words its error.
    pub fn guarded<T>(
        &self,
        hook: Option<&str>,
        random: Option<&mut Random>,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Result<T> {
        let longest_charge = hook.map_or(PROGRAM_CHARGE, |_| HOOK_CHARGE);
        let (script, watch) = (&self.script, self.watch.clone());
        let ended = guard::guarded(self.limits, watch, longest_charge, random, work);
        Reporter { script, hook }.conclude(ended)
    }

    fn compiled(&self) -> Result<Rc<Compiled>> {
        let is_this = |compiled: &&Rc<Compiled>| {
            Arc::ptr_eq(&compiled.script, &self.script) && compiled.depth == self.limits.depth
        };
        if let Some(known) = COMPILED.with_borrow(|all| all.iter().rfind(is_this).cloned()) {
            return Ok(known);
        }
        let engine = self.engine(print_aside);
        let (module, held) = self.guarded(Some(""), None, || {
            let ast = compile(&engine, &self.script.path, &self.script.text)?;
            let module = Module::eval_ast_as_new(Scope::new(), &ast, &engine)?;
            Ok((module, guard::used()))
        })?;
        let compiled = Rc::new(Compiled {
            script: Arc::clone(&self.script),
            depth: self.limits.depth,
            engine,
            module: module.into(),
            held,
        });
        COMPILED.with_borrow_mut(|all| {
            all.drain(..all.len().saturating_sub(CACHED - 1));
            all.push(Rc::clone(&compiled));
        });
        Ok(compiled)
    }

    /// Whether the script defines `hook`, which must then have these `parameters`.
    pub fn defines(&self, hook: &str, parameters: &[&str]) -> Result<bool> {
        let module = &self.compiled()?.module;
        let takes = |count| module.get_script_fn(hook, count).is_some();
        if !takes(parameters.len()) && (0..=parameters.len() + 2).any(takes) {
            let parameters = parameters.join(", ");
            let remedy = format!("Write this hook as `fn {hook}({parameters})`.");
            return Err(self.blame(hook, &remedy));
        }
        Ok(takes(parameters.len()))
    }

    /// Fails unless the script defines `hook`, which makes it a `noun`.
    pub fn require(&self, hook: &str, parameters: &[&str], noun: &str) -> Result<()> {
        if !self.defines(hook, parameters)? {
            fail!(
                "{} is no {noun}: it needs `fn {hook}({})`. `help scripting` shows one.",
                self.script.path,
                parameters.join(", ")
            );
        }
        Ok(())
    }

    /// Runs `work`, which calls `hook` and perhaps others, within one allowance of time and memory.
    pub fn with_hooks<T>(
        &self,
        hook: &str,
        random: Option<&mut Random>,
        work: impl FnOnce(&mut Hooks<'_>) -> Outcome<T>,
    ) -> Result<T> {
        let compiled = self.compiled()?;
        self.guarded(Some(hook), random, || {
            guard::hold(compiled.held)?;
            Hooks::of(&compiled.engine, &compiled.module, work)
        })
    }

    /// Calls `hook` once, without random numbers.
    pub fn call<const N: usize>(&self, hook: &str, arguments: [Dynamic; N]) -> Result<Dynamic> {
        self.with_hooks(hook, None, |hooks| hooks.call(hook, arguments))
    }

    /// An error about what `hook` did, which shows its definition.
    pub fn blame(&self, hook: &str, message: &str) -> Error {
        let (script, hook) = (&*self.script, Some(hook));
        Reporter { script, hook }.at_hook(message)
    }

    /// The error for a `value` from `hook` that is not the `wanted` kind.
    pub fn mistyped(&self, hook: &str, value: &Dynamic, wanted: &str) -> Error {
        let message = format!("`{hook}` returned {}. Return {wanted}.", described(value));
        self.blame(hook, &message)
    }
}
