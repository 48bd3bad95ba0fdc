//! An example of each function, for `help`.

use crate::script::source::SHIPPED;

/// Each example is `[NAMES]`, a line for the shell, and its reply. A test runs them.
const EXAMPLES: &str = include_str!("examples.txt");
/// Its scripts draw what no built-in one does, and the tests of the docs play them.
const GUIDE: (&str, &str) = ("docs/plugins.md", include_str!("../../../docs/plugins.md"));

/// A use of a function.
pub enum Example {
    /// A line, and what the shell replies.
    Typed(&'static str, &'static str),
    /// A file's path and one of its lines, for what only a hook can call.
    Quoted(&'static str, &'static str),
}

/// An example of the function or property called `name`.
pub fn example(name: &str) -> Option<Example> {
    let typed = EXAMPLES.split("\n\n").find_map(|example| {
        let (names, example) = example.split_once('\n')?;
        let (line, reply) = example.split_once('\n').unwrap_or((example, ""));
        let mut names = names.trim_matches(['[', ']']).split(' ');
        names
            .any(|own| own == name)
            .then_some(Example::Typed(line, reply.trim_end()))
    });
    let calls = |line: &&str| {
        let mut names = crate::script::scan::names(line);
        names.any(|(at, own)| {
            own == name && line[at + name.len()..].starts_with('(') && !line[..at].ends_with("fn ")
        })
    };
    let quoted = |&(path, text): &(_, &'static str)| {
        Some(Example::Quoted(path, text.lines().find(calls)?.trim()))
    };
    typed.or_else(|| SHIPPED.iter().chain([&GUIDE]).find_map(quoted))
}
