//! Drives the real prompt through a pseudo-terminal, and reads its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rexpect::process::{PtyProcess, Signal, WaitStatus};

use super::{PROGRAM, Sandbox};

/// Only a guard against hanging; no test measures time.
const PATIENCE: Duration = Duration::from_secs(60);
const ROWS: NonZeroU16 = NonZeroU16::new(200).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(80).unwrap();

/// The program on a terminal of 80 columns.
pub struct Terminal {
    process: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    /// Every byte that the program has written.
    pub raw: Vec<u8>,
}

impl Sandbox {
    /// Starts the program on a terminal, with these variables in its environment.
    pub fn terminal_with(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Terminal {
        self.terminal_after("true", arguments, variables)
    }

    /// As [`Sandbox::terminal_with`], after a line of `sh` has prepared the process.
    pub fn terminal_after(
        &self,
        line: &str,
        arguments: &[&str],
        variables: &[(&str, &str)],
    ) -> Terminal {
        // Under `nohup` the program would inherit an ignored hangup. A handler is not inherited.
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::default()).unwrap();
        let mut command = self.command("sh");
        // rexpect turns echo off, which would hide a secret that the program fails to hide.
        let script = format!("stty echo cols {COLUMNS} rows {ROWS}; {line}; exec \"$0\" \"$@\"");
        command
            .args(["-c", &script, PROGRAM])
            .args(arguments)
            .env("TERM", "xterm-256color")
            .envs(variables.iter().copied());
        let process = PtyProcess::new(command).unwrap();
        let mut reader = process.get_file_handle().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = process.get_file_handle().unwrap();
        Terminal {
            process,
            keyboard,
            output,
            screen: vt100::Parser::new(ROWS, COLUMNS, 0),
            raw: Vec::new(),
        }
    }

    /// Starts the program on a terminal, and waits for its prompt.
    pub fn prompt(&self) -> Terminal {
        let mut terminal = self.terminal_with(&["--seed", "1"], &[]);
        terminal.wait_for("wordsh>");
        terminal
    }
}

impl Terminal {
    /// What is on the screen.
    pub fn screen(&self) -> String {
        self.screen
            .screen()
            .rows(0, u16::MAX)
            .map(|row| format!("{}\n", row.trim_end()))
            .collect::<String>()
            .trim_end()
            .to_owned()
    }

    /// The screen with its colours and modes.
    pub fn cells(&self) -> &vt100::Screen {
        self.screen.screen()
    }

    /// Reads a screen of this width, before anything has been read.
    pub fn set_columns(&mut self, columns: u16) -> &mut Self {
        self.screen = vt100::Parser::new(ROWS, NonZeroU16::new(columns).unwrap(), 0);
        self
    }

    /// Presses keys.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits until `is_ready` accepts the screen.
    #[track_caller]
    pub fn wait_until(&mut self, is_ready: impl Fn(&str) -> bool) -> &mut Self {
        while !is_ready(&self.screen()) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("the screen stays:\n{}", self.screen())
            };
            self.screen.process(&bytes);
            self.raw.extend(bytes);
        }
        self
    }

    /// Waits until the screen ends in `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.ends_with(text))
    }

    /// Types a line, and waits until a new line of the screen ends in `prompt`.
    #[track_caller]
    pub fn enter(&mut self, line: &str, prompt: &str) -> &mut Self {
        let before = self.screen().lines().count();
        self.press(&format!("{line}\r"))
            .wait_until(|screen| screen.lines().count() > before && screen.ends_with(prompt))
    }

    /// Waits until the program has turned echo off.
    pub fn wait_for_silence(&mut self) -> &mut Self {
        for _ in 0..1000 {
            let modes = std::process::Command::new("stty")
                .arg("-a")
                .stdin(self.keyboard.try_clone().unwrap())
                .output();
            if String::from_utf8_lossy(&modes.unwrap().stdout)
                .split_whitespace()
                .any(|mode| mode == "-echo")
            {
                return self;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("echo stays on");
    }

    /// Makes the window this wide, and waits until the program draws something.
    pub fn resize(&mut self, columns: u16) -> &mut Self {
        let mut stty = std::process::Command::new("stty");
        stty.args(["cols", &columns.to_string()]);
        stty.stdin(self.keyboard.try_clone().unwrap())
            .status()
            .unwrap();
        let bytes = self
            .output
            .recv_timeout(PATIENCE)
            .expect("nothing is drawn");
        self.screen.process(&bytes);
        self
    }

    /// Ends the program at once, as a crash would.
    pub fn kill(mut self) {
        self.process.kill(Signal::SIGKILL).unwrap();
    }

    /// Waits for the program to end, and gives its exit status.
    pub fn status(self) -> i32 {
        match self.process.wait().unwrap() {
            WaitStatus::Exited(_, status) => status,
            other => panic!("{other:?}"),
        }
    }
}
