//! Runs the built program as a user would, in a folder and a home of its own.

#[cfg(unix)]
pub mod terminal;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_wordsh");

/// A working folder that holds `lab-words.txt`, with the shell's home in `home/`.
pub struct Sandbox(TempDir);

/// How a run of the program ended.
#[derive(Debug)]
pub struct Run {
    /// The exit status.
    pub status: i32,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Default for Sandbox {
    fn default() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("lab-words.txt", include_str!("../../data/lab-words.txt"));
        sandbox
    }
}

impl Sandbox {
    /// Where the file `name` is.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders that it needs.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Reads a file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command that runs `program` here, whatever the environment of the tests.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("WORDSH_HOME", self.path("home"))
            .env("HOME", self.0.path());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    /// Starts the program with all its streams piped.
    pub fn spawn(&self, arguments: &[&str]) -> Child {
        let mut command = self.command(PROGRAM);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    /// Runs the program with `input` on its standard input.
    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self.spawn(arguments);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may leave before it has read everything.
        let writer = std::thread::spawn(move || _ = stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        writer.join().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        };
        assert!(!run.err.contains("panicked"), "{run:?}");
        run
    }

    /// Runs the program without input.
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    /// What `commands` print. They must succeed.
    pub fn text(&self, commands: &str) -> String {
        let run = self.run(&["--seed", "1", "-c", commands]);
        assert_eq!(run.status, 0, "{commands}: {run:?}");
        run.out
    }

    /// The error that `commands` fail with.
    pub fn error(&self, commands: &str) -> String {
        let run = self.run(&["--seed", "1", "-c", commands]);
        assert_eq!(run.status, 1, "{commands}: {run:?}");
        run.err
    }

    /// The JSON reply to the last of `commands`. They must succeed.
    pub fn json(&self, commands: &str) -> Value {
        let run = self.run(&["--json", "--seed", "1", "-c", commands]);
        assert_eq!(run.status, 0, "{commands}: {run:?}");
        run.objects().pop().unwrap()
    }

    /// Starts the program for a conversation in JSON, one line at a time.
    pub fn dialogue(&self, seed: u64) -> Dialogue {
        let mut child = self.spawn(&["--json", "--keep-going", "--seed", &seed.to_string()]);
        let mut errors = child.stderr.take().unwrap();
        std::thread::spawn(move || std::io::copy(&mut errors, &mut std::io::sink()));
        Dialogue {
            replies: BufReader::new(child.stdout.take().unwrap()),
            child,
        }
    }
}

impl Run {
    /// Standard output, as one JSON object a line.
    pub fn objects(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).expect(line))
            .collect()
    }
}

/// A running shell that answers each command before it is sent the next.
pub struct Dialogue {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Dialogue {
    /// The reply to one command.
    pub fn ask(&mut self, command: &str) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{command}").unwrap();
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).expect(command)
    }

    /// The reply to one command, which must succeed.
    pub fn ok(&mut self, command: &str) -> Value {
        let reply = self.ask(command);
        assert_eq!(reply["ok"], true, "{command}: {reply}");
        reply
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The strings of a JSON list, joined by spaces.
pub fn words(list: &Value) -> String {
    list.as_array()
        .unwrap()
        .iter()
        .map(|word| word.as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Fails unless `text` has each of `parts`, in this order.
#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("`{part}` is missing or out of order in:\n{text}")
        };
        rest = after;
    }
}

/// `replies` without the times of benchmarks, which differ from run to run.
pub fn untimed(mut replies: Vec<Value>) -> Vec<Value> {
    let results = replies
        .iter_mut()
        .filter_map(|reply| reply.get_mut("results")?.as_array_mut());
    results
        .flatten()
        .for_each(|result| result["seconds"] = Value::Null);
    replies
}
