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

/// Files in memory, with a date and seeds that its owner gives. Relative paths start from `/`.
pub struct Memory {
    watch: Watch,
    contents: Mutex<Contents>,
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
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn piped_input(&self, _most: u64) -> Option<io::Result<Vec<u8>>> {
        None
    }

    fn check_writable(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let (mut contents, path) = (self.contents(), absolute(path));
        if contents.folders.contains(&path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if !(path.parent()).is_some_and(|folder| contents.folders.contains(folder)) {
            return Err(ErrorKind::NotFound.into());
        }
        contents.writes += 1;
        let file = (contents.writes, bytes.to_owned());
        contents.files.insert(path, file);
        Ok(())
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        let folder = absolute(folder);
        (self.contents().folders).extend(folder.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from, u64::MAX)?)?;
        self.contents().files.remove(&absolute(from));
        Ok(())
    }

    /// No other shell can reach these files.
    fn lock(&self, _path: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }
}
