//! The program as the page runs it: one shell on files in memory, and one step for every request.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use jiff::civil::Date;
use serde::Deserialize;

use super::messages::{Colouring, Completion, Message, Outcome, Request, State};
use crate::config::Registry;
use crate::engine::{Block, Palette};
use crate::error::{Error, Result};
use crate::platform::{Backing, Instant, Memory, Watch};
use crate::script::Purpose;
use crate::shell::{Asking, Event, Input, Listener, Origin, RunOptions, Session, Shell};
use crate::store::Home;

/// The folder of `games.toml`, the scripts and the stored files, as `WORDSH_HOME` would name it.
const HOME: &str = "/wordsh";
/// The least time between two reports of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The page, as the program sees it.
pub trait Page: Send + Sync {
    /// Takes a message's `json`, and any `bytes` that go with it.
    fn send(&self, json: &str, bytes: &[u8]);

    /// The file at `path`, if it is one that the site has for downloading.
    fn download(&self, path: &Path) -> Option<Vec<u8>>;
}

/// A request, and the day on which it is made.
#[derive(Deserialize)]
struct Dated {
    today: String,
    request: Request,
}

/// Sends the page all that happens.
#[derive(Clone)]
struct Outbox(Arc<dyn Page>);

impl Outbox {
    fn send(&self, message: &Message, bytes: &[u8]) {
        match serde_json::to_string(message) {
            Ok(json) => self.0.send(&json, bytes),
            Err(cause) => self.fail(&Error::new(format!("Cannot show this: {cause}."))),
        }
    }

    fn fail(&self, error: &Error) {
        let (text, place) = (error.to_string(), error.place());
        self.send(&Message::Failure { text, place }, &[]);
    }

    fn watch(&self) -> Watch {
        let (outbox, due) = (self.clone(), Mutex::new(Instant::now()));
        Watch::reporting_to(move |task, done, total| {
            let mut due = due.lock().unwrap_or_else(PoisonError::into_inner);
            if Instant::now() >= *due {
                *due = Instant::now() + PROGRESS_INTERVAL;
                outbox.send(&Message::Progress { task, done, total }, &[]);
            }
        })
    }
}

impl Backing for Outbox {
    fn keep(&self, path: &Path, bytes: Option<&[u8]>) {
        match bytes {
            Some(bytes) => self.send(&Message::Wrote(path), bytes),
            None => self.send(&Message::Removed(path), &[]),
        }
    }

    fn fetch(&self, path: &Path) -> Option<Vec<u8>> {
        self.0.download(path)
    }
}

impl Listener for Outbox {
    fn hear(&mut self, event: Event, _: Palette) {
        let messages = match event {
            Event::Reply(_, reply) => {
                let warnings = reply.warnings().into_iter().map(Message::Warning);
                warnings.chain([Message::Blocks(reply.blocks())]).collect()
            }
            Event::Failure(failure) if failure.repeated => return,
            Event::Failure(failure) => return self.fail(&failure.error),
            Event::Text(blocks) => vec![Message::Blocks(blocks)],
            Event::Question(text) => vec![Message::Blocks(vec![Block::text(text)])],
            Event::Warning(text) => vec![Message::Warning(text)],
            Event::Recall(line) => vec![Message::Recall(line)],
            Event::Conceal(line) => vec![Message::Conceal(line)],
        };
        messages.iter().for_each(|message| self.send(message, &[]));
    }
}

/// A shell for the page.
pub struct Program {
    outbox: Outbox,
    files: Arc<Memory>,
    /// Made at the first request that needs it, when the files have all come.
    shell: Option<Shell>,
    /// The number of the last job that the page was given.
    job: Option<u32>,
}

impl Program {
    /// A program for `page`, whose fresh seeds follow from `seed`.
    pub fn new(page: Arc<dyn Page>, seed: u64) -> Self {
        let outbox = Outbox(page);
        let files = Memory::new(Date::default(), seed, outbox.watch());
        Self {
            files: Arc::new(files.backed_by(outbox.clone())),
            outbox,
            shell: None,
            job: None,
        }
    }

    /// Takes a line of JSON and the bytes after it, and sends messages that end with `Done`.
    pub fn step(&mut self, input: &[u8]) {
        let outcome = self.read(input).unwrap_or_else(|error| {
            self.outbox.fail(&error);
            Outcome::Nothing
        });
        self.outbox.send(&Message::Done(outcome), &[]);
    }

    fn read(&mut self, input: &[u8]) -> Result<Outcome> {
        let mut parts = input.splitn(2, |&byte| byte == b'\n');
        let (json, bytes) = (parts.next(), parts.next());
        let Dated { today, request } = serde_json::from_slice(json.unwrap_or_default())
            .map_err(|cause| Error::new(format!("That cannot be taken: {cause}.")))?;
        let today = today
            .parse()
            .map_err(|_| Error::new(format!("This device's date is {today}. Set its clock.")))?;
        self.files.set_today(today);
        match request {
            Request::Put(path) => self.files.put(&path, bytes),
            Request::Remove(path) => self.files.put(&path, None),
            request => {
                let mut shell = self.shell.take().map_or_else(|| self.new_shell(), Ok)?;
                let outcome = self.answer(request, &mut shell);
                self.shell = Some(shell);
                return outcome;
            }
        }
        Ok(Outcome::Nothing)
    }

    fn new_shell(&self) -> Result<Shell> {
        let home = Home {
            config: HOME.into(),
            data: HOME.into(),
        };
        let (mut built_in, file) = (Registry::built_in(self.files.clone())?, home.games_file());
        built_in.plugins.folder = Some(home.scripts());
        // A terminal's shell would refuse to start, but here nothing else can mend the file.
        let registry = built_in.clone().with_own(&file).unwrap_or_else(|error| {
            self.outbox.send(&Message::Warning(error.to_string()), &[]);
            Registry {
                own_file: Some((file.clone(), Arc::new(built_in.clone()))),
                ..built_in
            }
        });
        let run_options = RunOptions {
            has_screen: true,
            settings_file: Some(file),
            ..RunOptions::default()
        };
        Ok(Shell::new(Session::new(registry, home, None), run_options))
    }

    fn answer(&mut self, request: Request, shell: &mut Shell) -> Result<Outcome> {
        let out = &mut self.outbox;
        // A step's failure has been sent already.
        _ = match request {
            Request::Put(_) | Request::Remove(_) => Ok(()),
            Request::Line(line) => shell.step(Input::Line(line), Origin::Prompt, out),
            Request::Cancel => shell.step(Input::Cancelled, Origin::Prompt, out),
            Request::End => shell.step(Input::End, Origin::Prompt, out),
            Request::Press(press) => shell.step(Input::Press(press), Origin::Board, out),
            Request::Answer(answer) => shell.step(Input::Answer(answer), Origin::Board, out),
            Request::Command(words) => shell.run_for_control(words, out),
            Request::Report(words) => return Ok(Outcome::Fields(shell.report(words, out))),
            Request::HandOut(game, no_help) => {
                return Ok(Outcome::HandedOut(Box::new(
                    shell.hand_out(&game, no_help)?,
                )));
            }
            Request::HandIn(seat) => return shell.hand_in(&seat).map(Outcome::HandIn),
            Request::Sit(seat) => shell.sit(&seat, out),
            Request::Play(link) => shell.play(&link, out),
            Request::Resume(game) => shell.resume(&game, out),
            Request::Restore(bookmark) => shell.restore(*bookmark, out),
            Request::Work(job) => return Ok(Outcome::Answer(Box::new(job.run(shell.session())))),
            Request::Overview => return Ok(Outcome::Overview(shell.overview())),
            Request::Describe(game) => return shell.describe(&game).map(Outcome::Description),
            Request::History => return Ok(Outcome::Lines(shell.read_history().to_vec())),
            Request::Colour(line) => return Ok(Outcome::Colouring(colouring(shell, &line))),
            Request::Complete(before, after) => return Ok(completions(shell, &before, &after)),
            Request::Purpose(text) => return Ok(Outcome::Purpose(Purpose::of(&text).noun())),
        };
        Ok(Outcome::State(Box::new(self.state(shell))))
    }

    fn state(&mut self, shell: &Shell) -> State {
        let (prompt, screen) = (shell.prompt(), shell.screen());
        let awaited = screen.as_ref().and_then(|screen| screen.job);
        let is_new = std::mem::replace(&mut self.job, awaited) != awaited;
        State {
            is_secret: (prompt.as_ref()).is_some_and(|prompt| prompt.asking == Asking::Secret),
            prompt: prompt.map(|prompt| prompt.text),
            screen,
            job: is_new.then(|| shell.job()).flatten(),
            playing: shell.playing(),
            bookmark: shell.bookmark(),
        }
    }
}

fn colouring(shell: &Shell, line: &str) -> Colouring {
    let (completer, mut spans, mut end) = (shell.completer(true), Vec::new(), 0);
    let piece = |range| line.get(range).map(str::to_owned).unwrap_or_default();
    for (range, syntax) in completer.spans(line) {
        spans.push((None, piece(end..range.start)));
        end = range.end;
        spans.push((Some(syntax), piece(range)));
    }
    spans.push((None, piece(end..line.len())));
    let suggestion = completer.suggest(line, shell.history());
    Colouring {
        spans,
        suggestion: suggestion.unwrap_or_default().to_owned(),
    }
}

fn completions(shell: &Shell, before: &str, after: &str) -> Outcome {
    const MOST: usize = 200;
    let (completer, line) = (shell.completer(true), format!("{before}{after}"));
    let (start, found) = completer.complete(&line, before.len());
    let completions = found.into_iter().take(MOST).map(|found| {
        let (mut before, cursor) = completer.apply(&line, start..before.len(), &found.replacement);
        Completion {
            label: found.label,
            after: before.split_off(cursor),
            before,
        }
    });
    Outcome::Completions(completions.collect())
}
