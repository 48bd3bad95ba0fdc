//! Times whole processes: `wordsh`, and the peers that it is compared with.

use std::error::Error;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::memory::peak_megabytes;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What a whole process took.
#[derive(Clone, Copy)]
pub struct Run {
    pub time: Duration,
    /// Known only on Linux.
    peak_megabytes: Option<u64>,
}

impl Run {
    /// Runs `command`. Returns its output too, unless it had to be ended at the `limit`.
    pub fn of(command: &mut Command, limit: Duration) -> Result<(Self, Option<String>)> {
        let start = Instant::now();
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let mut pipe = child.stdout.take().ok_or("no output")?;
        let reader = std::thread::spawn(move || {
            let mut output = String::new();
            (pipe.read_to_string(&mut output)).map(|_| (output, start.elapsed()))
        });
        let (mut peak, mut was_ended) = (None, false);
        while !reader.is_finished() {
            peak = peak.max(peak_megabytes(child.id()));
            was_ended |= start.elapsed() > limit && child.kill().is_ok();
            std::thread::sleep(Duration::from_millis(5));
        }
        let (output, time) = reader.join().map_err(|_| "the output was lost")??;
        child.wait()?;
        Ok((
            Self {
                time,
                peak_megabytes: peak,
            },
            (!was_ended).then_some(output),
        ))
    }

    /// Runs a `line` of commands in a `wordsh` with no stored results. Returns its last reply too.
    pub fn of_wordsh(line: &str) -> Result<(Self, serde_json::Value)> {
        let home = tempfile::tempdir()?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_wordsh"));
        command
            .env("WORDSH_HOME", home.path())
            .args(["--json", "-c", line]);
        let (run, output) = Self::of(&mut command, Duration::MAX)?;
        let output = output.unwrap_or_default();
        Ok((
            run,
            serde_json::from_str(output.lines().last().unwrap_or_default())?,
        ))
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let memory = (self.peak_megabytes).map_or(String::new(), |peak| format!("{peak} MB"));
        write!(f, "{:>10.3} s{memory:>8}", self.time.as_secs_f64())
    }
}
