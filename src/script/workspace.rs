//! Top-level scripts and `eval`.
//!
//! They run on a thread of their own, and send the shell's thread errands. Rhai's functions cannot
//! borrow the shell, and this way they need not; `eval`'s variables simply stay on that thread.

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use rhai::{AST, Array, Dynamic, Engine, Scope};

use super::api::{self, Game, Outcome, thrown};
use super::data::Data;
use super::guard::{self, Terms};
use super::library::{Library, Purpose};
use super::report::{BREAK, Reporter};
use super::runner::{compile, engine};
use super::source::Script;
use crate::engine::Random;
use crate::error::{Error, Result};
use crate::play::Host;

/// What errors call the code of `eval`.
const EVAL: &str = "eval";
/// A script may honestly play thousands of games, so the shell's work counts for little.
const LONGEST_CHARGE: Duration = Duration::from_micros(250);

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
    pub value: serde_json::Value,
    /// That value for the screen, unless it is `()`.
    pub shown: Option<String>,
}

type Errand = Box<dyn FnOnce(&mut dyn Host) + Send>;

enum Message {
    Errand(Errand),
    Done(Result<Finished>),
}

struct Job {
    program: Program,
    library: Library,
    shell: Sender<Message>,
}

thread_local! {
    static SHELL: RefCell<Option<Sender<Message>>> = const { RefCell::new(None) };
}

/// Has the shell do `errand` for the running top-level script, and waits for the result.
pub fn ask_shell<T: Send + 'static>(
    errand: impl FnOnce(&mut dyn Host) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (reply, replied) = channel();
    let errand: Errand = Box::new(move |host| _ = reply.send(errand(host)));
    guard::waiting(|| {
        SHELL.with_borrow(|shell| {
            shell
                .as_ref()
                .map(|shell| shell.send(Message::Errand(errand)).is_ok())
        });
        replied.recv().unwrap_or(Err(Error::Interrupted))
    })
}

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
        let jobs = match self.0.take() {
            Some(jobs) => jobs,
            None => {
                let (jobs, queue) = channel();
                let started = guard::roomy_thread().spawn(move || serve(&queue, seed));
                started.map_err(|cause| {
                    Error::new(format!("Cannot start a thread for scripts: {cause}."))
                })?;
                jobs
            }
        };
        let (shell, messages) = channel();
        _ = jobs.send(Job {
            program,
            library,
            shell,
        });
        for message in messages {
            match message {
                Message::Errand(errand) => errand(host),
                Message::Done(result) => {
                    self.0 = Some(jobs);
                    return result;
                }
            }
        }
        Err(Error::new(
            "Rhai failed on this script, and the variables of `eval` are lost.",
        ))
    }
}

fn serve(queue: &Receiver<Job>, seed: u64) {
    let mut kept = Kept::new();
    let mut random = Random::derived(seed, "script", 0);
    for Job {
        program,
        library,
        shell,
    } in queue
    {
        SHELL.set(Some(shell));
        let mut run = Run {
            library,
            random: &mut random,
        };
        let result = match program {
            Program::File(name, arguments) => run.file(&name, arguments),
            Program::Code(code) => run.code(&code, &mut kept),
        };
        if let Some(shell) = SHELL.take() {
            _ = shell.send(Message::Done(result));
        }
    }
}

/// What `eval` keeps.
struct Kept {
    variables: Scope<'static>,
    functions: AST,
    /// The code that defined functions, so that an error in one can show its source.
    transcript: String,
}

impl Kept {
    fn new() -> Self {
        let mut variables = Scope::new();
        variables.push("game", Game::running());
        Self {
            variables,
            functions: AST::empty(),
            transcript: String::new(),
        }
    }
}

struct Run<'a> {
    library: Library,
    random: &'a mut Random,
}

impl Run<'_> {
    fn file(&mut self, name: &str, arguments: Vec<String>) -> Result<Finished> {
        let script = self.library.open(name, Purpose::Program)?;
        let mut variables = Kept::new().variables;
        variables.push(
            "args",
            arguments.into_iter().map(Dynamic::from).collect::<Array>(),
        );
        self.evaluate(&script, |engine| {
            engine.eval_ast_with_scope(
                &mut variables,
                &compile(engine, &script.path, &script.text)?,
            )
        })
    }

    fn code(&mut self, code: &str, kept: &mut Kept) -> Result<Finished> {
        let transcript = format!("{}{code}\n", kept.transcript);
        let script = Script::new(
            EVAL,
            transcript.as_str().into(),
            Some(self.library.folder.clone()),
        );
        let in_its_place = "\n".repeat(kept.transcript.lines().count()) + code;
        // On a copy, so that code that fails changes nothing.
        let mut variables = kept.variables.clone_visible();
        let mut functions = None;
        let finished = self.evaluate(&script, |engine| {
            let new = compile(engine, EVAL, &in_its_place)?;
            let all = kept.functions.merge(&new);
            functions = new.has_functions().then(|| all.clone_functions_only());
            engine.eval_ast_with_scope(&mut variables, &all)
        })?;
        kept.variables = variables;
        if let Some(functions) = functions {
            (kept.functions, kept.transcript) = (functions, format!("{transcript}{BREAK}\n"));
        }
        Ok(finished)
    }

    fn evaluate(
        &mut self,
        script: &std::sync::Arc<Script>,
        work: impl FnOnce(&Engine) -> Outcome<Dynamic>,
    ) -> Result<Finished> {
        let limits = self.library.limits;
        let mut engine = engine(script, limits);
        api::install_shell(&mut engine);
        engine.on_print(print).on_debug(|text, _, _| print(text));
        let terms = Terms {
            limits,
            watch: self.library.watch.clone(),
            longest_charge: LONGEST_CHARGE,
        };
        let copied = || Data::of(&work(&engine)?).map_err(thrown);
        let reporter = Reporter {
            script,
            limits,
            hook: None,
        };
        let data = reporter.conclude(guard::guarded(terms, Some(self.random), copied))?;
        let value = data.to_json();
        let shown = match (&data, &value) {
            (_, serde_json::Value::Null) => None,
            (Data::Plain(_), serde_json::Value::String(text)) => Some(text.clone()),
            _ => Some(data.to_string()),
        };
        Ok(Finished { value, shown })
    }
}

fn print(text: &str) {
    let text = text.to_owned();
    ask_shell(move |host| host.print(&text)).unwrap_or_else(guard::stop);
}
