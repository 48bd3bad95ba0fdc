//! Scripts by name: those in the user's folder, then those built into the program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::Limits;
use super::picker::{PICK, ScriptPicker};
use super::runner::Runner;
use super::source::{self, ENDING, Script, is_path, paths, paths_named};
use super::strategy::{GUESS, ScriptStrategy};
use super::{games::GameKind, scan};
use crate::engine::{Builtin, Options, Picker, Strategy, unknown};
use crate::error::{Result, fail};
use crate::platform::{Platform, Watch};

/// What a script is for, by the hooks that it defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It has `fn guess`.
    Strategy,
    /// It has `fn pick`.
    Picker,
    /// It has the hooks of a game.
    Game,
    /// It has no hook, and is for `run`.
    Program,
}

impl Purpose {
    /// What the script with this `text` is for. A helper's name, such as `score` in a strategy,
    /// does not make a game of it.
    pub fn of(text: &str) -> Self {
        let defines = |hook| scan::defines(text, hook);
        match GameKind::of(text) {
            Some(GameKind::State) if defines("move") => Self::Game,
            _ if defines(GUESS) => Self::Strategy,
            _ if defines(PICK) => Self::Picker,
            Some(GameKind::Guessing) => Self::Game,
            _ => Self::Program,
        }
    }

    /// One file may be both a strategy and a picker.
    fn is_served_by(self, text: &str) -> bool {
        match Self::of(text) {
            Self::Strategy if self == Self::Picker => scan::defines(text, PICK),
            purpose => purpose == self,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Strategy => "strategy",
            Self::Picker => "picker",
            Self::Game => "game",
            Self::Program => "script",
        }
    }
}

/// Finds scripts, and makes strategies and pickers of them. Each use reads the file anew.
#[derive(Clone)]
pub struct Library {
    pub(super) platform: Arc<dyn Platform>,
    pub(super) folder: PathBuf,
    limits: Limits,
    watch: Watch,
}

impl Library {
    /// The scripts in the user's `folder` and the built-in ones, under the limits in `settings`.
    pub fn new(
        platform: &Arc<dyn Platform>,
        folder: PathBuf,
        settings: &Options,
        watch: &Watch,
    ) -> Self {
        Self {
            platform: Arc::clone(platform),
            folder,
            limits: Limits::of(settings),
            watch: watch.clone(),
        }
    }

    /// The names that serve `purpose`, each with the first line of its opening comment.
    /// Strategies begin with those that are no scripts.
    pub fn names(&self, purpose: Purpose) -> Vec<(String, String)> {
        let mut scripts = BTreeMap::new();
        for path in paths(&*self.platform, Some(&self.folder)) {
            let Ok(text) = source::read(&*self.platform, &path) else {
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
            let about = scripts.remove(name).unwrap_or_else(|| about.to_owned());
            names.push((name.to_owned(), about));
        }
        names.extend(scripts);
        names
    }

    fn serves(&self, path: &str, purpose: Purpose) -> bool {
        source::read(&*self.platform, path).is_ok_and(|text| purpose.is_served_by(&text))
    }

    /// The script with this name or path.
    pub(super) fn open(&self, name: &str, purpose: Purpose) -> Result<Arc<Script>> {
        let folder = Some(self.folder.clone());
        if is_path(name) {
            return Script::open(&self.platform, name, folder);
        }
        let named = paths_named(&*self.platform, name, Some(&self.folder));
        let serves = |path: &&String| self.serves(path, purpose);
        match named.iter().find(serves).or(named.first()) {
            Some(path) => Script::open(&self.platform, path, folder),
            None if self.platform.is_file(Path::new(&format!("{name}{ENDING}"))) => fail!(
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

    /// The script with this name or path, or else the built-in strategy of that name.
    pub fn strategy(&self, name: &str) -> Result<Arc<dyn Strategy>> {
        let named = paths_named(&*self.platform, name, Some(&self.folder));
        if let Some(builtin) = Builtin::named(name)
            && !named
                .iter()
                .any(|path| self.serves(path, Purpose::Strategy))
        {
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
