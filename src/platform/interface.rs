//! The trait that a platform implements.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::watch::Watch;

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A folder.
    Folder,
    /// An ordinary file.
    File {
        /// Changes whenever the file is written.
        revision: u128,
    },
    /// A device, a pipe or the program's own output. Writing to it replaces nothing.
    Stream,
}

/// A lock between shells, held until this is dropped.
pub type Lock = Box<dyn Any>;

/// The machine, as the shell sees it.
///
/// A wait that the user interrupts ends in [`io::ErrorKind::Interrupted`].
pub trait Platform: Send + Sync {
    /// Hears the user's interruptions, and shows progress.
    fn watch(&self) -> Watch;

    /// The date where the user is.
    fn today(&self) -> Date;

    /// A number that nobody can foresee.
    fn fresh_seed(&self) -> u64;

    /// The folder that relative paths start from.
    fn current_folder(&self) -> PathBuf;

    /// The folder that `~` stands for.
    fn home_folder(&self) -> Option<PathBuf>;

    /// What is at `path`, if anything is.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// The one absolute path of what is at `path`, however that is spelled or linked to.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;

    /// The names in `folder`, in order; none if it cannot be read.
    fn names_in(&self, folder: &Path) -> Vec<String>;

    /// The bytes at `path`. More than `most` are [`io::ErrorKind::FileTooLarge`].
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// The same for all that is piped in, each time that it is asked for. None if nothing is.
    fn piped_input(&self, most: u64) -> Option<io::Result<Vec<u8>>>;

    /// Fails if there is a file at `path` that may not be replaced.
    fn check_writable(&self, path: &Path) -> io::Result<()>;

    /// Sends `bytes` to a stream, or replaces a file so that it is whole or as it was.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Makes `folder`, and any that lead to it.
    fn create_folder(&self, folder: &Path) -> io::Result<()>;

    /// Gives a file another name.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Waits until no other shell holds the lock at `path`, and takes it.
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    /// Whether there is an ordinary file at `path`.
    fn is_file(&self, path: &Path) -> bool {
        matches!(self.kind(path), Some(FileKind::File { .. }))
    }

    /// Whether there is a folder at `path`.
    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::Folder)
    }
}
