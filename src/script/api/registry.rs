//! Registers a function together with its entry in the reference.

use rhai::{FnNamespace, FuncRegistration, Module, RhaiNativeFunc, Variant};

use crate::error::{Error, Result};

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
pub struct Api {
    pub everywhere: Module,
    pub top_level: Module,
    pub sections: Vec<Section>,
    /// Whether what is registered now goes to top-level scripts alone.
    pub needs_shell: bool,
}

impl Api {
    /// Begins a part of the reference.
    pub fn section(&mut self, title: &'static str, introduction: &'static str) {
        let entries = Vec::new();
        self.sections.push(Section {
            title,
            introduction,
            entries,
        });
    }

    /// Registers `function` under the name in its `usage`: as a property if that has no brackets.
    pub fn add<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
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
    pub fn document(&mut self, usage: &'static str, meaning: &'static str) -> &'static str {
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

    /// Replaces one of Rhai's functions that changes its first argument, which a constant refuses.
    pub fn changing<
        A: 'static,
        const N: usize,
        const X: bool,
        R: Variant + Clone,
        const F: bool,
    >(
        &mut self,
        name: &str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) {
        let registration = FuncRegistration::new(name).with_purity(false);
        registration.set_into_module(&mut self.everywhere, function);
    }

    /// Registers another form of something that the reference or Rhai's own has already.
    pub fn also<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        &mut self,
        name: &str,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) {
        let module = match self.needs_shell {
            true => &mut self.top_level,
            false => &mut self.everywhere,
        };
        let registration = FuncRegistration::new(name).with_namespace(FnNamespace::Global);
        registration.set_into_module(module, function);
    }
}

/// `number` as a count or a place, which `name` stands for in the reference.
pub fn whole(number: i64, name: &str) -> Result<usize> {
    let refusal = |_| Error::new(format!("`{name}` cannot be negative, and is {number}."));
    usize::try_from(number).map_err(refusal)
}
