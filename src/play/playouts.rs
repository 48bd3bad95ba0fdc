//! Playing a game at random, to find what its author has not: a hook that fails, a view that shows
//! the secret, or a game that cannot end.

use std::sync::Arc;

use super::deal::Deal;
use super::round::Round;
use super::transcript::plain_lines;
use crate::engine::{Ask, Builtin, Checked, Listing, Random, Setup, Status};
use crate::error::{Code, Error, Result, fail};
use crate::prose::count;

/// A game is given up after this many moves that leave no fewer words to find.
const MOST_MOVES: usize = 200;
/// How many moves are tried in one position, in search of one that the game takes.
const MOST_TRIES: usize = 300;
/// In a game that is played at random, the solver is asked at this many positions.
const ADVISED_TURNS: usize = 2;

/// Plays each of `deals`: every other one by the game's hints, and the rest at random. It fails at
/// the first fault, and otherwise gives what is worth a warning.
pub fn check(setup: &Arc<Setup>, deals: &[Deal], seed: u64) -> Result<Vec<String>> {
    let (mut ended, mut stuck, mut openings) = (0, Vec::new(), Vec::new());
    for deal in deals {
        openings.push(Round::new(Arc::clone(setup), deal.clone())?);
    }
    let shown = Vec::from_iter(openings.iter().map(all_shown));
    for (index, mut round) in openings.into_iter().enumerate() {
        setup
            .watch
            .progress("Games", index as u64, deals.len() as u64);
        let random = Random::derived(seed, "playout", index as u64);
        let mut playout = Playout {
            random,
            follows_hints: index % 2 == 0,
            elsewhere: &shown[(index + 1) % deals.len()],
        };
        let has_moved = playout
            .play(&mut round)
            .map_err(|error| error.and(whereabouts(&round)))?;
        ended += usize::from(round.status() != Status::Playing);
        stuck.extend((!has_moved).then(|| whereabouts(&round)));
    }
    if ended == 0 && stuck.is_empty() {
        fail!(
            "None of {} came to an end in {MOST_MOVES} moves. Check `status`; if only good play ends the game, give it `fn hint(state)` or a limit of `guesses`.",
            count(deals.len(), "game")
        );
    }
    let warning = stuck.first().map(|first| {
        format!(
            "In {} of {}, no legal move was found while `status` was \"playing\". If there is one, list it in `fn moves(state)`. {first}",
            stuck.len(),
            count(deals.len(), "game")
        )
    });
    match warning {
        Some(warning) if ended == 0 => fail!("No game came to an end. {warning}"),
        warning => Ok(Vec::from_iter(warning)),
    }
}

/// How to come to where `round` stands.
fn whereabouts(round: &Round) -> String {
    let moves = Vec::from_iter(round.history().iter().map(|turn| &*turn.guess));
    let after = match moves.len() {
        0 => String::new(),
        1..=12 => format!(", after {}", moves.join(", ")),
        many => format!(", after {many} moves"),
    };
    format!(
        "This was in `{} start --id {}`{after}.",
        round.setup().game,
        round.id().unwrap_or_default()
    )
}

/// All that a player or a strategy is shown of `round`, in small letters, also without its spaces.
fn all_shown(round: &Round) -> String {
    let (view, facts) = (
        round.view(&round.setup().settings),
        round.position().facts(),
    );
    let feedback = round.history().iter().map(|turn| turn.feedback.to_string());
    let lines = (view.parts.iter().flat_map(plain_lines))
        .chain(feedback)
        .chain(facts.fields.values().map(ToString::to_string));
    let text = round
        .setup()
        .language()
        .lowercase(&Vec::from_iter(lines).join("\n"));
    text.replace(' ', "") + text.as_str()
}

/// The value, or none if the game has only refused; a script's fault stays an error.
fn unless_refused<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.code(), Code::Script | Code::Interrupted) => Err(error),
        result => Ok(result.ok()),
    }
}

struct Playout<'a> {
    random: Random,
    follows_hints: bool,
    /// What another game shows, which is not about this one's secret.
    elsewhere: &'a str,
}

impl Playout<'_> {
    /// Plays to the end or to the limit. False if it finds no move before that.
    fn play(&mut self, round: &mut Round) -> Result<bool> {
        let mut moves_left = MOST_MOVES;
        while round.status() == Status::Playing && moves_left > 0 {
            round.setup().watch.check()?;
            self.check_secrets(round)?;
            let Some(chosen) = self.choose(round)? else {
                // With nothing left to find, a chain of words has met a dead end, which is no fault.
                let has_run_out = round.position().facts().listing == Listing::Unfound;
                return match has_run_out && !self.follows_hints {
                    true => round.give_up().map(|()| true),
                    false => Ok(false),
                };
            };
            let before = round.position().facts();
            round
                .guess(&chosen, &[], false)
                .map_err(|error| error.and(format!("The move was `{chosen}`.")))?;
            let unfound = before
                .boards
                .first()
                .filter(|_| before.listing == Listing::Unfound);
            let has_found = unfound.is_some_and(|board| {
                board.candidates.len() == round.position().candidates().len() + 1
            });
            moves_left -= usize::from(!has_found);
        }
        all_shown(round);
        Ok(true)
    }

    fn check_secrets(&self, round: &Round) -> Result<()> {
        let (secrets, candidates) = (&round.deal().secrets, round.position().facts().boards);
        for secret in secrets
            .iter()
            .map(|secret| round.setup().language().lowercase(secret))
        {
            let shown = all_shown(round);
            let is_played = round
                .history()
                .iter()
                .any(|turn| turn.guess.contains(&secret));
            // A view may well list the secret among other words that fit.
            let is_among_others = || {
                let mut words = candidates.iter().flat_map(|board| board.candidates.iter());
                round.position().facts().listing == Listing::Secrets
                    && (candidates.iter().all(|board| board.candidates.len() < 2)
                        || words.any(|word| {
                            word != secret && shown.contains(word) && !self.elsewhere.contains(word)
                        }))
            };
            if secret.len() > 2
                && shown.contains(&secret)
                && !self.elsewhere.contains(&secret)
                && !is_played
                && !is_among_others()
            {
                fail!(
                    "The game shows its secret, {}, before the end. Leave it out of `view`, `facts` and the feedback.",
                    round.capitals(&secret)
                );
            }
        }
        Ok(())
    }

    fn choose(&mut self, round: &Round) -> Result<Option<String>> {
        let (position, turn) = (round.position(), round.history().len());
        let facts = position.facts();
        // Any word to find is as good as the hint, and any word that fits brings the end nearer.
        let has_list = matches!(facts.listing, Listing::Secrets | Listing::Unfound);
        if turn < ADVISED_TURNS || (self.follows_hints && facts.listing != Listing::Unfound) {
            unless_refused(
                position
                    .analysis()
                    .map(|analysis| analysis.clues())
                    .transpose(),
            )?;
            let ask = Ask::new(1, &round.setup().watch.quiet(), Random::new(0));
            let advice =
                unless_refused(round.advise(&Builtin::Best, ask))?.filter(|_| self.follows_hints);
            if let Some(hint) = advice.and_then(|advice| advice.hints.into_iter().next()) {
                return Ok(Some(hint.guess));
            }
        }
        let (fitting, allowed) = (position.candidates(), position.allowed());
        let mut tried = Vec::from_iter(
            self.random
                .sample(Vec::from_iter(allowed.iter()), MOST_TRIES),
        );
        if self.follows_hints {
            let likely = self
                .random
                .sample(Vec::from_iter(fitting.iter().filter(|_| has_list)), 1);
            let secrets = round.deal().secrets.iter().filter(|_| turn > ADVISED_TURNS);
            tried.splice(..0, secrets.map(|secret| &**secret).chain(likely));
        }
        for typed in tried {
            let checked = round
                .check(typed, false)
                .map_err(|error: Error| error.and(format!("The move was `{typed}`.")));
            if let Some(Checked::Move(chosen)) = unless_refused(checked)? {
                return Ok(Some(chosen));
            }
        }
        Ok(None)
    }
}
