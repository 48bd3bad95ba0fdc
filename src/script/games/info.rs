//! The map that a game's `info` returns: its keys, and what each may be.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::engine::{
    self, Colour, Counter, Kind, Marks, OptionSpec, Options, ShareStyle, TileKind, names, unknown,
};
use crate::error::{Error, Result, fail};
use crate::script::api::colour;
use crate::script::source::{Script, is_path};

/// The keys of [`InfoMap`].
const INFO_KEYS: [&str; 15] = [
    "about", "players", "tiles", "counts", "pegs", "guesses", "common", "secret", "letters",
    "options", "unlisted", "colours", "share", "test", "paper",
];

/// What `info` returns.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map")]
pub struct InfoMap {
    pub about: Option<String>,
    pub players: Option<u32>,
    tiles: Option<Value>,
    counts: Option<Vec<String>>,
    pegs: Option<Vec<String>>,
    pub guesses: Option<u32>,
    pub common: bool,
    pub secret: bool,
    pub letters: bool,
    pub unlisted: bool,
    pub test: bool,
    pub paper: Option<String>,
    /// The colour of each count, where it is not the one that its name gives.
    colours: Vec<String>,
    pub share: ShareStyle,
    pub options: BTreeMap<String, ToldOption>,
    /// Defaults for the options that every such game has, as in `games.toml`.
    #[serde(flatten)]
    pub defaults: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a map with `key`, `colour` and `meaning`"
)]
struct InfoTile {
    key: char,
    #[serde(alias = "color")]
    colour: String,
    meaning: String,
    sign: Option<char>,
}

/// An option that a game declares.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with `help`")]
pub struct ToldOption {
    #[serde(default)]
    help: String,
    #[serde(rename = "value")]
    default: Option<Value>,
    min: Option<u32>,
    max: Option<u32>,
    choices: Option<Vec<String>>,
    alias: Option<String>,
}

/// The default that `info` gives under `key`. A file that it names lies beside the `script`.
pub fn default_of(
    key: &str,
    value: &Value,
    specs: &[OptionSpec],
    script: &Script,
) -> Result<(&'static str, engine::Value)> {
    let Some(spec) = specs.iter().find(|spec| spec.is_called(key)) else {
        let keys = Vec::from_iter(
            INFO_KEYS
                .into_iter()
                .chain(specs.iter().map(|spec| spec.name)),
        );
        return Err(unknown("key", key, &keys));
    };
    let mut text = value.as_str().map_or(value.to_string(), str::to_owned);
    if spec.kind.may_be_path() && (spec.kind == Kind::File || is_path(&text)) {
        if text.contains(['/', '\\', ':']) || text == ".." {
            fail!("`{key}` names a file in the script's own folder, without a path.");
        }
        text = Path::new(&script.path)
            .with_file_name(text)
            .to_string_lossy()
            .into_owned();
    }
    Ok((spec.name, spec.parse(&text)?))
}

impl InfoMap {
    /// The marks of a guessing game, if it names them.
    pub fn marks(&self) -> Result<Option<Marks>> {
        Ok(Some(match (&self.tiles, &self.counts, &self.pegs) {
            (None, None, None) => return Ok(None),
            (Some(tiles), None, None) if tiles == "wordle" => Marks::wordle(),
            (Some(tiles), None, None) => Marks::Tiles(kinds(tiles)?),
            (None, Some(names), None) if !names.is_empty() => {
                Marks::Counts(counters(names, &self.colours)?)
            }
            (None, None, Some(names)) if !names.is_empty() => {
                Marks::Pegs(counters(names, &self.colours)?)
            }
            _ => fail!("give just one of `tiles`, `counts` and `pegs`, with something in it."),
        }))
    }
}

fn kinds(tiles: &Value) -> Result<Vec<TileKind>> {
    let tiles = Vec::<InfoTile>::deserialize(tiles);
    let tiles = tiles.map_err(|cause| {
        Error::new(format!(
            "`tiles` is \"wordle\" or an array of kinds of tile ({cause})."
        ))
    })?;
    let mut kinds = Vec::<TileKind>::new();
    for InfoTile {
        key,
        colour: name,
        meaning,
        sign,
    } in tiles
    {
        let kind = TileKind {
            sign: sign.unwrap_or(key),
            ..TileKind::new(key, colour(&name)?, &meaning)
        };
        let is_typable =
            |c: char| !c.is_whitespace() && !c.is_uppercase() && !",/;:#\"'".contains(c);
        let is_taken = |c| kinds.iter().any(|other| other.key == c || other.sign == c);
        if [kind.key, kind.sign]
            .into_iter()
            .any(|c| !is_typable(c) || is_taken(c))
            || kinds.iter().any(|other| other.colour == kind.colour)
        {
            fail!(
                "each kind of tile needs a colour of its own, and a small letter or a sign of its own as its key."
            );
        }
        kinds.push(kind);
    }
    if kinds.len() < 2 {
        fail!("`tiles` needs two kinds or more.");
    }
    Ok(kinds)
}

/// A name is a colour, a noun that takes an s, or `one/many`.
fn counters(names: &[String], colours: &[String]) -> Result<Vec<Counter>> {
    if names
        .iter()
        .any(|name| name.contains(|c: char| c.is_ascii_digit()))
    {
        fail!("what is counted has no digits in its name.");
    }
    let usual = Colour::ALL.into_iter().map(|row| row.0).cycle();
    let counter = |(name, usual): (&String, Colour)| {
        let (one, many) = match (name.split_once('/'), Colour::named(name)) {
            (Some((one, many)), _) => (one.to_owned(), many.to_owned()),
            (None, None) if !name.is_empty() => (name.clone(), format!("{name}s")),
            (None, _) => (name.clone(), name.clone()),
        };
        Counter {
            one,
            many,
            colour: Colour::named(name).unwrap_or(usual),
        }
    };
    let mut counters = Vec::from_iter(names.iter().zip(usual).map(counter));
    for (counter, name) in counters.iter_mut().zip(colours) {
        counter.colour = colour(name)?;
    }
    Ok(counters)
}

impl ToldOption {
    /// Its declaration; its default goes into `defaults`.
    pub fn spec(&self, name: &str, defaults: &mut Options) -> Result<OptionSpec> {
        let is_taken = names::SECRET_SOURCES.contains(&name)
            || [names::DICTIONARY, names::LANGUAGE, "script"].contains(&name);
        if is_taken || name.len() < 3 || !name.chars().all(|c| c.is_lowercase() || c == '-') {
            fail!(
                "an option cannot be called `{name}`. Choose three or more small letters that no other option has."
            );
        }
        // Declarations last as long as the program, and a script is read again only after an edit.
        let lasting = |text: &str| -> &'static str { text.to_owned().leak() };
        let kind = match (&self.choices, &self.default) {
            (Some(choices), _) => Kind::Choice(
                Vec::from_iter(choices.iter().map(|choice| lasting(&choice.to_lowercase()))).leak(),
            ),
            (None, Some(Value::Bool(_))) => Kind::Flag,
            (None, default)
                if self.min.or(self.max).is_some() || matches!(default, Some(Value::Number(_))) =>
            {
                Kind::Number(self.min.unwrap_or(0)..=self.max.unwrap_or(u32::MAX))
            }
            (None, _) => Kind::Text("TEXT"),
        };
        let spec = OptionSpec {
            alias: self.alias.as_deref().map(lasting),
            ..OptionSpec::new(lasting(name), kind, lasting(&self.help))
        };
        if let Some(default) = &self.default {
            defaults.add(
                name,
                spec.parse(&default.as_str().map_or(default.to_string(), str::to_owned))?,
            );
        }
        Ok(spec)
    }
}
