//! The day's puzzles: which are done, and one share for them all.

use std::cmp::Reverse;

use serde::Serialize;

use crate::board::screen::Progress;
use crate::config::Game;
use crate::engine::{Block, Options, Report, Secret, Table};
use crate::error::{Result, fail};
use crate::play::share;
use crate::shell::context::Context;
use crate::shell::keeper::restored;
use crate::store::{SavedGame, Stats};

/// Today's puzzles, the player's favourites first.
#[derive(Serialize)]
pub struct Today {
    /// As `2026-01-31`.
    pub date: String,
    /// One for each game that has a daily puzzle.
    pub today: Vec<Daily>,
}

/// One game's puzzle of the day.
#[derive(Serialize)]
pub struct Daily {
    /// The game's name.
    pub game: String,
    /// What the game is.
    pub about: String,
    /// How far the player has got.
    pub progress: Progress,
    /// How it ended, once it is done.
    pub result: Option<String>,
    /// The game that `progress` is of.
    #[serde(skip)]
    pub saved: Option<SavedGame>,
}

impl Today {
    /// The day as it stands.
    pub fn of(shell: &mut Context) -> Self {
        let (session, store) = (&shell.session, &mut shell.keeper.store);
        let today = session.platform().today();
        let date = today.to_string();
        let (finished, unfinished) = (store.finished(Some(&date), today), store.unfinished());
        let (stats, default) = (store.read::<Stats>(), session.default_game().ok());
        let has_daily = |game: &&Game| {
            (game.info(&Options::default())).is_ok_and(|info| {
                info.secret != Secret::Dodging && info.opponent.is_none() && !info.is_test
            })
        };
        let mut games = Vec::from_iter(session.registry.games.iter().filter(has_daily));
        games.sort_by_key(|game| {
            let played = (stats.games.get(&game.name))
                .map(|stats| stats.unaided.played.saturating_add(stats.helped.played));
            Reverse((
                played,
                default.is_some_and(|default| default.name == game.name),
            ))
        });
        let daily = |game: &Game| {
            let is_this =
                |saved: &SavedGame| saved.game == game.name && saved.date() == Some(&date);
            // The first end is the one that counts.
            let done = finished.iter().find(|done| is_this(&done.saved));
            let begun = unfinished
                .iter()
                .rfind(|saved| is_this(saved) && saved.is_begun());
            Daily {
                game: game.name.clone(),
                about: game.summary(),
                progress: match (done, begun) {
                    (Some(_), _) => Progress::Done,
                    (None, Some(_)) => Progress::Begun,
                    (None, None) => Progress::New,
                },
                result: done.map(|done| done.result()),
                saved: done.map(|done| &done.saved).or(begun).cloned(),
            }
        };
        let today = games.into_iter().map(daily).collect();
        Self { date, today }
    }

    /// The shares of all that have been played, one under another.
    pub fn share(self, shell: &Context) -> Result<String> {
        let mut shares = Vec::new();
        for saved in self.today.into_iter().filter_map(|daily| daily.saved) {
            let (running, _) = restored(saved, &mut shell.session.clone())?;
            shares.push(share::lines(&running.round, &shell.session.settings).join("\n"));
        }
        if shares.is_empty() {
            fail!("None of today's puzzles has been played. `games --today` lists them.");
        }
        Ok(shares.join("\n\n"))
    }
}

impl Report for Today {
    fn blocks(&self) -> Vec<Block> {
        let row = |daily: &Daily| {
            let progress = match daily.progress {
                Progress::New => "new".to_owned(),
                Progress::Begun => "begun".to_owned(),
                Progress::Done => format!("done: {}", daily.result.as_deref().unwrap_or_default()),
            };
            vec![daily.game.clone(), progress]
        };
        vec![
            Table::block(&[&self.date, ""], self.today.iter().map(row)),
            Block::faint("`GAME start --daily` plays one, and `share --today` shares them all."),
        ]
    }
}
