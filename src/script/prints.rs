//! Where a hook's `print` goes: to standard error, so that results and JSON stay as they are.

use std::io::Write;

use super::data::shortened;
use crate::prose::harmless;

/// The most lines that are kept of one move, and the most characters of each.
const KEPT: (usize, usize) = (100, 500);

struct Printed {
    lines: Vec<String>,
    is_quiet: bool,
}

scoped_tls_hkt::scoped_thread_local!(static mut PRINTED: Printed);

/// Prints `text` for a hook.
pub fn print_aside(text: &str) {
    let keep = |printed: &mut Printed| {
        let room = (KEPT.0 + 1).saturating_sub(printed.lines.len());
        let lines = text.split('\n').take(room);
        (printed.lines).extend(lines.map(|line| shortened(line, KEPT.1)));
        printed.is_quiet
    };
    if !(PRINTED.is_set() && PRINTED.with(keep)) {
        let lines: Vec<_> = text.split('\n').map(harmless).collect();
        _ = writeln!(std::io::stderr(), "{}", lines.join("\n"));
    }
}

/// Runs `work`, and gives the lines that its hooks print. If it `is_quiet`, they go nowhere else.
pub fn keeping_prints<T>(is_quiet: bool, work: impl FnOnce() -> T) -> (T, Vec<String>) {
    let lines = Vec::new();
    let mut printed = Printed { lines, is_quiet };
    let result = PRINTED.set(&mut printed, work);
    if let Some(surplus) = printed.lines.get_mut(KEPT.0) {
        "...".clone_into(surplus);
    }
    (result, printed.lines)
}
