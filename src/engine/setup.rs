//! Engines, and what they need to open a game.

use std::sync::Arc;

use super::advice::Task;
use super::info::{Info, Role, Secret};
use super::options::{Objection, OptionSpec, Options};
use super::position::Position;
use super::random::Random;
use super::solved::Solved;
use crate::error::{Result, fail};
use crate::platform::Watch;
use crate::words::{Language, Standing, WordList};

/// Everything that is settled before a game's secret is.
#[derive(Clone)]
pub struct Setup {
    pub(crate) game: String,
    pub(crate) engine: Arc<dyn Engine>,
    pub(crate) info: Arc<Info>,
    pub(crate) role: Role,
    /// The options that the user gave.
    pub(crate) given: Options,
    /// Those, over the game's defaults.
    pub(crate) options: Options,
    /// The shell's settings when the game began.
    pub(crate) settings: Options,
    pub(crate) words: Arc<WordList>,
    pub(crate) phrases: Arc<WordList>,
    /// Four letters that tell its word list from others, if the puzzle is not settled by its
    /// secrets alone and the list is not the usual one.
    pub(crate) list_mark: Option<String>,
    pub(crate) watch: Watch,
}

impl Setup {
    /// The options that the user gave, over the game's defaults.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Who holds the secret.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The game's word list: every entry, of every length.
    pub fn words(&self) -> &Arc<WordList> {
        &self.words
    }

    /// The phrase list.
    pub fn phrases(&self) -> &Arc<WordList> {
        &self.phrases
    }

    /// Whether a line that is no command should be taken as a move.
    pub(crate) fn takes_bare(&self, typed: &str) -> bool {
        self.info.moves.takes_bare(typed, self.language())
    }

    /// Whether the user types the feedback.
    pub(crate) fn takes_feedback(&self) -> bool {
        self.role == Role::Assist && self.info.secret != Secret::None
    }

    /// A few letters that change when the rules of a user's script are edited.
    pub(crate) fn script_mark(&self) -> Option<String> {
        let bytes = self.info.fingerprint?.to_le_bytes();
        Some(
            bytes[..4]
                .iter()
                .map(|byte| char::from(b'a' + byte % 26))
                .collect(),
        )
    }

    /// Whether all of a line is the move, or moves.
    pub(crate) fn takes_whole_line(&self) -> bool {
        self.info.moves.takes_whole_line() && !self.takes_feedback()
    }

    /// The language that the secret is played in: a phrase list's own, or else the word list's.
    pub fn language(&self) -> &Language {
        let of_phrases = self.role == Role::Start && self.info.phrases;
        match self.phrases.language() {
            language if of_phrases && language.code().is_some() => language,
            _ => self.words.language(),
        }
    }

    /// What the solver's figures leave out in this game.
    pub(crate) fn caveat(&self) -> Option<String> {
        // How another site's adversary replies depends on its own list.
        let is_unknown = self.role == Role::Assist && self.info.secret == Secret::Dodging;
        let text = "The figures are for a secret drawn at random; this game's adversary is harder.";
        is_unknown.then(|| text.to_owned())
    }

    /// The words of the game's list that may be drawn as secrets, in the list's order.
    pub fn secret_words(&self) -> impl Iterator<Item = &str> {
        let entries = self.words.entries().map(|(entry, _)| entry);
        entries
            .filter(|entry| entry.standing == Standing::Secret)
            .map(|entry| entry.text)
    }
}

/// What a game's secrets are drawn from.
#[derive(Clone, Debug)]
pub struct Pool {
    /// What may be drawn.
    pub words: Vec<String>,
    /// How many secrets a game has: none against an adversary, several on several boards.
    pub draw: usize,
    /// Whether one may come up again.
    pub repeats: Repeats,
}

impl Pool {
    /// One secret, drawn from `words`.
    pub fn new(words: Vec<String>) -> Self {
        Self {
            words,
            draw: 1,
            repeats: Repeats::Allowed,
        }
    }

    /// No secret at all.
    pub fn none() -> Self {
        Self {
            draw: 0,
            ..Self::new(Vec::new())
        }
    }
}

/// Whether a secret may come up twice in one run of the shell.
#[derive(Clone, Debug)]
pub enum Repeats {
    /// At any time.
    Allowed,
    /// Only once all have come up.
    Avoided,
    /// Never: once all have come up, starting fails with this message.
    Never(String),
}

/// An entry of a game with levels.
#[derive(Clone, Debug)]
pub struct Graded {
    /// The word or phrase.
    pub text: String,
    /// How many different letters it has.
    pub distinct_letters: usize,
    /// From 1, the easiest.
    pub level: u32,
}

/// A kind of game. `games.toml` makes games of it by giving it a name and defaults.
///
/// An engine never prints, reads the clock or draws random numbers of its own.
pub trait Engine: Send + Sync {
    /// The rules, for `help GAME`.
    fn rules(&self, options: &Options) -> String;

    /// What secrets are drawn from.
    fn pool(&self, setup: &Setup) -> Result<Pool>;

    /// `count` of `words`, which are enough, as the secrets of one game. By default any will do.
    fn draw(
        &self,
        _setup: &Setup,
        words: &[String],
        count: usize,
        random: &mut Random,
    ) -> Result<Vec<String>> {
        let drawn = random.sample(Vec::from_iter(words), count);
        Ok(drawn.into_iter().cloned().collect())
    }

    /// The position before the first move. It is told the secrets' `outline`, never the secrets.
    fn open(&self, setup: &Setup, outline: &str) -> Result<Arc<dyn Position>>;

    /// Checks `secrets`, and says what a player sees of them before the first move, such as their
    /// length. There are none when the game is played elsewhere.
    ///
    /// The default shows nothing, and takes any one word of the pool.
    fn outline(&self, setup: &Setup, secrets: &[String], _random: &mut Random) -> Result<String> {
        match secrets {
            [] => {}
            [secret] if self.pool(setup)?.words.contains(secret) => {}
            [secret] => fail!(
                "`{secret}` cannot be a secret of {}. Choose another.",
                setup.game
            ),
            _ => fail!("{} has one secret. Give `--word` once.", setup.game),
        }
        Ok(String::new())
    }

    /// Its options, beyond those of every game.
    fn options(&self) -> Vec<OptionSpec> {
        Vec::new()
    }

    /// What the game with these `options` is like.
    fn info(&self, _options: &Options) -> Result<Info> {
        Ok(Info::default())
    }

    /// Refuses options that do not go together. It runs for every game when the shell starts.
    fn check(&self, _options: &Options) -> Result<(), Objection> {
        Ok(())
    }

    /// Its entries from easiest to hardest, or those of the level asked for, if it has levels.
    fn levels(&self, _setup: &Setup) -> Option<Vec<Graded>> {
        None
    }

    /// The best play from the start.
    fn solve(&self, setup: &Setup, task: &Task) -> Result<Solved> {
        let outline = self.outline(setup, &[], &mut Random::new(0))?;
        task.solve(self.open(setup, &outline)?.analysis(), &setup.watch)
    }
}
