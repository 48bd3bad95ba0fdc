//! Games that are one file, and need no entry in `games.toml`: a script's path, or a script in the
//! user's script folder.
//!
//! A game from a path is called by its file's name, ending included, so that its statistics stay
//! apart from those of a registered game.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Base, Game, Registry};
use crate::engine::{Options, Setup, Value};
use crate::error::Result;
use crate::script::{ENDING, SCRIPT, is_game};

/// Where in the script folder games are looked for.
const SUBFOLDERS: [&str; 2] = ["", "games"];

/// The games that have been met since the registry was made, the latest last. Each is kept as long
/// as the program, so that it can be lent as a registered one is.
#[derive(Clone, Default)]
pub struct Plugins {
    /// The user's script folder.
    pub folder: Option<PathBuf>,
    met: Arc<Mutex<Vec<&'static Game>>>,
}

/// Whether `text` is a script's path, and not a game's name.
pub fn is_script_path(text: &str) -> bool {
    text.to_lowercase().ends_with(ENDING)
}

/// The name of the game that `text` stands for, which may be a script's path.
pub fn game_name(text: &str) -> String {
    let file = Path::new(text).file_name().filter(|_| is_script_path(text));
    file.map_or(text.into(), |name| name.to_string_lossy())
        .to_lowercase()
}

/// Whether a registered game may have this `name`.
pub(super) fn is_game_name(name: &str) -> bool {
    name.chars()
        .all(|c| c.is_alphanumeric() || "-_".contains(c))
        && !name.starts_with('-')
        && name.chars().count() >= 2
}

impl Game {
    /// The path that it was named by, unless it has a name of its own.
    pub fn path(&self) -> Option<&str> {
        self.defaults
            .text(SCRIPT)
            .filter(|_| is_script_path(&self.name))
    }

    /// One line about it: what it is registered with, or else what it says of itself.
    pub fn summary(&self) -> String {
        match &*self.about {
            "" => self.info(&Options::default()).unwrap_or_default().about,
            about => about.to_owned(),
        }
    }
}

impl Registry {
    /// Adds the games in the user's script folder, each in place of any other of its name.
    pub(super) fn add_script_folder(&mut self) {
        for folder in self.game_folders().into_iter().rev() {
            for file in self.platform.names_in(&folder) {
                if let Some(game) = self.game_in(&folder, &file) {
                    self.add_game(game);
                }
            }
        }
    }

    fn game_folders(&self) -> Vec<PathBuf> {
        let folders = self.plugins.folder.iter();
        folders
            .flat_map(|folder| SUBFOLDERS.map(|name| folder.join(name)))
            .collect()
    }

    fn game_in(&self, folder: &Path, file: &str) -> Option<Game> {
        let (name, path) = (file.strip_suffix(ENDING)?.to_lowercase(), folder.join(file));
        let path = path
            .to_str()
            .filter(|_| is_game_name(&name) && self.platform.is_file(&path))?;
        is_game(&*self.platform, path).then(|| self.script_game(name, path))
    }

    fn script_game(&self, name: String, path: &str) -> Game {
        let mut defaults = Options::default();
        defaults.add(SCRIPT, Value::Text(path.to_owned()));
        let engine = Arc::clone(&self.engines[SCRIPT]);
        Game {
            name,
            about: String::new(),
            engine,
            defaults,
        }
    }

    fn keep(&self, game: Game) -> &'static Game {
        let mut met = self
            .plugins
            .met
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let is_this =
            |other: &&Game| (&other.name, &other.defaults) == (&game.name, &game.defaults);
        let game = match met.iter().position(is_this) {
            Some(at) => met.remove(at),
            None => Box::leak(Box::new(game)),
        };
        met.push(game);
        game
    }

    fn game_at(&self, path: &str) -> &'static Game {
        self.keep(self.script_game(game_name(path), path))
    }

    /// The game that `text` stands for if none is registered under it: the script at that path, or
    /// one that has come into the script folder since. A file that is missing fails when it is played.
    pub(super) fn find_plugin(&self, text: &str) -> Option<&Game> {
        if !is_script_path(text) {
            let file = is_game_name(text).then(|| format!("{}{ENDING}", text.to_lowercase()))?;
            let found = self
                .game_folders()
                .into_iter()
                .find_map(|folder| self.game_in(&folder, &file));
            return found.map(|game| self.keep(game));
        }
        // The shell's own remedies name a game without its folder.
        let is_here = self.platform.is_file(text.as_ref());
        let met = self
            .plugins
            .met
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let mut known = met
            .into_iter()
            .rev()
            .filter(|game| game.name == text.to_lowercase());
        let known = known.find(|game| {
            !is_here
                && game
                    .path()
                    .is_some_and(|path| self.platform.is_file(path.as_ref()))
        });
        Some(known.unwrap_or_else(|| self.game_at(text)))
    }

    /// The game that a person or a command file at `base` means by `text`.
    pub fn find_game_from(&self, text: &str, base: &Base) -> Option<&Game> {
        match is_script_path(text) {
            true => self.find_game(&base.join(text, self)),
            false => self.find_game(text),
        }
    }

    /// The game that `setup` is of.
    pub fn game_of(&self, setup: &Setup) -> Result<&Game> {
        self.game_with(&setup.game, &setup.options)
    }

    /// The game called `name` that was set up with these `options`, which say where its file is.
    pub fn game_with(&self, name: &str, options: &Options) -> Result<&Game> {
        match options.text(SCRIPT).filter(|_| is_script_path(name)) {
            Some(path) => Ok(self.game_at(path)),
            None => self.game(name),
        }
    }
}
