//! Reads the text files that users give: lists, command files, scripts and settings.

use std::io::{self, ErrorKind};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::error::{Code, Error, Result, fail};
use crate::platform::Platform;

/// The most bytes in one command line.
pub const LONGEST_LINE: usize = 1 << 20;

/// A path that begins with this names a file inside the program.
pub const BUILT_IN: &str = "built-in:";

/// The path that names standard input as a word list.
pub const STANDARD_INPUT: &str = "-";

/// The most bytes in one file.
const LARGEST_FILE: u64 = 256 << 20;

/// Editors put this before text in other encodings too, so it settles nothing.
const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// How files begin that users mistake for text, and what each is.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive or an Office document"),
    (b"\xD0\xCF\x11\xE0", "an Office document"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a rich text document"),
    (b"<?xml", "XML"),
    (b"<!DOCTYPE", "a web page"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
];

/// The text of a file in any common encoding, with no byte-order mark and `\n` ending its lines.
pub fn read(platform: &dyn Platform, path: &Path) -> Result<String> {
    let bytes = platform.read(path, LARGEST_FILE).map_err(explain);
    let text = bytes.and_then(|bytes| decode(&bytes, None, ""));
    Ok(text
        .map_err(|error| error.at(path.display()).or_code(Code::File))?
        .0)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // The detector prefers valid UTF-8 too, but takes a hundred times as long to see it.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    for line in lines.filter(|line| !line.is_ascii()).take(10_000) {
        detector.feed(line, false);
    }
    detector.feed(b"\n", true);
    detector.guess(None, Utf8Detection::Deny)
}

/// A file's text, and the encoding that it had. A refusal ends with the caller's own `remedy`.
pub(super) fn decode(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    remedy: &str,
) -> Result<(String, &'static Encoding)> {
    let bytes = bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes);
    if let Some((_, kind)) = SIGNATURES.iter().find(|(mark, _)| bytes.starts_with(mark)) {
        fail!("this is {kind}, not plain text; unpack it, or save it as text or CSV");
    }
    let (text, encoding, malformed) = encoding.unwrap_or_else(|| guess(bytes)).decode(bytes);
    if malformed || text.contains('\0') {
        let is_sound = |line: &&str| !line.contains(['\0', char::REPLACEMENT_CHARACTER]);
        let (name, line) = (
            encoding.name(),
            text.lines().take_while(is_sound).count() + 1,
        );
        fail!(
            "this is a binary file, or not valid {name} in line {line}; save it as UTF-8 text{remedy}"
        );
    }
    // DOS editors mark the end of a file with Ctrl-Z.
    let mut text = text.trim_end_matches('\x1a').to_owned();
    for end in ["\r\r\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"] {
        if text.contains(end) {
            text = text.replace(end, "\n");
        }
    }
    Ok((text, encoding))
}

/// The bytes of a word list, which may be piped in.
pub(super) fn list_bytes(platform: &dyn Platform, path: &Path) -> Result<Vec<u8>> {
    if path != Path::new(STANDARD_INPUT) {
        return platform.read(path, LARGEST_FILE).map_err(explain);
    }
    match platform.piped_input(LARGEST_FILE) {
        Some(bytes) => bytes.map_err(explain),
        None => fail!("no list is piped in; name a file, or run `cat FILE | wordsh -c 'load -'`"),
    }
}

fn explain(error: io::Error) -> Error {
    Error::new(match error.kind() {
        ErrorKind::Interrupted => return Error::Interrupted,
        ErrorKind::NotFound => "no such file; check the name and the folder".to_owned(),
        ErrorKind::PermissionDenied => "no permission to read this file".to_owned(),
        ErrorKind::IsADirectory => "this is a folder; name a file in it".to_owned(),
        ErrorKind::FileTooLarge => format!(
            "the file is larger than the limit of {} MB; use a part of it",
            LARGEST_FILE >> 20
        ),
        _ => format!("cannot be read: {error}"),
    })
}
