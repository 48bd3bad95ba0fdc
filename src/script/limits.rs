//! What a script may use up, as settings.

use std::time::Duration;

use crate::engine::{Kind, OptionSpec, Options};
use crate::error::Error;
use crate::games::deduction::TABLE;
use crate::prose::count;

const SECONDS: &str = "script-seconds";
const MEMORY: &str = "script-memory";
const DEPTH: &str = "script-depth";

/// The declarations of the settings. Their defaults are in `games.toml`.
pub const SETTINGS: [OptionSpec; 4] = [
    OptionSpec::new(
        SECONDS,
        Kind::Number(1..=1_000_000),
        "How long a script may compute at a time",
    ),
    OptionSpec::new(
        MEMORY,
        Kind::Number(16..=1 << 20),
        "The most memory for a script, in MB",
    ),
    OptionSpec::new(
        DEPTH,
        Kind::Number(16..=10_000),
        "How deep a script's calls may nest",
    ),
    OptionSpec::new(
        TABLE,
        Kind::Number(2..=20_000),
        "The most words in a script game's table of scores",
    ),
];

/// The limits on one run of a script, or one call of a hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    pub depth: usize,
}

impl Limits {
    /// The limits in `settings`. Where there are none, as for a game's help, they are tight.
    pub fn of(settings: &Options) -> Self {
        let number = |name, tight| settings.number(name).unwrap_or(tight);
        Self {
            time: Duration::from_secs(number(SECONDS, 2).into()),
            memory: (number(MEMORY, 128) as usize).saturating_mul(1 << 20),
            depth: number(DEPTH, 64) as usize,
        }
    }

    /// The error for passing the limit on time.
    pub fn out_of_time(&self) -> Error {
        let seconds = count(self.time.as_secs() as usize, "second");
        let what = format!("ran for more than {seconds}");
        passed(&what, "an endless loop", SECONDS)
    }

    /// The error for passing the limit on memory.
    pub fn out_of_memory(&self) -> Error {
        let what = format!("needs more than {} MB of memory", self.memory >> 20);
        passed(&what, "a value that grows without end", MEMORY)
    }

    /// The same, when one call would pass it.
    pub fn too_much_at_once(&self) -> Error {
        Error::new(format!(
            "This call would make a value of more than {} MB. Give it, or the game, a smaller length or number, \
             or raise the limit with `set {MEMORY}`.",
            self.memory >> 20
        ))
    }
}

/// The error for passing the limit on depth.
pub fn too_deep() -> Error {
    passed("nests its calls too deep", "endless recursion", DEPTH)
}

fn passed(what: &str, cause: &str, setting: &str) -> Error {
    Error::new(format!(
        "The script {what}. Look for {cause}, or raise the limit with `set {setting}`."
    ))
}
