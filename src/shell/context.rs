//! What commands work on, taking back one that fails, and telling how each ended.

use std::path::PathBuf;

use super::command_file::CommandFile;
use super::event::{Event, Failure, Listener, Origin, Step};
use super::keeper::Keeper;
use super::log::Log;
use super::session::{Running, Session};
use crate::config::Base;
use crate::engine::{Block, Options, Palette, Reply, Role};
use crate::error::Result;
use crate::play::{GameReport, Occasion};
use crate::prose::abridged;

/// How the shell was asked to behave.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    /// Replies are JSON objects.
    pub json: bool,
    /// A failed command does not stop a file or pipe.
    pub keep_going: bool,
    /// Lines from a file or pipe are shown before they run.
    pub echo: bool,
    /// Whether there is a terminal that can show the live board.
    pub has_screen: bool,
    /// The `games.toml` that `set` writes to.
    pub settings_file: Option<PathBuf>,
}

/// All that a command can reach.
pub struct Context {
    pub session: Session,
    pub log: Log,
    pub keeper: Keeper,
    pub run_options: RunOptions,
    /// Where the running line came from.
    pub origin: Origin,
    /// What its paths are relative to.
    pub base: Base,
    /// The command files being run, the innermost last.
    pub files: Vec<CommandFile>,
    /// `FILE:LINE` of the running line, unless it was typed or given with `-c`.
    pub place: Option<String>,
    /// Whether questions, not commands, are driving the game.
    pub guided: bool,
    /// The reply or the failure of the latest command other than `eval` and `expect`.
    pub last: Option<Event>,
}

/// The state before a command, to go back to.
pub struct Checkpoint(Session, usize);

impl Checkpoint {
    /// How many lines the log had.
    pub fn logged(&self) -> usize {
        self.1
    }
}

impl Context {
    pub fn new(session: Session, run_options: RunOptions) -> Self {
        Self {
            keeper: Keeper::new(&session),
            session,
            log: Log::default(),
            run_options,
            origin: Origin::File,
            base: Base::here(),
            files: Vec::new(),
            place: None,
            guided: false,
            last: None,
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.session.clone(), self.log.lines.len())
    }

    /// Takes back all that has happened since, except that help has been seen.
    pub fn roll_back(&mut self, Checkpoint(session, logged): Checkpoint) {
        self.session = session;
        self.log.lines.truncate(logged);
        if let Some(running) = &mut self.session.running {
            running.counting.helped |= self.keeper.was_helped(running);
        }
    }

    /// Notes that the player may have learnt something about the running game.
    pub fn note_help(&mut self) {
        if let Some(running) = &mut self.session.running {
            self.keeper.note_help(running);
        }
    }

    /// Notes that a command has shown the words that `is_shown` accepts, which is help in a quiz.
    pub fn note_shown(&mut self, is_shown: impl Fn(&str) -> bool) {
        let running = self.session.running.as_ref();
        let Some(quiz) = running.and_then(|running| running.quiz.clone()) else {
            return;
        };
        let entries = &quiz.saved.entries;
        let shown = entries.iter().filter(|entry| is_shown(entry));
        self.keeper.note_entries(&quiz.saved, shown.cloned());
        if entries.first().is_some_and(|entry| is_shown(entry)) {
            self.note_help();
        }
    }

    /// The same for a command that may show any entry of the list.
    pub fn note_help_in_quiz(&mut self) {
        self.note_shown(|_| true);
    }

    /// Sends `event`, and then any trouble that the stored files have had.
    pub fn tell(&mut self, listener: &mut dyn Listener, event: Event) {
        if let Event::Reply(name, _) | Event::Failure(Failure { command: name, .. }) = &event
            && !["eval", "expect"].contains(&&**name)
        {
            self.last = Some(event.clone());
        }
        let mut warnings = self.keeper.store.take_warnings();
        warnings.extend(self.session.list_warnings.take_new());
        for event in [event]
            .into_iter()
            .chain(warnings.into_iter().map(Event::Warning))
        {
            listener.hear(event, Palette::of(&self.session.settings));
        }
    }

    pub fn show(&mut self, out: &mut dyn Listener, block: Block) {
        self.tell(out, Event::Text(vec![block]));
    }

    /// Reports that the command `name` has succeeded.
    pub fn reply(&mut self, out: &mut dyn Listener, name: &str, reply: Reply) -> Step {
        self.keep();
        self.tell(out, Event::Reply(name.to_owned(), reply));
        // A search that Ctrl-C cut short still replies, but what follows it must not run.
        Ok(self.session.watch.check()?)
    }

    /// Reports a failure, at the place of the running line.
    pub fn fail(&mut self, out: &mut dyn Listener, mut failure: Failure) -> Step {
        failure.error = failure.error.reworded(|message| abridged(&message));
        if let Some(place) = self.place.as_ref().filter(|_| !failure.repeated) {
            failure.error = failure.error.at(place);
        }
        self.keep();
        self.tell(out, Event::Failure(failure.clone()));
        Err(failure)
    }

    /// Stores what the last command did. A replay may yet be taken back, so it is one command.
    pub fn keep(&mut self) {
        if self.files.is_empty() {
            self.keeper.keep(&mut self.session, self.origin.is_person());
        }
    }

    /// Makes `running` the running game.
    pub fn begin(&mut self, running: Running) {
        self.log.beginning(&running.round, &self.session.registry);
        self.session.running = Some(running);
    }

    /// The same for a game that may have had moves, and may have a list of its own.
    pub fn go_on_with(&mut self, running: Running) -> Result<()> {
        let lists = [&running.words, &self.session.loaded(false)?];
        (self.log).resumption(&running.round, lists, &self.session.registry);
        self.session.running = Some(running);
        Ok(())
    }

    /// Goes back to the shipped lists.
    pub fn unload_lists(&mut self) -> Result<()> {
        let session = &mut self.session;
        let unloaded = [session.words.take(), session.phrases.take()];
        for (phrases, _) in [false, true]
            .into_iter()
            .zip(unloaded)
            .filter(|(_, list)| list.is_some())
        {
            (self.log).loading(&session.loaded(phrases)?, &session.registry);
        }
        Ok(())
    }

    /// Begins helping with the default game, unless one is running.
    pub fn assist_unless_running(&mut self) -> Result<()> {
        if self.session.running.is_none() {
            let game = self.session.default_game()?.clone();
            let running = (self.session).deal(&game, Role::Assist, &Options::default())?;
            self.begin(running);
        }
        Ok(())
    }

    /// The running game, as every command that changes it shows it.
    pub fn game_reply(&self, occasion: Occasion) -> Result<Reply> {
        self.game_report(occasion).map(Reply::of)
    }

    /// The same, as it is before it becomes a reply.
    pub fn game_report(&self, occasion: Occasion) -> Result<GameReport> {
        Ok(GameReport {
            round: self.session.round()?.clone(),
            occasion,
            guided: self.guided,
            settings: self.session.settings.clone(),
        })
    }
}
