//! Reading lines from a pipe or a redirected file.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Result, fail};
use crate::words::text::LONGEST_LINE;

/// The lines of a standard input that nobody types.
pub struct Pipe {
    input: LazyCell<Box<dyn BufRead>>,
    /// Lines that a bare CR has ended.
    lines: VecDeque<String>,
    /// Whether the last line was too long to read. Its tail must not run as a command.
    is_cut: bool,
}

impl Pipe {
    pub fn new() -> Self {
        Self {
            input: LazyCell::new(decoded_input),
            lines: VecDeque::new(),
            is_cut: false,
        }
    }

    /// The next line, or none at the end. It waits for no more than that line.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        if self.lines.is_empty() {
            if std::mem::take(&mut self.is_cut) {
                _ = self.input.skip_until(b'\n');
            }
            let mut bytes = Vec::new();
            let mut limited = self.input.by_ref().take(LONGEST_LINE as u64 + 2);
            if !matches!(limited.read_until(b'\n', &mut bytes), Ok(1..)) {
                return Ok(None);
            }
            let text = String::from_utf8_lossy(&bytes);
            self.is_cut = bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n");
            if self.is_cut {
                return Ok(Some(text.into_owned()));
            }
            let lines = text.trim_end_matches(['\r', '\n']).split('\r');
            self.lines = lines.map(str::to_owned).collect();
        }
        match self.lines.pop_front() {
            Some(line) if line.contains(['\0', char::REPLACEMENT_CHARACTER]) => fail!(
                "This line is neither UTF-8 nor UTF-16 with a byte-order mark. Send UTF-8, or name the file: `wordsh FILE`."
            ),
            line => Ok(line),
        }
    }
}

/// Standard input as UTF-8.
fn decoded_input() -> Box<dyn BufRead> {
    // The reader waits for three bytes that may be a mark, and a first answer such as "2\n" has two.
    let is_plain = matches!(io::stdin().lock().fill_buf(), Ok([..0x80, ..]));
    let mark = if is_plain { "\u{feff}" } else { "" };
    let reader = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(mark.as_bytes().chain(io::stdin()));
    // Nothing is read ahead, since `load -` takes what follows its line.
    Box::new(BufReader::with_capacity(1, reader))
}
