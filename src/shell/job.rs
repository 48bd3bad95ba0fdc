//! The live board's slow work, in a form that can be sent to a thread or to another worker.

use serde::{Deserialize, Serialize};

use super::board_host::run;
use super::command::Call;
use super::commands::{HINT, Hints, REVIEW, ReviewReport};
use super::context::{Context, RunOptions};
use super::keeper::{restored, saved_game};
use super::session::Session;
use crate::board::{Answer, Finding, Request, Speech, wording as say};
use crate::engine::Options;
use crate::error::Result;
use crate::platform::Watch;
use crate::store::{Rating, SavedGame};

/// A hint or a review to be worked out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// What the screen knows it by.
    pub number: u32,
    request: Request,
    /// It names its list and its script, which the worker's platform must have at the same paths.
    game: SavedGame,
    settings: Options,
}

impl Job {
    pub(super) fn new(number: u32, request: Request, session: &Session) -> Option<Self> {
        let mut game = saved_game(session.running.as_ref()?, &session.registry);
        game.quiz = None;
        let settings = session.settings.clone();
        Some(Self {
            number,
            request,
            game,
            settings,
        })
    }

    /// Works it out in any `session`, and stores nothing. One that has the game running is quickest.
    pub fn run(&self, session: &Session) -> Answer {
        let finding = self.find(&mut Context::new(session.clone(), RunOptions::default()));
        Answer {
            job: self.number,
            finding: finding.unwrap_or_else(|error| Finding::Failure(error.to_string())),
        }
    }

    fn find(&self, context: &mut Context) -> Result<Finding> {
        let (session, game) = (&mut context.session, &self.game);
        session.settings = self.settings.clone();
        let running = session.running.take().filter(|running| {
            let running = saved_game(running, &session.registry);
            running.is_same(game) && running.gave_up == game.gave_up
        });
        let mut running = match running {
            Some(running) => running,
            None => restored(game.clone(), session)?.0,
        };
        running.quiz = None;
        running.round.watch_with(&session.watch);
        session.running = Some(running);
        let command = match self.request {
            Request::Hint => &HINT,
            Request::Review => &REVIEW,
        };
        let reply = run(context, Call::bare(command, None))?;
        Ok(match (reply.get::<Hints>(), reply.get::<ReviewReport>()) {
            (Some(hints), _) => Finding::Hints {
                advice: hints.advice.clone(),
                everyday: hints.everyday.clone(),
            },
            (_, review) => Finding::Review {
                summary: review.map_or(Vec::new(), |it| summary(it, &context.session)),
                page: reply.blocks(),
                rating: review.map(|it| Rating {
                    skill: it.review.skill,
                    luck: it.review.luck_score,
                }),
            },
        })
    }
}

/// A review in a few sentences.
fn summary(report: &ReviewReport, session: &Session) -> Vec<String> {
    let (speech, review) = (Speech::of(&session.settings), &report.review);
    if speech.is_english() {
        return report.summary("The solver");
    }
    let marks = say::SKILL_AND_LUCK.with(speech, &[&review.skill, &review.luck_score]);
    let line = (report.best_line.as_ref()).zip(session.round().ok());
    let line = line.map(|(moves, round)| round.capitals(&moves.join(" ")));
    let line = line.map(|moves| say::SOLVERS_LINE.with(speech, &[&moves]));
    [marks].into_iter().chain(line).collect()
}

impl Session {
    /// A copy whose work is interrupted by `watch` alone, for another thread.
    pub fn hearing(&self, watch: &Watch) -> Self {
        let mut session = self.clone();
        session.watch = watch.clone();
        session
    }
}
