//! Commands that change how the shell behaves.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::config::{settings, with_setting};
use crate::engine::{Block, Kind, Note, OptionSpec, Options, Reply, Report, Table, Value, unknown};
use crate::error::{Error, Result, fail};
use crate::platform::Platform;
use crate::shell::command::{Argument, Call, Command, Need};
use crate::shell::context::Context;
use crate::shell::event::Origin;
use crate::store::Store;
use crate::words::text;

pub static SET: Command = Command {
    summary: "List the settings, or change one",
    details: "A change typed at the prompt is also written to your games.toml, so it lasts.",
    arguments: &[
        Argument(Kind::Setting, Need::Optional),
        Argument(Kind::Text("VALUE"), Need::Optional),
    ],
    examples: &["set", "set palette high-contrast", "set gallows gentle"],
    ..Command::new("set", set)
};

pub static STRATEGY: Command = Command {
    summary: "List the strategies, or set the one that `hint` uses",
    details: "A strategy is a built-in one, a script's name or path, or a JSON tree that `solve` wrote. \
              The choice holds until the shell ends; `set strategy` makes it last.",
    arguments: &[Argument(Kind::Strategy, Need::Optional)],
    examples: &["strategy", "strategy minimax"],
    ..Command::new("strategy", strategy)
};

/// The strategy that `hint` asks.
#[derive(Serialize)]
struct Chosen {
    strategy: String,
}

impl Report for Chosen {
    fn blocks(&self) -> Vec<Block> {
        vec![Block::text(format!("`hint` now asks {}.", self.strategy))]
    }
}

/// The strategies that have names.
#[derive(Serialize)]
struct Strategies {
    strategy: String,
    strategies: Vec<String>,
    /// What each plays.
    #[serde(skip)]
    about: Vec<String>,
}

impl Report for Strategies {
    fn blocks(&self) -> Vec<Block> {
        let rows = self.strategies.iter().zip(&self.about);
        let rows = rows.map(|(name, about)| vec![name.clone(), about.clone()]);
        let asked = format!(
            "`hint` asks {}. `strategy NAME` changes that.",
            self.strategy
        );
        vec![
            Table::block(&["Strategy", "Plays"], rows),
            Block::faint(asked),
        ]
    }
}

fn strategy(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &mut shell.session;
    if let Some(name) = call.first() {
        let strategy = session.strategy(Some(name))?.name().to_owned();
        (session.settings).add(settings::STRATEGY, Value::Text(name.to_owned()));
        return Ok(Chosen { strategy }.into());
    }
    let (strategies, about) = session.strategies().into_iter().unzip();
    let strategy = session.settings.text(settings::STRATEGY);
    Ok(Reply::of(Strategies {
        strategy: strategy.unwrap_or_default().to_owned(),
        strategies,
        about,
    }))
}

/// A setting that has been changed.
#[derive(Serialize)]
struct Changed {
    key: &'static str,
    value: Value,
}

impl Report for Changed {
    fn blocks(&self) -> Vec<Block> {
        vec![Block::text(format!("{} is now {}.", self.key, self.value))]
    }
}

fn set(shell: &mut Context, call: &Call) -> Result<Reply> {
    let mut specs = settings::specs();
    let Some(key) = call.first().map(str::to_lowercase) else {
        return Ok(listing(&specs, &shell.session.settings));
    };
    let names: Vec<_> = specs.iter().map(|spec| spec.name).collect();
    specs.retain(|spec| spec.name == key);
    let spec = specs
        .first()
        .ok_or_else(|| unknown("setting", &key, &names))?;
    let Some(text) = call.arguments.get(1) else {
        return Ok(listing(&specs, &shell.session.settings)
            .aside(format!("It takes {}.", spec.kind.expectation())));
    };
    if shell.origin == Origin::Script {
        fail!(
            "A script cannot change settings, its own limits among them. Type `set` at the prompt."
        );
    }
    let registry = &shell.session.registry;
    registry.check_name(&spec.kind, text)?;
    let value = shell.base.resolve(spec.parse(text)?, &spec.kind, registry);
    if spec.kind == Kind::Language {
        shell.session.dictionary_of(text)?;
    }
    if spec.kind == Kind::Strategy {
        shell.session.strategy(Some(&value.to_string()))?;
    }
    let mut reply = Reply::of(Changed {
        key: spec.name,
        value: value.clone(),
    });
    if let (Kind::Language, Some(list)) = (&spec.kind, &shell.session.words) {
        let (loaded, own) = (list.words.name(), shell.session.dictionary_of(text)?);
        let note = format!("Games keep the loaded list, {loaded}. To leave it, type `load {own}`.");
        reply = reply.and((list.name != own).then(|| Note::faint(note)));
    }
    if let Some(file) = shell
        .run_options
        .settings_file
        .as_ref()
        .filter(|_| shell.origin.is_person())
    {
        let lasting = registry
            .absolute()
            .resolve(value.clone(), &spec.kind, registry);
        let failure = write_setting(
            &*registry.platform,
            file,
            spec.name,
            &lasting,
            &shell.keeper.store,
        )
        .err();
        reply = reply.warning(failure.map(|cause| {
            format!(
                "The change ends with this shell, since {} cannot be written: {cause}.",
                file.display()
            )
        }));
    }
    if shell.origin.is_person() {
        (Arc::make_mut(&mut shell.session.registry).settings).add(spec.name, value.clone());
    }
    shell.session.settings.add(spec.name, value);
    Ok(reply)
}

/// The settings, of which those in `shown` are shown.
#[derive(Serialize)]
struct Settings {
    settings: Options,
    #[serde(skip)]
    shown: Vec<OptionSpec>,
}

impl Report for Settings {
    fn blocks(&self) -> Vec<Block> {
        let row = |spec: &OptionSpec| {
            let value = self.settings.get(spec.name).map(Value::to_string);
            vec![
                spec.name.to_owned(),
                value.unwrap_or_default(),
                spec.help.to_owned(),
            ]
        };
        vec![Table::block(
            &["Setting", "Value", ""],
            self.shown.iter().map(row),
        )]
    }
}

fn listing(specs: &[OptionSpec], settings: &Options) -> Reply {
    let (settings, shown) = (settings.clone(), specs.to_vec());
    Settings { settings, shown }.into()
}

fn write_setting(
    platform: &dyn Platform,
    file: &Path,
    key: &str,
    value: &Value,
    store: &Store,
) -> Result<()> {
    let failure = |cause: std::io::Error| Error::new(cause.to_string());
    // Where no lock can be made, the setting is still worth writing.
    let _lock = match store.lock() {
        Err(cause) if cause.kind() == ErrorKind::Interrupted => return Err(failure(cause)),
        lock => lock,
    };
    let (old, bytes) = match platform.kind(file).is_some() {
        true => (
            text::read(platform, file)?,
            platform.read(file, u64::MAX).map_err(failure)?,
        ),
        false => Default::default(),
    };
    let mut new = with_setting(&old, key, value)?;
    if bytes.contains(&b'\r') {
        new = new.replace('\n', "\r\n");
    }
    if encoding_rs::Encoding::for_bom(&bytes).is_some() {
        new.insert(0, '\u{feff}');
    }
    (file
        .parent()
        .map_or(Ok(()), |folder| platform.create_folder(folder)))
    .map_err(failure)?;
    platform.write(file, new.as_bytes()).map_err(failure)
}
