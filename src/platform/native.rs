//! The platform of an operating system.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, UNIX_EPOCH};

use atomic_write_file::AtomicWriteFile;
use jiff::civil::Date;

use super::interface::{FileKind, Lock, Platform};
use super::watch::Watch;

/// Real files, the system's date and its random numbers.
#[derive(Default)]
pub struct Native {
    watch: Watch,
    piped: OnceLock<Vec<u8>>,
}

impl Native {
    /// The platform whose user interrupts through `watch`.
    pub fn new(watch: Watch) -> Self {
        Self {
            watch,
            piped: OnceLock::new(),
        }
    }

    /// Does `work` that may block for good, as on a named pipe. Ctrl-C ends the wait, not the work.
    fn wait_for<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let (sender, done) = channel();
        std::thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
        loop {
            match done.recv_timeout(Duration::from_millis(20)) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) if !self.watch.is_interrupted() => {}
                Err(_) => return Err(ErrorKind::Interrupted.into()),
            }
        }
    }
}

impl Platform for Native {
    fn watch(&self) -> Watch {
        self.watch.clone()
    }

    fn today(&self) -> Date {
        jiff::ZonedDateTime::now().date()
    }

    fn fresh_seed(&self) -> u64 {
        rand::random()
    }

    fn current_folder(&self) -> PathBuf {
        std::env::current_dir().unwrap_or_default()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        let facts = fs::metadata(path).ok()?;
        if facts.is_dir() {
            return Some(FileKind::Folder);
        }
        let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
        if !facts.is_file() || is_descriptor || own_stream(path).is_some() {
            return Some(FileKind::Stream);
        }
        let written = facts.modified().unwrap_or(UNIX_EPOCH);
        let revision = written.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(FileKind::File {
            revision: revision.as_nanos(),
        })
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let entries = Path::new(".").join(folder).read_dir();
        let entries = entries.into_iter().flatten().flatten();
        let mut names: Vec<_> =
            (entries.filter_map(|entry| entry.file_name().into_string().ok())).collect();
        names.sort();
        names
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let facts = fs::metadata(path)?;
        if facts.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        if facts.is_file() {
            return read_at_most(File::open(path)?, facts.len(), most);
        }
        // Two waits, so that one which is given up does not go on to take a later reader's text.
        let path = path.to_owned();
        let pipe = self.wait_for(|| File::open(path))?;
        self.wait_for(move || read_at_most(pipe, 0, most))
    }

    fn piped_input(&self, most: u64) -> Option<io::Result<Vec<u8>>> {
        if let Some(bytes) = self.piped.get() {
            return Some(Ok(bytes.clone()));
        }
        let input = Some(io::stdin()).filter(|input| !input.is_terminal())?;
        let bytes = self.wait_for(move || read_at_most(input, 0, most));
        Some(bytes.map(|bytes| self.piped.get_or_init(|| bytes).clone()))
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        match fs::metadata(path) {
            Ok(old) if old.permissions().readonly() => Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "it is read-only",
            )),
            Ok(old) if old.is_file() => File::options().write(true).open(path).map(drop),
            _ => Ok(()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.kind(path) == Some(FileKind::Stream) {
            let (own, path, bytes) = (own_stream(path), path.to_owned(), bytes.to_owned());
            let open = || File::options().append(true).open(path);
            let mut stream = self.wait_for(|| own.map_or_else(open, Ok))?;
            return self.wait_for(move || stream.write_all(&bytes));
        }
        // A rename would replace a read-only file, and a link in place of its target.
        self.check_writable(path)?;
        let mut file = AtomicWriteFile::open(self.canonical(path).as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        // Windows locks only a file that is open to read or to write.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(path)?;
        for attempt in 0_u64.. {
            match file.try_lock() {
                Ok(()) => break,
                // What an interrupted command leaves to store gets a moment too.
                Err(TryLockError::WouldBlock) if attempt >= 10 && self.watch.is_interrupted() => {
                    let cause = "another shell holds the lock";
                    return Err(io::Error::new(ErrorKind::Interrupted, cause));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(3)),
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
            self.watch.progress("Waiting for another shell", 0, 1);
        }
        Ok(Box::new(file))
    }
}

/// The bytes of `source`, which says that it has this `size`. A pipe says 0, and may have no end.
fn read_at_most(source: impl Read, size: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= most {
        bytes.reserve_exact(size as usize);
        source
            .take(most.saturating_add(1))
            .read_to_end(&mut bytes)?;
    }
    match size.max(bytes.len() as u64) > most {
        true => Err(ErrorKind::FileTooLarge.into()),
        false => Ok(bytes),
    }
}

/// Standard output or error, if `path` is where it goes. Replacing that would lose what it holds.
#[cfg(unix)]
fn own_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let identity = |facts: fs::Metadata| (facts.dev(), facts.ino());
    let wanted = path.metadata().map(identity).ok()?;
    let streams = [
        io::stdout().as_fd().try_clone_to_owned(),
        io::stderr().as_fd().try_clone_to_owned(),
    ];
    let mut streams = streams.into_iter().flatten().map(File::from);
    streams.find(|stream| stream.metadata().map(identity).ok() == Some(wanted))
}

#[cfg(not(unix))]
fn own_stream(_: &Path) -> Option<File> {
    None
}
