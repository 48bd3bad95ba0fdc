//! `import`, kept within the script's own folder and the script folders.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::api::{Outcome, thrown};
use super::library::{ENDING, is_path, paths_named};
use super::runner::compile;
use super::source::Script;
use crate::error::{Error, Result, fail};
use crate::words::text::BUILT_IN;

/// Resolves the imports of one script on one thread.
pub struct Imports {
    script: Arc<Script>,
    /// By path; none while a module is being loaded, which is how a cycle shows.
    modules: RefCell<BTreeMap<String, Option<Rc<Module>>>>,
}

impl Imports {
    pub fn new(script: &Arc<Script>) -> Self {
        Self {
            script: Arc::clone(script),
            modules: RefCell::default(),
        }
    }

    /// The path that `import name` means in the file at `importer`.
    fn locate(&self, importer: &str, name: &str) -> Result<String> {
        let name = name.strip_suffix(ENDING).unwrap_or(name);
        let library = self.script.library.as_deref();
        let allowed = folder_of(&self.script.path).into_iter().chain(library);
        let allowed: Vec<_> = allowed.flat_map(Path::canonicalize).collect();
        for folder in folder_of(importer).into_iter().chain(library) {
            // Links and `..` are followed first, so that neither leads out.
            let file = folder.join(format!("{name}{ENDING}")).canonicalize();
            let is_inside = |file: &_| allowed.iter().any(|root| Path::starts_with(file, root));
            if let Some(file) = file.ok().filter(|file| is_inside(file.as_path())) {
                return Ok(file.to_string_lossy().into_owned());
            }
        }
        match paths_named(name, library).into_iter().next() {
            Some(path) if !is_path(name) => Ok(path),
            _ => fail!(
                "Cannot import `{name}`: it is not within this script's folder or your script folder, \
                 and `import` reaches no further. Put {ENDING} files that you import there."
            ),
        }
    }

    fn load(&self, engine: &Engine, path: &str) -> Outcome<Rc<Module>> {
        let text = self.script.import(path).map_err(thrown)?;
        let module = compile(engine, path, &text)
            .and_then(|ast| Module::eval_ast_as_new(Scope::new(), &ast, engine));
        let inside = |error| EvalAltResult::ErrorInModule(path.to_owned(), error, Position::NONE);
        Ok(module.map_err(inside)?.into())
    }
}

/// The folder that holds the script at `path`, unless that is built in.
fn folder_of(path: &str) -> Option<&Path> {
    let folder = Path::new(path)
        .parent()
        .filter(|_| !path.starts_with(BUILT_IN))?;
    let is_here = folder.as_os_str().is_empty();
    Some(if is_here { Path::new(".") } else { folder })
}

impl ModuleResolver for Imports {
    fn resolve(
        &self,
        engine: &Engine,
        source: Option<&str>,
        name: &str,
        position: Position,
    ) -> Outcome<Rc<Module>> {
        let refusal = |error| {
            let mut error = thrown(error);
            error.set_position(position);
            error
        };
        let importer = source.unwrap_or(&self.script.path);
        let path = self.locate(importer, name).map_err(refusal)?;
        let known = self.modules.borrow().get(&path).cloned();
        if let Some(known) = known {
            let cycle = format!(
                "`{name}` is already being imported, and this cycle would never end. Remove this `import`."
            );
            return known.ok_or_else(|| refusal(Error::new(cycle)));
        }
        self.modules.borrow_mut().insert(path.clone(), None);
        let loaded = self.load(engine, &path);
        let mut modules = self.modules.borrow_mut();
        match &loaded {
            Ok(module) => modules.insert(path, Some(Rc::clone(module))),
            Err(_) => modules.remove(&path),
        };
        loaded
    }
}
