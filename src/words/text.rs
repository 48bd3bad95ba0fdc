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
pub(super) const LARGEST_FILE: u64 = 256 << 20;

/// The text of a file in any common encoding, with no byte-order mark and `\n` ending its lines.
pub fn read(platform: &dyn Platform, path: &Path) -> Result<String> {
    let text = match platform
        .read(path, LARGEST_FILE)
        .map(|bytes| decode(&bytes, None).0)
    {
        Ok(text) if text.contains(['\0', char::REPLACEMENT_CHARACTER]) => Err(Error::new(
            "this is not plain text, or has a damaged letter; save it as UTF-8",
        )),
        text => text.map_err(explain),
    };
    text.map_err(|error| error.at(path.display()).or_code(Code::File))
}

/// The text in `bytes` and its encoding: that of a byte-order mark, the one given, or the likeliest.
pub(super) fn decode(
    bytes: &[u8],
    given: Option<&'static Encoding>,
) -> (String, &'static Encoding) {
    let encoding = given.or(str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let encoding = encoding.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    });
    let (text, encoding, _) = encoding.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), encoding)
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
