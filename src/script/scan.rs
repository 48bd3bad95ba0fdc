//! What can be told of Rhai code without running it, even while it is unfinished.

/// What the scanner is inside of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Bracket,
    Comment,
    /// A string in backticks, which may span lines and hold code.
    Template,
}

/// `text` without its comments and strings, and whether something is still open at its end.
fn scan(text: &str) -> (String, bool) {
    let mut code = String::new();
    let mut open = Vec::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let mut taken = c.len_utf8();
        let mut kept = ' ';
        match (open.last(), c) {
            (Some(Open::Template), '`') => _ = open.pop(),
            (Some(Open::Template), _) if rest.starts_with("${") => {
                open.push(Open::Bracket);
                taken = 2;
            }
            (Some(Open::Template), _) => {}
            _ if rest.starts_with("/*") => {
                open.push(Open::Comment);
                taken = 2;
            }
            (Some(Open::Comment), _) if rest.starts_with("*/") => {
                open.pop();
                taken = 2;
            }
            (Some(Open::Comment), _) => {}
            _ if rest.starts_with("//") => taken = rest.find('\n').unwrap_or(rest.len()),
            (_, '"' | '\'') => taken = quoted_length(rest, c),
            (_, '#') if raw_length(rest).is_some() => taken = raw_length(rest).unwrap_or(taken),
            (_, '`') => open.push(Open::Template),
            _ => {
                match c {
                    '(' | '[' | '{' => open.push(Open::Bracket),
                    ')' | ']' | '}' => _ = open.pop(),
                    _ => {}
                }
                kept = c;
            }
        }
        code.push(kept);
        rest = &rest[taken..];
    }
    (code, !open.is_empty())
}

/// The length of the literal that `text` begins with; the end of a line ends it too.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => _ = chars.next(),
            _ if c == quote || c == '\n' => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// The length of the `#"raw string"#` that `text` begins with, if it does.
fn raw_length(text: &str) -> Option<usize> {
    let hashes = &text[..text.len() - text.trim_start_matches('#').len()];
    let body = text[hashes.len()..].strip_prefix('"')?;
    Some(body.find(&format!("\"{hashes}"))? + 2 * (hashes.len() + 1))
}

/// Whether `code` leaves a bracket, a comment or a string in backticks open.
pub fn is_unfinished(code: &str) -> bool {
    scan(code).1
}

/// The names and keywords in `text`, in order.
pub fn names(text: &str) -> Vec<String> {
    let code = scan(text).0;
    let names = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    (names.filter(|name| !name.is_empty()).map(str::to_owned)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_brackets_in_code_keep_a_line_open() {
        for open in [
            "f(",
            "#{ a: [1,\n2]",
            "`a",
            "`${ f(1) ",
            "/* /* */",
            "{ '}' // }",
        ] {
            assert!(is_unfinished(open), "{open}");
        }
        for closed in [
            r#""(\"{""#,
            "'('",
            "1 // (",
            "`( ${ `[` }`",
            "#\"a\"(\"#",
            "f())",
            "\"(",
        ] {
            assert!(!is_unfinished(closed), "{closed}");
        }
    }

    #[test]
    fn names_come_from_code_alone() {
        assert_eq!(names("a /* b */ \"c\" `d ${e.f}` // g"), ["a", "e", "f"]);
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded_cases(512))]

        #[test]
        fn a_bracket_before_any_line_without_closers_stays_open(line in r##"[é"'`#$/*\\(\n]{0,12}"##) {
            let opened = format!("({line}");
            proptest::prop_assert!(is_unfinished(&opened));
        }
    }
}
