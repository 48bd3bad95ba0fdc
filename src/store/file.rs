//! Versioned JSON files that several shells can share and no crash can tear.
//!
//! Nothing here fails: trouble with the disk becomes a warning, and play goes on.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::atomic::write_atomically;
use crate::watch::Watch;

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
    watch: Watch,
    warnings: Vec<String>,
    /// What has been warned of, so that no warning comes twice.
    warned: BTreeSet<&'static str>,
}

impl Store {
    /// The files in `folder`.
    pub fn new(folder: PathBuf, watch: Watch) -> Self {
        Self {
            folder,
            watch,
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

    /// When the file was last written, if it is there.
    pub fn changed<T: Stored>(&self) -> Option<std::time::SystemTime> {
        let facts = fs::metadata(self.folder.join(T::FILE));
        facts.and_then(|facts| facts.modified()).ok()
    }

    /// Changes the file, while no other shell can. False if it stays as it was.
    pub fn update<T: Stored>(&mut self, change: impl FnOnce(&mut T)) -> bool {
        let attempt = || {
            let _lock = self.lock()?;
            let Some(mut contents) = self.open::<T>()? else {
                return Ok(false);
            };
            change(&mut contents);
            let text = serde_json::to_string_pretty(&Versioned {
                version: T::VERSION,
                contents: &contents,
            })?;
            write_atomically(&self.folder.join(T::FILE), &(text + "\n")).map(|()| true)
        };
        attempt().unwrap_or_else(|error| self.give_up(&error))
    }

    /// Locks a file of its own, since a rename would replace a locked data file.
    /// Ctrl-C ends the wait.
    pub fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        // Windows locks only a file that is open to read or to write.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(self.folder.join("lock"))?;
        for attempt in 0_u64.. {
            match file.try_lock() {
                Ok(()) => break,
                // What an interrupted command leaves to store gets a moment too.
                Err(TryLockError::WouldBlock) if attempt >= 10 && self.watch.is_interrupted() => {
                    return Err(io::Error::new(
                        ErrorKind::Interrupted,
                        "another shell holds the lock",
                    ));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(3)),
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
            self.watch.progress("Waiting for another shell", 0, 1);
        }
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
        self.warn_once(if error.kind() == ErrorKind::Interrupted { "lock" } else { "" }, format!(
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
