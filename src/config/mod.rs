//! `games.toml`, and the registry of games, dictionaries, languages and settings that it fills.

mod entries;
mod file;
mod layers;
mod lists;
mod paths;
mod plugins;
mod registry;
pub mod settings;

pub use entries::{Item, list_id};
pub use file::{BUILT_IN_FILE, with_setting};
pub use lists::{ALLOWED, COMMON, List, PHRASES, SHIPPED_PHRASES, SHIPPED_WORDS, load_options};
pub use paths::Base;
pub use plugins::{game_name, is_script_path};
pub use registry::{Game, LANGUAGE, Registry};
