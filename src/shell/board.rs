//! What the live board needs of the shell besides its commands.

use std::mem::take;

use super::command::Call;
use super::commands::{ASSIST, START};
use super::context::Context;
use super::dispatch::{self, Outcome};
use super::event::{Code, Listener, Step};
use super::lexer::quote;
use super::log::written_options;
use super::session::Session;
use super::step::{Shell, Task};
use crate::config::Game;
use crate::engine::{Options, Reply, Role, Secret, names};
use crate::error::{Error, Result};
use crate::platform::Watch;
use crate::play::Occasion;
use crate::store::{SavedQuiz, Stats, Tally};

/// How many games the menu offers today's puzzle of.
const DAILIES: usize = 3;

/// One line of the board's menu.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The heading that it stands under.
    pub section: &'static str,
    /// The game's name.
    pub game: String,
    /// What it is.
    pub about: String,
    /// What takes it up.
    pub command: String,
}

impl Shell {
    /// Runs `play`: begins the game that it names, and leaves the board for the console to show.
    pub(super) fn ask_for_board(&mut self, call: Call, out: &mut dyn Listener) -> Step {
        let name = call.command.name;
        let is_helped = call.options.flag(ASSIST.name);
        let is_new = call.game.is_some() || is_helped || call.game_options != Options::default();
        let game = match call.game.clone() {
            Some(game) => game,
            None => self.session().current_game()?.clone(),
        };
        let command = if is_helped { &ASSIST } else { &START };
        if let Some(obstacle) = obstacle(&self.context) {
            let remedy = format!("Type `{} {}` instead.", game.name, command.name);
            return self.fail(out, name, Code::Failed, Error::new(obstacle).and(remedy));
        }
        self.tasks.push(Task::Board);
        if !is_new {
            return Ok(());
        }
        let start = Call {
            game_options: call.game_options,
            ..Call::bare(command, Some(game))
        };
        match dispatch::perform(&mut self.context, start) {
            Ok(Outcome::Deferred(start) | Outcome::Replacing(start, _)) => {
                self.tasks.push(Task::Secret(start))
            }
            // The board shows the opening itself.
            Ok(Outcome::Reply(name, mut reply)) => {
                reply.blocks.clear();
                return self.context.reply(out, name, reply);
            }
            Err(failure) => return self.context.fail(out, failure),
        }
        Ok(())
    }

    /// If the board is due, lends the shell to `show`, and then goes on with what was under way.
    pub(super) fn lend_to_board<L: Listener + ?Sized>(
        &mut self,
        out: &mut L,
        show: impl FnOnce(&mut L, &mut Self) -> Result<()>,
    ) -> Option<Result<()>> {
        self.tasks.pop_if(|task| matches!(task, Task::Board))?;
        let outer = (take(&mut self.tasks), take(&mut self.context.guided));
        let shown = show(out, self);
        (self.tasks, self.context.guided) = outer;
        Some(shown)
    }

    /// What `board` would reply.
    pub fn look(&self) -> Result<Reply> {
        self.context.game_reply(Occasion::Look)
    }

    /// The settings as they are now.
    pub fn settings(&self) -> &Options {
        &self.session().settings
    }

    /// Counts the running game as helped, for advice that was worked out [`Shell::aside`].
    pub fn note_help(&mut self) {
        self.context.note_help();
        self.context.keep();
    }

    /// A copy of the session that stores nothing and hears only `watch`, for another thread.
    pub fn aside(&self, watch: &Watch) -> Session {
        let mut session = self.session().clone();
        session.watch = watch.clone();
        if let Some(running) = &mut session.running {
            (running.stored, running.quiz) = (None, None);
            running.round.watch_with(watch);
        }
        session
    }

    /// The results that the running game is counted among, and whether those are of helped games.
    pub fn tally(&mut self) -> Option<(Tally, bool)> {
        let running = self.context.session.running.as_ref()?;
        running.round.id().filter(|_| running.quiz.is_none())?;
        let mut games = self.context.keeper.store.read::<Stats>().games;
        let stats = games.remove(&running.round.setup().game)?;
        Some(match running.counting.helped {
            true => (stats.helped, true),
            false => (stats.unaided, false),
        })
    }

    /// The command for another game like the running one; after a quiz, for its missed entries.
    pub fn again(&self) -> Option<String> {
        let (running, registry) = (self.session().running.as_ref()?, &self.session().registry);
        let (setup, game) = (running.round.setup(), &running.round.setup().game);
        let specs = registry.find_game(game)?.specs();
        if let Some(quiz) = &running.quiz {
            let SavedQuiz {
                sitting, options, ..
            } = &quiz.saved;
            let player =
                (sitting.player.as_deref()).map(|name| format!(" --player {}", quote(name)));
            let is_perfect = sitting.attempts.iter().all(|attempt| attempt.won);
            let entries = if is_perfect { "restart" } else { "missed" };
            let options = written_options(options, &specs, registry);
            return Some(format!(
                ":quiz {game} --{entries}{}{options}",
                player.unwrap_or_default()
            ));
        }
        let options = (setup.given)
            .filtered(|name| !names::SECRET_SOURCES.contains(&name) || name == names::PICKER);
        let action = match setup.role {
            Role::Start => START.name,
            Role::Assist => ASSIST.name,
        };
        Some(format!(
            ":{game} {action}{}",
            written_options(&options, &specs, registry)
        ))
    }

    /// What there is to play: unfinished games, today's puzzles, and then every game.
    pub fn offers(&mut self) -> Vec<Offer> {
        let Context {
            session, keeper, ..
        } = &mut self.context;
        let mut offers: Vec<Offer> = Vec::new();
        let offer = |section, game: &str, about: &str, command: String| Offer {
            section,
            game: game.to_owned(),
            about: about.to_owned(),
            command,
        };
        for (number, saved) in (1..).zip(keeper.store.unfinished().iter().rev()) {
            let about = match &saved.quiz {
                Some(quiz) => {
                    let whose = quiz
                        .sitting
                        .player
                        .as_ref()
                        .map(|name| format!(" for {name}"));
                    format!(
                        "A quiz{}, {} to go",
                        whose.unwrap_or_default(),
                        quiz.entries.len()
                    )
                }
                None => Vec::from_iter(saved.turns.iter().map(|turn| turn.guess.to_uppercase()))
                    .join(" "),
            };
            if !about.is_empty() && offers.iter().all(|offer| offer.game != saved.game) {
                let command = format!(":resume --number {number}");
                offers.push(offer("Unfinished", &saved.game, &about, command));
            }
        }
        // The default game, and then those that have been played most.
        let (stats, default) = (keeper.store.read::<Stats>(), session.default_game().ok());
        let mut favourites: Vec<_> = session.registry.games.iter().collect();
        favourites.sort_by_key(|game| {
            let played = (stats.games.get(&game.name))
                .map(|stats| stats.unaided.played.saturating_add(stats.helped.played));
            std::cmp::Reverse((
                default.is_some_and(|default| default.name == game.name),
                played,
            ))
        });
        let has_daily = |game: &&Game| {
            (game.info(&Options::default())).is_ok_and(|info| info.secret != Secret::Dodging)
        };
        let today = format!("The puzzle of {}", session.platform().today());
        for game in favourites.into_iter().filter(has_daily).take(DAILIES) {
            offers.push(offer(
                "Today",
                &game.name,
                &today,
                format!(":{} start --daily", game.name),
            ));
        }
        offers.extend(default.map(|game| {
            let about = "Get help with a puzzle that you play elsewhere";
            offer(
                "Help me",
                &game.name,
                about,
                format!(":{} assist", game.name),
            )
        }));
        for game in &session.registry.games {
            offers.push(offer(
                "New game",
                &game.name,
                &game.about,
                format!(":{} start", game.name),
            ));
        }
        offers
    }
}

/// Why the board cannot be shown.
fn obstacle(context: &Context) -> Option<&'static str> {
    match () {
        () if context.run_options.json => Some("`--json` cannot carry the live board."),
        () if !context.run_options.has_screen => {
            Some("The live board needs a terminal for its keys and its screen.")
        }
        () if !context.files.is_empty() => Some("A command file cannot open the live board."),
        () => None,
    }
}
