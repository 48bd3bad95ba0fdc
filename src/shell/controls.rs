//! What a front end with buttons and links asks of the shell, beside lines and presses.

use serde::{Deserialize, Serialize};

use super::board_host::outcome_of;
use super::command::Call;
use super::commands::today::Today;
use super::commands::{ASSIST, PLAY, RESUME, go_on};
use super::event::{Code, Listener, Origin, Step};
use super::keeper::saved_list;
use super::lexer::Token;
use super::step::{Shell, Task};
use crate::board::Speech;
use crate::config::{Game, List, Registry, settings};
use crate::engine::{
    Fields, Kind, Moves, OptionSpec, Options, Reply, Role, Secret, Value, names, unknown,
};
use crate::error::{Result, fail};
use crate::store::{FinishedGame, SavedGame, SavedList};

/// The options with which a puzzle from elsewhere is typed in.
const PUZZLE_OPTIONS: [&str; 2] = ["puzzle", "mask"];

/// Older games are reached by `stats --log`.
const MONTHS_OFFERED: usize = 2;

/// A game to begin. It may come from a stranger, so it names no file and drops no stored game.
#[derive(Deserialize)]
pub struct GameLink {
    game: String,
    /// Each name and value. A flag's value may be empty.
    options: Vec<(String, String)>,
}

/// What finds a stored game again, finished or not.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredGame {
    key: String,
    date: Option<String>,
}

/// The running game.
#[derive(Serialize)]
pub struct Playing {
    game: String,
    stored: StoredGame,
    is_assisted: bool,
    /// What gives a friend the same puzzle, unless it is part of a quiz.
    id: Option<String>,
    quiz: Option<Sat>,
}

/// The quiz that the running game is a part of.
#[derive(Serialize)]
struct Sat {
    is_over: bool,
    played: usize,
    /// In a test, the word for a voice to say.
    spoken: Option<String>,
}

/// What a new shell needs to go on in place of one that was stopped.
#[derive(Serialize, Deserialize)]
pub struct Bookmark {
    /// The loaded lists, the latest last.
    lists: Vec<SavedList>,
    strategy: Option<Value>,
    game: Option<StoredGame>,
}

/// What there is to play.
#[derive(Serialize)]
pub struct Overview {
    #[serde(flatten)]
    today: Today,
    /// The latest first.
    unfinished: Vec<Summary>,
    /// The latest first, as far back as [`MONTHS_OFFERED`].
    finished: Vec<Summary>,
    games: Vec<Listed>,
    settings: Options,
}

#[derive(Serialize)]
struct Summary {
    game: String,
    stored: StoredGame,
    is_assisted: bool,
    moves: Vec<String>,
    /// How many entries are left, if it is a quiz.
    entries_left: Option<usize>,
    /// The day on which it ended and how, if it has.
    ended: Option<(String, String)>,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    about: String,
    /// The option that says what a puzzle from elsewhere is, if helping needs one.
    puzzle_option: Option<&'static str>,
    /// Whether it is a test, which a quiz allows no help with and nobody needs help with.
    is_test: bool,
    /// Whether it is offered for a class's quiz, and for a worksheet.
    suits_quiz: bool,
    suits_paper: bool,
}

/// A game's rules, and the options that a form can offer.
#[derive(Serialize)]
pub struct Description {
    rules: String,
    options: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    name: &'static str,
    help: &'static str,
    control: Control,
    default: Option<Value>,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "data", rename_all = "snake_case")]
enum Control {
    Switch,
    Number(u32, u32),
    Choice(Vec<String>),
    Date,
    Text,
}

impl StoredGame {
    fn of(saved: &SavedGame) -> Self {
        Self {
            key: saved.counting.key.clone(),
            date: saved.date().map(str::to_owned),
        }
    }
}

impl Shell {
    /// Runs the command that a control stands for. It stays out of the history.
    pub fn run_for_control(&mut self, words: Vec<String>, out: &mut dyn Listener) -> Step {
        let words = Vec::from_iter(words.into_iter().map(Token::plain));
        let outer = std::mem::take(&mut self.tasks);
        let step = match words.is_empty() {
            true => Ok(()),
            false => self.step_words(words, Origin::Board, out),
        };
        // What it has begun, such as a board, takes the place of what was under way.
        if self.tasks.is_empty() {
            self.tasks = outer;
        }
        step
    }

    /// The same, for a control that draws the reply's fields itself.
    pub fn report(&mut self, words: Vec<String>, out: &mut dyn Listener) -> Option<Fields> {
        self.run_for_control(words, out).ok()?;
        self.context.last.as_ref()?.json()
    }

    /// Begins the game of `link` on the board, as `play` would.
    pub fn play(&mut self, link: &GameLink, out: &mut dyn Listener) -> Step {
        self.take_over();
        let step = match link.call(&self.session().registry) {
            Ok(call) => self.ask_for_board(call, out),
            Err(error) => self.fail(out, PLAY.name, Code::BadUsage, error),
        };
        self.proceed(step, out)
    }

    /// Shows a stored game on the board.
    pub fn resume(&mut self, game: &StoredGame, out: &mut dyn Listener) -> Step {
        self.take_over();
        let reply = match self.go_on_with(game) {
            Ok(reply) => reply,
            Err(error) => return self.fail(out, RESUME.name, Code::Failed, error),
        };
        let outcome = outcome_of(&mut self.context, &reply);
        self.tasks.push(Task::Play(Some(Box::new(outcome))));
        self.proceed(Ok(()), out)
    }

    /// Ends what is under way. A quiz stays stored, and its list and its rules go with it.
    pub(super) fn take_over(&mut self) {
        self.tasks.clear();
        let running = &mut self.context.session.running;
        if running.take_if(|running| running.quiz.is_some()).is_some() {
            _ = self.context.unload_lists();
        }
        (self.context.origin, self.context.guided) = (Origin::Board, false);
    }

    fn go_on_with(&mut self, StoredGame { key, date }: &StoredGame) -> Result<Reply> {
        let (today, store) = (
            self.session().platform().today(),
            &mut self.context.keeper.store,
        );
        let is_meant = |saved: &SavedGame| saved.counting.key == *key;
        let found = (store.unfinished().into_iter().rfind(is_meant)).or_else(|| {
            let mut finished = store.latest_finished(MONTHS_OFFERED);
            finished.extend(store.finished(date.as_deref(), today));
            let finished = finished.into_iter();
            finished.map(|game| game.saved).rfind(is_meant)
        });
        match found {
            Some(saved) => go_on(&mut self.context, saved),
            None => fail!("That game is no longer stored. Start another."),
        }
    }

    /// The running game, if there is one.
    pub fn playing(&self) -> Option<Playing> {
        let running = self.session().running.as_ref()?;
        let setup = running.round.setup();
        Some(Playing {
            game: setup.game.clone(),
            stored: StoredGame {
                key: running.counting.key.clone(),
                date: setup.options.text(names::DATE).map(str::to_owned),
            },
            is_assisted: setup.role == Role::Assist,
            id: running.round.id().filter(|_| running.quiz.is_none()),
            quiz: running.quiz.as_ref().map(|quiz| Sat {
                is_over: quiz.is_over(),
                played: quiz.saved.sitting.answers.len(),
                spoken: quiz
                    .saved
                    .entries
                    .first()
                    .filter(|_| quiz.info.is_test)
                    .cloned(),
            }),
        })
    }

    /// Where this shell is.
    pub fn bookmark(&self) -> Bookmark {
        let session = self.session();
        let mut lists = [&session.words, &session.phrases];
        if !session.phrases_came_last {
            lists.reverse();
        }
        let saved = |list: &List| saved_list(list, &session.registry);
        let strategy = |settings: &Options| settings.get(settings::STRATEGY).cloned();
        Bookmark {
            lists: lists.into_iter().flatten().map(saved).collect(),
            strategy: strategy(&session.settings)
                .filter(|own| Some(own) != strategy(&session.registry.settings).as_ref()),
            game: self.playing().map(|playing| playing.stored),
        }
    }

    /// Goes on from where another shell was.
    pub fn restore(&mut self, bookmark: Bookmark, out: &mut dyn Listener) -> Step {
        self.take_over();
        (self.take_up(bookmark)).or_else(|error| self.fail(out, RESUME.name, Code::Failed, error))
    }

    fn take_up(&mut self, bookmark: Bookmark) -> Result<()> {
        let session = &mut self.context.session;
        if let Some(strategy) = bookmark.strategy {
            session.settings.add(settings::STRATEGY, strategy);
        }
        for SavedList { name, options, .. } in &bookmark.lists {
            let list = session.read(name, options)?;
            self.context.log.loading(&list, &session.registry);
            session.set_list(list);
        }
        // A game that a script or a file was playing has not been stored.
        _ = bookmark.game.map(|game| self.go_on_with(&game));
        Ok(())
    }

    /// The lines typed so far, here and in other shells.
    pub fn read_history(&mut self) -> &[String] {
        self.context.keeper.history = self.context.keeper.store.read();
        self.history()
    }

    /// The same, as this shell last knew them.
    pub fn history(&self) -> &[String] {
        &self.context.keeper.history.lines
    }

    /// Today's puzzles, the unfinished games, and every game.
    pub fn overview(&mut self) -> Overview {
        let today = Today::of(&mut self.context);
        let mut unfinished = self.context.keeper.store.unfinished();
        unfinished.retain(|saved| saved.is_begun() || saved.quiz.is_some());
        let finished = self.context.keeper.store.latest_finished(MONTHS_OFFERED);
        let session = self.session();
        let listed = |game: &Game| {
            let [puzzle, mask] = PUZZLE_OPTIONS;
            let has_mask = game.engine_specs().iter().any(|spec| spec.name == mask);
            let info = game.info(&Options::default()).unwrap_or_default();
            let lies_open = info.secret == Secret::None;
            let is_usual = session.default_game().is_ok_and(|it| it.name == game.name);
            let has_word = info.secret == Secret::Drawn && !info.phrases;
            let asks_words = has_word && (info.is_test || info.moves == Moves::Letters);
            Listed {
                name: game.name.clone(),
                about: Speech::of(&session.settings).game_text(&game.summary()),
                is_test: info.is_test,
                suits_quiz: asks_words || (has_word && is_usual),
                suits_paper: asks_words || (lies_open && info.opponent.is_none()),
                puzzle_option: has_mask.then_some(mask).or(lies_open.then_some(puzzle)),
            }
        };
        let summary = |saved: &SavedGame| Summary {
            game: saved.game.clone(),
            stored: StoredGame::of(saved),
            is_assisted: saved.id.is_none() && saved.quiz.is_none(),
            moves: Vec::from_iter(saved.turns.iter().map(|turn| turn.guess.clone())),
            entries_left: saved.quiz.as_ref().map(|quiz| quiz.entries.len()),
            ended: None,
        };
        let result = |game: &FinishedGame| Summary {
            ended: Some((game.ended.to_string(), game.result())),
            ..summary(&game.saved)
        };
        Overview {
            games: session.registry.games.iter().map(listed).collect(),
            unfinished: unfinished.iter().rev().map(summary).collect(),
            finished: finished.iter().map(result).collect(),
            settings: session.settings.clone(),
            today,
        }
    }

    /// The rules and the options of the game called `name`.
    pub fn describe(&self, name: &str) -> Result<Description> {
        let registry = &self.session().registry;
        let game = registry.game(name)?;
        let info = game.info(&Options::default())?;
        let options = game.defaults.over(&info.defaults);
        let usual = options.over(&info.implied);
        let field = |spec: OptionSpec| {
            let is_offered = match spec.name {
                names::DAILY | names::ID | names::RESTART | names::WORD => false,
                names::DATE => info.secret != Secret::Dodging,
                name if name == PUZZLE_OPTIONS[0] => info.secret == Secret::None,
                _ => true,
            };
            Some(Field {
                control: control(&spec, registry).filter(|_| is_offered)?,
                name: spec.name,
                help: spec.help,
                default: usual.get(spec.name).cloned(),
            })
        };
        Ok(Description {
            rules: game.engine.rules(&options),
            options: game.specs().into_iter().filter_map(field).collect(),
        })
    }
}

/// What a form sets an option with. One that names a file has none.
fn control(spec: &OptionSpec, registry: &Registry) -> Option<Control> {
    Some(match &spec.kind {
        _ if spec.name == names::DATE => Control::Date,
        Kind::Flag => Control::Switch,
        Kind::Number(range) => Control::Number(*range.start(), *range.end()),
        Kind::Choice(choices) => Control::Choice(choices.iter().map(|&it| it.into()).collect()),
        Kind::Dictionary => Control::Choice(registry.dictionaries.keys().cloned().collect()),
        Kind::Language => Control::Choice(registry.languages.keys().cloned().collect()),
        Kind::Text(_) => Control::Text,
        _ => return None,
    })
}

impl GameLink {
    /// The `play` that it stands for.
    fn call(&self, registry: &Registry) -> Result<Call> {
        if !registry.game_names().contains(&&*self.game.to_lowercase()) {
            return Err(unknown("game", &self.game, &registry.game_names()));
        }
        let game = registry.game(&self.game)?;
        let (mut call, specs) = (Call::bare(&PLAY, Some(game.clone())), game.specs());
        // A script with a fault has declared no options, and the fault says more.
        game.info(&Options::default())?;
        for (name, text) in &self.options {
            let Some(spec) = (PLAY.options.iter().chain(&specs)).find(|it| it.is_called(name))
            else {
                let names = Vec::from_iter(specs.iter().map(|spec| spec.name));
                return Err(unknown("option", name, &names));
            };
            let is_switched_on = spec.kind == Kind::Flag && text.is_empty();
            let value = spec.parse(if is_switched_on { "true" } else { text })?;
            let is_name = match spec.kind {
                Kind::Dictionary => registry.dictionaries.contains_key(text),
                Kind::Picker => !text.contains(['/', '\\', '.']),
                _ => !spec.kind.may_be_path(),
            };
            if !is_name || spec.name == names::RESTART {
                fail!(
                    "A link cannot give `{name}` this value. To use it, type `play {} --{name}` in the shell.",
                    game.name
                );
            }
            registry.check_name(&spec.kind, text)?;
            match spec.name == ASSIST.name {
                true => call.options.add(spec.name, value),
                false => call.game_options.add(spec.name, value),
            }
        }
        Ok(call)
    }
}
