//! Versioned JSON files that several shells can share and no crash can tear.
//!
//! Nothing here fails: trouble with the disk becomes a warning, and play goes on.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::platform::{FileKind, Lock, Platform};

/// The file that shells lock.
pub(super) const LOCK: &str = "lock";

/// The contents of one stored file.
pub trait Stored: Default + Serialize + DeserializeOwned {
    /// The file's name. In that of a series of files, `*` stands for what differs.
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
    platform: Arc<dyn Platform>,
    warnings: Vec<String>,
    /// What has been warned of, so that no warning comes twice.
    warned: BTreeSet<String>,
}

impl Store {
    /// The files in `folder`.
    pub fn new(folder: PathBuf, platform: Arc<dyn Platform>) -> Self {
        Self {
            folder,
            platform,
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
        self.read_named(T::FILE)
    }

    /// The same for one file of a series.
    pub(super) fn read_named<T: Stored>(&mut self, name: &str) -> T {
        // A reader locks too, since it may set a damaged file aside. Without a lock it still reads.
        let _lock = (self.platform.kind(&self.folder.join(name))).map(|_| self.lock());
        self.open(name)
            .unwrap_or_else(|error| self.give_up(&error))
            .unwrap_or_default()
    }

    /// The names of the files of a series, in order.
    pub(super) fn series<T: Stored>(&self) -> Vec<String> {
        let (start, end) = T::FILE.split_once('*').unwrap_or((T::FILE, ""));
        let mut names = self.platform.names_in(&self.folder);
        names.retain(|name| name.starts_with(start) && name.ends_with(end));
        names
    }

    /// A number that is greater for a file that was written later, if the file is there.
    pub(super) fn revision<T: Stored>(&self) -> Option<u128> {
        match self.platform.kind(&self.folder.join(T::FILE))? {
            FileKind::File { revision } => Some(revision),
            _ => None,
        }
    }

    /// Changes the file, while no other shell can. False if it stays as it was.
    pub fn update<T: Stored>(&mut self, change: impl FnOnce(&mut T)) -> bool {
        self.update_named(T::FILE, change)
    }

    /// The same for one file of a series.
    pub(super) fn update_named<T: Stored>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut T),
    ) -> bool {
        let attempt = || {
            let _lock = self.lock()?;
            let Some(mut contents) = self.open::<T>(name)? else {
                return Ok(false);
            };
            change(&mut contents);
            let text = serde_json::to_string_pretty(&Versioned {
                version: T::VERSION,
                contents: &contents,
            })?;
            (self
                .platform
                .write(&self.folder.join(name), (text + "\n").as_bytes()))
            .map(|()| true)
        };
        attempt().unwrap_or_else(|error| self.give_up(&error))
    }

    /// Locks a file of its own, since a rename would replace a locked data file.
    /// Ctrl-C ends the wait.
    pub fn lock(&self) -> io::Result<Lock> {
        self.platform.create_folder(&self.folder)?;
        self.platform.lock(&self.folder.join(LOCK))
    }

    /// The file's contents, or none if it must be left alone.
    fn open<T: Stored>(&mut self, name: &str) -> io::Result<Option<T>> {
        let path = self.folder.join(name);
        let bytes = match self.platform.read(&path, u64::MAX) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Some(T::default())),
            other => other?,
        };
        let version = serde_json::from_slice::<Header>(&bytes).map(|header| header.version);
        if version.as_ref().is_ok_and(|&version| version > T::VERSION) {
            let path = path.display();
            self.warn_once(name, format!("{path} is from a newer wordsh, so it is left alone and nothing is added to it. Update wordsh to use it."));
            return Ok(None);
        }
        let cause = match version.and_then(|_| serde_json::from_slice(&bytes)) {
            Ok(contents) => return Ok(Some(contents)),
            Err(cause) => cause,
        };
        let mut names = (1..).map(|number| self.folder.join(format!("{name}.damaged-{number}")));
        let aside = names
            .find(|name| self.platform.kind(name).is_none())
            .unwrap_or_default();
        self.platform.rename(&path, &aside)?;
        let (path, aside) = (path.display(), aside.display());
        self.warnings.push(format!(
            "{path} is damaged ({cause}). It is kept as {aside}, and a new one begins."
        ));
        Ok(Some(T::default()))
    }

    fn give_up<T: Default>(&mut self, error: &io::Error) -> T {
        let folder = self.folder.display();
        self.warn_once(if error.kind() == ErrorKind::Interrupted { "lock" } else { "" }, format!(
            "Cannot keep history, games or statistics in {folder}: {error}. Play goes on; WORDSH_HOME names another folder."
        ));
        T::default()
    }

    fn warn_once(&mut self, subject: &str, warning: String) {
        if self.warned.insert(subject.to_owned()) {
            self.warnings.push(warning);
        }
    }
}
