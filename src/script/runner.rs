//! Compiling a script on the thread that needs it, and calling its hooks.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use rhai::{AST, Caches, Dynamic, Engine, EvalContext, Module, Scope};

use super::api::{self, Outcome};
use super::guard::{self, Terms};
use super::imports::Imports;
use super::limits::Limits;
use super::report::Reporter;
use super::source::Script;
use crate::engine::Random;
use crate::error::{Error, Result, fail};
use crate::prose::harmless;
use crate::watch::Watch;

/// How many compiled scripts a thread keeps.
const KEPT: usize = 8;
/// How deep an expression may nest. Rhai's default differs between debug and release builds.
const DEEPEST_EXPRESSION: usize = 128;
/// A hook makes few searches, so one that keeps making them is in a loop.
const LONGEST_CHARGE: Duration = Duration::from_millis(100);

/// A Rhai engine for `script`, which can neither reach the shell nor print.
pub fn engine(script: &Arc<Script>, limits: Limits) -> Engine {
    let mut engine = Engine::new_raw();
    api::install(&mut engine);
    engine
        .set_module_resolver(Imports::new(script))
        .set_max_call_levels(limits.depth)
        .set_max_expr_depths(DEEPEST_EXPRESSION, DEEPEST_EXPRESSION)
        // Code made at run time would escape both the error display and the check for state.
        .disable_symbol("eval")
        .on_progress(|_| guard::must_stop().then_some(Dynamic::UNIT));
    engine
}

/// Compiles the `text` of the file at `path`.
pub fn compile(engine: &Engine, path: &str, text: &str) -> Outcome<AST> {
    let code = match text.strip_prefix("#!") {
        Some(rest) => format!("// {rest}"),
        None => text.to_owned(),
    };
    let mut ast = engine.compile(code)?;
    ast.set_source(path);
    Ok(ast)
}

/// A hook's `print` goes to standard error, so that results and JSON stay as they are.
fn print_aside(text: &str) {
    let lines: Vec<_> = text.split('\n').map(harmless).collect();
    _ = writeln!(std::io::stderr(), "{}", lines.join("\n"));
}

/// A script as one thread holds it, with its constants and imports in place.
struct Compiled {
    script: Arc<Script>,
    depth: usize,
    engine: Engine,
    module: Rc<Module>,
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

/// Calls a script's functions.
pub struct Hooks<'a>(EvalContext<'a, 'a, 'static, 'a, 'a, 'a>);

impl Hooks<'_> {
    /// Calls `hook`.
    pub fn call<const N: usize>(
        &mut self,
        hook: &str,
        mut arguments: [Dynamic; N],
    ) -> Outcome<Dynamic> {
        self.0
            .call_fn_raw(hook, false, false, &mut arguments.each_mut())
    }

    /// Calls `hook` with `this` bound.
    pub fn call_on(
        &mut self,
        this: &mut Dynamic,
        hook: &str,
        mut argument: Dynamic,
    ) -> Outcome<Dynamic> {
        self.0
            .call_fn_raw(hook, true, true, &mut [this, &mut argument])
    }
}

impl Runner {
    fn reporter<'a>(&'a self, hook: &'a str) -> Reporter<'a> {
        Reporter {
            script: &self.script,
            limits: self.limits,
            hook: Some(hook),
        }
    }

    fn guarded<T>(
        &self,
        hook: &str,
        random: Option<&mut Random>,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Result<T> {
        let terms = Terms {
            limits: self.limits,
            watch: self.watch.clone(),
            longest_charge: LONGEST_CHARGE,
        };
        self.reporter(hook)
            .conclude(guard::guarded(terms, random, work))
    }

    fn compiled(&self) -> Result<Rc<Compiled>> {
        let is_this = |compiled: &&Rc<Compiled>| {
            Arc::ptr_eq(&compiled.script, &self.script) && compiled.depth == self.limits.depth
        };
        if let Some(known) = COMPILED.with_borrow(|all| all.iter().rfind(is_this).cloned()) {
            return Ok(known);
        }
        let mut engine = engine(&self.script, self.limits);
        engine
            .on_print(print_aside)
            .on_debug(|text, _, _| print_aside(text));
        let module = self.guarded("", None, || {
            let ast = compile(&engine, &self.script.path, &self.script.text)?;
            Module::eval_ast_as_new(Scope::new(), &ast, &engine)
        })?;
        let compiled = Rc::new(Compiled {
            script: Arc::clone(&self.script),
            depth: self.limits.depth,
            engine,
            module: module.into(),
        });
        COMPILED.with_borrow_mut(|all| {
            all.drain(..all.len().saturating_sub(KEPT - 1));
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
            return Err(self.blame(
                hook,
                &format!("Write this hook as `fn {hook}({parameters})`."),
            ));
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
        let Compiled { engine, module, .. } = &*self.compiled()?;
        let mut state = engine.new_global_runtime_state();
        state.lib.push(Rc::clone(module));
        let (mut caches, mut scope) = (Caches::new(), Scope::new());
        let context = EvalContext::new(engine, &mut state, &mut caches, &mut scope, None);
        self.guarded(hook, random, || work(&mut Hooks(context)))
    }

    /// Calls `hook` once, without random numbers.
    pub fn call<const N: usize>(&self, hook: &str, arguments: [Dynamic; N]) -> Result<Dynamic> {
        self.with_hooks(hook, None, |hooks| hooks.call(hook, arguments))
    }

    /// An error about what `hook` did, which shows its definition.
    pub fn blame(&self, hook: &str, message: &str) -> Error {
        self.reporter(hook).at_hook(message)
    }

    /// The error for a `value` from `hook` that is not the `wanted` kind.
    pub fn mistyped(&self, hook: &str, value: &Dynamic, wanted: &str) -> Error {
        let value = super::data::described(value);
        self.blame(
            hook,
            &format!("`{hook}` returned {value}. Return {wanted}."),
        )
    }
}
