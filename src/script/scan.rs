//! What can be told of Rhai code without running it, even while it is unfinished.

/// What the scanner is inside of.
#[derive(Clone, Copy)]
enum Open {
    Bracket,
    Comment,
    /// A string or character in these quotes, which the end of a line ends too.
    Quotes(char),
    /// A `#"raw string"#`, with this many hashes.
    Raw(usize),
    /// A string in backticks, which may hold code.
    Template,
}

/// Follows brackets, comments and strings from line to line, and reads each line once.
#[derive(Default)]
pub struct Scanner(Vec<Open>);

impl Scanner {
    /// Reads on through `line`, and gives it without its comments and strings.
    pub fn add_line(&mut self, line: &str) -> String {
        let (open, line) = (&mut self.0, format!("{line}\n"));
        let (mut code, mut rest) = (String::new(), &*line);
        while let Some(c) = rest.chars().next() {
            let after = &rest[c.len_utf8()..];
            let hashes = after.len() - after.trim_start_matches('#').len();
            let mut kept = ' ';
            // How many more bytes go with this character. A run of hashes is read once.
            let mut skipped = if c == '#' { hashes } else { 0 };
            match (open.last().copied(), c) {
                (Some(Open::Quotes(_)), '\\') => skipped = after.ceil_char_boundary(1),
                (Some(Open::Quotes(quote)), _) if c == quote || c == '\n' => _ = open.pop(),
                (Some(Open::Raw(wanted)), '"') if hashes >= wanted => _ = open.pop(),
                (Some(Open::Template), '`') => _ = open.pop(),
                (Some(Open::Template), '$') if after.starts_with('{') => {
                    open.push(Open::Bracket);
                    skipped = 1;
                }
                (Some(Open::Quotes(_) | Open::Raw(_) | Open::Template), _) => {}
                (_, '/') if after.starts_with('*') => {
                    open.push(Open::Comment);
                    skipped = 1;
                }
                (Some(Open::Comment), '*') if after.starts_with('/') => {
                    open.pop();
                    skipped = 1;
                }
                (Some(Open::Comment), _) => {}
                (_, '/') if after.starts_with('/') => skipped = after.find('\n').unwrap_or(0),
                (_, '#') if after[hashes..].starts_with('"') => {
                    open.push(Open::Raw(hashes + 1));
                    skipped = hashes + 1;
                }
                (_, '"' | '\'') => open.push(Open::Quotes(c)),
                (_, '`') => open.push(Open::Template),
                (_, '(' | '[' | '{') => open.push(Open::Bracket),
                (_, ')' | ']' | '}') => _ = open.pop(),
                _ => kept = c,
            }
            code.push(kept);
            rest = &after[skipped..];
        }
        code
    }

    /// Whether the lines so far leave a bracket, a comment or a string of several lines open.
    pub fn is_unfinished(&self) -> bool {
        !self.0.is_empty()
    }
}

/// The names and keywords in `text`, in order.
pub fn names(text: &str) -> Vec<String> {
    let code = Scanner::default().add_line(text);
    let names = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    (names.filter(|name| !name.is_empty()).map(str::to_owned)).collect()
}

/// Whether `text` defines a function called `name`.
pub fn defines(text: &str, name: &str) -> bool {
    names(text).windows(2).any(|pair| pair == ["fn", name])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_unfinished(code: &str) -> bool {
        let mut scanner = Scanner::default();
        scanner.add_line(code);
        scanner.is_unfinished()
    }

    #[test]
    fn only_brackets_in_code_keep_a_line_open() {
        for open in [
            "f(",
            "#{ a: [1,\n2]",
            "`a",
            "`${ f(1) ",
            "/* /* */",
            "##\"a\"#",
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

        #[test]
        fn line_by_line_is_the_same_as_all_at_once(code in r##"[é"'`#$/*\\(){}\n]{0,16}"##) {
            let mut scanner = Scanner::default();
            code.split('\n').for_each(|line| _ = scanner.add_line(line));
            proptest::prop_assert_eq!(scanner.is_unfinished(), is_unfinished(&code));
        }
    }
}
