//! Reading lines from a pipe or a redirected file.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use crate::error::Result;
use crate::words::text::{self, LONGEST_LINE};

/// The lines of an input that nobody types.
#[derive(Default)]
pub struct Pipe(VecDeque<String>);

impl Pipe {
    /// The next line, or none at the end. It waits for no more than that line, if it can.
    pub fn next_line(&mut self, mut input: impl BufRead) -> Result<Option<String>> {
        if self.0.is_empty() {
            let mut bytes = Vec::new();
            let mut limited = input.by_ref().take(LONGEST_LINE as u64 + 2);
            if !matches!(limited.read_until(b'\n', &mut bytes), Ok(1..)) {
                return Ok(None);
            }
            // In UTF-16 a line does not end at one byte, but then the input is a file, and ends.
            if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
                let text = text::read_all(bytes.as_slice().chain(input))?;
                self.0 = text.lines().map(str::to_owned).collect();
            } else if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
                // The shell refuses the line; a bounded skip keeps its tail from running as commands.
                _ = input.take(1 << 30).skip_until(b'\n');
                self.0.push_back(text::decode_line(&bytes));
            } else {
                let line = text::decode_line(&bytes);
                let lines = line.trim_end_matches(['\r', '\n']).split('\r');
                self.0 = lines.map(str::to_owned).collect();
            }
        }
        Ok(self.0.pop_front())
    }
}
