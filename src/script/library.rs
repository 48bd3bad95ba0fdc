//! Scripts by name: those in the user's folder, then those built into the program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::closure;
use super::host::PROGRAM;
use super::limits::Limits;
use super::options::{Declarations, Preset, Tuned, assignments, split_options};
use super::picker::{PICK, ScriptPicker};
use super::runner::Runner;
use super::source::{self, ENDING, Script, is_path, paths, paths_named};
use super::strategy::{GUESS, ScriptStrategy};
use super::{games::GameKind, scan};
use crate::engine::{Builtin, Options, Picker, Strategy, unknown};
use crate::error::{Result, fail};
use crate::platform::{Platform, Watch};

/// What a script is for, by the hooks that it defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// or a program, does not make a game of it.
    pub fn of(text: &str) -> Self {
        let defines = |hook| scan::defines(text, hook);
        match GameKind::of(text) {
            Some(GameKind::State) if defines("move") => Self::Game,
            _ if defines(GUESS) => Self::Strategy,
            _ if defines(PICK) => Self::Picker,
            Some(GameKind::Guessing) if !scan::ends_in_action(text) => Self::Game,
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

    /// What a script of this purpose is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Strategy => "strategy",
            Self::Picker => "picker",
            Self::Game => "game",
            Self::Program => "script",
        }
    }
}

/// What `games.toml` says of strategies and pickers, by their names.
pub type Presets = Arc<BTreeMap<(Purpose, String), Preset>>;

/// Finds scripts, and makes strategies and pickers of them. Each use reads the file anew.
#[derive(Clone)]
pub struct Library {
    pub(super) platform: Arc<dyn Platform>,
    pub(super) folder: PathBuf,
    presets: Presets,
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
            presets: Presets::default(),
            limits: Limits::of(settings),
            watch: watch.clone(),
        }
    }

    /// The same, with the options and names that `games.toml` gives.
    #[must_use]
    pub fn with_presets(self, presets: &Presets) -> Self {
        let presets = Arc::clone(presets);
        Self { presets, ..self }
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
                let about = source::about(&text);
                let name = source::name_of(&path).to_lowercase();
                scripts.entry(name).or_insert_with(|| about.to_owned());
            }
        }
        for ((_, name), preset) in self.presets.iter().filter(|(key, _)| key.0 == purpose) {
            let about = |script| format!("`{}`, as games.toml sets it", source::name_of(script));
            scripts.extend(
                preset
                    .script
                    .as_deref()
                    .map(|script| (name.clone(), about(script))),
            );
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

    /// The strategy or picker called `name`, with the options that it declares.
    fn declared(&self, name: &str, purpose: Purpose) -> Result<(Runner, Declarations, Preset)> {
        let preset = self.presets.get(&(purpose, name.to_lowercase()));
        let preset = preset.cloned().unwrap_or_default();
        let runner = self.runner(self.open(preset.script.as_deref().unwrap_or(name), purpose)?);
        match purpose {
            Purpose::Picker => runner.require(PICK, &["words", "game"], purpose.noun())?,
            _ => runner.require(GUESS, &["game"], purpose.noun())?,
        }
        let declarations = Declarations::read(&runner)?;
        Ok((runner, declarations, preset))
    }

    /// The options of the strategy or picker called `name`, with the defaults that hold here.
    pub fn options(&self, name: &str, purpose: Purpose) -> Result<Declarations> {
        let (_, mut declarations, preset) = self.declared(name, purpose)?;
        for given in &preset.values {
            let (key, value) = declarations.check(name, given)?;
            (declarations.options.entry(key)).and_modify(|option| option.value = value);
        }
        Ok(declarations)
    }

    /// The strategy or picker that `text` gives as `NAME:KEY=VALUE,…`.
    fn tuned(&self, text: &str, purpose: Purpose) -> Result<Tuned> {
        let (name, typed) = split_options(text);
        let (runner, declarations, preset) = self.declared(name, purpose)?;
        let (mut values, mut shown) = (declarations.defaults(), BTreeMap::new());
        for given in preset
            .values
            .iter()
            .chain(&assignments(typed.unwrap_or_default())?)
        {
            let (key, value) = declarations.check(name, given)?;
            // A name that games.toml has made up stands for its values.
            if given.place.is_none() || preset.script.is_none() {
                shown.insert(
                    key.clone(),
                    format!("{key}={}", given.text.as_deref().unwrap_or("true")),
                );
            }
            values.insert(key, value);
        }
        let mut name = match preset.script {
            Some(_) => name.to_lowercase(),
            None => source::name_of(&runner.script.path).to_owned(),
        };
        if !shown.is_empty() {
            name = format!("{name}:{}", Vec::from_iter(shown.into_values()).join(","));
        }
        let values = values.into();
        Ok(Tuned {
            runner,
            name,
            values,
        })
    }

    /// The script with this name or path, or else the built-in strategy of that name.
    pub fn strategy(&self, text: &str) -> Result<Arc<dyn Strategy>> {
        if let Some(place) = closure::place(text) {
            let (runner, name) = (PROGRAM.with(Runner::clone), text.to_owned());
            let values = Arc::default();
            return Ok(Arc::new(ScriptStrategy::new(
                Tuned {
                    runner,
                    name,
                    values,
                },
                Some(place),
            )));
        }
        let (name, options) = split_options(text);
        let preset = self.presets.get(&(Purpose::Strategy, name.to_lowercase()));
        let is_own = || {
            let named = paths_named(&*self.platform, name, Some(&self.folder));
            preset.is_some_and(|preset| preset.script.is_some())
                || named
                    .iter()
                    .any(|path| self.serves(path, Purpose::Strategy))
        };
        match Builtin::named(name).filter(|_| !is_own()) {
            Some(_) if options.is_some() || preset.is_some() => {
                fail!("`{name}` is built in, and has no options. Give its name alone.")
            }
            Some(builtin) => Ok(Arc::new(builtin)),
            None => Ok(Arc::new(ScriptStrategy::new(
                self.tuned(text, Purpose::Strategy)?,
                None,
            ))),
        }
    }

    /// The word-selection rule with this name or path.
    pub fn picker(&self, text: &str) -> Result<Box<dyn Picker>> {
        let (tuned, library) = (self.tuned(text, Purpose::Picker)?, self.clone());
        let strategies = Arc::new(move |name: &str| library.strategy(name));
        Ok(Box::new(ScriptPicker { tuned, strategies }))
    }
}
