//! Keeping secrets that were typed out of the history and off the screen.

use super::call::option_name;
use super::command::Subject;
use super::commands::{self, ANAGRAM, GRID, PLAY, REVIEW};
use super::dispatch::identify;
use super::lexer::{self, Token};
use crate::config::Registry;
use crate::engine::{Kind, OptionSpec, did_you_mean, names};

/// `line` with stars from the first word on that is a secret, or may be one.
pub fn without_secrets(line: &str, registry: &Registry) -> Option<String> {
    let commands = lexer::scan(line, commands::takes_rest).commands;
    let secret = commands
        .iter()
        .find_map(|words| secret_among(words, registry))?;
    let option = option_name(secret).map(|name| format!("--{} ", bare(name)));
    Some(format!(
        "{}{}***",
        &line[..secret.start],
        option.unwrap_or_default()
    ))
}

/// Whether `line` has Rhai that spells a secret out. Such a line can be recalled, but is not stored.
pub fn has_secret_in_code(line: &str) -> bool {
    let commands = lexer::scan(line, commands::takes_rest).commands;
    let code = commands.last().filter(|words| {
        words
            .first()
            .is_some_and(|name| commands::takes_rest(&name.text))
    });
    let code = code.and_then(|words| words.get(1));
    let code = code.map(|code| code.text.replace(char::is_whitespace, ""));
    code.is_some_and(|code| {
        ["--word", "word:\"", "word:[", "word\":"]
            .iter()
            .any(|sign| code.contains(sign))
    })
}

/// An option's name without the value that is attached to it.
fn bare(name: &str) -> String {
    name.split('=').next().unwrap_or_default().to_lowercase()
}

/// The first of one command's `words` that gives a secret.
fn secret_among<'w>(words: &'w [Token], registry: &Registry) -> Option<&'w Token> {
    let (specs, rest, begins) = match identify(words, registry) {
        // A review or a friend's grid is of a game that is over, and an anagram's `--words` is no slip.
        Some((command, ..)) if [REVIEW.name, GRID.name, ANAGRAM.name].contains(&command.name) => {
            return None;
        }
        Some((command, game, rest)) => {
            let begins = matches!(command.subject, Subject::GameBefore | Subject::GameAlone);
            let of_game = game.map_or_else(OptionSpec::common, |game| game.specs());
            // A game's name before one word may be a guess with its feedback, or a mistyped verb.
            let rest = match rest {
                [word, rest @ ..]
                    if command.subject == Subject::GameAlone && option_name(word).is_none() =>
                {
                    rest
                }
                rest => rest,
            };
            (
                [command.options, &of_game].concat(),
                rest,
                begins || command.name == PLAY.name,
            )
        }
        // A game's name may be mistyped.
        None => match words {
            [_, verb, rest @ ..] if verb.text.eq_ignore_ascii_case("start") => {
                (OptionSpec::common(), rest, true)
            }
            _ => (Vec::new(), words, false),
        },
    };
    // A slip such as `--wrod` gives a secret just the same.
    let is_word =
        |name: &str| strsim::osa_distance(name, names::WORD) <= 1 || names::WORD.starts_with(name);
    let mut rest = rest.iter().peekable();
    while let Some(word) = rest.next() {
        let Some(name) = option_name(word).map(bare) else {
            match begins {
                true => return Some(word),
                false => continue,
            }
        };
        let known = (specs.iter().find(|spec| spec.is_called(&name))).or_else(|| {
            let meant = did_you_mean(&name, specs.iter().map(|spec| spec.name))?;
            specs.iter().find(|spec| spec.name == meant)
        });
        let is_attached = word.text.contains('=');
        let has_value = is_attached || rest.peek().is_some_and(|next| option_name(next).is_none());
        match known {
            Some(spec) if spec.name == names::WORD => return Some(word),
            None if is_word(&name) => return Some(word),
            // `--human` asks for the secret, and a player may not wait to be asked.
            Some(spec) if spec.name == names::HUMAN && has_value => return Some(word),
            None if begins && has_value => return Some(word),
            // A path may have spaces without quotes.
            Some(spec) if spec.kind.may_be_path() => {
                while rest.next_if(|next| option_name(next).is_none()).is_some() {}
            }
            Some(spec) if spec.kind != Kind::Flag && has_value && !is_attached => _ = rest.next(),
            _ => {}
        }
    }
    None
}
