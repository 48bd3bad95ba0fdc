//! Paths as users write them: with `~`, and relative to the file that holds them.

use std::path::{Path, PathBuf};

use super::Registry;
use crate::engine::{Kind, OptionSpec, Options, Value};
use crate::script::split_options;
use crate::words::text::{BUILT_IN, STANDARD_INPUT};

/// What a relative path is relative to.
#[derive(Clone, Debug)]
pub enum Base {
    /// The files inside the program.
    BuiltIn,
    /// A folder; the empty path is the current one. A file in it wins over a built-in list.
    Folder(PathBuf),
    /// The current folder, for values in which names and paths have been told apart already.
    Absolute(PathBuf),
}

impl Base {
    /// The current folder.
    pub fn here() -> Self {
        Self::Folder(PathBuf::new())
    }

    /// The folder that holds `file`.
    pub fn beside(file: &Path) -> Self {
        Self::Folder(file.parent().unwrap_or(Path::new("")).to_owned())
    }

    /// The path that `text` means here.
    pub fn join(&self, text: &str, registry: &Registry) -> String {
        let in_home = text
            .strip_prefix("~/")
            .or(text.strip_prefix("~\\"))
            .or((text == "~").then_some(""));
        let path = match (self, in_home.zip(registry.platform.home_folder())) {
            _ if text.starts_with(BUILT_IN) => return text.to_owned(),
            (_, Some((rest, home))) => home.join(rest),
            (Self::BuiltIn, None) => return format!("{BUILT_IN}{text}"),
            (Self::Folder(folder) | Self::Absolute(folder), None) => folder.join(text),
        };
        path.to_string_lossy().into_owned()
    }

    /// A `value` of this `kind`, with each path in it as it is meant here. Names stay names.
    pub fn resolve(&self, value: Value, kind: &Kind, registry: &Registry) -> Value {
        let resolve = |text: String| {
            if let (Kind::Dictionary, Self::Folder(folder)) = (kind, self)
                && registry.is_built_in_list(&text)
                && registry.platform.is_file(&folder.join(&text))
            {
                return Path::new(".")
                    .join(folder)
                    .join(text)
                    .to_string_lossy()
                    .into_owned();
            }
            let is_name = match kind {
                Kind::Dictionary => {
                    text == STANDARD_INPUT
                        || registry.dictionaries.contains_key(&text.to_lowercase())
                }
                Kind::Strategy | Kind::Script | Kind::Picker => {
                    !split_options(&text).0.contains(['/', '\\', '.'])
                }
                other => !other.may_be_path(),
            };
            if is_name {
                text
            } else {
                self.join(&text, registry)
            }
        };
        match value {
            Value::Text(text) => Value::Text(resolve(text)),
            Value::List(texts) => Value::List(texts.into_iter().map(resolve).collect()),
            other => other,
        }
    }

    /// Those of `options` that `specs` declare, each resolved.
    pub fn resolve_all(
        &self,
        options: &Options,
        specs: &[OptionSpec],
        registry: &Registry,
    ) -> Options {
        let mut resolved = Options::default();
        for spec in specs {
            if let Some(value) = options.get(spec.name) {
                resolved.add(spec.name, self.resolve(value.clone(), &spec.kind, registry));
            }
        }
        resolved
    }
}

impl Registry {
    fn is_built_in_list(&self, name: &str) -> bool {
        let list = self.dictionaries.get(&name.to_lowercase());
        (list.and_then(|list| list.text(super::lists::PATH)))
            .is_some_and(|path| path.starts_with(BUILT_IN))
    }

    /// A base that makes paths absolute, so that they still hold when read from another folder.
    pub fn absolute(&self) -> Base {
        Base::Absolute(self.platform.current_folder())
    }
}
