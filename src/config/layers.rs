//! Making a registry: the built-in `games.toml`, and the user's own over it.

use std::path::Path;
use std::sync::Arc;

use super::{BUILT_IN_FILE, Base, Registry};
use crate::error::Result;
use crate::platform::Platform;
use crate::words::text;

impl Registry {
    /// The games, dictionaries, languages and settings that the program comes with.
    pub fn built_in(platform: Arc<dyn Platform>) -> Result<Self> {
        let mut registry = Self::new(platform);
        registry.read("the built-in games.toml", BUILT_IN_FILE, &Base::BuiltIn)?;
        Ok(registry)
    }

    /// This registry under the user's script folder and `games.toml`, which need not exist yet.
    pub fn with_own(self, file: &Path) -> Result<Self> {
        let mut registry = self.clone();
        registry.add_script_folder();
        if self.platform.kind(file).is_some() {
            let text = text::read(&*self.platform, file)
                .map_err(|error| error.at("Cannot read the configuration"))?;
            registry.read(&file.to_string_lossy(), &text, &Base::beside(file))?;
        }
        registry.own_file = Some((file.to_owned(), Arc::new(self)));
        Ok(registry)
    }

    /// The registry as the user's `games.toml` makes it now.
    pub fn reloaded(&self) -> Result<Self> {
        match &self.own_file {
            Some((file, under)) => Self::clone(under).with_own(file),
            None => Ok(self.clone()),
        }
    }
}
