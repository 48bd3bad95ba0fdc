//! Reading a `games.toml` into the registry, with the line of every mistake.
//!
//! The document is walked by hand because a game's keys depend on its engine, which serde can
//! only express in ways that lose the positions.

use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use unicode_segmentation::UnicodeSegmentation;

use super::lists::PATH;
use super::plugins::is_game_name;
use super::{Base, Game, Registry, load_options};
use crate::engine::{Kind, OptionSpec, Options, Value, names, unknown};
use crate::error::{Error, Result};
use crate::prose::listed;
use crate::script::{Assignment, Preset, Purpose};
use crate::words::text::BUILT_IN;
use crate::words::{Language, LanguageRules};

/// The `games.toml` that is built into the program.
pub const BUILT_IN_FILE: &str = include_str!("../../games.toml");

/// In the order that they are read, since later ones refer to earlier ones.
const SECTIONS: [&str; 6] = [
    "languages",
    "dictionaries",
    "strategies",
    "pickers",
    "games",
    "settings",
];
const ABOUT: OptionSpec = OptionSpec::new("about", Kind::Text("description"), "");
const ENGINE: OptionSpec = OptionSpec::new("engine", Kind::Text("name"), "");

type Key<'a> = Spanned<DeString<'a>>;
type Item<'a> = Spanned<DeValue<'a>>;

impl Registry {
    /// Adds the `text` of a `games.toml`, which messages call `name`.
    pub fn read(&mut self, name: &str, text: &str, base: &Base) -> Result<()> {
        let source = Source { name, text, base };
        let document = DeTable::parse(text).map_err(|error| {
            let is_escape = ["escape", "unicode"]
                .iter()
                .any(|cause| error.message().contains(cause));
            let remedy = if text.contains(['“', '”']) {
                " Quotes must be straight ones: \"."
            } else if is_escape {
                " Put a path with backslashes in single quotes: 'C:\\words\\en.txt'."
            } else {
                ""
            };
            source.error(
                error.span().unwrap_or_default(),
                format!("This is not TOML: {}.{remedy}", error.message()),
            )
        })?;
        let sections = in_file_order(document.get_ref());
        if let Some((key, _)) = sections
            .iter()
            .find(|(key, _)| !SECTIONS.contains(&&**key.get_ref()))
        {
            return Err(source.error(key.span(), unknown("section", key.get_ref(), &SECTIONS)));
        }
        for section in SECTIONS {
            let Some(item) = document.get_ref().get(section) else {
                continue;
            };
            if section == "settings" {
                self.settings = source
                    .options(item, &super::settings::specs(), self)?
                    .over(&self.settings);
                continue;
            }
            for (key, item) in in_file_order(source.table(item)?) {
                let name = key.get_ref().to_lowercase();
                match section {
                    "languages" => _ = self.languages.insert(name, source.language(item, self)?),
                    "dictionaries" => {
                        _ = self
                            .dictionaries
                            .insert(name, source.dictionary(key, item, self)?)
                    }
                    "strategies" | "pickers" => {
                        let is_picker = section == "pickers";
                        let purpose = if is_picker {
                            Purpose::Picker
                        } else {
                            Purpose::Strategy
                        };
                        let preset = source.preset(item, self)?;
                        std::sync::Arc::make_mut(&mut self.presets).insert((purpose, name), preset);
                    }
                    _ => self.add_game(source.game(key, item, self)?),
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_game(&mut self, game: Game) {
        match self.games.iter_mut().find(|known| known.name == game.name) {
            Some(known) => *known = game,
            None => self.games.push(game),
        }
    }
}

fn in_file_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Key<'a>, &'t Item<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
    base: &'a Base,
}

impl Source<'_> {
    fn error(&self, span: Range<usize>, message: impl ToString) -> Error {
        Error::new(message.to_string()).at(self.place(span))
    }

    fn place(&self, span: Range<usize>) -> String {
        let before = self.text.bytes().take(span.start);
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        format!("{}:{line}", self.name)
    }

    fn table<'t, 'a>(&self, item: &'t Item<'a>) -> Result<&'t DeTable<'a>> {
        let refusal = || {
            self.error(
                item.span(),
                "A table belongs here, with a header such as [games.sixle].",
            )
        };
        item.get_ref().as_table().ok_or_else(refusal)
    }

    fn options(
        &self,
        item: &Item<'_>,
        specs: &[OptionSpec],
        registry: &Registry,
    ) -> Result<Options> {
        let mut options = Options::default();
        for (key, item) in in_file_order(self.table(item)?) {
            let Some(spec) = specs.iter().find(|spec| spec.is_called(key.get_ref())) else {
                let names: Vec<_> = specs.iter().map(|spec| spec.name).collect();
                return Err(self.error(key.span(), unknown("key", key.get_ref(), &names)));
            };
            let items = match item.get_ref() {
                DeValue::Array(items) if spec.repeats => &items[..],
                _ => std::slice::from_ref(item),
            };
            for item in items {
                let value = self
                    .value(item, spec, registry)
                    .map_err(|error| self.error(item.span(), error))?;
                options.add(spec.name, value);
            }
        }
        Ok(options)
    }

    fn value(&self, item: &Item<'_>, spec: &OptionSpec, registry: &Registry) -> Result<Value> {
        let text = match (item.get_ref(), &spec.kind) {
            (DeValue::Boolean(on), Kind::Flag) => on.to_string(),
            (DeValue::Integer(number), Kind::Number(_) | Kind::Choice(_) | Kind::Text(_)) => {
                let value = i64::from_str_radix(number.as_str(), number.radix());
                value.map_or_else(|_| number.to_string(), |value| value.to_string())
            }
            (DeValue::Datetime(date), Kind::Text(_)) => date.to_string(),
            (DeValue::String(text), kind) if !matches!(kind, Kind::Flag | Kind::Number(_)) => {
                text.to_string()
            }
            (other, kind) => {
                let (name, wanted, found) = (spec.name, kind.expectation(), other.type_str());
                return Err(Error::new(format!(
                    "`{name}` takes {wanted}, and this is of the type {found}."
                )));
            }
        };
        registry.check_name(&spec.kind, &text)?;
        let value = self.base.resolve(spec.parse(&text)?, &spec.kind, registry);
        // A copy of the built-in file goes on using the built-in lists and scripts that it names.
        let is_shipped = ["dictionaries/", "scripts/"]
            .iter()
            .any(|folder| text.starts_with(folder));
        let is_missing = spec.kind.may_be_path()
            && registry
                .platform
                .kind(Path::new(&value.to_string()))
                .is_none();
        Ok(
            match is_shipped && is_missing && BUILT_IN_FILE.contains(&format!("\"{text}\"")) {
                true => Value::Text(format!("{BUILT_IN}{text}")),
                false => value,
            },
        )
    }

    fn language(&self, item: &Item<'_>, registry: &Registry) -> Result<(String, LanguageRules)> {
        let groups =
            |name| OptionSpec::new(name, Kind::Text("list of letter groups"), "").repeated();
        let alphabet = OptionSpec::new("alphabet", Kind::Text("string of letters"), "");
        let specs = [
            ABOUT,
            alphabet,
            groups("same"),
            groups("case"),
            groups("split"),
            groups("joined"),
            groups("keyboard"),
        ];
        let table = self.options(item, &specs, registry)?;
        let pair = |text: &String| {
            match text.chars().collect::<Vec<_>>()[..] {
            [capital, small] if text.graphemes(true).count() == 2 => Ok((capital, small)),
            _ => Err(self.error(
                self.span_of(item, "case"),
                format!("`case` takes a capital followed by its small letter, such as \"Iı\", not `{text}`."),
            )),
        }
        };
        let case = table
            .texts("case")
            .iter()
            .map(pair)
            .collect::<Result<_>>()?;
        let refusal = |key: &str, wanted: &str, text: &str| {
            self.error(
                self.span_of(item, key),
                format!("`{key}` takes {wanted}, not `{text}`."),
            )
        };
        let small = |text: &String| Vec::from_iter(Language::default().lowercase(text).chars());
        let split = table
            .texts("split")
            .iter()
            .map(|text| match small(text)[..] {
                [whole, '=', first, second] => Ok((whole, [first, second])),
                _ => Err(refusal(
                    "split",
                    "a letter and the two that it is, such as \"œ=oe\"",
                    text,
                )),
            });
        let joined = table.texts("joined").iter().map(|text| {
            (small(text).try_into())
                .map_err(|_| refusal("joined", "two letters, such as \"ij\"", text))
        });
        let about = table.text(ABOUT.name).unwrap_or_default().to_owned();
        Ok((
            about,
            LanguageRules {
                alphabet: table.text("alphabet").unwrap_or_default().to_owned(),
                same: table.texts("same").to_vec(),
                case,
                split: split.collect::<Result<_>>()?,
                joined: joined.collect::<Result<_>>()?,
                keyboard: table.texts("keyboard").to_vec(),
            },
        ))
    }

    /// The values are checked when the script is used, since only it knows its options.
    fn preset(&self, item: &Item<'_>, registry: &Registry) -> Result<Preset> {
        let mut preset = Preset::default();
        for (key, item) in in_file_order(self.table(item)?) {
            let text = item
                .get_ref()
                .as_str()
                .unwrap_or(&self.text[item.span()])
                .to_owned();
            match key.get_ref().to_lowercase() {
                key if key == "script" => {
                    let script = self
                        .base
                        .resolve(Value::Text(text), &Kind::Script, registry);
                    preset.script = Some(script.to_string());
                }
                key => {
                    let (text, place) = (Some(text), Some(self.place(item.span())));
                    preset.values.push(Assignment { key, text, place });
                }
            }
        }
        Ok(preset)
    }

    fn dictionary(&self, key: &Key<'_>, item: &Item<'_>, registry: &Registry) -> Result<Options> {
        let specs = [
            &[OptionSpec::new(PATH, Kind::File, ""), ABOUT],
            load_options(),
        ]
        .concat();
        let options = self.options(item, &specs, registry)?;
        match registry.dictionaries.get(&key.get_ref().to_lowercase()) {
            _ if options.has(PATH) => Ok(options),
            Some(known) => Ok(options.over(known)),
            None => Err(self.error(
                key.span(),
                "A dictionary needs its file: add `path = \"words.txt\"`.",
            )),
        }
    }

    fn game(&self, key: &Key<'_>, item: &Item<'_>, registry: &Registry) -> Result<Game> {
        let name = key.get_ref().to_lowercase();
        if !is_game_name(&name) {
            return Err(self.error(
                key.span(),
                "A game's name is two or more letters, digits, `-` or `_`. Choose another.",
            ));
        }
        // With an engine and a script it is a whole game, and takes nothing from another of its name.
        let is_new = [ENGINE.name, "script"]
            .iter()
            .all(|key| item.get_ref().get(*key).is_some());
        let known = registry.find_game(&name).filter(|_| !is_new);
        let engines: Vec<_> = registry.engines.keys().collect();
        let engine = match (self.table(item)?.get(ENGINE.name), known) {
            (None, Some(known)) => &known.engine,
            (None, None) => {
                let choices = listed(&engines, "or");
                return Err(self.error(key.span(), format!("A game needs an `engine`: {choices}.")));
            }
            (Some(item), _) => {
                let engine = item.get_ref().as_str().unwrap_or(&self.text[item.span()]);
                let refusal = || self.error(item.span(), unknown("engine", engine, &engines));
                registry
                    .engines
                    .get(&engine.to_lowercase())
                    .ok_or_else(refusal)?
            }
        };
        let mut game = match known.filter(|known| std::sync::Arc::ptr_eq(&known.engine, engine)) {
            Some(known) => known.clone(),
            None => Game {
                name,
                about: String::new(),
                engine: engine.clone(),
                defaults: Options::default(),
            },
        };
        let mut specs = [vec![ENGINE, ABOUT], game.engine_specs()].concat();
        specs.retain(|spec| spec.name != names::ID);
        let is_known = |key: &Key<'_>| specs.iter().any(|spec| spec.is_called(key.get_ref()));
        // Asking a game for its own options may run its script, so that is done only for a key that needs it.
        if !self.table(item)?.keys().all(is_known) {
            let mut table = self.table(item)?.clone();
            self.table(item)?
                .keys()
                .filter(|key| !is_known(key))
                .for_each(|key| _ = table.remove(key));
            let known = self.options(
                &Spanned::new(item.span(), DeValue::Table(table)),
                &specs,
                registry,
            )?;
            let info = game
                .engine
                .check(&known.over(&game.defaults))
                .ok()
                .map(|()| game.info(&known));
            specs.splice(..0, info.transpose()?.unwrap_or_default().options);
        }
        let options = self.options(item, &specs, registry)?;
        game.about = options.text(ABOUT.name).map_or(game.about, str::to_owned);
        game.defaults = options
            .filtered(|key| key != ENGINE.name && key != ABOUT.name)
            .over(&game.defaults);
        let checked = game.engine.check(&game.defaults);
        checked.map_err(|objection| {
            self.error(self.span_of(item, objection.option), objection.message)
        })?;
        Ok(game)
    }

    /// Where `key` stands in the table `item`, or else where the table does.
    fn span_of(&self, item: &Item<'_>, key: &str) -> Range<usize> {
        item.get_ref().get(key).unwrap_or(item).span()
    }
}

/// The `text` of a `games.toml` with one setting changed, and all else as it was written.
pub fn with_setting(text: &str, key: &str, value: &Value) -> Result<String> {
    let broken = || Error::new("it is not valid any more; mend it first");
    let mut document: toml_edit::DocumentMut = text.parse().map_err(|_| broken())?;
    if !document.contains_key("settings") {
        // A comment at the end of the file stays where it is, above the new table.
        let mut above = document.trailing().as_str().unwrap_or_default().to_owned();
        above += match (
            text.trim().is_empty(),
            text.ends_with('\n') || above.is_empty(),
        ) {
            (true, _) => "",
            (false, true) => "\n",
            (false, false) => "\n\n",
        };
        let mut table = toml_edit::Table::new();
        table.decor_mut().set_prefix(above);
        document.set_trailing("");
        document.insert("settings", table.into());
    }
    let settings = &mut document["settings"];
    let mut value: toml_edit::Value = match value {
        Value::Flag(on) => (*on).into(),
        Value::Number(number) => i64::from(*number).into(),
        text => text.to_string().into(),
    };
    let settings = settings.as_table_like_mut().ok_or_else(broken)?;
    let item = settings.entry(key).or_insert(toml_edit::Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
    Ok(document.to_string())
}
