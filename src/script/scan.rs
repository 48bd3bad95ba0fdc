//! What Rhai's tokenizer tells of code without running it, even while it is unfinished.

use std::ops::Range;

use rhai::{Engine, InputStream, Position, Stmt, Token, TokenizeState, get_next_token};

/// What a piece of code is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Syntax {
    /// Such as `let`, `true` or `this`.
    Keyword,
    /// Of a variable, a function or a field.
    Name,
    /// Whole or not.
    Number,
    /// A string or a character, or a part of a string that holds code.
    Text,
    /// Of either kind.
    Comment,
    /// An operator, a bracket, or what Rhai cannot read.
    Symbol,
}

/// Code, and how many of its bytes the tokenizer has read.
struct Cursor<'a>(&'a str, usize);

impl InputStream for Cursor<'_> {
    fn unget(&mut self, c: char) {
        self.1 -= c.len_utf8();
    }

    fn get_next(&mut self) -> Option<char> {
        self.peek_next().inspect(|c| self.1 += c.len_utf8())
    }

    fn peek_next(&mut self) -> Option<char> {
        self.0[self.1..].chars().next()
    }
}

/// Follows brackets, comments and strings from line to line, and reads each line once.
#[derive(Default)]
pub struct Scanner {
    state: TokenizeState,
    /// For each open bracket, whether it is the `${` of a string.
    open: Vec<bool>,
}

impl Scanner {
    /// Reads on through `line`, and gives the bytes and the kind of each of its tokens.
    pub fn add_line(&mut self, line: &str) -> Vec<(Range<usize>, Syntax)> {
        let (mut cursor, mut tokens) = (Cursor(line, 0), Vec::new());
        let mut is_in_string = false;
        self.state.include_comments = true;
        while let rest @ [_, ..] = line[cursor.1..].trim_start().as_bytes() {
            let (token, _) = get_next_token(&mut cursor, &mut self.state, &mut Position::new(1, 0));
            let kind = match &token {
                Token::Identifier(_) => Syntax::Name,
                Token::IntegerConstant(_) | Token::FloatConstant(_) => Syntax::Number,
                Token::StringConstant(_) | Token::InterpolatedString(_) => Syntax::Text,
                Token::Comment(_) => Syntax::Comment,
                _ if b"\"'".contains(&rest[0]) => Syntax::Text,
                _ if rest[0].is_ascii_alphabetic() => Syntax::Keyword,
                _ => Syntax::Symbol,
            };
            tokens.push((cursor.1.min(line.len() - rest.len())..cursor.1, kind));
            match token {
                Token::LeftBrace | Token::MapStart => self.open.push(is_in_string),
                Token::LeftParen | Token::LeftBracket | Token::QuestionBracket => {
                    self.open.push(false)
                }
                Token::RightParen | Token::RightBracket | Token::RightBrace
                    if self.open.pop() == Some(true) =>
                {
                    self.state.is_within_text_terminated_by = Some("`".into());
                }
                // Rhai reserves these two, and each has a bracket in it.
                Token::Reserved(ref symbol) if **symbol == "(*" => self.open.push(false),
                Token::Reserved(ref symbol) if **symbol == "*)" => _ = self.open.pop(),
                _ => {}
            }
            is_in_string = matches!(token, Token::InterpolatedString(_));
        }
        tokens
    }

    /// Whether the lines so far leave a bracket, a comment or a string of several lines open.
    pub fn is_unfinished(&self) -> bool {
        let is_in_string = self.state.is_within_text_terminated_by.is_some();
        is_in_string || self.state.comment_level > 0 || !self.open.is_empty()
    }
}

/// The bytes and the kind of each token in `code`, which need not be valid.
pub fn tokens(code: &str) -> Vec<(Range<usize>, Syntax)> {
    Scanner::default().add_line(code)
}

/// The names and keywords in `code`, in order, each with the place of its first byte.
pub fn names(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let tokens = tokens(code).into_iter();
    let names = tokens.filter(|(_, kind)| matches!(kind, Syntax::Name | Syntax::Keyword));
    names.map(|(bytes, _)| (bytes.start, &code[bytes]))
}

/// The place of the `keyword` that declares `name` in `code`.
pub fn declaration(code: &str, keyword: &str, name: &str) -> Option<usize> {
    code.find(name)?;
    let names: Vec<_> = names(code).collect();
    let mut pairs = names.windows(2);
    pairs.find_map(|pair| (pair[0].1 == keyword && pair[1].1 == name).then_some(pair[0].0))
}

/// Whether `code` defines a function called `name`.
pub fn defines(code: &str, name: &str) -> bool {
    declaration(code, "fn", name).is_some()
}

/// Whether the last statement of `code` does something, as a program's does, and declares nothing.
pub fn ends_in_action(code: &str) -> bool {
    let code = Engine::new_raw()
        .set_max_expr_depths(128, 128)
        .compile(code);
    let declares = |last: &Stmt| {
        matches!(
            last,
            Stmt::Var(..) | Stmt::Import(..) | Stmt::Export(..) | Stmt::Noop(_)
        )
    };
    code.is_ok_and(|code| !code.statements().last().is_none_or(declares))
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
        let code = "a /* b */ \"c\" `d ${this.f} h` // g";
        assert_eq!(
            Vec::from_iter(names(code)),
            [(0, "a"), (19, "this"), (24, "f")]
        );
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded_cases(512))]

        #[test]
        fn a_bracket_before_any_line_without_closers_stays_open(line in r##"[é"'`#$/*\\(\n]{0,12}"##) {
            let opened = format!("({line}");
            proptest::prop_assert!(is_unfinished(&opened));
        }

        #[test]
        fn tokens_are_in_order_and_leave_out_only_spaces(code in r##"[é"'`#$/*\\(){}\n\u{a0} 1.ex-]{0,16}"##) {
            let mut end = 0;
            for (bytes, _) in tokens(&code) {
                proptest::prop_assert!(code[end..bytes.start].trim().is_empty());
                end = bytes.end;
            }
            proptest::prop_assert!(code[end..].trim().is_empty());
        }
    }
}
