//! Running a command file, line by line through the same step as any other input.

use std::mem::{replace, take};
use std::path::Path;

use super::command::Call;
use super::command_file::CommandFile;
use super::event::{Code, Failure, Input, Listener, Origin, Step};
use super::step::Shell;
use crate::config::Base;
use crate::engine::{Block, Reply, Report};
use crate::error::Result;

/// A command file that has run to its end.
#[derive(serde::Serialize)]
struct Replayed {
    file: String,
    had_failures: bool,
}

impl Report for Replayed {
    fn blocks(&self) -> Vec<Block> {
        Vec::new()
    }
}

impl Shell {
    /// Runs `replay`. If the file fails, the shell is as it was.
    pub(super) fn replay(&mut self, call: &Call, out: &mut dyn Listener) -> Step {
        let (name, path) = (call.command.name, &call.arguments[0]);
        let (before, failed_before) = (self.context.checkpoint(), take(&mut self.failed));
        let ran = self.run_file(path.as_ref(), &call.arguments[1..], out);
        // Only `--keep-going` gets to the end of a file that had a failure.
        let reply = Reply::of(Replayed {
            file: path.clone(),
            had_failures: self.failed,
        });
        self.failed |= failed_before;
        match ran {
            Ok(Ok(())) => self.context.reply(out, name, reply),
            Ok(Err(inner)) => {
                self.context.roll_back(before);
                let mut failure = Failure::new(name, Code::Failed, inner.error);
                failure.repeated = true;
                self.context.fail(out, failure)
            }
            Err(error) => self.fail(out, name, Code::File, error),
        }
    }

    /// Runs a command file, which answers its own questions. Fails if it cannot be opened.
    pub(super) fn run_file(
        &mut self,
        path: &Path,
        arguments: &[String],
        out: &mut dyn Listener,
    ) -> Result<Step> {
        let context = &mut self.context;
        let (file, text) =
            CommandFile::open(context.session.platform(), path, arguments, &context.files)?;
        if file.is_saved {
            context.unload_lists()?;
        }
        context.files.push(file);
        let base = replace(&mut context.base, Base::beside(path));
        let outer = (
            take(&mut self.tasks),
            context.place.take(),
            base,
            context.origin,
        );
        let mut lines = text.lines().zip(1..);
        let mut step = Ok(());
        while step.is_ok() && !self.quitting && !out.is_closed() {
            let is_answer = self.pose(out);
            let input = match lines.next() {
                Some((line, number)) => {
                    self.context.place = Some(format!("{}:{number}", path.display()));
                    let file = self.context.files.last().filter(|_| is_answer);
                    let given = file.and_then(|file| file.expand(line.trim()).ok()?);
                    Input::Line(given.map_or_else(|| line.to_owned(), |words| words.join(" ")))
                }
                None if self.is_idle() => break,
                None => Input::End,
            };
            step = self.step(input, Origin::File, out);
        }
        let context = &mut self.context;
        context.files.pop();
        (self.tasks, context.place, context.base, context.origin) = outer;
        Ok(step)
    }
}
