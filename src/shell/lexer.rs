//! Splitting a line into commands and words.
//!
//! Not a POSIX shell's rules: backslashes and apostrophes are ordinary, for paths and phrases.

use crate::error::{Result, fail};

/// Word processors turn `"` into any of these.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// One word of a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Without its quotes.
    pub text: String,
    /// Whether it began with a quote, which keeps it from being an option.
    pub quoted: bool,
    /// Where in the line it begins, in bytes.
    pub start: usize,
}

impl Token {
    /// A word that was not typed.
    pub fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            quoted: false,
            start: 0,
        }
    }
}

/// A line's commands, and whether its last quote is still open.
pub struct Scanned {
    /// Each command's words; a command may have none.
    pub commands: Vec<Vec<Token>>,
    /// Whether the line ends within a word.
    pub in_word: bool,
    /// Whether it ends within quotes.
    pub open_quote: bool,
}

/// The commands of `line`. One whose name `takes_rest` has the rest of the line as one word.
pub fn split(line: &str, takes_rest: impl Fn(&str) -> bool) -> Result<Vec<Vec<Token>>> {
    let scanned = scan(line, takes_rest);
    if scanned.open_quote {
        fail!("A quote is opened and never closed. Add the closing \".");
    }
    Ok(scanned
        .commands
        .into_iter()
        .filter(|words| !words.is_empty())
        .collect())
}

/// As [`split`], for a line that is still being typed.
pub fn scan(line: &str, takes_rest: impl Fn(&str) -> bool) -> Scanned {
    let mut commands = Vec::new();
    let mut words = Vec::new();
    let mut word: Option<Token> = None;
    let mut open_quote = false;
    let mut chars = line.char_indices().peekable();
    while let Some((at, c)) = chars.next() {
        let is_quote = QUOTES.contains(&c);
        let new_word = || Token {
            text: String::new(),
            quoted: is_quote,
            start: at,
        };
        if is_quote && !(open_quote && chars.next_if(|&(_, next)| next == c).is_some()) {
            open_quote = !open_quote;
            word.get_or_insert_with(new_word);
        } else if open_quote || !(c.is_whitespace() || c == ';' || (c == '#' && word.is_none())) {
            word.get_or_insert_with(new_word).text.push(c);
        } else {
            words.extend(word.take());
            match (c, &words[..]) {
                ('#', _) => break,
                (';', _) => commands.push(std::mem::take(&mut words)),
                (_, [name]) if takes_rest(&name.text) => {
                    let rest = line[at..].trim();
                    words.extend((!rest.is_empty()).then(|| Token {
                        text: rest.to_owned(),
                        quoted: true,
                        start: at,
                    }));
                    break;
                }
                _ => {}
            }
        }
    }
    let in_word = word.is_some();
    words.extend(word);
    commands.push(words);
    Scanned {
        commands,
        in_word,
        open_quote,
    }
}

/// Where the word ends that begins at `start` of `line`.
pub fn word_end(line: &str, start: usize) -> usize {
    let mut open_quote = false;
    let length = line[start..].find(|c: char| {
        open_quote ^= QUOTES.contains(&c);
        !open_quote && (c.is_whitespace() || c == ';')
    });
    length.map_or(line.len(), |length| start + length)
}

/// `text` written so that it is read back as one word.
pub fn quote(text: &str) -> String {
    let is_special = |c: char| c.is_whitespace() || c == ';' || QUOTES.contains(&c);
    if !text.is_empty()
        && !text.starts_with(['#', '$', '-', '–', '—'])
        && !text.contains(is_special)
    {
        return text.to_owned();
    }
    let doubled = |c| std::iter::repeat_n(c, if QUOTES.contains(&c) { 2 } else { 1 });
    format!("\"{}\"", text.chars().flat_map(doubled).collect::<String>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(line: &str) -> Vec<Vec<String>> {
        let commands = split(line, |name| name == "eval").unwrap();
        commands
            .into_iter()
            .map(|words| words.into_iter().map(|word| word.text).collect())
            .collect()
    }

    #[test]
    fn only_semicolons_comments_and_double_quotes_are_special() {
        assert_eq!(
            words(r"load C:\words\en.txt;; why don't # it's c#"),
            [[r"load", r"C:\words\en.txt"], ["why", "don't"]]
        );
        assert_eq!(
            words("go --word “It’s time; #1” c#"),
            [["go", "--word", "It’s time; #1", "c#"]]
        );
        assert_eq!(
            words("board; eval let a = #{}; \"a"),
            [vec!["board"], vec!["eval", "let a = #{}; \"a"]]
        );
        assert!(split("load \"my words", |_| false).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(512))]

        #[test]
        fn quoted_words_are_read_back(texts in prop::collection::vec("([ \";#“”\\\\'-]|\\PC){0,6}", 1..4)) {
            let line = texts.iter().map(|text| quote(text)).collect::<Vec<_>>().join(" ");
            prop_assert_eq!(words(&line), [texts]);
        }

        #[test]
        fn every_word_of_any_line_starts_within_it(line in "(eval|[ \";#“]|.){0,16}") {
            let scanned = scan(&line, |name| name == "eval");
            prop_assert!(scanned.commands.iter().flatten().all(|word| line.is_char_boundary(word.start)));
        }
    }
}
