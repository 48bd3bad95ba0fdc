//! Scripts by name: those in the user's folder, then those built into the program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::Limits;
use super::picker::{PICK, ScriptPicker};
use super::runner::Runner;
use super::source::{self, Script};
use super::strategy::{GUESS, ScriptStrategy};
use super::{games, scan};
use crate::engine::{Builtin, Options, Picker, Strategy, unknown};
use crate::error::{Error, Result};
use crate::watch::Watch;
use crate::words::text::BUILT_IN;

macro_rules! shipped {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("scripts/", $path), include_str!(concat!("../../scripts/", $path)))),*]
    };
}

/// The path and text of every file under `scripts/`.
pub const SHIPPED: &[(&str, &str)] = shipped![
    "games/bulls-and-cows.rhai",
    "games/jotto.rhai",
    "games/ladder.rhai",
    "games/mastermind.rhai",
    "pickers/animals.rhai",
    "pickers/hardest.rhai",
    "pickers/no-repeats.rhai",
    "pickers/tricky.rhai",
    "sample.wsh",
    "strategies/all-boards.rhai",
    "strategies/fixed-start.rhai",
    "strategies/informed.rhai",
    "strategies/likely-letter.rhai",
    "strategies/most-groups.rhai",
    "strategies/positional.rhai",
    "strategies/random.rhai",
    "tournament.rhai",
];

/// The ending of a script's file.
pub const ENDING: &str = ".rhai";
/// Where in a script folder names are looked up.
const SHELVES: [&str; 3] = ["", "strategies", "pickers"];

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
        let names = scan::names(text);
        let defines = |hook: &str| names.windows(2).any(|pair| pair == ["fn", hook]);
        match self {
            Self::Strategy => defines(GUESS),
            Self::Picker => defines(PICK),
            Self::Program => ![GUESS, PICK, games::SCORE, games::SETUP]
                .into_iter()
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
    pub(super) limits: Limits,
    pub(super) watch: Watch,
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
            None if Path::new(&format!("{name}{ENDING}")).is_file() => Err(Error::new(format!(
                "Unknown {} `{name}`. For the file in this folder, type `{name}{ENDING}`.",
                purpose.noun()
            ))),
            None => {
                let names: Vec<_> = self.names(purpose).into_iter().map(|row| row.0).collect();
                Err(unknown(purpose.noun(), name, &names))
            }
        }
    }

    fn runner(&self, name: &str, purpose: Purpose) -> Result<Runner> {
        Ok(Runner {
            script: self.open(name, purpose)?,
            limits: self.limits,
            watch: self.watch.clone(),
        })
    }

    /// The built-in strategy called `name`, or the script with that name or path.
    pub fn strategy(&self, name: &str) -> Result<Arc<dyn Strategy>> {
        Ok(match Builtin::named(name) {
            Some(builtin) => Arc::new(builtin),
            None => Arc::new(ScriptStrategy::new(self.runner(name, Purpose::Strategy)?)?),
        })
    }

    /// The word-selection rule with this name or path.
    pub fn picker(&self, name: &str) -> Result<Box<dyn Picker>> {
        let runner = self.runner(name, Purpose::Picker)?;
        Ok(Box::new(ScriptPicker::new(runner, self.clone())?))
    }
}

/// Whether `text` is a path and not a script's name.
pub fn is_path(text: &str) -> bool {
    text.contains(['/', '\\', '.'])
}

/// The paths of the scripts that have a name, the user's first.
fn paths(folder: Option<&Path>) -> Vec<String> {
    let shelves = folder
        .iter()
        .flat_map(|folder| SHELVES.map(|shelf| folder.join(shelf)));
    let files = shelves.flat_map(|shelf| shelf.read_dir().into_iter().flatten().flatten());
    let own = files.filter_map(|file| file.path().into_os_string().into_string().ok());
    let shipped = SHIPPED.iter().filter(|(path, _)| !path.contains("/games/"));
    let all = own.chain(shipped.map(|(path, _)| format!("{BUILT_IN}{path}")));
    all.filter(|path| path.ends_with(ENDING)).collect()
}

/// The paths of the scripts called `name`, the user's first.
pub fn paths_named(name: &str, folder: Option<&Path>) -> Vec<String> {
    let mut paths = paths(folder);
    paths.retain(|path| source::name_of(path).to_lowercase() == name.to_lowercase());
    paths
}
