//! The real console: line editing, progress bars, and replies drawn as text.

mod board;
mod draw;
mod editor;
mod helper;
mod main_thread;
mod pipe;
mod progress;
mod recall;
#[cfg(unix)]
pub mod signals;
mod streams;
mod style;
mod tiles;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};

use self::draw::Canvas;
use self::editor::LineEditor;
pub use self::main_thread::MainThread;
use self::pipe::Pipe;
use self::progress::Progress;
use self::streams::width_of;
use self::style::Ink;
use crate::engine::{Block, Fields, Palette, Tone};
use crate::error::Result;
use crate::platform::Watch;
use crate::prose::harmless;
use crate::shell::{Completer, Console, Event, Exit, Input, Listener, Prompt, Shell, Step};

/// Standard input, output and error, whether they are a terminal, pipes or files.
pub struct Terminal {
    colour: ColorChoice,
    /// Whether standard output is for JSON objects alone.
    json: bool,
    /// None unless a person is typing.
    editor: Option<LineEditor>,
    pipe: Pipe,
    progress: Arc<Progress>,
    watch: Watch,
    /// Set while a pipe is waited for, when Ctrl-C has no command to stop and ends the program.
    waiting: Arc<AtomicBool>,
    /// Whether Ctrl-C has been pressed since the last line was read.
    pressed: Arc<AtomicBool>,
    /// Why standard output cannot be written any more.
    broken: Option<io::Error>,
}

impl Terminal {
    /// Takes over standard input and output, and Ctrl-C.
    pub fn new(colour: ColorChoice, json: bool, main: MainThread) -> Self {
        let progress = Arc::new(Progress::default());
        let bar = Arc::clone(&progress);
        let watch = Watch::reporting_to(move |task, done, total| bar.update(task, done, total));
        let [waiting, pressed] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        hear_ctrl_c([watch.flag(), pressed.clone()], waiting.clone());
        let editor = io::stdin()
            .is_terminal()
            .then(|| LineEditor::new(has_colour(colour, &io::stderr()), main));
        Self {
            colour,
            json,
            editor,
            pipe: Pipe::new(),
            progress,
            watch,
            waiting,
            pressed,
            broken: None,
        }
    }

    /// The watch that hears this terminal's Ctrl-C and draws on its progress bar.
    pub fn watch(&self) -> Watch {
        self.watch.clone()
    }

    /// Whether it can show the live board.
    pub fn has_screen(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| !editor.is_dumb) && io::stdout().is_terminal()
    }

    /// Why output was lost, unless the reader simply left, as `head` does.
    pub fn lost_output(&self) -> Option<&io::Error> {
        self.broken
            .as_ref()
            .filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
    }

    fn write(&mut self, text: &str) {
        self.progress.clear();
        if self.broken.is_none() {
            let is_batch = !self.editor.as_ref().is_some_and(LineEditor::is_used);
            self.waiting
                .store(is_batch && !io::stdout().is_terminal(), Ordering::SeqCst);
            let mut out = AutoStream::always(io::stdout().lock());
            // Ctrl-C ends a long scroll, but not the reply of a search that it has cut short.
            let may_stop = io::stdout().is_terminal() && !self.watch.is_interrupted();
            let mut lines =
                (text.split_inclusive('\n')).take_while(|_| !self.watch.is_interrupted());
            let written = match may_stop {
                true => lines.try_for_each(|line| out.write_all(line.as_bytes())),
                false => out.write_all(text.as_bytes()),
            };
            self.broken = written.and_then(|()| out.flush()).err();
            self.waiting.store(false, Ordering::SeqCst);
        }
    }

    fn complain(&mut self, label: &str, tone: Tone, message: &str) {
        self.progress.clear();
        let ink = Ink {
            colour: has_colour(self.colour, &io::stderr()),
            palette: Palette::Standard,
        };
        let mut canvas = Canvas::new(ink, width_of(io::stderr()));
        canvas.complaint(label, tone, message);
        // There is nowhere left to report a failure to write an error.
        _ = AutoStream::always(io::stderr().lock()).write_all(canvas.finish().as_bytes());
    }

    /// Draws `blocks` on standard output, unless that is for JSON.
    pub fn show(&mut self, blocks: &[Block], palette: Palette) {
        if self.json {
            return;
        }
        let ink = Ink {
            colour: has_colour(self.colour, &io::stdout()),
            palette,
        };
        let mut canvas = Canvas::new(ink, width_of(io::stdout()));
        blocks.iter().for_each(|block| canvas.block(block));
        self.write(&canvas.finish());
    }

    fn show_json(&mut self, object: Fields) {
        let mut line = String::new();
        for c in serde_json::Value::Object(object).to_string().chars() {
            // JSON escapes the first 32 control characters itself, but not DEL and those above it.
            match c.is_control() {
                true => line += &format!("\\u{:04x}", u32::from(c)),
                false => line.push(c),
            }
        }
        self.write(&(line + "\n"));
    }

    fn warn(&mut self, message: &str) {
        self.complain("warning:", Tone::Strong, message);
    }

    /// Writes an error to standard error.
    pub fn error(&mut self, message: &str) {
        self.complain("error:", Tone::Bad, message);
    }

    fn read_piped(&mut self) -> Result<Input> {
        self.waiting.store(true, Ordering::SeqCst);
        if self.watch.is_interrupted() {
            return Ok(Input::Cancelled);
        }
        let line = self.pipe.next_line();
        self.waiting.store(false, Ordering::SeqCst);
        Ok(line?.map_or(Input::End, Input::Line))
    }
}

/// Makes Ctrl-C set `flags`, or end the program while it is `waiting`. If that cannot be
/// arranged it always ends the program, which is the best that is left.
#[cfg(unix)]
fn hear_ctrl_c(flags: [Arc<AtomicBool>; 2], waiting: Arc<AtomicBool>) {
    use signal_hook::{consts::SIGINT, flag};
    _ = flag::register_conditional_shutdown(SIGINT, Exit::Interrupted as i32, waiting);
    _ = flags.map(|one| flag::register(SIGINT, one));
}

/// The same through the console, since signal-hook's handler crashes under Wine.
#[cfg(windows)]
fn hear_ctrl_c(flags: [Arc<AtomicBool>; 2], waiting: Arc<AtomicBool>) {
    _ = ctrlc::set_handler(move || match waiting.load(Ordering::SeqCst) {
        true => std::process::exit(Exit::Interrupted as i32),
        false => (flags.iter()).for_each(|flag| flag.store(true, Ordering::SeqCst)),
    });
}

/// Whether `stream` gets colour, when the user has made this `choice`.
fn has_colour(choice: ColorChoice, stream: &impl anstream::stream::RawStream) -> bool {
    ColorChoice::Never
        != match choice {
            ColorChoice::Auto => AutoStream::choice(stream),
            chosen => chosen,
        }
}

impl Console for Terminal {
    fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    fn read(&mut self, prompt: &Prompt, completer: Completer) -> Result<Input> {
        self.progress.clear();
        let Some(editor) = &mut self.editor else {
            return self.read_piped();
        };
        if self.pressed.swap(false, Ordering::SeqCst) {
            editor.drop_paste();
        }
        editor.read(prompt, completer)
    }

    fn play(&mut self, shell: &mut Shell) -> Result<Step> {
        let setting = board::Setting {
            colour: has_colour(self.colour, &io::stdout()),
            progress: &Arc::clone(&self.progress),
            watch: self.watch.clone(),
        };
        board::play(shell, &setting, self)
    }
}

impl Listener for Terminal {
    fn hear(&mut self, event: Event, palette: Palette) {
        if let Some(object) = self.json.then(|| event.json()).flatten() {
            self.show_json(object);
        }
        match event {
            Event::Reply(_, reply) => {
                if !self.json {
                    self.show(&reply.blocks(), palette);
                }
                reply
                    .warnings()
                    .iter()
                    .for_each(|warning| self.warn(warning));
            }
            Event::Failure(failure) if failure.repeated => {}
            Event::Failure(failure) => self.error(&failure.error.to_string()),
            Event::Text(blocks) => self.show(&blocks, palette),
            Event::Question(_) if self.json => {}
            Event::Question(question) => self.write(&harmless(&question)),
            Event::Warning(warning) => self.warn(&warning),
            Event::Recall(line) => {
                (self.editor.iter_mut()).for_each(|editor| editor.remember(&line))
            }
            Event::Conceal(line) => self
                .editor
                .iter_mut()
                .for_each(|editor| editor.replace_line(&line)),
        }
    }

    fn is_closed(&self) -> bool {
        self.broken.is_some()
    }
}
