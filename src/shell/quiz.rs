//! A quiz under way: each entry of a list is a game of its own, and the next follows when it ends.
//!
//! The clue and the score are the game's caption, so whatever draws a game draws the quiz.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::context::Context;
use super::session::{Quiz, Session};
use crate::config::{ALLOWED, Game, List, SHIPPED_WORDS};
use crate::engine::{Block, Moves, Options, Reply, Report, Role, Status, Tone, Value, names};
use crate::error::Result;
use crate::play::{GameReport, Occasion, blanked};
use crate::prose::listed;
use crate::store::{Attempt, Results, SavedGame, SavedQuiz};
use crate::words::Standing;

/// A caption's lines are broken to this many columns.
const CAPTION_WIDTH: usize = 72;

impl Quiz {
    /// The quiz `saved`, whose entries are from `list`.
    pub fn new(saved: SavedQuiz, list: List, session: &Session) -> Result<Self> {
        let game = session.registry.game(&saved.sitting.game)?;
        let is_phrases = session.registry.gives_phrases(&list.name, &list.options);
        let words = match game.info(&saved.options)?.moves {
            Moves::Letters if is_phrases => None,
            Moves::Letters => Some(list.clone()),
            _ => Some(with_ordinary_words(&list, session)?),
        };
        Ok(Self { saved, list, words })
    }

    /// The session, game and options that `entry` is played with.
    pub fn setting(&self, entry: &str, session: &Session) -> Result<(Session, Game, Options)> {
        let (mut session, mut options) = (session.clone(), self.saved.options.clone());
        options.add(names::WORD, Value::List(vec![entry.to_owned()]));
        match &self.words {
            Some(words) => session.words = Some(words.clone()),
            None => session.phrases = Some(self.list.clone()),
        }
        let language = self.list.words.language().code();
        if let Some(code) = language.filter(|_| !options.has(names::LANGUAGE)) {
            options.add(names::LANGUAGE, Value::Text(code.to_owned()));
        }
        let game = session.registry.game(&self.saved.sitting.game)?.clone();
        Ok((session, game, options))
    }

    fn total(&self) -> usize {
        self.saved.sitting.attempts.len() + self.saved.entries.len()
    }

    fn missed(&self) -> Vec<&str> {
        let attempts = self.saved.sitting.attempts.iter();
        let missed = attempts.filter(|attempt| !attempt.won);
        missed.map(|attempt| &*attempt.entry).collect()
    }

    fn score(&self) -> usize {
        self.saved.sitting.attempts.len() - self.missed().len()
    }

    /// The clue of the entry being played, without the entry itself.
    fn clue(&self) -> Option<String> {
        let (entry, words) = (self.saved.entries.first()?, &self.list.words);
        let language = words.language();
        Some(blanked(words.clue(entry)?, &language.word(entry), language))
    }

    /// How the quiz stands, for people: its progress and the clue, or else the final score.
    fn lines(&self) -> Vec<(Tone, String)> {
        let (sitting, language) = (&self.saved.sitting, self.list.words.language());
        let player = sitting.player.as_deref();
        let title = player.map_or("Quiz".to_owned(), |player| format!("Quiz for {player}"));
        let (score, total, done) = (self.score(), self.total(), sitting.attempts.len());
        if done < total {
            let mut progress = format!("{title}: {} of {total}", done + 1);
            if let Some(last) = sitting.attempts.last() {
                let verdict = if last.won { "right" } else { "missed" };
                let entry = language.uppercase(&last.entry);
                progress += &format!(", score {score} ({entry} was {verdict})");
            }
            let clue = (self.clue()).map(|clue| (Tone::Plain, format!("Clue: {clue}")));
            return [(Tone::Strong, progress)].into_iter().chain(clue).collect();
        }
        let result = format!("{title} is over: {score} of {total} right.");
        let missed: Vec<_> = (self.missed().iter().map(|text| language.uppercase(text))).collect();
        if missed.is_empty() {
            return vec![(Tone::Good, result)];
        }
        let player = player.map(|name| format!(" --player {}", super::lexer::quote(name)));
        let again = format!("quiz {}{}", sitting.game, player.unwrap_or_default());
        let offer = format!("To try those again, type `{again} --missed`.");
        vec![
            (Tone::Strong, result),
            (Tone::Plain, format!("Missed: {}.", listed(&missed, "and"))),
            (Tone::Faint, offer),
        ]
    }
}

/// How a quiz stands after a command.
#[derive(Serialize)]
pub struct QuizReport {
    /// The quiz.
    pub quiz: Arc<Quiz>,
    /// The game of the next entry, if the command has ended the one before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<NextEntry>,
}

/// The game that a quiz has gone on to.
#[derive(Serialize)]
pub struct NextEntry {
    /// Its opening.
    #[serde(flatten)]
    pub game: GameReport,
    quiz: Arc<Quiz>,
}

impl Report for QuizReport {
    fn blocks(&self) -> Vec<Block> {
        let score = self.quiz.lines().into_iter();
        let more = match &self.next {
            Some(next) => next.game.blocks(),
            None if self.quiz.saved.entries.is_empty() => {
                score.map(|(tone, text)| Block::Text(tone, text)).collect()
            }
            None => return Vec::new(),
        };
        [vec![Block::Gap], more].concat()
    }
}

impl Serialize for Quiz {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Standing<'a> {
            player: &'a Option<String>,
            played: usize,
            total: usize,
            score: usize,
            missed: Vec<&'a str>,
            clue: Option<String>,
            finished: bool,
        }
        let standing = Standing {
            player: &self.saved.sitting.player,
            played: self.saved.sitting.attempts.len(),
            total: self.total(),
            score: self.score(),
            missed: self.missed(),
            clue: self.clue(),
            finished: self.saved.entries.is_empty(),
        };
        standing.serialize(serializer)
    }
}

/// Begins the entry that `quiz` has come to, or goes on with its `stored` game.
pub fn present(context: &mut Context, quiz: Quiz, stored: Option<SavedGame>) -> Result<Reply> {
    let NextEntry { game, quiz } = open_entry(context, quiz, stored)?;
    Ok(Reply::of(game).and(QuizReport { quiz, next: None }))
}

fn open_entry(context: &mut Context, quiz: Quiz, stored: Option<SavedGame>) -> Result<NextEntry> {
    let entry = quiz.saved.entries.first().map_or("", String::as_str);
    let (mut session, game, options) = quiz.setting(entry, &context.session)?;
    let mut running = session.deal(&game, Role::Start, &options)?;
    stored.map_or(Ok(()), |stored| running.go_on_from(stored))?;
    // It is stored again, as the latest.
    running.stored = None;
    running.counting.helped |= context.keeper.helped_with(&quiz.saved).contains(entry);
    let occasion = match running.round.history() {
        [] => Occasion::Opening,
        _ => Occasion::Look,
    };
    context.go_on_with(running)?;
    let quiz = keep(context, quiz)?;
    let game = context.game_report(occasion)?;
    Ok(NextEntry { game, quiz })
}

/// Goes on with a running quiz after any command, and says how it stands if that has changed.
pub fn follow(context: &mut Context) -> Result<Option<QuizReport>> {
    let Some(running) = &context.session.running else {
        return Ok(None);
    };
    let (round, helped, before) = (
        &running.round,
        running.counting.helped,
        running.stored.clone(),
    );
    let Some(quiz) = (running.quiz.as_deref()).filter(|quiz| !quiz.saved.entries.is_empty()) else {
        return Ok(None);
    };
    let (mut quiz, status) = (quiz.clone(), round.status());
    let is_unchanged = before.is_some_and(|before| {
        (&*before.turns, &*before.clues, before.counting.helped)
            == (round.history(), round.clues(), helped)
    });
    let (saved, keeper) = (&mut quiz.saved, &mut context.keeper);
    let (entry, won) = (saved.entries[0].clone(), status == Status::Won);
    keeper.note_entries(saved, helped.then(|| entry.clone()).into_iter());
    if status == Status::Playing && is_unchanged {
        return keep(context, quiz).map(|_| None);
    }
    if status != Status::Playing {
        let entry = entry.clone();
        (saved.sitting.attempts).push(Attempt { entry, won, helped });
        // Stored at once, whoever is typing, and with any answers that an earlier write lost.
        (keeper.store).update(|results: &mut Results| results.record(&saved.sitting));
    }
    let mut results = keeper.store.read::<Results>();
    results.record(&saved.sitting);
    let mut sittings = results.sittings.into_iter();
    let known = sittings.find(|known| known.key == saved.sitting.key);
    let answers = &known.map_or_else(Vec::new, |known| known.attempts);
    if *answers != saved.sitting.attempts {
        keeper.store.warn(
            "Another shell has played on in this quiz. The first answer to each entry counts.",
        );
        saved.sitting.attempts.clone_from(answers);
    }
    let answered = BTreeSet::from_iter(answers.iter().map(|answer| &answer.entry));
    saved.entries.retain(|entry| !answered.contains(entry));
    if !answered.contains(&entry) || saved.entries.is_empty() {
        let quiz = keep(context, quiz)?;
        return Ok(Some(QuizReport { quiz, next: None }));
    }
    let next = open_entry(context, quiz, None)?;
    let (quiz, next) = (Arc::clone(&next.quiz), Some(next));
    Ok(Some(QuizReport { quiz, next }))
}

/// Makes the running game a part of `quiz`, and stores it.
fn keep(context: &mut Context, quiz: Quiz) -> Result<Arc<Quiz>> {
    let mut caption = Vec::new();
    for (tone, text) in quiz.lines() {
        let lines = textwrap::wrap(&text, CAPTION_WIDTH);
        caption.extend(lines.iter().map(|line| vec![(tone, line.to_string())]));
    }
    let (quiz, registry) = (Arc::new(quiz), Arc::clone(&context.session.registry));
    let running = context.session.running_mut()?;
    running.round.set_caption(caption);
    running.quiz = Some(Arc::clone(&quiz));
    context.keeper.keep_quiz(running, &registry);
    Ok(quiz)
}

/// `list` with ordinary English as further guesses, unless it has its own or another language.
fn with_ordinary_words(list: &List, session: &Session) -> Result<List> {
    let (mut list, language) = (list.clone(), list.words.language());
    let has_own = (list.words.entries()).any(|(entry, _)| entry.standing == Standing::Allowed);
    if !has_own && matches!(language.code(), None | Some("en")) {
        let english = session.read(SHIPPED_WORDS, &Options::default())?;
        let mut words = list.words.in_language(language.clone());
        words.allow(&english.words, false);
        list.words = Arc::new(words);
        (list.options).add(ALLOWED, Value::Text(english.name));
    }
    Ok(list)
}
