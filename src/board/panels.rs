//! What stands beside a game: the advice while it is helped, and the results at its end.

use super::host::{Finding, Record};
use super::play::{Advising, Play};
use super::press::Press;
use super::screen::{Advice, Bar, Ending, Suggestion, WordsLeft};
use super::speech::Speech;
use super::wording as say;
use crate::engine::{Hint, Opponent, Standing, Status, Tone};
use crate::play::Verdict;
use crate::prose::percent;

pub fn advice(play: &Play, advising: &Advising) -> Advice {
    let suggestion = |word: &str, figures| Suggestion {
        text: play.round.capitals(word),
        note: String::new(),
        figures,
        is_typed: play.typed == word,
        press: Press::Word(word.to_owned()),
    };
    let left = advising.left.iter().map(|(board, count, likeliest)| {
        let word =
            |(word, chance): &(String, _)| (suggestion(word, vec![percent(*chance)]), *chance);
        WordsLeft {
            board: *board,
            count: *count,
            title: say::words_left(play.speech, *count),
            likeliest: likeliest.iter().map(word).collect(),
        }
    });
    let mut panel = Advice {
        status: String::new(),
        error: None,
        columns: Vec::new(),
        moves: Vec::new(),
        left: left.collect(),
    };
    match &advising.hint {
        Some(Finding::Hints { advice, everyday }) => {
            let columns = advice.columns();
            let row = |hint: &Hint| {
                let ranked = advice.hints.iter().find(|it| it.guess == hint.guess);
                let extra = || Some(hint.expected_cost()? - advice.hints.first()?.expected_cost()?);
                let figures = match ranked {
                    Some(hint) => columns.iter().map(|&it| hint.written(it)).collect(),
                    None => Vec::from_iter(extra().map(|extra| format!("{extra:+.3}"))),
                };
                let note =
                    (everyday.as_ref() == Some(hint)).then(|| say::EVERYDAY.text(play.speech));
                Suggestion {
                    note: note.unwrap_or_default(),
                    ..suggestion(&hint.guess, figures)
                }
            };
            panel.moves = advising.moves().into_iter().map(row).collect();
            panel.columns = columns
                .iter()
                .map(|it| play.speech.game_text(it.names().1))
                .collect();
            panel
                .status
                .extend(advice.proven.then(|| say::PROVEN.text(play.speech)));
        }
        Some(Finding::Failure(error)) => panel.error = Some(error.clone()),
        _ if play.round.pending().is_some() => panel.status = say::AFTER_FEEDBACK.text(play.speech),
        _ => panel.status = say::THINKING.text(play.speech),
    }
    panel
}

/// The line that ends the game, once it is over.
pub fn result(play: &Play) -> Option<(Tone, String)> {
    let (tone, own) = play.round.ending(&play.view)?;
    let secrets = play.round.capitals(&play.round.revealed()?.join(", "));
    let are_people = play.round.setup().info.opponent == Some(Opponent::Person);
    let text = match play.round.status() {
        _ if !play.is_dubbed() || play.round.framing().verdict != Verdict::Own => own,
        _ if are_people && let Some(Standing::Won(winner)) = play.round.position().standing() => {
            say::PLAYER_WINS.with(play.speech, &[&u8::from(winner)])
        }
        Status::Draw => say::DRAW.text(play.speech),
        Status::Won => say::YOU_WIN.text(play.speech),
        _ if secrets.is_empty() => say::YOU_LOST.text(play.speech),
        _ => say::ANSWER_WAS.with(play.speech, &[&secrets]),
    };
    Some((tone, text))
}

/// Adds the statistics to the `ending` of a game that took `spent` guesses or misses.
pub fn add_statistics(ending: &mut Ending, record: &Record, spent: u32, speech: Speech) {
    const USUAL_BARS: u32 = 6;
    const MOST_BARS: usize = 9;
    let tally = &record.tally;
    let Some(won) = (u128::from(tally.won) * 100).checked_div(tally.played.into()) else {
        return;
    };
    let played = [say::PLAYED, say::WITH_HELP][usize::from(record.is_helped)];
    let mut figures = vec![(tally.played.to_string(), played)];
    match tally.best_points {
        Some(points) => figures.push((points.to_string(), say::BEST_POINTS)),
        None => figures.extend([
            (format!("{won}%"), say::WON),
            (tally.streak.to_string(), say::STREAK),
            (tally.best_streak.to_string(), say::BEST_STREAK),
        ]),
    }
    figures.extend((record.days > 1).then(|| (record.days.to_string(), say::DAY_STREAK)));
    ending.figures = Vec::from_iter(
        figures
            .into_iter()
            .map(|(it, name)| (it, name.text(speech))),
    );
    let costs = tally.distribution.keys().copied();
    let Some((least, most)) = costs.clone().min().zip(costs.max()) else {
        return;
    };
    let first = match most {
        ..=USUAL_BARS => least.min(1),
        _ => least.max(spent.min(most).saturating_sub(USUAL_BARS)),
    };
    let bar = |cost| Bar {
        cost,
        wins: tally.distribution.get(&cost).copied().unwrap_or(0),
        is_latest: cost == spent && tally.streak > 0,
    };
    ending.bars = Vec::from_iter((first..=most.max(USUAL_BARS)).take(MOST_BARS).map(bar));
}
