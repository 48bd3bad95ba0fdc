//! A quiz that travels: from a teacher's list to a pupil's device, and back as a code.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::board_host::{outcome_of, run};
use super::command::Call;
use super::commands::{MISSED, NO_HELP, PLAYER, QUIZ, quiz};
use super::event::{Code, Listener, Step};
use super::session::{Quiz, Session};
use super::step::{Shell, Task};
use crate::config::{Game, Item, List, PHRASES, list_id};
use crate::engine::{Moves, Options, Reply, Value, names, unknown};
use crate::error::{Error, Result, fail};
use crate::hash::stable_hash;
use crate::prose::count;
use crate::store::{HandedList, HandedLists, Results, Sitting, code};

/// More entries than this are no quiz.
const MOST_ENTRIES: usize = 2000;

/// All that a pupil's device needs. It may come from a stranger, so it names no file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Handout {
    /// The list's name, without an ending.
    name: String,
    game: String,
    no_help: bool,
    language: Option<String>,
    phrases: bool,
    /// Each entry and its clue, which may be empty.
    entries: Vec<(String, String)>,
}

/// A handout, and the entries that its game cannot play.
#[derive(Serialize)]
pub struct HandedOut {
    handout: Handout,
    left_out: Vec<String>,
}

/// A pupil with a handout.
#[derive(Deserialize)]
pub struct Seat {
    handout: Handout,
    player: String,
    /// Whether only the entries that they missed are to be played.
    #[serde(default)]
    missed: bool,
}

/// What a pupil has to hand in.
#[derive(Serialize)]
pub struct HandIn {
    /// One for each sitting.
    codes: Vec<String>,
    /// The same as the text of a file.
    file: String,
    /// The sittings themselves, the oldest first.
    #[serde(flatten)]
    results: Results,
    /// Whether a sitting is under way.
    is_unfinished: bool,
}

impl Handout {
    fn game<'a>(&self, session: &'a Session) -> Result<&'a Game> {
        match session.registry.game_names().contains(&&*self.game) {
            true => session.registry.game(&self.game),
            false => Err(unknown("game", &self.game, &session.registry.game_names())),
        }
    }

    /// Its list, from a file of its own that stays, so that its quiz can be resumed.
    fn list(&self, session: &Session) -> Result<List> {
        check_length(self.entries.len())?;
        let has_clues = self.entries.iter().any(|(_, clue)| !clue.is_empty());
        let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        let row =
            |(entry, clue): &(String, String)| format!("{},{}\n", quoted(entry), quoted(clue));
        let text = format!(
            "entry,clue\n{}",
            String::from_iter(self.entries.iter().map(row))
        );
        let is_plain = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
        let name = String::from_iter(self.name.chars().filter(is_plain).take(60));
        let folder =
            (session.home.data.join("lists")).join(format!("{:016x}", stable_hash(text.bytes())));
        let path = folder.join(format!(
            "{}.csv",
            if name.trim().is_empty() {
                "list"
            } else {
                name.trim()
            }
        ));
        let platform = session.platform();
        if !platform.is_file(&path) {
            let written = (platform.create_folder(&folder))
                .and_then(|()| platform.write(&path, text.as_bytes()));
            written.map_err(|cause| Error::new(format!("Cannot keep the list: {cause}.")))?;
        }
        let mut options = Options::default();
        let clues = if has_clues { "2" } else { "none" };
        let layout = [
            ("separator", ","),
            ("header", "yes"),
            ("column", "1"),
            ("clues", clues),
            ("weights", "none"),
        ];
        for (name, value) in layout
            .into_iter()
            .chain(self.language.as_deref().map(|it| (names::LANGUAGE, it)))
        {
            options.add(name, Value::Text(value.to_owned()));
        }
        options.add(PHRASES, Value::Flag(self.phrases));
        session.read(&path.to_string_lossy(), &options)
    }
}

fn check_length(entries: usize) -> Result<()> {
    if entries > MOST_ENTRIES {
        fail!(
            "A quiz has {} at most, and this list has {entries}. Use a part of it.",
            count(MOST_ENTRIES, "entry")
        );
    }
    Ok(())
}

fn handed(list: &List, items: &[Item]) -> HandedList {
    HandedList {
        name: list.words.name().to_owned(),
        entries: items.iter().map(|item| item.text.clone()).collect(),
    }
}

impl Shell {
    /// The loaded list as a handout for `game`. It is remembered, so that pupils' codes can be read.
    pub fn hand_out(&mut self, game: &str, no_help: bool) -> Result<HandedOut> {
        let session = &self.context.session;
        let Some(loaded) = quiz::chosen_list(&Options::default(), session)? else {
            fail!("A quiz needs your list. Open or paste one first.");
        };
        let (items, info) = (
            loaded.items(),
            session.registry.game(game)?.info(&Options::default())?,
        );
        check_length(items.len())?;
        let handout = Handout {
            name: (Path::new(loaded.words.name())
                .file_stem()
                .unwrap_or_default())
            .to_string_lossy()
            .into_owned(),
            game: game.to_owned(),
            no_help,
            language: loaded.words.language().code().map(str::to_owned),
            phrases: session
                .registry
                .gives_phrases(&loaded.name, &loaded.options)
                || (info.moves == Moves::Letters && items.iter().any(|item| !item.is_listed)),
            entries: items
                .iter()
                .map(|it| (it.text.clone(), it.clue.clone().unwrap_or_default()))
                .collect(),
        };
        let (list, game) = (handout.list(session)?, handout.game(session)?);
        quiz::check_game(game, &Options::default())?;
        let mut quiz = Quiz::new(
            quiz::unplayed(&list, game, &Options::default(), session)?,
            list,
            session,
        )?;
        let mut left_out = quiz::leave_out_unplayable(&mut quiz, session)?;
        let is_kept = |text: &String| {
            quiz.items
                .iter()
                .any(|it| it.text.to_lowercase() == text.to_lowercase())
        };
        left_out.extend(
            items
                .into_iter()
                .map(|item| item.text)
                .filter(|text| !is_kept(text)),
        );
        self.context.keeper.store.update(|known: &mut HandedLists| {
            known
                .lists
                .insert(list_id(&quiz.items), handed(&quiz.list, &quiz.items));
        });
        Ok(HandedOut { handout, left_out })
    }

    /// Begins a pupil's quiz on the board, or goes on with it.
    pub fn sit(&mut self, seat: &Seat, out: &mut dyn Listener) -> Step {
        self.take_over();
        let reply = match self.begin_quiz(seat) {
            Ok(reply) => reply,
            Err(error) => return self.fail(out, QUIZ.name, Code::Failed, error),
        };
        let mut outcome = outcome_of(&mut self.context, &reply);
        // They name commands, which a pupil has no prompt for.
        outcome.remarks.clear();
        self.tasks.push(Task::Play(Some(Box::new(outcome))));
        self.proceed(Ok(()), out)
    }

    fn begin_quiz(
        &mut self,
        Seat {
            handout,
            player,
            missed,
        }: &Seat,
    ) -> Result<Reply> {
        let session = &mut self.context.session;
        let mut call = Call::bare(&QUIZ, Some(handout.game(session)?.clone()));
        call.options.add(PLAYER, Value::Text(player.clone()));
        call.options.add(NO_HELP, Value::Flag(handout.no_help));
        call.options.add(MISSED, Value::Flag(*missed));
        session.set_list(handout.list(session)?);
        run(&mut self.context, call)
    }

    /// What a pupil has answered on this device so far.
    pub fn hand_in(
        &mut self,
        Seat {
            handout, player, ..
        }: &Seat,
    ) -> Result<HandIn> {
        let (list, store) = (
            handout.list(&self.context.session)?,
            &mut self.context.keeper.store,
        );
        let (items, player) = (list.items(), quiz::tidy_name(player)?);
        let (id, list) = (Some(list_id(&items)), handed(&list, &items));
        let is_theirs =
            |it: &Sitting| it.list_id == id && it.game == handout.game && it.is_by(Some(&player));
        let mut results = store.results();
        results.sittings.retain(is_theirs);
        let mut unfinished = store.unfinished().into_iter().filter_map(|game| game.quiz);
        Ok(HandIn {
            codes: results
                .sittings
                .iter()
                .filter_map(|it| code::write(it, &list))
                .collect(),
            file: results.export(),
            is_unfinished: unfinished.any(|quiz| is_theirs(&quiz.sitting)),
            results,
        })
    }
}
