//! Compiling a file, and `import`, which is kept within the script's own folder and the script folders.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, Engine, EvalAltResult, Module, ModuleResolver, Position, Scope};

use super::guard::{Outcome, throw};
use super::scan::{self, Syntax};
use super::source::{ENDING, Script, is_path, paths_named};
use crate::error::{Result, fail};
use crate::words::text::BUILT_IN;

/// Compiles the `text` of the file at `path`.
pub fn compile(engine: &Engine, path: &str, text: &str) -> Outcome<AST> {
    let text = &joining_lists(text);
    let mut ast = match text.strip_prefix("#!") {
        Some(rest) => engine.compile(format!("// {rest}"))?,
        None => engine.compile(text)?,
    };
    ast.set_source(path);
    Ok(ast)
}

/// `code` with `a += b` written as `a +=+b`, where the second `+` makes an array of a word list.
///
/// Rhai would add the list as one item, and its own `+=` for arrays cannot be replaced. A sum
/// that begins as a number is left alone, since that is what hot loops add to.
fn joining_lists(code: &str) -> String {
    let tokens = if code.contains("+=") {
        scan::tokens(code)
    } else {
        Vec::new()
    };
    let text = |at: usize| &code[tokens[at].0.clone()];
    let mut is_number = BTreeMap::new();
    for at in (3..tokens.len()).filter(|&at| text(at - 3) == "let" && text(at - 1) == "=") {
        *is_number.entry(text(at - 2)).or_insert(true) &= tokens[at].1 == Syntax::Number;
    }
    let (mut joining, mut copied) = (String::new(), 0);
    for at in (1..tokens.len().saturating_sub(1)).filter(|&at| text(at) == "+=") {
        let is_sum = is_number.get(text(at - 1)) == Some(&true) && (at < 2 || text(at - 2) != ".");
        let may_be_list = matches!(tokens[at + 1].1, Syntax::Name | Syntax::Keyword)
            || ["(", "{"].contains(&text(at + 1));
        if may_be_list && !is_sum {
            let end = tokens[at].0.end;
            joining.extend([&code[copied..end], "+"]);
            // In place of the space, so that an error keeps its column.
            copied = end + usize::from(code[end..].starts_with(' '));
        }
    }
    joining + &code[copied..]
}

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
        let (platform, library) = (&*self.script.platform, self.script.library.as_deref());
        let allowed = folder_of(&self.script.path).into_iter().chain(library);
        let allowed: Vec<_> = allowed
            .filter_map(|root| platform.canonical(root))
            .collect();
        for folder in folder_of(importer).into_iter().chain(library) {
            // Links and `..` are followed first, so that neither leads out.
            let file = platform.canonical(&folder.join(format!("{name}{ENDING}")));
            let is_inside = |file: &_| allowed.iter().any(|root| Path::starts_with(file, root));
            if let Some(file) = file.filter(|file| is_inside(file.as_path())) {
                return Ok(file.to_string_lossy().into_owned());
            }
        }
        match paths_named(platform, name, library).into_iter().next() {
            Some(path) if !is_path(name) => Ok(path),
            _ => fail!(
                "Cannot import `{name}`: it is not within this script's folder or your script folder, \
                 and `import` reaches no further. Put {ENDING} files that you import there."
            ),
        }
    }

    fn load(&self, engine: &Engine, importer: &str, name: &str) -> Outcome<Rc<Module>> {
        let path = self.locate(importer, name)?;
        match self.modules.borrow().get(&path) {
            Some(Some(known)) => return Ok(Rc::clone(known)),
            Some(None) => throw!(
                "`{name}` is already being imported, and this cycle would never end. Remove this `import`."
            ),
            None => {}
        }
        let text = self.script.import(&path)?;
        self.modules.borrow_mut().insert(path.clone(), None);
        let module = compile(engine, &path, &text)
            .and_then(|ast| Module::eval_ast_as_new(Scope::new(), &ast, engine));
        self.modules.borrow_mut().remove(&path);
        let inside = |error| EvalAltResult::ErrorInModule(path.clone(), error, Position::NONE);
        let module = Rc::new(module.map_err(inside)?);
        (self.modules.borrow_mut()).insert(path, Some(Rc::clone(&module)));
        Ok(module)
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
        let mut module = self.load(engine, source.unwrap_or(&self.script.path), name);
        if let Err(error) = &mut module {
            error.set_position(position);
        }
        module
    }
}
