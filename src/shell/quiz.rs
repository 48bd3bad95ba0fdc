//! A quiz under way: each entry of a list is a game of its own, and the next follows when it ends.
//!
//! The clue and the score are the game's caption, so whatever draws a game draws the quiz.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::context::Context;
use super::session::{Quiz, Session};
use crate::board::{Speech, wording as say};
use crate::config::{ALLOWED, Game, Item, List, SHIPPED_WORDS};
use crate::engine::{
    Block, Moves, Options, Reply, Report, Role, Score, Status, Tone, Value, names,
};
use crate::error::{Result, fail};
use crate::play::{Blank, Framing, GameReport, Occasion, Round, Verdict, blanked};
use crate::prose::listed;
use crate::store::{Answer, SavedGame, SavedQuiz};
use crate::words::Standing;

/// A caption's lines are broken to this many columns.
const CAPTION_WIDTH: usize = 72;
/// How many wrong moves are kept for one entry, and how many characters of each.
const MOST_WRONG: usize = 100;

impl Quiz {
    /// The quiz `saved`, whose entries are from `list`.
    pub fn new(saved: SavedQuiz, list: List, session: &Session) -> Result<Self> {
        let info = session
            .registry
            .game(&saved.sitting.game)?
            .info(&saved.options)?;
        let is_phrases = session.registry.gives_phrases(&list.name, &list.options);
        let words = match info.moves {
            _ if info.is_test => (list.words.entries())
                .any(|(entry, _)| !is_phrases && !entry.has_punctuation())
                .then(|| list.clone()),
            Moves::Letters if is_phrases => None,
            Moves::Letters => Some(list.clone()),
            _ => Some(with_ordinary_words(&list, session)?),
        };
        Ok(Self {
            items: Arc::new(list.items()),
            info: Arc::new(info),
            speech: Speech::of(&session.settings),
            saved,
            list,
            words,
        })
    }

    /// The session, game and options that `entry` is played with.
    pub fn setting(&self, entry: &str, session: &Session) -> Result<(Session, Game, Options)> {
        let (mut session, mut options) = (session.clone(), self.saved.options.clone());
        options.add(names::WORD, Value::List(vec![entry.to_owned()]));
        match &self.words {
            Some(words) => session.words = Some(words.clone()),
            None if self.info.is_test => session.words = None,
            None => session.phrases = Some(self.list.clone()),
        }
        let language = self.list.words.language().code();
        if let Some(code) = language.filter(|_| !options.has(names::LANGUAGE)) {
            options.add(names::LANGUAGE, Value::Text(code.to_owned()));
        }
        let takes_others = self
            .info
            .options
            .iter()
            .any(|spec| spec.name == names::ALSO);
        let others = self.other_answers(entry);
        if takes_others && !others.is_empty() {
            options.add(names::ALSO, Value::Text(others.join("/")));
        }
        let game = session.registry.game(&self.saved.sitting.game)?.clone();
        Ok((session, game, options))
    }

    fn item(&self, entry: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.text == entry)
    }

    /// The other entries that the clue of `entry` fits.
    pub fn other_answers(&self, entry: &str) -> Vec<&str> {
        let Some(asked) = self.item(entry).filter(|_| self.info.is_test) else {
            return Vec::new();
        };
        let others = self
            .items
            .iter()
            .filter(|it| it.text != entry && it.answers(asked));
        others.map(|item| &*item.text).collect()
    }

    /// The clue of `entry`, without any right answer in it.
    pub fn clue_of(&self, entry: &str) -> Option<String> {
        let (language, blank) = (self.list.words.language(), Blank::of(&self.info));
        let answers = [entry].into_iter().chain(self.other_answers(entry));
        let clue = self.item(entry)?.clue.clone()?;
        Some(answers.fold(clue, |clue, answer| blanked(&clue, answer, language, blank)))
    }

    /// Whether every entry has been played.
    pub fn is_over(&self) -> bool {
        self.saved.entries.is_empty()
    }

    fn total(&self) -> usize {
        self.saved.sitting.answers.len() + self.saved.entries.len()
    }

    fn missed(&self) -> impl Iterator<Item = &Answer> {
        self.saved
            .sitting
            .answers
            .iter()
            .filter(|answer| !answer.won)
    }

    fn score(&self) -> usize {
        self.saved.sitting.answers.len() - self.missed().count()
    }

    fn clue(&self) -> Option<String> {
        self.clue_of(self.saved.entries.first()?)
    }

    /// How the quiz stands, for people: its progress and the clue, or else the final score and the misses.
    fn lines(&self) -> Vec<(Tone, String)> {
        let (sitting, speech) = (&self.saved.sitting, self.speech);
        let capitals = |text: &str| self.list.words.language().uppercase(text);
        let title = match &sitting.player {
            Some(player) => say::QUIZ_FOR.with(speech, &[player]),
            None => say::QUIZ.text(speech),
        };
        let (score, total, is_test) = (self.score(), self.total(), self.info.is_test);
        if !self.is_over() {
            let number = sitting.answers.len() + 1;
            let mut progress = say::QUIZ_PROGRESS.with(speech, &[&title, &number, &total]);
            if let Some(last) = sitting.answers.last().filter(|_| !is_test) {
                let verdict = if last.won {
                    say::WAS_RIGHT
                } else {
                    say::WAS_MISSED
                };
                progress += &format!(
                    ", {}",
                    verdict.with(speech, &[&score, &capitals(&last.entry)])
                );
            }
            let clue = (self
                .clue()
                .map(|clue| say::QUIZ_CLUE.with(speech, &[&clue])))
            .or_else(|| is_test.then(|| say::READ_OUT.text(speech)));
            let clue = clue.map(|clue| (Tone::Plain, clue));
            return [(Tone::Strong, progress)].into_iter().chain(clue).collect();
        }
        let missed = Vec::from_iter(self.missed().map(|answer| match answer.wrong.last() {
            _ if !is_test => capitals(&answer.entry),
            Some(typed) => say::SLIP.with(speech, &[&capitals(&answer.entry), &capitals(typed)]),
            None => say::NO_ANSWER.with(speech, &[&capitals(&answer.entry)]),
        }));
        let tone = if missed.is_empty() {
            Tone::Good
        } else {
            Tone::Strong
        };
        let missed = match (is_test || missed.is_empty(), speech.is_english()) {
            (true, _) => missed,
            (_, true) => vec![say::QUIZ_MISSED.with(speech, &[&listed(&missed, "and")])],
            (_, false) => vec![say::QUIZ_MISSED.with(speech, &[&missed.join(", ")])],
        };
        let result = (tone, say::QUIZ_OVER.with(speech, &[&title, &score, &total]));
        [result]
            .into_iter()
            .chain(missed.into_iter().map(|line| (Tone::Plain, line)))
            .collect()
    }

    /// What it puts round the game of its current entry.
    fn framing(&self) -> Framing {
        let mut lines = self.lines();
        let verdict = match (self.info.is_test, self.is_over()) {
            (false, _) => Verdict::Own,
            (true, false) => Verdict::Withheld,
            (true, true) => {
                let (tone, score) = lines.remove(0);
                Verdict::Replaced(tone, score)
            }
        };
        let mut caption = Vec::new();
        for (tone, text) in lines {
            let lines = textwrap::wrap(&text, CAPTION_WIDTH);
            caption.extend(lines.iter().map(|line| vec![(tone, line.to_string())]));
        }
        let refuses_help = self.saved.sitting.no_help && !self.is_over();
        Framing {
            caption,
            refuses_help,
            verdict,
        }
    }

    /// How to try the missed entries again, if there are any.
    fn offer(&self) -> Option<Block> {
        let sitting = self.missed().next().map(|_| &self.saved.sitting)?;
        let player = (sitting.player.as_ref())
            .map(|name| format!(" --player {}", super::lexer::quote(name)));
        let again = format!("quiz {}{}", sitting.game, player.unwrap_or_default());
        Some(Block::faint(format!(
            "To try those again, type `{again} --missed`."
        )))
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
            None if self.quiz.is_over() => {
                let score = score.map(|(tone, text)| Block::Text(tone, text));
                score.chain(self.quiz.offer()).collect()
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
            no_help: bool,
            finished: bool,
        }
        let standing = Standing {
            player: &self.saved.sitting.player,
            played: self.saved.sitting.answers.len(),
            total: self.total(),
            score: self.score(),
            missed: self.missed().map(|answer| &*answer.entry).collect(),
            clue: self.clue(),
            no_help: self.saved.sitting.no_help,
            finished: self.is_over(),
        };
        standing.serialize(serializer)
    }
}

/// Begins the entry that `quiz` has come to, or goes on with its `stored` game.
pub fn present(context: &mut Context, quiz: Quiz, stored: Option<SavedGame>) -> Result<Reply> {
    let (session, sitting) = (&context.session, &quiz.saved.sitting);
    if session.refuses_help() && !(sitting.no_help && session.round()?.setup().game == sitting.game)
    {
        fail!(
            "This quiz allows no help, and that one would show its answers. Finish this one, or type `quit`."
        );
    }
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
    let Some(quiz) = (running.quiz.as_deref()).filter(|quiz| !quiz.is_over()) else {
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
        saved.sitting.answers.push(Answer {
            entry: entry.clone(),
            won,
            helped,
            wrong: saved.wrong.clone(),
            misses: misses(round, round.history().len()),
            attempt: saved
                .tried
                .get(&entry)
                .map_or(1, |tried| tried.saturating_add(1)),
        });
    }
    // Stored at once, whoever is typing, and with any answers that an earlier write lost.
    let answers = keeper.store.record(&saved.sitting);
    if answers != saved.sitting.answers {
        keeper.store.warn(
            "Another shell has played on in this quiz. The first answer to each entry counts.",
        );
        saved.sitting.answers.clone_from(&answers);
    }
    let answered = BTreeSet::from_iter(answers.iter().map(|answer| &answer.entry));
    saved.entries.retain(|entry| !answered.contains(entry));
    if !answered.contains(&entry) || saved.entries.is_empty() {
        let quiz = keep(context, quiz)?;
        return Ok(Some(QuizReport { quiz, next: None }));
    }
    saved.wrong.clear();
    let next = open_entry(context, quiz, None)?;
    let (quiz, next) = (Arc::clone(&next.quiz), Some(next));
    Ok(Some(QuizReport { quiz, next }))
}

/// How many of the first `turns` moves of `round` were wrong.
fn misses(round: &Round, turns: usize) -> u32 {
    let position = round.situation_at(turns).position;
    match position.score() {
        Score::Misses { made, .. } => made,
        _ => (turns as u32).saturating_sub((position.status() == Status::Won).into()),
    }
}

/// Notes the move of a quiz that followed the first `turns`, if there is one and it was wrong.
pub fn note_move(context: &mut Context, turns: usize) {
    let running = context
        .session
        .running
        .as_ref()
        .filter(|it| it.quiz.is_some());
    let wrong = running.and_then(|running| {
        let (round, turn) = (&running.round, running.round.history().get(turns)?);
        (misses(round, turns + 1) > misses(round, turns)).then(|| turn.guess.clone())
    });
    wrong.inspect(|typed| note_wrong(context, typed));
}

/// Notes that `typed` was wrong or refused, if a quiz is being played.
pub fn note_wrong(context: &mut Context, typed: &str) {
    let Session {
        running: Some(running),
        registry,
        ..
    } = &mut context.session
    else {
        return;
    };
    let Some(quiz) = running.quiz.as_mut().filter(|quiz| !quiz.is_over()) else {
        return;
    };
    let typed = String::from_iter(
        quiz.list
            .words
            .language()
            .lowercase(typed)
            .chars()
            .take(MOST_WRONG),
    );
    let wrong = &mut Arc::make_mut(quiz).saved.wrong;
    if wrong.len() < MOST_WRONG && wrong.last() != Some(&typed) {
        wrong.push(typed);
    }
    // A move that was played is stored when the quiz goes on from it.
    if running
        .stored
        .as_ref()
        .is_some_and(|it| it.turns == running.round.history())
    {
        context.keeper.keep_quiz(running, registry);
    }
}

/// Makes the running game a part of `quiz`, and stores it.
fn keep(context: &mut Context, quiz: Quiz) -> Result<Arc<Quiz>> {
    let (quiz, registry) = (Arc::new(quiz), Arc::clone(&context.session.registry));
    let running = context.session.running_mut()?;
    running.round.frame(quiz.framing());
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
