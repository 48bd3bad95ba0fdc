//! Top-level scripts and `eval`.

use rhai::{AST, Array, Dynamic, Engine, Scope};
use serde::Serialize;
use serde_json::Value;

use super::api::{self, Game};
use super::data::{Data, bytes_in, name_of};
use super::guard::{self, Outcome};
use super::host::{SHELL, ask_shell};
use super::imports::compile;
use super::library::{Library, Purpose};
use super::report::BREAK;
use super::runner::Runner;
use super::source::Script;
use crate::engine::{Block, Random, Report};
use crate::error::Result;
use crate::play::Host;

/// What errors call the code of `eval`.
const EVAL: &str = "eval";

/// What to run.
pub enum Program {
    /// The script with this name or path, and its arguments.
    File(String, Vec<String>),
    /// Code whose variables and functions are kept for the next.
    Code(String),
}

/// What a program came to.
#[derive(Serialize)]
pub struct Finished {
    /// Its last expression's value.
    value: Data,
    /// What it printed, if JSON is to carry that.
    pub output: String,
}

impl Report for Finished {
    fn blocks(&self) -> Vec<Block> {
        let text = match &self.value {
            Data::Plain(Value::Null) => return Vec::new(),
            Data::Plain(Value::String(text)) => text.clone(),
            value => value.to_string(),
        };
        vec![match text.contains('\n') {
            true => Block::picture(text.lines()),
            false => Block::text(text),
        }]
    }
}

/// What lasts from one top-level script to the next.
#[derive(Default)]
pub struct Workspace {
    random: Option<Random>,
    variables: Scope<'static>,
    functions: AST,
    /// The code that defined the functions, so that an error in one can show its source.
    transcript: String,
}

fn first_variables() -> Scope<'static> {
    Scope::from_iter([("game", Dynamic::from(Game::running()))])
}

impl Workspace {
    /// Runs `program` for `host`. The random numbers of all programs follow from the first `seed`.
    pub fn run(
        &mut self,
        program: Program,
        library: Library,
        seed: u64,
        host: &mut dyn Host,
    ) -> Result<Finished> {
        if self.random.is_none() {
            self.random = Some(Random::derived(seed, "script", 0));
            self.variables = first_variables();
        }
        SHELL.set(host, || match program {
            Program::File(name, arguments) => self.run_file(&library, &name, arguments),
            Program::Code(code) => self.run_code(&library, &code),
        })
    }

    fn run_file(&mut self, library: &Library, name: &str, args: Vec<String>) -> Result<Finished> {
        let runner = library.runner(library.open(name, Purpose::Program)?);
        let mut variables = first_variables();
        variables.push("args", Array::from_iter(args.into_iter().map(Into::into)));
        evaluate(&runner, self.random.as_mut(), |engine| {
            let ast = compile(engine, &runner.script.path, &runner.script.text)?;
            engine.eval_ast_with_scope(&mut variables, &ast)
        })
    }

    fn run_code(&mut self, library: &Library, code: &str) -> Result<Finished> {
        let transcript = format!("{}{code}\n", self.transcript);
        let script = Script::new(
            &library.platform,
            EVAL,
            (*transcript).into(),
            Some(library.folder.clone()),
        );
        let in_its_place = "\n".repeat(self.transcript.lines().count()) + code;
        // On a copy, so that code that fails changes nothing.
        let mut variables = self.variables.clone_visible();
        let mut functions = None;
        let finished = evaluate(&library.runner(script), self.random.as_mut(), |engine| {
            let new = compile(engine, EVAL, &in_its_place)?;
            let all = self.functions.merge(&new);
            functions = new.has_functions().then(|| all.clone_functions_only());
            let value = engine.eval_ast_with_scope(&mut variables, &all)?;
            // Afterwards, so that code that frees memory can always run.
            guard::reserve(bytes_in(variables.iter_raw().map(|(.., value)| value))?)?;
            Ok(value)
        })?;
        self.variables = variables;
        if let Some(functions) = functions {
            (self.functions, self.transcript) = (functions, format!("{transcript}{BREAK}\n"));
        }
        Ok(finished)
    }
}

fn evaluate(
    runner: &Runner,
    random: Option<&mut Random>,
    work: impl FnOnce(&Engine) -> Outcome<Dynamic>,
) -> Result<Finished> {
    let mut engine = runner.engine(print);
    api::install_shell(&mut engine);
    let copied = || Ok(Data::naming(&work(&engine)?, name_of::<Game>)?);
    let (value, output) = (runner.guarded(None, random, copied)?, String::new());
    Ok(Finished { value, output })
}

fn print(text: &str) {
    ask_shell(|host| host.print(text)).unwrap_or_else(guard::stop);
}
