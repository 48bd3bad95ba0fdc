//! A quiz under way: each entry of a list is a game of its own, and the next follows when it ends.
//!
//! The clue and the score are the game's caption, so whatever draws a game draws the quiz.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;

use super::context::Context;
use super::session::{Quiz, Session};
use crate::config::{ALLOWED, Game, List, SHIPPED_WORDS};
use crate::engine::{Block, Moves, Options, Reply, Role, Status, Tone, Value, names};
use crate::error::Result;
use crate::play::{Occasion, blanked};
use crate::prose::listed;
use crate::store::{Attempt, Results, SavedQuiz, SavedQuizzes};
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

    /// How the quiz stands, for programs.
    fn report(&self) -> serde_json::Value {
        json!({
            "player": self.saved.sitting.player,
            "played": self.saved.sitting.attempts.len(),
            "total": self.total(),
            "score": self.score(),
            "missed": self.missed(),
            "clue": self.clue(),
            "finished": self.saved.entries.is_empty(),
        })
    }
}

/// Begins the entry that `quiz` has come to, with the moves that it has had.
pub fn present(context: &mut Context, quiz: Quiz) -> Result<Reply> {
    let entry = quiz.saved.entries.first().map_or("", String::as_str);
    let (mut session, game, options) = quiz.setting(entry, &context.session)?;
    let mut running = session.deal(&game, Role::Start, &options)?;
    for turn in &quiz.saved.turns {
        running.round.play(turn.clone())?;
    }
    running.round.recall_clues(&quiz.saved.clues);
    running.counting.helped = quiz.saved.helped;
    let lists = [&running.words, &context.session.loaded(false)?];
    (context.log).resumption(&running.round, lists, &session.registry);
    context.session.running = Some(running);

    let (report, is_new) = (quiz.report(), quiz.saved.turns.is_empty());
    keep(context, quiz)?;
    let occasion = match is_new {
        true => Occasion::Opening,
        false => Occasion::Look,
    };
    Ok(context.game_reply(occasion)?.field("quiz", report))
}

/// Goes on with a running quiz after any command, and adds to the command's `reply` what follows.
pub fn follow(context: &mut Context, mut reply: Reply) -> Result<Reply> {
    let Some(running) = &context.session.running else {
        return Ok(reply);
    };
    let (round, helped) = (&running.round, running.counting.helped);
    let Some(quiz) = (running.quiz.as_deref()).filter(|quiz| !quiz.saved.entries.is_empty()) else {
        return Ok(reply);
    };
    let is_playing = round.status() == Status::Playing;
    let kept = (&*quiz.saved.turns, &*quiz.saved.clues, quiz.saved.helped);
    if is_playing && kept == (round.history(), round.clues(), helped) {
        return Ok(reply);
    }
    let mut quiz = quiz.clone();
    let saved = &mut quiz.saved;
    let (entry, won) = (saved.entries[0].clone(), round.status() == Status::Won);
    (saved.turns, saved.clues) = (round.history().to_vec(), round.clues().to_vec());
    saved.helped = helped;
    let store = &mut context.keeper.store;
    if !is_playing {
        let entry = entry.clone();
        (saved.sitting.attempts).push(Attempt { entry, won, helped });
        // Stored at once, whoever is typing, and with any answers that an earlier write lost.
        store.update(|results: &mut Results| results.record(&saved.sitting));
    }
    let mut results = store.read::<Results>();
    results.record(&saved.sitting);
    let mut sittings = results.sittings.into_iter();
    let known = sittings.find(|known| known.key == saved.sitting.key);
    let answers = &known.map_or_else(Vec::new, |known| known.attempts);
    if *answers != saved.sitting.attempts {
        store.warn(
            "Another shell has played on in this quiz. The first answer to each entry counts.",
        );
        saved.sitting.attempts.clone_from(answers);
    }
    let answered = BTreeSet::from_iter(answers.iter().map(|answer| &answer.entry));
    saved.entries.retain(|entry| !answered.contains(entry));
    if !answered.contains(&entry) {
        reply = reply.field("quiz", quiz.report());
        return keep(context, quiz).map(|()| reply);
    }

    (saved.turns, saved.clues, saved.helped) = Default::default();
    reply = reply.field("quiz", quiz.report()).block(Block::Gap);
    if quiz.saved.entries.is_empty() {
        let lines = quiz.lines().into_iter();
        (reply.blocks).extend(lines.map(|(tone, text)| Block::Text(tone, text)));
        return keep(context, quiz).map(|()| reply);
    }
    let next = present(context, quiz)?;
    reply.blocks.extend(next.blocks);
    Ok(reply.field("next", next.fields))
}

/// Stores `quiz`, and makes the running game a part of it.
fn keep(context: &mut Context, quiz: Quiz) -> Result<()> {
    (context.keeper.store).update(|saved: &mut SavedQuizzes| saved.put(&quiz.saved));
    let mut caption = Vec::new();
    for (tone, text) in quiz.lines() {
        let lines = textwrap::wrap(&text, CAPTION_WIDTH);
        caption.extend(lines.iter().map(|line| vec![(tone, line.to_string())]));
    }
    let running = context.session.running_mut()?;
    running.round.set_caption(caption);
    running.quiz = Some(Arc::new(quiz));
    Ok(())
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
