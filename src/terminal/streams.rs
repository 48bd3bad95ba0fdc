//! Where the terminal is, and how wide.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use super::draw::USUAL_WIDTH;

/// Writes where the prompt is, wherever the results go.
pub fn write_to_screen(text: &str) {
    let device = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };
    _ = match File::options().write(true).open(device) {
        Ok(screen) => anstream::AutoStream::always(screen).write_all(text.as_bytes()),
        Err(_) => io::stderr().write_all(text.as_bytes()),
    };
}

/// The width of `stream` if it is a terminal.
pub fn width_of(stream: impl IsTerminal) -> Option<usize> {
    let size = terminal_size::terminal_size().map(|(width, _)| usize::from(width.0));
    stream.is_terminal().then(|| size.unwrap_or(USUAL_WIDTH))
}
