//! Finds the arrays and objects that a source file declares, and has JSON5 parse them.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::collector::Collector;
use super::regex;
use crate::error::{Result, fail};

/// As deep as `serde_json` goes; JSON5's parser has no limit of its own.
const DEEPEST: usize = 127;

const STRING: &str = r#""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#;
const COMMENT: &str = r"(?://|#|```).*|/\*(?s:.*?)\*/";
/// What comes before a literal: `words =`, `words: string[] = new Set(`, `export default`.
const DECLARATION: &str = r"(?:([A-Za-z0-9_$]+)(?:\[[0-9]*\])* *(?::[^=\n]*|\+)?=|export default)\s*(?:[A-Za-z.!& ]|\[\])*\(?\s*";

/// Whether `text`, after any comments and imports, opens an array of strings or an object.
pub(super) fn recognises(text: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let gap = format!(r"(?:\s|(?:{COMMENT})\s)*");
        let literal = format!(r#"[\[({{]{gap}["'\[{{]|\{{\s*[A-Za-z_]+\s*:|\[\s*\]"#);
        regex(&format!(
            r"\A{gap}(?:import .*\n{gap})*(?:[A-Za-z<>\[\] .]*{DECLARATION})?(?:{literal})"
        ))
    });
    ['[', '{', '(']
        .into_iter()
        .any(|bracket| text.contains(bracket))
        && START.is_match(text)
}

fn without_comments(text: &str) -> String {
    if !text.contains(['/', '#', '`']) {
        return text.to_owned();
    }
    let (mut code, mut end) = (String::new(), 0);
    let tokens = regex(&format!("{STRING}|{COMMENT}"));
    for comment in tokens
        .find_iter(text)
        .filter(|token| !token.as_str().starts_with(['"', '\'']))
    {
        code += &text[end..comment.start()];
        end = comment.end();
    }
    code + &text[end..]
}

/// The literals that `text` declares, each after its name if it has one.
pub(super) fn parse(text: &str, out: &mut Collector<'_>) -> Result<Vec<(String, Value)>> {
    let text = without_comments(text);
    // Each match runs to the next bracket that is outside a string.
    let tokens = regex(&format!(r"(?:{STRING}|[^\[\]{{}}()])*[\[\]{{}}()]"));
    let starts = regex(&format!(r"(?:\A\s*|{DECLARATION})([\[{{(])"));
    let (mut lists, mut failure, mut end) = (Vec::new(), None, 0);
    loop {
        out.watch.check()?;
        let found = starts.captures_at(&text, end);
        let code = &text[end..found
            .as_ref()
            .map_or(text.len(), |found| found.get_match().start())];
        // Words may be added to a list in ways that only running the code would show.
        (code.lines().filter(|line| line.contains(['"', '\''])))
            .for_each(|line| out.pass_over("piece of code", line));
        let Some(found) = found else { break };
        let (start, mut depth) = (found.get_match().end() - 1, 0);
        end = text.len();
        for token in tokens.find_iter(&text[start..]) {
            match &text[start + token.end() - 1..][..1] {
                "[" | "{" | "(" if depth == DEEPEST => {
                    fail!("nested past the recursion limit of {DEEPEST}; put one word on each line")
                }
                "[" | "{" | "(" => depth += 1,
                "]" | "}" | ")" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                end = start + token.end();
                break;
            }
        }
        let (name, literal) = (
            found.get(1).map_or(
                if found.get_match().start() == 0 {
                    ""
                } else {
                    "default"
                },
                |name| name.as_str(),
            ),
            &text[start..end],
        );
        // Python's tuples and sets, and the arrays of C and Java, have other brackets.
        let inside = literal[1..].strip_suffix([')', '}']).unwrap_or(":");
        match json5::from_str(literal)
            .or_else(|error| json5::from_str(&format!("[{inside}]")).or(Err(error)))
        {
            Ok(Value::Array(items)) if items.iter().all(Value::is_number) => {}
            Ok(value) => lists.push((name.to_owned(), value)),
            Err(error) if literal.contains(['"', '\'']) => {
                out.pass_over("piece of code", literal);
                failure.get_or_insert((start, error));
            }
            Err(_) => {}
        }
    }
    if let Some((start, error)) = failure.filter(|_| lists.is_empty()) {
        let within = error.position().map_or(0, |position| position.line);
        let line = text[..start].matches('\n').count() + within + 1;
        fail!(
            "the list from line {line} on is not valid JSON; mend it, or put one word on each line"
        );
    }
    Ok(lists)
}
