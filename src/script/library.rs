//! Scripts by name: those in the user's folder, then those built into the program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::Limits;
use super::picker::{PICK, ScriptPicker};
use super::runner::Runner;
use super::source::{self, ENDING, Script, is_path, paths, paths_named};
use super::strategy::{GUESS, ScriptStrategy};
use super::{games, scan};
use crate::engine::{Builtin, Options, Picker, Strategy, unknown};
use crate::error::{Result, fail};
use crate::platform::Watch;

/// What a script is for, by the hooks that it defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It has `fn guess`.
    Strategy,
    /// It has `fn pick`.
    Picker,
    /// It has no hook, and is for `run`.
    Program,
}

impl Purpose {
    fn is_served_by(self, text: &str) -> bool {
        let defines = |hook| scan::defines(text, hook);
        match self {
            Self::Strategy => defines(GUESS),
            Self::Picker => defines(PICK),
            Self::Program => !(games::GAME_HOOKS.iter().map(|hook| hook.0))
                .chain([GUESS, PICK])
                .any(defines),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Strategy => "strategy",
            Self::Picker => "picker",
            Self::Program => "script",
        }
    }
}

/// Finds scripts, and makes strategies and pickers of them. Each use reads the file anew.
#[derive(Clone)]
pub struct Library {
    pub(super) folder: PathBuf,
    limits: Limits,
    watch: Watch,
}

impl Library {
    /// The scripts in the user's `folder` and the built-in ones, under the limits in `settings`.
    pub fn new(folder: PathBuf, settings: &Options, watch: &Watch) -> Self {
        Self {
            folder,
            limits: Limits::of(settings),
            watch: watch.clone(),
        }
    }

    /// The names that serve `purpose`, each with the first line of its opening comment.
    /// Strategies begin with those that are no scripts.
    pub fn names(&self, purpose: Purpose) -> Vec<(String, String)> {
        let mut scripts = BTreeMap::new();
        for path in paths(Some(&self.folder)) {
            let Ok(text) = source::read(&path) else {
                continue;
            };
            if purpose.is_served_by(&text) {
                let comment = text.lines().find_map(|line| line.strip_prefix("//"));
                let about = comment.unwrap_or_default().trim_matches(['/', ' ', '.']);
                let name = source::name_of(&path).to_lowercase();
                scripts.entry(name).or_insert_with(|| about.to_owned());
            }
        }
        let natives = Builtin::ALL.iter().filter(|_| purpose == Purpose::Strategy);
        let mut names = Vec::new();
        for &(_, name, about) in natives {
            scripts.remove(name);
            names.push((name.to_owned(), about.to_owned()));
        }
        names.extend(scripts);
        names
    }

    /// The script with this name or path.
    pub(super) fn open(&self, name: &str, purpose: Purpose) -> Result<Arc<Script>> {
        let folder = Some(self.folder.clone());
        if is_path(name) {
            return Script::open(name, folder);
        }
        let named = paths_named(name, Some(&self.folder));
        let serves =
            |path: &&String| source::read(path).is_ok_and(|text| purpose.is_served_by(&text));
        match named.iter().find(serves).or(named.first()) {
            Some(path) => Script::open(path, folder),
            None if Path::new(&format!("{name}{ENDING}")).is_file() => fail!(
                "Unknown {} `{name}`. For the file in this folder, type `{name}{ENDING}`.",
                purpose.noun()
            ),
            None => {
                let names: Vec<_> = self.names(purpose).into_iter().map(|row| row.0).collect();
                Err(unknown(purpose.noun(), name, &names))
            }
        }
    }

    /// Runs `script` under the limits.
    pub(super) fn runner(&self, script: Arc<Script>) -> Runner {
        Runner {
            script,
            limits: self.limits,
            watch: self.watch.clone(),
        }
    }

    /// The built-in strategy called `name`, or the script with that name or path.
    pub fn strategy(&self, name: &str) -> Result<Arc<dyn Strategy>> {
        // A user's script may have had this name before the program took it.
        let gives_way =
            |builtin| builtin == Builtin::Everyday && self.open(name, Purpose::Strategy).is_ok();
        if let Some(builtin) = Builtin::named(name).filter(|&builtin| !gives_way(builtin)) {
            return Ok(Arc::new(builtin));
        }
        let runner = self.runner(self.open(name, Purpose::Strategy)?);
        Ok(Arc::new(ScriptStrategy::new(runner)?))
    }

    /// The word-selection rule with this name or path.
    pub fn picker(&self, name: &str) -> Result<Box<dyn Picker>> {
        let runner = self.runner(self.open(name, Purpose::Picker)?);
        let library = self.clone();
        let strategies = Arc::new(move |name: &str| library.strategy(name));
        Ok(Box::new(ScriptPicker::new(runner, strategies)?))
    }
}
