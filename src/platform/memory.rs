//! A platform whose files are held in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use jiff::civil::Date;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::interface::{FileKind, Lock, Platform};
use super::watch::Watch;

/// Where the files of a [`Memory`] last, and where more may come from.
pub trait Backing: Send + Sync {
    /// Hears that the file at `path` now has these `bytes`, or is gone.
    fn keep(&self, path: &Path, bytes: Option<&[u8]>);

    /// A file that is read although it is not in memory.
    fn fetch(&self, path: &Path) -> Option<Vec<u8>>;
}

/// Files in memory, with a date and seeds that its owner gives. Relative paths start from `/`.
pub struct Memory {
    watch: Watch,
    contents: Mutex<Contents>,
    backing: Option<Box<dyn Backing>>,
}

struct Contents {
    today: Date,
    seeds: ChaCha8Rng,
    /// Each with the number of the write that made it.
    files: BTreeMap<PathBuf, (u128, Vec<u8>)>,
    folders: BTreeSet<PathBuf>,
    writes: u128,
}

impl Memory {
    /// A platform without files, whose fresh seeds follow from `seed`.
    pub fn new(today: Date, seed: u64, watch: Watch) -> Self {
        let contents = Contents {
            today,
            seeds: ChaCha8Rng::seed_from_u64(seed),
            files: BTreeMap::new(),
            folders: [absolute(Path::new(""))].into(),
            writes: 0,
        };
        Self {
            watch,
            contents: contents.into(),
            backing: None,
        }
    }

    /// The same, with a `backing` that hears of every write.
    #[must_use]
    pub fn backed_by(self, backing: impl Backing + 'static) -> Self {
        Self {
            backing: Some(Box::new(backing)),
            ..self
        }
    }

    /// Takes a change that was made elsewhere: a file's new `bytes`, or that it is gone.
    pub fn put(&self, path: &Path, bytes: Option<&[u8]>) {
        let (mut contents, path) = (self.contents(), absolute(path));
        let Some(bytes) = bytes else {
            contents.files.remove(&path);
            return;
        };
        (contents.folders).extend(path.ancestors().skip(1).map(Path::to_owned));
        contents.writes += 1;
        let file = (contents.writes, bytes.to_owned());
        contents.files.insert(path, file);
    }

    fn change(&self, path: &Path, bytes: Option<&[u8]>) {
        self.put(path, bytes);
        if let Some(backing) = &self.backing {
            backing.keep(&absolute(path), bytes);
        }
    }

    /// Moves to another day.
    pub fn set_today(&self, today: Date) {
        self.contents().today = today;
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `path` from the root, without `.` or `..`.
fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => _ = whole.pop(),
            _ => {}
        }
    }
    whole
}

impl Platform for Memory {
    fn watch(&self) -> Watch {
        self.watch.clone()
    }

    fn today(&self) -> Date {
        self.contents().today
    }

    fn fresh_seed(&self) -> u64 {
        self.contents().seeds.next_u64()
    }

    fn current_folder(&self) -> PathBuf {
        absolute(Path::new(""))
    }

    fn home_folder(&self) -> Option<PathBuf> {
        Some(self.current_folder())
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        let (contents, path) = (self.contents(), absolute(path));
        match contents.files.get(&path) {
            Some(&(revision, _)) => Some(FileKind::File { revision }),
            None => contents.folders.contains(&path).then_some(FileKind::Folder),
        }
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.kind(path).map(|_| absolute(path))
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let (contents, folder) = (self.contents(), absolute(folder));
        let paths = contents.files.keys().chain(&contents.folders);
        let inside = paths.filter(|path| path.parent() == Some(&folder));
        let names = inside.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        BTreeSet::from_iter(names).into_iter().collect()
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let (contents, path) = (self.contents(), absolute(path));
        match contents.files.get(&path) {
            Some((_, bytes)) if bytes.len() as u64 > most => Err(ErrorKind::FileTooLarge.into()),
            Some((_, bytes)) => Ok(bytes.clone()),
            None if contents.folders.contains(&path) => Err(ErrorKind::IsADirectory.into()),
            None => (self.backing.as_ref())
                .and_then(|backing| backing.fetch(&path))
                .ok_or(ErrorKind::NotFound.into()),
        }
    }

    fn piped_input(&self, _most: u64) -> Option<io::Result<Vec<u8>>> {
        None
    }

    fn check_writable(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.is_folder(path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if !(absolute(path).parent()).is_some_and(|folder| self.is_folder(folder)) {
            return Err(ErrorKind::NotFound.into());
        }
        self.change(path, Some(bytes));
        Ok(())
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        let folder = absolute(folder);
        (self.contents().folders).extend(folder.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from, u64::MAX)?)?;
        self.change(from, None);
        Ok(())
    }

    /// No other shell can reach these files. A backing that shells share must merge their writes.
    fn lock(&self, _path: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }
}
