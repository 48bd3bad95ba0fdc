//! Reads the text files that users give: lists, command files, scripts and settings.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use super::encoding::{self, Decoded, Hint};
use crate::error::{Error, Result, fail};
use crate::watch::wait_for;

/// The most bytes in one command line.
pub const LONGEST_LINE: usize = 1 << 20;

/// A path that begins with this names a file inside the program.
pub const BUILT_IN: &str = "built-in:";

/// The most bytes in one file.
const LARGEST_FILE: u64 = 256 << 20;

/// The text of a file in any common encoding, with no byte-order mark and `\n` ending its lines.
pub fn read(path: &Path) -> Result<String> {
    Ok(read_with(path, Hint::None)?.text)
}

/// The same for all that `input` gives.
pub fn read_all(input: impl Read) -> Result<String> {
    let decoded = encoding::decode(limited_bytes(input, 0)?, Hint::None)?;
    Ok(with_plain_line_ends(decoded.text))
}

/// One line from a pipe: UTF-8, or else the legacy encoding that suits it best.
pub fn decode_line(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    match str::from_utf8(bytes) {
        Ok(line) => line.to_owned(),
        Err(_) => encoding::decode_legacy(bytes, Hint::None).text,
    }
}

/// As [`read`], with what is known of the encoding, and saying which it was.
pub(super) fn read_with(path: &Path, hint: Hint<'_>) -> Result<Decoded> {
    let decoded = read_bytes(path).and_then(|bytes| encoding::decode(bytes, hint));
    let mut decoded = decoded.map_err(|error| error.at(path.display()))?;
    decoded.text = with_plain_line_ends(decoded.text);
    Ok(decoded)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if path.is_dir() {
        fail!("this is a folder; name a file in it");
    }
    if !path.is_file() {
        // Two waits, so that one which is given up does not go on to take a later reader's text.
        let path = path.to_owned();
        let pipe = wait_for(|| File::open(path))?.map_err(explain)?;
        return wait_for(|| limited_bytes(pipe, 0))?;
    }
    let file = File::open(path).map_err(explain)?;
    let size = file.metadata().map_err(explain)?.len();
    limited_bytes(file, size)
}

fn explain(error: std::io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => Error::new("no such file; check the name and the folder"),
        ErrorKind::PermissionDenied => Error::new("no permission to read this file"),
        _ => Error::new(format!("cannot be read: {error}")),
    }
}

/// The bytes of `file`, which says that it has this `size`.
fn limited_bytes(file: impl Read, size: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= LARGEST_FILE {
        bytes.reserve_exact(size as usize);
        // A pipe or a device has no size, and may have no end.
        let mut limited = file.take(LARGEST_FILE + 1);
        limited.read_to_end(&mut bytes).map_err(explain)?;
    }
    if size.max(bytes.len() as u64) > LARGEST_FILE {
        fail!(
            "the file is larger than the limit of {} MB; use a part of it",
            LARGEST_FILE >> 20
        );
    }
    Ok(bytes)
}

fn with_plain_line_ends(mut text: String) -> String {
    // DOS editors mark the end of a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    for end in ["\r\r\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"] {
        if text.contains(end) {
            text = text.replace(end, "\n");
        }
    }
    text
}
