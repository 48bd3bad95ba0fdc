//! Commands that change how the shell behaves.

use std::io::ErrorKind;
use std::path::Path;

use crate::config::{settings, with_setting};
use crate::engine::{Kind, OptionSpec, Options, Reply, Table, Value, unknown};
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

fn strategy(shell: &mut Context, call: &Call) -> Result<Reply> {
    let session = &mut shell.session;
    if let Some(name) = call.first() {
        let strategy = session.strategy(Some(name))?;
        session
            .settings
            .add(settings::STRATEGY, Value::Text(name.to_owned()));
        return Ok(Reply::default()
            .field("strategy", strategy.name())
            .text(format!("`hint` now asks {}.", strategy.name())));
    }
    let current = session
        .settings
        .text(settings::STRATEGY)
        .unwrap_or_default();
    let strategies = session.strategies();
    let names: Vec<_> = strategies.iter().map(|(name, _)| name.clone()).collect();
    Ok(Reply::default()
        .field("strategy", current)
        .field("strategies", names)
        .block(Table::block(
            &["Strategy", "Plays"],
            strategies
                .into_iter()
                .map(|(name, about)| vec![name, about]),
        ))
        .aside(format!(
            "`hint` asks {current}. `strategy NAME` changes that."
        )))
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
    if spec.kind == Kind::Strategy {
        shell.session.strategy(Some(&value.to_string()))?;
    }
    let mut reply = Reply::default()
        .field("key", spec.name)
        .field("value", &value)
        .text(format!("{key} is now {value}."));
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
    shell.session.settings.add(spec.name, value);
    Ok(reply)
}

fn listing(specs: &[OptionSpec], settings: &Options) -> Reply {
    let row = |spec: &OptionSpec| {
        vec![
            spec.name.to_owned(),
            settings
                .get(spec.name)
                .map(Value::to_string)
                .unwrap_or_default(),
            spec.help.to_owned(),
        ]
    };
    Reply::default()
        .field("settings", settings)
        .block(Table::block(
            &["Setting", "Value", ""],
            specs.iter().map(row),
        ))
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
