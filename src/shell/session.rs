//! The state that commands work on: lists, settings, the dealer and the running game.

use std::path::Path;
use std::sync::Arc;

use jiff::civil::Date;

use super::warnings::Warnings;
use crate::board::{Speech, wording as say};
use crate::config::{
    COMMON, Game, Item, LANGUAGE, List, PHRASES, Registry, SHIPPED_WORDS, settings,
};
use crate::engine::{
    Ask, Info, Options, Picker, Random, Role, Secret, Setup, Status, Strategy, Tone, Value, names,
};
use crate::error::{Code, Error, Result, fail};
use crate::platform::{Platform, Watch};
use crate::play::tree::SavedTree;
use crate::play::{Blank, Deal, Dealer, Framing, GameId, Round, blanked};
use crate::script::{Library, Purpose};
use crate::store::{Counting, Home, SavedGame, SavedQuiz};
use crate::words::WordList;
use crate::words::shipped::senses;

/// The game that commands are sent to.
#[derive(Clone)]
pub struct Running {
    pub round: Round,
    /// The list that its guesses and hints come from.
    pub words: List,
    pub counting: Counting,
    /// The stored game that it goes on from.
    pub stored: Option<Arc<SavedGame>>,
    /// The quiz that it is an entry of, which is then stored and counted in its place.
    pub quiz: Option<Arc<Quiz>>,
}

impl Running {
    /// Plays the moves of `saved`, which is the same puzzle.
    pub fn go_on_from(&mut self, saved: SavedGame) -> Result<()> {
        self.round.replay(&saved.turns, &saved.known)?;
        if let Some(guess) = &saved.pending {
            self.round.guess(guess, &[], true)?;
        }
        if saved.gave_up {
            self.round.give_up()?;
        }
        self.round.recall_clues(&saved.clues);
        self.counting = saved.counting.clone();
        self.stored = Some(Arc::new(saved));
        Ok(())
    }
}

/// A quiz with its lists.
#[derive(Clone)]
pub struct Quiz {
    pub saved: SavedQuiz,
    /// The list that has its entries and their clues.
    pub list: List,
    /// The word list of its games; for phrases to uncover, whichever is loaded.
    pub words: Option<List>,
    /// The list's entries, with their clues.
    pub items: Arc<Vec<Item>>,
    /// What its game says of itself.
    pub info: Arc<Info>,
    /// The language of its captions.
    pub speech: Speech,
}

/// A game's setup, with the word list that it came from.
pub struct Prepared {
    pub setup: Setup,
    pub words: List,
}

/// Everything that a command may change. It is cheap to copy, which is how a failed command is
/// taken back.
#[derive(Clone)]
pub struct Session {
    pub(super) registry: Arc<Registry>,
    pub(super) home: Home,
    pub(super) watch: Watch,
    /// What `--seed` gave.
    pub(super) seed: Option<u64>,
    pub(super) settings: Options,
    pub(super) dealer: Dealer,
    /// What `load` has set; the shipped lists are not read until a game needs them.
    pub(super) words: Option<List>,
    pub(super) phrases: Option<List>,
    pub(super) phrases_came_last: bool,
    pub(super) running: Option<Running>,
    /// Shared by all copies, so that a command which fails still tells how it read a list.
    pub(super) list_warnings: Warnings,
}

impl Session {
    /// A session with no game yet, whose secrets follow from `seed`.
    pub fn new(registry: Registry, home: Home, seed: Option<u64>) -> Self {
        Self {
            settings: registry.settings.clone(),
            watch: registry.platform.watch(),
            dealer: Dealer::new(seed.unwrap_or_else(|| registry.platform.fresh_seed())),
            registry: Arc::new(registry),
            home,
            seed,
            words: None,
            phrases: None,
            phrases_came_last: false,
            running: None,
            list_warnings: Warnings::default(),
        }
    }

    /// The machine that it runs on.
    pub(super) fn platform(&self) -> &dyn Platform {
        &*self.registry.platform
    }

    /// What `--seed` gave, or else a fresh seed.
    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| self.platform().fresh_seed())
    }

    /// What tells one game or quiz from all others, in any shell.
    pub(super) fn fresh_key(&self) -> String {
        format!("{:016x}", self.platform().fresh_seed())
    }

    /// The running game.
    pub fn round(&self) -> Result<&Round> {
        self.running
            .as_ref()
            .map(|running| &running.round)
            .ok_or_else(|| self.no_game())
    }

    /// The running game, unless it is over.
    pub(super) fn playing(&self) -> Option<&Round> {
        (self.round().ok()).filter(|round| round.status() == Status::Playing)
    }

    pub(super) fn running_mut(&mut self) -> Result<&mut Running> {
        let no_game = self.no_game();
        self.running.as_mut().ok_or(no_game)
    }

    fn no_game(&self) -> Error {
        let game = self.settings.text(settings::GAME).unwrap_or_default();
        Error::Failed(
            Code::NoGame,
            format!(
                "No game is running. Type `{game} start` to play one, or `{game} assist` for help with one."
            ),
        )
    }

    /// The game that is meant when none is running.
    pub(super) fn default_game(&self) -> Result<&Game> {
        self.registry
            .game(self.settings.text(settings::GAME).unwrap_or_default())
    }

    /// The running game's entry in the registry, or else the default game's.
    pub(super) fn current_game(&self) -> Result<&Game> {
        match &self.running {
            Some(running) => self.registry.game_of(running.round.setup()),
            None => self.default_game(),
        }
    }

    /// The list that `load` has set for words or for `phrases`, or else that of the language.
    pub(super) fn loaded(&self, phrases: bool) -> Result<List> {
        match if phrases { &self.phrases } else { &self.words } {
            Some(list) => Ok(list.clone()),
            None => self.list_of(self.language(), phrases),
        }
    }

    /// Makes `list` the words or the phrases of the games that follow.
    pub(super) fn set_list(&mut self, list: List) {
        self.phrases_came_last = self.registry.gives_phrases(&list.name, &list.options);
        match self.phrases_came_last {
            true => self.phrases = Some(list),
            false => self.words = Some(list),
        }
    }

    pub(super) fn read(&self, name: &str, options: &Options) -> Result<List> {
        (self.registry.load(name, options, &self.watch)).map_err(|error| error.or_code(Code::File))
    }

    /// The same for a list that an option names, where those of `load` cannot be given.
    pub(super) fn read_given(&self, name: &str, options: &Options) -> Result<List> {
        let list = self.read(name, options).map_err(|error| match error {
            Error::Failed(code, fault) if self.platform().is_file(Path::new(name)) => Error::Failed(code, format!(
                "{fault}\nOnly `load` takes options for reading a file. Here, give one that has a word on each line, in UTF-8."
            )),
            error => error,
        })?;
        list.warning()
            .inspect(|warning| self.list_warnings.add(warning));
        Ok(list)
    }

    /// Settles all of a game but its secret.
    pub(super) fn prepare(&self, game: &Game, role: Role, given: &Options) -> Result<Prepared> {
        let options = game.options_for(role, given)?;
        let info = Arc::new(game.engine.info(&options)?);
        let language = options.filtered(|name| name == LANGUAGE.name);
        let has_own_secret = options.has(names::WORD)
            || options.has(names::ID)
            || (info.phrases && (self.phrases.is_some() || options.has(names::DICTIONARY)));
        let slot = |phrases| {
            let asked = language.text(LANGUAGE.name);
            let list = match self.list_for(asked, phrases) {
                // No secret is drawn from it, and the language has no list of its own to guess from.
                Err(_)
                    if has_own_secret
                        && asked.is_some_and(|code| self.dictionary_of(code).is_err()) =>
                {
                    self.read(SHIPPED_WORDS, &language)?
                }
                list => list?,
            };
            let code = list.words.language().code();
            let mut changes = language.filtered(|name| language.text(name) != code);
            // The common words have no AND or WAS, and a phrase does.
            if info.phrases && self.registry.is_common(&list) {
                changes.add(COMMON, Value::Flag(false));
            }
            match changes.iter().next() {
                Some(_) => self.read(&list.name, &changes.over(&list.options)),
                None => Ok(list),
            }
        };
        let (words, phrases) = match options.text(names::DICTIONARY) {
            None => (slot(false)?, slot(true)?),
            Some(name) if !info.phrases => (self.read_given(name, &language)?, slot(true)?),
            Some(name) => {
                let mut as_phrases = language.clone();
                as_phrases.add(PHRASES, Value::Flag(true));
                let phrases = self.read_given(name, &as_phrases)?;
                // A file without a single space is a word list, and may serve hints as well.
                let has_phrases = phrases
                    .words
                    .entries()
                    .any(|(entry, _)| entry.text.contains(' '));
                (
                    if has_phrases {
                        slot(false)?
                    } else {
                        self.read(name, &language)?
                    },
                    phrases,
                )
            }
        };
        let is_usual = self.registry.is_shipped(&words) && !self.registry.is_common(&words);
        let list_mark = (info.secret != Secret::Drawn && !is_usual).then(|| {
            let bytes = words.words.fingerprint().to_le_bytes();
            String::from_iter(bytes[..4].iter().map(|byte| char::from(b'a' + byte % 26)))
        });
        let setup = Setup {
            list_mark,
            words: self.lowering_past(&words, &options)?,
            game: game.name.clone(),
            engine: Arc::clone(&game.engine),
            info,
            role,
            given: given.clone(),
            options,
            settings: self.settings.clone(),
            phrases: phrases.words,
            watch: self.watch.clone(),
        };
        Ok(Prepared { setup, words })
    }

    /// The same for a game that has its `words` already, whatever is loaded now.
    pub(super) fn prepare_on(
        &self,
        words: &List,
        game: &Game,
        role: Role,
        given: &Options,
    ) -> Result<Prepared> {
        let mut session = self.without_language();
        session.words = Some(words.clone());
        let mut prepared = session.prepare(game, role, given)?;
        prepared.setup.settings = self.settings.clone();
        Ok(prepared)
    }

    /// The words of `list`, with the earlier answers that `options` name made less likely.
    fn lowering_past(&self, list: &List, options: &Options) -> Result<Arc<WordList>> {
        let Some(path) = options.text(names::PAST) else {
            return Ok(Arc::clone(&list.words));
        };
        let past = self.read_given(path, &Options::default())?.words;
        match list.words.with_past(&past) {
            Some(words) => Ok(Arc::new(words)),
            None => fail!(
                "No word of {path} is in {}. Give `--past` a file of earlier answers.",
                list.words.name()
            ),
        }
    }

    /// Fails if the game cannot be set up, or has no secret left to draw.
    pub(super) fn check_supply(&self, game: &Game, role: Role, given: &Options) -> Result<()> {
        (self.dealer).check_supply(&self.prepare(game, role, given)?.setup)
    }

    /// Deals and opens a game.
    pub(super) fn deal(&mut self, game: &Game, role: Role, given: &Options) -> Result<Running> {
        let id = given
            .text(names::ID)
            .map(|id| GameId::read(id, &game.name))
            .transpose()?;
        let rules = id
            .as_ref()
            .map(|id| id.options(&*game.engine, &game.info(given)?))
            .transpose()?;
        let mut prepared = match rules {
            Some(rules) => (self.without_language()).prepare(game, role, &given.over(&rules))?,
            None => self.prepare(game, role, given)?,
        };
        prepared.setup.settings = self.settings.clone();
        let date = date(&prepared.setup.options, self.platform())?;
        // For `share`, which may come after midnight.
        if let Some(date) = date {
            (prepared.setup.options).add(names::DATE, Value::Text(date.to_string()));
        }
        let options = &prepared.setup.options;
        let deal = match id {
            Some(id) => id.deal(&prepared.setup)?,
            None => {
                let picker = options
                    .text(names::PICKER)
                    .map(|name| self.picker(name))
                    .transpose()?;
                self.dealer.deal(&prepared.setup, date, picker.as_deref())?
            }
        };
        self.open(prepared, deal)
    }

    /// A warning if `running` is from an ID that was dealt on another word list than its own.
    pub(super) fn other_list(&self, running: &Running) -> Option<String> {
        let setup = running.round.setup();
        let id = GameId::read(setup.options.text(names::ID)?, &setup.game).ok()?;
        let remedy = match id.list_mark() {
            mark if mark == setup.list_mark.as_deref() => return None,
            Some(_) => "`load` the list that it came from".to_owned(),
            None => format!("add `--dictionary {SHIPPED_WORDS}`"),
        };
        Some(format!(
            "This ID was dealt on another word list than {}, so the puzzle may differ. For the same one, {remedy}.",
            running.words.words.name()
        ))
    }

    /// A warning if `running` is from an ID that was dealt by another version of its script.
    pub(super) fn other_script(&self, running: &Running) -> Option<String> {
        let setup = running.round.setup();
        let id = GameId::read(setup.options.text(names::ID)?, &setup.game).ok()?;
        (Some(id.script_mark()?) != setup.script_mark().as_deref()).then(|| {
            format!(
                "This ID comes from another version of {}, so the puzzle or its rules may differ.",
                setup.game
            )
        })
    }

    /// Opens a game that has been dealt.
    pub(super) fn open(&mut self, mut prepared: Prepared, deal: Deal) -> Result<Running> {
        // An option that is equal to its default must not make another ID.
        let game = self.registry.game_of(&prepared.setup)?;
        let Setup { given, info, .. } = &mut prepared.setup;
        let usual = game.defaults.over(&info.defaults.over(&info.implied));
        *given =
            given.filtered(|name| given.get(name) != usual.get(name).or(Some(&Value::Flag(false))));
        let mut round = Round::new(Arc::new(prepared.setup), deal)?;
        if round.setup().info.is_test {
            let caption = vec![vec![(Tone::Plain, self.question(&round))]];
            round.frame(Framing {
                caption,
                ..Framing::default()
            });
        }
        self.dealer.record(round.setup(), round.deal());
        let counting = Counting {
            key: self.fresh_key(),
            helped: false,
            counts: true,
        };
        Ok(Running {
            round,
            words: prepared.words,
            counting,
            stored: None,
            quiz: None,
        })
    }

    /// The clue to the secret of `round`: its meaning, without the word itself.
    pub(super) fn clue_to(&self, round: &Round) -> Option<String> {
        let (setup, secret) = (round.setup(), round.deal().secrets.first()?);
        let senses = senses(&setup.words, secret, self.platform());
        Some(blanked(
            senses.first()?,
            secret,
            setup.language(),
            Blank::of(&setup.info),
        ))
    }

    /// What a test asks outside a quiz, where nobody reads out a word that has no clue.
    pub(super) fn question(&self, round: &Round) -> String {
        let speech = Speech::of(&self.settings);
        let mut letters =
            (round.setup().language()).tiles(&round.capitals(&round.deal().secrets.concat()));
        letters.sort();
        match self.clue_to(round) {
            Some(clue) => say::QUIZ_CLUE.with(speech, &[&clue]),
            None => say::JUMBLED.with(speech, &[&letters.join(" ")]),
        }
    }

    /// Whether a quiz that allows no help is being played.
    pub fn refuses_help(&self) -> bool {
        self.round().is_ok_and(|round| round.framing().refuses_help)
    }

    /// The strategy called `name`, or the one that `hint` uses.
    pub(super) fn strategy(&self, name: Option<&str>) -> Result<Arc<dyn Strategy>> {
        let name = name
            .or(self.settings.text(settings::STRATEGY))
            .unwrap_or_default();
        if name.to_lowercase().ends_with(".json") {
            return Ok(Arc::new(SavedTree::read(self.platform(), Path::new(name))?));
        }
        self.library().strategy(name)
    }

    /// Every strategy that has a name, with what it plays.
    pub(super) fn strategies(&self) -> Vec<(String, String)> {
        self.library().names(Purpose::Strategy)
    }

    /// The word-selection rule called `name`.
    pub(super) fn picker(&self, name: &str) -> Result<Box<dyn Picker>> {
        self.library().picker(name)
    }

    /// The scripts that have names.
    pub(super) fn library(&self) -> Library {
        Library::new(
            &self.registry.platform,
            self.home.scripts(),
            &self.settings,
            &self.watch,
        )
        .with_presets(&self.registry.presets)
    }

    /// A request for `top` hints, whose random numbers follow `--seed`.
    pub(super) fn ask(&self, top: usize) -> Ask {
        Ask::new(top, &self.watch, Random::derived(self.seed(), "hint", 0))
    }
}

/// The day whose puzzle `options` ask for.
fn date(options: &Options, platform: &dyn Platform) -> Result<Option<Date>> {
    match options.text(names::DATE) {
        None => Ok(options.flag(names::DAILY).then(|| platform.today())),
        Some(text) => match Date::strptime("%Y-%m-%d", text) {
            Ok(date) if date.year() >= 1000 => Ok(Some(date)),
            _ => fail!("`{text}` is not a date. Write year, month and day, as in 2026-01-31."),
        },
    }
}
