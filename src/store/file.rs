//! Versioned JSON files that several shells can share and no crash can tear.
//!
//! Nothing here fails: trouble with the disk becomes a warning, and play goes on.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The contents of one stored file.
pub trait Stored: Default + Serialize + DeserializeOwned {
    /// The file's name.
    const FILE: &'static str;
    /// Its format. A release that raises this also reads every earlier one.
    const VERSION: u32;
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// The folder of stored files.
pub struct Store {
    folder: PathBuf,
    warnings: Vec<String>,
    /// What has been warned of, so that no warning comes twice.
    warned: BTreeSet<&'static str>,
}

impl Store {
    /// The files in `folder`.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            warnings: Vec::new(),
            warned: BTreeSet::new(),
        }
    }

    /// Adds a warning about what is stored.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// The warnings that have not been shown yet.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// The file's contents, or empty ones if it cannot be had.
    pub fn read<T: Stored>(&mut self) -> T {
        // A reader locks too, since it may set a damaged file aside. Without a lock it still reads.
        let _lock = self.folder.join(T::FILE).exists().then(|| self.lock());
        self.open()
            .unwrap_or_else(|error| self.give_up(&error))
            .unwrap_or_default()
    }

    /// Changes the file, while no other shell can.
    pub fn update<T: Stored>(&mut self, change: impl FnOnce(&mut T)) {
        let attempt = || {
            let _lock = self.lock()?;
            let Some(mut contents) = self.open::<T>()? else {
                return Ok(());
            };
            change(&mut contents);
            let text = serde_json::to_string_pretty(&Versioned {
                version: T::VERSION,
                contents: &contents,
            })?;
            write_atomically(&self.folder.join(T::FILE), &(text + "\n"))
        };
        attempt().unwrap_or_else(|error| self.give_up(&error));
    }

    /// Locks a file of its own, since a rename would replace a locked data file.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options()
            .create(true)
            .append(true)
            .open(self.folder.join("lock"))?;
        file.lock()?;
        Ok(file)
    }

    /// The file's contents, or none if it must be left alone.
    fn open<T: Stored>(&mut self) -> io::Result<Option<T>> {
        let path = self.folder.join(T::FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Some(T::default())),
            other => other?,
        };
        let version = serde_json::from_slice::<Header>(&bytes).map(|header| header.version);
        if version.as_ref().is_ok_and(|&version| version > T::VERSION) {
            let path = path.display();
            self.warn_once(T::FILE, format!("{path} is from a newer wordsh, so it is left alone and nothing is added to it. Update wordsh to use it."));
            return Ok(None);
        }
        let cause = match version.and_then(|_| serde_json::from_slice(&bytes)) {
            Ok(contents) => return Ok(Some(contents)),
            Err(cause) => cause,
        };
        let mut names =
            (1..).map(|number| self.folder.join(format!("{}.damaged-{number}", T::FILE)));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        fs::rename(&path, &aside)?;
        let (path, aside) = (path.display(), aside.display());
        self.warnings.push(format!(
            "{path} is damaged ({cause}). It is kept as {aside}, and a new one begins."
        ));
        Ok(Some(T::default()))
    }

    fn give_up<T: Default>(&mut self, error: &io::Error) -> T {
        let folder = self.folder.display();
        self.warn_once("", format!(
            "Cannot keep history, games or statistics in {folder}: {error}. Play goes on; WORDSH_HOME names another folder."
        ));
        T::default()
    }

    fn warn_once(&mut self, subject: &'static str, warning: String) {
        if self.warned.insert(subject) {
            self.warnings.push(warning);
        }
    }
}

/// Replaces the file at `path` with `text`, so that it is whole or as it was, whatever happens.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    // Through a link to its target; and a device such as /dev/stdout is written to, not replaced.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    let folder = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new()
        .prefix(".wordsh")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}
