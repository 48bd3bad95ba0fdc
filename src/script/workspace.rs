//! Running top-level scripts, and what `eval` keeps from one line to the next.
//!
//! A line is given only the variables that it names, so its cost does not grow with the others.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{AST, Array, Dynamic, Engine, Expr, Module, Scope, Stmt};

use super::api::{self, Game};
use super::data::{Data, bytes_in, from_json, name_of};
use super::expect::expect;
use super::finished::Finished;
use super::guard::{self, Outcome};
use super::host::{PROGRAM, SHELL, ask_shell};
use super::imports::compile;
use super::library::{Library, Purpose};
use super::report::BREAK;
use super::runner::Runner;
use super::scan;
use super::source::Script;
use super::vocabulary::Vocabulary;
use crate::engine::Random;
use crate::error::{Result, fail};
use crate::play::Host;

/// What errors call the code of `eval`.
const EVAL: &str = "eval";
/// The variable that holds the latest reply.
const LAST: &str = "last";

/// What to run.
pub enum Program {
    /// The script with this name or path, and its arguments.
    File(String, Vec<String>),
    /// Code whose variables, functions and imports are kept for the next.
    Code(String),
    /// The same, for code that must be true.
    Condition(String),
}

struct Variable {
    value: Dynamic,
    is_constant: bool,
}

/// What lasts from one `eval` to the next.
#[derive(Default)]
pub struct Workspace {
    variables: BTreeMap<String, Variable>,
    /// No less than the bytes that they take.
    most_bytes: usize,
    functions: Rc<Module>,
    /// The names that those functions reach through `global::`.
    globals: BTreeSet<String>,
    imports: BTreeMap<String, Rc<Module>>,
    /// The code that defined the functions, so that an error in one can show its source.
    transcript: String,
    /// How many programs have drawn random numbers, so that the next draws others.
    pub draws: u64,
}

impl Workspace {
    /// Runs `program` for `host`. Code that fails changes nothing here.
    pub fn run(
        &mut self,
        program: &Program,
        library: &Library,
        random: &mut Random,
        host: &mut dyn Host,
    ) -> Result<Finished> {
        SHELL.set(host, || match program {
            Program::File(name, arguments) => run_file(library, name, arguments, random),
            Program::Code(code) => self.run_code(library, code, random, |engine, scope, code| {
                engine.eval_ast_with_scope(scope, code)
            }),
            Program::Condition(code) => self.run_code(library, code, random, expect),
        })
    }

    /// The names that Tab can offer.
    pub fn vocabulary(&self) -> Vocabulary {
        let variables = (self.variables.iter()).map(|(name, kept)| (&**name, &kept.value));
        Vocabulary::new(variables, &self.functions, &self.imports)
    }

    fn run_code(
        &mut self,
        library: &Library,
        code: &str,
        random: &mut Random,
        run: fn(&Engine, &mut Scope, &AST) -> Outcome<Dynamic>,
    ) -> Result<Finished> {
        let text = format!("{}{code}\n", self.transcript).into();
        let script = Script::new(&library.platform, EVAL, text, Some(library.folder.clone()));
        let in_its_place = "\n".repeat(self.transcript.matches('\n').count()) + code;
        let globals = globals_in(code);
        let (mut scope, prelude) = self.scope_for(code, &globals)?;
        let (mut new, mut imports, mut most_bytes) = (AST::empty(), Vec::new(), 0);
        let finished = evaluate(&library.runner(script), random, |engine| {
            engine.register_global_module(Rc::clone(&self.functions));
            for (alias, module) in &self.imports {
                engine.register_static_module(alias, Rc::clone(module));
            }
            new = compile(engine, EVAL, &in_its_place)?;
            let value = run(engine, &mut scope, &engine.compile(prelude)?.merge(&new))?;
            // Afterwards, so that code that frees memory can always run.
            most_bytes = self.bytes_with(&scope)?;
            imports = imports_of(engine, &new)?;
            Ok(value)
        })?;
        let has_own_last = self.variables.contains_key(LAST);
        for (place, (name, value, _)) in scope.into_iter().enumerate() {
            let is_constant = value.is_read_only();
            if name != LAST || has_own_last || place > 0 {
                self.variables.insert(name, Variable { value, is_constant });
            }
        }
        self.most_bytes = most_bytes;
        self.imports.extend(imports);
        if new.has_functions() {
            Rc::make_mut(&mut self.functions).merge(new.as_ref());
            self.globals.extend(globals);
            self.transcript.extend([code, "\n", BREAK, "\n"]);
        }
        Ok(finished)
    }

    /// Copies of the variables that `code` may use, and code that makes its constants global again.
    fn scope_for(
        &self,
        code: &str,
        globals: &BTreeSet<String>,
    ) -> Result<(Scope<'static>, String)> {
        let mut names = BTreeSet::from_iter(scan::names(code).map(|(_, name)| name));
        names.extend(self.globals.iter().map(String::as_str));
        // A function that is called as `name!(...)` sees them all.
        if code.contains("!(") || names.contains("is_def_var") {
            names.extend(self.variables.keys().map(String::as_str));
        }
        let mut scope = Scope::new();
        if names.contains(LAST) && !self.variables.contains_key(LAST) {
            scope.push_constant_dynamic(LAST, from_json(&ask_shell(|host| host.last())?.into()));
        }
        scope.push("game", Game::running());
        // Rhai makes constants global only in code that has a function.
        let mut prelude = "fn _prelude() {}".to_owned();
        for (name, kept) in
            (names.into_iter()).filter_map(|name| self.variables.get_key_value(name))
        {
            match kept.is_constant {
                true => scope.push_constant_dynamic(name, kept.value.clone()),
                false => scope.push_dynamic(name, kept.value.clone()),
            };
            if kept.is_constant && (globals.contains(name) || self.globals.contains(name)) {
                prelude += &format!("const {name} = {name};");
            }
        }
        Ok((scope, prelude))
    }

    /// The bytes that the variables take once those of `scope` are kept. All are counted only
    /// when they may pass the limit.
    fn bytes_with(&self, scope: &Scope) -> Result<usize> {
        let mut changed = BTreeMap::new();
        // From the latest, which hides others of its name.
        for (name, _, value) in scope.iter_raw() {
            changed.entry(name).or_insert(value);
        }
        let most = (self.most_bytes).saturating_add(bytes_in(changed.values().copied())?);
        if guard::has_room(most) {
            return Ok(most);
        }
        let others =
            (self.variables.iter()).filter(|(name, _)| !changed.contains_key(name.as_str()));
        let bytes = bytes_in(
            others
                .map(|(_, kept)| &kept.value)
                .chain(changed.values().copied()),
        )?;
        guard::hold(bytes).map(|()| bytes)
    }
}

/// The names that follow `global::` in `code`.
fn globals_in(code: &str) -> BTreeSet<String> {
    let names = Vec::from_iter(scan::names(code).map(|(_, name)| name));
    let pairs = names.windows(2).filter(|pair| pair[0] == "global");
    pairs.map(|pair| pair[1].to_owned()).collect()
}

/// The modules that `code`, which has run, imports at its top level, with their names.
fn imports_of(engine: &Engine, code: &AST) -> Outcome<Vec<(String, Rc<Module>)>> {
    let mut imports = Vec::new();
    for statement in code.statements() {
        if let Stmt::Import(import, _) = statement
            && let (Expr::StringConstant(path, place), alias) = &**import
        {
            let module = (engine.module_resolver()).resolve(engine, None, path, *place)?;
            imports.push((alias.name.to_string(), module));
        }
    }
    Ok(imports)
}

fn run_file(
    library: &Library,
    name: &str,
    args: &[String],
    random: &mut Random,
) -> Result<Finished> {
    let runner = library.runner(library.open(name, Purpose::Program)?);
    let Script { path, text, .. } = &*runner.script;
    let remedy = match Purpose::of(text) {
        _ if scan::ends_in_action(text) => None,
        Purpose::Game => Some(format!("`{name} start`")),
        Purpose::Strategy => Some(format!("`bench --strategy {name}`")),
        Purpose::Picker => Some(format!("`wordle start --picker {name}`")),
        Purpose::Program => None,
    };
    if let Some(remedy) = remedy {
        // A syntax error says more.
        runner.defines("", &[])?;
        fail!("{path} has only hooks, so there is nothing to run. Try {remedy}.");
    }
    let mut scope = Scope::new();
    scope.push("game", Game::running());
    scope.push("args", Array::from_iter(args.iter().map(Into::into)));
    evaluate(&runner, random, |engine| {
        let ast = compile(engine, &runner.script.path, &runner.script.text)?;
        engine.eval_ast_with_scope(&mut scope, &ast)
    })
}

fn evaluate(
    runner: &Runner,
    random: &mut Random,
    work: impl FnOnce(&mut Engine) -> Outcome<Dynamic>,
) -> Result<Finished> {
    let mut engine = runner.engine(print);
    api::install_shell(&mut engine);
    let copied = || Ok(Data::naming(&work(&mut engine)?, name_of::<Game>)?);
    PROGRAM.set(runner, || {
        runner
            .guarded(None, Some(random), copied)
            .map(Finished::new)
    })
}

fn print(text: &str) {
    match SHELL.is_set() {
        true => ask_shell(|host| host.print(text)).unwrap_or_else(guard::stop),
        // The shell is busy with a benchmark of one of the script's closures.
        false => super::prints::print_aside(text),
    }
}
