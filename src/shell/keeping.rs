//! Keeping games: stored after every move at the prompt, counted when they end, and restored.

use super::Shell;
use super::call::Call;
use super::command::Effect;
use super::commands::{ASSIST, GUESS, LOAD, START};
use super::input::Origin;
use super::session::{Prepared, Running};
use crate::config::{LANGUAGE, List, absolute, load_options};
use crate::engine::{Kind, Role, Status, Value, names};
use crate::error::Result;
use crate::play::{Dealer, GameId};
use crate::store::{Counted, SavedGame, SavedGames, SavedList, Stats};

impl Shell<'_> {
    /// Does what a successful command with this `effect` means for the running game's record.
    pub(super) fn keep_game(&mut self, effect: Effect, before: Option<&Running>) {
        let Some(running) = &mut self.session.running else {
            return;
        };
        let by_hand = self.origin == Origin::Prompt;
        let is_playing = running.round.status() == Status::Playing;
        match effect {
            Effect::Helps if is_playing && !running.conduct.helped => running.conduct.helped = true,
            Effect::Moves => running.conduct.counts &= by_hand,
            Effect::Begins => {}
            _ => return,
        }
        if !by_hand {
            return;
        }
        let round = &running.round;
        let game = &round.setup().game;
        if !is_playing
            && let Some(id) = round.id()
            && std::mem::take(&mut running.conduct.counts)
        {
            let cost = (round.status() == Status::Won).then(|| round.view().spent());
            let key = running.conduct.key.clone();
            let is_given = |name: &&str| round.setup().options.has(name);
            let was_chosen = [names::DATE, names::DAILY, names::ID].iter().any(is_given);
            self.store.update(|stats: &mut Stats| {
                if stats.is_first_time(Counted { key, id }, was_chosen) {
                    stats.record(game, running.conduct.helped, cost);
                }
            });
        }
        // Starting a game anew gives up the old one; one of another kind can still be resumed.
        let replaced = before.filter(|before| before.round.setup().game == *game);
        let replaced = replaced.map(|before| before.conduct.key.clone());
        let key = running.conduct.key.clone();
        let saved = is_playing.then(|| self.saved_game()).flatten();
        self.store.update(|games: &mut SavedGames| {
            replaced
                .iter()
                .chain([&key])
                .for_each(|key| games.remove(key));
            saved.into_iter().for_each(|game| games.put(game));
        });
    }

    fn saved_game(&self) -> Option<SavedGame> {
        let Running {
            round,
            words,
            conduct,
        } = self.session.running.as_ref()?;
        let setup = round.setup();
        let registry = &self.session.registry;
        let specs = registry.find_game(&setup.game)?.specs();
        let mut options = setup
            .options
            .filtered(|name| !names::SECRET_SOURCES.contains(&name));
        // The phrase list is not stored, but its language is part of the rules.
        if let Some(code) = setup.language().code()
            && setup.engine.uses_phrases(&options)
        {
            options.add(LANGUAGE.name, Value::Text(code.to_owned()));
        }
        let name = Value::Text(words.name.clone());
        Some(SavedGame {
            game: setup.game.clone(),
            id: round.id(),
            options: absolute().resolve_all(&options, &specs, registry),
            words: SavedList {
                name: absolute()
                    .resolve(name, &Kind::Dictionary, registry)
                    .to_string(),
                options: absolute().resolve_all(&words.options, load_options(), registry),
                fingerprint: fingerprint(words),
            },
            turns: round.history().to_vec(),
            pending: round.pending().map(str::to_owned),
            conduct: conduct.clone(),
        })
    }

    /// Opens a stored game and plays its moves again. Says so if its word list has changed.
    pub(super) fn restore(&mut self, saved: SavedGame) -> Result<Option<String>> {
        let game = self.session.registry.game(&saved.game)?.clone();
        let words = self.session.read(&saved.words.name, &saved.words.options);
        let words = words.map_err(|error| {
            error.at("The game is still stored, but its word list cannot be read")
        })?;
        let role = if saved.id.is_some() {
            Role::Start
        } else {
            Role::Assist
        };
        let Prepared { mut setup, .. } = self.session.prepare(&game, role, &saved.options)?;
        setup.words = words.words.clone();
        // As given, only what differs from today's defaults; the ID then stays the same.
        setup.given = saved
            .options
            .filtered(|name| saved.options.get(name) != game.defaults.get(name));
        let deal = match &saved.id {
            Some(id) => GameId::read(id, &game.name)?.deal(&setup)?,
            None => Dealer::new(0).deal(&setup, None, None)?,
        };
        let changed = (fingerprint(&words) != saved.words.fingerprint).then(|| {
            format!("{} has changed since this game was stored, so its candidates and hints may differ.", words.words.name())
        });
        let mut running = self.session.open(Prepared { setup, words }, deal)?;
        running.conduct = saved.conduct;
        for turn in saved.turns {
            running.round.play(turn)?;
        }
        if let Some(guess) = &saved.pending {
            running.round.guess(guess, &[], true)?;
        }
        self.log_restored(&running)?;
        self.session.running = Some(running);
        Ok(changed)
    }

    /// Notes the command that begins this very game, with its ID in place of its secret.
    pub(super) fn log_beginning(&mut self, running: &Running) -> Result<()> {
        let setup = running.round.setup();
        let game = self.session.registry.game(&setup.game)?.clone();
        let mut call = Call::bare(
            if setup.role == Role::Start {
                &START
            } else {
                &ASSIST
            },
            Some(game),
        );
        call.game_options = setup
            .given
            .filtered(|name| !names::SECRET_SOURCES.contains(&name));
        if let Some(id) = running.round.id() {
            call.game_options.add(names::ID, Value::Text(id));
        }
        self.log.push(call.written(&self.session));
        Ok(())
    }

    /// Notes the commands that bring a resumed game to where it stands.
    fn log_restored(&mut self, running: &Running) -> Result<()> {
        let load = |list: &List| Call {
            arguments: vec![list.name.clone()],
            options: list.options.clone(),
            ..Call::bare(&LOAD, None)
        };
        let (its_own, loaded) = (
            load(&running.words).written(&self.session),
            load(&self.session.loaded(false)?).written(&self.session),
        );
        let differs = its_own != loaded;
        self.log.extend(differs.then_some(its_own));
        self.log_beginning(running)?;
        self.log.extend(differs.then_some(loaded));

        let round = &running.round;
        let is_assisted = round.setup().role == Role::Assist;
        let turns = round.history().iter().map(|turn| {
            (
                &*turn.guess,
                if is_assisted {
                    &turn.feedback.0[..]
                } else {
                    &[]
                },
            )
        });
        for (guess, feedback) in turns.chain(round.pending().map(|guess| (guess, &[][..]))) {
            let mut call = Call::bare(&GUESS, None);
            call.arguments = [&[guess.to_owned()], feedback].concat();
            call.options.add(super::commands::FORCE, Value::Flag(true));
            self.log.push(call.written(&self.session));
        }
        Ok(())
    }
}

fn fingerprint(list: &List) -> String {
    format!("{:016x}", list.words.fingerprint())
}
