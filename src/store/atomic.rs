//! Replacing a file so that it is whole or as it was, whatever happens.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

/// How the name of a temporary file begins and ends.
const TEMPORARY: (&str, &str) = (".wordsh-", ".tmp");

/// Fails if there is a file at `path` that is not to be written. A rename would not.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        )),
        Ok(old) if old.is_file() => File::options().write(true).open(path).map(drop),
        _ => Ok(()),
    }
}

/// Replaces the file at `path`, or the one that it links to, with `text`.
pub fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    check_writable(path)?;
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, text);
    }
    let folder = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    remove_leftovers(folder);
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY.0)
        .suffix(TEMPORARY.1)
        .make_in(folder, |name| File::create_new(name))?;
    // The lock dies with the process, and so tells a leftover from a file that is being written.
    _ = file.as_file().try_lock();
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
}

/// Removes the temporary files of shells that were killed as they wrote.
fn remove_leftovers(folder: &Path) {
    let remove = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        name.strip_prefix(TEMPORARY.0)?.strip_suffix(TEMPORARY.1)?;
        let facts = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        // A new and empty one may not have been locked yet.
        let is_old = facts.modified().ok()?.elapsed().ok() > Some(Duration::from_secs(10));
        (facts.len() > 0 || is_old).then_some(())?;
        File::open(entry.path()).ok()?.try_lock().ok()?;
        fs::remove_file(entry.path()).ok()
    };
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        remove(entry);
    }
}
