//! The `worksheet` command: dealing a game once for each copy, and finding its answers.

use std::collections::BTreeSet;

use serde::Serialize;

use super::quiz::{check_game, chosen_list, leave_out_unplayable, unplayed};
use crate::board::{Speech, wording as say};
use crate::config::{Game, List};
use crate::engine::{
    Block, Kind, Moves, OptionSpec, Options, Part, Random, Reply, Report, Role, Secret, Status,
    Task, names,
};
use crate::error::{Error, Result, fail};
use crate::play::Round;
use crate::prose::{count, listed};
use crate::shell::command::{Call, Command, Effect, Subject};
use crate::shell::context::Context;
use crate::shell::export::paper::{self, Body, Page};
use crate::shell::export::{self, FORCE};
use crate::shell::session::{Quiz, Session};
use crate::solver::Goal;

const OUT: &str = "out";
const COPIES: &str = "copies";
/// A longer list gives each copy [`DRAWN`] of its entries.
const LONGEST_LIST: usize = 60;
const DRAWN: usize = 20;
/// How often a copy is dealt again when it is like an earlier one.
const TRIES: usize = 30;
/// The most moves in a solution that is found by playing the hints.
const MOST_MOVES: usize = 200;

pub static WORKSHEET: Command = Command {
    summary: "Write pages to print, each copy different, with an answer key",
    details: "The game is a word search unless another is named. A game with a secret, such as `spelling` or `hangman`, \
              gets a question for each entry of the loaded list. Open the file in a browser, and print it.",
    subject: Subject::GameAfter,
    usual_game: Some("word-search"),
    options: &[
        OptionSpec::new(OUT, Kind::Output, "The HTML file to write"),
        OptionSpec::new(COPIES, Kind::Number(1..=200), "How many different copies"),
        FORCE,
    ],
    examples: &["worksheet waffle --out waffles.html --copies 2"],
    effect: Effect::Personal,
    ..Command::new("worksheet", worksheet)
};

/// The file that has been written.
#[derive(Serialize)]
struct Written {
    file: String,
    copies: usize,
    #[serde(skip)]
    said: Block,
    #[serde(skip)]
    warnings: Vec<String>,
}

impl Report for Written {
    fn blocks(&self) -> Vec<Block> {
        vec![
            self.said.clone(),
            Block::text("Open it in a browser to print it. The answers are on its last pages."),
        ]
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}

/// A game, its clue, and its other right answers.
type Question = (Round, Option<String>, Vec<String>);

/// Deals the copies of one worksheet, in a session of its own.
struct Printer<'a> {
    session: Session,
    game: &'a Game,
    given: &'a Options,
    random: Random,
    /// The loaded list, in a game that asks for each of its entries.
    quiz: Option<Quiz>,
}

fn worksheet(shell: &mut Context, call: &Call) -> Result<Reply> {
    let (game, given) = (call.game_meant(&shell.session)?, &call.game_options);
    let Some(path) = call.options.text(OUT).filter(|path| {
        [".html", ".htm"]
            .iter()
            .any(|ending| path.to_lowercase().ends_with(ending))
    }) else {
        fail!("`worksheet` writes an HTML file. Give one, as in `--{OUT} sheets.html`.");
    };
    let (mut session, info) = (shell.session.clone(), game.info(given)?);
    if info.opponent.is_some() || info.secret == Secret::Dodging {
        return Err(unprintable(game));
    }
    let (seed, speech) = (session.seed(), Speech::of(&session.settings));
    session.dealer.swap((seed, 0));
    let list = chosen_list(given, &session)?.filter(|list| list.reading.is_some());
    let is_drawn =
        info.secret == Secret::Drawn && !names::SECRET_SOURCES.iter().any(|it| given.has(it));
    let (quiz, left_out) = match &list {
        Some(list) if is_drawn => quiz_of(list, game, given, &session)?,
        Some(list) => (
            None,
            Vec::from_iter(
                list.items()
                    .into_iter()
                    .filter(|it| !it.is_listed)
                    .map(|it| it.text),
            ),
        ),
        None => (None, Vec::new()),
    };
    let mut printer = Printer {
        session,
        game,
        given,
        random: Random::derived(seed, "worksheet", 0),
        quiz,
    };

    let title = [
        Some(&*game.name),
        list.as_ref().map(|list| list.words.name()),
    ];
    let title = Vec::from_iter(title.into_iter().flatten().map(readable)).join(": ");
    let task = match &info.paper {
        Some(task) => speech.game_text(task),
        None if info.moves == Moves::Letters => say::FILL_BLANKS.text(speech),
        None => speech.game_text(&game.summary()) + ".",
    };
    let copies = call.options.number(COPIES).unwrap_or(1) as usize;
    let (mut sheets, mut keys, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
    for number in 1..=copies {
        let mut copy = printer.deal(info.secret)?;
        // Once a copy has had to repeat, there are no others to be found.
        for _ in (0..TRIES).take_while(|_| seen.len() + 1 == number) {
            if !seen.contains(&copy.0.markup()) {
                break;
            }
            copy = printer.deal(info.secret)?;
        }
        seen.insert(copy.0.markup());
        let note = if copies > 1 {
            say::COPY_NUMBER.with(speech, &[&number])
        } else {
            String::new()
        };
        let (title, task, name) = (title.clone(), task.clone(), Some(say::NAME.text(speech)));
        keys.push(Page {
            title: say::ANSWER_KEY.text(speech),
            note: note.clone(),
            name: None,
            task: String::new(),
            body: copy.1,
        });
        sheets.push(Page {
            title,
            note,
            name,
            task,
            body: copy.0,
        });
    }
    sheets.extend(keys);

    let is_dictation = printer.quiz.as_ref().is_some_and(is_dictation);
    let warnings = [
        (!left_out.is_empty()).then(|| format!("Left out, since {} cannot play them: {}.", game.name, listed(&left_out, "and"))),
        is_dictation.then(|| "Not every entry has a clue, so the copies keep the list's order, for you to read the words out.".to_owned()),
        (seen.len() < copies && !is_dictation).then(|| {
            format!("Only {} can be made with this list and these options, so some repeat.", count(seen.len(), "different copy"))
        }),
    ];
    let text = paper::document(&title, shell.session.language().unwrap_or("en"), &sheets);
    let said = export::write(
        shell.session.platform(),
        path,
        &text,
        &count(copies, "worksheet"),
    )?;
    shell.note_help_in_quiz();
    let (file, warnings) = (path.to_owned(), warnings.into_iter().flatten().collect());
    Ok(Written {
        file,
        copies,
        said,
        warnings,
    }
    .into())
}

/// `word-search` or `week.csv` as a heading.
fn readable(name: &str) -> String {
    let name = name
        .rsplit_once('.')
        .map_or(name, |(stem, _)| stem)
        .replace(['-', '_'], " ");
    let mut letters = name.chars();
    (letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters))
    .collect()
}

fn unprintable(game: &Game) -> Error {
    Error::new(format!(
        "{} answers each move, which paper cannot. Try `worksheet word-search`, `spelling`, `hangman`, `waffle` or `spelling-bee`.",
        game.name
    ))
}

/// A quiz of `list`, and the entries that it leaves out.
fn quiz_of(
    list: &List,
    game: &Game,
    given: &Options,
    session: &Session,
) -> Result<(Option<Quiz>, Vec<String>)> {
    check_game(game, given).map_err(|_| unprintable(game))?;
    let mut quiz = Quiz::new(unplayed(list, game, given, session)?, list.clone(), session)?;
    let mut left_out = leave_out_unplayable(&mut quiz, session)?;
    // Blanks serve an entry of several words too.
    if quiz.info.moves == Moves::Letters {
        (quiz.saved.entries).extend(left_out.extract_if(.., |entry| entry.contains(' ')));
    }
    Ok((Some(quiz), left_out))
}

/// Whether its words have to be read out, and so be in one order for everyone.
fn is_dictation(quiz: &Quiz) -> bool {
    quiz.info.is_test && quiz.items.iter().any(|item| item.clue.is_none())
}

impl Printer<'_> {
    /// One copy, and its key.
    fn deal(&mut self, secret: Secret) -> Result<(Body, Body)> {
        self.session.watch.check()?;
        if secret == Secret::None {
            let round = self.session.deal(self.game, Role::Start, self.given)?.round;
            let parts = self.view(&round)?;
            let lists_words = parts
                .iter()
                .any(|part| matches!(part, Part::Words(words) if !words.is_empty()));
            return Ok((
                Body::Puzzle(parts, !lists_words),
                Body::Solution(self.solution(round)?),
            ));
        }
        let (mut questions, mut answers) = (Vec::new(), Vec::new());
        for (mut round, clue, others) in self.questions()? {
            let answer = round.deal().secrets.join(", ");
            if clue.is_none() && round.setup().info.moves == Moves::Letters {
                self.uncover_some(&mut round, &answer)?;
            }
            questions.push((clue, self.view(&round)?));
            answers.push(round.capitals(&[vec![answer], others].concat().join(" / ")));
        }
        Ok((Body::Questions(questions), Body::Answers(answers)))
    }

    fn questions(&mut self) -> Result<Vec<Question>> {
        let Some(quiz) = &self.quiz else {
            let is_fixed = names::SECRET_SOURCES
                .iter()
                .any(|it| *it != names::PICKER && self.given.has(it));
            let draw = |_| {
                let round = self.session.deal(self.game, Role::Start, self.given)?.round;
                let clue = self.session.clue_to(&round);
                let clue = clue.or_else(|| {
                    round
                        .setup()
                        .info
                        .is_test
                        .then(|| self.session.question(&round))
                });
                Ok((round, clue, Vec::new()))
            };
            return (0..if is_fixed { 1 } else { DRAWN / 2 })
                .map(draw)
                .collect();
        };
        let mut entries = quiz.saved.entries.clone();
        let most = if entries.len() > LONGEST_LIST {
            DRAWN
        } else {
            LONGEST_LIST
        };
        match is_dictation(quiz) {
            true => entries.truncate(most),
            false => entries = self.random.sample(entries, most),
        }
        let ask = |entry: &String| {
            let (mut session, game, options) = quiz.setting(entry, &self.session)?;
            let others = quiz
                .other_answers(entry)
                .into_iter()
                .map(str::to_owned)
                .collect();
            Ok((
                session.deal(&game, Role::Start, &options)?.round,
                quiz.clue_of(entry),
                others,
            ))
        };
        entries.iter().map(ask).collect()
    }

    /// Plays half the letters of `answer`, since blanks without a clue could be anything.
    fn uncover_some(&mut self, round: &mut Round, answer: &str) -> Result<()> {
        let letters = BTreeSet::from_iter(round.setup().language().letters(answer));
        let mut letters = Vec::from_iter(letters.iter().map(ToString::to_string));
        letters.retain(|letter| letter.contains(char::is_alphabetic));
        let half = letters.len() / 2;
        (self.random.sample(letters, half).iter())
            .try_for_each(|letter| round.guess(letter, &[], false).map(drop))
    }

    fn view(&self, round: &Round) -> Result<Vec<Part>> {
        let mut view = round.view(&self.session.settings);
        if view.marks.is_some() || !view.grids().is_empty() {
            return Err(unprintable(self.game));
        }
        Ok(view.parts.split_off(round.caption().len()))
    }

    /// What `solve` shows or, in a game without it, the moves of its hints.
    fn solution(&self, mut round: Round) -> Result<Vec<Block>> {
        let task = Task {
            goal: Goal::FewestGuesses,
            opener: None,
            top: 1,
            time: None,
            memory: 256 << 20,
        };
        match task.solve(round.position().analysis(), &self.session.watch) {
            Err(Error::Failed(..)) => {}
            solved => return Ok(solved?.blocks()),
        }
        let strategy = self.session.strategy(Some("best"))?;
        while round.status() == Status::Playing && round.history().len() < MOST_MOVES {
            let advice = round.advise(&*strategy, self.session.ask(1));
            let advice = advice.map_err(|error| error.at("A worksheet needs an answer key"))?;
            let Some(hint) = advice.hints.first() else {
                break;
            };
            round.guess(&hint.guess, &[], false)?;
        }
        let moves = Vec::from_iter(
            round
                .history()
                .iter()
                .map(|turn| round.capitals(&turn.guess)),
        );
        Ok(vec![Block::text(moves.join(", "))])
    }
}
