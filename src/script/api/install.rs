//! Gathers the functions, and gives them to a Rhai engine.

use std::any::TypeId;
use std::rc::Rc;
use std::sync::LazyLock;

use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, EvalContext, Module};

use super::{Api, Game, Outcome, Section, Words};
use super::{
    arrays, bounded, cells, closures, draw, finding, game, random, setup, shell, sorting, splits,
    text, words,
};
use crate::script::data::bytes_in;
use crate::script::guard::audit;

thread_local! {
    /// The later module wins, which is how `bounded` and `sorting` replace standard functions.
    /// The last is for top-level scripts alone.
    static MODULES: [Rc<Module>; 3] = {
        let api = build();
        [StandardPackage::new().as_shared_module(), api.everywhere.into(), api.top_level.into()]
    };
}

fn build() -> Api {
    let mut api = Api::default();
    game::register(&mut api);
    arrays::register(&mut api);
    closures::register(&mut api);
    words::register(&mut api);
    finding::register(&mut api);
    splits::register(&mut api);
    text::register(&mut api);
    random::register(&mut api);
    setup::register(&mut api);
    draw::register(&mut api);
    cells::register(&mut api);
    bounded::register(&mut api);
    sorting::register(&mut api);
    api.needs_shell = true;
    shell::register(&mut api);
    api
}

/// Every function and property that wordsh adds to Rhai.
pub fn reference() -> Vec<Section> {
    build().sections
}

/// The name of every native function, Rhai's own included, with the type of its first argument.
pub fn signatures() -> &'static [(String, Option<TypeId>)] {
    static ALL: LazyLock<Vec<(String, Option<TypeId>)>> = LazyLock::new(|| {
        let mut engine = Engine::new_raw();
        install(&mut engine);
        install_shell(&mut engine);
        let signature = |function: rhai::FuncInfo| {
            let first = function.metadata.param_types.first().copied();
            Some((function.metadata.name.to_string(), first))
        };
        engine.collect_fn_metadata(None, signature, true)
    });
    &ALL
}

/// Gives `engine` Rhai's standard library, and what every script has besides.
pub fn install(engine: &mut Engine) {
    let [standard, everywhere, _] = MODULES.with(Clone::clone);
    engine.register_global_module(standard);
    engine.register_global_module(everywhere);
    engine.register_type_with_name::<Words>("words");
    engine.register_type_with_name::<draw::Drawing>("drawing");
    engine.register_type_with_name::<Game>("game");
    #[expect(deprecated, reason = "Rhai marks the interfaces that may yet change")]
    engine.on_var(|name, _, context| {
        let variables = || context.scope().iter_raw().map(|(.., value)| value);
        audit(|| bytes_in(variables().chain(context.this_ptr())).map(drop));
        capture_by_value(name, context)
    });
    arrays::install(engine);
}

/// Gives `engine` the functions that reach the shell.
pub fn install_shell(engine: &mut Engine) {
    let [.., top_level] = MODULES.with(Clone::clone);
    engine.register_global_module(top_level);
}

/// Makes closures capture word lists and games by value, which costs nothing.
///
/// Rhai shares a captured variable and locks it during a method call, so it would refuse
/// `words.best_by(|word| words.entropy(word))` as a data race.
fn capture_by_value(name: &str, mut context: EvalContext) -> Outcome<Option<Dynamic>> {
    if let Some(value) = context.scope_mut().get_mut(name)
        && value.is_shared()
        && !value.is_locked()
        && (value.is::<Words>() || value.is::<Game>())
    {
        *value = value.flatten_clone();
    }
    Ok(None)
}
