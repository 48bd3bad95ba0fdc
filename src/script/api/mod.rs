//! The functions that wordsh adds to Rhai. Each is registered together with its documentation.

mod ahead;
mod arrays;
mod closures;
mod game;
mod random;
mod shell;
mod splits;
mod tamed;
mod text;
mod words;

use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{
    Dynamic, Engine, EvalAltResult, EvalContext, FnNamespace, FuncRegistration, Module, Position,
    RhaiNativeFunc, Variant,
};

pub use game::{Game, history};
pub use random::DRAWING;
pub use words::Words;

use super::guard;
use crate::error::{Error, Result};

/// A result as Rhai's functions give it.
pub type Outcome<T> = std::result::Result<T, Box<EvalAltResult>>;

/// `error` as Rhai throws it. A script can catch a failure, but never Ctrl-C.
pub fn thrown(error: Error) -> Box<EvalAltResult> {
    Box::new(match error {
        Error::Failed(message) => EvalAltResult::ErrorRuntime(message.into(), Position::NONE),
        Error::Interrupted => {
            guard::stop(error);
            EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE)
        }
    })
}

impl From<Error> for Box<EvalAltResult> {
    fn from(error: Error) -> Self {
        thrown(error)
    }
}

/// A function or property in the reference.
pub struct Entry {
    /// How it is written, such as `words.filter(test)` or `game.turn`.
    pub usage: &'static str,
    /// What it gives or does.
    pub meaning: &'static str,
    /// Whether only top-level scripts have it.
    pub needs_shell: bool,
}

impl Entry {
    /// The function's or property's name.
    pub fn name(&self) -> &'static str {
        let call = self.usage.split('(').next().unwrap_or_default();
        call.rsplit('.').next().unwrap_or_default()
    }
}

/// A part of the reference.
pub struct Section {
    /// Its heading.
    pub title: &'static str,
    /// What holds for all its entries.
    pub introduction: &'static str,
    /// In the order of their registration.
    pub entries: Vec<Entry>,
}

/// The modules and their reference, as they are built.
#[derive(Default)]
struct Api {
    everywhere: Module,
    top_level: Module,
    sections: Vec<Section>,
    /// Whether what is registered now goes to top-level scripts alone.
    needs_shell: bool,
}

impl Api {
    fn build() -> Self {
        let mut api = Self::default();
        game::register(&mut api);
        words::register(&mut api);
        splits::register(&mut api);
        text::register(&mut api);
        random::register(&mut api);
        tamed::register(&mut api);
        api.needs_shell = true;
        shell::register(&mut api);
        api
    }

    fn section(&mut self, title: &'static str, introduction: &'static str) {
        let entries = Vec::new();
        self.sections.push(Section {
            title,
            introduction,
            entries,
        });
    }

    /// Registers `function` under the name in its `usage`: as a property if that has no brackets.
    fn add<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        usage: &'static str,
        meaning: &'static str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) {
        let name = self.document(usage, meaning);
        match usage.contains('(') {
            true => self.also(name, function),
            false => self.also(&format!("get${name}"), function),
        }
    }

    /// Lists something in the reference, and gives its name.
    fn document(&mut self, usage: &'static str, meaning: &'static str) -> &'static str {
        let entry = Entry {
            usage,
            meaning,
            needs_shell: self.needs_shell,
        };
        let name = entry.name();
        if let Some(section) = self.sections.last_mut() {
            section.entries.push(entry);
        }
        name
    }

    /// Registers another form of something that the reference or Rhai's own has already.
    fn also<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        name: &str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) {
        let module = if self.needs_shell {
            &mut self.top_level
        } else {
            &mut self.everywhere
        };
        let registration = FuncRegistration::new(name).with_namespace(FnNamespace::Global);
        registration
            .with_volatility(true)
            .set_into_module(module, function);
    }
}

struct Modules {
    standard: Rc<Module>,
    everywhere: Rc<Module>,
    top_level: Rc<Module>,
}

thread_local! {
    static MODULES: Modules = {
        let api = Api::build();
        Modules {
            standard: StandardPackage::new().as_shared_module(),
            everywhere: api.everywhere.into(),
            top_level: api.top_level.into(),
        }
    };
}

/// Gives `engine` Rhai's standard library, and what every script has besides.
pub fn install(engine: &mut Engine) {
    MODULES.with(|modules| {
        // The later module wins, which is how `tamed` replaces standard functions.
        engine.register_global_module(Rc::clone(&modules.standard));
        engine.register_global_module(Rc::clone(&modules.everywhere));
    });
    engine.register_type_with_name::<Words>("words");
    engine.register_type_with_name::<Game>("game");
    #[expect(deprecated, reason = "Rhai marks the interfaces that may yet change")]
    engine.on_var(capture_by_value);
    arrays::install(engine);
}

/// Makes closures capture word lists and games by value, which costs nothing.
///
/// Rhai shares a captured variable and locks it during a method call, so it would refuse
/// `words.best_by(|word| words.entropy(word))` as a data race.
fn capture_by_value(name: &str, _: usize, mut context: EvalContext) -> Outcome<Option<Dynamic>> {
    if let Some(value) = context.scope_mut().get_mut(name)
        && value.is_shared()
        && !value.is_locked()
        && (value.is::<Words>() || value.is::<Game>())
    {
        *value = value.flatten_clone();
    }
    Ok(None)
}

/// Gives `engine` the functions that reach the shell.
pub fn install_shell(engine: &mut Engine) {
    MODULES.with(|modules| _ = engine.register_global_module(Rc::clone(&modules.top_level)));
}

/// Every function and property that wordsh adds to Rhai.
pub fn reference() -> Vec<Section> {
    Api::build().sections
}

/// `number` as a count or a place, which `name` stands for in the reference.
fn whole(number: i64, name: &str) -> Result<usize> {
    let refusal = |_| Error::new(format!("`{name}` cannot be negative, and is {number}."));
    usize::try_from(number).map_err(refusal)
}
