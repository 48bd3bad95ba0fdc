//! Finds the arrays and objects in JSON, JSON Lines or source code, and parses them as JSON5.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use regex::bytes;

use super::collector::{Collector, MOST_ENTRIES};
use super::lines::regex;
use super::node::Node;
use crate::error::{Result, fail};

/// The parser has no limit of its own.
const DEEPEST: usize = 127;

/// What comes before a literal: `words =`, `words: string[] = new Set`, `export default`.
const DECLARATION: &str = r"(?:([A-Za-z0-9_$]+)(?:\[[0-9]*\])* *(?::[^=\n]*|\+)?=|export (default))\s*(?:[A-Za-z.!& ]|\[\])*";

/// Whether `text`, after any comments and imports, opens an array of strings or an object.
pub(super) fn recognises(text: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let gap = r"(?:\s|(?://|#|```).*\n|/\*(?s:.*?)\*/)*";
        let literal = format!(r#"[\[({{]{gap}["'\[{{]|\{{\s*[A-Za-z_]+\s*:|\[\s*\]"#);
        regex(&format!(
            r"\A{gap}(?:import .*\n{gap})*(?:[A-Za-z<>\[\] .]*{DECLARATION})?(?:{literal})"
        ))
    });
    "[{(".chars().any(|bracket| text.contains(bracket)) && START.is_match(text)
}

/// A file in which comments are blanked, and every list stands in square brackets.
pub(super) struct Code {
    text: String,
    /// Each literal's name, if it is declared with one, and its place.
    literals: Vec<(String, Range<usize>)>,
}

impl Code {
    pub fn scan(text: &str, out: &Collector<'_>) -> Result<Self> {
        let declared =
            bytes::Regex::new(&format!(r"{DECLARATION}\z")).expect("the pattern is valid");
        let (mut code, mut literals) = (text.as_bytes().to_vec(), Vec::<(_, Range<_>)>::new());
        // Each open bracket's place, and whether it is an object's.
        let mut open: Vec<(usize, bool)> = Vec::new();
        let (mut at, mut values) = (0, 0);
        while at < code.len() {
            let until = |end: &str| {
                text[at..]
                    .find(end)
                    .map_or(text.len(), |found| at + found + end.len())
            };
            let mut next = at + 1;
            match code[at..] {
                [quote @ (b'"' | b'\''), ..] => {
                    while code
                        .get(next)
                        .is_some_and(|&byte| byte != quote && byte != b'\n')
                    {
                        next += if code[next] == b'\\' { 2 } else { 1 };
                    }
                    next += 1;
                }
                [b'#', ..] | [b'/', b'/' | b'*', ..] | [b'`', b'`', b'`', ..] => {
                    next = until(if text[at..].starts_with("/*") {
                        "*/"
                    } else {
                        "\n"
                    });
                    code[at..next]
                        .iter_mut()
                        .filter(|byte| **byte != b'\n')
                        .for_each(|byte| *byte = b' ');
                }
                [b'[' | b'{' | b'(', ..] if open.is_empty() => {
                    out.watch.check()?;
                    let end = literals.last().map_or(0, |(_, last)| last.end);
                    let before = &code[end.max(at.saturating_sub(200))..at];
                    let name = declared
                        .captures(before)
                        .and_then(|found| found.get(1).or(found.get(2)));
                    let name =
                        name.map(|name| String::from_utf8_lossy(name.as_bytes()).into_owned());
                    let is_bare = || {
                        code[end..at]
                            .iter()
                            .rev()
                            .all(|&byte| byte.is_ascii_whitespace() || byte == b',')
                    };
                    // `new String[] {…}` has its list in the second pair of brackets.
                    if !text[at..].starts_with("[]") && (name.is_some() || is_bare()) {
                        literals.push((name.unwrap_or_default(), at..text.len()));
                        open.push((at, false));
                    }
                }
                [b'[' | b'{' | b'(', ..] => open.push((at, false)),
                [b':', ..] => open.last_mut().into_iter().for_each(|last| last.1 = true),
                [b']' | b'}' | b')', ..] if let Some((start, has_keys)) = open.pop() => {
                    let wraps = code[start] == b'('
                        && matches!(
                            code[start + 1..at].trim_ascii(),
                            [b'[' | b'{', .., b']' | b'}']
                        )
                        && open.is_empty();
                    // Python's tuples and sets, and the arrays of C and Java, have other brackets.
                    if wraps {
                        (code[start], code[at]) = (b' ', b' ');
                    } else if !has_keys {
                        (code[start], code[at]) = (b'[', b']');
                    }
                    if let Some((_, place)) = literals.last_mut().filter(|_| open.is_empty()) {
                        place.end = next;
                    }
                }
                _ => {}
            }
            values += usize::from(matches!(text.as_bytes()[at], b',' | b'[' | b'{'));
            if open.len() > DEEPEST {
                fail!("nested past the recursion limit of {DEEPEST}; put one word on each line");
            } else if values > MOST_ENTRIES {
                fail!("more than the limit of {MOST_ENTRIES} values; use a part of the list");
            }
            at = next;
        }
        let text = String::from_utf8(code).expect("only whole characters were replaced");
        Ok(Self { text, literals })
    }

    /// The literals, each after its name. Those without one, as in JSON Lines, make one array.
    pub fn parse(&self, out: &mut Collector<'_>) -> Result<Vec<(&str, Node<'_>)>> {
        let (mut named, mut bare, mut failure, mut end) = (Vec::new(), Vec::new(), None, 0);
        // Words may be added to a list in ways that only running the code would show.
        let pass_over = |code: &str, out: &mut Collector<'_>| {
            let lines = code.lines().filter(|line| line.contains(['"', '\'']));
            lines.for_each(|line| out.pass_over("line of code", line));
        };
        for (name, place) in &self.literals {
            out.watch.check()?;
            pass_over(&self.text[end..place.start], out);
            end = place.end;
            let literal = &self.text[place.clone()];
            match json5::from_str(literal) {
                Ok(value) if name.is_empty() => bare.push(value),
                Ok(Node::Array(items))
                    if items.iter().all(|item| matches!(item, Node::Number(_))) => {}
                Ok(value) => named.push((name.as_str(), value)),
                Err(error) if literal.contains(['"', '\'']) => {
                    pass_over(literal, out);
                    failure.get_or_insert((place.start, error));
                }
                Err(_) => {}
            }
        }
        pass_over(&self.text[end..], out);
        if bare.len() > 1 {
            bare = vec![Node::Array(bare)];
        }
        named.extend(bare.pop().map(|value| ("", value)));
        if let Some((start, error)) = failure.filter(|_| named.is_empty()) {
            let within = error.position().map_or(0, |position| position.line);
            let line = self.text[..start].matches('\n').count() + within + 1;
            fail!(
                "the list is not valid JSON in line {line}; mend it, or put one word on each line"
            );
        }
        Ok(named)
    }
}
