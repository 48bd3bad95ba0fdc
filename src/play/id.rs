//! Game IDs: a whole puzzle in a few characters that do not show its secret.
//!
//! An ID holds the secrets themselves, not a place in a list, so it outlives changes to the
//! dictionary. It is scrambled against a glance, not encrypted. Saved games and command files
//! hold IDs, so the format can only grow, by a new [`VERSION`].

use super::deal::{Deal, stem};
use crate::engine::{Engine, Info, Kind, OptionSpec, Options, Random, Setup, Value, names};
use crate::error::{Error, Result, fail};
use crate::hash::stable_hash;

/// Crockford's base 32, which has no look-alikes.
const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const VERSION: u8 = 1;
const CHECK_DIGITS: usize = 4;

// Symbols 0 to 25 are the letters a to z.
const NEXT_FIELD: u8 = 26;
const SPACE: u8 = 27;
/// Any other byte follows, as two symbols.
const ESCAPE: u8 = 28;
/// The fields after this are options and not secrets.
const OPTIONS: u8 = 29;
/// The field after this is the outline of a game without secrets.
const OUTLINE: u8 = 30;

/// Among the options of an ID: the mark of the word list that its puzzle depends on.
const LIST: &str = "list";

/// Among the options of an ID: the mark of the script, in a game that is named by its file.
const SCRIPT: &str = "script";

/// What an ID stands for.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct GameId {
    secrets: Vec<String>,
    outline: Option<String>,
    /// The rules that differ from the game's defaults, as names and values.
    options: Vec<(String, String)>,
}

impl GameId {
    /// The ID of a game that the shell has dealt.
    pub fn of(setup: &Setup, deal: &Deal) -> String {
        let is_rule =
            |name: &str| rule_specs(&*setup.engine, &setup.info).any(|spec| spec.name == name);
        let mut options = setup.given.filtered(is_rule);
        if let Some(code) = setup.language().code() {
            options.add(names::LANGUAGE, Value::Text(code.to_owned()));
        }
        if let Some(mark) = &setup.list_mark {
            options.add(LIST, Value::Text(mark.clone()));
        }
        if let Some(mark) = setup
            .script_mark()
            .filter(|_| stem(&setup.game) != setup.game)
        {
            options.add(SCRIPT, Value::Text(mark));
        }
        Self {
            secrets: deal.secrets.clone(),
            outline: deal.secrets.is_empty().then(|| deal.outline.clone()),
            options: options
                .iter()
                .map(|(name, value)| (name.to_owned(), value.to_string()))
                .collect(),
        }
        .encode(&setup.game)
    }

    /// Reads an ID of `game`.
    pub fn read(id: &str, game: &str) -> Result<Self> {
        Self::decode(id, game).ok_or_else(|| {
            Error::new(format!(
                "`{id}` is not an ID of {game}. Check it for typos, and which game it came from."
            ))
        })
    }

    /// Whether two IDs of `game` have the same secrets, whatever their rules.
    pub fn have_one_puzzle(ids: [&str; 2], game: &str) -> bool {
        let [one, other] = ids.map(|id| Self::decode(id, game).map(|id| (id.secrets, id.outline)));
        one.is_some() && one == other
    }

    /// The rules that the ID sets. It can name no file.
    pub fn options(&self, engine: &dyn Engine, info: &Info) -> Result<Options> {
        let mut options = Options::default();
        for (name, value) in self
            .options
            .iter()
            .filter(|(name, _)| name != LIST && name != SCRIPT)
        {
            let Some(spec) = rule_specs(engine, info).find(|spec| spec.name == name) else {
                fail!("This ID sets `{name}`, which the game lacks here. Update wordsh.");
            };
            options.add(name, spec.parse(value)?);
        }
        Ok(options)
    }

    /// The mark of the word list that it was dealt from; see [`Setup::list_mark`].
    pub fn list_mark(&self) -> Option<&str> {
        let mark = self.options.iter().find(|(name, _)| name == LIST);
        mark.map(|(_, mark)| &**mark)
    }

    /// The mark of the script that it was dealt by; see [`Setup::script_mark`].
    pub fn script_mark(&self) -> Option<&str> {
        let mark = self.options.iter().find(|(name, _)| name == SCRIPT);
        mark.map(|(_, mark)| &**mark)
    }

    /// The deal that the ID holds.
    pub fn deal(self, setup: &Setup) -> Result<Deal> {
        match self.outline {
            Some(outline) => Ok(Deal {
                secrets: Vec::new(),
                outline,
            }),
            None => Deal::new(setup, self.secrets, &mut Random::new(0)),
        }
    }

    fn encode(&self, game: &str) -> String {
        let mut symbols = spell(self.secrets.iter());
        if let Some(outline) = &self.outline {
            symbols.push(OUTLINE);
            symbols.extend(spell([outline].into_iter()));
        }
        if !self.options.is_empty() {
            symbols.push(OPTIONS);
            symbols.extend(spell(
                self.options.iter().flat_map(|(name, value)| [name, value]),
            ));
        }
        let check = checksum(&symbols, game);
        let digits = check.into_iter().chain(scramble(&symbols, check));
        digits
            .map(|digit| char::from(DIGITS[usize::from(digit)]))
            .collect()
    }

    fn decode(id: &str, game: &str) -> Option<Self> {
        let digit = |c: char| {
            let c = match c.to_ascii_lowercase() {
                'o' => '0',
                'i' | 'l' => '1',
                other => other,
            };
            DIGITS
                .iter()
                .position(|&digit| char::from(digit) == c)
                .map(|at| at as u8)
        };
        let digits: Vec<u8> = id.chars().map(digit).collect::<Option<_>>()?;
        let (&check, scrambled) = digits.split_first_chunk()?;
        let symbols: Vec<u8> = scramble(scrambled, check).collect();
        if checksum(&symbols, game) != check {
            return None;
        }
        let mut fields = vec![(NEXT_FIELD, Vec::new())];
        let mut section = NEXT_FIELD;
        let mut symbols = symbols.into_iter();
        while let Some(symbol) = symbols.next() {
            let byte = match symbol {
                0..=25 => b'a' + symbol,
                SPACE => b' ',
                ESCAPE => (symbols.next()? & 15) << 4 | symbols.next()? & 15,
                _ => {
                    section = if symbol == NEXT_FIELD {
                        section
                    } else {
                        symbol
                    };
                    fields.push((section, Vec::new()));
                    continue;
                }
            };
            fields.last_mut()?.1.push(byte);
        }
        let texts = |wanted| -> Option<Vec<String>> {
            let fields = fields.iter().filter(|field| field.0 == wanted);
            fields
                .map(|field| String::from_utf8(field.1.clone()).ok())
                .collect()
        };
        let options = texts(OPTIONS)?;
        Some(Self {
            secrets: texts(NEXT_FIELD)?
                .into_iter()
                .filter(|text| !text.is_empty())
                .collect(),
            outline: texts(OUTLINE)?.pop(),
            options: options
                .chunks_exact(2)
                .map(|pair| (pair[0].clone(), pair[1].clone()))
                .collect(),
        })
    }
}

/// The options that change the rules, as against those that name a file or a secret.
fn rule_specs(engine: &dyn Engine, info: &Info) -> impl Iterator<Item = OptionSpec> {
    let rules = engine.options().into_iter().filter(|spec| {
        matches!(spec.kind, Kind::Flag | Kind::Number(_) | Kind::Choice(_))
            && spec.name != names::HUMAN
    });
    info.options
        .clone()
        .into_iter()
        .chain(rules)
        .chain([OptionSpec::new(names::LANGUAGE, Kind::Language, "")])
}

fn spell<'a>(fields: impl Iterator<Item = &'a String>) -> Vec<u8> {
    let symbols = |byte: u8| match byte {
        b'a'..=b'z' => vec![byte - b'a'],
        b' ' => vec![SPACE],
        _ => vec![ESCAPE, byte >> 4, byte & 15],
    };
    let fields: Vec<Vec<u8>> = fields
        .map(|field| field.bytes().flat_map(symbols).collect())
        .collect();
    fields.join(&NEXT_FIELD)
}

fn checksum(symbols: &[u8], game: &str) -> [u8; CHECK_DIGITS] {
    let mut random = Random::new(stable_hash(
        [&[VERSION], stem(game).as_bytes(), symbols].concat(),
    ));
    [(); CHECK_DIGITS].map(|()| random.below(32) as u8)
}

/// Its own inverse. Keyed by the checksum, so that similar secrets get unlike IDs.
fn scramble(symbols: &[u8], check: [u8; CHECK_DIGITS]) -> impl Iterator<Item = u8> {
    let mut random = Random::new(stable_hash(check));
    symbols
        .iter()
        .map(move |symbol| symbol ^ random.below(32) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_holds_any_text_and_belongs_to_one_game() {
        let with_secrets = GameId {
            secrets: vec!["It's 5 o'clock!".to_owned(), "kılıç".to_owned()],
            outline: None,
            options: vec![("guesses".to_owned(), "12".to_owned())],
        };
        let without = GameId {
            outline: Some(String::new()),
            ..GameId::default()
        };
        for puzzle in [with_secrets, without] {
            let id = puzzle.encode("wordle");
            assert_eq!(GameId::decode(&id.to_uppercase(), "wordle"), Some(puzzle));
            assert_eq!(GameId::decode(&id, "dordle"), None);
            assert_eq!(GameId::decode(&id[1..], "wordle"), None);
        }
    }
}
