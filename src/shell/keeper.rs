//! Keeping a person's games and lines: stored as they change, counted when they end, and restored.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

use super::session::{Prepared, Running, Session};
use crate::config::{LANGUAGE, List, Registry, load_options};
use crate::engine::{Kind, Opponent, Role, Status, Value, names};
use crate::error::Result;
use crate::hash::stable_hash;
use crate::play::share::Points;
use crate::play::{Dealer, GameId, Round};
use crate::store::{
    Counted, Counting, FinishedGame, History, Rating, SavedGame, SavedList, SavedQuiz, Stats, Store,
};

/// The shell's stored files, and what it knows of them. A failed command takes none of it back.
pub struct Keeper {
    pub store: Store,
    /// The typed lines, which last for this run even if they cannot be stored.
    pub history: History,
    /// The game as it was last kept.
    last: Option<(SavedGame, Status)>,
    /// The keys of the games helped since then, and whether each is a stored one.
    helped: BTreeMap<String, bool>,
    /// The entries that a quiz's player has been shown or helped with, by the sitting's key.
    helped_with: BTreeMap<String, BTreeSet<String>>,
    /// The keys of the games that another shell turned out to have finished.
    finished_elsewhere: BTreeSet<String>,
}

impl Keeper {
    pub fn new(session: &Session) -> Self {
        Self {
            store: Store::new(
                session.home.data.clone(),
                Arc::clone(&session.registry.platform),
            ),
            history: History::default(),
            last: None,
            helped: BTreeMap::new(),
            helped_with: BTreeMap::new(),
            finished_elsewhere: BTreeSet::new(),
        }
    }

    /// Adds a line to the history.
    pub fn remember(&mut self, line: &str) {
        self.history.add(line);
        self.store.update(|history: &mut History| history.add(line));
    }

    pub fn note_help(&mut self, running: &mut Running) {
        running.counting.helped = true;
        let key = running.counting.key.clone();
        *self.helped.entry(key).or_default() |= running.stored.is_some();
    }

    /// Notes that the player of `quiz` has been shown these `entries`, or helped with them.
    pub fn note_entries(&mut self, quiz: &SavedQuiz, entries: impl Iterator<Item = String>) {
        let helped_with = self.helped_with.entry(quiz.sitting.key.clone());
        helped_with.or_default().extend(entries);
    }

    /// All the entries of `quiz` that have had help.
    pub fn helped_with(&self, quiz: &SavedQuiz) -> BTreeSet<String> {
        let here = self
            .helped_with
            .get(&quiz.sitting.key)
            .into_iter()
            .flatten();
        here.chain(&quiz.helped_with).cloned().collect()
    }

    /// Stores the game of a quiz, whoever is typing.
    pub fn keep_quiz(&mut self, running: &mut Running, registry: &Registry) {
        let mut game = saved_game(running, registry);
        let Some(quiz) = &mut game.quiz else { return };
        quiz.helped_with = self.helped_with(quiz);
        if running.stored.as_deref() != Some(&game)
            && (self.store).update_unfinished(|saved| saved.put(game.clone()))
        {
            running.stored = Some(Arc::new(game));
        }
    }

    pub fn was_helped(&self, running: &Running) -> bool {
        self.helped.contains_key(&running.counting.key)
    }

    /// Stores what a command has done, whether or not it failed. Of what is not `by_hand`, only
    /// help with a stored game is kept.
    pub fn keep(&mut self, session: &mut Session, by_hand: bool) {
        let mut helped = std::mem::take(&mut self.helped);
        helped.retain(|_, is_stored| *is_stored);
        if !helped.is_empty() {
            self.store.update_unfinished(|saved| {
                for SavedGame { counting, .. } in &mut saved.games {
                    counting.helped |= helped.contains_key(&counting.key);
                }
            });
        }
        let running = session.running.as_mut();
        let Some(running) = running.filter(|running| by_hand && running.quiz.is_none()) else {
            return;
        };
        let status = running.round.status();
        let mut game = saved_game(running, &session.registry);
        if self.last.as_ref() == Some(&(game.clone(), status)) {
            return;
        }
        let stored = running.stored.clone();
        let key = &running.counting.key;
        let is_unfinished = status == Status::Playing && !self.is_finished_elsewhere(key, &stored);
        let mut has_parted = false;
        let mut is_stored = self.store.update_unfinished(|saved| {
            let mut others = saved
                .games
                .iter()
                .filter(|other| other.counting.key == *key);
            game.counting.helped |= others.any(|other| other.counting.helped);
            let was_there = stored.as_deref().is_none_or(|stored| saved.remove(stored));
            has_parted = !was_there && saved.has_other_than(&game);
            // The other shell has shown this player the feedback for more guesses.
            game.counting.helped |= has_parted;
            if is_unfinished {
                saved.put(game.clone());
            }
        });
        if has_parted {
            self.store.warn(format!(
                "Another shell has played on in this game. Its moves are kept too: `resume {}` goes to them.",
                game.game
            ));
        }
        running.counting.helped = game.counting.helped;
        if status != Status::Playing {
            let mut finished =
                finished_game(&running.round, game, session.registry.platform.today());
            if running.counting.counts {
                running.counting.counts = !self.count(&running.round, &finished);
                finished.saved.counting.counts = false;
            }
            game = finished.saved.clone();
            is_stored &= self.store.add_finished(finished);
        }
        // What could not be written is tried again after the next command.
        if is_stored {
            running.stored = is_unfinished.then(|| Arc::new(game.clone()));
            self.last = Some((game, status));
        }
    }

    fn is_finished_elsewhere(&mut self, key: &str, stored: &Option<Arc<SavedGame>>) -> bool {
        let was_to_count = stored.as_ref().is_some_and(|game| game.counting.counts);
        if was_to_count && self.store.read::<Stats>().has_counted(key) {
            self.finished_elsewhere.insert(key.to_owned());
            self.store.warn(
                "Another shell has finished this game. You can play on, but it is no longer stored or counted.",
            );
        }
        self.finished_elsewhere.contains(key)
    }

    /// Adds a finished game to the statistics. False if they cannot be written.
    fn count(&mut self, round: &Round, game: &FinishedGame) -> bool {
        // A draw is neither won nor lost, and of two people at one keyboard, one has always won.
        let counts = !game.drawn && round.setup().info.opponent != Some(Opponent::Person);
        let is_given = |name: &&str| round.setup().options.has(name);
        let was_chosen = [names::DATE, names::DAILY, names::ID].iter().any(is_given);
        self.store.update(|stats: &mut Stats| {
            (stats.days.entry(game.saved.game.clone()).or_default()).add(game.ended);
            let (key, id) = (
                game.saved.counting.key.clone(),
                round.id().filter(|_| counts),
            );
            if id.is_some_and(|id| stats.is_first_time(Counted { key, id }, was_chosen)) {
                stats.record(game);
            }
        })
    }

    /// Keeps a finished game that was typed in for a review, once however often it is.
    pub fn add_reviewed(&mut self, round: Round, words: List, rating: Rating, session: &Session) {
        let today = session.platform().today();
        let moves = Vec::from_iter(round.history().iter().map(|turn| &*turn.guess));
        let whole = format!("{today} {:?} {moves:?}", round.id());
        let counting = Counting {
            key: format!("{:016x}", stable_hash(whole.bytes())),
            helped: false,
            counts: false,
        };
        let running = Running {
            round,
            words,
            counting,
            stored: None,
            quiz: None,
        };
        let (saved, rating) = (saved_game(&running, &session.registry), Some(rating));
        let finished = finished_game(&running.round, saved, today);
        self.store.add_finished(FinishedGame {
            elsewhere: true,
            rating,
            ..finished
        });
    }

    /// The games in which a person has met the puzzle of `round`, under any rules. The one to go
    /// on with is last.
    pub fn earlier_plays(&mut self, round: &Round, session: &Session) -> Vec<SavedGame> {
        let (Some(id), setup) = (round.id(), round.setup()) else {
            return Vec::new();
        };
        let date = setup.options.text(names::DATE);
        let finished = self.store.finished(date, session.platform().today());
        let all = (finished.into_iter().map(|game| game.saved)).chain(self.store.unfinished());
        let is_same = |other: &String| GameId::have_one_puzzle([&id, other], &setup.game);
        all.filter(|other| other.is_begun() && other.quiz.is_none())
            .filter(|other| other.id.as_ref().is_some_and(is_same))
            .collect()
    }

    /// Notes that the puzzle of these `games` is being played afresh, which is help with them too.
    /// Those that `is_dropped` accepts are forgotten.
    pub fn supersede(&mut self, games: &[SavedGame], is_dropped: impl Fn(&SavedGame) -> bool) {
        self.store.update_unfinished(|saved| {
            saved.games.retain_mut(|other| {
                let is_meant = games.iter().any(|game| game.is_same(other));
                other.counting.helped |= is_meant;
                !(is_meant && is_dropped(other))
            });
        });
    }

    /// The same as [`restored`], for a game that is to be the running one.
    pub fn restore(
        &mut self,
        saved: SavedGame,
        session: &mut Session,
    ) -> Result<(Running, Option<String>)> {
        let (running, changed) = restored(saved, session)?;
        // An unfinished game is stored again, as the latest. A finished one keeps its day.
        let status = running.round.status();
        self.last =
            (status != Status::Playing).then(|| (saved_game(&running, &session.registry), status));
        Ok((running, changed))
    }
}

/// Opens a stored game and plays its moves again. Says so if its word list has changed.
pub fn restored(saved: SavedGame, session: &mut Session) -> Result<(Running, Option<String>)> {
    let game = session
        .registry
        .game_with(&saved.game, &saved.options)?
        .clone();
    let info = game.info(&saved.options);
    info.map_err(|error| error.at("The game is still stored, but its script cannot be used"))?;
    let words = session.read(&saved.words.name, &saved.words.options);
    let words = words
        .map_err(|error| error.at("The game is still stored, but its word list cannot be read"))?;
    let role = if saved.id.is_some() {
        Role::Start
    } else {
        Role::Assist
    };
    let Prepared { mut setup, .. } = session.prepare_on(&words, &game, role, &saved.options)?;
    // As given, only what differs from today's defaults; the ID then stays the same.
    setup.given = saved
        .options
        .filtered(|name| saved.options.get(name) != game.defaults.get(name));
    let deal = match &saved.id {
        Some(id) => GameId::read(id, &game.name)?.deal(&setup)?,
        None => Dealer::new(0).deal(&setup, None, None)?,
    };
    let changed = (fingerprint(&words) != saved.words.fingerprint).then(|| {
        format!(
            "{} has changed since this game was stored, so its candidates and hints may differ.",
            words.words.name()
        )
    });
    let is_edited = saved.script_mark.is_some() && saved.script_mark != setup.script_mark();
    let edited = is_edited.then(|| {
        format!(
            "The script of {} has changed since this game was stored",
            saved.game
        )
    });
    let opened = session.open(Prepared { setup, words }, deal);
    let running = opened.and_then(|mut running| running.go_on_from(saved).map(|()| running));
    let running = running.map_err(|error| {
        edited.iter().fold(error, |error, edited| {
            error.at(format_args!("{edited}, which it still is"))
        })
    })?;
    let changed = changed
        .or(edited
            .map(|edited| format!("{edited}; its moves have been played under the new rules.")));
    Ok((running, changed))
}

fn finished_game(round: &Round, saved: SavedGame, ended: Date) -> FinishedGame {
    FinishedGame {
        ended,
        won: round.status() == Status::Won,
        drawn: round.status() == Status::Draw,
        elsewhere: round.setup().role == Role::Assist,
        cost: round.situation().spent(),
        points: Points::of(round),
        answers: round.revealed().unwrap_or_default(),
        rating: None,
        saved,
    }
}

/// The running game as it is stored.
pub fn saved_game(running: &Running, registry: &Registry) -> SavedGame {
    let Running { round, words, .. } = running;
    let setup = round.setup();
    let specs = registry.game_of(setup).map(|game| game.specs());
    let mut options = setup
        .options
        .filtered(|name| !names::SECRET_SOURCES.contains(&name) || name == names::DATE);
    // The phrase list is not stored, but its language is part of the rules.
    if let Some(code) = setup.language().code()
        && setup.info.phrases
    {
        options.add(LANGUAGE.name, Value::Text(code.to_owned()));
    }
    SavedGame {
        game: setup.game.clone(),
        id: round.id(),
        options: registry
            .absolute()
            .resolve_all(&options, &specs.unwrap_or_default(), registry),
        script_mark: setup.script_mark(),
        words: saved_list(words, registry),
        turns: round.history().to_vec(),
        pending: round.pending().map(str::to_owned),
        known: round.known().to_vec(),
        clues: round.clues().to_vec(),
        gave_up: round.gave_up(),
        quiz: running.quiz.as_ref().map(|quiz| quiz.saved.clone()),
        counting: running.counting.clone(),
    }
}

/// What it takes to read `list` again, from any folder.
pub fn saved_list(list: &List, registry: &Registry) -> SavedList {
    let name = Value::Text(list.name.clone());
    SavedList {
        name: (registry
            .absolute()
            .resolve(name, &Kind::Dictionary, registry))
        .to_string(),
        options: registry
            .absolute()
            .resolve_all(&list.options, load_options(), registry),
        fingerprint: fingerprint(list),
    }
}

fn fingerprint(list: &List) -> String {
    format!("{:016x}", list.words.fingerprint())
}
