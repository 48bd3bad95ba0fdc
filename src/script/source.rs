//! Where scripts are found, and their text as it was when they were opened.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::scan;
use crate::error::{Error, Result};
use crate::platform::Platform;
use crate::words::text::{self, BUILT_IN};

macro_rules! shipped {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("scripts/", $path), include_str!(concat!("../../scripts/", $path)))),*]
    };
}

/// The path and text of every file under `scripts/`.
pub const SHIPPED: &[(&str, &str)] = shipped![
    "games/boggle.rhai",
    "games/bulls-and-cows.rhai",
    "games/fibble.rhai",
    "games/ghost.rhai",
    "games/groups.rhai",
    "games/groups-puzzles.rhai",
    "games/jotto.rhai",
    "games/ladder.rhai",
    "games/letter-boxed.rhai",
    "games/mastermind.rhai",
    "games/nerdle.rhai",
    "games/spelling.rhai",
    "games/spelling-bee.rhai",
    "games/waffle.rhai",
    "games/word-search.rhai",
    "games/word500.rhai",
    "games/wordle-peaks.rhai",
    "games/xordle.rhai",
    "pickers/animals.rhai",
    "pickers/hardest.rhai",
    "pickers/long.rhai",
    "pickers/no-repeats.rhai",
    "pickers/tricky.rhai",
    "regression.wsh",
    "sample.wsh",
    "strategies/all-boards.rhai",
    "strategies/cover.rhai",
    "strategies/fixed-start.rhai",
    "strategies/informed.rhai",
    "strategies/likely-letter.rhai",
    "strategies/most-groups.rhai",
    "strategies/positional.rhai",
    "strategies/random.rhai",
    "sweep.rhai",
    "templates/duel.rhai",
    "templates/guessing.rhai",
    "templates/picker.rhai",
    "templates/puzzle.rhai",
    "templates/strategy.rhai",
    "tournament.rhai",
];

/// The ending of a script's file.
pub const ENDING: &str = ".rhai";
/// Where in a script folder names are looked up.
const SUBFOLDERS: [&str; 3] = ["", "strategies", "pickers"];

/// A script. Every thread that runs it sees the same text, however its files change meanwhile.
pub struct Script {
    /// Its path, as messages show it.
    pub path: String,
    pub text: Arc<str>,
    /// The user's script folder, which it may import from.
    pub library: Option<PathBuf>,
    pub platform: Arc<dyn Platform>,
    imported: Mutex<BTreeMap<String, Arc<str>>>,
}

/// The text of a file, or of a script inside the program.
pub fn read(platform: &dyn Platform, path: &str) -> Result<Arc<str>> {
    let Some(inner) = path.strip_prefix(BUILT_IN) else {
        return Ok(text::read(platform, Path::new(path))?.into());
    };
    let found = SHIPPED.iter().find(|(name, _)| *name == inner);
    let missing = || Error::new("no such script is built in").at(path);
    found.map(|&(_, text)| text.into()).ok_or_else(missing)
}

/// A script's name: that of its file, without the ending.
pub fn name_of(path: &str) -> &str {
    let stem = Path::new(path).file_stem();
    stem.and_then(|stem| stem.to_str()).unwrap_or(path)
}

/// What the script with this `text` says of itself in its first line of comment.
pub fn about(text: &str) -> &str {
    let comment = text.lines().find_map(|line| line.strip_prefix("//"));
    comment.unwrap_or_default().trim_matches(['/', ' ', '.'])
}

/// Whether `text` is a path and not a script's name.
pub fn is_path(text: &str) -> bool {
    text.contains(['/', '\\', '.'])
}

/// The paths of the scripts that have a name, the user's first.
pub fn paths(platform: &dyn Platform, folder: Option<&Path>) -> Vec<String> {
    let folders = folder
        .iter()
        .flat_map(|folder| SUBFOLDERS.map(|name| folder.join(name)));
    let files = folders.flat_map(|folder| {
        let names = platform.names_in(&folder).into_iter();
        names.map(move |name| folder.join(name))
    });
    let own = files.filter_map(|file| file.into_os_string().into_string().ok());
    let shipped = SHIPPED
        .iter()
        .filter(|(path, _)| !path.contains("/templates/"));
    let all = own.chain(shipped.map(|(path, _)| format!("{BUILT_IN}{path}")));
    all.filter(|path| path.ends_with(ENDING)).collect()
}

/// The paths of the scripts called `name`, the user's first.
pub fn paths_named(platform: &dyn Platform, name: &str, folder: Option<&Path>) -> Vec<String> {
    let mut paths = paths(platform, folder);
    paths.retain(|path| name_of(path).to_lowercase() == name.to_lowercase());
    paths
}

impl Script {
    /// A script with this `text`.
    pub fn new(
        platform: &Arc<dyn Platform>,
        path: &str,
        text: Arc<str>,
        library: Option<PathBuf>,
    ) -> Arc<Self> {
        Arc::new(Self {
            path: path.to_owned(),
            text,
            library,
            platform: Arc::clone(platform),
            imported: Mutex::default(),
        })
    }

    /// The script at `path`.
    pub fn open(
        platform: &Arc<dyn Platform>,
        path: &str,
        library: Option<PathBuf>,
    ) -> Result<Arc<Self>> {
        Ok(Self::new(platform, path, read(&**platform, path)?, library))
    }

    fn imported(&self) -> MutexGuard<'_, BTreeMap<String, Arc<str>>> {
        self.imported.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The text of a file that it imports.
    pub fn import(&self, path: &str) -> Result<Arc<str>> {
        let mut imported = self.imported();
        if !imported.contains_key(path) {
            imported.insert(path.to_owned(), read(&*self.platform, path)?);
        }
        Ok(Arc::clone(&imported[path]))
    }

    /// Its own path and text, and those of what it has imported so far.
    pub fn files(&self) -> Vec<(String, Arc<str>)> {
        let own = (self.path.clone(), Arc::clone(&self.text));
        [own].into_iter().chain(self.imported().clone()).collect()
    }

    /// Whether none of its files has been edited since it was read.
    pub fn is_current(&self) -> bool {
        (self.files().iter())
            .all(|(path, text)| read(&*self.platform, path).is_ok_and(|now| now == *text))
    }

    /// Whether the code in any of its files has one of these `names`.
    pub fn mentions(&self, names: &[&str]) -> bool {
        let has_one = |text: &str| scan::names(text).any(|(_, name)| names.contains(&name));
        self.files().iter().any(|(_, text)| has_one(text))
    }
}
