//! The `quiz` command: choosing a quiz's entries, or finding the unfinished quiz to go on with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::config::{Game, List, PHRASES, list_id};
use crate::engine::{
    Block, Kind, Moves, Note, OptionSpec, Options, Random, Reply, Report, Role, Secret, Value,
    names,
};
use crate::error::{Error, Result, fail};
use crate::games::deduction::LENGTH;
use crate::play::Deal;
use crate::prose::{count, listed};
use crate::shell::command::{Call, Command, Effect, Subject};
use crate::shell::context::Context;
use crate::shell::keeper::saved_list;
use crate::shell::quiz::present;
use crate::shell::session::{Quiz, Session};
use crate::store::{Results, SavedGame, SavedQuiz, Sitting};
use crate::words::text::STANDARD_INPUT;

/// The option that names a pupil.
pub const PLAYER: &str = "player";
/// The option for the entries that were missed.
pub const MISSED: &str = "missed";
/// The option that refuses all help.
pub const NO_HELP: &str = "no-help";
const SHUFFLE: &str = "shuffle";

/// How many of the entries that are left out are named.
const MOST_NAMED: usize = 20;

pub static QUIZ: Command = Command {
    summary: "Play every entry of the loaded list once, for a score",
    details: "The game is Hangman unless another is named. Each entry shows its clue, and the next follows \
              when it is won, lost or given up. The same command goes on with an unfinished quiz, and so does `resume`.",
    subject: Subject::GameAfter,
    usual_game: Some("hangman"),
    options: &[
        OptionSpec::new(PLAYER, Kind::Text("NAME"), "Whose results these are"),
        OptionSpec::new(
            MISSED,
            Kind::Flag,
            "Only the entries that this player missed last time",
        ),
        OptionSpec::new(SHUFFLE, Kind::Flag, "In random order"),
        OptionSpec::new(
            NO_HELP,
            Kind::Flag,
            "Refuse all that would show or narrow an answer, as `quiz spelling` does anyway",
        ),
        OptionSpec::new(
            names::RESTART,
            Kind::Flag,
            "Begin anew, although a quiz is unfinished",
        ),
    ],
    examples: &["load phrases; quiz --player Ann --shuffle"],
    effect: Effect::Personal,
    ..Command::new("quiz", quiz)
};

/// The name that `--player` gives.
pub fn player(call: &Call) -> Result<Option<String>> {
    call.options.text(PLAYER).map(tidy_name).transpose()
}

/// `name`, the same however it was spaced or its accents were typed.
pub fn tidy_name(name: &str) -> Result<String> {
    match Vec::from_iter(name.split_whitespace()).join(" ") {
        name if name.is_empty() => fail!("`--{PLAYER}` needs a name. Give one, or leave it out."),
        name => Ok(name.nfc().collect()),
    }
}

fn quiz(shell: &mut Context, call: &Call) -> Result<Reply> {
    let (session, given, player) = (&shell.session, &call.game_options, player(call)?);
    let game = call.game_meant(session)?.clone();
    check_game(&game, given)?;
    let is_anew = call.options.flag(names::RESTART) || call.options.flag(MISSED);
    let quiz_of = |game: SavedGame| Some((game.quiz.clone()?, game));
    let unfinished = shell
        .keeper
        .store
        .unfinished()
        .into_iter()
        .filter_map(quiz_of);
    let mut unfinished =
        Vec::from_iter(unfinished.filter(|(old, _)| old.sitting.is_by(player.as_deref())));
    let Some(list) = chosen_list(given, session)? else {
        unfinished.retain(|(old, _)| call.game.is_none() || old.sitting.game == game.name);
        return match unfinished.pop().filter(|_| !is_anew) {
            Some((old, game)) => resume(shell, old, game),
            None => fail!("A quiz needs your list. Type `load FILE` first, then `quiz`."),
        };
    };

    let mut saved = unplayed(&list, &game, given, session)?;
    saved.sitting.player = player;
    let is_help_chosen = call.options.get(NO_HELP).is_some();
    if is_help_chosen {
        saved.sitting.no_help = call.options.flag(NO_HELP);
    }
    let is_this = |old: &SavedQuiz| {
        !is_anew
            && old.list.fingerprint == saved.list.fingerprint
            && (old.sitting.no_help == saved.sitting.no_help || !is_help_chosen)
            && (saved.options == Options::default() || old.options == saved.options)
    };
    let replaced = match unfinished
        .into_iter()
        .find(|(old, _)| old.shares_place(&saved))
    {
        Some((old, game)) if is_this(&old) => return go_on(shell, old, game, list),
        Some((old, game)) => {
            // What the player has learnt of an entry is not forgotten with the quiz.
            saved.helped_with = shell.keeper.helped_with(&old);
            let is_known = game.is_begun() || game.counting.helped;
            (saved.helped_with).extend(old.entries.first().filter(|_| is_known).cloned());
            Some(old).filter(|_| !call.options.flag(names::RESTART))
        }
        None => None,
    };
    let replaced = replaced.map(|old| {
        format!(
            "This takes the place of an unfinished quiz on {}, which had {} to go. Its answers stay in `results`.",
            old.sitting.list,
            count(old.entries.len(), "entry")
        )
    });
    let results = shell.keeper.store.results();
    saved.tried = tried_before(&saved.sitting, &results);
    if call.options.flag(MISSED) {
        keep_missed(&mut saved, &results)?;
    }
    if call.options.flag(SHUFFLE) {
        let mut random = Random::derived(session.seed(), "quiz", 0);
        saved.entries = random.sample(saved.entries, usize::MAX);
    }
    let mut quiz = Quiz::new(saved, list, session)?;
    let left_out = leave_out_unplayable(&mut quiz, session)?;
    let left_out = LeftOut {
        left_out,
        game: game.name,
    };
    Ok((Reply::of(left_out).and(present(shell, quiz, None)?)).warning(replaced))
}

/// The entries that a quiz's game cannot play.
#[derive(Serialize)]
pub struct LeftOut {
    left_out: Vec<String>,
    #[serde(skip)]
    game: String,
}

impl Report for LeftOut {
    fn blocks(&self) -> Vec<Block> {
        let mut named: Vec<_> = self.left_out.iter().take(MOST_NAMED).cloned().collect();
        if let more @ 1.. = self.left_out.len() - named.len() {
            named.push(count(more, "other"));
        }
        let (game, list) = (&self.game, listed(&named, "and"));
        let note = Block::text(format!("Left out, since {game} cannot play them: {list}."));
        Vec::from_iter((!named.is_empty()).then_some(note))
    }
}

/// Refuses a game or an option that leaves no room for an entry as the secret.
pub fn check_game(game: &Game, given: &Options) -> Result<()> {
    if let Some(source) = names::SECRET_SOURCES.iter().find(|name| given.has(name)) {
        fail!("A quiz takes its secrets from the list. Leave out `--{source}`.");
    }
    if game.info(given)?.secret != Secret::Drawn {
        return Err(unsuited(game));
    }
    Ok(())
}

fn unsuited(game: &Game) -> Error {
    Error::new(format!(
        "A quiz needs a game with one fixed secret, and {} is none. Try `quiz` or `quiz wordle`.",
        game.name
    ))
}

/// The list that `--dictionary` names, or else the one loaded last.
pub fn chosen_list(given: &Options, session: &Session) -> Result<Option<List>> {
    Ok(match given.text(names::DICTIONARY) {
        Some(name) => Some(session.read_given(name, &Options::default())?),
        None if session.phrases_came_last => session.phrases.clone(),
        None => session.words.clone(),
    })
}

/// A quiz of all of `list`, which nobody has begun.
pub fn unplayed(list: &List, game: &Game, given: &Options, session: &Session) -> Result<SavedQuiz> {
    let (registry, items) = (&session.registry, list.items());
    let options = given.filtered(|name| name != names::DICTIONARY);
    let options = (registry.absolute()).resolve_all(&options, &game.specs(), registry);
    let saved = saved_list(list, registry);
    let path = session.platform().canonical(Path::new(&saved.name));
    let folder = (path.as_deref().and_then(Path::parent))
        .filter(|folder| list.reading.is_some() && !folder.starts_with(&session.home.data));
    Ok(SavedQuiz {
        sitting: Sitting {
            key: session.fresh_key(),
            player: None,
            game: game.name.clone(),
            list: list.words.name().to_owned(),
            list_id: Some(list_id(&items)),
            folder: (folder.and_then(Path::file_name))
                .map(|name| name.to_string_lossy().into_owned()),
            date: session.platform().today().to_string(),
            rules: options.clone(),
            no_help: game.info(given)?.is_test,
            answers: Vec::new(),
        },
        options,
        list: saved,
        entries: items.into_iter().map(|item| item.text).collect(),
        helped_with: BTreeSet::new(),
        tried: BTreeMap::new(),
        wrong: Vec::new(),
    })
}

/// How often the player of `sitting` has answered each entry of its list, in its game.
fn tried_before(sitting: &Sitting, results: &Results) -> BTreeMap<String, u32> {
    let earlier = results.sittings.iter().filter(|other| {
        (&other.list_id, &other.game) == (&sitting.list_id, &sitting.game)
            && other.is_by(sitting.player.as_deref())
    });
    let answers = earlier.flat_map(|other| &other.answers);
    answers
        .map(|answer| (answer.entry.clone(), answer.attempt))
        .collect()
}

/// Keeps the entries whose latest result for the quiz's player is a miss.
fn keep_missed(quiz: &mut SavedQuiz, results: &Results) -> Result<()> {
    let player = quiz.sitting.player.as_deref();
    let own = (results.sittings.iter()).filter(|sitting| sitting.is_by(player));
    let latest: BTreeMap<_, _> = (own.flat_map(|sitting| &sitting.answers))
        .map(|answer| (&answer.entry, answer.won))
        .collect();
    (quiz.entries).retain(|entry| latest.get(entry) == Some(&false));
    if quiz.entries.is_empty() {
        fail!(
            "No entry of {} stands as missed by {}. Leave out `--{MISSED}`, or check `--{PLAYER}`.",
            quiz.sitting.list,
            player.unwrap_or("a player without a name")
        );
    }
    Ok(())
}

/// Takes out the entries that cannot be secrets of the quiz's game, and gives them back.
pub fn leave_out_unplayable(quiz: &mut Quiz, session: &Session) -> Result<Vec<String>> {
    if quiz.info.is_test {
        let (language, length) = (
            quiz.list.words.language(),
            quiz.saved.options.number(LENGTH),
        );
        (quiz.saved.entries)
            .retain(|entry| length.is_none_or(|it| language.length(entry) == it as usize));
        if quiz.saved.entries.is_empty() {
            fail!(
                "No entry of {} has that length. Leave out `--{LENGTH}`.",
                quiz.saved.sitting.list
            );
        }
        return Ok(Vec::new());
    }
    let unlisted = quiz.items.iter().filter(|item| !item.is_listed);
    let unlisted = BTreeSet::from_iter(unlisted.map(|item| &item.text));
    let mut left_out =
        Vec::from_iter((quiz.saved.entries).extract_if(.., |entry| unlisted.contains(entry)));
    let first = quiz.saved.entries.first().map_or("", String::as_str);
    let (session, game, options) = quiz.setting(first, session)?;
    let without_secret = options.filtered(|name| name != names::WORD);
    let setup = session.prepare(&game, Role::Start, &without_secret)?.setup;
    if game.engine.pool(&setup).is_ok_and(|pool| pool.draw != 1) {
        return Err(unsuited(&game));
    }
    // An option such as `--level` narrows what would be drawn, and so the quiz.
    let pool = |mut options: Options| {
        options.add(PHRASES, Value::Flag(quiz.words.is_none()));
        let options = options.filtered(|name| game.specs().iter().any(|spec| spec.name == name));
        let setup = session.prepare(&game, Role::Start, &options)?.setup;
        Ok(BTreeSet::from_iter(game.engine.pool(&setup)?.words))
    };
    let usual: Result<_> = pool(without_secret.filtered(|name| name == names::LANGUAGE));
    let unwanted = &usual.unwrap_or_default() - &pool(without_secret).unwrap_or_default();
    (quiz.saved.entries)
        .retain(|entry| !unwanted.contains(entry) || setup.info.moves != Moves::Letters);
    let mut reason = String::new();
    for entry in std::mem::take(&mut quiz.saved.entries) {
        session.watch.check()?;
        match Deal::new(&setup, vec![entry.clone()], &mut Random::new(0)) {
            Ok(_) => quiz.saved.entries.push(entry),
            Err(error) => {
                reason = format!(" For `{entry}`: {error}");
                left_out.push(entry);
            }
        }
    }
    if quiz.saved.entries.is_empty() {
        let (game, list) = (&game.name, &quiz.saved.sitting.list);
        fail!(
            "{game} can play no entry of {list}. Name another game, or load another list.{reason}"
        );
    }
    Ok(left_out)
}

/// Goes on with a stored quiz, whose list is read again.
pub fn resume(shell: &mut Context, saved: SavedQuiz, game: SavedGame) -> Result<Reply> {
    if saved.list.name == STANDARD_INPUT {
        fail!(
            "The unfinished quiz is on a list that was piped in. Pipe it in again, with `load -` and the same `quiz` command."
        );
    }
    let session = &mut shell.session;
    let list = (session.read(&saved.list.name, &saved.list.options))
        .map_err(|error| error.at("The quiz is still stored, but its list cannot be read"))?;
    // It counts as loaded, so that `quiz --missed` can follow.
    session.set_list(list.clone());
    go_on(shell, saved, game, list)
}

fn go_on(shell: &mut Context, saved: SavedQuiz, game: SavedGame, list: List) -> Result<Reply> {
    let note = format!(
        "Going on with the unfinished quiz on {}; `--restart` begins anew.",
        saved.sitting.list
    );
    let quiz = Quiz::new(saved, list, &shell.session)?;
    Ok(Reply::of(Note::faint(note)).and(present(shell, quiz, Some(game))?))
}
