//! The real console: line editing, progress bars, and replies drawn as text.

mod draw;
mod editor;
mod pipe;
mod progress;
mod style;
mod tiles;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};

use self::draw::Canvas;
use self::editor::LineEditor;
use self::pipe::Pipe;
use self::progress::Progress;
use self::style::Ink;
use crate::engine::{Block, Palette, Tone};
use crate::error::Result;
use crate::prose::harmless;
use crate::shell::{Asking, Completer, Console, Exit, Typed};
use crate::watch::Watch;

/// Standard input, output and error, whether they are a terminal, pipes or files.
pub struct Terminal {
    colour: ColorChoice,
    /// None unless a person is typing.
    editor: Option<LineEditor>,
    pipe: Pipe,
    progress: Arc<Progress>,
    watch: Watch,
    /// Set while a pipe is waited for, when Ctrl-C has no command to stop and ends the program.
    waiting: Arc<AtomicBool>,
    /// Why standard output cannot be written any more.
    broken: Option<io::Error>,
}

impl Terminal {
    /// Takes over standard input and output, and Ctrl-C.
    pub fn new(colour: ColorChoice) -> Self {
        let progress = Arc::new(Progress::default());
        let bar = Arc::clone(&progress);
        let watch = Watch::reporting_to(move |task, done, total| bar.update(task, done, total));
        let waiting = Arc::new(AtomicBool::new(false));
        let (interrupt, is_waiting) = (watch.clone(), Arc::clone(&waiting));
        // Without a handler Ctrl-C ends the program, which is the best that is left.
        _ = ctrlc::set_handler(move || {
            interrupt.interrupt();
            if is_waiting.load(Ordering::SeqCst) {
                std::process::exit(Exit::Interrupted as i32);
            }
        });
        let editor = io::stdin().is_terminal().then(|| LineEditor::new(&watch));
        Self {
            colour,
            editor,
            pipe: Pipe::default(),
            progress,
            watch,
            waiting,
            broken: None,
        }
    }

    /// The watch that hears this terminal's Ctrl-C and draws on its progress bar.
    pub fn watch(&self) -> Watch {
        self.watch.clone()
    }

    /// Why output was lost, unless the reader simply left, as `head` does.
    pub fn lost_output(&self) -> Option<&io::Error> {
        self.broken
            .as_ref()
            .filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
    }

    fn has_colour(&self, automatic: ColorChoice) -> bool {
        (if self.colour == ColorChoice::Auto {
            automatic
        } else {
            self.colour
        }) != ColorChoice::Never
    }

    fn write(&mut self, text: &str) {
        self.progress.clear();
        if self.broken.is_none() {
            let mut out = AutoStream::always(io::stdout().lock());
            self.broken = out
                .write_all(text.as_bytes())
                .and_then(|()| out.flush())
                .err();
        }
    }

    fn complain(&mut self, label: &str, tone: Tone, message: &str) {
        self.progress.clear();
        let ink = Ink {
            colour: self.has_colour(AutoStream::choice(&io::stderr())),
            palette: Palette::Standard,
        };
        let mut canvas = Canvas::new(ink, width_of(io::stderr()));
        canvas.complaint(label, tone, message);
        // There is nowhere left to report a failure to write an error.
        _ = AutoStream::always(io::stderr().lock()).write_all(canvas.finish().as_bytes());
    }

    fn read_piped(&mut self) -> Result<Typed> {
        self.waiting.store(true, Ordering::SeqCst);
        if self.watch.is_interrupted() {
            return Ok(Typed::Cancelled);
        }
        let line = self.pipe.next_line(io::stdin().lock());
        self.waiting.store(false, Ordering::SeqCst);
        Ok(line?.map_or(Typed::End, Typed::Line))
    }
}

/// The width of `stream` if it is a terminal.
fn width_of(stream: impl IsTerminal) -> Option<usize> {
    let size = terminal_size::terminal_size().map(|(width, _)| usize::from(width.0));
    stream
        .is_terminal()
        .then(|| size.unwrap_or(draw::USUAL_WIDTH))
}

impl Console for Terminal {
    fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    fn read(&mut self, prompt: &str, asking: Asking, completer: Completer) -> Result<Typed> {
        self.progress.clear();
        match &mut self.editor {
            Some(editor) if asking == Asking::Secret => Ok(editor.read_secret(&harmless(prompt))),
            Some(editor) => editor.read(&harmless(prompt), completer),
            None => self.read_piped(),
        }
    }

    fn pose(&mut self, question: &str) {
        self.write(&harmless(question));
    }

    fn remember(&mut self, line: &str) {
        self.editor
            .iter_mut()
            .for_each(|editor| editor.remember(line));
    }

    fn replace_typed_line(&mut self, replacement: &str) {
        if let Some((editor, width)) = self.editor.as_mut().zip(width_of(io::stdout())) {
            let erase = editor.erase_sequence(width);
            self.write(&format!("{erase}{}\n", harmless(replacement)));
        }
    }

    fn show(&mut self, blocks: &[Block], palette: Palette) {
        let ink = Ink {
            colour: self.has_colour(AutoStream::choice(&io::stdout())),
            palette,
        };
        let mut canvas = Canvas::new(ink, width_of(io::stdout()));
        blocks.iter().for_each(|block| canvas.block(block));
        self.write(&canvas.finish());
    }

    fn show_json(&mut self, value: &serde_json::Value) {
        // JSON escapes the first 32 control characters itself, but not DEL and those above it.
        let escape = |c: char| {
            if c.is_control() {
                format!("\\u{:04x}", u32::from(c))
            } else {
                c.to_string()
            }
        };
        let line = value.to_string();
        let line = if line.contains(char::is_control) {
            line.chars().map(escape).collect()
        } else {
            line
        };
        self.write(&(line + "\n"));
    }

    fn warn(&mut self, message: &str) {
        self.complain("warning:", Tone::Strong, message);
    }

    fn error(&mut self, message: &str) {
        self.complain("error:", Tone::Bad, message);
    }

    fn is_closed(&self) -> bool {
        self.broken.is_some()
    }
}
