//! Top-level scripts and `eval`.
//!
//! They run on a thread of their own, where `eval`'s variables stay between commands.

use std::sync::mpsc::{Sender, channel};

use rhai::{AST, Array, Dynamic, Engine, Scope};
use serde_json::Value;

use super::api::{self, Game};
use super::data::{Data, bytes_in, name_of};
use super::guard::{self, Outcome};
use super::host::{self, ask_shell};
use super::imports::compile;
use super::library::{Library, Purpose};
use super::report::BREAK;
use super::runner::Runner;
use super::source::Script;
use crate::engine::Random;
use crate::error::{Error, Result};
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
pub struct Finished {
    /// Its last expression's value.
    pub value: Value,
    /// That value for the screen, unless it is `()`.
    pub shown: Option<String>,
}

type Job = Box<dyn FnOnce(&mut State) + Send>;

/// Where top-level scripts run. Its thread starts with the first.
#[derive(Default)]
pub struct Workspace(Option<Sender<Job>>);

impl Workspace {
    /// Runs `program` for `host`. The random numbers of all programs follow from the first `seed`.
    pub fn run(
        &mut self,
        program: Program,
        library: Library,
        seed: u64,
        host: &mut dyn Host,
    ) -> Result<Finished> {
        let jobs = self.0.take().map_or_else(|| start_thread(seed), Ok)?;
        let ((shell, requests), (done, result)) = (channel(), channel());
        _ = jobs.send(Box::new(move |state| {
            _ = done.send(host::connected(shell, || match program {
                Program::File(name, arguments) => state.run_file(&library, &name, arguments),
                Program::Code(code) => state.run_code(&library, &code),
            }));
        }));
        requests.into_iter().for_each(|request| request(host));
        let lost = "Rhai failed on this script, and the variables of `eval` are lost.";
        let result = result.recv().map_err(|_| Error::new(lost))?;
        self.0 = Some(jobs);
        result
    }
}

fn start_thread(seed: u64) -> Result<Sender<Job>> {
    let (jobs, queue) = channel::<Job>();
    let started = guard::roomy_thread().spawn(move || {
        let mut state = State {
            random: Random::derived(seed, "script", 0),
            variables: first_variables(),
            functions: AST::empty(),
            transcript: String::new(),
        };
        queue.into_iter().for_each(|job| job(&mut state));
    });
    let failure = |cause| Error::new(format!("Cannot start a thread for scripts: {cause}."));
    started.map(|_| jobs).map_err(failure)
}

fn first_variables() -> Scope<'static> {
    Scope::from_iter([("game", Dynamic::from(Game::running()))])
}

/// What lasts from one program to the next.
struct State {
    random: Random,
    variables: Scope<'static>,
    functions: AST,
    /// The code that defined the functions, so that an error in one can show its source.
    transcript: String,
}

impl State {
    fn run_file(&mut self, library: &Library, name: &str, args: Vec<String>) -> Result<Finished> {
        let runner = library.runner(library.open(name, Purpose::Program)?);
        let mut variables = first_variables();
        variables.push("args", Array::from_iter(args.into_iter().map(Into::into)));
        evaluate(&runner, &mut self.random, |engine| {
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
        let finished = evaluate(&library.runner(script), &mut self.random, |engine| {
            let new = compile(engine, EVAL, &in_its_place)?;
            let all = self.functions.merge(&new);
            functions = new.has_functions().then(|| all.clone_functions_only());
            let value = engine.eval_ast_with_scope(&mut variables, &all)?;
            // Afterwards, so that code that frees memory can always run.
            guard::reserve(bytes_in(variables.iter_raw().map(|(.., value)| value)))?;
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
    random: &mut Random,
    work: impl FnOnce(&Engine) -> Outcome<Dynamic>,
) -> Result<Finished> {
    let mut engine = runner.engine(print);
    api::install_shell(&mut engine);
    let copied = || Ok(Data::naming(&work(&engine)?, name_of::<Game>)?);
    let data = runner.guarded(None, Some(random), copied)?;
    let value = data.to_json();
    let shown = match &data {
        Data::Plain(Value::Null) => None,
        Data::Plain(Value::String(text)) => Some(text.clone()),
        _ => Some(data.to_string()),
    };
    Ok(Finished { value, shown })
}

fn print(text: &str) {
    let text = text.to_owned();
    ask_shell(move |host| host.print(&text)).unwrap_or_else(guard::stop);
}
